//! Working on the board by keyboard alone.

use bevy_egui::egui::{Event, Key, Modifiers};
use vivarium::game::core::{Gui, Playback, View};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::library::LIBRARY_TAB;
use vivarium::game::shell::ShowTab;

use crate::learn::steer;
use crate::support::{answer, blank, cells, stroke};
use crate::windowless::Game;

fn with_cursor() -> Game {
    let mut game = blank();
    game.press(Modifiers::NONE, Key::U);
    steer(&mut game, (0, 0).into());
    game
}

fn enter(game: &mut Game, pressed: bool) {
    let (key, modifiers) = (Key::Enter, Modifiers::NONE);
    game.input([Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }]);
}

#[test]
fn a_held_enter_draws_one_stroke_and_does_not_play() {
    let mut game = with_cursor();
    enter(&mut game, true);
    enter(&mut game, true);
    steer(&mut game, (2, 0).into());
    enter(&mut game, false);
    steer(&mut game, (2, 2).into());
    assert_eq!(game.cells(), cells([(0, 0), (1, 0), (2, 0)]));
    assert!(!game.get::<Playback>().running);
    game.press(Modifiers::COMMAND, Key::Z);
    assert!(game.cells().is_empty());
}

#[test]
fn shift_and_enter_select_with_one_key_at_a_time() {
    let mut game = blank();
    [(0, 0), (1, 1), (4, 4)].into_iter().for_each(|cell| stroke(&mut game, &[cell]));
    game.press(Modifiers::NONE, Key::U);
    game.press(Modifiers::NONE, Key::S);
    steer(&mut game, (-1, -1).into());
    // Shift is let go before Enter is.
    let (key, modifiers) = (Key::Enter, Modifiers::SHIFT);
    game.input([Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }]);
    enter(&mut game, false);
    steer(&mut game, (2, 2).into());
    game.press(Modifiers::NONE, Key::Enter);
    game.press(Modifiers::NONE, Key::Delete);
    assert_eq!(game.cells(), cells([(4, 4)]));
}

#[test]
fn a_stamp_goes_where_the_cursor_is() {
    let mut game = with_cursor();
    answer(&mut game, "commands", "blinker");
    steer(&mut game, (-7, 5).into());
    game.press(Modifiers::NONE, Key::Enter);
    assert_eq!(game.cells().population(), 3);
    assert_eq!(game.cells().bounds().unwrap().centre(), (-7, 5).into());
}

#[test]
fn the_view_follows_it_and_escape_gives_the_keys_back() {
    let mut game = with_cursor();
    steer(&mut game, (60, 0).into());
    game.frames(60);
    assert!(game.get::<View>().uncovered().contains((60, 0).into()));
    game.press(Modifiers::NONE, Key::Escape);
    game.press(Modifiers::NONE, Key::Enter);
    assert!(game.get::<Playback>().running && game.cells().is_empty());
}

#[test]
fn it_comes_with_an_arrow_in_a_challenge_and_goes_with_the_challenge() {
    let mut game = blank();
    game.act(Move::Enter(0));
    game.press(Modifiers::NONE, Key::ArrowUp);
    assert!(game.get::<Gui>().hover.is_some());
    game.act(Move::Leave);
    game.frames(2);
    assert!(game.get::<Gui>().hover.is_none());
}

#[test]
fn the_control_that_tab_reaches_is_always_in_sight() {
    let mut game = blank();
    game.resize(900.0, 420.0);
    game.act(ShowTab(LIBRARY_TAB));
    let mut pictures = 0;
    for _ in 0..70 {
        game.press(Modifiers::NONE, Key::Tab);
        game.frames(30);
        let context = &game.get::<Gui>().context;
        let Some(id) = context.memory(|memory| memory.focused()) else { continue };
        let control = context.read_response(id).unwrap();
        assert!(control.interact_rect.expand(1.0).contains_rect(control.rect), "{control:?}");
        pictures += u32::from(control.rect.height() > 100.0);
    }
    assert!(pictures > 20, "only {pictures} pictures were reached");
}

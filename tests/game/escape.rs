//! Escape cancels one thing at a time, the latest first.

use bevy_egui::egui::{Key, Modifiers};
use vivarium::game::core::{ChangeBoard, Playback, Stroke, Transport};
use vivarium::game::features::objects::TakeCensus;
use vivarium::game::features::selection::{EditSelection, Selection};
use vivarium::life::{Cell, Pattern, Rect};

use crate::support::{blank, glider, paste, stroke};
use crate::windowless::Game;

fn escape(game: &mut Game) {
    game.press(Modifiers::NONE, Key::Escape);
}

/// A board that takes far longer to settle than any test runs.
fn endless_work() -> Game {
    let mut game = blank();
    let soup = Pattern::random(Rect::new((0, 0), (1023, 1023)), 0.3, 1).unwrap();
    game.open(soup);
    game.act(ChangeBoard::SetRule("B2/S".parse().unwrap()));
    game
}

#[test]
fn dropping_a_stamp_leaves_a_census_running() {
    let mut game = endless_work();
    game.act(TakeCensus);
    paste(&mut game, "bo$2bo$3o!");
    let state = |game: &Game| (game.shows("Click to place it"), !game.shows("Take a census"));
    assert_eq!(state(&game), (true, true));
    escape(&mut game);
    assert_eq!(state(&game), (false, true));
    escape(&mut game);
    assert_eq!(state(&game), (false, false));
}

#[test]
fn a_census_begun_after_a_selection_goes_first() {
    let mut game = endless_work();
    game.act(EditSelection::SelectAll);
    game.act(TakeCensus);
    escape(&mut game);
    assert!(game.shows("Take a census") && game.get::<Selection>().area.is_some());
    escape(&mut game);
    assert_eq!(game.get::<Selection>().area, None);
}

#[test]
fn a_stroke_is_called_off_and_what_was_drawn_before_stays() {
    let mut game = blank();
    stroke(&mut game, &[(0, 0), (2, 0)]);
    game.act(Stroke::Press(Cell::new(5, 5)));
    (0..2).for_each(|_| escape(&mut game));
    game.act(Stroke::Release);
    assert_eq!(game.cells(), Pattern::filled(Rect::new((0, 0), (2, 0))));
}

#[test]
fn with_nothing_in_progress_the_board_plays_on() {
    let mut game = blank();
    game.open(glider());
    game.act(Transport::Play);
    escape(&mut game);
    assert!(game.get::<Playback>().running);
}

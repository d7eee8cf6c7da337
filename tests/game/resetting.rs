//! Reset returns to what the player drew.

use std::sync::Arc;
use std::time::Duration;

use vivarium::game::core::{
    ChangeBoard, FrameBudget, Language, Playback, Settings, Stroke, Transport, Workspace,
};
use vivarium::life::{Cell, Pattern};
use vivarium_library::MemoryStorage;

use crate::support::{blank, cells, earlier_populations, play_until, stroke};
use crate::windowless::Game;

fn state(game: &mut Game) -> (u128, Pattern) {
    (game.get::<Workspace>().generation(), game.cells())
}

#[test]
fn reset_returns_to_what_was_drawn_on_the_running_welcome_board() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = Game::launch(storage.clone(), None);
    game.get_mut::<FrameBudget>().limit = Duration::from_secs(3600);
    game.get_mut::<Settings>().language = Some(Language::English);
    play_until(&mut game, |game| game.get::<Workspace>().generation() >= 5);
    game.act(Stroke::Press(Cell::new(-10, 20)));
    game.frames(20);
    game.act(Stroke::Drag(Cell::new(0, 20)));
    let drawn = state(&mut game);
    game.act(Stroke::Release);
    game.frames(120);
    assert!(drawn.1.contains(Cell::new(0, 20)) && state(&mut game).0 > drawn.0);
    for _ in 0..2 {
        game.command("reset");
        assert!(state(&mut game) == drawn && !game.get::<Playback>().running);
    }
    game.act(Transport::GoTo(500));
    game.quit();

    let mut game = Game::launch(storage, None);
    game.command("reset");
    assert_eq!(state(&mut game), drawn);
}

/// A block at generation 0, and another from generation 5.
fn two_blocks() -> (Game, Pattern) {
    let mut game = blank();
    stroke(&mut game, &[(0, 0), (1, 0), (1, 1), (0, 1)]);
    let first = game.cells();
    game.act(Transport::GoTo(5));
    stroke(&mut game, &[(5, 0), (6, 0), (6, 1), (5, 1)]);
    (game, first)
}

#[test]
fn a_reset_from_before_an_edit_goes_to_the_start_and_keeps_the_edit() {
    let (mut game, first) = two_blocks();
    game.act(Transport::GoTo(3));
    game.command("reset");
    assert_eq!(state(&mut game), (0, first));
    game.act(Transport::GoTo(9));
    assert_eq!(game.cells().population(), 8);
}

#[test]
fn a_reset_to_an_edit_offers_to_start_over_which_sets_the_edit_aside() {
    let (mut game, first) = two_blocks();
    game.command("reset");
    game.frames(3);
    assert_eq!(game.cells().population(), 8);
    game.click("Start over without later edits");
    game.act(Transport::GoTo(9));
    assert_eq!(game.cells(), first);
    assert_eq!(earlier_populations(&mut game), [8]);
}

#[test]
fn a_reset_keeps_a_rule_that_was_chosen_in_mid_run() {
    let mut game = blank();
    game.open(cells([(0, 0), (1, 0), (2, 0)]));
    game.act(Transport::GoTo(2));
    game.act(ChangeBoard::SetRule("B2/S".parse().unwrap()));
    game.act(Transport::GoTo(9));
    game.command("reset");
    assert_eq!(state(&mut game), (2, cells([(0, 0), (1, 0), (2, 0)])));
    assert_eq!(game.get::<Workspace>().rule().to_string(), "B2/S");
}

//! The fixed timestep and its budget.

use std::time::Duration;

use vivarium::game::core::{ChangeBoard, FrameBudget, Playback, Summary, Transport, Workspace};
use vivarium::life::{Cell, Turnover};

use crate::support::{blank, glider};

#[test]
fn speed_does_not_depend_on_the_frame_rate() {
    for speed in [0.5, 10.0, 4096.0] {
        let [slow, fast] = [30, 144].map(|frame_rate| {
            let mut game = blank();
            game.open(glider());
            game.act(Transport::SetSpeed(speed));
            game.act(Transport::Play);
            // A frame is a whole number of nanoseconds, so this keeps clear of a tick's boundary.
            *game.get_mut::<bevy::time::Time<bevy::time::Fixed>>() = Default::default();
            game.set_frame_rate(128);
            game.frames(1);
            game.set_frame_rate(frame_rate);
            game.frames(2 * frame_rate);
            (game.get::<Workspace>().generation(), game.cells())
        });
        assert_eq!(slow, fast);
        assert_eq!(slow.0, 1 + (2.0 * speed) as u128);
    }
}

#[test]
fn what_misses_its_frame_is_dropped() {
    let mut game = blank();
    game.open(glider());
    game.act(Transport::SetSpeed(64.0));
    game.act(Transport::Play);
    game.get_mut::<FrameBudget>().limit = Duration::ZERO;
    game.frames(60);
    game.get_mut::<FrameBudget>().limit = Duration::from_secs(3600);
    game.frames(1);
    assert!((1..=2).contains(&game.get::<Workspace>().generation()));
}

#[test]
fn steps_count_births_and_deaths_and_go_back() {
    let mut game = blank();
    game.open(glider());
    (0..4).for_each(|_| game.act(Transport::Step));
    assert_eq!(game.cells(), glider().translated(1, 1).unwrap());
    let Turnover { births, deaths, .. } = game.get::<Summary>().statistics.totals;
    assert_eq!((births, deaths), (8, 8));
    (0..5).for_each(|_| game.act(Transport::StepBack));
    assert_eq!((game.get::<Workspace>().generation(), game.cells()), (0, glider()));
}

#[test]
fn go_to_leaps_and_reset_returns() {
    let mut game = blank();
    game.open(glider());
    game.act(Transport::GoTo(1 << 40));
    assert_eq!(game.cells(), glider().translated(1 << 38, 1 << 38).unwrap());
    game.act(ChangeBoard::Reset);
    assert_eq!(game.cells(), glider());
}

#[test]
fn the_edge_of_the_universe_pauses_with_a_message_and_an_intact_board() {
    let mut game = blank();
    game.open(glider().translated(Cell::LIMIT - 500, 0).unwrap());
    game.act(Transport::SetSpeed(f64::INFINITY));
    game.act(Transport::Play);
    game.frames(10);
    assert!(!game.get::<Playback>().running);
    assert!(game.shows("coordinate limit"));
    assert_eq!(game.cells().population(), 5);
}

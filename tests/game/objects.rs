//! Names, the census, the "why" view and pictures.

use bevy::prelude::Messages;
use vivarium::game::core::{
    Cancel, ChangeBoard, Look, Playback, Settings, Transport, UseTool, View, Workspace,
};
use vivarium::game::features::cells::Sprites;
use vivarium::game::features::objects::{INSPECT, Identify, OBJECTS_TAB, TakeCensus, ToggleWhy};
use vivarium::game::features::selection::{EditSelection, Selection};
use vivarium::game::platform::Outgoing;
use vivarium::life::{Cell, Rect};

use crate::support::{blank, cells, glider, hover, open_built_in, play_until, show_tab, stroke};
use crate::windowless::Game;

/// A glider at the origin, a block at (-12, 6), and the eye tool's card for the glider.
fn picked_glider() -> Game {
    let mut game = blank();
    game.open(glider().union(&cells([(-12, 6), (-11, 6), (-12, 7), (-11, 7)])));
    game.act(UseTool(INSPECT));
    stroke(&mut game, &[(2, 2)]);
    game.wait_until(|game| game.shows("xq4_153"));
    game.frames(2);
    game
}

fn exported(game: &mut Game) -> (String, Vec<u8>) {
    match game.get_mut::<Messages<Outgoing>>().drain().last() {
        Some(Outgoing::File { name, bytes }) => (name, bytes),
        other => panic!("expected a file, not {other:?}"),
    }
}

fn run_until(game: &mut Game, done: impl Fn(&Game) -> bool) {
    game.act(Transport::SetSpeed(500.0));
    game.act(Transport::Play);
    play_until(game, done);
}

#[test]
fn pointing_at_an_object_names_it_until_it_is_broken() {
    let mut game = blank();
    game.open(glider());
    hover(&mut game, (1, 1));
    game.wait_until(|game| game.shows("Glider, c/4 diagonal"));
    stroke(&mut game, &[(2, 2)]);
    assert!(!game.shows("c/4 diagonal"));
}

#[test]
fn a_clicked_object_can_be_followed_and_selected() {
    let mut game = picked_glider();
    assert!(game.shows("Moves 1 right and 1 down every 4 generations"));
    game.click("Follow");
    game.act(Transport::GoTo(4000));
    game.frames(60);
    assert!(game.get::<View>().uncovered().contains(Cell::new(1001, 1001)));
    game.click("Select");
    assert_eq!(game.get::<Selection>().area, Some(Rect::new((1000, 1000), (1002, 1002))));
}

#[test]
fn a_clicked_object_opens_alone_under_its_name() {
    let mut game = picked_glider();
    game.click("Open alone");
    assert_eq!(game.cells(), glider());
    assert_eq!(game.get::<Workspace>().details().name, "Glider");
}

#[test]
fn one_click_saves_a_gif_of_one_period() {
    let mut game = picked_glider();
    game.click("GIF");
    let (name, bytes) = exported(&mut game);
    let frames = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter().count();
    assert_eq!((name.as_str(), frames), ("Glider.gif", 4));
}

#[test]
fn identify_takes_the_selection_if_there_is_one() {
    let mut game = blank();
    game.open(glider().union(&cells([(20, 0), (21, 0), (22, 0)])));
    game.act(EditSelection::Select(Rect::new((18, -2), (24, 2))));
    game.act(Identify);
    game.wait_until(|game| game.shows("Blinker, period 2") && game.shows("xp2_7"));
    assert_eq!(game.get::<Workspace>().generation(), 0);
}

#[test]
fn a_census_runs_to_the_settled_board_and_a_row_highlights_its_objects() {
    let mut game = blank();
    open_built_in(&mut game, "r-pentomino");
    show_tab(&mut game, OBJECTS_TAB);
    game.click("Take a census");
    game.wait_until(|game| game.shows("Settled at generation 1,103, with 116 cells"));
    game.wait_for_work();
    assert_eq!(game.get::<Workspace>().generation(), 1103);

    game.act(Look::At(Some(vivarium::life::Camera::new(0, 0, 4.0))));
    game.frames(30);
    let plain = game.get::<Sprites>().list.len();
    game.click("Beehive");
    assert_eq!(game.get::<Sprites>().list.len() - plain, 4 * 6);

    stroke(&mut game, &[(-100, 100)]);
    assert!(game.shows("has been changed"));
}

#[test]
fn the_census_of_a_gun_can_be_cancelled() {
    let mut game = blank();
    open_built_in(&mut game, "gosper-glider-gun");
    game.act(TakeCensus);
    game.frames(1);
    assert!(!game.shows("Take a census") || game.shows("gave up"));
    game.act(Cancel);
    game.frames(1);
    assert!(game.shows("Take a census"));
    assert_eq!(game.get::<Workspace>().generation(), 0);
}

#[test]
fn a_run_announces_that_it_died_out_and_can_pause_where_it_settles() {
    let mut game = blank();
    game.get_mut::<Settings>().announce_settling = true;
    open_built_in(&mut game, "diehard");
    run_until(&mut game, |game| game.shows("Died out at generation 130"));
    assert!(game.get::<Playback>().running);

    game.get_mut::<Settings>().pause_when_settled = true;
    open_built_in(&mut game, "r-pentomino");
    run_until(&mut game, |game| !game.get::<Playback>().is_moving());
    assert_eq!(game.get::<Workspace>().generation(), 1103);
}

#[test]
fn the_why_view_gives_the_reason_under_the_current_rule() {
    let mut game = blank();
    game.open(cells([(0, 0), (1, 0), (2, 0)]));
    game.act(ToggleWhy);
    game.frames(60);
    for (rule, cell, reason) in [
        ("B3/S23", (0, 0), "has 1 live neighbour and needs 2 or 3, so it will die of loneliness"),
        ("B3/S23", (1, 0), "has 2 live neighbours, so it lives on"),
        ("B3/S23", (1, 1), "has 3 live neighbours, so it will be born"),
        ("B368/S23", (0, 1), "A birth needs 3, 6 or 8, so it stays empty"),
        ("B2/S", (1, 0), "No cell survives"),
        ("B2-a/S12", (0, 1), "not in the places that a birth needs"),
        ("B3/S23:T5,9", (-2, 0), "has 1 live neighbour. A birth needs 3"),
        ("AntiLife", (0, 0), "This dead cell has 7 live neighbours, so it will be born"),
        ("AntiLife", (1, 1), "has 5 live neighbours and needs 0, 1, 2, 3, 4, 6, 7 or 8"),
    ] {
        game.act(ChangeBoard::SetRule(rule.parse().unwrap()));
        hover(&mut game, cell);
        assert!(game.shows(reason), "{rule} at {cell:?}");
    }
}

#[test]
fn pointing_at_a_gun_names_it_and_what_it_makes() {
    let mut game = blank();
    open_built_in(&mut game, "gosper-glider-gun");
    game.act(Transport::GoTo(47));
    game.frames(5);
    hover(&mut game, (0, 4));
    game.wait_until(|game| game.shows("Gosper glider gun, period 30, makes gliders"));
}

#[test]
fn an_oscillators_card_has_its_heat_its_rotor_and_its_discoverer() {
    let mut game = blank();
    open_built_in(&mut game, "pulsar");
    game.act(Identify);
    game.wait_until(|game| game.shows("Heat 42.67, volatility 0.73"));
    for text in ["Rotor: 64 cells", "Stator: 24", "Found by John Conway", "Catagolue"] {
        assert!(game.shows(text), "{text}");
    }
}

#[test]
fn identify_says_what_the_board_becomes() {
    let mut game = blank();
    game.open(cells([(0, 0), (1, 0), (2, 0), (3, 0)]));
    game.act(Transport::GoTo(1));
    game.act(Identify);
    game.wait_until(|game| game.shows("At generation 2 it becomes: Beehive, still life."));
}

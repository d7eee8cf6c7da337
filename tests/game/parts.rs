//! The Parts tool.

use std::sync::Arc;

use bevy_egui::egui::{Key, Modifiers};
use vivarium::game::core::{ChangeBoard, Share, Transport, View, Workspace};
use vivarium::game::features::parts::{Hand, Layer};
use vivarium::game::features::selection::EditSelection;
use vivarium::life::{Camera, Cell, Pattern, Rect, Scene, format};
use vivarium_analysis::circuit::{End, Trouble};
use vivarium_engine::parts::Part;

use crate::support::{
    after, answer, blank, blank_in, built_in_at, cells, copied_by, hover, open_built_in, paste,
    restart, stroke,
};
use crate::windowless::Game;

/// The Parts tool, on a board that shows 400 cells across.
fn with_tool(mut game: Game) -> Game {
    game.command("parts");
    game.get_mut::<View>().look_at(Camera { x: 0, y: 0, zoom: 2.0 });
    game.frames(3);
    game
}

pub fn place(game: &mut Game, name: &str, at: Cell) {
    game.click_exactly(name);
    game.frames(2);
    hover(game, (at.x, at.y));
    stroke(game, &[(at.x, at.y)]);
    game.frames(2);
    game.wait_for_work();
}

fn parts(game: &Game) -> Vec<Part> {
    game.get::<Workspace>().details().markup.parts.to_vec()
}

fn names(game: &Game) -> Vec<String> {
    game.get::<Layer>().parts.iter().map(|it| it.design.name.clone()).collect()
}

/// A cell that is a little off the last open path, so many generations along it.
fn beside_path(game: &Game, time: i64) -> Cell {
    let legs = &game.get::<Layer>().prediction.legs;
    let cell = legs
        .iter()
        .rfind(|it| it.end == End::Open && it.from.is_some())
        .unwrap()
        .signal
        .later(time)
        .cell();
    Cell::new(cell.x + 3, cell.y - 2)
}

fn extend(game: &mut Game, name: &str, time: i64) {
    let at = beside_path(game, time);
    place(game, name, at);
}

/// A gun that fires at a Snark, and that at an eater.
fn machine(game: Game) -> Game {
    let mut game = with_tool(game);
    place(&mut game, "Gun 46", Cell::new(-60, -80));
    extend(&mut game, "Snark", 200);
    extend(&mut game, "Eater", 160);
    game
}

fn select(game: &mut Game, index: usize) {
    let at = game.get::<Layer>().parts[index].at;
    stroke(game, &[(at.x, at.y)]);
    game.frames(2);
}

fn period(cells: &Pattern) -> Option<u128> {
    let mut board = cells.clone();
    (1..300).find(|_| {
        board = after(&board, 1);
        board == *cells
    })
}

#[test]
fn a_snark_loop_of_a_given_period_takes_five_actions() {
    for wanted in [43, 100, 257] {
        let mut game = blank();
        game.press(Modifiers::SHIFT, Key::P);
        game.frames(3);
        game.click_exactly("Loop");
        game.frames(3);
        game.input([bevy_egui::egui::Event::Text(wanted.to_string())]);
        game.press(Modifiers::NONE, Key::Enter);
        game.frames(3);
        stroke(&mut game, &[(0, 0)]);
        game.frames(3);
        assert_eq!((period(&game.cells()), names(&game)), (Some(wanted), vec!["Snark".into(); 4]));
        assert_eq!(game.get::<Layer>().prediction.loops[0].period, wanted as i64);
    }
}

#[test]
fn parts_that_are_dropped_near_a_path_snap_onto_it_and_work() {
    let mut game = machine(blank());
    assert_eq!(game.get::<Layer>().prediction.troubles, []);
    assert_eq!(period(&after(&game.cells(), 2000)), Some(46));
}

#[test]
fn the_trouble_that_a_part_would_make_shows_before_it_is_placed() {
    let mut game = with_tool(blank());
    place(&mut game, "Gun 30", Cell::new(-40, -40));
    game.click_exactly("Snark");
    let at = beside_path(&game, 200);
    hover(&mut game, (at.x, at.y));
    game.frames(3);
    assert!(game.shows("Too soon: 30 apart, and it needs 43") && parts(&game).len() == 1);
}

#[test]
fn a_part_is_dragged_flipped_copied_grouped_and_deleted_whole_with_undo() {
    let mut game = machine(blank());
    let (cells, placed) = (game.cells(), parts(&game));
    let at = placed[1].at;
    stroke(&mut game, &[(at.x, at.y), (at.x + 4, at.y + 2), (at.x + 90, at.y - 60)]);
    game.frames(2);
    assert_eq!(parts(&game)[2].at, Cell::new(at.x + 90, at.y - 60));
    assert_eq!(game.cells().population(), cells.population());
    game.act(ChangeBoard::Undo);

    select(&mut game, 1);
    game.command("flip-x");
    let layer = game.get::<Layer>();
    assert!(layer.prediction.leg_to(2, 0).is_some() && layer.prediction.leg_to(1, 0).is_none());
    game.act(ChangeBoard::Undo);

    stroke(&mut game, &[(-110, -110), (100, 60)]);
    game.command("parts-group");
    game.command("cancel");
    select(&mut game, 2);
    assert_eq!(game.get::<Hand>().selected.len(), 3);
    let text = copied_by(&mut game, Share::Copy);
    game.command("delete");
    assert!(game.cells().is_empty() && parts(&game).is_empty());
    paste(&mut game, &text);
    stroke(&mut game, &[(0, 0)]);
    assert_eq!((game.cells().population(), parts(&game).len()), (cells.population(), 3));
    (0..3).for_each(|_| game.act(ChangeBoard::Undo));
    assert_eq!((game.cells(), parts(&game)), (cells, placed));
}

#[test]
fn sliding_a_pair_of_reflectors_changes_a_loop_by_eight_generations() {
    let mut game = with_tool(blank());
    answer(&mut game, "parts-loop", "800");
    stroke(&mut game, &[(0, 0)]);
    game.frames(2);
    let pair = game.get::<Layer>().parts[1..3].to_vec();
    game.get_mut::<Hand>().selected = pair;
    game.command("parts-slide-on");
    assert_eq!(game.get::<Layer>().prediction.loops[0].lap, 808);
    assert_eq!(after(&game.cells(), 808), game.cells());
}

#[test]
fn a_route_is_dragged_from_a_path_to_an_input_while_the_board_has_run() {
    let mut game = with_tool(blank());
    place(&mut game, "Gun 120", Cell::new(40, 40));
    place(&mut game, "Eater", Cell::new(90, -70));
    game.act(Transport::GoTo(37));
    game.click_exactly("Route");
    let from = beside_path(&game, 40);
    stroke(&mut game, &[(from.x, from.y), (90, -70)]);
    game.wait_for_work();
    assert!(parts(&game).len() > 2);
    assert_eq!(period(&after(&game.cells(), 4000)), Some(120));
}

#[test]
fn cells_that_are_edited_under_a_part_dissolve_it() {
    let mut game = machine(blank());
    let snark = parts(&game)[1].clone();
    let cell = snark
        .place(&snark.design.cells)
        .difference(&snark.place(snark.design.stator()))
        .cells()
        .next()
        .unwrap();
    game.act(EditSelection::Select(Rect::new(cell, cell)));
    game.command("select");
    game.command("delete");
    game.command("parts");
    game.wait_for_work();
    assert!(!names(&game).contains(&"Snark".into()) && parts(&game).len() == 2);
    game.act(ChangeBoard::Undo);
    assert_eq!(parts(&game).len(), 3);
}

#[test]
fn parts_come_back_by_a_link_and_after_a_restart_and_in_mid_run() {
    let storage = Arc::default();
    let mut game = machine(blank_in(&storage));
    game.act(Transport::GoTo(1234));
    let placed = parts(&game);
    let link = format::link(&game.get::<Workspace>().scene(), "https://example.org/").unwrap();
    let mut game = restart(game, &storage, None);
    assert_eq!(parts(&game), placed);
    game.open(Pattern::new());
    paste(&mut game, &link);
    game.frames(3);
    assert!(
        game.get::<Layer>().parts == placed && game.get::<Layer>().prediction.troubles.is_empty()
    );
}

#[test]
fn a_scene_whose_parts_do_not_match_opens_as_its_cells_with_a_message() {
    let mut game = machine(blank());
    let other = cells([(0, 0), (1, 0), (2, 0)]);
    let scene = Scene { pattern: other.clone(), ..game.get::<Workspace>().scene() };
    game.act(ChangeBoard::Import(Box::new(scene)));
    game.frames(3);
    assert!(game.shows("do not match") && game.cells() == other && names(&game).is_empty());
}

#[test]
fn parts_on_an_opened_board_are_recognised() {
    let mut game = blank();
    open_built_in(&mut game, "snark-loop");
    game.command("parts");
    game.frames(3);
    game.wait_for_work();
    game.frames(3);
    assert_eq!(names(&game), ["Snark"; 4]);
    assert!(game.shows("Loop with period 232"));

    open_built_in(&mut game, "snark");
    game.frames(3);
    game.wait_for_work();
    game.frames(3);
    assert!(game.shows("repeat time 43"));
    assert!(game.get::<Workspace>().details().markup.annotations.is_empty());
}

#[test]
fn a_selection_becomes_a_part_that_is_kept_and_snaps() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    game.open(built_in_at("period-22-gun", (0, 0)));
    game.act(Transport::GoTo(200));
    game.act(EditSelection::Select(Rect::new((-2, -2), (47, 23))));
    answer(&mut game, "parts-make", "Quick <b>gun");
    game.wait_for_work();
    assert!(game.shows("Inputs: 0. Outputs: 1.") && parts(&game)[0].design.period == 22);

    let mut game = restart(game, &storage, None);
    game.open(Pattern::new());
    let mut game = with_tool(game);
    place(&mut game, "Quick <b>gun", Cell::new(0, 0));
    extend(&mut game, "Eater", 200);
    assert_eq!(period(&after(&game.cells(), 1000)), Some(22));
}

#[test]
fn wires_are_dragged_and_wait_for_each_other() {
    let mut game = blank();
    game.act(ChangeBoard::SetRule("WireWorld".parse().unwrap()));
    let mut game = with_tool(game);
    game.get_mut::<View>().look_at(Camera { x: 0, y: 0, zoom: 6.0 });
    for (name, x, y) in [("Clock 30", -50, -20), ("AND", 20, -5), ("Clock 30", -30, 10)] {
        place(&mut game, name, Cell::new(x, y));
    }
    let placed = parts(&game);
    for (clock, input) in [&placed[0], &placed[2]].into_iter().zip(placed[1].inputs()) {
        let (from, to) = (clock.outputs().next().unwrap().cell(), input.cell());
        stroke(&mut game, &[(from.x, from.y), (to.x, to.y)]);
        game.frames(2);
    }
    assert!(game.get::<Layer>().prediction.troubles.iter().all(|it| it.1 == Trouble::Unknown));
    let output = placed[1].outputs().next().unwrap().cell();
    let fires = |&time: &u128| {
        game.act(Transport::GoTo(time));
        game.cells().state(output) == 1
    };
    assert_eq!((300..330).filter(fires).count(), 1);
}

#[test]
fn under_another_rule_and_far_away_the_tool_says_what_it_needs() {
    let mut game = with_tool(blank());
    game.get_mut::<View>().look_at(Camera { x: 1 << 61, y: -(1 << 61), zoom: 2.0 });
    place(&mut game, "Snark", Cell::new(1 << 61, -(1 << 61)));
    assert!(game.shows("at most 1,000 parts") && game.cells().is_empty());
    game.act(ChangeBoard::SetRule("B36/S23".parse().unwrap()));
    game.frames(3);
    assert!(game.shows("Parts need Conway"));
}

#[test]
fn a_machine_that_is_at_work_becomes_one_part_with_its_period() {
    let mut game = machine(blank());
    game.act(Transport::GoTo(1000));
    let all = game.get::<Layer>().parts.clone();
    game.get_mut::<Hand>().selected = all;
    answer(&mut game, "parts-make", "Machine");
    game.wait_for_work();
    game.frames(3);
    assert_eq!((names(&game), parts(&game)[0].design.period), (vec!["Machine".into()], 46));
    assert_eq!(game.get::<Layer>().prediction.troubles, []);
}

//! Boards whose cells have states, or are hexagons.

use std::sync::Arc;

use bevy_egui::egui::vec2;
use vivarium::game::core::{ChangeBoard, Share, Transport, View, Workspace};
use vivarium::game::features::drawing::{Brush, SetSymmetry, Symmetry};
use vivarium::game::features::rules::RULES_TAB;
use vivarium::life::{Cell, Pattern, Rule, Scene};

use crate::support::{blank, blank_in, copied_by, glider, paste, show_tab, stroke};
use crate::windowless::Game;

const HEAD: u8 = 1;
const TAIL: u8 = 2;
const WIRE: u8 = 3;

fn under(rule: &str) -> Game {
    let mut game = blank();
    game.act(ChangeBoard::SetRule(rule.parse().unwrap()));
    game.frames(2);
    game
}

/// Cells from the origin to the right.
fn row(states: &[u8]) -> Pattern {
    Pattern::from_states(states.iter().zip(0..).map(|(&state, x)| ((x, 0), state))).unwrap()
}

/// Opens the palette, whose button shows the `present` state, and clicks `entry`.
fn choose(game: &mut Game, present: u8, entry: &str) {
    game.click_exactly(&present.to_string());
    game.frames(3);
    game.click(entry);
    game.frames(2);
}

#[test]
fn a_wire_and_an_electron_are_painted_from_the_palette_and_then_run() {
    let mut game = under("WireWorld");
    stroke(&mut game, &[(0, 0), (4, 0)]);
    choose(&mut game, WIRE, "Electron head");
    stroke(&mut game, &[(0, 0)]);
    assert_eq!(game.cells(), row(&[HEAD, WIRE, WIRE, WIRE, WIRE]));
    game.act(Transport::GoTo(2));
    assert_eq!(game.cells(), row(&[WIRE, TAIL, HEAD, WIRE, WIRE]));
    game.act(Transport::GoTo(0));
    game.act(ChangeBoard::Undo);
    assert_eq!(game.cells(), row(&[WIRE; 5]));
}

#[test]
fn the_eyedropper_takes_a_state_and_hands_back_the_pencil() {
    let mut game = under("WireWorld");
    stroke(&mut game, &[(1, 0), (4, 0)]);
    choose(&mut game, WIRE, "Electron tail");
    stroke(&mut game, &[(0, 0)]);
    choose(&mut game, TAIL, "Pick from the board");
    stroke(&mut game, &[(1, 0)]);
    stroke(&mut game, &[(5, 0)]);
    assert_eq!(game.cells(), row(&[TAIL, WIRE, WIRE, WIRE, WIRE, WIRE]));
}

#[test]
fn the_pencil_paints_live_cells_again_under_a_rule_without_states() {
    let mut game = under("WireWorld");
    stroke(&mut game, &[(1, 0)]);
    game.act(ChangeBoard::SetRule("Life".parse().unwrap()));
    stroke(&mut game, &[(0, 0)]);
    assert_eq!(game.cells(), row(&[1, 1]));
}

#[test]
fn dying_cells_that_a_new_rule_removes_are_counted_and_can_be_brought_back() {
    let mut game = under("/2/3");
    stroke(&mut game, &[(0, 0)]);
    game.act(Transport::GoTo(1));
    game.act(ChangeBoard::SetRule("Life".parse().unwrap()));
    game.frames(3);
    assert!(game.shows("no match in this rule were removed: 1"));
    game.click("Undo");
    assert_eq!(game.cells(), row(&[2]));
}

#[test]
fn states_that_a_new_rule_merges_are_reported_and_can_be_brought_back() {
    let mut game = under("WireWorld");
    stroke(&mut game, &[(0, 0)]);
    game.act(ChangeBoard::SetRule("Life".parse().unwrap()));
    game.frames(3);
    assert!(game.shows("now have state 1"));
    game.click("Undo");
    assert_eq!(game.cells(), row(&[WIRE]));
}

#[test]
fn a_trail_that_a_new_rule_removes_is_reported_and_can_be_brought_back() {
    let mut game = blank();
    game.act(ChangeBoard::SetRule(Rule::life().with_history().unwrap()));
    stroke(&mut game, &[(0, 0)]);
    game.act(Transport::GoTo(1));
    game.act(ChangeBoard::SetRule("B36/S23".parse().unwrap()));
    game.frames(3);
    assert_eq!(game.cells(), Pattern::new());
    assert!(game.shows("trail and marks that this rule cannot keep"));
    game.click("Undo");
    assert_eq!(game.cells(), row(&[2]));
}

#[test]
fn states_outlast_the_clipboard_a_turn_and_a_restart() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    paste(&mut game, "x = 3, y = 1, rule = WireWorld\nBAC!");
    stroke(&mut game, &[(0, 0)]);
    game.command("select-all");
    game.command("turn-right");
    let turned = game.cells();
    let top = turned.bounds().unwrap().top_left();
    assert_eq!(
        [0, 1, 2].map(|down| turned.state(Cell::new(top.x, top.y + down))),
        [TAIL, HEAD, WIRE]
    );
    assert!(copied_by(&mut game, Share::Copy).contains("B$A$C!"));
    game.quit();
    assert_eq!(Game::launch(storage, None).cells(), turned);
}

#[test]
fn history_leaves_a_trail_that_can_be_cleared_and_switched_off() {
    let mut game = blank();
    game.open(glider());
    show_tab(&mut game, RULES_TAB);
    game.click("Keep a trail and marks");
    game.act(Transport::GoTo(8));
    game.frames(2);
    let moved = glider().translated(2, 2).unwrap();
    assert_eq!(game.cells().state(Cell::new(1, 0)), 2);
    game.click("Clear the trail");
    assert_eq!(game.cells(), moved);

    game.act(Transport::GoTo(12));
    game.click("Keep a trail and marks");
    game.frames(2);
    assert_eq!(game.get::<Workspace>().rule().to_string(), "B3/S23");
    assert_eq!(game.cells(), moved.translated(1, 1).unwrap());
    assert!(!game.shows("were removed"));
}

#[test]
fn clearing_a_board_that_has_only_marks_offers_to_undo_it() {
    let mut game = blank();
    let mut scene = Scene::new(row(&[2, 4]));
    scene.rule = Rule::life().with_history().unwrap();
    game.act(ChangeBoard::Open(Box::new(scene)));
    game.command("clear");
    game.frames(3);
    game.click("Undo");
    assert_eq!(game.cells(), row(&[2, 4]));
}

#[test]
fn a_hexagon_s_six_neighbours_are_equally_far_and_each_is_hit_where_it_is_drawn() {
    let game = under("B2/S34H");
    let (view, middle) = (game.get::<View>(), game.point((0, 0)));
    for (x, y) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1)] {
        let point = game.point((x, y));
        assert!((point.distance(middle) - 16.0).abs() < 0.01, "{x}, {y}");
        for off in [vec2(7.0, 0.0), vec2(-7.0, 0.0), vec2(3.0, 6.0), vec2(-3.0, -6.0)] {
            assert_eq!(view.cell_from_screen(point + off), Cell::new(x, y));
        }
    }
}

#[test]
fn six_turns_of_a_selection_of_hexagons_give_six_shapes_and_the_first_again() {
    let mut game = under("B2/S34H");
    stroke(&mut game, &[(0, 0), (3, 0), (3, 1)]);
    game.command("select-all");
    let mut shapes = Vec::new();
    for _ in 0..7 {
        shapes.push(game.cells().moved_to(Cell::new(0, 0)).unwrap());
        game.command("turn-right");
    }
    assert!(shapes[6] == shapes[0] && !shapes[1..6].contains(&shapes[0]));
}

#[test]
fn a_kaleidoscope_on_hexagons_draws_twelve_cells_equally_far_from_its_centre() {
    let mut game = under("B2/S34H");
    game.act(SetSymmetry(Symmetry::Kaleidoscope));
    let centre = game.get::<Brush>().centre;
    stroke(&mut game, &[(centre.x + 5, centre.y + 1)]);
    let cells = game.cells();
    let away = |cell: Cell| game.point(cell).distance(game.point(centre)).round();
    assert_eq!(Vec::from_iter(cells.cells().map(away)), [73.0; 12]);
}

#[test]
fn the_state_to_paint_does_not_carry_over_to_a_rule_of_another_kind() {
    let mut game = under("WireWorld");
    game.act(ChangeBoard::SetRule("345/2/4".parse().unwrap()));
    stroke(&mut game, &[(0, 0)]);
    assert_eq!(game.cells(), row(&[1]));
}

#[test]
fn help_says_when_the_board_does_not_follow_life() {
    for (rule, is_other) in [("B3/S23:T20,20", false), ("B36/S23", true), ("WireWorld", true)] {
        let mut game = under(rule);
        game.command("help");
        game.frames(3);
        assert_eq!(game.shows("follows another rule"), is_other, "{rule}");
    }
}

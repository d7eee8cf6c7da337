//! What is moved, cut or called off is what the player meant, even after the board has run.

use bevy::prelude::Messages;
use vivarium::game::core::{ChangeBoard, Playback, Share, Stroke, Transport, View, Workspace};
use vivarium::game::features::selection::{EditSelection, Rearrange, Selection};
use vivarium::game::features::stamps::{PickUp, Stamp};
use vivarium::game::platform::Outgoing;
use vivarium::library::find_built_in;
use vivarium::life::{Camera, Cell, Pattern, Rect, Rule, Scene, Transform, format};
use vivarium_engine::annotations::Point;

use crate::support::{after, blank, built_in_at, cells, copied_by, glider, paste, stroke, with};
use crate::windowless::Game;

/// Stamps a built-in scene at the origin, and gives the cells that this added.
fn stamp(game: &mut Game, name: &str) -> Pattern {
    let before = game.cells();
    game.act(PickUp(Box::new(find_built_in(name).unwrap().clone())));
    game.frames(2);
    stroke(game, &[(0, 0)]);
    game.cells().difference(&before)
}

fn generation(game: &Game) -> u128 {
    game.get::<Workspace>().generation()
}

#[test]
fn a_nudge_after_a_paste_in_any_mode_is_that_paste_one_cell_further() {
    for (mode, rule) in (0..4).flat_map(|mode| [(mode, "B3/S23"), (mode, "B2/S/C4")]) {
        let ground = Pattern::random(Rect::new((-6, -6), (6, 6)), 0.5, 3).unwrap();
        let ground = ground.map_states(|_| if rule == "B3/S23" { 1 } else { 2 });
        let pasted_at = |x| {
            let mut game = blank();
            game.act(ChangeBoard::SetRule(rule.parse().unwrap()));
            let mut scene = game.get::<Workspace>().scene();
            (scene.pattern, scene.camera) = (ground.clone(), Some(Camera::new(0, 0, 16.0)));
            game.act(ChangeBoard::Open(Box::new(scene)));
            (0..mode).for_each(|_| game.command("paste-mode"));
            paste(&mut game, "bo$2bo$3o!");
            stroke(&mut game, &[(x, 0)]);
            game
        };
        let mut game = pasted_at(0);
        (0..3).for_each(|_| game.act(Rearrange::Move(1, 0)));
        game.act(ChangeBoard::Undo);
        game.act(Rearrange::Move(-1, 0));
        assert_eq!(game.cells(), pasted_at(1).cells(), "mode {mode} in {rule}");
        game.act(EditSelection::Delete);
        assert_eq!(game.cells(), ground, "mode {mode} in {rule}");
    }
}

#[test]
fn an_oscillator_is_moved_turned_and_cut_whole_in_any_phase() {
    let block = built_in_at("block", (20, 20));
    for (name, time) in [("pulsar", 1), ("pulsar", 1 << 40), ("pentadecathlon", 7)] {
        let mut game = with(&block);
        let placed = stamp(&mut game, name);
        game.act(Transport::GoTo(time));
        game.act(Rearrange::Move(1, 0));
        let moved = after(&placed, time).translated(1, 0).unwrap();
        assert_eq!(game.cells(), moved.union(&block), "{name}");
        game.command("step");
        game.act(Rearrange::Turn(Transform::FlipX));
        assert_eq!(game.cells(), after(&moved, 1).union(&block), "{name}");
        game.command("step");
        let cut = format::read(copied_by(&mut game, Share::Cut).as_bytes()).unwrap().scene.pattern;
        assert_eq!(
            (cut.population(), game.cells()),
            (after(&moved, 2).population(), block.clone())
        );
    }
}

#[test]
fn a_pulsar_stays_whole_however_it_was_selected_and_under_any_rule_that_runs_it() {
    let pulsar = built_in_at("pulsar", (-6, -6));
    let ways: [fn(&mut Game); 3] = [
        |game| game.command("select-all"),
        |game| game.act(EditSelection::Select(Rect::new((-6, -6), (6, 6)))),
        |game| {
            game.command("select");
            stroke(game, &[(-4, -6)]);
        },
    ];
    for (select, rule) in ways.into_iter().zip(["B3/S23:T40,40", "LifeHistory", "B3/S23"]) {
        let mut game = with(&pulsar);
        let rule = rule.parse::<Rule>().unwrap();
        game.act(ChangeBoard::SetRule(rule.clone()));
        select(&mut game);
        game.command("step");
        game.act(Rearrange::Move(0, 2));
        let expected = after(&pulsar, 1).translated(0, 2).unwrap();
        assert_eq!(rule.live_cells(&game.cells()), expected, "{rule}");
    }
}

#[test]
fn a_glider_that_is_leaving_its_box_is_cut_whole() {
    let mut game = blank();
    stamp(&mut game, "glider");
    game.act(Transport::GoTo(3));
    let cut = format::read(copied_by(&mut game, Share::Cut).as_bytes()).unwrap().scene.pattern;
    assert_eq!((cut.population(), game.cells()), (5, Pattern::new()));
}

#[test]
fn a_stamp_that_has_grown_across_its_box_is_neither_cut_nor_cleared_in_part() {
    let mut game = blank();
    let placed = stamp(&mut game, "r-pentomino");
    game.act(Transport::GoTo(3));
    game.get_mut::<Messages<Outgoing>>().clear();
    game.act(Share::Cut);
    assert!(game.get::<Messages<Outgoing>>().is_empty());
    ["delete", "clear-outside", "nudge-left"].into_iter().for_each(|id| game.command(id));
    game.frames(3);
    assert!(game.cells() == after(&placed, 3) && game.shows("Go to that generation"));
}

#[test]
fn a_glider_is_dragged_on_a_running_board_which_waits_and_then_plays_on() {
    let mut game = with(&glider());
    game.command("move-objects");
    game.act(Transport::Play);
    for _ in 0..2 {
        // By the second time it has begun to leave the box that the first drag gave it.
        game.frames(25);
        let grip = game.cells().cells().next().unwrap();
        game.act(Stroke::Press(grip));
        let (held, then) = (game.cells(), generation(&game));
        game.frames(60);
        game.act(Stroke::Drag(Cell::new(grip.x - 9, grip.y)));
        game.act(Stroke::Release);
        game.frames(12);
        assert!(generation(&game) > then);
        assert_eq!(game.cells(), after(&held, generation(&game) - then).translated(-9, 0).unwrap());
    }
}

fn places(game: &Game) -> Vec<Point> {
    let annotations = &game.get::<Workspace>().details().markup.annotations;
    annotations.iter().flat_map(|it| it.shape.points()).collect()
}

/// A Snark whose input is marked by annotations that are tied to it.
fn marked_snark() -> Box<Scene> {
    let tie = "zoom: 14.0, part: ((x: 0, y: 0), (x: 16, y: 22))";
    let text = format!(
        "(version: 2, cells: Points([]), annotations: [
            (shape: Box(from: (x: 2, y: 21), to: (x: 3, y: 22)), {tie}),
            (shape: Arrow(from: (x: -4, y: 29), to: (x: 1, y: 24)), {tie})])"
    );
    let pattern = built_in_at("snark", (0, 0));
    Box::new(Scene { pattern, ..format::read(text.as_bytes()).unwrap().scene })
}

#[test]
fn a_part_that_is_selected_again_takes_its_arrows_along() {
    for is_stamped in [true, false] {
        let mut game = blank();
        match is_stamped {
            true => {
                game.act(PickUp(marked_snark()));
                game.frames(2);
                stroke(&mut game, &[(0, 0)]);
            }
            false => game.act(ChangeBoard::Open(marked_snark())),
        }
        let part = game.cells().bounds().unwrap();
        let mut expected = places(&game);
        game.act(Stroke::Press(Cell::new(90, 90)));
        game.act(Stroke::Release);
        game.command("select");
        for way in 1..3 {
            game.act(EditSelection::Deselect);
            let corners = [part.top_left(), part.bottom_right()];
            let [from, to] = corners.map(|it| Cell::new(it.x + 5 * (way - 1), it.y));
            [Stroke::Press(from), Stroke::Drag(to), Stroke::Release]
                .into_iter()
                .for_each(|it| game.act(it));
            game.act(Rearrange::Move(5, 0));
            expected.iter_mut().for_each(|it| *it = it.plus_hundredths((500, 0)));
            assert_eq!(places(&game), expected);
        }
    }
}

#[test]
fn a_glider_on_a_part_s_input_leaves_the_part_s_marks_alone() {
    let mut game = blank();
    game.act(ChangeBoard::Open(marked_snark()));
    let before = places(&game);
    paste(&mut game, "b2o$obo$2bo!");
    [Stroke::Press(Cell::new(2, 22)), Stroke::Release].into_iter().for_each(|it| game.act(it));
    game.act(EditSelection::Select(Rect::new((1, 21), (3, 23))));
    game.act(Rearrange::Move(-4, 4));
    assert_eq!(places(&game), before);
}

#[test]
fn a_stroke_that_is_called_off_leaves_the_selection_as_it_was() {
    for tool in ["pencil", "select", "lasso", "move-objects"] {
        let mut game = with(&cells([(9, 9)]));
        let placed = stamp(&mut game, "glider");
        game.command(tool);
        [Stroke::Press(Cell::new(9, 9)), Stroke::Drag(Cell::new(12, 9)), Stroke::Cancel]
            .into_iter()
            .for_each(|it| game.act(it));
        assert_eq!(game.get::<Selection>().area, placed.bounds(), "{tool}");
        game.act(EditSelection::Delete);
        assert_eq!(game.cells(), cells([(9, 9)]), "{tool}");
    }
}

#[test]
fn a_stroke_that_is_called_off_on_a_running_board_does_not_turn_time_back() {
    let mut game = with(&glider());
    game.act(Transport::Play);
    game.act(Stroke::Press(Cell::new(-9, 0)));
    game.act(Stroke::Drag(Cell::new(-9, 9)));
    game.frames(90);
    let reached = generation(&game);
    game.act(Stroke::Cancel);
    assert!(reached > 10 && generation(&game) >= reached && game.get::<Playback>().running);
    assert_eq!(game.cells(), after(&glider(), generation(&game)));
}

#[test]
fn a_stroke_that_is_called_off_leaves_a_floating_stamp_where_it_was() {
    let mut game = blank();
    paste(&mut game, "3o!");
    let place = |game: &Game| game.get::<Stamp>().floating().map(|it| it.1);
    let before = place(&game);
    [Stroke::Press(Cell::new(9, 9)), Stroke::Cancel].into_iter().for_each(|it| game.act(it));
    assert!(before.is_some() && place(&game) == before);
}

#[test]
fn a_new_or_cleared_board_is_near_enough_to_draw_on() {
    for command in ["new-board", "clear"] {
        let mut game = with(&glider().union(&glider().translated(900_000, 0).unwrap()));
        game.command("fit");
        game.frames(90);
        let far = game.get::<View>().zoom();
        game.command(command);
        game.frames(5);
        if command == "clear" {
            game.command("undo");
            game.frames(5);
            assert!(game.get::<View>().zoom() < 2.0 * far);
            game.command("clear");
            game.frames(5);
        }
        stroke(&mut game, &[(0, 0), (2, 0)]);
        assert_eq!(game.cells().population(), 3, "{command}");
    }
}

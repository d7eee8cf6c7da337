//! Making labels, arrows and boxes by pointing, and taking them along with their cells.

use std::sync::Arc;

use bevy_egui::egui::{Event, Key, Modifiers};
use vivarium::game::core::{Confirm, Look, Share, Summary, Tools, Transport, Workspace};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::selection::{EditSelection, Rearrange};
use vivarium::life::{Camera, Cell, Rect};
use vivarium_engine::annotations::{Annotation, Shape};

use crate::support::{blank, blank_in, cells, copied_by, glider, paste, stroke};
use crate::windowless::Game;

fn annotations(game: &Game) -> Vec<Annotation> {
    game.get::<Workspace>().details().markup.annotations.clone()
}

/// The cell of each annotation's first point, now.
fn places(game: &Game) -> Vec<(i64, i64)> {
    let now = game.get::<Workspace>().generation();
    let place = |annotation: &Annotation| annotation.points_at(now).next().unwrap().cell();
    annotations(game).iter().map(place).map(|cell| (cell.x, cell.y)).collect()
}

/// Makes a label, whose card is left open.
fn write(game: &mut Game, cell: (i64, i64), text: &str) {
    game.command("label-tool");
    stroke(game, &[cell]);
    for letter in text.chars() {
        game.input([Event::Text(letter.into())]);
    }
    game.frames(3);
}

fn with_glider() -> Game {
    let mut game = blank();
    game.open(glider());
    game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    game
}

#[test]
fn a_label_is_typed_moved_and_undone_step_by_step() {
    let mut game = with_glider();
    let tool = game.get::<Tools>().chosen;
    write(&mut game, (-9, -3), "Fast \"ship\"");
    game.press(Modifiers::NONE, Key::Enter);
    assert!(game.shows_exactly("Fast \"ship\"") && !game.shows("Always"));
    stroke(&mut game, &[(-9, -3), (-8, -2), (-5, 4)]);
    assert_eq!((places(&game), game.cells()), (vec![(-5, 4)], glider()));
    game.command("undo");
    assert_eq!(places(&game), [(-9, -3)]);
    game.command("undo");
    assert_eq!((places(&game), game.cells()), (vec![], glider()));
    game.command("redo");
    assert_eq!(annotations(&game)[0].text(), Some("Fast \"ship\""));
    game.press(Modifiers::NONE, Key::Escape);
    assert_eq!(game.get::<Tools>().chosen, tool);
}

#[test]
fn arrows_and_boxes_are_dragged_out_and_their_ends_can_be_moved() {
    let mut game = blank();
    game.command("arrow-tool");
    stroke(&mut game, &[(-20, -8), (-15, -8), (-10, -8)]);
    stroke(&mut game, &[(-10, -8), (-6, -9)]);
    game.command("box-tool");
    stroke(&mut game, &[(5, 5), (1, 2)]);
    let arrow = Shape::Arrow { from: Cell::new(-20, -8).into(), to: Cell::new(-6, -9).into() };
    let shapes = Vec::from_iter(annotations(&game).into_iter().map(|it| it.shape));
    assert_eq!(shapes, [arrow, Shape::around(Rect::new((1, 2), (5, 5)))]);
}

#[test]
fn a_label_that_is_left_empty_goes() {
    let mut game = blank();
    write(&mut game, (0, -5), "");
    game.press(Modifiers::NONE, Key::Backspace);
    game.press(Modifiers::NONE, Key::Enter);
    assert_eq!(annotations(&game), []);
    write(&mut game, (0, -5), "");
    game.click("Done");
    assert_eq!(annotations(&game), []);
}

#[test]
fn a_label_rides_with_a_glider_through_its_span() {
    let mut game = with_glider();
    game.act(Transport::GoTo(8));
    write(&mut game, (3, -2), "Rider");
    game.click("From now");
    game.click("Ride with the nearest spaceship");
    game.frames(2);
    assert_eq!(places(&game), [(3, -2)]);
    game.act(Transport::GoTo(28));
    game.click("Until now");
    assert_eq!(places(&game), [(8, 3)]);
    game.click("Done");
    for (generation, is_shown) in [(7, false), (8, true), (28, true), (29, false)] {
        game.act(Transport::GoTo(generation));
        game.frames(1);
        assert_eq!(game.shows_exactly("Rider"), is_shown, "{generation}");
    }
}

#[test]
fn with_no_spaceship_near_it_says_so() {
    let mut game = blank();
    game.open(cells([(0, 0), (1, 0), (2, 0)]));
    write(&mut game, (0, -3), "Blinker");
    game.click("Ride with the nearest spaceship");
    game.frames(2);
    assert!(game.shows("There is no spaceship"));
    assert_eq!(annotations(&game)[0].velocity, (0.0, 0.0));
}

#[test]
fn undoing_a_label_leaves_the_run_alone() {
    let mut game = with_glider();
    game.act(Transport::GoTo(40));
    game.act(Transport::GoTo(10));
    write(&mut game, (0, -5), "A");
    game.act(Transport::GoTo(20));
    game.command("undo");
    let summary = game.get::<Summary>();
    assert_eq!((summary.generation(), summary.span, annotations(&game)), (20, (0, 40), vec![]));
}

#[test]
fn a_label_is_drawn_at_any_zoom_and_at_the_far_end_of_the_board() {
    let mut game = blank();
    let far = 1 << 60;
    game.act(Look::At(Some(Camera::new(far, far, 16.0))));
    write(&mut game, (far - 3, far), "Far");
    game.click("Done");
    assert_eq!(places(&game), [(far - 3, far)]);
    for zoom in [128.0, 1.0, 1e-12] {
        game.act(Look::At(Some(Camera::new(far, far, zoom))));
        game.frames(1);
        assert!(game.find("Far").distance(game.point((far - 3, far))) < 6.0, "{zoom}");
    }
}

#[test]
fn labels_go_with_their_cells_through_the_clipboard_and_a_move() {
    let mut game = with_glider();
    write(&mut game, (1, -1), "Mine");
    game.click("Done");
    game.act(EditSelection::Select(Rect::new((-1, -1), (3, 3))));
    let text = copied_by(&mut game, Share::Cut);
    game.frames(2);
    assert_eq!(annotations(&game), []);

    game.open(cells([(90, 90)]));
    game.act(Transport::GoTo(5));
    paste(&mut game, &text);
    game.command("turn-right");
    game.act(Confirm);
    game.act(Rearrange::Move(7, 0));
    // Above the middle of the glider has become to the right of it.
    let middle = game.cells().bounds().unwrap().centre();
    assert_eq!(places(&game), [(middle.x + 2, middle.y)]);
    game.command("undo");
    assert_eq!(places(&game), [(middle.x - 5, middle.y)]);
    game.command("undo");
    assert!(annotations(&game).is_empty() && game.cells().is_empty());
}

#[test]
fn labels_are_there_after_a_restart_and_not_in_a_challenge() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    write(&mut game, (0, 0), "Kept");
    game.act(Move::Enter(0));
    game.command("label-tool");
    stroke(&mut game, &[(0, 0)]);
    assert_eq!(annotations(&game), []);
    game.quit();
    assert_eq!(annotations(&Game::launch(storage, None))[0].text(), Some("Kept"));
}

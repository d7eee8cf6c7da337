//! Strokes, brushes and symmetry.

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, pos2, vec2};
use vivarium::game::core::{
    ChangeBoard, Following, Look, Playback, Stroke, Summary, Transport, UseTool, View,
};
use vivarium::game::features::boards::Clear;
use vivarium::game::features::drawing::{
    Brush, LINE, PENCIL, RECTANGLE, SetBrush, SetSymmetry, Symmetry,
};
use vivarium::life::{Camera, Cell, Pattern, Rect};

use crate::support::{blank, cells, glider, stroke};

#[test]
fn a_stroke_within_one_frame_has_no_gaps_and_is_one_undo_step() {
    let mut game = blank();
    stroke(&mut game, &[(-20, 0), (5, 0), (5, 7)]);
    let expected = Pattern::filled(Rect::new((-20, 0), (5, 0)))
        .union(&Pattern::filled(Rect::new((5, 0), (5, 7))));
    assert_eq!(game.cells(), expected);
    game.act(ChangeBoard::Undo);
    assert!(game.cells().is_empty());
}

#[test]
fn painting_is_exact_far_from_the_origin() {
    let (mut game, far) = (blank(), 1_000_000_000_000_000);
    game.act(Look::At(Some(Camera::new(far, -far, 16.0))));
    game.drag(PointerButton::Primary, &[pos2(640.0, 360.0), pos2(640.0 + 32.0, 360.0)]);
    assert_eq!(game.cells(), cells([(far, -far), (far + 1, -far), (far + 2, -far)]));
}

#[test]
fn a_stroke_that_starts_on_a_live_cell_erases() {
    let mut game = blank();
    stroke(&mut game, &[(0, 0), (3, 0)]);
    stroke(&mut game, &[(2, 0), (6, 0)]);
    assert_eq!(game.cells(), cells([(0, 0), (1, 0)]));
}

#[test]
fn painting_does_not_pause_the_game() {
    let mut game = blank();
    game.act(Transport::Play);
    stroke(&mut game, &[(0, 0), (1, 0), (1, 1), (0, 1)]);
    game.frames(30);
    assert!(game.get::<Playback>().running);
    assert_eq!(game.cells(), Pattern::filled(Rect::new((0, 0), (1, 1))));
}

#[test]
fn a_drag_that_starts_on_a_panel_never_reaches_the_board() {
    let mut game = blank();
    for on_panel in [pos2(400.0, 12.0), pos2(1268.0, 400.0), pos2(11.0, 100.0), pos2(500.0, 709.0)]
    {
        game.drag(PointerButton::Primary, &[on_panel, pos2(500.0, 300.0)]);
        assert!(game.cells().is_empty(), "{on_panel}");
    }
}

#[test]
fn brush_shapes_and_symmetry() {
    let mut game = blank();
    game.act(UseTool(RECTANGLE));
    game.act(SetBrush(2));
    stroke(&mut game, &[(0, 0), (9, 9), (5, 4)]);
    assert_eq!(
        game.cells(),
        Pattern::filled(Rect::new((0, 0), (5, 4))).difference(&cells([(2, 2), (3, 2)]))
    );

    game.act(Clear);
    game.act(UseTool(LINE));
    game.act(SetBrush(1));
    game.act(SetSymmetry(Symmetry::HalfTurn));
    let centre = game.get::<View>().uncovered().centre();
    stroke(&mut game, &[(centre.x + 1, centre.y + 2), (centre.x + 2, centre.y + 3)]);
    assert_eq!(
        game.cells(),
        cells([(1, 2), (2, 3), (-1, -2), (-2, -3)]).translated(centre.x, centre.y).unwrap()
    );
}

#[test]
fn a_cancelled_stroke_leaves_undo_and_redo_as_they_were() {
    let mut game = blank();
    stroke(&mut game, &[(0, 0)]);
    stroke(&mut game, &[(2, 0)]);
    game.act(ChangeBoard::Undo);
    game.act(Stroke::Press(Cell::new(5, 5)));
    game.act(Stroke::Drag(Cell::new(9, 5)));
    game.act(Stroke::Cancel);
    assert_eq!(game.cells(), cells([(0, 0)]));
    game.act(ChangeBoard::Redo);
    assert_eq!(game.cells(), cells([(0, 0), (2, 0)]));

    game.act(Stroke::Press(Cell::new(5, 5)));
    game.act(Stroke::Cancel);
    assert!(!game.get::<Summary>().can_redo);
    game.act(ChangeBoard::Undo);
    assert_eq!(game.cells(), cells([(0, 0)]));
}

#[test]
fn cancelling_a_stroke_that_was_already_undone_takes_nothing_else_back() {
    let mut game = blank();
    stroke(&mut game, &[(0, 0)]);
    game.act(Stroke::Press(Cell::new(5, 5)));
    game.act(ChangeBoard::Undo);
    game.act(Stroke::Cancel);
    assert_eq!(game.cells(), cells([(0, 0)]));
}

#[test]
fn a_stroke_does_not_go_on_to_another_board() {
    let mut game = blank();
    game.act(Stroke::Press(Cell::new(5, 5)));
    game.open(glider());
    game.act(Stroke::Drag(Cell::new(9, 5)));
    game.act(Stroke::Cancel);
    assert_eq!(game.cells(), glider());
}

#[test]
fn a_stroke_that_is_too_long_leaves_no_cell() {
    for tool in [PENCIL, LINE] {
        let mut game = blank();
        game.act(UseTool(tool));
        game.act(Stroke::Press(Cell::new(0, 0)));
        game.act(Stroke::Drag(Cell::new(1 << 30, 0)));
        game.act(Stroke::Drag(Cell::new((1 << 30) + 1, 0)));
        game.act(Stroke::Release);
        assert!(game.shows("too long") && game.cells().is_empty());
    }
}

#[test]
fn following_waits_while_the_pencil_is_held() {
    let mut game = blank();
    game.open(glider());
    game.act(Look::ToggleFollow);
    game.act(Transport::SetSpeed(60.0));
    game.act(Transport::Play);
    game.frames(30);
    let (pos, button, modifiers) = (pos2(200.0, 500.0), PointerButton::Primary, Modifiers::NONE);
    let change = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
    game.input([Event::PointerMoved(pos), change(true)]);
    let view = game.get::<View>().clone();
    for _ in 0..60 {
        game.input([Event::PointerMoved(pos)]);
        // The pencil's one cell dies at once.
        assert!(game.cells().population() <= 6);
    }
    assert_eq!(*game.get::<View>(), view);
    game.input([change(false)]);
    game.frames(2);
    assert!(game.get::<Following>().0.is_some() && *game.get::<View>() != view);
}

#[test]
fn the_axes_of_symmetry_come_along_on_a_pan_and_return_to_the_drawing() {
    let mut game = blank();
    game.act(SetSymmetry(Symmetry::LeftRight));
    let home = game.get::<Brush>().centre;
    let pan = |x| Look::Grab { anchor: pos2(0.0, 0.0), by: vec2(x, 0.0), zoom: 1.0 };
    game.act(pan(160.0));
    assert_eq!(game.get::<Brush>().centre, home);
    game.act(pan(3000.0));
    assert_eq!(game.get::<Brush>().centre.x, game.get::<View>().uncovered().centre().x);
    game.act(pan(-3000.0));
    assert_eq!(game.get::<Brush>().centre, home);

    game.act(pan(3000.0));
    let Cell { x, y } = game.get::<View>().uncovered().centre();
    stroke(&mut game, &[(x + 3, y)]);
    game.press(Modifiers::NONE, Key::ArrowLeft);
    game.frames(60);
    stroke(&mut game, &[(x + 5, y)]);
    assert_eq!(game.cells(), cells([(x - 5, y), (x - 3, y), (x + 3, y), (x + 5, y)]));
}

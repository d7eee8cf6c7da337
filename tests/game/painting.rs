//! Drawing with the mouse and with fingers.

use bevy_egui::egui::{
    Event, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, pos2, vec2,
};
use vivarium::game::core::{ChangeBoard, Look, Playback, Transport, UseTool, View};
use vivarium::game::features::boards::Clear;
use vivarium::game::features::drawing::{LINE, RECTANGLE, SetBrush, SetSymmetry, Symmetry};
use vivarium::life::{Camera, Pattern, Rect};

use crate::support::{blank, cells, stroke};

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

/// A finger's event, with the mouse event that follows the first finger's.
fn finger(id: u64, phase: TouchPhase, pos: Pos2) -> Vec<Event> {
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let echo = match phase {
        TouchPhase::Start => button(true),
        TouchPhase::Move => Event::PointerMoved(pos),
        _ => button(false),
    };
    let touch =
        Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None };
    [touch].into_iter().chain((id == 0).then_some(echo)).collect()
}

#[test]
fn a_tap_draws_and_a_late_pinch_leaves_no_stray_cells() {
    use TouchPhase::*;
    let mut game = blank();
    let at = game.point((0, 0));
    game.input([finger(0, Start, at), finger(0, End, at)].concat());
    assert_eq!(game.cells(), cells([(0, 0)]));

    let (first, second) = (at - vec2(100.0, 0.0), at + vec2(100.0, 0.0));
    game.input([finger(0, Start, first + vec2(40.0, 0.0)), finger(0, Move, first)].concat());
    assert!(game.cells().population() > 1);
    game.input([finger(1, Start, second), finger(1, Move, second + vec2(200.0, 0.0))].concat());
    game.input(
        [finger(1, End, second), finger(0, Move, first + vec2(0.0, 50.0)), finger(0, End, first)]
            .concat(),
    );
    assert_eq!(game.cells(), cells([(0, 0)]));
    assert_eq!(game.get::<View>().zoom(), 32.0);
}

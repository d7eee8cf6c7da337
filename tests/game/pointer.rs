//! What the mouse and fingers do, and what they must not.

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::prelude::{Messages, Window};
use bevy_egui::egui::{
    Event, Key, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, pos2, vec2,
};
use vivarium::game::core::{Look, Playback, View};
use vivarium::life::{Camera, Pattern};

use crate::support::{blank, cells, glider, hover, paste, stroke};
use crate::windowless::Game;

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

#[test]
fn a_pinch_with_one_finger_on_a_panel_zooms_and_draws_nothing() {
    use TouchPhase::*;
    let (on_strip, on_board) = (pos2(11.0, 300.0), pos2(211.0, 300.0));
    for strip_first in [true, false] {
        let mut game = blank();
        let (strip, board) = if strip_first { (0, 1) } else { (1, 0) };
        let mut landings = [finger(strip, Start, on_strip), finger(board, Start, on_board)];
        landings.rotate_left(strip as usize);
        game.input(landings.concat());
        game.input(finger(board, Move, on_board + vec2(200.0, 0.0)));
        game.input(finger(strip, Cancel, on_strip));
        game.input([finger(board, Move, on_board), finger(board, End, on_board)].concat());
        assert!(game.cells().is_empty());
        assert_eq!(game.get::<View>().zoom(), 32.0);
    }
}

#[test]
fn a_finger_on_a_panel_leaves_the_view_alone() {
    use TouchPhase::*;
    let mut game = blank();
    let (view, to) = (game.get::<View>().clone(), pos2(300.0, 300.0));
    game.input(
        [finger(0, Start, pos2(400.0, 12.0)), finger(0, Move, to), finger(0, End, to)].concat(),
    );
    assert!(game.cells().is_empty() && *game.get::<View>() == view);
}

#[test]
fn where_cells_are_too_small_to_see_a_drag_pans_and_a_click_says_so() {
    use TouchPhase::*;
    let (from, to) = (pos2(400.0, 300.0), pos2(500.0, 300.0));
    for by_finger in [false, true] {
        let mut game = blank();
        game.act(Look::At(Some(Camera::new(0, 0, 0.5))));
        let drag = |game: &mut Game, to| match by_finger {
            true => game
                .input([finger(0, Start, from), finger(0, Move, to), finger(0, End, to)].concat()),
            false => game.drag(PointerButton::Primary, &[from, to]),
        };
        drag(&mut game, to);
        game.frames(2);
        assert_eq!(game.get::<View>().camera().x, -200);
        assert!(!game.shows("too small"));
        drag(&mut game, from);
        game.frames(2);
        assert!(game.shows("too small") && game.cells().is_empty());
    }
}

#[test]
fn a_double_click_places_a_stamp_and_adds_nothing_to_it() {
    use TouchPhase::*;
    for way in 0..3 {
        let mut game = blank();
        paste(&mut game, "bo$2bo$3o!");
        let pos = game.point((1, 1));
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let click =
            [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        let tap = [finger(0, Start, pos), finger(0, End, pos)].concat();
        match way {
            0 => (0..2).for_each(|_| game.input(click.clone())),
            1 => game.input([click.clone(), click.clone()].concat()),
            _ => (0..2).for_each(|_| game.input(tap.clone())),
        }
        assert_eq!(game.cells(), glider());
        game.frames(60);
        game.input(click);
        assert_eq!(game.cells().population(), 6);
    }
}

#[test]
fn a_double_click_on_a_button_that_goes_away_draws_nothing_under_it() {
    let mut game = blank();
    game.open(glider());
    game.command("clear");
    game.frames(3);
    let button = game.find("Undo");
    (0..2).for_each(|_| game.drag(PointerButton::Primary, &[button]));
    assert_eq!(game.cells(), glider());
}

#[test]
fn two_quick_clicks_of_the_pencil_both_count() {
    let mut game = blank();
    (0..2).for_each(|_| stroke(&mut game, &[(0, 0)]));
    assert_eq!(game.cells(), Pattern::new());
}

#[test]
fn the_hand_places_a_stamp() {
    let mut game = blank();
    game.command("hand");
    paste(&mut game, "bo$2bo$3o!");
    stroke(&mut game, &[(1, 1)]);
    assert_eq!(game.cells(), glider());
}

#[test]
fn enter_places_a_stamp_and_after_that_plays() {
    let mut game = blank();
    paste(&mut game, "bo$2bo$3o!");
    hover(&mut game, (0, 1));
    game.press(Modifiers::SHIFT, Key::ArrowRight);
    game.press(Modifiers::NONE, Key::Enter);
    assert_eq!((game.cells(), game.get::<Playback>().running), (glider(), false));
    game.press(Modifiers::NONE, Key::Enter);
    assert!(game.get::<Playback>().running);
}

#[test]
fn the_wheel_turns_as_far_on_a_dense_display() {
    let (mut game, mut window) = (blank(), Window::default());
    window.resolution.set_scale_factor(2.0);
    let window = game.app.world_mut().spawn(window).id();
    for (unit, reported, meant) in
        [(MouseScrollUnit::Pixel, 200.0, 100.0), (MouseScrollUnit::Line, 1.0, 1.0)]
    {
        let phase = bevy::input::touch::TouchPhase::Moved;
        game.app.world_mut().write_message(MouseWheel { unit, x: 0.0, y: reported, window, phase });
        game.frames(1);
        let turn = game.get_mut::<Messages<MouseWheel>>().drain().last();
        assert_eq!(turn.map(|turn| turn.y), Some(meant));
    }
}

#[test]
fn a_double_click_adds_nothing_to_a_stamp_wherever_the_frames_fall_and_however_slow() {
    // Each bit ends a frame after one of the first three events.
    for (ends, rate) in (0..8).flat_map(|ends| [(ends, 60), (ends, 1)]) {
        let mut game = blank();
        paste(&mut game, "bo$2bo$3o!");
        game.set_frame_rate(rate);
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let mut events = Vec::new();
        for (index, pressed) in [true, false, true, false].into_iter().enumerate() {
            let pos = game.point((1, 1));
            events.push(Event::PointerButton { pos, button, pressed, modifiers });
            if index == 3 || ends >> index & 1 == 1 {
                game.input(std::mem::take(&mut events));
            }
        }
        assert_eq!(game.cells(), glider(), "{ends:03b} at {rate}");
    }
}

//! Panning, zooming, fitting and what is drawn.

use bevy_egui::egui::{Event, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, pos2, vec2};
use vivarium::game::core::{Awake, Look, Transport, View};
use vivarium::game::features::cells::Sprites;
use vivarium::life::{Camera, Cell, Pattern, Rect};

use crate::support::{blank, cells, glider};
use crate::windowless::Game;

#[test]
fn the_wheel_zooms_at_the_pointer() {
    let (mut game, pointer) = (blank(), pos2(200.0, 500.0));
    let before = game.get::<View>().cell_from_screen(pointer + vec2(1.0, 1.0));
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, 2.5),
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
    };
    game.input([Event::PointerMoved(pointer), wheel]);
    assert!((16.1..31.0).contains(&game.get::<View>().zoom()), "it glides");
    game.frames(60);
    assert!((game.get::<View>().zoom() - 32.0).abs() < 1e-9);
    assert_eq!(game.get::<View>().cell_from_screen(pointer + vec2(1.0, 1.0)), before);
}

#[test]
fn a_right_drag_carries_the_board_along() {
    let mut game = blank();
    game.drag(PointerButton::Secondary, &[pos2(640.0, 360.0), pos2(480.0, 392.0)]);
    assert_eq!(game.get::<View>().camera(), Camera::new(10, -2, 16.0));
    assert!(game.cells().is_empty());
}

#[test]
fn fit_shows_everything_clear_of_the_panels() {
    for reach in [30, 1 << 30, Cell::LIMIT] {
        let mut game = blank();
        game.open(cells([(-reach, 7), (reach / 3, reach)]));
        game.act(Look::At(Some(Camera::new(5, 5, 100.0))));
        game.act(Look::Fit);
        game.frames(400);
        let bounds = game.cells().bounds().unwrap();
        let (view, outline) = (game.get::<View>(), game.get::<View>().screen_from_rect(bounds));
        assert!(view.free.contains_rect(outline) && outline.width() > 300.0, "{reach}: {outline}");
    }
}

#[test]
fn the_camera_follows_a_glider() {
    let mut game = blank();
    game.open(glider());
    game.act(Look::ToggleFollow);
    game.act(Transport::GoTo(4000));
    game.frames(5);
    assert!(game.get::<View>().uncovered().contains(Cell::new(1001, 1001)));
}

#[test]
fn sprites_follow_the_screen_and_not_the_universe() {
    let mut game = blank();
    game.open(glider().union(&cells([(5000, 0)])));
    let count_at = |game: &mut Game, zoom| {
        game.act(Look::At(Some(Camera::new(0, 0, zoom))));
        game.frames(30);
        game.get::<Sprites>().list.len() - 1
    };
    assert_eq!(count_at(&mut game, 16.0), 5);
    assert_eq!(count_at(&mut game, 1e-9), 1);
    game.open(Pattern::filled(Rect::new((-1_000_000, -1_000_000), (1_000_000, 1_000_000))));
    // One sprite for 4 × 4 pixels, and a margin of 8 all round.
    for zoom in [4.0, 1.0, 0.5, 0.001] {
        assert!(count_at(&mut game, zoom) <= (1280 / 4 + 16) * (720 / 4 + 16));
    }
}

#[test]
fn a_paused_game_asks_for_no_frames_once_it_is_saved() {
    let mut game = blank();
    game.open(glider());
    game.frames(200);
    game.wait_for_work();
    game.frames(2);
    assert_eq!(game.get::<Awake>().next_frame(), None);
}

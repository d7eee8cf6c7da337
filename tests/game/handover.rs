//! Taking over from the page's small player.

use std::sync::Arc;

use bevy_egui::egui::vec2;
use vivarium::game::core::{Playback, View, Workspace};
use vivarium::game::platform::{PlatformEvent, Preview};
use vivarium::life::Camera;
use vivarium_library::MemoryStorage;
use vivarium_viewer::{Handover, Touring};

use crate::windowless::Game;

const PAUSED: Handover = Handover {
    generation: 0,
    running: false,
    speed: 30.0,
    stop: None,
    view: (Camera { x: 40, y: -7, zoom: 5.0 }, [1.5, -2.0]),
    is_view_chosen: false,
    follows: false,
};

fn taken_over(pattern: &str, stop: fn() -> Option<Handover>) -> Game {
    let link = PlatformEvent::Link(format!("https://example.org/#pattern={pattern}"));
    let mut game = Game::launch(Arc::<MemoryStorage>::default(), Some(link));
    game.app.insert_resource(Preview { stop, remove: || () });
    game.wait_until(|game| !game.app.world().contains_resource::<Preview>());
    game
}

#[test]
fn the_game_carries_on_at_the_generation_view_and_speed() {
    let mut game = taken_over("r-pentomino", || {
        Some(Handover { generation: 1103, is_view_chosen: true, ..PAUSED })
    });
    game.frames(120);
    let (workspace, playback) = (game.get::<Workspace>(), game.get::<Playback>());
    assert_eq!((workspace.generation(), workspace.population()), (1103, 116));
    assert_eq!((playback.running, playback.speed, game.get::<View>().zoom()), (false, 30.0, 5.0));
    assert_eq!(game.point((40, -7)), game.get::<View>().window.center() + vec2(1.5, -2.0));
}

#[test]
fn a_view_that_the_scene_chose_glides_to_fit_between_the_panels() {
    let mut game = taken_over("pulsar", || Some(PAUSED));
    assert_eq!(game.point((40, -7)), game.get::<View>().window.center() + vec2(1.5, -2.0));
    game.frames(2);
    assert!((6.0..20.0).contains(&game.get::<View>().zoom()));
    game.frames(120);
    let (bounds, view) = (game.cells().bounds().unwrap(), game.get::<View>());
    assert_eq!(view.zoom(), 24.0);
    assert!(view.screen_from_rect(bounds).center().distance(view.free.center()) < 1.0);
}

#[test]
fn a_tour_goes_on_from_its_stop_or_stays_ended() {
    let stop = |game: Game| game.get::<Touring>().stop;
    assert_eq!(
        stop(taken_over("tour-glider", || Some(Handover { stop: Some(2), ..PAUSED }))),
        Some(2)
    );
    assert_eq!(stop(taken_over("tour-glider", || Some(PAUSED))), None);
}

#[test]
fn a_board_that_was_playing_plays_on_and_a_bad_link_uncovers_the_game() {
    let game = taken_over("acorn", || Some(Handover { generation: 9, running: true, ..PAUSED }));
    assert!(game.get::<Playback>().running && game.get::<Workspace>().generation() >= 9);
    assert!(taken_over("no-such-thing", || None).shows("no-such-thing"));
}

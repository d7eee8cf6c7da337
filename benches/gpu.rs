//! Whole frames on a real graphics adapter, drawn to a texture so that no display sets the pace.
//!
//! `cargo bench --bench gpu`. A frame ends when the GPU has finished it. Set `VIVARIUM_SHOTS` to a
//! folder to keep a picture of each case.

mod support;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/game/windowless.rs"]
mod windowless;

use std::path::Path;
use std::sync::Arc;

use bevy::camera::{ImageRenderTarget, RenderTarget};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use support::{milliseconds, soup, timed};
use vivarium::game::core::{Launch, Look, Store, Transport, Workspace};
use vivarium::game::features::cells::Sprites;
use vivarium::life::Camera;
use vivarium_library::{Library, MemoryStorage};

use crate::windowless::Game;

const FRAMES: usize = 600;
/// Width, height and pixel ratio.
const SCREENS: [(u32, u32, f32); 2] = [(1920, 1080, 1.0), (3840, 2160, 2.0)];
const SPEEDS: [f64; 2] = [60.0, f64::INFINITY];
const ZOOMS: [f64; 4] = [16.0, 4.0, 1.0, 0.25];

fn main() {
    let mut game = launch();
    println!("A 4096 × 4096 soup, {FRAMES} frames on {}", game.get::<RenderAdapterInfo>().name);
    println!(
        "     screen  speed  points a cell  sprites  median ms   99% ms   max ms  generations"
    );
    let soup = soup(4096, 0.5);
    for (width, height, scale_factor) in SCREENS {
        let texture = aim_camera(&mut game, width, height, scale_factor);
        for (speed, zoom) in SPEEDS.into_iter().flat_map(|speed| ZOOMS.map(|zoom| (speed, zoom))) {
            game.open(soup.clone());
            game.act(Look::At(Some(Camera::new(0, 0, zoom))));
            game.act(Transport::SetSpeed(speed));
            game.frames(30);
            game.act(Transport::Play);
            let mut times: Vec<_> = (0..FRAMES).map(|_| timed(|| frame(&mut game)).0).collect();
            times.sort();
            let [median, high, most] =
                [50, 99, 100].map(|percent| milliseconds(times[FRAMES * percent / 100 - 1]));
            let (sprites, generation) =
                (game.get::<Sprites>().list.len(), game.get::<Workspace>().generation());
            println!(
                "{width} × {height} {speed:>6} {zoom:>14} {sprites:>8} {median:>10.2} {high:>8.2} \
                 {most:>8.2} {generation:>12}"
            );
            if let Some(folder) = std::env::var_os("VIVARIUM_SHOTS") {
                let file = Path::new(&folder).join(format!("gpu-{width}-{speed}-{zoom}.png"));
                save(&capture(&mut game, &texture), &file);
            }
        }
    }
}

/// The game with its renderer, and a clock that moves by a sixtieth of a second in each frame.
fn launch() -> Game {
    let no_window =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    let bevy = DefaultPlugins
        .set(no_window)
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        .disable::<LogPlugin>();
    let mut app = App::new();
    app.add_plugins(bevy)
        .insert_resource(Store(Library::new(Arc::<MemoryStorage>::default())))
        .insert_resource(Launch(None))
        .add_plugins((vivarium::game::app::plugin, vivarium::game::app::window::egui_plugin));
    app.finish();
    app.cleanup();
    let mut game = Game { app };
    game.set_frame_rate(60);
    game
}

fn aim_camera(game: &mut Game, width: u32, height: u32, scale_factor: f32) -> RenderTarget {
    let image = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
    let handle = game.get_mut::<Assets<Image>>().add(image);
    let target = RenderTarget::Image(ImageRenderTarget { handle, scale_factor });
    let world = game.app.world_mut();
    let camera = world.query_filtered::<Entity, With<Camera2d>>().single(world).unwrap();
    world.entity_mut(camera).insert(target.clone());
    game.frames(30);
    game.wait_for_work();
    target
}

fn frame(game: &mut Game) {
    game.frames(1);
    game.get::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
}

#[derive(Resource)]
struct Captured(Image);

fn capture(game: &mut Game, target: &RenderTarget) -> Image {
    game.app.world_mut().spawn(Screenshot(target.clone())).observe(
        |shot: On<ScreenshotCaptured>, mut commands: Commands| {
            commands.insert_resource(Captured(shot.image.clone()));
        },
    );
    game.wait_until(|game| game.app.world().contains_resource::<Captured>());
    game.app.world_mut().remove_resource::<Captured>().unwrap().0
}

fn save(image: &Image, file: &Path) {
    let file = std::fs::File::create(file).unwrap();
    let mut encoder = png::Encoder::new(file, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(image.data.as_ref().unwrap()).unwrap();
}

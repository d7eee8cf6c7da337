//! The CPU cost of the windowless game's frames at 1280 × 720.
//!
//! `cargo bench --bench frames [-- FILE...]` also plays each pattern file at full speed.

mod support;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/game/windowless.rs"]
mod windowless;

use std::sync::Arc;
use std::time::Duration;

use support::{milliseconds, soup, timed};
use vivarium::game::core::{Look, Settings, Stroke, Transport, Workspace};
use vivarium::game::features::cells::Sprites;
use vivarium::life::{Camera, Cell, Pattern, format};
use vivarium_library::MemoryStorage;

use crate::windowless::Game;

fn main() {
    let soup = soup(4096, 0.5);
    println!("A paused 4096 × 4096 soup: the whole frame, panels included");
    println!("{:>14} {:>9} {:>10}", "pixels a cell", "sprites", "median ms");
    let mut game = game_of(soup.clone());
    game.act(Transport::GoTo(8));
    for zoom in [32.0, 8.0, 4.0, 2.0, 1.0, 0.5, 0.25, 0.125, 1.0 / 32.0, 1.0 / 1024.0] {
        game.act(Look::At(Some(Camera::new(0, 0, zoom))));
        let times = time_frames(&mut game, 60, |_, _| {});
        println!(
            "{zoom:>14} {:>9} {:>10.2}",
            game.get::<Sprites>().list.len(),
            milliseconds(times[30])
        );
    }

    println!("\nA running 1024 × 1024 soup: median ms of a frame, with and without the effects");
    println!("{:>14} {:>8} {:>8} {:>8}", "pixels a cell", "plain", "effects", "cost");
    for zoom in [32.0, 8.0, 4.0, 2.0, 1.0, 0.25] {
        let [plain, effects] = [false, true].map(|effects| {
            let mut game = game_of(support::soup(1024, 0.5));
            game.get_mut::<Settings>().effects = effects;
            game.act(Transport::GoTo(200));
            game.act(Look::At(Some(Camera::new(0, 0, zoom))));
            game.act(Transport::SetSpeed(60.0));
            game.act(Transport::Play);
            milliseconds(time_frames(&mut game, 200, |_, _| {})[100])
        });
        println!("{zoom:>14} {plain:>8.2} {effects:>8.2} {:>8.2}", effects - plain);
    }

    println!("\nAt full speed for 600 frames, autosaves included");
    println!(
        "{:<34} {:>10} {:>8} {:>8} {:>14}",
        "", "median ms", "99% ms", "max ms", "generations"
    );
    let files =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).map(|path| {
            let name = path.rsplit('/').next().unwrap_or_default().to_owned();
            (name, format::read(&std::fs::read(&path).unwrap()).unwrap().scene.pattern)
        });
    for (name, pattern) in [("4096 × 4096 soup".to_owned(), soup)].into_iter().chain(files) {
        race(&name, pattern.clone(), |_, _| {});
        race("  panning, painting and pausing", pattern, |game, frame| {
            let cell = Cell::new(frame as i64, 0);
            let stroke = match frame % 100 {
                0 => Stroke::Press(cell),
                1..30 => Stroke::Drag(cell),
                _ => Stroke::Release,
            };
            game.send(stroke);
            if matches!(frame % 100, 90 | 95) {
                game.send(Transport::PlayPause);
            }
            game.send(Look::Pan(if frame % 2 == 0 { 1 } else { -1 }, 0));
        });
    }
}

fn game_of(pattern: Pattern) -> Game {
    let mut game = Game::launch(Arc::<MemoryStorage>::default(), None);
    game.open(pattern);
    game
}

fn race(name: &str, pattern: Pattern, meddle: impl Fn(&mut Game, usize)) {
    let mut game = game_of(pattern);
    game.act(Transport::SetSpeed(f64::INFINITY));
    game.act(Transport::Play);
    let times = time_frames(&mut game, 600, meddle);
    let [median, high, most] = [300, 593, 599].map(|rank| milliseconds(times[rank]));
    println!(
        "{name:<34} {median:>10.2} {high:>8.2} {most:>8.2} {:>14}",
        game.get::<Workspace>().generation()
    );
}

/// The time of each frame, shortest first.
fn time_frames(game: &mut Game, count: usize, meddle: impl Fn(&mut Game, usize)) -> Vec<Duration> {
    let mut times: Vec<_> = (0..count)
        .map(|frame| {
            meddle(game, frame);
            let time = timed(|| game.frames(1)).0;
            // As a display would, so that the background has its time.
            std::thread::sleep((Duration::from_secs(1) / 60).saturating_sub(time));
            time
        })
        .collect();
    times.sort();
    times
}

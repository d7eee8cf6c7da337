//! What the collision explorer, a machine of parts and a large collection cost.
//!
//! `cargo bench --bench workbench [-- FOLDER]` adds that folder to the library, or else one of
//! 5,000 soups.

mod support;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/game/windowless.rs"]
mod windowless;

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy_egui::egui::Event;
use support::{built_in, fastest, milliseconds, timed};
use vivarium::game::core::{Language, Settings};
use vivarium::game::features::library::{Collections, Gallery};
use vivarium::game::platform::PlatformEvent;
use vivarium::life::format::Format;
use vivarium::life::{Cell, Pattern, Rect, Rule, Scene, Transform, format};
use vivarium_analysis::circuit::{Circuit, Medium, cells_of};
use vivarium_analysis::collision;
use vivarium_analysis::collision::Skip;
use vivarium_engine::job::finish;
use vivarium_engine::parts::{Part, Parts};
use vivarium_library::{MemoryStorage, tray};

use crate::windowless::Game;

fn main() {
    println!("a glider at    directions  collisions  time (ms)");
    for (target, directions) in [("beehive", 1), ("beehive", 4), ("glider", 4), ("snark", 4)] {
        let (time, count) = fastest(|| explore(target, directions));
        println!("{target:14} {directions:>10} {count:>11} {:>10.1}", milliseconds(time));
    }
    drag_a_part();
    let made = tempfile::tempdir().expect("there is a temporary folder");
    let folder = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_else(|| {
        write_soups(made.path());
        made.path().display().to_string()
    });
    browse(folder);
}

/// A gun fires along a staircase of 199 Snarks, and one more is dragged beside its end.
fn drag_a_part() {
    let part = |name: &str| {
        let design = tray(Medium::Life).iter().find(|it| it.name == name);
        Part::new(design.expect("it is in the tray").clone())
    };
    let mut circuit = Circuit::new(
        Medium::Life,
        Parts(vec![part("Gun, period 46")]),
        &Pattern::new(),
        Cell::default(),
    );
    let next = |circuit: &Circuit, turn| {
        let at = circuit.parts[circuit.parts.len() - 1]
            .outputs()
            .next()
            .expect("it has one")
            .later(160)
            .cell();
        [Part { at, turn, ..part("Snark") }]
    };
    for turn in [Transform::Identity, Transform::FlipX].into_iter().cycle().take(199) {
        let snapped = circuit.snap(&circuit.predict(), &next(&circuit, turn), 0);
        circuit.parts.extend(snapped.expect("it is on the path"));
    }
    let (prediction, held) = (circuit.predict(), next(&circuit, Transform::Identity));
    assert!(
        prediction.troubles.is_empty() && prediction.legs.iter().all(|it| !it.starts.is_empty())
    );
    let (predicting, _) = fastest(|| circuit.predict());
    let (snapping, _) = fastest(|| circuit.snap(&prediction, &held, 4));
    let board = cells_of(&circuit.parts, Medium::Life);
    let (reading, _) =
        fastest(|| Circuit::new(Medium::Life, circuit.parts.clone(), &board, Cell::default()));
    let [predicting, snapping, reading] = [predicting, snapping, reading].map(milliseconds);
    println!(
        "200 parts (ms): predict {predicting:.1}, snap {snapping:.1}, read the board {reading:.1}"
    );
}

fn explore(target: &str, directions: usize) -> usize {
    let rule = Rule::life();
    let collisions = finish(async |cx| {
        let target = collision::target(&built_in(target), &rule, cx).await?;
        let ships = collision::headings(&built_in("glider"), &rule, cx).await?;
        collision::explore(&[target], &ships[..directions], &rule, Skip::Nothing, cx).await
    });
    collisions.expect("it can be explored").len()
}

/// In 50 subfolders. Every hundredth file is large, and one in 500 is damaged.
fn write_soups(root: &std::path::Path) {
    for index in 0..5000 {
        let side = if index % 100 == 7 { 600 } else { 10 + index % 60 };
        let soup = Pattern::random(Rect::new((0, 0), (side, side)), 0.3, index as u64);
        let mut scene = Scene::new(soup.expect("it is small"));
        scene.name = format!("Soup {index}");
        scene.description = "A random soup, kept for no reason but to be looked for. ".repeat(5);
        let mut bytes = format::write(&scene, Format::Rle).expect("it is small").bytes;
        if index % 500 == 0 {
            bytes = b"x = 1, y = 1\n?".into();
        }
        let folder = root.join((index / 100).to_string());
        std::fs::create_dir_all(&folder).expect("the folder is ours");
        std::fs::write(folder.join(format!("{index}.rle")), bytes).expect("the folder is ours");
    }
}

fn browse(folder: String) {
    let mut game = Game::launch(Arc::new(MemoryStorage::default()), None);
    game.get_mut::<Settings>().language = Some(Language::English);
    game.open(Pattern::new());
    game.app.world_mut().write_message(PlatformEvent::Folder(folder));
    let (start, mut first, mut longest) = (Instant::now(), None, Duration::ZERO);
    loop {
        longest = longest.max(timed(|| game.frames(1)).0);
        let (gallery, collections) = (game.get::<Gallery>(), game.get::<Collections>());
        let is_listing = game.shows("My collections");
        if is_listing && gallery.thumbnail_count() >= 6 {
            first.get_or_insert(start.elapsed());
        }
        if is_listing
            && collections.progress().is_none()
            && gallery.names().count() == collections.found.len()
        {
            break;
        }
    }
    let (all, collections) = (start.elapsed(), game.get::<Collections>());
    println!(
        "\n{} patterns, and {} files that cannot be read",
        collections.found.len(),
        collections.problems.len()
    );
    println!("first six thumbnails {:>8.1} ms", milliseconds(first.unwrap_or(all)));
    println!("all of them read     {:>8.1} ms", milliseconds(all));
    println!("longest frame        {:>8.1} ms", milliseconds(longest));

    game.click("Search");
    let type_in = |letter: char| timed(|| game.input([Event::Text(letter.into())])).0;
    let slowest = "o 12".chars().map(type_in).max().unwrap_or_default();
    let count = game.get::<Gallery>().names().count();
    println!(
        "slowest frame that answers a key of a search {:.1} ms; it found {count}",
        milliseconds(slowest)
    );
}

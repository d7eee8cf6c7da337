//! What the test modules share.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::Messages;
use bevy_egui::egui::{
    Event, Key, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase,
};
use vivarium::game::core::{Action, ChangeBoard, FrameBudget, Language, Look, Settings};
use vivarium::game::features::files::{EarlierBoards, ReadPattern};
use vivarium::game::platform::{Outgoing, PlatformEvent};
use vivarium::game::shell::{ShowTab, Tab};
use vivarium::library::find_built_in;
use vivarium::life::{Camera, Pattern, Rule, Simulation};
use vivarium_library::MemoryStorage;

use crate::windowless::Game;

/// An empty, paused board in English, at 16 points to a cell, whose frames never run out of time.
pub fn blank() -> Game {
    blank_in(&Arc::default())
}

pub fn blank_in(storage: &Arc<MemoryStorage>) -> Game {
    let mut game = Game::launch(storage.clone(), None);
    game.get_mut::<FrameBudget>().limit = Duration::from_secs(3600);
    game.get_mut::<Settings>().language = Some(Language::English);
    game.get_mut::<Settings>().announce_settling = false;
    game.open(Pattern::new());
    game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    game.frames(2);
    game
}

/// The same, with these cells.
pub fn with(pattern: &Pattern) -> Game {
    let mut game = blank();
    game.open(pattern.clone());
    game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    game.frames(3);
    game
}

pub fn cells<const N: usize>(cells: [(i64, i64); N]) -> Pattern {
    Pattern::from_cells(cells).unwrap()
}

/// It moves one cell right and down every four generations.
pub fn glider() -> Pattern {
    cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

/// Drags the left button through these cells.
pub fn stroke(game: &mut Game, through: &[(i64, i64)]) {
    let points: Vec<_> = through.iter().map(|&cell| game.point(cell)).collect();
    game.drag(PointerButton::Primary, &points);
}

/// Sends one finger's event as a window reports it: as a finger, and as a mouse.
pub fn touch(game: &mut Game, phase: TouchPhase, pos: Pos2) {
    let touch =
        Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None };
    let button = Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: phase == TouchPhase::Start,
        modifiers: Modifiers::NONE,
    };
    let press_or_release = (phase != TouchPhase::Move).then_some(button);
    game.input([touch, Event::PointerMoved(pos)].into_iter().chain(press_or_release));
}

/// Puts a finger down on the first point, and lifts it from the last.
pub fn swipe(game: &mut Game, through: &[Pos2]) {
    touch(game, TouchPhase::Start, through[0]);
    through[1..].iter().for_each(|&pos| touch(game, TouchPhase::Move, pos));
    touch(game, TouchPhase::End, through[through.len() - 1]);
    game.frames(3);
    game.wait_for_work();
}

pub fn tap(game: &mut Game, pos: Pos2) {
    swipe(game, &[pos]);
}

/// The text that `action` puts on the clipboard.
pub fn copied_by(game: &mut Game, action: impl Into<Action>) -> String {
    game.act(action);
    match game.get_mut::<Messages<Outgoing>>().drain().last() {
        Some(Outgoing::Clipboard(text)) => text,
        other => panic!("expected text for the clipboard, not {other:?}"),
    }
}

pub fn paste(game: &mut Game, text: &str) {
    game.act(ReadPattern { name: String::new(), bytes: text.into(), stamp: true });
    game.frames(2);
}

/// Opens a built-in scene.
pub fn open_built_in(game: &mut Game, name: &str) {
    game.act(ChangeBoard::Open(Box::new(find_built_in(name).unwrap().clone())));
    game.frames(2);
}

/// Rests the pointer on `cell`.
pub fn hover(game: &mut Game, cell: (i64, i64)) {
    game.input([Event::PointerMoved(game.point(cell))]);
    game.frames(10);
}

/// Switches to a tab of the side panel, in a window tall enough for all of it.
pub fn show_tab(game: &mut Game, tab: Tab) {
    game.act(ShowTab(tab));
    game.resize(1280.0, 1400.0);
}

/// The path from the package's root and the text of each file under `folder` with this ending.
pub fn files(folder: &str, ending: &str) -> Vec<(String, String)> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let read = |entry: std::fs::DirEntry| {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            files(&path, ending)
        } else if path.ends_with(ending) {
            vec![(path, std::fs::read_to_string(entry.path()).unwrap())]
        } else {
            Vec::new()
        }
    };
    entries.map(Result::unwrap).flat_map(read).collect()
}

/// Waits for the background, while the game's clock runs.
pub fn play_until(game: &mut Game, done: impl Fn(&Game) -> bool) {
    let start = std::time::Instant::now();
    while !done(game) {
        assert!(start.elapsed().as_secs() < 300, "the game never got there");
        game.frames(1);
    }
}

/// Lets time pass, in which every write is quick however slow the machine is.
pub fn wait(game: &mut Game, seconds: u32) {
    for _ in 0..6 * seconds {
        game.frames(10);
        game.wait_for_work();
    }
}

/// Opens the list of earlier boards, and gives the population of each.
pub fn earlier_populations(game: &mut Game) -> Vec<u128> {
    game.command("recover");
    let boards = game.get::<EarlierBoards>().list.iter().flatten();
    boards.map(|earlier| earlier.board.scene.pattern.population()).collect()
}

/// Opens the dialog of the command `id`, and answers it.
pub fn answer(game: &mut Game, id: &str, text: &str) {
    game.command(id);
    game.frames(3);
    game.input([Event::Text(text.into())]);
    game.frames(1);
    game.press(Modifiers::NONE, Key::Enter);
    game.frames(3);
}

/// The cells of a built-in scene, with their top left corner at `corner`.
pub fn built_in_at(name: &str, corner: (i64, i64)) -> Pattern {
    find_built_in(name).unwrap().pattern.moved_to(corner.into()).unwrap()
}

pub fn after(pattern: &Pattern, generations: u128) -> Pattern {
    let mut simulation = Simulation::new(pattern, &Rule::life()).unwrap();
    simulation.run(generations).unwrap();
    simulation.pattern()
}

/// Delivers what the platform would.
pub fn deliver(game: &mut Game, event: PlatformEvent) {
    game.app.world_mut().write_message(event);
    game.frames(2);
    game.wait_for_work();
    game.frames(2);
}

/// Quits, and launches again with `input`.
pub fn restart(game: Game, storage: &Arc<MemoryStorage>, input: Option<PlatformEvent>) -> Game {
    game.quit();
    let mut game = Game::launch(storage.clone(), input);
    game.get_mut::<Settings>().language = Some(Language::English);
    game.frames(2);
    game.wait_for_work();
    game
}

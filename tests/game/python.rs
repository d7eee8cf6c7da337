//! Running a script. A shell script stands in for Python, and sends what the module would.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key, Modifiers};
use tempfile::TempDir;
use vivarium::game::core::{ChangeBoard, Playback, Transport, Workspace};
use vivarium::game::features::python::{Python, RunScript, ScriptRun};
use vivarium::game::features::selection::Selection;
use vivarium::game::platform::{Outgoing, PlatformEvent};
use vivarium_engine::{Pattern, Rect, Scene};
use vivarium_library::Folder;
use vivarium_runtime::Command;
use vivarium_runtime::script::{Prompt, Reply, Request, Start, receive, send};

use crate::support::{blank, cells, deliver, earlier_populations, glider, stroke, with};
use crate::windowless::Game;

/// It keeps what the game sends, until the game closes the pipe.
const LISTEN: &str = "cat >heard";

/// Starts a script that sends these requests, and `then` runs a line of shell in a new folder.
fn start(game: &mut Game, requests: Vec<Request>, then: &str) -> TempDir {
    let (folder, mut said) = (TempDir::new().unwrap(), Vec::new());
    requests.iter().for_each(|request| send(&mut said, request).unwrap());
    fs::write(folder.path().join("said"), said).unwrap();
    let python = folder.path().join("python");
    // Were this process to write the program, another test's child could inherit it while open.
    let text = format!("#!/bin/sh\ncd \"${{0%/*}}\"\ncat said\n{then}\n");
    let write = ["-c", "printf %s \"$0\" >\"$1\"", &text, python.to_str().unwrap()];
    assert!(std::process::Command::new("sh").args(write).status().unwrap().success());
    fs::set_permissions(&python, fs::Permissions::from_mode(0o700)).unwrap();
    game.get_mut::<Python>().0 = Some(python);
    game.act(RunScript(folder.path().join("try.py")));
    folder
}

fn rewrite(game: &Game, pattern: &Pattern, generation: u128) -> Request {
    let scene = Scene { generation, ..Scene::new(pattern.clone()) };
    Request::Apply(Command::Rewrite(scene.into(), game.get::<Workspace>().branch()))
}

fn wait_for_end(game: &mut Game) {
    game.wait_until(|game| !game.get::<ScriptRun>().is_running());
    game.frames(3);
}

fn wait_to_see(game: &mut Game, text: &str) {
    game.wait_until(|game| game.shows(text));
    game.frames(3);
}

fn heard(folder: &TempDir) -> (Start, Vec<Reply>) {
    let bytes = fs::read(folder.path().join("heard")).unwrap();
    let mut bytes = &bytes[..];
    let start = receive(&mut bytes).unwrap().unwrap();
    (start, std::iter::from_fn(|| receive(&mut bytes).unwrap()).collect())
}

fn blinker() -> Pattern {
    cells([(0, 0), (1, 0), (2, 0)])
}

#[test]
fn a_script_that_crashes_shows_why_and_is_undone_in_one_step() {
    let mut game = blank();
    stroke(&mut game, &[(0, 5), (3, 5)]);
    let drawn = game.cells();
    let requests = vec![rewrite(&game, &glider(), 0), rewrite(&game, &blinker(), 40)];
    let _folder = start(&mut game, requests, "echo 'ZeroDivisionError: <b>' >&2; kill -SEGV $$");
    wait_for_end(&mut game);
    assert!(game.shows("try.py failed") && game.shows("ZeroDivisionError: <b>"));
    assert_eq!((game.cells(), game.get::<Workspace>().generation()), (blinker(), 40));

    game.command("undo");
    assert_eq!((game.cells(), game.get::<Workspace>().generation()), (drawn, 0));
    assert_eq!(earlier_populations(&mut game), [4]);
}

#[test]
fn a_running_script_has_the_board_until_escape_even_if_it_has_selected() {
    let (mut game, area) = (with(&glider()), Rect::new((0, 0), (4, 4)));
    let requests = vec![Request::Select(Some(area)), Request::Status("Thinking".into())];
    let folder = start(&mut game, requests, LISTEN);
    wait_to_see(&mut game, "Thinking");

    stroke(&mut game, &[(8, 8)]);
    game.act(Transport::Play);
    game.frames(30);
    assert_eq!(game.cells(), glider());
    assert!(!game.get::<Playback>().running && game.get::<ScriptRun>().is_running());

    game.press(Modifiers::NONE, Key::Escape);
    wait_for_end(&mut game);
    assert!(game.shows("try.py was stopped"));
    assert_eq!(game.get::<Selection>().area, Some(area));
    assert_eq!(heard(&folder).0.tabs[0].scene.pattern, glider());
    game.press(Modifiers::NONE, Key::Escape);
    game.frames(2);
    assert!(!game.shows("try.py"));
    stroke(&mut game, &[(8, 8)]);
    assert_eq!(game.cells().population(), 6);
}

#[test]
fn a_second_escape_kills_a_script_that_does_not_stop() {
    let mut game = blank();
    let _folder = start(&mut game, vec![Request::Status("Stuck".into())], "exec sleep 1000");
    wait_to_see(&mut game, "Stuck");
    game.press(Modifiers::NONE, Key::Escape);
    game.press(Modifiers::NONE, Key::Escape);
    wait_for_end(&mut game);
    assert!(game.shows("try.py was stopped"));
}

#[test]
fn a_board_that_the_player_opens_is_not_written_over() {
    let mut game = blank();
    let requests = vec![Request::Status("Waiting".into()), rewrite(&game, &blinker(), 0)];
    let _folder = start(&mut game, requests, &format!("{LISTEN}; cat said"));
    game.wait_until(|game| game.cells() == blinker());
    game.act(ChangeBoard::Open(Scene::new(glider()).into()));
    wait_for_end(&mut game);
    assert!(game.shows("because the board was changed"));
    assert_eq!(game.cells(), glider());
}

#[test]
fn an_answer_reaches_the_script_and_so_do_clicks_and_keys_once_it_asks() {
    let mut game = blank();
    let question = Prompt::Text { question: "How many?".into(), initial: "12".into() };
    let folder = start(&mut game, vec![Request::Listen, Request::Ask(question)], LISTEN);
    wait_to_see(&mut game, "How many?");
    game.click("Continue");
    game.frames(3);
    stroke(&mut game, &[(3, -4)]);
    game.input([Event::Text("Q".into())]);
    game.press(Modifiers::NONE, Key::Space);
    game.press(Modifiers::NONE, Key::Escape);
    wait_for_end(&mut game);

    let events = ["click 3 -4 left none", "mup left", "key q shift", "key space none"];
    let replies = heard(&folder).1;
    assert_eq!(replies[0], Reply::Answer(Some("12".into())));
    assert_eq!(replies[1..], events.map(|it| Reply::Event(it.into())));
    assert!(game.cells().is_empty());
}

#[test]
fn cancelling_a_question_stops_the_script() {
    let mut game = blank();
    let _folder = start(&mut game, vec![Request::Ask(Prompt::Note("Ready?".into()))], LISTEN);
    wait_to_see(&mut game, "Ready?");
    game.click("Cancel");
    wait_for_end(&mut game);
    assert!(game.shows("try.py was stopped"));
}

#[test]
fn a_missing_python_or_module_brings_the_steps_to_install_it() {
    let mut game = blank();
    let folder = start(&mut game, vec![], "echo 'No module named vivarium_life' >&2; exit 1");
    wait_to_see(&mut game, "Scripts need Python");
    assert!(game.shows("No module named vivarium_life") && game.shows("-m pip install"));

    let mut game = blank();
    game.get_mut::<Python>().0 = Some(folder.path().join("absent"));
    game.act(RunScript(folder.path().join("try.py")));
    wait_to_see(&mut game, "Scripts need Python");
    assert!(game.shows("absent"));
}

#[test]
fn only_the_file_that_was_asked_for_as_a_script_is_run() {
    let mut game = blank();
    let folder = start(&mut game, vec![Request::Status("Ran".into())], "echo >>runs");
    wait_for_end(&mut game);
    let runs = || fs::read(folder.path().join("runs")).unwrap().len();
    let path = folder.path().join("try.py").to_str().map(String::from);
    let (name, bytes) = ("try.py".into(), b"import golly".to_vec());
    deliver(&mut game, PlatformEvent::File { name, bytes, path: path.clone() });
    deliver(&mut game, PlatformEvent::Answer(Prompt::Clipboard, path.clone()));
    wait_for_end(&mut game);
    assert_eq!(runs(), 1);

    game.command("run-script");
    let Some(Outgoing::Ask(prompt)) = game.get_mut::<Messages<Outgoing>>().drain().last() else {
        panic!("no dialog was asked for")
    };
    deliver(&mut game, PlatformEvent::Answer(prompt, path));
    game.frames(2);
    wait_for_end(&mut game);
    assert_eq!(runs(), 2);
}

#[test]
fn scripts_in_the_data_folder_are_in_the_palette() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("scripts")).unwrap();
    for name in ["zigzag.py", "zigzag.txt"] {
        fs::write(home.path().join("scripts").join(name), "").unwrap();
    }
    let mut game = Game::launch(Arc::new(Folder::new(home.path())), None);
    game.command("commands");
    game.frames(3);
    game.input([Event::Text("zigz".into())]);
    game.frames(3);
    assert!(game.shows("zigzag.py") && !game.shows("zigzag.txt"));
}

//! The game's dialogs, status line and events, on which `vivarium_life.golly` builds its prompts.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use vivarium_runtime::script::{Prompt, Request};

use crate::golly::failure::failure;
use crate::golly::game::Game;
use crate::golly::session::{Session, session, try_session};

calls!(connect, disconnect, set_status, ask_note, ask_text, ask_choice, ask_path, getevent);

/// Takes the layers from the game on standard input and output. It is false if the game is another
/// version. `interrupt` is called on another thread when the script is to stop.
#[pyfunction]
fn connect(py: Python, interrupt: Py<PyAny>) -> PyResult<bool> {
    match py.detach(|| Game::open(interrupt, send_last_state)) {
        Ok((game, start)) => *session()? = Session::from_game(game, start),
        Err(error) if error.kind() == ErrorKind::InvalidData => return Ok(false),
        Err(error) => return Err(error.into()),
    }
    Ok(true)
}

/// Sends the game the layers as they are, and waits until they have gone.
#[pyfunction]
fn disconnect(py: Python) {
    py.detach(send_last_state);
}

fn send_last_state() {
    let mut session = loop {
        match try_session() {
            Some(session) => break session,
            None => std::thread::sleep(Duration::from_millis(1)),
        }
    };
    session.publish();
    if let Some(game) = session.game.take() {
        game.close();
    }
}

/// Shows the layers and a line of status.
#[pyfunction]
fn set_status(text: String) -> PyResult<()> {
    let mut session = session()?;
    session.publish();
    session.game.iter().for_each(|game| game.link.request(Request::Status(text.clone())));
    Ok(())
}

/// Shows a message. Each `ask_` call returns `None` if the player cancels.
#[pyfunction]
fn ask_note(py: Python, message: String) -> PyResult<Option<String>> {
    ask(py, Prompt::Note(message))
}

/// Asks for a line of text.
#[pyfunction]
fn ask_text(py: Python, question: String, initial: String) -> PyResult<Option<String>> {
    ask(py, Prompt::Text { question, initial })
}

/// Asks for one of some labels.
#[pyfunction]
fn ask_choice(py: Python, question: String, labels: Vec<String>) -> PyResult<Option<String>> {
    ask(py, Prompt::Choice { question, labels })
}

/// Asks for a file or a folder.
#[pyfunction]
fn ask_path(
    py: Python,
    title: String,
    initial: PathBuf,
    is_for_saving: bool,
    is_folder: bool,
) -> PyResult<Option<String>> {
    ask(py, Prompt::Path { title, initial, is_for_saving, is_folder })
}

fn ask(py: Python, prompt: Prompt) -> PyResult<Option<String>> {
    let mut session = session()?;
    session.publish();
    session.game.as_mut().ok_or_else(|| failure("the game has gone"))?.ask(py, prompt)
}

/// The next click or key in the game, or `""` at once. Given false, it drops them instead.
#[pyfunction]
#[pyo3(signature = (get=1, /))]
fn getevent(get: i64) -> PyResult<String> {
    let mut session = session()?;
    let Some(game) = &mut session.game else { return Ok(String::new()) };
    if get == 0 {
        game.ignore_events();
        return Ok(String::new());
    }
    Ok(game.next_event().unwrap_or_default())
}

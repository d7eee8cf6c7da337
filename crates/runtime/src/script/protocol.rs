//! What a script and the game say to each other. The game sends a [`Start`] and then [`Reply`]s,
//! and closes the pipe to stop the script. The script sends [`Request`]s.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use vivarium_engine::{Camera, Options, Rect, Scene};

use crate::pool::encode;
use crate::{Command, Runtime};

/// Begins each message, since the game and the module are installed apart.
const MARK: &[u8] = concat!("Vivarium ", env!("CARGO_PKG_VERSION"), "\n").as_bytes();

/// The game as the script finds it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Start {
    /// The tabs, in order.
    pub tabs: Vec<Tab>,
    /// The number of the one on show.
    pub shown: u64,
    /// The rectangle around what is selected.
    pub selection: Option<Rect>,
    /// The view.
    pub camera: Camera,
    /// The view's width and height, in pixels.
    pub viewport: (f64, f64),
    /// The player's limits on memory and threads.
    pub options: Options,
}

/// One of the game's boards.
#[derive(Debug, Serialize, Deserialize)]
pub struct Tab {
    /// Tabs stand in the order of their numbers.
    pub number: u64,
    /// The branch of its timeline, to which undo leads back.
    pub branch: u64,
    /// The board as it is now.
    pub scene: Scene,
}

/// From the script.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Comes first, to show that the module is there and has understood the [`Start`].
    Started,
    /// Changes the boards.
    Apply(Command),
    /// Selects a rectangle, or nothing.
    Select(Option<Rect>),
    /// Moves the view.
    Look(Camera),
    /// Replaces the script's line of status.
    Status(String),
    /// Puts text on the clipboard.
    Copy(String),
    /// Waits for a [`Reply::Answer`].
    Ask(Prompt),
    /// Asks for a [`Reply::Event`] at each click and key from now on.
    Listen,
}

/// A question for the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Prompt {
    /// A message. Its answer is empty.
    Note(String),
    /// A line of text.
    Text {
        /// What to ask.
        question: String,
        /// What the field starts with.
        initial: String,
    },
    /// One of some buttons, whose label is the answer.
    Choice {
        /// What to ask.
        question: String,
        /// The buttons.
        labels: Vec<String>,
    },
    /// The path of a file, or of a folder.
    Path {
        /// What to ask.
        title: String,
        /// Where to start.
        initial: PathBuf,
        /// Whether the file is to be written, and so need not exist.
        is_for_saving: bool,
        /// Whether a folder is wanted.
        is_folder: bool,
    },
    /// The text on the clipboard.
    Clipboard,
}

/// From the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// The answer to the last prompt, unless the player cancelled it.
    Answer(Option<String>),
    /// A click or a key as Golly words it, such as `click 3 -4 left none` or `key a none`.
    Event(String),
}

impl Runtime {
    /// Every tab's board, for a [`Start`].
    pub fn tabs_for_script(&self) -> Vec<Tab> {
        let tab = |number| {
            let timeline = self.parked_timeline(number).unwrap_or(self.sandbox());
            Tab { number, branch: timeline.branch(), scene: timeline.scene() }
        };
        self.tabs().iter().map(|label| tab(label.number)).collect()
    }
}

/// Writes one message.
pub fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    pipe.write_all(&[MARK, &encode(message)].concat())?;
    pipe.flush()
}

/// Reads one message, or `None` once the pipe is closed. Bytes from another version, or from
/// another program, are `InvalidData`.
pub fn receive<T: DeserializeOwned>(pipe: &mut impl BufRead) -> io::Result<Option<T>> {
    let mut mark = Vec::new();
    if pipe.take(MARK.len() as u64).read_until(b'\n', &mut mark)? == 0 {
        return Ok(None);
    }
    let foreign =
        || io::Error::new(io::ErrorKind::InvalidData, "the other side is another version");
    if mark != MARK {
        return Err(foreign());
    }
    rmp_serde::from_read(pipe).map(Some).map_err(|_| foreign())
}

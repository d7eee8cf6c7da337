//! The game that started the script: its answers, its events, and its order to stop.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use vivarium_runtime::script::{Link, Prompt, Reply, Request, Start};

/// How long a script that was stopped has to end by itself.
const GRACE: Duration = Duration::from_millis(1700);
/// How long its last state then has to reach the game.
const LAST_SEND: Duration = Duration::from_millis(300);
/// How long a wait for an answer lasts between two looks for an interrupt.
const POLL: Duration = Duration::from_millis(10);

static HAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static IS_CLOSED: AtomicBool = AtomicBool::new(false);

pub struct Game {
    pub link: Link,
    events: VecDeque<String>,
    has_asked_for_events: bool,
    wants_events: bool,
}

impl Game {
    /// Speaks over private copies of standard input and output. On a stop it calls `interrupt`, and
    /// if the process lives on, `last_send` before it ends it.
    pub fn open(interrupt: Py<PyAny>, last_send: fn()) -> io::Result<(Self, Start)> {
        let on_stop = move || {
            // On a thread of its own, since the script may never give up the GIL.
            thread::spawn(move || {
                if !IS_CLOSED.load(SeqCst) {
                    Python::try_attach(|py| drop(interrupt.call0(py)));
                }
                HAS_INTERRUPTED.store(true, SeqCst);
            });
            thread::sleep(GRACE);
            thread::spawn(last_send);
            thread::sleep(LAST_SEND);
            std::process::exit(0);
        };
        let (link, start) = Link::open(duplicate(io::stdin())?, duplicate(io::stdout())?, on_stop)?;
        let events = VecDeque::new();
        Ok((Self { link, events, has_asked_for_events: false, wants_events: false }, start))
    }

    /// Waits for the player's answer, which is `None` if they cancel.
    pub fn ask(&mut self, py: Python, prompt: Prompt) -> PyResult<Option<String>> {
        self.link.request(Request::Ask(prompt));
        loop {
            let link = &mut self.link;
            let reply = py.detach(move || link.replies().recv_timeout(POLL));
            match reply {
                Ok(Reply::Answer(answer)) => return Ok(answer),
                Ok(Reply::Event(event)) => self.keep(event),
                Err(_) => self.check_for_stop(py)?,
            }
        }
    }

    /// The oldest event, if there is one. The first call starts the queue.
    pub fn next_event(&mut self) -> Option<String> {
        if !std::mem::replace(&mut self.has_asked_for_events, true) {
            self.link.request(Request::Listen);
        }
        while let Ok(Reply::Event(event)) = self.link.replies().try_recv() {
            self.keep(event);
        }
        self.wants_events = true;
        self.events.pop_front()
    }

    /// Drops events until the next call of `next_event`.
    pub fn ignore_events(&mut self) {
        self.wants_events = false;
        self.events.clear();
    }

    /// Waits until all has been sent.
    pub fn close(self) {
        IS_CLOSED.store(true, SeqCst);
        self.link.close();
    }

    fn keep(&mut self, event: String) {
        self.events.extend(self.wants_events.then_some(event));
    }

    /// One stop raises once. A prompt that comes after that raises too, as nobody will answer it.
    fn check_for_stop(&self, py: Python) -> PyResult<()> {
        let has_interrupted = HAS_INTERRUPTED.load(SeqCst);
        py.check_signals()?;
        if has_interrupted { Err(PyKeyboardInterrupt::new_err(())) } else { Ok(()) }
    }
}

#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

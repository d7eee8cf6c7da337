//! The script's end of the pipes.

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::protocol::{Reply, Request, Start, receive, send};
use super::tabs::{Layers, Tabs};

/// The least time between two pictures, which is about a frame.
const GAP: Duration = Duration::from_millis(16);

/// A script's connection to the game. No call waits for the game, but [`Link::close`].
pub struct Link {
    outbox: Arc<Outbox>,
    replies: Receiver<Reply>,
    writer: JoinHandle<()>,
}

#[derive(Default)]
struct Outbox {
    waiting: Mutex<Waiting>,
    is_filled: Condvar,
}

/// Of the layers, the status and the clipboard, only the newest is sent.
#[derive(Default)]
struct Waiting {
    layers: Option<Layers>,
    requests: Vec<Request>,
    is_closed: bool,
}

impl Link {
    /// Reads the game's first message. `on_stop` is called on another thread, when the player
    /// stops the script or the game has gone.
    pub fn open(
        input: impl Read + Send + 'static,
        mut output: impl Write + Send + 'static,
        on_stop: impl FnOnce() + Send + 'static,
    ) -> io::Result<(Self, Start)> {
        let mut input = BufReader::new(input);
        let start: Start = receive(&mut input)?.ok_or(io::ErrorKind::UnexpectedEof)?;
        send(&mut output, &Request::Started)?;
        let (outbox, tabs) = (Arc::<Outbox>::default(), Tabs::new(&start));
        let (sender, replies): (Sender<Reply>, _) = channel();
        thread::Builder::new().spawn(move || {
            while let Ok(Some(reply)) = receive(&mut input) {
                sender.send(reply).ok();
            }
            on_stop();
        })?;
        let shared = outbox.clone();
        // A failed write means that the game has gone, which the other thread tells.
        let writer = thread::Builder::new().spawn(move || drop(shared.write_all(tabs, output)))?;
        Ok((Self { outbox, replies, writer }, start))
    }

    /// Has the game show these layers, unless newer ones come before it is ready.
    pub fn show(&self, layers: Layers) {
        self.outbox.put(|waiting| waiting.layers = Some(layers));
    }

    /// Sends a request, after the layers that were last shown.
    pub fn request(&self, request: Request) {
        self.outbox.put(|waiting| {
            let kind = std::mem::discriminant(&request);
            if matches!(request, Request::Status(_) | Request::Copy(_)) {
                waiting.requests.retain(|old| std::mem::discriminant(old) != kind);
            }
            waiting.requests.push(request);
        });
    }

    /// The game's answers and events. It is disconnected once the script is to stop.
    pub fn replies(&self) -> &Receiver<Reply> {
        &self.replies
    }

    /// Waits until all has been sent.
    pub fn close(self) {
        self.outbox.put(|waiting| waiting.is_closed = true);
        self.writer.join().ok();
    }
}

impl Outbox {
    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn put(&self, change: impl FnOnce(&mut Waiting)) {
        change(&mut self.lock());
        self.is_filled.notify_one();
    }

    fn write_all(&self, mut tabs: Tabs, mut output: impl Write) -> io::Result<()> {
        loop {
            let is_empty =
                |it: &mut Waiting| it.layers.is_none() && it.requests.is_empty() && !it.is_closed;
            let filled = self.is_filled.wait_while(self.lock(), is_empty);
            let waiting = std::mem::take(&mut *filled.unwrap_or_else(PoisonError::into_inner));
            let changes = waiting.layers.iter().flat_map(|layers| tabs.change_to(layers));
            changes.chain(waiting.requests).try_for_each(|request| send(&mut output, &request))?;
            if waiting.is_closed {
                return Ok(());
            }
            thread::sleep(GAP);
        }
    }
}

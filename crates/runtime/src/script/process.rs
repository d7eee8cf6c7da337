//! The game's end of the pipes: the Python process that runs a script.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use web_time::Instant;

use super::protocol::{Reply, Request, Start, receive, send};

/// How long a script has to end once it is asked to.
const TIME_TO_STOP: Duration = Duration::from_secs(3);
/// How long the pipes are read after its end. A process that it started may hold them open.
const TIME_TO_DRAIN: Duration = Duration::from_millis(500);
/// How much of the end of its output is kept.
const OUTPUT_BYTES: usize = 32 << 10;

/// A running script. No call waits for it, and dropping this kills it.
pub struct Process {
    child: Child,
    /// Gone once the script has been asked to stop.
    replies: Option<Sender<Reply>>,
    requests: Receiver<Request>,
    output: Output,
    output_reader: JoinHandle<()>,
    has_started: bool,
    stopped_at: Option<Instant>,
    /// When the last request came, or when the process was first seen to have ended.
    ended_at: Option<Instant>,
}

/// What a script has to say next.
#[derive(Debug)]
pub enum News {
    /// Something for the game to do.
    Request(Request),
    /// There is no more.
    End(Ending),
}

/// How a script ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself.
    Finished,
    /// With an error, or a crash.
    Failed,
    /// Because it was asked to.
    Stopped,
    /// Python lacks the module, or has another version of it.
    NotStarted,
}

/// The end of what a script has printed. Clones share it.
#[derive(Clone, Default)]
pub struct Output(Arc<Mutex<VecDeque<u8>>>);

impl Output {
    /// The text so far.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(self.lock().make_contiguous()).into_owned()
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fill(&self, mut pipe: impl Read, wake: fn()) {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            let mut kept = self.lock();
            kept.extend(&buffer[..count]);
            let surplus = kept.len().saturating_sub(OUTPUT_BYTES);
            kept.drain(..surplus);
            wake();
        }
    }
}

impl Process {
    /// Has `python` run the script at an absolute path. `wake` is called whenever there is news.
    pub fn start(mut python: Command, script: &Path, start: Start, wake: fn()) -> io::Result<Self> {
        // With -P, no file in the game's working folder can stand in for a module.
        python.args(["-P", "-u", "-X", "utf8", "-m", "vivarium_life.golly", "--game"]).arg(script);
        python.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = python.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut input), Some(link), Some(printed)) = pipes else {
            unreachable!("all three are piped")
        };

        let (replies, unsent) = channel::<Reply>();
        thread::Builder::new().spawn(move || {
            send(&mut input, &start)?;
            drop(start);
            unsent.iter().try_for_each(|reply| send(&mut input, &reply))
        })?;
        // A script that is ahead of the game waits for it here, and skips pictures meanwhile.
        let (sender, requests) = sync_channel(2);
        thread::Builder::new().spawn(move || {
            let mut link = BufReader::new(link);
            while let Ok(Some(request)) = receive(&mut link)
                && sender.send(request).is_ok()
            {
                wake();
            }
            drop(sender);
            wake();
        })?;
        let output = Output::default();
        let shared = output.clone();
        let output_reader = thread::Builder::new().spawn(move || shared.fill(printed, wake))?;
        let (replies, has_started, stopped_at, ended_at) = (Some(replies), false, None, None);
        Ok(Self {
            child,
            replies,
            requests,
            output,
            output_reader,
            has_started,
            stopped_at,
            ended_at,
        })
    }

    /// What it prints, which lasts beyond its end.
    pub fn output(&self) -> Output {
        self.output.clone()
    }

    /// Sends an answer or an event.
    pub fn reply(&self, reply: Reply) {
        self.replies.iter().for_each(|replies| drop(replies.send(reply.clone())));
    }

    /// Interrupts the script, which may then tidy up. It is killed if that takes long, or if this
    /// is called again.
    pub fn stop(&mut self) {
        if self.replies.take().is_none() {
            self.child.kill().ok();
        }
        self.stopped_at.get_or_insert_with(Instant::now);
    }

    /// Whether it has been asked to stop.
    pub fn is_stopping(&self) -> bool {
        self.stopped_at.is_some()
    }

    /// The next news, if there is any yet. Its end may come with no call of `wake`.
    pub fn poll(&mut self) -> Option<News> {
        if self.stopped_at.is_some_and(|at| at.elapsed() > TIME_TO_STOP) {
            self.child.kill().ok();
        }
        let is_link_open = match self.requests.try_recv() {
            Ok(request) => {
                (self.has_started, self.ended_at) = (true, None);
                return Some(News::Request(request));
            }
            Err(cause) => cause == TryRecvError::Empty,
        };
        let status = self.child.try_wait().transpose()?;
        let is_drained = !is_link_open && self.output_reader.is_finished();
        let is_late = self.ended_at.get_or_insert_with(Instant::now).elapsed() > TIME_TO_DRAIN;
        (is_drained || is_late).then_some(News::End(match status {
            _ if self.is_stopping() => Ending::Stopped,
            _ if !self.has_started => Ending::NotStarted,
            Ok(status) if status.success() => Ending::Finished,
            _ => Ending::Failed,
        }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.child.kill().is_ok() {
            self.child.wait().ok();
        }
    }
}

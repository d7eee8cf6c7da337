//! What runs in a Worker: one piece of work, or the stepping of one board.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use rmp_serde::decode::ReadRefReader;
use serde::Deserialize;
use vivarium_engine::Budget;
use vivarium_engine::job::{Job, JobContext};
use web_time::Instant;

use crate::background::{STEPPING, SteppingServer};
use crate::pool::{Reply, Work, encode};
use crate::work::{
    BoxPart, CatalystShare, CopiesShare, Draw, DrawChart, ExperimentShare, Hunt, Identify,
    MeasureRun, QuestionShare, Racer, ReadFile, TakeCensus,
};

/// How often work tells of its progress.
const PROGRESS_GAP: Duration = Duration::from_millis(100);
const UNREADABLE: &str = "both sides are of one build";

/// The far end of a [`Connection`](crate::pool::Connection). Its host hands it each message, calls
/// [`Server::work`] for as long as that has more to do, and sends back the replies.
pub struct Server {
    /// Starts what a message asks for. The linker leaves out the work that this does not name.
    take: fn(&mut Self, &str, &mut Input),
    stepping: SteppingServer,
    job: Option<Job<'static, ()>>,
    cx: JobContext,
    outbox: (Sender<Vec<u8>>, Receiver<Vec<u8>>),
}

/// What follows the subject of a message.
type Input<'a> = rmp_serde::Deserializer<ReadRefReader<'a, [u8]>>;

/// It steps a board, and does all work but the finder's.
impl Default for Server {
    fn default() -> Self {
        Self::new(Self::take_common)
    }
}

impl Server {
    /// A server for the finder's work.
    pub fn finder() -> Self {
        Self::new(Self::take_finders)
    }

    fn new(take: fn(&mut Self, &str, &mut Input)) -> Self {
        let (stepping, job, cx) = Default::default();
        Self { take, stepping, job, cx, outbox: channel() }
    }

    /// Takes in a message. It panics if that is not from this build of the runtime.
    pub fn receive(&mut self, message: &[u8]) {
        let input = &mut Input::from_read_ref(message);
        let subject = Deserialize::deserialize(&mut *input).expect(UNREADABLE);
        (self.take)(self, subject, input);
    }

    fn take_finders(&mut self, subject: &str, input: &mut Input) {
        match subject {
            BoxPart::SUBJECT => self.start(BoxPart::deserialize(input)),
            Racer::SUBJECT => self.start(Racer::deserialize(input)),
            CatalystShare::SUBJECT => self.start(CatalystShare::deserialize(input)),
            CopiesShare::SUBJECT => self.start(CopiesShare::deserialize(input)),
            _ => panic!("{UNREADABLE}"),
        }
    }

    fn take_common(&mut self, subject: &str, input: &mut Input) {
        match subject {
            STEPPING => {
                let reply =
                    self.stepping.receive(Deserialize::deserialize(input).expect(UNREADABLE));
                self.send(reply);
            }
            TakeCensus::SUBJECT => self.start(TakeCensus::deserialize(input)),
            Identify::SUBJECT => self.start(Identify::deserialize(input)),
            QuestionShare::SUBJECT => self.start(QuestionShare::deserialize(input)),
            MeasureRun::SUBJECT => self.start(MeasureRun::deserialize(input)),
            ExperimentShare::SUBJECT => self.start(ExperimentShare::deserialize(input)),
            DrawChart::SUBJECT => self.start(DrawChart::deserialize(input)),
            Hunt::SUBJECT => self.start(Hunt::deserialize(input)),
            ReadFile::SUBJECT => self.start(ReadFile::deserialize(input)),
            Draw::SUBJECT => self.start(Draw::deserialize(input)),
            _ => panic!("{UNREADABLE}"),
        }
    }

    fn start<W: Work>(&mut self, work: Result<W, rmp_serde::decode::Error>) {
        let (work, outbox) = (work.expect(UNREADABLE), self.outbox.0.clone());
        self.job = Some(Job::new(self.cx.clone(), async move |cx: &JobContext| {
            let send = |reply: Reply<W::Output>| drop(outbox.send(encode(&reply)));
            work.run(cx, &|result| send(Reply::Result(result))).await;
            send(Reply::Done);
        }));
    }

    /// Works for a moment, and says whether there is more to do.
    pub fn work(&mut self) -> bool {
        let Some(job) = &mut self.job else {
            let reply = self.stepping.work();
            self.send(reply);
            return self.stepping.is_busy();
        };
        let (start, before) = (Instant::now(), self.cx.progress());
        if job.run(Budget::until(&|| start.elapsed() >= PROGRESS_GAP)).is_some() {
            self.job = None;
        } else if self.cx.progress() != before {
            self.send(Some(encode(&Reply::<()>::Progress(self.cx.progress()))));
        }
        self.job.is_some()
    }

    /// The next message for the other end.
    pub fn take_reply(&mut self) -> Option<Vec<u8>> {
        self.outbox.1.try_recv().ok()
    }

    fn send(&self, reply: Option<Vec<u8>>) {
        reply.into_iter().for_each(|reply| drop(self.outbox.0.send(reply)));
    }
}

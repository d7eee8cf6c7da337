//! A run in a Worker, which has an engine of its own and keeps it from one run to the next.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use vivarium_engine::Limit;
use vivarium_engine::timeline::{Mirror, Packed, Timeline};
use web_time::Instant;

use super::protocol::{Reply, Request, STEPPING};
use super::run::{BackgroundRun, Ended, LARGE_ENGINE_BYTES};
use crate::pool::{Connection, Lost, Program, Workers, receive, request};
use crate::stepper::{Goal, Stepper};

/// The Worker that steps one board. It is started when it is first needed, or was lost, and ends with
/// the last clone of this.
#[derive(Clone, Default)]
pub struct SteppingWorker(Arc<Mutex<Option<Started>>>);

type Started = (Box<dyn Connection>, Mirror);

impl SteppingWorker {
    fn lock(&self) -> MutexGuard<'_, Option<Started>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send(&self, message: &Request) {
        self.lock().iter().for_each(|(connection, _)| connection.send(request(STEPPING, message)));
    }

    fn receive(&self) -> Result<Option<Reply>, Lost> {
        receive(&*self.lock().as_ref().ok_or(Lost)?.0)
    }

    fn unpack(&self, packed: Packed) -> Result<Timeline, Lost> {
        self.lock().as_mut().and_then(|(_, mirror)| mirror.unpack(packed)).ok_or(Lost)
    }
}

pub struct RemoteRun {
    worker: SteppingWorker,
    /// Holds this side's engine, if that is small enough to be of use afterwards.
    spare: Option<Timeline>,
    is_outdated: bool,
    reported: (u128, Instant),
}

impl RemoteRun {
    pub fn start(
        timeline: Timeline,
        worker: SteppingWorker,
        workers: &dyn Workers,
        goal: Goal,
    ) -> Self {
        let start = || (workers.start(Program::Common), Mirror::default());
        let packed = worker.lock().get_or_insert_with(start).1.pack(&timeline);
        worker.send(&Request::Start(packed.into(), goal));
        let reported = (timeline.generation(), Instant::now());
        let spare =
            Some(timeline).filter(|it| it.simulation().memory_bytes() <= LARGE_ENGINE_BYTES);
        Self { worker, spare, is_outdated: false, reported }
    }

    /// Reads the replies so far. If one ends the run, it gives the limit that was met, if any.
    fn read(&mut self, timeline: &mut Timeline) -> Result<Option<Option<Limit>>, Lost> {
        while let Some(reply) = self.worker.receive()? {
            let start = Instant::now();
            let (packed, end) = match reply {
                Reply::Report(packed) => (Some(packed), None),
                Reply::End(packed, limit) => (packed, Some(limit)),
            };
            // The mirror has to take in even what is outdated.
            let copy = packed.map(|packed| self.worker.unpack(*packed)).transpose()?;
            if let Some(copy) = copy.filter(|_| !self.is_outdated) {
                timeline.follow(copy);
                self.reported = (timeline.generation(), Instant::now());
            }
            if end.is_some() {
                return Ok(end);
            }
            self.worker.send(&Request::ReportRead(start.elapsed()));
        }
        Ok(None)
    }
}

impl BackgroundRun for RemoteRun {
    fn aim(&self, goal: Option<Goal>) {
        self.worker.send(&Request::Aim(goal));
    }

    fn outdate(&mut self) {
        if !std::mem::replace(&mut self.is_outdated, true) {
            self.worker.send(&Request::Outdate);
        }
    }

    fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    fn position(&self) -> (u128, Duration) {
        (self.reported.0, self.reported.1.elapsed())
    }

    fn poll(&mut self, timeline: &mut Timeline) -> Option<Ended> {
        let limit = self.read(timeline).unwrap_or_else(|Lost| {
            *self.worker.lock() = None;
            Some(Some(Limit::WorkerLost))
        })?;
        self.spare.take().into_iter().for_each(|spare| timeline.reuse_engine(spare));
        Some(Ended { stepper: Stepper::default(), limit })
    }
}

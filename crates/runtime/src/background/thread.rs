//! A run on a thread, which borrows the board's engine.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use vivarium_engine::timeline::Timeline;
use vivarium_engine::{JobContext, Limit};
use web_time::Instant;

use super::run::{Aim, BackgroundRun, Ended, Stepping};
use crate::pool::{Task, announce_news};
use crate::stepper::{Goal, Stepper};

pub struct ThreadRun {
    task: Task<(Stepping, Option<Limit>)>,
    shared: Arc<Shared>,
}

struct Shared {
    /// The board has changed, so only the engine is still of use.
    is_outdated: AtomicBool,
    exchange: Mutex<Exchange>,
}

struct Exchange {
    aim: Aim,
    /// Where the stepper is, which may be ahead of its reports, and since when.
    generation: u128,
    moved_at: Instant,
    unread: Option<Timeline>,
    /// Freeing a large pattern would hold up a frame, so the stepper does it.
    discarded: Option<Timeline>,
}

impl Shared {
    fn exchange(&self) -> MutexGuard<'_, Exchange> {
        self.exchange.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ThreadRun {
    pub fn start(timeline: Timeline, stepper: Stepper, goal: Goal) -> Self {
        let exchange = Exchange {
            aim: Aim::at(Some(goal)),
            generation: timeline.generation(),
            moved_at: Instant::now(),
            unread: None,
            discarded: None,
        };
        let shared = Arc::new(Shared { is_outdated: false.into(), exchange: exchange.into() });
        let theirs = shared.clone();
        let task = Task::spawn(async move |cx: &JobContext| {
            let mut stepping = Stepping::new(timeline, stepper);
            let limit = run(&mut stepping, &theirs, cx).await;
            // The frame that gets the engine back will find the snapshot made.
            stepping.timeline.pattern();
            (stepping, limit)
        });
        Self { task, shared }
    }
}

impl BackgroundRun for ThreadRun {
    fn aim(&self, goal: Option<Goal>) {
        self.shared.exchange().aim = Aim::at(goal);
    }

    fn outdate(&mut self) {
        self.shared.is_outdated.store(true, Relaxed);
    }

    fn is_outdated(&self) -> bool {
        self.shared.is_outdated.load(Relaxed)
    }

    fn position(&self) -> (u128, Duration) {
        let exchange = self.shared.exchange();
        (exchange.generation, exchange.moved_at.elapsed())
    }

    fn poll(&mut self, timeline: &mut Timeline) -> Option<Ended> {
        let Some((Stepping { timeline: copy, stepper, .. }, limit)) = self.task.poll() else {
            let mut exchange = self.shared.exchange();
            if let Some(report) = exchange.unread.take_if(|_| !self.is_outdated()) {
                exchange.discarded = Some(timeline.follow(report));
            }
            return None;
        };
        if self.is_outdated() {
            timeline.reuse_engine(copy);
        } else {
            timeline.follow(copy);
        }
        Some(Ended { stepper, limit })
    }
}

async fn run(stepping: &mut Stepping, shared: &Shared, cx: &JobContext) -> Option<Limit> {
    let is_outdated = || shared.is_outdated.load(Relaxed);
    loop {
        let (aim, _discarded) = {
            let mut exchange = shared.exchange();
            (exchange.aim, exchange.discarded.take())
        };
        if let ControlFlow::Break(limit) = stepping.work(aim, &is_outdated) {
            return limit;
        }
        let is_awaited = {
            let (mut exchange, generation) = (shared.exchange(), stepping.timeline.generation());
            if exchange.generation != generation {
                (exchange.generation, exchange.moved_at) = (generation, Instant::now());
            }
            exchange.unread.is_none() && !is_outdated()
        };
        if is_awaited {
            stepping.report_if_due(aim, |timeline| {
                let report = timeline.frozen();
                shared.exchange().unread = Some(report);
                announce_news();
            });
        }
        cx.yield_now().await;
    }
}

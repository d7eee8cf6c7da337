//! An engine that steps without pause in the background. It has a copy of the run, reports whole
//! generations, and ends when it arrives or is asked to.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use vivarium_engine::timeline::Timeline;
use vivarium_engine::{Budget, Halt, JobContext, Limit};
use web_time::Instant;

use crate::pool::{Task, announce_news};
use crate::stepper::{Goal, StepMode, Stepper};

/// How long the stepper works between two looks at its goal.
const SLICE: Duration = Duration::from_millis(2);
/// Play stops if its goal has not been renewed for this long, as in a hidden tab.
const LONGEST_UNDRIVEN: Duration = Duration::from_secs(2);
/// After a report, the engine works for this many times as long as that took, within these bounds.
/// Each report is also a frame, which in a browser takes the engine's only thread.
const WORK_PER_REPORT: u32 = 8;
const SHORTEST_REPORT_GAP: Duration =
    Duration::from_millis(if cfg!(target_arch = "wasm32") { 125 } else { 50 });
const SHORTEST_WATCHING_GAP: Duration = Duration::from_millis(15);
const LONGEST_REPORT_GAP: Duration = Duration::from_millis(200);

pub struct BackgroundRun {
    /// The number of the board that it is for.
    pub board: u64,
    task: Task<Ended>,
    shared: Arc<Shared>,
}

pub struct Ended {
    pub timeline: Timeline,
    pub stepper: Stepper,
    pub limit: Option<Limit>,
}

struct Shared {
    /// The board has changed, so only the engine is still of use.
    is_outdated: AtomicBool,
    exchange: Mutex<Exchange>,
}

struct Exchange {
    /// `None` ends the run.
    goal: Option<Goal>,
    aimed_at: Instant,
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

impl BackgroundRun {
    pub fn spawn(mut timeline: Timeline, mut stepper: Stepper, goal: Goal, board: u64) -> Self {
        let now = Instant::now();
        let exchange = Exchange {
            goal: Some(goal),
            aimed_at: now,
            generation: timeline.generation(),
            moved_at: now,
            unread: None,
            discarded: None,
        };
        let shared = Arc::new(Shared { is_outdated: false.into(), exchange: exchange.into() });
        let theirs = shared.clone();
        let task = Task::spawn(async move |cx: &JobContext| {
            let limit = run(&mut timeline, &mut stepper, &theirs, cx).await;
            // The frame that gets the engine back will find the snapshot made.
            timeline.pattern();
            Ended { timeline, stepper, limit }
        });
        Self { board, task, shared }
    }

    /// Changes the goal, or with `None` ends the run where it is.
    pub fn aim(&self, goal: Option<Goal>) {
        let mut exchange = self.shared.exchange();
        (exchange.goal, exchange.aimed_at) = (goal, Instant::now());
    }

    /// Interrupts the run, and makes it report nothing more.
    pub fn outdate(&self) {
        self.shared.is_outdated.store(true, Relaxed);
    }

    pub fn is_outdated(&self) -> bool {
        self.shared.is_outdated.load(Relaxed)
    }

    /// The generation that the stepper has reached, and how long it has been there.
    pub fn position(&self) -> (u128, Duration) {
        let exchange = self.shared.exchange();
        (exchange.generation, exchange.moved_at.elapsed())
    }

    /// Hands a new report, if there is one, to `take`, which returns what that replaces.
    pub fn take_report(&self, take: impl FnOnce(Timeline) -> Timeline) {
        let mut exchange = self.shared.exchange();
        if let Some(report) = exchange.unread.take_if(|_| !self.is_outdated()) {
            exchange.discarded = Some(take(report));
        }
    }

    pub fn take_end(&mut self) -> Option<Ended> {
        self.task.poll()
    }
}

async fn run(
    timeline: &mut Timeline,
    stepper: &mut Stepper,
    shared: &Shared,
    cx: &JobContext,
) -> Option<Limit> {
    let is_outdated = || shared.is_outdated.load(Relaxed);
    let (mut reported, mut reported_at) = (timeline.revision(), Instant::now());
    let mut report_cost = Duration::ZERO;
    loop {
        let (goal, _discarded) = {
            let mut exchange = shared.exchange();
            let is_driven = exchange.aimed_at.elapsed() < LONGEST_UNDRIVEN;
            let goal = exchange.goal.filter(|goal| is_driven || goal.mode == StepMode::Seek);
            (goal.filter(|_| !is_outdated())?, exchange.discarded.take())
        };
        let start = Instant::now();
        let spent = || is_outdated() || start.elapsed() >= SLICE;
        if let Halt::Limit(limit) = stepper.work(timeline, goal, Budget::until(&spent))? {
            return Some(limit);
        }

        let is_awaited = {
            let (mut exchange, generation) = (shared.exchange(), timeline.generation());
            if exchange.generation != generation {
                (exchange.generation, exchange.moved_at) = (generation, Instant::now());
            }
            exchange.unread.is_none() && !is_outdated()
        };
        let shortest =
            if goal.mode == StepMode::Singly { SHORTEST_WATCHING_GAP } else { SHORTEST_REPORT_GAP };
        let gap = (report_cost * WORK_PER_REPORT).clamp(shortest, LONGEST_REPORT_GAP);
        if is_awaited && timeline.revision() != reported && reported_at.elapsed() >= gap {
            let start = Instant::now();
            let report = timeline.frozen();
            shared.exchange().unread = Some(report);
            announce_news();
            (reported, reported_at) = (timeline.revision(), Instant::now());
            report_cost = start.elapsed();
        }
        cx.yield_now().await;
    }
}

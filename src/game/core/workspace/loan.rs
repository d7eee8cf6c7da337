//! A board that has been lent out to step without pause: on a thread on the desktop, and between
//! frames in a browser. It reports whole generations, and comes back when it arrives or is asked.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::platform::time::Instant;
use vivarium_engine::job::JobContext;
use vivarium_engine::{Halt, Limit, Pattern};

use super::stepper::{Gait, Goal, Stepper};
use super::summary::Summary;
use crate::game::platform::{self, Task};

/// How long the stepper works between two looks at its goal.
const SLICE: Duration = Duration::from_millis(2);
/// Play stops if the fixed timestep has not ticked for this long, as in a hidden tab.
const LONGEST_UNDRIVEN: Duration = Duration::from_secs(2);
/// After a report, the engine works for this many times as long as that took, within these bounds.
/// Each report is also a frame, which in a browser takes the engine's only thread.
const WORK_PER_REPORT: u32 = 8;
const SHORTEST_REPORT_GAP: Duration =
    Duration::from_millis(if platform::IS_WEB { 125 } else { 50 });
const SHORTEST_WATCHING_GAP: Duration = Duration::from_millis(15);
const LONGEST_REPORT_GAP: Duration = Duration::from_millis(200);

/// A whole generation.
pub struct Report {
    pub summary: Summary,
    pub pattern: Pattern,
    /// The cells examined in the last step, while work is watched.
    pub work: Option<Pattern>,
    pub memory_bytes: usize,
}

impl Report {
    fn of(stepper: &mut Stepper, board: u64) -> Self {
        let simulation = stepper.timeline.simulation_mut();
        let pattern = simulation.pattern();
        let work = simulation.is_watching_work().then(|| simulation.work());
        let summary = Summary::of(&mut stepper.timeline, board);
        Self { summary, pattern, work, memory_bytes: stepper.memory_bytes() }
    }
}

/// The stepper, and the limit that stopped it if one did.
pub type Returned = (Box<Stepper>, Option<Limit>);

pub struct Loan {
    task: Option<Task<Returned>>,
    shared: Arc<Shared>,
    report: Report,
}

struct Shared {
    /// The frame is waiting for the stepper.
    is_recalled: AtomicBool,
    exchange: Mutex<Exchange>,
}

struct Exchange {
    /// `None` asks for the stepper back, in its own time.
    goal: Option<Goal>,
    aimed_at: Instant,
    /// Where the stepper is, which may be ahead of its reports, and since when.
    generation: u128,
    moved_at: Instant,
    unread: Option<Report>,
    /// Freeing a large pattern would hold up a frame, so the stepper does it.
    discarded: Option<Report>,
}

impl Shared {
    fn exchange(&self) -> MutexGuard<'_, Exchange> {
        self.exchange.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Loan {
    /// `board` is the board's number, for its revisions.
    pub fn start(mut stepper: Box<Stepper>, goal: Goal, board: u64) -> Self {
        let (report, now) = (Report::of(&mut stepper, board), Instant::now());
        let exchange = Exchange {
            goal: Some(goal),
            aimed_at: now,
            generation: report.summary.generation(),
            moved_at: now,
            unread: None,
            discarded: None,
        };
        let shared = Arc::new(Shared { is_recalled: false.into(), exchange: exchange.into() });
        let theirs = shared.clone();
        let task = Task::spawn(async move |cx: &JobContext| {
            let limit = run(&mut stepper, &theirs, board, cx).await;
            if !theirs.is_recalled.load(Relaxed) {
                // The frame that takes the board back will find the snapshot made.
                stepper.timeline.pattern();
            }
            (stepper, limit)
        });
        Self { task: Some(task), shared, report }
    }

    /// The last report that was taken in.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Changes the goal, or with `None` ends the loan without waiting for it.
    pub fn aim(&self, goal: Option<Goal>) {
        let mut exchange = self.shared.exchange();
        (exchange.goal, exchange.aimed_at) = (goal, Instant::now());
    }

    /// The generation that the stepper has reached, and how long it has been there.
    pub fn position(&self) -> (u128, Duration) {
        let exchange = self.shared.exchange();
        (exchange.generation, exchange.moved_at.elapsed())
    }

    /// Takes in a new report, and says whether there was one.
    pub(super) fn take_report(&mut self) -> bool {
        let mut exchange = self.shared.exchange();
        let Some(report) = exchange.unread.take() else { return false };
        exchange.discarded = Some(std::mem::replace(&mut self.report, report));
        true
    }

    pub(super) fn take_if_done(&mut self) -> Option<Returned> {
        Task::take_result(&mut self.task)
    }

    /// Interrupts the stepper and waits for it.
    pub(super) fn take_back(&mut self) -> Returned {
        self.shared.is_recalled.store(true, Relaxed);
        self.task.take().and_then(Task::finish).expect("a loan ends once, and waits for nothing")
    }
}

async fn run(stepper: &mut Stepper, shared: &Shared, board: u64, cx: &JobContext) -> Option<Limit> {
    let is_recalled = || shared.is_recalled.load(Relaxed);
    let (mut reported, mut reported_at) = (stepper.timeline.revision(), Instant::now());
    let mut report_cost = Duration::ZERO;
    loop {
        let (goal, _discarded) = {
            let mut exchange = shared.exchange();
            let is_driven = exchange.aimed_at.elapsed() < LONGEST_UNDRIVEN;
            let goal = exchange.goal.filter(|goal| is_driven || goal.gait == Gait::Seek);
            (goal.filter(|_| !is_recalled())?, exchange.discarded.take())
        };
        let start = Instant::now();
        match stepper.work(goal, &|| is_recalled() || start.elapsed() >= SLICE)? {
            Halt::Limit(limit) => return Some(limit),
            _ if is_recalled() => return None,
            _ => {}
        }

        let is_awaited = {
            let (mut exchange, generation) = (shared.exchange(), stepper.timeline.generation());
            if exchange.generation != generation {
                (exchange.generation, exchange.moved_at) = (generation, Instant::now());
            }
            exchange.unread.is_none()
        };
        let shortest =
            if goal.gait == Gait::Singly { SHORTEST_WATCHING_GAP } else { SHORTEST_REPORT_GAP };
        let gap = (report_cost * WORK_PER_REPORT).clamp(shortest, LONGEST_REPORT_GAP);
        if is_awaited && stepper.timeline.revision() != reported && reported_at.elapsed() >= gap {
            let start = Instant::now();
            let report = Report::of(stepper, board);
            shared.exchange().unread = Some(report);
            platform::wake();
            (reported, reported_at) = (stepper.timeline.revision(), Instant::now());
            report_cost = start.elapsed();
        }
        cx.yield_now().await;
    }
}

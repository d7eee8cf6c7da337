//! Runs every engine on one board, measures each, and checks that they agree.

use std::time::Duration;

use crate::job::JobContext;
use crate::paste::Paste;
use crate::{Budget, EngineKind, Halt, Limit, Options, Pattern, Rule, Simulation};

/// How long an engine runs between yields.
const SLICE: Duration = Duration::from_millis(2);

/// The time since any fixed moment.
pub type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

/// What to race on.
#[derive(Clone)]
pub struct Race {
    /// The board at the start.
    pub pattern: Pattern,
    /// Its rule.
    pub rule: Rule,
    /// The cells that arrive on the way, with generations counted from the start.
    pub pastes: Vec<Paste>,
    /// The generations to run.
    pub generations: u128,
    /// The threads and memory that each engine may use.
    pub options: Options,
    /// An engine that has stepped for this long is stopped where it is.
    pub time_limit: Duration,
}

/// How one engine did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lane {
    /// The engine.
    pub engine: EngineKind,
    /// How far it got.
    pub generations: u128,
    /// Why it did not finish, if it did not.
    pub halt: Option<Halt>,
    /// The time spent stepping. Loading the board and reading it back are left out.
    pub time: Duration,
    /// The cells that it examined, repeats included.
    pub cells_examined: u128,
    /// The most memory that it held at the end of any slice.
    pub memory_bytes: usize,
    /// The board where it stopped; `None` if it refused to start.
    pub pattern: Option<Pattern>,
    /// Whether that is the leader's board at the same generation; `None` if they were not compared.
    pub agrees: Option<bool>,
}

/// The lane that got furthest, and of those the fastest.
pub fn leader(lanes: &[Lane]) -> Option<&Lane> {
    let started = lanes.iter().filter(|lane| lane.pattern.is_some());
    started.min_by_key(|lane| (std::cmp::Reverse(lane.generations), lane.time))
}

/// The engines whose board differs from the leader's.
pub fn dissenters(lanes: &[Lane]) -> impl Iterator<Item = EngineKind> {
    lanes.iter().filter(|lane| lane.agrees == Some(false)).map(|lane| lane.engine)
}

impl Race {
    /// Runs the engines one after another, in the order of [`EngineKind::ALL`].
    pub async fn run(&self, clock: Clock<'_>, cx: &JobContext) -> Vec<Lane> {
        let mut lanes = Vec::new();
        for &engine in EngineKind::ALL {
            let report =
                |done| cx.report((lanes.len() as f32 + done) / EngineKind::ALL.len() as f32);
            let lane = self.lane(engine, self.generations, clock, cx, report).await;
            lanes.push(lane);
        }
        self.judge(&mut lanes, clock, cx).await;
        lanes
    }

    /// Compares each lane with the leader, which is run again to where each of the others stopped.
    pub async fn judge(&self, lanes: &mut [Lane], clock: Clock<'_>, cx: &JobContext) {
        let Some(leader) = leader(lanes).cloned() else { return };
        for lane in lanes.iter_mut().filter(|lane| lane.pattern.is_some()) {
            let witness = if lane.generations == leader.generations {
                leader.clone()
            } else {
                self.lane(leader.engine, lane.generations, clock, cx, |_| {}).await
            };
            lane.agrees =
                (witness.generations == lane.generations).then(|| witness.pattern == lane.pattern);
            cx.yield_now().await;
        }
    }

    async fn lane(
        &self,
        engine: EngineKind,
        generations: u128,
        clock: Clock<'_>,
        cx: &JobContext,
        report: impl Fn(f32),
    ) -> Lane {
        let mut lane = Lane { engine, ..Lane::default() };
        cx.yield_now().await;
        let mut simulation = match self.start(engine) {
            Ok(simulation) => simulation,
            Err(limit) => return Lane { halt: Some(Halt::Limit(limit)), ..lane },
        };
        loop {
            cx.yield_now().await;
            let start = clock();
            let spent = || clock().saturating_sub(start) >= SLICE;
            let progress =
                simulation.advance(generations - lane.generations, Budget::until(&spent));
            lane.time += clock().saturating_sub(start);
            lane.generations += progress.generations;
            lane.memory_bytes = lane.memory_bytes.max(simulation.memory_bytes());
            lane.halt = progress.halt;
            if lane.halt != Some(Halt::OutOfTime) || lane.time >= self.time_limit {
                break;
            }
            let covered = lane.generations as f32 / generations as f32;
            report(covered.max(lane.time.div_duration_f32(self.time_limit)));
        }
        lane.cells_examined = simulation.cells_examined();
        Lane { pattern: Some(simulation.pattern()), ..lane }
    }

    fn start(&self, engine: EngineKind) -> Result<Simulation, Limit> {
        let options = Options { engine, ..self.options };
        let mut simulation = Simulation::with_options(&self.pattern, &self.rule, options)?;
        simulation.set_pastes(&self.pastes);
        Ok(simulation)
    }
}

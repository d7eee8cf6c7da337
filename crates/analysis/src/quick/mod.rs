//! The quick census, for one small pattern after another under any rule.
//!
//! The pattern runs on a [`Board`] until its activity repeats. That is only a hint. The proof is
//! that its cells then fall into clusters which each repeat alone, and never come near each other
//! ([`Ash`]). Ash has few shapes of cluster, so each is run once and remembered ([`Shapes`]).
//! A pattern that goes any other way gets no answer here, and needs the exact census.

mod ash;
mod board;
mod escapes;
mod explosion;
mod shapes;

use ash::{Ash, Attempt, MOST_CELLS};
use board::{Board, Sample};
use explosion::PopulationHistory;
use shapes::Shapes;
pub(crate) use shapes::SpeciesId;
use vivarium_engine::{Cell, JobContext, Memory, Pattern, Rule, Simulation};

use crate::census::Census;
use crate::identity::Identity;
use crate::motion::common_period;
use crate::run::SMALL;
use crate::state_cell::StateCell;
use crate::watcher::Watcher;

/// The milliseconds that are enough for all but one soup of Life in many thousands.
const USUAL_MILLISECONDS: u64 = 25;
/// The nanoseconds that may be spent past a limit of generations, to learn whether it had settled.
const WORK_PAST_LIMIT: u64 = 2_000_000;
/// A pattern that spreads may take this many times the usual work to show that it explodes.
const SPREADING_FACTOR: u64 = 5;
const WORK_PER_YIELD: u64 = 500_000;
/// The longest cycle of activity that is noticed, in samples.
const LONGEST_CYCLE: usize = 240;
/// A shorter cycle than this must hold for this many samples.
const FEWEST_REPEATS: usize = 3;
/// While the activity repeats, the wait between attempts at a proof doubles from this.
const FIRST_WAIT: u64 = 32;
const MOST_ATTEMPTS: u32 = 9;

/// What became of a pattern within a limit of generations.
pub(crate) enum Verdict {
    /// It had settled by this generation.
    Settled(u64),
    /// It settles, but later.
    TooLate,
    /// It settles within one pass of the limit, on either side.
    Close,
    /// It is large already, and grows in area.
    Explodes,
    /// The exact census is needed, and need not check before this generation.
    Unknown(u64),
}

pub(crate) struct QuickCensus {
    rule: Rule,
    /// The work after which a pattern is given up, in nanoseconds.
    most_work: u64,
    board: Board,
    /// For finding the exact generation at which a pattern settled.
    spare: Option<Simulation>,
    shapes: Shapes,
    ash: Ash,
    generation: u64,
    work: u64,
    activity: Vec<u64>,
    growth: PopulationHistory,
    /// The attempts that have failed since the activity began to repeat, and when the next is due.
    attempts: u32,
    next_attempt: u64,
    /// The cells at the last pass up to the limit, and at the one after.
    near_limit: [Vec<StateCell>; 2],
}

impl QuickCensus {
    pub fn new(rule: &Rule) -> Self {
        Self::within(USUAL_MILLISECONDS, rule)
    }

    /// One that gives a pattern up after this much work.
    pub fn within(milliseconds: u64, rule: &Rule) -> Self {
        Self {
            rule: rule.clone(),
            most_work: milliseconds * 1_000_000,
            board: Board::new(rule),
            spare: None,
            shapes: Shapes::new(rule),
            ash: Ash::new(rule),
            generation: 0,
            work: 0,
            activity: Vec::new(),
            growth: PopulationHistory::default(),
            attempts: 0,
            next_attempt: 0,
            near_limit: Default::default(),
        }
    }

    /// Runs `cells`, which are near the origin, until they are seen to have settled, and returns
    /// that generation. It is at most `limit`.
    pub async fn settle(
        &mut self,
        cells: impl Iterator<Item = StateCell>,
        limit: u64,
        cx: &JobContext,
    ) -> Option<u64> {
        self.start(cells)?;
        self.run(limit, self.most_work, cx).await?.then_some(self.generation)
    }

    /// The same, and it also tells of a pattern that had settled by `limit` but was not seen to.
    pub async fn judge(
        &mut self,
        cells: impl Iterator<Item = StateCell>,
        limit: u64,
        cx: &JobContext,
    ) -> Verdict {
        let verdict = async {
            self.start(cells)?;
            if self.run(limit, self.most_work, cx).await? {
                return Some(Verdict::Settled(self.generation));
            }
            let (before, most_work) = (self.generation, self.work + WORK_PAST_LIMIT);
            let after = before + self.board.stride();
            self.board.list(&mut self.near_limit[0]);
            let is_settled = self.run(after, most_work, cx).await?;
            self.board.list(&mut self.near_limit[1]);
            (is_settled || self.run(u64::MAX, most_work, cx).await?).then_some(())?;

            let was_ash = |generation: u64, cells: &[StateCell]| {
                self.ash.was(cells, self.generation - generation, &self.shapes)
            };
            if was_ash(before, &self.near_limit[0]) {
                return Some(Verdict::Settled(before));
            }
            let is_close = before < limit && was_ash(after, &self.near_limit[1]);
            Some(if is_close { Verdict::Close } else { Verdict::TooLate })
        };
        if let Some(verdict) = verdict.await {
            return verdict;
        }
        let is_growing = self.work >= self.most_work && self.growth.is_growing();
        if is_growing && self.growth.is_spreading() && !self.growth.is_explosion() {
            self.run(limit, SPREADING_FACTOR * self.most_work, cx).await;
        }
        match self.growth.is_explosion() {
            true => Verdict::Explodes,
            // The exact census gives up sooner on a growing pattern if it checks from the start.
            false => Verdict::Unknown(if is_growing { 0 } else { self.generation.min(limit) }),
        }
    }

    /// Adds the objects of the pattern that has just settled to `found`.
    pub async fn list_objects(
        &mut self,
        found: &mut Vec<SpeciesId>,
        cx: &JobContext,
    ) -> Option<()> {
        for (shape, _) in self.ash.shapes() {
            found.extend(self.shapes.objects_in(shape, cx).await?.iter().map(|it| it.0));
        }
        Some(())
    }

    /// What the exact census gives for `pattern` at the generation `start`, if it is seen to settle
    /// within `limit` more.
    pub async fn take(
        &mut self,
        pattern: &Pattern,
        start: u128,
        limit: u64,
        cx: &JobContext,
    ) -> Option<Census> {
        if self.rule.at(start) != self.rule {
            return None;
        }
        let shift = self.settle_anywhere(pattern, limit, cx).await?;
        let mut objects = Vec::new();
        for (shape, origin) in self.ash.shapes() {
            let origin = Cell::new(origin.x + shift.x, origin.y + shift.y);
            let members = self.shapes.objects_in(shape, cx).await?.iter();
            objects.extend(members.map(|(_, object)| object.placed(origin, self.rule.grid())));
        }
        let cells = self.ash.cells.iter().map(|it| it.moved(shift.x, shift.y));
        let first = pattern.cropped(self.rule.grid().area());
        let mut watcher = Watcher::new(first, &self.rule, start, SMALL);
        watcher.show(StateCell::pattern(cells).ok()?, start + u128::from(self.generation));
        let memory = Memory::new(SMALL.memory_mib);
        let first = watcher.first_predicted(&objects, &mut self.spare, memory, cx).await.ok()?;
        Some(watcher.census_at(first, &objects, cx).await)
    }

    /// A multiple of the period of all that comes of `pattern`, or 0 if its parts fly apart.
    pub async fn final_period(
        &mut self,
        pattern: &Pattern,
        limit: u64,
        cx: &JobContext,
    ) -> Option<u64> {
        // On a torus, parts that fly apart can come back together.
        (!self.rule.grid().is_bounded()).then_some(())?;
        self.settle_anywhere(pattern, limit, cx).await?;
        let cycles = self.ash.shapes().filter_map(|(shape, _)| self.shapes.cycle(shape));
        let motions = Vec::from_iter(cycles.map(|cycle| cycle.motion()));
        let is_rigid = motions.iter().all(|it| it.velocity() == motions[0].velocity());
        Some(if is_rigid { common_period(motions.iter().map(|it| it.period)) } else { 0 })
    }

    pub fn identity(&self, id: SpeciesId) -> &Identity {
        self.shapes.identity(id)
    }

    pub fn id_of(&mut self, identity: &Identity) -> SpeciesId {
        self.shapes.id_of(identity)
    }

    /// Like `settle`, for a pattern that is first moved to the origin. It returns the way back.
    async fn settle_anywhere(
        &mut self,
        pattern: &Pattern,
        limit: u64,
        cx: &JobContext,
    ) -> Option<Cell> {
        let bounds = pattern.bounds().filter(|_| !self.rule.grid().is_bounded());
        // An even shift keeps blocks whole.
        let Cell { x, y } = bounds.map(|it| it.centre()).unwrap_or_default();
        let (x, y) = (x & !1, y & !1);
        (pattern.population() <= MOST_CELLS as u128).then_some(())?;
        self.settle(StateCell::all(pattern).map(|it| it.moved(-x, -y)), limit, cx).await?;
        Some(Cell::new(x, y))
    }

    fn start(&mut self, cells: impl Iterator<Item = StateCell>) -> Option<()> {
        self.rule.check_has_objects().ok()?;
        (self.generation, self.work, self.attempts) = (0, 0, 0);
        self.activity.clear();
        self.growth.clear();
        self.ash.cells.clear();
        self.ash.cells.extend(cells);
        self.board.start(&self.ash.cells)
    }

    /// On a bounded grid, a spaceship that outlasts a few crossings is left to the exact census.
    fn most_attempts(&self) -> u32 {
        match [self.rule.grid().width(), self.rule.grid().height()] {
            [0, _] | [_, 0] => MOST_ATTEMPTS,
            [width, height] => width.max(height).ilog2().clamp(3, MOST_ATTEMPTS),
        }
    }

    /// Says whether the board was seen to have settled by `limit`, unless it was given up.
    async fn run(&mut self, limit: u64, most_work: u64, cx: &JobContext) -> Option<bool> {
        while self.generation + self.board.stride() <= limit {
            let before = self.work;
            (before < most_work).then_some(())?;
            let (sample, work) = self.board.pass(cx).await?;
            (self.generation, self.work) = (self.generation + self.board.stride(), before + work);
            if before / WORK_PER_YIELD != self.work / WORK_PER_YIELD {
                cx.yield_now().await;
            }
            // A bounded grid fills up, and may then settle.
            if !self.rule.grid().is_bounded() {
                self.growth.follow(self.work, self.generation, || self.board.population());
                (!self.growth.is_explosion()).then_some(())?;
            }
            let period = match sample {
                Sample::None => continue,
                Sample::Asleep => Some(self.board.stride()),
                Sample::Activity(activity) => {
                    self.activity.push(activity);
                    cycle_at_end(&self.activity).map(|it| it as u64 * self.board.sample_interval())
                }
            };
            match period {
                None => self.attempts = 0,
                Some(_) if self.attempts == self.most_attempts() => return None,
                Some(period) if self.attempts == 0 || self.generation >= self.next_attempt => {
                    self.board.list(&mut self.ash.cells);
                    let attempt = Attempt::after(self.attempts, period);
                    if self.ash.divide(attempt, &mut self.shapes, &mut self.work, cx).await? {
                        return Some(true);
                    }
                    self.next_attempt = self.generation + (FIRST_WAIT << self.attempts);
                    self.attempts += 1;
                }
                Some(_) => {}
            }
        }
        Some(false)
    }
}

/// The shortest length with which the last of these values repeat.
fn cycle_at_end(values: &[u64]) -> Option<usize> {
    let (last, earlier) = values.split_last()?;
    let lengths = earlier.iter().rev().zip(1..=LONGEST_CYCLE).filter(|(value, _)| *value == last);
    lengths.map(|(_, length)| length).find(|&length| {
        let recent = &values[values.len().saturating_sub(length.max(FEWEST_REPEATS))..];
        values[..values.len() - length].ends_with(recent)
    })
}

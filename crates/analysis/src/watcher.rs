//! Noticing that a run has settled, and working out exactly when.
//!
//! A run has settled once its board is nothing but objects that never meet. That need not be
//! caught as it happens. Objects can be run backward as easily as forward, so when any later board
//! has been divided into them, the run settled at the first generation that they predict
//! correctly, and a binary search finds it.

use vivarium_engine::{JobContext, Limit, Memory, Options, Pattern, Rule, Simulation};

use super::census::{Census, tally};
use super::effort::{Effort, NANOSECONDS_PER_CELL};
use super::object::{Object, predicts};
use super::run::restored;
use super::separate::separate;
use super::stepper::Stepper;

/// A board with more live cells is not divided into objects.
pub(super) const MAX_POPULATION: u128 = 2_000_000;
/// The effort allowed for a check grows by one cell for each generation watched, from this to
/// `MAX_EFFORT`. So checks stay cheap beside the run, and large, slow objects are found eventually.
const MIN_EFFORT: u64 = 4096;
const MAX_EFFORT: u64 = 1 << 20;
const MAX_BOARDS_KEPT: usize = 8;
/// How long the checks of one census may take in all, and so any one check.
pub(super) const CHECK_MILLISECONDS: u64 = 1500;

/// Detects when one unbroken run has settled, from occasional boards of it.
#[derive(Clone)]
pub struct Watcher {
    rule: Rule,
    /// The rule of the boards that are shown, if their marks are dropped.
    flattens: Option<Rule>,
    options: Options,
    /// The first board and the latest few, with their generations.
    boards: Vec<(u128, Pattern)>,
}

impl Watcher {
    /// A watcher of the run that starts with `board`.
    pub fn new(board: Pattern, rule: &Rule, generation: u128, options: Options) -> Self {
        let (board, plain) = rule.for_analysis(&board);
        let flattens = (plain != *rule).then(|| rule.clone());
        Self { rule: plain, flattens, options, boards: vec![(generation, board)] }
    }

    /// The generation of the latest board.
    pub fn latest(&self) -> u128 {
        self.boards[self.boards.len() - 1].0
    }

    /// Adds a later board of the run.
    pub fn show(&mut self, board: Pattern, generation: u128) {
        if generation > self.latest() {
            let board =
                self.flattens.as_ref().map_or(board.clone(), |rule| rule.live_cells(&board));
            self.boards.push((generation, board));
        }
        self.keep_at_most(MAX_BOARDS_KEPT);
    }

    /// Forgets the older boards, but never the first or the latest, and says how many are left.
    pub(super) fn keep_at_most(&mut self, count: usize) -> usize {
        while self.boards.len() > count.max(2) {
            self.boards.remove(1);
        }
        self.boards.len()
    }

    /// The census, if the latest board can be shown to have settled.
    pub async fn look(&self, cx: &JobContext) -> Result<Option<Census>, Limit> {
        self.rule.check_has_objects()?;
        let memory = Memory::new(self.options.memory_mib);
        let mut allowed = Effort::milliseconds(CHECK_MILLISECONDS);
        self.look_within(&mut allowed, memory, cx).await.map_err(|limit| memory.restate(limit))
    }

    pub(super) async fn look_within(
        &self,
        allowed: &mut Effort,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<Option<Census>, Limit> {
        let (now, board) = &self.boards[self.boards.len() - 1];
        let watched = i128::try_from(now - self.boards[0].0);
        let (Ok(watched), ..=MAX_POPULATION) = (watched, board.population()) else {
            return Ok(None);
        };
        let effort = MIN_EFFORT + watched.min((MAX_EFFORT - MIN_EFFORT).into()) as u64;
        let rule = &self.rule.at(*now);
        let cells = allowed.left().div_ceil(NANOSECONDS_PER_CELL);
        let mut stepper = Stepper::new(rule, Effort::cells(cells), cx);
        let effort = effort * stepper.relative_cost();
        let found = separate(board, &self.options, effort, memory, &mut stepper).await?;
        allowed.spend(stepper.effort.spent);
        let Some((objects, memory)) = found else { return Ok(None) };
        let first = self.first_predicted(&objects, &mut None, memory, cx).await?;
        Ok(Some(self.census_at(first, &objects, cx).await))
    }

    /// The census of the latest board's objects, at the first board that they predict.
    pub(super) async fn census_at(
        &self,
        (generation, pattern): (u128, Pattern),
        objects: &[Object],
        cx: &JobContext,
    ) -> Census {
        let time = -((self.latest() - generation) as i128);
        let tallies = tally(objects, time, &self.rule.at(generation), cx).await;
        Census { generation, pattern, tallies, changing: Pattern::new(), gave_up: None }
    }

    /// The first generation from which the objects of the latest board account for every cell.
    /// It uses the `spare` simulation, or leaves one there.
    pub(super) async fn first_predicted(
        &self,
        objects: &[Object],
        spare: &mut Option<Simulation>,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<(u128, Pattern), Limit> {
        let time_of = |generation: u128| -((self.latest() - generation) as i128);
        let mut index = self.boards.len() - 1;
        while let Some((generation, board)) = self.boards[..index].last()
            && predicts(objects, time_of(*generation), board, cx).await
        {
            index -= 1;
        }
        let mut after = self.boards[index].clone();
        let Some(mut before) = self.boards[..index].last().cloned() else { return Ok(after) };

        let options = memory.for_engine(&self.options, 3);
        let simulation = restored(spare.take(), (before.0, &before.1), &self.rule, options)?;
        let simulation = spare.insert(simulation);
        while after.0 - before.0 > 1 {
            // After a huge jump, the answer is far more likely near the start than in the middle.
            let leap = ((after.0 - before.0) / 2).min(1024 + before.0 - self.boards[0].0);
            cx.advance(simulation, leap).await?;
            let middle = (before.0 + leap, simulation.pattern_within(memory)?);
            if predicts(objects, time_of(middle.0), &middle.1, cx).await {
                after = middle;
                simulation.restore(&before.1, &self.rule, before.0)?;
            } else {
                before = middle;
            }
        }
        Ok(after)
    }
}

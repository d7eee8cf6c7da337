//! Running a pattern until it settles, to take its census.

use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::{Limit, Memory, Options, Pattern, Rule, Scene, Simulation};

use super::census::{Census, GaveUp, tally};
use super::effort::Effort;
use super::listing::{Listing, list_thoroughly};
use super::run::Run;
use super::stepper::Stepper;
use super::watcher::{CHECK_MILLISECONDS, MAX_POPULATION, Watcher};

/// How long a census runs a small pattern before it gives up.
pub const CENSUS_GENERATIONS: u128 = 1_000_000;
/// For each generation allowed, this many live cells may be stepped: a large board gives up sooner.
const CELLS_PER_GENERATION: u128 = 30_000;
/// How long the engine may take, beside the checks.
const RUN_MILLISECONDS: u64 = 2400;
/// How long it may take to list the objects of a board that has not settled.
const LIST_MILLISECONDS: u64 = 3000;
/// A soup starts with many times the cells that it leaves behind.
const MAX_STARTING_POPULATION: u128 = 16 * MAX_POPULATION;
/// A board that is too large to count may shrink for this long.
const SHRINKING_GENERATIONS: u128 = 2000;

/// How far a census goes.
#[derive(Clone, Copy)]
pub(super) struct CensusSettings {
    pub generations: u128,
    /// The live cells that may be stepped.
    pub work: u128,
    /// For running, for checking, and for listing what is on a board that has not settled.
    pub milliseconds: [u64; 3],
    /// The generations that pass before the first check.
    pub first_check: u128,
}

impl CensusSettings {
    /// A larger budget of generations than the usual one raises the others in proportion.
    pub fn usual(generations: u128) -> Self {
        let scaled = |budget: u128| generations.max(CENSUS_GENERATIONS).saturating_mul(budget);
        let milliseconds = [RUN_MILLISECONDS, CHECK_MILLISECONDS, LIST_MILLISECONDS]
            .map(|time| (scaled(time.into()) / CENSUS_GENERATIONS).try_into().unwrap_or(u64::MAX));
        Self { generations, work: scaled(CELLS_PER_GENERATION), milliseconds, first_check: 0 }
    }

    /// For a caller that has no use for the objects of a board that has not settled.
    pub fn without_listing(self) -> Self {
        let [running, checking, _] = self.milliseconds;
        Self { milliseconds: [running, checking, 0], ..self }
    }

    /// For one soup of many.
    pub fn brief(generations: u64, milliseconds: u64, first_check: u64) -> Self {
        let (milliseconds, first_check) = ([milliseconds, milliseconds, 0], first_check.into());
        Self { milliseconds, first_check, ..Self::usual(generations.into()) }
    }

    /// The census of `pattern`, which is at the generation `start`.
    pub async fn take(
        self,
        pattern: &Pattern,
        rule: &Rule,
        start: u128,
        options: &Options,
        cx: &JobContext,
    ) -> Result<Census, Limit> {
        let memory = Memory::new(options.memory_mib);
        rule.check_has_objects()?;
        let (pattern, rule) = rule.for_analysis(pattern);
        let census = async {
            let memory = memory.less(pattern.working_bytes())?;
            let simulation =
                Simulation::starting_at(start, &pattern, &rule, memory.for_engine(options, 2))?;
            let watcher = Watcher::new(simulation.pattern(), &rule, start, options.clone());
            let run = Run::new(simulation, Effort::milliseconds(self.milliseconds[0]), memory, cx);
            run_until_settled(run, watcher, self).await
        };
        census.await.map_err(|limit| memory.restate(limit))
    }
}

/// Runs `pattern` until it has settled, escaping spaceships and all, and counts its objects.
///
/// It gives up after a million generations, or sooner on a large or growing board: after a few
/// seconds' work, which it counts with no clock.
pub fn census(pattern: &Pattern, rule: &Rule) -> Result<Census, Limit> {
    let settings = CensusSettings::usual(CENSUS_GENERATIONS);
    finish(async |cx| settings.take(pattern, rule, 0, &Options::default(), cx).await)
}

/// [`census`] as work for a `Job`, which runs it within a budget and can cancel it. It starts at the
/// scene's generation, makes none of its pastes, and gives up after `generations` more.
pub async fn census_async(
    scene: &Scene,
    generations: u128,
    options: Options,
    cx: &JobContext,
) -> Result<Census, Limit> {
    let settings = CensusSettings::usual(generations);
    settings.take(&scene.pattern, &scene.rule, scene.generation, &options, cx).await
}

async fn run_until_settled(
    mut run: Run<'_>,
    mut watcher: Watcher,
    settings: CensusSettings,
) -> Result<Census, Limit> {
    let CensusSettings { generations, work: allowed_work, milliseconds, first_check } = settings;
    let [_, mut checking, listing] = milliseconds.map(Effort::milliseconds);
    let (start, memory, cx) = (run.simulation.generation(), run.memory, run.cx);
    let (mut elapsed, mut work, mut next_check) = (0, 0u128, 0);
    loop {
        let (generation, population) = (run.simulation.generation(), run.simulation.population());
        let limit =
            if elapsed < SHRINKING_GENERATIONS { MAX_STARTING_POPULATION } else { MAX_POPULATION };
        let gave_up = if population > limit {
            Some(GaveUp::Crowded { generation, limit: MAX_POPULATION })
        } else if elapsed >= generations || work >= allowed_work {
            Some(GaveUp::Restless { generation })
        } else {
            run.effort.is_spent().then_some(GaveUp::Costly { generation })
        };
        if elapsed >= next_check || gave_up.is_some() {
            let board = run.board()?;
            let bytes = if elapsed == 0 { 0 } else { board.memory_bytes() };
            watcher.show(board.clone(), generation);
            let later_boards = watcher.keep_at_most(memory.free() / 8 / bytes.max(1)) - 1;
            let left = run.simulation.beside(memory)?.less(later_boards * bytes)?;
            if (elapsed >= first_check || gave_up.is_some())
                && let Some(census) = watcher.look_within(&mut checking, left, cx).await?
            {
                return Ok(census);
            }
            let too_costly = checking.is_spent().then_some(GaveUp::Costly { generation });
            if let Some(reason) = too_costly.or(gave_up) {
                let rule = &run.rule_now();
                let stepper = Stepper::new(rule, listing, cx);
                let Listing { objects, changing } = list_unsettled(&board, left, stepper).await;
                let (tallies, gave_up) = (tally(&objects, 0, rule, cx).await, Some(reason));
                return Ok(Census { generation, pattern: board, tallies, changing, gave_up });
            }
            // Until the first check, boards are only kept for the search back from it.
            if elapsed >= first_check {
                next_check = elapsed.saturating_add(elapsed / 2).saturating_add(128);
            }
        }
        // Short leaps, so that an explosion is caught before it outgrows the budget.
        let leap = (elapsed / 8).max(128).next_multiple_of(8).min(generations - elapsed);
        run.advance(leap).await?;
        elapsed = run.simulation.generation() - start;
        work = work.saturating_add(leap.saturating_mul(run.simulation.population()));
        let by_count = (work as f32 / allowed_work as f32).max(elapsed as f32 / generations as f32);
        cx.report(by_count.max(run.effort.share_spent()).max(checking.share_spent()).min(1.0));
        cx.yield_now().await;
    }
}

/// What can be listed of a board that has not settled.
async fn list_unsettled(board: &Pattern, memory: Memory, mut stepper: Stepper<'_>) -> Listing {
    if !stepper.effort.is_spent()
        && board.population() <= MAX_POPULATION
        && let Ok(listing) = list_thoroughly(board, memory, &mut stepper).await
    {
        return listing;
    }
    Listing { objects: Vec::new(), changing: board.clone() }
}

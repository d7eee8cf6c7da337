//! Working out what a whole pattern is.

use std::ops::Range;

use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::{Grid, Limit, Memory, Options, Pattern, Rule, Simulation, Statistics};

use super::activity::Activity;
use super::apgcode::{ApgcodeEncoder, MAX_SPELLED_CELLS, is_catalogued};
use super::breeder::is_breeder;
use super::effort::Effort;
use super::growth::find_emitter;
use super::identity::{Becomes, Hint, Identity, Kind};
use super::large_emitter::find_large_emitter;
use super::motion::Motion;
use super::period::{MAX_PERIOD, find_repeat, go_to_first_repeat};
use super::quick::QuickCensus;
use super::run::Run;
use super::state_cell::StateCell;

pub(super) const SEARCH_MILLISECONDS: u64 = 2800;
const GROWTH_MILLISECONDS: u64 = 2500;
/// The part of that in which a whole board may be listed.
const LISTING_MILLISECONDS: u64 = 1000;
/// The part that is kept for a pattern that may be a breeder.
const BREEDER_MILLISECONDS: u64 = 400;
/// Growth may be steady up to the end of this range of acceleration, and quadratic from its start.
const UNCLEAR_ACCELERATION: Range<f64> = 1.01..1.25;
/// Heat is measured up to this population × period.
const MAX_MEASURED_CELLS: u128 = 20_000_000;
const SPELLING_MILLISECONDS: u64 = 1000;
const SPELLING_NANOSECONDS_PER_CELL: u64 = 500;

/// Says whether `pattern`, as a whole, is a still life, an oscillator or a spaceship.
///
/// It looks for periods of up to 20,000 generations, or fewer once 10,000 cells are alive or
/// it has done a few seconds' work. A gun, rake or puffer is unsettled, and has a
/// [`growth`](Identity::growth). So is a pattern that only repeats later, and it has a
/// [`becomes`](Identity::becomes), and so is a breeder: see [`growth_kind`](Identity::growth_kind).
pub fn identify(pattern: &Pattern, rule: &Rule) -> Result<Identity, Limit> {
    finish(async |cx| identify_async(pattern, rule, Options::default(), cx).await)
}

/// [`identify`] as work for a `Job`, which runs it within a budget and can cancel it.
pub async fn identify_async(
    pattern: &Pattern,
    rule: &Rule,
    options: Options,
    cx: &JobContext,
) -> Result<Identity, Limit> {
    rule.check_has_objects()?;
    let (pattern, rule) = &rule.for_analysis(pattern);
    let memory = Memory::new(options.memory_mib);
    let identity = examine(pattern, rule, &options, SEARCH_MILLISECONDS, cx).await;
    let mut identity = identity.map_err(|limit| memory.restate(limit))?;
    let grid = rule.grid();
    if identity.kind() == Kind::Unsettled && grid.is_bounded() && !grid.wraps() {
        // Rows of 0s and 1s that were cropped to the pattern leave it no room.
        let (inside, endless) = (pattern.cropped(grid.area()), rule.with_grid(Grid::ENDLESS));
        let freed = examine(&inside, &endless, &options, SEARCH_MILLISECONDS / 4, cx).await;
        let motion = freed.ok().and_then(|freed| freed.motion());
        identity.hint =
            motion.map(|motion| Hint::Edges { rule: endless.to_string(), period: motion.period });
    }
    Ok(identity)
}

async fn examine(
    pattern: &Pattern,
    rule: &Rule,
    options: &Options,
    milliseconds: u64,
    cx: &JobContext,
) -> Result<Identity, Limit> {
    let memory = Memory::new(options.memory_mib).less(pattern.working_bytes())?;
    let simulation = Simulation::with_options(pattern, rule, memory.for_engine(options, 2))?;
    let run = &mut Run::new(simulation, Effort::milliseconds(milliseconds), memory, cx);
    let start = run.simulation.pattern();
    let mut flies_apart = false;
    let longest = async || {
        flies_apart = QuickCensus::new(rule).final_period(&start, MAX_PERIOD, cx).await == Some(0);
        if flies_apart { 0 } else { MAX_PERIOD }
    };
    let found = find_repeat(run, &start, longest).await?;
    if let Some((motion, 0)) = found {
        return describe(run, motion).await;
    }
    let searched = if flies_apart { MAX_PERIOD } else { run.simulation.generation() as u64 };
    let mut identity = Identity::unsettled(start.population(), searched);
    identity.add_phase(StateCell::all(&start), 0, &ApgcodeEncoder::new(rule));
    if flies_apart {
        return Ok(identity);
    }
    if let Some((motion, from)) = found {
        go_to_first_repeat(run, &start, from.into(), motion.period).await?;
        let after = run.simulation.generation() as u64;
        let end = match run.simulation.occupied() {
            0 => Identity::unsettled(0, 0),
            _ => describe(run, motion).await?,
        };
        identity.becomes = Some(Box::new(Becomes { after, identity: end }));
        return Ok(identity);
    }
    // What is left of the search's time goes to a large gun, whose period shows late.
    while let Some(more) = run.populations.more_needed().filter(|_| !run.effort.is_spent()) {
        if run.watch(more).await.is_err() {
            return Ok(identity);
        }
    }
    Box::pin(add_growth(&mut identity, run, &start)).await;
    Ok(identity)
}

/// Says how a run from `start` grows, with what is left of its effort and some more. A limit that is
/// met leaves that unknown.
async fn add_growth(identity: &mut Identity, run: &mut Run<'_>, start: &Pattern) {
    let unspent = run.effort.left();
    let limit = unspent + Effort::milliseconds(GROWTH_MILLISECONDS).limit;
    run.effort = Effort::milliseconds(LISTING_MILLISECONDS);
    run.effort.limit += unspent / 4;
    identity.growth = find_emitter(run).await.ok().flatten().map(|emitter| emitter.growth);
    if identity.growth.is_some() || run.simulation.rule().grid().is_bounded() {
        return;
    }
    let Some(acceleration) = run.populations.acceleration() else { return };
    let lags = run.populations.likely_lags();
    if lags.is_empty() {
        return;
    }
    let may_breed = acceleration >= UNCLEAR_ACCELERATION.start;
    if acceleration < UNCLEAR_ACCELERATION.end {
        let reserve = Effort::milliseconds(if may_breed { BREEDER_MILLISECONDS } else { 0 });
        run.effort.limit = limit - reserve.limit;
        identity.growth = find_large_emitter(run, &lags).await.ok().flatten();
    }
    if identity.growth.is_none() && may_breed {
        run.effort.limit = limit;
        identity.is_breeder = is_breeder(run, start).await.unwrap_or(false);
    }
}

/// The object that is on the run's board, and repeats with `motion`.
async fn describe(run: &mut Run<'_>, motion: Motion) -> Result<Identity, Limit> {
    let encoder = ApgcodeEncoder::new(&run.rule_now());
    let cells = run.simulation.occupied().saturating_mul(motion.period.into());
    let mut activity =
        (cells <= MAX_MEASURED_CELLS).then(|| Activity::new(run.simulation.pattern()));
    let measure = |now: &Simulation| activity.iter_mut().for_each(|it| it.add(now.pattern()));
    let identity = spell_period(run, motion, &encoder, measure).await?;
    Ok(activity.into_iter().fold(identity, Identity::with_activity))
}

/// The same with no measures. It runs one period, and shows each new generation to `watch`.
pub(super) async fn spell_period(
    run: &mut Run<'_>,
    motion: Motion,
    encoder: &ApgcodeEncoder,
    mut watch: impl FnMut(&Simulation),
) -> Result<Identity, Limit> {
    run.effort = Effort::UNLIMITED;
    let rule = &run.rule_now();
    let mut identity = Identity::repeating(motion, run.simulation.occupied());
    let mut spelling = Effort::milliseconds(SPELLING_MILLISECONDS);
    for time in 0..motion.period {
        let Statistics { population, bounds, .. } = run.simulation.statistics();
        // Any phase that Catagolue would spell may decide the apgcode. The rest serve only names.
        let may_decide = rule.grid().is_torus() || bounds.is_some_and(is_catalogued);
        if population <= MAX_SPELLED_CELLS as u128 && (may_decide || !spelling.is_spent()) {
            identity.add_phase(StateCell::all(&run.simulation.pattern()), time, encoder);
            spelling.spend(population as u64 * SPELLING_NANOSECONDS_PER_CELL);
        }
        run.advance(1).await?;
        watch(&run.simulation);
        run.cx.yield_now().await;
    }
    Ok(identity)
}

//! Finding the period of a whole pattern, by running it on an engine until it comes back.

use vivarium_engine::{Limit, Pattern, Rule};

use super::cells::{is_in_step, shift_between, sorted};
use super::effort::NANOSECONDS_PER_CELL;
use super::motion::Motion;
use super::run::Run;
use super::state_cell::StateCell;

/// The longest period that is looked for.
pub(super) const MAX_PERIOD: u64 = 20_000;
/// A pattern is given this long to come back before anything else is tried.
const COMMON_PERIOD: u64 = 32;
/// The search stops once the populations of its generations add up to this.
const MAX_CELL_GENERATIONS: u128 = 200_000_000;
/// The generations that are searched whatever the population, if they take little effort.
const MIN_GENERATIONS: u64 = 64;
/// On a torus, a larger pattern than this must come back to the same place.
const MAX_UNWRAPPED_CELLS: u128 = 20_000;

/// How a board of the run has come back, and its generation. That is 0 if the start came back, and
/// otherwise may not be the earliest. Past the common periods, it asks once for the `longest` run that
/// is worth making: the quick census may know that far sooner than a comparison of every generation.
pub(super) async fn find_repeat(
    run: &mut Run<'_>,
    start: &Pattern,
    longest: impl AsyncFnOnce() -> u64,
) -> Result<Option<(Motion, u64)>, Limit> {
    let (mut generations, mut longest) = (MAX_PERIOD, Some(longest));
    let rule = run.simulation.rule().clone();
    let (mut work, start_bytes) = (0u128, start.memory_bytes());
    // There are the checkpoint, the board and its moved copy.
    let memory = run.memory.less(2 * start_bytes)?;
    // A pattern that falls into a cycle without its start in it will never come back. Brent's
    // method notices that with one checkpoint, moved at each power of two.
    let (mut checkpoint, mut checkpoint_time) = (start.clone(), 0);
    for time in (1..=MAX_PERIOD).take_while(|_| !start.is_empty()) {
        if let Some(longest) = longest.take_if(|_| time > COMMON_PERIOD) {
            generations = Box::pin(longest()).await;
        }
        if time > generations || !run.advance(1).await? {
            break;
        }
        let population = run.simulation.occupied();
        run.populations.push(population);
        // A comparison takes about a nanosecond for each byte, unless a torus must be unwrapped.
        let cost = match rule.grid().is_torus() && population <= MAX_UNWRAPPED_CELLS {
            true => population as u64 * NANOSECONDS_PER_CELL,
            false => start_bytes as u64,
        };
        let later = (checkpoint_time > 0).then_some((&checkpoint, checkpoint_time));
        for (earlier, from) in [(start, 0)].into_iter().chain(later) {
            if population == earlier.population() {
                run.effort.spend(cost);
                let (board, period) = (run.simulation.pattern_within(memory)?, time - from);
                if let Some((dx, dy)) = displacement(earlier, &board, period, &rule)? {
                    return Ok(Some((Motion { period, dx, dy }, from)));
                }
            }
        }
        work = work.saturating_add(population);
        if work > MAX_CELL_GENERATIONS && time >= MIN_GENERATIONS {
            break;
        }
        if time.is_power_of_two() {
            (checkpoint, checkpoint_time) = (run.simulation.pattern_within(memory)?, time);
        }
        let by_work =
            (work as f32 / MAX_CELL_GENERATIONS as f32).min(time as f32 / MIN_GENERATIONS as f32);
        run.cx.report(by_work.max(time as f32 / generations as f32).max(run.effort.share_spent()));
        run.cx.yield_now().await;
    }
    Ok(None)
}

/// Takes a run from `start` to its first board that is back after `period`. That is not `start`,
/// and is no later than the generation `latest`.
pub(super) async fn go_to_first_repeat(
    run: &mut Run<'_>,
    start: &Pattern,
    mut latest: u128,
    period: u64,
) -> Result<(), Limit> {
    let rule = run.simulation.rule().clone();
    // The last board that is known not to come back.
    let (mut generation, mut board) = (0, start.clone());
    loop {
        let middle = (generation + latest).div_ceil(2);
        run.simulation.restore(&board, &rule, generation)?;
        run.cx.advance(&mut run.simulation, middle - generation).await?;
        if middle == latest {
            return Ok(());
        }
        let then = run.board()?;
        run.cx.advance(&mut run.simulation, period.into()).await?;
        match displacement(&then, &run.board()?, period, &rule)? {
            Some(_) => latest = middle,
            None => (generation, board) = (middle, then),
        }
        run.cx.yield_now().await;
    }
}

/// How far `start` has moved to become `now`, if it goes on doing so every `period`.
pub(super) fn displacement(
    start: &Pattern,
    now: &Pattern,
    period: u64,
    rule: &Rule,
) -> Result<Option<(i64, i64)>, Limit> {
    let shift = if start == now {
        Some((0, 0))
    } else if rule.grid().is_torus() && start.population() <= MAX_UNWRAPPED_CELLS {
        let [start, now] = [start, now].map(|board| sorted(StateCell::all(board)));
        shift_between(&start, &now, period, rule)
    } else {
        translation(start, now)?
    };
    Ok(shift.filter(|&shift| is_in_step(rule, period, shift)))
}

/// How far right and down `now` is from `start`, if they are one shape and are not empty.
pub fn translation(start: &Pattern, now: &Pattern) -> Result<Option<(i64, i64)>, Limit> {
    let (Some(from), Some(to)) = (start.bounds(), now.bounds()) else { return Ok(None) };
    if (from.width(), from.height(), start.population())
        != (to.width(), to.height(), now.population())
    {
        return Ok(None);
    }
    let (from, to) = (from.top_left(), to.top_left());
    let is_same = if from == to { start == now } else { start.moved_to(to)? == *now };
    Ok(is_same.then(|| (to.x - from.x, to.y - from.y)))
}

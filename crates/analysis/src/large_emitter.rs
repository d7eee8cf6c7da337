//! Emitters whose boards are too large to list, or whose populations are slow to show a trend.
//!
//! Move a board as its emitter moves, and it is the board of one period later: the emitter is back,
//! and each product is where the one before it was. The two differ only by the oldest products, and
//! by any debris from the start. So only those are divided into objects, and what the later board has
//! more of is what the emitter makes. That must hold again much later, with those objects unharmed.

use vivarium_engine::{Grid, Limit, Pattern};

use super::cells::sorted;
use super::census::tally;
use super::effort::{Effort, NANOSECONDS_PER_CELL};
use super::flood::connected;
use super::follower::ahead_of_follower;
use super::growth::{gained, signature};
use super::identity::{Growth, Identity};
use super::large_ships::add_large_ships;
use super::motion::Motion;
use super::object::Object;
use super::partition::Partition;
use super::recurrence::{likely_motions, moved};
use super::run::{Run, SMALL};
use super::separate::complete;
use super::stepper::Stepper;

const MOTIONS_TRIED: usize = 3;
/// The most cells of products and debris.
const MAX_DIFFERENCE: usize = 40_000;
/// Enough for a small Cordership.
const OBJECT_EFFORT: u64 = 1 << 18;
/// Up to this lag, an emitter may also be one that turns by a quarter or a third in each.
const SHORT_LAG: u64 = 256;

/// What an emitter did in one period.
struct Output {
    makes: Vec<(Identity, u64)>,
    /// The oldest products and the debris, at the end of the period.
    objects: Vec<Object>,
}

/// The growth of a run whose population suggests these lags. It leaves the simulation with any board.
pub(super) async fn find_large_emitter(
    run: &mut Run<'_>,
    lags: &[usize],
) -> Result<Option<Growth>, Limit> {
    let (board, generation) = (run.board()?, run.simulation.generation());
    let wait = (generation / 2) as u64;
    let motions = likely_motions(run, &periods(lags)).await?;
    for mut motion in motions.iter().copied().take(MOTIONS_TRIED) {
        run.restore(&board, generation)?;
        let mut makes = steady_products(run, motion, wait).await?;
        if makes.is_none() && motion.moves() && !run.effort.is_spent() {
            run.restore(&board, generation)?;
            if let Some((front, at)) = ahead_of_follower(run, motion, wait).await? {
                // The follower may have gone unseen when a shorter period was tried.
                let longest = motion;
                for &shorter in motions.iter().filter(|it| it.divides(longest)) {
                    run.restore(&front, at)?;
                    (motion, makes) = (shorter, steady_products(run, shorter, 0).await?);
                    if makes.is_some() {
                        break;
                    }
                }
            }
        }
        if let Some(makes) = makes {
            let gains = run.populations.trend().map(|(lag, _)| run.populations.own_gains(lag));
            let signature = signature(motion, &makes, &gains.unwrap_or_default());
            return Ok(Some(Growth { motion, makes, signature }));
        }
    }
    Ok(None)
}

/// The periods that an emitter may have, sorted. One that mirrors itself has twice its population's.
fn periods(lags: &[usize]) -> Vec<u64> {
    let longest = lags.iter().map(|&it| it as u64 * if it as u64 <= SHORT_LAG { 12 } else { 2 });
    let mut periods =
        sorted(longest.flat_map(|all| (1..=all).filter(move |&it| all.is_multiple_of(it))));
    periods.dedup();
    periods
}

/// What is made in a period, if that is the same now and at least `wait` generations later.
async fn steady_products(
    run: &mut Run<'_>,
    motion: Motion,
    wait: u64,
) -> Result<Option<Vec<(Identity, u64)>>, Limit> {
    let Some(first) = output(run, motion).await? else { return Ok(None) };
    let wait = wait.max(1).next_multiple_of(motion.period);
    let Some(board) = run.board_after(wait).await? else { return Ok(None) };
    let mut cells = first.objects.iter().flat_map(|it| it.cells_at(wait.into()));
    if !cells.all(|it| it.is_on(&board)) {
        return Ok(None);
    }
    let Some(second) = output(run, motion).await? else { return Ok(None) };
    let counts = |output: &Output| {
        Vec::from_iter(output.makes.iter().map(|(it, n)| (it.apgcode().map(str::to_owned), *n)))
    };
    let is_steady =
        counts(&first) == counts(&second) && second.objects.len() <= first.objects.len();
    Ok(is_steady.then_some(first.makes))
}

/// Runs one period, if the board then differs from the moved one only by objects, and has more.
async fn output(run: &mut Run<'_>, motion: Motion) -> Result<Option<Output>, Limit> {
    let board = run.board()?;
    let Some(after) = run.board_after(motion.period).await? else { return Ok(None) };
    let before = moved(run, &board, motion.dx, motion.dy).await?;
    let Some(region) = region_of_difference(run, &before, &after)? else { return Ok(None) };
    let Some(lost) = objects(run, &before.intersection(&region)).await? else { return Ok(None) };
    let Some(added) = objects(run, &after.intersection(&region)).await? else { return Ok(None) };
    let (rule, cx) = (&run.rule_now(), run.cx);
    let makes = gained(&tally(&lost, 0, rule, cx).await, &tally(&added, 0, rule, cx).await);
    Ok(makes.map(|makes| Output { makes, objects: added }))
}

/// The cells in which two boards differ, and those that shared neighbours join to them.
fn region_of_difference(
    run: &mut Run<'_>,
    before: &Pattern,
    after: &Pattern,
) -> Result<Option<Pattern>, Limit> {
    let (difference, range) = (before.symmetric_difference(after), run.simulation.rule().range());
    let limit = MAX_DIFFERENCE / usize::from(range).pow(2);
    if difference.population() > limit as u128 {
        return Ok(None);
    }
    let (seeds, reach) = (Vec::from_iter(difference.cells()), 2 * u64::from(range));
    let cells = connected(&before.union(after), Grid::ENDLESS, &seeds, reach, limit);
    run.effort.spend(cells.len() as u64 * reach * reach * NANOSECONDS_PER_CELL);
    (cells.len() <= limit).then(|| Pattern::from_cells(cells)).transpose()
}

/// The objects that these cells are, if they never meet. It takes up to half the run's effort.
async fn objects(run: &mut Run<'_>, cells: &Pattern) -> Result<Option<Vec<Object>>, Limit> {
    let (rule, effort) = (run.rule_now(), run.effort.left() / 2 / NANOSECONDS_PER_CELL);
    let mut stepper = Stepper::new(&rule, Effort::cells(effort), run.cx);
    let mut partition = Partition::new(cells, OBJECT_EFFORT);
    add_large_ships(&mut partition, &mut stepper).await?;
    let found = complete(partition, &SMALL, run.memory, &mut stepper).await;
    run.effort.spend(stepper.effort.spent);
    Ok(found?.map(|(objects, _)| objects))
}

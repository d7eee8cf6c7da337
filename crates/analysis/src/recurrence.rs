//! The motions with which a large emitter may come back, found without dividing a board into objects.
//!
//! A sample is taken of the cells that are in none of the commonest objects. After each likely period,
//! every straight shift is tried on that sample. A shift that puts most of it back is a candidate.

use vivarium_engine::{Limit, Pattern, Rule};

use super::cells::{is_in_step, sorted};
use super::effort::NANOSECONDS_PER_CELL;
use super::motion::Motion;
use super::run::Run;
use super::sample::sample;
use super::state_cell::StateCell;

/// A multiple of the periods of the commonest objects.
const COMMON_PERIOD: u64 = 12;
/// How far those move in that time: not at all, or at c/4 diagonally or c/2 orthogonally.
const COMMON_SHIFTS: [(i64, i64); 9] =
    [(0, 0), (3, 3), (3, -3), (-3, 3), (-3, -3), (6, 0), (-6, 0), (0, 6), (0, -6)];
const DIRECTIONS: [(i64, i64); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const SAMPLE_CELLS: u128 = 64;
/// The most shifts that are kept for one period.
const MAX_SHIFTS: usize = 2;
/// The cost of moving and comparing a pattern, for each of its bytes.
const NANOSECONDS_PER_BYTE: u64 = 2;
/// An oscillator of another period may add this many cells to the difference that a motion leaves.
const BYSTANDER_CELLS: u128 = 256;

/// The run's board, and those of its cells that are in none of the commonest objects. A few of them
/// are missed by chance. It runs the simulation on.
pub(super) async fn uncommon_cells(run: &mut Run<'_>) -> Result<Option<(Pattern, Pattern)>, Limit> {
    let board = run.board()?;
    let Some(later) = run.board_after(COMMON_PERIOD).await? else { return Ok(None) };
    let mut left = board.clone();
    for (dx, dy) in COMMON_SHIFTS {
        left = left.difference(&moved(run, &later, -dx, -dy).await?);
    }
    Ok(Some((board, left)))
}

/// A translated board. The run is charged for that and for a comparison.
pub(super) async fn moved(
    run: &mut Run<'_>,
    board: &Pattern,
    dx: i64,
    dy: i64,
) -> Result<Pattern, Limit> {
    run.effort.spend(board.memory_bytes() as u64 * NANOSECONDS_PER_BYTE);
    run.cx.yield_now().await;
    board.translated(dx, dy)
}

/// The candidates among these sorted periods, likeliest first. It takes up to half the run's effort.
pub(super) async fn likely_motions(
    run: &mut Run<'_>,
    periods: &[u64],
) -> Result<Vec<Motion>, Limit> {
    let (rule, reserve) = (run.rule_now(), run.effort.left() / 2);
    let (start, mut elapsed) = (run.simulation.generation(), 0);
    let Some((board, uncommon)) = uncommon_cells(run).await? else { return Ok(vec![]) };
    let cells = sample(&uncommon, SAMPLE_CELLS);
    // Cells that are next to each other in the sample would come back or fail together.
    let cells = sorted((0u8..).zip(cells).map(|(index, cell)| (index.reverse_bits(), cell)));
    let cells = Vec::from_iter(cells.into_iter().map(|(_, cell)| StateCell::on(&board, cell)));
    run.restore(&board, start)?;

    // Each has the number of cells by which the later board differs from the moved one.
    let mut found = Vec::<(u128, Motion)>::new();
    for &period in periods {
        if cells.is_empty() || run.effort.left() < reserve {
            break;
        }
        let Some(later) = run.board_after(period - elapsed).await? else { break };
        elapsed = period;
        run.effort.spend(period * u64::from(rule.range()) * 4 * NANOSECONDS_PER_CELL);
        for (dx, dy) in shifts_onto(&cells, &later, period, &rule) {
            let difference = moved(run, &board, dx, dy).await?.symmetric_difference(&later);
            found.push((difference.population(), Motion { period, dx, dy }));
        }
        run.cx.yield_now().await;
    }
    Ok(ranked(found))
}

/// The straight shifts, no faster than light, that put the most of `cells` on `later`.
fn shifts_onto(cells: &[StateCell], later: &Pattern, period: u64, rule: &Rule) -> Vec<(i64, i64)> {
    let distances = 1..=(period * u64::from(rule.range())) as i64;
    let shifts = distances.flat_map(|far| DIRECTIONS.map(|(x, y)| (far * x, far * y)));
    let shifts = [(0, 0)].into_iter().chain(shifts).filter(|&it| is_in_step(rule, period, it));
    let mut found = Vec::from_iter(shifts.filter_map(|it| Some((misses(cells, later, it)?, it))));
    found.sort_by_key(|&(misses, _)| misses);
    found.into_iter().take(MAX_SHIFTS).map(|(_, shift)| shift).collect()
}

/// How many of the moved cells are not on `later`, unless that is clearly over a third.
fn misses(cells: &[StateCell], later: &Pattern, (dx, dy): (i64, i64)) -> Option<usize> {
    let mut misses = 0;
    for (tried, cell) in cells.iter().enumerate() {
        misses += usize::from(!cell.moved(dx, dy).is_on(later));
        if misses > 2 + tried / 3 {
            return None;
        }
    }
    (2 * misses < cells.len()).then_some(misses)
}

/// The motions by their differences, least first, but each after those of which it is a multiple.
/// They are given in order of period.
fn ranked(found: Vec<(u128, Motion)>) -> Vec<Motion> {
    let mut by_difference = found.clone();
    by_difference.sort_by_key(|&(difference, _)| difference);
    let mut motions = Vec::new();
    for (least, best) in by_difference {
        for &(difference, motion) in &found {
            let is_as_good = motion.divides(best) && difference <= 2 * least + BYSTANDER_CELLS;
            if is_as_good && !motions.contains(&motion) {
                motions.push(motion);
            }
        }
    }
    motions
}

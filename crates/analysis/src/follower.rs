//! A reaction that follows a puffer along its trail and falls ever further behind, such as a burning
//! fuse or a signal on a track. The puffer can be studied once that is cut off.

use vivarium_engine::{Cell, Grid, Limit, Pattern, Rect};

use super::cells::shifted;
use super::effort::NANOSECONDS_PER_CELL;
use super::flood::connected;
use super::motion::Motion;
use super::recurrence::{moved, uncommon_cells};
use super::run::Run;
use super::state_cell::StateCell;

/// The longest side of a follower.
const MAX_SIDE: u64 = 128;
/// A follower may seem to be this far off its path, as its phases differ.
const MARGIN: i64 = 2 * MAX_SIDE as i64;
/// No more cells than this may be joined to those at the cut.
const MAX_CUT_CELLS: usize = 4096;

/// All that fails to come back with a puffer, apart from the commonest objects.
struct Sighting {
    board: Pattern,
    generation: u128,
    area: Rect,
}

/// The part of a board that is ahead of the follower, and its generation. The follower is looked for
/// now and after `wait` generations.
pub(super) async fn ahead_of_follower(
    run: &mut Run<'_>,
    motion: Motion,
    wait: u64,
) -> Result<Option<(Pattern, u128)>, Limit> {
    let Some(first) = sight(run, motion).await? else { return Ok(None) };
    if !run.advance(wait.into()).await? {
        return Ok(None);
    }
    let Some(second) = sight(run, motion).await? else { return Ok(None) };

    // Motions are straight, so these are distances in rows or columns, doubled on a diagonal.
    let (x, y) = (motion.dx.signum(), motion.dy.signum());
    let (along, across) = (|it: Cell| it.x * x + it.y * y, |it: Cell| it.x * y - it.y * x);
    let (from, to) = (first.area.top_left(), second.area.top_left());
    let (way, step) = (Cell::new(to.x - from.x, to.y - from.y), Cell::new(motion.dx, motion.dy));
    let lead = along(step) * (second.generation - first.generation) as i64 / motion.period as i64;
    let falls_behind = (MARGIN..lead - MARGIN).contains(&along(way)) && across(way).abs() < MARGIN;
    let ahead = shifted(second.area, x * MARGIN, y * MARGIN).grown(MAX_SIDE / 4);
    if !falls_behind || second.board.cropped(ahead).is_empty() {
        return Ok(None);
    }

    let (board, reach) = (&second.board, 2 * u64::from(run.simulation.rule().range()));
    run.effort.spend((board.population() as u64).saturating_mul(NANOSECONDS_PER_CELL));
    if run.effort.is_spent() {
        return Ok(None);
    }
    let cut = along(to) + 2 * MARGIN;
    let at_cut = Vec::from_iter(board.cells().filter(|&it| along(it).abs_diff(cut) <= 2 * reach));
    let at_cut = connected(board, Grid::ENDLESS, &at_cut, reach, MAX_CUT_CELLS);
    if at_cut.len() > MAX_CUT_CELLS {
        return Ok(None);
    }
    let front = StateCell::pattern(StateCell::all(board).filter(|it| along(it.cell) > cut))?;
    Ok(Some((front.difference(&Pattern::from_cells(at_cut)?), second.generation)))
}

async fn sight(run: &mut Run<'_>, motion: Motion) -> Result<Option<Sighting>, Limit> {
    let generation = run.simulation.generation();
    let Some((board, uncommon)) = uncommon_cells(run).await? else { return Ok(None) };
    let elapsed = (run.simulation.generation() - generation) as u64;
    let whole = elapsed.next_multiple_of(motion.period);
    let Some(later) = run.board_after(whole - elapsed).await? else { return Ok(None) };
    let [dx, dy] = [motion.dx, motion.dy].map(|step| -step * (whole / motion.period) as i64);
    let area = uncommon.difference(&moved(run, &later, dx, dy).await?).bounds();
    let area = area.filter(|it| it.width().max(it.height()) <= MAX_SIDE);
    Ok(area.map(|area| Sighting { board, generation, area }))
}

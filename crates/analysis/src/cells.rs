//! Short, sorted lists of cells.

use vivarium_engine::pattern::{cells_of, set_bits};
use vivarium_engine::rule::{CENTRE, Family};
use vivarium_engine::{Cell, Grid, Pattern, Rect, Rule};

use super::state_cell::StateCell;

/// The cells that `cell` can affect, itself included.
pub(super) fn cells_in_range(cell: Cell, rule: &Rule) -> impl Iterator<Item = Cell> {
    let (range, grid, neighbourhood) = (i64::from(rule.range()), rule.grid(), rule.neighbourhood());
    let offsets = (-range..=range).flat_map(move |dy| (-range..=range).map(move |dx| (dx, dy)));
    let is_near = move |&(dx, dy): &(i64, i64)| {
        range > 1 || (dx, dy) == (0, 0) || neighbourhood.has((3 * dy + dx + 4) as usize)
    };
    offsets.filter(is_near).filter_map(move |(dx, dy)| offset(cell, dx, dy, grid))
}

/// Whether a shape that is back after `period`, moved by `shift`, goes on in the same way. Under a
/// rule that alternates, it must be at the same point of the rule's cycle.
pub(super) fn is_in_step(rule: &Rule, period: u64, (dx, dy): (i64, i64)) -> bool {
    let has_blocks = matches!(rule.family(), Family::Margolus(_));
    (!rule.alternates() || period.is_multiple_of(2)) && (!has_blocks || (dx | dy) & 1 == 0)
}

/// A cell and its neighbours, each with the number of its bit in the cell's window.
pub(super) fn window_cells(cell: Cell, rule: &Rule) -> impl Iterator<Item = (u32, Cell)> {
    let grid = rule.grid();
    set_bits((rule.neighbourhood().mask() | CENTRE).into()).filter_map(move |bit| {
        let (dx, dy) = (1 - i64::from(bit % 3), 1 - i64::from(bit / 3));
        Some((bit, offset(cell, dx, dy, grid)?))
    })
}

/// The cell of the grid that is this far from `cell`.
pub(super) fn offset(cell: Cell, dx: i64, dy: i64, grid: Grid) -> Option<Cell> {
    let cell = Cell::new(cell.x + dx, cell.y + dy);
    if grid.is_bounded() { grid.resolve(cell) } else { Some(cell) }
}

pub(super) fn sorted<T: Ord>(cells: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort_unstable();
    cells
}

pub(super) fn bounds(cells: impl IntoIterator<Item = StateCell>) -> Option<Rect> {
    cells.into_iter().map(|StateCell { cell, .. }| Rect::new(cell, cell)).reduce(Rect::union)
}

pub(super) fn shifted(area: Rect, dx: i64, dy: i64) -> Rect {
    let [a, b] = [area.top_left(), area.bottom_right()]
        .map(|it| (it.x.saturating_add(dx), it.y.saturating_add(dy)));
    Rect::new(a, b)
}

/// The live cells in `area`, which may reach across a torus's seams.
pub(super) fn live_in(board: &Pattern, area: Rect, grid: Grid) -> impl Iterator<Item = Cell> {
    let laps = move |side: u32| {
        let side = i64::from(side);
        [0, -side, side].into_iter().take(if grid.is_torus() && side > 0 { 3 } else { 1 })
    };
    let shifts = laps(grid.width()).flat_map(move |dx| laps(grid.height()).map(move |dy| (dx, dy)));
    shifts.flat_map(move |(dx, dy)| {
        let area = shifted(area, dx, dy);
        let cells = board.leaves(area).flat_map(|(corner, rows)| cells_of(corner, rows));
        cells.filter(move |&cell| area.contains(cell))
    })
}

/// The cells, sorted and in one piece: a torus is cut open where they leave the widest gap.
pub fn unwrapped(cells: impl IntoIterator<Item = StateCell>, grid: Grid) -> Vec<StateCell> {
    let mut cells: Vec<_> = cells.into_iter().collect();
    if grid.is_torus() {
        unwrap_axis(cells.iter_mut().map(|it| &mut it.cell.x).collect(), grid.width().into());
        unwrap_axis(cells.iter_mut().map(|it| &mut it.cell.y).collect(), grid.height().into());
    }
    sorted(cells)
}

fn unwrap_axis(mut values: Vec<&mut i64>, side: i64) {
    values.sort_unstable();
    let count = values.len();
    if side > 0 {
        let gap_before =
            |&at: &usize| (*values[at] - *values[(at + count - 1) % count]).rem_euclid(side);
        // Among equal gaps the last one met wins, and that is the seam.
        let cut = (0..count).rev().max_by_key(gap_before).unwrap_or(0);
        values[..cut].iter_mut().for_each(|value| **value += side);
    }
}

/// How far `before` has moved, if `after` is the same shape no further off than light travels in
/// `generations`. Both are sorted.
pub(super) fn shift_between(
    before: &[StateCell],
    after: &[StateCell],
    generations: u64,
    rule: &Rule,
) -> Option<(i64, i64)> {
    let grid = rule.grid();
    let rigid = |before: &[StateCell], after: &[StateCell]| {
        let gap = |(a, b): (&StateCell, &StateCell)| {
            (a.state == b.state)
                .then_some((b.cell.x.wrapping_sub(a.cell.x), b.cell.y.wrapping_sub(a.cell.y)))
        };
        let mut gaps = before.iter().zip(after).map(gap);
        gaps.next().filter(|&first| gaps.all(|gap| gap == first))?
    };
    if before.len() != after.len() {
        return None;
    }
    let (dx, dy) = if grid.is_torus() {
        let whole = |cells: &[StateCell]| unwrapped(cells.iter().copied(), grid);
        let shortest = grid.resolve(rigid(&whole(before), &whole(after))?.into())?;
        (shortest.x, shortest.y)
    } else {
        rigid(before, after)?
    };
    let is_slow_enough =
        dx.unsigned_abs().max(dy.unsigned_abs()) <= generations * u64::from(rule.range());
    (is_slow_enough && is_in_step(rule, generations, (dx, dy))).then_some((dx, dy))
}

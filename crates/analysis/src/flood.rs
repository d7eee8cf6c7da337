//! The live cells that a chain of neighbours joins together. Each search stops a little past `limit`
//! cells.

use vivarium_engine::{Cell, Grid, Pattern, Rect, Rule, flood};

use super::cells::{live_in, offset, sorted};
use super::state_cell::StateCell;
use super::stepper::Stepper;

/// The live cells that touch `seed`, directly or through each other.
pub(super) fn island(board: &Pattern, rule: &Rule, seed: Cell, limit: usize) -> Vec<StateCell> {
    let cells = flood([seed], limit, |cell| {
        let near = (0..9).filter(|&place| rule.neighbourhood().has(place as usize));
        let near = near.filter_map(move |at| offset(cell, at % 3 - 1, at / 3 - 1, rule.grid()));
        near.filter(|&cell| board.contains(cell))
    });
    sorted(cells.into_iter().map(|cell| StateCell::on(board, cell)))
}

/// The seeds, and the live cells joined to them by steps of up to `reach` cells, across any seams.
/// It stops a little past `limit` cells.
pub fn connected(
    board: &Pattern,
    grid: Grid,
    seeds: &[Cell],
    reach: u64,
    limit: usize,
) -> Vec<Cell> {
    let side = 2 * reach as i64 + 1;
    flood(seeds.iter().copied(), limit, |cell| {
        let step = move |at: i64| offset(cell, at % side - side / 2, at / side - side / 2, grid);
        (0..side * side).filter_map(step).filter(|&cell| board.contains(cell))
    })
}

/// The seeds, and the live cells that a chain of shared neighbours joins to them.
pub(super) async fn cluster(
    board: &Pattern,
    seeds: &[Cell],
    limit: usize,
    stepper: &mut Stepper<'_>,
) -> Vec<Cell> {
    let (grid, range) = (stepper.rule.grid(), usize::from(stepper.rule.range()));
    // Looking round a cell takes time in proportion to the area, so a long range allows fewer.
    let limit = limit.min((1 << 22) / (range * range));
    let cells = connected(board, grid, seeds, 2 * range as u64, limit);
    stepper.spend(3 * range * range * cells.len()).await;
    cells
}

/// The live cells of an endless board that are joined to `seed` across wide, mostly empty gaps.
pub(super) fn group(board: &Pattern, seed: Cell, gap: u64, limit: usize) -> Vec<StateCell> {
    let near = |cell| live_in(board, Rect::new(cell, cell).grown(gap), Grid::ENDLESS);
    flood([seed], limit, near).into_iter().map(|cell| StateCell::on(board, cell)).collect()
}

//! Spaceships such as Corderships, which are too large and slow to find from one of their cells.
//!
//! Cells that lie loosely together are run on an engine. If they come back as a whole, it is worth
//! a long search to learn which objects they are.

use vivarium_engine::Limit;

use super::cycle::Cycle;
use super::flood::group;
use super::locate::ObjectSearch;
use super::partition::Partition;
use super::state_cell::StateCell;
use super::stepper::Stepper;

/// The widest gaps within one ship that are tried, in order.
const GAPS: [u64; 2] = [16, 48];
/// A smaller ship needs no help, and a larger one is too slow to follow.
const CELLS: std::ops::RangeInclusive<usize> = 64..=2000;
/// Ships of this period or less need no help either.
const SHORT_PERIOD: u64 = 16;
/// A search steps each cell of a ship for no more than this many periods.
const PERIODS: u64 = 32;
/// No ship is looked for on a fuller board.
const MAX_POPULATION: u128 = 8000;

/// Adds those that are apart from all else on the partition's board, which must be endless.
pub(super) async fn add_large_ships(
    partition: &mut Partition<'_>,
    stepper: &mut Stepper<'_>,
) -> Result<(), Limit> {
    let board = partition.board;
    for gap in GAPS.into_iter().filter(|_| board.population() <= MAX_POPULATION) {
        let mut left = board.clone();
        while !stepper.effort.is_spent() {
            let Some(seed) = left.cells().next() else { break };
            let cells = StateCell::pattern(group(&left, seed, gap, usize::MAX))?;
            left = left.difference(&cells);
            let seeds = Vec::from_iter(cells.cells());
            stepper.spend(gap as usize * seeds.len() / 2).await;
            if !CELLS.contains(&seeds.len()) || seeds.iter().any(|&cell| partition.owns(cell)) {
                continue;
            }
            stepper.spend(8 * seeds.len()).await;
            let cycle = Cycle::find(&cells, stepper.rule, stepper.cx).await;
            let Some(cycle) = cycle.filter(|it| it.moves() && it.motion.period > SHORT_PERIOD)
            else {
                continue;
            };
            let effort = PERIODS * cycle.motion.period * seeds.len() as u64;
            for &cell in &seeds {
                if partition.owns(cell) {
                    continue;
                }
                let search = ObjectSearch { seeds: &[cell], min_generations: 0, effort, reach: 0 };
                let ship = search.run_cut_out(&cells, &seeds, stepper).await;
                if ship.and_then(|ship| partition.add(ship)).is_none() {
                    break;
                }
            }
        }
    }
    Ok(())
}

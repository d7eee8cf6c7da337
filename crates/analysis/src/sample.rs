//! A few live cells that stand for a board of any size.

use vivarium_engine::pattern::cells_of;
use vivarium_engine::pattern::node::LEAF_LEVEL;
use vivarium_engine::{Cell, Pattern};

/// Up to `count` live cells, spread evenly through the population.
pub(super) fn sample(board: &Pattern, count: u128) -> Vec<Cell> {
    let count = count.min(board.population());
    let place = |index| board.population() / count * index + board.population() / count / 2;
    (0..count).filter_map(|index| nth_cell(board, place(index))).collect()
}

fn nth_cell(board: &Pattern, mut index: u128) -> Option<Cell> {
    let mut square = board.root();
    while square.level > LEAF_LEVEL {
        square = square.children().into_iter().find(|child| {
            let rest = index.checked_sub(child.node.population());
            index = rest.unwrap_or(index);
            rest.is_none()
        })?;
    }
    cells_of(square.corner, square.node.rows()).nth(index as usize)
}

//! The rules, spelled out as plainly as possible: what the tests hold every engine to.

use rustc_hash::FxHashSet;

use vivarium::life::{Cell, Limit, Pattern, Rect, Rule};

/// The next generation of a pattern that is small enough to list.
pub fn next(pattern: &Pattern, rule: &Rule) -> Result<Pattern, Limit> {
    let grid = rule.grid();
    let live: FxHashSet<Cell> = pattern.cells().collect();
    let window = |cell: Cell| {
        (0..9).map(move |index| Cell::new(cell.x + index % 3 - 1, cell.y + index / 3 - 1))
    };
    let is_alive = |cell| grid.resolve(cell).is_some_and(|cell| live.contains(&cell));
    let candidates: FxHashSet<Cell> = live.iter().flat_map(|&cell| window(cell)).collect();
    let mut next = Vec::new();
    for cell in candidates {
        if rule.lives(window(cell).fold(0, |bits, cell| bits << 1 | u16::from(is_alive(cell)))) {
            // A cell past the coordinate limit is an error, and one past a plane's edge is not.
            let is_past_limit = !Rect::EVERYWHERE.contains(cell);
            next.extend(if is_past_limit { Some(cell) } else { grid.resolve(cell) });
        }
    }
    Pattern::from_cells(next)
}

//! Finding what is connected.

use rustc_hash::FxHashSet;

use crate::Cell;

/// The cells that a chain of `links` joins to `seeds`, nearest first. It stops a little past
/// `limit` cells.
pub fn flood<Links: Iterator<Item = Cell>>(
    seeds: impl IntoIterator<Item = Cell>,
    limit: usize,
    mut links: impl FnMut(Cell) -> Links,
) -> Vec<Cell> {
    let mut seen = FxHashSet::default();
    let mut found: Vec<_> = seeds.into_iter().filter(|&cell| seen.insert(cell)).collect();
    let mut visited = 0;
    while visited < found.len() && found.len() <= limit {
        found.extend(links(found[visited]).filter(|&cell| seen.insert(cell)));
        visited += 1;
    }
    found
}

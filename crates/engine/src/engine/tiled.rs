//! Running, loading and clearing, for both engines that keep the board on tiles.

use super::capabilities::Build;
use super::hints::release_freed;
use super::size::Size;
use super::unpacking::Unpacking;
use crate::pattern::node::Square;
use crate::{Budget, Halt, Limit, Pattern, Progress};

/// Where tiles are kept.
pub trait TileStore {
    /// An empty store with the same grid and limit.
    fn emptied(&self) -> Self;

    /// Copies in a leaf of a pattern that then becomes the snapshot.
    fn add_leaf(&mut self, leaf: Square) -> Result<(), Limit>;

    /// Roughly how many leaves the board would make.
    fn leaves(&self) -> u64;

    /// No pattern with more leaves fits in the memory limit.
    fn most_leaves(&self) -> u64;

    fn out_of_memory(&self) -> Limit;
}

/// An engine that keeps the board on tiles.
pub trait Tiled: Build {
    type Store: TileStore;

    /// The tiles, and their cells as they were when they were last loaded or asked for.
    fn parts(&mut self) -> (&mut Self::Store, &mut Pattern);

    /// Starts afresh on other tiles.
    fn replace(&mut self, store: Self::Store, snapshot: Pattern);

    /// Takes `pattern` if it is an edit of the board and there is room, and returns how many leaves
    /// that changed. Bit tiles first make every tile that it needs, so that running out of room
    /// changes no cell; byte tiles need one at most for each leaf, and only count them.
    fn edit(&mut self, pattern: &Pattern) -> Option<u64>;

    /// Runs passes until no generations are `left`, or the effort reaches `until`. Bit tiles choose
    /// a stride for each pass and wake tiles as they go; byte tiles take one generation, and change
    /// nothing until its last visit is done.
    fn run(&mut self, left: &mut u128, budget: Budget, until: u64) -> Result<(), Halt>;

    /// The work of stepping since the engine was built, in nanoseconds on a typical machine.
    fn effort(&self) -> u64;

    /// The cost of a leaf that is awake, relative to Life.
    fn slowness(&self) -> f64;
}

/// Like `Engine::advance`, but it also halts with `OutOfTime` after the pass that spends `effort`.
pub fn advance(tiles: &mut impl Tiled, generations: u128, budget: Budget, effort: u64) -> Progress {
    let mut left = generations;
    let halt = tiles.run(&mut left, budget, tiles.effort().saturating_add(effort)).err();
    Progress { generations: generations - left, halt }
}

/// Edits the board to `pattern`, or else unpacks that onto new tiles, or changes nothing.
pub fn load(tiles: &mut impl Tiled, pattern: &Pattern) -> Result<(), Limit> {
    if tiles.edit(pattern).is_some() {
        return Ok(());
    }
    let (mut store, mut unpacking) = (tiles.parts().0.emptied(), Unpacking::new(pattern));
    if Size::of(pattern).leaves > store.most_leaves() {
        return Err(store.out_of_memory());
    }
    while !unpacking.slice(|leaf| store.add_leaf(leaf))? {}
    tiles.replace(store, unpacking.pattern);
    Ok(())
}

/// Copies a slice onto tiles that were cleared before the first, and returns whether it was the
/// last. Until then, the tiles hold only part of the pattern.
pub fn unpack_slice(tiles: &mut impl Tiled, unpacking: &mut Unpacking) -> Result<bool, Limit> {
    let (store, snapshot) = tiles.parts();
    *snapshot = unpacking.pattern.clone();
    unpacking.slice(|leaf| store.add_leaf(leaf))
}

/// Empties the board and frees its memory.
pub fn clear(tiles: &mut impl Tiled) {
    let (bytes, store) = (tiles.status().memory_bytes, tiles.parts().0.emptied());
    tiles.replace(store, Pattern::new());
    release_freed(bytes);
}

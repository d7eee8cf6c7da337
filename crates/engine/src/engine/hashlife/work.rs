//! How much the engine has done, and where.

use rustc_hash::{FxHashMap, FxHashSet};

use super::store::Leaf;
use crate::pattern::node::{LEAF_LEVEL, Node, Rows};
use crate::{Cell, Pattern};

/// The effort between two checks of the budget.
pub const SLICE_EFFORT: u64 = 1024;
/// A step that examines more windows than this shows only the first ones.
const MAX_PLACES: usize = 1 << 14;

#[derive(Default)]
pub struct Work {
    /// Roughly in proportion to the time spent.
    pub effort: u64,
    /// How often StreamLife has had a square's result from those of its layers.
    pub passings: u64,
    /// The sum over the kernel's windows of their generations.
    window_generations: u64,
    is_watched: bool,
    /// The corners of the windows stepped, which are multiples of a quarter of their side.
    places: FxHashSet<Cell>,
    last_places: FxHashSet<Cell>,
}

impl Work {
    pub fn cells_examined<L: Leaf>(&self) -> u128 {
        u128::from(self.window_generations) << (2 * L::WINDOW_LEVEL)
    }

    pub fn is_watched(&self) -> bool {
        self.is_watched
    }

    pub fn watch(&mut self, on: bool) {
        self.is_watched = on;
        (self.places, self.last_places) = Default::default();
    }

    #[inline(always)]
    pub fn note_window<L: Leaf>(&mut self, generations: u32, corner: Option<[u64; 2]>) {
        self.effort += L::WINDOW_EFFORT;
        self.window_generations += u64::from(generations);
        if let Some([x, y]) = corner
            && self.places.len() < MAX_PLACES
        {
            self.places.insert(Cell::new(x as i64, y as i64));
        }
    }

    pub fn start_step(&mut self) {
        self.places.clear();
    }

    pub fn finish_step(&mut self) {
        std::mem::swap(&mut self.places, &mut self.last_places);
    }

    /// The windows that went to the kernel in the last step. All else came from the cache.
    pub fn last_step<L: Leaf>(&self) -> Pattern {
        let quarter = 1 << (L::WINDOW_LEVEL - 2);
        let mut leaves = FxHashMap::<Cell, Rows>::default();
        for corner in &self.last_places {
            for block in 0..16 {
                let x = corner.x.wrapping_add(block % 4 * quarter);
                let y = corner.y.wrapping_add(block / 4 * quarter);
                if [x, y].iter().all(|at| (-Cell::LIMIT..Cell::LIMIT).contains(at)) {
                    let rows = leaves.entry(Cell::new(x & !31, y & !31)).or_default();
                    for row in &mut rows[(y & 31) as usize..][..quarter as usize] {
                        *row |= ((1 << quarter) - 1) << (x & 31);
                    }
                }
            }
        }
        let leaves = leaves.into_iter().map(|(corner, rows)| (corner, Node::leaf(rows)));
        Pattern::new().with_squares(LEAF_LEVEL, leaves.collect())
    }
}

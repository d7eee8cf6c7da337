//! How much the engine has done, and where.

use rustc_hash::FxHashSet;

use super::store::Leaf;
use crate::{Cell, Pattern, Rect};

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
    pub is_watched: bool,
    /// The corners of the windows stepped.
    places: FxHashSet<Cell>,
    last_places: FxHashSet<Cell>,
}

impl Work {
    pub fn cells_examined<L: Leaf>(&self) -> u128 {
        u128::from(self.window_generations) << (2 * L::WINDOW_LEVEL)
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
        let side = 1 << L::WINDOW_LEVEL;
        let near = -Cell::LIMIT - side + 1..=Cell::LIMIT;
        let corners =
            self.last_places.iter().filter(|at| near.contains(&at.x) && near.contains(&at.y));
        Pattern::covering(corners.map(|&at| Rect::new(at, (at.x + side - 1, at.y + side - 1))))
    }
}

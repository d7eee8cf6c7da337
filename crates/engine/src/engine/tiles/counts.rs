//! Counting cells, only when asked and only in the tiles that were visited since.
//!
//! Each tile has three counts: its two sides, and the cells that are alive in both. After a short
//! stride the back is the generation before, so their totals give the births and deaths too, those
//! of sleeping blinkers included.

use super::geometry::SIDE;
use super::store::BitStore;
use crate::Turnover;
use crate::engine::kernel::{Kernel, Logic, Task, Vector};

const BOTH: usize = 2;

#[derive(Default)]
pub struct TileCounts {
    tiles: Vec<[u16; 3]>,
    totals: [u64; 3],
    /// For each tile, whether its two sides differ in their states. It is empty with two states.
    recolours: Vec<bool>,
}

impl TileCounts {
    pub fn population(&self, front: usize) -> u128 {
        self.totals[front].into()
    }

    pub fn turnover(&self, front: usize) -> Turnover {
        let only = |side: usize| (self.totals[side] - self.totals[BOTH]).into();
        Turnover { births: only(front), deaths: only(front ^ 1) }
    }

    pub fn population_of(&self, tile: usize, front: usize) -> u16 {
        self.tiles[tile][front]
    }

    /// The tiles with live cells.
    pub fn occupied(&self, front: usize) -> impl Iterator<Item = usize> + '_ {
        (0..self.tiles.len()).filter(move |&tile| self.tiles[tile][front] > 0)
    }

    /// The tiles whose two sides differ.
    pub fn blinking(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.tiles.len()).filter(|&tile| {
            self.tiles[tile] != [self.tiles[tile][BOTH]; 3]
                || self.recolours.get(tile) == Some(&true)
        })
    }

    /// Counts the tiles that may have changed since the last call.
    pub fn update(&mut self, board: &mut BitStore, kernel: &Kernel) {
        self.tiles.resize(board.tile_index.places.len(), [0; 3]);
        kernel.run(Count { board, counts: self });
        if !board.planes.is_empty() {
            self.recolours.resize(self.tiles.len(), false);
            for tile in board.uncounted.iter() {
                self.recolours[tile] = board.planes.iter().any(|[a, b]| a[tile] != b[tile]);
            }
        }
        board.uncounted.clear();
    }
}

struct Count<'a> {
    board: &'a BitStore,
    counts: &'a mut TileCounts,
}

impl Task for Count<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, _: &L) {
        for tile in self.board.uncounted.iter() {
            let (even, odd) = (&self.board.sides[0][tile].0, &self.board.sides[1][tile].0);
            // All three counts share a word, 16 bits each.
            let mut sums = V::splat(0);
            for index in 0..SIDE / V::LANES {
                let (a, b) =
                    (V::load(&even[index * V::LANES..]), V::load(&odd[index * V::LANES..]));
                let both = (a & b).count_ones().shift_up(32);
                sums = sums.plus(a.count_ones() | b.count_ones().shift_up(16) | both);
            }
            let mut lanes = [0; 8];
            sums.store(&mut lanes);
            let sum: u64 = lanes.iter().sum();
            let new = [sum as u16, (sum >> 16) as u16, (sum >> 32) as u16];
            let old = std::mem::replace(&mut self.counts.tiles[tile], new);
            for (index, total) in self.counts.totals.iter_mut().enumerate() {
                *total = *total + u64::from(new[index]) - u64::from(old[index]);
            }
        }
    }
}

//! A short cut for a window that holds only a *speck*: cells within 3 × 3, such as a lone glider.
//!
//! Most of a soup's life is its gliders' flight, and nearly all of their windows is empty. There
//! are only 512 specks, so what a long stride makes of each is worked out once and looked up.

use std::sync::OnceLock;

use super::geometry::MARGIN;
use crate::life::engine::kernel::{Kernel, Vector};

/// The longest side of a speck.
const SIDE: usize = 3;

#[derive(Clone, Copy)]
pub struct Speck {
    /// Cell (x, y) is bit `3y + x`.
    cells: usize,
    /// Where its corner is in the window.
    left: u32,
    top: usize,
}

impl Speck {
    /// The speck that is all there is in a window, whose rows have the union `columns`.
    #[inline(always)]
    pub fn alone_in<V: Vector>(window: &[V], columns: u64) -> Option<Self> {
        if !is_narrow(columns) {
            return None;
        }
        let (mut rows, mut occupied) = ([0; 64 + SIDE], 0);
        for (index, vector) in window.iter().enumerate() {
            vector.store(&mut rows[index * V::LANES..]);
            occupied |= vector.occupied_lanes() << (index * V::LANES);
        }
        if !is_narrow(occupied) {
            return None;
        }
        let (left, top) = (columns.trailing_zeros(), occupied.trailing_zeros() as usize);
        let cells = (0..SIDE).fold(0, |cells, y| cells | rows[top + y] >> left << (SIDE * y));
        Some(Self { cells: cells as usize, left, top })
    }
}

#[inline(always)]
fn is_narrow(bits: u64) -> bool {
    bits != 0 && bits >> bits.trailing_zeros() < 1 << SIDE
}

/// The future of each speck that has been seen.
pub struct Specks(Box<[OnceLock<Future>]>);

/// A speck one long stride later, if its corner was `MARGIN` cells from the top and the left.
struct Future {
    top: usize,
    /// Every row in which it had cells, before or after.
    rows: Box<[u64]>,
}

impl Default for Specks {
    fn default() -> Self {
        Self((0..1 << (SIDE * SIDE)).map(|_| OnceLock::new()).collect())
    }
}

impl Specks {
    /// The rows that a long stride may change, each after its y in the tile. That may be outside
    /// the tile, and wraps round above it.
    #[inline(always)]
    pub fn future_of(&self, speck: Speck, kernel: &Kernel) -> impl Iterator<Item = (usize, u64)> {
        let future = self.0[speck.cells].get_or_init(|| Future::of(speck.cells, kernel));
        let top = (speck.top + future.top).wrapping_sub(2 * MARGIN);
        let rows = future.rows.iter().enumerate();
        rows.map(move |(y, row)| (top.wrapping_add(y), row << speck.left >> MARGIN))
    }
}

impl Future {
    fn of(cells: usize, kernel: &Kernel) -> Self {
        // A stride spoils a margin of the window, and the speck may grow by another.
        let (mut window, corner) = ([0; 64], 2 * MARGIN);
        for y in 0..SIDE {
            window[corner + y] = (cells as u64 >> (SIDE * y) & ((1 << SIDE) - 1)) << corner;
        }
        let before = window;
        kernel.step_window(&mut window, MARGIN as u32);
        let is_used = |y: &usize| before[*y] | window[*y] != 0;
        let top = (MARGIN..corner).find(is_used).unwrap_or(corner);
        let bottom = (corner..64 - MARGIN).rfind(is_used).unwrap_or(corner);
        Self {
            top: top - MARGIN,
            rows: window[top..=bottom].iter().map(|row| row >> MARGIN).collect(),
        }
    }
}

//! A fast path for a window whose live cells all lie within 3 × 3, such as a lone glider.
//!
//! For most of a soup's run, most of the awake tiles hold one escaping glider. There are only 512
//! such patterns, so the result of a long stride is computed once for each and then looked up.

use std::sync::OnceLock;

use super::geometry::MARGIN;
use crate::engine::kernel::{Kernel, Vector};

/// The longest side of a tiny pattern.
const SIDE: usize = 3;

#[derive(Clone, Copy)]
pub struct TinyPattern {
    /// Cell (x, y) is bit `3y + x`.
    cells: usize,
    /// Where its corner is in the window.
    left: u32,
    top: usize,
}

impl TinyPattern {
    /// The window's cells, if they lie within 3 × 3. `columns` is the union of its rows.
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

/// The result of a long stride for each tiny pattern that has been seen.
pub struct TinyCache(Box<[OnceLock<Future>]>);

/// A tiny pattern one long stride later, if its corner was `MARGIN` cells from the top and the
/// left.
struct Future {
    top: usize,
    /// Every row in which it had cells, before or after.
    rows: Box<[u64]>,
}

impl Default for TinyCache {
    fn default() -> Self {
        Self((0..1 << (SIDE * SIDE)).map(|_| OnceLock::new()).collect())
    }
}

impl TinyCache {
    /// The rows that a long stride may change, each paired with its y in the tile. A y may be
    /// outside the tile, and a negative one wraps to a huge number.
    #[inline(always)]
    pub fn future_of(
        &self,
        tiny: TinyPattern,
        kernel: &Kernel,
    ) -> impl Iterator<Item = (usize, u64)> {
        let future = self.0[tiny.cells].get_or_init(|| Future::of(tiny.cells, kernel));
        let top = (tiny.top + future.top).wrapping_sub(2 * MARGIN);
        let rows = future.rows.iter().enumerate();
        rows.map(move |(y, row)| (top.wrapping_add(y), row << tiny.left >> MARGIN))
    }
}

impl Future {
    fn of(cells: usize, kernel: &Kernel) -> Self {
        // A stride makes one margin of the window invalid, and the pattern may grow by another.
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

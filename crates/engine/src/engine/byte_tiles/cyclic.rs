//! Stepping a window under a cyclic rule, a strip of cells at a time.

use super::area::{STRIP, Window};
use crate::rule::cyclic::Cyclic;

/// What comparing a cell with one neighbour takes on a typical machine.
pub const NANOSECONDS_PER_NEIGHBOUR: f64 = 0.03;

/// Fills `patch` with the next generation of the window's middle.
#[inline(always)]
pub fn step(rule: Cyclic, window: &Window, patch: &mut [u8]) {
    let distances = Vec::from_iter(rule.offsets().map(|(dx, dy)| dy * window.width as isize + dx));
    let width = window.width - 2 * window.margins[0];
    for (y, row) in patch.chunks_exact_mut(width).enumerate() {
        for (strip, next) in row.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
            let at = window.index(strip * STRIP, y);
            let old = &window.cells[at..][..STRIP];
            let following: [u8; STRIP] = std::array::from_fn(|x| match old[x].wrapping_add(1) {
                state if state == rule.states as u8 => 0,
                state => state,
            });
            let mut counts = [0u16; STRIP];
            // Counts are quicker as bytes, which hold this many.
            for distances in distances.chunks(255) {
                let mut some = [0u8; STRIP];
                for &distance in distances {
                    let others = &window.cells[at.wrapping_add_signed(distance)..][..STRIP];
                    for x in 0..STRIP {
                        some[x] += u8::from(others[x] == following[x]);
                    }
                }
                for x in 0..STRIP {
                    counts[x] += u16::from(some[x]);
                }
            }
            for x in 0..STRIP {
                next[x] = if counts[x] >= rule.threshold { following[x] } else { old[x] };
            }
        }
    }
}

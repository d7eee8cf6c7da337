//! Stepping a window while noting its lanes, and sorting the result into layers.

use super::lanes::Lanes;
use crate::engine::hashlife::bit_leaf::{BitLeaf, middle_of};
use crate::engine::kernel::{Envelope, Logic, Task, Traced, Vector};

/// The generations in which a glider moves by one cell.
pub const PERIOD: u32 = 4;

/// A glider's steps right and down. Those of the first two headings go in the upper layer.
pub const HEADINGS: [[i32; 2]; 4] = [[-1, -1], [1, -1], [-1, 1], [1, 1]];

pub type Window = [u64; 64];

pub struct Trace<'a> {
    pub start: &'a Window,
    pub generations: u32,
}

impl Task for Trace<'_> {
    /// The result's layers, and the lanes of every cell that it depends on.
    type Output = ([BitLeaf; 2], Lanes);

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: &L) -> Self::Output {
        let Self { start, generations } = self;
        let task = Envelope { start, generations, sample_at: PERIOD };
        let Traced { end, sample: later, envelope } = task.run::<V, L>(logic);

        let (mut lower, mut upper) = (end, [0; 64]);
        for heading @ [x, y] in [HEADINGS[0], HEADINGS[1]] {
            let moves = (generations / PERIOD) as i32;
            let mut landing = moved(&movers(start, &later, heading), [x * moves, y * moves]);
            if moves == 0 {
                landing = grown(&landing);
            }
            for y in 0..64 {
                upper[y] |= end[y] & landing[y];
                lower[y] &= !landing[y];
            }
        }
        ([middle_of(&lower), middle_of(&upper)], Lanes::of(&envelope))
    }
}

/// The cells of `start` around which all that is within two places has taken a step of `heading`
/// by `later`.
#[inline(always)]
pub fn movers(start: &Window, later: &Window, [x, y]: [i32; 2]) -> Window {
    let mut different = moved(later, [-x, -y]);
    for y in 0..64 {
        different[y] ^= start[y];
    }
    let mut movers = grown(&grown(&different));
    for y in 0..64 {
        movers[y] = start[y] & !movers[y];
    }
    movers
}

/// The cells, moved right and down by up to four places.
#[inline(always)]
fn moved(cells: &Window, [x, y]: [i32; 2]) -> Window {
    let mut padded = [0; 72];
    padded[4..68].copy_from_slice(cells);
    let mut moved = [0; 64];
    for (row, from) in moved.iter_mut().zip(&padded[(4 - y) as usize..][..64]) {
        *row = from.rotate_left(x as u32);
    }
    moved
}

/// The cells and their neighbours.
#[inline(always)]
fn grown(cells: &Window) -> Window {
    let mut wide = [0; 66];
    for y in 0..64 {
        wide[y + 1] = cells[y] << 1 | cells[y] | cells[y] >> 1;
    }
    let mut grown = [0; 64];
    for y in 0..64 {
        grown[y] = wide[y] | wide[y + 1] | wide[y + 2];
    }
    grown
}

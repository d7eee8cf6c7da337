//! Stepping a window while noting its lanes, and sorting the result into layers.

use super::lanes::Lanes;
use crate::engine::hashlife::bit_leaf::{BitLeaf, middle_of};
use crate::engine::kernel::{Logic, Task, Vector};

/// The generations in which a glider moves by one cell.
pub const PERIOD: u32 = 4;

/// A glider's steps right and down. Those of the first two headings go in the upper layer.
pub const HEADINGS: [[i32; 2]; 4] = [[-1, -1], [1, -1], [-1, 1], [1, 1]];

pub type Window = [u64; 64];

/// For each generation, the cells that a window still determines.
static CONES: [Window; 16] = {
    let mut cones = [[0; 64]; 16];
    let mut at = 0;
    while at < 16 * 64 {
        let (age, y) = (at / 64, at % 64);
        if age <= y && y < 64 - age {
            cones[age][y] = u64::MAX >> age << (2 * age) >> age;
        }
        at += 1;
    }
    cones
};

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
        let (mut window, mut seen) = (V::empty_window(), V::empty_window());
        let [mut later, mut end, mut envelope] = [[0; 64]; 3];
        V::load_window(start, &mut window);
        for age in 0..generations.max(PERIOD) {
            if age < generations {
                for (index, seen) in seen.as_mut().iter_mut().enumerate() {
                    let cone = V::load(&CONES[age as usize][index * V::LANES..]);
                    *seen = *seen | (window.as_ref()[index] & cone);
                }
            }
            logic.evolve::<V>(&mut window, 1);
            if age + 1 == PERIOD {
                V::store_window(&window, &mut later);
            }
            if age + 1 == generations {
                V::store_window(&window, &mut end);
            }
        }
        V::store_window(&seen, &mut envelope);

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

//! Finding out whether StreamLife would pay, from a sample of HashLife's squares.

use fastrand::Rng;

use super::lanes::Lanes;
use super::window::{HEADINGS, PERIOD, Window, movers};
use crate::Rule;
use crate::engine::hashlife::bit_leaf::{BitLeaf, joined};
use crate::engine::hashlife::branch::Quadrants;
use crate::engine::hashlife::item::{EMPTY, Id};
use crate::engine::hashlife::store::{Leaf, Root, Store};
use crate::engine::kernel::Kernel;

const SAMPLES: usize = 48;
/// The level of a large square.
const LARGE_LEVEL: u32 = 14;
/// The most windows that are looked at in one square.
const WINDOWS: usize = 12;
/// A glider this near a window's edge cannot be told from other cells.
const RIM: usize = 8;

/// The share of squares that are *crossings*, where gliders pass each other and meet nothing: of the
/// store's newer squares, and of the board's large ones. The store is HashLife's, with leaves of bits.
pub fn shares_of_crossings<L: Leaf>(store: &Store<L>, root: Root, rule: &Rule) -> [f64; 2] {
    let (kernel, newest) = (Kernel::new(rule), store.branches.arena.offered().max(1));
    let in_cache = share(store, &kernel, |random| random.usize(newest / 2..newest) as Id);
    let on_board = share(store, &kernel, |random| {
        let quadrant = any_quadrant(root.quadrants, random).map(|at| root.quadrants[at]);
        let large = quadrant.and_then(|it| any_square(store, it, LARGE_LEVEL, random));
        large.map_or(EMPTY, |(square, _)| square)
    });
    [in_cache, on_board]
}

fn share<L: Leaf>(store: &Store<L>, kernel: &Kernel, pick: impl Fn(&mut Rng) -> Id) -> f64 {
    let mut random = Rng::with_seed(0);
    let crossings = (0..SAMPLES).filter(|_| {
        let square = pick(&mut random);
        let any_window = |_| any_square(store, square, BitLeaf::WINDOW_LEVEL, &mut random);
        let mut windows: Vec<_> = (0..WINDOWS).filter_map(any_window).collect();
        windows.sort_unstable();
        windows.dedup();
        let mut all = [Lanes::default(); 5];
        for (window, corner) in windows {
            let leaves = store.window(store.branches[window].quadrants);
            let cells = joined(leaves.map(|leaf| bytemuck::cast(leaf.rows())).each_ref());
            for (all, lanes) in all.iter_mut().zip(traffic_in(&cells, kernel)) {
                *all = *all | lanes.moved(corner);
            }
        }
        let [north_west, north_east, south_west, south_east, other] = all;
        let pass =
            |up: Lanes, down: Lanes| !up.is_empty() && !down.is_empty() && up.is_clear_of(down);
        other.is_empty() && (pass(north_west, south_east) || pass(north_east, south_west))
    });
    crossings.count() as f64 / SAMPLES as f64
}

fn any_quadrant(quadrants: Quadrants, random: &mut Rng) -> Option<usize> {
    let start = random.usize(..4);
    (start..start + 4).map(|at| at % 4).find(|&at| quadrants[at] != EMPTY)
}

/// A part of a square that is of `level` and not empty, and its place there.
fn any_square<L: Leaf>(
    store: &Store<L>,
    mut id: Id,
    level: u32,
    random: &mut Rng,
) -> Option<(Id, [u64; 2])> {
    let mut corner = [0u64; 2];
    while store.branches[id].level() > level {
        let branch = &store.branches[id];
        let index = any_quadrant(branch.quadrants, random)?;
        for (axis, place) in corner.iter_mut().enumerate() {
            *place |= (index as u64 >> axis & 1).unbounded_shl(branch.level() - 1);
        }
        id = branch.quadrants[index];
    }
    (store.branches[id].level() == level).then_some((id, corner))
}

/// The lanes of the gliders of each heading, and of other cells.
fn traffic_in(start: &Window, kernel: &Kernel) -> [Lanes; 5] {
    let mut later = *start;
    kernel.step_window(&mut later, PERIOD);
    let mut rest = [0; 64];
    for y in RIM..64 - RIM {
        rest[y] = start[y] >> RIM << (2 * RIM) >> RIM;
    }
    let mut lanes = [Lanes::default(); 5];
    for (lanes, heading) in lanes.iter_mut().zip(HEADINGS) {
        let mut gliders = movers(start, &later, heading);
        for (gliders, rest) in gliders.iter_mut().zip(&mut rest) {
            *gliders &= *rest;
            *rest ^= *gliders;
        }
        *lanes = Lanes::of(&gliders);
    }
    lanes[4] = Lanes::of(&rest);
    lanes
}

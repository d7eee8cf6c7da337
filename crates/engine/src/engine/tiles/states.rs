//! Visits under Generations and History, whose states are planes of bits like the cells themselves.
//!
//! In each generation the live cells go through the two-state rule's circuit, and a few more gates
//! turn its answer into new states. A plane holds one bit of each cell's state less one.

use super::ageing::Ageing;
use super::visit::{Batch, Contents, Reach, fetch};
use crate::Neighbourhood;
use crate::engine::kernel::{Logic, Task, Vector};
use crate::pattern::node::MAX_PLANES;

/// A window with its planes.
struct Layers<V: Vector> {
    cells: V::Window,
    planes: [V::Window; MAX_PLANES],
    /// Where a cell may be born.
    open: V::Window,
}

impl Task for (Ageing, Batch<'_>) {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: &L) {
        let (ageing, Batch { shared, visits, backs, mut plane_backs, first_back }) = self;
        let (index, empty) = (shared.tile_index, V::empty_window());
        let mut layers = Layers::<V> { cells: empty, planes: [empty; MAX_PLANES], open: empty };
        for visit in visits {
            let (tile, mut rows) = (visit.tile as usize, [!0; 64]);
            let (links, place) = (&index.links[tile], index.places[tile]);
            let planes = layers.planes.iter_mut().zip(shared.plane_fronts.iter().copied());
            let mut any = 0;
            for (window, fronts) in planes.chain([(&mut layers.cells, shared.fronts)]) {
                any |= match links.on_edge {
                    true => load::<V>(&index.edge_window(tile, fronts), window),
                    false => fetch::<V>(&links.tiles, fronts, window.as_mut()),
                };
            }
            visit.window = Contents::of(any == 0);
            if links.on_edge && !index.edges.grid.wraps() {
                index.edges.walls(place).trim(&mut rows);
            }
            V::load_window(&rows, &mut layers.open);
            let generations = if any == 0 { 0 } else { shared.stride.generations() as u32 };
            match ageing {
                Ageing::Generations { last } => layers.age(logic, generations, last),
                Ageing::History(neighbourhood) => layers.mark(logic, generations, neighbourhood),
            }

            let (mut changes, is_unsure) = (Reach::<V>::new(), shared.is_unsure(tile));
            let planes = layers.planes.iter_mut().zip(shared.plane_fronts).zip(&mut plane_backs);
            let planes = planes.map(|((window, &fronts), backs)| (window, fronts, &mut **backs));
            for (window, fronts, backs) in
                planes.chain([(&mut layers.cells, shared.fronts, &mut *backs)])
            {
                if links.on_edge {
                    V::store_window(window, &mut rows);
                    if index.edges.grid.wraps() {
                        index.edges.walls(place).trim(&mut rows);
                    }
                    visit.passed_limit |= index.edges.keep_tile(place, &mut rows);
                    V::load_window(&rows, window);
                }
                let back = &mut backs[tile - first_back].0;
                shared.write_back(window.as_mut(), &fronts[tile].0, back, is_unsure, &mut changes);
            }
            visit.changed_windows = shared.changed_windows(tile, is_unsure, changes);
        }
    }
}

/// Fills a window, and returns the union of its rows.
#[inline(always)]
fn load<V: Vector>(rows: &[u64; 64], window: &mut V::Window) -> u64 {
    V::load_window(rows, window);
    rows.iter().fold(0, |all, row| all | row)
}

impl<V: Vector> Layers<V> {
    #[inline(always)]
    fn age(&mut self, logic: &impl Logic, generations: u32, last: u8) {
        let planes = &mut self.planes[..=last.ilog2() as usize];
        let mut live = self.cells;
        for plane in &*planes {
            for (live, &dying) in live.as_mut().iter_mut().zip(plane.as_ref()) {
                *live = live.and_not(dying);
            }
        }
        for _ in 0..generations {
            let mut next = live;
            logic.evolve::<V>(next.as_mut(), 1);
            for (at, (live, &next)) in live.as_mut().iter_mut().zip(next.as_ref()).enumerate() {
                let cells = self.cells.as_ref()[at];
                *live = next & cells.select(*live, self.open.as_ref()[at]);
                // No age is above `last`, so one that has all of its bits equals it.
                let mut gone = cells;
                for (bit, plane) in planes.iter().enumerate() {
                    gone = if last >> bit & 1 == 1 { gone & plane.as_ref()[at] } else { gone };
                }
                let mut carry = cells.and_not(*live);
                for plane in &mut *planes {
                    let old = plane.as_ref()[at];
                    (plane.as_mut()[at], carry) = ((old ^ carry).and_not(gone), old & carry);
                }
                self.cells.as_mut()[at] = cells.and_not(gone) | *live;
            }
        }
    }

    #[inline(always)]
    fn mark(&mut self, logic: &impl Logic, generations: u32, neighbourhood: Neighbourhood) {
        let [dead, marked, high, ..] = &mut self.planes;
        let (mut live, mut doomed, mut rows) = (self.cells, *dead, [0; 64]);
        for at in 0..live.as_ref().len() {
            live.as_mut()[at] = live.as_ref()[at].and_not(dead.as_ref()[at]);
            let walls = dead.as_ref()[at] & high.as_ref()[at];
            self.open.as_mut()[at] = self.open.as_ref()[at].and_not(walls);
            walls.store(&mut rows[at * V::LANES..]);
        }
        V::load_window(&beside(&rows, neighbourhood), &mut doomed);
        for _ in 0..generations {
            let mut next = live;
            logic.evolve::<V>(next.as_mut(), 1);
            for (at, (live, &next)) in live.as_mut().iter_mut().zip(next.as_ref()).enumerate() {
                let was = *live;
                *live = (next & self.open.as_ref()[at]).and_not(was & doomed.as_ref()[at]);
                // A cell in state 5 dies into state 4.
                let started = was.and_not(*live) & high.as_ref()[at];
                self.cells.as_mut()[at] = self.cells.as_ref()[at] | *live;
                dead.as_mut()[at] = self.cells.as_ref()[at].and_not(*live);
                marked.as_mut()[at] = marked.as_ref()[at] | started;
                high.as_mut()[at] = high.as_ref()[at] ^ started;
            }
        }
    }
}

/// The cells that have one of these for a neighbour.
fn beside(rows: &[u64; 64], neighbourhood: Neighbourhood) -> [u64; 64] {
    let mut beside = [0; 64];
    for (y, &row) in rows.iter().enumerate().filter(|&(_, &row)| row != 0) {
        for place in (0..9).filter(|&place| neighbourhood.has(place)) {
            if let Some(near) = beside.get_mut((y + place / 3).wrapping_sub(1)) {
                *near |= [row >> 1, row, row << 1][place % 3];
            }
        }
    }
    beside
}

//! Spaceships that have left everything behind are taken off the tiles, and cost nothing.
//!
//! Late in a run, most of the awake tiles hold one escaping glider. So the board is compared with
//! itself a long stride later, in *islands* that are too far apart to affect each other in that
//! time. An island that is unchanged but for its place keeps its speed for as long as nothing
//! reaches it. Any other may grow at the speed of light. That gives each ship a *range*, for which
//! its place is a matter of arithmetic, and for which the rest of the board does not need it.

use rustc_hash::FxHashMap;

use super::geometry::MARGIN;
use crate::engine::approach::steps_clear;
use crate::pattern::cells_of;
use crate::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Square};
use crate::{Cell, Pattern, Rect, flood};

/// The generations in a long stride. Times in this file are in such strides.
pub const STRIDE: u128 = MARGIN as u128;
/// A shorter range does not repay taking a ship off and putting it back.
pub const SHORTEST: u128 = 64;
/// Cells with this much between them cannot affect each other within a stride.
const CLEARANCE: i64 = 2 * MARGIN as i64 + 4;
/// The most leaves in a ship, and in all the ships that are taken off.
const SHIP_LEAVES: usize = 16;
const ALL_LEAVES: usize = 2048;

struct Island {
    /// Its bounds, at both times.
    bounds: Rect,
    /// How far it moves right and down in a stride, if it is otherwise unchanged.
    step: Option<[i64; 2]>,
    /// The cells of a ship.
    cells: Vec<Cell>,
    leaves: usize,
}

/// Ships that are off the tiles.
pub struct EscapedShips {
    ships: Vec<Island>,
    /// The strides since they were taken off, and the most that are safe.
    age: u128,
    range: u128,
}

impl EscapedShips {
    /// The ships that can be taken off `board`, which was `before` a stride ago. It also says roughly
    /// how many nanoseconds that took.
    pub fn find(before: &Pattern, board: &Pattern) -> (Option<Self>, u64) {
        // The coordinate limit is always met with everything on tiles.
        let corners = board.bounds().into_iter().flat_map(|it| [it.top_left(), it.bottom_right()]);
        let furthest = corners.map(|it| it.x.abs().max(it.y.abs())).max().unwrap_or(Cell::LIMIT);
        let longest = ((Cell::LIMIT - furthest) as u128 / STRIDE).saturating_sub(SHORTEST);
        if longest < SHORTEST {
            return (None, 0);
        }
        let mut islands = islands(before, board);
        let leaves: usize = islands.iter().map(|island| island.leaves).sum();
        let mut allowance = ALL_LEAVES;
        let ships: Vec<_> = (0..islands.len())
            .filter(|&at| !islands[at].cells.is_empty())
            .take_while(|&at| {
                allowance = allowance.saturating_sub(islands[at].leaves);
                allowance > 0
            })
            .collect();
        let cost = (1500 * leaves + 10 * ships.len() * islands.len()) as u64;

        // A ship that may meet something steady may become anything. So may one that is not looked at.
        let may_meet = |ship: &Island, other: &Island| {
            other.step.is_some_and(|step| Some(step) != ship.step) && ship.range(other) < u128::MAX
        };
        let is_safe = |&at: &usize| !islands.iter().any(|other| may_meet(&islands[at], other));
        let safe: Vec<_> = ships.iter().copied().filter(is_safe).collect();
        for (at, island) in islands.iter_mut().enumerate() {
            if !island.cells.is_empty() && safe.binary_search(&at).is_err() {
                island.step = None;
            }
        }
        let unstable: Vec<_> = islands.iter().filter(|island| island.step.is_none()).collect();
        let range_of = |at: usize| {
            let ranges = unstable.iter().map(|other| islands[at].range(other));
            ranges.fold(longest, u128::min)
        };
        let mut ranges: Vec<_> = safe.into_iter().map(|at| (range_of(at), at)).collect();
        ranges.retain(|&(range, _)| range >= SHORTEST);
        ranges.sort_unstable();
        // A few may stay on tiles, if the others can then stay off for much longer.
        let least = ranges.get(ranges.len() / 8).map_or(0, |&(range, _)| range / 2);
        ranges.retain(|&(range, _)| range >= least);
        let escaped = ranges.first().map(|&(range, _)| {
            let take =
                |&(_, at): &(_, usize)| Island { cells: islands[at].cells.clone(), ..islands[at] };
            Self { ships: ranges.iter().map(take).collect(), age: 0, range }
        });
        (escaped, cost)
    }

    /// The generations for which they can still stay off.
    pub fn left(&self) -> u128 {
        (self.range - self.age) * STRIDE
    }

    /// Moves on by whole strides.
    pub fn advance(&mut self, generations: u128) {
        self.age += generations / STRIDE;
    }

    /// The strides of single ships that have been saved.
    pub fn saved(&self) -> u128 {
        self.age * self.ships.len() as u128
    }

    pub fn population(&self) -> u128 {
        self.ships.iter().map(|ship| ship.cells.len() as u128).sum()
    }

    /// The ships, where they are now.
    pub fn pattern(&self) -> Pattern {
        let cells = self.ships.iter().flat_map(|ship| {
            let [x, y] = ship.step.unwrap_or_default().map(|step| step * self.age as i64);
            ship.cells.iter().map(move |cell| Cell::new(cell.x + x, cell.y + y))
        });
        Pattern::from_cells(cells).expect("a range ends well within the limit")
    }
}

impl Island {
    /// For how many strides this ship stays clear of `other`.
    fn range(&self, other: &Self) -> u128 {
        let corners = |it: &Self| {
            [it.bounds.top_left(), it.bounds.bottom_right()].map(|cell| [cell.x, cell.y])
        };
        let [ours, theirs] = [self, other].map(|it| it.step.unwrap_or_default());
        let velocity = [ours[0] - theirs[0], ours[1] - theirs[1]];
        let growth = if other.step.is_some() { 0 } else { STRIDE as i64 };
        steps_clear([self, other].map(corners), velocity, growth, CLEARANCE)
            .map_or(u128::MAX, u128::from)
    }
}

/// The groups of neighbouring leaves that have cells at either time.
fn islands(before: &Pattern, after: &Pattern) -> Vec<Island> {
    let both = before.union(after);
    let Some(area) = both.bounds() else { return Vec::new() };
    let corners: Vec<_> = both.leaves(area).map(|(corner, _)| corner).collect();
    let mut unvisited: FxHashMap<_, _> = corners.iter().map(|&it| (it, both.leaf_at(it))).collect();
    let mut islands = Vec::new();
    for start in corners {
        if !unvisited.contains_key(&start) {
            continue;
        }
        let joined = flood([start], usize::MAX, |corner| {
            let around = (0..9).map(|at| [at % 3 - 1, at / 3 - 1].map(|it| it * LEAF_SIDE as i64));
            let around = around.map(move |[x, y]| Cell::new(corner.x + x, corner.y + y));
            around.filter(|corner| unvisited.contains_key(corner))
        });
        let leaves: Vec<_> = joined.iter().filter_map(|it| unvisited.remove_entry(it)).collect();
        let squares =
            leaves.iter().map(|&(corner, node)| Square { node, level: LEAF_LEVEL, corner });
        let Some(bounds) = squares.filter_map(Square::bounds).reduce(Rect::union) else { continue };
        let mut island = Island { bounds, step: None, cells: Vec::new(), leaves: leaves.len() };
        if leaves.iter().all(|&(at, _)| before.leaf_at(at).is_same_leaf(after.leaf_at(at))) {
            island.step = Some([0; 2]);
        } else if leaves.len() <= SHIP_LEAVES {
            let [old, new] = [before, after].map(|board| {
                let cells =
                    leaves.iter().flat_map(|&(at, _)| cells_of(at, board.leaf_at(at).rows()));
                let mut cells: Vec<_> = cells.collect();
                cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
                cells
            });
            let mut steps = old.iter().zip(&new).map(|(old, new)| [new.x - old.x, new.y - old.y]);
            island.step =
                steps.next().filter(|&step| old.len() == new.len() && steps.all(|it| it == step));
            island.cells = island.step.map_or_else(Vec::new, |_| new);
        }
        islands.push(island);
    }
    islands
}

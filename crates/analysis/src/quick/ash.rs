//! Showing that a board has settled, by dividing it into clusters that never affect each other.
//!
//! Cells that share a neighbour start in one cluster. Clusters that come to share one as they run
//! are joined. One that does not repeat alone may be a part of something sparse, such as a pulsar, and
//! is joined to whatever is near it.

use vivarium_engine::{Cell, Grid, JobContext, Rect, Rule};

use super::shapes::{ShapeId, Shapes};
use crate::cells::{bounds, sorted};
use crate::lineage::DisjointSets;
use crate::motion::Motion;
use crate::moving_box::MovingBox;
use crate::state_cell::StateCell;

/// The time grows with the square of each of these, so a larger board is left to the exact census.
pub const MOST_CELLS: usize = 8192;
const MOST_CLUSTERS: usize = 1024;
/// A larger cluster that is near an edge is not worth running alone.
const LARGE_CLUSTER: usize = 48;
/// The times that clusters may be joined and looked up again.
const ROUNDS: usize = 5;
const STILL: Motion = Motion { period: 1, dx: 0, dy: 0 };
const END: u32 = u32::MAX;

/// How hard to try.
#[derive(Clone, Copy)]
pub struct Attempt {
    longest_period: u64,
    /// How far a cluster that does not repeat looks for its other parts, in ranges of the rule.
    reach: u64,
}

impl Attempt {
    /// For a board whose activity repeats with `period`. An object that comes back turned has up to
    /// four times that period.
    pub fn after(failures: u32, period: u64) -> Self {
        Self { longest_period: (4 * period) << failures, reach: 4 << failures.min(3) }
    }
}

struct Cluster {
    /// Its first cell's place in the list.
    first: u32,
    shape: ShapeId,
    /// Where the shape's origin is.
    origin: Cell,
    /// `None` if it does not repeat.
    period: Option<u64>,
    zone: MovingBox,
}

pub struct Ash {
    /// Sorted.
    pub cells: Vec<StateCell>,
    grid: Grid,
    range: u64,
    clusters: Vec<Cluster>,
    sets: DisjointSets,
    /// For each cell, the next of its cluster.
    links: Vec<u32>,
    members: Vec<StateCell>,
}

impl Ash {
    pub fn new(rule: &Rule) -> Self {
        let (cells, clusters, links, members) = Default::default();
        let (grid, range) = (rule.grid(), rule.range().into());
        Self { cells, grid, range, clusters, sets: DisjointSets::new(0), links, members }
    }

    /// Each cluster's shape, and where its origin is.
    pub fn shapes(&self) -> impl Iterator<Item = (ShapeId, Cell)> + Clone {
        self.clusters.iter().map(|cluster| (cluster.shape, cluster.origin))
    }

    /// Divides the cells, and says whether they have settled. It fails if a later attempt would do
    /// no better. Clusters that do not repeat add to `work`.
    pub async fn divide(
        &mut self,
        attempt: Attempt,
        shapes: &mut Shapes,
        work: &mut u64,
        cx: &JobContext,
    ) -> Option<bool> {
        (self.cells.len() <= MOST_CELLS).then_some(())?;
        shapes.forget_if_full();
        self.join_neighbours();
        for _ in 0..ROUNDS {
            *work += self.look_up(attempt, shapes, cx).await?;
            match self.join_near(shapes) {
                Some(true) => {}
                Some(false) => return Some(self.are_clear()),
                None => break,
            }
        }
        Some(false)
    }

    /// Whether the clusters, run back by so many `generations`, are these sorted cells.
    pub fn was(&self, cells: &[StateCell], generations: u64, shapes: &Shapes) -> bool {
        let time = -i128::from(generations);
        let cycles =
            self.shapes().flat_map(|(shape, origin)| shapes.cycle(shape).zip(Some(origin)));
        if cycles.clone().map(|(cycle, _)| cycle.population_at(time)).sum::<usize>() != cells.len()
        {
            return false;
        }
        let placed = cycles.flat_map(|(cycle, Cell { x, y })| {
            cycle.cells_at(time).filter_map(move |it| {
                Some(StateCell { cell: self.grid.resolve(it.moved(x, y).cell)?, ..it })
            })
        });
        sorted(placed) == cells
    }

    /// How far right and down `to` is, by the shortest way.
    fn way(&self, from: Cell, to: Cell) -> Cell {
        let way = Cell::new(to.x - from.x, to.y - from.y);
        if self.grid.is_torus() { self.grid.resolve(way).unwrap_or(way) } else { way }
    }

    fn join_neighbours(&mut self) {
        self.sets.reset(self.cells.len());
        let reach = 2 * self.range as i64;
        let side =
            |side: u32| if self.grid.is_torus() && side > 0 { side.into() } else { i64::MAX };
        let (width, height) = (side(self.grid.width()), side(self.grid.height()));
        for (index, from) in self.cells.iter().enumerate() {
            let mut join = |others: &[StateCell], first: usize, last_column: i64| {
                for (to, other) in
                    others.iter().take_while(|it| it.cell.x <= last_column).zip(first..)
                {
                    let rows = (to.cell.y - from.cell.y).abs();
                    if rows.min(height - rows) <= reach {
                        self.sets.join(index as u32, other as u32);
                    }
                }
            };
            join(&self.cells[index + 1..], index + 1, from.cell.x + reach);
            // Past a torus's last column come its first.
            join(&self.cells[..index], 0, (from.cell.x + reach).saturating_sub(width));
        }
    }

    /// Makes a cluster of each set, and gives the work of the largest that does not repeat. It fails
    /// if one that stays put may need an edge.
    async fn look_up(
        &mut self,
        attempt: Attempt,
        shapes: &mut Shapes,
        cx: &JobContext,
    ) -> Option<u64> {
        let mut work = 0;
        self.links.clear();
        self.links.resize(self.cells.len(), END);
        self.clusters.clear();
        // A set is named by its first member, so that is met last.
        for index in (0..self.cells.len()).rev() {
            let first = self.sets.find(index as u32) as usize;
            if first != index {
                self.links[index] = std::mem::replace(&mut self.links[first], index as u32);
                continue;
            }
            let origin = shapes.origin_for(self.cells[first].cell);
            self.members.clear();
            let mut next = first as u32;
            while let Some(&member) = self.cells.get(next as usize) {
                self.members.push(StateCell { cell: self.way(origin, member.cell), ..member });
                next = self.links[next as usize];
            }
            if self.grid.is_torus() {
                self.members.sort_unstable();
            }
            let loose_zone = || {
                let area = bounds(self.members.iter().copied())?.grown(attempt.reach * self.range);
                Some(MovingBox { area, velocity: STILL }.shifted(origin))
            };
            if self.members.len() > LARGE_CLUSTER && !self.fits(&loose_zone()?) {
                return None;
            }
            let (shape, cycle) = shapes.look_up(&self.members, attempt.longest_period, cx).await;
            let (period, zone) = match cycle {
                Some((period, zone)) => (Some(period), zone.shifted(origin)),
                None => {
                    work = work.max(Shapes::most_work(self.members.len(), attempt.longest_period));
                    (None, loose_zone()?)
                }
            };
            (zone.velocity.moves() || self.fits(&zone)).then_some(())?;
            self.clusters.push(Cluster { first: first as u32, shape, origin, period, zone });
        }
        (self.clusters.len() <= MOST_CLUSTERS).then_some(work)
    }

    /// Says whether it joined any. It fails if a cluster neither repeats nor has another near it.
    fn join_near(&mut self, shapes: &Shapes) -> Option<bool> {
        let mut has_joined = false;
        // Two still lifes that shared a neighbour would be one cluster already.
        for one in
            self.clusters.iter().filter(|it| it.period != Some(1) || it.zone.velocity.moves())
        {
            let mut is_alone = true;
            for other in &self.clusters {
                if one.zone.overlaps(&other.zone, self.grid)
                    && one.first != other.first
                    && self.belong_together(one, other, shapes)
                {
                    self.sets.join(one.first, other.first);
                    is_alone = false;
                }
            }
            if is_alone {
                one.period?;
            }
            has_joined |= !is_alone;
        }
        Some(has_joined)
    }

    /// For two whose zones overlap. Of those that stay put, the cells decide: in thick ash, boxes would
    /// grow until all was one cluster.
    fn belong_together(&self, one: &Cluster, other: &Cluster, shapes: &Shapes) -> bool {
        if one.period.is_none() || one.zone.velocity.moves() {
            return one.period.is_none() || one.zone.velocity == other.zone.velocity;
        }
        let placed = |cluster: &Cluster| {
            let Cell { x, y } = cluster.origin;
            shapes.envelope(cluster.shape).iter().map(move |it| Cell::new(it.x + x, it.y + y))
        };
        let is_near = |Cell { x, y }| x.unsigned_abs().max(y.unsigned_abs()) <= 2 * self.range;
        !other.zone.velocity.moves()
            && placed(one).any(|from| placed(other).any(|to| is_near(self.way(from, to))))
    }

    /// Whether no spaceship will meet an edge, or a cluster of another velocity.
    fn are_clear(&self) -> bool {
        let zones = || self.clusters.iter().map(|cluster| &cluster.zone);
        let ash = zones().filter(|zone| !zone.velocity.moves()).map(|zone| zone.area);
        let ash = ash.reduce(Rect::union).map(|area| MovingBox { area, velocity: STILL });
        let is_clear = |ship: &MovingBox| {
            let has_left = ash.is_some_and(|ash| ship.crosses(&ash, self.grid).is_none());
            let mut others = zones().filter(|zone| !has_left || zone.velocity.moves());
            others.all(|other| ship.crosses(other, self.grid).is_none())
        };
        zones().filter(|zone| zone.velocity.moves()).all(|ship| self.fits(ship) && is_clear(ship))
    }

    /// Whether a cluster does on the bounded grid what it does on an endless one.
    fn fits(&self, zone: &MovingBox) -> bool {
        if !self.grid.is_bounded() {
            return true;
        }
        // A zone includes the neighbours. Those beyond a wall are never born, and do no harm.
        let margin = if self.grid.wraps() { 0 } else { self.range };
        let room = MovingBox { area: self.grid.area().grown(margin), velocity: STILL };
        (0..2).all(|axis| {
            let ([first, last], [least, most]) = (zone.span(axis), room.span(axis));
            match i64::from([self.grid.width(), self.grid.height()][axis]) {
                0 => true,
                side if self.grid.is_torus() => last - first < side,
                _ => zone.speed(axis) == 0.0 && least <= first && last <= most,
            }
        })
    }
}

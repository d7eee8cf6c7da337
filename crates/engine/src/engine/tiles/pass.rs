//! One pass over the tiles that are awake, in slices between which the budget is checked.

use super::ageing::Ageing;
use super::geometry::{Place, Rows, Stride};
use super::repeats::Repeats;
use super::store::{BitStore, NOTHING, Sides};
use super::tiny::TinyCache;
use super::visit::{Batch, Contents, Shared, Visit};
use crate::engine::kernel::{Kernel, Simd};
use crate::engine::sharing::Sharing;
use crate::pattern::set_bits;
use crate::{Budget, Halt, Limit, Rule};

/// The visits that one thread makes between two checks of the budget.
const SLICE: usize = 512;
/// What a slice costs apart from its visits.
const PASS_EFFORT: u64 = 100;
/// A longer pass does not fit in a processor's cache.
const CACHED_VISITS: usize = 1 << 14;
/// A shorter run does not repay setting up [`Repeats`].
const VISITS_BEFORE_REPEATS: u64 = 20_000;

#[derive(Default)]
pub struct Pass {
    /// `None` between passes.
    stride: Option<Stride>,
    visits: Vec<Visit>,
    done: usize,
    /// The visits that found an empty window.
    idle: Vec<u32>,
    since_check: usize,
}

impl Pass {
    pub fn is_under_way(&self) -> bool {
        self.stride.is_some()
    }

    /// The visits left in this pass, and roughly how many passes `generations` will take.
    pub fn work_ahead(&self, generations: u128) -> (usize, u128) {
        (self.visits.len() - self.done, generations / 8 + generations % 8)
    }

    /// Whether a third of the last pass's visits were to tiny patterns, such as lone gliders.
    pub fn is_sparse(&self) -> bool {
        let tiny = self.visits.iter().filter(|visit| visit.window == Contents::Tiny);
        3 * tiny.count() > self.visits.len()
    }

    /// Whether a slice's worth of work has been done since this last returned true.
    pub fn is_budget_check_due(&mut self) -> bool {
        let due = self.since_check >= SLICE;
        self.since_check *= usize::from(!due);
        due
    }
}

/// Runs passes over a board, and counts their work.
pub struct Stepper {
    pub kernel: Kernel,
    tiny_cache: TinyCache,
    /// The same for the next generation, if the rule alternates.
    next_phase: Option<(Kernel, TinyCache)>,
    pub repeats: Option<Repeats>,
    ageing: Option<Ageing>,
    pub sharing: Sharing,
    pub pass: Pass,
    /// Tiles visited since the engine was built, in long and short strides.
    pub visits: [u64; 2],
    pub effort: u64,
    /// Unlike the effort, this does not depend on the threads, and allows for the rule and for
    /// cache misses.
    pub cost: u64,
    /// The places of the last pass's tiles, while work is watched.
    pub work: Option<Vec<Place>>,
}

impl Stepper {
    pub fn new(rule: &Rule, simd: Simd, threads: usize) -> Self {
        let (kernel, ageing) = (Kernel::with_simd(rule, simd), Ageing::of(rule));
        let next_phase = || (Kernel::with_simd(&rule.at(1), simd), TinyCache::default());
        Self {
            sharing: Sharing::new(threads, kernel.relative_cost() * Ageing::slowness(ageing)),
            kernel,
            tiny_cache: TinyCache::default(),
            next_phase: rule.alternates().then(next_phase),
            repeats: None,
            ageing,
            pass: Pass::default(),
            visits: [0; 2],
            effort: 0,
            cost: 0,
            work: None,
        }
    }

    /// A visit's cost, relative to two states.
    pub fn slowness(&self) -> usize {
        Ageing::slowness(self.ageing)
    }

    /// Starts a pass, unless one of at most `stride` is under way.
    pub fn prepare(&mut self, board: &mut BitStore, stride: Stride) {
        if self.pass.stride == Some(Stride::Long) && stride == Stride::Short {
            self.abandon_pass(board);
        }
        let pass = &mut self.pass;
        if pass.is_under_way() {
            return;
        }
        std::mem::swap(&mut board.awake, &mut board.visiting);
        if stride == Stride::Short {
            board.visiting.add_all(&board.stale);
        }
        pass.visits.clear();
        pass.idle.clear();
        board.visiting.iter().for_each(|tile| pass.visits.push(Visit::to(tile)));
        (pass.stride, pass.done) = (Some(stride), 0);
        self.update_repeats(board);
    }

    /// Keeps [`Repeats`] only where it pays, and while the tiles leave room for it.
    fn update_repeats(&mut self, board: &BitStore) {
        let is_wanted = self.kernel.relative_cost() > 1
            && self.next_phase.is_none()
            && self.ageing.is_none()
            && self.visits[Stride::Long as usize] > VISITS_BEFORE_REPEATS
            && board.spare_bytes() > 2 * Repeats::BYTES;
        self.repeats = is_wanted.then(|| self.repeats.take().unwrap_or_default());
    }

    /// Gives up the pass that is under way, if there is one. Only backs have been written.
    pub fn abandon_pass(&mut self, board: &mut BitStore) {
        if self.pass.stride.take().is_some() {
            board.awake.add_all(&board.visiting);
            board.stale.add_all(&board.visiting);
            board.visiting.clear();
        }
    }

    /// Works on the pass that is under way, and returns its stride once it is finished.
    pub fn resume(&mut self, board: &mut BitStore, budget: Budget) -> Result<Stride, Halt> {
        let stride = self.pass.stride.expect("a pass has been prepared");
        loop {
            if let Err(limit) = self.visit_slice(board, stride) {
                self.abandon_pass(board);
                return Err(Halt::Limit(limit));
            }
            if self.pass.done == self.pass.visits.len() {
                self.finish_pass(board, stride);
                return Ok(stride);
            }
            if budget.is_spent() {
                return Err(Halt::OutOfTime);
            }
        }
    }

    fn visit_slice(&mut self, board: &mut BitStore, stride: Stride) -> Result<(), Limit> {
        let effort = stride.effort() * self.slowness() as f64;
        let Self { pass, kernel, tiny_cache, sharing, .. } = self;
        let pass_length = pass.visits.len();
        let count = (pass_length - pass.done).min(SLICE * sharing.slices_at_once());
        let visits = &mut pass.visits[pass.done..][..count];
        pass.done += count;
        pass.since_check += count + 1;
        self.visits[stride as usize] += count as u64;
        self.effort += PASS_EFFORT + (count as f64 * effort / sharing.speed_up(count)) as u64;
        let misses = if pass_length > CACHED_VISITS { 2.0 } else { 1.0 };
        let slowness = misses + (kernel.relative_cost() - 1) as f64;
        self.cost += PASS_EFFORT + (count as f64 * effort * slowness) as u64;

        let (fronts, backs) = fronts_and_backs(&mut board.sides, board.front);
        let planes = board.planes.iter_mut().map(|sides| fronts_and_backs(sides, board.front));
        let (plane_fronts, plane_backs): (Vec<_>, _) = planes.unzip();
        let shared = Shared {
            kernel,
            next_kernel: self.next_phase.as_ref().map_or(kernel, |(kernel, _)| kernel),
            ageing: self.ageing,
            tiny_cache,
            repeats: self.repeats.as_ref().filter(|_| stride == Stride::Long),
            tile_index: &board.tile_index,
            fronts,
            plane_fronts: &plane_fronts,
            stale: &board.stale,
            stride,
        };
        sharing.share(Batch { shared, visits, backs, plane_backs, first_back: 0 });

        for &visit in &*visits {
            if visit.window == Contents::Nothing {
                pass.idle.push(visit.tile);
            }
            board.wake_changed(visit)?;
        }
        Ok(())
    }

    /// Makes the new generation the current one. Nothing here can fail.
    fn finish_pass(&mut self, board: &mut BitStore, stride: Stride) {
        let pass = &mut self.pass;
        match stride {
            Stride::Long => {
                // An unchanged tile's sides are equal, so it does no harm to swap those too.
                for [even, odd] in [&mut board.sides].into_iter().chain(&mut board.planes) {
                    for tile in pass.visits.iter().map(|visit| visit.tile as usize) {
                        std::mem::swap(&mut even[tile], &mut odd[tile]);
                    }
                }
                board.stale.add_all(&board.visiting);
            }
            Stride::Short => {
                board.front ^= 1;
                board.stale.clear();
                if let Some((kernel, tiny_cache)) = &mut self.next_phase {
                    std::mem::swap(kernel, &mut self.kernel);
                    std::mem::swap(tiny_cache, &mut self.tiny_cache);
                }
            }
        }
        board.uncounted.add_all(&board.visiting);
        board.unsaved.add_all(&board.visiting);
        if let Some(work) = &mut self.work {
            work.clear();
            work.extend(board.visiting.iter().map(|tile| board.tile_index.places[tile]));
        }
        board.visiting.clear();
        pass.idle.iter().for_each(|&tile| board.free_if_idle(tile as usize));
        pass.stride = None;
    }
}

fn fronts_and_backs([even, odd]: &mut Sides, front: usize) -> (&[Box<Rows>], &mut [Box<Rows>]) {
    if front == 0 { (even, odd) } else { (odd, even) }
}

impl BitStore {
    /// Wakes the tiles whose windows a visit has changed.
    #[inline]
    fn wake_changed(&mut self, visit: Visit) -> Result<(), Limit> {
        let tile = visit.tile as usize;
        if self.tile_index.links[tile].on_edge {
            if visit.passed_limit {
                return Err(Limit::Coordinates);
            }
            let mut around = self.tile_index.edges.around(self.tile_index.places[tile]);
            if visit.changed() {
                around.try_for_each(|place| self.wake_place(place))?;
            }
            return Ok(());
        }
        for direction in set_bits(visit.changed_windows.into()) {
            match self.tile_index.links[tile].tiles[direction as usize] as usize {
                NOTHING => {
                    self.wake_place(self.tile_index.places[tile].towards(direction as usize))?
                }
                neighbour => self.awake.insert(neighbour),
            }
        }
        Ok(())
    }
}

//! One step of 2^stride generations, from one board to the next.

use rustc_hash::FxHashMap;

use super::collector::Held;
use super::item::{EMPTY, Id};
use super::round::Method;
use super::store::{Leaf, Root, Store, Writer};
use super::work::SLICE_EFFORT;
use super::worker_set::{IsTime, WorkerSet};

/// A board in the store.
#[derive(Clone, Copy)]
pub struct LayeredRoot {
    pub whole: Root,
    /// The same cells, as StreamLife has sorted them. HashLife leaves the upper layer empty.
    layers: [Root; 2],
}

impl LayeredRoot {
    pub const fn of(whole: Root) -> Self {
        Self { whole, layers: [whole, Root::EMPTY] }
    }

    pub fn held(self) -> impl Iterator<Item = Held> {
        self.layers.into_iter().chain([self.whole]).flat_map(Root::held)
    }
}

impl Root {
    pub fn held(self) -> [Held; 4] {
        self.quadrants.map(|id| (id, self.level - 1))
    }
}

/// A step in progress.
pub struct PendingStep {
    pub stride: u32,
    /// The board's layers, which are padded up to `level`.
    layers: [Root; 2],
    level: u32,
    /// The branch for the padded board.
    top: Option<Id>,
    /// The layers of its result, once that is known.
    result: Option<[Id; 2]>,
    merge: Merge,
}

impl PendingStep {
    pub fn new(LayeredRoot { whole, layers }: LayeredRoot, stride: u32) -> Self {
        // The result is the middle half, and cells move at most one place a generation.
        let level = (whole.level + 2).max(stride + 3);
        Self { stride, layers, level, top: None, result: None, merge: Merge::default() }
    }

    /// Whether the workers are on this step, and not on an earlier one that was given up.
    pub fn has_begun(&self) -> bool {
        self.top.is_some()
    }

    /// Every square that the step still needs, apart from the workers'.
    pub fn held(&self) -> impl Iterator<Item = Held> {
        (self.layers.into_iter().flat_map(Root::held))
            .chain(self.top.map(|top| (top, self.level)))
            .chain(self.result.into_iter().flatten().map(|layer| (layer, self.level - 1)))
            .chain(self.merge.unions.iter().map(|(&(_, level), &union)| (union, level)))
    }

    /// Does some of the work, and gives the new board if that was the last.
    pub fn run<M: Method>(
        &mut self,
        store: &Store<M::Leaf>,
        workers: &mut WorkerSet<M>,
        is_time: IsTime,
    ) -> Option<LayeredRoot> {
        if self.top.is_none() {
            workers.stop();
            self.top = self.pad(&mut workers.writer(store));
        }
        if self.result.is_none() {
            let top = &store.branches[self.top?];
            if !top.is_solved() {
                workers.run(store, self.top?, is_time);
            }
            self.result = top.is_solved().then(|| store.layers(top.result()));
        }
        let (layers, level) = (self.result?, self.level - 1);
        workers.stop();
        self.merge.allowance = SLICE_EFFORT;
        let whole = self.merge.union(&mut workers.writer(store), layers, level);
        workers.work_mut().effort += SLICE_EFFORT - self.merge.allowance;
        let trimmed = |square| store.trimmed(square, level);
        Some(LayeredRoot { whole: trimmed(whole?), layers: layers.map(trimmed) })
    }

    /// The branch for the padded board, unless the store fills up first.
    fn pad<L: Leaf>(&mut self, writer: &mut Writer<L>) -> Option<Id> {
        for layer in self.layers.iter_mut().filter(|layer| layer.quadrants != [EMPTY; 4]) {
            while layer.level < self.level {
                *layer = writer.has_room().then(|| writer.padded(*layer))?;
            }
        }
        writer.has_room().then(|| {
            let squares = self.layers.map(|layer| layer.quadrants);
            let layers = writer.branches_for(squares, self.level, self.stride);
            writer.overlay(layers, self.level, self.stride)
        })
    }
}

/// Two layers that are being made into one tree. Each slice starts again from the root, and skips
/// what is already done.
#[derive(Default)]
struct Merge {
    unions: FxHashMap<([Id; 2], u32), Id>,
    /// The squares that this slice may still make.
    allowance: u64,
}

impl Merge {
    fn union<L: Leaf>(
        &mut self,
        writer: &mut Writer<L>,
        layers: [Id; 2],
        level: u32,
    ) -> Option<Id> {
        if let [alone, EMPTY] | [EMPTY, alone] = layers {
            return Some(alone);
        }
        if let Some(&union) = self.unions.get(&(layers, level)) {
            return Some(union);
        }
        let (store, mut quadrants) = (writer.store, [EMPTY; 4]);
        if level > L::LEVEL {
            for (index, quadrant) in quadrants.iter_mut().enumerate() {
                let parts = layers.map(|layer| store.branches[layer].quadrants[index]);
                *quadrant = self.union(writer, parts, level - 1)?;
            }
        }
        self.allowance = self.allowance.checked_sub(1).filter(|_| writer.has_room())?;
        let union = match level > L::LEVEL {
            true => writer.square(quadrants, level),
            false => writer.leaf(&store.leaves[layers[0]].with(&store.leaves[layers[1]])),
        };
        self.unions.insert((layers, level), union);
        Some(union)
    }
}

//! StreamLife: HashLife for boards on which streams of gliders pass each other.
//!
//! A self-constructing machine keeps its recipe as a long stream of gliders, which flies out and
//! back. Either stream alone is easy for HashLife: it shows the same squares again and again. But a
//! square that holds a piece of both is new each time, since one slides past the other. With n
//! gliders each way there are n² such squares, in none of which anything happens.
//!
//! So the board is kept in two *layers*, each a tree in HashLife's store. Whenever a window is
//! stepped, the gliders that head upwards are sorted into the upper layer (`window`). A square is
//! then a *pair* of squares. If the two never come near each other, its result is simply their two
//! results, and the n² squares are never made. If they may meet, the recursion goes on in both
//! layers at once, down to the windows, where the layers are laid together and stepped.
//!
//! To know that they never meet, every result carries its *lanes*: the diagonals that any live cell
//! came near while it was being worked out (`lanes`). That is a proof under any rule and for any
//! cells, so sorting them badly can only cost time. Adam P. Goucher had the idea of separating
//! streams, in 2018.

mod crossings;
mod lanes;
mod window;

pub use crossings::shares_of_crossings;
use lanes::Lanes;
use window::Trace;

use super::bit_leaf::{BitLeaf, joined};
use super::branch::{Branch, Outcome};
use super::item::{EMPTY, Id};
use super::round::{Method, Round, Stage, Tools, assemble, four, is_last, nine};
use super::store::{Leaf, Store, Writer};
use crate::EngineKind;
use crate::engine::hints::prefetch;

/// The effort that noting lanes and sorting add to stepping a window.
const TRACE_EFFORT: u64 = 4;

/// A branch that StreamLife is working out.
#[derive(Clone, Copy)]
pub struct Streams {
    /// Its results are those in the lower layer.
    round: Round,
    upper: [Id; 9],
    /// The lanes of all the parts so far.
    lanes: Lanes,
}

impl Method for Streams {
    type Leaf = BitLeaf;

    const KIND: EngineKind = EngineKind::StreamLife;
    const BOTTOM_LEVEL: u32 = BitLeaf::WINDOW_LEVEL;
    const TAKES_NOTES: bool = true;

    fn open(tools: &mut Tools<BitLeaf>, id: Id) -> Self {
        let store = tools.writer.store;
        let branch = &store.branches[id];
        let Some(layers) = layers_that_may_pass(store, branch) else {
            return Self::together(tools, branch);
        };
        let mut apart = Self::new(Stage::Apart, branch.level(), Lanes::default());
        for (index, layer) in layers.into_iter().enumerate() {
            apart.ask(store, index, layer);
        }
        apart
    }

    #[inline(always)]
    fn round(&self) -> &Round {
        &self.round
    }

    #[inline(always)]
    fn accept(&mut self, store: &Store<BitLeaf>, index: usize, part: Id) {
        let layers = store.layers(store.branches[part].result());
        self.take(index, layers, Lanes::read(store, part));
    }

    fn close(&mut self, tools: &mut Tools<BitLeaf>, id: Id) -> bool {
        let store = tools.writer.store;
        let branch = &store.branches[id];
        let (stage, level) = (self.round.stage, branch.level());
        let results = [self.round.parts, self.upper];
        let layers = if stage == Stage::Apart {
            let [first, second] = [0, 1].map(|index| results.map(|layer| layer[index]));
            // Their lanes have grown by now to all that they ever come near.
            let have_passed = layers_that_may_pass(store, branch).is_some();
            let Some(layers) = side_by_side(first, second).filter(|_| have_passed) else {
                *self = Self::together(tools, branch);
                return false;
            };
            tools.work.passings += 1;
            layers
        } else if is_last(stage, branch) {
            results.map(|layer| unless_empty(layer, EMPTY, |it| assemble(tools, stage, it, level)))
        } else {
            let writer = &mut tools.writer;
            let parts =
                results.map(|layer| unless_empty(layer, [EMPTY; 4], |it| four(writer, it, level)));
            *self = Self::new(Stage::Four, level, self.lanes);
            self.look_up(tools, parts, level);
            return false;
        };
        finish(&mut tools.writer, id, layers, self.lanes);
        true
    }

    fn solve(tools: &mut Tools<BitLeaf>, id: Id, corner: Option<[u64; 2]>) {
        let store = tools.writer.store;
        let window = &store.branches[id];
        if let Some(layers) = layers_that_may_pass(store, window) {
            for layer in layers.into_iter().filter(|&layer| !store.branches[layer].is_solved()) {
                Self::solve(tools, layer, corner);
            }
            if let Some((layers, lanes)) = passing(store, layers) {
                return finish(&mut tools.writer, id, layers, lanes);
            }
        }
        let rows_of = |id: Id| joined(store.window(store.branches[id].quadrants));
        let start = match window.layers() {
            Some(layers) => {
                let [lower, upper] = layers.map(rows_of);
                std::array::from_fn(|y| lower[y] | upper[y])
            }
            None => rows_of(id),
        };
        let generations = 1 << window.stride();
        tools.work.note_window::<BitLeaf>(generations, corner);
        tools.work.effort += TRACE_EFFORT;
        let (leaves, lanes) = tools.stepper.run(Trace { start: &start, generations });
        let layers = [0, 1].map(|layer| tools.writer.leaf(&leaves[layer]));
        finish(&mut tools.writer, id, layers, lanes);
    }

    fn more_results(&self) -> &[Id] {
        &self.upper
    }
}

impl Streams {
    #[inline(always)]
    fn new(stage: Stage, level: u32, lanes: Lanes) -> Self {
        Self { round: Round::new(stage, level), upper: [EMPTY; 9], lanes }
    }

    /// The first round of HashLife's recursion, in both layers at once.
    fn together(tools: &mut Tools<BitLeaf>, branch: &Branch) -> Self {
        let (store, writer) = (tools.writer.store, &mut tools.writer);
        let parts = match branch.layers() {
            Some(layers) => layers.map(|layer| nine(writer, &store.branches[layer])),
            None => [nine(writer, branch), [EMPTY; 9]],
        };
        let mut together = Self::new(Stage::Nine, branch.level(), Lanes::default());
        together.look_up(tools, parts, branch.stride());
        together
    }

    /// Asks for the result of each part. Layers that are known to pass need no pair.
    #[inline(always)]
    fn look_up<const N: usize>(
        &mut self,
        Tools { writer, work, .. }: &mut Tools<BitLeaf>,
        [lower, upper]: [[Id; N]; 2],
        stride: u32,
    ) {
        let (store, level) = (writer.store, self.round.part_level());
        lower.into_iter().chain(upper).for_each(|id| prefetch(&store.more_notes[id]));
        for (index, layers) in std::iter::zip(lower, upper).map(<[Id; 2]>::from).enumerate() {
            if let [alone, EMPTY] | [EMPTY, alone] = layers {
                self.ask(store, index, alone);
            } else if let Some((layers, lanes)) = passing(store, layers) {
                work.passings += 1;
                self.take(index, layers, lanes);
            } else {
                self.ask(store, index, writer.overlay(layers, level, stride));
            }
        }
    }

    #[inline(always)]
    fn ask(&mut self, store: &Store<BitLeaf>, index: usize, id: Id) {
        if id == EMPTY {
            return;
        }
        let part = &store.branches[id];
        store.count_use(part);
        if part.is_solved() {
            self.accept(store, index, id);
        } else {
            self.round.parts[index] = id;
            self.round.waiting |= 1 << index;
        }
    }

    #[inline(always)]
    fn take(&mut self, index: usize, layers: [Id; 2], lanes: Lanes) {
        [self.round.parts[index], self.upper[index]] = layers;
        self.round.waiting &= !(1 << index);
        self.lanes = self.lanes | lanes.moved(self.round.offset(index));
    }
}

#[inline(always)]
fn unless_empty<T>(results: [Id; 9], nothing: T, work: impl FnOnce([Id; 9]) -> T) -> T {
    if results == [EMPTY; 9] { nothing } else { work(results) }
}

/// The lanes that a square's cells are known to come near: at least those that they start in.
fn footprint(store: &Store<BitLeaf>, id: Id) -> Lanes {
    let branch = &store.branches[id];
    let mut lanes = Lanes::read(store, id);
    if id == EMPTY || !lanes.is_empty() {
        return lanes;
    }
    if branch.level() == BitLeaf::WINDOW_LEVEL {
        lanes = Lanes::of(&joined(store.window(branch.quadrants)));
    } else {
        for (index, quadrant) in (0u64..).zip(branch.quadrants) {
            if !lanes.is_everything() {
                let offset = [index & 1, index >> 1].map(|it| it.unbounded_shl(branch.level() - 1));
                lanes = lanes | footprint(store, quadrant).moved(offset);
            }
        }
    }
    lanes.add_to(store, id);
    lanes
}

/// The layers of a pair that start in different lanes. Working out any others by themselves would
/// be a waste: a machine without its input has a future that the board never sees.
fn layers_that_may_pass(store: &Store<BitLeaf>, branch: &Branch) -> Option<[Id; 2]> {
    (branch.layers())
        .filter(|&[lower, upper]| footprint(store, upper).is_clear_of(footprint(store, lower)))
}

/// The result and lanes of two branches together, if both are solved and they never meet.
#[inline(always)]
fn passing(store: &Store<BitLeaf>, layers: [Id; 2]) -> Option<([Id; 2], Lanes)> {
    let [lower, upper] = layers.map(|layer| &store.branches[layer]);
    let results = [lower.result(), upper.result()];
    let lanes = layers.map(|layer| Lanes::read(store, layer));
    if results.contains(&Outcome::UNKNOWN) || !lanes[0].is_clear_of(lanes[1]) {
        return None;
    }
    store.count_use(lower);
    store.count_use(upper);
    let layers = side_by_side(store.layers(results[0]), store.layers(results[1]))?;
    Some((layers, lanes[0] | lanes[1]))
}

/// The layers of two results together, unless trees would have to be merged.
#[inline(always)]
fn side_by_side(first: [Id; 2], second: [Id; 2]) -> Option<[Id; 2]> {
    match (first, second) {
        (alone, [EMPTY, EMPTY]) | ([EMPTY, EMPTY], alone) => Some(alone),
        ([EMPTY, upper], [lower, EMPTY]) => Some([lower, upper]),
        ([lower, EMPTY] | [EMPTY, lower], [upper, EMPTY] | [EMPTY, upper]) => Some([lower, upper]),
        _ => None,
    }
}

/// Sets a branch's result. Its lanes come first, for whoever sees the result.
fn finish(writer: &mut Writer<BitLeaf>, id: Id, layers: [Id; 2], lanes: Lanes) {
    let branch = &writer.store.branches[id];
    let level = branch.level() - 1;
    lanes.add_to(writer.store, id);
    branch.set_result(match layers {
        [lower, EMPTY] => Outcome(lower),
        [EMPTY, upper] => Outcome::upper(upper),
        _ => Outcome::pair(writer.overlay(layers, level, level)),
    });
}

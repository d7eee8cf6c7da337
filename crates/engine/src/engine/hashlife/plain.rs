//! HashLife's own method: every result is one square.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::branch::Outcome;
use super::item::Id;
use super::round::{Method, Round, Stage, Tools, assemble, four, is_last, nine};
use super::store::{Leaf, Store, Writer};
use crate::EngineKind;
use crate::engine::hints::prefetch;

/// A branch that plain HashLife is working out.
#[derive(Clone, Copy)]
pub struct Plain<L>(Round, PhantomData<L>);

impl<L: Leaf> Method for Plain<L> {
    type Leaf = L;

    const KIND: EngineKind = EngineKind::HashLife;
    const BOTTOM_LEVEL: u32 = L::WINDOW_LEVEL + 1;
    const TAKES_NOTES: bool = false;

    #[inline(always)]
    fn open(Tools { writer, .. }: &mut Tools<L>, id: Id) -> Self {
        let branch = &writer.store.branches[id];
        let round = look_up(nine(writer, branch), branch.level(), writer);
        prefetch_quadrants(writer.store, &round);
        Self(round, PhantomData)
    }

    #[inline(always)]
    fn round(&self) -> &Round {
        &self.0
    }

    #[inline(always)]
    fn accept(&mut self, store: &Store<L>, index: usize, part: Id) {
        self.0.parts[index] = store.branches[part].result().0;
        self.0.waiting &= !(1 << index);
    }

    #[inline(always)]
    fn close(&mut self, tools: &mut Tools<L>, id: Id) -> bool {
        let (Self(round, _), store) = (self, tools.writer.store);
        let (branch, level) = (&store.branches[id], round.level.into());
        if is_last(round.stage, branch) {
            branch.set_result(Outcome(assemble(tools, round.stage, round.parts, level)));
            return true;
        }
        *round = look_up(four(&mut tools.writer, round.parts, level), level, &tools.writer);
        prefetch_quadrants(store, round);
        false
    }

    fn solve(tools: &mut Tools<L>, id: Id, corner: Option<[u64; 2]>) {
        let (store, level) = (tools.writer.store, Self::BOTTOM_LEVEL);
        let branch = &store.branches[id];
        let generations = 1 << branch.stride().min(L::WINDOW_LEVEL - 2);
        let mut round = look_up(nine(&mut tools.writer, branch), level, &tools.writer);
        step_windows(tools, &mut round, generations, corner);
        if !is_last(Stage::Nine, branch) {
            round = look_up(four(&mut tools.writer, round.parts, level), level, &tools.writer);
            step_windows(tools, &mut round, generations, corner);
        }
        branch.set_result(Outcome(assemble(tools, round.stage, round.parts, level)));
    }
}

#[inline(always)]
fn look_up<L: Leaf, const N: usize>(branches: [Id; N], level: u32, writer: &Writer<L>) -> Round {
    let store = writer.store;
    let mut round = Round::new(if N == 4 { Stage::Four } else { Stage::Nine }, level);
    for (index, id) in branches.into_iter().enumerate() {
        let branch = &store.branches[id];
        store.count_use(branch);
        let result = branch.result();
        let waits = result == Outcome::UNKNOWN;
        round.parts[index] = select_unpredictable(waits, id, result.0);
        round.waiting |= u32::from(waits) << index;
    }
    round
}

#[inline(always)]
fn prefetch_quadrants<L: Leaf>(store: &Store<L>, round: &Round) {
    for index in round.waiting() {
        for quadrant in store.branches[round.parts[index]].quadrants {
            prefetch(&store.branches[quadrant]);
        }
    }
}

/// Computes the waiting parts of a round with the kernel. Each result's hash bucket is prefetched
/// while the next part is stepped.
fn step_windows<L: Leaf>(
    Tools { writer, stepper, work }: &mut Tools<L>,
    round: &mut Round,
    generations: u32,
    corner: Option<[u64; 2]>,
) {
    let store = writer.store;
    for index in round.waiting() {
        work.note_window::<L>(generations, corner.map(|corner| round.corner_of(index, corner)));
        for leaf in store.branches[round.parts[index]].quadrants {
            store.leaves[leaf].prefetch();
        }
    }
    let mut record = |round: &mut Round, index: usize, leaf: &L, hash: u64| {
        let result = writer.hashed_leaf(leaf, hash);
        store.branches[round.parts[index]].set_result(Outcome(result));
        round.parts[index] = result;
    };
    let mut previous = None;
    for index in round.waiting() {
        let window = store.window(store.branches[round.parts[index]].quadrants);
        let leaf = L::step(stepper, window, generations);
        let hash = leaf.hash();
        prefetch(store.leaves.bucket(hash));
        if let Some((index, leaf, hash)) = previous.replace((index, leaf, hash)) {
            record(round, index, &leaf, hash);
        }
    }
    if let Some((index, leaf, hash)) = previous {
        record(round, index, &leaf, hash);
    }
}

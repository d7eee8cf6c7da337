//! One thread's walk through the recursion, on an explicit stack so that it can pause.
//!
//! There is no queue of tasks. Every worker starts at the top, and *claims* a large branch before it
//! works on it. One that meets a claimed part goes on to the next. When all the parts that it waits
//! for are claimed, it goes down into one as a *helper*, and looks for unclaimed parts there. So
//! workers meet only in the branches that both need, and each takes the largest work in sight.
//!
//! A worker never depends on another. If it has waited long, it does the claimed work itself: the
//! other may have lost its core, or its step may have been given up.

use super::collector::Held;
use super::item::Id;
use super::round::{Method, Round, Tools};
use super::store::{Adders, Leaf, Store, Writer};
use super::work::Work;
use crate::Rule;

/// Branches from this many levels above a window are claimed. Smaller ones take about as long as
/// passing a cache line from one core to another.
const CLAIMED_HEIGHT: u32 = 2;
/// How often a worker looks in vain for something to do before it ignores a claim.
const PATIENCE: u8 = 24;

/// A branch that is being worked out.
struct Frame<M> {
    branch: Id,
    method: M,
    /// The part that is being worked on.
    current: u8,
    /// Whether the branch is another worker's.
    is_help: bool,
    /// A bit for each claimed part that has been searched for work.
    searched: u16,
    waits: u8,
}

type Stack<M> = Vec<Frame<M>>;

/// What to do about the parts that are waiting.
enum Choice {
    Part { index: usize, is_help: bool },
    Leave,
    Wait,
}

/// It has its cache lines to itself.
#[repr(align(128))]
pub struct Worker<M: Method> {
    pub adders: Adders,
    pub work: Work,
    stepper: <M::Leaf as Leaf>::Stepper,
    stack: Stack<M>,
    /// Half of the workers take parts in the opposite order, since neighbours need the same work.
    goes_backwards: bool,
}

impl<M: Method> Worker<M> {
    pub fn new(rule: &Rule, number: usize) -> Self {
        let (adders, work, stack) = Default::default();
        Self {
            adders,
            work,
            stepper: M::Leaf::stepper(rule),
            stack,
            goes_backwards: number % 2 == 1,
        }
    }

    /// Drops the work in progress.
    pub fn stop(&mut self) {
        self.stack.clear();
    }

    /// Every square that the work in progress still needs.
    pub fn held(&self) -> impl Iterator<Item = Held> {
        self.stack.iter().flat_map(|Frame { branch, method, .. }| {
            let round = method.round();
            let level = move |index: usize| round.part_level() - 1 + (round.waiting >> index & 1);
            let parts = (0..9).map(move |index| (round.parts[index], level(index)));
            let more = method.more_results().iter().map(|&id| (id, round.part_level() - 1));
            parts.chain(more).chain([(*branch, round.level.into())])
        })
    }

    /// Works on the branch `top` until the effort reaches `until`. False if it stopped sooner,
    /// because the branch is solved or the store is full.
    pub fn run<const IS_SHARED: bool>(
        &mut self,
        store: &Store<M::Leaf>,
        top: Id,
        until: u64,
    ) -> bool {
        let Self { adders, work, stepper, stack, goes_backwards } = self;
        let tools = &mut Tools { writer: Writer::new(store, adders, IS_SHARED), stepper, work };
        while tools.work.effort < until {
            if !tools.writer.has_room() {
                return false;
            }
            tools.work.effort += 1;
            let Some(frame) = stack.last_mut() else {
                if store.branches[top].is_solved() {
                    return false;
                }
                open(stack, tools, top, false);
                continue;
            };
            let waiting = frame.method.round().waiting;
            if waiting == 0 {
                close(stack, tools);
                continue;
            }
            let choice = match IS_SHARED {
                true => frame.choose(store, *goes_backwards),
                false => Choice::Part { index: first(waiting, false), is_help: false },
            };
            match choice {
                Choice::Part { index, is_help } => work_on(stack, tools, index, is_help),
                Choice::Leave => drop(stack.pop()),
                Choice::Wait => (0..8).for_each(|_| std::hint::spin_loop()),
            }
        }
        true
    }
}

#[inline(always)]
fn open<M: Method>(stack: &mut Stack<M>, tools: &mut Tools<M::Leaf>, branch: Id, is_help: bool) {
    let method = M::open(tools, branch);
    stack.push(Frame { branch, method, current: 0, is_help, searched: 0, waits: 0 });
}

/// Ends the top frame's round, and the frame too if that was its last.
#[inline(always)]
fn close<M: Method>(stack: &mut Stack<M>, tools: &mut Tools<M::Leaf>) {
    let (store, Some(frame)) = (tools.writer.store, stack.last_mut()) else { return };
    let branch = frame.branch;
    (frame.searched, frame.waits) = (0, 0);
    if frame.method.close(tools, branch) {
        stack.pop();
        if let Some(Frame { method, current, .. }) = stack.last_mut() {
            method.accept(store, usize::from(*current), branch);
        }
    }
}

/// Solves a part of the top frame, or opens a frame for it.
#[inline(always)]
fn work_on<M: Method>(
    stack: &mut Stack<M>,
    tools: &mut Tools<M::Leaf>,
    index: usize,
    is_help: bool,
) {
    let (store, top) = (tools.writer.store, stack.len() - 1);
    stack[top].current = index as u8;
    let round = stack[top].method.round();
    let (part, level) = (round.parts[index], round.part_level());
    // Work on a neighbour may have solved it since this round began.
    if !store.branches[part].is_solved() {
        if level > M::BOTTOM_LEVEL {
            return open(stack, tools, part, is_help);
        }
        let corner = tools.work.is_watched.then(|| corner_of(stack));
        M::solve(tools, part, corner);
    }
    stack[top].method.accept(store, index, part);
}

impl<M: Method> Frame<M> {
    #[inline(always)]
    fn choose(&mut self, store: &Store<M::Leaf>, goes_backwards: bool) -> Choice {
        let round @ &Round { waiting, .. } = self.method.round();
        let take = |index| Choice::Part { index, is_help: false };
        let claimed_level = M::Leaf::WINDOW_LEVEL + CLAIMED_HEIGHT;
        if round.part_level() < claimed_level {
            return take(first(waiting, goes_backwards));
        }
        let mut untried = waiting;
        while untried != 0 {
            let index = first(untried, goes_backwards);
            let part = &store.branches[round.parts[index]];
            if part.is_solved() || part.claim() {
                (self.searched, self.waits) = (0, 0);
                return take(index);
            }
            untried &= !(1 << index);
        }
        let unsearched = waiting & !u32::from(self.searched);
        if unsearched != 0 && round.part_level() > claimed_level {
            let index = first(unsearched, goes_backwards);
            self.searched |= 1 << index;
            Choice::Part { index, is_help: true }
        } else if self.is_help {
            Choice::Leave
        } else if self.waits < PATIENCE {
            (self.searched, self.waits) = (0, self.waits + 1);
            Choice::Wait
        } else {
            take(first(waiting, goes_backwards))
        }
    }
}

#[inline(always)]
fn first(parts: u32, goes_backwards: bool) -> usize {
    (if goes_backwards { parts.ilog2() } else { parts.trailing_zeros() }) as usize
}

/// Where the current part lies on the board, modulo 2^64.
fn corner_of<M: Method>(stack: &[Frame<M>]) -> [u64; 2] {
    let start = u64::MAX.unbounded_shl(u32::from(stack[0].method.round().level) - 1);
    stack.iter().fold([start; 2], |corner, Frame { method, current, .. }| {
        method.round().corner_of(usize::from(*current), corner)
    })
}

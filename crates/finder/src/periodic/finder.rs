//! A search for a periodic pattern, on several threads.

use std::sync::{Mutex, MutexGuard};

use serde::{Deserialize, Serialize};
use vivarium_engine::{Budget, Memory, Options, ThreadCount, ThreadPool};

use super::checkpoint::Checkpoint;
use super::layout::Layout;
use super::problem::{Find, Partial, Problem};
use super::walker::{Walker, walker};
use crate::FindError;
use crate::tree::{Piece, Walked};

/// The most parts that a search can be split into.
pub const MOST_PARTS: u32 = 1000;
/// With this many pieces each, parts are of about one size.
const PIECES_PER_PART: usize = 256;
/// Every part lists them all before it starts.
const MOST_PIECES: usize = 16_384;
/// The nodes that a thread opens in one turn, which takes about a millisecond.
const NODES: u32 = 2048;
const NODES_WHILE_OTHERS_WAIT: u32 = 16;
/// Every part searches the smaller boxes that are at most this wide.
const TINY_WIDTH: i64 = 5;
/// What is set aside for the two trees of a thread.
const BYTES_PER_THREAD: usize = 24 << 20;

/// Which solutions are wanted. Each object is reported once, in one phase and orientation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// One, soon. Smaller boxes are searched too, so it is seldom larger than it needs to be. The
    /// search can then go on to the next, and in the end has found them all.
    #[default]
    First,
    /// All of them, in any order.
    All,
    /// Each has fewer cells than the one before, so the last is the smallest.
    Smallest,
}

/// A search in progress. With more than one thread, the order of its finds may differ from run to run.
pub struct Finder {
    problem: Problem,
    goal: Goal,
    /// The whole box, and then ever smaller ones.
    layouts: Vec<Layout>,
    checkpoint: Checkpoint,
    partial: Partial,
    pool: ThreadPool,
    /// For each thread, the trees of the whole box and of a smaller one, with their boxes.
    trees: Vec<Trees>,
}

type Trees = [Option<(usize, Box<dyn Walker>)>; 2];

/// What the threads share.
struct Shared<'a> {
    checkpoint: &'a mut Checkpoint,
    partial: &'a mut Partial,
    /// How many pieces of the whole box are being searched.
    in_hand: usize,
    finds: Result<Vec<Find>, FindError>,
}

impl Finder {
    /// Prepares a search, unless the problem is faulty. Of `options`, it heeds the threads and memory.
    pub fn new(problem: &Problem, goal: Goal, options: &Options) -> Result<Self, FindError> {
        let mut layouts = vec![problem.layout()?];
        if goal != Goal::All {
            layouts.extend(layouts[0].smaller(problem));
        }
        let memory = Memory::new(options.memory_mib);
        memory.check(BYTES_PER_THREAD)?;
        let most = memory.free() / BYTES_PER_THREAD;
        let threads = if options.threads == 0 { most } else { options.threads.min(most) };
        Ok(Self {
            problem: problem.clone(),
            goal,
            checkpoint: Checkpoint::new(vec![vec![Piece::default()]; layouts.len()]),
            layouts,
            partial: Partial::default(),
            pool: ThreadPool::new(ThreadCount::AtMost(threads)),
            trees: Vec::new(),
        })
    }

    /// Starts again, on only one of so many `parts`, counted from 0. Together they find all that the
    /// whole does, and two may find the same object.
    pub fn keep_part(&mut self, part: u32, parts: u32) -> Result<(), FindError> {
        if part >= parts || parts > MOST_PARTS {
            return Err(FindError::Part { most: MOST_PARTS });
        }
        let (part, parts) = (part as usize, parts as usize);
        let whole = walker(&self.problem, &self.layouts[0])?
            .divide(MOST_PIECES.min(PIECES_PER_PART * parts))?;
        // First branches are larger than second ones, so each round starts at another part.
        let is_own = |index: usize| (index + index / parts) % parts == part;
        let own = whole.into_iter().enumerate().filter(|(index, _)| is_own(*index));
        // Each part has the tiny boxes, or its first find would be a small object with litter beside it.
        let has_box = |index: usize| is_own(index) || self.layouts[index].width <= TINY_WIDTH;
        let smaller = (1..self.layouts.len()).map(|it| vec![Piece::default(); has_box(it).into()]);
        let whole = Vec::from_iter(own.map(|(_, piece)| piece).rev());
        self.checkpoint = Checkpoint::new([whole].into_iter().chain(smaller).collect());
        Ok(())
    }

    /// Goes on from where another finder of the same problem and goal was.
    pub fn resume(&mut self, checkpoint: Checkpoint) -> Result<(), FindError> {
        if checkpoint.pieces.len() != self.layouts.len() {
            return Err(FindError::Checkpoint);
        }
        (self.checkpoint, self.trees) = (checkpoint, Vec::new());
        Ok(())
    }

    /// What is left to do.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.checkpoint
    }

    /// The furthest that it has come.
    pub fn partial(&self) -> &Partial {
        &self.partial
    }

    /// Searches until it has something new, or is finished, or the budget is spent.
    pub fn run(&mut self, budget: Budget) -> Result<Vec<Find>, FindError> {
        let Self { problem, goal, layouts, checkpoint, partial, pool, trees } = self;
        trees.resize_with(pool.size(), Trees::default);
        let others = trees.len() - 1;
        let shared = Mutex::new(Shared { checkpoint, partial, in_hand: 0, finds: Ok(Vec::new()) });
        let lock = || -> MutexGuard<Shared> { shared.lock().expect("no thread panics") };
        pool.run(trees, |_, trees| {
            let mut shared = lock();
            while !shared.is_over() {
                let (bound, record) = (shared.checkpoint.bound, shared.partial.depth);
                let taken = shared.checkpoint.take(others);
                shared.in_hand += usize::from(matches!(taken, Some((0, _))));
                let is_scarce =
                    taken.as_ref().is_some_and(|it| shared.checkpoint.pieces[it.0].len() < others);
                let nodes = if is_scarce { NODES_WHILE_OTHERS_WAIT } else { NODES };
                drop(shared);
                let Some((index, piece)) = taken else {
                    std::thread::yield_now();
                    shared = lock();
                    continue;
                };
                let layout = &layouts[index];
                let outcome = (|| {
                    let tree = match &mut trees[index.min(1)] {
                        Some((kept, tree)) if *kept == index => tree,
                        other => &mut other.insert((index, walker(problem, layout)?)).1,
                    };
                    let walked = tree.walk(
                        piece.clone(),
                        nodes,
                        bound,
                        if index == 0 { record } else { usize::MAX },
                    )?;
                    let find = walked.solution.as_ref().map(|it| problem.confirm(layout, it));
                    Ok((find.transpose()?.flatten(), walked))
                })();
                shared = lock();
                shared.in_hand -= usize::from(index == 0);
                shared.take_in(index, piece, outcome, layout, *goal);
                if budget.is_spent() {
                    break;
                }
            }
        });
        shared.into_inner().expect("no thread panics").finds
    }
}

impl Shared<'_> {
    fn is_over(&self) -> bool {
        let is_finished = self.checkpoint.is_finished() && self.in_hand == 0;
        is_finished || !self.finds.as_ref().is_ok_and(Vec::is_empty)
    }

    fn take_in(
        &mut self,
        index: usize,
        piece: Piece,
        outcome: Result<(Option<Find>, Walked), FindError>,
        layout: &Layout,
        goal: Goal,
    ) {
        let (find, walked) = match outcome {
            Ok(both) => both,
            Err(error) => {
                // A search that failed is never taken for a finished one.
                self.checkpoint.pieces[index].push(piece);
                return self.finds = Err(error);
            }
        };
        self.checkpoint.pieces[index].extend(walked.rest);
        if let Some((depth, cells)) = walked.partial.filter(|it| it.0 > self.partial.depth) {
            *self.partial = layout.partial(depth, &cells);
        }
        if let Some(find) = find.filter(|it| self.checkpoint.admit(it)) {
            if goal == Goal::Smallest {
                self.checkpoint.beat(find.population);
            }
            self.finds.iter_mut().for_each(|finds| finds.push(find.clone()));
        }
    }
}

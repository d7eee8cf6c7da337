//! Keeping a stack of the last generations up to date with the board on show.

use vivarium_engine::timeline::Timeline;
use vivarium_engine::{Budget, Halt, Limit};
use vivarium_picture::Stack;

use crate::runtime::Runtime;
use crate::snapshot::Revision;

/// A stack whose newest layer is the board on show, and whose others are its run, edits included.
///
/// A layer that the board did not stop at is worked out on a copy of the run.
#[derive(Default)]
pub struct Stacker {
    shown: Option<Stack>,
    goal: Option<Goal>,
    copy: Option<Timeline>,
}

struct Goal {
    stack: Stack,
    revision: Revision,
    top: u128,
    /// The generations that the stack still lacks, newest first.
    missing: Vec<u128>,
}

impl Stacker {
    /// The stack to show. While a new one is filled, it is the last that was whole.
    pub fn stack(&self) -> Option<&Stack> {
        self.shown.as_ref()
    }

    /// The share of its layers that the new stack has, while it lacks any.
    pub fn progress(&self) -> Option<f32> {
        let Goal { stack, missing, .. } = self.goal.as_ref().filter(|it| !it.missing.is_empty())?;
        Some(stack.layers().len() as f32 / (stack.layers().len() + missing.len()) as f32)
    }

    /// Sets out for the board as it is now, with the area, stride and depth of the `empty` stack.
    /// While it `is_playing`, the last stack is finished first, or a fast board would get none.
    pub fn aim(&mut self, runtime: &Runtime, empty: Stack, is_playing: bool) {
        let (revision, top) = (runtime.revision(), runtime.generation());
        let shape = |stack: &Stack| (stack.area(), stack.stride(), stack.depth());
        let mut stack = empty;
        match self.goal.take() {
            Some(goal) if goal.revision.is_same_run(revision) => {
                let is_alike = shape(&goal.stack) == shape(&stack);
                if (is_alike && goal.top == top) || (is_playing && !goal.missing.is_empty()) {
                    return self.goal = Some(goal);
                } else if is_alike {
                    stack = goal.stack;
                }
            }
            Some(goal) if goal.revision.is_same_board(revision) => self.copy = None,
            _ => *self = Self::default(),
        }
        let below = |layers| top.checked_sub(layers as u128 * u128::from(stack.stride()));
        let wanted = (0..stack.depth()).map_while(below);
        let mut missing = Vec::from_iter(wanted.take_while(|&it| it >= runtime.first_generation()));
        stack.retain(|generation| missing.contains(&generation));
        // The board's own run has keyframes on the way, which an old copy lacks.
        self.copy.take_if(|copy| missing.last().is_some_and(|it| it > copy.span().end()));
        missing.retain(|&it| stack.layers().iter().all(|layer| layer.generation != it));
        self.goal = Some(Goal { stack, revision, top, missing });
    }

    /// Adds layers while the budget lasts. After a limit, it has to be aimed at something else.
    pub fn work(&mut self, runtime: &Runtime, budget: Budget) -> Result<(), Limit> {
        let is_current = |goal: &&mut Goal| goal.revision.is_same_run(runtime.revision());
        let Some(Goal { stack, missing, .. }) = self.goal.as_mut().filter(is_current) else {
            return Ok(());
        };
        while let Some(&generation) = missing.last() {
            let mut timeline = runtime.timeline();
            if generation != timeline.generation() {
                let copy = self.copy.get_or_insert_with(|| timeline.frozen());
                match copy.seek(generation, budget).halt {
                    None => timeline = copy,
                    Some(Halt::Limit(limit)) => {
                        missing.clear();
                        return Err(limit);
                    }
                    Some(_) => break,
                }
            }
            stack.push(timeline.simulation());
            missing.pop();
            if budget.is_spent() {
                break;
            }
        }
        let count = |stack: &Stack| stack.layers().len();
        if missing.is_empty() || self.shown.as_ref().is_none_or(|it| count(it) < count(stack)) {
            self.shown = Some(stack.clone());
        }
        Ok(())
    }
}

//! Undo steps, and the memory that they hold.
//!
//! A change forks history. A step holds the branch that is not in use, and undo and redo both
//! swap it with the one that is. What came before the fork is true of both, and stays in the run.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::details::Details;
use super::run::{Keyframe, Record};
use crate::Pattern;
use crate::annotations::{Annotation, Markup};
use crate::pattern::node::Node;

const MAX_STEPS: usize = 1000;

pub struct Step {
    /// The number of the branch that it holds.
    pub branch: u64,
    /// The last generation that both branches have in common, if there is one.
    pub fork: Option<u128>,
    /// What this branch recorded after the fork.
    pub record: Record,
    /// Its first board, if the branches differ from the start.
    pub origin: Option<Keyframe>,
    pub furthest: u128,
    /// Where it stood.
    pub board: Keyframe,
    /// Its details, if the change replaced them.
    pub details: Option<Arc<Details>>,
    /// Its annotations and tour, if the change was to nothing else.
    pub markup: Option<Markup>,
}

/// Steps, the nearest last. Boards a stroke apart share most of their cells, so each is charged
/// only for what the next one lacks.
#[derive(Default)]
pub struct Stack {
    steps: VecDeque<(Step, usize)>,
}

impl Stack {
    pub fn push(&mut self, step: Step) {
        if let Some((last, board_bytes)) = self.steps.back_mut() {
            *board_bytes = bytes_beyond(&last.board.pattern, &step.board.pattern);
        }
        let board_bytes = step.board.bytes;
        self.steps.push_back((step, board_bytes));
    }

    pub fn pop(&mut self) -> Option<Step> {
        let (step, _) = self.steps.pop_back()?;
        if let Some((last, board_bytes)) = self.steps.back_mut() {
            *board_bytes = last.board.bytes;
        }
        Some(step)
    }

    pub fn first(&self) -> Option<&Step> {
        self.steps.front().map(|(step, _)| step)
    }

    pub fn last(&self) -> Option<&Step> {
        self.steps.back().map(|(step, _)| step)
    }

    pub fn last_mut(&mut self) -> Option<&mut Step> {
        self.steps.back_mut().map(|(step, _)| step)
    }

    pub fn bytes(&self) -> usize {
        self.steps.iter().map(charge).sum()
    }

    /// Sheds keyframes, which can be worked out again, and then whole steps, furthest first. The
    /// nearest step always stays.
    pub fn trim(&mut self, max_bytes: usize) {
        let mut bytes = self.bytes();
        for (step, _) in &mut self.steps {
            if bytes > max_bytes {
                bytes -= step.record.keyframe_bytes();
                step.record.keyframes = Vec::new();
            }
        }
        while self.steps.len() > MAX_STEPS || (self.steps.len() > 1 && bytes > max_bytes) {
            bytes -= self.steps.pop_front().as_ref().map_or(0, charge);
        }
    }
}

fn charge((step, board_bytes): &(Step, usize)) -> usize {
    // At the run's start, the origin is the board.
    let origin = step.origin.as_ref().filter(|origin| origin.generation != step.board.generation);
    let markup =
        step.markup.as_ref().map_or(0, |it| it.annotations.len() * size_of::<Annotation>());
    size_of::<Step>()
        + markup
        + board_bytes
        + origin.map_or(0, |origin| origin.bytes)
        + step.record.bytes()
}

/// The memory of the parts of `pattern` that `other` does not hold in the same place.
fn bytes_beyond(pattern: &Pattern, other: &Pattern) -> usize {
    fn visit(node: &Node, other: &Node, seen: &mut FxHashSet<usize>) -> usize {
        if node.is_empty() || node.id() == other.id() || !seen.insert(node.id()) {
            return 0;
        }
        let pairs = node.children().iter().zip(other.children());
        node.bytes() + pairs.map(|(node, other)| visit(node, other, seen)).sum::<usize>()
    }
    let level = pattern.root().level.max(other.root().level);
    visit(&pattern.root_at(level), &other.root_at(level), &mut FxHashSet::default())
}

//! What is left of a search.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::problem::Find;
use crate::tree::Piece;

/// The small boxes have this many turns before the whole box has one.
const HEAD_START: u32 = 64;

/// What is left of a search. A finder of the same problem and goal can go on from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// A stack for each box. The whole box is the first, and the smallest the last.
    pub(super) pieces: Vec<Vec<Piece>>,
    /// The share of the whole box's tree that there was at the start.
    pub(super) share: f64,
    turns: u32,
    /// In a search for the smallest, the population to beat.
    pub(super) bound: Option<u32>,
    /// The apgcodes of what has been found.
    seen: BTreeSet<String>,
}

impl Checkpoint {
    pub(super) fn new(pieces: Vec<Vec<Piece>>) -> Self {
        let share = pieces[0].iter().map(Piece::share).sum();
        Self { pieces, share, turns: 0, bound: None, seen: BTreeSet::new() }
    }

    /// Whether every solution has been found.
    pub fn is_finished(&self) -> bool {
        self.pieces[0].is_empty()
    }

    /// The share of the tree that is done, from 0 to 1. Its branches differ in size, so this is only
    /// a rough guide to the time that is left.
    pub fn progress(&self) -> f64 {
        let left: f64 = self.pieces[0].iter().map(Piece::share).sum();
        if self.is_finished() { 1.0 } else { (1.0 - left / self.share).clamp(0.0, 1.0) }
    }

    /// From now on, looks only for patterns with fewer cells than this in some generation.
    pub fn beat(&mut self, population: u32) {
        self.bound = Some(self.bound.map_or(population, |bound| bound.min(population)));
    }

    /// Takes note of a find, and says whether it is one to report.
    pub(super) fn admit(&mut self, find: &Find) -> bool {
        // Catagolue's stand-in for a large object says nothing of its shape.
        let apgcode = find.identity.apgcode().filter(|it| !it.starts_with("ov_"));
        self.bound.is_none_or(|bound| find.population < bound)
            && apgcode.is_none_or(|it| self.seen.insert(it.to_owned()))
    }

    /// A piece to search, and its box. The whole box and the smallest that is left take turns.
    /// It leaves a piece for each of so many `others`, if it can.
    pub(super) fn take(&mut self, others: usize) -> Option<(usize, Piece)> {
        let is_wholes_turn = self.turns >= HEAD_START && self.turns.is_multiple_of(2);
        let index = match is_wholes_turn && !self.is_finished() {
            true => 0,
            false => self.pieces.iter().rposition(|stack| !stack.is_empty())?,
        };
        self.turns = self.turns.wrapping_add(1);
        let stack = &mut self.pieces[index];
        let mut piece = stack.pop()?;
        while stack.len() < others
            && let Some(half) = piece.split()
        {
            stack.push(half);
        }
        Some((index, piece))
    }
}

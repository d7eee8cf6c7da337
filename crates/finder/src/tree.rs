//! Depth-first search that can be stopped, split and resumed.
//!
//! What is left of a search is a [`Piece`]: a path from the root, with the branches beside it that
//! have yet to be tried. That is all that threads, Workers and a saved search exchange.

use serde::{Deserialize, Serialize};

use crate::FindError;

/// A search tree, with a place in it. Its branches depend on that place and on nothing else.
pub trait Tree {
    /// Goes to the root, and says whether there may be a solution at all.
    fn restart(&mut self) -> bool;

    /// Opens the node, and gives its number of branches. A solution gives `None`, and is not opened.
    fn open(&mut self) -> Option<u16>;

    /// Goes down a branch of the node that was opened last, and says whether that may lead to a
    /// solution. Branches are entered in rising order.
    fn enter(&mut self, branch: u16) -> bool;

    /// Closes the node that was opened last.
    fn close(&mut self);

    /// From now on, a solution has fewer live cells than this in some generation.
    fn bound(&mut self, population: u32);

    /// Ranks partial results.
    fn depth(&self) -> usize;

    /// Whether each cell is alive, where that is decided.
    fn cells(&self) -> Vec<Option<bool>>;
}

/// The branch that a path takes, the last that is still to be tried, and the number of all of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Step(u16, u16, u16);

/// The node at the end of a path, and the later branches along that path. By default it is the
/// whole tree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Piece(Vec<Step>);

/// How a walk ended.
pub struct Walked {
    pub solution: Option<Vec<Option<bool>>>,
    /// The deepest node, and its depth, if that broke the record.
    pub partial: Option<(usize, Vec<Option<bool>>)>,
    pub rest: Option<Piece>,
}

impl Piece {
    /// Searches until it has a solution, or has opened so many nodes.
    pub fn walk(
        mut self,
        tree: &mut impl Tree,
        mut nodes: u32,
        mut record: usize,
    ) -> Result<Walked, FindError> {
        let (mut solution, mut partial) = (None, None);
        let mut is_alive = self.follow(tree)?;
        loop {
            if is_alive {
                if nodes == 0 || solution.is_some() {
                    return Ok(Walked { solution, partial, rest: Some(self) });
                }
                nodes -= 1;
                if tree.depth() > record {
                    record = tree.depth();
                    partial = Some((record, tree.cells()));
                }
                match tree.open() {
                    None => solution = Some(tree.cells()),
                    Some(0) => tree.close(),
                    Some(branches) => {
                        self.0.push(Step(0, branches - 1, branches));
                        is_alive = tree.enter(0);
                        continue;
                    }
                }
            }
            while self.0.pop_if(|Step(taken, last, _)| taken == last).is_some() {
                tree.close();
            }
            let Some(Step(taken, ..)) = self.0.last_mut() else {
                return Ok(Walked { solution, partial, rest: None });
            };
            *taken += 1;
            is_alive = tree.enter(*taken);
        }
    }

    /// Takes the tree along the path, and cuts that short at a dead end.
    fn follow(&mut self, tree: &mut impl Tree) -> Result<bool, FindError> {
        let (mut is_alive, mut depth) = (tree.restart(), 0);
        while is_alive && let Some(&Step(taken, last, branches)) = self.0.get(depth) {
            if tree.open() != Some(branches) || taken > last || last >= branches {
                return Err(FindError::Checkpoint);
            }
            (is_alive, depth) = (tree.enter(taken), depth + 1);
        }
        self.0.truncate(depth);
        Ok(is_alive)
    }

    /// A piece with no branches beside its path, as one for each branch at its end. A solution
    /// gives `None`.
    pub fn branches(&self, tree: &mut impl Tree) -> Result<Option<Vec<Self>>, FindError> {
        let count = if self.clone().follow(tree)? { tree.open() } else { Some(0) };
        let with = |step| Self([&self.0[..], &[step]].concat());
        Ok(count.map(|count| Vec::from_iter((0..count).map(|it| with(Step(it, it, count))))))
    }

    /// Gives up half of the branches that are nearest to the root, if there are any.
    pub fn split(&mut self) -> Option<Self> {
        let depth = self.0.iter().position(|Step(taken, last, _)| taken < last)?;
        let mut other = Self(self.0[..=depth].to_vec());
        let Step(taken, last, _) = &mut self.0[depth];
        *last = taken.midpoint(*last);
        other.0[depth].0 = *last + 1;
        Some(other)
    }

    /// Its share of the tree, if each branch of a node is as large as the others.
    pub fn share(&self) -> f64 {
        self.0.iter().rfold(1.0, |below, &Step(taken, last, branches)| {
            (below + f64::from(last.saturating_sub(taken))) / f64::from(branches.max(1))
        })
    }
}

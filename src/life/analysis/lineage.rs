//! Telling objects apart by what they do to each other.
//!
//! Distance cannot do it: the two blocks of a bi-block are as close as the parts of a pulsar. So
//! the cells are sorted into families, a newborn cell joins the family of its parents, and families
//! merge only when they interact. That is when their cells touch, or when a cell's fate among
//! them all differs from its fate under each family alone. After a period or so, the families are
//! the objects.

use rustc_hash::FxHashMap;

use super::cells::{Stepper, window_cells};
use crate::life::rule::CENTRE;
use crate::life::{Cell, Rule};

/// Disjoint sets of numbers, each named by one of its members.
pub(super) struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }
}

/// Live cells, each with its family.
pub(super) struct Families {
    /// Sorted.
    cells: Vec<Cell>,
    labels: Vec<u32>,
    merged: Sets,
}

impl Families {
    /// Cells whose labels are below `families`.
    pub fn new(mut members: Vec<(Cell, u32)>, families: usize) -> Self {
        members.sort_unstable();
        let (cells, labels) = members.into_iter().unzip();
        Self { cells, labels, merged: Sets::new(families) }
    }

    /// Makes a family of each island.
    pub fn of_islands(cells: &[Cell], rule: &Rule) -> Self {
        let mut families = Self::new(cells.iter().copied().zip(0..).collect(), cells.len());
        for index in 0..cells.len() {
            for (_, neighbour) in window_cells(families.cells[index], rule) {
                if let Some(label) = families.label_at(neighbour) {
                    families.merged.join(label, families.labels[index]);
                }
            }
        }
        families.relabel();
        families
    }

    /// Moves on by a generation. Returns two families that it merged, if there were any.
    pub async fn step(&mut self, stepper: &mut Stepper<'_>) -> Option<[u32; 2]> {
        let rule = stepper.rule;
        let mut meeting = None;
        let mut next = Vec::with_capacity(self.cells.len());
        for (cell, window) in stepper.windows(&self.cells, |index| self.labels[index]).await {
            let lives = rule.lives(window.bits);
            let parent = window.label.or_else(|| {
                let shares = self.shares(cell, rule);
                let mut parents = shares.iter().filter(|&&(_, bits)| rule.lives(bits));
                let parent = parents.next().map(|&(label, _)| label);
                let touching = window.bits & CENTRE != 0;
                if !touching && parent.is_some() == lives && parents.next().is_none() {
                    return parent;
                }
                shares.iter().for_each(|&(label, _)| self.merged.join(label, shares[0].0));
                meeting = Some([shares[0].0, shares[1].0]);
                Some(shares[0].0)
            });
            next.extend(parent.filter(|_| lives).map(|label| (cell, label)));
        }
        next.sort_unstable();
        (self.cells, self.labels) = next.into_iter().unzip();
        self.relabel();
        meeting
    }

    /// The sorted cells of each family that is still alive, smallest family first.
    pub fn groups(&self) -> Vec<Vec<Cell>> {
        let mut groups = FxHashMap::<u32, Vec<Cell>>::default();
        for (&cell, &label) in self.cells.iter().zip(&self.labels) {
            groups.entry(label).or_default().push(cell);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_unstable_by_key(|cells| (cells.len(), cells[0]));
        groups
    }

    /// The families around `cell`, each with the bits of the window that are its own.
    fn shares(&self, cell: Cell, rule: &Rule) -> Vec<(u32, u16)> {
        let mut shares: Vec<(u32, u16)> = Vec::new();
        for (bit, neighbour) in window_cells(cell, rule) {
            let Some(label) = self.label_at(neighbour) else { continue };
            match shares.iter_mut().find(|(known, _)| *known == label) {
                Some((_, bits)) => *bits |= 1 << bit,
                None => shares.push((label, 1 << bit)),
            }
        }
        shares
    }

    fn label_at(&self, cell: Cell) -> Option<u32> {
        self.cells.binary_search(&cell).ok().map(|index| self.labels[index])
    }

    fn relabel(&mut self) {
        self.labels.iter_mut().for_each(|label| *label = self.merged.find(*label));
    }
}

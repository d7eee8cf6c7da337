//! Telling objects apart by what they do to each other.
//!
//! Distance cannot do it: the two blocks of a bi-block are as close as the parts of a pulsar. So
//! the cells are sorted into families, a newborn cell joins the family of its parents, and families
//! merge only when they interact. That is when their cells touch, or when a cell's fate among
//! them all differs from its fate under each family alone. After a period or so, the families are
//! the objects.

use rustc_hash::FxHashMap;
use vivarium_engine::rule::CENTRE;
use vivarium_engine::{Cell, Rule};

use super::cells::{cells_in_range, window_cells};
use super::state_cell::StateCell;
use super::stepper::Stepper;

/// Disjoint sets of numbers, each named by one of its members.
pub(super) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Starts again with each of so many numbers alone.
    pub fn reset(&mut self, count: usize) {
        self.parents.clear();
        self.parents.extend(0..count as u32);
    }

    /// The least member of a set.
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
    cells: Vec<StateCell>,
    labels: Vec<u32>,
    merged: DisjointSets,
    /// The generations stepped.
    time: u64,
}

impl Families {
    /// Cells whose labels are below `families`.
    pub fn new(mut members: Vec<(StateCell, u32)>, families: usize) -> Self {
        members.sort_unstable();
        let (cells, labels) = members.into_iter().unzip();
        Self { cells, labels, merged: DisjointSets::new(families), time: 0 }
    }

    /// Makes a family of each island.
    pub fn of_islands(cells: &[StateCell], rule: &Rule) -> Self {
        let mut families = Self::new(cells.iter().copied().zip(0..).collect(), cells.len());
        for index in 0..cells.len() {
            for (_, neighbour) in window_cells(families.cells[index].cell, rule) {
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
        let (rule, mut meeting) = (stepper.rule, None);
        let Some(plain) = stepper.plain else { return self.step_each_alone(stepper).await };
        let mut next = Vec::with_capacity(self.cells.len());
        for (cell, window) in stepper.windows(&self.cells, |index| self.labels[index]).await {
            let lives = plain.lives(window.bits);
            let parent = window.label.or_else(|| {
                let shares = self.shares(cell, rule);
                let mut parents = shares.iter().filter(|&&(_, bits)| plain.lives(bits));
                let parent = parents.next().map(|&(label, _)| label);
                let touching = window.bits & CENTRE != 0;
                if !touching && parent.is_some() == lives && parents.next().is_none() {
                    return parent;
                }
                shares.iter().for_each(|&(label, _)| self.merged.join(label, shares[0].0));
                meeting = Some([shares[0].0, shares[1].0]);
                Some(shares[0].0)
            });
            next.extend(parent.filter(|_| lives).map(|label| (StateCell::alive(cell), label)));
        }
        self.move_on(next);
        meeting
    }

    /// The same for any rule: the families are stepped together and each alone. Those near a cell
    /// where that makes a difference have met.
    async fn step_each_alone(&mut self, stepper: &mut Stepper<'_>) -> Option<[u32; 2]> {
        let together = stepper.next(&self.cells, self.time).await;
        let groups = self.groups();
        // For each cell, its state and family if just one family alone leaves it alive.
        let mut alone = FxHashMap::<Cell, Option<(u8, u32)>>::default();
        for group in &groups {
            let label = self.label_at(group[0].cell)?;
            let next =
                if groups.len() == 1 { &together } else { &stepper.next(group, self.time).await };
            for live in next {
                let first = Some((live.state, label));
                alone.entry(live.cell).and_modify(|it| *it = None).or_insert(first);
            }
        }
        let (mut next, mut disputed, mut meeting) = (Vec::new(), Vec::new(), None);
        for live in together {
            match alone.remove(&live.cell) {
                Some(Some((state, label))) if state == live.state => next.push((live, label)),
                _ => disputed.push(live),
            }
        }
        disputed.extend(alone.into_keys().map(|cell| StateCell { cell, state: 0 }));
        for live in disputed {
            let near = cells_in_range(live.cell, stepper.rule).filter_map(|it| self.label_at(it));
            let near = Vec::from_iter(near);
            for &label in &near {
                meeting = meeting.or((label != near[0]).then_some([near[0], label]));
                self.merged.join(label, near[0]);
            }
            next.extend(near.first().filter(|_| live.state > 0).map(|&label| (live, label)));
            stepper.spend(usize::from(stepper.rule.range()).pow(2)).await;
            if stepper.effort.is_spent() {
                break;
            }
        }
        self.move_on(next);
        meeting
    }

    fn move_on(&mut self, mut next: Vec<(StateCell, u32)>) {
        self.time += 1;
        next.sort_unstable();
        (self.cells, self.labels) = next.into_iter().unzip();
        self.relabel();
    }

    /// The sorted cells of each family that is still alive, smallest family first.
    pub fn groups(&self) -> Vec<Vec<StateCell>> {
        let mut groups = FxHashMap::<u32, Vec<StateCell>>::default();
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
        Some(self.labels[self.cells.binary_search_by_key(&cell, |it| it.cell).ok()?])
    }

    fn relabel(&mut self) {
        self.labels.iter_mut().for_each(|label| *label = self.merged.find(*label));
    }
}

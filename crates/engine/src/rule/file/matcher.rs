//! Finding the first transition of a table that matches a window.
//!
//! For each place of the window and each state, a mask has a bit for every transition that takes
//! that state there. A bit that is set in all of a window's masks is a transition that matches.
//!
//! The transitions are sorted, so those in a block of 64 are alike. Masks of the same kind then say
//! which of 64 blocks may match, and so on up, and a search enters only those.
//!
//! Under `permute` a line has up to 8! orders, so they are not written out. Its masks let through
//! any state that some entry takes, and the neighbours are then paired off with the entries.

use super::symmetry::{Orders, Ring};
use crate::pattern::set_bits;
use crate::rule::table::Window;

#[derive(Clone, Copy, Default)]
pub struct StateSet([u64; 4]);

impl StateSet {
    /// Returns whether the state is new.
    pub fn insert(&mut self, state: u8) -> bool {
        let is_new = !self.contains(state);
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
        is_new
    }

    fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }
}

/// One way in which a line applies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Transition {
    /// The numbers of the lists of states that the centre and then the neighbours take.
    entries: [u32; 9],
    rank: Rank,
}

/// A line's place in the table, above eight bits for its new state. The lowest that matches wins.
type Rank = u32;

impl Transition {
    /// Adds to `all` a line that comes after those there, in each of its orders.
    pub fn add(all: &mut Vec<Self>, entries: &[usize], orders: &Orders, output: u8) {
        let (first, mut line) = (all.len(), [0; 9]);
        let rank = (first as Rank) << 8 | Rank::from(output);
        line.iter_mut().zip(entries).for_each(|(to, &from)| *to = from as u32);
        for order in &orders.listed {
            let mut entries = line;
            entries[1..].iter_mut().zip(order).for_each(|(to, &from)| *to = line[1 + from]);
            if !all[first..].contains(&Self { entries, rank }) {
                all.push(Self { entries, rank });
            }
        }
        if orders.listed.is_empty() {
            all.push(Self { entries: line, rank });
        }
    }
}

pub struct Matcher {
    states: usize,
    ring: Ring,
    /// What the entries stand for, by their numbers.
    lists: Vec<StateSet>,
    /// The items of the first are transitions, and those of each other are blocks of the one before.
    /// The last has one block.
    levels: Vec<Level>,
    /// Under `permute`, the entries for each transition's neighbours.
    unordered: Vec<u32>,
}

struct Level {
    /// For each block, a word for each place and state. The centre is the first place.
    masks: Vec<u64>,
    /// The lowest in each item.
    ranks: Vec<Rank>,
}

impl Matcher {
    pub fn new(
        states: u16,
        ring: Ring,
        lists: &[Vec<u8>],
        mut transitions: Vec<Transition>,
        is_ordered: bool,
    ) -> Self {
        transitions.sort_unstable();
        let (states, places) = (usize::from(states), ring.places.len() + 1);
        let block = places * states;
        let mut masks = vec![0; transitions.len().div_ceil(64).max(1) * block];
        let mut unordered = Vec::new();
        for (index, Transition { entries, .. }) in transitions.iter().enumerate() {
            for (place, &entry) in entries[..places].iter().enumerate() {
                let masks = &mut masks[index / 64 * block + slot(place, is_ordered) * states..];
                let states = lists[entry as usize].iter();
                states.for_each(|&state| masks[usize::from(state)] |= 1 << (index % 64));
            }
            if !is_ordered {
                unordered.extend(&entries[1..places]);
            }
        }
        let first = Level { masks, ranks: transitions.iter().map(|it| it.rank).collect() };
        let levels = std::iter::successors(Some(first), |level| level.above(block)).collect();
        let set = |list: &Vec<u8>| {
            let mut set = StateSet::default();
            list.iter().for_each(|&state| _ = set.insert(state));
            set
        };
        Self { states, ring, lists: lists.iter().map(set).collect(), levels, unordered }
    }

    pub fn next_state(&self, window: Window) -> u8 {
        let mut cells = [window[4]; 9];
        cells[1..].iter_mut().zip(self.ring.places).for_each(|(to, &from)| *to = window[from]);
        let mut best = Rank::MAX << 8 | Rank::from(window[4]);
        self.search(self.levels.len() - 1, 0, &cells[..=self.ring.places.len()], &mut best);
        best as u8
    }

    /// Lowers `best` to the rank of any transition under a block that takes these `cells`.
    fn search(&self, level: usize, block: usize, cells: &[u8], best: &mut Rank) {
        let (Level { masks, ranks }, is_ordered) = (&self.levels[level], self.unordered.is_empty());
        let (masks, neighbours) = (&masks[block * cells.len() * self.states..], &cells[1..]);
        let matches = cells.iter().enumerate().fold(u64::MAX, |matches, (place, &state)| {
            matches & masks[slot(place, is_ordered) * self.states + usize::from(state)]
        });
        for item in set_bits(matches).map(|bit| 64 * block + bit as usize) {
            let entries = || &self.unordered[item * neighbours.len()..][..neighbours.len()];
            if ranks[item] >= *best {
                continue;
            } else if level > 0 {
                self.search(level - 1, item, cells, best);
            } else if is_ordered || self.pairs_off(neighbours, entries()) {
                *best = ranks[item];
            }
        }
    }

    /// Whether each neighbour can be given an entry of its own that takes its state.
    fn pairs_off(&self, neighbours: &[u8], entries: &[u32]) -> bool {
        /// Finds `neighbour` an entry, moving those that have one to another if need be.
        fn place(
            neighbour: usize,
            takes: &impl Fn(usize, usize) -> bool,
            owners: &mut [Option<usize>],
            tried: &mut u8,
        ) -> bool {
            (0..owners.len()).any(|entry| {
                if *tried >> entry & 1 == 1 || !takes(entry, neighbour) {
                    return false;
                }
                *tried |= 1 << entry;
                let is_free = owners[entry].is_none_or(|other| place(other, takes, owners, tried));
                if is_free {
                    owners[entry] = Some(neighbour);
                }
                is_free
            })
        }
        let takes = |entry: usize, neighbour: usize| {
            self.lists[entries[entry] as usize].contains(neighbours[neighbour])
        };
        let owners = &mut [None; 8][..entries.len()];
        (0..neighbours.len()).all(|neighbour| place(neighbour, &takes, owners, &mut 0))
    }
}

impl Level {
    /// The one whose items are its blocks, which have so many `words`, unless it has only one.
    fn above(&self, words: usize) -> Option<Self> {
        let ranks = Vec::from_iter(self.ranks.chunks(64).filter_map(|it| it.iter().min().copied()));
        let mut masks = vec![0; ranks.len().div_ceil(64) * words];
        for (index, block) in self.masks.chunks(words).enumerate().take(ranks.len()) {
            for (mask, &below) in masks[index / 64 * words..].iter_mut().zip(block) {
                *mask |= u64::from(below != 0) << (index % 64);
            }
        }
        (ranks.len() > 1).then_some(Self { masks, ranks })
    }
}

/// Which of a block's masks a place has. Under `permute`, the first neighbour's serve for them all.
fn slot(place: usize, is_ordered: bool) -> usize {
    if is_ordered { place } else { place.min(1) }
}

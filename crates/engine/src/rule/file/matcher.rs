//! Finding the first transition of a table that matches a window.
//!
//! For each place of the window and each state, a mask has a bit for every transition that takes
//! that state there. The first bit that is set in all of a window's masks is its transition.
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

pub struct Matcher {
    states: usize,
    ring: Ring,
    /// What the entries stand for, by their numbers.
    lists: Vec<(Vec<u8>, StateSet)>,
    /// For each 64 transitions, a word for each place and state. The centre is the last place.
    masks: Vec<u64>,
    outputs: Vec<u8>,
    /// Under `permute`, the entries for each transition's neighbours.
    unordered: Vec<u32>,
}

impl Matcher {
    /// A matcher with room for `transitions`.
    pub fn new(states: u16, ring: Ring, lists: &[Vec<u8>], transitions: usize) -> Self {
        let with_set = |list: &Vec<u8>| {
            let mut set = StateSet::default();
            list.iter().for_each(|&state| _ = set.insert(state));
            (list.clone(), set)
        };
        let block = (ring.places.len() + 1) * usize::from(states);
        let masks = Vec::with_capacity(transitions.div_ceil(64) * block);
        let (outputs, unordered) = (Vec::with_capacity(transitions), Vec::new());
        let lists = lists.iter().map(with_set).collect();
        Self { states: states.into(), ring, lists, masks, outputs, unordered }
    }

    fn block(&self) -> usize {
        (self.ring.places.len() + 1) * self.states
    }

    /// Adds a transition in each of its orders.
    pub fn add(&mut self, centre: usize, neighbours: &[usize], orders: &Orders, output: u8) {
        let centre = [(neighbours.len(), centre)];
        let mut distinct: Vec<Vec<usize>> = (orders.listed.iter())
            .map(|order| order.iter().map(|&entry| neighbours[entry]).collect())
            .collect();
        distinct.sort_unstable();
        distinct.dedup();
        for entries in distinct {
            self.push(entries.into_iter().enumerate().chain(centre), output);
        }
        if orders.listed.is_empty() {
            self.unordered.extend(neighbours.iter().map(|&entry| entry as u32));
            // The first neighbour's mask serves for them all.
            self.push(neighbours.iter().map(|&entry| (0, entry)).chain(centre), output);
        }
    }

    fn push(&mut self, entries: impl Iterator<Item = (usize, usize)>, output: u8) {
        let (index, block) = (self.outputs.len(), self.block());
        self.masks.resize((index / 64 + 1) * block, 0);
        for (place, entry) in entries {
            let masks = &mut self.masks[index / 64 * block + place * self.states..];
            let states = self.lists[entry].0.iter();
            states.for_each(|&state| masks[usize::from(state)] |= 1 << (index % 64));
        }
        self.outputs.push(output);
    }

    pub fn next_state(&self, window: Window) -> u8 {
        let (count, is_ordered) = (self.ring.places.len(), self.unordered.is_empty());
        let neighbours = Vec::from_iter(self.ring.places.iter().map(|&place| window[place]));
        for (masks, first) in self.masks.chunks(self.block()).zip((0..).step_by(64)) {
            let mask = |place: usize, state: u8| masks[place * self.states + usize::from(state)];
            let mut matches = mask(count, window[4]);
            for (place, &state) in neighbours.iter().enumerate() {
                matches &= mask(if is_ordered { place } else { 0 }, state);
            }
            let fits = |index: usize| {
                self.pairs_off(&neighbours, &self.unordered[index * count..][..count])
            };
            let mut indices = set_bits(matches).map(|bit| first + bit as usize);
            if let Some(index) = indices.find(|&index| is_ordered || fits(index)) {
                return self.outputs[index];
            }
        }
        window[4]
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
            self.lists[entries[entry] as usize].1.contains(neighbours[neighbour])
        };
        let owners = &mut [None; 8][..entries.len()];
        (0..neighbours.len()).all(|neighbour| place(neighbour, &takes, owners, &mut 0))
    }
}

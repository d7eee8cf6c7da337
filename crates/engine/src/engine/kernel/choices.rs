//! Turning a rule's 512-entry table into a short list of two-way choices: a decision diagram.
//!
//! Testing the nine cells one after another makes the table a tree. Merging equal subtrees leaves
//! from ten to about 140 choices. Most rules in use depend on the neighbour count except in a few
//! cases, so it may be shorter to test the count first. Once that is known, most arrangements
//! cannot occur, and a cell is not tested if it would only distinguish those.

use crate::rule::Binary;

/// The inputs are the nine cells in reading order, and then the count's three lowest bits.
const INPUTS: usize = 12;
pub const CELLS: usize = 9;
const CENTRE: usize = 4;
/// Adding up the count takes about as long as this many choices.
const COUNTING_COST: usize = 6;

/// Input orders to try, last first. The order decides how much merges, and none suits every rule.
const ORDERS: [&[usize]; 8] = [
    &[0, 1, 2, 5, 8, 7, 6, 3, 4],
    &[4, 1, 0, 3, 6, 7, 8, 5, 2],
    &[0, 2, 6, 8, 1, 3, 5, 7, 4],
    &[1, 3, 5, 7, 0, 2, 6, 8, 4],
    &[4, 0, 2, 1, 3, 5, 6, 8, 7],
    &[0, 1, 2, 5, 8, 7, 6, 3, 4, 9, 10, 11],
    &[0, 2, 8, 6, 1, 5, 7, 3, 4, 9, 10, 11],
    &[1, 5, 7, 3, 0, 2, 8, 6, 4, 9, 10, 11],
];

/// Results 0 and 1 are the constants, and each choice adds the next.
#[derive(Clone)]
pub struct Choices {
    /// An input, and for each choice that tests it, the earlier results to take if it is 0 and 1.
    pub layers: Vec<(usize, Vec<[u8; 2]>)>,
    pub answer: u8,
    pub needs_count: bool,
}

impl Choices {
    /// The shortest that any of the orders gives.
    pub fn of(rule: &Binary) -> Self {
        let drafts = ORDERS.iter().map(|order| Draft::new(rule, order));
        drafts.min_by_key(Draft::cost).expect("there are orders").numbered()
    }
}

/// A choice's layer and its place there. Layer 0 holds the constants.
type Link = (usize, usize);
/// The inputs still to be tested, with the next in the highest bit, and the cell's fate.
type Case = (u16, bool);

struct Draft {
    order: &'static [usize],
    layers: [Vec<[Link; 2]>; INPUTS],
    answer: Link,
}

impl Draft {
    fn new(rule: &Binary, order: &'static [usize]) -> Self {
        let case = |window: u16| {
            let count = (window & !(1 << CENTRE)).count_ones() as u16;
            let inputs = window.reverse_bits() >> (16 - CELLS) | count << CELLS;
            let asked = order.iter().rev().fold(0, |asked, input| asked << 1 | inputs >> input & 1);
            (asked, rule.lives(window))
        };
        let mut cases: Vec<Case> = (0..512).map(case).collect();
        cases.sort();
        let mut draft = Self { order, layers: Default::default(), answer: (0, 0) };
        draft.answer = draft.decide(&cases, order.len());
        draft
    }

    /// The choice that settles some sorted cases, which differ only in their lowest `layer` bits.
    fn decide(&mut self, cases: &[Case], layer: usize) -> Link {
        if cases.iter().all(|case| case.1 == cases[0].1) {
            return (0, cases[0].1.into());
        }
        let bit = 1 << (layer - 1);
        if self.order[layer - 1] < CELLS {
            let mut merged: Vec<_> =
                cases.iter().map(|&(asked, fate)| (asked & !bit, fate)).collect();
            merged.sort();
            merged.dedup();
            if merged.is_sorted_by(|a, b| a.0 < b.0) {
                return self.decide(&merged, layer - 1);
            }
        }
        let (clear, set) = cases.split_at(cases.partition_point(|case| case.0 & bit == 0));
        let choice = [self.decide(clear, layer - 1), self.decide(set, layer - 1)];
        if choice[0] == choice[1] {
            return choice[0];
        }
        let known = &mut self.layers[layer - 1];
        if !known.contains(&choice) {
            known.push(choice);
        }
        (layer, known.iter().take_while(|&&other| other != choice).count())
    }

    fn needs_count(&self) -> bool {
        self.order.len() > CELLS
    }

    fn cost(&self) -> usize {
        self.layers.iter().map(Vec::len).sum::<usize>()
            + COUNTING_COST * usize::from(self.needs_count())
    }

    fn numbered(self) -> Choices {
        let number = |(layer, place): Link| {
            let before = |layer| 2 + self.layers[..layer].iter().map(Vec::len).sum::<usize>();
            let first = layer.checked_sub(1).map_or(0, before);
            u8::try_from(first + place).expect("nine cells never need more than 141 choices")
        };
        let layers = self.order.iter().zip(&self.layers).filter(|(_, layer)| !layer.is_empty());
        let links = |layer: &[[Link; 2]]| layer.iter().map(|choice| choice.map(number)).collect();
        let layers = layers.map(|(&input, layer)| (input, links(layer))).collect();
        Choices { layers, answer: number(self.answer), needs_count: self.needs_count() }
    }
}

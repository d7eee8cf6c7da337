//! The states of a pattern's cells, for rules that have more than two.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::geometry::{Cell, Rect};
use super::node::{LEAF_LEVEL, LEAF_SIDE, MAX_PLANES, Node};
use super::set_bits;
use super::tree::Pattern;
use crate::Limit;

/// A leaf's cells with a byte for each, row by row.
pub type States = [u8; LEAF_SIDE * LEAF_SIDE];

/// The lowest bit of each of eight bytes.
const ONES: u64 = 0x0101_0101_0101_0101;

/// Eight bits, one to a byte.
fn spread(bits: u8) -> u64 {
    let apart = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
    (apart + 0x7f * ONES) >> 7 & ONES
}

/// The lowest bits of eight bytes.
fn gather(bytes: u64) -> u8 {
    ((bytes & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

impl Node {
    /// The cells of a node of the leaf level.
    pub fn states(&self) -> States {
        let mut words = [0u64; LEAF_SIDE * LEAF_SIDE / 8];
        let planes = self.planes().iter().zip(0..);
        for (rows, bit) in planes.chain([(self.rows(), 0)]) {
            for (words, row) in words.as_chunks_mut::<4>().0.iter_mut().zip(rows) {
                for (word, byte) in words.iter_mut().zip(row.to_le_bytes()) {
                    *word += spread(byte) << bit;
                }
            }
        }
        bytemuck::cast(words.map(u64::to_le_bytes))
    }

    /// The state of a cell of a node of the leaf level.
    pub fn state_at(&self, Cell { x, y }: Cell) -> u8 {
        let bit = |rows: &[u32; LEAF_SIDE]| (rows[(y & 31) as usize] >> (x & 31) & 1) as u8;
        self.planes().iter().rev().fold(0, |state, plane| state << 1 | bit(plane))
            + bit(self.rows())
    }

    /// The leaf with these cells.
    pub fn from_states(states: &States) -> Self {
        let plane = |bytes: &States, bit: usize| {
            let rows: &[[[u8; 8]; 4]; LEAF_SIDE] = bytemuck::cast_ref(bytes);
            rows.map(|row| u32::from_le_bytes(row.map(|it| gather(u64::from_le_bytes(it) >> bit))))
        };
        let less_one = states.map(|state| state.saturating_sub(1));
        let count = 8 - less_one.iter().fold(0, |all, state| all | state).leading_zeros() as usize;
        let mut planes = [[0; LEAF_SIDE]; MAX_PLANES];
        (0..count).for_each(|bit| planes[bit] = plane(&less_one, bit));
        Self::with_planes(plane(&states.map(|state| state.min(1)), 0), &planes[..count])
    }
}

impl Pattern {
    /// The pattern with these cells in these states. For a repeated cell, the last state counts.
    ///
    /// ```
    /// use vivarium_engine::{Cell, Pattern, step};
    ///
    /// let (head, tail, wire) = (1, 2, 3);
    /// let circuit = Pattern::from_states([((0, 0), tail), ((1, 0), head), ((2, 0), wire)])?;
    /// let (next, _) = step(&circuit, &"WireWorld".parse()?)?;
    ///
    /// assert_eq!(next.state(Cell::new(2, 0)), head);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_states<C: Into<Cell>>(
        cells: impl IntoIterator<Item = (C, u8)>,
    ) -> Result<Self, Limit> {
        let mut leaves = FxHashMap::<Cell, Vec<(u16, u8)>>::default();
        for (cell, state) in cells {
            let cell = Some(cell.into()).filter(|&cell| Rect::EVERYWHERE.contains(cell));
            let Cell { x, y } = cell.ok_or(Limit::Coordinates)?;
            let at = (y & 31) << LEAF_LEVEL | x & 31;
            leaves.entry(Cell::new(x & !31, y & !31)).or_default().push((at as u16, state));
        }
        let leaves = leaves.into_iter().map(|(corner, cells)| {
            let mut states = [0; _];
            cells.into_iter().for_each(|(at, state)| states[usize::from(at)] = state);
            (corner, Node::from_states(&states))
        });
        Ok(Self::new().with_squares(LEAF_LEVEL, leaves.collect()))
    }

    /// `area`, with each cell in any of the first `states`, for up to 2^25 cells.
    pub(crate) fn random_states(area: Rect, states: u16, seed: u64) -> Result<Self, Limit> {
        if area.area() > 1 << 25 {
            return Err(Limit::TooIntricate);
        }
        let (first, last) = (area.top_left(), area.bottom_right());
        let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y)));
        let mut random = fastrand::Rng::with_seed(seed);
        Self::from_states(cells.map(|cell| (cell, random.u16(..states) as u8)))
    }

    /// The state of `cell`: 0 if it is dead.
    pub fn state(&self, cell: Cell) -> u8 {
        self.leaf_at(cell).state_at(cell)
    }

    /// The cells that are not in state 0, each with its state, in no stated order.
    pub fn states(&self) -> impl Iterator<Item = (Cell, u8)> + '_ {
        self.leaf_nodes(Rect::EVERYWHERE).flat_map(|(corner, leaf)| {
            super::cells_of(corner, leaf.rows()).map(|cell| (cell, leaf.state_at(cell)))
        })
    }

    /// The highest state of any cell.
    pub fn highest_state(&self) -> u8 {
        self.root.highest_state()
    }

    /// The number of cells in each state that has any, apart from 0.
    pub fn state_counts(&self) -> BTreeMap<u8, u128> {
        let mut counts = [0u128; 256];
        self.for_distinct(|node, copies| match node.lowest_state() {
            state if state == node.highest_state() => {
                counts[usize::from(state)] += copies * node.population();
            }
            _ => {
                // Most cells are in state 0, and each would wait for the count of the one before.
                let (mut here, states) = ([0u16; 256], node.states());
                for (row, states) in node.rows().iter().zip(states.chunks(LEAF_SIDE)) {
                    set_bits((*row).into())
                        .for_each(|x| here[usize::from(states[x as usize])] += 1);
                }
                for state in 1..=usize::from(node.highest_state()) {
                    counts[state] += copies * u128::from(here[state]);
                }
            }
        });
        (1..=u8::MAX).zip(counts.into_iter().skip(1)).filter(|&(_, count)| count > 0).collect()
    }

    /// The number of cells in odd states.
    pub(crate) fn odd_population(&self) -> u128 {
        let mut count = 0;
        self.for_distinct(|node, copies| {
            let even = node.plane(0).iter().map(|row| u128::from(row.count_ones())).sum::<u128>();
            if matches!(node, Node::StateLeaf(..)) || node.highest_state() % 2 == 1 {
                count += copies * (node.population() - even);
            }
        });
        count
    }

    /// Divides the cells into leaves and into squares of one state, and visits each distinct one
    /// with the number of its copies.
    fn for_distinct(&self, mut visit: impl FnMut(&Node, u128)) {
        let mut squares = vec![(&self.root, 1u128)];
        while !squares.is_empty() {
            let mut smaller = FxHashMap::<usize, (&Node, u128)>::default();
            for (node, copies) in squares {
                if !matches!(node, Node::Branch([lowest, highest], _) if lowest < highest) {
                    visit(node, copies);
                    continue;
                }
                for child in node.children().iter().filter(|child| !child.is_empty()) {
                    smaller.entry(child.id()).or_insert((child, 0)).1 += copies;
                }
            }
            squares = smaller.into_values().collect();
        }
    }

    /// The pattern with each state but 0 replaced. A new state of 0 removes the cell.
    pub fn map_states(&self, new_state: impl Fn(u8) -> u8) -> Self {
        fn map(
            node: &Node,
            level: u32,
            table: &[u8; 256],
            memo: &mut FxHashMap<usize, Node>,
        ) -> Node {
            let mut states = node.lowest_state()..=node.highest_state();
            if states.all(|state| table[usize::from(state)] == state) {
                return node.clone();
            }
            if let Some(known) = memo.get(&node.id()) {
                return known.clone();
            }
            let new = if level == LEAF_LEVEL {
                Node::from_states(&node.states().map(|state| table[usize::from(state)]))
            } else {
                let child = |child| map(child, level - 1, table, memo);
                Node::branch(level, node.children().each_ref().map(child))
            };
            memo.insert(node.id(), new.clone());
            new
        }
        let mut table = [0; 256];
        (1..=self.highest_state()).for_each(|state| table[usize::from(state)] = new_state(state));
        Self::from_root(map(&self.root, self.level, &table, &mut FxHashMap::default()), self.level)
    }
}

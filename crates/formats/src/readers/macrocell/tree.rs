//! Reading a macrocell file's nodes, without ever expanding them.

use vivarium_engine::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node};
use vivarium_engine::{JobContext, Limit, Memory, Pattern, Rule};

use crate::readers::values;
use crate::shared::interner::{self, NodeInterner};
use crate::shared::shift_row::{Direction, shift_row};
use crate::shared::{Format, ReadError};

#[derive(Default)]
enum Shape {
    #[default]
    Empty,
    /// Up to 8 × 8 cells, a byte to a row.
    Bits(u64),
    /// 2 × 2 cells.
    States([u8; 4]),
    /// The quarters of a square that is smaller than a leaf or larger than the board.
    Quarters([u32; 4]),
    Node(Node),
}

#[derive(Default)]
struct Part {
    shape: Shape,
    level: u32,
    used: bool,
}

/// The nodes so far, by their number. Number 0 is empty space of any size.
pub struct Tree {
    parts: Vec<Part>,
    interner: NodeInterner,
    memory: Memory,
    /// Whether any node lists states.
    has_states: bool,
}

impl Tree {
    pub fn new(memory: Memory) -> Self {
        let interner = NodeInterner::new(memory);
        Self { parts: vec![Part::default()], interner, memory, has_states: false }
    }

    /// Takes in a line that is no comment.
    pub fn add(&mut self, line: &str, rule: &Rule) -> Result<(), ReadError> {
        let line = line.trim();
        let malformed = || ReadError::unexpected(line, Format::Macrocell);
        let (level, shape) = match line.as_bytes() {
            [] => return Ok(()),
            [b'0'..=b'9', ..] => match numbers(line).ok_or_else(malformed)? {
                [0, ..] => return Err(malformed()),
                [1, states @ ..] => (1, self.states(states, rule)?),
                [level, quarters @ ..] => (level, self.branch(level, quarters)?),
            },
            picture => (3, Shape::Bits(bits(picture).ok_or_else(malformed)?)),
        };
        let shape = if matches!(shape, Shape::Bits(0)) { Shape::Empty } else { shape };
        self.parts.push(Part { shape, level, used: false });
        Ok(self.interner.check(self.parts.len() * size_of::<Part>())?)
    }

    /// In a file of many states, the smallest node lists the states of 2 × 2 cells.
    fn states(&mut self, states: [u32; 4], rule: &Rule) -> Result<Shape, ReadError> {
        let [nw, ne, sw, se] = states.map(|state| values::state(state, rule));
        self.has_states = true;
        Ok(if states == [0; 4] { Shape::Empty } else { Shape::States([nw?, ne?, sw?, se?]) })
    }

    /// Puts the cells of a square of `level` at the start of a leaf's `states`.
    fn paint(&self, shape: &Shape, level: u32, states: &mut [u8]) {
        let starts = [0, 1, LEAF_SIDE, LEAF_SIDE + 1].map(|at| at << (level - 1)).into_iter();
        match *shape {
            Shape::States(cells) => starts.zip(cells).for_each(|(at, state)| states[at] = state),
            Shape::Bits(bits) => {
                (0..64).for_each(|at| states[at / 8 * LEAF_SIDE + at % 8] = (bits >> at & 1) as u8);
            }
            Shape::Quarters(quarters) => starts.zip(quarters).for_each(|(at, number)| {
                self.paint(&self.parts[number as usize].shape, level - 1, &mut states[at..]);
            }),
            Shape::Empty | Shape::Node(_) => {}
        }
    }

    fn branch(&mut self, level: u32, quarters: [u32; 4]) -> Result<Shape, ReadError> {
        for number in quarters.into_iter().filter(|&number| number > 0) {
            let node = number.into();
            let part =
                self.parts.get_mut(number as usize).ok_or(ReadError::UndefinedNode { node })?;
            if part.level != level - 1 {
                return Err(ReadError::NodeLevel { node, level: level.into() });
            }
            part.used = true;
        }
        Ok(match level {
            _ if quarters.iter().all(|&number| self.is_empty(number)) => Shape::Empty,
            LEAF_LEVEL if self.has_states => {
                let mut states = [0; _];
                self.paint(&Shape::Quarters(quarters), level, &mut states);
                Shape::Node(self.interner.count(Node::from_states(&states)))
            }
            LEAF_LEVEL => {
                let mut rows = [0; 32];
                for (outer, quarter) in quarters.into_iter().enumerate() {
                    for (inner, square) in self.quarters(quarter).into_iter().enumerate() {
                        let (x, y) =
                            (outer % 2 * 16 + inner % 2 * 8, outer / 2 * 16 + inner / 2 * 8);
                        for (row, byte) in rows[y..].iter_mut().zip(self.bits(square).to_le_bytes())
                        {
                            *row |= u32::from(byte) << x;
                        }
                    }
                }
                Shape::Node(self.interner.count(Node::leaf(rows)))
            }
            6..=64 => {
                let children = quarters.map(|number| self.node(number).clone());
                Shape::Node(self.interner.count(Node::branch(level, children)))
            }
            _ => Shape::Quarters(quarters),
        })
    }

    fn is_empty(&self, number: u32) -> bool {
        matches!(self.parts[number as usize].shape, Shape::Empty)
    }

    fn bits(&self, number: u32) -> u64 {
        if let Shape::Bits(bits) = self.parts[number as usize].shape { bits } else { 0 }
    }

    fn quarters(&self, number: u32) -> [u32; 4] {
        if let Shape::Quarters(all) = self.parts[number as usize].shape { all } else { [0; 4] }
    }

    fn node(&self, number: u32) -> &Node {
        if let Shape::Node(node) = &self.parts[number as usize].shape { node } else { &Node::Empty }
    }

    /// Whether some node, other than the root, is part of no other.
    pub fn has_orphans(&self) -> bool {
        let mut others = self.parts.iter().rev().skip(1);
        others.any(|part| !part.used && !matches!(part.shape, Shape::Empty))
    }

    pub async fn finish(mut self, cx: &JobContext) -> Result<Pattern, ReadError> {
        let mut last = self.parts.len() as u32 - 1;
        let level = self.parts[last as usize].level;
        if self.is_empty(last) {
            return Ok(Pattern::new());
        } else if level <= LEAF_LEVEL {
            for level in level + 1..=LEAF_LEVEL {
                let shape = self.branch(level, [last, 0, 0, 0])?;
                self.parts.push(Part { shape, level, used: false });
                last += 1;
            }
            let half = 1 << (level - 1);
            return Ok(Pattern::placed(self.node(last), LEAF_LEVEL, (-half, 1 - half))?);
        }
        let root = if level > 64 { self.middle(last, level)? } else { self.node(last).clone() };
        let memory = self.memory.less(self.interner.bytes)?;
        drop(self);
        interner::check_reach(&root, level.min(64), 1)?;
        let (root, level, _) = shift_row(&root, level.min(64), Direction::Down, memory, cx).await?;
        Ok(interner::pattern(root, level)?)
    }

    /// The square of level 64 in the middle of a larger root, which must be empty elsewhere.
    fn middle(&self, root: u32, level: u32) -> Result<Node, Limit> {
        let mut middle = [const { Node::Empty }; 4];
        for (index, mut quarter) in self.quarters(root).into_iter().enumerate() {
            for _ in 65..level {
                let mut outer = self.quarters(quarter);
                quarter = std::mem::take(&mut outer[3 - index]);
                if !outer.into_iter().all(|number| self.is_empty(number)) {
                    return Err(Limit::Coordinates);
                }
            }
            let node = self.node(quarter);
            middle[index] = node.children()[3 - index].clone();
            if middle[index].population() != node.population() {
                return Err(Limit::Coordinates);
            }
        }
        Ok(Node::branch(64, middle))
    }
}

/// The five numbers on a node's line.
fn numbers(line: &str) -> Option<[u32; 5]> {
    let mut words = line.split_whitespace();
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}

/// The cells of an 8 × 8 picture such as `.*$..*$***$`.
fn bits(picture: &[u8]) -> Option<u64> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for &byte in picture {
        match byte {
            b'$' if y < 8 => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                bits |= u64::from(byte == b'*') << (8 * y + x);
                x += 1;
            }
            _ => return None,
        }
    }
    Some(bits)
}

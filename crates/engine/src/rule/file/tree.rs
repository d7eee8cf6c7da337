//! Reading a `@TREE`: three settings, and then a node to a line.
//!
//! A node is its level and an entry for each state. At level 1 the entries are new states, and
//! above that they are earlier nodes, counted from 0. A window is looked up from the last node down.

use super::syntax::{Fault, Line, code, setting, states};
use crate::Memory;
use crate::message::excerpt;
use crate::rule::binary::Neighbourhood;
use crate::rule::error::RuleFileError;
use crate::rule::table::{Kind, Symmetry, Table, Window};

const KEYS: [&str; 3] = ["num_states", "num_neighbors", "num_nodes"];
/// The places of a window in the order in which they are looked up. With four neighbours, the
/// corners are left out.
const ORDER: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, 4];

/// Reads the section whose heading is on line `heading`, and says how much memory the tree takes.
pub fn read(
    name: &str,
    heading: usize,
    lines: &[Line],
    memory: Memory,
) -> Result<(Table, usize), Fault> {
    let lines = lines.iter().map(|&(number, line)| (number, code(line)));
    let is_node = |line: &Line| KEYS.iter().all(|key| setting(line.1, key).is_none());
    let nodes = lines.clone().filter(|line| !line.1.is_empty()).filter(is_node);
    let given = |key: &'static str| {
        let found = lines.clone().find_map(|(number, line)| Some((number, setting(line, key)?)));
        let first = nodes.clone().next().map_or(heading, |line| line.0);
        found.ok_or((first, RuleFileError::Missing { key }))
    };
    let wrong = |key, (number, found): Line, allowed: &str| {
        (number, RuleFileError::Setting { key, found: excerpt(found), allowed: allowed.into() })
    };
    let (count, neighbours, length) = (given(KEYS[0])?, given(KEYS[1])?, given(KEYS[2])?);
    let states = states(KEYS[0], count.1).map_err(|cause| (count.0, cause))?;
    let (neighbourhood, order) = match neighbours.1 {
        "4" => (Neighbourhood::VonNeumann, &ORDER[4..]),
        "8" => (Neighbourhood::Moore, &ORDER[..]),
        _ => return Err(wrong(KEYS[1], neighbours, "4, 8")),
    };
    let expected = length.1.parse().map_err(|_| wrong(KEYS[2], length, "1, 2, 3…"))?;

    let mut tree = Tree { states: states.into(), order, levels: Vec::new(), entries: Vec::new() };
    for (number, line) in nodes.clone() {
        tree.add(line).map_err(|cause| (number, cause))?;
        // Its lists may be about to double.
        memory.check(2 * tree.bytes()).map_err(|limit| (number, limit.into()))?;
    }
    let (last, found) =
        (nodes.clone().next_back().map_or(heading, |line| line.0), tree.levels.len());
    if found != expected {
        return Err((last, RuleFileError::NodeCount { found, expected }));
    } else if tree.levels.last() != Some(&order.len()) {
        return Err((last, RuleFileError::Root));
    }
    let (bytes, name) = (tree.bytes(), name.to_owned());
    let transition = Box::new(move |window| tree.next_state(window));
    Ok((
        Table {
            name,
            states,
            neighbourhood,
            symmetry: Symmetry::None,
            kind: Kind::Plain,
            transition,
        },
        bytes,
    ))
}

struct Tree {
    states: usize,
    order: &'static [usize],
    levels: Vec<usize>,
    entries: Vec<u32>,
}

impl Tree {
    fn bytes(&self) -> usize {
        size_of_val(&self.levels[..]) + size_of_val(&self.entries[..])
    }

    fn add(&mut self, line: &str) -> Result<(), RuleFileError> {
        let words = Vec::from_iter(line.split_whitespace());
        if words.len() != self.states + 1 {
            return Err(RuleFileError::ShortLine { found: words.len(), expected: self.states + 1 });
        }
        let number = |word: &str, is_allowed: &dyn Fn(usize) -> bool| {
            let number = word.parse().ok().filter(|&number| is_allowed(number));
            number.ok_or_else(|| RuleFileError::Node { found: excerpt(word) })
        };
        let level = number(words[0], &|level| (1..=self.order.len()).contains(&level))?;
        for word in &words[1..] {
            let entry = number(word, &|entry| match level {
                1 => entry < self.states,
                _ => self.levels.get(entry) == Some(&(level - 1)),
            })?;
            self.entries.push(entry as u32);
        }
        self.levels.push(level);
        Ok(())
    }

    fn next_state(&self, window: Window) -> u8 {
        let step = |node: usize, &place: &usize| {
            self.entries[node * self.states + usize::from(window[place])] as usize
        };
        self.order.iter().fold(self.levels.len() - 1, step) as u8
    }
}

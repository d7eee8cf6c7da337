//! Sending patterns as the nodes that the other side lacks.

use std::mem::take;

use rustc_hash::FxHashMap;

use super::node::{LEAF_LEVEL, MAX_PLANES, Node, Rows};
use super::tree::Pattern;

/// A change starts with one of these bytes, or with the number of a new leaf's planes.
const BRANCH: u8 = 0xfe;
const REMOVED: u8 = 0xff;

/// Numbered nodes. Each side of a connection has one, and they stay equal as long as the two sides
/// take turns to change theirs, and each applies the other's changes.
#[derive(Default)]
pub(crate) struct NodeTable {
    /// Each node and its level. Its number is its place from 1, and 0 is the empty node.
    nodes: Vec<(Node, u32)>,
    unused_numbers: Vec<u32>,
    /// By [`Node::id`].
    numbers: FxHashMap<usize, u32>,
    /// The nodes that have been added since the last removal.
    added: usize,
}

impl NodeTable {
    /// The number of a pattern's root. The nodes that were missing are appended to `changes`.
    pub fn add(&mut self, pattern: &Pattern, changes: &mut Vec<u8>) -> u32 {
        self.add_node(&pattern.root, pattern.level, changes)
    }

    fn add_node(&mut self, node: &Node, level: u32, changes: &mut Vec<u8>) -> u32 {
        if node.is_empty() {
            return 0;
        } else if let Some(&number) = self.numbers.get(&node.id()) {
            return number;
        }
        if level == LEAF_LEVEL {
            changes.push(node.planes().len() as u8);
            changes.extend(bytemuck::bytes_of(node.rows()));
            changes.extend(bytemuck::cast_slice(node.planes()));
        } else {
            let children =
                node.children().each_ref().map(|it| self.add_node(it, level - 1, changes));
            changes.push(BRANCH);
            changes.extend(bytemuck::bytes_of(&children));
        }
        self.insert(node.clone(), level)
    }

    /// Removes the nodes that nothing else on this side holds, once the table has grown by an eighth.
    pub fn remove_unused(&mut self, changes: &mut Vec<u8>) {
        if self.added > self.numbers.len() / 8 {
            (1..=self.nodes.len() as u32).for_each(|number| self.remove_if_unused(number, changes));
            self.added = 0;
        }
    }

    fn remove_if_unused(&mut self, number: u32, changes: &mut Vec<u8>) {
        let (node, _) = &self.nodes[number as usize - 1];
        if node.holders() != 1 {
            return;
        }
        let children = node.children().each_ref().map(Node::id);
        self.remove(number);
        changes.push(REMOVED);
        changes.extend(bytemuck::bytes_of(&number));
        for id in children {
            if let Some(&child) = self.numbers.get(&id) {
                self.remove_if_unused(child, changes);
            }
        }
    }

    /// Makes the other side's changes. `None` if they are damaged.
    pub fn apply(&mut self, mut changes: &[u8]) -> Option<()> {
        fn read<T: bytemuck::Pod>(bytes: &mut &[u8]) -> Option<T> {
            bytes.split_off(..size_of::<T>()).map(bytemuck::pod_read_unaligned)
        }
        while let Some(&kind) = changes.split_off_first() {
            let (node, level) = match kind {
                REMOVED => {
                    self.remove(read(&mut changes)?)?;
                    continue;
                }
                BRANCH => self.branch(read(&mut changes)?)?,
                planes if usize::from(planes) <= MAX_PLANES => {
                    let rows = read(&mut changes)?;
                    let planes = (0..planes).map(|_| read(&mut changes));
                    (Node::with_planes(rows, &planes.collect::<Option<Vec<Rows>>>()?), LEAF_LEVEL)
                }
                _ => return None,
            };
            self.insert(node, level);
        }
        Some(())
    }

    /// The pattern whose root has this number.
    pub fn pattern(&self, number: u32) -> Option<Pattern> {
        let Some(index) = number.checked_sub(1) else { return Some(Pattern::new()) };
        let (root, level) = self.nodes.get(index as usize).filter(|(_, at)| *at > LEAF_LEVEL)?;
        Some(Pattern::from_root(root.clone(), *level))
    }

    fn branch(&self, numbers: [u32; 4]) -> Option<(Node, u32)> {
        let (mut children, mut level) = ([const { Node::Empty }; 4], None);
        for (child, number) in children.iter_mut().zip(numbers).filter(|(_, number)| *number > 0) {
            let (node, its_level) = self.nodes.get(number as usize - 1)?;
            if level.get_or_insert(*its_level) != its_level {
                return None;
            }
            *child = node.clone();
        }
        let level = level.filter(|it| (LEAF_LEVEL..64).contains(it))? + 1;
        Some((Node::branch(level, children), level))
    }

    fn insert(&mut self, node: Node, level: u32) -> u32 {
        let number = self.unused_numbers.pop().unwrap_or_else(|| {
            self.nodes.push(Default::default());
            self.nodes.len() as u32
        });
        self.numbers.insert(node.id(), number);
        self.nodes[number as usize - 1] = (node, level);
        self.added += 1;
        number
    }

    fn remove(&mut self, number: u32) -> Option<()> {
        let (node, _) = take(self.nodes.get_mut(number.checked_sub(1)? as usize)?);
        self.numbers.remove(&node.id())?;
        self.unused_numbers.push(number);
        self.added = 0;
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rect;

    fn send(pattern: &Pattern, from: &mut NodeTable, to: &mut NodeTable) -> (Pattern, usize) {
        let mut changes = Vec::new();
        from.remove_unused(&mut changes);
        let number = from.add(pattern, &mut changes);
        to.apply(&changes).unwrap();
        (to.pattern(number).unwrap(), changes.len())
    }

    fn soup(seed: u64) -> Pattern {
        Pattern::random(Rect::new((0, 0), (511, 511)), 0.5, seed).unwrap()
    }

    #[test]
    fn an_edit_goes_back_as_the_nodes_that_it_changed() {
        let (mut near, mut far, board) = (NodeTable::default(), NodeTable::default(), soup(1));
        let (arrived, whole) = send(&board, &mut near, &mut far);
        let edited = arrived.union(&Pattern::from_states([((5, 5), 200)]).unwrap());
        let (back, changed) = send(&edited, &mut far, &mut near);
        assert_eq!((&arrived, &back), (&board, &edited));
        assert!(changed * 20 < whole, "{changed} of {whole} bytes");
    }

    #[test]
    fn nodes_that_the_sender_has_dropped_leave_both_tables() {
        let (mut near, mut far) = (NodeTable::default(), NodeTable::default());
        let (kept, _) = send(&soup(0), &mut near, &mut far);
        let one_board = far.nodes.len();
        for seed in 1..20 {
            assert_eq!(send(&soup(seed), &mut near, &mut far).0, soup(seed));
        }
        assert_eq!((near.nodes.len(), far.nodes.len()), (one_board, one_board));
        assert_eq!(send(&kept, &mut far, &mut near).0, soup(0));
    }
}

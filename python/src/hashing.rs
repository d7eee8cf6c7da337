//! A hash of a pattern's cells. It visits each shared node once, so a vast pattern is quick too.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use vivarium_engine::Pattern;
use vivarium_engine::pattern::node::{LEAF_LEVEL, Node};

pub fn hash(pattern: &Pattern) -> u64 {
    let root = pattern.root();
    node_hash(root.node, root.level, &mut FxHashMap::default())
}

fn node_hash(node: &Node, level: u32, known: &mut FxHashMap<usize, u64>) -> u64 {
    if node.is_empty() {
        return 0;
    } else if level == LEAF_LEVEL {
        return FxBuildHasher.hash_one((node.rows(), node.planes()));
    } else if let Some(&hash) = known.get(&node.id()) {
        return hash;
    }
    let children = node.children().each_ref().map(|child| node_hash(child, level - 1, known));
    *known.entry(node.id()).or_insert(FxBuildHasher.hash_one(children))
}

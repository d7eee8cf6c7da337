//! Patterns and rules through serde, for sending them between threads and programs.

use rustc_hash::FxHashMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::paste::RuleText;
use crate::pattern::Pattern;
use crate::pattern::node::{LEAF_LEVEL, MAX_PLANES, Node, Rows};
use crate::rule::Rule;

/// A pattern is a list of these, each distinct node once, with the root last.
#[derive(Serialize, Deserialize)]
enum Listed {
    /// Its rows and its planes.
    Leaf(Box<Rows>, Vec<Rows>),
    /// Its children's places in the list, from 1. An empty child is 0.
    Branch([usize; 4]),
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let (root, mut nodes) = (self.root(), Vec::new());
        list(root.node, root.level, &mut nodes, &mut FxHashMap::default());
        nodes.serialize(output)
    }
}

fn list(
    node: &Node,
    level: u32,
    nodes: &mut Vec<Listed>,
    seen: &mut FxHashMap<usize, usize>,
) -> usize {
    if node.is_empty() {
        return 0;
    } else if let Some(&place) = seen.get(&node.id()) {
        return place;
    }
    let listed = match level {
        LEAF_LEVEL => Listed::Leaf(Box::new(*node.rows()), node.planes().to_vec()),
        _ => Listed::Branch(node.children().each_ref().map(|it| list(it, level - 1, nodes, seen))),
    };
    nodes.push(listed);
    seen.insert(node.id(), nodes.len());
    nodes.len()
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        build(Vec::deserialize(input)?).ok_or(D::Error::custom("these nodes are not a pattern"))
    }
}

fn build(listed: Vec<Listed>) -> Option<Pattern> {
    let mut nodes = vec![(Node::Empty, LEAF_LEVEL + 1)];
    for entry in listed {
        nodes.push(match entry {
            Listed::Leaf(_, planes) if planes.len() > MAX_PLANES => return None,
            Listed::Leaf(rows, planes) => (Node::with_planes(*rows, &planes), LEAF_LEVEL),
            Listed::Branch(places) => {
                let mut levels =
                    places.iter().filter(|&&at| at > 0).map(|&at| Some(nodes.get(at)?.1));
                let level = levels
                    .next()?
                    .filter(|&it| it < 64 && levels.all(|other| other == Some(it)))?;
                (Node::branch(level + 1, places.map(|at| nodes[at].0.clone())), level + 1)
            }
        });
    }
    let (root, level) = nodes.pop().filter(|(_, level)| *level > LEAF_LEVEL)?;
    let corner = -(1 << (level - 1));
    Pattern::placed(&root, level, (corner, corner)).ok()
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        (RuleText::of(self), self.is_odd()).serialize(output)
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (text, is_odd) = <(RuleText, bool)>::deserialize(input)?;
        text.parse()
            .map(|rule| rule.at(is_odd.into()))
            .ok_or(D::Error::custom("this is not a rule"))
    }
}

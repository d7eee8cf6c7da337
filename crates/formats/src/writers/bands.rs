//! Walks a pattern in reading order, for the formats that are written row by row.

use vivarium_engine::Pattern;
use vivarium_engine::pattern::node::{LEAF_LEVEL, Node};

use super::sink::Sink;
use crate::shared::WriteError;

/// The most nodes side by side. It keeps the walk's own memory small.
const MAX_WIDTH: usize = 4 << 20;

/// The nodes of one size that share their rows, from left to right, each with its first column.
pub struct Band<'a> {
    pub top: i64,
    pub nodes: Vec<(i64, &'a Node)>,
    level: u32,
}

/// The bands of leaves that have live cells, from the top down.
pub struct Bands<'a> {
    stack: Vec<Band<'a>>,
    population: u128,
    passed: u128,
}

impl<'a> Bands<'a> {
    pub fn new(pattern: &'a Pattern) -> Self {
        let root = pattern.root();
        let whole =
            Band { top: root.corner.y, nodes: vec![(root.corner.x, root.node)], level: root.level };
        Self { stack: vec![whole], population: pattern.population(), passed: 0 }
    }

    pub async fn next(&mut self, sink: &mut Sink<'_>) -> Result<Option<Band<'a>>, WriteError> {
        while let Some(band) = self.stack.pop() {
            if band.level == LEAF_LEVEL {
                sink.cx.report(self.passed as f32 / self.population as f32);
                self.passed += band.nodes.iter().map(|(_, leaf)| leaf.population()).sum::<u128>();
                return Ok(Some(band));
            }
            let half = 1u64 << (band.level - 1);
            for (top, first) in [(band.top.wrapping_add_unsigned(half), 2), (band.top, 0)] {
                let halves = band.nodes.iter().flat_map(|&(x, node)| {
                    [x, x.wrapping_add_unsigned(half)].into_iter().zip(&node.children()[first..])
                });
                let held = self.stack.iter().map(|band| band.nodes.len()).sum::<usize>();
                let most = held + 3 * band.nodes.len();
                sink.memory.check(sink.bytes.len() + most * size_of::<(i64, &Node)>())?;
                let nodes: Vec<_> = halves.filter(|(_, node)| !node.is_empty()).collect();
                if nodes.len() > MAX_WIDTH {
                    return Err(sink.too_large());
                } else if !nodes.is_empty() {
                    self.stack.push(Band { top, nodes, level: band.level - 1 });
                }
                sink.yield_if_due(8 + band.nodes.len()).await?;
            }
        }
        Ok(None)
    }
}

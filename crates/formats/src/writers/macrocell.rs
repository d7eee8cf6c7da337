//! Writes a macrocell file. Equal squares are written once, shared in memory or not.

use rustc_hash::FxHashMap;
use vivarium_engine::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node, Rows};
use vivarium_engine::{Pattern, Rule, Scene};

use super::sink::Sink;
use super::{notes, script};
use crate::shared::shift_row::{Direction, shift_row};
use crate::shared::{RULE_FILE_MARK, WriteError};

pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    sink.push("[M2] (Vivarium)\n");
    let texts = scene.rule.file().into_iter().flat_map(|file| [file.text(), file.other_sections()]);
    for line in texts.flat_map(str::lines) {
        writeln!(sink, "{RULE_FILE_MARK}{line}");
    }
    writeln!(sink, "#R {}", scene.rule);
    if scene.generation > 0 {
        writeln!(sink, "#G {}", scene.generation);
    }
    notes::write(scene, notes::HASHES, sink);
    script::write(scene, sink).await?;
    nodes(&scene.pattern, &scene.rule, sink).await
}

/// Writes a line for each node.
pub async fn nodes(pattern: &Pattern, rule: &Rule, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    let root = pattern.root();
    let (root, level, memory) =
        shift_row(root.node, root.level, Direction::Up, sink.memory, sink.cx).await?;
    let mut numbers = Numbers::default();
    numbers.of_node.insert(Node::Empty.id(), 0);
    let (mut stack, mut passed) = (vec![(&root, level)], 0.0);
    while let Some(&(node, level)) = stack.last().filter(|_| !root.is_empty()) {
        let known = |child: &Node| numbers.of_node.get(&child.id()).copied();
        let number = if level == LEAF_LEVEL {
            passed += node.population() as f64;
            sink.cx.report((passed / root.population() as f64) as f32);
            match rule.has_state_cells() {
                true => numbers.state_square(&node.states(), level, sink),
                false => numbers.square(node.rows(), 0, 0, level, sink),
            }
        } else if let Some(child) = node.children().iter().find(|child| known(child).is_none()) {
            stack.push((child, level - 1));
            continue;
        } else {
            let quarters = node.children().each_ref().map(|child| known(child).unwrap_or(0));
            numbers.branch(level, quarters, sink)
        };
        numbers.of_node.insert(node.id(), number);
        stack.pop();
        memory.check(numbers.bytes() + sink.bytes.len())?;
        sink.yield_if_due(128).await?;
    }
    Ok(())
}

/// The numbers of the lines written so far.
#[derive(Default)]
struct Numbers {
    of_picture: FxHashMap<[u8; 8], u32>,
    /// By whether the quarters are states, and the quarters.
    of_quarters: FxHashMap<(bool, [u32; 4]), u32>,
    of_node: FxHashMap<usize, u32>,
    last: u32,
}

impl Numbers {
    /// The memory of the tables, and of the copy that one makes of itself as it grows.
    fn bytes(&self) -> usize {
        20 * self.of_picture.capacity()
            + 38 * self.of_quarters.capacity()
            + 26 * self.of_node.capacity()
    }

    /// The square of `level` at (`x`, `y`) in a leaf.
    fn square(&mut self, rows: &Rows, x: usize, y: usize, level: u32, sink: &mut Sink) -> u32 {
        if level == 3 {
            return self.picture(std::array::from_fn(|row| (rows[y + row] >> x) as u8), sink);
        }
        let half = 1 << (level - 1);
        let quarter = |index: usize| {
            self.square(rows, x + index % 2 * half, y + index / 2 * half, level - 1, sink)
        };
        let quarters = std::array::from_fn(quarter);
        self.branch(level, quarters, sink)
    }

    /// The square of `level` that starts with the first of a leaf's `states`.
    fn state_square(&mut self, states: &[u8], level: u32, sink: &mut Sink) -> u32 {
        let quarters = [0, 1, LEAF_SIDE, LEAF_SIDE + 1].map(|at| &states[at << (level - 1)..]);
        let quarters = quarters.map(|quarter| match level {
            1 => quarter[0].into(),
            _ => self.state_square(quarter, level - 1, sink),
        });
        self.branch(level, quarters, sink)
    }

    fn picture(&mut self, rows: [u8; 8], sink: &mut Sink) -> u32 {
        let Some(bottom) = rows.iter().rposition(|&row| row != 0) else { return 0 };
        *self.of_picture.entry(rows).or_insert_with(|| {
            for row in &rows[..=bottom] {
                let cells = (0..8 - row.leading_zeros()).map(|x| b".*"[usize::from(row >> x & 1)]);
                sink.bytes.extend(cells);
                sink.push("$");
            }
            sink.push("\n");
            self.last += 1;
            self.last
        })
    }

    fn branch(&mut self, level: u32, quarters: [u32; 4], sink: &mut Sink) -> u32 {
        if quarters == [0; 4] {
            return 0;
        }
        *self.of_quarters.entry((level == 1, quarters)).or_insert_with(|| {
            sink.number(level.into());
            for quarter in quarters {
                sink.push(" ");
                sink.number(quarter.into());
            }
            sink.push("\n");
            self.last += 1;
            self.last
        })
    }
}

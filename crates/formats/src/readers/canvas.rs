//! Builds a pattern from cells that arrive in reading order, with no work for each cell.
//!
//! Cells are packed into 32-bit words that line up with the leaves. When a band of 32 rows is
//! complete, its words are stacked into leaves. At the end, each pair of bands is joined into a
//! band of nodes twice the size, again and again, until four nodes meet at the origin.
//!
//! At every stage a band is a list of [`Run`]s, and empty space is left out. So a line of four
//! billion cells, or two cells 10^18 apart, are built in time proportional to their text.

use vivarium_engine::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node};
use vivarium_engine::{Cell, JobContext, Limit, Memory, Pattern};

use crate::shared::interner::{self, NodeInterner};
use crate::shared::{MAX_LISTED_CELLS, ReadError};

/// Equal things side by side, from column `start` up to `end`. A column is one thing wide.
struct Run<T> {
    start: i64,
    end: i64,
    value: T,
}

/// A run of nodes, and its row, counted in nodes.
type Placed = (i64, Run<Node>);

pub struct Canvas<'a> {
    cx: &'a JobContext,
    /// Where the next cell goes.
    x: i128,
    y: i128,
    /// The words of each row of the current band.
    rows: [Vec<Run<u32>>; LEAF_SIDE],
    words: usize,
    leaves: Vec<Placed>,
    interner: NodeInterner,
    population: u64,
    /// Nodes made since the last yield.
    effort: u32,
}

impl<'a> Canvas<'a> {
    /// A canvas whose first cell is at (`x`, `y`).
    pub fn new(x: i128, y: i128, memory: Memory, cx: &'a JobContext) -> Self {
        let (rows, leaves) = Default::default();
        let interner = NodeInterner::new(memory);
        Self { cx, x, y, rows, words: 0, leaves, interner, population: 0, effort: 0 }
    }

    /// Adds `length` cells, at most 32, the first of which is the lowest bit.
    #[inline]
    pub fn push(&mut self, bits: u32, length: u32) -> Result<(), ReadError> {
        if bits != 0 {
            let x = self.reach(bits.count_ones().into(), 0)?;
            let spread = u64::from(bits) << (x & 31);
            self.add_word(x >> LEAF_LEVEL, spread as u32);
            self.add_word((x >> LEAF_LEVEL) + 1, (spread >> LEAF_SIDE) as u32);
        }
        self.x += i128::from(length);
        Ok(())
    }

    /// Adds `length` dead cells.
    pub fn skip(&mut self, length: u64) {
        self.x += i128::from(length);
    }

    /// Adds `length` live cells.
    pub fn fill(&mut self, length: u64) -> Result<(), ReadError> {
        let ones = |length: u64| ((1u64 << length) - 1) as u32;
        let first = length.min((-self.x & 31) as u64);
        let (words, last) = ((length - first) / 32, (length - first) % 32);
        self.push(ones(first), first as u32)?;
        if words > 0 {
            let start = self.reach(words * 32, words * 32)? >> LEAF_LEVEL;
            let run = Run { start, end: start + words as i64, value: u32::MAX };
            self.rows[(self.y & 31) as usize].push(run);
            self.words += 1;
            self.skip(words * 32);
        }
        self.push(ones(last), last as u32)
    }

    /// Counts new live cells, and gives the column where they start.
    #[inline]
    fn reach(&mut self, live: u64, width: u64) -> Result<i64, ReadError> {
        self.population = self.population.saturating_add(live);
        if self.population > MAX_LISTED_CELLS {
            return Err(ReadError::TooManyCells);
        }
        // A word may start a little off the board. The finished tree is checked exactly.
        let near = |value: i128| value.abs() <= i128::from(Cell::LIMIT) + 32;
        if !(near(self.x) && near(self.x + i128::from(width)) && near(self.y)) {
            return Err(Limit::Coordinates.into());
        }
        self.interner.check(self.words * size_of::<Run<u32>>())?;
        Ok(self.x as i64)
    }

    #[inline]
    fn add_word(&mut self, column: i64, word: u32) {
        let row = &mut self.rows[(self.y & 31) as usize];
        match row.last_mut() {
            Some(last) if last.start == column => last.value |= word,
            _ if word == 0 => {}
            _ => {
                row.push(Run { start: column, end: column + 1, value: word });
                self.words += 1;
            }
        }
    }

    /// The column and row of the next cell.
    pub fn place(&self) -> (i128, i128) {
        (self.x, self.y)
    }

    /// Moves `rows` down, to column `left`.
    pub async fn skip_rows(&mut self, rows: u64, left: i128) -> Result<(), ReadError> {
        self.move_to(left, self.y + i128::from(rows)).await
    }

    /// Moves on to a later row, or further along this one.
    pub async fn move_to(&mut self, x: i128, y: i128) -> Result<(), ReadError> {
        if y >> LEAF_LEVEL != self.y >> LEAF_LEVEL {
            self.close_band().await?;
        }
        (self.x, self.y) = (x, y);
        Ok(())
    }

    /// Stacks the words of the current band into leaves.
    async fn close_band(&mut self) -> Result<(), Limit> {
        let mut rows = std::mem::take(&mut self.rows);
        let mut cursors = rows.each_ref().map(Vec::as_slice);
        let mut start = i64::MIN;
        loop {
            let (mut words, mut end) = ([0; LEAF_SIDE], i64::MAX);
            for (word, cursor) in words.iter_mut().zip(&mut cursors) {
                let (value, until) = sample(cursor, start, |run| run);
                (*word, end) = (value.copied().unwrap_or(0), end.min(until));
            }
            if end == i64::MAX {
                break;
            }
            if words != [0; LEAF_SIDE] {
                let value = self.interner.leaf(words);
                append(&mut self.leaves, (self.y >> LEAF_LEVEL) as i64, Run { start, end, value });
                self.yield_if_due(self.leaves.len()).await?;
            }
            start = end;
        }
        rows.iter_mut().for_each(Vec::clear);
        (self.rows, self.words) = (rows, 0);
        Ok(())
    }

    async fn yield_if_due(&mut self, runs: usize) -> Result<(), Limit> {
        self.effort += 1;
        if self.effort.is_multiple_of(2048) {
            self.interner.check(runs * size_of::<Placed>() + self.words * size_of::<Run<u32>>())?;
            self.cx.yield_now().await;
        }
        Ok(())
    }

    pub async fn finish(mut self) -> Result<Pattern, ReadError> {
        self.close_band().await?;
        self.rows = Default::default();
        let (mut nodes, mut level) = (std::mem::take(&mut self.leaves), LEAF_LEVEL);
        let at_origin = |(y, run): &Placed| (-1..1).contains(y) && run.start >= -1 && run.end <= 1;
        while !nodes.iter().all(at_origin) {
            level += 1;
            nodes = self.parents(&nodes, level).await?;
        }
        let mut quadrants = [&Node::Empty; 4];
        for (y, run) in &nodes {
            (run.start..run.end).for_each(|x| quadrants[(x + 2 * y + 3) as usize] = &run.value);
        }
        Ok(interner::pattern(self.interner.branch(level + 1, quadrants), level + 1)?)
    }

    /// The nodes of `level` that hold `nodes`, which are in reading order.
    async fn parents(&mut self, nodes: &[Placed], level: u32) -> Result<Vec<Placed>, Limit> {
        let mut parents = Vec::new();
        for pair in nodes.chunk_by(|a, b| a.0 >> 1 == b.0 >> 1) {
            let (north, south) = pair.split_at(pair.partition_point(|(y, _)| y & 1 == 0));
            let (mut cursors, mut start) = ([north, south], i64::MIN / 4);
            while cursors.iter().any(|cursor| !cursor.is_empty()) {
                let (mut children, mut end) = ([&Node::Empty; 4], i64::MAX);
                for (index, child) in children.iter_mut().enumerate() {
                    let column = 2 * start + (index as i64 & 1);
                    let (node, until) = sample(&mut cursors[index / 2], column, |placed| &placed.1);
                    (*child, end) = (node.unwrap_or(&Node::Empty), end.min(until >> 1));
                }
                end = end.max(start + 1);
                let value = self.interner.branch(level, children);
                if !value.is_empty() {
                    append(&mut parents, pair[0].0 >> 1, Run { start, end, value });
                    self.yield_if_due(nodes.len() + parents.len()).await?;
                }
                start = end;
            }
        }
        Ok(parents)
    }
}

/// What a row holds at `column`, and the column where that ends. Runs already passed are dropped.
fn sample<'a, I, T>(
    row: &mut &'a [I],
    column: i64,
    run_of: impl Fn(&'a I) -> &'a Run<T>,
) -> (Option<&'a T>, i64) {
    while let [first, rest @ ..] = *row {
        let run = run_of(first);
        if column < run.start {
            return (None, run.start);
        } else if column < run.end {
            return (Some(&run.value), run.end);
        }
        *row = rest;
    }
    (None, i64::MAX)
}

fn append(nodes: &mut Vec<Placed>, y: i64, run: Run<Node>) {
    match nodes.last_mut() {
        Some((row, last))
            if (*row, last.end, last.value.id()) == (y, run.start, run.value.id()) =>
        {
            last.end = run.end;
        }
        _ => nodes.push((y, run)),
    }
}

//! What three rows make of the middle one.
//!
//! The tables are for *strips* of three columns, which depend on five. That keeps them in the cache.

use super::set::{Row, RowSet};
use crate::periodic::layout::Layout;

/// For five cells each of a top and a middle row, and the middle row's next three, the bottom rows.
type Strip<const WORDS: usize> = Box<[[RowSet<WORDS>; 8]; 1 << 10]>;

pub struct Tables<const WORDS: usize, const STRIPS: usize> {
    columns: u32,
    strips: [Strip<WORDS>; STRIPS],
    /// For whole top and middle rows, what the middle can become. They are filled as they are needed.
    results: Vec<RowSet<WORDS>>,
    is_filled: Vec<bool>,
}

/// The five cells of a row that decide a strip.
#[inline(always)]
fn around(row: Row, strip: usize) -> usize {
    usize::from(row) << 1 >> (3 * strip) & 31
}

impl<const WORDS: usize, const STRIPS: usize> Tables<WORDS, STRIPS> {
    pub fn new(layout: &Layout) -> Self {
        let (columns, strips) =
            (layout.free_columns() as u32, std::array::from_fn(|it| strip(layout, it)));
        let pairs = 1 << (2 * columns);
        Self { columns, strips, results: vec![RowSet::EMPTY; pairs], is_filled: vec![false; pairs] }
    }

    #[inline(always)]
    fn by_result(&self, top: Row, middle: Row, strip: usize) -> &[RowSet<WORDS>; 8] {
        &self.strips[strip][around(top, strip) << 5 | around(middle, strip)]
    }

    /// The bottom rows with which `top` turns `middle` into `result`.
    #[inline(always)]
    pub fn bottoms(&self, top: Row, middle: Row, result: Row) -> RowSet<WORDS> {
        (0..STRIPS).fold(RowSet::FULL, |rows, strip| {
            rows & self.by_result(top, middle, strip)[usize::from(result) >> (3 * strip) & 7]
        })
    }

    /// What `middle` can become below `top`.
    #[inline(always)]
    pub fn results(&mut self, top: Row, middle: Row) -> RowSet<WORDS> {
        let index = usize::from(top) << self.columns | usize::from(middle);
        if !self.is_filled[index] {
            (self.results[index], self.is_filled[index]) = (self.list_results(top, middle), true);
        }
        self.results[index]
    }

    #[cold]
    fn list_results(&self, top: Row, middle: Row) -> RowSet<WORDS> {
        let [first, second] = [0, 1].map(|strip| self.by_result(top, middle, strip));
        // A word of a set has the rows that differ only in the first two strips.
        RowSet::from_words(|word| {
            let last =
                (2..STRIPS).fold(RowSet::FULL, |_, it| self.by_result(top, middle, it)[word]);
            let pairs = (0..8).zip(second).map(|(high, &rows)| (high, rows & last));
            pairs.filter(|(_, rows)| rows.has_any()).fold(0, |bits, (high, rows)| {
                let low =
                    first.iter().rfold(0, |low, &it| low << 1 | u64::from((it & rows).has_any()));
                bits | low << (8 * high)
            })
        })
    }
}

fn strip<const WORDS: usize>(layout: &Layout, index: usize) -> Strip<WORDS> {
    let (width, columns) = (layout.width as u32, layout.free_columns() as u32);
    // With two empty columns on the left, and on the right the mirror image of a column, if any.
    let padded = |row: u16| {
        (row | width.checked_sub(columns + 1).map_or(0, |it| row >> it & 1) << columns) << 2
    };
    let mut alike = [RowSet::EMPTY; 32];
    for row in (0..=Row::MAX).take(1 << columns) {
        alike[around(row, index)] = alike[around(row, index)].with(row, true);
    }
    let examples = Vec::from_iter(
        (0..32).filter_map(|it| Some((it, padded(alike[it].iter().next()?.into())))),
    );
    let inside = 3 * index as u32..columns.min(3 * index as u32 + 3);
    let has_right_edge = width == columns && inside.contains(&(columns - 1));
    let edges = [(index == 0).then_some(0), has_right_edge.then_some(columns + 1)];
    let lives = layout.transitions.by_rows();
    let mut table = vec![[RowSet::EMPTY; 8]; 1 << 10];
    for (top, middle) in examples.iter().flat_map(|top| examples.iter().map(move |it| (top, it))) {
        for bottom in &examples {
            let three = |row: u16, x: u32| usize::from(row >> x & 7);
            let next =
                |x| lives[three(top.1, x) | three(middle.1, x) << 3 | three(bottom.1, x) << 6];
            if !edges.into_iter().flatten().any(next) {
                let result =
                    inside.clone().rfold(0, |result, x| result << 1 | usize::from(next(x + 1)));
                let rows = &mut table[top.0 << 5 | middle.0][result];
                *rows = *rows | alike[bottom.0];
            }
        }
    }
    table.try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}

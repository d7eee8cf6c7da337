//! How to add up any neighbourhood in a few steps a cell, however large it is.
//!
//! Replace each cell by the running total of its column. A run of neighbours in a column is then
//! the difference of two totals, so only the neighbourhood's top and bottom edges are left to read.
//! Totals along rows and diagonals remove edges in the same way: a square comes down to its four
//! corners, and a diamond to about eight places. A circle keeps an edge.
//!
//! The totals may overflow. Their differences are right all the same.

use rustc_hash::FxHashMap;

/// Columns to the right and rows down.
pub type Offset = (i32, i32);

/// The directions in which totals may be taken.
const DIRECTIONS: [Offset; 4] = [DOWN, (1, 1), (-1, 1), (1, 0)];
const DOWN: Offset = (0, 1);

#[derive(Clone)]
pub struct Plan {
    /// The directions to take running totals in, one after another.
    pub totals: Vec<Offset>,
    /// For a full square, its side. The totals then go down that many rows, with a tap for each column.
    pub square: Option<usize>,
    /// The places to add up after that, with their weights.
    pub taps: Vec<(Offset, i32)>,
}

impl Plan {
    /// The cheapest plan that is found for these weights, with sums of `bytes`, on tiles of `side`.
    /// The rule `counts_cells` unless its states have weights too.
    pub fn new(
        weight: impl Fn(i32, i32) -> i32,
        counts_cells: bool,
        range: i32,
        bytes: usize,
        side: usize,
    ) -> Self {
        let square =
            |reach: i32| (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)));
        let cost = |plan: &Self| plan.nanoseconds_per_cell(range, bytes, side);
        let is_full = counts_cells && square(range).all(|(x, y)| weight(x, y) == 1);
        let full = is_full.then(|| {
            let taps = (-range..=range).map(|x| ((x, range), 1)).collect();
            Self { totals: vec![DOWN], square: Some(2 * range as usize + 1), taps }
        });
        // A shape that has an area's worth of taps for the first direction has fewer for another.
        let most = 50_000;
        let firsts = [(0, 0)].into_iter().chain(DIRECTIONS).map(|(dx, dy)| {
            let behind = |x, y| if (dx, dy) == (0, 0) { 0 } else { weight(x + dx, y + dy) };
            let taps = square(range + 1).map(|(x, y)| ((x, y), weight(x, y) - behind(x, y)));
            let totals = Vec::from_iter([(dx, dy)].into_iter().filter(|&it| it != (0, 0)));
            Self { totals, square: None, taps: taps.filter(|tap| tap.1 != 0).take(most).collect() }
        });
        let better = |plan: &Self| {
            let next = DIRECTIONS.into_iter().map(|direction| plan.with_total(direction));
            next.min_by_key(|next| next.taps.len()).filter(|_| plan.totals.len() < 4)
        };
        let firsts = firsts.filter(|plan| plan.taps.len() < most);
        (full.into_iter())
            .chain(firsts.flat_map(|first| std::iter::successors(Some(first), better)))
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .expect("no shape is so intricate")
    }

    fn with_total(&self, (dx, dy): Offset) -> Self {
        let mut weights = FxHashMap::<Offset, i32>::default();
        for &((x, y), weight) in &self.taps {
            *weights.entry((x, y)).or_default() += weight;
            *weights.entry((x - dx, y - dy)).or_default() -= weight;
        }
        let mut taps = Vec::from_iter(weights.into_iter().filter(|tap| tap.1 != 0));
        taps.sort_unstable_by_key(|&((x, y), _)| (y, x));
        Self { totals: [&self.totals[..], &[(dx, dy)]].concat(), square: None, taps }
    }

    /// What it takes on a typical machine. A total along a row cannot use SIMD.
    pub fn nanoseconds_per_cell(&self, range: i32, bytes: usize, side: usize) -> f64 {
        let (read, window) =
            (0.006 * bytes as f64, (1.0 + 2.0 * f64::from(range) / side as f64).powi(2));
        let total = |&(_, dy): &Offset| window * if dy == 0 { 0.45 } else { 4.0 * read };
        let tap = |&(_, weight): &(Offset, i32)| if weight.abs() == 1 { read } else { 2.0 * read };
        let totals = self.totals.iter().map(total).sum::<f64>();
        0.1 * window + totals + self.taps.iter().map(tap).sum::<f64>()
    }
}

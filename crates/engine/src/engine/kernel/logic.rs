//! Rules as circuits, and the loop that runs a circuit over a window.
//!
//! A circuit that counts neighbours has two stages. The first sums up each cell with the two beside
//! it, and is shared by the three rows that need it. The second combines three such rows.

use super::vector::Vector;
use crate::rule::Counts;

/// A rule, worked out for all the bits of a vector at once.
pub trait Logic {
    /// Moves 64 rows on. Each generation leaves one more cell along every edge invalid.
    fn evolve<V: Vector>(&self, window: &mut V::Window, generations: u32);
}

/// A rule that depends only on the number of neighbours.
trait Counting {
    /// The second stage: the next state of the cells of `row`.
    fn next<V: Vector>(&self, above: Sums<V>, row: Sums<V>, below: Sums<V>) -> V;
}

/// A counting rule for each generation, which may differ between even and odd ones.
trait Schedule {
    fn at(&self, generation: u32) -> &impl Counting;
}

impl Schedule for Life {
    #[inline(always)]
    fn at(&self, _: u32) -> &impl Counting {
        self
    }
}

impl Schedule for [Totalistic; 2] {
    #[inline(always)]
    fn at(&self, generation: u32) -> &impl Counting {
        &self[generation as usize & 1]
    }
}

impl<S: Schedule> Logic for S {
    #[inline(always)]
    fn evolve<V: Vector>(&self, window: &mut V::Window, generations: u32) {
        // With the rows dealt out so that each lane holds a run of them, the rows above and below
        // a vector are simply the vectors before and after it. Only the two ends need a shuffle.
        let mut dealt = V::empty_window();
        deal::<V>(window.as_ref(), dealt.as_mut());
        let vectors = dealt.as_mut();
        let last = vectors.len() - 1;
        for generation in 0..generations {
            let rule = self.at(generation);
            let end = Sums::of(vectors[0].lanes_after(vectors[0]));
            let mut above = Sums::of(vectors[last].lanes_before(vectors[last]));
            let mut row = Sums::of(vectors[0]);
            for index in 0..last {
                let below = Sums::of(vectors[index + 1]);
                vectors[index] = rule.next::<V>(above, row, below);
                (above, row) = (row, below);
            }
            vectors[last] = rule.next::<V>(above, row, end);
        }
        collect::<V>(dealt.as_mut(), window.as_mut());
    }
}

/// Rearranges rows in their natural order so that row `lane * dealt.len() + index` is in that lane
/// of `dealt[index]`.
#[inline(always)]
fn deal<V: Vector>(window: &[V], dealt: &mut [V]) {
    let squares = window.len() / V::LANES;
    for (index, square) in dealt.chunks_exact_mut(V::LANES).enumerate() {
        for (lane, vector) in square.iter_mut().enumerate() {
            *vector = window[lane * squares + index];
        }
        V::transpose(square);
    }
}

/// Undoes `deal`.
#[inline(always)]
fn collect<V: Vector>(dealt: &mut [V], window: &mut [V]) {
    let squares = window.len() / V::LANES;
    for (index, square) in dealt.chunks_exact_mut(V::LANES).enumerate() {
        V::transpose(square);
        for (lane, vector) in square.iter().enumerate() {
            window[lane * squares + index] = *vector;
        }
    }
}

/// Some cells, and in binary how many are alive of each cell and the two beside it.
#[derive(Clone, Copy)]
struct Sums<V> {
    cells: V,
    ones: V,
    twos: V,
    /// The same count without the cell itself.
    sides: [V; 2],
}

impl<V: Vector> Sums<V> {
    /// The first stage, for lanes that are each a row.
    #[inline(always)]
    fn of(cells: V) -> Self {
        let (west, east) = (cells.shift_up(1), cells.shift_down(1));
        let [ones, twos] = V::add(west, east, cells);
        Self { cells, ones, twos, sides: [west ^ east, west & east] }
    }
}

/// B3/S23: nine three-input gates a vector, or nineteen two-input ones.
pub struct Life;

impl Life {
    pub const COUNTS: Counts = Counts { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };
}

impl Counting for Life {
    #[inline(always)]
    fn next<V: Vector>(&self, above: Sums<V>, row: Sums<V>, below: Sums<V>) -> V {
        if V::TERNARY {
            // The nine cells must add up to 3, or to 4 around a live one. An exhaustive search
            // found the three gates, which rely on a dead cell's total being under 9.
            let [ones, carry] = V::add(above.ones, row.ones, below.ones);
            let [twos, fours] = V::add(above.twos, row.twos, below.twos);
            let just_one = V::ternary::<0x16>(carry, ones, fours);
            let three_or_four = V::ternary::<0xd6>(twos, fours, just_one);
            V::ternary::<0x54>(ones, row.cells, three_or_four)
        } else {
            // The eight neighbours add up to 2 or 3 when exactly one of the four twos is set.
            let [ones, carry] = V::add(above.ones, below.ones, row.sides[0]);
            let one_pair = (above.twos | below.twos) ^ (row.sides[1] | carry);
            let odd = (above.twos ^ below.twos) ^ (row.sides[1] ^ carry);
            one_pair & odd & (ones | row.cells)
        }
    }
}

/// Any rule that counts all eight neighbours.
#[derive(Clone)]
pub struct Totalistic {
    /// For each total of the nine cells, the next state of a dead and a live centre, in every bit.
    fates: [[u64; 2]; 10],
}

impl Totalistic {
    pub fn new(counts: Counts) -> Self {
        let fates = std::array::from_fn(|total| {
            [counts.birth, counts.survival << 1]
                .map(|set| u64::from(set >> total & 1).wrapping_neg())
        });
        Self { fates }
    }

    /// The next state of cells whose total is `even`, or one more where `ones` is set.
    #[inline(always)]
    fn fate<V: Vector>(&self, even: usize, ones: V, cells: V) -> V {
        let ([a, b], [c, d]) = (self.fates[even], self.fates[even + 1]);
        let if_even = V::splat(a) ^ (cells & V::splat(a ^ b));
        if_even ^ (ones & (V::splat(a ^ c) ^ (cells & V::splat(a ^ b ^ c ^ d))))
    }
}

impl Counting for Totalistic {
    #[inline(always)]
    fn next<V: Vector>(&self, above: Sums<V>, row: Sums<V>, below: Sums<V>) -> V {
        let [ones, carry] = V::add(above.ones, row.ones, below.ones);
        let [twos, fours] = V::add(above.twos, row.twos, below.twos);
        let cells = row.cells;
        // The total is ones + 2 × (carry + twos) + 4 × fours.
        let (two, four) = (self.fate(2, ones, cells), self.fate(4, ones, cells));
        let six = self.fate(6, ones, cells);
        let neither = fours.select(four, self.fate(0, ones, cells));
        let both = fours.select(self.fate(8, ones, cells), four);
        (carry ^ twos).select(fours.select(six, two), carry.select(both, neither))
    }
}

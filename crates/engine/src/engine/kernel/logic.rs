//! Rules as circuits, and the loop that runs a circuit over a window.
//!
//! A circuit that counts neighbours has two stages. The first sums up each cell with the two beside
//! it, and is shared by the three rows that need it. The second combines three such rows.

use super::vector::Vector;
use crate::rule::Counts;

/// A rule, worked out for all the bits of a vector at once.
pub trait Logic {
    /// Moves up to 64 rows on, in a multiple of `V::LANES` vectors. Each generation leaves one more cell along every edge invalid.
    fn evolve<V: Vector>(&self, window: &mut [V], generations: u32);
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
    fn evolve<V: Vector>(&self, window: &mut [V], generations: u32) {
        // With the rows dealt out so that each lane holds a run of them, the rows above and below
        // a vector are simply the vectors before and after it. Only the two ends need a shuffle.
        let mut dealt = V::empty_window();
        let vectors = &mut dealt.as_mut()[..window.len()];
        deal::<V>(window, vectors);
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
        collect::<V>(vectors, window);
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
///
/// Once the higher bits of the nine cells' total are known, the next state depends only on its lowest
/// bit and on the centre. There are few functions of two bits, so all are computed, and the rule
/// picks some by their place in memory.
#[derive(Clone)]
pub struct Totalistic {
    /// The next state is the exclusive or of those terms whose place has no bit that half the total
    /// lacks. A term is a function's number, and a mask that may invert it.
    terms: [(usize, u64); 5],
}

impl Totalistic {
    pub fn new(counts: Counts) -> Self {
        // Bit `2 × lowest + centre` is the next state.
        let table = |half: usize| {
            let [dead, alive] = [counts.birth, counts.survival << 1].map(|set| set >> (2 * half));
            dead & 1 | (alive & 1) << 1 | (dead & 2) << 1 | (alive & 2) << 2
        };
        let terms = std::array::from_fn(|place| {
            let parts = (0..=place).filter(|half| half & !place == 0);
            let term = u64::from(parts.fold(0, |term, half| term ^ table(half)));
            let mask = (term & 1).wrapping_neg();
            (((term ^ mask) >> 1 & 7) as usize, mask)
        });
        Self { terms }
    }

    #[inline(always)]
    fn term<V: Vector>(&self, place: usize, functions: &[V; 8]) -> V {
        let (number, mask) = self.terms[place];
        functions[number & 7] ^ V::splat(mask)
    }
}

impl Counting for Totalistic {
    #[inline(always)]
    fn next<V: Vector>(&self, above: Sums<V>, row: Sums<V>, below: Sums<V>) -> V {
        let [ones, carry] = V::add(above.ones, row.ones, below.ones);
        let [twos, fours] = V::add(above.twos, row.twos, below.twos);
        let (cells, more_fours) = (row.cells, carry & twos);
        let (twos, fours, eights) = (carry ^ twos, fours ^ more_fours, fours & more_fours);
        let (only_cells, only_ones) = (cells.and_not(ones), ones.and_not(cells));
        let functions = &[
            V::splat(0),
            only_cells,
            only_ones,
            cells ^ ones,
            cells & ones,
            cells,
            ones,
            cells | ones,
        ];
        self.term(0, functions)
            ^ (twos & (self.term(1, functions) ^ (fours & self.term(3, functions))))
            ^ (fours & self.term(2, functions))
            ^ (eights & self.term(4, functions))
    }
}

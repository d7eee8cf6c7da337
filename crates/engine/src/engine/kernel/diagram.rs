//! Any rule at all, as a decision diagram that is run on all of a vector's bits at once.
//!
//! Run from the bottom up, each of its [`Choices`] is one bitwise select between two earlier
//! results. That is several times the work of counting neighbours, so here it pays to skip the
//! parts of a window that are empty or that repeat what they did two generations before.

use std::mem::MaybeUninit;

use super::choices::{CELLS, Choices};
use super::logic::Logic;
use super::vector::Vector;
use crate::rule::Binary;

/// The choices for the first generation and for the second, which then take turns.
#[derive(Clone)]
pub struct Diagram([Choices; 2]);

impl Diagram {
    pub fn new([first, second]: &[Binary; 2]) -> Self {
        let choices = Choices::of(first);
        Self([choices.clone(), if first == second { choices } else { Choices::of(second) }])
    }
}

/// A window's rows, and then the three bits of each cell's count. Each has empty rows on both sides.
#[repr(align(64))]
struct Planes([u64; 4 * PLANE + PADDING]);

const PADDING: usize = 8;
const PLANE: usize = PADDING + 64;

/// For each result of the choices, N vectors. The first two are constants, and are written first.
type Results<V, const N: usize> = [MaybeUninit<[V; N]>; 256];

impl Planes {
    /// The vector whose first row is `row`, in the plane that starts at `start`.
    #[inline(always)]
    fn load<V: Vector>(&self, start: usize, row: usize) -> V {
        V::load(&self.0[start + row % 64..])
    }

    /// One of the inputs of [`Choices`], for the vectors that start at `rows`.
    #[inline(always)]
    fn input<V: Vector, const N: usize>(&self, input: usize, rows: [usize; N]) -> [V; N] {
        let (start, column) = match input {
            ..CELLS => (PADDING - 1 + input / 3, input % 3),
            _ => (PADDING + (input - CELLS + 1) * PLANE, 1),
        };
        // The limit changes nothing, but it saves a check for each vector.
        let (start, mut vectors) = (start.min(PADDING + 3 * PLANE), [V::splat(0); N]);
        for index in 0..N {
            let vector = self.load::<V>(start, rows[index]);
            vectors[index] = vector.shift_up((column == 0).into()).shift_down((column == 2).into());
        }
        vectors
    }

    /// Fills in the counts of the vector that starts at `row`.
    #[inline(always)]
    fn count<V: Vector>(&mut self, row: usize) {
        let (above, below) = (self.load::<V>(PADDING - 1, row), self.load::<V>(PADDING + 1, row));
        let [ones, twos] = V::add(above, self.load(PADDING, row), below);
        let [ones, carry] = V::add(ones.shift_up(1), ones.shift_down(1), above ^ below);
        let [twos, fours] = V::add(twos.shift_up(1), twos.shift_down(1), above & below);
        for (plane, bits) in [(1, ones), (2, twos ^ carry), (3, fours ^ (twos & carry))] {
            bits.store(&mut self.0[plane * PLANE + PADDING + row % 64..]);
        }
    }
}

impl Choices {
    /// Takes up to N vectors off `pending`, and writes their next state. Several at once share the
    /// cost of reading the diagram.
    #[inline(always)]
    fn step_some<V: Vector, const N: usize>(
        &self,
        planes: &mut Planes,
        results: &mut Results<V, N>,
        pending: &mut u64,
        next: &mut [V],
    ) {
        let mut rows = [pending.trailing_zeros() as usize; N];
        for row in &mut rows {
            if *pending != 0 {
                *row = pending.trailing_zeros() as usize;
                *pending &= *pending - 1;
            }
            if self.needs_count {
                planes.count::<V>(*row);
            }
        }
        let mut newest = 1u8;
        for (input, choices) in &self.layers {
            let asked = planes.input::<V, N>(*input, rows);
            for &[dead, alive] in choices {
                // SAFETY: a choice refers only to the results before it, which are all written.
                let (mut result, alive) = unsafe {
                    (
                        results[usize::from(dead)].assume_init(),
                        results[usize::from(alive)].assume_init(),
                    )
                };
                for index in 0..N {
                    result[index] = asked[index].select(alive[index], result[index]);
                }
                newest += 1;
                results[usize::from(newest)].write(result);
            }
        }
        // SAFETY: the answer is a constant or the last choice.
        let answer = unsafe { results[usize::from(self.answer)].assume_init_ref() };
        for index in 0..N {
            next[rows[index] % 64 / V::LANES] = answer[index];
        }
    }
}

#[inline(always)]
fn write_constants<V: Vector, const N: usize>(results: &mut Results<V, N>) {
    results[0].write([V::splat(0); N]);
    results[1].write([V::splat(!0); N]);
}

impl Logic for Diagram {
    #[inline(always)]
    fn evolve<V: Vector>(&self, window: &mut [V], generations: u32) {
        // For even and odd generations, the last input rows and their results. Both
        // start empty, which is correct, since empty rows stay empty.
        let mut questions = [const { Planes([0; _]) }; 2];
        let mut answers = [V::empty_window(); 2];
        let mut fours: Results<V, 4> = [const { MaybeUninit::uninit() }; _];
        let mut twos: Results<V, 2> = [const { MaybeUninit::uninit() }; _];
        write_constants(&mut fours);
        write_constants(&mut twos);
        for generation in 0..generations.min(31) as usize {
            let (question, answer) = (&mut questions[generation & 1], &mut answers[generation & 1]);
            let choices = &self.0[generation & 1];
            let meaningful = !0 << generation & !0 >> generation;
            let mut changed = 0;
            for (index, &now) in window.iter().enumerate() {
                let asked = &mut question.0[PADDING + index * V::LANES..];
                changed |= ((now ^ V::load(asked)) & V::splat(meaningful)).occupied_lanes()
                    << (index * V::LANES);
                now.store(asked);
            }
            let rows = (changed << 1 | changed | changed >> 1) & meaningful << 1 & meaningful >> 1;
            // One bit for each vector with any of those rows, in the place of its first.
            let firsts = u64::MAX / ((1 << V::LANES) - 1);
            let mut pending = (0..V::LANES).fold(0, |any, lane| any | rows >> lane) & firsts;
            while pending.count_ones() > 2 {
                choices.step_some(question, &mut fours, &mut pending, answer.as_mut());
            }
            if pending != 0 {
                choices.step_some(question, &mut twos, &mut pending, answer.as_mut());
            }
            window.copy_from_slice(&answer.as_ref()[..window.len()]);
        }
    }
}

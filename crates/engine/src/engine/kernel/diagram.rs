//! Any rule at all, as a decision diagram that is run on all of a vector's bits at once.
//!
//! Run from the bottom up, each of its [`Choices`] is one bitwise select between two earlier
//! results. That is several times the work of counting neighbours, so here it pays to skip the
//! parts of a window that are empty or that repeat what they did two generations before.

use std::mem::MaybeUninit;

use super::choices::{Choices, INPUTS};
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

impl Choices {
    /// The next state of N vectors, each given as its nine cells. Several at once share the cost
    /// of reading the diagram.
    #[inline(always)]
    fn decide<V: Vector, const N: usize>(&self, inputs: &mut [[V; N]; INPUTS]) -> [V; N] {
        if self.needs_count {
            for index in 0..N {
                let [nw, n, ne, w, _, e, sw, s, se, ..] = &*inputs;
                let [above_ones, above_twos] = V::add(nw[index], n[index], ne[index]);
                let [below_ones, below_twos] = V::add(sw[index], s[index], se[index]);
                let [ones, carry] = V::add(above_ones, below_ones, w[index] ^ e[index]);
                let [twos, fours] = V::add(above_twos, below_twos, w[index] & e[index]);
                inputs[9][index] = ones;
                inputs[10][index] = twos ^ carry;
                inputs[11][index] = fours ^ (twos & carry);
            }
        }
        let mut results = [const { MaybeUninit::<[V; N]>::uninit() }; 256];
        results[0].write([V::splat(0); N]);
        results[1].write([V::splat(!0); N]);
        let mut newest = 1u8;
        for (input, choices) in &self.layers {
            let asked = inputs[*input];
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
        unsafe { results[usize::from(self.answer)].assume_init() }
    }

    /// Takes up to N vectors off `pending`, and writes their next state.
    #[inline(always)]
    fn step_some<V: Vector, const N: usize>(
        &self,
        inputs: &mut [[V; N]; INPUTS],
        pending: &mut u64,
        now: &[V],
        next: &mut [V],
    ) {
        let mut indices = [pending.trailing_zeros() as usize / V::LANES; N];
        for (slot, index) in indices.iter_mut().enumerate() {
            if *pending != 0 {
                *index = pending.trailing_zeros() as usize / V::LANES;
                *pending &= *pending - 1;
            }
            for (y, row) in around(now, *index).into_iter().enumerate() {
                inputs[3 * y][slot] = row.shift_up(1);
                inputs[3 * y + 1][slot] = row;
                inputs[3 * y + 2][slot] = row.shift_down(1);
            }
        }
        for (index, result) in indices.into_iter().zip(self.decide(inputs)) {
            next[index] = result;
        }
    }
}

/// The rows above, of and below a vector of a window.
#[inline(always)]
fn around<V: Vector>(window: &[V], index: usize) -> [V; 3] {
    let previous = if index > 0 { window[index - 1] } else { V::splat(0) };
    let next = if index + 1 < window.len() { window[index + 1] } else { V::splat(0) };
    [window[index].lanes_before(previous), window[index], window[index].lanes_after(next)]
}

impl Logic for Diagram {
    #[inline(always)]
    fn evolve<V: Vector>(&self, window: &mut V::Window, generations: u32) {
        // For even and odd generations, the last input rows and their results. Both
        // start empty, which is correct, since empty rows stay empty.
        let mut questions = [V::empty_window(); 2];
        let mut answers = [V::empty_window(); 2];
        let (mut fours, mut twos) = ([[V::splat(0); 4]; INPUTS], [[V::splat(0); 2]; INPUTS]);
        for generation in 0..generations.min(31) as usize {
            let (question, answer) = (&mut questions[generation & 1], &mut answers[generation & 1]);
            let choices = &self.0[generation & 1];
            let meaningful = !0 << generation & !0 >> generation;
            let mut changed = 0;
            for (index, asked) in question.as_mut().iter_mut().enumerate() {
                let now = window.as_ref()[index];
                changed |=
                    ((now ^ *asked) & V::splat(meaningful)).occupied_lanes() << (index * V::LANES);
                *asked = now;
            }
            let rows = (changed << 1 | changed | changed >> 1) & meaningful << 1 & meaningful >> 1;
            // One bit for each vector with any of those rows, in the place of its first.
            let firsts = u64::MAX / ((1 << V::LANES) - 1);
            let mut pending = (0..V::LANES).fold(0, |any, lane| any | rows >> lane) & firsts;
            while pending.count_ones() > 2 {
                choices.step_some(&mut fours, &mut pending, question.as_ref(), answer.as_mut());
            }
            if pending != 0 {
                choices.step_some(&mut twos, &mut pending, question.as_ref(), answer.as_mut());
            }
            *window = *answer;
        }
    }
}

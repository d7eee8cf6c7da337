//! Any rule at all, as a decision diagram that is run on all of a vector's bits at once.
//!
//! Ask the nine cells one after another, and a rule's 512-entry table becomes a tree of choices.
//! Merging equal subtrees leaves from ten to about 140 of them. Run from the bottom up, each choice
//! is one bitwise select between two earlier results.
//!
//! That is several times the work of counting neighbours, so here it pays to skip the parts of a
//! window that are empty or that repeat what they did two generations before.

use std::mem::MaybeUninit;

use rustc_hash::FxHashMap;

use super::{Logic, Vector};
use crate::life::Rule;

/// Orders in which to ask the cells, last first. 0 is north-west and 8 is south-east. The order
/// decides how much merges, and no one order suits every rule.
const ORDERS: [[usize; 9]; 5] = [
    [0, 1, 2, 5, 8, 7, 6, 3, 4],
    [4, 1, 0, 3, 6, 7, 8, 5, 2],
    [0, 2, 6, 8, 1, 3, 5, 7, 4],
    [1, 3, 5, 7, 0, 2, 6, 8, 4],
    [4, 0, 2, 1, 3, 5, 6, 8, 7],
];

/// Results 0 and 1 are the constants, and each choice adds the next.
#[derive(Clone)]
pub struct Diagram {
    /// A cell, and for each choice that asks it, the results to take if it is dead and alive.
    layers: [(usize, Vec<[u8; 2]>); 9],
    answer: u8,
}

impl Diagram {
    pub fn new(rule: &Rule) -> Self {
        let [first, others @ ..] = ORDERS.map(|order| Self::with_order(rule, order));
        others
            .into_iter()
            .fold(first, |best, other| if other.answer < best.answer { other } else { best })
    }

    fn with_order(rule: &Rule, order: [usize; 9]) -> Self {
        let window = |index: u16| (0..9).map(|bit| (index >> bit & 1) << (8 - order[bit])).sum();
        let mut results: Vec<u8> = (0..512).map(|index| rule.lives(window(index)).into()).collect();
        let mut newest = 1;
        let layers = order.map(|cell| {
            let mut choices = Vec::new();
            let mut known = FxHashMap::default();
            let merge = |&pair: &[u8; 2]| match pair {
                [dead, alive] if dead == alive => dead,
                _ => *known.entry(pair).or_insert_with(|| {
                    choices.push(pair);
                    newest += 1;
                    newest
                }),
            };
            results = results.as_chunks().0.iter().map(merge).collect();
            (cell, choices)
        });
        Self { layers, answer: results[0] }
    }

    /// The next state of N vectors, each given as three rows. Several at once share the cost of
    /// reading the diagram.
    #[inline(always)]
    fn decide<V: Vector, const N: usize>(&self, rows: &[[V; N]; 3]) -> [V; N] {
        let mut cells = [[V::splat(0); N]; 9];
        for (y, row) in rows.iter().enumerate() {
            for (index, &vector) in row.iter().enumerate() {
                cells[3 * y][index] = vector.shift_up(1);
                cells[3 * y + 1][index] = vector;
                cells[3 * y + 2][index] = vector.shift_down(1);
            }
        }
        self.decide_cells(&cells)
    }

    #[inline(always)]
    fn decide_cells<V: Vector, const N: usize>(&self, cells: &[[V; N]; 9]) -> [V; N] {
        let mut results = [const { MaybeUninit::<[V; N]>::uninit() }; 256];
        results[0].write([V::splat(0); N]);
        results[1].write([V::splat(!0); N]);
        let mut newest = 1u8;
        for (cell, choices) in &self.layers {
            let asked = cells[*cell];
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
    fn step_some<V: Vector, const N: usize>(&self, pending: &mut u64, now: &[V], next: &mut [V]) {
        let mut indices = [pending.trailing_zeros() as usize; N];
        let mut rows = [[V::splat(0); N]; 3];
        for (slot, index) in indices.iter_mut().enumerate() {
            if *pending != 0 {
                *index = pending.trailing_zeros() as usize;
                *pending &= *pending - 1;
            }
            [rows[0][slot], rows[1][slot], rows[2][slot]] = around(now, *index);
        }
        for (index, result) in indices.into_iter().zip(self.decide(&rows)) {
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
    type Row<V: Vector> = [V; 3];

    #[inline(always)]
    fn row<V: Vector>(&self, west: V, cells: V, east: V) -> [V; 3] {
        [west, cells, east]
    }

    #[inline(always)]
    fn next<V: Vector>(&self, [a, b, c]: [V; 3], [d, e, f]: [V; 3], [g, h, i]: [V; 3]) -> V {
        self.decide_cells(&[[a], [b], [c], [d], [e], [f], [g], [h], [i]])[0]
    }

    #[inline(always)]
    fn evolve<V: Vector>(&self, window: &mut V::Window, generations: u32) {
        // For even and odd generations, the last rows that were asked about and the answers. Both
        // start empty, which is a true pair.
        let mut questions = [V::empty_window(); 2];
        let mut answers = [V::empty_window(); 2];
        for generation in 0..generations.min(32) as usize {
            let (question, answer) = (&mut questions[generation & 1], &mut answers[generation & 1]);
            let meaningful = V::splat(!0 << generation & !0 >> generation);
            let mut news = V::empty_window();
            for (index, vector) in news.as_mut().iter_mut().enumerate() {
                *vector = (window.as_ref()[index] ^ question.as_ref()[index]) & meaningful;
            }
            let mut pending = 0;
            for index in 0..news.as_ref().len() {
                let [above, row, below] = around(news.as_ref(), index);
                pending |= u64::from(!(above | row | below).is_zero()) << index;
            }
            *question = *window;
            while pending.count_ones() > 2 {
                self.step_some::<V, 4>(&mut pending, question.as_ref(), answer.as_mut());
            }
            if pending != 0 {
                self.step_some::<V, 2>(&mut pending, question.as_ref(), answer.as_mut());
            }
            *window = *answer;
        }
    }
}

//! Stepping a window by adding up each cell's neighbourhood, a strip of cells at a time.
//!
//! The window is treated as one long row, in which a step down is a step of its width. Sums are
//! bytes where they fit, since twice as many then go into each SIMD instruction.

use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use super::area::{STRIP, Window};
use super::plan::{Offset, Plan};
use crate::Rule;
use crate::rule::Family;
use crate::rule::ranged::{Outcome, Ranged};

/// Whole windows are worked on in runs of this many cells.
const RUN: usize = 32;

pub struct Sums {
    plan: Plan,
    /// What a neighbour in each state counts as, unless only state 1 counts.
    state_weights: Option<[u8; 256]>,
    /// For the first generation and for the second, without the sums that cannot occur.
    outcomes: [Outcome; 2],
    states: u16,
    bytes: usize,
    pub nanoseconds_per_cell: f64,
}

type Totals<T> = Vec<Wrapping<T>>;

#[derive(Default)]
pub struct Buffers {
    totals: (Totals<u8>, Totals<u16>, Totals<u32>),
    /// Where the taps are, for those of weight 1, of weight -1, and the others.
    taps: [Vec<(usize, i32)>; 3],
}

trait Sum:
    Copy + Default + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    fn of(value: i32) -> Self;
}

macro_rules! sums {
    ($($type:ty),*) => {$(
        impl Sum for Wrapping<$type> {
            #[inline(always)]
            fn of(value: i32) -> Self {
                Self(value as $type)
            }
        }
    )*};
}
sums!(u8, u16, u32);

impl Sums {
    /// The sums for a rule that only counts its neighbours, on tiles of `side`.
    pub fn of(rule: &Rule, side: usize) -> Option<Self> {
        let ranged = match rule.family() {
            Family::Ranged(ranged) => Ranged::clone(ranged),
            _ => Ranged::counting(rule.counts()?, rule.neighbourhood(), rule.states()),
        };
        // A hole in the middle would cost taps, so a live cell counts itself and needs one more.
        let has_hole = ranged.state_weights.is_empty() && ranged.weight(0, 0) == 0;
        let filler = i32::from(has_hole && ranged.weight(1, 1) == 1 && ranged.weight(0, 1) == 1);
        let weight = |dx, dy| ranged.weight(dx, dy) + if (dx, dy) == (0, 0) { filler } else { 0 };
        let extremes = [ranged.sums()[0], ranged.sums()[1] + i64::from(filler)];
        let outcome = |generation| {
            let mut outcome = ranged.outcome(rule.at(generation).is_odd());
            let survivals = outcome.spans[1].as_flattened_mut();
            survivals.iter_mut().for_each(|sum| *sum += i64::from(filler));
            for spans in &mut outcome.spans {
                spans.retain_mut(|[first, last]| {
                    (*first, *last) = (extremes[0].max(*first), extremes[1].min(*last));
                    first <= last
                });
            }
            outcome
        };
        let bytes =
            [1, 2].into_iter().find(|bytes| (extremes[1] - extremes[0]) >> (8 * bytes) == 0);
        let (bytes, range) = (bytes.unwrap_or(4), i32::from(ranged.range));
        let plan = Plan::new(weight, ranged.state_weights.is_empty(), range, bytes, side);
        let weight = |state| ranged.state_weights.get(state).copied().unwrap_or(0);
        Some(Self {
            nanoseconds_per_cell: plan.nanoseconds_per_cell(range, bytes, side),
            plan,
            state_weights: (!ranged.state_weights.is_empty()).then(|| std::array::from_fn(weight)),
            outcomes: [0, 1].map(outcome),
            states: ranged.states,
            bytes,
        })
    }

    /// The memory of one thread's buffers, for a window of this many cells.
    pub fn buffer_bytes(&self, cells: usize) -> usize {
        cells * self.bytes + self.plan.taps.len() * 2 * size_of::<(usize, i32)>()
    }

    /// Fills `patch` with the next generation of the window's middle.
    #[inline(always)]
    pub fn step(&self, window: &Window, is_odd: bool, buffers: &mut Buffers, patch: &mut [u8]) {
        let (outcome, Buffers { totals, taps }) = (&self.outcomes[usize::from(is_odd)], buffers);
        match self.bytes {
            1 => self.step_in(&mut totals.0, taps, window, outcome, patch),
            2 => self.step_in(&mut totals.1, taps, window, outcome, patch),
            _ => self.step_in(&mut totals.2, taps, window, outcome, patch),
        }
    }

    #[inline(always)]
    fn step_in<T: Sum>(
        &self,
        totals: &mut Vec<T>,
        taps: &mut [Vec<(usize, i32)>; 3],
        window: &Window,
        outcome: &Outcome,
        patch: &mut [u8],
    ) {
        if let Some(side) = self.plan.square {
            return self.step_square(side, totals, window, outcome, patch);
        }
        let distance = |(dx, dy): Offset| dy as isize * window.width as isize + dx as isize;
        // The totals start with zeros, as far back as any tap or total reaches.
        let lead = (self.plan.totals.len() + 1) * window.width;
        self.add_up(totals, lead, window, self.plan.totals.iter().map(|&it| distance(it) as usize));
        taps.iter_mut().for_each(Vec::clear);
        for &(offset, weight) in &self.plan.taps {
            let place = (lead + window.index(0, 0)).wrapping_add_signed(distance(offset));
            taps[[1, -1].iter().take_while(|&&it| it != weight).count()].push((place, weight));
        }
        let width = window.width - 2 * window.margins[0];
        for (y, row) in patch.chunks_exact_mut(width).enumerate() {
            for (strip, next) in row.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
                let totals = &totals[y * window.width + strip * STRIP..];
                let mut sums = [T::default(); STRIP];
                for &(place, _) in &taps[0] {
                    combine(&mut sums, &totals[place..], |sum, total| sum + total);
                }
                for &(place, _) in &taps[1] {
                    combine(&mut sums, &totals[place..], |sum, total| sum - total);
                }
                for &(place, weight) in &taps[2] {
                    combine(&mut sums, &totals[place..], |sum, total| sum + total * T::of(weight));
                }
                self.decide(&sums, &window.cells[window.index(strip * STRIP, y)..], outcome, next);
            }
        }
    }

    /// Fills `totals`, from `lead` on, with running totals of the window over each of `distances`.
    #[inline(always)]
    fn add_up<T: Sum>(
        &self,
        totals: &mut Vec<T>,
        lead: usize,
        window: &Window,
        distances: impl Iterator<Item = usize>,
    ) {
        let end = lead + window.cells.len();
        totals.reserve_exact(end.saturating_sub(totals.len()));
        totals.resize(totals.len().max(end), T::default());
        let totals = &mut totals[..end];
        totals[..lead].fill(T::default());
        let cells = totals[lead..].iter_mut().zip(window.cells);
        match &self.state_weights {
            None => cells.for_each(|(total, &state)| *total = T::of((state == 1).into())),
            Some(weights) => {
                cells
                    .for_each(|(total, &state)| *total = T::of(weights[usize::from(state)].into()));
            }
        }
        for distance in distances {
            if distance == 1 {
                let mut sum = T::default();
                for total in &mut totals[lead..] {
                    sum = sum + *total;
                    *total = sum;
                }
                continue;
            }
            for start in (lead..end).step_by(RUN) {
                let (before, after) = totals.split_at_mut(start);
                if let Some(run) = after.first_chunk_mut::<RUN>() {
                    combine(run, &before[start - distance..], |total, earlier| total + earlier);
                }
            }
        }
    }

    /// The commonest shape. Its columns are added up in one pass, and its taps lie side by side.
    #[inline(always)]
    fn step_square<T: Sum>(
        &self,
        side: usize,
        totals: &mut Vec<T>,
        window: &Window,
        outcome: &Outcome,
        patch: &mut [u8],
    ) {
        totals.reserve_exact(window.cells.len().saturating_sub(totals.len()));
        totals.resize(totals.len().max(window.cells.len()), T::default());
        let (cells, runs) = (window.cells.as_chunks::<RUN>().0, window.width / RUN);
        let columns = &mut totals.as_chunks_mut::<RUN>().0[..cells.len()];
        for run in 0..runs {
            let (mut sums, mut at) = ([T::default(); RUN], run);
            while at < (side - 1) * runs {
                combine(&mut sums, &cells[at], |sum, state| sum + T::of((state == 1).into()));
                at += runs;
            }
            while at < cells.len() {
                let top = at - (side - 1) * runs;
                combine(&mut sums, &cells[at], |sum, state| sum + T::of((state == 1).into()));
                columns[top] = sums;
                combine(&mut sums, &cells[top], |sum, state| sum - T::of((state == 1).into()));
                at += runs;
            }
        }
        let width = window.width - 2 * window.margins[0];
        for (y, row) in patch.chunks_exact_mut(width).enumerate() {
            for (strip, next) in row.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
                let first = y * window.width + strip * STRIP + window.margins[0] - side / 2;
                let mut sums = [T::default(); STRIP];
                for tap in totals[first..][..side - 1 + STRIP].array_windows::<STRIP>() {
                    combine(&mut sums, tap, |sum, total| sum + total);
                }
                self.decide(&sums, &window.cells[window.index(strip * STRIP, y)..], outcome, next);
            }
        }
    }

    #[inline(always)]
    fn decide<T: Sum>(
        &self,
        sums: &[T; STRIP],
        old: &[u8],
        outcome: &Outcome,
        next: &mut [u8; STRIP],
    ) {
        let mut hits = [[0u8; STRIP]; 2];
        for (hits, spans) in hits.iter_mut().zip(&outcome.spans) {
            for &[first, last] in spans {
                let (first, length) = (T::of(first as i32), T::of((last - first) as i32));
                for x in 0..STRIP {
                    hits[x] |= u8::from(sums[x] - first <= length).wrapping_neg();
                }
            }
        }
        let (old, inverted) = (&old[..STRIP], u8::from(outcome.is_inverted).wrapping_neg());
        let mask = |is_set: bool| u8::from(is_set).wrapping_neg();
        for x in 0..STRIP {
            let (is_dead, is_alive) = (mask(old[x] == 0), mask(old[x] == 1));
            let lives = is_dead & (hits[0][x] ^ inverted) | is_alive & (hits[1][x] ^ inverted);
            let older = old[x].wrapping_add(1);
            next[x] = lives & 1 | older & !(lives | is_dead | mask(older == self.states as u8));
        }
    }
}

#[inline(always)]
fn combine<T: Copy, U: Copy, const N: usize>(
    values: &mut [T; N],
    others: &[U],
    with: impl Fn(T, U) -> T,
) {
    let others = &others[..N];
    for x in 0..N {
        values[x] = with(values[x], others[x]);
    }
}

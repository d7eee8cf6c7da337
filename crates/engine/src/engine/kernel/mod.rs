//! Stepping dense blocks of cells with SIMD instructions: the arithmetic under both fast engines.
//!
//! A row of 64 cells is one `u64`, and a `Vector` holds several rows. A rule becomes a
//! `Logic`: a circuit of bitwise operations that updates all of a vector's cells at once. Code
//! written once against those two traits is a `Task`, and a [`Kernel`] runs it compiled for the
//! best instruction set that the machine has and the cheapest circuit that fits the rule.

#![allow(unsafe_code)]

mod choices;
mod diagram;
mod envelope;
mod logic;
#[cfg(target_arch = "aarch64")]
mod neon;
mod task;
mod vector;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use diagram::Diagram;
pub(super) use envelope::{Envelope, Traced};
pub(super) use logic::Logic;
use logic::{Life, Totalistic};
pub(super) use task::Task;
pub(super) use vector::Vector;

use crate::{Neighbourhood, Rule};

/// An instruction set that this machine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd {
    level: Level,
    name: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
    Portable,
}

impl Simd {
    /// Every instruction set that this machine has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some((Level::Avx512, "AVX-512")),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some((Level::Avx2, "AVX2")),
            #[cfg(target_arch = "aarch64")]
            Some((Level::Neon, "NEON")),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some((Level::Simd128, "simd128")),
            Some((Level::Portable, "portable")),
        ]
        .into_iter()
        .flatten()
        .map(|(level, name)| Self { level, name })
    }

    /// The fastest that this machine has.
    pub fn best() -> Self {
        Self::available().next().expect("the portable one is always there")
    }

    /// Its usual name.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Runs plain loops that the compiler may vectorise. As with a [`Task`], `work` and all that it
    /// calls must be `#[inline(always)]`.
    pub(super) fn vectorise<T>(self, work: impl FnOnce() -> T) -> T {
        struct Plain<F>(F);

        impl<T, F: FnOnce() -> T> Task for Plain<F> {
            type Output = T;

            #[inline(always)]
            fn run<V: Vector, L: Logic>(self, _: &L) -> T {
                self.0()
            }
        }

        self.run(Plain(work), &Life)
    }

    fn run<T: Task>(self, task: T, logic: &impl Logic) -> T::Output {
        match self.level {
            // SAFETY: `available` hands out this level only where the machine has it.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::run_avx512(task, logic) },
            // SAFETY: `available` hands out this level only where the machine has it.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::run_avx2(task, logic) },
            #[cfg(target_arch = "aarch64")]
            Level::Neon => task.run::<neon::Neon, _>(logic),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::Simd128 => task.run::<wasm::Simd128, _>(logic),
            Level::Portable => task.run::<u64, _>(logic),
        }
    }
}

/// A two-state rule, or the one that a Generations or History rule is based on, made ready for an
/// instruction set. It ignores the rule's grid.
#[derive(Clone)]
pub struct Kernel {
    simd: Simd,
    circuit: Circuit,
}

#[derive(Clone)]
enum Circuit {
    Life,
    Totalistic(Box<[Totalistic; 2]>),
    Diagram(Diagram),
}

impl Kernel {
    /// The fastest kernel for `rule` on this machine.
    pub fn new(rule: &Rule) -> Self {
        Self::with_simd(rule, Simd::best())
    }

    /// The kernel for `rule` that uses `simd`.
    pub fn with_simd(rule: &Rule, simd: Simd) -> Self {
        let bases =
            [0, 1].map(|generation| rule.at(generation).base().expect("the rule has a base"));
        let is_moore = rule.neighbourhood() == Neighbourhood::Moore;
        let circuit = match bases.map(|base| base.counts().filter(|_| is_moore)) {
            [Some(Life::COUNTS), Some(Life::COUNTS)] => Circuit::Life,
            [Some(first), Some(second)] => {
                Circuit::Totalistic(Box::new([first, second].map(Totalistic::new)))
            }
            _ => Circuit::Diagram(Diagram::new(&bases)),
        };
        Self { simd, circuit }
    }

    /// Its rule's rough cost, relative to Life.
    pub(super) fn relative_cost(&self) -> usize {
        if matches!(self.circuit, Circuit::Diagram(_)) { 4 } else { 1 }
    }

    /// Moves 64 × 64 cells on, where cell (x, y) is bit x of row y. Each generation leaves one
    /// more cell along every edge invalid.
    pub fn step_window(&self, rows: &mut [u64; 64], generations: u32) {
        struct Step<'a>(&'a mut [u64; 64], u32);

        impl Task for Step<'_> {
            type Output = ();

            #[inline(always)]
            fn run<V: Vector, L: Logic>(self, logic: &L) {
                let mut window = V::empty_window();
                V::load_window(self.0, &mut window);
                logic.evolve::<V>(window.as_mut(), self.1);
                V::store_window(&window, self.0);
            }
        }

        self.run(Step(rows, generations));
    }

    /// See [`Simd::vectorise`].
    pub(super) fn vectorise<T>(&self, work: impl FnOnce() -> T) -> T {
        self.simd.vectorise(work)
    }

    pub(super) fn run<T: Task>(&self, task: T) -> T::Output {
        match &self.circuit {
            Circuit::Life => self.simd.run(task, &Life),
            Circuit::Totalistic(logic) => self.simd.run(task, &**logic),
            Circuit::Diagram(logic) => self.simd.run(task, logic),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::{Binary, Counts};

    const NEARLY_COUNTING: [&str; 3] = ["B2-a/S12", "B3/S2-i34q", "B38/S02ae3-k8"];

    fn by_the_table(rows: &[u64; 64], rule: &Rule) -> [u64; 64] {
        let lives = |x: usize, y: usize| {
            let cell =
                |index: usize| rows[(y + index / 3 + 63) % 64] >> ((x + index % 3 + 63) % 64) & 1;
            rule.base()
                .unwrap()
                .lives((0..9).fold(0, |window, index| window << 1 | cell(index) as u16))
        };
        std::array::from_fn(|y| (0..64).map(|x| u64::from(lives(x, y)) << x).sum())
    }

    #[test]
    fn every_circuit_on_every_instruction_set_follows_the_rule_table() {
        let mut random = fastrand::Rng::with_seed(1970);
        for case in 0..200 {
            let counts = Counts { birth: random.u16(..512) & !1, survival: random.u16(..512) };
            let table: Vec<bool> = (0..512).map(|window| window > 0 && random.bool()).collect();
            let rule = match case % 5 {
                0 => Rule::life(),
                1 => Binary::totalistic(counts, Neighbourhood::Moore).into(),
                2 => Binary::totalistic(counts, Neighbourhood::Hexagonal).into(),
                3 => Binary::totalistic(counts, Neighbourhood::VonNeumann).into(),
                _ if case % 2 == 0 => NEARLY_COUNTING[case / 10 % 3].parse().unwrap(),
                _ => Binary::from_fn(Neighbourhood::Moore, |window| table[usize::from(window)])
                    .into(),
            };
            let (top, bottom) = (random.usize(..32), random.usize(32..64));
            let start = std::array::from_fn(|y| match case % 3 {
                0 => random.u64(..) | random.u64(..),
                _ if (top..bottom).contains(&y) => random.u64(..) & random.u64(..),
                _ => 0,
            });
            let generations = random.usize(..=16);
            let expected = (0..generations).fold(start, |rows, _| by_the_table(&rows, &rule));
            let inner = |rows: [u64; 64]| {
                rows.map(|row| row >> generations << (2 * generations))
                    [generations..64 - generations]
                    .to_vec()
            };
            for simd in Simd::available() {
                let mut rows = start;
                Kernel::with_simd(&rule, simd).step_window(&mut rows, generations as u32);
                assert_eq!(inner(rows), inner(expected), "case {case} on {}", simd.name());
            }
        }
    }
}

//! Skipping whole periods of a board that repeats, for rules and grids that HashLife cannot run.
//!
//! On a bounded grid every board repeats in the end, though a glider may have to cross a torus
//! thousands of times first. So the board's fingerprint is noted now and then. The gaps are of
//! random length: whatever the period is, two notes soon lie a multiple of it apart, and match. The
//! board is then kept while that many generations are run again. If it is the same cell for cell,
//! any number of such periods can be skipped from then on.
//!
//! Analysis has its own search, since it needs the least period and so must see every generation.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::capabilities::Build;
use super::interface::{Engine, Status, View};
use crate::{Budget, Halt, Limit, Options, Pattern, Progress, Rule, Turnover};

/// Gaps are multiples of this, which suits tiles, and rules that alternate.
const UNIT: u128 = 8;
/// The mean gap at first, in units. A snapshot costs about as much as ten of them.
const FIRST_GAP: u64 = 256;
/// With this many notes, the older half is dropped and gaps are doubled.
const MOST_NOTES: usize = if cfg!(target_pointer_width = "64") { 1 << 14 } else { 1 << 12 };

pub struct Cycles<E> {
    engine: E,
    /// The generations since the board was loaded, less those skipped.
    age: u128,
    state: State,
    notes: FxHashMap<u64, u128>,
    mean_gap: u64,
    random: fastrand::Rng,
    /// The memory that a snapshot may take.
    snapshot_bytes: usize,
}

enum State {
    Searching { next_note: u128 },
    Checking { board: Pattern, period: u128, until: u128 },
    Repeating { period: u128 },
}

impl State {
    const FIRST: Self = Self::Searching { next_note: FIRST_GAP as u128 * UNIT };
}

impl<E: Build> Build for Cycles<E> {
    fn runs(rule: &Rule) -> bool {
        E::runs(rule)
    }

    fn new(rule: &Rule, options: &Options) -> Self {
        let snapshot_bytes = options.memory_mib.saturating_mul(1 << 19);
        Self {
            engine: E::new(rule, options),
            age: 0,
            state: State::FIRST,
            notes: FxHashMap::default(),
            mean_gap: FIRST_GAP,
            random: fastrand::Rng::with_seed(0),
            snapshot_bytes: snapshot_bytes.try_into().unwrap_or(usize::MAX),
        }
    }
}

impl<E: Engine> Cycles<E> {
    /// The generations until the board is next looked at.
    fn gap(&self) -> u128 {
        match self.state {
            State::Searching { next_note: due } | State::Checking { until: due, .. } => {
                due - self.age
            }
            State::Repeating { .. } => u128::MAX,
        }
    }

    fn note_progress(&mut self, generations: u128) {
        self.age = self.age.saturating_add(generations);
        if self.gap() > 0 {
            return;
        }
        let board = self.engine.view().snapshot_within(self.snapshot_bytes);
        if let State::Checking { board: kept, period, .. } = &self.state
            && board.as_ref() == Some(kept)
        {
            (self.state, self.notes) = (State::Repeating { period: *period }, FxHashMap::default());
            return;
        }
        if self.notes.len() >= MOST_NOTES {
            let mut ages: Vec<_> = self.notes.values().copied().collect();
            let (_, &mut median, _) = ages.select_nth_unstable(MOST_NOTES / 2);
            self.notes.retain(|_, age| *age >= median);
            self.mean_gap *= 2;
        }
        let seen = board.as_ref().and_then(|board| self.notes.insert(fingerprint(board), self.age));
        self.state = match board.zip(seen.map(|seen| self.age - seen)) {
            Some((board, period)) => State::Checking { board, period, until: self.age + period },
            None => {
                let gap = self.random.u64(self.mean_gap / 2..self.mean_gap * 3 / 2);
                State::Searching { next_note: self.age + u128::from(gap) * UNIT }
            }
        };
    }
}

fn fingerprint(board: &Pattern) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (corner, leaf) in board.bounds().into_iter().flat_map(|area| board.leaf_nodes(area)) {
        (corner, leaf.rows(), leaf.planes()).hash(&mut hasher);
    }
    hasher.finish()
}

impl<E: Engine> Engine for Cycles<E> {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        self.engine.load(pattern)?;
        (self.age, self.state) = (0, State::FIRST);
        (self.notes, self.mean_gap) = (FxHashMap::default(), FIRST_GAP);
        Ok(())
    }

    fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        let mut left = generations;
        let halt = loop {
            if let State::Repeating { period } = self.state {
                left %= period;
            }
            let Progress { generations, halt } = self.engine.advance(left.min(self.gap()), budget);
            left -= generations;
            self.note_progress(generations);
            if left == 0 || halt.is_some() {
                break halt;
            }
            if budget.is_spent() {
                break Some(Halt::OutOfTime);
            }
        };
        Progress { generations: generations - left, halt }
    }

    fn step(&mut self, budget: Budget) -> Result<Turnover, Halt> {
        self.engine.step(budget).inspect(|_| self.note_progress(1))
    }

    fn view(&mut self) -> &mut dyn View {
        self.engine.view()
    }

    fn status(&self) -> Status {
        self.engine.status()
    }

    fn watch_work(&mut self, on: bool) {
        self.engine.watch_work(on);
    }
}

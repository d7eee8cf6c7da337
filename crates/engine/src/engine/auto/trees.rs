//! HashLife and StreamLife as one engine, and the choice between them.
//!
//! StreamLife takes up to three times as long as HashLife for the same squares, so it must avoid
//! most of them. A sample shows whether it would: are many of the squares that HashLife has had to
//! make lately, or many of the board's, just gliders that pass each other? StreamLife hands the board
//! back when no more pass. Both are checked at ever longer intervals, so they cannot thrash.
//!
//! StreamLife starts with an empty cache, so it gets no board whose run is about to end.

use std::ops::{Deref, DerefMut};

use crate::engine::capabilities::Build;
use crate::engine::hashlife::{HashLife, Leaf, Plain, Streams, WorkerStats};
use crate::engine::interface::TreeEngine;
use crate::{Options, Rule};

/// The effort before the first sample.
const FIRST_SAMPLE: u64 = 40_000_000;
/// StreamLife takes over when this share of the new squares, or of the board, are crossings.
const SHARE_OF_CROSSINGS: f64 = 0.45;
/// After this effort, a smaller share of the new squares will do. StreamLife is then at worst a little
/// slower, while HashLife may lose more the longer it runs.
const LONG_RUN: u64 = 1_200_000_000;
const SHARE_IN_LONG_RUN: f64 = 0.16;
/// The board's crossings are large squares, which cost HashLife little in a shorter run than this.
const GENERATIONS_TO_CROSS: u128 = 1 << 15;
/// What is left of a run must be this many times what is done.
const LEFT_PER_DONE: u128 = 4;
/// It hands back when it spends more than this for each time that two layers pass.
const EFFORT_PER_PASSING: u64 = 2000;

pub struct Trees<L: Leaf> {
    hashlife: HashLife<Plain<L>>,
    /// `None` if it cannot run the rule.
    streamlife: Option<HashLife<Streams>>,
    is_streaming: bool,
    /// The efforts of both when the board was new, and when a sample is next due.
    started_at: u64,
    sample_due: u64,
    /// What StreamLife had done at the last sample.
    worker_stats: WorkerStats,
    /// The generations gained for the requests that are complete, and for the one that is not.
    completed: u128,
    done: u128,
}

impl<L: Leaf> Trees<L> {
    pub fn new(rule: &Rule, options: &Options) -> Self {
        Self {
            hashlife: HashLife::new(rule, options),
            streamlife: HashLife::<Streams>::runs(rule).then(|| HashLife::new(rule, options)),
            is_streaming: false,
            started_at: 0,
            sample_due: FIRST_SAMPLE,
            worker_stats: WorkerStats::default(),
            completed: 0,
            done: 0,
        }
    }

    pub fn both(&self) -> impl Iterator<Item = &dyn TreeEngine> {
        let streamlife = self.streamlife.iter().map(|it| it as &dyn TreeEngine);
        streamlife.chain([&self.hashlife as _])
    }

    pub fn both_mut(&mut self) -> impl Iterator<Item = &mut dyn TreeEngine> {
        let streamlife = self.streamlife.iter_mut().map(|it| it as &mut dyn TreeEngine);
        streamlife.chain([&mut self.hashlife as _])
    }

    fn total_effort(&self) -> u64 {
        self.both().map(TreeEngine::effort).sum()
    }

    /// Goes back to HashLife for a new board, which is still to be loaded.
    pub fn restart(&mut self) {
        if self.is_streaming {
            self.clear();
        }
        self.started_at = self.total_effort();
        (self.is_streaming, self.sample_due) = (false, self.started_at + FIRST_SAMPLE);
        (self.completed, self.done) = (0, 0);
    }

    pub fn note_progress(&mut self, generations: u128, is_complete: bool) {
        self.done = self.done.saturating_add(generations);
        if is_complete {
            self.completed = self.completed.saturating_add(std::mem::take(&mut self.done));
        }
    }

    /// Moves the board to the other engine if a sample is due, and says that it would pay in the
    /// generations that are `ahead`. A caller who comes back for more is expected to go on.
    pub fn review(&mut self, ahead: u128) {
        let effort = self.total_effort();
        let Some(streamlife) = &self.streamlife else { return };
        if effort < self.sample_due || !self.is_stepping() {
            return;
        }
        let (now, then) = (streamlife.worker_stats(), self.worker_stats);
        self.worker_stats = now;
        let spent = effort - self.started_at;
        let left = ahead.saturating_add(self.completed.saturating_mul(LEFT_PER_DONE));
        let should_stream = match self.is_streaming {
            true => (now.passings - then.passings) * EFFORT_PER_PASSING >= now.effort - then.effort,
            false if left / LEFT_PER_DONE < self.done => false,
            false => {
                let [new, on_board] = self.hashlife.shares_of_crossings();
                new >= SHARE_OF_CROSSINGS
                    || left >= GENERATIONS_TO_CROSS && on_board >= SHARE_OF_CROSSINGS
                    || spent >= LONG_RUN && new >= SHARE_IN_LONG_RUN
            }
        };
        if should_stream != self.is_streaming {
            let board = self.view().snapshot();
            self.clear();
            self.is_streaming = should_stream;
            self.start_from(&board);
        }
        self.sample_due = effort + if should_stream { 4 * spent } else { spent / 2 };
    }
}

impl<L: Leaf> Deref for Trees<L> {
    type Target = dyn TreeEngine;

    fn deref(&self) -> &Self::Target {
        match &self.streamlife {
            Some(streamlife) if self.is_streaming => streamlife,
            _ => &self.hashlife,
        }
    }
}

impl<L: Leaf> DerefMut for Trees<L> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match &mut self.streamlife {
            Some(streamlife) if self.is_streaming => streamlife,
            _ => &mut self.hashlife,
        }
    }
}

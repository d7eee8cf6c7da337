//! Measuring a board's run, and keeping up with it as it plays and is edited.
//!
//! The board itself may skip generations, so a second simulation goes over the run. Each stretch is
//! a piece of work that starts from the timeline's nearest keyframe.

use std::num::NonZeroU128;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use vivarium_analysis::series::{Row, Series, pasted_states, sampled};
use vivarium_engine::paste::Paste;
use vivarium_engine::timeline::{Entry, Timeline};
use vivarium_engine::{JobContext, Limit, Options};
use web_time::Instant;

use crate::pool::{Task, Work};

/// A longer run has a row for every 2nd, 4th, 8th… generation, so that it has no more than this.
pub const MOST_POINTS: u128 = 4096;
/// While the board plays, work runs ahead by a quarter of the run, and by at least this many rows.
/// Each stretch is a new Worker in a browser, so there should be few.
const LEAST_ROWS_AHEAD: u128 = 64;
/// For the same reason, a stroke of the pencil starts a stretch only this often.
const LEAST_GAP: Duration = Duration::from_millis(200);
/// How often work sends the rows that it has.
const REPORT_GAP: Duration = Duration::from_millis(50);

/// The rows of one board's run. Dropping it cancels the work.
#[derive(Default)]
pub struct RunSeries {
    /// The first board, the edits and the pastes that the rows are of.
    entries: Vec<Entry>,
    pastes: Vec<Paste>,
    states: u16,
    furthest: u128,
    /// The rows are 2 to this power generations apart. Some may be beyond `furthest`.
    stride_bits: u32,
    rows: Vec<Row>,
    /// With the `stride_bits` that it was started for.
    task: Option<(Task<Report>, u32)>,
    started_at: Option<Instant>,
    limit: Option<Limit>,
}

impl RunSeries {
    /// Takes in new rows, drops those that a change to the run has outdated, and starts on those
    /// that are missing. Call it every frame.
    pub fn follow(&mut self, timeline: &Timeline, is_playing: bool, options: &Options) {
        self.drop_outdated(timeline);
        self.furthest = *timeline.span().end();
        let length = self.furthest - self.first_generation();
        self.set_stride(u128::BITS - (length / MOST_POINTS).leading_zeros());
        self.take_reports();
        let ahead = if is_playing { (length / 4).max(LEAST_ROWS_AHEAD * self.stride()) } else { 0 };
        let is_due = |next: &u128| *next <= self.furthest.saturating_add(ahead / 2);
        if let Some(first) = self.next_generation().filter(is_due)
            && self.task.is_none()
            && self.limit.is_none()
            && self.started_at.is_none_or(|time| time.elapsed() >= LEAST_GAP)
        {
            let length = self.furthest.saturating_add(ahead) - first;
            let stretch = MeasureRun {
                // Births and deaths need the generation before.
                entries: timeline.entries_from(first.saturating_sub(1)),
                pastes: self.pastes.clone(),
                first,
                length: length - length % self.stride(),
                stride_bits: self.stride_bits,
                options: options.clone(),
            };
            self.task = Some((Task::start(stretch), self.stride_bits));
            self.started_at = Some(Instant::now());
        }
    }

    /// The rows so far, from the run's first generation up to its furthest.
    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.rows.partition_point(|row| row.generation <= self.furthest)]
    }

    /// The run's first generation, and its furthest.
    pub fn span(&self) -> (u128, u128) {
        (self.first_generation(), self.furthest)
    }

    /// The generations from one row to the next.
    pub fn stride(&self) -> u128 {
        1 << self.stride_bits
    }

    /// The most states that any of the run's rules has.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// Whether rows are missing, and will come.
    pub fn is_behind(&self) -> bool {
        self.limit.is_none() && self.next_generation().is_some_and(|next| next <= self.furthest)
    }

    /// Why the rows stop short of the furthest generation, if they do.
    pub fn limit(&self) -> Option<&Limit> {
        let is_short = self.next_generation().is_some_and(|next| next <= self.furthest);
        self.limit.as_ref().filter(|_| is_short)
    }

    fn first_generation(&self) -> u128 {
        self.entries.first().map_or(0, |entry| entry.generation)
    }

    /// That of the first missing row.
    fn next_generation(&self) -> Option<u128> {
        let Some(last) = self.rows.last() else { return Some(self.first_generation()) };
        last.generation.checked_add(self.stride())
    }

    fn drop_outdated(&mut self, timeline: &Timeline) {
        let (entries, pastes) = (timeline.journal().entries, &timeline.details().script.pastes);
        let same = self.entries.iter().zip(&entries).take_while(|(old, new)| old == new).count();
        let differing = [self.entries.get(same), entries.get(same)];
        let changed_at = match same == 0 || self.pastes != *pastes {
            true => Some(0),
            false => differing.iter().flatten().map(|entry| entry.generation).min(),
        };
        if let Some(changed_at) = changed_at {
            self.rows.retain(|row| row.generation < changed_at);
            (self.task, self.limit, self.pastes) = (None, None, pastes.clone());
            let states = entries.iter().map(|entry| entry.rule.states());
            self.states = states.fold(pasted_states(pastes), u16::max);
        }
        // Patterns that share their nodes compare at once.
        self.entries = entries;
    }

    fn set_stride(&mut self, bits: u32) {
        let old = std::mem::replace(&mut self.stride_bits, bits);
        if bits < old {
            self.rows.truncate(1);
        } else if bits > old {
            let (first, stride) = (self.first_generation(), self.stride());
            self.rows.retain(|row| (row.generation - first).is_multiple_of(stride));
        }
        // Work at half of the stride is still worth finishing.
        self.task.take_if(|(_, its_bits)| bits < old || *its_bits + 1 < bits);
    }

    fn take_reports(&mut self) {
        while let Some(report) = self.task.as_mut().and_then(|(task, _)| task.poll()) {
            match report {
                Report::Rows(rows) => {
                    for row in rows {
                        if Some(row.generation) == self.next_generation() {
                            self.rows.push(row);
                        }
                    }
                }
                Report::End(limit) => (self.task, self.limit) = (None, limit),
            }
        }
    }
}

/// Measures the generations from `first` to `length` after it.
#[derive(Serialize, Deserialize)]
pub(crate) struct MeasureRun {
    /// A whole board, and the edits after it.
    entries: Vec<Entry>,
    pastes: Vec<Paste>,
    first: u128,
    length: u128,
    stride_bits: u32,
    options: Options,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    Rows(Vec<Row>),
    End(Option<Limit>),
}

impl Work for MeasureRun {
    const SUBJECT: &str = "series";

    type Output = Report;

    async fn run(self, cx: &JobContext, send: &dyn Fn(Report)) {
        let Self { mut entries, pastes, first, length, stride_bits, options } = self;
        let stride = NonZeroU128::new(1 << stride_bits).expect("a power of two is not 0");
        let (mut rows, mut sent_at) = (Vec::new(), Instant::now());
        let measured = async {
            let mut series = Series::with_edits(&entries.remove(0), entries, pastes, options)?;
            for offset in sampled(length, stride) {
                rows.push(series.row_at(first + offset, cx).await?);
                if sent_at.elapsed() >= REPORT_GAP {
                    send(Report::Rows(std::mem::take(&mut rows)));
                    sent_at = Instant::now();
                }
            }
            Ok(())
        };
        let limit = measured.await.err();
        send(Report::Rows(rows));
        send(Report::End(limit));
    }

    fn lost() -> Report {
        Report::End(Some(Limit::WorkerLost))
    }
}

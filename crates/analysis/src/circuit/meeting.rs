//! What two gliders do when they come close.

use rustc_hash::FxHashMap;
use vivarium_engine::parts::Signal;
use vivarium_engine::{Cell, Transform};

use super::board::after;
use super::legs::Trouble;
use super::medium::{Medium, cells_of_signals};

/// Gliders whose middles are further apart than this many quarter cells cannot touch.
const CLOSE: i64 = 22;
/// The generations that two gliders take to pass each other, or to vanish.
const PASSING: i64 = 48;

/// The meetings that have been run, by the two gliders and the generations.
#[derive(Default)]
pub(super) struct Meetings(FxHashMap<(Signal, Signal, i64), Option<Trouble>>);

impl Meetings {
    /// When and how two gliders stop each other, if they do within so many generations.
    pub fn outcome(&mut self, a: Signal, b: Signal, within: i64) -> Option<(i64, Trouble)> {
        let (mut from, mut until) = (0, within);
        let axes = [
            (b.at.0 - a.at.0, b.heading.0 - a.heading.0),
            (b.at.1 - a.at.1, b.heading.1 - a.heading.1),
        ];
        for (apart, gain) in axes {
            if gain != 0 {
                let level = -apart / gain;
                (from, until) = (from.max(level - CLOSE / 2), until.min(level + CLOSE / 2));
            } else if apart.abs() > CLOSE {
                return None;
            }
        }
        if from > until {
            return None;
        }
        let Cell { x, y } = a.later(from).cell();
        let [a, b] = [a, b].map(|it| it.later(from).placed(Transform::Identity, Cell::new(-x, -y)));
        let time = PASSING.min(within - from + 4);
        let trouble = *self.0.entry((a, b, time)).or_insert_with(|| {
            match after(&cells_of_signals([a, b]), Medium::Life, time) {
                cells if cells.is_empty() => Some(Trouble::Cancel),
                cells if cells == cells_of_signals([a.later(time), b.later(time)]) => None,
                _ => Some(Trouble::Crash),
            }
        });
        Some((from, trouble?))
    }
}

//! Every way that signals can take through a circuit, with its delays and loops.

use std::ops::Range;

use rustc_hash::FxHashMap;
use vivarium_engine::Cell;
use vivarium_engine::parts::Signal;

use super::board::Circuit;
use super::flights::{self, Flight};
use super::legs::{End, Leg, Tracer, Trouble};

/// What a circuit will do, worked out from its parts' measurements.
#[derive(Clone, Debug, Default)]
pub struct Prediction {
    /// The ways from each signal and each output.
    pub legs: Vec<Leg>,
    /// The ways that lead back to their start.
    pub loops: Vec<Loop>,
    /// Where signals are stopped.
    pub troubles: Vec<(Cell, Trouble)>,
    /// Each signal on each leg.
    pub flights: Vec<Flight>,
    /// The generation before which `flights` has every signal.
    pub horizon: i64,
}

/// A closed path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    /// The index of one of its legs.
    pub leg: usize,
    /// The generations that a signal takes to go round.
    pub lap: i64,
    /// The generations after which its signals are as they were. With none, it is the lap.
    pub period: i64,
}

impl Circuit {
    /// What its signals will do.
    pub fn predict(&self) -> Prediction {
        let tracer = Tracer::new(self);
        let (mut legs, mut by_signal) = (Vec::new(), FxHashMap::default());
        let outputs = self
            .parts
            .iter()
            .zip(0..)
            .flat_map(|(it, index)| it.outputs().map(move |port| (port, Some(index))));
        for (signal, from) in outputs.chain(self.signals.iter().map(|it| (it.0, None))) {
            by_signal.entry(signal).or_insert_with(|| {
                let first = legs.len();
                legs.extend(tracer.legs(signal, from));
                first..legs.len()
            });
        }
        let mut walk = Walk {
            circuit: self,
            marks: vec![Mark::New; legs.len()],
            by_signal: &by_signal,
            legs,
            loops: Vec::new(),
        };
        walk.from_every_source();
        let Walk { mut legs, mut loops, .. } = walk;
        let (flights, mut troubles, horizon) = flights::follow(self, &mut legs, &by_signal);

        for it in &mut loops {
            it.period = period(&legs[it.leg].starts, it.lap);
        }
        // With a source, a leg is in trouble only if a signal gets that far.
        troubles.extend(legs.iter().filter(|it| it.start.is_none()).filter_map(
            |leg| match leg.end {
                End::Blocked(trouble) => Some((leg.last(), trouble)),
                _ => None,
            },
        ));
        let crowded = (0..self.parts.len()).filter_map(|index| tracer.crowding(index));
        troubles.extend(crowded.map(|cell| (cell, Trouble::TooClose)));
        Prediction { legs, loops, troubles, flights, horizon }
    }
}

impl Prediction {
    /// The troubles that would damage the circuit.
    pub fn faults(&self) -> impl Iterator<Item = &(Cell, Trouble)> {
        self.troubles.iter().filter(|it| !matches!(it.1, Trouble::Cancel | Trouble::Unknown))
    }

    /// The leg from a part, or else from a signal, that ends at this input of this part.
    pub fn leg_to(&self, part: usize, input: usize) -> Option<&Leg> {
        self.legs.iter().find(|leg| leg.end == End::Input(part, input))
    }
}

/// The shortest time after which signals that pass at `starts` do so again.
fn period(starts: &[i64], lap: i64) -> i64 {
    let first = Vec::from_iter(starts.iter().map(|it| it - starts[0]).take_while(|&it| it < lap));
    let repeats =
        |gap: &&i64| first.iter().all(|it| first.binary_search(&((it + **gap) % lap)).is_ok());
    first.iter().skip(1).find(repeats).copied().unwrap_or(lap)
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    New,
    OnTheWay,
    Done,
}

/// A depth-first walk that gives each leg its delay, and finds the loops.
struct Walk<'a> {
    circuit: &'a Circuit,
    by_signal: &'a FxHashMap<Signal, Range<usize>>,
    legs: Vec<Leg>,
    marks: Vec<Mark>,
    loops: Vec<Loop>,
}

impl Walk<'_> {
    #[allow(clippy::wrong_self_convention, reason = "it is no conversion")]
    fn from_every_source(&mut self) {
        for part in self.circuit.parts.iter() {
            for &(port, time) in part.design.case(0).into_iter().flatten() {
                let start = (i64::from(time) - i64::from(part.phase) - 1)
                    .rem_euclid(part.design.period.into())
                    + 1;
                self.visit(part.outputs().nth(port.into()), 0, Some(start));
            }
        }
        for &(signal, time) in &self.circuit.signals {
            // Signals that first come on different beats are still compared within one.
            let beat = self.circuit.beat.and_then(|beat| time.checked_rem(beat));
            self.visit(Some(signal), 0, Some(beat.unwrap_or(time)));
        }
        // The rest have no source, and are followed from the parts that nothing leads to.
        let mut is_fed = vec![false; self.circuit.parts.len()];
        for leg in &self.legs {
            if let End::Input(part, _) = leg.end {
                is_fed[part] = true;
            }
        }
        let mut rest =
            Vec::from_iter(self.legs.iter().filter_map(|it| Some((is_fed[it.from?], it.signal))));
        rest.sort_by_key(|it| it.0);
        rest.into_iter().for_each(|(_, signal)| self.visit(Some(signal), 0, None));
    }

    /// `origin` is the generation at which the signal left its source.
    fn visit(&mut self, signal: Option<Signal>, delay: i64, origin: Option<i64>) {
        for index in signal.map_or(0..0, |it| self.by_signal[&it].clone()) {
            let leg = &mut self.legs[index];
            match self.marks[index] {
                Mark::New => (leg.delay, leg.start) = (delay, origin.map(|it| it + delay)),
                Mark::OnTheWay if delay > leg.delay => {
                    let lap = delay - leg.delay;
                    self.loops.push(Loop { leg: index, lap, period: lap });
                    continue;
                }
                _ => continue,
            }
            self.marks[index] = Mark::OnTheWay;
            if let End::Input(part, input) = leg.end {
                let part = &self.circuit.parts[part];
                let zero = delay + leg.duration - i64::from(part.design.inputs[input].time);
                let cases = part.design.cases.iter().filter(|it| it.inputs >> input & 1 == 1);
                let mut outputs = Vec::from_iter(cases.flat_map(|it| it.outputs.iter().copied()));
                outputs.sort_unstable();
                outputs.dedup_by_key(|it| it.0);
                for (port, time) in outputs {
                    self.visit(part.outputs().nth(port.into()), zero + i64::from(time), origin);
                }
            }
            self.marks[index] = Mark::Done;
        }
    }
}

//! Following each signal through a circuit, in order of time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Range;

use rustc_hash::FxHashMap;
use vivarium_engine::Cell;
use vivarium_engine::parts::{Design, Signal, SignalKind};

use super::board::Circuit;
use super::legs::{End, Leg, Trouble};
use super::meeting::Meetings;

/// After this many flights, a signal is followed only along legs that none has taken before.
const MOST_FLIGHTS: usize = 1_500;

/// One signal on one leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flight {
    /// The index of the leg.
    pub leg: usize,
    /// The generation at which it sets out.
    pub start: i64,
    /// The one at which it arrives or is stopped.
    pub end: i64,
}

/// Those of one generation happen in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// Two flights stop each other, cleanly or not.
    Meet(usize, usize, bool),
    Arrive(usize),
    /// Each input of a part has had its chance to join the case that starts at this generation.
    Act(usize, i64),
    /// A gun begins a period.
    Tick(usize),
    Launch(Signal),
}

struct Follower<'a> {
    circuit: &'a Circuit,
    legs: &'a mut [Leg],
    by_signal: &'a FxHashMap<Signal, Range<usize>>,
    events: BinaryHeap<Reverse<(i64, Event)>>,
    flights: Vec<Flight>,
    /// The gliders in flight, each with where it would be at generation 0.
    flying: Vec<(usize, Signal)>,
    /// The inputs that have signals, by the part and the generation at which their case starts.
    cases: BTreeMap<(usize, i64), u8>,
    meetings: Meetings,
    troubles: Vec<(Cell, Trouble)>,
    horizon: i64,
}

/// The flights, the troubles, and the generation before which the flights are complete. It notes
/// each flight in its leg.
pub(super) fn follow(
    circuit: &Circuit,
    legs: &mut [Leg],
    by_signal: &FxHashMap<Signal, Range<usize>>,
) -> (Vec<Flight>, Vec<(Cell, Trouble)>, i64) {
    let signals = circuit.signals.iter().map(|&(signal, time)| (time, Event::Launch(signal)));
    let guns = circuit.parts.iter().enumerate().filter(|it| it.1.design.case(0).is_some());
    let ticks = guns.map(|(index, gun)| (-i64::from(gun.phase), Event::Tick(index)));
    let events = signals.chain(ticks).map(Reverse).collect();
    let (flights, flying, cases, meetings, troubles) = Default::default();
    let horizon = i64::MAX;
    let mut it = Follower {
        circuit,
        legs,
        by_signal,
        events,
        flights,
        flying,
        cases,
        meetings,
        troubles,
        horizon,
    };
    let mut ticks = 0;
    while let Some(Reverse((now, event))) = it.events.pop() {
        if it.flights.len().max(ticks) >= MOST_FLIGHTS {
            it.horizon = it.horizon.min(now);
        }
        match event {
            Event::Meet(a, b, is_clean) => it.meet(a, b, is_clean, now),
            Event::Arrive(flight) if it.flights[flight].end == now => it.arrive(flight, now),
            Event::Act(part, start) => it.act(part, start, it.cases[&(part, start)], now),
            Event::Tick(part) if it.flights.len().max(ticks) < MOST_FLIGHTS => {
                ticks += 1;
                it.act(part, now, 0, now);
                it.events
                    .push(Reverse((now + i64::from(circuit.parts[part].design.period), event)));
            }
            // The second of two launches is a gun's glider that an input holds back.
            Event::Launch(_) if it.events.peek() == Some(&Reverse((now, event))) => {
                _ = it.events.pop()
            }
            Event::Launch(signal) => it.launch(signal, now),
            _ => {}
        }
    }
    (it.flights, it.troubles, it.horizon)
}

impl Follower<'_> {
    fn launch(&mut self, signal: Signal, now: i64) {
        for index in self.by_signal[&signal].clone() {
            let leg = &mut self.legs[index];
            if self.flights.len() >= MOST_FLIGHTS && !leg.starts.is_empty() {
                continue;
            }
            leg.starts.push(now);
            let (flight, end) = (self.flights.len(), now + leg.duration);
            self.flights.push(Flight { leg: index, start: now, end });
            self.events.push(Reverse((end, Event::Arrive(flight))));
            if signal.kind == SignalKind::Glider && flight < MOST_FLIGHTS {
                self.look_for_meetings(flight, signal, now);
            }
        }
    }

    fn look_for_meetings(&mut self, flight: usize, glider: Signal, now: i64) {
        let (own, flights, legs) = (self.flights[flight], &self.flights, &*self.legs);
        self.flying.retain(|it| flights[it.0].end > now);
        for &(index, other) in &self.flying {
            let within = own.end.min(flights[index].end) - now;
            let Some((time, trouble)) = self.meetings.outcome(glider, other.later(now), within)
            else {
                continue;
            };
            // A part's repeat time covers a glider that leaves it as the next one comes.
            let follows = |a: usize, b: usize| matches!(legs[a].end, End::Input(part, _) if legs[b].from == Some(part));
            let at_part = time < 16 || within - time < 16;
            if !(at_part
                && (follows(own.leg, flights[index].leg) || follows(flights[index].leg, own.leg)))
            {
                self.events.push(Reverse((
                    now + time,
                    Event::Meet(flight, index, trouble == Trouble::Cancel),
                )));
            }
        }
        self.flying.push((flight, glider.later(-now)));
    }

    fn meet(&mut self, a: usize, b: usize, is_clean: bool, now: i64) {
        if self.flights[a].end.min(self.flights[b].end) > now {
            let place = |it: usize| {
                let Flight { leg, start, .. } = self.flights[it];
                self.legs[leg].signal.later(now - start + 8).cell()
            };
            let (a_at, b_at) = (place(a), place(b));
            let at = Cell::new(a_at.x.midpoint(b_at.x), a_at.y.midpoint(b_at.y));
            (self.flights[a].end, self.flights[b].end) = (now, now);
            self.note(at, if is_clean { Trouble::Cancel } else { Trouble::Crash }, now);
        }
    }

    fn arrive(&mut self, flight: usize, now: i64) {
        let leg = &self.legs[self.flights[flight].leg];
        let (at, (part, input)) = match leg.end {
            End::Open => return,
            End::Blocked(trouble) => return self.note(leg.last(), trouble, now),
            End::Input(part, input) => (leg.last(), (part, input)),
        };
        let placed = &self.circuit.parts[part];
        let (design, bit) = (&placed.design, 1 << input);
        let (period, repeat) = (i64::from(design.period), i64::from(design.repeat));
        let start = now - i64::from(design.inputs[input].time);
        let late = (start + i64::from(placed.phase) + period / 2).rem_euclid(period) - period / 2;
        // On one beat, a gate's inputs are meant to come together however far apart they are.
        let reach =
            self.circuit.beat.filter(|_| is_gate(design)).map_or(repeat, |it| repeat.max(it / 2));
        let mut near = self.cases.range_mut((part, start - reach + 1)..(part, start + reach));
        match near.rfind(|((_, other), bits)| **bits & bit == 0 || (start - other).abs() < repeat) {
            _ if late != 0 => self.note(at, Trouble::OutOfStep(late), now),
            Some((&(_, other), bits)) if *bits & bit == 0 && other == start => *bits |= bit,
            Some((&(_, other), bits)) if *bits & bit == 0 => {
                self.note(at, Trouble::OutOfStep(start - other), now)
            }
            Some((&(_, other), _)) => {
                self.note(at, Trouble::TooSoon((start - other).abs(), repeat), now)
            }
            None => {
                let last = design.inputs.iter().map(|it| i64::from(it.time)).max().unwrap_or(0);
                self.cases.insert((part, start), bit);
                self.events.push(Reverse((start + last, Event::Act(part, start))));
            }
        }
    }

    fn act(&mut self, part: usize, start: i64, inputs: u8, now: i64) {
        let part = &self.circuit.parts[part];
        let Some(outputs) = part.design.case(inputs) else {
            return self.note(part.at, Trouble::Unknown, now);
        };
        for &(port, time) in outputs {
            let signal = part.design.outputs[usize::from(port)].placed(part.turn, part.at);
            // What a gun has sent out by now is among the circuit's signals.
            if start + i64::from(time) > 0 {
                self.events.push(Reverse((start + i64::from(time), Event::Launch(signal))));
            }
        }
    }

    fn note(&mut self, at: Cell, trouble: Trouble, now: i64) {
        if trouble != Trouble::Cancel {
            self.horizon = self.horizon.min(now);
        }
        if self.troubles.iter().all(|it| it.0 != at) {
            self.troubles.push((at, trouble));
        }
    }
}

/// Whether its inputs together do something other than each does alone.
fn is_gate(design: &Design) -> bool {
    let alone = design.cases.iter().filter(|it| it.inputs.count_ones() == 1);
    let count: usize = alone.map(|it| it.outputs.len()).sum();
    design.cases.last().is_some_and(|it| it.inputs.count_ones() > 1 && it.outputs.len() != count)
}

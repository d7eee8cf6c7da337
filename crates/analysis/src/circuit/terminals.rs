//! Where signals enter and leave a machine, and how they must be timed.

use std::collections::BTreeMap;
use std::sync::Arc;

use vivarium_engine::parts::{Case, Design, Input, Part, Parts, Signal, SignalKind};
use vivarium_engine::{Cell, Pattern, Rect, Transform};

use super::bench::round_up;
use super::board::{Circuit, cells_of};
use super::legs::End;
use super::medium::{Medium, WIRE, wire_ends};
use super::snap::taking;
use crate::motion::gcd;

/// The open ends of a machine.
pub struct Terminals {
    /// Each with the generations by which it must wait to be in step, if any.
    pub inputs: Vec<(Signal, Option<u32>)>,
    /// Each with its delay, if a gun sets the pace and so the next signals do not wait for it.
    pub outputs: Vec<(Signal, Option<u32>)>,
    /// Parts that take in the outputs, and that electrons come from.
    pub fixed: Parts,
    /// The generations from one set of inputs to the next.
    pub every: u32,
}

/// A short wire that `electron` leaves by its output port.
pub fn input_stub(electron: Signal) -> Part {
    stub(electron, -1, |port| Design {
        name: "Input".into(),
        outputs: vec![port],
        ..Design::default()
    })
}

/// A short wire that takes in `electron` at its input port.
pub fn output_stub(electron: Signal) -> Part {
    stub(electron, 1, |signal| Design {
        name: "Output".into(),
        repeat: 3,
        inputs: vec![Input { signal, time: 0 }],
        cases: vec![Case { inputs: 1, outputs: Vec::new() }],
        ..Design::default()
    })
}

fn stub(electron: Signal, sense: i64, design: impl Fn(Signal) -> Design) -> Part {
    let port = Signal::electron(Cell::default(), electron.heading);
    let cells = Pattern::from_states((0..3).map(|way| (port.later(sense * way).cell(), WIRE)));
    let design = Design { cells: cells.unwrap_or_default(), ..design(port) };
    Part { at: electron.cell(), ..Part::new(Arc::new(design)) }
}

impl Circuit {
    /// Its open ends, if it has an input. Gliders start outside `area`, and end in an `eater` there.
    pub fn terminals(&self, area: Rect, eater: Option<&Arc<Design>>) -> Option<Terminals> {
        let outside = |glider: Signal, sense: i64| {
            let mut way = (0..).map(|cells| glider.later(4 * sense * cells));
            way.find(|it| !area.grown(6).contains(it.cell())).unwrap_or(glider)
        };
        let mut circuit = Self { signals: Vec::new(), ..self.clone() };
        let (mut fixed, mut inputs) = (Parts::default(), Vec::new());
        for port in circuit.open_inputs() {
            let is_electron = port.kind == SignalKind::Electron;
            inputs.push(if is_electron { port.later(-1) } else { outside(port, -1) });
            fixed.extend(is_electron.then(|| input_stub(port.later(-1))));
        }
        circuit.parts.extend_from_slice(&fixed);
        circuit.signals = circuit.in_step(&inputs);

        let (mut outputs, mut busy) = (Vec::new(), 0);
        let (prediction, direct) = (circuit.predict(), circuit.without_guns().predict());
        for (leg, direct) in prediction.legs.iter().zip(&direct.legs) {
            let Some(start) = direct.start.or(leg.start) else { continue };
            let (part, way) = match (leg.end, &leg.path[..]) {
                (End::Open, _) if leg.signal.kind == SignalKind::Glider => {
                    let glider = outside(leg.signal, 1);
                    let part =
                        Transform::ALL.into_iter().find_map(|it| taking(eater?, it, (glider, 0)));
                    let (part, more) = part?;
                    (part, leg.signal.time_to(glider)? + more)
                }
                (End::Open, [.., before, last]) => {
                    let end = Signal::electron(*last, (last.x - before.x, last.y - before.y));
                    (output_stub(end.later(1)), leg.duration + 1)
                }
                (End::Open, _) if leg.signal.kind == SignalKind::Electron => {
                    (output_stub(leg.signal.later(1)), 1)
                }
                _ => {
                    busy = busy.max(start + leg.duration);
                    continue;
                }
            };
            busy = busy.max(start + way);
            let delay = direct.start.filter(|_| self.beat() > 0).map(|it| (it + way) as u32);
            outputs.push((part.inputs().next()?, delay));
            fixed.push(part);
        }

        outputs.sort_by_key(|(it, _)| (it.at.1, it.at.0));

        let repeat = self.parts.iter().map(|it| i64::from(it.design.repeat)).max()?;
        let periods = self.parts.iter().map(|it| u64::from(it.design.period));
        let period = periods.fold(10, |all, it| (all / gcd(all, it) * it).min(u32::MAX.into()));
        // A loop holds a signal from one set of inputs to the next.
        let every = match (self.beat(), prediction.loops.first()) {
            (0, Some(it)) => it.lap,
            (0, None) => round_up(2 * busy.max(repeat), period as i64),
            (beat, _) => beat,
        };
        let inputs =
            circuit.signals.iter().map(|&(it, time)| (it, (time > 0).then_some(time as u32)));
        let (inputs, every) = (Vec::from_iter(inputs), u32::try_from(every).ok()?);
        (!inputs.is_empty()).then_some(Terminals { inputs, outputs, fixed, every })
    }

    /// The gliders' ports that nothing leads to, or electrons at the ends of wires that none leaves.
    fn open_inputs(&self) -> Vec<Signal> {
        let (mut circuit, mut prediction) = (self.clone(), self.predict());
        if self.medium == Medium::Life {
            let ports = self.parts.iter().enumerate().flat_map(|(part, it)| {
                it.inputs().enumerate().map(move |(input, port)| (part, input, port))
            });
            let open = ports.filter(|it| prediction.leg_to(it.0, it.1).is_none());
            return open.map(|it| it.2).filter(|it| it.kind == SignalKind::Glider).collect();
        }
        let mut ends = wire_ends(&cells_of(&self.parts, self.medium).union(&self.loose));
        ends.sort_by_key(|it| it.heading.0);
        let mut inputs = Vec::new();
        // More than a table can have are enough to refuse it.
        for end in ends.into_iter().take(64) {
            let is_output =
                prediction.legs.iter().any(|it| it.end == End::Open && it.last() == end.cell());
            if !is_output {
                let electron = Signal::electron(end.cell(), (-end.heading.0, -end.heading.1));
                circuit.signals.push((electron, 0));
                prediction = circuit.predict();
                inputs.push(electron);
            }
        }
        inputs
    }

    /// `inputs` at generations that bring them to each gate together, and in its phase.
    fn in_step(&self, inputs: &[Signal]) -> Vec<(Signal, i64)> {
        // When each gate's or oscillator's case starts, if signals set out as in `circuit`.
        let starts = |circuit: &Self| {
            let legs = circuit.predict().legs.into_iter();
            BTreeMap::from_iter(legs.filter_map(|leg| {
                let End::Input(part, input) = leg.end else { return None };
                let design = &self.parts[part].design;
                let start = leg.start? + leg.duration - i64::from(design.inputs[input].time);
                (design.inputs.len() > 1 || design.period > 1).then_some((part, start))
            }))
        };
        let alone = |&it: &Signal| starts(&Self { signals: vec![(it, 0)], ..self.without_guns() });
        let mut left = Vec::from_iter(inputs.iter().take(16).map(alone).enumerate());
        let (mut known, mut times) = (starts(self), vec![0; inputs.len()]);
        let mut period = self.beat().max(1);
        while !left.is_empty() {
            let shared = left.iter().enumerate().find_map(|(index, (_, own))| {
                own.iter().find_map(|(part, start)| Some((index, known.get(part)? - start)))
            });
            let (index, time) = shared.unwrap_or_else(|| {
                let timed = left[0].1.iter().max_by_key(|it| self.parts[*it.0].design.period);
                (
                    0,
                    timed.map_or(0, |(&part, start)| {
                        let own = i64::from(self.parts[part].design.period);
                        period = period.max(own);
                        (-start - i64::from(self.parts[part].phase)).rem_euclid(own)
                    }),
                )
            });
            let (input, own) = left.remove(index);
            known.extend(own.into_iter().map(|(part, start)| (part, start + time)));
            times[input] = time;
        }
        let first = times.iter().copied().min().unwrap_or(0);
        let shift = first.rem_euclid(period) - first;
        inputs.iter().zip(times).map(|(&it, time)| (it, time + shift)).collect()
    }

    /// The circuit with guns that do not fire, so that each leg's start comes from a signal.
    fn without_guns(&self) -> Self {
        let mut circuit = self.clone();
        for part in circuit.parts.iter_mut().filter(|it| it.design.case(0).is_some()) {
            Arc::make_mut(&mut part.design).cases.retain(|it| it.inputs != 0);
        }
        circuit
    }
}

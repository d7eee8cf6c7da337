//! Moving parts onto the path of a signal.

use std::sync::Arc;

use vivarium_engine::parts::{Design, Part, Signal, SignalKind};
use vivarium_engine::{Cell, Transform};

use super::board::Circuit;
use super::legs::{End, Leg};
use super::medium::{distance, moved};
use super::prediction::Prediction;

/// A part moves up to this many cells along a lane, if that sends its output into another part.
const PULL: i64 = 10;
/// Several parts move no further than this from the pointer.
const GROUP_REACH: u64 = 4;
/// What each of these is worth, in cells between a part and the pointer.
const OUTPUT_FITS: i64 = 24;
const INPUTS_FIT: i64 = 64;
const KEEPS_TURN: i64 = 6;
const KEEPS_HAND: i64 = 48;

impl Circuit {
    /// `held` moved to take in a signal that passes within `slack` cells, or else for a gun to fire
    /// into a part. A single part is turned to fit, and put in step. `prediction` is this circuit's.
    pub fn snap(&self, prediction: &Prediction, held: &[Part], slack: u64) -> Option<Vec<Part>> {
        let open = Vec::from_iter(self.parts.iter().enumerate().flat_map(|(index, part)| {
            let is_open = move |it: &(usize, Signal)| prediction.leg_to(index, it.0).is_none();
            part.inputs().enumerate().filter(is_open).map(|it| it.1)
        }));
        let is_fed = |port: Signal| held.iter().flat_map(Part::outputs).any(|it| feeds(it, port));
        let mut fits = Vec::new();
        for (index, part) in held.iter().enumerate() {
            let reach = part.bounds().width().max(part.bounds().height()) / 2 + slack;
            let turns = Transform::ALL.into_iter().filter(|it| held.len() == 1 || *it == part.turn);
            for turned in turns.map(|turn| Part { turn, ..part.clone() }) {
                let inputs =
                    turned.inputs().enumerate().filter(|it| held.len() == 1 || !is_fed(it.1));
                let legs =
                    inputs.flat_map(|input| prediction.legs.iter().map(move |leg| (input, leg)));
                let fed = legs
                    .flat_map(|((input, port), leg)| onto_leg(&turned, input, port, leg, slack));
                let is_gun = part.design.inputs.is_empty();
                let firing = turned.outputs().filter(|_| is_gun).flat_map(|port| {
                    open.iter().filter_map(move |&to| {
                        let time = port.way_to(to.at).0 / 2;
                        (time > 0).then(|| shift(port, to.later(-time))).flatten()
                    })
                });
                let firing = firing.map(|(by, _)| turned.placed(Transform::Identity, by));
                let reach = if held.len() == 1 { reach } else { slack + GROUP_REACH };
                let is_near = |it: &Part| distance(it.at, part.at) <= 2 * reach + PULL as u64;
                for placed in fed.chain(firing).filter(is_near) {
                    let leads_on =
                        placed.outputs().any(|from| open.iter().any(|&to| feeds(from, to)));
                    // The player may point at where two lanes cross, which is at the part's input.
                    let inputs = placed.inputs().filter(|_| leads_on && held.len() == 1);
                    let places = inputs.map(Signal::cell).chain([placed.at]);
                    let near = places.filter(|&it| distance(it, part.at) <= reach);
                    let way =
                        near.map(|it| (it.x - part.at.x).abs() + (it.y - part.at.y).abs()).min();
                    let Some(way) = way else { continue };
                    let has_signal = |to| prediction.legs.iter().any(|leg| comes_to(leg, to));
                    let takes_all = part.design.inputs.len() > 1 && placed.inputs().all(has_signal);
                    let cost = way
                        - OUTPUT_FITS * i64::from(leads_on)
                        - INPUTS_FIT * i64::from(takes_all)
                        - KEEPS_TURN * i64::from(placed.turn == part.turn)
                        - KEEPS_HAND * i64::from(placed.turn.mirrors() == part.turn.mirrors());
                    fits.push((cost, index, placed));
                }
            }
        }
        let (_, index, placed) = fits.into_iter().min_by_key(|it| it.0)?;
        let by = Cell::new(placed.at.x - held[index].at.x, placed.at.y - held[index].at.y);
        let later = i128::from(placed.phase) - i128::from(held[index].phase);
        let mut parts =
            Vec::from_iter(held.iter().map(|it| it.placed(Transform::Identity, by).later(later)));
        parts[index] = placed;
        Some(parts)
    }
}

/// Whether a signal that leaves by the port `from` would come to the port `to`.
fn feeds(from: Signal, to: Signal) -> bool {
    match from.kind {
        SignalKind::Glider => from.time_to(to) >= Some(0),
        SignalKind::Electron => from.later(1) == to,
        _ => from == to,
    }
}

/// Whether the signal on `leg` would come to the port `to`.
fn comes_to(leg: &Leg, to: Signal) -> bool {
    match leg.signal.kind {
        SignalKind::Glider => {
            leg.signal.time_to(to).is_some_and(|it| (0..leg.duration).contains(&it))
        }
        _ => leg.end == End::Open && to.later(-1).cell() == leg.last(),
    }
}

/// The places near `part`, as it is turned, where it takes `leg` into its `input`, at `port`.
fn onto_leg(part: &Part, input: usize, port: Signal, leg: &Leg, slack: u64) -> Vec<Part> {
    let place = |target: Signal, time: i64| {
        let (by, more) = shift(port, target)?;
        let placed = part.placed(Transform::Identity, by);
        Some(leg.start.map_or(placed.clone(), |start| in_step(placed, input, start + time + more)))
    };
    match (leg.signal.kind, &leg.path[..]) {
        (SignalKind::Glider, _) if port.heading == leg.signal.heading => {
            let level = leg.signal.way_to(port.at).0 / 2;
            let times = (-PULL..=PULL).map(|cells| level + 4 * cells);
            let times = times.filter(|time| (0..leg.duration).contains(time));
            times.filter_map(|time| place(leg.signal.later(time), time)).collect()
        }
        (SignalKind::Electron, path)
            if leg.end == End::Open && distance(port.cell(), leg.last()) <= slack + 2 =>
        {
            let last = leg.last();
            let before = path.len().checked_sub(2).map(|index| path[index]);
            let (x, y) = before.map_or(leg.signal.heading, |it| (last.x - it.x, last.y - it.y));
            let goes_on = x * port.heading.0 + y * port.heading.1 > 0;
            let target = Signal::electron(moved(last, port.heading), port.heading);
            place(target, leg.duration + 1).filter(|_| goes_on).into_iter().collect()
        }
        (SignalKind::Herschel | SignalKind::MirroredHerschel, _) => {
            place(leg.signal, 0).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// The move that takes `port` to where `target` is within four generations, and how many those are.
fn shift(port: Signal, target: Signal) -> Option<(Cell, i64)> {
    (0..4).find_map(|time| {
        let target = target.later(time);
        let by = Cell::new((target.at.0 - port.at.0) >> 2, (target.at.1 - port.at.1) >> 2);
        (port.placed(Transform::Identity, by) == target).then_some((by, time))
    })
}

/// `part` in the phase for a signal that is at its `input` at the generation `time`.
fn in_step(part: Part, input: usize, time: i64) -> Part {
    let phase = i64::from(part.design.inputs[input].time) - time;
    Part { phase: 0, ..part }.later(phase.into())
}

/// A part, turned by `turn`, that takes in `glider` as soon as it can after the generation `time`.
/// With it comes the generation at which it does.
pub(super) fn taking(
    design: &Arc<Design>,
    turn: Transform,
    (glider, time): (Signal, i64),
) -> Option<(Part, i64)> {
    let (at, more) = shift(design.inputs.first()?.signal.placed(turn, Cell::default()), glider)?;
    Some((in_step(Part { at, turn, ..Part::new(design.clone()) }, 0, time + more), time + more))
}

/// A reflector, turned by `turn`, that takes in `glider` as soon as it can after the generation
/// `time`. With it come the glider that leaves, and its generation.
pub(super) fn reflect(
    design: &Arc<Design>,
    turn: Transform,
    (glider, time): (Signal, i64),
) -> Option<(Part, (Signal, i64))> {
    let (input, &(port, delay)) = (design.inputs.first()?, design.case(1)?.first()?);
    let (part, time) = taking(design, turn, (glider, time))?;
    let output = design.outputs[usize::from(port)].placed(turn, part.at);
    Some((part, (output, time + i64::from(delay) - i64::from(input.time))))
}

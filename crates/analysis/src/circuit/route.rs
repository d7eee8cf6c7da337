//! Placing reflectors that take a glider to a given lane, with a given delay.
//!
//! A chain of reflectors with no room between them ends on some lane at some time. Lengthening a leg
//! by a cell moves all that follows by a diagonal, and adds 4 generations. So whether a chain can
//! fit is arithmetic, and only then are lengths tried against what is on the board.

use std::sync::Arc;

use fastrand::Rng;
use vivarium_engine::parts::{Design, Part, Signal, SignalKind};
use vivarium_engine::{Cell, JobContext, Transform};

use super::board::Circuit;
use super::error::CircuitError;
use super::flights::Flight;
use super::legs::{End, Leg, Tracer};
use super::medium::distance;
use super::prediction::Prediction;
use super::snap::reflect;
use super::timing::Timing;

const MOST_REFLECTORS: usize = 6;
/// For each number of reflectors, the most chains that are kept, and the layouts that are tried.
const MOST_CHAINS: usize = 5_000;
const TRIES: usize = 3_000;
/// The most layouts for which all of the circuit is predicted.
const MOST_PREDICTIONS: usize = 200;

/// Each reflector's design and turn.
type Chain = Vec<(usize, Transform)>;

/// A chain that can end on the right lane.
struct Fit {
    chain: Chain,
    /// Each leg's heading from the last one's: ahead, right, back or left.
    sides: Vec<usize>,
    /// The cells that must be added to legs that go right, less those added to ones that go left.
    aside: i64,
    /// The generations that the last leg takes, if no leg along it is lengthened.
    ahead: i64,
    least_delay: i64,
    /// Smaller is better.
    size: i64,
}

struct Search<'a> {
    reflectors: Vec<&'a Arc<Design>>,
    source: (Signal, i64),
    target: Signal,
    timing: Timing,
    fits: Vec<Fit>,
    /// The least delay of any chain that ends on the right lane.
    least_delay: Option<i64>,
}

impl Circuit {
    /// Reflectors from among `designs` that take the glider which passes `from` to the input near
    /// `to`, or else through that cell with this `heading`. The `delay` counts from the start of the
    /// glider's leg. With none, it is the least that keeps the glider in step with the part.
    pub async fn route(
        &self,
        (from, to): (Cell, Cell),
        slack: u64,
        (heading, delay): (Option<(i64, i64)>, Option<i64>),
        designs: &[Arc<Design>],
        cx: &JobContext,
    ) -> Result<Vec<Part>, CircuitError> {
        let prediction = self.predict();
        let leg = leg_near(&prediction, from, slack).ok_or(CircuitError::NoSource)?;
        let input = self.input_near(&prediction, to, slack + 12);
        let (target, timing) = match input {
            Some((part, input, port)) => {
                let timing = self.timing(&prediction, leg, part, input);
                // A glider that waited for the next beat would belong to another row of a table.
                let is_feedback = leg.from.is_some_and(|from| prediction.leads(part, from));
                let is_exact = Some(timing.step) == self.beat && timing.delay > 0 && !is_feedback;
                (port, if is_exact { Timing::exactly(timing.delay) } else { timing })
            }
            None => {
                let heading @ (x, y) = heading.unwrap_or(leg.signal.heading);
                (
                    Signal {
                        kind: SignalKind::Glider,
                        at: (4 * to.x + 2 * x, 4 * to.y + 4 * y),
                        heading,
                    },
                    Timing::ANY,
                )
            }
        };
        let mut reflectors = Vec::from_iter(designs.iter().filter(|it| is_reflector(it)));
        reflectors.retain(|design| {
            let takes = |pair: &[i64]| {
                let gap = pair[1] - pair[0];
                gap >= design.repeat.into() && gap % i64::from(design.period) == 0
            };
            leg.starts.windows(2).all(takes)
        });
        if let (Some(gap), []) = (leg.gap(), &reflectors[..]) {
            return Err(CircuitError::TooFast { gap });
        }
        let (source, timing) =
            ((leg.signal, leg.start.unwrap_or(0)), delay.map_or(timing, Timing::exactly));
        let mut search =
            Search { reflectors, source, target, timing, fits: Vec::new(), least_delay: None };
        let (mut rng, mut has_fit, mut predictions) = (Rng::with_seed(0), false, 0);
        for count in 0..=MOST_REFLECTORS {
            search.fits.clear();
            search.extend(&mut Vec::new(), source, count);
            search.fits.sort_by_key(|fit| fit.size);
            has_fit |= !search.fits.is_empty();
            for attempt in (0..TRIES).filter(|_| !search.fits.is_empty()) {
                cx.report(
                    (count * TRIES + attempt) as f32 / ((MOST_REFLECTORS + 1) * TRIES) as f32,
                );
                cx.yield_now().await;
                let fit = &search.fits[rng.usize(..search.fits.len().min(1 + attempt / 8))];
                let Some(parts) = search.lay_out(fit, attempt as i64 / 16, &mut rng) else {
                    continue;
                };
                let mut circuit = self.clone();
                circuit.parts.extend_from_slice(&parts);
                if circuit.is_clear(leg.signal, target, parts.len())
                    && predictions < MOST_PREDICTIONS
                {
                    predictions += 1;
                    if circuit.delivers(leg.signal, target, parts.len()) {
                        return Ok(parts);
                    }
                }
            }
        }
        Err(match search.least_delay {
            _ if has_fit => CircuitError::NoRoom,
            Some(least) if timing.from(least).next().is_none() => CircuitError::TooShort { least },
            Some(_) => CircuitError::NoDelay,
            None => CircuitError::Colour,
        })
    }

    /// The nearest input that no leg comes to, with its part's index and its own. Its part counts too.
    pub(super) fn input_near(
        &self,
        prediction: &Prediction,
        cell: Cell,
        slack: u64,
    ) -> Option<(usize, usize, Signal)> {
        let inputs = self.parts.iter().enumerate().flat_map(|(part, it)| {
            it.inputs().enumerate().map(move |(input, port)| (part, input, port))
        });
        let is_near = |it: &(usize, usize, Signal)| {
            distance(it.2.cell(), cell) <= slack || self.parts[it.0].bounds().contains(cell)
        };
        let open = inputs.filter(is_near).filter(|it| {
            it.2.kind == SignalKind::Glider && prediction.leg_to(it.0, it.1).is_none()
        });
        open.min_by_key(|it| distance(it.2.cell(), cell))
    }

    /// Whether each glider that sets out as `source` gets through the last `count` parts, and then
    /// as far as `target`, without meeting another.
    fn delivers(&self, source: Signal, target: Signal, count: usize) -> bool {
        let prediction = self.predict();
        let outputs = self.parts[self.parts.len() - count..].iter().flat_map(Part::outputs);
        let own = Vec::from_iter(outputs.chain([source]));
        let is_delivered = |flight: &Flight| {
            let leg = &prediction.legs[flight.leg];
            let time = leg.signal.time_to(target).map_or(leg.duration, |it| it.min(leg.duration));
            !own.contains(&leg.signal) || flight.end - flight.start >= time
        };
        let is_at_own = |at: Cell| {
            self.parts.iter().rev().take(count).flat_map(Part::inputs).any(|it| it.cell() == at)
        };
        prediction.flights.iter().all(is_delivered)
            && !prediction.faults().any(|it| is_at_own(it.0))
    }

    /// Whether `glider` passes through the last `count` parts to `target`, and they have room.
    fn is_clear(&self, mut glider: Signal, target: Signal, count: usize) -> bool {
        let (tracer, first) = (Tracer::new(self), self.parts.len() - count);
        for (index, part) in self.parts.iter().enumerate().skip(first) {
            let is_inside = self.area.is_none_or(|area| area.union(part.bounds()) == area);
            if !is_inside
                || tracer.legs(glider, None)[0].end != End::Input(index, 0)
                || tracer.crowding(index).is_some()
            {
                return false;
            }
            glider = part.outputs().next().unwrap_or(glider);
        }
        glider
            .time_to(target)
            .is_some_and(|time| (0..=tracer.legs(glider, None)[0].duration).contains(&time))
    }
}

fn is_reflector(design: &Design) -> bool {
    matches!((&design.inputs[..], &design.outputs[..], design.case(0), design.case(1)),
        ([input], [output], None, Some([_])) if [input.signal.kind, output.kind] == [SignalKind::Glider; 2])
}

/// The glider's leg that passes nearest to `cell`. Of those on one lane, it is the first.
fn leg_near(prediction: &Prediction, cell: Cell, slack: u64) -> Option<&Leg> {
    let apart = |leg: &Leg| {
        let time = (leg.signal.way_to((4 * cell.x, 4 * cell.y)).0 / 2).clamp(0, leg.duration);
        distance(leg.signal.later(time).cell(), cell)
    };
    let legs = prediction.legs.iter().filter(|it| it.signal.kind == SignalKind::Glider);
    let near = legs.filter(|leg| apart(leg) <= slack + 12);
    near.min_by_key(|leg| (matches!(leg.end, End::Input(..)), apart(leg) / 2, leg.from.is_none()))
}

impl Search<'_> {
    /// Tries each way to add `more` reflectors to `chain`, whose glider is `last`.
    fn extend(&mut self, chain: &mut Chain, last: (Signal, i64), more: usize) {
        if more == 0 {
            let fit = self.fit(chain, last);
            return self.fits.extend(fit);
        }
        for (index, turn) in
            (0..self.reflectors.len()).flat_map(|it| Transform::ALL.map(|turn| (it, turn)))
        {
            let design = self.reflectors[index];
            // Long chains are made of small reflectors alone, or they would be too many to try.
            let is_small = design.cells.population() < 60 || chain.len() + more <= 4;
            let takes = turn.apply(design.inputs[0].signal.heading.into()) == last.0.heading.into();
            if takes
                && is_small
                && self.fits.len() < MOST_CHAINS
                && let Some((_, next)) = reflect(design, turn, last)
            {
                chain.push((index, turn));
                self.extend(chain, next, more - 1);
                chain.pop();
            }
        }
    }

    fn fit(&mut self, chain: &Chain, (glider, time): (Signal, i64)) -> Option<Fit> {
        let (ahead, aside) = glider.way_to(self.target.at);
        if glider.heading != self.target.heading || aside % 8 != 0 {
            return None;
        }
        let side = |&(index, turn): &(usize, Transform)| {
            let Cell { x, y } = turn.apply(self.reflectors[index].inputs[0].signal.heading.into());
            match (Signal { at: (0, 0), ..glider }).way_to((x, y)) {
                (2, _) => 0,
                (_, 2) => 1,
                (-2, _) => 2,
                _ => 3,
            }
        };
        let (sides, aside, ahead) = (Vec::from_iter(chain.iter().map(side)), aside / 8, ahead / 2);
        let has = |side: usize| sides.contains(&side);
        if (aside > 0 && !has(1)) || (aside < 0 && !has(3)) || (ahead < 0 && !has(2)) {
            return None;
        }
        let least_delay = time - self.source.1 + 4 * aside.abs() + ahead + 8 * back(ahead);
        self.least_delay = Some(self.least_delay.map_or(least_delay, |it| it.min(least_delay)));
        let can_wait = has(2) || (has(1) && has(3));
        let wait = self.waits(least_delay).next().filter(|&wait| wait == 0 || can_wait)?;
        // A reflector that needs no timing is easier to live with.
        let designs = chain.iter().map(|it| self.reflectors[it.0]);
        let cells = designs.map(|it| it.cells.population() as i64 + 40 * i64::from(it.period > 1));
        let size = cells.sum::<i64>() + wait + least_delay / 8;
        Some(Fit { chain: chain.clone(), sides, aside, ahead, least_delay, size })
    }

    /// The numbers of cells that a chain with this `least` delay can go out and back, to have one
    /// that will do.
    fn waits(&self, least: i64) -> impl Iterator<Item = i64> + use<> {
        let waits = self.timing.from(least).map(move |delay| delay - least);
        let is_possible = waits.clone().take(8).any(|it| it % 8 == 0);
        waits.take_while(move |_| is_possible).filter(|it| it % 8 == 0).map(|it| it / 8)
    }

    /// The chain with its legs lengthened at random, and up to `spare` cells more than it needs.
    fn lay_out(&self, fit: &Fit, spare: i64, rng: &mut Rng) -> Option<Vec<Part>> {
        let has = |side: usize| fit.sides.contains(&side);
        let spare = if has(2) || (has(1) && has(3)) { rng.i64(0..=spare) } else { 0 };
        let first = self.waits(fit.least_delay).next()?;
        let wait = self.waits(fit.least_delay).take_while(|&it| it <= first + spare).last()?;
        let sideways = match (has(1) && has(3), has(2)) {
            (true, true) => rng.i64(0..=wait),
            (both, _) => wait * i64::from(both),
        };
        let back = back(fit.ahead) + wait - sideways;
        let forward = rng.i64(0..=(fit.ahead + 4 * back) / 4);
        let mut left = [forward, fit.aside.max(0) + sideways, back, (-fit.aside).max(0) + sideways];
        let (mut parts, mut last) = (Vec::new(), self.source);
        for (place, (&(index, turn), &side)) in fit.chain.iter().zip(&fit.sides).enumerate() {
            let is_last = !fit.sides[place + 1..].contains(&side);
            let cells = if is_last { left[side] } else { rng.i64(0..=left[side]) };
            left[side] -= cells;
            let (part, next) = reflect(
                self.reflectors[index],
                turn,
                (last.0.later(4 * cells), last.1 + 4 * cells),
            )?;
            parts.push(part);
            last = next;
        }
        Some(parts)
    }
}

/// The cells that a chain must go back, if its last leg would take so many generations.
fn back(ahead: i64) -> i64 {
    ((3 - ahead) / 4).max(0)
}

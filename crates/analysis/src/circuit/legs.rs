//! Where a signal goes from one part to the next.

use rustc_hash::FxHashMap;
use vivarium_engine::parts::{Part, Signal, SignalKind};
use vivarium_engine::{Cell, Pattern, Rect};

use super::board::Circuit;
use super::medium::{Medium, distance, moved, neighbours};

/// A glider can touch a cell that is this far to its side, as [`Signal::way_to`] counts.
const GLIDER_REACH: i64 = 18;
/// It does so about this many generations before it comes level.
const GLIDER_LEAD: i64 = 10;
/// A glider that is within this many lanes of an input was meant for it.
const NEAR_MISS: i64 = 12;
/// A glider that meets nothing is followed for this many cells beyond the circuit.
const RUN_OUT: i64 = 200;

/// A signal's way to the next part. A wire that forks has a leg to each of its ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    /// The part that it leaves, if it is at an output.
    pub from: Option<usize>,
    /// The signal as it sets out.
    pub signal: Signal,
    /// The cells that it passes, or for a glider the first and the last.
    pub path: Vec<Cell>,
    /// The generations that it takes.
    pub duration: i64,
    /// What it comes to.
    pub end: End,
    /// The generations from the source of the signal to this leg.
    pub delay: i64,
    /// The generation at which a signal would set out, if a source leads here.
    pub start: Option<i64>,
    /// The generations at which signals do set out, as far as the prediction went.
    pub starts: Vec<i64>,
}

/// What a leg comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Nothing: the glider flies on, or the wire stops.
    Open,
    /// The input of a part, both by their indices.
    Input(usize, usize),
    /// Something in the way.
    Blocked(Trouble),
}

/// Something that stops a signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trouble {
    /// It meets cells or another signal.
    Crash,
    /// It meets a part so many lanes from its input.
    Miss(i64),
    /// It follows another by this gap, where the part needs that one.
    TooSoon(i64, i64),
    /// It is so many generations late for the part's phase or its other input, or early if negative.
    OutOfStep(i64),
    /// Two parts use cells that are next to each other.
    TooClose,
    /// Two gliders destroy each other and leave nothing.
    Cancel,
    /// What the part does with it was not measured.
    Unknown,
}

impl Leg {
    /// The last cell of its path.
    pub fn last(&self) -> Cell {
        self.path[self.path.len() - 1]
    }

    /// The least time between two signals on it.
    pub fn gap(&self) -> Option<i64> {
        self.starts.windows(2).map(|pair| pair[1] - pair[0]).min()
    }
}

/// A circuit, made ready for following signals.
pub(super) struct Tracer<'a> {
    pub circuit: &'a Circuit,
    bounds: Vec<Rect>,
    loose: Vec<Cell>,
    wire: Pattern,
    /// In WireWorld, the part that each cell belongs to, wires apart.
    owners: FxHashMap<Cell, usize>,
}

impl<'a> Tracer<'a> {
    pub fn new(circuit: &'a Circuit) -> Self {
        let bounds = Vec::from_iter(circuit.parts.iter().map(Part::bounds));
        let (mut loose, mut wire, mut owners) = Default::default();
        if circuit.medium == Medium::Life {
            loose = Vec::from_iter(circuit.loose.cells());
        } else {
            let parts = circuit.parts.iter().enumerate().filter(|it| !it.1.design.is_wire());
            let cells = parts.flat_map(|(index, it)| cells(it).map(move |cell| (cell, index)));
            (wire, owners) = (circuit.wire(), FxHashMap::from_iter(cells));
        }
        Self { circuit, bounds, loose, wire, owners }
    }

    pub fn legs(&self, signal: Signal, from: Option<usize>) -> Vec<Leg> {
        let ways = match (signal.kind, self.input_at(signal)) {
            (_, Some(end)) => vec![(vec![signal.cell()], 0, end)],
            (SignalKind::Glider, _) => vec![self.fly(signal)],
            (SignalKind::Electron, _) => self.spread(signal),
            _ => vec![(vec![signal.cell()], 0, End::Open)],
        };
        let leg = |(path, duration, end)| Leg {
            from,
            signal,
            path,
            duration,
            end,
            delay: 0,
            start: None,
            starts: Vec::new(),
        };
        ways.into_iter().map(leg).collect()
    }

    fn input_at(&self, signal: Signal) -> Option<End> {
        let near =
            self.bounds.iter().enumerate().filter(|it| it.1.grown(2).contains(signal.cell()));
        near.map(|it| it.0).find_map(|index| {
            Some(End::Input(index, self.circuit.parts[index].inputs().position(|it| it == signal)?))
        })
    }

    fn fly(&self, glider: Signal) -> (Vec<Cell>, i64, End) {
        let way_to = |cell: Cell| glider.way_to((4 * cell.x, 4 * cell.y));
        let contact = |cell: Cell| {
            let (ahead, aside) = way_to(cell);
            (aside.abs() <= GLIDER_REACH && ahead > -2 * GLIDER_LEAD)
                .then_some((ahead / 2 - GLIDER_LEAD).max(0))
        };
        let loose = self.loose.iter().copied().filter_map(contact).min();
        let mut first = loose.map(|time| (time, End::Blocked(Trouble::Crash)));
        let mut furthest = 0;
        for (index, (part, bounds)) in self.circuit.parts.iter().zip(&self.bounds).enumerate() {
            let (ahead, aside) = way_to(bounds.centre());
            let radius = 2 * (bounds.width() + bounds.height()) as i64 + 2 * GLIDER_REACH;
            furthest = furthest.max((ahead + radius) / 2);
            let is_hidden = first.is_some_and(|(time, _)| 2 * time < ahead - radius);
            if aside.abs() > radius || ahead < -radius || is_hidden {
                continue;
            }
            let arrival = part.inputs().enumerate().find_map(|(input, port)| {
                Some((glider.time_to(port).filter(|&time| time >= 0)?, End::Input(index, input)))
            });
            let crash = || {
                let has_left = part.outputs().any(|port| port.time_to(glider) >= Some(0));
                let time = cells(part).filter(|_| !has_left).filter_map(contact).min()?;
                let inputs = part.inputs().filter(|it| it.heading == glider.heading);
                let lanes = inputs.map(|port| glider.way_to(port.at).1.abs() / 4).min();
                let lanes = lanes.filter(|lanes| (1..=NEAR_MISS).contains(lanes));
                Some((time, End::Blocked(lanes.map_or(Trouble::Crash, Trouble::Miss))))
            };
            first = first.into_iter().chain(arrival.or_else(crash)).min_by_key(|it| it.0);
        }
        let (time, end) = first.unwrap_or((furthest + 4 * RUN_OUT, End::Open));
        (vec![glider.cell(), glider.later(time).cell()], time, end)
    }

    /// One electron fills a wire as a wave, which never turns back.
    fn spread(&self, electron: Signal) -> Vec<(Vec<Cell>, i64, End)> {
        let (start, (x, y)) = (electron.cell(), electron.heading);
        let mut parents = FxHashMap::from_iter([(moved(start, (-x, -y)), start), (start, start)]);
        let (mut front, mut ends) = (vec![start], Vec::new());
        while !front.is_empty() {
            let mut next = Vec::new();
            for (cell, parent) in
                front.iter().flat_map(|&it| neighbours(it).map(move |cell| (cell, it)))
            {
                let owner = self.owners.get(&cell);
                let is_own = parent == start && owner.is_some() && owner == self.owners.get(&start);
                let is_crowded = || {
                    front.len() > 2
                        && front.iter().filter(|&&it| distance(it, cell) == 1).count() > 2
                };
                if is_own
                    || (owner.is_none() && !self.wire.contains(cell))
                    || parents.contains_key(&cell)
                    || is_crowded()
                {
                    continue;
                }
                parents.insert(cell, parent);
                let is_end = || {
                    neighbours(cell)
                        .filter(|it| self.wire.contains(*it) || self.owners.contains_key(it))
                        .count()
                        == 1
                };
                match owner {
                    Some(&part) => ends.push((cell, self.entering(part, cell))),
                    None if is_end() => ends.push((cell, End::Open)),
                    None => next.push(cell),
                }
            }
            front = next;
        }
        if ends.is_empty() {
            ends.push((start, End::Open));
        }
        let way = |(last, end)| {
            let back = std::iter::successors(Some(last), |it| (*it != start).then(|| parents[it]));
            let mut path = Vec::from_iter(back);
            path.reverse();
            let time = path.len() as i64 - 1;
            (path, time, end)
        };
        ends.into_iter().take(64).map(way).collect()
    }

    /// What an electron comes to at this `cell` of the part with this index.
    fn entering(&self, index: usize, cell: Cell) -> End {
        let part = &self.circuit.parts[index];
        // Running back into a diode or a level's input is what those are for.
        let is_one_way = part.design.period == 1 && part.design.inputs.len() <= 1;
        let is_harmless = is_one_way && part.outputs().any(|it| it.cell() == cell);
        let trouble = if is_harmless { Trouble::Unknown } else { Trouble::Crash };
        let input = part.inputs().position(|it| it.cell() == cell);
        input.map_or(End::Blocked(trouble), |input| End::Input(index, input))
    }

    /// A cell at which the part with this index is too close to an earlier one.
    pub fn crowding(&self, index: usize) -> Option<Cell> {
        let (parts, is_life) = (&self.circuit.parts, self.circuit.medium == Medium::Life);
        let (part, reach) = (&parts[index], if is_life { 2 } else { 1 });
        let mut earlier = parts.iter().zip(&self.bounds).take(index);
        earlier.find_map(|(other, bounds)| {
            let near = self.bounds[index].grown(reach).intersection(bounds.grown(reach))?;
            let ports = |it: &Part| Vec::from_iter(it.inputs().chain(it.outputs()));
            let (own_ports, other_ports) = (ports(part), ports(other));
            let is_joined = own_ports.iter().any(|it| other_ports.contains(it));
            if part.design.is_wire() || other.design.is_wire() || is_joined {
                return None;
            }
            let is_body = |cell: &Cell| is_life || own_ports.iter().all(|it| it.cell() != *cell);
            let theirs = Vec::from_iter(cells(other).filter(|&it| near.contains(it)));
            let mut own = cells(part).filter(|&it| near.contains(it)).filter(is_body);
            // Cells at opposite corners of one that they share cannot bring it to life.
            let is_near = |a: Cell, b: Cell| {
                distance(a, b) <= reach && a.x.abs_diff(b.x) + a.y.abs_diff(b.y) < 4
            };
            own.find(|&cell| theirs.iter().any(|&it| is_near(it, cell)))
        })
    }
}

fn cells(part: &Part) -> impl Iterator<Item = Cell> {
    part.design.envelope().cells().map(|cell| part.cell(cell))
}

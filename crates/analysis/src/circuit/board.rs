//! A board, taken apart into parts, signals and other cells.

use vivarium_engine::parts::{Part, Parts, Signal, SignalKind};
use vivarium_engine::{Cell, Pattern, Rect, Simulation};

use super::medium::{HEAD, Medium, TAIL, cells_of_signals, gliders, neighbours};
use crate::motion::gcd;
use crate::run::SMALL;

/// Signals and other cells count within this many cells of the parts.
const MARGIN: u64 = 256;
/// If there are more of them than this, none counts.
const MOST_LOOSE: u128 = 20_000;

/// A part that would take more cells times generations to run is not looked into.
const MOST_WORK: u128 = 500_000;

/// Parts, and what is around them.
#[derive(Clone, Debug)]
pub struct Circuit {
    /// The rule.
    pub medium: Medium,
    /// The parts.
    pub parts: Parts,
    /// The cells that are neither parts nor gliders. In WireWorld they are wire.
    pub loose: Pattern,
    /// Signals, each with the generation at which it is there.
    pub signals: Vec<(Signal, i64)>,
    /// Where new parts must stay.
    pub area: Option<Rect>,
    /// The generations after which signals come again, if not the guns' common period.
    pub beat: Option<i64>,
}

impl Circuit {
    /// The circuit of `parts` on a `board` that has no marks. With no parts, it is what is near
    /// `middle`.
    pub fn new(medium: Medium, parts: Parts, board: &Pattern, middle: Cell) -> Self {
        let middle = Rect::new(middle, middle);
        let near = board.cropped(parts.bounds().unwrap_or(middle).grown(MARGIN));
        let mut loose = near.difference(&union(parts.iter().map(Part::envelope)));
        if loose.population() > MOST_LOOSE {
            loose = Pattern::new();
        }
        let mut circuit =
            Self { medium, parts, loose, signals: Vec::new(), area: None, beat: None };
        match medium {
            Medium::Life => circuit.note_gliders(&near),
            Medium::WireWorld => circuit.note_electrons(&near),
        }
        circuit
    }

    fn note_gliders(&mut self, board: &Pattern) {
        let moving = |it: &Part| {
            board.intersection(&it.envelope()).difference(&it.place(it.design.stator()))
        };
        let seeds = union(self.parts.iter().map(moving)).union(&self.loose);
        let mut flying = gliders(board, &seeds);
        flying.retain(|&glider| {
            let is_outside = |part: &Part| {
                !part.bounds().grown(2).contains(glider.cell())
                    || (part.inputs().any(|port| glider.time_to(port) >= Some(0)))
                    || (part.outputs().any(|port| port.time_to(glider) >= Some(0)))
                    || !part.covers(&glider.cells())
            };
            self.parts.iter().all(is_outside)
        });
        let cells = cells_of_signals(flying.iter().copied());
        let rest = board.difference(&cells);
        self.loose = self.loose.difference(&cells);
        self.signals.extend(flying.into_iter().map(|glider| (glider, 0)));
        self.signals
            .extend(self.parts.iter().filter_map(|part| still_to_come(part, &rest)).flatten());
    }

    fn note_electrons(&mut self, board: &Pattern) {
        let wire = board.intersection(&self.wire());
        for (cell, _) in wire.states().filter(|it| it.1 == HEAD) {
            let tail = neighbours(cell).find(|&it| board.state(it) == TAIL).unwrap_or(cell);
            self.signals.push((Signal::electron(cell, (cell.x - tail.x, cell.y - tail.y)), 0));
        }
        let entering =
            self.parts.iter().flat_map(Part::inputs).filter(|it| board.state(it.cell()) == HEAD);
        self.signals.extend(entering.map(|electron| (electron, 0)));
    }

    /// The cells that electrons run along between parts.
    pub(super) fn wire(&self) -> Pattern {
        union(self.parts.iter().filter(|it| it.design.is_wire()).map(Part::envelope))
            .union(&self.loose)
    }

    /// The generations after which signals come again, or 0 if they never do.
    pub(super) fn beat(&self) -> i64 {
        let guns = self.parts.iter().filter(|it| it.design.case(0).is_some());
        self.beat
            .unwrap_or_else(|| guns.fold(0, |all, it| gcd(all, it.design.period.into())) as i64)
    }

    /// The cells of `board` that go when `parts` do: theirs, and any glider that is partly in one.
    pub fn cells_under(&self, parts: &[Part], board: &Pattern) -> Pattern {
        let under = board.intersection(&union(parts.iter().map(Part::envelope)));
        let touching =
            if self.medium == Medium::Life { gliders(board, &under) } else { Vec::new() };
        let others = self.parts.iter().filter(|it| !parts.contains(it) && it.covers(&under));
        under
            .union(&cells_of_signals(touching))
            .difference(&cells_of(&Vec::from_iter(others.cloned()), self.medium))
    }

    /// Whether `part` would lie on another part's cells.
    pub fn is_taken(&self, part: &Part) -> bool {
        let (bounds, cells) = (part.bounds(), part.place(&part.design.cells));
        let mut near = self.parts.iter().filter(|it| it.bounds().intersection(bounds).is_some());
        near.any(|it| !it.place(&it.design.cells).intersection(&cells).is_empty())
    }
}

/// The cells of `parts` with no signal in them, each in its phase.
pub fn cells_of(parts: &[Part], medium: Medium) -> Pattern {
    union(parts.iter().map(|part| {
        let (design, phase) = (&part.design, i64::from(part.phase));
        let shots = design.case(0).into_iter().flatten();
        let shots =
            shots.map(|&(port, time)| (design.outputs[usize::from(port)], phase - i64::from(time)));
        let gone = shots.filter(|&(it, way)| it.kind == SignalKind::Glider && way >= 0);
        let cells = after(&design.cells, medium, phase);
        part.place(&cells.difference(&cells_of_signals(gone.map(|(it, way)| it.later(way)))))
    }))
}

/// The gliders that will leave `part` because of those that are in it.
fn still_to_come(part: &Part, board: &Pattern) -> Option<Vec<(Signal, i64)>> {
    let times = part.design.cases.iter().filter(|it| it.inputs != 0).flat_map(|it| &it.outputs);
    let time = i64::from(times.map(|it| it.1).max()?) + 8;
    if part.design.envelope().population() * (time as u128 + u128::from(part.phase)) > MOST_WORK {
        return None;
    }
    let busy = board.cropped(part.bounds()).intersection(&part.envelope());
    let idle = Some(cells_of(std::slice::from_ref(part), Medium::Life)).filter(|it| *it != busy)?;
    let changes =
        after(&busy, Medium::Life, time).symmetric_difference(&after(&idle, Medium::Life, time));
    let leaves =
        |glider: Signal| part.outputs().find_map(|it| Some((it, time - it.time_to(glider)?)));
    Some(gliders(&changes, &changes).into_iter().filter_map(leaves).collect())
}

pub(super) fn after(cells: &Pattern, medium: Medium, generations: i64) -> Pattern {
    let run = || {
        let mut simulation = Simulation::with_options(cells, &medium.rule(), SMALL).ok()?;
        simulation.run(generations as u128).ok()?;
        Some(simulation.pattern())
    };
    (generations > 0).then(run).flatten().unwrap_or_else(|| cells.clone())
}

fn union(patterns: impl Iterator<Item = Pattern>) -> Pattern {
    patterns.fold(Pattern::new(), |all, cells| all.union(&cells))
}

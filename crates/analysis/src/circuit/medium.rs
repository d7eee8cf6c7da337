//! The rules that have parts, and the signals on their boards.

use rustc_hash::FxHashSet;
use vivarium_engine::parts::{Signal, SignalKind};
use vivarium_engine::paste::{OR, Paste, XOR};
use vivarium_engine::{Cell, Pattern, Rule, flood};

pub(super) const HEAD: u8 = 1;
pub(super) const TAIL: u8 = 2;
pub(super) const WIRE: u8 = 3;

/// The steps to a cell's neighbours, straight ones first.
pub(super) const STEPS: [(i64, i64); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// A rule that has parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Conway's Life, where gliders carry signals.
    Life,
    /// WireWorld, where electrons do.
    WireWorld,
}

impl Medium {
    /// The medium of `rule`, on an endless board. History's marks make no difference.
    pub fn of(rule: &Rule) -> Option<Self> {
        [Self::Life, Self::WireWorld].into_iter().find(|it| it.rule() == rule.without_marks())
    }

    /// Its rule.
    pub fn rule(self) -> Rule {
        static WIREWORLD: std::sync::LazyLock<Rule> =
            std::sync::LazyLock::new(|| "WireWorld".parse().expect("WireWorld is built in"));
        match self {
            Self::Life => Rule::life(),
            Self::WireWorld => WIREWORLD.clone(),
        }
    }

    /// The paste that puts `signal` on the board at `generation`. An electron needs wire under it.
    pub fn paste(signal: Signal, generation: u128) -> Paste {
        match signal.kind {
            SignalKind::Electron => {
                Paste::new(signal.cells().map_states(|_| WIRE ^ HEAD), XOR, generation)
            }
            _ => Paste::new(signal.cells(), OR, generation),
        }
    }
}

pub(super) fn moved(cell: Cell, (x, y): (i64, i64)) -> Cell {
    Cell::new(cell.x + x, cell.y + y)
}

pub(super) fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> + Clone {
    STEPS.into_iter().map(move |step| moved(cell, step))
}

/// The steps that a king of chess takes between two cells.
pub(super) fn distance(a: Cell, b: Cell) -> u64 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}

/// The gliders on `board` that touch no other cell and have one of `seeds`, in order.
pub(super) fn gliders(board: &Pattern, seeds: &Pattern) -> Vec<Signal> {
    let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
    for seed in seeds.cells() {
        if !seen.contains(&seed) {
            let island = flood([seed], 5, |cell| neighbours(cell).filter(|&it| board.contains(it)));
            found.extend(Signal::glider(&island));
            seen.extend(island);
        }
    }
    found.sort_unstable();
    found
}

/// Whether `glider` is on `board`, and touches no other cell.
pub(super) fn is_alone(glider: Signal, board: &Pattern) -> bool {
    let cells = glider.cells();
    let is_clear = |cell| neighbours(cell).all(|it| board.contains(it) == cells.contains(it));
    cells.cells().all(is_clear)
}

/// The cells of all of `signals`.
pub(super) fn cells_of_signals(signals: impl IntoIterator<Item = Signal>) -> Pattern {
    signals.into_iter().fold(Pattern::new(), |all, signal| all.union(&signal.cells()))
}

/// The ends of the wires, each as an electron on its way out, from the top down.
pub(super) fn wire_ends(cells: &Pattern) -> Vec<Signal> {
    let end = |cell: Cell| {
        let mut beside = neighbours(cell).filter(|&it| cells.contains(it));
        let only = beside.next().filter(|_| beside.next().is_none())?;
        Some(Signal::electron(cell, (cell.x - only.x, cell.y - only.y)))
    };
    let mut ends = Vec::from_iter(cells.cells().filter_map(end));
    ends.sort_unstable_by_key(|it| (it.at.1, it.at.0));
    ends
}

//! What travels between parts.

use serde::{Deserialize, Serialize};

use crate::{Cell, Pattern, Transform};

/// No part is further than this from 0, so that sums of quarter cells cannot overflow.
pub const FURTHEST: i64 = 1_000_000_000_000_000;

/// Whether a part can be at `cell`.
pub fn is_in_reach(cell: Cell) -> bool {
    [cell.x, cell.y].iter().all(|it| (-FURTHEST..=FURTHEST).contains(it))
}

/// A glider that flies down and to the right, in its four phases.
const GLIDER: [[(i64, i64); 5]; 4] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
];
/// The middle of the first phase, in quarter cells. It is on the axis of the glide reflection.
const GLIDER_MIDDLE: (i64, i64) = (4, 6);
/// A Herschel that heads to the right, about its middle.
const HERSCHEL: [(i64, i64); 7] = [(-1, -2), (-1, -1), (-1, 0), (0, 0), (1, -1), (1, 0), (1, 1)];

/// A kind of signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SignalKind {
    /// Life's glider.
    Glider,
    /// Life's Herschel, which one conduit hands to the next.
    Herschel,
    /// Its mirror image.
    MirroredHerschel,
    /// The head of an electron in WireWorld.
    Electron,
}

/// A signal at one moment. Its place also gives a glider's lane and phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signal {
    /// What it is.
    pub kind: SignalKind,
    /// Its middle, in quarter cells.
    pub at: (i64, i64),
    /// The way that it goes. Each is -1, 0 or 1.
    pub heading: (i64, i64),
}

impl Signal {
    /// An electron whose head is on `cell`.
    pub fn electron(cell: Cell, heading: (i64, i64)) -> Self {
        Self { kind: SignalKind::Electron, at: (4 * cell.x, 4 * cell.y), heading }
    }

    /// The glider that consists of `cells`, if they are one.
    pub fn glider(cells: &[Cell]) -> Option<Self> {
        let cells =
            <[Cell; 5]>::try_from(cells).ok().filter(|it| it.iter().all(|&it| is_in_reach(it)))?;
        let headings = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        headings.into_iter().find_map(|heading @ (hx, hy)| {
            let mut own = cells.map(|cell| (cell.x * hx, cell.y * hy));
            own.sort_unstable_by_key(|&(x, y)| (y, x));
            GLIDER.iter().zip(0..).find_map(|(shape, phase)| {
                let (x, y) = (own[0].0 - shape[0].0, own[0].1 - shape[0].1);
                let middle = (4 * x + GLIDER_MIDDLE.0 + phase, 4 * y + GLIDER_MIDDLE.1 + phase);
                let at = (middle.0 * hx, middle.1 * hy);
                (shape.map(|it| (it.0 + x, it.1 + y)) == own).then_some(Self {
                    kind: SignalKind::Glider,
                    at,
                    heading,
                })
            })
        })
    }

    /// Its cells, in state 1.
    pub fn cells(self) -> Pattern {
        let ((hx, hy), Cell { x, y }) = (self.heading, self.cell());
        let cells = match self.kind {
            SignalKind::Glider => {
                let (x, y) = (self.at.0 * hx - GLIDER_MIDDLE.0, self.at.1 * hy - GLIDER_MIDDLE.1);
                let (shape, x, y) = (GLIDER[(x & 3) as usize], x >> 2, y >> 2);
                Pattern::from_cells(shape.map(|it| ((it.0 + x) * hx, (it.1 + y) * hy)))
            }
            SignalKind::Electron => Pattern::from_cells([(x, y)]),
            kind => {
                let side = if kind == SignalKind::Herschel { 1 } else { -1 };
                let place = |(a, b)| (x + a * hx - side * b * hy, y + a * hy + side * b * hx);
                Pattern::from_cells(HERSCHEL.map(place))
            }
        };
        cells.unwrap_or_default()
    }

    /// The cell nearest to its middle.
    pub fn cell(self) -> Cell {
        Cell::new((self.at.0 + 2) >> 2, (self.at.1 + 2) >> 2)
    }

    /// Where it is so many generations later, or earlier, if it goes straight on. A Herschel stays.
    pub fn later(self, generations: i64) -> Self {
        let way = generations
            * match self.kind {
                SignalKind::Glider => 1,
                SignalKind::Electron => 4,
                _ => 0,
            };
        Self { at: (self.at.0 + way * self.heading.0, self.at.1 + way * self.heading.1), ..self }
    }

    /// For a glider, how far the point `at` is ahead and to its right, in eighths of a diagonal.
    /// That is 2 for each generation, and 4 for each lane.
    pub fn way_to(self, at: (i64, i64)) -> (i64, i64) {
        let ((hx, hy), x, y) = (self.heading, at.0 - self.at.0, at.1 - self.at.1);
        (x * hx + y * hy, y * hx - x * hy)
    }

    /// For a glider, the generations until it is `other`, which are negative if that is past.
    pub fn time_to(self, other: Self) -> Option<i64> {
        let time = self.way_to(other.at).0 / 2;
        (self.later(time) == other).then_some(time)
    }

    /// The signal turned about the cell (0, 0), and then moved by `by`.
    pub fn placed(self, turn: Transform, by: Cell) -> Self {
        let (at, heading) = (turn.apply(self.at.into()), turn.apply(self.heading.into()));
        let kind = match self.kind {
            SignalKind::Herschel if turn.mirrors() => SignalKind::MirroredHerschel,
            SignalKind::MirroredHerschel if turn.mirrors() => SignalKind::Herschel,
            kind => kind,
        };
        Self { kind, at: (at.x + 4 * by.x, at.y + 4 * by.y), heading: (heading.x, heading.y) }
    }

    /// Whether its numbers are those of a signal of its kind.
    pub fn is_usable(self) -> bool {
        let ((x, y), (hx, hy)) = (self.at, self.heading);
        let steps = (hx.unsigned_abs(), hy.unsigned_abs());
        is_in_reach(Cell::new(x / 4, y / 4))
            && match self.kind {
                SignalKind::Glider => steps == (1, 1) && (y * hy - x * hx) & 3 == 2,
                SignalKind::Electron => steps.0.max(steps.1) == 1 && (x | y) & 3 == 0,
                _ => matches!(steps, (0, 1) | (1, 0)) && (x | y) & 3 == 0,
            }
    }
}

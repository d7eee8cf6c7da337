//! Parts on a board.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::design::Design;
use super::signal::{Signal, is_in_reach};
use crate::{Cell, Pattern, Rect, Transform};

/// The most parts on a board.
pub const MAX_PARTS: usize = 1_000;
/// The most cells that all of a board's parts may use together.
const MOST_CELLS: u128 = 1_000_000;

/// A design on a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// What kind of part it is.
    pub design: Arc<Design>,
    /// Where the design's (0, 0) is.
    pub at: Cell,
    /// How it is turned about that.
    pub turn: Transform,
    /// How far into its period it is at generation 0.
    pub phase: u32,
    /// Parts that share a number other than 0 are picked up together.
    pub group: u32,
}

impl Part {
    /// `design` at the origin, as it is.
    pub fn new(design: Arc<Design>) -> Self {
        Self { design, at: Cell::default(), turn: Transform::Identity, phase: 0, group: 0 }
    }

    /// Where one of the design's cells is on the board.
    pub fn cell(&self, cell: Cell) -> Cell {
        let cell = self.turn.apply(cell);
        Cell::new(cell.x + self.at.x, cell.y + self.at.y)
    }

    /// Where some of the design's cells are on the board.
    pub fn place(&self, cells: &Pattern) -> Pattern {
        let cells = cells.states().map(|(cell, state)| (self.cell(cell), state));
        Pattern::from_states(cells).unwrap_or_default()
    }

    /// The cells of the board that it uses.
    pub fn envelope(&self) -> Pattern {
        self.place(self.design.envelope())
    }

    /// The rectangle round those.
    pub fn bounds(&self) -> Rect {
        let own = self.design.envelope().bounds().unwrap_or(Rect::new((0, 0), (0, 0)));
        Rect::new(self.cell(own.top_left()), self.cell(own.bottom_right()))
    }

    /// Its input ports on the board.
    pub fn inputs(&self) -> impl Iterator<Item = Signal> {
        self.design.inputs.iter().map(|input| input.signal.placed(self.turn, self.at))
    }

    /// Its output ports on the board.
    pub fn outputs(&self) -> impl Iterator<Item = Signal> {
        self.design.outputs.iter().map(|output| output.placed(self.turn, self.at))
    }

    /// The part turned about the cell (0, 0), and then moved by `by`.
    pub fn placed(&self, turn: Transform, by: Cell) -> Self {
        let at = turn.apply(self.at);
        let (at, turn) = (Cell::new(at.x + by.x, at.y + by.y), self.turn.then(turn));
        Self { at, turn, ..self.clone() }
    }

    /// The part as it is so many generations later, or earlier.
    pub fn later(&self, generations: i128) -> Self {
        let period = i128::from(self.design.period);
        let phase = (i128::from(self.phase) + generations % period).rem_euclid(period) as u32;
        Self { phase, ..self.clone() }
    }

    /// Whether `board` has the cells that it keeps even while it works.
    pub fn is_on(&self, board: &Pattern) -> bool {
        self.design.stator().cells().all(|cell| board.contains(self.cell(cell)))
    }

    /// Whether it uses any of `cells`.
    pub fn covers(&self, cells: &Pattern) -> bool {
        let near = cells.cropped(self.bounds());
        !near.is_empty() && !near.intersection(&self.envelope()).is_empty()
    }
}

/// The parts on a board. Each design is stored once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts(pub Vec<Part>);

impl Deref for Parts {
    type Target = Vec<Part>;

    fn deref(&self) -> &Vec<Part> {
        &self.0
    }
}

impl DerefMut for Parts {
    fn deref_mut(&mut self) -> &mut Vec<Part> {
        &mut self.0
    }
}

impl FromIterator<Part> for Parts {
    fn from_iter<T: IntoIterator<Item = Part>>(parts: T) -> Self {
        Self(Vec::from_iter(parts))
    }
}

impl Parts {
    /// Whether they are within the limits. Their designs are checked as they are read.
    pub fn is_usable(&self) -> bool {
        let cells =
            |it: &Part| it.design.envelope().population().max(it.design.stator().population());
        self.len() <= MAX_PARTS
            && self.iter().all(|it| is_in_reach(it.at))
            && self.iter().map(cells).sum::<u128>() <= MOST_CELLS
    }

    /// The rectangle round them all.
    pub fn bounds(&self) -> Option<Rect> {
        self.iter().map(Part::bounds).reduce(Rect::union)
    }

    /// The distinct designs, in order.
    pub fn designs(&self) -> Vec<&Arc<Design>> {
        let mut designs = Vec::new();
        for part in self.iter() {
            if !designs.contains(&&part.design) {
                designs.push(&part.design);
            }
        }
        designs
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    designs: Vec<Design>,
    /// A design's index, x, y, turn, phase and group.
    placed: Vec<(usize, i64, i64, Transform, u32, u32)>,
}

impl Serialize for Parts {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let designs = self.designs();
        let index = |part: &Part| designs.iter().take_while(|it| ***it != part.design).count();
        let placed =
            self.iter().map(|it| (index(it), it.at.x, it.at.y, it.turn, it.phase, it.group));
        let designs = designs.iter().map(|it| Design::clone(it)).collect();
        Stored { designs, placed: placed.collect() }.serialize(output)
    }
}

impl<'de> Deserialize<'de> for Parts {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Stored { designs, placed } = Stored::deserialize(input)?;
        let designs =
            Vec::from_iter(designs.into_iter().map(|it| it.is_usable().then(|| Arc::new(it))));
        let part = |(index, x, y, turn, phase, group)| {
            let design = Option::clone(designs.get::<usize>(index)?)?;
            Some(Part { design, at: Cell::new(x, y), turn, phase, group }.later(0))
        };
        let parts: Option<Self> = placed.into_iter().map(part).collect();
        parts.filter(Self::is_usable).ok_or_else(|| {
            Error::custom(format!("a part is damaged, or there are more than {MAX_PARTS}"))
        })
    }
}

//! The shape of the board.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

use crate::{Cell, Rect};

/// The longest side of a grid, as in Golly.
const MAX_SIDE: u32 = 2_000_000_000;

/// An endless board, a plane with dead edges, or a board whose edges are joined.
///
/// A side of 0 is endless in that direction. A side of n runs from -⌊n/2⌋. Klein bottles,
/// cross-surfaces, spheres and shifted tori come from a rule's text, such as `B3/S23:K40*,20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Grid {
    width: u32,
    height: u32,
    shape: Shape,
    /// The axis, 0 for x and 1 for y, that is shifted or mirrored as the other one wraps round.
    axis: usize,
    shift: i32,
}

/// How a grid's edges are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shape {
    /// None are.
    Plane,
    /// Each is joined to the opposite one.
    Torus,
    /// One pair of opposite edges is joined back to front.
    Klein,
    /// Both pairs are.
    Cross,
    /// The top is joined to the left, and the bottom to the right.
    Sphere,
}

impl Grid {
    /// No edges at all.
    pub const ENDLESS: Self = Self::plane(0, 0);

    /// A board beyond whose edges every cell stays dead.
    pub const fn plane(width: u32, height: u32) -> Self {
        Self { width, height, shape: Shape::Plane, axis: 0, shift: 0 }
    }

    /// A board whose opposite edges are joined.
    pub const fn torus(width: u32, height: u32) -> Self {
        let shape = if width != 0 || height != 0 { Shape::Torus } else { Shape::Plane };
        Self { shape, ..Self::plane(width, height) }
    }

    /// A board of any shape. Only a plane or a torus has an endless side, and a sphere is square.
    pub fn shaped(shape: Shape, width: u32, height: u32) -> Self {
        match shape {
            Shape::Plane => Self::plane(width, height),
            _ if shape == Shape::Torus || width == 0 || height == 0 => Self::torus(width, height),
            Shape::Sphere => Self { shape, ..Self::plane(width.max(height), width.max(height)) },
            _ => Self { shape, ..Self::plane(width, height) },
        }
    }

    /// The grid that follows a rule's colon, in lower case.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (letter, size) = text.split_at_checked(1)?;
        let shape = [("p", Shape::Plane), ("t", Shape::Torus), ("k", Shape::Klein)]
            .into_iter()
            .chain([("c", Shape::Cross), ("s", Shape::Sphere)])
            .find_map(|(known, shape)| (known == letter).then_some(shape))?;
        let plain = size.split(['*', '+', '-']).next()?;
        let (across, down) = size.split_once([',', 'x', '×']).unwrap_or((size, plain));
        let [across, down] = [Side::parse(across)?, Side::parse(down)?];
        let grid = Self::shaped(shape, across.length, down.length);
        let (axis, side, other) =
            if across.is_plain() { (1, down, across) } else { (0, across, down) };
        let is_whole = across.length > 0 && down.length > 0 && other.is_plain();
        match shape {
            Shape::Plane | Shape::Torus if side.is_plain() => Some(grid),
            Shape::Torus if is_whole && !side.is_mirrored => {
                let shift = (side.shift % i64::from(side.length)) as i32;
                Some(if shift == 0 { grid } else { Self { axis, shift, ..grid } })
            }
            Shape::Klein if is_whole && (side.is_mirrored || side.is_plain()) => {
                let shift = i32::from(side.shift != 0 && side.length.is_multiple_of(2));
                Some(Self { axis, shift, ..grid })
            }
            Shape::Cross if is_whole && side.is_plain() => Some(grid),
            Shape::Sphere if is_whole && size == plain && !size.contains([',', 'x', '×']) => {
                Some(grid)
            }
            _ => None,
        }
    }

    /// The number of columns, or 0 if they never end.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows, or 0 if they never end.
    pub fn height(self) -> u32 {
        self.height
    }

    /// How its edges are joined.
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// Whether its edges are joined.
    pub fn wraps(self) -> bool {
        self.shape != Shape::Plane
    }

    /// Whether each edge is joined to the opposite one, with no twist or shift.
    pub fn is_torus(self) -> bool {
        self.shape == Shape::Torus && self.shift == 0
    }

    /// Whether its edges are joined in any other way.
    pub fn is_twisted(self) -> bool {
        self.wraps() && !self.is_torus()
    }

    /// The plane or torus that is most like it, with other sides.
    pub(super) fn untwisted(self, side: impl Fn(u32) -> u32) -> Self {
        let shape = if self.wraps() { Shape::Torus } else { Shape::Plane };
        Self::shaped(shape, side(self.width), side(self.height))
    }

    /// Whether there is any edge.
    pub fn is_bounded(self) -> bool {
        self != Self::ENDLESS
    }

    /// The cells that can be alive.
    pub fn area(self) -> Rect {
        let span = |side: u32| match i64::from(side) {
            0 => (-Cell::LIMIT, Cell::LIMIT),
            side => (-(side / 2), side - side / 2 - 1),
        };
        let ((left, right), (top, bottom)) = (span(self.width), span(self.height));
        Rect::new((left, top), (right, bottom))
    }

    /// The cell of the grid that stands at `cell`: itself, the one across a seam, or none beyond a
    /// plane's edge. A twisted grid has only one ring of cells round it.
    pub fn resolve(self, cell: Cell) -> Option<Cell> {
        if self.is_twisted() {
            return self.area().grown(1).contains(cell).then(|| self.across_twist(cell));
        }
        let wrap = |value: i64, side: u32| match i64::from(side) {
            side if side > 0 && self.wraps() => {
                (value.rem_euclid(side) + side / 2) % side - side / 2
            }
            _ => value,
        };
        Some(Cell::new(wrap(cell.x, self.width), wrap(cell.y, self.height)))
            .filter(|&cell| self.area().contains(cell))
    }

    /// The cell of a twisted grid that one in the ring round it stands for.
    #[inline]
    pub(crate) fn across_twist(self, cell: Cell) -> Cell {
        let (corner, sides) = (self.area().top_left(), [self.width, self.height].map(i64::from));
        let mut at = [cell.x - corner.x, cell.y - corner.y];
        // For each axis, -1 before the grid and 1 beyond it.
        let beyond =
            [0, 1].map(|axis| i64::from(at[axis] >= sides[axis]) - i64::from(at[axis] < 0));
        let (axis, shift) = (self.axis, i64::from(self.shift));
        match self.shape {
            Shape::Klein if beyond[1 - axis] != 0 => at[axis] = -1 - at[axis] - shift,
            Shape::Torus => at[axis] += beyond[1 - axis] * shift,
            Shape::Cross => {
                at =
                    [0, 1].map(|axis| if beyond[1 - axis] != 0 { -1 - at[axis] } else { at[axis] });
            }
            Shape::Sphere => {
                at = at.map(|value| value.clamp(0, sides[0] - 1));
                if (beyond[0] == 0) != (beyond[1] == 0) {
                    at.reverse();
                }
            }
            Shape::Plane | Shape::Klein => {}
        }
        let wrap = |at: i64, side| if (0..side).contains(&at) { at } else { at.rem_euclid(side) };
        Cell::new(corner.x + wrap(at[0], sides[0]), corner.y + wrap(at[1], sides[1]))
    }
}

/// One side as it is written, such as `40`, `40*+1` or `30-7`.
#[derive(Clone, Copy)]
struct Side {
    length: u32,
    is_mirrored: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let (length, rest) = text.split_at(text.find(['*', '+', '-']).unwrap_or(text.len()));
        let shift = rest.strip_prefix('*').unwrap_or(rest);
        Some(Self {
            length: length.parse().ok().filter(|&length| length <= MAX_SIDE)?,
            is_mirrored: rest.starts_with('*'),
            shift: match shift.starts_with(['+', '-']) {
                true => shift.parse().ok()?,
                false => shift.is_empty().then_some(0)?,
            },
        })
    }

    fn is_plain(self) -> bool {
        !self.is_mirrored && self.shift == 0
    }
}

/// What follows a rule, with its colon. It is nothing for an endless board.
impl Display for Grid {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let mut sides = [self.width, self.height].map(|side| side.to_string());
        if self.shape == Shape::Klein {
            sides[self.axis].push('*');
        }
        if self.shift != 0 {
            sides[self.axis] += &format!("{:+}", self.shift);
        }
        let letter = match self.shape {
            _ if !self.is_bounded() => return Ok(()),
            Shape::Sphere => return write!(formatter, ":S{}", self.width),
            Shape::Plane => 'P',
            Shape::Torus => 'T',
            Shape::Klein => 'K',
            Shape::Cross => 'C',
        };
        write!(formatter, ":{letter}{}", sides.join(","))
    }
}

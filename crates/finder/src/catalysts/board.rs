//! A board of 64 × 64 cells, which steps only where it differs from one whose future is known.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use vivarium_engine::pattern::set_bits;
use vivarium_engine::{Cell, Limit, Pattern};

pub const SIDE: usize = 64;

/// Cell (x, y) is bit x of row y.
#[derive(Clone, Copy, PartialEq)]
pub struct Board(pub [u64; SIDE]);

/// The next state for each window, whose lowest bits are its top row from the left.
pub type Table = [bool; 512];

impl Board {
    pub const EMPTY: Self = Self([0; SIDE]);

    /// The cells of `pattern`, which must all be on the board.
    pub fn of(pattern: &Pattern) -> Self {
        let mut board = Self::EMPTY;
        pattern.cells().for_each(|cell| board.0[cell.y as usize] |= 1 << cell.x);
        board
    }

    /// The cells that are at least so far from each edge: the left and top, the right, and the bottom.
    pub fn inside(near: usize, right: usize, bottom: usize) -> Self {
        let row = !0 >> (near + right) << near;
        Self(std::array::from_fn(|y| if (near..SIDE - bottom).contains(&y) { row } else { 0 }))
    }

    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let rows = self.0.into_iter().enumerate();
        rows.flat_map(|(y, row)| set_bits(row).map(move |x| (x as usize, y)))
    }

    /// Its cells, with its corner at `corner`.
    pub fn pattern(&self, corner: Cell) -> Result<Pattern, Limit> {
        Pattern::from_cells(self.cells().map(|(x, y)| (x as i64, y as i64)))?
            .translated(corner.x, corner.y)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, row| all | row) == 0
    }

    pub fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// Moved right and down.
    pub fn moved(&self, x: usize, y: usize) -> Self {
        let mut moved = Self::EMPTY;
        moved.0[y..].iter_mut().zip(&self.0).for_each(|(to, from)| *to = from << x);
        moved
    }

    /// With every cell that touches one.
    pub fn grown(&self) -> Self {
        let mut rows = self.0;
        rows[1..].iter_mut().zip(&self.0).for_each(|(row, above)| *row |= above);
        rows.iter_mut().zip(&self.0[1..]).for_each(|(row, below)| *row |= below);
        Self(rows.map(|row| row | row << 1 | row >> 1))
    }

    /// The places to which `shape` can be moved so that it has a cell on one of this board's.
    pub fn places_hit_by(&self, shape: &Self) -> Self {
        let mut places = Self::EMPTY;
        for (x, y) in shape.cells() {
            places.0.iter_mut().zip(&self.0[y..]).for_each(|(to, from)| *to |= from >> x);
        }
        places
    }

    /// The next generation, given that `known` becomes `known_next`. The edges are left as in that.
    pub fn step(&self, known: &Self, known_next: &Self, table: &Table) -> Self {
        let (mut next, differences) = (*known_next, (*self ^ *known).0);
        for y in 1..SIDE - 1 {
            let near = differences[y - 1] | differences[y] | differences[y + 1];
            if near != 0 {
                let columns = (near | near << 1 | near >> 1) & (!0 >> 2 << 1);
                let [above, row, below] = [self.0[y - 1], self.0[y], self.0[y + 1]];
                next.0[y] = set_bits(columns >> 1).fold(next.0[y] & !columns, |next, x| {
                    let window = above >> x & 7 | (row >> x & 7) << 3 | (below >> x & 7) << 6;
                    next | u64::from(table[window as usize]) << (x + 1)
                });
            }
        }
        next
    }
}

macro_rules! operator {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Board {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|y| self.0[y].$method(other.0[y])))
            }
        }
    )*};
}
operator!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Board {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|row| !row))
    }
}

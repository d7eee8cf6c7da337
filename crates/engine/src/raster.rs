//! A rectangle of the board at a scale: what an engine hands over to be drawn.

use crate::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Square};
use crate::{Cell, Pattern, Rect};

/// A grid of texels, each the density of a square of 2^scale cells a side.
#[derive(Clone, Default)]
pub struct Raster {
    /// The first texel's place, counted in texels from the origin. A multiple of 8.
    origin: (i64, i64),
    scale: u32,
    /// Multiples of 8.
    size: (usize, usize),
    texels: Vec<u16>,
    /// Empty while no cell is above state 1.
    states: Vec<u8>,
}

impl Raster {
    /// The value of a texel whose cells are all alive. One with any live cell is never 0.
    pub const FULL: u16 = 1 << 14;

    /// Empties the raster and makes it cover at least `area`, which must span few enough texels
    /// to fit in memory. `scale` is at most 59.
    pub fn reset(&mut self, area: Rect, scale: u32) {
        let (min, max) = (area.top_left(), area.bottom_right());
        self.origin = (min.x >> scale & !7, min.y >> scale & !7);
        let span = |first: i64, last: i64| ((last >> scale | 7) - first + 1) as usize;
        self.size = (span(self.origin.0, max.x), span(self.origin.1, max.y));
        self.scale = scale;
        self.states.clear();
        self.texels.clear();
        self.texels.resize(self.size.0 * self.size.1, 0);
    }

    /// The top-left cell of the first texel.
    pub fn corner(&self) -> Cell {
        Cell::new(self.origin.0 << self.scale, self.origin.1 << self.scale)
    }

    /// The cells covered.
    pub fn area(&self) -> Rect {
        let last =
            |origin: i64, size: usize| ((i128::from(origin) + size as i128) << self.scale) - 1;
        Rect::new(
            self.corner(),
            Cell::clamped(last(self.origin.0, self.size.0), last(self.origin.1, self.size.1)),
        )
    }

    /// A texel is 2^scale cells a side.
    pub fn scale(&self) -> u32 {
        self.scale
    }

    /// Columns and rows of texels.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The texels, row by row.
    pub fn texels(&self) -> &[u16] {
        &self.texels
    }

    /// The lowest state in each texel that has a live cell, or nothing if all are in state 1. Most
    /// rules number their most active states first, so those stay visible from afar.
    pub fn states(&self) -> &[u8] {
        &self.states
    }

    /// Adds `count` live cells to the texel that holds `cell`, if that is in the raster.
    pub(crate) fn add_count(&mut self, cell: Cell, count: u128) {
        let (x, y) = self.texel_of(cell);
        if x < self.size.0 as u64 && y < self.size.1 as u64 && count > 0 {
            let shift = 2 * self.scale;
            let share =
                if shift <= 14 { count << (14 - shift) } else { ((count - 1) >> (shift - 14)) + 1 };
            let texel = &mut self.texels[y as usize * self.size.0 + x as usize];
            *texel = (*texel + share as u16).min(Self::FULL);
        }
    }

    /// Adds eight rows of up to 64 cells, lowest bit on the left. Both of `corner`'s coordinates
    /// are multiples of 8, and no live cell is added twice.
    pub(crate) fn add_band(&mut self, corner: Cell, rows: &[u64; 8]) {
        let occupied = rows.iter().fold(0, |all, row| all | row);
        let blocks = (0..8).filter(|block| occupied >> (8 * block) & 0xff != 0);
        let at = |block: usize| Cell::new(corner.x + 8 * block as i64, corner.y);
        match self.scale {
            _ if occupied == 0 => {}
            0 => blocks.for_each(|block| self.add_block::<8>(at(block), rows, block)),
            1 => blocks.for_each(|block| self.add_block::<4>(at(block), rows, block)),
            2 => {
                for (top, rows) in (corner.y..).step_by(4).zip(rows.as_chunks::<4>().0) {
                    let [west, east] = count_nibbles(rows).map(u64::to_le_bytes);
                    let counts = std::array::from_fn(|at| [west, east][at % 2][at / 2]);
                    self.add_squares::<16>(Cell::new(corner.x, top), counts);
                }
            }
            _ => {
                let [west, east] = count_nibbles(rows);
                self.add_squares(corner, (west + east).to_le_bytes());
            }
        }
    }

    /// Adds the populations of N squares that make a row 64 cells long. None is larger than a
    /// texel.
    fn add_squares<const N: usize>(&mut self, corner: Cell, counts: [u8; N]) {
        let (x, y) = self.texel_of(corner);
        if y >= self.size.1 as u64 {
            return;
        }
        let line = &mut self.texels[y as usize * self.size.0..][..self.size.0];
        let up = 14u32.saturating_sub(2 * self.scale);
        let down = (2 * self.scale).saturating_sub(14).min(8);
        let shares = counts.map(|count| (u16::from(count) << up).div_ceil(1 << down));
        let whole = usize::try_from(x).ok().and_then(|x| line.get_mut(x..)?.first_chunk_mut::<N>());
        if let Some(texels) = whole.filter(|_| N << self.scale.min(6) == 64) {
            return texels.iter_mut().zip(shares).for_each(|(texel, share)| *texel += share);
        }
        for (left, share) in (corner.x..).step_by(64 / N).zip(shares) {
            let x = usize::try_from((left >> self.scale).wrapping_sub(self.origin.0));
            if let Some(texel) = x.ok().and_then(|x| line.get_mut(x)) {
                *texel = (*texel + share).min(Self::FULL);
            }
        }
    }

    /// Adds one 8 × 8 block of a band as N × N texels.
    fn add_block<const N: usize>(&mut self, corner: Cell, rows: &[u64; 8], block: usize) {
        let (x, y) = self.texel_of(corner);
        if x >= self.size.0 as u64 || y >= self.size.1 as u64 {
            return;
        }
        let shares: &[[u16; N]; 256] = &const { shares_of_each_byte::<N>() };
        for (line, rows) in rows.chunks_exact(8 / N).enumerate() {
            let texels = &mut self.texels[(y as usize + line) * self.size.0 + x as usize..][..N];
            let mut sum = [0; N];
            for row in rows {
                let share = shares[usize::from((row >> (8 * block)) as u8)];
                sum = std::array::from_fn(|index| sum[index] + share[index]);
            }
            texels.iter_mut().zip(sum).for_each(|(texel, share)| *texel += share);
        }
    }

    /// Left of or above the raster, the result wraps round to a huge number.
    fn texel_of(&self, cell: Cell) -> (u64, u64) {
        let (x, y) = (cell.x >> self.scale, cell.y >> self.scale);
        (x.wrapping_sub(self.origin.0) as u64, y.wrapping_sub(self.origin.1) as u64)
    }

    /// Adds the part of `pattern` that is in view.
    pub fn add_pattern(&mut self, pattern: &Pattern) {
        let area = self.area();
        pattern.root().children().into_iter().for_each(|quadrant| self.add_square(quadrant, area));
        if pattern.highest_state() > 1 {
            self.states.resize(self.texels.len(), u8::MAX);
            pattern.root().children().into_iter().for_each(|part| self.add_states(part, area));
        }
    }

    fn add_states(&mut self, square: Square, area: Rect) {
        if square.bounds().and_then(|bounds| bounds.intersection(area)).is_none() {
            return;
        }
        if square.level <= self.scale {
            self.lower_states(square.corner, [square.node.lowest_state()].into_iter());
        } else if square.level > LEAF_LEVEL {
            square.children().into_iter().for_each(|child| self.add_states(child, area));
        } else {
            // Less one, state 0 is the highest.
            let (side, cells) = (1 << self.scale, square.node.states().map(|s| s.wrapping_sub(1)));
            for (top, rows) in (square.corner.y..).step_by(side).zip(cells.chunks(side * LEAF_SIDE))
            {
                let mut columns = [u8::MAX; LEAF_SIDE];
                for row in rows.as_chunks::<LEAF_SIDE>().0 {
                    columns = std::array::from_fn(|x| columns[x].min(row[x]));
                }
                let lowest = |texel: &[u8]| texel.iter().fold(u8::MAX, |a, &b| a.min(b));
                let states = columns.chunks(side).map(|texel| lowest(texel).saturating_add(1));
                self.lower_states(Cell::new(square.corner.x, top), states);
            }
        }
    }

    /// Adds states to the texel that holds `cell`, and to those on its right.
    fn lower_states(&mut self, cell: Cell, states: impl Iterator<Item = u8>) {
        let (left, y) = self.texel_of(cell);
        let row = usize::try_from(y).ok().and_then(|y| self.states.chunks_mut(self.size.0).nth(y));
        let Some(row) = row else { return };
        for (offset, state) in (0..).zip(states) {
            let x = usize::try_from(left.wrapping_add(offset));
            if let Some(texel) = x.ok().and_then(|x| row.get_mut(x)) {
                *texel = state.min(*texel);
            }
        }
    }

    fn add_square(&mut self, square: Square, area: Rect) {
        if square.bounds().and_then(|bounds| bounds.intersection(area)).is_none() {
            return;
        }
        if square.level <= self.scale {
            self.add_count(square.corner, square.node.population());
        } else if square.level <= LEAF_LEVEL + 1 && self.scale < LEAF_LEVEL {
            self.add_leaves(square);
        } else {
            square.children().into_iter().for_each(|child| self.add_square(child, area));
        }
    }

    /// Adds a leaf, or a square of four, whose rows pair up into whole bands.
    fn add_leaves(&mut self, square: Square) {
        let nothing = &[0; 32];
        let leaves = match square.level {
            LEAF_LEVEL => [square.node.rows(), nothing, nothing, nothing],
            _ => square.node.children().each_ref().map(|leaf| leaf.rows()),
        };
        for top in (0..1 << square.level).step_by(8) {
            let (west, east) = (leaves[top / 32 * 2], leaves[top / 32 * 2 + 1]);
            let rows = std::array::from_fn(|y| {
                u64::from(west[top % 32 + y]) | u64::from(east[top % 32 + y]) << 32
            });
            self.add_band(Cell::new(square.corner.x, square.corner.y + top as i64), &rows);
        }
    }
}

/// For each row of eight cells, what it adds to each of the N texels that it crosses.
const fn shares_of_each_byte<const N: usize>() -> [[u16; N]; 256] {
    let mut table = [[0; N]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][bit * N / 8] += (byte >> bit & 1) as u16 * (Raster::FULL / 64 * (N * N) as u16);
        index += 1;
    }
    table
}

/// For each byte of up to eight rows, the live cells in its low half and in its high half.
fn count_nibbles(rows: &[u64]) -> [u64; 2] {
    rows.iter().fold([0; 2], |[low, high], row| {
        let pairs = row - (row >> 1 & 0x5555_5555_5555_5555);
        let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
        [low + (nibbles & 0x0f0f_0f0f_0f0f_0f0f), high + (nibbles >> 4 & 0x0f0f_0f0f_0f0f_0f0f)]
    })
}

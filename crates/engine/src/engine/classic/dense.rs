//! A board with a byte for every cell, row by row.
//!
//! Bit 0 of a byte says whether the cell is alive, and the rest is the algorithm's to use. A wall
//! of dead cells runs round the board, so that every cell has eight neighbours to read.

use std::ops::Range;

use super::{CLEARANCE, CellStore};
use crate::pattern::node::{LEAF_LEVEL, LEAF_SIDE, Node};
use crate::{Cell, Pattern, Rect};

/// A generation cannot be interrupted, and one of a larger board would hold up the game.
const MAX_CELLS: u128 = 2048 * 2048;
const WALL: u8 = 0x80;

pub struct Dense {
    pub cells: Vec<u8>,
    /// The size without the wall.
    pub width: usize,
    pub height: usize,
    /// The part of the grid that the board covers.
    area: Rect,
    grid: Rect,
}

impl Dense {
    fn new(area: Rect, grid: Rect) -> Self {
        let (width, height) = (area.width() as usize, area.height() as usize);
        let cells = vec![WALL; (width + 2) * (height + 2)];
        let mut board = Self { cells, width, height, area, grid };
        board.rows().for_each(|row| board.cells[row].fill(0));
        board
    }

    /// The index of the cell in column `x` and row `y` of the board.
    pub fn index(&self, x: usize, y: usize) -> usize {
        (y + 1) * (self.width + 2) + x + 1
    }

    /// The column and row of a cell.
    pub fn position(&self, cell: usize) -> (usize, usize) {
        (cell % (self.width + 2) - 1, cell / (self.width + 2) - 1)
    }

    /// The cells of each row.
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (first, width) = (self.index(0, 0), self.width);
        (0..self.height).map(move |y| first + y * (width + 2)).map(move |left| left..left + width)
    }

    pub fn is_alive(&self, cell: usize) -> bool {
        self.cells[cell] & 1 == 1
    }

    pub fn is_wall(&self, cell: usize) -> bool {
        self.cells[cell] & WALL != 0
    }

    pub fn neighbours(&self, cell: usize) -> [usize; 8] {
        let (above, below) = (cell - (self.width + 2), cell + (self.width + 2));
        [above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1]
    }

    pub fn live_neighbours(&self, cell: usize) -> u8 {
        self.neighbours(cell).iter().map(|&neighbour| self.cells[neighbour] & 1).sum()
    }

    pub fn live_cells(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.is_alive(cell)).collect()
    }

    fn index_of(&self, cell: Cell) -> usize {
        let corner = self.area.top_left();
        self.index((cell.x - corner.x) as usize, (cell.y - corner.y) as usize)
    }

    fn any_alive(&self, columns: Range<usize>, mut rows: Range<usize>) -> bool {
        rows.any(|y| {
            let row = &self.cells[self.index(columns.start, y)..][..columns.len()];
            row.iter().fold(0, |any, value| any | value) & 1 == 1
        })
    }

    /// The pattern leaf whose top-left cell is `corner`.
    fn leaf(&self, corner: Cell) -> Node {
        let mut rows = [0; LEAF_SIDE];
        let last = LEAF_SIDE as i64 - 1;
        let square = Rect::new(corner, (corner.x + last, corner.y + last));
        if let Some(part) = square.intersection(self.area) {
            let first = part.top_left();
            for y in first.y..=part.bottom_right().y {
                let row = &self.cells[self.index_of(Cell::new(first.x, y))..];
                let row = row[..part.width() as usize].iter().rev();
                let bits = row.fold(0, |bits, value| bits << 1 | u32::from(value & 1));
                rows[(y - corner.y) as usize] = bits << (first.x - corner.x);
            }
        }
        Node::leaf(rows)
    }
}

impl CellStore for Dense {
    type Place = usize;

    /// A small grid is covered whole. Otherwise the margin grows with the pattern, so that moving
    /// to a new board happens less often as it gets more costly.
    fn holding(pattern: &Pattern, grid: Rect) -> Option<Self> {
        let bounds = pattern.bounds().unwrap_or(Rect::new((0, 0), (0, 0)));
        let least = 2 * CLEARANCE as u64;
        let margins = [least + bounds.width().min(bounds.height()) / 16, least];
        let around =
            margins.into_iter().filter_map(|margin| bounds.grown(margin).intersection(grid));
        let area = std::iter::once(grid).chain(around).find(|area| area.area() <= MAX_CELLS)?;
        let mut board = Self::new(area, grid);
        pattern.cells().for_each(|cell| board.set_alive(board.index_of(cell)));
        Some(board)
    }

    fn is_cramped(&self) -> bool {
        let (min, max) = (self.area.top_left(), self.area.bottom_right());
        let (grid_min, grid_max) = (self.grid.top_left(), self.grid.bottom_right());
        let (width, height) = (self.width, self.height);
        (min.x > grid_min.x && self.any_alive(0..CLEARANCE, 0..height))
            || (min.y > grid_min.y && self.any_alive(0..width, 0..CLEARANCE))
            || (max.x < grid_max.x && self.any_alive(width - CLEARANCE..width, 0..height))
            || (max.y < grid_max.y && self.any_alive(0..width, height - CLEARANCE..height))
    }

    fn blank(&self) -> Self {
        Self::new(self.area, self.grid)
    }

    fn set_alive(&mut self, cell: usize) {
        self.cells[cell] = 1;
    }

    fn pattern(&self) -> Pattern {
        let (min, max) = (self.area.top_left(), self.area.bottom_right());
        let corners = |min: i64, max| (min >> LEAF_LEVEL << LEAF_LEVEL..=max).step_by(LEAF_SIDE);
        let leaves = corners(min.y, max.y)
            .flat_map(|y| corners(min.x, max.x).map(move |x| Cell::new(x, y)))
            .map(|corner| (corner, self.leaf(corner)));
        Pattern::new().with_squares(LEAF_LEVEL, leaves.collect())
    }

    fn bytes(&self) -> usize {
        self.cells.len()
    }
}

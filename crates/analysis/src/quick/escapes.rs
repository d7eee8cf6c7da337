//! Spaceships that have been taken off the board.
//!
//! A lone spaceship need not be stepped: where it will be is arithmetic. So one that has open space
//! all round is removed, and is put back before anything comes near enough to meet it. Nothing
//! is guessed, and the run is the same as if it had stayed. The tile engine plans far ahead from
//! whole patterns to the same end; this checks a bitmap after each pass, and allocates nothing.

use vivarium_engine::engine::small_board::{Area, Point, STRIDE, SmallBoard};

/// Cells that are further apart than this cannot affect each other in one pass.
const CLEARANCE: i32 = 2 * STRIDE as i32;
/// The most cells in a spaceship, or in a few that fly together.
pub const MAX_CELLS: usize = 64;
/// A spaceship's cells are this near to those that changed in one window.
const SPREAD: i32 = 4;
/// A shape is tried in a window of 64 × 64 cells, with this much room on each side.
const ROOM: i32 = 2 * STRIDE as i32;

/// Cells that are back after each pass, somewhere else.
#[derive(Clone, Copy)]
pub struct Ship {
    /// From the corner of `area`.
    cells: [[u8; 2]; MAX_CELLS],
    count: usize,
    area: Area,
    step: Point,
}

impl Ship {
    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        let [left, top] = self.area.0;
        let cells = self.cells[..self.count].iter();
        cells.map(move |&[x, y]| [left + i32::from(x), top + i32::from(y)])
    }

    /// What is around `changed`, if it is alone and flies.
    fn at(board: &SmallBoard, changed: Area, scratch: &mut Vec<Point>) -> Option<Self> {
        scratch.clear();
        board.cells().collect(changed.grown(SPREAD), scratch);
        let area = Area::around(scratch.iter().copied())?;
        let count = scratch.len();
        if count > MAX_CELLS
            || area.longer_side() > 64 - 2 * ROOM
            || board.cells().count(area.grown(CLEARANCE)) != count
        {
            return None;
        }
        let (mut cells, mut before) = ([[0; 2]; MAX_CELLS], [0u64; 64]);
        for (cell, &[x, y]) in cells.iter_mut().zip(&*scratch) {
            let [x, y] = [x - area.0[0], y - area.0[1]];
            *cell = [x as u8, y as u8];
            before[(y + ROOM) as usize] |= 1 << (x + ROOM);
        }
        let mut after = before;
        board.kernel().step_window(&mut after, STRIDE);
        let (rim, inside) = (STRIDE as usize, u64::MAX >> (2 * STRIDE) << STRIDE);
        let after = &after.map(|row| row & inside)[rim..64 - rim];
        let top = after.iter().position(|&row| row != 0)?;
        let left = after.iter().fold(0, |all, row| all | row).trailing_zeros();
        let is_same = (after[top..].iter().zip(&before[ROOM as usize..]))
            .all(|(after, before)| after >> left == before >> ROOM);
        let population: u32 = after.iter().map(|row| row.count_ones()).sum();
        let step = [left as i32 - ROOM, (top + rim) as i32 - ROOM];
        let is_ship = is_same && population as usize == count && step != [0, 0];
        is_ship.then_some(Self { cells, count, area, step })
    }

    /// Whether it is within the clearance of `area`, or ever will be, as that moves by `step`.
    fn nears(&self, area: Area, step: Point) -> bool {
        self.area.will_near(area, [0, 1].map(|axis| self.step[axis] - step[axis]), CLEARANCE)
    }
}

/// Spaceships that never come near each other.
#[derive(Default)]
pub struct EscapedShips {
    ships: Vec<Ship>,
    scratch: Vec<Point>,
}

impl EscapedShips {
    pub fn all(&self) -> &[Ship] {
        &self.ships
    }

    pub fn clear(&mut self) {
        self.ships.clear();
    }

    /// Removes what is around the cells in `changed`, if it flies alone.
    pub fn remove(&mut self, board: &mut SmallBoard, changed: Area) {
        let ship = Ship::at(board, changed, &mut self.scratch)
            .filter(|new| !self.ships.iter().any(|other| new.nears(other.area, other.step)))
            .filter(|new| board.flip(new.cells()).is_some());
        self.ships.extend(ship);
    }

    /// Catches up with a pass of the board, and puts back each that is near anything. It fails if
    /// one is too near the edge.
    pub fn follow(&mut self, board: &mut SmallBoard) -> Option<()> {
        if self.ships.is_empty() {
            return Some(());
        }
        self.ships.iter_mut().for_each(|ship| ship.area = ship.area.moved(ship.step));
        let (count, used) = (self.ships.len(), board.used_area()?);
        for index in (0..count).rev() {
            let around = self.ships[index].area.grown(CLEARANCE);
            if around.meets(used) && board.cells().is_occupied(around) {
                board.flip(self.ships.swap_remove(index).cells())?;
            }
        }
        Some(())
    }

    /// Whether all have left for good the part of the board that has been used.
    pub fn have_escaped(&self, board: &SmallBoard) -> bool {
        let used = board.used_area();
        !self.ships.iter().any(|ship| used.is_some_and(|used| ship.nears(used, [0, 0])))
    }
}

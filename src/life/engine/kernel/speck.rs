//! A short cut for a window that holds only a *speck*: cells within 4 × 4, such as a lone glider.
//!
//! Nearly all of such a window is empty, so the speck is moved on by itself, on an 8 × 8 board in
//! one word. The board is centred on it again halfway. That is exact for as long as its outermost
//! cells stay dead, and a speck that reaches them is left to the whole window after all.

use super::{Logic, Vector};

/// The longest side of a speck.
const SIDE: u32 = 4;
/// The dead cells above it and to its left, on its board.
const GAP: u32 = 2;
const RIM: u64 = 0xff81_8181_8181_81ff;
/// How long a glider can be trusted to stay off the rim.
const LEG: u32 = 4;

/// Cell (x, y) is bit `8y + x`.
struct Speck {
    cells: u64,
    /// Where the board's corner is in the window. It may be outside.
    left: i32,
    top: i32,
}

/// Like [`Logic::evolve`] for a window whose rows have the union `columns`, if it holds only a
/// speck that stays small. If not, it changes nothing and returns false.
#[inline(always)]
pub fn evolve_speck<V: Vector>(
    logic: &impl Logic,
    window: &mut V::Window,
    columns: u64,
    generations: u32,
) -> bool {
    if !generations.is_multiple_of(LEG) || !is_narrow(columns) {
        return false;
    }
    let (mut rows, mut occupied) = ([0; 64], 0);
    for (index, vector) in window.as_ref().iter().enumerate() {
        vector.store(&mut rows[index * V::LANES..]);
        occupied |= vector.occupied_lanes() << (index * V::LANES);
    }
    if !is_narrow(occupied) {
        return false;
    }
    let speck = Speck::lift(&rows, columns.trailing_zeros(), occupied.trailing_zeros());
    let Some(speck) = speck.evolved(logic, generations) else { return false };
    let rows = speck.to_rows();
    for (index, vector) in window.as_mut().iter_mut().enumerate() {
        *vector = V::load(&rows[index * V::LANES..]);
    }
    true
}

#[inline(always)]
fn is_narrow(bits: u64) -> bool {
    bits != 0 && bits >> bits.trailing_zeros() < 1 << SIDE
}

impl Speck {
    #[inline(always)]
    fn lift(rows: &[u64; 64], left: u32, top: u32) -> Self {
        let row = |y: u32| rows.get((top + y) as usize).map_or(0, |row| row >> left << (8 * y));
        let cells = (0..SIDE).fold(0, |cells, y| cells | row(y));
        Self { cells, left: left as i32, top: top as i32 }
    }

    #[inline(always)]
    fn evolved(mut self, logic: &impl Logic, generations: u32) -> Option<Self> {
        let mut visited = 0;
        for _ in 0..generations / LEG {
            self = self.centred()?;
            for _ in 0..LEG {
                visited |= self.cells;
                let [above, row, below] = [self.cells << 8, self.cells, self.cells >> 8];
                self.cells =
                    logic.next::<u64>(logic.row_of(above), logic.row_of(row), logic.row_of(below));
            }
        }
        (visited & RIM == 0).then_some(self)
    }

    /// The same cells, `GAP` from the top and the left, if they are still a speck.
    #[inline(always)]
    fn centred(self) -> Option<Self> {
        const CORNER: u64 = 0x0f0f_0f0f;
        let columns = [32, 16, 8].iter().fold(self.cells, |rows, half| rows | rows >> half);
        let (x, y) = (columns.trailing_zeros() % 8, self.cells.trailing_zeros() / 8 % 8);
        let cells = self.cells >> (8 * y + x);
        (cells & !CORNER == 0).then_some(Self {
            cells: cells << (8 * GAP + GAP),
            left: self.left + x as i32 - GAP as i32,
            top: self.top + y as i32 - GAP as i32,
        })
    }

    /// A window of those cells that are within it.
    #[inline(always)]
    fn to_rows(&self) -> [u64; 64] {
        let (up, down) = (self.left.max(0) as u32, (-self.left).max(0) as u32);
        let mut rows = [0; 64];
        for (y, cells) in (self.top..).zip(self.cells.to_le_bytes()) {
            if let Some(row) = rows.get_mut(y as usize) {
                *row = u64::from(cells).unbounded_shl(up).unbounded_shr(down);
            }
        }
        rows
    }
}

//! Catagolue's soups.
//!
//! The SHA-256 of a soup's name is a square of 16 × 16 cells, two bytes to a row. A symmetry
//! places turned and mirrored copies of that square side by side. Each `i` before its name inflates
//! the soup, which makes every cell a block of 2 × 2.

use std::sync::LazyLock;

use sha2::{Digest, Sha256};
use vivarium_engine::Cell;
use vivarium_engine::pattern::set_bits;

const MAX_INFLATIONS: usize = 4;

/// How a soup is made from its name: what Catagolue calls a symmetry. The default is `C1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoupLayout {
    inflations: u8,
    /// Its place in [`LAYOUTS`].
    index: u8,
}

/// Which copies of the square a soup has.
#[derive(Clone, Copy, PartialEq)]
enum Copies {
    One,
    /// It, and it turned by half.
    Turned,
    /// It, and its mirror image above it.
    Mirrored,
    /// Two that are turned by half, and their mirror images.
    Quartered,
    /// Four, each turned by a quarter.
    Spun,
    /// It, and its mirror image above an empty row and this many columns to the right.
    Gutter(i64),
    /// None: the same bits make a strip of this many rows.
    Strip(usize),
}

struct Layout {
    name: &'static str,
    copies: Copies,
    /// Whether the square is first made symmetric about its diagonal.
    is_folded: bool,
    /// The columns and the rows that neighbouring copies share.
    overlap: [i64; 2],
}

const fn layout(name: &'static str, copies: Copies, is_folded: bool, overlap: [i64; 2]) -> Layout {
    Layout { name, copies, is_folded, overlap }
}

const LAYOUTS: [Layout; 23] = [
    layout("C1", Copies::One, false, [0, 0]),
    layout("C2_1", Copies::Turned, false, [1, 1]),
    layout("C2_2", Copies::Turned, false, [0, 1]),
    layout("C2_4", Copies::Turned, false, [0, 0]),
    layout("C4_1", Copies::Spun, false, [1, 1]),
    layout("C4_4", Copies::Spun, false, [0, 0]),
    layout("D2_+1", Copies::Mirrored, false, [0, 1]),
    layout("D2_+2", Copies::Mirrored, false, [0, 0]),
    layout("D2_x", Copies::One, true, [0, 0]),
    layout("D4_+1", Copies::Quartered, false, [1, 1]),
    layout("D4_+2", Copies::Quartered, false, [0, 1]),
    layout("D4_+4", Copies::Quartered, false, [0, 0]),
    layout("D4_x1", Copies::Spun, true, [1, 1]),
    layout("D4_x4", Copies::Spun, true, [0, 0]),
    layout("D8_1", Copies::Quartered, true, [1, 1]),
    layout("D8_4", Copies::Quartered, true, [0, 0]),
    layout("D2_+1_gO1s0", Copies::Gutter(0), false, [0, -1]),
    layout("D2_+1_gO1s1", Copies::Gutter(1), false, [0, -1]),
    layout("D2_+1_gO1s2", Copies::Gutter(2), false, [0, -1]),
    layout("8x32", Copies::Strip(8), false, [0, 0]),
    layout("4x64", Copies::Strip(4), false, [0, 0]),
    layout("2x128", Copies::Strip(2), false, [0, 0]),
    layout("1x256", Copies::Strip(1), false, [0, 0]),
];

impl SoupLayout {
    /// No symmetry.
    pub const C1: Self = Self { inflations: 0, index: 0 };

    /// Those that are not inflated, and then `iC1`.
    pub fn usual() -> impl Iterator<Item = Self> {
        Self::all().take(LAYOUTS.len() + 1)
    }

    fn all() -> impl Iterator<Item = Self> {
        (0..=MAX_INFLATIONS as u8).flat_map(|inflations| {
            (0..LAYOUTS.len() as u8).map(move |index| Self { inflations, index })
        })
    }

    /// The one of this name, in any case. Searches on a GPU write `G` and `H` for `C` and `D`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let (inflations, rest) = name.split_at(name.len() - name.trim_start_matches('i').len());
        let name = match rest.split_at_checked(1)? {
            ("g", rest) => format!("{inflations}c{rest}"),
            ("h", rest) => format!("{inflations}d{rest}"),
            _ => name.clone(),
        };
        Self::all().find(|known| known.name().eq_ignore_ascii_case(&name))
    }

    /// Catagolue's name for it.
    pub fn name(self) -> &'static str {
        static MOST_INFLATED: LazyLock<[String; LAYOUTS.len()]> =
            LazyLock::new(|| LAYOUTS.map(|layout| "i".repeat(MAX_INFLATIONS) + layout.name));
        &MOST_INFLATED[usize::from(self.index)][MAX_INFLATIONS - usize::from(self.inflations)..]
    }

    /// The cells of the soup of this name, centred on the origin.
    pub fn cells(self, soup: &str) -> Vec<Cell> {
        let (digest, layout) = (Sha256::digest(soup).into(), &LAYOUTS[usize::from(self.index)]);
        let cells = match layout.copies {
            Copies::Strip(height) => strip(&digest, height),
            _ => layout.squares(&digest, soup),
        };
        (0..self.inflations).fold(cells, |cells, _| cells.into_iter().flat_map(inflated).collect())
    }
}

fn inflated(Cell { x, y }: Cell) -> [Cell; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| Cell::new(2 * x + right, 2 * y + down))
}

/// Each row is one number, with its highest byte first. Bit x of it is the cell in column x.
fn strip(digest: &[u8; 32], height: usize) -> Vec<Cell> {
    let (left, top) = (-128 / height as i64, -(height as i64 / 2));
    let rows = digest.chunks(32 / height).zip(top..);
    let bytes = rows.flat_map(|(row, y)| {
        row.iter().rev().zip((left..).step_by(8)).map(move |(&byte, x)| (byte, x, y))
    });
    bytes.flat_map(|(byte, x, y)| row_of(byte.into(), x, y)).collect()
}

fn row_of(bits: u64, left: i64, y: i64) -> impl Iterator<Item = Cell> {
    set_bits(bits).map(move |x| Cell::new(left + i64::from(x), y))
}

/// Cell (x, y) is bit x of row y.
type Square = [u16; 16];

impl Layout {
    fn squares(&self, digest: &[u8; 32], soup: &str) -> Vec<Cell> {
        let Self { name, copies, is_folded, overlap } = *self;
        let mut square: Square =
            std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]));
        // Catagolue keeps this quirk for every seed but those of one version of apgsearch.
        if name == "C2_2" && !soup.starts_with("l_") {
            square = transposed(&square);
        }
        let mut other =
            if is_folded || copies == Copies::Spun { transposed(&square) } else { square };
        if is_folded {
            (square, other) = (spliced(&square, &other), spliced(&other, &square));
        }
        if copies != Copies::Spun {
            other = square;
        }

        // The first cell of the first row is (-16, -17).
        let mut rows = [0u32; 33];
        let mut place =
            |square: &Square, left: i64, top: i64, [is_mirrored, is_upturned]: [bool; 2]| {
                for (y, &row) in square.iter().enumerate() {
                    let row = if is_mirrored { row.reverse_bits() } else { row };
                    rows[top as usize + if is_upturned { 15 - y } else { y }] |=
                        u32::from(row) << left;
                }
            };
        let is_narrow = matches!(copies, Copies::One | Copies::Mirrored | Copies::Gutter(_));
        let (left, right) = (if is_narrow { 8 } else { 0 }, 16 - overlap[0]);
        let (top, bottom) = (1 + overlap[1], if copies == Copies::One { 9 } else { 17 });
        place(&square, left, bottom, [false, false]);
        if !is_narrow {
            place(&square, right, top, [true, true]);
        }
        if !matches!(copies, Copies::One | Copies::Turned) {
            let skew = if let Copies::Gutter(skew) = copies { skew } else { 0 };
            place(&other, left + skew, top, [false, true]);
        }
        if matches!(copies, Copies::Quartered | Copies::Spun) {
            place(&other, right, bottom, [true, false]);
        }
        rows.into_iter().zip(-17..).flat_map(|(row, y)| row_of(row.into(), -16, y)).collect()
    }
}

/// The mirror image in the diagonal from the top right.
fn transposed(square: &Square) -> Square {
    std::array::from_fn(|y| (0..16).map(|x| (square[15 - x] >> (15 - y) & 1) << x).sum())
}

/// `above` on and above that diagonal, and `below` under it.
fn spliced(above: &Square, below: &Square) -> Square {
    std::array::from_fn(|y| (above[y] & u16::MAX >> y) | (below[y] & !(u16::MAX >> y)))
}

//! Catagolue's soups.
//!
//! The SHA-256 of a soup's name is a square of 16 × 16 cells, two bytes to a row. A symmetry
//! places turned and mirrored copies of that square side by side. Each `i` before its name inflates
//! the soup, which makes every cell a block of 2 × 2.

use std::sync::LazyLock;

use sha2::{Digest, Sha256};
use vivarium_engine::pattern::set_bits;
use vivarium_engine::{Cell, Pattern};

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

    /// The soup whose name is `seed` followed by `suffix`.
    pub fn soup(self, seed: &str, suffix: &[u8]) -> Soup {
        let digest = Sha256::new().chain_update(seed).chain_update(suffix).finalize().into();
        let (layout, inflations) = (&LAYOUTS[usize::from(self.index)], self.inflations);
        let (words, row_words, corner) = match layout.copies {
            Copies::Strip(height) => {
                let corner = Cell::new(-128 / height as i64, -(height as i64 / 2));
                (strip(&digest, 8 / height), 8 / height, corner)
            }
            _ => (layout.squares(&digest, seed), 1, Cell::new(-16, -17)),
        };
        Soup { words, row_words, corner, inflations }
    }
}

/// Runs of 32 cells, each with its first cell in its lowest bit.
type Words = [u32; 33];

/// A soup, centred on the origin. A search makes millions, so it allocates nothing.
pub struct Soup {
    words: Words,
    /// How many words make a row.
    row_words: usize,
    /// Where the first word starts, before the soup is inflated.
    corner: Cell,
    inflations: u8,
}

impl Soup {
    /// Its live cells.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let Self { row_words, corner, inflations, .. } = *self;
        let places = self.words.iter().enumerate().flat_map(move |(at, &word)| {
            let (left, y) = (32 * (at % row_words) as i64, (at / row_words) as i64);
            set_bits(word.into()).map(move |x| (corner.x + left + i64::from(x), corner.y + y))
        });
        let side = 1 << inflations;
        places.flat_map(move |(x, y)| {
            (0..side * side).map(move |at| {
                Cell::new(side * x + (at & (side - 1)), side * y + (at >> inflations))
            })
        })
    }

    /// The same, as a pattern.
    pub fn pattern(&self) -> Pattern {
        Pattern::from_cells(self.cells()).expect("a soup is near the origin")
    }
}

/// Each row is one number, with its highest byte first. Bit x of it is the cell in column x.
fn strip(digest: &[u8; 32], row_words: usize) -> Words {
    let rows = digest.as_chunks::<4>().0.chunks(row_words);
    let mut words = rows.flat_map(|row| row.iter().rev()).map(|&bytes| u32::from_be_bytes(bytes));
    std::array::from_fn(|_| words.next().unwrap_or(0))
}

/// Cell (x, y) is bit x of row y.
type Square = [u16; 16];

impl Layout {
    fn squares(&self, digest: &[u8; 32], seed: &str) -> Words {
        let Self { name, copies, is_folded, overlap } = *self;
        let mut square: Square =
            std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]));
        // Catagolue keeps this quirk for every seed but those of one version of apgsearch.
        if name == "C2_2" && !seed.starts_with("l_") {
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
        rows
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

//! Catagolue's soups.
//!
//! The SHA-256 of a soup's name is a square of 16 × 16 cells, two bytes to a row. A symmetry
//! places turned and mirrored copies of that square side by side.

use std::fmt;
use std::io::Write;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use vivarium_engine::message::excerpt;
use vivarium_engine::pattern::cells_of;
use vivarium_engine::{Cell, Pattern};

use super::error::SearchError;

/// One of Catagolue's square symmetries, such as `C1` (none) or `D8_4`. It parses from its name.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Symmetry(u8);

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
}

struct Layout {
    name: &'static str,
    copies: Copies,
    /// Whether the square is first made symmetric about its diagonal.
    is_folded: bool,
    /// The columns and the rows that neighbouring copies share.
    overlap: [u32; 2],
}

const fn layout(name: &'static str, copies: Copies, is_folded: bool, overlap: [u32; 2]) -> Layout {
    Layout { name, copies, is_folded, overlap }
}

const LAYOUTS: [Layout; 16] = [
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
];

impl Symmetry {
    /// No symmetry.
    pub const C1: Self = Self(0);

    /// All sixteen, from `C1` to `D8_4`.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LAYOUTS.len() as u8).map(Self)
    }

    /// Catagolue's name for it.
    pub fn name(self) -> &'static str {
        LAYOUTS[usize::from(self.0)].name
    }
}

impl FromStr for Symmetry {
    type Err = SearchError;

    fn from_str(name: &str) -> Result<Self, SearchError> {
        Self::all().find(|known| known.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = Vec::from_iter(Self::all().map(Self::name)).join(", ");
            SearchError::UnknownSymmetry { name: excerpt(name), known }
        })
    }
}

impl TryFrom<String> for Symmetry {
    type Error = SearchError;

    fn try_from(name: String) -> Result<Self, SearchError> {
        name.parse()
    }
}

impl From<Symmetry> for String {
    fn from(symmetry: Symmetry) -> Self {
        symmetry.name().to_owned()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// Catagolue's soup whose name is `seed` followed by `index`, centred on the origin.
pub fn soup(seed: &str, index: u64, symmetry: Symmetry) -> Pattern {
    Soup::new(seed, index, symmetry).pattern()
}

/// Cell (x, y) is bit x of row y.
type Square = [u16; 16];

/// The 32 × 32 cells around the origin.
pub(super) struct Soup {
    rows: [u32; 32],
}

impl Soup {
    pub fn new(seed: &str, index: u64, symmetry: Symmetry) -> Self {
        let mut digits = [0; 20];
        let mut unused = &mut digits[..];
        write!(unused, "{index}").expect("an index has at most 20 digits");
        let length = 20 - unused.len();
        let digest = Sha256::new().chain_update(seed).chain_update(&digits[..length]).finalize();
        let mut square: Square =
            std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]));

        let Layout { name, copies, is_folded, overlap } = LAYOUTS[usize::from(symmetry.0)];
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

        let mut rows = [0; 32];
        let mut place =
            |square: &Square, left: u32, top: u32, [is_mirrored, is_upturned]: [bool; 2]| {
                for (y, &row) in square.iter().enumerate() {
                    let row = if is_mirrored { row.reverse_bits() } else { row };
                    rows[top as usize + if is_upturned { 15 - y } else { y }] |=
                        u32::from(row) << left;
                }
            };
        let (left, right) =
            (if matches!(copies, Copies::One | Copies::Mirrored) { 8 } else { 0 }, 16 - overlap[0]);
        let (top, bottom) = (overlap[1], if copies == Copies::One { 8 } else { 16 });
        place(&square, left, bottom, [false, false]);
        if !matches!(copies, Copies::One | Copies::Mirrored) {
            place(&square, right, top, [true, true]);
        }
        if !matches!(copies, Copies::One | Copies::Turned) {
            place(&other, left, top, [false, true]);
        }
        if matches!(copies, Copies::Quartered | Copies::Spun) {
            place(&other, right, bottom, [true, false]);
        }
        Self { rows }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        cells_of(Cell::new(-16, -16), &self.rows)
    }

    pub fn pattern(&self) -> Pattern {
        Pattern::from_cells(self.cells()).expect("a soup is near the origin")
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

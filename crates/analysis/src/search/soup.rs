//! The soups of a search, which are Catagolue's.

use std::fmt;
use std::io::Write;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use vivarium_engine::Pattern;
use vivarium_engine::message::excerpt;
use vivarium_formats::{Soup, SoupLayout};

use super::error::SearchError;

/// One of Catagolue's symmetries for a square grid, such as `C1` (none), `D8_4` or `8x32`. It parses
/// from its name. Each `i` before that, up to four, doubles the width and height of every cell.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Symmetry(SoupLayout);

impl Symmetry {
    /// No symmetry.
    pub const C1: Self = Self(SoupLayout::C1);

    /// The sixteen from `C1` to `D8_4`, three with a gutter, four strips, and the inflated `iC1`.
    pub fn all() -> impl Iterator<Item = Self> {
        SoupLayout::usual().map(Self)
    }

    /// Catagolue's name for it.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub(super) fn soup(self, seed: &str, index: u64) -> Soup {
        let mut digits = [0; 20];
        let mut unused = &mut digits[..];
        write!(unused, "{index}").expect("an index has at most 20 digits");
        let length = 20 - unused.len();
        self.0.soup(seed, &digits[..length])
    }
}

impl FromStr for Symmetry {
    type Err = SearchError;

    fn from_str(name: &str) -> Result<Self, SearchError> {
        SoupLayout::named(name).map(Self).ok_or_else(|| {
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
    symmetry.soup(seed, index).pattern()
}

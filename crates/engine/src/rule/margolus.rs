//! Margolus rules, which replace each block of 2 × 2 cells as a whole.
//!
//! Blocks start at even coordinates in even generations, and at odd ones in odd generations.

use std::fmt::{Display, Formatter, Result};

use super::binary::Background;

/// The result for each block, whose cells count NW 1, NE 2, SW 4 and SE 8.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Margolus([u8; 16]);

impl Margolus {
    /// What follows the `M` of `M0,8,4,…`, or the `MS,D` of MCell's `MS,D0;8;4;…`. Empty space must
    /// stay all dead or all alive.
    pub fn parse(list: &str) -> Option<Self> {
        let results = list.split([',', ';']).map(|it| it.parse::<u8>().ok().filter(|&it| it < 16));
        let results: [u8; 16] = results.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        matches!(results, [0, ..] | [15, .., 0 | 15]).then_some(Self(results))
    }

    /// The results for the cells as they are stored, in an even or odd generation.
    pub fn stored(self, is_odd: bool) -> [u8; 16] {
        let background = Background::of(self.0[0] == 15, self.0[15] == 15);
        let [now, next] = background.now_and_next(is_odd).map(|is_alive| 15 * u8::from(is_alive));
        std::array::from_fn(|block| self.0[block ^ usize::from(now)] ^ next)
    }
}

impl Display for Margolus {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        write!(formatter, "M{}", self.0.map(|block| block.to_string()).join(","))
    }
}

//! Margolus rules, which replace each block of 2 × 2 cells as a whole.
//!
//! Blocks start at even coordinates in even generations, and at odd ones in odd generations.
//! States above 1 are walls: a block that holds one stays as it is.

use std::fmt::{Display, Formatter, Result};

use super::binary::Background;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Margolus {
    /// The result for each block, whose cells count NW 1, NE 2, SW 4 and SE 8.
    results: [u8; 16],
    pub states: u16,
}

impl Margolus {
    /// What follows the `M` of `M0,8,4,…`, or the `MS,D` of MCell's `MS,D0;8;4;…`. Empty space must
    /// stay all dead or all alive. With walls, the number of states follows a slash.
    pub fn parse(text: &str) -> Option<Self> {
        let (list, states) = text.split_once('/').unwrap_or((text, "2"));
        let states = states.parse().ok().filter(|states| (2..=256).contains(states))?;
        let results = list.split([',', ';']).map(|it| it.parse::<u8>().ok().filter(|&it| it < 16));
        let results: [u8; 16] = results.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        matches!(results, [0, ..] | [15, .., 0 | 15]).then_some(Self { results, states })
    }

    /// Walls break up the background, so with them it is stored as it is.
    pub fn fills_space(self) -> bool {
        self.states > 2 && self.results[0] != 0
    }

    /// The results for the cells as they are stored, in an even or odd generation.
    pub fn stored(self, is_odd: bool) -> [u8; 16] {
        let is_born = self.results[0] == 15 && !self.fills_space();
        let background = Background::of(is_born, self.results[15] == 15);
        let [now, next] = background.now_and_next(is_odd).map(|is_alive| 15 * u8::from(is_alive));
        std::array::from_fn(|block| self.results[block ^ usize::from(now)] ^ next)
    }
}

impl Display for Margolus {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        write!(formatter, "M{}", self.results.map(|block| block.to_string()).join(","))?;
        if self.states > 2 { write!(formatter, "/{}", self.states) } else { Ok(()) }
    }
}

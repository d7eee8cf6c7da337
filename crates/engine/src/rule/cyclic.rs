//! Cyclic rules, as David Griffeath studied them: a cell moves on to the next state when enough of
//! its neighbours are in it, and the last state is followed by 0.

use std::fmt::{Display, Formatter, Result};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cyclic {
    pub range: u16,
    /// The neighbours that it takes.
    pub threshold: u16,
    pub states: u16,
    /// Whether the neighbourhood is a diamond, and not a square.
    pub is_diamond: bool,
}

impl Cyclic {
    /// Where a cell's neighbours are, to the right and down.
    pub fn offsets(self) -> impl Iterator<Item = (isize, isize)> {
        let range = self.range as isize;
        let square = (-range..=range).flat_map(move |dy| (-range..=range).map(move |dx| (dx, dy)));
        square.filter(move |&(dx, dy)| {
            (dx, dy) != (0, 0) && (!self.is_diamond || dx.abs() + dy.abs() <= range)
        })
    }
}

impl Display for Cyclic {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        let Self { range, threshold, states, is_diamond } = self;
        write!(
            formatter,
            "R{range}/T{threshold}/C{states}/N{}",
            if *is_diamond { 'N' } else { 'M' }
        )
    }
}

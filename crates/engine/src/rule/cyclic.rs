//! Cyclic rules, as David Griffeath studied them: a cell moves on to the next state when enough of
//! its neighbours are in it, and the last state is followed by 0.

use std::fmt::{Display, Formatter, Result};
use std::sync::Arc;

use super::definition::Family;
use super::mcell::Fields;
use super::ranged::Ranged;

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
    /// A rule such as `r2/t4/c5/nm`. After `/gh` (Greenberg and Hastings) only state 0 waits for its
    /// neighbours, which is Larger than Life without survival.
    pub(super) fn parse(text: &str) -> Option<Family> {
        let fields = Fields::split(text, '/', &["r", "t", "c", "n", "gh"])?;
        let range = fields.number("r", 1..=10, None)? as u16;
        let threshold = fields.number("t", 1..=440, None)? as u16;
        let states = fields.number("c", 2..=256, None)? as u16;
        let shape = Some(fields.text("n").unwrap_or("m")).filter(|it| ["m", "n"].contains(it))?;
        let cyclic = Self { range, threshold, states, is_diamond: shape == "n" };
        if fields.text("gh").is_none() {
            return Some(Family::Cyclic(cyclic));
        }
        let most = cyclic.offsets().count().max(threshold.into());
        let ranged = Ranged::parse(&format!("R{range},C{states},S,B{threshold}-{most},N{shape}"))?;
        Some(Family::Ranged(Arc::new(ranged)))
    }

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

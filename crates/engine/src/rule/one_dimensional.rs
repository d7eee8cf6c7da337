//! Rules for a single row of cells. Each generation is drawn below the one before.

use std::fmt::{Display, Formatter, Result};

use super::binary::decayed;
use crate::pattern::set_bits;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct OneDimensional {
    pub range: u16,
    pub states: u16,
    pub(super) outcomes: Outcomes,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Outcomes {
    /// Wolfram's number, as hexadecimal digits from the lowest: a bit for each arrangement of cells.
    Number(Vec<u8>),
    /// A bit for each count of live cells.
    Counts { counts_middle: bool, survivals: u32, births: u32 },
}

impl OneDimensional {
    /// The state of the cell below the middle of `above`, which are the cells within range.
    pub fn next_state(&self, above: &[u8]) -> u8 {
        match self.outcomes {
            Outcomes::Number(ref digits) => {
                let index = above.iter().fold(0, |index, &state| index << 1 | usize::from(state));
                digits[index / 4] >> (index % 4) & 1
            }
            Outcomes::Counts { counts_middle, survivals, births } => {
                let middle = above[above.len() / 2];
                let alive = above.iter().filter(|&&state| state == 1).count();
                let count = alive - usize::from(middle == 1 && !counts_middle);
                let counts = if middle == 0 { births } else { survivals };
                decayed(middle, counts >> count & 1 == 1, self.states)
            }
        }
    }

    /// Whether a cell is born below empty space.
    pub fn fills_space(&self) -> bool {
        self.next_state(&[0]) != 0
    }
}

impl Display for OneDimensional {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        let (range, states) = (self.range, if self.states > 2 { self.states } else { 0 });
        match self.outcomes {
            Outcomes::Number(ref digits) => {
                write!(formatter, "R{range},W")?;
                digits.iter().rev().try_for_each(|digit| write!(formatter, "{digit:X}"))
            }
            Outcomes::Counts { counts_middle, survivals, births } => {
                write!(formatter, "1-DTotalistic,R{range},C{states},M{}", u8::from(counts_middle))?;
                set_bits(survivals.into()).try_for_each(|count| write!(formatter, ",S{count}"))?;
                set_bits(births.into()).try_for_each(|count| write!(formatter, ",B{count}"))
            }
        }
    }
}

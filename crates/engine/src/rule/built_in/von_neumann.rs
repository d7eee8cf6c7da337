//! John von Neumann's rule of 29 states, in which a machine can build any other, and Renato
//! Nobili's of 32, in which signals can cross.
//!
//! | States | Are |
//! |---|---|
//! | 1 to 8 | a cell that is being built, one bit of its code at a time |
//! | 9 to 12, and excited 13 to 16 | ordinary arrows, which carry signals east, north, west and south |
//! | 17 to 20, and excited 21 to 24 | special arrows, which also destroy ordinary ones |
//! | 25 to 28 | a confluent cell, which joins, delays and splits signals |
//! | 29 to 31 | a crossing with a signal along the row, the column or both |

use crate::rule::table::Window;

const CONFLUENT: u8 = 25;
/// Where the neighbours are in a window, in the order of the arrows' directions.
const SIDES: [usize; 4] = [5, 1, 3, 7];

#[derive(Clone, Copy)]
struct Arrow {
    direction: usize,
    is_excited: bool,
    is_special: bool,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        let code = state.checked_sub(9).filter(|&code| code < 16)?;
        let direction = usize::from(code % 4);
        Some(Self { direction, is_excited: code & 4 != 0, is_special: code & 8 != 0 })
    }
}

/// The states of a cell's neighbours.
struct Around([u8; 4]);

impl Around {
    fn of(window: Window) -> Self {
        Self(SIDES.map(|place| window[place]))
    }

    /// The arrow on this side, if it points at the cell.
    fn feeder(&self, side: usize) -> Option<Arrow> {
        Arrow::of(self.0[side]).filter(|arrow| arrow.direction == (side + 2) % 4)
    }

    fn feeders(&self) -> impl Iterator<Item = Arrow> {
        (0..4).filter_map(|side| self.feeder(side))
    }

    /// Whether there is an arrow on this side that points elsewhere.
    fn is_outlet(&self, side: usize) -> bool {
        Arrow::of(self.0[side]).is_some() && self.feeder(side).is_none()
    }

    fn has_signal(&self, is_special: bool) -> bool {
        self.feeders().any(|arrow| arrow.is_excited && arrow.is_special == is_special)
    }

    /// Whether ordinary arrows feed the cell, and all of them are excited.
    fn is_unanimous(&self) -> bool {
        let mut ordinary = self.feeders().filter(|arrow| !arrow.is_special);
        self.has_signal(false) && ordinary.all(|arrow| arrow.is_excited)
    }

    fn excites_from(&self, side: usize) -> bool {
        match self.0[side] {
            27 | 28 | 31 => true,
            29 => side.is_multiple_of(2),
            30 => !side.is_multiple_of(2),
            _ => self.feeder(side).is_some_and(|arrow| arrow.is_excited),
        }
    }
}

pub fn original(window: Window) -> u8 {
    const BUILT: [u8; 9] = [11, 12, 17, 18, 19, 20, CONFLUENT, 9, 10];
    let (state, around) = (window[4], Around::of(window));
    match Arrow::of(state) {
        Some(arrow) if around.has_signal(!arrow.is_special) => 0,
        Some(arrow) => {
            let is_fed = (0..4).any(|side| side != arrow.direction && around.excites_from(side));
            state - 4 * u8::from(arrow.is_excited) + 4 * u8::from(is_fed)
        }
        None if state < CONFLUENT => {
            let code = 2 * state + u8::from(around.feeders().any(|arrow| arrow.is_excited));
            code.checked_sub(9).map_or(code, |built| BUILT[usize::from(built)])
        }
        None if around.has_signal(true) => 0,
        None => {
            CONFLUENT + 2 * u8::from(matches!(state, 26 | 28)) + u8::from(around.is_unanimous())
        }
    }
}

pub fn with_crossings(window: Window) -> u8 {
    let (state, around) = (window[4], Around::of(window));
    if state < CONFLUENT || around.has_signal(true) {
        return original(window);
    }
    // Whether a signal enters along an axis that has both an input and an output.
    let signal = |axis: usize| {
        let input = |side: usize| around.feeder(side).filter(|_| around.is_outlet(side ^ 2));
        let input = input(axis).or(input(axis + 2)).filter(|arrow| !arrow.is_special);
        input.map(|arrow| u8::from(arrow.is_excited))
    };
    match (signal(0), signal(1)) {
        (Some(0), Some(0)) => CONFLUENT,
        (Some(row), Some(column)) => 28 + row + 2 * column,
        _ if around.is_unanimous() || (0..4).any(|side| around.is_outlet(side)) => original(window),
        _ if state > 28 => CONFLUENT,
        _ => state,
    }
}

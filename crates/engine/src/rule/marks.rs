//! History, Super and Investigator: a two-state rule, with more states that mark cells.

use super::binary::Binary;
use super::table::Window;

/// Under History and Super, a wall is never born and kills the cells beside it.
pub const WALL: u8 = 6;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Marks {
    /// Odd states are alive. 2 is the trail of cells that have been, and 3 to 5 are marked.
    History,
    /// History, with more marks, and colours that pass from parents to children.
    Super,
    /// Fixed cells that count as alive or dead, or force births and deaths.
    Investigator,
}

/// A set of states, with a bit for each.
type States = u32;

const fn set(states: &[u8]) -> States {
    match states {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set(rest),
    }
}

const ODD: States = 0xaaaa_aaaa;

impl Marks {
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    pub fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    pub fn next_state(self, base: &Binary, window: Window) -> u8 {
        let neighbours = (0..9).filter(|&place| base.neighbourhood.has(place));
        let near = neighbours.fold(0, |near: States, place| near | 1 << window[place]);
        let lives_counting = |alive: States| {
            let bits = window.iter().fold(0, |bits, state| bits << 1 | (alive >> state & 1) as u16);
            base.lives_as_stored(bits, false)
        };
        match self {
            Self::History => history(window[4], near, lives_counting(ODD)),
            Self::Super => super_state(window[4], near, lives_counting(ODD)),
            Self::Investigator => investigator(window[4], near, lives_counting),
        }
    }
}

fn history(state: u8, near: States, lives: bool) -> u8 {
    match state {
        1 | 3 | 5 if lives && near & 1 << WALL == 0 => state,
        1 => 2,
        3 | 5 => 4,
        0 | 2 if lives => 1,
        4 if lives => 3,
        _ => state,
    }
}

fn super_state(state: u8, near: States, lives: bool) -> u8 {
    let is_near = |states: States| near & states != 0;
    let (is_alive, is_walled) = (state % 2 == 1, is_near(1 << WALL));
    match state {
        7 | 8 | 13.. if is_walled => 0,
        _ if is_alive && lives && !is_walled => state,
        5 => 4,
        13.. if is_alive => 0,
        _ if is_alive => state + 1,
        WALL => WALL,
        4 if lives => 3,
        8 if lives => 7,
        _ if lives => inherited(near & ODD),
        14 => 0,
        16 if is_near(ODD | set(&[14])) => 14,
        24 if is_near(ODD | set(&[14, 18])) => 18,
        18 if is_near(set(&[22])) => 22,
        22 if is_near(set(&[20])) => 20,
        20 if is_near(set(&[18])) => 18,
        _ => state,
    }
}

/// Under Super, the state of a cell that is born of these.
fn inherited(parents: States) -> u8 {
    let highest = parents.checked_ilog2().unwrap_or(0) as u8;
    match (highest, parents & !(1 << highest)) {
        (9.., 0) => highest,
        (13.., others) if others == set(&[3]) => highest,
        (9 | 11, others) if others == set(&[7]) => highest,
        _ if parents != 0 && parents & set(&[1, 3, 5, 9, 11]) == 0 => 13,
        _ => 1,
    }
}

fn investigator(state: u8, near: States, lives_counting: impl Fn(States) -> bool) -> u8 {
    const ALIVE: States = set(&[1, 2, 4, 6, 8, 10, 12, 15, 16]);
    let is_near = |states: &[u8]| near & set(states) != 0;
    match state {
        0 if is_near(&[8, 9, 12, 13, 14]) => 1,
        0 if is_near(&[15, 16]) && !is_near(&[1]) => 0,
        0 => lives_counting(ALIVE | set(&[17, 19])).into(),
        1 if is_near(&[2, 3, 6, 7, 14, 16]) => 0,
        1 => lives_counting(ALIVE | set(&[18, 20])).into(),
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        _ => state,
    }
}

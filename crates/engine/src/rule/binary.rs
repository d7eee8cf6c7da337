//! Two-state rules on a cell's nearest neighbours, which Generations and History build on too.

/// The bit of a 3 × 3 window that is the cell itself. From high to low, a window's nine bits are
/// NW N NE W C E SW S SE.
pub const CENTRE: u16 = 0b000_010_000;
const FULL: u16 = 0b111_111_111;

/// The cells that count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// All but the north-east and south-west.
    Hexagonal,
    /// The four that share an edge.
    VonNeumann,
}

impl Neighbourhood {
    /// The neighbours among nine bits, which from high to low are NW N NE W C E SW S SE.
    pub const fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// Whether the cell at this place of a 3 × 3 window, from 0 in reading order, is a neighbour.
    pub const fn has(self, place: usize) -> bool {
        self.mask() >> (8 - place) & 1 == 1
    }
}

/// The neighbour counts at which a cell is born and survives: bit n stands for n neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    /// The counts at which a dead cell is born.
    pub birth: u16,
    /// The counts at which a live cell survives.
    pub survival: u16,
}

/// What fills empty space. A cell is stored as alive where it differs from that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Background {
    Dead,
    /// Alive in every generation, the first included.
    Alive,
    /// Alive in odd generations.
    Flashing,
}

impl Background {
    pub fn of(is_empty_born: bool, does_full_survive: bool) -> Self {
        match (is_empty_born, does_full_survive) {
            (false, _) => Self::Dead,
            (true, true) => Self::Alive,
            (true, false) => Self::Flashing,
        }
    }

    pub fn alternates(self) -> bool {
        self == Self::Flashing
    }

    /// Whether it is alive in a generation, and in the next.
    pub fn now_and_next(self, is_odd: bool) -> [bool; 2] {
        match self {
            Self::Dead => [false; 2],
            Self::Alive => [true; 2],
            Self::Flashing => [is_odd, !is_odd],
        }
    }
}

/// The next state for each 3 × 3 window of two states.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Binary {
    /// One bit for each window: the next state of its centre.
    table: [u64; 8],
    /// The cells that it looks at.
    pub neighbourhood: Neighbourhood,
    /// Wolfram's number, if it was given by one.
    pub wolfram: Option<u8>,
}

impl Binary {
    /// B3/S23.
    pub fn life() -> Self {
        Self::totalistic(Counts { birth: 1 << 3, survival: 1 << 2 | 1 << 3 }, Neighbourhood::Moore)
    }

    /// The rule that only counts neighbours.
    pub fn totalistic(counts: Counts, neighbourhood: Neighbourhood) -> Self {
        Self::from_fn(neighbourhood, |window| {
            let allowed = if window & CENTRE == 0 { counts.birth } else { counts.survival };
            allowed >> (window & neighbourhood.mask()).count_ones() & 1 == 1
        })
    }

    /// A one-dimensional rule, whose generations pile up downward: no cell dies, and the three
    /// above a dead one decide its birth.
    pub fn wolfram(number: u8) -> Self {
        let lives = |window: u16| window & CENTRE != 0 || number >> (window >> 6) & 1 == 1;
        Self { wolfram: Some(number), ..Self::from_fn(Neighbourhood::Moore, lives) }
    }

    /// The rule with this next state for each window.
    pub fn from_fn(neighbourhood: Neighbourhood, lives: impl Fn(u16) -> bool) -> Self {
        let word =
            |word: usize| (0..64).map(|bit| u64::from(lives(word as u16 * 64 + bit)) << bit).sum();
        Self { table: std::array::from_fn(word), neighbourhood, wolfram: None }
    }

    /// Whether the centre of `window` is alive in the next generation.
    pub fn lives(&self, window: u16) -> bool {
        self.table[usize::from(window >> 6 & 7)] >> (window & 63) & 1 == 1
    }

    /// What fills empty space.
    pub fn background(&self) -> Background {
        Background::of(self.lives(0), self.lives(FULL))
    }

    /// Like `lives`, for cells that are stored relative to the background.
    pub fn lives_as_stored(&self, window: u16, is_odd: bool) -> bool {
        let [now, next] = self.background().now_and_next(is_odd);
        self.lives(if now { window ^ FULL } else { window }) ^ next
    }

    /// The rule that the stored cells follow in an even or odd generation.
    pub fn stored(&self, is_odd: bool) -> Self {
        match self.background() {
            Background::Dead => *self,
            _ => Self::from_fn(self.neighbourhood, |window| self.lives_as_stored(window, is_odd)),
        }
    }

    /// Whether History, Super or Investigator can be based on it.
    pub fn takes_marks(&self) -> bool {
        self.wolfram.is_none() && !self.background().alternates()
    }

    /// The rule as neighbour counts, unless it also depends on where the neighbours are.
    pub fn counts(&self) -> Option<Counts> {
        let mut counts = Counts { birth: 0, survival: 0 };
        for window in (0..512).filter(|&window| self.lives(window)) {
            let allowed =
                if window & CENTRE == 0 { &mut counts.birth } else { &mut counts.survival };
            *allowed |= 1 << (window & self.neighbourhood.mask()).count_ones();
        }
        (Self::totalistic(counts, self.neighbourhood).table == self.table).then_some(counts)
    }
}

/// The state after `state`, where cells that do not live on go through every higher state.
pub fn decayed(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

//! Which cells live and die, and on what shape of board.

mod display;
mod error;
mod grid;
mod isotropic;
mod map;
mod names;
mod parse;
mod stated;

pub use error::RuleError;
pub use grid::Grid;
pub use names::{PRESETS, Preset};
pub(crate) use stated::Stated;

/// The bit of a 3 × 3 window that is the cell itself. From high to low, a window's nine bits are
/// NW N NE W C E SW S SE.
pub(crate) const CENTRE: u16 = 0b000_010_000;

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
    /// The neighbours' bits in a window.
    pub(crate) const fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }
}

/// The neighbour counts at which a cell is born and survives: bit n stands for n neighbours.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

/// A two-state rule under which empty space stays empty, and the grid that it runs on.
///
/// ```
/// use vivarium::life::Rule;
///
/// let rule: Rule = "B3/S23".parse()?;
/// assert_eq!(rule, Rule::life());
///
/// let rule: Rule = "highlife:t64".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T64,64");
/// # Ok::<(), vivarium::life::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    /// One bit for each window: the next state of its centre.
    table: [u64; 8],
    neighbourhood: Neighbourhood,
    grid: Grid,
}

impl Rule {
    /// Conway's Life, B3/S23, on an endless board.
    pub fn life() -> Self {
        Self::totalistic(Counts { birth: 1 << 3, survival: 1 << 2 | 1 << 3 }, Neighbourhood::Moore)
    }

    /// The rule that counts neighbours, on an endless board. Birth on 0 is left out.
    #[doc(hidden)]
    pub fn totalistic(counts: Counts, neighbourhood: Neighbourhood) -> Self {
        Self::from_fn(neighbourhood, |window| {
            let allowed = if window & CENTRE == 0 { counts.birth & !1 } else { counts.survival };
            allowed >> (window & neighbourhood.mask()).count_ones() & 1 == 1
        })
    }

    /// The rule with this next state for each window, on an endless board.
    pub(crate) fn from_fn(neighbourhood: Neighbourhood, lives: impl Fn(u16) -> bool) -> Self {
        let word =
            |word: usize| (0..64).map(|bit| u64::from(lives(word as u16 * 64 + bit)) << bit).sum();
        Self { table: std::array::from_fn(word), neighbourhood, grid: Grid::ENDLESS }
    }

    /// The cells that count as neighbours.
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The shape of the board.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The same rule on another shape of board.
    pub fn with_grid(&self, grid: Grid) -> Self {
        Self { grid, ..self.clone() }
    }

    /// Whether the centre of `window` is alive in the next generation.
    #[doc(hidden)]
    pub fn lives(&self, window: u16) -> bool {
        self.table[usize::from(window >> 6 & 7)] >> (window & 63) & 1 == 1
    }

    /// The rule as neighbour counts, unless it also depends on where the neighbours are.
    #[doc(hidden)]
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

impl Default for Rule {
    fn default() -> Self {
        Self::life()
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Rule({self})")
    }
}

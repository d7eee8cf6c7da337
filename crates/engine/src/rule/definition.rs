//! A rule, and the families that rules come in.

use std::sync::Arc;

use super::binary::{Binary, Neighbourhood, decayed};
use super::cyclic::Cyclic;
use super::file::RuleFile;
use super::grid::Grid;
use super::margolus::Margolus;
use super::marks::Marks;
use super::one_dimensional::OneDimensional;
use super::ranged::Ranged;
use super::table::{Table, Window};
use crate::Pattern;

/// The side of the board for a rule that fills empty space, if none is given, and the longest.
const FILLED_SIDE: u32 = 256;
pub(super) const MAX_FILLED_SIDE: u32 = 4096;

/// How cells change from one generation to the next, and the grid that they are on.
///
/// ```
/// use vivarium_engine::Rule;
///
/// let rule: Rule = "B3/S23".parse()?;
/// assert_eq!(rule, Rule::life());
///
/// let rule: Rule = "highlife:t64".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T64,64");
///
/// let rule: Rule = "Brian's Brain".parse()?;
/// assert_eq!((rule.to_string().as_str(), rule.states()), ("/2/3", 3));
/// # Ok::<(), vivarium_engine::RuleError>(())
/// ```
///
/// On an endless board, empty space always stays empty. Where a two-state rule would fill it (B0),
/// cells are stored relative to that background, as in Golly. Those of MCell's rules that fill it
/// always have a bounded board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(super) family: Family,
    pub(super) grid: Grid,
    /// The file that the transitions or the looks come from.
    pub(super) file: Option<RuleFile>,
    /// Whether the rule alternates, and has been moved on to start with its second half.
    pub(super) is_odd: bool,
}

/// The kinds of rule, each with what defines it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Family {
    /// Two states and the nearest neighbours.
    Binary(Binary),
    /// A cell that does not survive goes through every higher state before it is gone.
    Generations(Binary, u16),
    /// History, Super or Investigator.
    Marked(Binary, Marks),
    /// Larger than Life or HROT.
    Ranged(Arc<Ranged>),
    /// Blocks of 2 × 2 cells.
    Margolus(Margolus),
    /// Each state gives way to the next.
    Cyclic(Cyclic),
    /// Each generation is a row.
    OneDimensional(OneDimensional),
    /// A rule file, a built-in rule, or one of MCell's.
    Table(Arc<Table>),
}

impl Family {
    /// The two-state rule that it is or is based on, as it is written.
    pub fn base(&self) -> Option<&Binary> {
        match self {
            Self::Binary(base) | Self::Generations(base, _) | Self::Marked(base, _) => Some(base),
            _ => None,
        }
    }
}

impl Rule {
    /// Conway's Life, B3/S23, on an endless board.
    pub fn life() -> Self {
        Self::new(Family::Binary(Binary::life()))
    }

    pub(super) fn new(family: Family) -> Self {
        Self { family, grid: Grid::ENDLESS, file: None, is_odd: false }
    }

    /// The number of states, from 2 to 256.
    pub fn states(&self) -> u16 {
        match &self.family {
            Family::Binary(_) => 2,
            Family::Margolus(margolus) => margolus.states,
            Family::Cyclic(cyclic) => cyclic.states,
            Family::OneDimensional(row) => row.states,
            Family::Generations(_, states) => *states,
            Family::Marked(_, marks) => marks.states(),
            Family::Ranged(ranged) => ranged.states,
            Family::Table(table) => table.states,
        }
    }

    /// How far off a cell's furthest neighbour is, in rows or in columns.
    pub fn range(&self) -> u16 {
        match &self.family {
            Family::Ranged(ranged) => ranged.range,
            Family::Cyclic(cyclic) => cyclic.range,
            Family::OneDimensional(row) => row.range,
            _ => 1,
        }
    }

    /// The cells that count as neighbours. For a longer range, it is the one most alike.
    pub fn neighbourhood(&self) -> Neighbourhood {
        match &self.family {
            Family::Binary(base) | Family::Generations(base, _) | Family::Marked(base, _) => {
                base.neighbourhood
            }
            Family::Ranged(ranged) => ranged.shape.likeness(),
            Family::Cyclic(Cyclic { is_diamond: true, .. }) => Neighbourhood::VonNeumann,
            Family::Margolus(_) | Family::Cyclic(_) | Family::OneDimensional(_) => {
                Neighbourhood::Moore
            }
            Family::Table(table) => table.neighbourhood,
        }
    }

    /// The shape of the board.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The same rule on another shape of board, or on the nearest that it runs on. Larger than Life
    /// and cyclic rules need sides of twice their range, Margolus rules need even ones, and a
    /// one-dimensional rule has no lowest row. None of those takes a twist. A rule that fills empty
    /// space needs sides of at most 4,096.
    pub fn with_grid(&self, grid: Grid) -> Self {
        let is_small =
            [grid.width(), grid.height()].iter().all(|it| (1..=MAX_FILLED_SIDE).contains(it));
        let grid = match grid {
            _ if is_small || !self.fills_space() => grid,
            Grid::ENDLESS => Grid::torus(FILLED_SIDE, FILLED_SIDE),
            _ => grid
                .untwisted(|side| if side == 0 { FILLED_SIDE } else { side.min(MAX_FILLED_SIDE) }),
        };
        let roomy = || grid.untwisted(|side| side.max(2 * u32::from(self.range())));
        let grid = match &self.family {
            Family::OneDimensional(_) if grid.width() == 0 => Grid::ENDLESS,
            Family::OneDimensional(_) => Grid::shaped(roomy().shape(), roomy().width(), 0),
            Family::Ranged(_) | Family::Cyclic(_) if grid.is_bounded() => roomy(),
            Family::Margolus(_) if grid.wraps() => {
                grid.untwisted(|side| side.saturating_add(1) & !1)
            }
            _ => grid,
        };
        Self { grid, ..self.clone() }
    }

    /// The rule file that it comes from, if any.
    pub fn file(&self) -> Option<&RuleFile> {
        self.file.as_ref()
    }

    /// Whether it is a History or Super rule, under which the odd states are alive and the others
    /// only mark cells.
    pub fn has_marks(&self) -> bool {
        matches!(self.family, Family::Marked(_, Marks::History | Marks::Super))
    }

    /// The History rule on this one, if it has two states and can have one.
    pub fn with_history(&self) -> Option<Self> {
        let Family::Binary(base) = self.family else { return None };
        let family = Family::Marked(base, Marks::History);
        base.takes_marks().then(|| Self { family, ..self.clone() })
    }

    /// The rule that a History or Super rule is based on. Any other is unchanged.
    pub fn without_marks(&self) -> Self {
        match self.family {
            Family::Marked(base, _) if self.has_marks() => {
                Self::new(Family::Binary(base)).with_grid(self.grid)
            }
            _ => self.clone(),
        }
    }

    /// The population of `pattern`: under History and Super the cells in odd states, and otherwise
    /// all that are not in state 0.
    pub fn population_of(&self, pattern: &Pattern) -> u128 {
        if self.has_marks() { pattern.odd_population() } else { pattern.population() }
    }

    /// The cells that `population_of` counts, all in state 1.
    pub fn live_cells(&self, pattern: &Pattern) -> Pattern {
        pattern.map_states(|state| if self.has_marks() { state & 1 } else { 1 })
    }

    /// `pattern` without the cells that are off the grid, and with state 1 for any state that the
    /// rule lacks.
    pub(crate) fn fit(&self, pattern: &Pattern) -> Pattern {
        self.with_known_states(&pattern.cropped(self.grid.area()))
    }

    /// The two-state rule that decides births and survivals in this generation, as cells are stored.
    pub(crate) fn base(&self) -> Option<Binary> {
        Some(self.family.base()?.stored(self.is_odd))
    }

    /// The state after this generation of the cell in the middle of `window`. It is not for
    /// the families that need to know more.
    pub(crate) fn next_state(&self, window: Window) -> u8 {
        let lives = |base: &Binary| {
            let bits = window.iter().fold(0, |bits, &state| bits << 1 | u16::from(state == 1));
            base.lives_as_stored(bits, self.is_odd)
        };
        match &self.family {
            Family::Binary(base) => lives(base).into(),
            Family::Generations(base, states) => decayed(window[4], lives(base), *states),
            Family::Marked(base, marks) => marks.next_state(base, window),
            Family::Table(table) => table.next_state(window),
            _ => unreachable!("{self} has no window of 3 × 3"),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::life()
    }
}

impl From<Binary> for Rule {
    fn from(binary: Binary) -> Self {
        Self::new(Family::Binary(binary))
    }
}

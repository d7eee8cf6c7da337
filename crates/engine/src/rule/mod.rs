//! Which cells live and die, and on what shape of board.

mod binary;
mod built_in;
mod display;
mod error;
mod file;
mod grid;
mod isotropic;
mod looks;
mod map;
pub(crate) mod margolus;
pub(crate) mod marks;
mod names;
mod notation;
mod parse;
mod presets;
pub(crate) mod ranged;
mod table;
mod turning;

use std::sync::Arc;

pub use binary::{Binary, CENTRE, Counts, Neighbourhood};
pub use error::{RuleError, RuleFileError};
pub use file::{MAX_RULE_FILE_BYTES, RuleFile};
pub use grid::{Grid, Shape};
pub use looks::StateName;
use margolus::Margolus;
use marks::Marks;
pub use parse::FindFile;
pub use presets::{Group, PRESETS, Preset, Start};
use ranged::Ranged;
use table::Table;
pub use table::{Symmetry, Window};

use super::Pattern;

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
/// Empty space always stays empty. Where a rule would fill it (B0), cells are stored relative to
/// that background, as in Golly.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    family: Family,
    grid: Grid,
    /// The file that the transitions or the looks come from.
    file: Option<RuleFile>,
    /// Whether the rule alternates, and has been moved on to start with its second half.
    is_odd: bool,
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
    /// A rule file or a built-in rule.
    Table(Arc<Table>),
}

impl Rule {
    /// Conway's Life, B3/S23, on an endless board.
    pub fn life() -> Self {
        Self::new(Family::Binary(Binary::life()))
    }

    fn new(family: Family) -> Self {
        Self { family, grid: Grid::ENDLESS, file: None, is_odd: false }
    }

    /// The number of states, from 2 to 256.
    pub fn states(&self) -> u16 {
        match &self.family {
            Family::Binary(_) | Family::Margolus(_) => 2,
            Family::Generations(_, states) => *states,
            Family::Marked(_, marks) => marks.states(),
            Family::Ranged(ranged) => ranged.states,
            Family::Table(table) => table.states,
        }
    }

    /// How far off a cell's furthest neighbour is, in rows or in columns.
    pub fn range(&self) -> u16 {
        if let Family::Ranged(ranged) = &self.family { ranged.range } else { 1 }
    }

    /// The cells that count as neighbours. For a longer range, it is the one most alike.
    pub fn neighbourhood(&self) -> Neighbourhood {
        match &self.family {
            Family::Binary(base) | Family::Generations(base, _) | Family::Marked(base, _) => {
                base.neighbourhood
            }
            Family::Ranged(ranged) => ranged.shape.likeness(),
            Family::Margolus(_) => Neighbourhood::Moore,
            Family::Table(table) => table.neighbourhood,
        }
    }

    /// The shape of the board.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The same rule on another shape of board, or on the nearest that it runs on. Larger than Life
    /// needs sides of twice its range, and Margolus rules need even ones. Neither takes a twist.
    pub fn with_grid(&self, grid: Grid) -> Self {
        let grid = match &self.family {
            Family::Ranged(ranged) if grid.is_bounded() => {
                grid.untwisted(|side| side.max(2 * u32::from(ranged.range)))
            }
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
        match &self.family {
            Family::Binary(base) | Family::Generations(base, _) | Family::Marked(base, _) => {
                Some(base.stored(self.is_odd))
            }
            _ => None,
        }
    }

    /// The state after this generation of the cell in the middle of `window`. It is not for
    /// Larger than Life or Margolus rules, which need to know more.
    pub(crate) fn next_state(&self, window: Window) -> u8 {
        let lives = |base: &Binary| {
            let bits = window.iter().fold(0, |bits, &state| bits << 1 | u16::from(state == 1));
            base.lives_as_stored(bits, self.is_odd)
        };
        match &self.family {
            Family::Binary(base) => lives(base).into(),
            Family::Generations(base, _) if window[4] <= 1 && lives(base) => 1,
            Family::Generations(..) if window[4] == 0 => 0,
            Family::Generations(_, states) => ((u16::from(window[4]) + 1) % states) as u8,
            Family::Marked(base, marks) => marks.next_state(base, window),
            Family::Table(table) => table.next_state(window),
            Family::Ranged(_) | Family::Margolus(_) => {
                unreachable!("{self} has no window of 3 × 3")
            }
        }
    }
}

// What Vivarium's own crates need to know of a rule.
#[doc(hidden)]
impl Rule {
    /// The two-state rule that counts neighbours, on an endless board.
    pub(crate) fn totalistic(counts: Counts, neighbourhood: Neighbourhood) -> Self {
        Self::new(Family::Binary(Binary::totalistic(counts, neighbourhood)))
    }

    /// The Generations rule with these counts and from 3 to 256 states, without birth on 0. With
    /// fewer states, it is the two-state rule.
    pub fn generations(counts: Counts, neighbourhood: Neighbourhood, states: u16) -> Self {
        if states <= 2 {
            return Self::totalistic(counts, neighbourhood);
        }
        let base = Binary::totalistic(Counts { birth: counts.birth & !1, ..counts }, neighbourhood);
        Self::new(Family::Generations(base, states.min(256)))
    }

    /// The rule as neighbour counts, if it is a two-state or Generations rule that does not also
    /// depend on where the neighbours are.
    pub fn counts(&self) -> Option<Counts> {
        match &self.family {
            Family::Binary(base) | Family::Generations(base, _) => base.counts(),
            _ => None,
        }
    }

    /// What kind of rule it is.
    pub fn family(&self) -> &Family {
        &self.family
    }

    /// The memory that its file and its table take.
    pub fn memory_bytes(&self) -> usize {
        self.file.as_ref().map_or(0, RuleFile::memory_bytes)
    }

    /// `pattern` with state 1 for any state that the rule lacks.
    pub fn with_known_states(&self, pattern: &Pattern) -> Pattern {
        pattern.map_states(|state| if u16::from(state) < self.states() { state } else { 1 })
    }

    /// Whether files spell its cells as states, even if there are only two, as Golly needs.
    pub fn has_state_cells(&self) -> bool {
        self.states() > 2 || matches!(self.family, Family::Table(_))
    }

    /// A pattern of this rule as one of `other`. Marks and dying cells that `other` has no states
    /// for are dropped, and other such cells get state 1.
    pub fn convert(&self, pattern: &Pattern, other: &Self) -> Pattern {
        pattern.map_states(|state| match u16::from(state) < other.states() {
            true if self.has_marks() == other.has_marks() && self.fades() == other.fades() => state,
            _ if self.has_marks() => state & 1,
            _ if self.fades() => u8::from(state == 1),
            true if !other.has_marks() => state,
            _ => 1,
        })
    }

    /// The pattern and rule without their marks, unless there is a wall among those. Only walls
    /// change what the live cells do.
    pub fn flatten(&self, pattern: &Pattern) -> Option<(Pattern, Self)> {
        let has_walls = || pattern.state_counts().contains_key(&marks::WALL);
        (self.has_marks() && !has_walls()).then(|| (self.live_cells(pattern), self.without_marks()))
    }

    /// The same, or both as they are. A trail would keep a spaceship from ever repeating.
    pub fn for_analysis(&self, pattern: &Pattern) -> (Pattern, Self) {
        self.flatten(pattern).unwrap_or_else(|| (pattern.clone(), self.clone()))
    }

    /// Whether even and odd generations are stepped differently.
    pub fn alternates(&self) -> bool {
        match &self.family {
            Family::Binary(binary) => binary.background().alternates(),
            Family::Ranged(ranged) => ranged.background().alternates(),
            Family::Margolus(_) => true,
            _ => false,
        }
    }

    /// The rule that does from generation 0 what this one does from `generation`. It is for running
    /// a board that has been taken out of its run, and is never to be stored.
    pub fn at(&self, generation: u128) -> Self {
        Self { is_odd: self.is_odd ^ (generation % 2 == 1 && self.alternates()), ..self.clone() }
    }

    /// Whether it alternates, and starts with its second half.
    pub fn is_odd(&self) -> bool {
        self.is_odd
    }

    /// The rule itself, if it has two states and a range of 1, and empty space truly stays empty.
    pub fn as_plain(&self) -> Option<&Binary> {
        let Family::Binary(binary) = &self.family else { return None };
        Some(binary).filter(|binary| !binary.lives(0))
    }

    /// Whether the states above 1 are the stages of a cell that is dying.
    pub fn fades(&self) -> bool {
        matches!(self.family, Family::Generations(..) | Family::Ranged(_))
    }

    /// Like `parse`, where a name may be that of a rule file.
    pub fn parse_with_files(text: &str, find: FindFile) -> Result<Self, RuleError> {
        parse::parse(text, find)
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

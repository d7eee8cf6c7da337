//! What Vivarium's own crates need to know of a rule. It is no part of the stable interface.

use super::binary::{Binary, Counts, Neighbourhood};
use super::definition::{Family, Rule};
use super::error::RuleError;
use super::file::RuleFile;
use super::parse::FindFile;
use super::table::Kind;
use super::{marks, parse};
use crate::{Limit, Pattern, Rect};

#[doc(hidden)]
impl Rule {
    /// The Generations rule with these counts and from 3 to 256 states, without birth on 0. With
    /// fewer states, it is the two-state rule.
    pub fn generations(counts: Counts, neighbourhood: Neighbourhood, states: u16) -> Self {
        if states <= 2 {
            return Binary::totalistic(counts, neighbourhood).into();
        }
        let base = Binary::totalistic(Counts { birth: counts.birth & !1, ..counts }, neighbourhood);
        Self::new(Family::Generations(base, states.min(256)))
    }

    /// This two-state or Generations rule, with other births and survivals.
    pub fn with_base(&self, base: Binary) -> Self {
        let family = match self.family {
            Family::Generations(_, states) => Family::Generations(base, states),
            _ => Family::Binary(base),
        };
        Self::new(family).with_grid(self.grid)
    }

    /// This Margolus rule with up to 256 `states`, of which those above 1 are walls.
    pub fn with_walls(&self, states: u16) -> Self {
        let Family::Margolus(mut margolus) = self.family else { return self.clone() };
        margolus.states = states.clamp(2, 256);
        Self::new(Family::Margolus(margolus)).with_grid(self.grid)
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
        match &self.family {
            Family::Generations(..) | Family::Ranged(_) | Family::OneDimensional(_) => true,
            Family::Table(table) => table.kind == Kind::Fading,
            _ => false,
        }
    }

    /// Whether cells appear in empty space. Its board is then bounded.
    pub fn fills_space(&self) -> bool {
        match &self.family {
            Family::Table(table) => table.next_state([0; 9]) != 0,
            Family::Margolus(margolus) => margolus.fills_space(),
            Family::OneDimensional(row) => row.fills_space(),
            _ => false,
        }
    }

    /// Fails if it fills empty space. Analysis takes an empty board to stay empty.
    pub fn check_has_objects(&self) -> Result<(), Limit> {
        if self.fills_space() { Err(Limit::FillsSpace) } else { Ok(()) }
    }

    /// Whether a cell at the edge of its plane sees its own state beyond it.
    pub(crate) fn repeats_edges(&self) -> bool {
        let is_plane = self.grid.is_bounded() && !self.grid.wraps();
        is_plane
            && matches!(&self.family, Family::Table(table) if table.kind == Kind::RepeatingEdges)
    }

    /// Like `Pattern::random`, except that a cyclic rule gets all of its states, equally often.
    pub fn soup(&self, area: Rect, density: f64, seed: u64) -> Result<Pattern, Limit> {
        match self.family {
            Family::Cyclic(cyclic) => Pattern::random_states(area, cyclic.states, seed),
            _ => Pattern::random(area, density, seed),
        }
    }

    /// Like `parse`, where a name may be that of a rule file.
    pub fn parse_with_files(text: &str, find: FindFile) -> Result<Self, RuleError> {
        parse::parse(text, find)
    }
}

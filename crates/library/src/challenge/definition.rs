//! What a challenge holds, and which edits it allows.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use vivarium_engine::annotations::Annotation;
use vivarium_engine::puzzle::Puzzle;
use vivarium_engine::{Pattern, Rect, Rule, StateName};

/// One puzzle. A built-in one's text is English; translations are looked up by `id`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    /// The key of the best score. For a built-in one, it is the file's name without its number.
    pub id: String,
    /// Its title.
    pub name: String,
    /// The group that it is listed in.
    pub level: Level,
    /// The rule, with its grid.
    pub rule: Rule,
    /// Cells that are there from the start and cannot be removed or changed.
    pub given: Pattern,
    /// What is drawn over the board.
    pub annotations: Vec<Annotation>,
    /// Its task, area, goal and solution, which can also be read as the challenge's own fields.
    pub puzzle: Puzzle,
}

impl Deref for Challenge {
    type Target = Puzzle;

    fn deref(&self) -> &Puzzle {
        &self.puzzle
    }
}

/// The group that a challenge is listed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    /// A first step in the rules.
    Lesson,
    /// It takes some thought.
    Puzzle,
    /// No common object wins it.
    Hard,
    /// WireWorld, from easy to hard.
    Circuit,
    /// Played with a tray of parts.
    Machine,
    /// Made by a player.
    Own,
}

/// Why an edit is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A cell is outside the area.
    Outside,
    /// It would change a given cell.
    Given,
    /// It would add too many cells.
    OverBudget,
    /// The level is played with the parts in its tray, and nothing else.
    PartsOnly,
}

/// The state of an electron's head in WireWorld.
pub(super) const HEAD: u8 = 1;

/// The state that is wire, under WireWorld.
pub fn wire(rule: &Rule) -> Option<u8> {
    let highest = (rule.states() - 1) as u8;
    (rule.state_name(highest) == StateName::Wire).then_some(highest)
}

impl Challenge {
    /// Checks that the player may add all of `cells`.
    pub fn allows(&self, cells: &Pattern) -> Result<(), Refusal> {
        if self.table().is_some() && !cells.is_empty() {
            Err(Refusal::PartsOnly)
        } else if !cells.intersection(&self.given).is_empty() {
            Err(Refusal::Given)
        } else if cells.cropped(self.area) != *cells {
            Err(Refusal::Outside)
        } else if cells.population() > self.budget.into() {
            Err(Refusal::OverBudget)
        } else {
            Ok(())
        }
    }

    /// The board at generation 0. The player's cells are wire under a rule that has it, and
    /// otherwise in state 1.
    pub fn board_with(&self, added: &Pattern) -> Pattern {
        let state = wire(&self.rule).unwrap_or(1);
        added.map_states(|_| state).union(&self.given)
    }

    /// The part of an edit, from the board `before` to the board `after`, that may go ahead.
    /// Given cells stay and cells outside the area are dropped; if nothing is left, it says why.
    pub fn vet(&self, before: &Pattern, after: &Pattern) -> Result<Pattern, Refusal> {
        if self.table().is_some() {
            return Err(Refusal::PartsOnly);
        }
        let added = after.cropped(self.area).difference(&self.given);
        self.allows(&added)?;
        let allowed = self.board_with(&added);
        if allowed != *before || after == before {
            Ok(allowed)
        } else if after.difference(before).is_empty() {
            Err(Refusal::Given)
        } else {
            Err(Refusal::Outside)
        }
    }

    /// The smallest rectangle that shows the whole puzzle.
    pub fn bounds(&self) -> Rect {
        [self.given.bounds(), self.goal.bounds()].into_iter().flatten().fold(self.area, Rect::union)
    }

    /// From one to three stars for a winning score.
    pub fn stars(&self, score: u32) -> usize {
        self.scoring.stars(score, self.score)
    }
}

//! A pattern with everything that is saved beside it.

use serde::{Deserialize, Serialize};

use super::Camera;
use super::annotations::{Markup, Script};
use super::paste::Paste;
use super::puzzle::Puzzle;
use super::{Limit, Pattern, Rule};

/// What every file format and share link is read into and written from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// Any text; empty if the scene has no name.
    pub name: String,
    /// Who made or found the pattern.
    pub author: String,
    /// Comments, one to a line.
    pub description: String,
    /// Words to find the scene by, such as `spaceship`.
    pub tags: Vec<String>,
    /// When the pattern was found.
    pub year: Option<u32>,
    /// What the pattern is known to do.
    pub behaviour: Option<Behaviour>,
    /// The rule, with its grid.
    pub rule: Rule,
    /// The generation that `pattern` shows.
    pub generation: u128,
    /// Where to look; `None` fits the pattern.
    pub camera: Option<Camera>,
    /// Generations a second. Infinity means as fast as possible.
    pub speed: Option<f64>,
    /// The live cells.
    pub pattern: Pattern,
    /// Its annotations and its tour.
    pub markup: Markup,
    /// How it plays by itself.
    pub script: Script,
    /// The puzzle that it sets, whose given cells are `pattern`.
    pub puzzle: Option<Box<Puzzle>>,
    /// Whether it came from someone else's file or link. No format holds this.
    pub is_foreign: bool,
}

impl Scene {
    /// An unnamed scene of Conway's Life at generation 0.
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, ..Self::default() }
    }

    /// Whether it has annotations, a tour or a script.
    pub fn is_scripted(&self) -> bool {
        !self.markup.is_empty() || self.script != Script::default()
    }

    /// The generation from which the rule alone moves the board, which must come `within` so many.
    pub fn end_of_pastes(&self, within: u128) -> Result<u128, Limit> {
        let (pastes, limit) = (self.script.pastes.iter(), self.generation.saturating_add(within));
        if pastes.clone().any(|paste| paste.next_after(limit).is_some()) {
            return Err(Limit::StillPasting);
        }
        Ok(pastes.filter_map(|paste| paste.last_by(limit)).fold(self.generation, u128::max))
    }

    /// The pastes that are still to come, with generations counted from the scene's.
    pub fn pastes_from_now(&self) -> Result<Vec<Paste>, Limit> {
        self.script.pastes.iter().filter_map(|it| it.since(self.generation).transpose()).collect()
    }

    /// Whether the numbers in its markup and script make sense, and none of them passes a limit.
    pub fn is_within_limits(&self) -> bool {
        self.markup.is_usable() && self.script.is_usable()
    }
}

/// What a pattern does when it is left to run. Periods and lifespans are in generations, and a
/// pattern that travels moves `dx` cells to the right and `dy` down in each period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described above")]
pub enum Behaviour {
    /// It never changes.
    Still,
    /// It repeats in place.
    Oscillator { period: u64 },
    /// It repeats in another place.
    Spaceship { period: u64, dx: i64, dy: i64 },
    /// It settles after `lifespan`, with `population` cells.
    Methuselah { lifespan: u64, population: u64 },
    /// Its last cell is gone at `lifespan`.
    Vanishes { lifespan: u64 },
    /// It stays in place and sends out spaceships.
    Gun { period: u64 },
    /// It travels and leaves something behind.
    Puffer { period: u64, dx: i64, dy: i64 },
    /// It grows for ever in some other way.
    Grows,
}

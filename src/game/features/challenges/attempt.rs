//! The challenge being played, and how far the player has got with it.

use bevy::prelude::*;
use vivarium_engine::parts::Parts;
use vivarium_engine::{Camera, Pattern, Scene};
use vivarium_library::challenge::{Challenge, Goal, Trial, Verdict};

use crate::game::core::{Tool, Translations, Workspace};
use crate::game::features::drawing::Brush;

/// What the player can ask of the challenges.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Starts the built-in challenge with this index.
    Enter(usize),
    /// Shows the hint, and after that one more cell of the solution.
    Hint,
    /// Shows the last generations before a loss again, slowly.
    Replay,
    Leave,
}

/// Starts a challenge, with some of the player's cells `added` already.
#[derive(Event, Clone)]
pub struct Begin {
    pub challenge: Challenge,
    pub origin: Origin,
    pub added: Pattern,
}

/// Where a challenge comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// The built-in ones, at this index.
    BuiltIn(usize),
    /// The daily puzzle with this number.
    Daily(u32),
    /// A file, a link or a saved scene.
    Scene(Box<Scene>),
    /// The editor. Its author has yet to prove that it can be solved.
    Draft,
}

/// The challenge being played. There is no such resource in the sandbox.
#[derive(Resource)]
pub struct Attempt {
    pub challenge: Challenge,
    pub verdict: Option<Verdict>,
    pub origin: Origin,
    /// The player's cells, as they were when the board was last at generation 0.
    pub added: Pattern,
    /// The same for their parts, in a level that is built of those.
    pub parts: Parts,
    pub(super) trial: Option<Trial>,
    pub hints: usize,
    /// The generation that decided a loss, and the cells that were wrong in it.
    pub wrong: Option<(u128, Pattern)>,
    pub(super) replay: Option<Replay>,
    pub(super) sandbox: Setup,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Replay {
    Rewinding,
    Playing,
}

/// How the player had things in the sandbox.
#[derive(Clone, Copy)]
pub(super) struct Setup {
    pub camera: Camera,
    pub speed: f64,
    pub tool: Tool,
    pub brush: Brush,
}

impl Attempt {
    /// A prediction is compared with the next generation, and never run.
    pub(super) fn is_prediction(&self) -> bool {
        matches!(self.challenge.goal, Goal::Predict { .. })
    }

    /// The text, and then half of the solution.
    pub(super) fn has_more_hints(&self) -> bool {
        match self.challenge.table() {
            Some(table) => self.hints <= table.machine.len().div_ceil(2),
            None => self.hints as u128 <= self.challenge.solution.population() / 2,
        }
    }

    /// At generation 0, notes the player's cells and forgets the last run.
    pub(super) fn note_cells(&mut self, workspace: &Workspace) {
        if workspace.generation() == 0 && self.replay.is_none() {
            self.parts.clone_from(&workspace.details().markup.parts);
            let added = workspace.pattern().difference(&self.challenge.given);
            if added != self.added || !self.is_prediction() {
                (self.added, self.trial, self.verdict, self.wrong) = (added, None, None, None);
            }
        }
    }

    pub(super) fn start_trial(&mut self) {
        if self.trial.is_none() {
            self.trial = match self.challenge.table() {
                Some(_) => Trial::of_machine(&self.challenge, &self.parts).ok(),
                None => Trial::new(&self.challenge, &self.added).ok(),
            };
        }
    }
}

/// A challenge's name (`part` is empty), `-task` or `-hint` in the player's language.
pub fn text(translations: &Translations, challenge: &Challenge, part: &str) -> String {
    translations.find(&format!("puzzle-{}{part}", challenge.id), &[]).unwrap_or_else(
        || match part {
            "-task" => challenge.task.clone(),
            "-hint" => challenge.hint.clone(),
            _ => challenge.name.clone(),
        },
    )
}

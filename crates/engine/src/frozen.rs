//! A board that can be read and edited while its engine is elsewhere.

use crate::engine::{Engine, Status, View};
use crate::{Pattern, Rule};

pub struct Frozen {
    pub pattern: Pattern,
    pub work: Pattern,
    /// The live cells, which take a while to count under a rule with marks.
    pub population: u128,
    /// The engine's, when it was last seen.
    pub status: Status,
    /// An engine to step with next, and its rule at the generation that it holds.
    pub spare: Option<(Box<dyn Engine>, Rule)>,
}

impl View for Frozen {
    fn snapshot(&mut self) -> Pattern {
        self.pattern.clone()
    }

    fn work(&mut self) -> Pattern {
        self.work.clone()
    }
}

pub enum Cells {
    Running(Box<dyn Engine>),
    Frozen(Box<Frozen>),
}

impl Cells {
    pub fn view(&mut self) -> &mut dyn View {
        match self {
            Self::Running(engine) => engine.view(),
            Self::Frozen(frozen) => &mut **frozen,
        }
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Running(engine) => engine.status(),
            Self::Frozen(frozen) => frozen.status,
        }
    }
}

//! What can be known about a board without holding it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use vivarium_engine::timeline::{Details, Sample, Timeline};
use vivarium_engine::{EngineKind, Options, Pattern, Rule, Statistics};

/// A state of the board on show. Two are equal only if the cells are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    /// Counts the boards that have been put on show.
    board: u64,
    /// Counts the edits that were made, undone, replayed or jumped over.
    interventions: u64,
    cells: u64,
}

impl Revision {
    pub(crate) fn of(timeline: &Timeline, board: u64) -> Self {
        Self { board, interventions: timeline.interventions(), cells: timeline.revision() }
    }

    /// Whether no other board has taken this one's place between the two.
    pub fn is_same_board(self, other: Self) -> bool {
        self.board == other.board
    }

    /// Whether the rule alone leads from one to the other.
    pub fn is_same_run(self, other: Self) -> bool {
        (self.board, self.interventions) == (other.board, other.interventions)
    }
}

/// The board on show at one moment. It is cheap to clone.
#[derive(Clone)]
pub struct Snapshot {
    /// Everything but the cells.
    pub summary: Summary,
    /// The cells.
    pub pattern: Pattern,
}

/// A [`Snapshot`] without its cells, which are dear to copy out of a large engine.
#[derive(Clone, Default)]
pub struct Summary {
    /// The state that it is of.
    pub revision: Revision,
    /// The generation, population and so on.
    pub statistics: Statistics,
    /// The rule.
    pub rule: Rule,
    /// The scene's name, author and so on.
    pub details: Arc<Details>,
    /// The run's first generation, and the furthest that it has reached.
    pub span: (u128, u128),
    /// The generations at which the cells or the rule were changed.
    pub marks: Arc<[u128]>,
    /// Populations from across the span.
    pub populations: Arc<[Sample]>,
    /// Whether there is a change to undo.
    pub can_undo: bool,
    /// Whether there is an undo to take back.
    pub can_redo: bool,
    /// The engine that was asked for, and its limits.
    pub options: Options,
    /// The engine that is doing the work.
    pub engine_at_work: EngineKind,
}

impl Summary {
    pub(crate) fn of(timeline: &Timeline, board: u64) -> Self {
        let simulation = timeline.simulation();
        Self {
            revision: Revision::of(timeline, board),
            statistics: simulation.statistics(),
            rule: simulation.rule().clone(),
            details: timeline.details().clone(),
            span: timeline.span().into_inner(),
            marks: timeline.marks().collect(),
            populations: timeline.populations().into(),
            can_undo: timeline.can_undo(),
            can_redo: timeline.can_redo(),
            options: simulation.options().clone(),
            engine_at_work: simulation.engine_at_work(),
        }
    }

    /// The generation.
    pub fn generation(&self) -> u128 {
        self.statistics.generation
    }
}

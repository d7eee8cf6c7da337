//! An object seen on the board, and keeping track of it as time moves.

use vivarium_analysis::{ApgcodeEncoder, Identity, Object, emitter_at, locate};
use vivarium_engine::{Cell, JobContext, Pattern, Rect, Rule};
use vivarium_runtime::Task;

use crate::game::core::{Tool, ToolKind, View, Workspace};
use crate::game::features::selection;

/// The "What is this?" tool.
pub const INSPECT: Tool = Tool { id: "inspect", kind: ToolKind::Points };

/// An object is looked for within this many cells.
const SURROUNDINGS: u64 = 96;

#[derive(Clone)]
pub struct Sighting {
    pub identity: Identity,
    pub rule: Rule,
    object: Object,
    generation: u128,
}

impl Sighting {
    /// Starts to look for the object at `cell` or just beside it, if anything there is alive.
    pub fn search(workspace: &Workspace, view: &View, cell: Cell) -> Option<Task<Option<Self>>> {
        let spot = Rect::new(cell, cell);
        let board = workspace.cells_around(spot.grown(SURROUNDINGS));
        let (board, plain) = workspace.rule_now().for_analysis(&board);

        let nearest = selection::nearest(&board.cropped(spot.grown(slack(view))), cell)?;
        let (rule, generation) = (workspace.rule().clone(), workspace.generation());
        Some(Task::spawn(async move |cx: &JobContext| {
            // A gun's own blocks and sparks repeat by themselves, so the gun comes first.
            let (object, identity) = match emitter_at(&board, &plain, nearest, cx).await {
                Some(engine) => engine,
                None => {
                    let object = locate(&board, &plain, nearest, cx).await?;
                    let identity = object.identity(&ApgcodeEncoder::new(&plain));
                    (object, identity)
                }
            };
            Some(Self { identity, object, rule, generation })
        }))
    }

    /// The object's cells and their bounds now, unless it has been broken or erased.
    pub fn trace(&self, workspace: &Workspace) -> Option<(Pattern, Rect)> {
        let time = workspace.generation().checked_signed_diff(self.generation)?;
        let bounds = self.object.bounds_at(time)?;
        let cells = self.object.pattern_at(time);
        let whole = self.rule == *workspace.rule()
            && cells.difference(&workspace.cells_around(bounds)).is_empty();
        whole.then_some((cells, bounds))
    }
}

/// How many cells the pointer may miss by.
pub fn slack(view: &View) -> u64 {
    selection::slack(view).max(2)
}

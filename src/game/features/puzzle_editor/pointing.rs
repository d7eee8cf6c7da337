//! Marking the area and the goal on the board.

use bevy::prelude::*;
use vivarium_engine::puzzle::{Goal, Puzzle};
use vivarium_engine::{Cell, Pattern, Rect};
use vivarium_library::challenge::limits::{MAX_AREA_SIDE, MAX_BUDGET};

use super::draft::Draft;
use crate::game::core::{Stroke, Tool, ToolKind, ToolStroke, Workspace};
use crate::game::features::drawing::Brush;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(mark);
}

pub const AREA: Tool = Tool { id: "draft-mark-area", kind: ToolKind::Places };
pub const TARGET: Tool = Tool { id: "draft-mark-target", kind: ToolKind::Places };
pub const RINGS: Tool = Tool { id: "draft-mark-rings", kind: ToolKind::Places };
pub const CROSSES: Tool = Tool { id: "draft-mark-crosses", kind: ToolKind::Places };
/// For a step that has nothing to point at, so that a stray click changes nothing.
pub const IDLE: Tool = Tool { id: "hand", kind: ToolKind::Pans };

/// The tools that mark a goal.
pub fn tools_for(goal: &Goal) -> &'static [Tool] {
    match goal {
        Goal::Reach { .. } => &[TARGET],
        Goal::Become { .. } => &[RINGS],
        Goal::Signal { .. } => &[TARGET, CROSSES],
        _ => &[],
    }
}

struct Drag {
    start: Cell,
    end: Cell,
    /// Whether it takes rings or crosses away.
    erases: bool,
    before: Puzzle,
}

fn mark(
    stroke: On<ToolStroke>,
    mut drag: Local<Option<Drag>>,
    mut draft: ResMut<Draft>,
    workspace: Res<Workspace>,
) {
    let ToolStroke(tool, stroke) = *stroke;
    if ![AREA, TARGET, RINGS, CROSSES].contains(&tool) || workspace.in_challenge() {
        return;
    }
    let puzzle = &mut draft.puzzle;
    let (drag, from) = match (stroke, &mut *drag) {
        (Stroke::Press(cell), slot) => {
            let erases = marked(&mut puzzle.goal).is_some_and(|cells| cells.contains(cell));
            (slot.insert(Drag { start: cell, end: cell, erases, before: puzzle.clone() }), cell)
        }
        (Stroke::Drag(cell), Some(drag)) if cell != drag.end => {
            let from = std::mem::replace(&mut drag.end, cell);
            (drag, from)
        }
        (Stroke::Drag(_), _) => return,
        (Stroke::Release | Stroke::Cancel, slot) => {
            if let Some(drag) = slot.take().filter(|_| stroke == Stroke::Cancel) {
                *puzzle = drag.before;
            }
            return;
        }
    };

    match (tool, &mut puzzle.goal) {
        // It takes a drag to replace the area: a click is more likely a slip.
        (AREA, _) if stroke == Stroke::Press(drag.start) => {}
        (AREA, _) => puzzle.area = drag.rect(),
        (TARGET, Goal::Reach { target, .. }) => *target = drag.rect(),
        (TARGET, Goal::Signal { target, .. }) => *target = drag.end,
        (_, goal) => {
            let line = Brush::default().line(from, drag.end, workspace.rule());
            let (Some(cells), Some(Ok(line))) = (marked(goal), line) else { return };
            let after = if drag.erases { cells.difference(&line) } else { cells.union(&line) };
            if drag.erases || after.population() <= MAX_BUDGET.into() {
                *cells = after;
            }
        }
    }
}

impl Drag {
    /// The rectangle that it spans, as far as an area may reach.
    fn rect(&self) -> Rect {
        let reach = Rect::new(self.start, self.start).grown(MAX_AREA_SIDE - 1);
        Rect::new(self.start, self.end).intersection(reach).unwrap_or(reach)
    }
}

fn marked(goal: &mut Goal) -> Option<&mut Pattern> {
    match goal {
        Goal::Become { cells, .. } | Goal::Signal { forbidden: cells, .. } => Some(cells),
        _ => None,
    }
}

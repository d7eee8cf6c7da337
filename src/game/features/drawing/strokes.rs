//! Turning strokes into cells.

use bevy::prelude::*;

use super::brush::Brush;
use crate::game::core::{
    Edit, Editor, GameSystems, Gui, Overlays, Stroke, Theme, Tool, ToolKind, ToolStroke, Tools,
    View,
};
use crate::life::{Cell, Pattern, Rect};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drawing>()
        .add_observer(draw)
        .add_systems(Update, preview.in_set(GameSystems::Overlay));
}

pub const PENCIL: Tool = Tool { id: "pencil", kind: ToolKind::Draws };
pub const ERASER: Tool = Tool { id: "eraser", kind: ToolKind::Draws };
pub const LINE: Tool = Tool { id: "line", kind: ToolKind::Draws };
pub const RECTANGLE: Tool = Tool { id: "rectangle", kind: ToolKind::Draws };

#[derive(Resource, Default)]
struct Drawing(Option<Drag>);

struct Drag {
    start: Cell,
    end: Cell,
    erases: bool,
    /// Whether the stroke has an undo step yet, for the rest of it to join.
    has_changed_cells: bool,
    /// The line or rectangle, which reaches the board only on release.
    shape: Pattern,
}

fn draw(
    stroke: On<ToolStroke>,
    mut drawing: ResMut<Drawing>,
    mut editor: Editor,
    brush: Res<Brush>,
) {
    let ToolStroke(tool, stroke) = *stroke;
    let (drag, from) = match (stroke, &mut drawing.0) {
        _ if !tool.draws() => return,
        (Stroke::Press(cell), slot) => {
            let erases = tool == ERASER || (tool == PENCIL && editor.pattern().contains(cell));
            (
                slot.insert(Drag {
                    start: cell,
                    end: cell,
                    erases,
                    has_changed_cells: false,
                    shape: Pattern::new(),
                }),
                cell,
            )
        }
        (Stroke::Drag(cell), Some(drag)) if cell != drag.end => {
            let from = std::mem::replace(&mut drag.end, cell);
            (drag, from)
        }
        (Stroke::Drag(_), _) => return,
        (Stroke::Release, slot) => {
            if let Some(drag) = slot.take().filter(|drag| !drag.shape.is_empty()) {
                editor.edit(|_| Ok(Edit::adding(drag.shape)));
            }
            return;
        }
        (Stroke::Cancel, slot) => {
            if slot.take().is_some_and(|drag| drag.has_changed_cells) {
                editor.undo();
            }
            return;
        }
    };

    let covered = match tool {
        RECTANGLE => Some(brush.rectangle(Rect::new(drag.start, drag.end))),
        LINE => brush.line(drag.start, drag.end),
        _ => brush.line(from, drag.end),
    };
    let Some(covered) = covered else { return editor.notices.say("zoom-in-to-draw", &[]) };
    if matches!(tool, LINE | RECTANGLE) {
        drag.shape = editor.notices.check(covered).unwrap_or_default();
    } else {
        let edit = if drag.erases { Edit::removing } else { Edit::adding };
        drag.has_changed_cells |=
            editor.edit_or_amend(drag.has_changed_cells, |_| covered.map(edit));
    }
}

/// Shows the shape being dragged out, or else where the brush would land.
fn preview(
    drawing: Res<Drawing>,
    tools: Res<Tools>,
    brush: Res<Brush>,
    gui: Res<Gui>,
    view: Res<View>,
    theme: Res<Theme>,
    mut overlays: ResMut<Overlays>,
) {
    if let Some(drag) = &drawing.0 {
        overlays.add(&drag.shape, theme.cell.gamma_multiply(0.7));
    } else if let Some(point) = gui.hover.filter(|_| tools.active().draws()) {
        let cell = view.cell_from_screen(point);
        if let Some(Ok(dab)) = brush.line(cell, cell) {
            overlays.add(&dab, theme.text.gamma_multiply(if theme.dark { 0.06 } else { 0.25 }));
        }
    }
}

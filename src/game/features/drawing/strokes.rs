//! Turning strokes into cells.

use bevy::prelude::*;
use vivarium_engine::{Cell, Pattern, Rect};
use vivarium_runtime::{Command, Edit};

use super::brush::{Brush, keep_axes_in_view};
use super::ink::Ink;
use crate::game::core::{
    Editor, GameSystems, Gui, Notices, Overlays, Replaced, Stroke, Theme, TooSmallToDraw, Tool,
    ToolKind, ToolStroke, Tools, Transport, View, Workspace,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drawing>()
        .add_observer(draw)
        .add_observer(|_: On<Replaced>, mut drawing: ResMut<Drawing>| drawing.0 = None)
        .add_observer(|_: On<TooSmallToDraw>, mut notices: Notices| {
            notices.say("too-small-to-draw", &[])
        })
        .add_systems(Update, preview.in_set(GameSystems::Overlay).after(keep_axes_in_view));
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
    /// The timeline's branch that the stroke has begun, once it has changed a cell.
    branch: Option<u64>,
    /// The line or rectangle, which reaches the board only on release.
    shape: Pattern,
}

fn draw(
    stroke: On<ToolStroke>,
    mut drawing: ResMut<Drawing>,
    mut editor: Editor,
    mut brush: ResMut<Brush>,
    ink: Res<Ink>,
) {
    let ToolStroke(tool, stroke) = *stroke;
    if !matches!(stroke, Stroke::Drag(_)) {
        brush.is_down = tool.draws() && matches!(stroke, Stroke::Press(_));
    }
    let (drag, from) = match (stroke, &mut drawing.0) {
        _ if !tool.draws() => return,
        (Stroke::Press(cell), slot) => {
            let erases =
                tool == ERASER || (tool == PENCIL && editor.pattern().state(cell) == ink.state);
            let centre = brush.centre;
            brush.centre_on(centre);
            let drag = Drag { start: cell, end: cell, erases, branch: None, shape: Pattern::new() };
            (slot.insert(drag), cell)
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
        (Stroke::Cancel, _) => return drawing.cancel(&mut editor),
    };

    let covered = match tool {
        RECTANGLE => Some(brush.rectangle(Rect::new(drag.start, drag.end), editor.rule())),
        LINE => brush.line(drag.start, drag.end, editor.rule()),
        _ => brush.line(from, drag.end, editor.rule()),
    };
    let Some(covered) = covered else {
        editor.notices.say("zoom-in-to-draw", &[]);
        return drawing.cancel(&mut editor);
    };
    let covered = covered.map(|cells| cells.map_states(|_| ink.state));
    if matches!(tool, LINE | RECTANGLE) {
        drag.shape = editor.notices.check(covered).unwrap_or_default();
    } else {
        let edit = if drag.erases { Edit::removing } else { Edit::adding };
        if let Some(cells) = editor.notices.check(covered) {
            editor.amend(&mut drag.branch, edit(cells));
        }
    }
}

impl Drawing {
    /// Ends the stroke, and leaves no trace of it.
    fn cancel(&mut self, editor: &mut Editor) {
        if let Some(branch) = self.0.take().and_then(|drag| drag.branch) {
            let now = editor.generation();
            editor.apply(Command::Retract(branch));
            // That has gone back to when the stroke began.
            if editor.generation() < now {
                editor.commands.trigger(Transport::CatchUp(now));
            }
        }
    }
}

/// Shows the shape being dragged out, or else where the brush would land.
fn preview(
    drawing: Res<Drawing>,
    tools: Res<Tools>,
    brush: Res<Brush>,
    gui: Res<Gui>,
    view: Res<View>,
    (theme, ink, workspace): (Res<Theme>, Res<Ink>, Res<Workspace>),
    mut overlays: ResMut<Overlays>,
) {
    if let Some(drag) = &drawing.0 {
        let colour = theme.states(workspace.rule())[usize::from(ink.state)];
        overlays.add(&drag.shape, colour.gamma_multiply(0.7));
    } else if let Some(point) = gui.hover.filter(|_| tools.active().draws() && !tools.pans(&view)) {
        let cell = view.cell_from_screen(point);
        if let Some(Ok(dab)) = brush.line(cell, cell, workspace.rule()) {
            overlays.add(&dab, theme.text.gamma_multiply(if theme.dark { 0.06 } else { 0.25 }));
        }
    }
}

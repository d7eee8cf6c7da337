//! The pencil, eraser, line and rectangle.

use bevy::prelude::*;

use super::{Stamp, Stroke, Tool, ToolStroke, Tools};
use crate::game::board::Overlays;
use crate::game::camera::View;
use crate::game::theme::Theme;
use crate::game::toasts::Notices;
use crate::game::ui::Gui;
use crate::game::{GameSystems, Life};
use crate::life::{Cell, Limit, Pattern, Rect};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drawing>()
        .add_observer(draw)
        .add_systems(Update, preview.in_set(GameSystems::Overlay));
}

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
    mut life: ResMut<Life>,
    tools: Res<Tools>,
    mut notices: Notices,
) {
    let ToolStroke(tool, stroke) = *stroke;
    let (drag, from) = match (stroke, &mut drawing.0) {
        _ if !tool.draws() => return,
        (Stroke::Press(cell), slot) => {
            let erases =
                tool == Tool::Eraser || (tool == Tool::Pencil && life.pattern().contains(cell));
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
                life.change(false, &mut notices, |board| Ok(board.union(&drag.shape)));
            }
            return;
        }
        (Stroke::Cancel, slot) => {
            if slot.take().is_some_and(|drag| drag.has_changed_cells) {
                notices.check(life.undo());
            }
            return;
        }
    };

    let covered = match tool {
        Tool::Rectangle => Some(tools.brush.rectangle(Rect::new(drag.start, drag.end))),
        Tool::Line => tools.brush.line(drag.start, drag.end),
        _ => tools.brush.line(from, drag.end),
    };
    let Some(covered) = covered else { return notices.say("zoom-in-to-draw", &[]) };
    if matches!(tool, Tool::Line | Tool::Rectangle) {
        drag.shape = notices.check(covered).unwrap_or_default();
    } else {
        let revision = life.revision();
        life.change(drag.has_changed_cells, &mut notices, |board| -> Result<_, Limit> {
            Ok(if drag.erases { board.difference(&covered?) } else { board.union(&covered?) })
        });
        drag.has_changed_cells |= life.revision() != revision;
    }
}

/// Shows the shape being dragged out, or else where the brush would land.
fn preview(
    drawing: Res<Drawing>,
    tools: Res<Tools>,
    stamp: Res<Stamp>,
    gui: Res<Gui>,
    view: Res<View>,
    theme: Res<Theme>,
    mut overlays: ResMut<Overlays>,
) {
    if let Some(drag) = &drawing.0 {
        overlays.add(&drag.shape, theme.cell.gamma_multiply(0.7));
    } else if let Some(point) = gui.hover.filter(|_| tools.tool.draws() && !stamp.is_floating()) {
        let cell = view.cell_from_screen(point);
        if let Some(Ok(dab)) = tools.brush.line(cell, cell) {
            overlays.add(&dab, theme.text.gamma_multiply(if theme.dark { 0.06 } else { 0.25 }));
        }
    }
}

//! The editor: drawing, selecting and stamping. There is no edit mode, and all of it works while
//! the board runs.

mod brush;
mod drawing;
mod ghost;
mod selection;
mod stamp;

use bevy::prelude::*;

use super::actions::Action;
use crate::life::Cell;
pub use brush::{Brush, Symmetry};
pub use ghost::Ghost;
pub use selection::{Deselect, Selection};
pub use stamp::Stamp;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>().add_observer(route);
    app.add_plugins((drawing::plugin, selection::plugin, stamp::plugin, ghost::plugin));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Pencil,
    Eraser,
    Line,
    Rectangle,
    Select,
    Inspect,
    Hand,
}

impl Tool {
    pub fn draws(self) -> bool {
        matches!(self, Self::Pencil | Self::Eraser | Self::Line | Self::Rectangle)
    }
}

/// A part of a drag with the left button or one finger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Press(Cell),
    Drag(Cell),
    Release,
    /// The drag turned out to be the start of a pinch, or was called off.
    Cancel,
}

#[derive(Resource, Default)]
pub struct Tools {
    pub tool: Tool,
    pub brush: Brush,
}

/// A stroke, for the tool that is to handle it. While a stamp floats, tools get none.
#[derive(Event)]
pub struct ToolStroke(pub Tool, pub Stroke);

/// Some actions go to the stamp if one is floating, and otherwise to a tool or the selection.
fn route(
    action: On<Action>,
    mut tools: ResMut<Tools>,
    stamp: Res<Stamp>,
    view: Res<super::camera::View>,
    mut commands: Commands,
) {
    match *action {
        Action::UseTool(tool) => {
            commands.trigger(ToolStroke(tools.tool, Stroke::Release));
            commands.trigger(stamp::Handle::Drop);
            tools.tool = tool;
        }
        Action::SetBrush(size) => tools.brush.size = size.clamp(1, Brush::LARGEST),
        Action::SetSymmetry(symmetry) => {
            tools.brush = Brush { symmetry, centre: view.uncovered().centre(), ..tools.brush };
        }
        Action::Stamp(_) => commands.trigger(ToolStroke(tools.tool, Stroke::Release)),
        Action::Stroke(stroke) if stamp.is_floating() => {
            commands.trigger(stamp::Handle::Stroke(stroke))
        }
        Action::Turn(transform) if stamp.is_floating() => {
            commands.trigger(stamp::Handle::Turn(transform))
        }
        Action::Nudge(x, y) if stamp.is_floating() => commands.trigger(stamp::Handle::Nudge(x, y)),
        Action::Cancel if stamp.is_floating() => commands.trigger(stamp::Handle::Drop),
        Action::Stroke(stroke) => commands.trigger(ToolStroke(tools.tool, stroke)),
        Action::Turn(transform) => commands.trigger(selection::Rearrange::Turn(transform)),
        Action::Nudge(x, y) => commands.trigger(selection::Rearrange::Move(x.into(), y.into())),
        Action::Cancel => {
            commands.trigger(ToolStroke(tools.tool, Stroke::Cancel));
            commands.trigger(selection::Deselect);
        }
        _ => {}
    }
}

//! Which tool gets the pointer's strokes. There is no edit mode: every tool works while the board
//! runs.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::commands::{Command, Place};
use super::escape::AddEscape;
use crate::life::Cell;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>()
        .add_observer(choose)
        .add_observer(route)
        .on_escape(|world| world.resource::<Tools>().is_pressed, Stroke::Cancel);
}

/// A tool. Its feature declares it as a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tool {
    /// The id of the command that chooses it.
    pub id: &'static str,
    pub kind: ToolKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ToolKind {
    /// It paints or erases cells.
    Draws,
    /// It marks an area, or puts something in place.
    Places,
    /// It asks about the board.
    #[default]
    Points,
    /// It moves the view, and gets no strokes.
    Pans,
}

impl Tool {
    /// The command that chooses it, with a button at `rank` in the tool strip.
    pub fn command(self, icon: &'static str, key: Key, rank: u8) -> Command {
        Command::new(self.id, icon, UseTool(self))
            .key(key)
            .at(Place::Tools, rank)
            .on_when(move |world| world.resource::<Tools>().chosen == self)
    }

    pub fn draws(self) -> bool {
        self.kind == ToolKind::Draws
    }
}

#[derive(Resource, Default)]
pub struct Tools {
    pub chosen: Tool,
    /// A tool that has the pointer for a while, as a floating stamp does.
    pub temporary: Option<Tool>,
    is_pressed: bool,
}

impl Tools {
    /// The tool that gets strokes.
    pub fn active(&self) -> Tool {
        self.temporary.unwrap_or(self.chosen)
    }
}

#[derive(Event, Clone, Copy)]
pub struct UseTool(pub Tool);

/// A part of a drag with the left button or one finger.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Press(Cell),
    Drag(Cell),
    Release,
    /// The drag turned out to be the start of a pinch, or was called off.
    Cancel,
}

/// A stroke, with the tool that is to handle it.
#[derive(Event)]
pub struct ToolStroke(pub Tool, pub Stroke);

fn choose(tool: On<UseTool>, mut tools: ResMut<Tools>, mut commands: Commands) {
    commands.trigger(ToolStroke(tools.chosen, Stroke::Release));
    (tools.chosen, tools.is_pressed) = (tool.0, false);
}

fn route(stroke: On<Stroke>, mut tools: ResMut<Tools>, mut commands: Commands) {
    tools.is_pressed = match *stroke {
        Stroke::Press(_) => true,
        Stroke::Drag(_) => tools.is_pressed,
        Stroke::Release | Stroke::Cancel => false,
    };
    commands.trigger(ToolStroke(tools.active(), *stroke));
}

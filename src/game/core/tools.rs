//! Which tool gets the pointer's strokes. There is no edit mode: every tool works while the board
//! runs.

use bevy::prelude::*;
use bevy_egui::egui::Key;
use vivarium_engine::Cell;
use vivarium_viewer::{Follow, Following, Look, View};

use super::commands::{Command, Place};
use super::escape::AddEscape;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>()
        .init_resource::<InLesson>()
        .add_observer(choose)
        .add_observer(route)
        .add_observer(hold_view)
        .add_observer(|look: On<Look>, mut tools: ResMut<Tools>| {
            tools.paused_follow.take_if(|_| *look != Look::Stop);
        })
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
    /// The same, for a view that is drawn in place of the board.
    Orbits,
}

impl Tool {
    /// The command that chooses it, with a button at `rank` in the tool strip.
    pub fn command(self, icon: &'static str, key: Key, rank: u8) -> Command {
        self.unplaced_command(icon).key(key).at(Place::Tools, rank)
    }

    /// The same, for a tool that the strip does not show.
    pub fn unplaced_command(self, icon: &'static str) -> Command {
        Command::new(self.id, icon, UseTool(self))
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
    /// Play waits while this is set, so that cells which are being dragged stay as they are.
    pub holds_play: bool,
    is_pressed: bool,
    /// What the camera is to follow again once the stroke is over.
    paused_follow: Option<Follow>,
}

impl Tools {
    /// The tool that gets strokes.
    pub fn active(&self) -> Tool {
        self.temporary.unwrap_or(self.chosen)
    }

    /// Whether a drag moves the view. With a tool that draws, it does where cells are too small to
    /// be told apart.
    pub fn pans(&self, view: &View) -> bool {
        matches!(self.active().kind, ToolKind::Pans | ToolKind::Orbits)
            || (self.active().draws() && view.scale() > 0)
    }

    pub fn hides_board(&self) -> bool {
        self.active().kind == ToolKind::Orbits
    }
}

/// A condition for what draws on the board.
pub fn board_is_shown(tools: Res<Tools>) -> bool {
    !tools.hides_board()
}

/// While this holds, the bars leave out what a lesson does not use.
#[derive(Resource, Default)]
pub struct InLesson(pub bool);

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

/// Asks the temporary tool to finish its work where it is, as a click would.
#[derive(Event, Clone, Copy)]
pub struct Confirm;

/// A click with a tool that draws, where it only pans.
#[derive(Event, Clone, Copy)]
pub struct TooSmallToDraw;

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

/// A view that moved by itself would drag the board along under a tool that is held still.
fn hold_view(
    stroke: On<ToolStroke>,
    mut tools: ResMut<Tools>,
    mut following: ResMut<Following>,
    mut commands: Commands,
) {
    match *stroke {
        ToolStroke(tool, Stroke::Press(_)) if tool.kind != ToolKind::Points => {
            tools.paused_follow = following.0.or(tools.paused_follow);
            commands.trigger(Look::Stop);
        }
        ToolStroke(_, Stroke::Release | Stroke::Cancel) => {
            following.0 = following.0.or(tools.paused_follow.take());
        }
        _ => {}
    }
}

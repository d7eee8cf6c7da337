//! Keeping the action on screen when the board changes under the camera.

use bevy::prelude::*;
use vivarium_engine::{Camera, Rect};
use vivarium_runtime::TabCommand;
use vivarium_viewer::{LEGIBLE, Motion, Spread};

use crate::game::core::{
    ChangeBoard, ChangeTabs, Follow, Following, Look, Replaced, Stroke, Summary, View, Workspace,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<AutoFrame>()
        .add_observer(note_change)
        .add_observer(note_look)
        .add_observer(|_: On<Stroke>, mut auto_frame: ResMut<AutoFrame>| auto_frame.let_go())
        .add_observer(|change: On<ChangeTabs>, mut auto_frame: ResMut<AutoFrame>| {
            auto_frame.is_fresh |= *change == ChangeTabs(TabCommand::New);
        })
        .add_observer(|replaced: On<Replaced>, mut auto_frame: ResMut<AutoFrame>| {
            auto_frame.let_go();
            auto_frame.is_fresh |= !replaced.is_opened;
        });
}

#[derive(Resource, Default)]
pub(super) struct AutoFrame {
    change: Option<Change>,
    spread: Spread,
    /// The view was chosen for the board as it once was, and the player has not touched it since.
    is_fitted: bool,
    /// A board has been cleared or added, and has the view of the one before.
    is_fresh: bool,
}

impl AutoFrame {
    fn let_go(&mut self) {
        (self.spread.0, self.is_fitted) = (None, false);
    }
}

/// A change whose result has yet to be looked at.
#[derive(Clone, Copy)]
enum Change {
    Reset,
    UndoOrRedo,
    /// A board with a view that may have been chosen on another screen.
    Import(Camera),
}

fn note_change(change: On<ChangeBoard>, mut auto_frame: ResMut<AutoFrame>) {
    auto_frame.change = match &*change {
        ChangeBoard::Reset | ChangeBoard::Restart => Some(Change::Reset),
        ChangeBoard::Undo | ChangeBoard::Redo => Some(Change::UndoOrRedo),
        ChangeBoard::Import(scene) => scene.camera.map(Change::Import),
        _ => auto_frame.change,
    };
}

fn note_look(look: On<Look>, mut auto_frame: ResMut<AutoFrame>, workspace: Res<Workspace>) {
    auto_frame.change.take_if(|_| matches!(*look, Look::Frame(_)));
    auto_frame.spread = Spread::after(*look, workspace.timeline());
    auto_frame.is_fitted = auto_frame.spread.0.is_some()
        || matches!(*look, Look::Fit | Look::Reveal(_) | Look::ToggleFollow);
}

pub(super) fn keep_in_view(
    mut auto_frame: ResMut<AutoFrame>,
    mut motion: ResMut<Motion>,
    workspace: Res<Workspace>,
    mut commands: Commands,
    (view, following): (Res<View>, Res<Following>),
    last_frame: Res<Summary>,
) {
    if !view.is_laid_out {
        return;
    }
    if std::mem::take(&mut auto_frame.is_fresh)
        && view.zoom() < LEGIBLE
        && workspace.comparison().is_none()
        && workspace.is_empty()
    {
        // There is nothing to see from afar, and no way to draw.
        motion.jump_to(Rect::new((0, 0), (0, 0)), View::default().zoom());
        auto_frame.is_fitted = true;
    }
    let change = auto_frame.change.take().filter(|_| following.0 != Some(Follow::Pattern));
    let is_lost = || {
        let cells = workspace.pattern();
        !cells.is_empty() && cells.cropped(view.uncovered()).is_empty()
    };
    let starts_afresh = match change {
        Some(Change::Reset) => auto_frame.is_fitted || is_lost(),
        // Undoing a stroke leaves the view alone, but undoing a load brings back another board.
        Some(Change::UndoOrRedo) => {
            let was_cleared = auto_frame.is_fitted && last_frame.statistics.bounds.is_none();
            (was_cleared || last_frame.details.name != workspace.details().name)
                && (auto_frame.is_fitted || is_lost())
        }
        Some(Change::Import(camera)) if view.camera() == camera => {
            motion.adapt(&view, workspace.timeline());
            false
        }
        _ => false,
    };
    if starts_afresh {
        commands.trigger(Look::At(None));
    } else {
        auto_frame.spread.keep_in_view(&mut motion, &view, workspace.timeline());
    }
}

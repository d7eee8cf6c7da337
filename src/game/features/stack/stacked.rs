//! Opening and closing the stack, and keeping it up with the board.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui;
use vivarium_engine::{Budget, Cell};
use vivarium_picture::stack::{Cube, Projection, with_cells};
use vivarium_picture::{Orbit, Stack};
use vivarium_runtime::Stacker;
use vivarium_viewer::CALM_INTERVAL;

use crate::game::core::{
    Awake, FrameBudget, GameSystems, Notices, Playback, Settings, Stroke, Tool, ToolKind, Tools,
    UseTool, View, Workspace,
};
use crate::game::features::selection::Selection;

pub(super) fn plugin(app: &mut App) {
    let is_on = resource_exists::<Stacked>;
    app.add_observer(toggle)
        .add_observer(|_: On<UseTool>, mut tools: ResMut<Tools>| _ = put_down(&mut tools))
        .add_systems(Update, keep_up.in_set(GameSystems::Overlay).run_if(is_on));
}

const ORBIT: Tool = Tool { id: "stack", kind: ToolKind::Orbits };
const FIRST_DEPTH: u32 = 64;
const LOWEST_ROOM: f32 = 40.0;

#[derive(Event, Clone)]
pub struct ToggleStack;

/// It exists only while the stack is on show.
#[derive(Resource, Default)]
pub struct Stacked {
    pub stacker: Stacker,
    pub orbit: Orbit,
    /// The layers that the player has asked for.
    pub depth: u32,
    /// A cube's cell and generation.
    pub picked: Option<(Cell, u128)>,
    /// Where its card ends, in points from the top of the window.
    pub card_bottom: f32,
}

impl Stacked {
    /// The part of the window that it is fitted in: between its card and any caption, if it can be.
    pub fn room(&self, view: &View) -> egui::Rect {
        let above = view.free.with_max_y(view.free.bottom() - view.captioned);
        let rooms = [above.with_min_y(self.card_bottom.max(above.top())), above];
        rooms.into_iter().find(|room| room.height() >= LOWEST_ROOM).unwrap_or(view.free)
    }

    /// The stack, and where it is in the window, with `scale` pixels to a point.
    pub fn projected(&self, view: &View, scale: f32) -> Option<(&Stack, Projection)> {
        let (stack, room) = (self.stacker.stack()?, self.room(view) * scale);
        let mut projection = Projection::new(stack, self.orbit, room.size().into());
        projection.origin[0] += room.left();
        projection.origin[1] += room.top();
        Some((stack, projection))
    }

    /// The cube that was picked and its layer's index, if it is still in the stack.
    pub fn picked_cube(&self) -> Option<(Cube, usize)> {
        let (stack, (cell, generation)) = self.stacker.stack().zip(self.picked)?;
        let index = stack.layers().iter().position(|layer| layer.generation == generation)?;
        Some((stack.cube_at(cell, index)?, index))
    }
}

/// Whether something is going on that the stack cannot show.
pub(super) fn needs_board(workspace: &Workspace, view: &View) -> bool {
    workspace.in_challenge() || view.second_pane.is_some()
}

/// Says whether the stack had the pointer.
fn put_down(tools: &mut Tools) -> bool {
    tools.temporary.take_if(|tool| *tool == ORBIT).is_some()
}

fn toggle(
    _: On<ToggleStack>,
    mut tools: ResMut<Tools>,
    mut notices: Notices,
    mut commands: Commands,
    (workspace, view): (Res<Workspace>, Res<View>),
) {
    if put_down(&mut tools) {
        commands.remove_resource::<Stacked>();
    } else if needs_board(&workspace, &view) || tools.temporary.is_some() {
        notices.say("stack-not-now", &[]);
    } else {
        commands.trigger(Stroke::Release);
        commands.queue(|world: &mut World| world.resource_mut::<Tools>().temporary = Some(ORBIT));
        commands.insert_resource(Stacked { depth: FIRST_DEPTH, ..default() });
    }
}

fn keep_up(
    mut stacked: ResMut<Stacked>,
    mut tools: ResMut<Tools>,
    (mut awake, mut notices, mut commands): (ResMut<Awake>, Notices, Commands),
    (workspace, playback, budget): (Res<Workspace>, Res<Playback>, Res<FrameBudget>),
    (view, selection, settings): (Res<View>, Res<Selection>, Res<Settings>),
    (time, mut aimed_at): (Res<Time<Real>>, Local<Duration>),
) {
    if !tools.hides_board() || needs_board(&workspace, &view) {
        put_down(&mut tools);
        return commands.remove_resource::<Stacked>();
    }
    let Stacked { stacker, depth, .. } = &mut *stacked;
    let is_early = time.elapsed() - *aimed_at < CALM_INTERVAL;
    let is_held = settings.reduced_motion && playback.is_moving() && is_early;
    if !is_held && !playback.is_mid_step(workspace.generation()) {
        *aimed_at = time.elapsed();
        let area =
            selection.area.unwrap_or_else(|| with_cells(view.uncovered(), workspace.bounds()));
        let stride = playback.step_size.try_into().unwrap_or(u64::MAX);
        let empty = Stack::new(area, stride).with_depth(*depth as usize);
        stacker.aim(&workspace, empty, playback.is_moving());
    }
    notices.check(stacker.work(&workspace, Budget::until(&budget.for_side_work())));
    if stacker.progress().is_some() {
        awake.for_a_frame();
    }
}

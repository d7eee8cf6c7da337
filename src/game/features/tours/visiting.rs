//! Taking the camera and the board to a stop.

use bevy::prelude::*;
use vivarium_engine::annotations::Stop;
use vivarium_engine::timeline::Details;

use crate::game::core::{
    AddEscape, BranchSwapped, GameSystems, Hold, Look, Notices, Playback, Replaced, SceneOpened,
    Settings, Transport, Workspace,
};
use crate::game::shell::HideSheet;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Touring>()
        .add_observer(visit)
        .add_observer(start)
        .add_observer(|_: On<Replaced>, mut touring: ResMut<Touring>, mut notices: Notices| {
            *touring = default();
            notices.withdraw("tour-offered");
        })
        // Undo may bring back another board, with another tour.
        .add_observer(|_: On<BranchSwapped>, touring: Res<Touring>, mut commands: Commands| {
            (!touring.is_editing).then(|| commands.trigger(Visit::End));
        })
        .on_escape(|world| world.resource::<Touring>().stop.is_some(), Visit::End)
        .add_systems(Update, arrive.in_set(GameSystems::Work));
}

const OWNER: &str = "tour";
/// The generations up to the next stop are played in this many seconds, or at the slowest speed.
const SECONDS_BETWEEN: f64 = 2.0;
const SLOWEST: f64 = 4.0;

#[derive(Resource, Default)]
pub struct Touring {
    /// The stop whose card is on show.
    pub stop: Option<usize>,
    /// The generation that the board is on its way to, and whether it plays on from there.
    pub(super) heading: Option<(u128, bool)>,
    pub(super) is_editing: bool,
}

#[derive(Event, Clone, Copy, PartialEq)]
pub enum Visit {
    /// With no tour under way, it starts one.
    Next,
    Back,
    Stop(usize),
    End,
}

/// Whether opening a scene starts its tour. It does not where a script plays by itself, or has an
/// opening view and a tour that only looks round.
pub fn starts_tour(Details { markup, script, .. }: &Details) -> bool {
    let starts = |first: &Stop| first.generation.is_some() || !script.has_view;
    !script.autostart && markup.tour.first().is_some_and(starts)
}

fn start(
    _: On<SceneOpened>,
    workspace: Res<Workspace>,
    mut notices: Notices,
    mut commands: Commands,
) {
    if starts_tour(workspace.details()) {
        commands.trigger(Visit::Stop(0));
    } else if !workspace.details().markup.tour.is_empty() {
        notices.say("tour-offered", &[]);
        notices.offer("start-tour", Visit::Stop(0));
    }
}

fn visit(
    visit: On<Visit>,
    mut touring: ResMut<Touring>,
    (workspace, settings): (Res<Workspace>, Res<Settings>),
    mut commands: Commands,
) {
    let index = match *visit {
        Visit::Next => touring.stop.map_or(0, |index| index + 1),
        Visit::Back => touring.stop.unwrap_or(0).saturating_sub(1),
        Visit::Stop(index) => index,
        Visit::End if touring.stop.is_none() => return,
        Visit::End => {
            if std::mem::take(&mut *touring).heading.is_some() {
                commands.trigger(Transport::Pause);
            }
            return commands.trigger(Look::Stop);
        }
    };
    let Some(stop) = workspace.details().markup.tour.get(index) else { return };
    let now = workspace.generation();
    let to = stop.generation.map_or(now, |it| it.max(workspace.first_generation()));
    let is_played = *visit == Visit::Next && to > now && !settings.reduced_motion;
    commands.trigger(match is_played {
        true => Transport::PlayTo(
            Hold { owner: OWNER, generation: to },
            Some(((to - now) as f64 / SECONDS_BETWEEN).max(SLOWEST)),
        ),
        false => Transport::GoTo(to),
    });
    commands.trigger(stop.view.map_or(Look::Fit, Look::Frame));
    commands.trigger(HideSheet);
    (touring.stop, touring.heading) =
        (Some(index), Some((to, stop.plays && !settings.reduced_motion)));
}

fn arrive(
    mut touring: ResMut<Touring>,
    (workspace, playback): (Res<Workspace>, Res<Playback>),
    mut commands: Commands,
) {
    // Undo may have taken stops away.
    let tour = &workspace.details().markup.tour;
    touring.stop = touring.stop.min(tour.len().checked_sub(1));
    let Some((to, plays)) = touring.heading.filter(|_| playback.journey.is_none()) else { return };
    if workspace.generation() == to {
        commands.trigger(Transport::Pause);
        plays.then(|| commands.trigger(Transport::Play));
        if touring.stop.is_some_and(|index| tour[index].view.is_none()) {
            commands.trigger(Look::Fit);
        }
    } else if playback.held_by(OWNER) == Some(to) {
        return;
    }
    // It has arrived, or else the player has taken over.
    touring.heading = None;
}

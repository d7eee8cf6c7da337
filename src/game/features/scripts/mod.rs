//! Playing a scene as its script says, and showing its captions.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use vivarium_viewer::{Director, Moment, Touring};

use crate::game::core::{
    Action, AddCommands, Awake, Command, Following, GameSystems, Group, Look, Playback, Replaced,
    SceneOpened, Settings, View, Workspace, icon,
};
use crate::game::shell::{AddPart, Slot};

pub(super) fn plugin(app: &mut App) {
    let toggle = Action::change(|director: &mut Director| director.is_ignored ^= true);
    let command = Command::new("follow-script", icon::FILM_STRIP, toggle)
        .on_when(|world| !world.resource::<Director>().is_ignored)
        .enabled_when(|world| world.resource::<Workspace>().details().script.directs_play());
    let has_caption = |world: &World| world.resource::<Director>().caption().is_some();
    app.init_resource::<Director>()
        .add_observer(|_: On<Replaced>, mut director: ResMut<Director>| *director = default())
        .add_observer(|look: On<Look>, mut director: ResMut<Director>| director.note(*look))
        .add_observer(start)
        .add_commands(Group::Time, 10, vec![command])
        .add_part(Slot::Notice("waypoint", has_caption), show_caption)
        .add_systems(Update, direct.in_set(GameSystems::Work));
}

fn start(
    _: On<SceneOpened>,
    mut director: ResMut<Director>,
    (workspace, settings): (Res<Workspace>, Res<Settings>),
    mut commands: Commands,
) {
    director.start(workspace.timeline(), settings.reduced_motion, &mut commands);
}

fn direct(
    (mut director, mut playback, mut view): (ResMut<Director>, ResMut<Playback>, ResMut<View>),
    (workspace, touring, following): (Res<Workspace>, Res<Touring>, Res<Following>),
    (settings, time, awake): (Res<Settings>, Res<Time<Real>>, Res<Awake>),
    mut commands: Commands,
) {
    let moment = Moment {
        timeline: workspace.timeline(),
        seconds: if awake.was_idle() { 0.0 } else { time.delta_secs_f64() },
        reduced_motion: settings.reduced_motion,
        is_touring: touring.stop.is_some(),
        is_following: following.0.is_some(),
    };
    director.direct(moment, &mut playback, &mut view, &mut commands);
}

fn show_caption(InMut(ui): InMut<Ui>, mut director: ResMut<Director>) {
    let text = RichText::new(director.caption().unwrap_or_default()).size(16.0);
    if ui.add(egui::Label::new(text).wrap().sense(egui::Sense::CLICK)).clicked() {
        director.dismiss_caption();
    }
}

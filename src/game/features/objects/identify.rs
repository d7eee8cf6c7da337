//! Saying what the whole board, or the selection, is.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use vivarium_analysis::Identity;
use vivarium_engine::Scene;
use vivarium_runtime::{BoardStamp, Task, work};

use super::description::{activity, describe, loop_button};
use super::tab::OBJECTS_TAB;
use super::{naming, rule_range};
use crate::game::core::{
    Action, AddEscape, Awake, BoardQuery, GameSystems, Notices, Workspace, icon,
};
use crate::game::features::recipes::recipe_button;
use crate::game::features::selection::Selection;
use crate::game::shell::ShowTab;
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Identified>()
        .add_observer(ask)
        .on_escape(|world| world.resource::<Identified>().0.progress().is_some(), stop())
        .add_systems(Update, collect.in_set(GameSystems::Work));
}

#[derive(Event, Clone)]
pub struct Identify;

#[derive(Resource, Default)]
pub(super) struct Identified(BoardQuery<Answer>);

/// What it is, its cells, and the board's generation for those, which is after the last paste.
type Answer = (Identity, Scene, u128);

fn ask(
    _: On<Identify>,
    mut identified: ResMut<Identified>,
    workspace: Res<Workspace>,
    mut commands: Commands,
    selection: Res<Selection>,
) {
    let stamp = BoardStamp::of(&workspace);
    let (scene, options) = (selection.scene(&workspace), workspace.side_options());
    let task = Task::start(work::Identify(scene, stamp.generation, options));
    identified.0 = BoardQuery::new(stamp, task);
    commands.trigger(ShowTab(OBJECTS_TAB));
}

fn stop() -> Action {
    Action::change(|identified: &mut Identified| identified.0.cancel())
}

fn collect(
    mut identified: ResMut<Identified>,
    mut notices: Notices,
    mut awake: ResMut<Awake>,
    workspace: Res<Workspace>,
) {
    identified.0.update(&workspace, &mut notices, &mut awake);
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    identified: Res<Identified>,
    workspace: Res<Workspace>,
    selection: Res<Selection>,
) {
    widgets.section(ui, "inspect");
    if let Some(done) = identified.0.progress() {
        return widgets.progress(ui, done, stop());
    }
    let answer = identified.0.current_answer();
    if let Some(&(.., generation)) = answer.filter(|answer| answer.2 != workspace.generation()) {
        let values = [("generation", &*widgets.translations.number(generation))];
        widgets.note(ui, widgets.translations.with("identified-at", &values));
    }
    match answer {
        Some((identity, scene, generation)) => {
            describe(ui, &mut widgets, identity, scene);
            if let Some(end) = naming::becomes(&widgets, identity, &scene.rule, *generation) {
                widgets.note(ui, end);
            }
            activity(ui, &widgets, identity, &scene.rule);
        }
        None => widgets.note(ui, widgets.text("inspect-note")),
    }
    ui.horizontal_wrapped(|ui| {
        let id = if selection.area.is_some() { "identify-selection" } else { "identify-board" };
        let button = ui.button(widgets.titled(icon::FINGERPRINT, id));
        widgets.bind(button, "identify");
        if let Some((identity, scene, _)) = answer {
            recipe_button(ui, &mut widgets, identity.apgcode().unwrap_or_default(), &scene.rule);
            loop_button(ui, &mut widgets, identity, scene);
            rule_range::button(ui, &mut widgets, identity, scene);
            widgets.catagolue_button(ui, identity.apgcode().unwrap_or_default(), &scene.rule);
        }
    });
}

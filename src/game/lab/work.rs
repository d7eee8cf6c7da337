//! The work overlay: the cells that the engine examined in its last step.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::game::actions::Action;
use crate::game::board::Overlays;
use crate::game::theme::Theme;
use crate::game::ui::Kit;
use crate::game::{GameSystems, Life};
use crate::life::Pattern;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Work>()
        .add_observer(|action: On<Action>, mut work: ResMut<Work>| {
            work.on ^= *action == Action::ToggleWork
        })
        .add_systems(Update, shade.in_set(GameSystems::Overlay));
}

#[derive(Resource, Default)]
pub(super) struct Work {
    on: bool,
    examined: Pattern,
    /// The board that `examined` is for.
    revision: Option<(u64, u64)>,
}

fn shade(
    mut work: ResMut<Work>,
    mut life: ResMut<Life>,
    mut overlays: ResMut<Overlays>,
    theme: Res<Theme>,
) {
    if life.simulation().is_watching_work() != work.on {
        life.simulation_mut().watch_work(work.on);
        *work = Work { on: work.on, ..default() };
    }
    if work.on {
        if work.revision.replace(life.revision()) != Some(life.revision()) {
            work.examined = life.simulation_mut().work();
        }
        overlays.add(&work.examined, theme.old.gamma_multiply(if theme.dark { 0.1 } else { 0.3 }));
    }
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut kit: Kit, work: Res<Work>) {
    kit.switch(ui, Action::ToggleWork, work.on);
    match work.examined.population() {
        _ if !work.on => {}
        0 => kit.note(ui, kit.text("work-none")),
        count => kit.fact(ui, "work-count", kit.words.short_number(count)),
    }
}

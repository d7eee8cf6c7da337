//! The engine lab: choosing the algorithm, watching where it works, and racing them all.

mod chart;
mod names;
mod race;
mod tab;
mod work;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use names::engine_name;
pub use tab::LAB_TAB;
use vivarium_engine::EngineKind;

use crate::game::core::{AddCommands, ChangeBoard, Group, Place, Summary, Workspace};
use crate::game::shell::AddTab;
use crate::game::widgets::{Widgets, bytes, draw};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((work::plugin, race::plugin)).add_page(LAB_TAB, show);
    app.add_commands(Group::Interface, 6, vec![LAB_TAB.command(6).at(Place::StudyMenu, 40)]);
}

fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    draw(world, ui, engines);
    draw(world, ui, work::show);
    draw(world, ui, race::show);
}

fn engines(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    summary: Res<Summary>,
    workspace: Res<Workspace>,
) {
    let chosen = summary.options.engine;
    widgets.section(ui, "engine");
    let names = EngineKind::ALL.iter().map(|&it| (it, engine_name(&widgets.translations, it)));
    if let Some(engine) = widgets.choice_of(ui, chosen, names) {
        widgets.send(ChangeBoard::SetEngine(engine));
    }
    widgets.note(ui, widgets.text(&format!("engine-about-{}", chosen.name())));
    widgets.fact(ui, "engine-at-work", engine_name(&widgets.translations, summary.engine_at_work));
    // Until its first step, a new board is held by the history alone.
    widgets.fact(
        ui,
        "engine-memory",
        bytes(&widgets.translations, workspace.memory_bytes() as f64),
    );
}

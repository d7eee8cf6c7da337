//! The engine lab: choosing the algorithm, watching where it works, and racing them all.

mod chart;
mod race;
mod work;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::Life;
use super::actions::Action;
use super::ui::{AddTab, Kit, Tab, draw};
use crate::life::EngineKind;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((work::plugin, race::plugin)).add_tab(Tab::Lab, show);
}

fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    draw(world, ui, engines);
    draw(world, ui, work::show);
    draw(world, ui, race::show);
}

fn engines(InMut(ui): InMut<Ui>, mut kit: Kit, life: Res<Life>) {
    let simulation = life.simulation();
    let chosen = simulation.options().engine;
    kit.section(ui, "engine");
    let names: Vec<_> =
        EngineKind::ALL.iter().map(|&engine| (engine, engine.name().to_owned())).collect();
    if let Some(engine) = kit.choice_of(ui, chosen, names) {
        kit.send(Action::SetEngine(engine));
    }
    kit.note(ui, kit.text(&format!("engine-about-{}", chosen.name())));
    kit.fact(ui, "engine-at-work", simulation.engine_at_work().name());
    kit.fact(ui, "race-memory", chart::bytes(&kit.words, simulation.memory_bytes() as f64));
}

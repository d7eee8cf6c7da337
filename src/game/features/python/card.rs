//! The card with a script's status and output.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use vivarium_runtime::script::Ending;

use super::run::{Dismiss, ScriptRun, StopScript};
use super::starting::RunScript;
use crate::game::core::{Gui, icon, shortened};
use crate::game::shell::{AddPart, Slot};
use crate::game::widgets::{Widgets, announce, scroller};

pub(super) fn plugin(app: &mut App) {
    let is_shown = |world: &World| {
        let run = world.resource::<ScriptRun>();
        run.is_running() || run.has_report()
    };
    app.add_part(Slot::Notice("script", is_shown), show);
}

fn show(InMut(ui): InMut<Ui>, mut widgets: Widgets, run: Res<ScriptRun>, gui: Res<Gui>) {
    let printed = run.output.text();
    let printed = printed.trim_end();
    let width = if printed.is_empty() { 360.0 } else { 620.0 };
    ui.set_width(ui.available_width().min(width));

    let id = match run.ending {
        None => "script-running",
        Some(Ending::Finished) => "script-finished",
        Some(Ending::Stopped) => "script-stopped",
        Some(Ending::Failed | Ending::NotStarted) => "script-failed",
    };
    let heading = widgets.translations.with(id, &[("name", &shortened(&run.name()))]);
    let colour = if id == "script-failed" { widgets.theme.danger } else { widgets.theme.text };
    announce(ui.ctx(), ui.id().with(0), || heading.clone());
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if run.is_running() {
                widgets.icon_action(ui, icon::STOP, "script-stop", StopScript);
            } else {
                widgets.icon_action(ui, icon::X, "close", Dismiss);
                widgets.icon_action(ui, icon::REPEAT, "script-again", RunScript(run.path.clone()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(RichText::new(heading).color(colour)).truncate());
            });
        });
    });
    if !run.status.is_empty() {
        ui.add(egui::Label::new(&run.status).wrap().selectable(true));
    }
    if !printed.is_empty() {
        let height = (gui.context.content_rect().height() / 4.0).min(180.0);
        scroller(height).stick_to_bottom(true).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(egui::Label::new(printed).wrap().selectable(true));
        });
    }
}

//! Explaining the board: names of objects, the census, and the reason for each cell.

mod census;
mod identify;
mod label;
mod naming;
mod picked;
mod settling;
mod sighting;
mod why;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::actions::Action;
use super::files::Shot;
use super::settings::Settings;
use super::ui::{AddTab, Kit, Tab, draw};
pub(super) use naming::local_name;
pub(super) use why::Why;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((label::plugin, picked::plugin, identify::plugin, census::plugin));
    app.add_plugins((settling::plugin, why::plugin)).add_tab(Tab::Objects, show);
}

fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    draw(world, ui, why::switch);
    draw(world, ui, identify::show);
    draw(world, ui, census::show);
    draw(world, ui, announcements);
    draw(world, ui, pictures);
}

fn announcements(InMut(ui): InMut<Ui>, mut kit: Kit, settings: Res<Settings>) {
    let mut new = settings.clone();
    kit.section(ui, "when-settled");
    kit.checkbox(ui, &mut new.announce_settling, "announce-settling");
    kit.checkbox(ui, &mut new.pause_when_settled, "pause-when-settled");
    if new != *settings {
        kit.send(Action::Configure(Box::new(new)));
    }
}

fn pictures(InMut(ui): InMut<Ui>, mut kit: Kit) {
    kit.section(ui, "pictures");
    kit.note(ui, kit.text("pictures-note"));
    ui.horizontal_wrapped(|ui| {
        kit.labelled(ui, Action::Picture(Shot::Png));
        kit.labelled(ui, Action::Picture(Shot::Gif));
    });
}

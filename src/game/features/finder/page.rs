//! The finder's page.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};

use super::copies::{self, FindCopies};
use super::kind::{Ask, Kind};
use super::{box_search, solving};
use crate::game::core::{Workspace, icon};
use crate::game::features::selection::Selection;
use crate::game::shell::{ShowTab, Tab};
use crate::game::widgets::{Widgets, draw};

pub const PAGE: Tab = Tab { id: "finder", icon: icon::MAGIC_WAND };

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Kind>().add_observer(ask);
}

fn ask(
    request: On<Ask>,
    mut kind: ResMut<Kind>,
    selection: Res<Selection>,
    mut commands: Commands,
) {
    *kind = request.0;
    commands.trigger(ShowTab(PAGE));
    if *kind == Kind::Copies && selection.area.is_some() {
        commands.trigger(FindCopies::OfSelection);
    }
}

pub(super) fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    draw(world, ui, choose);
    match *world.resource::<Kind>() {
        _ if world.resource::<Workspace>().in_challenge() => {}
        Kind::Spaceship | Kind::Oscillator => draw(world, ui, box_search::show),
        Kind::Parent | Kind::StillLife => draw(world, ui, solving::show),
        Kind::Copies => draw(world, ui, copies::show),
    }
}

fn choose(InMut(ui): InMut<Ui>, mut widgets: Widgets, kind: Res<Kind>, workspace: Res<Workspace>) {
    if workspace.in_challenge() {
        return widgets.note(ui, widgets.text("not-while-guarded"));
    }
    ui.horizontal_wrapped(|ui| {
        for (other, id) in [
            (Kind::Spaceship, "finder-spaceship"),
            (Kind::Oscillator, "finder-oscillator"),
            (Kind::Parent, "finder-parent"),
            (Kind::StillLife, "finder-still-life"),
            (Kind::Copies, "finder-copies"),
        ] {
            if ui.add(Button::new(widgets.text(id)).selected(other == *kind)).clicked() {
                widgets.send(Ask(other));
            }
        }
        let catalyst = ui.button(widgets.text("finder-catalyst"));
        widgets.activate(&catalyst, "find-catalysts");
    });
    ui.separator();
}

//! A first launch, which has no autosave: something alive, and a hint.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::game::core::{Action, AddEscape, Gui, Replaced, Stroke};
use crate::game::shell::{AddPart, Slot};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    let is_shown = |world: &World| world.resource::<Hint>().0;
    app.init_resource::<Hint>()
        .add_part(Slot::Notice("hint", is_shown), show)
        .on_escape(is_shown, Action::change(|hint: &mut Hint| hint.0 = false))
        .add_observer(|_: On<Replaced>, mut hint: ResMut<Hint>| hint.0 = false)
        .add_observer(|stroke: On<Stroke>, mut hint: ResMut<Hint>| {
            hint.0 &= *stroke != Stroke::Release
        });
}

/// Whether the one-line hint is on show.
#[derive(Resource, Default)]
pub struct Hint(pub bool);

fn show(InMut(ui): InMut<Ui>, widgets: Widgets, gui: Res<Gui>) {
    let id = if gui.is_narrow() { "hint-touch" } else { "hint" };
    ui.add(egui::Label::new(widgets.text(id)).wrap());
}

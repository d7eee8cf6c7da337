//! A first launch, which has no autosave: something alive, and a hint.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use vivarium_engine::{Cell, Pattern};
use vivarium_library::find_built_in;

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

/// A first board: a gun firing past a few neighbours that it never hits.
pub fn welcome_board() -> Pattern {
    let cast = [
        ("gosper-glider-gun", -36, -18),
        ("pulsar", 16, -17),
        ("pentadecathlon", -33, 9),
        ("beacon", 26, 6),
    ];
    cast.into_iter()
        .filter_map(|(name, x, y)| find_built_in(name)?.pattern.moved_to(Cell::new(x, y)).ok())
        .fold(Pattern::new(), |all, one| all.union(&one))
}

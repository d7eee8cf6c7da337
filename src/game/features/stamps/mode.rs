//! How a stamp is combined with the cells under it.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use vivarium_engine::paste::{AND, COPY, OR, PasteMode, XOR};

use crate::game::core::{Action, Notices, Workspace, icon};
use crate::game::widgets::Widgets;

/// Each with the Fluent ids of its name and of what it does.
const MODES: [(PasteMode, &str, &str); 4] = [
    (OR, "paste-or", "paste-or-note"),
    (XOR, "paste-xor", "paste-xor-note"),
    (AND, "paste-and", "paste-and-note"),
    (COPY, "paste-copy", "paste-copy-note"),
];

/// An index into [`MODES`] while the modes are on show. Otherwise a stamp adds its cells.
#[derive(Resource, Default)]
pub struct Combining(Option<usize>);

#[derive(Event, Clone)]
pub struct NextMode;

impl Combining {
    /// A challenge's stamps only add cells.
    pub fn mode_on(&self, workspace: &Workspace) -> PasteMode {
        self.0.filter(|_| !workspace.in_challenge()).map_or(OR, |index| MODES[index].0)
    }

    /// The button that shows and hides the modes.
    pub fn button(&self, ui: &mut Ui, widgets: &mut Widgets) {
        if widgets.icon_button(ui, icon::UNITE, "paste-modes", self.0.is_some()).clicked() {
            widgets.send(Action::change(|combining: &mut Self| {
                combining.0 = combining.0.xor(Some(0))
            }));
        }
    }

    /// A button for each mode, and what the chosen one does.
    pub fn choose(&self, ui: &mut Ui, widgets: &mut Widgets) {
        let Some(chosen) = self.0 else { return };
        let options = std::array::from_fn::<_, 4, _>(|index| (index, MODES[index].1));
        if let Some(index) = widgets.choice(ui, chosen, &options) {
            widgets.send(Action::change(move |combining: &mut Self| combining.0 = Some(index)));
        }
        widgets.note(ui, widgets.text(MODES[chosen].2));
    }
}

pub(super) fn next(_: On<NextMode>, mut combining: ResMut<Combining>, mut notices: Notices) {
    let old = combining.0.unwrap_or_default();
    let new = *combining.0.insert((old + 1) % MODES.len());
    notices.withdraw(MODES[old].2);
    notices.say(MODES[new].2, &[]);
}

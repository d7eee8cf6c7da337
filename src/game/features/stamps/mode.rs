//! How a stamp is combined with the cells under it.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::game::core::{Action, Notices, Workspace};
use crate::game::widgets::Widgets;
use crate::life::paste::{AND, COPY, OR, PasteMode, XOR};

/// Each with the Fluent ids of its name and of what it does.
const MODES: [(PasteMode, &str, &str); 4] = [
    (OR, "paste-or", "paste-or-note"),
    (XOR, "paste-xor", "paste-xor-note"),
    (AND, "paste-and", "paste-and-note"),
    (COPY, "paste-copy", "paste-copy-note"),
];

/// An index into [`MODES`].
#[derive(Resource, Default)]
pub struct Combining(usize);

#[derive(Event, Clone)]
pub struct NextMode;

impl Combining {
    /// A challenge's stamps only add cells.
    pub fn mode_on(&self, workspace: &Workspace) -> PasteMode {
        if workspace.is_sandbox_shown() { MODES[self.0].0 } else { OR }
    }

    /// A button for each mode, and what the chosen one does unless that is the usual.
    pub fn choose(&self, ui: &mut Ui, widgets: &mut Widgets) {
        let options = std::array::from_fn::<_, 4, _>(|index| (index, MODES[index].1));
        if let Some(index) = widgets.choice(ui, self.0, &options) {
            widgets.send(Action::change(move |combining: &mut Self| combining.0 = index));
        }
        if MODES[self.0].0 != OR {
            widgets.note(ui, widgets.text(MODES[self.0].2));
        }
    }
}

pub(super) fn next(_: On<NextMode>, mut combining: ResMut<Combining>, mut notices: Notices) {
    notices.withdraw(MODES[combining.0].2);
    combining.0 = (combining.0 + 1) % MODES.len();
    notices.say(MODES[combining.0].2, &[]);
}

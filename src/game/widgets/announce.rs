//! Text for a screen reader.

use bevy_egui::egui::accesskit::{Live, Role};
use bevy_egui::egui::{Context, Id};

/// A screen reader says `text` when it appears or changes. Without one, it is not even made.
pub fn announce(context: &Context, id: Id, text: impl FnOnce() -> String) {
    if context.accesskit_node_builder(id, |_| ()).is_some() {
        let text = text();
        context.accesskit_node_builder(id, |node| {
            node.set_role(Role::Status);
            node.set_live(Live::Polite);
            node.set_label(text);
        });
    }
}

//! The bar of buttons at the top of the board, for a stamp or a selection.

use bevy_egui::egui::{Align2, Ui};

use super::card::card;
use super::controls::BUTTON;
use crate::game::core::{Gui, View};

/// Shows a card that is wide enough for so many `buttons`, or as wide as there is room for.
pub fn edit_bar(gui: &Gui, view: &View, id: &str, buttons: usize, contents: impl FnOnce(&mut Ui)) {
    card(&gui.context, id, Align2::CENTER_TOP, view.free.center_top(), |ui| {
        ui.set_width((buttons as f32 * (BUTTON + 2.0)).min(view.free.width() - 16.0));
        ui.spacing_mut().item_spacing = [2.0; 2].into();
        contents(ui);
    });
}

//! The bar of buttons at the top of the board, for a stamp or a selection.

use bevy_egui::egui::{self, Align2, Ui};

use super::card::{GAP, card};
use super::controls::BUTTON;
use crate::game::core::{Gui, View};

/// Shows a card that is wide enough for so many `buttons`, or as wide as there is room for. It goes
/// to the bottom of the board if that alone keeps it clear of `subject`. It returns the space that it took.
pub fn edit_bar(
    gui: &Gui,
    view: &View,
    id: &str,
    buttons: usize,
    subject: Option<egui::Rect>,
    contents: impl FnOnce(&mut Ui),
) -> egui::Rect {
    let last = gui.context.memory(|memory| memory.area_rect(egui::Id::new(id)));
    let covers = |(pivot, at): (Align2, _)| {
        let place = last.map(|last| pivot.anchor_size(at, last.size()).expand(GAP));
        place.zip(subject).is_some_and(|(place, subject)| place.intersects(subject))
    };
    let top = (Align2::CENTER_TOP, view.free.center_top());
    let bottom = (Align2::CENTER_BOTTOM, view.free.center_bottom());
    let (pivot, at) = if covers(top) && !covers(bottom) { bottom } else { top };
    card(&gui.context, id, pivot, at, |ui| {
        ui.set_width((buttons as f32 * (BUTTON + 2.0)).min(view.free.width() - 16.0));
        ui.spacing_mut().item_spacing = [2.0; 2].into();
        contents(ui);
    })
}

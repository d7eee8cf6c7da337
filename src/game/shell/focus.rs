//! Keeping the control that has the keyboard in sight.

use bevy_egui::egui::{self, Context, Response, Ui};

use crate::game::core::Theme;

/// This much is shown beyond it, since a long list lays out only the rows that are in view.
const MARGIN: f32 = 24.0;

fn focused(context: &Context) -> Option<Response> {
    context.read_response(context.memory(|memory| memory.focused())?)
}

/// Call it last in a column that scrolls.
pub(super) fn scroll_into_view(ui: &Ui) {
    let Some(control) = focused(ui.ctx()).filter(|it| it.layer_id == ui.layer_id()) else { return };
    let last = ui.data_mut(|data| data.get_temp_mut_or(ui.id(), None).replace(control.id));
    let is_by_key = ui.input(|input| !input.pointer.any_down() && !input.pointer.any_released());
    if last != Some(control.id) && is_by_key && ui.min_rect().intersects(control.rect) {
        ui.scroll_to_rect(control.rect.expand2(egui::vec2(0.0, MARGIN)), None);
    }
}

/// A text field has a cursor to show for it.
pub(super) fn draw_ring(context: &Context, theme: &Theme) {
    let Some(control) = focused(context).filter(|_| !context.text_edit_focused()) else { return };
    if control.interact_rect.is_positive() {
        let (ring, side) = (control.interact_rect, egui::StrokeKind::Inside);
        context.layer_painter(control.layer_id).rect_stroke(ring, 8, (2.0, theme.text), side);
    }
}

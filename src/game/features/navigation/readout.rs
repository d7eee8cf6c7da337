//! The pointer's coordinates and the scale, in small print in a corner of the board.

use bevy::prelude::*;
use bevy_egui::egui::{FontId, vec2};

use crate::game::core::{Gui, Translations, View};
use crate::game::widgets::Widgets;

pub(super) fn show(gui: Res<Gui>, view: Res<View>, widgets: Widgets) {
    // A finger points only while it is down. With no pointer, it is the middle of the view.
    let finger = gui.context.input(|it| it.pointer.latest_pos().filter(|_| it.pointer.any_down()));
    let point = finger.filter(|&point| gui.is_board(point)).or(gui.hover);
    let cell = view.cell_from_screen(point.unwrap_or(view.free.center()));
    let translations = &widgets.translations;
    let (x, y) = (translations.signed(cell.x), translations.signed(cell.y));
    let text = format!("x {x}   y {y}   ·   {}", scale(translations, view.zoom()));

    let (painter, theme) = (gui.board_painter(), &widgets.theme);
    let galley =
        painter.layout(text, FontId::proportional(12.0), theme.faint_text, view.free.width());
    let corner = view.free.left_bottom() + vec2(4.0, -galley.size().y);
    let backing = galley.rect.translate(corner.to_vec2()).expand2(vec2(4.0, 1.0));
    painter.rect_filled(backing, 4, theme.board);
    painter.galley(corner, galley, theme.faint_text);
}

/// Points to cells, as in 16:1 or 1:1,024.
fn scale(translations: &Translations, zoom: f64) -> String {
    let ratio = zoom.max(zoom.recip());
    let number = match ratio {
        ..10.0 => translations.decimal(format!("{}", (10.0 * ratio).round() / 10.0)),
        _ => translations.short_number(ratio.round() as u128),
    };
    if zoom >= 1.0 { format!("{number}:1") } else { format!("1:{number}") }
}

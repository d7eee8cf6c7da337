//! Asking which cell to go to.

use bevy_egui::egui::Ui;
use vivarium_engine::Cell;

use crate::game::core::{Look, Translations};
use crate::game::shell::Form;
use crate::game::widgets::Widgets;

const LONGEST_TEXT: usize = 200;

pub(super) fn ask(ui: &mut Ui, widgets: &mut Widgets, form: &mut Form) {
    let text = form.ask(ui, widgets, "go-to-place-examples");
    let cell = text.map(|text| read(&text, &widgets.translations));
    if let Some(Err(id)) = cell {
        widgets.note(ui, widgets.text(id));
    }
    let answer = cell.and_then(Result::ok).map(|cell| Look::CentreOn(cell).into());
    form.conclude(ui, "confirm-go-to-place", answer);
}

/// The cell, or the Fluent id of what is wrong.
///
/// Commas and spaces may also stand between thousands, so every place to split the text is tried.
fn read(text: &str, translations: &Translations) -> Result<Cell, &'static str> {
    let text = text.trim_matches(['(', ')', '[', ']']).replace(['x', 'y', 'X', 'Y', '=', ':'], " ");
    let number = |text: &str| {
        let text = text.trim().trim_end_matches([',', ';']);
        let (sign, digits) = text.strip_prefix(['-', '−']).map_or((1, text), |rest| (-1, rest));
        Some(sign * i128::try_from(translations.read_number(digits).ok()?).ok()?)
    };
    let split_by = |mark: &str| {
        let places = text.match_indices(mark).filter(|_| text.len() <= LONGEST_TEXT);
        let pair = |(at, _)| number(&text[..at]).zip(number(&text[at + mark.len()..]));
        let mut readings = Vec::from_iter(places.filter_map(pair));
        readings.dedup();
        Some(readings).filter(|readings| !readings.is_empty())
    };
    match [";", ", ", "\t", " ", ","].into_iter().find_map(split_by).as_deref() {
        Some(&[(x, y)]) => Cell::checked(x, y).or(Err("go-to-place-too-far")),
        Some(_) => Err("go-to-place-ambiguous"),
        None => Err("go-to-place-unread"),
    }
}

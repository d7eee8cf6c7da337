//! Asking which generation to go to.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use vivarium_engine::CountError;

use crate::game::core::{Summary, Translations, Transport};
use crate::game::shell::Form;
use crate::game::widgets::Widgets;

pub(super) fn ask(
    InMut(ui): InMut<Ui>,
    widgets: Widgets,
    mut form: ResMut<Form>,
    summary: Res<Summary>,
) {
    let text = form.ask(ui, &widgets, "go-to-examples");
    let generation = text.map(|text| read(&text, summary.generation(), &widgets.translations));
    if let Some(Err(cause)) = &generation {
        ui.colored_label(widgets.theme.danger, widgets.translations.explain(cause));
    }
    let answer = generation.and_then(Result::ok).map(|to| Transport::GoTo(to).into());
    form.conclude(ui, "confirm-go", answer);
}

/// A number with a sign counts from `now`.
fn read(text: &str, now: u128, translations: &Translations) -> Result<u128, CountError> {
    let count = |text| translations.read_number(text);
    if let Some(ahead) = text.strip_prefix('+') {
        Ok(now.saturating_add(count(ahead)?))
    } else if let Some(back) = text.strip_prefix(['-', '−']) {
        Ok(now.saturating_sub(count(back)?))
    } else {
        count(text)
    }
}

//! Asking how many generations make a step.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::game::core::{Playback, Transport, Workspace};
use crate::game::shell::Form;
use crate::game::widgets::Widgets;

const USUAL: [u128; 6] = [1, 2, 4, 8, 30, 120];

pub(super) fn ask(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut form: ResMut<Form>,
    (playback, workspace): (Res<Playback>, Res<Workspace>),
) {
    if workspace.in_challenge() {
        return widgets.note(ui, widgets.text("not-while-guarded"));
    }
    widgets.note(ui, widgets.text("step-size-note"));
    let usual = USUAL.map(|size| (size, widgets.translations.number(size)));
    if let Some(size) = widgets.choice_of(ui, playback.step_size, usual) {
        widgets.send(Transport::SetStepSize(size));
        form.close();
    }
    let text = form.ask(ui, &widgets, "step-size-examples");
    let size = text.map(|text| match widgets.translations.read_number(&text) {
        Ok(0) => Err(widgets.text("step-size-zero")),
        read => read.map_err(|cause| widgets.translations.explain(&cause)),
    });
    if let Some(Err(cause)) = &size {
        ui.colored_label(widgets.theme.danger, cause);
    }
    let answer = size.and_then(Result::ok).map(|size| Transport::SetStepSize(size).into());
    form.conclude(ui, "confirm-step-size", answer);
}

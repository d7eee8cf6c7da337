//! What appears above the transport: toasts, progress, and the first launch's hint.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{GAP, Gui, Kit, card};
use crate::game::Life;
use crate::game::actions::Action;
use crate::game::camera::View;
use crate::game::chores::Chores;
use crate::game::stepping::Playback;
use crate::game::toasts::Toasts;
use crate::game::tools::Stroke;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hint>().add_observer(|action: On<Action>, mut hint: ResMut<Hint>| {
        hint.0 &= !matches!(
            *action,
            Action::Stroke(Stroke::Release)
                | Action::Open(_)
                | Action::Cancel
                | Action::Clear
                | Action::Soup
        );
    });
}

/// Whether the one-line hint is on show.
#[derive(Resource, Default)]
pub struct Hint(pub bool);

/// A journey that is over sooner needs no progress bar.
const FRAMES_BEFORE_PROGRESS: u32 = 15;

pub(super) fn show(
    mut kit: Kit,
    mut toasts: ResMut<Toasts>,
    gui: Res<Gui>,
    view: Res<View>,
    hint: Res<Hint>,
    chores: Res<Chores>,
    playback: Res<Playback>,
    life: Res<Life>,
    time: Res<Time<Real>>,
) {
    let mut bottom = view.free.center_bottom();
    let widest = (view.free.width() - 30.0).clamp(100.0, 620.0);
    let mut stack = |id: &str, contents: &mut dyn FnMut(&mut Ui)| {
        let rect = card(&gui.context, id, Align2::CENTER_BOTTOM, bottom, |ui| {
            ui.set_max_width(widest);
            egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 2)).show(ui, contents);
        });
        bottom.y = rect.top() - GAP;
    };

    let journey =
        playback.journey.filter(|journey| journey.frames > FRAMES_BEFORE_PROGRESS).map(|journey| {
            let from = if journey.to < journey.from { *life.span().start() } else { journey.from };
            (
                "travelling",
                life.generation().saturating_sub(from) as f32
                    / journey.to.saturating_sub(from).max(1) as f32,
            )
        });
    if let Some((label, progress)) = chores.on_show(time.elapsed()).or(journey) {
        stack("progress", &mut |ui| {
            ui.horizontal(|ui| {
                ui.label(kit.text(label));
                ui.add(
                    egui::ProgressBar::new(progress)
                        .desired_width(widest / 3.0)
                        .desired_height(8.0),
                );
                kit.button(ui, Action::Cancel);
            });
        });
    }
    if hint.0 && !life.is_guarded() {
        let id = if gui.is_narrow() { "hint-touch" } else { "hint" };
        stack("hint", &mut |ui| _ = ui.add(egui::Label::new(kit.text(id)).wrap()));
    }
    toasts.0.retain(|toast| {
        let mut keep = true;
        stack(&toast.text, &mut |ui| {
            let (text, colour) = match toast.is_error {
                true => (format!("{}  {}", icon::WARNING, toast.text), kit.theme.danger),
                false => (toast.text.clone(), kit.theme.text),
            };
            keep = !ui
                .add(
                    egui::Label::new(RichText::new(text).color(colour))
                        .wrap()
                        .sense(egui::Sense::CLICK),
                )
                .clicked();
            if let Some((label, action)) = &toast.offer {
                ui.horizontal(|ui| {
                    if kit.primary(ui, label.as_str()).clicked() {
                        kit.send(action.clone());
                        keep = false;
                    }
                    keep &= !(toast.waits() && ui.button(kit.text("close")).clicked());
                });
            }
        });
        keep
    });
}

//! Waiting for the board: the progress of a journey, and a step that is slow.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::game::core::{Playback, Summary, Transport};
use crate::game::shell::{AddPart, Slot};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.add_part(Slot::Notice("journey", is_long_journey), show_journey)
        .add_part(Slot::Notice("slow step", is_slow_play), show_slow_play);
}

/// A journey that is over sooner needs no progress bar.
const BEFORE_PROGRESS: Duration = Duration::from_millis(250);
const CARD_WIDTH: f32 = 340.0;

fn is_long_journey(world: &World) -> bool {
    let now = world.resource::<Time<Real>>().elapsed();
    let journey = world.resource::<Playback>().journey;
    journey.is_some_and(|journey| now - journey.since > BEFORE_PROGRESS)
}

fn is_slow_play(world: &World) -> bool {
    let playback = world.resource::<Playback>();
    playback.running && playback.is_slow()
}

fn show_journey(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    playback: Res<Playback>,
    summary: Res<Summary>,
    time: Res<Time<Real>>,
) {
    let Some(journey) = playback.journey else { return };
    let translations = &widgets.translations;
    let target = match journey.to {
        ..1_000_000_000_000_000_000 => translations.number(journey.to),
        _ => translations.short_number(journey.to),
    };
    let heading = translations.with("travelling", &[("generation", &target)]);
    let done = journey.progress(summary.generation());
    let left = time_left(&widgets, playback.seconds_left(summary.generation()));
    ui.set_width(ui.available_width().min(CARD_WIDTH));
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add(egui::Label::new(heading).wrap());
    widgets.progress(ui, done, Transport::Pause);
    ui.horizontal(|ui| {
        activity(ui, &widgets, &time);
        widgets.note(ui, format!("{:.0} %  ·  {left}", (100.0 * done).floor()));
    });
}

fn time_left(widgets: &Widgets, seconds: Option<f64>) -> String {
    const UNITS: [(f64, f64, &str); 4] = [
        (1.0, 90.0, "left-seconds"),
        (60.0, 90.0, "left-minutes"),
        (3600.0, 48.0, "left-hours"),
        (86_400.0, 365.0, "left-days"),
    ];
    let Some(seconds) = seconds else { return widgets.text("left-unknown") };
    match UNITS.into_iter().find(|(unit, most, _)| seconds < unit * most) {
        Some((unit, _, id)) => widgets.counted(id, (seconds / unit).round().max(1.0) as u64),
        None => widgets.text("left-years"),
    }
}

fn show_slow_play(InMut(ui): InMut<Ui>, widgets: Widgets, time: Res<Time<Real>>) {
    ui.horizontal(|ui| {
        activity(ui, &widgets, &time);
        ui.add(egui::Label::new(widgets.text("slow-step")).wrap());
    });
}

/// Three dots that light in turn. egui's spinner would ask for frames at the full rate, and take
/// the time from the engine.
fn activity(ui: &mut Ui, widgets: &Widgets, time: &Time<Real>) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(24.0, 16.0), egui::Sense::hover());
    let lit = time.elapsed().as_millis() / 450 % 3;
    let dim = widgets.theme.faint_text.gamma_multiply(0.4);
    for dot in 0..3 {
        let centre = rect.left_center() + egui::vec2(3.0 + 8.0 * dot as f32, 0.0);
        let colour = if dot == lit { widgets.theme.accent } else { dim };
        ui.painter().circle_filled(centre, 2.5, colour);
    }
}

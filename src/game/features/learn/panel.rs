//! The Learn tab.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};
use vivarium_library::challenge;

use super::path::{CHAPTERS, Step, next_step, steps};
use super::progress::Current;
use crate::game::core::icon;
use crate::game::features::challenges::{BestScores, own_puzzles, records, stars, text};
use crate::game::features::daily::daily_puzzle;
use crate::game::widgets::{Widgets, draw};

pub(super) fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    draw(world, ui, progress);
    draw(world, ui, daily_puzzle);
    draw(world, ui, chapters);
    draw(world, ui, own_puzzles);
}

fn progress(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    (scores, current): (Res<BestScores>, Res<Current>),
) {
    let (done, all) = (steps().filter(|step| step.is_done(&scores)).count(), steps().count());
    let earned: usize = challenge::built_in().iter().map(|it| scores.stars(it)).sum();
    let values = [("done", &*done.to_string()), ("all", &all.to_string())];
    let summary = widgets.translations.with("learn-progress", &values);
    widgets.pair(ui, summary, format!("★ {earned} / {}", 3 * challenge::built_in().len()));
    let bar = egui::ProgressBar::new(done as f32 / all as f32);
    ui.add(bar.desired_height(6.0).fill(widgets.theme.accent));
    // A step that is under way has its own card, with the way on.
    if let Some(next) = next_step(None, &scores).filter(|_| current.0.is_none()) {
        let id = if done == 0 { "learn-start" } else { "learn-continue" };
        let label = widgets.translations.with(id, &[("step", &next.name(&widgets.translations))]);
        let button = ui.vertical_centered_justified(|ui| widgets.primary(ui, label));
        widgets.activate(&button.inner, "learn-next");
    }
}

/// One chapter is open at a time: the player's choice, until the next step is in another.
fn chapters(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    (scores, current): (Res<BestScores>, Res<Current>),
    (mut open, mut reached): (Local<Option<usize>>, Local<Option<usize>>),
) {
    let step = current.0.or_else(|| next_step(None, &scores));
    let own = CHAPTERS.iter().position(|(_, steps)| step.is_some_and(|it| steps.contains(&it)));
    if std::mem::replace(&mut *reached, own) != own {
        *open = own;
    }
    widgets.section(ui, "learn-chapters");
    ui.spacing_mut().item_spacing.y = 3.0;
    for (index, (title, steps)) in CHAPTERS.into_iter().enumerate() {
        let is_open = *open == Some(index);
        let done = steps.iter().filter(|step| step.is_done(&scores)).count();
        let count = match done == steps.len() {
            true => RichText::new(icon::CHECK).color(widgets.theme.accent),
            false => RichText::new(format!("{done} / {}", steps.len())).weak(),
        };
        let caret = if is_open { icon::CARET_DOWN } else { icon::CARET_RIGHT };
        let heading = egui::Button::new(widgets.titled(caret, title)).right_text(count);
        let size = vec2(ui.available_width(), 34.0);
        if ui.add(heading.frame_when_inactive(false).truncate().min_size(size)).clicked() {
            *open = Some(index).filter(|_| !is_open);
        }
        for &step in steps.iter().filter(|_| is_open) {
            row(ui, &mut widgets, &scores, step, current.0 == Some(step));
        }
    }
}

fn row(ui: &mut Ui, widgets: &mut Widgets, scores: &BestScores, step: Step, is_current: bool) {
    let (translations, challenge) = (&widgets.translations, step.challenge().map(|it| it.1));
    let kind = if challenge.is_some() { icon::TROPHY } else { icon::SIGNPOST };
    let kind = RichText::new(kind).color(widgets.theme.faint_text);
    let row = egui::Button::new((kind, step.name(translations))).gap(10.0).truncate();
    let done = if step.is_done(scores) { icon::CHECK } else { "" };
    let mut row = match challenge {
        Some(challenge) => row.right_text(stars(widgets, scores.stars(challenge), 16.0)),
        None => row.right_text(RichText::new(done).color(widgets.theme.accent)),
    };
    if is_current {
        row = row.stroke((1.5, widgets.theme.accent));
    }
    let response = ui.add(row.min_size(vec2(ui.available_width(), 34.0))).on_hover_ui(|ui| {
        if let Some(challenge) = challenge {
            ui.label(text(translations, challenge, "-task"));
            ui.weak(records(widgets, challenge, scores));
        } else if let Some(tour) = step.tour() {
            ui.label(translations.scene(tour.clone()).description);
        }
    });
    widgets.set_label(&response, || step.name(translations));
    if response.clicked() {
        let start = step.action(translations);
        widgets.send(start);
    }
}

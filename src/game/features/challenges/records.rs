//! Scores in words and stars.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{FontId, TextFormat};
use vivarium_library::challenge::Challenge;

use super::scores::BestScores;
use crate::game::widgets::Widgets;

/// Three stars, of which `lit` shine.
pub fn stars(widgets: &Widgets, lit: usize, size: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (stars, colour) in
        [("★".repeat(lit), widgets.theme.born), ("☆".repeat(3 - lit), widgets.theme.faint_text)]
    {
        job.append(&stars, 0.0, TextFormat::simple(FontId::proportional(size), colour));
    }
    job
}

/// A score with its unit.
pub fn amount(widgets: &Widgets, challenge: &Challenge, score: u32) -> String {
    if challenge.table().is_some() {
        return widgets.counted("challenge-pars", score);
    }
    let unit = if challenge.scoring.counts_cells() { "cell" } else { "generation" };
    let id = format!("challenge-{unit}{}", if score == 1 { "" } else { "s" });
    widgets.counted(&id, score)
}

/// The score that earns three stars, and the player's best.
pub fn records(widgets: &Widgets, challenge: &Challenge, scores: &BestScores) -> String {
    if let Some(table) = challenge.table() {
        let [parts, area, time] = [table.par.parts, table.par.area, table.par.time]
            .map(|it| widgets.translations.number(it));
        return widgets
            .translations
            .with("challenge-all-pars", &[("parts", &parts), ("area", &area), ("time", &time)]);
    }
    let say =
        |id, score| widgets.translations.with(id, &[("score", &amount(widgets, challenge, score))]);
    let par = say("challenge-par", challenge.score);
    match scores.of(challenge) {
        Some(best) => format!("{par}  ·  {}", say("challenge-best", best)),
        None => par,
    }
}

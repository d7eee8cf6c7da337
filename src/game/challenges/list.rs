//! The Challenges tab.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, FontId, RichText, TextFormat, Ui, vec2};

use super::{Attempt, BestScores, Move, text};
use crate::game::actions::Action;
use crate::game::ui::Kit;
use crate::library::challenge::{self, Challenge, Level};

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut kit: Kit,
    scores: Res<BestScores>,
    attempt: Option<Res<Attempt>>,
) {
    let all = challenge::built_in();
    let (earned, most) = (all.iter().map(|each| scores.stars(each)).sum::<usize>(), 3 * all.len());
    kit.note(ui, kit.text("challenge-intro"));
    kit.fact(ui, "challenge-stars", format!("{earned} / {most}"));
    ui.add(
        egui::ProgressBar::new(earned as f32 / most as f32)
            .desired_height(6.0)
            .fill(kit.theme.born),
    );

    let mut level = None;
    for (index, challenge) in all.iter().enumerate() {
        if level.replace(challenge.level) != Some(challenge.level) {
            kit.section(
                ui,
                match challenge.level {
                    Level::Lesson => "challenge-lessons",
                    Level::Puzzle => "challenge-puzzles",
                    Level::Hard => "challenge-hard",
                },
            );
        }
        let number = RichText::new(format!("{:02}", index + 1)).color(kit.theme.faint_text);
        let mut row = egui::Button::new((number, text(&kit.words, challenge, "")))
            .gap(10.0)
            .right_text(stars(&kit, scores.stars(challenge), 16.0))
            .truncate()
            .min_size(vec2(ui.available_width(), 36.0));
        if attempt.as_ref().is_some_and(|attempt| attempt.index == index) {
            row = row.stroke((1.5, kit.theme.accent));
        }
        let response = ui.add(row).on_hover_ui(|ui| {
            ui.label(text(&kit.words, challenge, "-task"));
            ui.weak(records(&kit, challenge, &scores));
        });
        if response.clicked() {
            kit.send(Action::Challenge(Move::Enter(index)));
        }
    }
}

/// Three stars, of which `lit` shine.
pub(super) fn stars(kit: &Kit, lit: usize, size: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (stars, colour) in
        [("★".repeat(lit), kit.theme.born), ("☆".repeat(3 - lit), kit.theme.faint_text)]
    {
        job.append(&stars, 0.0, TextFormat::simple(FontId::proportional(size), colour));
    }
    job
}

/// A score with its unit.
pub(super) fn amount(kit: &Kit, challenge: &Challenge, score: u32) -> String {
    let unit = if challenge.scoring.counts_cells() { "cell" } else { "generation" };
    let id = format!("challenge-{unit}{}", if score == 1 { "" } else { "s" });
    kit.words.with(&id, &[("count", &kit.words.number(score))])
}

/// The score that earns three stars, and the player's best.
pub(super) fn records(kit: &Kit, challenge: &Challenge, scores: &BestScores) -> String {
    let say = |id, score| kit.words.with(id, &[("score", &amount(kit, challenge, score))]);
    let par = say("challenge-par", challenge.score);
    match scores.of(challenge) {
        Some(best) => format!("{par}  ·  {}", say("challenge-best", best)),
        None => par,
    }
}

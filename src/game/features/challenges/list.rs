//! The Challenges tab.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, FontId, RichText, TextFormat, Ui, vec2};
use vivarium_library::challenge;
use vivarium_library::challenge::{Challenge, Flaw, Level};

use super::attempt::{Attempt, Move, Origin, text};
use super::goal::describe;
use super::scores::BestScores;
use crate::game::core::{ManageScenes, SavedScenes, icon, shortened};
use crate::game::shell::{ShowTab, Tab};
use crate::game::widgets::{BUTTON, Widgets};

pub const CHALLENGES_TAB: Tab = Tab { id: "tab-challenges", icon: icon::TROPHY, number: 2 };

/// A saved puzzle's name, and the puzzle unless it is beyond the limits.
type Saved = (String, Result<Challenge, Flaw>);

/// Another window or tab may have saved a puzzle since.
pub(super) fn refresh(show: On<ShowTab>, mut commands: Commands) {
    if show.0 == CHALLENGES_TAB {
        commands.trigger(ManageScenes::Refresh);
    }
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut own: Local<Vec<Saved>>,
    scores: Res<BestScores>,
    saved: Res<SavedScenes>,
    attempt: Option<Res<Attempt>>,
) {
    if saved.is_changed() {
        let puzzles = saved.scenes.iter().filter(|scene| scene.puzzle.is_some());
        *own = puzzles.map(|scene| (scene.name.clone(), Challenge::of(scene))).collect();
    }
    let origin = attempt.as_ref().map(|attempt| &attempt.origin);
    let all = challenge::built_in();
    let (earned, most) = (all.iter().map(|each| scores.stars(each)).sum::<usize>(), 3 * all.len());
    widgets.note(ui, widgets.text("challenge-intro"));
    widgets.fact(ui, "challenge-stars", format!("{earned} / {most}"));
    ui.add(
        egui::ProgressBar::new(earned as f32 / most as f32)
            .desired_height(6.0)
            .fill(widgets.theme.born),
    );

    ui.add_space(4.0);
    widgets.labelled(ui, "make-puzzle");
    if !own.is_empty() {
        widgets.section(ui, heading(Level::Own));
    }
    for puzzle in own.iter() {
        let is_open = matches!(origin, Some(Origin::Scene(scene)) if scene.name == puzzle.0);
        ui.horizontal(|ui| own_row(ui, &mut widgets, &scores, puzzle, is_open));
    }

    let mut level = None;
    for (index, challenge) in all.iter().enumerate() {
        if level.replace(challenge.level) != Some(challenge.level) {
            widgets.section(ui, heading(challenge.level));
        }
        let number = RichText::new(format!("{:02}", index + 1)).color(widgets.theme.faint_text);
        let mut row = egui::Button::new((number, text(&widgets.translations, challenge, "")))
            .gap(10.0)
            .right_text(stars(&widgets, scores.stars(challenge), 16.0))
            .truncate()
            .min_size(vec2(ui.available_width(), 36.0));
        if origin == Some(&Origin::BuiltIn(index)) {
            row = row.stroke((1.5, widgets.theme.accent));
        }
        let response = ui.add(row).on_hover_ui(|ui| {
            ui.label(text(&widgets.translations, challenge, "-task"));
            ui.weak(records(&widgets, challenge, &scores));
        });
        if response.clicked() {
            widgets.send(Move::Enter(index));
        }
    }
}

fn heading(level: Level) -> &'static str {
    match level {
        Level::Lesson => "challenge-lessons",
        Level::Puzzle => "challenge-puzzles",
        Level::Hard => "challenge-hard",
        Level::Circuit => "challenge-circuits",
        Level::Own => "challenge-mine",
    }
}

/// A button that plays a saved puzzle, and one that edits it.
fn own_row(
    ui: &mut Ui,
    widgets: &mut Widgets,
    scores: &BestScores,
    (name, challenge): &Saved,
    is_open: bool,
) {
    let size = vec2(ui.available_width() - BUTTON - ui.spacing().item_spacing.x, 36.0);
    let lit = challenge.as_ref().map_or(0, |challenge| scores.stars(challenge));
    let mut row = egui::Button::new(shortened(name).replace('\n', " "))
        .right_text(stars(widgets, lit, 16.0))
        .truncate()
        .min_size(size);
    if is_open {
        row = row.stroke((1.5, widgets.theme.accent));
    }
    let response = ui.allocate_ui(size, |ui| ui.add(row)).inner.on_hover_ui(|ui| match challenge {
        Ok(challenge) => {
            ui.label(describe(&widgets.translations, &challenge.goal));
            ui.weak(records(widgets, challenge, scores));
        }
        Err(flaw) => {
            let cause = widgets.translations.explain(flaw);
            ui.label(widgets.translations.with("challenge-flawed", &[("cause", &cause)]));
        }
    });
    if response.clicked() {
        widgets.send(ManageScenes::Open { name: name.clone(), stamp: false });
    }
    let edit = ManageScenes::Edit(name.clone());
    widgets.icon_action(ui, icon::PENCIL_SIMPLE, "challenge-edit-tip", edit);
}

/// Three stars, of which `lit` shine.
pub(super) fn stars(widgets: &Widgets, lit: usize, size: f32) -> LayoutJob {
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
    let unit = if challenge.scoring.counts_cells() { "cell" } else { "generation" };
    let id = format!("challenge-{unit}{}", if score == 1 { "" } else { "s" });
    widgets.counted(&id, score)
}

/// The score that earns three stars, and the player's best.
pub(super) fn records(widgets: &Widgets, challenge: &Challenge, scores: &BestScores) -> String {
    let say =
        |id, score| widgets.translations.with(id, &[("score", &amount(widgets, challenge, score))]);
    let par = say("challenge-par", challenge.score);
    match scores.of(challenge) {
        Some(best) => format!("{par}  ·  {}", say("challenge-best", best)),
        None => par,
    }
}

//! The list of the puzzles that the player has saved.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui, vec2};
use vivarium_library::challenge::{Challenge, Flaw};

use super::attempt::{Attempt, Origin};
use super::goal::describe;
use super::records::{records, stars};
use super::scores::BestScores;
use crate::game::core::{ManageScenes, SavedScenes, icon, shortened};
use crate::game::widgets::{BUTTON, Widgets};

/// A saved puzzle's name, and the puzzle unless it is beyond the limits.
type Saved = (String, Result<Challenge, Flaw>);

pub fn own_puzzles(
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
    widgets.section(ui, "challenge-mine");
    for puzzle in own.iter() {
        let is_open = matches!(origin, Some(Origin::Scene(scene)) if scene.name == puzzle.0);
        ui.horizontal(|ui| own_row(ui, &mut widgets, &scores, puzzle, is_open));
    }
    widgets.labelled(ui, "make-puzzle");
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

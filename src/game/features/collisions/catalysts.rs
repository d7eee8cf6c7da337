//! The explorer's question about catalysts, and its controls.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use vivarium_finder::FindError;
use vivarium_finder::catalysts::{Catalysis, Leaves, MOST_CATALYSTS, Placer};
use vivarium_runtime::Shares;

use crate::game::core::Action;
use crate::game::widgets::Widgets;

#[derive(Event, Clone)]
pub enum FindCatalysts {
    /// For the selection, or else all of the board.
    Selection,
    /// For the same reaction as before, with at most so many.
    Again(u32, Leaves),
}

pub(super) struct Catalysts {
    pub placer: Placer,
    pub task: Option<Shares<Result<Catalysis, FindError>>>,
    /// In the order of the explorer's collisions.
    pub results: Vec<Catalysis>,
    pub error: Option<FindError>,
}

impl Catalysts {
    /// The choices that make the question.
    pub fn ask(&self, ui: &mut Ui, widgets: &mut Widgets) {
        let Placer { most, leaves, .. } = &self.placer;
        widgets.section(ui, "catalysts-leaves");
        let options = [
            (Leaves::Nothing, "catalysts-nothing"),
            (Leaves::Spaceship, "catalysts-spaceship"),
            (Leaves::Anything, "catalysts-anything"),
        ];
        if let Some(leaves) =
            widgets.choice_of(ui, leaves.clone(), options.map(|(it, id)| (it, widgets.text(id))))
        {
            widgets.send(FindCatalysts::Again(*most, leaves));
        }
        widgets.section(ui, "catalysts-most");
        if let Some(most) =
            widgets.choice_of(ui, *most, (1..=MOST_CATALYSTS).map(|it| (it, it.to_string())))
        {
            widgets.send(FindCatalysts::Again(most, leaves.clone()));
        }
    }

    /// How the search stands.
    pub fn report(&self, ui: &mut Ui, widgets: &mut Widgets, is_answered: bool, cancel: Action) {
        if let Some(task) = &self.task {
            widgets.progress(ui, task.progress(), cancel);
        } else if let Some(error) = &self.error {
            let cause = widgets.translations.explain(error);
            widgets
                .problem(ui, widgets.translations.with("collisions-failed", &[("cause", &cause)]));
        } else if !is_answered {
            if widgets.primary(ui, widgets.text("collisions-again")).clicked() {
                widgets.send(FindCatalysts::Again(self.placer.most, self.placer.leaves.clone()));
            }
        } else if self.results.is_empty() {
            widgets.note(ui, widgets.text("catalysts-none"));
        }
    }
}

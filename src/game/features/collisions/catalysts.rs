//! Looking for still lifes that change the selected reaction. They are listed as collisions are.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use vivarium_finder::FindError;
use vivarium_finder::catalysts::{Catalysis, Leaves, MOST_CATALYSTS, MOST_RESULTS, Placer};
use vivarium_runtime::Shares;
use vivarium_runtime::work::{Question, place_catalysts};

use super::explorer::{EXPLORER_TAB, Explorer};
use crate::game::core::{Awake, GameSystems, Notices, Transport, Workspace};
use crate::game::features::selection::Selection;
use crate::game::shell::ShowTab;
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask).add_systems(Update, collect.in_set(GameSystems::Work));
}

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
    error: Option<FindError>,
}

fn ask(
    request: On<FindCatalysts>,
    mut explorer: ResMut<Explorer>,
    (workspace, selection): (Res<Workspace>, Res<Selection>),
    mut notices: Notices,
    mut commands: Commands,
) {
    if workspace.in_challenge() {
        return notices.say("not-while-guarded", &[]);
    }
    let (placer, board_rule) = match (request.event().clone(), &explorer.catalysts) {
        (FindCatalysts::Again(most, leaves), Some(last)) => {
            let mut placer = last.placer.clone();
            (placer.most, placer.leaves) = (most, leaves);
            (placer, explorer.board_rule.clone())
        }
        _ => {
            let cells = selection.cells(&workspace).unwrap_or_else(|| workspace.pattern());
            if cells.is_empty() {
                return notices.say("select-first", &[]);
            }
            // A reaction that ran on would no longer be where the catalysts need it.
            commands.trigger(Transport::Pause);
            (Placer::new(&cells, &workspace.rule_now()), workspace.rule().clone())
        }
    };
    let (rule, target) = (placer.rule.clone(), Some(placer.reaction.clone()));
    let task = Some(place_catalysts(&placer));
    *explorer = Explorer {
        question: Some(Question { rule, target, ship: None, direction: None }),
        catalysts: Some(Catalysts { placer, task, results: Vec::new(), error: None }),
        board_rule,
        ..default()
    };
    commands.trigger(ShowTab(EXPLORER_TAB));
}

fn collect(mut explorer: ResMut<Explorer>, mut awake: ResMut<Awake>) {
    let Explorer { catalysts, answer, thumbnails, placed, is_answered, .. } = &mut *explorer;
    let Some(Catalysts { task: slot, results, error, .. }) = catalysts else { return };
    let Some(task) = slot else { return };
    awake.to_show_progress();
    let count = results.len();
    while let Some(result) = task.poll().filter(|_| error.is_none()) {
        *error = result.map(|found| found.insert(results)).err();
    }
    if results.len() != count {
        let chosen = placed.map(|index| answer.targets[index].clone());
        answer.targets = results.iter().map(|it| it.catalysts.clone()).collect();
        answer.collisions = results.iter().map(|it| it.collision.clone()).collect();
        answer.collisions.iter_mut().enumerate().for_each(|(index, it)| it.target = index);
        *placed = answer.targets.iter().position(|it| Some(it) == chosen.as_ref());
        thumbnails.clear();
    }
    *is_answered = error.is_none() && (task.is_finished() || results.len() == MOST_RESULTS);
    slot.take_if(|_| *is_answered || error.is_some());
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
    pub fn report(&self, ui: &mut Ui, widgets: &mut Widgets, is_answered: bool) {
        if let Some(task) = &self.task {
            widgets.progress(ui, task.progress(), Explorer::cancel());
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

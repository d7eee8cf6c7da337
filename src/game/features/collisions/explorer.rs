//! What the explorer has been asked, what it has found, and which of that is on show.

use std::collections::BTreeMap;

use bevy::prelude::*;
use vivarium_analysis::Identity;
use vivarium_analysis::collision::{Collision, Outcome, plain};
use vivarium_engine::{Limit, Pattern, Rule};
use vivarium_runtime::Shares;
use vivarium_runtime::work::{Answer, Exploration, Question};

use super::catalysts::Catalysts;
use crate::game::core::{
    Action, AddEscape, Awake, GameSystems, Notices, Transport, Workspace, icon,
};
use crate::game::features::selection::Selection;
use crate::game::shell::{ShowTab, Tab};
use crate::game::widgets::{Thumbnail, Widgets};

pub const EXPLORER_TAB: Tab = Tab { id: "tab-collisions", icon: icon::METEOR };

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Explorer>()
        .add_observer(ask)
        .on_escape(|world| world.resource::<Explorer>().progress().is_some(), Explorer::cancel())
        .add_systems(Update, collect.in_set(GameSystems::Work));
}

/// Asks a question that differs from the last in one thing.
#[derive(Event, Clone)]
pub enum Explore {
    /// The target is the selection, or else all of the board.
    Selection,
    Recipes,
    Ship(Pattern),
    SelectedShip,
    Direction(Option<usize>),
    Again,
}

#[derive(Clone, Default, PartialEq)]
pub enum Filter {
    #[default]
    All,
    Survives,
    Vanishes,
    /// An apgcode.
    Makes(String),
}

#[derive(Resource, Default)]
pub struct Explorer {
    pub(super) question: Option<Question>,
    /// The board's own rule when that was asked.
    pub(super) board_rule: Rule,
    pub(super) task: Option<Exploration>,
    /// Set while the question is about catalysts. Its target is then their reaction.
    pub(super) catalysts: Option<Catalysts>,
    /// Its spaceships and directions stay on offer while the next is worked out.
    pub(super) answer: Answer,
    pub(super) is_answered: bool,
    pub(super) filter: Filter,
    /// By the index of their collision.
    pub(super) thumbnails: BTreeMap<usize, Thumbnail>,
    /// The collision that was placed last.
    pub(super) placed: Option<usize>,
}

impl Explorer {
    /// The share that is done, while a search goes on.
    pub fn progress(&self) -> Option<f32> {
        let catalysts = self.catalysts.as_ref().and_then(|it| it.task.as_ref());
        self.task.as_ref().map(Exploration::progress).or(catalysts.map(Shares::progress))
    }

    /// The collisions that pass the filter, with their indices.
    pub fn listed(&self) -> impl Iterator<Item = (usize, &Collision)> {
        let passes = |outcome: Option<&Outcome>| match &self.filter {
            Filter::All => true,
            Filter::Survives => outcome.is_some_and(|it| it.target_survives),
            Filter::Vanishes => outcome.is_some_and(Outcome::leaves_nothing),
            Filter::Makes(apgcode) => outcome.is_some_and(|it| it.makes(apgcode)),
        };
        self.answer.collisions.iter().enumerate().filter(move |(_, it)| passes(it.outcome.as_ref()))
    }

    pub(super) fn cancel() -> Action {
        Action::change(|explorer: &mut Self| {
            explorer.task = None;
            explorer.catalysts.iter_mut().for_each(|it| it.task = None);
        })
    }
}

/// An object's name, or else its apgcode.
pub fn name(identity: &Identity, rule: &Rule, widgets: &Widgets) -> String {
    match widgets.names.find(identity, rule) {
        Some(record) => widgets.translations.scene_name(record.name),
        None => identity.apgcode().unwrap_or_default().chars().take(32).collect(),
    }
}

fn ask(
    request: On<Explore>,
    mut explorer: ResMut<Explorer>,
    workspace: Res<Workspace>,
    selection: Res<Selection>,
    mut notices: Notices,
    mut commands: Commands,
) {
    if workspace.in_challenge() {
        return notices.say("not-while-guarded", &[]);
    }
    let selected = selection.cells(&workspace).unwrap_or_else(|| workspace.pattern());
    let (selected, rule) = plain(&selected, &workspace.rule_now());
    let fresh = Question { rule: rule.clone(), target: None, ship: None, direction: None };
    let last = explorer.question.clone().unwrap_or_else(|| fresh.clone());
    let kept = if last.rule == rule { last.clone() } else { fresh };
    let question = match request.event().clone() {
        Explore::Selection | Explore::SelectedShip if selected.is_empty() => {
            return notices.say("select-first", &[]);
        }
        Explore::Selection => {
            // A target that ran on would no longer be where the collisions need it.
            commands.trigger(Transport::Pause);
            Question { target: Some(selected), ..kept }
        }
        Explore::Recipes => Question { target: None, direction: None, ..kept },
        Explore::Ship(ship) => Question { ship: Some(ship), direction: None, ..last.clone() },
        Explore::SelectedShip => Question { ship: Some(selected), direction: None, ..last.clone() },
        Explore::Direction(direction) => Question { direction, ..last.clone() },
        Explore::Again => last.clone(),
    };
    commands.trigger(ShowTab(EXPLORER_TAB));
    if question.rule == rule {
        explorer.board_rule = workspace.rule().clone();
    }
    if explorer.is_answered && explorer.catalysts.is_none() && question == last {
        return;
    }
    let filter = if question.target == last.target { explorer.filter.clone() } else { default() };
    let old = std::mem::take(&mut explorer.answer);
    *explorer = Explorer {
        task: Some(Exploration::start(&question)),
        question: Some(question),
        answer: Answer { ships: old.ships, directions: old.directions, ..default() },
        board_rule: explorer.board_rule.clone(),
        filter,
        ..default()
    };
}

fn collect(mut explorer: ResMut<Explorer>, mut awake: ResMut<Awake>, mut notices: Notices) {
    if explorer.task.is_none() {
        return;
    }
    let Explorer { task, answer, is_answered, thumbnails, placed, .. } = &mut *explorer;
    let placed_rank = placed.map(|index| answer.collisions[index].rank());
    if task.take_if(|task| task.poll(answer)).is_none() {
        return awake.to_show_progress();
    }
    // The collisions are now in another order.
    thumbnails.clear();
    *placed = answer.collisions.iter().position(|it| Some(it.rank()) == placed_rank);
    // The question stays open, so that it can be asked again.
    *is_answered = answer.error != Some(Limit::WorkerLost.into());
    if !*is_answered {
        notices.fail("collisions-failed", &Limit::WorkerLost);
    }
}

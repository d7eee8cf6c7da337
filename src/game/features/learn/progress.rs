//! Which step is on the board, noting the tours that are finished, and going on.

use bevy::prelude::*;
use vivarium_engine::annotations::Stop;
use vivarium_viewer::{Touring, Visit};

use super::path::{Step, next_step, steps};
use super::tab::LEARN_TAB;
use crate::game::core::{Action, GameSystems, Gui, InLesson, Notices, Replaced, Workspace};
use crate::game::features::challenges::{Attempt, BestScores, KeepScores, Move, Origin};
use crate::game::shell::ShowTab;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Current>()
        .init_resource::<TourOnBoard>()
        .add_observer(go_on)
        .add_observer(recognise_tour)
        .add_systems(Update, follow.in_set(GameSystems::Overlay));
}

/// The step that is under way.
#[derive(Resource, Default)]
pub struct Current(pub Option<Step>);

#[derive(Resource, Default)]
struct TourOnBoard(Option<Step>);

/// Starts the next step.
#[derive(Event, Clone)]
pub struct GoOn;

/// A tour counts however it was opened. Its words differ by language, but its stops do not.
fn recognise_tour(_: On<Replaced>, mut tour: ResMut<TourOnBoard>, workspace: Res<Workspace>) {
    let places = |stops: &[Stop]| Vec::from_iter(stops.iter().map(|it| (it.view, it.generation)));
    let own = places(&workspace.details().markup.tour);
    let is_it = |step: &Step| step.tour().is_some_and(|scene| places(&scene.markup.tour) == own);
    tour.0 = steps().filter(|_| !own.is_empty()).find(is_it);
}

fn follow(
    mut current: ResMut<Current>,
    mut scores: ResMut<BestScores>,
    mut lesson: ResMut<InLesson>,
    mut commands: Commands,
    attempt: Option<Res<Attempt>>,
    (tour, touring, workspace): (Res<TourOnBoard>, Res<Touring>, Res<Workspace>),
) {
    current.0 = match attempt.as_deref() {
        Some(Attempt { origin: Origin::BuiltIn(_), challenge, .. }) => {
            steps().find(|step| matches!(step, Step::Challenge(id) if *id == challenge.id))
        }
        Some(_) => None,
        None => touring.stop.and(tour.0),
    };
    lesson.0 = current.0.is_some_and(Step::is_lesson) && !touring.is_editing;
    if let Some(Step::Tour(stem)) = current.0
        && touring.stop.map(|stop| stop + 1) == Some(workspace.details().markup.tour.len())
        && !scores.tours.contains(stem)
    {
        scores.tours.insert(stem.into());
        commands.trigger(KeepScores);
    }
}

fn go_on(
    _: On<GoOn>,
    mut notices: Notices,
    mut commands: Commands,
    (current, scores, gui): (Res<Current>, Res<BestScores>, Res<Gui>),
) {
    // The button that was pressed makes way for another, which Space or Enter would press too.
    gui.drop_focus();
    let Some(next) = next_step(current.0, &scores) else {
        commands.trigger(Visit::End);
        commands.trigger(Move::Leave);
        commands.trigger(ShowTab(LEARN_TAB));
        return notices.say("learn-finished", &[]);
    };
    // On a phone, the step closes the panel again.
    commands.trigger(ShowTab(LEARN_TAB));
    let start: Action = next.action(&notices.translations);
    commands.queue(move |world: &mut World| start.trigger(world));
}

//! Making an annotation ride with the nearest spaceship.

use bevy::prelude::*;
use vivarium_analysis::{Motion, locate};
use vivarium_engine::annotations::{Annotation, Shape};
use vivarium_engine::{Cell, JobContext, Pattern, Rect, Rule};

use super::chosen::{Amend, Chosen};
use crate::game::core::{IoQueue, Notices, Workspace};
use crate::game::features::selection::nearest;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(search);
}

/// A spaceship is looked for within this many cells, among this many objects.
const REACH: u64 = 48;
const MOST_OBJECTS: usize = 40;

/// Makes the chosen annotation ride with a spaceship.
#[derive(Event, Clone)]
pub(super) struct Ride;

fn search(_: On<Ride>, chosen: Res<Chosen>, workspace: Res<Workspace>, mut queue: ResMut<IoQueue>) {
    let Some(annotation) = chosen.of(&workspace.details().markup.annotations).cloned() else {
        return;
    };
    let generation = workspace.generation();
    let cell = match annotation.shape_at(generation) {
        Shape::Arrow { to, .. } => to.cell(),
        _ => annotation.bounds_at(generation).map(Rect::centre).unwrap_or_default(),
    };
    let board = workspace.cells_around(Rect::new(cell, cell).grown(3 * REACH));
    let (board, rule) = workspace.rule_now().for_analysis(&board);
    let work = async move |cx: &JobContext| {
        (annotation, generation, nearest_spaceship(&board, &rule, cell, cx).await)
    };
    queue.push(Some("ride-searching"), work, set_velocity);
}

async fn nearest_spaceship(
    board: &Pattern,
    rule: &Rule,
    to: Cell,
    cx: &JobContext,
) -> Option<Motion> {
    let mut untried = board.cropped(Rect::new(to, to).grown(REACH));
    for _ in 0..MOST_OBJECTS {
        let cell = nearest(&untried, to)?;
        let tried = match locate(board, rule, cell, cx).await {
            Some(object) if object.motion().heading().is_some() => return Some(object.motion()),
            Some(object) => object.pattern_at(0),
            None => Pattern::new(),
        };
        untried =
            untried.difference(&tried.union(&untried.cropped(Rect::new(cell, cell).grown(1))));
    }
    None
}

fn set_velocity(
    In((mut annotation, generation, motion)): In<(Annotation, u128, Option<Motion>)>,
    (chosen, workspace): (Res<Chosen>, Res<Workspace>),
    mut notices: Notices,
    mut commands: Commands,
) {
    let Some(Motion { period, dx, dy }) = motion else { return notices.say("ride-nothing", &[]) };
    if chosen.of(&workspace.details().markup.annotations) == Some(&annotation) {
        let velocity = (dx as f64 / period as f64, dy as f64 / period as f64);
        annotation.set_motion(annotation.span, velocity, generation);
        commands.trigger(Amend::Replace(annotation.into()));
    }
}

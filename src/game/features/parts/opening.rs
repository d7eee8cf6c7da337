//! Scenes and stamps that are made of parts.

use bevy::prelude::*;
use vivarium_analysis::circuit::{Medium, recognise};
use vivarium_engine::job::finish;
use vivarium_engine::parts::Part;
use vivarium_engine::{Cell, Scene};
use vivarium_library::tray;

use super::hand::{Hand, HoldParts};
use super::layer::{PARTS, at_generation, live_cells};
use crate::game::core::{Notices, SceneOpened, UseTool, Workspace};
use crate::game::features::stamps::PickUp;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_observer(pick_up);
}

/// The tag of the library's scenes that are one part each.
const TAG: &str = "part";

/// Parts that are not on the board are never shown, and go at the next edit.
fn open(
    _: On<SceneOpened>,
    workspace: Res<Workspace>,
    mut notices: Notices,
    mut commands: Commands,
) {
    let (details, is_offered) = (workspace.details(), Medium::of(workspace.rule()).is_some());
    let (parts, is_a_part) = (&details.markup.parts, details.tags.iter().any(|it| it == TAG));
    if workspace.in_challenge() || (parts.is_empty() && !is_a_part) {
        return;
    }
    let board = live_cells(&workspace);
    let broken = parts.iter().filter(|it| !is_offered || !it.is_on(&board)).count();
    if broken > 0 {
        notices.say("parts-mismatch", &[("count", &broken.to_string())]);
    }
    if broken < parts.len() || (is_a_part && is_offered) {
        commands.trigger(UseTool(PARTS));
    }
}

fn pick_up(pick: On<PickUp>, hand: Res<Hand>, workspace: Res<Workspace>, mut commands: Commands) {
    let scene = &*pick.0;
    let Some(medium) =
        Medium::of(&scene.rule).filter(|&it| Medium::of(workspace.rule()) == Some(it))
    else {
        return;
    };
    let is_copied = |cells: &_| {
        scene.pattern.population() == vivarium_engine::Pattern::population(cells)
            && scene.pattern.moved_to(Cell::default()).is_ok_and(|it| it == *cells)
    };
    let held = match &hand.copied {
        Some((cells, parts)) if is_copied(cells) => Some(HoldParts(parts.clone(), None)),
        _ => as_parts(scene, medium, workspace.generation()),
    };
    if let Some(held) = held.filter(|_| workspace.challenge().is_none_or(|it| it.table().is_some()))
    {
        // This must follow the stamp's own answer to the event.
        commands.queue(move |world: &mut World| world.commands().trigger(held));
    }
}

/// What to hold, if `scene` is a part or has some.
fn as_parts(scene: &Scene, medium: Medium, generation: u128) -> Option<HoldParts> {
    if scene.tags.iter().any(|it| it == TAG) && scene.pattern.population() < 1_000 {
        let found =
            finish(async |cx| recognise(&scene.pattern, &[], tray(medium), medium, cx).await);
        let is_all = |it: &Part| scene.pattern.difference(&it.envelope()).is_empty();
        return found.into_iter().find(is_all).map(|it| HoldParts(vec![it], None));
    }
    let parts =
        Vec::from_iter(scene.markup.parts.iter().filter(|it| it.is_on(&scene.pattern)).cloned());
    let parts = at_generation(&at_generation(&parts, scene.generation, 1), generation, -1);
    let is_plain = scene.markup.annotations.is_empty() && !scene.rule.has_marks();
    (!parts.is_empty() && is_plain).then(|| HoldParts(parts, Some(scene.pattern.clone())))
}

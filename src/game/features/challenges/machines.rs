//! Levels that are built of parts: keeping the work on each, and what the player has built.

use std::sync::Arc;

use bevy::prelude::*;
use vivarium_engine::JobContext;
use vivarium_engine::parts::Design;

use super::attempt::{Attempt, Origin};
use super::scores::Won;
use crate::game::core::{GameSystems, IoQueue, in_challenge};
use crate::game::features::parts::{KeepParts, OwnParts};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make_part)
        .add_systems(Update, keep_work.run_if(in_challenge).in_set(GameSystems::Work));
}

/// Work that the level no longer allows stays stored until the player builds something else.
fn keep_work(attempt: Res<Attempt>, own: Res<OwnParts>, mut commands: Commands) {
    let Attempt { challenge, parts, origin, .. } = &*attempt;
    let stored = own.work.get(&challenge.id);
    let is_new = match parts.is_empty() {
        true => stored.is_some_and(|it| !it.is_empty() && challenge.allows_parts(it).is_ok()),
        false => stored != Some(parts),
    };
    if is_new && *origin != Origin::Draft {
        commands.trigger(KeepParts::Work(challenge.id.clone(), parts.clone()));
    }
}

fn make_part(_: On<Won>, attempt: Res<Attempt>, mut queue: ResMut<IoQueue>) {
    if attempt.challenge.table().is_some() && matches!(attempt.origin, Origin::BuiltIn(_)) {
        let (challenge, parts) = (attempt.challenge.clone(), attempt.parts.clone());
        let work =
            async move |cx: &JobContext| (challenge.design_of(&parts, cx).await, challenge.id);
        queue.push(
            None,
            work,
            |In((design, id)): In<(Option<Arc<Design>>, String)>, mut commands: Commands| {
                design
                    .into_iter()
                    .for_each(|it| commands.trigger(KeepParts::Built(id.clone(), it)));
            },
        );
    }
}

//! Announcing that a run has settled or died out, and pausing there if the player asked for it.

use std::time::Duration;

use bevy::prelude::*;
use vivarium_analysis::{Census, Watcher};
use vivarium_engine::JobContext;
use vivarium_runtime::{Revision, Task};

use super::finding::{Counted, verdict};
use crate::game::core::{Awake, GameSystems, Notices, Playback, Settings, Transport, Workspace};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Watch>()
        .add_systems(Update, (watch, announce).chain().in_set(GameSystems::Overlay));
}

/// A look at a larger board would take too much from the run itself. A census has no such limit.
const MOST_CELLS: u128 = 200_000;
const SHORTEST_REST: Duration = Duration::from_millis(500);
/// After a look, the watch rests for this many times as long.
const REST_FACTOR: u32 = 10;
/// A run that settles in fewer generations gets no message.
const SHORTEST_ANNOUNCED: u128 = 10;

#[derive(Resource, Default)]
struct Watch {
    about: Revision,
    /// The watcher and the generation that it started at, until the run has settled.
    watcher: Option<(Watcher, u128)>,
    settled: bool,
    look: Option<Task<Option<Census>>>,
    /// When the look began, or when the next one may.
    time: Duration,
}

fn watch(
    mut watch: ResMut<Watch>,
    workspace: Res<Workspace>,
    mut awake: ResMut<Awake>,
    time: Res<Time<Real>>,
) {
    let (generation, now) = (workspace.generation(), time.elapsed());
    // The field guide wants to know even if the player does not.
    let pastes = &workspace.details().script.pastes;
    let wanted = !workspace.in_challenge()
        && pastes.iter().all(|paste| paste.next_after(generation).is_none());
    let rewound = watch.watcher.as_ref().is_some_and(|(_, start)| generation < *start);
    if !wanted || rewound || !watch.about.is_same_run(workspace.revision()) {
        *watch = Watch { about: workspace.revision(), time: now + SHORTEST_REST, ..default() };
    }
    if !wanted || watch.settled || watch.look.is_some() || workspace.population() > MOST_CELLS {
        return;
    }
    let Watch { watcher, look, time, .. } = &mut *watch;
    let (watcher, _) = watcher.get_or_insert_with(|| {
        let (cells, options) = (workspace.pattern(), workspace.side_options());
        (Watcher::new(cells, workspace.rule(), generation, options), generation)
    });
    if generation <= watcher.latest() {
        return;
    }
    if now < *time {
        return awake.after(*time - now);
    }
    watcher.show(workspace.pattern(), generation);
    let watcher = watcher.clone();
    *look = Some(Task::spawn(async move |cx: &JobContext| watcher.look(cx).await.ok().flatten()));
    *time = now;
}

fn announce(
    mut watch: ResMut<Watch>,
    mut notices: Notices,
    mut commands: Commands,
    (settings, playback): (Res<Settings>, Res<Playback>),
    time: Res<Time<Real>>,
) {
    let Some(outcome) = Task::take_result(&mut watch.look) else { return };
    let now = time.elapsed();
    watch.time = now + ((now - watch.time) * REST_FACTOR).max(SHORTEST_REST);
    let Some(census) = outcome else { return };
    let Some((_, start)) = watch.watcher.take() else { return };
    watch.settled = true;

    let lifespan = census.generation() - start;
    let pauses = settings.pause_when_settled && playback.running && lifespan > 0;
    if pauses {
        commands.trigger(Transport::GoTo(census.generation()));
    }
    let is_news = lifespan >= SHORTEST_ANNOUNCED || (lifespan > 0 && census.pattern().is_empty());
    if pauses || (settings.announce_settling && is_news) {
        let verdict = verdict(&notices.translations, &census, true);
        notices.say("note", &[("cause", &verdict)]);
    }
    commands.trigger(Counted(census));
}

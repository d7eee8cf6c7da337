//! The board is always kept, and the next launch picks it up.

use std::time::Duration;

use bevy::prelude::*;

use super::{Current, Launch, Store};
use crate::game::actions::Action;
use crate::game::chores::{self, Chores};
use crate::game::platform::{self, PlatformEvent};
use crate::game::toasts::Notices;
use crate::game::ui::Hint;
use crate::game::{Awake, GameSystems, Life};
use crate::library::{LibraryError, find_built_in};
use crate::life::format::Format;
use crate::life::job::Pace;
use crate::life::{Camera, Cell, Pattern, Scene};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autosave>()
        .add_systems(Startup, load)
        .add_systems(Update, (notice_changes, save_when_due).chain().after(GameSystems::Camera))
        .add_systems(Last, save_on_exit.run_if(on_message::<AppExit>));
}

const DELAY: Duration = Duration::from_secs(2);
/// A board that is slow to write is written less often: it waits this many times as long.
const BACK_OFF: u32 = 8;

#[derive(Resource, Default)]
struct Autosave {
    /// What could be seen of the board in the last frame. `None` until the old one is restored.
    seen: Option<Appearance>,
    restored: bool,
    /// When the oldest change that is not being written was made.
    changed_at: Option<Duration>,
    writing_since: Option<Duration>,
    last_write: Duration,
    /// The last write failed, and the player has been told.
    failing: bool,
}

type Appearance = ((u64, u64), Camera, f64, [String; 3]);

fn load(store: Res<Store>, launch: Res<Launch>, mut chores: ResMut<Chores>) {
    let (library, has_input) = (store.0.clone(), launch.0.is_some());
    let work = async move |pace: &Pace| {
        let scene = library.read_autosave(pace).await?;
        let kept = if has_input { library.keep_autosave().await } else { Ok(()) };
        Ok((scene, kept.err()))
    };
    chores.push(None, work, restore);
}

type Loaded = Result<(Option<Scene>, Option<LibraryError>), LibraryError>;

fn restore(
    In(loaded): In<Loaded>,
    mut life: ResMut<Life>,
    mut launch: ResMut<Launch>,
    mut autosave: ResMut<Autosave>,
    mut hint: ResMut<Hint>,
    mut notices: Notices,
    mut commands: Commands,
    store: Res<Store>,
    mut chores: ResMut<Chores>,
) {
    let (scene, unkept) = loaded.unwrap_or_else(|cause| {
        notices.fail("autosave-unread", &cause);
        (None, None)
    });
    // If the old board could not be set aside, nothing may be written over it.
    autosave.restored = unkept.inspect(|cause| notices.fail("autosave-failed", cause)).is_none();
    hint.0 = scene.is_none() && launch.0.is_none();
    let scene =
        scene.unwrap_or_else(|| Scene::new(if hint.0 { welcome() } else { Pattern::new() }));
    if let Err(limit) = life.start(&scene) {
        notices.fail("autosave-unread", &limit);
        let library = store.0.clone();
        chores.push(None, async move |_: &Pace| library.keep_autosave().await, report_write);
    }
    commands.trigger(Action::LookAt(scene.camera));
    commands.trigger(Action::SetSpeed(scene.speed.unwrap_or(10.0)));
    if hint.0 {
        commands.trigger(Action::Play);
    }
    if let Some(input) = launch.0.take() {
        commands.write_message(input);
    }
}

/// A first board: a gun firing past a few neighbours that it never hits.
fn welcome() -> Pattern {
    let cast = [
        ("gosper-glider-gun", -36, -18),
        ("pulsar", 16, -17),
        ("pentadecathlon", -33, 9),
        ("beacon", 26, 6),
    ];
    cast.into_iter()
        .filter_map(|(name, x, y)| find_built_in(name)?.pattern.moved_to(Cell::new(x, y)).ok())
        .fold(Pattern::new(), |all, one| all.union(&one))
}

fn notice_changes(
    mut autosave: ResMut<Autosave>,
    mut current: Current,
    store: Res<Store>,
    time: Res<Time<Real>>,
) {
    if !autosave.restored {
        return;
    }
    let details = current.life.details();
    let text = [&details.name, &details.author, &details.description].map(String::clone);
    let now = (current.life.revision(), current.view.camera(), current.playback.speed, text);
    if autosave.seen.as_ref().is_some_and(|seen| *seen != now) {
        autosave.changed_at.get_or_insert(time.elapsed());
        // A snapshot in every frame would slow a running board, which loses only a moment's play.
        if platform::IS_WEB && !current.playback.is_moving() {
            platform::keep_if_closed(&store.0, Some(current.sandbox()));
        }
    }
    autosave.seen = Some(now);
}

fn save_when_due(
    mut autosave: ResMut<Autosave>,
    mut current: Current,
    mut chores: ResMut<Chores>,
    mut awake: ResMut<Awake>,
    mut events: MessageReader<PlatformEvent>,
    store: Res<Store>,
    time: Res<Time<Real>>,
) {
    let hidden = events.read().any(|event| *event == PlatformEvent::Hidden);
    let Some(changed_at) = autosave.changed_at.filter(|_| autosave.writing_since.is_none()) else {
        return;
    };
    let due = changed_at + DELAY.max(autosave.last_write * BACK_OFF);
    if time.elapsed() < due && !hidden {
        return awake.after(due - time.elapsed());
    }
    (autosave.changed_at, autosave.writing_since) = (None, Some(time.elapsed()));
    write(current.sandbox(), &store, &mut chores);
    awake.for_a_frame();
}

fn write(scene: Scene, store: &Store, chores: &mut Chores) {
    platform::keep_if_closed(&store.0, Some(scene.clone()));
    let library = store.0.clone();
    chores.push(
        None,
        async move |pace: &Pace| library.write_autosave(&scene, pace).await,
        report_write,
    );
}

fn report_write(
    In(result): In<Result<(), LibraryError>>,
    mut autosave: ResMut<Autosave>,
    mut notices: Notices,
    store: Res<Store>,
    time: Res<Time<Real>>,
) {
    // Part of the time is only the wait for frames, which is no reason to back off.
    let took =
        autosave.writing_since.take().map(|since| time.elapsed() - since).unwrap_or_default();
    autosave.last_write = took.saturating_sub(Duration::from_millis(500));
    let was_failing = std::mem::replace(&mut autosave.failing, result.is_err());
    if was_failing && result.is_ok() {
        notices.withdraw("autosave-failed");
    }
    match result {
        Ok(()) if autosave.changed_at.is_none() => platform::keep_if_closed(&store.0, None),
        Err(cause) if !was_failing => {
            notices.fail("autosave-failed", &cause);
            notices.offer("keep-as-file", Action::Export(Format::Ron));
        }
        _ => {}
    }
}

fn save_on_exit(world: &mut World) {
    let queue = |autosave: Res<Autosave>,
                 mut current: Current,
                 store: Res<Store>,
                 mut chores: ResMut<Chores>| {
        if autosave.changed_at.is_some() || autosave.failing {
            write(current.sandbox(), &store, &mut chores);
        }
    };
    world.run_system_cached(queue).ok();
    chores::finish(world);
}

//! The board is always kept, and the next launch picks it up.

use std::time::Duration;

use bevy::prelude::*;

use super::current::Current;
use super::outgoing::Share;
use super::welcome::{Hint, welcome_board};
use crate::game::core::{
    Awake, Editor, GameSystems, IoQueue, Launch, Look, Notices, Replacement, Revision, SetAside,
    Store, Transport,
};
use crate::game::platform::{self, PlatformEvent};
use crate::library::LibraryError;
use crate::life::format::Format;
use crate::life::job::Pace;
use crate::life::{Camera, Pattern, Scene};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autosave>()
        .add_observer(set_aside)
        .add_systems(Startup, load)
        .add_systems(Update, (notice_changes, save_when_due).chain().after(GameSystems::Camera))
        .add_systems(Last, save_on_exit.run_if(on_message::<AppExit>));
}

const DELAY: Duration = Duration::from_secs(2);
/// A board that is slow to write is written less often: it waits this many times as long.
const BACK_OFF: u32 = 8;
/// At rest, this much of the time does not count.
const QUICK_WRITE: Duration = Duration::from_millis(500);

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

type Appearance = (Revision, Camera, f64, [String; 3]);

fn load(store: Res<Store>, launch: Res<Launch>, mut queue: ResMut<IoQueue>) {
    let (library, has_input) = (store.0.clone(), launch.0.is_some());
    let work = async move |pace: &Pace| {
        let scene = library.read_autosave(pace).await?;
        let kept = if has_input { library.keep_autosave().await } else { Ok(()) };
        Ok((scene, kept.err()))
    };
    queue.push(None, work, restore);
}

type Loaded = Result<(Option<Scene>, Option<LibraryError>), LibraryError>;

fn restore(
    In(loaded): In<Loaded>,
    mut editor: Editor,
    mut launch: ResMut<Launch>,
    mut autosave: ResMut<Autosave>,
    store: Res<Store>,
    mut queue: ResMut<IoQueue>,
) {
    let (scene, unkept) = loaded.unwrap_or_else(|cause| {
        editor.notices.fail("autosave-unread", &cause);
        (None, None)
    });
    // If the old board could not be set aside, nothing may be written over it.
    autosave.restored =
        unkept.inspect(|cause| editor.notices.fail("autosave-failed", cause)).is_none();
    let is_first = scene.is_none() && launch.0.is_none();
    let source = Replacement::Initial { is_unsaved: scene.is_some() };
    let scene = scene
        .unwrap_or_else(|| Scene::new(if is_first { welcome_board() } else { Pattern::new() }));
    if let Err(limit) = editor.replace(&scene, source) {
        editor.notices.fail("autosave-unread", &limit);
        let library = store.0.clone();
        queue.push(None, async move |_: &Pace| library.keep_autosave().await, report_write);
    }

    let commands = &mut editor.commands;
    commands.trigger(Look::At(scene.camera));
    commands.trigger(Transport::SetSpeed(scene.speed.unwrap_or(10.0)));
    if is_first {
        commands.trigger(Transport::Play);
        commands.insert_resource(Hint(true));
    }
    if let Some(input) = launch.0.take() {
        commands.write_message(input);
    }
}

fn set_aside(old: On<SetAside>, store: Res<Store>, mut queue: ResMut<IoQueue>) {
    let (library, scene) = (store.0.clone(), old.0.clone());
    queue.push(
        None,
        async move |pace: &Pace| library.keep_scene(&scene, pace).await,
        |In(result): In<Result<(), LibraryError>>, mut notices: Notices| {
            result.unwrap_or_else(|cause| notices.fail("autosave-failed", &cause));
        },
    );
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
    let details = current.workspace.details();
    let text = [&details.name, &details.author, &details.description].map(String::clone);
    let now = (current.workspace.revision(), current.view.camera(), current.playback.speed, text);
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
    mut queue: ResMut<IoQueue>,
    mut awake: ResMut<Awake>,
    mut events: MessageReader<PlatformEvent>,
    store: Res<Store>,
    time: Res<Time<Real>>,
) {
    let hidden = events.read().any(|event| *event == PlatformEvent::Hidden);
    let Some(changed_at) = autosave.changed_at.filter(|_| autosave.writing_since.is_none()) else {
        return;
    };
    // A moving board is always due again, and writing it takes time from the engine.
    let free = if current.playback.is_moving() { Duration::ZERO } else { QUICK_WRITE };
    let due = changed_at + DELAY.max(autosave.last_write.saturating_sub(free) * BACK_OFF);
    if time.elapsed() < due && !hidden {
        return awake.after(due - time.elapsed());
    }
    (autosave.changed_at, autosave.writing_since) = (None, Some(time.elapsed()));
    write(current.sandbox(), &store, &mut queue);
    awake.for_a_frame();
}

fn write(scene: Scene, store: &Store, queue: &mut IoQueue) {
    platform::keep_if_closed(&store.0, Some(scene.clone()));
    let library = store.0.clone();
    queue.push(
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
    autosave.last_write =
        autosave.writing_since.take().map(|since| time.elapsed() - since).unwrap_or_default();
    let was_failing = std::mem::replace(&mut autosave.failing, result.is_err());
    if was_failing && result.is_ok() {
        notices.withdraw("autosave-failed");
    }
    match result {
        Ok(()) if autosave.changed_at.is_none() => platform::keep_if_closed(&store.0, None),
        Err(cause) if !was_failing => {
            notices.fail("autosave-failed", &cause);
            notices.offer("keep-as-file", Share::Export(Format::Ron));
        }
        _ => {}
    }
}

fn save_on_exit(
    autosave: Res<Autosave>,
    mut current: Current,
    store: Res<Store>,
    mut queue: ResMut<IoQueue>,
) {
    if autosave.changed_at.is_some() || autosave.failing {
        write(current.sandbox(), &store, &mut queue);
    }
    queue.finish();
}

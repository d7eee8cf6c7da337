//! The board and its run are always kept, and the next launch picks them up.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::prelude::*;
use vivarium_engine::timeline::Details;
use vivarium_engine::{Camera, JobContext, Pattern, Scene};
use vivarium_formats::Format;
use vivarium_library::{LibraryError, StoredBoard, UNEDITED_BOARDS};
use vivarium_runtime::{Replacement, Revision};

use super::current::Current;
use super::parked::{Loaded, Snapshot, StoredTabs};
use crate::game::core::{
    Awake, Editor, GameSystems, IoQueue, Launch, Notices, Playback, SetAside, Share, Store,
    TabsChanged, Transport, Welcoming, Workspace, welcome_board,
};
use crate::game::platform::{self, PlatformEvent, Unwritten};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autosave>()
        .add_observer(set_aside)
        .add_observer(note_tabs)
        .add_systems(Startup, load)
        .add_systems(
            Update,
            (notice_changes, save_when_due, report_unwritten).chain().after(GameSystems::Camera),
        )
        .add_systems(Last, save_on_exit.run_if(on_message::<AppExit>));
}

const DELAY: Duration = Duration::from_secs(2);
/// A board that is slow to write is written less often: it waits this many times as long.
const BACK_OFF: u32 = 8;
/// At rest, this much of the time does not count.
const QUICK_WRITE: Duration = Duration::from_millis(500);

#[derive(Resource, Default)]
pub(super) struct Autosave {
    /// What could be seen of the board in the last frame. `None` until the old one is restored.
    seen: Option<Appearance>,
    restored: bool,
    /// Whether a tab that closed now would have to be told of the board.
    is_rescue_due: bool,
    /// Counts the frames in which the board was edited or replaced.
    edits: u64,
    /// How many of those the store has.
    edits_written: u64,
    /// When the oldest change that is not being written was made.
    changed_at: Option<Duration>,
    writing_since: Option<Duration>,
    last_write: Duration,
    /// The board has moved since the last write began.
    has_moved: bool,
    /// Boards that were replaced and are not stored yet, oldest first. The autosave may be the only
    /// copy of one, so it is not overwritten until they are.
    replaced: Arc<Mutex<VecDeque<StoredBoard>>>,
    tabs: StoredTabs,
    /// The tabs have changed, so the next write does not wait.
    is_urgent: bool,
    /// The last write failed, and the player has been told.
    failing: bool,
}

/// The autosave if there is one, and whether it has lost its run.
type Restored = Result<Option<(StoredBoard, bool)>, LibraryError>;
type Appearance = ((Revision, Camera, f64), Arc<Details>);

fn load(store: Res<Store>, mut queue: ResMut<IoQueue>) {
    let library = store.0.clone();
    let read = async move |cx: &JobContext| {
        (library.read_autosave(cx).await, Loaded::from(&library, cx).await)
    };
    queue.push(None, read, restore);
}

fn restore(
    In((loaded, tabs)): In<(Restored, Loaded)>,
    mut editor: Editor,
    mut launch: ResMut<Launch>,
    mut autosave: ResMut<Autosave>,
) {
    let found =
        loaded.inspect_err(|cause| editor.notices.fail("autosave-unread", cause)).ok().flatten();
    autosave.restored = true;
    let is_first = found.is_none() && launch.0.is_none();
    let source = Replacement::Initial {
        is_unsaved: found.as_ref().is_some_and(|(board, _)| !board.is_unedited),
    };
    let (board, is_run_lost) = found.unwrap_or_else(|| {
        (Scene::new(if is_first { welcome_board() } else { Pattern::new() }).into(), false)
    });
    if is_run_lost {
        editor.notices.say("run-lost", &[]);
    }
    editor.commands.trigger(Transport::SetSpeed(10.0));
    if let Err(limit) = editor.open(&board.scene, &board.journal, source) {
        editor.notices.fail("autosave-unread", &limit);
        editor.commands.trigger(SetAside(board.clone()));
    }
    autosave.tabs.restore(tabs, &board, &mut editor);

    let commands = &mut editor.commands;
    if is_first {
        commands.trigger(Transport::Play);
        commands.insert_resource(Welcoming(true));
    }
    if let Some(input) = launch.0.take() {
        commands.write_message(input);
    }
}

fn set_aside(
    old: On<SetAside>,
    autosave: Res<Autosave>,
    playback: Res<Playback>,
    store: Res<Store>,
    mut queue: ResMut<IoQueue>,
) {
    let mut board = old.0.clone();
    board.scene.speed = board.scene.camera.map(|_| playback.speed);
    let mut replaced = lock(&autosave.replaced);
    replaced.push_back(board);
    let unedited = Vec::from_iter((0..replaced.len()).filter(|&at| replaced[at].is_unedited));
    if unedited.len() > UNEDITED_BOARDS {
        replaced.remove(unedited[0]);
    }
    write(None, &autosave, &store, &mut queue);
}

fn note_tabs(
    _: On<TabsChanged>,
    mut autosave: ResMut<Autosave>,
    store: Res<Store>,
    time: Res<Time<Real>>,
) {
    // A rescued board takes the autosave's place, which is about to be another tab's.
    platform::keep_if_closed(&store.0, None);
    autosave.changed_at.get_or_insert(time.elapsed());
    autosave.is_urgent = autosave.restored;
}

fn notice_changes(
    mut autosave: ResMut<Autosave>,
    current: Current,
    store: Res<Store>,
    time: Res<Time<Real>>,
) {
    if !autosave.restored {
        return;
    }
    let details = current.workspace.details().clone();
    let now = (current.workspace.revision(), current.view.camera(), current.playback.speed);
    if let Some((seen, seen_details)) = &autosave.seen {
        let is_edited = !seen.0.is_same_run(now.0) || !Arc::ptr_eq(seen_details, &details);
        if is_edited || *seen != now {
            autosave.changed_at.get_or_insert(time.elapsed());
            autosave.edits += u64::from(is_edited);
            // A snapshot in every frame would slow a running board, which loses only a moment's play.
            autosave.is_rescue_due |= is_edited || !current.playback.is_moving();
        }
    }
    if std::mem::take(&mut autosave.is_rescue_due)
        && platform::MAY_CLOSE_UNANNOUNCED
        && autosave.tabs.is_current(&current.workspace)
    {
        autosave.keep_if_closed(&store, &current.sandbox());
    }
    autosave.seen = Some((now, details));
}

fn save_when_due(
    mut autosave: ResMut<Autosave>,
    current: Current,
    mut queue: ResMut<IoQueue>,
    mut awake: ResMut<Awake>,
    mut events: MessageReader<PlatformEvent>,
    store: Res<Store>,
    time: Res<Time<Real>>,
) {
    let hidden = events.read().any(|event| *event == PlatformEvent::Hidden);
    autosave.has_moved |= current.playback.is_moving();
    let Some(changed_at) = autosave.changed_at.filter(|_| autosave.writing_since.is_none()) else {
        return;
    };
    let cost = match (current.playback.is_moving(), autosave.has_moved) {
        // A moving board is always due again, and writing it takes time from the engine.
        (true, _) => autosave.last_write,
        // It has just stopped, and the player expects to find it here again.
        (false, true) => Duration::ZERO,
        (false, false) => autosave.last_write.saturating_sub(QUICK_WRITE),
    };
    let due = changed_at + DELAY.max(cost * BACK_OFF);
    if time.elapsed() < due && !hidden && !std::mem::take(&mut autosave.is_urgent) {
        return awake.after(due - time.elapsed());
    }
    (autosave.changed_at, autosave.writing_since) = (None, Some(time.elapsed()));
    autosave.has_moved = current.playback.is_moving();
    write(Some(&current), &autosave, &store, &mut queue);
    awake.for_a_frame();
}

fn report_unwritten(
    autosave: Res<Autosave>,
    workspace: Res<Workspace>,
    mut unwritten: ResMut<Unwritten>,
) {
    let is_edited = workspace.is_unsaved() && autosave.edits != autosave.edits_written;
    let replaced = lock(&autosave.replaced);
    let has_others = replaced.iter().any(|board| !board.is_unedited)
        || (autosave.restored && !autosave.tabs.is_current(&workspace));
    unwritten.set_if_neq(match (has_others, is_edited) {
        (false, false) => Unwritten::Nothing,
        (false, true) if replaced.is_empty() && !autosave.failing => Unwritten::Board,
        _ => Unwritten::More,
    });
}

/// Stores the boards that were replaced, and then the `current` ones.
fn write(current: Option<&Current>, autosave: &Autosave, store: &Store, queue: &mut IoQueue) {
    let boards = current.map(|current| {
        let board = current.sandbox();
        if autosave.tabs.is_current(&current.workspace) {
            autosave.keep_if_closed(store, &board);
        }
        (board, Snapshot::of(&current.workspace))
    });
    let (library, replaced) = (store.0.clone(), autosave.replaced.clone());
    let (edits, tabs) = (boards.is_some().then_some(autosave.edits), autosave.tabs.clone());
    let store_all = async move |cx: &JobContext| {
        let next = || lock(&replaced).front().cloned();
        while let Some(old) = next() {
            library.keep_board(&old, cx).await?;
            lock(&replaced).pop_front_if(|front| *front == old);
        }
        let Some((board, now)) = boards else { return Ok(()) };
        tabs.add_new(&now, &library, cx).await?;
        library.write_autosave(&board, cx).await?;
        tabs.remove_old(&now, &library).await
    };
    queue.push(None, async move |cx: &JobContext| (edits, store_all(cx).await), report_write);
}

/// `edits` are those that the write holds, unless it was only of the boards that were replaced.
fn report_write(
    In((edits, result)): In<(Option<u64>, Result<(), LibraryError>)>,
    mut autosave: ResMut<Autosave>,
    mut notices: Notices,
    store: Res<Store>,
    time: Res<Time<Real>>,
) {
    if let Some(since) = autosave.writing_since.take_if(|_| edits.is_some()) {
        autosave.last_write = time.elapsed() - since;
    }
    match result.map(|()| edits) {
        // Now a closing tab may leave the new board in the old one's place.
        Ok(None) => autosave.is_rescue_due = true,
        Ok(Some(edits)) => {
            autosave.edits_written = edits;
            if std::mem::take(&mut autosave.failing) {
                notices.withdraw("autosave-failed");
            }
            if autosave.changed_at.is_none() {
                platform::keep_if_closed(&store.0, None);
            } else {
                autosave.is_rescue_due = true;
            }
        }
        Err(cause) => {
            // It is tried again, in case room has been made.
            autosave.changed_at.get_or_insert(time.elapsed());
            if !std::mem::replace(&mut autosave.failing, true) {
                notices.fail("autosave-failed", &cause);
                notices.offer("keep-as-file", Share::Export(Format::Ron));
            }
        }
    }
}

fn save_on_exit(
    autosave: Res<Autosave>,
    current: Current,
    store: Res<Store>,
    mut queue: ResMut<IoQueue>,
) {
    if autosave.changed_at.is_some() || autosave.failing {
        write(Some(&current), &autosave, &store, &mut queue);
    }
    queue.finish();
}

impl Autosave {
    /// The replaced boards that the store has yet to take, newest first.
    pub(super) fn waiting_boards(&self) -> Vec<StoredBoard> {
        lock(&self.replaced).iter().rev().cloned().collect()
    }

    fn keep_if_closed(&self, store: &Store, board: &StoredBoard) {
        if lock(&self.replaced).is_empty() {
            platform::keep_if_closed(&store.0, Some(board.clone()));
        }
    }
}

fn lock(boards: &Mutex<VecDeque<StoredBoard>>) -> MutexGuard<'_, VecDeque<StoredBoard>> {
    boards.lock().unwrap_or_else(PoisonError::into_inner)
}

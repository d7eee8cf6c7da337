//! Named scenes: saving, opening, renaming and deleting them, and the list of what there is.

use bevy::prelude::*;
use vivarium_engine::{JobContext, Scene};
use vivarium_library::{Existing, LibraryError, Listing, Names};
use vivarium_runtime::{Command, Revision};

use super::current::{Current, PuzzleOnShow};
use crate::game::core::{
    ChangeBoard, Editor, GameSystems, IoQueue, ManageScenes, Notices, ObjectNames, SavedScenes,
    Share, Store,
};
use crate::game::features::selection::Selection;
use crate::game::features::stamps::PickUp;
use crate::game::platform::PlatformEvent;
use crate::game::shell::Dialog;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PuzzleOnShow>()
        .add_observer(handle)
        .add_observer(stand_in)
        .add_systems(PostStartup, |mut commands: Commands| commands.trigger(ManageScenes::Refresh))
        .add_systems(Update, follow_other_copies.in_set(GameSystems::Input));
}

fn follow_other_copies(mut events: MessageReader<PlatformEvent>, mut commands: Commands) {
    if events.read().filter(|event| **event == PlatformEvent::StoreChanged).count() > 0 {
        commands.trigger(ManageScenes::Refresh);
    }
}

fn stand_in(request: On<ManageScenes>, mut puzzle: ResMut<PuzzleOnShow>) {
    if let ManageScenes::StandIn(scene) = request.event() {
        puzzle.0 = scene.as_deref().cloned();
    }
}

fn handle(
    request: On<ManageScenes>,
    mut current: Current,
    mut queue: ResMut<IoQueue>,
    store: Res<Store>,
    selection: Res<Selection>,
) {
    let revision = current.puzzle.0.is_none().then(|| current.workspace.revision());
    let asked = Asked { request: request.event().clone(), revision, scene: None };
    let library = store.0.clone();
    let existing = |overwrite| if overwrite { Existing::Overwrite } else { Existing::Keep };
    match request.event().clone() {
        ManageScenes::Save { name, selection: part, overwrite } => {
            let scene = match part {
                true => selection.scene(&current.workspace),
                false => current.whole(),
            };
            let (scene, existing) = (Scene { name, ..scene }, existing(overwrite));
            let work = async move |cx: &JobContext| {
                let result = library.save(&scene, existing, cx).await;
                (Asked { scene: Some(Box::new(scene)), ..asked }, result)
            };
            queue.push(None, work, report);
        }
        ManageScenes::Rename { from, to, overwrite } => {
            let existing = existing(overwrite);
            let work = async move |cx: &JobContext| {
                (asked, library.rename(&from, &to, existing, cx).await)
            };
            queue.push(None, work, report);
        }
        ManageScenes::Delete(name) => {
            let work = async move |cx: &JobContext| (asked, library.delete(&name, cx).await);
            queue.push(None, work, report);
        }
        ManageScenes::Open { name, stamp } => {
            let work = async move |cx: &JobContext| (stamp, library.load(&name, cx).await);
            queue.push(Some("opening"), work, open);
        }
        ManageScenes::Edit(_) | ManageScenes::StandIn(_) => {}
        ManageScenes::Refresh => {
            let work = async move |cx: &JobContext| {
                let listing = library.list(cx).await.unwrap_or_else(|problem| Listing {
                    scenes: Vec::new(),
                    problems: vec![problem],
                });
                let names = listing.names(cx).await;
                (listing, names)
            };
            queue.push(None, work, list_scenes);
        }
    }
}

fn list_scenes(
    In((listing, names)): In<(Listing, Names)>,
    mut saved: ResMut<SavedScenes>,
    mut object_names: ResMut<ObjectNames>,
) {
    (saved.scenes, saved.problems, object_names.0) = (listing.scenes, listing.problems, names);
}

fn open(
    In((stamp, scene)): In<(bool, Result<Scene, LibraryError>)>,
    mut notices: Notices,
    mut commands: Commands,
) {
    match scene.map(Box::new) {
        Ok(scene) if stamp => commands.trigger(PickUp(scene)),
        Ok(scene) => commands.trigger(ChangeBoard::Open(scene)),
        Err(cause) => notices.fail("open-failed", &cause),
    }
}

struct Asked {
    request: ManageScenes,
    /// The board as it was then, unless a puzzle stood in for it.
    revision: Option<Revision>,
    /// What was to be saved.
    scene: Option<Box<Scene>>,
}

fn report(
    In((Asked { request: mut asked, revision, scene }, result)): In<(
        Asked,
        Result<(), LibraryError>,
    )>,
    mut editor: Editor,
    saved: Res<SavedScenes>,
) {
    let notices = &mut editor.notices;
    match (result, &mut asked) {
        (
            Err(LibraryError::Exists { name }),
            ManageScenes::Save { overwrite, .. } | ManageScenes::Rename { overwrite, .. },
        ) => {
            *overwrite = true;
            let is_puzzle = |scene: &Scene| scene.name == name && scene.puzzle.is_some();
            let saves_cells = match asked {
                ManageScenes::Save { selection, .. } => selection || revision.is_some(),
                _ => false,
            };
            let loses_puzzle = saves_cells && saved.scenes.iter().any(is_puzzle);
            return editor.commands.trigger(ask_to_overwrite(name, loses_puzzle, asked));
        }
        (Err(cause), ManageScenes::Save { .. }) => {
            notices.fail("save-failed", &cause);
            notices.offer("keep-as-file", Share::File(scene.unwrap_or_default()));
        }
        (Err(cause), _) => notices.fail("refused", &cause),
        (Ok(()), ManageScenes::Save { name, selection, .. }) => {
            notices.withdraw("save-failed");
            notices.say("saved", &[("name", name)]);
            if let Some(revision) = revision.filter(|_| !*selection) {
                editor.apply(Command::Saved(name.clone(), revision));
            }
        }
        (Ok(()), ManageScenes::Delete(name)) => {
            notices.say("deleted", &[("name", name)]);
            editor.apply(Command::Deleted(name.clone()));
        }
        (Ok(()), ManageScenes::Rename { from, to, .. }) => {
            _ = editor.apply(Command::Renamed(from.clone(), to.clone()))
        }
        (Ok(()), _) => {}
    }
    editor.commands.trigger(ManageScenes::Refresh);
}

fn ask_to_overwrite(name: String, loses_puzzle: bool, then: ManageScenes) -> Dialog {
    Dialog::asking("overwrite", move |ui, widgets, form| {
        ui.label(widgets.translations.with("overwrite-question", &[("name", &name)]));
        if loses_puzzle {
            ui.colored_label(widgets.theme.danger, widgets.text("overwrite-puzzle"));
        }
        form.conclude(ui, "confirm-overwrite", Some(then.clone().into()));
    })
}

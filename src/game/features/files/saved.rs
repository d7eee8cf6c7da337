//! Named scenes: saving, opening, renaming and deleting them, and the list of what there is.

use bevy::prelude::*;

use super::current::Current;
use super::outgoing::Share;
use crate::game::core::{ChangeBoard, Editor, IoQueue, Notices, Revision, Store};
use crate::game::features::selection::Selection;
use crate::game::features::stamps::PickUp;
use crate::game::shell::Dialog;
use crate::library::{Existing, LibraryError, Listing};
use crate::life::Scene;
use crate::life::format::Format;
use crate::life::job::Pace;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SavedScenes>()
        .add_observer(handle)
        .add_systems(PostStartup, |mut commands: Commands| commands.trigger(ManageScenes::Refresh));
}

/// What the store held when it was last looked at.
#[derive(Resource, Default)]
pub struct SavedScenes {
    pub scenes: Vec<Scene>,
    /// What is wrong with each file that is not among them.
    pub problems: Vec<LibraryError>,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum ManageScenes {
    Save {
        name: String,
        selection: bool,
        overwrite: bool,
    },
    Open {
        name: String,
        stamp: bool,
    },
    Rename {
        from: String,
        to: String,
        overwrite: bool,
    },
    Delete(String),
    /// Reads the list of saved scenes again.
    Refresh,
}

fn handle(
    request: On<ManageScenes>,
    mut current: Current,
    mut queue: ResMut<IoQueue>,
    store: Res<Store>,
    selection: Res<Selection>,
) {
    let (library, asked) =
        (store.0.clone(), (request.event().clone(), current.workspace.revision()));
    let existing = |overwrite| if overwrite { Existing::Overwrite } else { Existing::Keep };
    match request.event().clone() {
        ManageScenes::Save { name, selection: part, overwrite } => {
            let scene =
                if part { selection.scene(&mut current.workspace) } else { current.scene() };
            let (scene, existing) = (Scene { name, ..scene }, existing(overwrite));
            let work = async move |pace: &Pace| (asked, library.save(&scene, existing, pace).await);
            queue.push(None, work, report);
        }
        ManageScenes::Rename { from, to, overwrite } => {
            let existing = existing(overwrite);
            let work =
                async move |pace: &Pace| (asked, library.rename(&from, &to, existing, pace).await);
            queue.push(None, work, report);
        }
        ManageScenes::Delete(name) => {
            let work = async move |pace: &Pace| (asked, library.delete(&name, pace).await);
            queue.push(None, work, report);
        }
        ManageScenes::Open { name, stamp } => {
            let work = async move |pace: &Pace| (stamp, library.load(&name, pace).await);
            queue.push(Some("opening"), work, open);
        }
        ManageScenes::Refresh => {
            queue.push(None, async move |pace: &Pace| library.list(pace).await, list_scenes);
        }
    }
}

fn list_scenes(In(listing): In<Result<Listing, LibraryError>>, mut saved: ResMut<SavedScenes>) {
    (saved.scenes, saved.problems) = match listing {
        Ok(listing) => (listing.scenes, listing.problems),
        Err(problem) => (Vec::new(), vec![problem]),
    };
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

/// A request, and the board as it was then.
type Asked = (ManageScenes, Revision);

fn report(
    In(((mut asked, revision), result)): In<(Asked, Result<(), LibraryError>)>,
    mut editor: Editor,
) {
    let notices = &mut editor.notices;
    match (result, &mut asked) {
        (
            Err(LibraryError::Exists { name }),
            ManageScenes::Save { overwrite, .. } | ManageScenes::Rename { overwrite, .. },
        ) => {
            *overwrite = true;
            return editor.commands.trigger(ask_to_overwrite(name, asked));
        }
        (Err(cause), ManageScenes::Save { .. }) => {
            notices.fail("save-failed", &cause);
            notices.offer("keep-as-file", Share::Export(Format::Ron));
        }
        (Err(cause), _) => notices.fail("refused", &cause),
        (Ok(()), ManageScenes::Save { name, selection, .. }) => {
            notices.withdraw("save-failed");
            notices.say("saved", &[("name", name)]);
            if !*selection {
                editor.mark_saved(name, revision);
            }
        }
        (Ok(()), ManageScenes::Delete(name)) => {
            notices.say("deleted", &[("name", name)]);
            editor.mark_deleted(name);
        }
        (Ok(()), ManageScenes::Rename { from, to, .. }) => editor.mark_renamed(from, to),
        (Ok(()), _) => {}
    }
    editor.commands.trigger(ManageScenes::Refresh);
}

fn ask_to_overwrite(name: String, then: ManageScenes) -> Dialog {
    Dialog::asking("overwrite", move |ui, widgets, form| {
        ui.label(widgets.translations.with("overwrite-question", &[("name", &name)]));
        form.conclude(ui, widgets, "confirm-overwrite", Some(then.clone().into()));
    })
}

//! Named scenes: saving, opening, renaming and deleting them, and the list of what there is.

use bevy::prelude::*;

use super::{Current, Store};
use crate::game::Life;
use crate::game::actions::Action;
use crate::game::chores::Chores;
use crate::game::toasts::Notices;
use crate::game::tools::Selection;
use crate::game::ui::{Dialog, Tab};
use crate::library::{Existing, LibraryError, Listing};
use crate::life::Scene;
use crate::life::format::Format;
use crate::life::job::Pace;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SavedScenes>()
        .add_observer(handle)
        .add_observer(refresh)
        .add_systems(PostStartup, |mut commands: Commands| commands.trigger(Refresh));
}

/// What the store held when it was last looked at.
#[derive(Resource, Default)]
pub struct SavedScenes {
    pub scenes: Vec<Scene>,
    /// What is wrong with each file that is not among them.
    pub problems: Vec<LibraryError>,
    /// Boards that were set aside when something else was opened, newest first.
    pub earlier_boards: Vec<Scene>,
}

#[derive(Event)]
struct Refresh;

fn refresh(_: On<Refresh>, store: Res<Store>, mut chores: ResMut<Chores>) {
    let library = store.0.clone();
    chores.push(
        None,
        async move |pace: &Pace| library.list(pace).await,
        |In(listing): In<Result<Listing, LibraryError>>, mut saved: ResMut<SavedScenes>| {
            (saved.scenes, saved.problems) = match listing {
                Ok(listing) => (listing.scenes, listing.problems),
                Err(problem) => (Vec::new(), vec![problem]),
            };
        },
    );
}

fn handle(
    action: On<Action>,
    mut current: Current,
    mut chores: ResMut<Chores>,
    mut commands: Commands,
    store: Res<Store>,
    selection: Res<Selection>,
    saved: Res<SavedScenes>,
) {
    let library = store.0.clone();
    let existing = |overwrite| if overwrite { Existing::Overwrite } else { Existing::Keep };
    let asked = || Action::clone(&action);
    match &*action {
        Action::Save { name, selection: part, overwrite } => {
            let scene = if *part { selection.scene(&mut current.life) } else { current.scene() };
            let (scene, existing, asked) =
                (Scene { name: name.clone(), ..scene }, existing(*overwrite), asked());
            chores.push(
                None,
                async move |pace: &Pace| (asked, library.save(&scene, existing, pace).await),
                report,
            );
        }
        Action::Rename { from, to, overwrite } => {
            let (from, to, existing, asked) =
                (from.clone(), to.clone(), existing(*overwrite), asked());
            chores.push(
                None,
                async move |pace: &Pace| (asked, library.rename(&from, &to, existing, pace).await),
                report,
            );
        }
        Action::DeleteSaved(name) => {
            let (name, asked) = (name.clone(), asked());
            chores.push(
                None,
                async move |pace: &Pace| (asked, library.delete(&name, pace).await),
                report,
            );
        }
        Action::OpenSaved { name, stamp } => {
            let (name, stamp) = (name.clone(), *stamp);
            chores.push(
                Some("opening"),
                async move |pace: &Pace| (stamp, library.load(&name, pace).await),
                open,
            );
        }
        Action::Show(Dialog::Recover) => {
            chores.push(
                None,
                async move |pace: &Pace| library.previous_autosaves(pace).await,
                list_earlier_boards,
            );
        }
        Action::Recover(index) => {
            if let Some(scene) = saved.earlier_boards.get(*index) {
                commands.trigger(super::incoming::KeepBoard);
                commands.trigger(Action::Open(Box::new(scene.clone())));
            }
        }
        // Another window or tab may have saved something since.
        Action::ShowTab(Tab::Library) => commands.trigger(Refresh),
        _ => {}
    }
}

fn list_earlier_boards(
    In(listing): In<Result<Listing, LibraryError>>,
    mut saved: ResMut<SavedScenes>,
    mut notices: Notices,
) {
    saved.earlier_boards = notices.check(listing).map(|listing| listing.scenes).unwrap_or_default();
}

fn open(
    In((stamp, scene)): In<(bool, Result<Scene, LibraryError>)>,
    mut notices: Notices,
    mut commands: Commands,
) {
    match scene.map(Box::new) {
        Ok(scene) => {
            commands.trigger(if stamp { Action::Stamp(scene) } else { Action::Open(scene) })
        }
        Err(cause) => notices.fail("open-failed", &cause),
    }
}

fn report(
    In((mut asked, result)): In<(Action, Result<(), LibraryError>)>,
    mut life: ResMut<Life>,
    mut notices: Notices,
    mut commands: Commands,
) {
    match (result, &mut asked) {
        (
            Err(LibraryError::Exists { name }),
            Action::Save { overwrite, .. } | Action::Rename { overwrite, .. },
        ) => {
            *overwrite = true;
            return commands
                .trigger(Action::Show(Dialog::Overwrite { name, then: Box::new(asked) }));
        }
        (Err(cause), Action::Save { .. }) => {
            notices.fail("save-failed", &cause);
            notices.offer("keep-as-file", Action::Export(Format::Ron));
        }
        (Err(cause), _) => notices.fail("refused", &cause),
        (Ok(()), Action::Save { name, selection, .. }) => {
            if !*selection {
                life.details_mut().name.clone_from(name);
            }
            notices.withdraw("save-failed");
            notices.say("saved", &[("name", name)]);
        }
        (Ok(()), Action::DeleteSaved(name)) => notices.say("deleted", &[("name", name)]),
        (Ok(()), _) => {}
    }
    commands.trigger(Refresh);
}

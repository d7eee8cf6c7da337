//! Exporting all the saved scenes as one zip, and importing zips.

use bevy::prelude::*;
use vivarium_engine::JobContext;
use vivarium_library::{Imported, LibraryError};

use crate::game::core::{IoQueue, ManageScenes, Notices, Store};
use crate::game::platform::Outgoing;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WantsZip>().add_observer(export).add_observer(import).add_observer(
        |_: On<PickZip>, mut wants_zip: ResMut<WantsZip>, mut outgoing: MessageWriter<Outgoing>| {
            wants_zip.0 = true;
            outgoing.write(Outgoing::PickFile);
        },
    );
}

#[derive(Event, Clone)]
pub struct ExportScenes;

#[derive(Event, Clone)]
pub struct PickZip;

/// Whether the next file, if it is a zip, was picked for all that it holds.
#[derive(Resource, Default)]
pub struct WantsZip(pub bool);

/// The contents of a zip of saved scenes.
#[derive(Event)]
pub struct ImportScenes(pub Vec<u8>);

fn export(_: On<ExportScenes>, store: Res<Store>, mut queue: ResMut<IoQueue>) {
    let library = store.0.clone();
    let work = async move |cx: &JobContext| library.export_scenes(cx).await;
    queue.push(Some("writing"), work, offer);
}

fn offer(
    In(zip): In<Result<Option<Vec<u8>>, LibraryError>>,
    mut outgoing: MessageWriter<Outgoing>,
    mut notices: Notices,
) {
    match zip {
        Ok(Some(bytes)) => {
            _ = outgoing.write(Outgoing::File { name: "vivarium scenes.zip".into(), bytes })
        }
        Ok(None) => notices.say("export-none", &[]),
        Err(cause) => notices.fail("save-failed", &cause),
    }
}

fn import(
    zip: On<ImportScenes>,
    store: Res<Store>,
    mut queue: ResMut<IoQueue>,
    mut commands: Commands,
) {
    let (library, zip) = (store.0.clone(), zip.0.clone());
    let work = async move |cx: &JobContext| library.import_scenes(&zip, cx).await;
    queue.push(Some("opening"), work, report);
    // An import that is cancelled has saved some too.
    commands.trigger(ManageScenes::Refresh);
}

fn report(In(imported): In<Result<Imported, LibraryError>>, mut notices: Notices) {
    let Some(Imported { added, known, species, problems }) = notices.check(imported) else {
        return;
    };
    let [added, known, failed] =
        [added, known, problems.len()].map(|it| notices.translations.number(it as u64));
    notices.say("scenes-imported", &[("count", &added), ("known", &known)]);
    if species > 0 {
        let count = notices.translations.number(species as u64);
        notices.say("species-imported", &[("count", &count)]);
    }
    if let Some(first) = problems.first().map(|it| notices.translations.explain(it)) {
        let cause = notices
            .translations
            .with("scenes-not-imported", &[("count", &failed), ("cause", &first)]);
        notices.fail("refused", &cause);
    }
}

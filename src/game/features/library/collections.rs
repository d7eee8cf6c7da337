//! The player's own folders and zips: adding them, reading them in the background, and opening one
//! of their files.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};

use bevy::prelude::*;
use vivarium_engine::{JobContext, Scene};
use vivarium_formats::{Opened, ZipWriter};
use vivarium_library::collection::{Found, Source};
use vivarium_library::{Library, LibraryError};
use vivarium_runtime::Task;

use crate::game::core::{
    Awake, ChangeBoard, CollectZip, GameSystems, IoQueue, Notices, RuleFiles, Store, Workspace,
};
use crate::game::features::stamps::PickUp;
use crate::game::platform::{Outgoing, PlatformEvent};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Collections>()
        .add_observer(manage)
        .add_observer(|zip: On<CollectZip>, mut commands: Commands| {
            commands.trigger(ManageCollections::AddZip(zip.event().clone()));
        })
        .add_systems(PostStartup, |mut commands: Commands| {
            commands.trigger(ManageCollections::Refresh)
        })
        .add_systems(
            Update,
            (receive.in_set(GameSystems::Input), take_in.in_set(GameSystems::Work)),
        );
}

#[derive(Event, Clone)]
pub enum ManageCollections {
    PickFolder,
    AddFolder(String),
    AddZip(CollectZip),
    Remove(Source),
    /// Reads them all again.
    Refresh,
    /// The file with this path, in the source with this index.
    Open {
        source: usize,
        path: String,
        stamp: bool,
    },
}

/// A collection was added, and is being read.
#[derive(Event)]
pub struct CollectionAdded;

/// A pattern with the index of its source, or what is wrong with a file.
type Report = Result<(usize, Found), LibraryError>;

#[derive(Resource, Default)]
pub struct Collections {
    pub sources: Vec<Source>,
    /// It only grows, until they are read again.
    pub found: Vec<(usize, Found)>,
    pub problems: Vec<LibraryError>,
    /// How many times they have been read.
    pub readings: u64,
    scan: Option<(Task<()>, Mutex<Receiver<Report>>)>,
}

impl Collections {
    /// The share of the present source that has been read, until all are.
    pub fn progress(&self) -> Option<f32> {
        self.scan.as_ref().map(|(task, _)| task.progress())
    }
}

fn receive(
    mut events: MessageReader<PlatformEvent>,
    mut queue: ResMut<IoQueue>,
    mut commands: Commands,
    store: Res<Store>,
) {
    for event in events.read() {
        match event {
            PlatformEvent::Folder(path) => {
                commands.trigger(ManageCollections::AddFolder(path.clone()))
            }
            PlatformEvent::Files { name, files } => {
                let (library, name, files) = (store.0.clone(), name.clone(), files.clone());
                let work = async move |cx: &JobContext| {
                    let added = add_files(&library, name, files, cx).await;
                    (Some(added), library.collections().await)
                };
                queue.push(Some("opening"), work, scan);
            }
            _ => {}
        }
    }
}

async fn add_files(
    library: &Library,
    name: String,
    mut files: Vec<(String, Vec<u8>)>,
    cx: &JobContext,
) -> Result<(), LibraryError> {
    let (mut zip, unwritable) = (ZipWriter::default(), |cause| LibraryError::Unwritable { cause });
    files.sort();
    for (done, (path, bytes)) in files.iter().enumerate() {
        zip.add(path, bytes).map_err(unwritable)?;
        cx.report(done as f32 / files.len() as f32);
        cx.yield_now().await;
    }
    library.add_zip(name, &zip.finish().map_err(unwritable)?).await
}

fn manage(
    request: On<ManageCollections>,
    collections: Res<Collections>,
    (store, rules): (Res<Store>, Res<RuleFiles>),
    workspace: Res<Workspace>,
    mut queue: ResMut<IoQueue>,
    mut outgoing: MessageWriter<Outgoing>,
) {
    let (library, rules) = (store.0.clone(), rules.clone());
    match request.event().clone() {
        ManageCollections::PickFolder => _ = outgoing.write(Outgoing::PickFolder),
        ManageCollections::Open { source, path, stamp } => {
            let Some(source) = collections.sources.get(source).cloned() else { return };
            let running = workspace.rule_files();
            let work = async move |cx: &JobContext| {
                (stamp, library.open_collected(&source, &path, &rules.with(running), cx).await)
            };
            queue.push(Some("opening"), work, open);
        }
        change => {
            let work = async move |_: &JobContext| {
                let added = match change {
                    ManageCollections::AddFolder(path) => {
                        Some(library.add_collection(Source::Folder(path)).await)
                    }
                    ManageCollections::AddZip(zip) => {
                        Some(library.add_zip(zip.name, &zip.bytes).await)
                    }
                    ManageCollections::Remove(source) => {
                        library.remove_collection(&source).await.err().map(Err)
                    }
                    _ => None,
                };
                (added, library.collections().await)
            };
            queue.push(None, work, scan);
        }
    }
}

/// What came of adding a collection, if one was added, and then the list of them all.
type Changed = (Option<Result<(), LibraryError>>, Result<Vec<Source>, LibraryError>);

fn scan(
    In((added, sources)): In<Changed>,
    mut collections: ResMut<Collections>,
    (store, rules): (Res<Store>, Res<RuleFiles>),
    mut notices: Notices,
    mut commands: Commands,
) {
    if added.and_then(|added| notices.check(added)).is_some() {
        commands.trigger(CollectionAdded);
    }
    *collections = Collections { readings: collections.readings + 1, ..default() };
    match sources {
        // A store that cannot be read at all is reported as the settings are read.
        Err(LibraryError::Storage { .. }) => return,
        Err(problem) => return collections.problems.push(problem),
        Ok(sources) if sources.is_empty() => return,
        Ok(sources) => collections.sources = sources,
    }
    let (library, rules, sources) = (store.0.clone(), rules.all(), collections.sources.clone());
    let (sender, receiver) = channel();
    let task = Task::spawn(async move |cx: &JobContext| {
        for (index, source) in sources.iter().enumerate() {
            let report = |found: Result<Found, _>| _ = sender.send(found.map(|it| (index, it)));
            if let Err(problem) = library.scan(source, &rules, &report, cx).await {
                report(Err(problem));
            }
        }
    });
    collections.scan = Some((task, receiver.into()));
}

fn take_in(mut collections: ResMut<Collections>, mut awake: ResMut<Awake>) {
    let Collections { scan, found, problems, .. } = &mut *collections;
    let Some((task, reports)) = scan else { return };
    let is_done = task.poll().is_some();
    for report in reports.get_mut().into_iter().flat_map(|it| it.try_iter()) {
        match report {
            Ok(pattern) => found.push(pattern),
            Err(problem) => problems.push(problem),
        }
    }
    if is_done {
        *scan = None;
    } else {
        awake.to_show_progress();
    }
}

fn open(
    In((stamp, opened)): In<(bool, Result<Opened, LibraryError>)>,
    mut notices: Notices,
    mut commands: Commands,
) {
    match opened {
        Ok(Opened { scene, warnings, .. }) => {
            warnings.iter().for_each(|warning| notices.warn("note", warning));
            match stamp {
                true => commands.trigger(PickUp(Box::new(scene))),
                false => commands
                    .trigger(ChangeBoard::Open(Box::new(Scene { is_foreign: true, ..scene }))),
            }
        }
        Err(cause) => notices.fail("open-failed", &cause),
    }
}

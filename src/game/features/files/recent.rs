//! The "Recent files" dialog.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use vivarium_engine::JobContext;
use vivarium_library::{LibraryError, Recent};

use crate::game::core::{Awake, IoQueue, Notices, Store, shortened};
use crate::game::platform::{Outgoing, PlatformEvent};
use crate::game::shell::{Dialog, Form};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RecentFiles>().add_observer(note).add_observer(ask).add_observer(reopen);
}

#[derive(Event, Clone)]
pub struct NoteOpened {
    pub name: String,
    pub path: Option<String>,
    pub bytes: Vec<u8>,
}

#[derive(Event, Clone)]
pub struct AskForRecent;

#[derive(Event, Clone)]
struct Reopen(Recent);

/// `None` while they are being read.
#[derive(Resource, Default)]
struct RecentFiles(Option<Vec<Recent>>);

/// The list is a convenience, so a store that cannot take it is not worth a message.
fn note(file: On<NoteOpened>, store: Res<Store>, mut queue: ResMut<IoQueue>) {
    let (library, NoteOpened { name, path, bytes }) = (store.0.clone(), file.event().clone());
    let work = async move |_: &JobContext| _ = library.note_opened(name, path, &bytes).await;
    queue.push(None, work, |In(()): In<()>| {});
}

fn ask(
    _: On<AskForRecent>,
    store: Res<Store>,
    mut recent: ResMut<RecentFiles>,
    mut queue: ResMut<IoQueue>,
    mut commands: Commands,
) {
    let library = store.0.clone();
    recent.0 = None;
    queue.push(None, async move |_: &JobContext| library.recent_files().await, list);
    commands.trigger(Dialog::new("recent-files", show));
}

fn list(
    In(files): In<Result<Vec<Recent>, LibraryError>>,
    mut recent: ResMut<RecentFiles>,
    mut notices: Notices,
) {
    recent.0 = Some(notices.check(files).unwrap_or_default());
}

fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut form: ResMut<Form>,
    recent: Res<RecentFiles>,
) {
    let Some(files) = &recent.0 else { return };
    if files.is_empty() {
        widgets.note(ui, widgets.text("recent-none"));
    }
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    for file in files {
        let place = file.path.as_deref().map_or_else(|| widgets.text("recent-copy"), shortened);
        if widgets.option(ui, false, &shortened(&file.name), "", &place).clicked() {
            widgets.send(Reopen(file.clone()));
            form.close();
        }
    }
}

fn reopen(
    file: On<Reopen>,
    store: Res<Store>,
    mut queue: ResMut<IoQueue>,
    mut outgoing: MessageWriter<Outgoing>,
) {
    let (library, file) = (store.0.clone(), file.0.clone());
    if let Some(path) = file.path {
        outgoing.write(Outgoing::Open(path));
    } else {
        let work = async move |_: &JobContext| (library.recent_copy(&file).await, file.name);
        queue.push(None, work, deliver);
    }
}

fn deliver(
    In((copy, name)): In<(Result<Vec<u8>, LibraryError>, String)>,
    mut events: MessageWriter<PlatformEvent>,
    mut notices: Notices,
    mut awake: ResMut<Awake>,
) {
    events.write_batch(notices.check(copy).map(|bytes| PlatformEvent::File {
        name,
        bytes,
        path: None,
    }));
    awake.for_a_frame();
}

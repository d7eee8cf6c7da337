//! The "Earlier boards" dialog: work that was set aside when something else took its place.

use bevy::prelude::*;
use bevy_egui::egui::{self, Sense, Ui, UiBuilder};
use vivarium_engine::JobContext;
use vivarium_library::{EarlierBoard, EarlierListing, LibraryError, StoredBoard, UNEDITED_BOARDS};
use vivarium_runtime::Replacement;

use super::autosave::Autosave;
use crate::game::core::{Awake, ChangeBoard, Editor, IoQueue, Notices, Store, icon};
use crate::game::shell::{Dialog, Form, ask_to_delete};
use crate::game::widgets::{BUTTON, Thumbnail, Widgets};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EarlierBoards>()
        .add_observer(ask)
        .add_observer(recover)
        .add_observer(delete);
}

const THUMBNAIL: f32 = 56.0;
/// How many more edited boards are listed at a time.
const PAGE: usize = 20;

/// Shows the dialog, with this many pages of edited boards.
#[derive(Event, Clone)]
pub struct AskToRecover(pub usize);

/// Deletes the earlier board with this key.
#[derive(Event, Clone)]
struct Delete(String);

/// Opens one of the boards that were last listed; 0 is the latest.
#[derive(Event, Clone)]
pub struct Recover(pub usize);

#[derive(Resource, Default)]
pub struct EarlierBoards {
    /// Newest first. `None` while they are being read.
    pub list: Option<Vec<EarlierBoard>>,
    thumbnails: Vec<Thumbnail>,
    pages: usize,
    has_more: bool,
}

fn ask(
    request: On<AskToRecover>,
    mut earlier: ResMut<EarlierBoards>,
    mut queue: ResMut<IoQueue>,
    mut commands: Commands,
    store: Res<Store>,
) {
    *earlier = EarlierBoards { pages: request.0, ..default() };
    let (library, most) = (store.0.clone(), request.0 * PAGE);
    queue.push(None, async move |cx: &JobContext| library.earlier_boards(most, cx).await, list);
    commands.trigger(Dialog::new("recover", show));
}

/// Boards that the store has refused are listed too.
fn list(
    In(listed): In<Result<EarlierListing, LibraryError>>,
    mut earlier: ResMut<EarlierBoards>,
    mut notices: Notices,
    autosave: Option<Res<Autosave>>,
) {
    let EarlierListing { boards, problems, has_more } = notices.check(listed).unwrap_or_default();
    problems.iter().for_each(|problem| notices.fail("refused", problem));
    let waiting = autosave.map(|autosave| autosave.waiting_boards()).unwrap_or_default();
    let waiting = waiting.into_iter().map(|board| EarlierBoard { board, age: None, file: None });
    let list = Some(waiting.chain(boards).collect());
    *earlier = EarlierBoards { list, has_more, pages: earlier.pages, thumbnails: Vec::new() };
}

fn recover(which: On<Recover>, mut earlier: ResMut<EarlierBoards>, mut editor: Editor) {
    let boards = std::mem::take(&mut *earlier).list.unwrap_or_default();
    let Some(EarlierBoard { board, .. }) = boards.get(which.0) else { return };
    if board.scene.puzzle.is_some() {
        return editor.commands.trigger(ChangeBoard::Open(Box::new(board.scene.clone())));
    }
    let source = Replacement::Recovered { is_unsaved: !board.is_unedited };
    let result = editor.open(&board.scene, &board.journal, source);
    editor.notices.check(result);
}

fn delete(
    which: On<Delete>,
    (store, earlier): (Res<Store>, Res<EarlierBoards>),
    mut queue: ResMut<IoQueue>,
    mut commands: Commands,
) {
    let (library, file) = (store.0.clone(), which.0.clone());
    let work = async move |_: &JobContext| library.delete_earlier_board(&file).await;
    queue.push(None, work, |In(result): In<Result<(), LibraryError>>, mut notices: Notices| {
        notices.check(result);
    });
    commands.trigger(AskToRecover(earlier.pages));
}

fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut form: ResMut<Form>,
    mut awake: ResMut<Awake>,
    mut earlier: ResMut<EarlierBoards>,
) {
    let EarlierBoards { list: Some(boards), thumbnails, pages, has_more } = &mut *earlier else {
        return widgets.note(ui, widgets.text("recover-loading"));
    };
    let note = if boards.is_empty() { "recover-none" } else { "recover-note" };
    widgets.note(ui, widgets.translations.with(note, &[("count", &UNEDITED_BOARDS.to_string())]));
    // One picture a frame.
    if let Some(EarlierBoard { board, .. }) = boards.get(thumbnails.len()) {
        let cells = board.likeness().unwrap_or(&board.scene.pattern);
        thumbnails.push(Thumbnail::new(ui.ctx(), cells, &board.scene.rule));
        awake.for_a_frame();
    }
    for (index, board) in boards.iter().enumerate() {
        if row(ui, &mut widgets, board, thumbnails.get(index)) {
            widgets.send(Recover(index));
            form.close();
        }
    }
    if *has_more && ui.button(widgets.text("recover-older")).clicked() {
        widgets.send(AskToRecover(*pages + 1));
    }
}

/// Returns whether it was clicked.
fn row(
    ui: &mut Ui,
    widgets: &mut Widgets,
    earlier: &EarlierBoard,
    picture: Option<&Thumbnail>,
) -> bool {
    let (StoredBoard { scene, .. }, translations) = (&earlier.board, &widgets.translations);
    let name: String = match scene.name.as_str() {
        "" => widgets.text("untitled"),
        name => translations.scene_name(name).chars().take(100).collect(),
    };
    let [count, generation] =
        [scene.pattern.population(), scene.generation].map(|it| translations.short_number(it));
    let facts =
        translations.with("recover-facts", &[("count", &count), ("generation", &generation)]);
    let whole = ui.allocate_response(egui::vec2(ui.available_width(), THUMBNAIL), Sense::click());
    widgets.set_label(&whole, || format!("{name}: {facts}"));
    let mut place = whole.clone();
    place.rect.set_width(THUMBNAIL);
    widgets.thumbnail(ui, &place, picture, false);

    let beside = whole.rect.with_min_x(place.rect.right() + 12.0);
    let (beside, end) = beside.split_left_right_at_x(beside.right() - BUTTON);
    let age = earlier.age.map(|age| translations.age(age));
    let unedited = earlier.board.is_unedited.then(|| widgets.text("recover-unedited"));
    if let Some(file) = &earlier.file {
        let layout = egui::Layout::right_to_left(egui::Align::Center);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(end).layout(layout));
        if widgets.icon_button(ui, icon::TRASH, "recover-delete", false).clicked() {
            widgets.send(ask_to_delete("recover-delete", &name, Delete(file.clone())));
        }
    }
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(beside));
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    ui.style_mut().interaction.selectable_labels = false;
    ui.label(name);
    ui.weak(facts);
    ui.weak(Vec::from_iter(age.into_iter().chain(unedited)).join(" · "));
    whole.clicked()
}

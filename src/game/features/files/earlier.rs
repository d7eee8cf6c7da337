//! The "Earlier boards" dialog: work that was set aside when something else took its place.

use bevy::prelude::*;
use bevy_egui::egui::{self, Sense, Ui, UiBuilder};

use crate::game::core::{Awake, Editor, IoQueue, Notices, Replacement, Store};
use crate::game::shell::{Dialog, Form};
use crate::game::widgets::{Thumbnail, Widgets};
use crate::library::{Board, EARLIER_BOARDS, EarlierBoard, LibraryError};
use crate::life::job::Pace;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EarlierBoards>().add_observer(ask).add_observer(recover);
}

const THUMBNAIL: f32 = 56.0;

#[derive(Event, Clone)]
pub struct AskToRecover;

/// Opens one of the boards that were last listed; 0 is the latest.
#[derive(Event, Clone)]
pub struct Recover(pub usize);

#[derive(Resource, Default)]
pub struct EarlierBoards {
    /// Newest first. `None` while they are being read.
    pub list: Option<Vec<EarlierBoard>>,
    thumbnails: Vec<Thumbnail>,
}

fn ask(
    _: On<AskToRecover>,
    mut earlier: ResMut<EarlierBoards>,
    mut queue: ResMut<IoQueue>,
    mut commands: Commands,
    store: Res<Store>,
) {
    *earlier = default();
    let library = store.0.clone();
    queue.push(None, async move |pace: &Pace| library.earlier_boards(pace).await, list);
    commands.trigger(Dialog::new("recover", show));
}

type Listed = Result<(Vec<EarlierBoard>, Vec<LibraryError>), LibraryError>;

fn list(In(listed): In<Listed>, mut earlier: ResMut<EarlierBoards>, mut notices: Notices) {
    let (boards, problems) = notices.check(listed).unwrap_or_default();
    problems.iter().for_each(|problem| notices.fail("refused", problem));
    *earlier = EarlierBoards { list: Some(boards), ..default() };
}

fn recover(which: On<Recover>, mut earlier: ResMut<EarlierBoards>, mut editor: Editor) {
    let boards = std::mem::take(&mut *earlier).list.unwrap_or_default();
    if let Some(EarlierBoard { board, .. }) = boards.get(which.0) {
        let result = editor.open(&board.scene, &board.journal, Replacement::Recovered);
        editor.notices.check(result);
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut form: ResMut<Form>,
    mut awake: ResMut<Awake>,
    mut earlier: ResMut<EarlierBoards>,
) {
    let EarlierBoards { list: Some(boards), thumbnails } = &mut *earlier else {
        return widgets.note(ui, widgets.text("recover-loading"));
    };
    let note = if boards.is_empty() { "recover-none" } else { "recover-note" };
    widgets.note(ui, widgets.translations.with(note, &[("count", &EARLIER_BOARDS.to_string())]));
    // One picture a frame.
    if let Some(EarlierBoard { board, .. }) = boards.get(thumbnails.len()) {
        let cells = board.likeness().unwrap_or(&board.scene.pattern);
        thumbnails.push(Thumbnail::new(ui.ctx(), cells, &board.scene.rule));
        awake.for_a_frame();
    }
    for (index, board) in boards.iter().enumerate() {
        if row(ui, &widgets, board, thumbnails.get(index)) {
            widgets.send(Recover(index));
            form.close();
        }
    }
}

/// Returns whether it was clicked.
fn row(
    ui: &mut Ui,
    widgets: &Widgets,
    earlier: &EarlierBoard,
    picture: Option<&Thumbnail>,
) -> bool {
    let (Board { scene, .. }, translations) = (&earlier.board, &widgets.translations);
    let name: String = match scene.name.as_str() {
        "" => widgets.text("untitled"),
        name => translations.scene_name(name).chars().take(100).collect(),
    };
    let facts = translations.with(
        "recover-facts",
        &[
            ("count", &translations.short_number(scene.pattern.population())),
            ("generation", &translations.short_number(scene.generation)),
        ],
    );
    let whole = ui.allocate_response(egui::vec2(ui.available_width(), THUMBNAIL), Sense::click());
    let mut place = whole.clone();
    place.rect.set_width(THUMBNAIL);
    widgets.thumbnail(ui, &place, picture, false);

    let beside = whole.rect.with_min_x(place.rect.right() + 12.0);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(beside));
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    ui.style_mut().interaction.selectable_labels = false;
    ui.label(name);
    ui.weak(facts);
    if let Some(age) = earlier.age {
        ui.weak(translations.age(age));
    }
    whole.clicked()
}

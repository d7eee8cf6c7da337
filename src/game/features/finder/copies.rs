//! Finding the copies of a pattern on the board, going through them, and replacing them.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Response, Ui};
use vivarium_engine::{Pattern, Rect};
use vivarium_finder::FindError;
use vivarium_finder::copies::{Copies, Lookup};
use vivarium_runtime::Shares;
use vivarium_runtime::work::find_copies;
use vivarium_runtime::{Edit, Revision};

use super::kind::{Ask, Kind};
use super::pausing::pause;
use crate::game::core::{
    Action, AddEscape, Awake, GameSystems, Look, Overlays, Theme, Workspace, icon,
};
use crate::game::features::selection::{EditSelection, SelectionEditor, typed_cells};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CopiesForm>()
        .init_resource::<FoundCopies>()
        .add_observer(act)
        .add_observer(
            |ask: On<Ask>, mut found: ResMut<FoundCopies>, mut form: ResMut<CopiesForm>| {
                form.wants_keys = ask.0 == Kind::Copies;
                found.0.take_if(|_| ask.0 != Kind::Copies);
            },
        )
        .on_escape(|world| world.resource::<FoundCopies>().0.is_some(), forget())
        .add_systems(
            Update,
            (collect.in_set(GameSystems::Work), highlight.in_set(GameSystems::Overlay)),
        );
}

/// The most copies that can be gone through one by one. All are selected and replaced.
const MOST_LISTED: usize = 20_000;
/// Room to see what is round a copy.
const MARGIN: u64 = 12;

#[derive(Event, Clone, Copy)]
pub enum FindCopies {
    /// Of what the form names, or else of the selection.
    Search,
    OfSelection,
    /// Goes to the next copy, or back to the one before.
    Step {
        is_back: bool,
    },
    SelectAll,
    Replace,
}

#[derive(Resource, Default)]
pub struct CopiesForm {
    /// Each is a name or a pattern's text.
    pub wanted: String,
    pub replacement: String,
    pub may_touch: bool,
    /// Set when the page is asked for, since keys that are typed next must not reach the board.
    wants_keys: bool,
}

/// The search, for as long as the board stays as it was.
#[derive(Resource, Default)]
pub struct FoundCopies(Option<Found>);

struct Found {
    lookup: Lookup,
    revision: Revision,
    task: Option<Shares<Result<Copies, FindError>>>,
    copies: Copies,
    listed: Vec<Rect>,
    current: Option<usize>,
}

impl FoundCopies {
    /// The number of copies, once the search is over.
    pub fn count(&self) -> Option<u128> {
        self.0.as_ref().filter(|it| it.task.is_none()).map(|it| it.copies.count())
    }

    fn start(&mut self, lookup: Lookup, workspace: &Workspace) {
        let task = Some(find_copies(&lookup, &workspace.pattern(), &workspace.side_options()));
        let (revision, copies) = (workspace.revision(), Copies::default());
        self.0 = Some(Found { lookup, revision, task, copies, listed: Vec::new(), current: None });
    }
}

fn forget() -> Action {
    Action::change(|found: &mut FoundCopies| found.0 = None)
}

fn act(
    request: On<FindCopies>,
    mut found: ResMut<FoundCopies>,
    mut form: ResMut<CopiesForm>,
    mut both: SelectionEditor,
) {
    if both.editor.in_challenge() {
        return both.editor.notices.say("not-while-guarded", &[]);
    }
    match (*request, found.0.as_mut().filter(|it| it.task.is_none())) {
        (request @ (FindCopies::Search | FindCopies::OfSelection), last) => {
            if !pause(both.editor.is_stepping(), &mut both.editor.commands, request) {
                return;
            }
            if matches!(request, FindCopies::OfSelection) {
                form.wanted.clear();
            }
            // Once all the copies are selected, the selection is no longer what was looked for.
            let selected = both.selection.cells(&both.editor).unwrap_or_default();
            let blank = last
                .filter(|it| it.copies.cells == selected)
                .map_or(selected, |it| it.lookup.pattern.clone());
            let Some(cells) = read(&form.wanted, blank, &mut both) else { return };
            if cells.is_empty() {
                return both.editor.notices.say("copies-of-what", &[]);
            }
            let mut lookup = Lookup::new(&cells, &both.editor.rule_now());
            lookup.may_touch = form.may_touch;
            found.start(lookup, &both.editor);
        }
        (FindCopies::Step { is_back }, Some(Found { listed, current, .. }))
            if !listed.is_empty() =>
        {
            let step = if is_back { listed.len() - 1 } else { 1 };
            let index =
                current.map_or(if is_back { step } else { 0 }, |it| (it + step) % listed.len());
            *current = Some(index);
            both.editor.commands.trigger(EditSelection::Select(listed[index]));
            both.editor.commands.trigger(Look::Reveal(listed[index].grown(MARGIN)));
        }
        (FindCopies::SelectAll, Some(last)) => both.select(last.copies.cells.clone()),
        (FindCopies::Replace, Some(last)) => {
            let Some(replacement) = read(&form.replacement, Pattern::new(), &mut both) else {
                return;
            };
            let mut lookup = last.lookup.clone();
            lookup.replacement = Some(replacement);
            found.start(lookup, &both.editor);
        }
        _ => {}
    }
}

fn read(text: &str, if_blank: Pattern, both: &mut SelectionEditor) -> Option<Pattern> {
    let cells = match text.trim() {
        "" => Ok(if_blank),
        text => typed_cells(text, both.editor.rule(), &both.editor.notices.translations),
    };
    both.editor.notices.check(cells)
}

fn collect(mut found: ResMut<FoundCopies>, mut both: SelectionEditor, mut awake: ResMut<Awake>) {
    if let Some(old) = found.0.take_if(|it| it.revision != both.editor.revision()) {
        return old.task.into_iter().for_each(|_| both.editor.notices.say("finder-outdated", &[]));
    }
    let Some(Found { lookup, task: slot, copies, listed, .. }) = &mut found.0 else { return };
    let Some(task) = slot else { return };
    while let Some(result) = task.poll() {
        match result {
            Ok(share) => *copies = std::mem::take(copies).join(share),
            Err(cause) => {
                found.0 = None;
                return both.editor.notices.fail("finder-failed", &cause);
            }
        }
    }
    if slot.take_if(|task| task.is_finished()).is_none() {
        return awake.to_show_progress();
    }
    if lookup.replacement.is_none() {
        return *listed = copies.list(MOST_LISTED).into_iter().map(|(bounds, _)| bounds).collect();
    }
    let (count, Copies { cells, replacements, .. }) = (copies.count(), std::mem::take(copies));
    found.0 = None;
    if both.editor.edit(|_| Ok(Edit { remove: cells, add: replacements })) {
        let count = both.editor.notices.translations.number(count);
        both.editor.notices.say("copies-replaced", &[("count", &count)]);
        both.editor.commands.trigger(EditSelection::Deselect);
    }
}

fn highlight(found: Res<FoundCopies>, mut overlays: ResMut<Overlays>, theme: Res<Theme>) {
    found.0.iter().for_each(|found| overlays.add(&found.copies.cells, theme.born));
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut form: ResMut<CopiesForm>,
    found: Res<FoundCopies>,
) {
    widgets.note(ui, widgets.text("copies-note"));
    let field = widgets.field(ui, &mut form.wanted, "copies-wanted");
    if std::mem::take(&mut form.wants_keys) && !widgets.translations.is_for_touch {
        field.request_focus();
    }
    let is_changed = widgets.checkbox(ui, &mut form.may_touch, "copies-touching").changed();
    if let Some(task) = found.0.as_ref().and_then(|it| it.task.as_ref()) {
        return widgets.progress(ui, task.progress(), forget());
    }
    if widgets.primary(ui, widgets.text("finder-search")).clicked()
        || is_entered(&field)
        || is_changed && found.0.is_some()
    {
        widgets.send(FindCopies::Search);
    }
    let Some(Found { copies, listed, current, .. }) = &found.0 else { return };
    ui.separator();
    ui.label(widgets.counted("copies-count", copies.count()));
    if listed.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        widgets.icon_action(
            ui,
            icon::CARET_LEFT,
            "copies-previous",
            FindCopies::Step { is_back: true },
        );
        ui.label(current.map_or("–".to_owned(), |it| widgets.translations.number(it as u64 + 1)));
        widgets.icon_action(
            ui,
            icon::CARET_RIGHT,
            "copies-next",
            FindCopies::Step { is_back: false },
        );
        widgets.titled_action(ui, icon::SELECTION_ALL, "copies-select", FindCopies::SelectAll);
    });
    let field = widgets.field(ui, &mut form.replacement, "copies-replacement");
    if is_entered(&field) && !form.replacement.trim().is_empty() {
        widgets.send(FindCopies::Replace);
    }
    let (icon, id) = match form.replacement.trim() {
        "" => (icon::ERASER, "copies-erase"),
        _ => (icon::SWAP, "copies-replace"),
    };
    widgets.titled_action(ui, icon, id, FindCopies::Replace);
}

fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|it| it.key_pressed(Key::Enter))
}

//! Searching a box for a spaceship or an oscillator.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use vivarium_finder::FindError;
use vivarium_finder::periodic::Goal;
use vivarium_runtime::work::BoxSearch;

use super::box_form::BoxForm;
use super::finds;
use super::grid::Grid;
use super::kind::Kind;
use crate::game::core::{Action, AddEscape, Awake, GameSystems, Notices, Workspace, icon};
use crate::game::features::field_guide::Book;
use crate::game::features::selection::Selection;
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Searching>()
        .add_observer(start)
        .add_observer(take_selection)
        .on_escape(
            |world| world.resource::<Searching>().is_running(),
            Action::change(Searching::pause),
        )
        .add_systems(Update, collect.in_set(GameSystems::Work));
}

/// Starts the search that is in the form, or goes on with it.
#[derive(Event, Clone)]
pub struct Search;

#[derive(Event, Clone)]
struct TakeSelection;

#[derive(Resource)]
pub struct Searching {
    /// For an oscillator, and for a spaceship.
    pub forms: [BoxForm; 2],
    /// The last search. Its finds stay until the next one starts.
    pub search: Option<BoxSearch>,
    grid: Grid,
    error: Option<FindError>,
    /// How many of the finds the page has brought into view.
    shown: usize,
}

impl Default for Searching {
    fn default() -> Self {
        let forms = [false, true].map(BoxForm::example);
        Self { forms, search: None, grid: default(), error: None, shown: 0 }
    }
}

impl Searching {
    pub fn is_running(&self) -> bool {
        self.search.as_ref().is_some_and(BoxSearch::is_running)
    }

    fn pause(&mut self) {
        self.search.iter_mut().for_each(BoxSearch::pause);
    }
}

fn form_of(kind: Kind) -> usize {
    usize::from(kind != Kind::Oscillator)
}

/// Whether a search is the one that is in the form.
fn is_of(search: &BoxSearch, form: &BoxForm, workspace: &Workspace) -> bool {
    search.goal == form.goal && search.problem == form.problem(workspace.rule().clone())
}

fn start(
    _: On<Search>,
    mut searching: ResMut<Searching>,
    kind: Res<Kind>,
    workspace: Res<Workspace>,
) {
    let Searching { forms, search, error, shown, .. } = &mut *searching;
    let form = &forms[form_of(*kind)];
    *error = None;
    if let Some(search) = search.as_mut().filter(|it| is_of(it, form, &workspace)) {
        return search.go_on();
    }
    match BoxSearch::start(
        form.problem(workspace.rule().clone()),
        form.goal,
        &workspace.side_options(),
    ) {
        Ok(new) => (*search, *shown) = (Some(new), 0),
        Err(cause) => *error = Some(cause),
    }
}

fn take_selection(
    _: On<TakeSelection>,
    mut searching: ResMut<Searching>,
    mut notices: Notices,
    (kind, workspace, selection): (Res<Kind>, Res<Workspace>, Res<Selection>),
) {
    let (rule, cells) = (workspace.rule(), selection.cells(&workspace).unwrap_or_default());
    let alive =
        cells.map_states(|state| u8::from(state == 1 || rule.has_marks() && state % 2 == 1));
    let generation = searching.grid.generation;
    if !searching.forms[form_of(*kind)].take_cells(generation, &alive) {
        notices.say("finder-no-cells", &[]);
    }
}

fn collect(mut searching: ResMut<Searching>, mut awake: ResMut<Awake>) {
    if searching.is_running() {
        awake.to_show_progress();
        let failure = searching.search.as_mut().and_then(|search| search.poll().err());
        searching.error = failure.or(searching.error.take());
    }
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut searching: ResMut<Searching>,
    (kind, workspace, selection, book): (Res<Kind>, Res<Workspace>, Res<Selection>, Res<Book>),
) {
    let Searching { forms, search, grid, error, shown } = &mut *searching;
    let form = &mut forms[form_of(*kind)];
    let asked = form.problem(workspace.rule().clone());
    form.show(ui, &widgets);
    let current = search.as_ref().filter(|it| is_of(it, form, &workspace));
    grid.show(
        ui,
        &widgets,
        form,
        current.filter(|it| it.finds.is_empty() || it.is_running()).map(|it| &it.partial),
    );
    ui.horizontal_wrapped(|ui| {
        grid.choose_brush(ui, &widgets);
        if selection.area.is_some() {
            widgets.titled_action(ui, icon::SELECTION, "finder-take-selection", TakeSelection);
        }
        if !form.known.is_empty()
            && ui.button(widgets.titled(icon::ERASER, "finder-clear")).clicked()
        {
            form.known.clear();
        }
    });
    ui.separator();
    let goals = [
        (Goal::First, "finder-first"),
        (Goal::All, "finder-all"),
        (Goal::Smallest, "finder-smallest"),
    ];
    form.goal = widgets.choice(ui, form.goal, &goals).unwrap_or(form.goal);
    if asked != form.problem(workspace.rule().clone()) {
        *error = None;
    }
    status(ui, &mut widgets, current, error.as_ref());
    if let Some(search) = &*search {
        if current.is_none() && search.is_running() {
            widgets.note(ui, widgets.text("finder-still-running"));
            widgets.progress(ui, search.progress(), Action::change(Searching::pause));
        }
        let is_new = std::mem::replace(shown, search.finds.len()) != search.finds.len();
        finds::show(ui, &mut widgets, search, &book, is_new && !search.is_running());
    }
}

fn status(
    ui: &mut Ui,
    widgets: &mut Widgets,
    search: Option<&BoxSearch>,
    error: Option<&FindError>,
) {
    let (note, button) = match search {
        Some(search) if search.is_running() => {
            return widgets.progress(ui, search.progress(), Action::change(Searching::pause));
        }
        Some(search) if search.is_finished() => match search.goal {
            _ if search.finds.is_empty() => (Some("finder-none"), None),
            Goal::Smallest => (Some("finder-is-smallest"), None),
            _ => (Some("finder-no-more"), None),
        },
        Some(search) if search.goal == Goal::First && !search.finds.is_empty() => {
            (None, Some("finder-next"))
        }
        Some(_) if error.is_none() => (Some("finder-stopped"), Some("finder-go-on")),
        _ => (None, Some("finder-search")),
    };
    if button.is_some_and(|id| widgets.primary(ui, widgets.text(id)).clicked()) {
        widgets.send(Search);
    }
    note.into_iter().for_each(|id| widgets.note(ui, widgets.text(id)));
    if let Some(error) = error {
        let cause = widgets.translations.explain(error);
        widgets.problem(ui, widgets.translations.with("finder-failed", &[("cause", &cause)]));
    }
}

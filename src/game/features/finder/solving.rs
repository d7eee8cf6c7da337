//! Putting a parent, or a completed still life, in the place of the selection or the whole board.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use vivarium_engine::{Pattern, Rect};
use vivarium_finder::FindError;
use vivarium_finder::solve::{Answer, MOST_GENERATIONS, MOST_MARGIN, Query, Wanted};
use vivarium_runtime::Shares;
use vivarium_runtime::work::solve;
use vivarium_runtime::{Edit, Revision};
use web_time::Instant;

use super::kind::{Ask, Kind};
use super::pausing::pause;
use crate::game::core::{Action, AddEscape, Awake, GameSystems, Look, Notices, Workspace};
use crate::game::features::selection::{Selection, SelectionEditor};
use crate::game::shell::{AddPart, HideSheet, Slot};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    let is_slow = |world: &World| {
        world.resource::<Solving>().run.as_ref().is_some_and(|it| it.start.elapsed() > QUICK)
    };
    app.init_resource::<Solving>()
        .init_resource::<SolveForm>()
        .add_observer(ask)
        .on_escape(
            |world| world.resource::<Solving>().is_running(),
            Action::change(Solving::cancel),
        )
        .add_part(Slot::Notice("solving", is_slow), card)
        .add_systems(Update, collect.in_set(GameSystems::Work));
}

/// An answer that comes within this time needs no card.
const QUICK: Duration = Duration::from_millis(400);
const CARD_WIDTH: f32 = 260.0;

#[derive(Event, Clone, Copy)]
pub enum Solve {
    Parent,
    StillLife,
}

#[derive(Resource)]
pub struct SolveForm {
    pub generations: u32,
    /// A sparse parent is also far likelier to have a parent of its own.
    pub has_few_cells: bool,
    /// For each generation back.
    pub parent_margin: u32,
    pub still_margin: u32,
}

impl Default for SolveForm {
    fn default() -> Self {
        let margin = |wanted| Query::new(&Pattern::new(), &default(), wanted).margin;
        let (parent_margin, still_margin) = (margin(Wanted::Parent(1)), margin(Wanted::StillLife));
        Self { generations: 1, has_few_cells: true, parent_margin, still_margin }
    }
}

#[derive(Resource, Default)]
pub struct Solving {
    run: Option<Run>,
}

struct Run {
    query: Query,
    racers: Shares<Result<Answer, FindError>>,
    /// The board and the selection that it is about.
    about: (Revision, Option<Rect>),
    start: Instant,
}

impl Solving {
    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    fn cancel(&mut self) {
        self.run = None;
    }
}

fn ask(
    request: On<Solve>,
    mut solving: ResMut<Solving>,
    mut notices: Notices,
    mut commands: Commands,
    (workspace, selection, form): (Res<Workspace>, Res<Selection>, Res<SolveForm>),
) {
    if workspace.in_challenge() {
        return notices.say("not-while-guarded", &[]);
    }
    if !pause(workspace.is_stepping(), &mut commands, *request) {
        return;
    }
    let cells = selection.cells(&workspace).unwrap_or_else(|| workspace.pattern());
    let wanted = match *request {
        Solve::Parent => Wanted::Parent(form.generations),
        Solve::StillLife => Wanted::StillLife,
    };
    let mut query = Query::new(&cells, &workspace.rule_now(), wanted);
    (query.margin, query.has_few_cells) = match *request {
        Solve::Parent => {
            ((form.parent_margin * form.generations).min(MOST_MARGIN), form.has_few_cells)
        }
        Solve::StillLife => (form.still_margin, true),
    };
    // A huge board is not sent to every Worker only to be refused.
    if let Err(cause) = query.check() {
        return notices.fail("finder-failed", &cause);
    }
    let (racers, about) =
        (solve(&query, &workspace.side_options()), (workspace.revision(), selection.area));
    solving.run = Some(Run { query, racers, about, start: Instant::now() });
}

fn collect(mut solving: ResMut<Solving>, mut both: SelectionEditor, mut awake: ResMut<Awake>) {
    let Some(run) = &mut solving.run else { return };
    if run.about != (both.editor.revision(), both.selection.area) {
        solving.cancel();
        return both.editor.notices.say("finder-outdated", &[]);
    }
    let Some(result) = run.racers.poll() else { return awake.to_show_progress() };
    let Some(Run { query, .. }) = solving.run.take() else { return };
    let notices = &mut both.editor.notices;
    match (result, query.wanted) {
        (Ok(Answer::Found(cells)), _) => place(cells, &query, &mut both),
        (Ok(Answer::NoneWithinMargin), wanted) => {
            notices.say("finder-beyond-margin", &[("count", &query.margin.to_string())]);
            let kind = if wanted == Wanted::StillLife { Kind::StillLife } else { Kind::Parent };
            notices.offer("finder-change-margin", Ask(kind));
        }
        (Ok(Answer::Impossible), Wanted::Parent(1)) => notices.say("finder-eden", &[]),
        (Ok(Answer::Impossible), Wanted::Parent(_)) => notices.say("finder-no-ancestor", &[]),
        (Ok(Answer::Impossible), Wanted::StillLife) => notices.say("finder-never-still", &[]),
        (Err(cause), _) => notices.fail("finder-failed", &cause),
    }
}

fn place(cells: Pattern, query: &Query, both: &mut SelectionEditor) {
    let Some(area) = cells.bounds() else { return };
    let (before, board) =
        (both.editor.branch(), both.editor.rule().live_cells(&both.editor.pattern()));
    if both.selection.area.is_some() {
        both.exchange(cells, Some(area));
    } else {
        both.editor.edit(|_| Ok(Edit { remove: board.clone(), add: cells }));
    }
    let is_crowded = !board.difference(&query.pattern).cropped(area.grown(2)).is_empty();
    let id = match query.wanted {
        _ if both.editor.branch() == before => "finder-unchanged",
        _ if is_crowded => "finder-crowded",
        Wanted::Parent(_) => "finder-parent-found",
        Wanted::StillLife => "finder-still-found",
    };
    let generations = if let Wanted::Parent(generations) = query.wanted { generations } else { 0 };
    both.editor.notices.say(id, &[("count", &generations.to_string())]);
    both.editor.commands.trigger(HideSheet);
    both.editor.commands.trigger(Look::Reveal(area));
}

fn card(InMut(ui): InMut<Ui>, mut widgets: Widgets, solving: Res<Solving>) {
    let Some(run) = &solving.run else { return };
    ui.set_width(CARD_WIDTH);
    let seconds = run.start.elapsed().as_secs();
    ui.label(widgets.counted("finder-solving", seconds));
    widgets.progress(ui, run.racers.progress(), Action::change(Solving::cancel));
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    mut form: ResMut<SolveForm>,
    kind: Res<Kind>,
) {
    let SolveForm { generations, has_few_cells, parent_margin, still_margin } = &mut *form;
    let command = if *kind == Kind::Parent {
        widgets.note(ui, widgets.text("finder-parent-note"));
        widgets.number_row(ui, generations, 1..=MOST_GENERATIONS, "finder-generations");
        widgets.number_row(ui, parent_margin, 0..=MOST_MARGIN / *generations, "finder-margin");
        widgets.checkbox(ui, has_few_cells, "finder-few-cells");
        "find-parent"
    } else {
        widgets.note(ui, widgets.text("finder-still-note"));
        widgets.number_row(ui, still_margin, 0..=MOST_MARGIN, "finder-margin");
        "find-still-life"
    };
    let button = widgets.primary(ui, widgets.text(command));
    widgets.activate(&button, command);
}

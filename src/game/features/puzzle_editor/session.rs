//! Opening and closing the editor, and going from step to step.

use bevy::prelude::*;
use bevy_egui::egui;
use vivarium_engine::puzzle::Goal;
use vivarium_engine::{Rect, Scene};
use vivarium_formats::Reader;
use vivarium_library::challenge::limits::MAX_AREA_SIDE;
use vivarium_viewer::{Touring, Visit};

use super::draft::{Draft, board_text};
use super::goals::{name, offered};
use super::pointing::{AREA, IDLE, tools_for};
use super::standing::Standing;
use crate::game::core::{
    Action, ChangeBoard, GameSystems, ManageScenes, Notices, Replaced, SavedScenes, TabsChanged,
    Tool, Transport, UseTool, View, Workspace,
};
use crate::game::features::challenges::Move;
use crate::game::features::drawing::PENCIL;
use crate::game::features::selection::{EditSelection, Selection};
use crate::game::shell::{Dialog, HideSheet};
use crate::game::widgets::BUTTON;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(carry_out)
        .add_observer(stay_with_tab)
        .add_observer(stay_with_board)
        .add_observer(show_step)
        .add_systems(
            Update,
            give_way_to_tour.run_if(resource_exists::<Session>).in_set(GameSystems::Overlay),
        );
}

/// What the author can ask of the editor.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum MakePuzzle {
    /// Shows the editor, with the draft as it was left.
    Open,
    /// Plays the draft, to prove it.
    Solve,
    /// Drops the draft. The board stays.
    StartAgain,
    /// Hides the editor, and keeps the draft unless it has been saved.
    Close,
}

/// A page of the editor. Triggering it shows it.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Cells,
    Area,
    Goal,
    Words,
    Solve,
}

impl Step {
    pub const ALL: [Self; 5] = [Self::Cells, Self::Area, Self::Goal, Self::Words, Self::Solve];

    /// The Fluent id of its name.
    pub fn label(self) -> &'static str {
        match self {
            Self::Cells => "draft-cells",
            Self::Area => "draft-area",
            Self::Goal => "draft-goal",
            Self::Words => "draft-words",
            Self::Solve => "draft-solve",
        }
    }

    pub(super) fn tool(self, draft: &Draft) -> Tool {
        match self {
            Self::Cells => PENCIL,
            Self::Area if matches!(draft.puzzle.goal, Goal::Table(_)) => IDLE,
            Self::Area => AREA,
            Self::Goal => tools_for(&draft.puzzle.goal).first().copied().unwrap_or(IDLE),
            Self::Words | Self::Solve => IDLE,
        }
    }
}

/// There is no such resource while the editor is closed.
#[derive(Resource)]
pub(super) struct Session {
    pub step: Step,
    /// The card has not been laid out for this step yet.
    pub is_new: bool,
    /// The tab whose board it is about.
    tab: u64,
}

/// Asks before `then` drops a draft that is not saved.
pub(super) fn ask_to_discard(then: impl Into<Action>) -> Dialog {
    let then = then.into();
    Dialog::asking("draft-discard", move |ui, widgets, form| {
        ui.label(widgets.text("draft-discard-question"));
        form.conclude(ui, "draft-confirm-discard", Some(then.clone()));
    })
}

/// The board is no longer the one that the draft was left with, which is `left`.
fn ask_which_board(left: Scene) -> Dialog {
    Dialog::asking("make-puzzle", move |ui, widgets, form| {
        ui.label(widgets.text("draft-other-board"));
        let size = egui::vec2(ui.available_width(), BUTTON);
        for (id, restores) in [("draft-restore", true), ("draft-use-board", false)] {
            if ui.add(egui::Button::new(widgets.text(id)).min_size(size).wrap()).clicked() {
                if restores {
                    widgets.send(ChangeBoard::Open(Box::new(left.clone())));
                }
                widgets.send(Step::Cells);
                form.close();
            }
        }
    })
}

fn carry_out(
    request: On<MakePuzzle>,
    session: Option<Res<Session>>,
    (saved, standing): (Res<SavedScenes>, Res<Standing>),
    mut draft: ResMut<Draft>,
    workspace: Res<Workspace>,
    mut notices: Notices,
    mut commands: Commands,
) {
    match *request {
        MakePuzzle::Open => {
            commands.trigger(Move::Leave);
            let left = Reader::new().read(draft.board.as_bytes());
            match (session, left) {
                (Some(session), _) => commands.trigger(session.step),
                (None, Ok(left)) if draft.board != board_text(workspace.sandbox_board().scene) => {
                    commands.trigger(ask_which_board(left.scene));
                }
                (None, _) => commands.trigger(Step::Cells),
            }
        }
        // `proof` answers this.
        MakePuzzle::Solve => {}
        MakePuzzle::StartAgain => {
            *draft = default();
            commands.trigger(Step::Cells);
        }
        MakePuzzle::Close => {
            match draft.is_unsaved(standing.proved.as_ref(), &saved) {
                true => notices.say("draft-kept", &[]),
                false => *draft = default(),
            }
            commands.remove_resource::<Session>();
            commands.trigger(ManageScenes::StandIn(None));
            commands.trigger(UseTool(PENCIL));
        }
    }
}

fn show_step(
    step: On<Step>,
    mut draft: ResMut<Draft>,
    workspace: Res<Workspace>,
    mut commands: Commands,
    (selection, view): (Res<Selection>, Res<View>),
) {
    let step = *step;
    if step != Step::Cells {
        if !std::mem::replace(&mut draft.is_begun, true) {
            draft.puzzle.area = first_area(&selection, &workspace, &view);
        }
        // The rule may have changed since the goal was chosen.
        let goals = offered(workspace.rule(), draft.puzzle.area);
        if step != Step::Area && goals.iter().all(|goal| name(goal) != name(&draft.puzzle.goal)) {
            draft.choose(goals[0].clone());
        }
        commands.trigger(EditSelection::Deselect);
    }
    commands.trigger(Visit::End);
    commands.insert_resource(Session { step, is_new: true, tab: workspace.shown_tab() });
    commands.trigger(Transport::Pause);
    commands.trigger(UseTool(step.tool(&draft)));
    commands.trigger(HideSheet);
}

fn stay_with_tab(
    _: On<TabsChanged>,
    session: Option<Res<Session>>,
    workspace: Res<Workspace>,
    mut commands: Commands,
) {
    if session.is_some_and(|session| session.tab != workspace.shown_tab()) {
        commands.trigger(MakePuzzle::Close);
    }
}

/// A scene that is opened meanwhile is not the draft's. The editor closes, and asks which of the two
/// to use when it is next opened.
fn stay_with_board(
    replaced: On<Replaced>,
    session: Option<Res<Session>>,
    draft: Res<Draft>,
    workspace: Res<Workspace>,
    mut commands: Commands,
) {
    if session.is_some()
        && replaced.is_opened
        && !workspace.in_challenge()
        && !draft.board.is_empty()
        && draft.board != board_text(workspace.scene())
    {
        commands.trigger(MakePuzzle::Close);
    }
}

/// A tour would run the given cells on, and there is no room for both cards. The one that began
/// later stays.
fn give_way_to_tour(touring: Res<Touring>, session: Res<Session>, mut commands: Commands) {
    match touring.stop {
        Some(_) if session.is_added() => commands.trigger(Visit::End),
        Some(_) => commands.trigger(MakePuzzle::Close),
        None => {}
    }
}

/// The selection, or the surroundings of a small pattern, or else the middle of the view.
fn first_area(selection: &Selection, workspace: &Workspace, view: &View) -> Rect {
    let at_most = |side| move |area: &Rect| area.width().max(area.height()) <= side;
    let around = workspace.bounds().map(|bounds| bounds.grown(2)).filter(at_most(12));
    let middle = view.uncovered().centre();
    let area = selection.area.filter(at_most(MAX_AREA_SIDE)).or(around);
    let area = area.unwrap_or(Rect::new(middle, middle).grown(2));
    area.intersection(workspace.rule().grid().area()).unwrap_or(area)
}

//! Making a level of the machine on the board. Running it gives the table, and proves the level.

use bevy::prelude::*;
use vivarium_analysis::circuit::{Circuit, Medium};
use vivarium_engine::parts::Parts;
use vivarium_engine::puzzle::{Goal, Scoring, Table};
use vivarium_engine::{Cell, JobContext, Pattern, Rect};
use vivarium_library::challenge::{Flaw, FromCircuit};

use super::draft::Draft;
use super::proof::challenge_of;
use super::session::{Session, Step};
use crate::game::core::{IoQueue, Notices, Workspace};
use crate::game::features::parts::at_generation;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(run);
}

/// The most parts that a player may place, unless the author's machine has more.
const BUDGET: u32 = 50;

#[derive(Event, Clone)]
pub(super) struct TakeMachine;

fn run(_: On<TakeMachine>, workspace: Res<Workspace>, mut queue: ResMut<IoQueue>) {
    let (board, rule) = workspace.rule().for_analysis(&workspace.pattern());
    let parts = Vec::from_iter(
        workspace.details().markup.parts.iter().filter(|it| it.is_on(&board)).cloned(),
    );
    let parts = Parts(at_generation(&parts, workspace.generation(), 1));
    let work = async move |cx: &JobContext| {
        let medium = Medium::of(&rule).ok_or(Flaw::NoParts)?;
        Table::of(&Circuit::new(medium, parts, &board, Cell::default()), cx).await
    };
    queue.push(Some("draft-running-machine"), work, take);
}

fn take(
    In(level): In<Result<(Table, Pattern, Rect), Flaw>>,
    (workspace, session): (Res<Workspace>, Option<Res<Session>>),
    mut draft: ResMut<Draft>,
    mut notices: Notices,
    mut commands: Commands,
) {
    let Some((table, given, area)) = notices.check(level).filter(|_| session.is_some()) else {
        return;
    };
    let (budget, goal) = (BUDGET.max(2 * table.par.parts).min(1_000), Goal::Table(Box::new(table)));
    draft.choose(goal.clone());
    let puzzle = &mut draft.puzzle;
    (puzzle.goal, puzzle.area, puzzle.budget) = (goal, area, budget);
    (puzzle.scoring, puzzle.solution, puzzle.score) = (Scoring::Pars, Pattern::new(), 3);
    draft.given = given.map_states(|_| 1);
    draft.proof =
        challenge_of(&draft, &workspace, &notices.translations).map(|it| it.id).unwrap_or_default();
    commands.trigger(Step::Goal);
}

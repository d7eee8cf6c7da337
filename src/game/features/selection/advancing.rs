//! Running only the selection's cells, or only the others, while the generation stays as it is.

use bevy::prelude::*;
use vivarium_engine::{Budget, JobContext, Limit, Pattern, Rect, Simulation};
use vivarium_runtime::{Edit, Revision};

use super::editor::SelectionEditor;
use crate::game::core::{FrameBudget, IoQueue, Playback};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start);
}

/// One step, as if the other part were not there.
#[derive(Event, Clone, Copy, PartialEq)]
pub enum Advance {
    Inside,
    Outside,
}

/// The board and the selection that a step was asked for.
type Asked = (Advance, Revision, Rect);

fn start(
    part: On<Advance>,
    mut both: SelectionEditor,
    mut queue: ResMut<IoQueue>,
    (playback, budget): (Res<Playback>, Res<FrameBudget>),
) {
    let Some(area) = both.selection.area else {
        return both.editor.notices.say("select-first", &[]);
    };
    if both.editor.in_challenge() {
        return both.editor.notices.say("not-while-guarded", &[]);
    }
    let own = both.load(area).cells;
    let cells = if *part == Advance::Inside { own } else { both.editor.pattern().difference(&own) };
    let (rule, asked) = (both.editor.rule_now(), (*part, both.editor.revision(), area));
    // Under a rule that alternates, cells stay in step with the board only two generations on.
    let cycle = if rule.alternates() { 2 } else { 1 };
    let generations = playback.step_size.checked_next_multiple_of(cycle).unwrap_or(u128::MAX - 1);
    let made = Simulation::with_options(&cells, &rule, both.editor.side_options());
    let Some(mut simulation) = both.editor.notices.check(made) else { return };
    let progress = simulation.advance(generations, Budget::until(&budget.for_side_work()));
    if progress.halt.is_none() {
        return apply(In((asked, Ok(simulation.pattern()))), both);
    }
    let work = async move |cx: &JobContext| {
        let result = cx.advance(&mut simulation, generations - progress.generations).await;
        (asked, result.map(|()| simulation.pattern()))
    };
    queue.push(Some("advancing"), work, apply);
}

fn apply(
    In(((part, revision, area), result)): In<(Asked, Result<Pattern, Limit>)>,
    mut both: SelectionEditor,
) {
    let Some(cells) = both.editor.notices.check(result) else { return };
    let own = both.load(area).cells;
    if (both.editor.revision(), both.selection.area) != (revision, Some(area)) {
        both.editor.notices.say("advance-outdated", &[]);
    } else if part == Advance::Inside {
        let area = cells.bounds().map_or(area, |bounds| bounds.union(area));
        both.exchange(cells, Some(area));
    } else {
        both.edit(&mut |board| Ok(Edit { remove: board.clone(), add: cells.union(&own) }));
    }
}

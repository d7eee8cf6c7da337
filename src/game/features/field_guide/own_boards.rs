//! Entering the species that turn up on the player's own boards.
//!
//! A board from the library, a file or a link is not the player's own. On one that is, an object
//! counts if the rule made it after the last edit, or if it was drawn by hand. So a stamp is no find.

use bevy::prelude::*;
use vivarium_analysis::{Object, Tally};
use vivarium_engine::{Cell, JobContext, Pattern, Scene};
use vivarium_library::field_guide::{Origin, Sighting, Species, is_inert};
use vivarium_runtime::{BoardStamp, Task};

use super::book::{Book, GUIDE_TAB};
use super::entry;
use super::milestones::Made;
use crate::game::core::{
    Discovered, GameSystems, Notices, ObjectNames, Replaced, Settings, Stroke, ToolKind,
    ToolStroke, Workspace, welcome_board,
};
use crate::game::features::objects::Counted;
use crate::game::features::stamps::PickUp;
use crate::game::shell::ShowTab;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OwnBoards>()
        .add_observer(note_stroke)
        .add_observer(|_: On<Replaced>, mut own: ResMut<OwnBoards>| own.strokes.clear())
        .add_observer(|_: On<PickUp>, mut own: ResMut<OwnBoards>| own.strokes.clear())
        .add_observer(look)
        .add_systems(Update, enter.in_set(GameSystems::Work));
}

/// Only the latest cells that the pointer drew on are remembered.
const MOST_STROKES: usize = 4096;
const MOST_NAMES_SAID: usize = 3;

#[derive(Resource, Default)]
struct OwnBoards {
    strokes: Vec<Cell>,
    looks: Vec<Task<Vec<(Species, Sighting)>>>,
}

fn note_stroke(stroke: On<ToolStroke>, mut own: ResMut<OwnBoards>) {
    if let ToolStroke(tool, Stroke::Press(cell) | Stroke::Drag(cell)) = *stroke
        && tool.kind == ToolKind::Draws
    {
        if own.strokes.len() == MOST_STROKES {
            own.strokes.remove(0);
        }
        own.strokes.push(cell);
    }
}

fn look(
    counted: On<Counted>,
    mut own: ResMut<OwnBoards>,
    workspace: Res<Workspace>,
    (book, names): (Res<Book>, Res<ObjectNames>),
) {
    let (details, rule) = (workspace.details(), workspace.rule().clone());
    // Every built-in scene has tags, which last through the autosave.
    if workspace.in_challenge() || !details.tags.is_empty() || details.is_foreign {
        return;
    }
    let unseen = counted.0.listed().iter().filter_map(|tally| {
        let species = Species::new(&rule, tally.identity().apgcode()?);
        let name = names.find(tally.identity(), &rule).map(|record| record.name.to_owned());
        (!book.guide().has_made(&species)).then(|| (species, name, tally.clone()))
    });
    let unseen: Vec<(_, _, Tally)> = unseen.collect();
    if unseen.is_empty() {
        return;
    }
    let (board_name, counted_at) = (details.name.clone(), counted.0.generation());
    let (history, options) = (BoardStamp::of(&workspace).history, workspace.side_options());
    let strokes = own.strokes.clone();
    own.looks.push(Task::spawn(async move |cx: &JobContext| {
        let Ok(simulation) = history.replay(options, cx).await else { return Vec::new() };
        let (pattern, rule) = simulation.rule().clone().for_analysis(&simulation.pattern());
        if pattern == welcome_board() {
            return Vec::new();
        }
        let start = Scene { rule, generation: history.untouched_since(), ..Scene::new(pattern) };
        let time = start.generation.checked_signed_diff(counted_at).unwrap_or(0);
        let (origin, mut finds) = (Origin::board(board_name, &start), Vec::new());
        for (species, name, tally) in unseen {
            let mut objects = tally.objects().iter();
            if let Some(object) = objects.find(|it| is_find(it, time, &start.pattern, &strokes))
                && !is_inert(&object.pattern_at(0), &start.rule)
            {
                let specimen =
                    species.spelled().is_none().then(|| (object.pattern_at(0), &start.rule));
                finds.push((species, Sighting::new(origin.clone(), name, specimen)));
            }
            cx.yield_now().await;
        }
        finds
    }));
}

/// Whether an object was made after `board`, which is at `time`, or was drawn on it.
fn is_find(object: &Object, time: i128, board: &Pattern, strokes: &[Cell]) -> bool {
    let area = object.bounds_at(time);
    !object.cells_at(time).all(|spot| board.contains(spot.cell))
        || strokes.iter().any(|&cell| area.is_some_and(|area| area.contains(cell)))
}

fn enter(
    mut own: ResMut<OwnBoards>,
    mut book: ResMut<Book>,
    mut notices: Notices,
    mut commands: Commands,
    settings: Res<Settings>,
) {
    let (mut names, mut made) = (Vec::new(), Vec::new());
    own.looks.retain_mut(|look| {
        let Some(finds) = look.poll() else { return true };
        for (species, sighting) in finds {
            let name = entry::name(&notices.translations, &species, &sighting);
            if book.add(species.clone(), sighting) {
                book.chosen = Some(species.clone());
                made.push(species);
                names.push(name);
            }
        }
        false
    });
    if !made.is_empty() {
        commands.trigger(Made(made));
        commands.trigger(Discovered);
    }
    if !names.is_empty() && settings.announce_settling {
        let more = (names.len() > MOST_NAMES_SAID).then(|| "…".to_owned());
        let names = Vec::from_iter(names.into_iter().rev().take(MOST_NAMES_SAID).chain(more));
        notices.say("guide-new", &[("names", &names.join(", "))]);
        notices.offer("guide-open", ShowTab(GUIDE_TAB));
    }
}

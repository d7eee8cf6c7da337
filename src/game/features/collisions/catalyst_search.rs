//! Looking for still lifes that change the selected reaction. They are listed as collisions are.

use bevy::prelude::*;
use vivarium_finder::catalysts::{MOST_RESULTS, Placer};
use vivarium_runtime::work::{Question, place_catalysts};

use super::catalysts::{Catalysts, FindCatalysts};
use super::explorer::{EXPLORER_TAB, Explorer};
use crate::game::core::{Awake, GameSystems, Notices, Transport, Workspace};
use crate::game::features::selection::Selection;
use crate::game::shell::ShowTab;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask).add_systems(Update, collect.in_set(GameSystems::Work));
}

fn ask(
    request: On<FindCatalysts>,
    mut explorer: ResMut<Explorer>,
    (workspace, selection): (Res<Workspace>, Res<Selection>),
    mut notices: Notices,
    mut commands: Commands,
) {
    if workspace.in_challenge() {
        return notices.say("not-while-guarded", &[]);
    }
    let (placer, board_rule) = match (request.event().clone(), &explorer.catalysts) {
        (FindCatalysts::Again(most, leaves), Some(last)) => {
            let mut placer = last.placer.clone();
            (placer.most, placer.leaves) = (most, leaves);
            (placer, explorer.board_rule.clone())
        }
        _ => {
            let cells = selection.cells(&workspace).unwrap_or_else(|| workspace.pattern());
            if cells.is_empty() {
                return notices.say("select-first", &[]);
            }
            // A reaction that ran on would no longer be where the catalysts need it.
            commands.trigger(Transport::Pause);
            (Placer::new(&cells, &workspace.rule_now()), workspace.rule().clone())
        }
    };
    let (rule, target) = (placer.rule.clone(), Some(placer.reaction.clone()));
    let task = Some(place_catalysts(&placer));
    *explorer = Explorer {
        question: Some(Question { rule, target, ship: None, direction: None }),
        catalysts: Some(Catalysts { placer, task, results: Vec::new(), error: None }),
        board_rule,
        ..default()
    };
    commands.trigger(ShowTab(EXPLORER_TAB));
}

fn collect(mut explorer: ResMut<Explorer>, mut awake: ResMut<Awake>) {
    let Explorer { catalysts, answer, thumbnails, placed, is_answered, .. } = &mut *explorer;
    let Some(Catalysts { task: slot, results, error, .. }) = catalysts else { return };
    let Some(task) = slot else { return };
    awake.to_show_progress();
    let count = results.len();
    while let Some(result) = task.poll().filter(|_| error.is_none()) {
        *error = result.map(|found| found.insert(results)).err();
    }
    if results.len() != count {
        let chosen = placed.map(|index| answer.targets[index].clone());
        answer.targets = results.iter().map(|it| it.catalysts.clone()).collect();
        answer.collisions = results.iter().map(|it| it.collision.clone()).collect();
        answer.collisions.iter_mut().enumerate().for_each(|(index, it)| it.target = index);
        *placed = answer.targets.iter().position(|it| Some(it) == chosen.as_ref());
        thumbnails.clear();
    }
    *is_answered = error.is_none() && (task.is_finished() || results.len() == MOST_RESULTS);
    slot.take_if(|_| *is_answered || error.is_some());
}

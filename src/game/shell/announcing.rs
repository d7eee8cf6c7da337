//! What a screen reader says unasked: the result of a step, and the cell at the cursor.

use bevy::prelude::*;
use bevy_egui::egui::Id;

use super::input::CellCursor;
use crate::game::core::{Gui, Playback, Summary, Translations, View, Workspace};
use crate::game::widgets::announce;

pub(super) fn describe_board(
    mut said: Local<String>,
    (gui, translations, view): (Res<Gui>, Res<Translations>, Res<View>),
    (summary, workspace, playback): (Res<Summary>, Res<Workspace>, Res<Playback>),
    cursor: Res<CellCursor>,
) {
    let describe = || {
        let numbers = [summary.generation(), summary.statistics.population];
        let [generation, population] = numbers.map(|it| translations.number(it));
        translations
            .with("board-state", &[("generation", &generation), ("population", &population)])
    };
    announce(&gui.context, Id::new("board"), || {
        // A board that is moving would never stop talking.
        if !playback.is_moving() {
            *said = describe();
        }
        said.clone()
    });
    announce(&gui.context, Id::new("cursor"), || {
        let Some(cell) = cursor.point(&view).map(|point| view.cell_from_screen(point)) else {
            return String::new();
        };
        let is_alive = !playback.is_moving() && workspace.pattern().contains(cell);
        let [x, y] = [cell.x, cell.y].map(|it| translations.signed(it));
        let id = if is_alive { "cell-cursor-alive" } else { "cell-cursor-at" };
        translations.with(id, &[("x", &x), ("y", &y)])
    });
}

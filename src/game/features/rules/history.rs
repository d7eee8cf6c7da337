//! History: switching the trail and marks on, and clearing them.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use vivarium_engine::Rule;
use vivarium_runtime::Edit;

use crate::game::core::Editor;
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(clear);
}

const TRAIL: u8 = 2;

#[derive(Event, Clone, Copy)]
enum Clear {
    Trail,
    Marks,
}

pub fn choose(ui: &mut Ui, widgets: &mut Widgets, rule: &Rule) -> Option<Rule> {
    let mut is_on = rule.has_marks();
    let other = if is_on { rule.without_marks() } else { rule.with_history()? };
    widgets.section(ui, "history");
    let is_switched = widgets.checkbox(ui, &mut is_on, "history-switch").changed();
    if rule.has_marks() {
        widgets.note(ui, widgets.text("history-note"));
        ui.horizontal_wrapped(|ui| {
            for (id, what) in
                [("history-clear-trail", Clear::Trail), ("history-clear-marks", Clear::Marks)]
            {
                if ui.button(widgets.text(id)).clicked() {
                    widgets.send(what);
                }
            }
        });
    }
    is_switched.then_some(other)
}

fn clear(what: On<Clear>, mut editor: Editor) {
    let rule = editor.rule().clone();
    editor.edit(|board| {
        let add = match *what {
            Clear::Trail => board.map_states(|state| if state == TRAIL { 0 } else { state }),
            Clear::Marks => rule.live_cells(board),
        };
        Ok(Edit { remove: board.clone(), add })
    });
}

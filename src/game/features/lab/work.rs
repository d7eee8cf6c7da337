//! The work overlay: the cells that the engine examined in its last step.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use vivarium_engine::Pattern;
use vivarium_runtime::Revision;

use crate::game::core::{
    Action, AddCommands, ChangeBoard, Command, Editor, GameSystems, Group, Overlays, Theme, icon,
};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    let toggle = Action::change(|work: &mut Work| work.on ^= true);
    let toggle =
        Command::new("work", icon::SCAN, toggle).on_when(|world| world.resource::<Work>().on);
    app.init_resource::<Work>()
        .add_commands(Group::Learn, 10, vec![toggle])
        .add_observer(forget_for_new_engine)
        .add_systems(Update, shade.in_set(GameSystems::Overlay));
}

#[derive(Resource, Default)]
pub(super) struct Work {
    on: bool,
    examined: Pattern,
    /// The board that `examined` is for.
    revision: Option<Revision>,
}

fn forget_for_new_engine(change: On<ChangeBoard>, mut work: ResMut<Work>) {
    if let ChangeBoard::SetEngine(_) = *change {
        work.revision = None;
    }
}

fn shade(
    mut work: ResMut<Work>,
    mut editor: Editor,
    mut overlays: ResMut<Overlays>,
    theme: Res<Theme>,
) {
    if editor.timeline().simulation().is_watching_work() != work.on {
        editor.apply(vivarium_runtime::Command::WatchWork(work.on));
        *work = Work { on: work.on, ..default() };
    }
    if work.on {
        if work.revision.replace(editor.revision()) != Some(editor.revision()) {
            // No step led to the run's first board.
            let has_stepped = editor.generation() > editor.first_generation();
            work.examined =
                if has_stepped { editor.timeline().simulation().work() } else { Pattern::new() };
        }
        overlays.add(&work.examined, theme.old.gamma_multiply(if theme.dark { 0.1 } else { 0.3 }));
    }
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut widgets: Widgets, work: Res<Work>) {
    widgets.switch(ui, "work");
    match work.examined.population() {
        _ if !work.on => {}
        0 => widgets.note(ui, widgets.text("work-none")),
        count => widgets.fact(ui, "work-count", widgets.translations.short_number(count)),
    }
}

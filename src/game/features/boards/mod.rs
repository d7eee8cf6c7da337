//! The board as a whole: undo and redo, clearing it, and offering to undo a loss.

use bevy::prelude::*;
use bevy_egui::egui::Key;
use vivarium_engine::Scene;
use vivarium_runtime::{Edit, Loss, Replacement, Revision};

use crate::game::core::{
    AddCommands, CellsLost, ChangeBoard, Command, Editor, GameSystems, Group, Notices, Place,
    Summary, Transport, Workspace, icon,
};

pub(super) fn plugin(app: &mut App) {
    let history = vec![
        Command::new("undo", icon::ARROW_U_UP_LEFT, ChangeBoard::Undo)
            .ctrl(Key::Z)
            .at(Place::TopLeft, 0)
            .enabled_when(|world| world.resource::<Summary>().can_undo),
        Command::new("redo", icon::ARROW_U_UP_RIGHT, ChangeBoard::Redo)
            .ctrl_shift(Key::Z)
            .ctrl(Key::Y)
            .at(Place::TopLeft, 10)
            .enabled_when(|world| world.resource::<Summary>().can_redo),
    ];
    let fresh =
        Command::new("clear", icon::TRASH, Clear).shift(Key::Delete).at(Place::BelowTools, 20);
    app.init_resource::<UndoOffer>()
        .add_commands(Group::Edit, 0, history)
        .add_commands(Group::Tools, 40, vec![fresh])
        .add_observer(clear)
        .add_observer(offer_undo)
        .add_systems(Update, withdraw_offer.in_set(GameSystems::Work));
}

#[derive(Event, Clone)]
pub struct Clear;

/// The message that offers to undo a change, and the board as that change left it.
#[derive(Resource, Default)]
struct UndoOffer(Option<(&'static str, Revision)>);

fn clear(_: On<Clear>, mut editor: Editor) {
    editor.commands.trigger(Transport::Pause);
    if editor.in_challenge() {
        editor.apply(vivarium_runtime::Command::Restart);
        match editor.challenge().and_then(|it| it.table()) {
            Some(_) => editor.apply(vivarium_runtime::Command::Build(default(), default())),
            None => editor.edit(|board| Ok(Edit::removing(board.clone()))),
        };
        return;
    }
    let (rule, had_cells) = (editor.rule().clone(), !editor.is_empty());
    let result = editor.open(&Scene { rule, ..default() }, &default(), Replacement::Fresh);
    if editor.notices.check(result).is_some() && had_cells {
        editor.commands.trigger(CellsLost(Loss::Cleared));
    }
}

fn offer_undo(
    loss: On<CellsLost>,
    mut offer: ResMut<UndoOffer>,
    mut notices: Notices,
    workspace: Res<Workspace>,
) {
    let (id, count) = match *loss {
        CellsLost(Loss::Cleared) => ("board-cleared", 0),
        CellsLost(Loss::ToSoup) => ("board-lost-to-soup", 0),
        CellsLost(Loss::CutOff(count)) => ("cells-cut-off", count),
        CellsLost(Loss::WithoutState(count)) => ("cells-without-state", count),
        CellsLost(Loss::States) => ("cells-restated", 0),
        CellsLost(Loss::Marks) => ("marks-removed", 0),
        CellsLost(Loss::LaterEdits) => ("later-edits-set-aside", 0),
    };
    if let Some((earlier, _)) = offer.0.replace((id, workspace.revision())) {
        notices.withdraw(earlier);
    }
    notices.say(id, &[("count", &notices.translations.number(count))]);
    notices.offer("undo", ChangeBoard::Undo);
}

/// After another change, the button would undo that one instead.
fn withdraw_offer(mut offer: ResMut<UndoOffer>, mut notices: Notices, workspace: Res<Workspace>) {
    if let Some((id, _)) = offer.0.take_if(|(_, then)| !then.is_same_run(workspace.revision())) {
        notices.withdraw(id);
    }
}

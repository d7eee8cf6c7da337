//! Picking parts up, floating them under the pointer, and putting them down.

use bevy::prelude::*;
use vivarium_analysis::circuit::cells_of;
use vivarium_engine::parts::Parts;
use vivarium_engine::{Cell, Pattern, Transform};

use super::builder::Builder;
use super::hand::{Hand, Held, HoldParts, LetGo};
use super::layer::{Layer, PARTS, at_generation};
use crate::game::core::{
    AddEscape, BranchSwapped, Confirm, GameSystems, Gui, Look, Overlays, Replaced, Theme, Tools,
    Transport, UseTool, View, Workspace,
};
use crate::game::features::selection::{EditSelection, slack};
use crate::game::shell::HideSheet;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hand>()
        .add_observer(hold)
        .add_observer(put_down)
        .add_observer(let_go)
        .add_observer(|_: On<Replaced>, mut hand: ResMut<Hand>, workspace: Res<Workspace>| {
            *hand = Hand { copied: hand.copied.take(), ..Hand::new(&workspace) };
        })
        .add_observer(|_: On<BranchSwapped>, mut hand: ResMut<Hand>| {
            hand.held.take_if(|it| !it.lifted.is_empty());
        })
        .add_observer(|it: On<Transport>, mut hand: ResMut<Hand>, workspace: Res<Workspace>| {
            let runs = matches!(*it, Transport::Play | Transport::PlayPause | Transport::Step);
            hand.held.take_if(|_| runs && workspace.in_challenge());
        })
        .add_observer(change_tool)
        .on_escape(|world| world.resource::<Hand>().is_full(), LetGo)
        .add_systems(Update, (claim_pointer, float).in_set(GameSystems::Overlay));
}

fn hold(request: On<HoldParts>, mut commands: Commands) {
    commands.trigger(UseTool(PARTS));
    commands.trigger(HideSheet);
    commands.run_system_cached_with(take, request.event().clone());
}

fn take(
    In(HoldParts(mut parts, cells)): In<HoldParts>,
    mut builder: Builder,
    mut tools: ResMut<Tools>,
) {
    let (Some(_), Some(bounds)) = (builder.medium(), Parts(parts.clone()).bounds()) else { return };
    let groups = builder.layer.parts.iter().map(|it| it.group).max().unwrap_or(0);
    parts
        .iter_mut()
        .filter(|it| it.group != 0)
        .for_each(|it| it.group = it.group.saturating_add(groups));
    let middle = bounds.centre();
    let cells = cells.and_then(|it| it.translated(-middle.x, -middle.y).ok());
    let (at, free) = (builder.view.uncovered().centre(), builder.view.free);
    // A machine needs room round each of its parts.
    let side = bounds.width().max(bounds.height()) * if parts.len() == 1 { 4 } else { 1 };
    let zoom = 0.9 * f64::from(free.size().min_elem()) / side as f64 / builder.view.zoom();
    if zoom < 1.0
        && !builder.editor.in_challenge()
        && (parts.len() > 1 || builder.layer.parts.is_empty())
    {
        builder.editor.commands.trigger(Look::ZoomAt(free.center(), zoom));
    }
    builder.hand.held = Some(Held { cells, at, ..Held::new(&parts, middle) });
    builder.hand.selected.clear();
    tools.temporary = Some(PARTS);
}

/// Parts that cannot go where they are stay in the hand, unless they were dragged from the board.
fn put_down(_: On<Confirm>, mut builder: Builder) {
    let Some(mut held) = builder.hand.held.take().filter(|_| builder.medium().is_some()) else {
        return;
    };
    let Some(preview) = held.update_preview(&builder.layer, slack(&builder.view)) else {
        return builder.editor.notices.say("parts-full", &[]);
    };
    let (new, old) = (preview.parts.clone(), &held.lifted);
    let by = old.first().map(|it| Cell::new(new[0].at.x - it.at.x, new[0].at.y - it.at.y));
    let is_moved = |by: &Cell| {
        old.iter().map(|it| it.placed(Transform::Identity, *by)).eq(new.iter().cloned())
    };
    let cells = held.cells.as_ref().and_then(|it| it.translated(held.at.x, held.at.y).ok());
    let is_done = match by.filter(is_moved) {
        Some(by) => by == Cell::default() || builder.carry(old, Transform::Identity, by),
        None => builder.exchange((old, Pattern::new()), (new, cells)),
    };
    builder.hand.held = (!is_done && old.is_empty()).then_some(Held { is_pressed: false, ..held });
}

fn let_go(_: On<LetGo>, mut hand: ResMut<Hand>) {
    if hand.held.take().is_none() {
        hand.selected.clear();
    }
}

fn change_tool(
    tool: On<UseTool>,
    mut hand: ResMut<Hand>,
    workspace: Res<Workspace>,
    mut commands: Commands,
) {
    *hand = Hand { copied: hand.copied.take(), ..Hand::new(&workspace) };
    if tool.0 == PARTS {
        commands.trigger(EditSelection::Deselect);
    }
}

/// While the hand is full, the commands that turn, nudge and delete are for what is in it.
fn claim_pointer(mut hand: ResMut<Hand>, mut tools: ResMut<Tools>, layer: Res<Layer>) {
    hand.selected.retain(|it| layer.parts.contains(it));
    match tools.temporary {
        None if hand.is_full() => tools.temporary = Some(PARTS),
        Some(PARTS) if !hand.is_full() => tools.temporary = None,
        Some(other) if other != PARTS => (hand.held, hand.selected) = default(),
        _ => {}
    }
}

fn float(
    mut hand: ResMut<Hand>,
    mut overlays: ResMut<Overlays>,
    (layer, workspace): (Res<Layer>, Res<Workspace>),
    (gui, view, theme): (Res<Gui>, Res<View>, Res<Theme>),
) {
    let Some(held) = &mut hand.held else { return };
    if let Some(point) = gui.hover.filter(|_| !held.is_pressed) {
        held.point_at(view.cell_from_screen(point));
    }
    for part in &held.lifted {
        overlays.add(
            &part.envelope().intersection(&workspace.pattern()),
            theme.board.gamma_multiply(0.8),
        );
    }
    let (cells, at) = (held.cells.clone(), held.at);
    let Some(preview) = held.update_preview(&layer, slack(&view)) else { return };
    match cells {
        Some(cells) => overlays.add_at(&cells, at, theme.born),
        None => {
            let parts = at_generation(&preview.parts, workspace.generation(), 1);
            overlays.add(&cells_of(&parts, preview.circuit.medium), theme.born);
        }
    }
}

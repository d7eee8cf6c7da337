//! What can be done to the parts in the hand.

use bevy::prelude::*;
use vivarium_analysis::circuit::{Medium, cells_of};
use vivarium_engine::parts::{Part, Parts, SignalKind};
use vivarium_engine::{Cell, Pattern, Transform};
use vivarium_runtime::Edit;

use super::builder::Builder;
use super::hand::HoldParts;
use crate::game::core::Share;
use crate::game::features::selection::{EditSelection, Rearrange};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(edit).add_observer(rearrange).add_observer(delete).add_observer(copy);
}

#[derive(Event, Clone, Copy)]
pub(super) enum EditParts {
    Duplicate,
    /// Makes the selection one group, or if it is one, none.
    Group,
    /// Moves it by so many cells along the signal that comes in.
    Slide(i64),
    /// Moves its phase on by so many generations.
    Advance(i128),
    /// Puts a signal at its first input.
    Send,
}

fn edit(edit: On<EditParts>, mut builder: Builder) {
    let old = builder.hand.selected.clone();
    if old.is_empty() {
        return builder.editor.notices.say("parts-select-first", &[]);
    }
    let each = |change: &dyn Fn(&Part) -> Part| Vec::from_iter(old.iter().map(change));
    match *edit {
        EditParts::Duplicate => builder.editor.commands.trigger(HoldParts(old, None)),
        EditParts::Group => {
            let last = builder.layer.parts.iter().map(|it| it.group).max().unwrap_or(0);
            let group = if builder.hand.is_one_group() { 0 } else { last.saturating_add(1) };
            let cells = Some(builder.cells_under(&old));
            builder.exchange(
                (&old, Pattern::new()),
                (each(&|it| Part { group, ..it.clone() }), cells),
            );
        }
        EditParts::Slide(cells) => {
            let is_fed =
                |port: &_| old.iter().flat_map(Part::outputs).any(|it| it.time_to(*port).is_some());
            let input = old.iter().flat_map(Part::inputs).find(|port| !is_fed(port));
            let Some(port) = input.or_else(|| old.iter().flat_map(Part::outputs).next()) else {
                return;
            };
            let by = Cell::new(cells * port.heading.0, cells * port.heading.1);
            // The signal takes longer to come, and a part with a period waits for it.
            let wait = i128::from(cells) * if port.kind == SignalKind::Glider { 4 } else { 1 };
            match input.is_some() && old.iter().any(|it| it.design.period > 1) {
                true => builder
                    .replace(&old, each(&|it| it.placed(Transform::Identity, by).later(-wait))),
                false => builder.carry(&old, Transform::Identity, by),
            };
        }
        EditParts::Advance(time) => _ = builder.replace(&old, each(&|it| it.later(time))),
        EditParts::Send => send(&mut builder, &old),
    }
}

fn send(builder: &mut Builder, parts: &[Part]) {
    const RUN_UP: i64 = 24;
    let Some(medium) = builder.medium() else { return };
    let parts = builder.layer.in_circuit(parts);
    let Some((part, port)) = parts.iter().find_map(|it| Some((it, it.inputs().next()?))) else {
        return builder.editor.notices.say("parts-no-input", &[]);
    };
    let (due, period) =
        (i64::from(part.design.inputs[0].time) - i64::from(part.phase), part.design.period);
    let time =
        if medium == Medium::Life { RUN_UP + (due - RUN_UP).rem_euclid(period.into()) } else { 0 };
    let (edit, parts) =
        (Edit::adding(port.later(-time).cells()), Parts(builder.layer.parts.clone()));
    builder.editor.apply(vivarium_runtime::Command::Build(edit, parts));
}

fn rearrange(change: On<Rearrange>, mut builder: Builder) {
    if let Some(held) = &mut builder.hand.held {
        match *change {
            Rearrange::Move(x, y) => {
                held.at = Cell::clamped(
                    held.at.wide().0 + i128::from(x),
                    held.at.wide().1 + i128::from(y),
                )
            }
            Rearrange::Turn(turn) => {
                held.parts = held.parts.iter().map(|it| it.placed(turn, Cell::default())).collect();
                held.cells = held.cells.as_ref().and_then(|it| it.transformed(turn).ok());
            }
        }
        return;
    }
    let old = builder.hand.selected.clone();
    let Some(middle) = Parts(old.clone()).bounds().map(|it| it.centre()) else { return };
    let turn = match *change {
        Rearrange::Move(x, y) => {
            builder.carry(&old, Transform::Identity, Cell::new(x, y));
            return;
        }
        Rearrange::Turn(turn) => turn,
    };
    // On a lane, a part fits in only two ways, and any turn gives the other.
    if let [part] = &old[..]
        && builder.snapped(&old, &old, 0).is_some_and(|it| it[0].turn == part.turn)
        && let Some(new) = builder.snapped(
            &old,
            &[Part { turn: part.turn.then(Transform::FlipX), ..part.clone() }],
            8,
        )
        && new != old
    {
        builder.replace(&old, new);
        return;
    }
    let pivot = if let [part] = &old[..] { part.at } else { middle };
    let turned = turn.apply(pivot);
    builder.carry(&old, turn, Cell::new(pivot.x - turned.x, pivot.y - turned.y));
}

fn delete(edit: On<EditSelection>, mut builder: Builder) {
    if *edit == EditSelection::Delete && builder.hand.held.take().is_none() {
        remove(&mut builder);
    }
}

fn remove(builder: &mut Builder) {
    let old = builder.hand.selected.clone();
    if let Some(between) = (!old.is_empty()).then(|| builder.gliders_between(&old)).flatten() {
        builder.exchange((&old, between), (Vec::new(), None));
    }
}

/// Other programs get the cells. If those are pasted here, they are parts again.
fn copy(request: On<Share>, mut builder: Builder) {
    if !matches!(*request, Share::Copy | Share::Cut) || builder.hand.selected.is_empty() {
        return;
    }
    let Some(medium) = builder.medium() else { return };
    let parts = builder.hand.selected.clone();
    let cells = cells_of(&builder.layer.in_circuit(&parts), medium);
    builder.hand.copied = cells.moved_to(Cell::default()).ok().map(|it| (it, parts));
    let scene = Box::new(builder.editor.scene_of(cells));
    builder.editor.commands.trigger(Share::Text(scene));
    if *request == Share::Cut {
        builder.editor.commands.trigger(EditSelection::Delete);
    }
}

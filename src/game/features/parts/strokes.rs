//! What the pointer does with the Parts tool: select, drag, connect, or place what is held.

use bevy::prelude::*;
use vivarium_analysis::circuit::Medium;
use vivarium_engine::parts::Part;
use vivarium_engine::{Cell, Pattern, Rect};

use super::builder::Builder;
use super::connecting::Connect;
use super::hand::Held;
use super::layer::{Layer, PARTS};
use crate::game::core::{Confirm, Gui, Stroke, ToolStroke, Tools};
use crate::game::features::selection::slack;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow);
}

fn follow(stroke: On<ToolStroke>, mut builder: Builder, mut tools: ResMut<Tools>, gui: Res<Gui>) {
    let ToolStroke(PARTS, stroke) = *stroke else { return };
    let hand = &mut *builder.hand;
    match (stroke, &mut hand.held, hand.stroke) {
        (Stroke::Press(cell) | Stroke::Drag(cell), Some(held), _) => {
            held.is_pressed |= stroke == Stroke::Press(cell);
            held.point_at(cell);
        }
        (Stroke::Release, Some(held), _) if held.is_pressed => {
            builder.editor.commands.trigger(Confirm)
        }
        (Stroke::Cancel, Some(held), _) if held.lifted.is_empty() => held.is_pressed = false,
        (Stroke::Cancel, ..) => (hand.held, hand.stroke) = default(),
        (Stroke::Press(cell), ..) => hand.stroke = Some((cell, cell)),
        (Stroke::Drag(to), _, Some((from, last))) => {
            hand.stroke = Some((from, to));
            if last == from && to != from {
                lift(&mut builder, from, to);
            }
        }
        (Stroke::Release, None, Some((from, to))) => {
            hand.stroke = None;
            finish(&mut builder, from, to, gui.context.input(|input| input.modifiers.shift));
        }
        _ => {}
    }
    if builder.hand.is_full() {
        tools.temporary = Some(PARTS);
    }
}

/// A drag that starts on a part takes it along, unless it starts a wire or a route.
fn lift(builder: &mut Builder, from: Cell, to: Cell) {
    let Some(medium) = builder.medium() else { return builder.hand.stroke = None };
    let (hand, layer) = (&mut *builder.hand, &*builder.layer);
    let Some(part) = layer.part_at(from, if hand.is_connecting { 0 } else { slack(&builder.view) })
    else {
        return;
    };
    let is_on_port = part.inputs().chain(part.outputs()).any(|it| it.cell() == from);
    if hand.is_connecting && (medium == Medium::Life || part.design.is_wire() || is_on_port) {
        return;
    }
    if !hand.selected.contains(part) {
        hand.selected = with_groups(layer, &[part]);
    }
    let mut held = Held::new(&hand.selected, from);
    (held.lifted, held.is_pressed) = (hand.selected.clone(), true);
    held.point_at(to);
    (hand.held, hand.stroke) = (Some(held), None);
}

fn finish(builder: &mut Builder, from: Cell, to: Cell, adds: bool) {
    if builder.medium().is_none() {
        return;
    }
    let (hand, layer, area) = (&mut *builder.hand, &*builder.layer, Rect::new(from, to));
    if hand.is_connecting && area.width().max(area.height()) > 2 {
        return builder.editor.commands.trigger(Connect(from, to));
    }
    let chosen = match area.area() {
        ..=4 => Vec::from_iter(layer.part_at(from, slack(&builder.view))),
        _ => layer.parts.iter().filter(|it| it.covers(&Pattern::filled(area))).collect(),
    };
    let chosen = with_groups(layer, &chosen);
    hand.selected.retain(|it| adds && !chosen.contains(it));
    hand.selected.extend(chosen);
}

fn with_groups(layer: &Layer, parts: &[&Part]) -> Vec<Part> {
    let goes_with =
        |it: &&Part| parts.iter().any(|own| own == it || (own.group != 0 && own.group == it.group));
    layer.parts.iter().filter(goes_with).cloned().collect()
}

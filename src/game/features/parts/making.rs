//! Making a part of the player's own, and a loop with a given period.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use vivarium_analysis::circuit::{
    Circuit, CircuitError, Medium, cells_of, find_ports, measure, ring,
};
use vivarium_engine::parts::{Part, Parts, Signal};
use vivarium_engine::{Cell, JobContext, Pattern};
use vivarium_library::tray;
use vivarium_runtime::Revision;

use super::builder::Builder;
use super::hand::HoldParts;
use super::layer::{PARTS, at_generation, live_cells};
use super::own::KeepParts;
use crate::game::core::{IoQueue, Notices, UseTool, Workspace};
use crate::game::features::selection::Selection;
use crate::game::shell::Form;
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make_loop).add_observer(make_part);
}

const LONGEST_NAME: usize = 60;

#[derive(Event, Clone)]
struct MakeLoop(u32);

#[derive(Event, Clone)]
struct MakePart(String);

/// A new part, with what it was made of and when.
struct Made {
    part: Result<Part, CircuitError>,
    medium: Medium,
    old: Vec<Part>,
    revision: Revision,
}

pub(super) fn ask_period(ui: &mut Ui, widgets: &mut Widgets, form: &mut Form) {
    widgets.note(ui, widgets.text("parts-loop-how"));
    let period = form.ask(ui, widgets, "parts-loop-example");
    let period = period.and_then(|text| widgets.translations.read_number(&text).ok());
    let answer = period.map(|it| MakeLoop(it.try_into().unwrap_or(u32::MAX)).into());
    form.conclude(ui, "parts-confirm", answer);
}

fn make_loop(
    request: On<MakeLoop>,
    workspace: Res<Workspace>,
    mut notices: Notices,
    mut commands: Commands,
) {
    let snark = tray(Medium::Life).iter().find(|it| it.name == "Snark");
    let Some(snark) = snark.filter(|_| Medium::of(workspace.rule()) == Some(Medium::Life)) else {
        return notices.say("parts-loop-rule", &[]);
    };
    if workspace.in_challenge() {
        notices.say("not-while-guarded", &[]);
    } else if let Some((parts, cells)) = notices.check(ring(snark, request.0)) {
        commands.trigger(HoldParts(parts.0, Some(cells)));
    }
}

pub(super) fn ask_name(ui: &mut Ui, widgets: &mut Widgets, form: &mut Form) {
    widgets.note(ui, widgets.text("parts-make-how"));
    let name = form.ask(ui, widgets, "parts-name");
    let answer = name.map(|it| MakePart(it.chars().take(LONGEST_NAME).collect()).into());
    form.conclude(ui, "parts-confirm", answer);
}

fn make_part(
    request: On<MakePart>,
    mut builder: Builder,
    mut queue: ResMut<IoQueue>,
    selection: Res<Selection>,
) {
    if builder.editor.in_challenge() {
        return builder.editor.notices.say("not-while-guarded", &[]);
    }
    let Some(medium) = builder.medium() else { return };
    let marked =
        selection.cells(&builder.editor).map(|it| builder.editor.rule().for_analysis(&it).0);
    let old = match &marked {
        Some(cells) => {
            Vec::from_iter(builder.layer.parts.iter().filter(|it| it.covers(cells)).cloned())
        }
        None => builder.hand.selected.clone(),
    };
    let parts = builder.layer.in_circuit(&old);
    let cells = marked.unwrap_or_else(|| cells_of(&parts, medium));
    if cells.is_empty() {
        return builder.editor.notices.say("select-first", &[]);
    }
    let (name, generation, revision) =
        (request.0.clone(), builder.editor.generation(), builder.editor.revision());
    let board = live_cells(&builder.editor);
    let work = async move |cx: &JobContext| {
        let part = measured(&name, (&cells, &board), &open_inputs(&parts), medium, cx).await;
        Made {
            part: part.map(|it| at_generation(&[it], generation, -1).remove(0)),
            medium,
            old,
            revision,
        }
    };
    queue.push(Some("parts-measuring"), work, adopt);
}

/// The inputs that none of `parts` feeds, each at a generation when it is in step.
fn open_inputs(parts: &[Part]) -> Vec<(Signal, i64)> {
    let is_fed =
        |port: Signal| parts.iter().flat_map(Part::outputs).any(|it| it.time_to(port) >= Some(0));
    let timed = parts.iter().flat_map(|part| {
        part.inputs()
            .zip(&part.design.inputs)
            .map(|(port, it)| (port, i64::from(it.time) - i64::from(part.phase)))
    });
    timed.filter(|it| !is_fed(it.0)).collect()
}

/// Gliders that are only passing through the selection are left out, if it has no ports with them.
async fn measured(
    name: &str,
    (cells, board): (&Pattern, &Pattern),
    likely: &[(Signal, i64)],
    medium: Medium,
    cx: &JobContext,
) -> Result<Part, CircuitError> {
    let part =
        measure(name, cells, &find_ports(cells, likely, medium, cx).await?, medium, cx).await?;
    let middle = cells.bounds().map_or(Cell::default(), |it| it.centre());
    let rest = Circuit::new(medium, Parts::default(), board, middle).loose.intersection(cells);
    if part.inputs().chain(part.outputs()).next().is_some() || rest == *cells || rest.is_empty() {
        return Ok(part);
    }
    let other =
        measure(name, &rest, &find_ports(&rest, likely, medium, cx).await?, medium, cx).await?;
    Ok(if other.inputs().chain(other.outputs()).next().is_some() { other } else { part })
}

/// The cells stay as they are. If they have been changed meanwhile, the part only joins the tray.
fn adopt(In(made): In<Made>, mut builder: Builder) {
    let Some(part) = builder.editor.notices.check(made.part) else { return };
    let (design, notices) = (&part.design, &mut builder.editor.notices);
    let [inputs, outputs] = [design.inputs.len(), design.outputs.len()].map(|it| it.to_string());
    notices.say("parts-made", &[("inputs", &inputs), ("outputs", &outputs)]);
    builder.editor.commands.trigger(KeepParts::Add(made.medium, design.clone()));
    if made.revision.is_same_run(builder.editor.revision()) {
        let cells = Some(builder.cells_under(&made.old));
        builder.exchange((&made.old, Pattern::new()), (vec![part], cells));
        builder.editor.commands.trigger(UseTool(PARTS));
    }
}

//! Dragging a wire, or a route of reflectors, from one place to another.

use bevy::prelude::*;
use vivarium_analysis::circuit::{CircuitError, Medium};
use vivarium_engine::parts::{Part, is_in_reach};
use vivarium_engine::{Cell, JobContext};

use super::builder::Builder;
use super::hand::Hand;
use super::layer::{PARTS, at_generation};
use super::own::OwnParts;
use super::painting::arrow_cells;
use super::tray::{can_connect, offered};
use crate::game::core::{IoQueue, Tools, UseTool};
use crate::game::features::selection::slack;
use vivarium_runtime::Revision;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(toggle).add_observer(connect);
}

const LONGEST_DELAY: u128 = 1_000_000;

#[derive(Event, Clone)]
pub(super) struct ToggleConnecting;

#[derive(Event, Clone, Copy)]
pub(super) struct Connect(pub Cell, pub Cell);

fn toggle(_: On<ToggleConnecting>, hand: Res<Hand>, tools: Res<Tools>, mut commands: Commands) {
    let is_connecting = !hand.is_connecting || tools.chosen != PARTS;
    commands.trigger(UseTool(PARTS));
    commands
        .queue(move |world: &mut World| world.resource_mut::<Hand>().is_connecting = is_connecting);
}

fn connect(
    request: On<Connect>,
    mut builder: Builder,
    mut queue: ResMut<IoQueue>,
    own: Res<OwnParts>,
) {
    let (Connect(from, to), slack) = (*request, slack(&builder.view));
    let Some(circuit) = builder.layer.circuit.clone() else { return };
    let (text, notices) = (builder.hand.delay.trim(), &mut builder.editor.notices);
    let delay = notices.translations.read_number(text).ok().filter(|&it| it <= LONGEST_DELAY);
    if delay.is_none() && !text.is_empty() {
        return notices
            .say("parts-bad-delay", &[("most", &notices.translations.number(LONGEST_DELAY))]);
    }
    if !is_in_reach(from) || !is_in_reach(to) {
        return notices.say("parts-full", &[]);
    }
    if !can_connect(&builder.editor) {
        return builder.editor.notices.say("parts-not-offered", &[]);
    }
    let delay = delay.map(|it| it as i64);
    if circuit.medium == Medium::WireWorld {
        let wiring = circuit.lay_wire((from, to), slack.max(arrow_cells(&builder.view)), delay);
        let Some(wiring) =
            wiring.inspect_err(|cause| builder.editor.notices.fail("parts-no-wire", cause)).ok()
        else {
            return;
        };
        if builder.replace(wiring.replaces.as_slice(), vec![wiring.wire]) {
            (builder.hand.selected, builder.hand.delay) = default();
            let notices = &mut builder.editor.notices;
            ["parts-late", "parts-no-wire"].into_iter().for_each(|id| notices.withdraw(id));
            if let Some(late) = wiring.late {
                notices.say("parts-late", &[("count", &notices.translations.signed(late))]);
            }
        }
        return;
    }
    let designs = offered(&builder.editor, &own, Medium::Life);
    let (heading, generation, revision) =
        (builder.hand.heading, builder.layer.generation, builder.editor.revision());
    let work = async move |cx: &JobContext| {
        let route = circuit.route((from, to), slack, (heading, delay), &designs, cx).await;
        (route.map(|parts| at_generation(&parts, generation, -1)), revision)
    };
    queue.push(Some("parts-routing"), work, lay_route);
}

fn lay_route(
    In((route, revision)): In<(Result<Vec<Part>, CircuitError>, Revision)>,
    mut builder: Builder,
) {
    builder.editor.notices.withdraw("parts-no-route");
    match route {
        _ if !revision.is_same_run(builder.editor.revision()) => {}
        Err(cause) => builder.editor.notices.fail("parts-no-route", &cause),
        Ok(parts) if parts.is_empty() => builder.editor.notices.say("parts-routed-already", &[]),
        Ok(parts) => {
            if builder.replace(&[], parts) {
                (builder.hand.is_connecting, builder.hand.delay) = default();
            }
        }
    }
}

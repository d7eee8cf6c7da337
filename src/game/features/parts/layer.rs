//! The board on show as a circuit. It is worked out only while the Parts tool is in use.

use std::sync::Arc;

use bevy::prelude::*;
use vivarium_analysis::circuit::{Circuit, MOST_SEARCHED, Medium, Prediction, recognise};
use vivarium_engine::parts::{Part, Parts};
use vivarium_engine::timeline::Details;
use vivarium_engine::{Cell, JobContext, Pattern};
use vivarium_library::known_parts;
use vivarium_runtime::Revision;

use super::own::OwnParts;
use crate::game::core::{GameSystems, IoQueue, Playback, Tool, ToolKind, Tools, View, Workspace};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Layer>().add_systems(
        Update,
        (update, search).chain().after(GameSystems::Work).before(GameSystems::Overlay),
    );
}

pub const PARTS: Tool = Tool { id: "parts", kind: ToolKind::Places };

#[derive(Resource, Default)]
pub struct Layer {
    /// The parts that can be picked up, with their phases at generation 0, as a scene has them.
    pub parts: Vec<Part>,
    /// Those and any fixed ones, with their phases at `generation`. There is none under other rules.
    pub circuit: Option<Circuit>,
    pub prediction: Prediction,
    pub generation: u128,
    /// How many times it has been worked out.
    pub(super) version: u64,
    /// What it was worked out from.
    source: Option<(Revision, Arc<Details>)>,
    /// The parts that were recognised, and the run that they were looked for in.
    found: (Vec<Part>, Option<Revision>),
    is_searching: bool,
}

impl Layer {
    /// Works it out again if the board has been changed, or with `follows_time` if it has run.
    pub(super) fn refresh(&mut self, workspace: &Workspace, middle: Cell, follows_time: bool) {
        let (revision, details) = (workspace.revision(), workspace.details());
        let is_known = |(old, old_details): &(Revision, _)| {
            old.is_same_run(revision) && Arc::ptr_eq(old_details, details)
        };
        let has_run = follows_time && self.generation != workspace.generation();
        if self.source.as_ref().is_some_and(is_known) && (!has_run || workspace.in_challenge()) {
            return;
        }
        (self.source, self.version) = (Some((revision, details.clone())), self.version + 1);
        if let Some(challenge) = workspace.challenge() {
            (self.parts, self.generation) = (details.markup.parts.to_vec(), 0);
            self.circuit = challenge.table().map(|_| challenge.circuit(&details.markup.parts));
        } else {
            let (board, stored) = (live_cells(workspace), &details.markup.parts);
            let is_current = self.found.1.is_some_and(|it| it.is_same_run(revision));
            let found = self.found.0.iter().filter(|it| is_current && !stored.contains(it));
            self.parts =
                stored.iter().chain(found).filter(|it| it.is_on(&board)).cloned().collect();
            self.generation = workspace.generation();
            let parts = Parts(self.in_circuit(&self.parts));
            self.circuit =
                Medium::of(workspace.rule()).map(|it| Circuit::new(it, parts, &board, middle));
        }
        self.prediction = self.circuit.as_ref().map(Circuit::predict).unwrap_or_default();
    }

    /// `parts` with their phases as the circuit counts them.
    pub(super) fn in_circuit(&self, parts: &[Part]) -> Vec<Part> {
        at_generation(parts, self.generation, 1)
    }

    /// The other way round.
    pub(super) fn as_stored(&self, parts: &[Part]) -> Vec<Part> {
        at_generation(parts, self.generation, -1)
    }

    /// The circuit, with `parts` taken out.
    pub(super) fn without(&self, parts: &[Part]) -> Option<Circuit> {
        let (mut circuit, gone) = (self.circuit.clone()?, self.in_circuit(parts));
        circuit.parts.retain(|it| !gone.contains(it));
        Some(circuit)
    }

    /// The smallest part whose box has `cell`, or that has a cell within `slack` of it. Wires come last.
    pub(super) fn part_at(&self, cell: Cell, slack: u64) -> Option<&Part> {
        let near = Pattern::filled(vivarium_engine::Rect::new(cell, cell).grown(slack));
        let is_hit =
            |it: &&Part| it.covers(&near) || (!it.design.is_wire() && it.bounds().contains(cell));
        self.parts.iter().filter(is_hit).min_by_key(|it| (it.design.is_wire(), it.bounds().area()))
    }
}

/// `parts` so many generations on, or with `sense` -1 back.
pub fn at_generation(parts: &[Part], generation: u128, sense: i128) -> Vec<Part> {
    let shifted = |it: &Part| it.later(sense * (generation % u128::from(it.design.period)) as i128);
    parts.iter().map(shifted).collect()
}

pub(super) fn live_cells(workspace: &Workspace) -> Pattern {
    workspace.rule().for_analysis(&workspace.pattern()).0
}

fn update(
    mut layer: ResMut<Layer>,
    (workspace, playback, tools, view): (Res<Workspace>, Res<Playback>, Res<Tools>, Res<View>),
) {
    if tools.chosen == PARTS {
        layer.refresh(&workspace, view.uncovered().centre(), !playback.is_moving());
    } else if layer.source.is_some() {
        *layer = Layer { version: layer.version, ..default() };
    }
}

/// On a huge board, it looks only at what is in view.
fn search(
    mut layer: ResMut<Layer>,
    mut queue: ResMut<IoQueue>,
    (workspace, own, view): (Res<Workspace>, Res<OwnParts>, Res<View>),
) {
    let revision = workspace.revision();
    let is_due = !layer.is_searching && !layer.found.1.is_some_and(|it| it.is_same_run(revision));
    let Some(circuit) = layer.circuit.as_ref().filter(|_| is_due && !workspace.in_challenge())
    else {
        return;
    };
    let (medium, known, generation) =
        (circuit.medium, circuit.parts.clone(), workspace.generation());
    let board = live_cells(&workspace);
    let board =
        if board.population() > MOST_SEARCHED { board.cropped(view.visible()) } else { board };
    let designs = [known_parts(medium), own.of(medium).cloned().collect()].concat();
    let work = async move |cx: &JobContext| {
        let found = recognise(&board, &known, &designs, medium, cx).await;
        (at_generation(&found, generation, -1), revision)
    };
    layer.is_searching = true;
    queue.push(
        None,
        work,
        |In((found, revision)): In<(Vec<Part>, Revision)>, mut layer: ResMut<Layer>| {
            let found = Some(Parts(found)).filter(Parts::is_usable).unwrap_or_default();
            layer.source.take_if(|_| !found.is_empty());
            (layer.found, layer.is_searching) = ((found.0, Some(revision)), false);
        },
    );
}

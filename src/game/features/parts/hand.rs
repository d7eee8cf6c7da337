//! The parts that are selected, and those that are on their way to a place.

use bevy::prelude::*;
use vivarium_analysis::circuit::{Circuit, Medium, Prediction};
use vivarium_engine::parts::{Part, Parts};
use vivarium_engine::{Cell, Pattern, Transform};

use super::layer::Layer;
use crate::game::core::Workspace;

/// Phases are those at generation 0.
#[derive(Resource, Default)]
pub struct Hand {
    pub selected: Vec<Part>,
    pub(super) held: Option<Held>,
    /// Where the pointer went down and where it is, unless it drags parts.
    pub(super) stroke: Option<(Cell, Cell)>,
    /// Whether a drag lays a wire or a route.
    pub(super) is_connecting: bool,
    /// The delay that was typed for that, and the heading of a route that ends at no part.
    pub(super) delay: String,
    pub(super) heading: Option<(i64, i64)>,
    /// The parts that were last put on the clipboard, which has only their cells.
    pub(super) copied: Option<(Pattern, Vec<Part>)>,
}

pub(super) struct Held {
    /// About the pointer.
    pub parts: Vec<Part>,
    /// Their cells with signals among them, about the pointer. Such parts do not snap.
    pub cells: Option<Pattern>,
    /// The parts on the board that they will replace.
    pub lifted: Vec<Part>,
    pub at: Cell,
    /// Where the pointer last was. A nudge holds until it moves.
    pub pointer: Option<Cell>,
    pub is_pressed: bool,
    /// The circuit without them, and the layer's version that it is of.
    pub rest: Option<(u64, Circuit, Prediction)>,
    pub preview: Option<Preview>,
}

/// How things would be if the held parts were put down now.
pub(super) struct Preview {
    /// Where the held parts were, and how.
    question: (Cell, Vec<Part>),
    pub parts: Vec<Part>,
    pub circuit: Circuit,
    pub prediction: Prediction,
}

/// Floats parts under the pointer until they are placed, as these cells if they are given.
#[derive(Event, Clone)]
pub struct HoldParts(pub Vec<Part>, pub Option<Pattern>);

/// Drops what is held, or else the selection.
#[derive(Event, Clone)]
pub(super) struct LetGo;

impl Hand {
    pub(super) fn new(workspace: &Workspace) -> Self {
        Self { is_connecting: Medium::of(workspace.rule()) == Some(Medium::WireWorld), ..default() }
    }

    /// Whether any parts are held or selected.
    pub fn is_full(&self) -> bool {
        self.held.is_some() || !self.selected.is_empty()
    }

    pub(super) fn is_one_group(&self) -> bool {
        let group = self.selected.first().map_or(0, |it| it.group);
        group != 0 && self.selected.iter().all(|it| it.group == group)
    }

    /// The circuit to draw, which has the held parts in it.
    pub fn shown<'a>(&'a self, layer: &'a Layer) -> Option<(&'a Circuit, &'a Prediction)> {
        match self.held.as_ref().and_then(|it| it.preview.as_ref()) {
            Some(preview) => Some((&preview.circuit, &preview.prediction)),
            None => Some((layer.circuit.as_ref()?, &layer.prediction)),
        }
    }
}

impl Held {
    /// `parts`, with the pointer on the cell `at` of them.
    pub fn new(parts: &[Part], at: Cell) -> Self {
        let back = Cell::new(-at.x, -at.y);
        let parts = parts.iter().map(|it| it.placed(Transform::Identity, back)).collect();
        let (cells, lifted, pointer, is_pressed, rest, preview) = default();
        Self { parts, at, cells, lifted, pointer, is_pressed, rest, preview }
    }

    pub fn point_at(&mut self, cell: Cell) {
        if self.pointer.replace(cell) != Some(cell) {
            self.at = cell;
        }
    }

    pub fn update_preview(&mut self, layer: &Layer, slack: u64) -> Option<&Preview> {
        if self.rest.as_ref().is_none_or(|it| it.0 != layer.version) {
            let rest = layer.without(&self.lifted)?;
            (self.preview, self.rest) = (None, Some((layer.version, rest.clone(), rest.predict())));
        }
        let question = (self.at, self.parts.clone());
        if self.preview.as_ref().is_none_or(|it| it.question != question) {
            let (_, rest, prediction) = self.rest.as_ref()?;
            let parts = Parts::from_iter(
                self.parts.iter().map(|it| it.placed(Transform::Identity, self.at)),
            );
            self.preview = None;
            let parts = layer.in_circuit(&Some(parts).filter(Parts::is_usable)?);
            let snapped =
                self.cells.is_none().then(|| rest.snap(prediction, &parts, slack)).flatten();
            let (parts, mut circuit) = (snapped.unwrap_or(parts), rest.clone());
            circuit.parts.extend_from_slice(&parts);
            let (parts, prediction) = (layer.as_stored(&parts), circuit.predict());
            self.preview = Some(Preview { question, parts, circuit, prediction });
        }
        self.preview.as_ref()
    }
}

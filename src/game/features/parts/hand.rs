//! The parts that are selected, and those that are on their way to a place.

use bevy::prelude::*;
use vivarium_analysis::circuit::{Circuit, Medium, Prediction, cells_of};
use vivarium_engine::parts::{Part, Parts};
use vivarium_engine::{Cell, Pattern, Transform};

use super::builder::Builder;
use super::layer::{Layer, PARTS, at_generation};
use crate::game::core::{
    AddEscape, Confirm, GameSystems, Gui, Look, Overlays, Replaced, Theme, Tools, UseTool, View,
    Workspace,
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
        .add_observer(change_tool)
        .on_escape(|world| world.resource::<Hand>().is_full(), LetGo)
        .add_systems(Update, (claim_pointer, float).in_set(GameSystems::Overlay));
}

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
    rest: Option<(u64, Circuit, Prediction)>,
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
    fn new(workspace: &Workspace) -> Self {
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

    fn update_preview(&mut self, layer: &Layer, slack: u64) -> Option<&Preview> {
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
    if let Some(point) = gui.hover {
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

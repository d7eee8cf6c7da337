//! A pattern that floats under the pointer until it is placed.

use bevy::prelude::*;
use vivarium_engine::annotations::Annotation;
use vivarium_engine::message::excerpt;
use vivarium_engine::{Budget, Cell, Grid, Halt, PRESETS, Pattern, Rule, Scene, Simulation};

use super::mode::Combining;
use crate::game::core::{
    AddEscape, Awake, ChangeBoard, Confirm, FrameBudget, GameSystems, Gui, Notices, Overlays,
    Replaced, Stroke, Theme, Tool, ToolKind, ToolStroke, Tools, UseTool, View, Workspace,
};
use crate::game::features::selection::{Become, EditSelection, Rearrange, SelectionEditor};
use crate::game::shell::HideSheet;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stamp>()
        .add_observer(pick_up)
        .add_observer(next_phase)
        .add_observer(rearrange)
        .add_observer(follow_stroke)
        .add_observer(place)
        .add_observer(|cells: On<Become>, mut stamp: ResMut<Stamp>| {
            if let Some(floating) = &mut stamp.0 {
                (floating.cells, floating.phasing) = (cells.0.clone(), None);
            }
        })
        .add_observer(|edit: On<EditSelection>, mut commands: Commands| {
            if *edit == EditSelection::Delete {
                commands.trigger(DropStamp);
            }
        })
        .add_observer(|_: On<DropStamp>, mut stamp: ResMut<Stamp>, mut tools: ResMut<Tools>| {
            stamp.0 = None;
            tools.temporary.take_if(|tool| *tool == STAMP);
        })
        .add_observer(|_: On<UseTool>, mut commands: Commands| commands.trigger(DropStamp))
        .add_observer(|replaced: On<Replaced>, mut commands: Commands, mut notices: Notices| {
            if replaced.is_opened {
                notices.withdraw("stamp-other-rule");
                commands.trigger(DropStamp);
            }
        })
        .on_escape(|world| world.resource::<Stamp>().0.is_some(), DropStamp)
        .add_systems(Update, advance_phase.in_set(GameSystems::Work))
        .add_systems(Update, float.in_set(GameSystems::Overlay));
}

const STAMP: Tool = Tool { id: "stamp", kind: ToolKind::Places };

#[derive(Resource, Default)]
pub struct Stamp(Option<Floating>);

struct Floating {
    /// As it came, for opening it instead.
    source: Box<Scene>,
    /// As it is now, about the origin.
    cells: Pattern,
    annotations: Vec<Annotation>,
    /// The generation that `cells` show, as the annotations count.
    generation: u128,
    /// Where that origin is on the board.
    at: Cell,
    /// Where the pointer last was. A nudge holds until it moves.
    pointer: Option<Cell>,
    /// While the pointer is down, where the stamp was before.
    pressed_from: Option<Cell>,
    /// The stamp on its way to a later phase, and how many generations it has to go.
    phasing: Option<(Simulation, u128)>,
}

/// Floats a pattern under the pointer until it is placed.
#[derive(Event, Clone)]
pub struct PickUp(pub Box<Scene>);

#[derive(Event, Clone)]
pub struct NextPhase;

#[derive(Event, Clone)]
pub struct DropStamp;

impl Stamp {
    pub fn source(&self) -> Option<&Scene> {
        self.0.as_ref().map(|floating| &*floating.source)
    }

    /// About the same origin as the cells.
    pub(super) fn annotations(&self) -> &[Annotation] {
        self.0.as_ref().map_or(&[], |floating| &floating.annotations)
    }

    /// The cells, and where on the board their origin is.
    pub fn floating(&self) -> Option<(&Pattern, Cell)> {
        self.0.as_ref().map(|floating| (&floating.cells, floating.at))
    }
}

fn pick_up(
    pick: On<PickUp>,
    mut stamp: ResMut<Stamp>,
    mut tools: ResMut<Tools>,
    mut notices: Notices,
    mut commands: Commands,
    (workspace, view): (Res<Workspace>, Res<View>),
) {
    let source = pick.0.clone();
    let cells = source.rule.convert(&source.pattern, workspace.rule());
    let Some(bounds) = cells.bounds() else { return notices.say("nothing-to-stamp", &[]) };
    let centre = bounds.centre();
    let Some(cells) = notices.check(cells.translated(-centre.x, -centre.y)) else {
        return;
    };
    let plain = |rule: &Rule| rule.without_marks().with_grid(Grid::ENDLESS);
    notices.withdraw("stamp-other-rule");
    if plain(&source.rule) != plain(workspace.rule()) {
        let spelling = format!("{:#}", plain(&source.rule));
        let preset = PRESETS.iter().find(|preset| preset.rule == spelling);
        let name = excerpt(preset.map_or(&spelling, |it| it.name));
        notices.say("stamp-other-rule", &[("rule", &name)]);
        notices.offer("open-instead", ChangeBoard::Open(source.clone()));
    }
    let at = view.uncovered().centre();
    let (mut annotations, generation) = (source.markup.annotations.clone(), source.generation);
    let (x, y) = centre.wide();
    annotations.iter_mut().for_each(|it| it.shift((-100 * x, -100 * y)));
    stamp.0 = Some(Floating {
        source,
        cells,
        annotations,
        generation,
        at,
        pointer: None,
        pressed_from: None,
        phasing: None,
    });
    tools.temporary = Some(STAMP);
    commands.trigger(ToolStroke(tools.chosen, Stroke::Release));
    commands.trigger(EditSelection::Deselect);
    commands.trigger(HideSheet);
}

fn next_phase(
    _: On<NextPhase>,
    mut stamp: ResMut<Stamp>,
    workspace: Res<Workspace>,
    mut notices: Notices,
) {
    let Some(floating) = &mut stamp.0 else { return };
    if let Some((_, to_go)) = &mut floating.phasing {
        return *to_go += 1;
    }
    let rule = workspace.rule_now().with_grid(Grid::ENDLESS);
    let simulation = Simulation::with_options(&floating.cells, &rule, workspace.side_options());
    floating.phasing = notices.check(simulation).map(|simulation| (simulation, 1));
}

fn rearrange(
    change: On<Rearrange>,
    mut stamp: ResMut<Stamp>,
    mut notices: Notices,
    (budget, workspace): (Res<FrameBudget>, Res<Workspace>),
) {
    let Some(floating) = &mut stamp.0 else { return };
    match *change {
        Rearrange::Turn(transform) => {
            floating.catch_up(&budget, &mut notices);
            if let Some(cells) = notices.check(workspace.rule().turn(&floating.cells, transform)) {
                (floating.cells, floating.phasing) = (cells, None);
                floating.annotations.iter_mut().for_each(|it| it.turn(transform, workspace.rule()));
            }
        }
        Rearrange::Move(x, y) => {
            let (old_x, old_y) = floating.at.wide();
            floating.at = Cell::clamped(old_x + i128::from(x), old_y + i128::from(y));
        }
    }
}

fn follow_stroke(stroke: On<ToolStroke>, mut stamp: ResMut<Stamp>, mut commands: Commands) {
    let (ToolStroke(STAMP, stroke), Some(floating)) = (&*stroke, &mut stamp.0) else { return };
    match *stroke {
        Stroke::Press(cell) => {
            floating.pressed_from = Some(floating.at);
            floating.point_at(cell);
        }
        Stroke::Drag(cell) => floating.point_at(cell),
        Stroke::Release if floating.pressed_from.is_some() => commands.trigger(Confirm),
        Stroke::Release => {}
        Stroke::Cancel => floating.at = floating.pressed_from.take().unwrap_or(floating.at),
    }
}

/// A placed stamp is selected, ready to be nudged for another try.
fn place(
    _: On<Confirm>,
    mut stamp: ResMut<Stamp>,
    mut both: SelectionEditor,
    (gui, budget, combining): (Res<Gui>, Res<FrameBudget>, Res<Combining>),
) {
    let Some(floating) = &mut stamp.0 else { return };
    floating.pressed_from = None;
    floating.catch_up(&budget, &mut both.editor.notices);
    let placed = floating.cells.translated(floating.at.x, floating.at.y);
    let (now, (x, y)) = (both.editor.generation(), floating.at.wide());
    let mut annotations = Vec::from_iter(
        floating.annotations.iter().filter_map(|it| it.retimed(floating.generation, now)),
    );
    annotations.iter_mut().for_each(|it| it.shift((100 * x, 100 * y)));
    let mode = combining.mode_on(&both.editor);
    if both.editor.notices.check(placed).is_some_and(|it| both.place(it, annotations, mode)) {
        match gui.context.input(|input| input.modifiers.shift) {
            true => both.editor.commands.trigger(EditSelection::Deselect),
            false => both.editor.commands.trigger(DropStamp),
        }
    }
}

impl Floating {
    fn point_at(&mut self, cell: Cell) {
        if self.pointer.replace(cell) != Some(cell) {
            self.at = cell;
        }
    }

    /// Works on the phase asked for, for a slice of the frame.
    fn catch_up(&mut self, budget: &FrameBudget, notices: &mut Notices) {
        let Some((simulation, to_go)) = &mut self.phasing else { return };
        let progress = simulation.advance(*to_go, Budget::until(&budget.for_side_work()));
        *to_go -= progress.generations;
        self.generation = self.generation.saturating_add(progress.generations);
        match progress.halt {
            Some(Halt::Limit(limit)) => notices.fail("refused", &limit),
            Some(_) => return,
            None => self.cells = simulation.pattern(),
        }
        self.phasing = None;
    }
}

fn advance_phase(
    mut stamp: ResMut<Stamp>,
    mut awake: ResMut<Awake>,
    budget: Res<FrameBudget>,
    mut notices: Notices,
) {
    if let Some(floating) = stamp.0.as_mut().filter(|floating| floating.phasing.is_some()) {
        floating.catch_up(&budget, &mut notices);
        awake.for_a_frame();
    }
}

pub(super) fn float(
    mut stamp: ResMut<Stamp>,
    gui: Res<Gui>,
    view: Res<View>,
    theme: Res<Theme>,
    mut overlays: ResMut<Overlays>,
) {
    let Some(floating) = &mut stamp.0 else { return };
    if let Some(point) = gui.hover {
        floating.point_at(view.cell_from_screen(point));
    }
    overlays.add_at(&floating.cells, floating.at, theme.born);
}

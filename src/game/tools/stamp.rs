//! A pattern that floats under the pointer until it is placed.

use bevy::prelude::*;

use super::Stroke;
use crate::game::actions::Action;
use crate::game::board::Overlays;
use crate::game::camera::View;
use crate::game::stepping::FrameBudget;
use crate::game::theme::Theme;
use crate::game::toasts::Notices;
use crate::game::ui::Gui;
use crate::game::{Awake, GameSystems, Life};
use crate::life::{Budget, Cell, Grid, Halt, Limit, Pattern, Scene, Simulation, Transform};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stamp>()
        .add_observer(pick_up)
        .add_observer(handle)
        .add_systems(Update, advance_phase.in_set(GameSystems::Work))
        .add_systems(Update, float.in_set(GameSystems::Overlay));
}

#[derive(Resource, Default)]
pub struct Stamp(Option<Floating>);

struct Floating {
    /// As it came, for opening it instead.
    source: Box<Scene>,
    /// As it is now, about the origin.
    cells: Pattern,
    /// Where that origin is on the board.
    at: Cell,
    /// Where the pointer last was. A nudge holds until it moves.
    pointer: Option<Cell>,
    pressed: bool,
    /// The stamp on its way to a later phase, and how many generations it has to go.
    phasing: Option<(Simulation, u128)>,
}

#[derive(Event)]
pub(super) enum Handle {
    Stroke(Stroke),
    Turn(Transform),
    Nudge(i8, i8),
    Drop,
}

impl Stamp {
    pub fn is_floating(&self) -> bool {
        self.0.is_some()
    }

    pub fn source(&self) -> Option<&Scene> {
        self.0.as_ref().map(|floating| &*floating.source)
    }

    /// The cells, and where on the board their origin is.
    pub fn floating(&self) -> Option<(&Pattern, Cell)> {
        self.0.as_ref().map(|floating| (&floating.cells, floating.at))
    }
}

fn pick_up(
    action: On<Action>,
    mut stamp: ResMut<Stamp>,
    life: Res<Life>,
    view: Res<View>,
    mut notices: Notices,
) {
    match (&*action, &mut stamp.0) {
        (Action::Stamp(scene), slot) => {
            let Some(bounds) = scene.pattern.bounds() else {
                return notices.say("nothing-to-stamp", &[]);
            };
            let centre = bounds.centre();
            let Some(cells) = notices.check(scene.pattern.translated(-centre.x, -centre.y)) else {
                return;
            };
            if scene.rule.with_grid(Grid::ENDLESS) != life.rule().with_grid(Grid::ENDLESS) {
                notices.say("stamp-other-rule", &[("rule", &scene.rule.to_string())]);
                notices.offer("open-instead", Action::Open(scene.clone()));
            }
            let at = view.uncovered().centre();
            *slot = Some(Floating {
                source: scene.clone(),
                cells,
                at,
                pointer: None,
                pressed: false,
                phasing: None,
            });
        }
        (Action::NextPhase, Some(Floating { phasing: Some((_, to_go)), .. })) => *to_go += 1,
        (Action::NextPhase, Some(floating)) => {
            let simulation = Simulation::with_options(
                &floating.cells,
                &life.rule().with_grid(Grid::ENDLESS),
                life.side_options(),
            );
            floating.phasing = notices.check(simulation).map(|simulation| (simulation, 1));
        }
        (Action::Open(_), slot) => *slot = None,
        _ => {}
    }
}

fn handle(
    event: On<Handle>,
    mut stamp: ResMut<Stamp>,
    mut life: ResMut<Life>,
    mut notices: Notices,
    mut commands: Commands,
    gui: Res<Gui>,
    budget: Res<FrameBudget>,
) {
    let Some(floating) = &mut stamp.0 else { return };
    if matches!(*event, Handle::Turn(_) | Handle::Stroke(Stroke::Release)) {
        floating.catch_up(&budget, &mut notices);
    }
    match *event {
        Handle::Turn(transform) => {
            if let Some(cells) = notices.check(floating.cells.transformed(transform)) {
                (floating.cells, floating.phasing) = (cells, None);
            }
        }
        Handle::Nudge(x, y) => {
            let (old_x, old_y) = floating.at.wide();
            floating.at = Cell::clamped(old_x + i128::from(x), old_y + i128::from(y));
        }
        Handle::Stroke(Stroke::Press(cell)) => {
            floating.pressed = true;
            floating.point_at(cell);
        }
        Handle::Stroke(Stroke::Drag(cell)) => floating.point_at(cell),
        Handle::Stroke(Stroke::Release) if floating.pressed => {
            floating.pressed = false;
            let Some(placed) =
                notices.check(floating.cells.translated(floating.at.x, floating.at.y))
            else {
                return;
            };
            let done = life.change(false, &mut notices, |board| -> Result<_, Limit> {
                Ok(board.union(&placed))
            });
            if done && !gui.context.input(|input| input.modifiers.shift) {
                // Selected, it is ready to be nudged for another try.
                placed.bounds().into_iter().for_each(|area| commands.trigger(Action::Select(area)));
                stamp.0 = None;
            }
        }
        Handle::Stroke(_) => floating.pressed = false,
        Handle::Drop => stamp.0 = None,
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

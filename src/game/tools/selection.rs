//! A rectangle of the board, and what can be done to the cells in it.

use bevy::prelude::*;

use super::{Stroke, Tool, ToolStroke};
use crate::game::actions::Action;
use crate::game::board::Overlays;
use crate::game::theme::Theme;
use crate::game::toasts::Notices;
use crate::game::{GameSystems, Life};
use crate::life::{Cell, Limit, Pattern, Rect, Scene, Transform};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .add_observer(drag)
        .add_observer(edit)
        .add_observer(rearrange)
        .add_observer(|_: On<Deselect>, mut selection: ResMut<Selection>| *selection = default())
        .add_systems(Update, preview_move.in_set(GameSystems::Overlay));
}

#[derive(Resource, Default)]
pub struct Selection {
    pub area: Option<Rect>,
    drag: Option<Drag>,
    /// For a selection made round a stamp or an object, the generation and population it then had.
    subject: Option<(u128, u128)>,
}

#[derive(Clone, Copy)]
enum Drag {
    Marking(Cell),
    Moving { from: Cell, by: Cell },
}

#[derive(Event)]
pub struct Deselect;

#[derive(Event, Clone, Copy)]
pub(super) enum Rearrange {
    Move(i64, i64),
    Turn(Transform),
}

impl Selection {
    /// The selected cells, or the whole scene if nothing is selected.
    pub fn scene(&self, life: &mut Life) -> Scene {
        let Some(area) = self.area else { return life.scene() };
        Scene { rule: life.rule().clone(), pattern: life.pattern().cropped(area), ..default() }
    }

    pub fn is_being_dragged(&self) -> bool {
        self.drag.is_some()
    }

    /// The outline to show, which follows a drag.
    pub fn outline(&self) -> Option<Rect> {
        match self.drag {
            Some(Drag::Moving { by, .. }) => {
                self.area.and_then(|area| Rearrange::Move(by.x, by.y).place(area).ok())
            }
            _ => self.area,
        }
    }
}

impl Rearrange {
    /// How the cells of `area` are turned about the origin, and how far they are then moved.
    fn motion(self, area: Rect) -> (Transform, (i128, i128)) {
        match self {
            Self::Move(x, y) => (Transform::Identity, (x.into(), y.into())),
            Self::Turn(transform) => {
                // Rounding towards zero lets two opposite turns cancel exactly.
                let turned = turn(area, transform);
                let margin = |old: u64, new: u64| (i128::from(old) - i128::from(new)) / 2;
                let ((left, top), (x, y)) = (area.top_left().wide(), turned.top_left().wide());
                (
                    transform,
                    (
                        left + margin(area.width(), turned.width()) - x,
                        top + margin(area.height(), turned.height()) - y,
                    ),
                )
            }
        }
    }

    fn place(self, area: Rect) -> Result<Rect, Limit> {
        let (transform, (dx, dy)) = self.motion(area);
        let moved = |cell: Cell| Cell::checked(cell.wide().0 + dx, cell.wide().1 + dy);
        let turned = turn(area, transform);
        Ok(Rect::new(moved(turned.top_left())?, moved(turned.bottom_right())?))
    }
}

fn turn(area: Rect, transform: Transform) -> Rect {
    Rect::new(transform.apply(area.top_left()), transform.apply(area.bottom_right()))
}

fn drag(stroke: On<ToolStroke>, mut selection: ResMut<Selection>, mut commands: Commands) {
    let ToolStroke(tool, stroke) = *stroke;
    match (stroke, selection.drag) {
        (Stroke::Press(_), _) if tool.draws() => *selection = default(),
        _ if tool != Tool::Select => {}
        (Stroke::Press(from), _) if selection.area.is_some_and(|area| area.contains(from)) => {
            selection.drag = Some(Drag::Moving { from, by: Cell::default() });
        }
        (Stroke::Press(cell), _) => {
            *selection = Selection { drag: Some(Drag::Marking(cell)), ..default() }
        }
        (Stroke::Drag(cell), Some(Drag::Marking(start))) => {
            selection.area = Some(Rect::new(start, cell))
        }
        (Stroke::Drag(to), Some(Drag::Moving { from, .. })) => {
            let by = Cell::new(to.x.saturating_sub(from.x), to.y.saturating_sub(from.y));
            selection.drag = Some(Drag::Moving { from, by });
        }
        (Stroke::Release, Some(Drag::Moving { by, .. })) => {
            selection.drag = None;
            commands.trigger(Rearrange::Move(by.x, by.y));
        }
        _ => selection.drag = None,
    }
}

fn rearrange(
    change: On<Rearrange>,
    mut selection: ResMut<Selection>,
    mut life: ResMut<Life>,
    mut notices: Notices,
) {
    let Some(area) = selection.area else { return notices.say("select-first", &[]) };
    if let Some((then, population)) = selection.subject
        && then != life.generation()
        && subject_in(area, &mut life).1 != population
    {
        // Moving what is left in the box would only break it.
        notices.say("selection-outrun", &[("generation", &notices.words.number(then))]);
        return notices.offer("go-to-selection", Action::GoTo(then));
    }
    let Some(new_area) = notices.check(change.place(area)) else { return };
    let (transform, (dx, dy)) = change.motion(area);
    let done = life.change(false, &mut notices, |board| {
        let lifted = board.cropped(area);
        let turned = lifted.transformed(transform)?;
        let (x, y) = turned.bounds().map_or((-dx, -dy), |bounds| bounds.top_left().wide());
        Ok(board.difference(&lifted).union(&turned.moved_to(Cell::checked(x + dx, y + dy)?)?))
    });
    if done {
        selection.area = Some(new_area);
        selection.subject = selection.subject.map(|_| subject_in(new_area, &mut life));
    }
}

fn subject_in(area: Rect, life: &mut Life) -> (u128, u128) {
    (life.generation(), life.pattern().cropped(area).population())
}

fn edit(
    action: On<Action>,
    mut selection: ResMut<Selection>,
    mut life: ResMut<Life>,
    mut notices: Notices,
) {
    let outside = |board: &Pattern, area| board.difference(&board.cropped(area));
    match (&*action, selection.area) {
        (&Action::Select(area), _) => {
            *selection = Selection {
                area: Some(area),
                drag: None,
                subject: Some(subject_in(area, &mut life)),
            }
        }
        (Action::SelectAll, _) => {
            *selection = Selection { area: life.pattern().bounds(), ..default() }
        }
        (Action::Open(_) | Action::Clear | Action::Soup | Action::Undo | Action::Redo, _) => {
            *selection = default()
        }
        (Action::Delete | Action::ClearOutside | Action::Fill { .. }, None) => {
            notices.say("select-first", &[])
        }
        (Action::Delete, Some(area)) => {
            _ = life.change(false, &mut notices, |board| Ok(outside(board, area)))
        }
        (Action::ClearOutside, Some(area)) => {
            _ = life.change(false, &mut notices, |board| Ok(board.cropped(area)))
        }
        (&Action::Fill { density, seed }, Some(area)) => {
            life.change(false, &mut notices, |board| {
                Ok(outside(board, area).union(&Pattern::random(area, density, seed)?))
            });
        }
        _ => {}
    }
}

fn preview_move(
    selection: Res<Selection>,
    mut life: ResMut<Life>,
    theme: Res<Theme>,
    mut overlays: ResMut<Overlays>,
) {
    if let (Some(area), Some(Drag::Moving { by, .. })) = (selection.area, selection.drag) {
        let lifted = life.pattern().cropped(area);
        overlays.add(&lifted, theme.board.gamma_multiply(0.8));
        overlays.add_at(&lifted, by, theme.born);
    }
}

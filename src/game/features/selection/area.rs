//! A rectangle of the board, and what can be done to the cells in it.

use bevy::prelude::*;

use crate::game::core::{
    AddEscape, ChangeBoard, Edit, Editor, GameSystems, Overlays, Replaced, Stroke, Theme, Tool,
    ToolKind, ToolStroke, Tools, Transport, Workspace,
};
use crate::life::{Cell, Limit, Pattern, Rect, Scene, Transform};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .add_observer(drag)
        .add_observer(edit)
        .add_observer(rearrange)
        .add_observer(|_: On<Replaced>, mut selection: ResMut<Selection>| *selection = default())
        .add_observer(deselect_for_history)
        .on_escape(|world| world.resource::<Selection>().area.is_some(), EditSelection::Deselect)
        .add_systems(Update, preview_move.in_set(GameSystems::Overlay));
}

pub const SELECT: Tool = Tool { id: "select", kind: ToolKind::Places };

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

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum EditSelection {
    Select(Rect),
    SelectAll,
    Deselect,
    Delete,
    ClearOutside,
    Fill { density: f64, seed: u64 },
}

/// Moves or turns the selected cells, unless a temporary tool has the pointer and takes it instead.
#[derive(Event, Clone, Copy)]
pub enum Rearrange {
    Move(i64, i64),
    Turn(Transform),
}

impl Selection {
    /// The selected cells, or the whole scene if nothing is selected.
    pub fn scene(&self, workspace: &mut Workspace) -> Scene {
        let Some(area) = self.area else { return workspace.scene() };
        Scene {
            rule: workspace.rule().clone(),
            pattern: workspace.pattern().cropped(area),
            ..default()
        }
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
        _ if tool != SELECT => {}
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
    mut editor: Editor,
    tools: Res<Tools>,
) {
    if tools.temporary.is_some() {
        return;
    }
    let Some(area) = selection.area else { return editor.notices.say("select-first", &[]) };
    if let Some((then, population)) = selection.subject
        && then != editor.generation()
        && subject_in(area, &mut editor).1 != population
    {
        // Moving what is left in the box would only break it.
        let generation = editor.notices.translations.number(then);
        editor.notices.say("selection-outrun", &[("generation", &generation)]);
        return editor.notices.offer("go-to-selection", Transport::GoTo(then));
    }
    let Some(new_area) = editor.notices.check(change.place(area)) else { return };
    let (transform, (dx, dy)) = change.motion(area);
    let done = editor.edit(|board| {
        let lifted = board.cropped(area);
        let turned = lifted.transformed(transform)?;
        let (x, y) = turned.bounds().map_or((-dx, -dy), |bounds| bounds.top_left().wide());
        Ok(Edit { remove: lifted, add: turned.moved_to(Cell::checked(x + dx, y + dy)?)? })
    });
    if done {
        selection.area = Some(new_area);
        selection.subject = selection.subject.map(|_| subject_in(new_area, &mut editor));
    }
}

fn subject_in(area: Rect, workspace: &mut Workspace) -> (u128, u128) {
    (workspace.generation(), workspace.pattern().cropped(area).population())
}

fn edit(edit: On<EditSelection>, mut selection: ResMut<Selection>, mut editor: Editor) {
    match (*edit, selection.area) {
        (EditSelection::Select(area), _) => {
            let subject = Some(subject_in(area, &mut editor));
            *selection = Selection { area: Some(area), drag: None, subject };
        }
        (EditSelection::SelectAll, _) => {
            *selection = Selection { area: editor.bounds(), ..default() }
        }
        (EditSelection::Deselect, _) => *selection = default(),
        (_, None) => editor.notices.say("select-first", &[]),
        (EditSelection::Delete, Some(area)) => {
            _ = editor.edit(|board| Ok(Edit::removing(board.cropped(area))))
        }
        (EditSelection::ClearOutside, Some(area)) => {
            editor.edit(|board| Ok(Edit { remove: board.clone(), add: board.cropped(area) }));
        }
        (EditSelection::Fill { density, seed }, Some(area)) => {
            editor.edit(|board| {
                Ok(Edit { remove: board.cropped(area), add: Pattern::random(area, density, seed)? })
            });
        }
    }
}

fn deselect_for_history(change: On<ChangeBoard>, mut selection: ResMut<Selection>) {
    if matches!(*change, ChangeBoard::Undo | ChangeBoard::Redo) {
        *selection = default();
    }
}

fn preview_move(
    selection: Res<Selection>,
    mut workspace: ResMut<Workspace>,
    theme: Res<Theme>,
    mut overlays: ResMut<Overlays>,
) {
    if let (Some(area), Some(Drag::Moving { by, .. })) = (selection.area, selection.drag) {
        let lifted = workspace.pattern().cropped(area);
        overlays.add(&lifted, theme.board.gamma_multiply(0.8));
        overlays.add_at(&lifted, by, theme.born);
    }
}

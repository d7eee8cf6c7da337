//! A rectangle of the board: marking it, dragging it, and which cells are its own.

use bevy::prelude::*;

use super::carried::{Carried, Load};
use super::lasso::Lasso;
use super::motion::{Rearrange, moved};
use super::objects::{object_near, slack};
use crate::game::core::{
    GameSystems, Overlays, Stroke, Theme, Tool, ToolKind, ToolStroke, View, Workspace,
};
use crate::life::guide::Annotation;
use crate::life::{Cell, Pattern, Rect, Scene};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .init_resource::<Lasso>()
        .add_observer(drag)
        .add_systems(Update, show_load.in_set(GameSystems::Overlay));
}

pub const SELECT: Tool = Tool { id: "select", kind: ToolKind::Places };
pub const LASSO: Tool = Tool { id: "lasso", kind: ToolKind::Places };
/// It drags whole objects.
pub const MOVE: Tool = Tool { id: "move-objects", kind: ToolKind::Places };
pub const SELECTING_TOOLS: [Tool; 3] = [SELECT, LASSO, MOVE];

#[derive(Resource, Clone, Default)]
pub struct Selection {
    pub area: Option<Rect>,
    pub(super) drag: Option<Drag>,
    /// For a selection made round a stamp or an object, the generation and population it then had.
    pub(super) subject: Option<(u128, u128)>,
    /// Its own cells, once it has been placed or moved. Until then they are all those in `area`.
    pub(super) carried: Option<Carried>,
    /// The same for its annotations.
    pub(super) annotations: Option<Vec<Annotation>>,
}

#[derive(Clone, Copy)]
pub(super) enum Drag {
    Marking(Cell),
    Lassoing,
    Moving { from: Cell, by: Cell },
}

impl Selection {
    /// A selection of these `cells` alone, whatever else is in their box.
    pub(super) fn of_cells(cells: Pattern, workspace: &mut Workspace) -> Self {
        let Some(area) = cells.bounds() else { return default() };
        let (contents, now) = (workspace.pattern().cropped(area), workspace.generation());
        let subject = Some((now, contents.population()));
        let carried = Some(Carried::new(Load { cells, ..default() }, contents, now));
        Self { area: Some(area), subject, carried, ..default() }
    }

    /// The selection's own cells.
    pub fn cells(&self, workspace: &mut Workspace) -> Option<Pattern> {
        Some(self.load(self.area?, workspace).cells)
    }

    /// The selection's own cells, or the whole scene if nothing is selected.
    pub fn scene(&self, workspace: &mut Workspace) -> Scene {
        let Some(area) = self.area else { return workspace.scene() };
        let cells = self.load(area, workspace).cells;
        let (mut scene, now) = (workspace.scene_of(cells), workspace.generation());
        let annotations = self.own_annotations(area, workspace).into_iter();
        scene.guide.annotations =
            annotations.filter_map(|it| it.retimed(now, scene.generation)).collect();
        scene
    }

    /// Labels stand beside what they name, so a selection of every cell has every annotation.
    pub(super) fn own_annotations(&self, area: Rect, workspace: &mut Workspace) -> Vec<Annotation> {
        let has_all = workspace.bounds().is_some_and(|bounds| area.union(bounds) == area);
        let guide = &workspace.details().guide;
        match &self.annotations {
            Some(own) => own.iter().filter(|it| guide.annotations.contains(it)).cloned().collect(),
            None if has_all => guide.annotations.clone(),
            None => guide.within(area.grown(1), workspace.generation()).cloned().collect(),
        }
    }

    pub fn is_being_dragged(&self) -> bool {
        self.drag.is_some()
    }

    pub(super) fn is_lassoing(&self) -> bool {
        matches!(self.drag, Some(Drag::Lassoing))
    }

    /// The outline to show, which follows a drag.
    pub fn outline(&self) -> Option<Rect> {
        match self.drag {
            Some(Drag::Moving { by, .. }) => self.area.and_then(|area| moved(area, by.wide()).ok()),
            _ => self.area,
        }
    }

    pub(super) fn load(&self, area: Rect, workspace: &mut Workspace) -> Load {
        let contents = workspace.pattern().cropped(area);
        (self.carried.as_ref())
            .and_then(|carried| carried.load(&contents, workspace.generation()))
            .unwrap_or(Load { cells: contents, ..default() })
    }
}

fn drag(
    stroke: On<ToolStroke>,
    mut selection: ResMut<Selection>,
    mut lasso: ResMut<Lasso>,
    mut workspace: ResMut<Workspace>,
    mut commands: Commands,
    view: Res<View>,
) {
    let ToolStroke(tool, stroke) = *stroke;
    match (stroke, selection.drag) {
        (Stroke::Press(_), _) if tool.draws() => *selection = default(),
        _ if !SELECTING_TOOLS.contains(&tool) => {}
        (Stroke::Press(from), _) if selection.area.is_some_and(|area| area.contains(from)) => {
            selection.drag = Some(Drag::Moving { from, by: Cell::default() });
        }
        (Stroke::Press(from), _) if tool == MOVE => {
            let object = object_near(&mut workspace, from, slack(&view).max(1));
            *selection = Selection::of_cells(object, &mut workspace);
            selection.drag = selection.area.map(|_| Drag::Moving { from, by: Cell::default() });
        }
        (Stroke::Press(cell), _) if tool == LASSO => {
            *selection = Selection { drag: Some(Drag::Lassoing), ..default() };
            lasso.start(cell);
        }
        (Stroke::Drag(cell), Some(Drag::Lassoing)) => lasso.extend(cell),
        (Stroke::Release, Some(Drag::Lassoing)) => {
            let cells = lasso.close(&workspace.pattern(), &view);
            *selection = Selection::of_cells(cells, &mut workspace);
        }
        // A click on a live cell selects its object.
        (Stroke::Release, Some(Drag::Marking(cell))) if selection.area.is_none() => {
            *selection = Selection::of_cells(
                object_near(&mut workspace, cell, slack(&view)),
                &mut workspace,
            );
        }
        (Stroke::Press(cell), _) => {
            *selection = Selection { drag: Some(Drag::Marking(cell)), ..default() }
        }
        (Stroke::Drag(cell), Some(Drag::Marking(start))) => {
            if cell != start || selection.area.is_some() {
                selection.area = Some(Rect::new(start, cell))
            }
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

/// Colours the selection's own cells while they are dragged, or have others among them.
fn show_load(
    selection: Res<Selection>,
    mut workspace: ResMut<Workspace>,
    theme: Res<Theme>,
    mut overlays: ResMut<Overlays>,
) {
    let Some(area) = selection.area else { return };
    if let Some(Drag::Moving { by, .. }) = selection.drag {
        let Load { cells, covered } = selection.load(area, &mut workspace);
        overlays.add(&cells.difference(&covered), theme.board.gamma_multiply(0.8));
        overlays.add_at(&cells, by, theme.born);
    } else if let Some(carried) = &selection.carried
        && carried.has_company
        && carried.generation == workspace.generation()
    {
        overlays.add(&selection.load(area, &mut workspace).cells, theme.born);
    }
}

//! A rectangle of the board: marking it, dragging it, and which cells are its own.

use bevy::prelude::*;
use vivarium_engine::annotations::Annotation;
use vivarium_engine::{Cell, Pattern, Rect, Scene};

use super::carried::{Carried, Load};
use super::lasso::Lasso;
use super::motion::{Rearrange, moved};
use super::objects::{object_near, slack};
use crate::game::core::{
    BranchSwapped, GameSystems, Overlays, Playback, Replaced, Stroke, Theme, Tool, ToolKind,
    ToolStroke, Tools, View, Workspace,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .init_resource::<Lasso>()
        .init_resource::<BeforeStroke>()
        .add_observer(drag)
        .add_observer(|_: On<Replaced>, mut before: ResMut<BeforeStroke>| before.0 = None)
        .add_observer(|_: On<BranchSwapped>, mut before: ResMut<BeforeStroke>| before.0 = None)
        .add_systems(Update, (hold_play, show_load).in_set(GameSystems::Overlay));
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
    /// Whether it was made round a stamp or an object, and not marked out as an area.
    pub(super) is_object: bool,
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
    pub(super) fn of_cells(cells: Pattern, workspace: &Workspace) -> Self {
        cells.bounds().map_or_else(default, |area| Self::of_cells_in(area, cells, workspace))
    }

    /// A selection of the cells that are in `area` now.
    pub(super) fn of_contents(area: Rect, workspace: &Workspace) -> Self {
        Self::of_cells_in(area, workspace.pattern().cropped(area), workspace)
    }

    fn of_cells_in(area: Rect, cells: Pattern, workspace: &Workspace) -> Self {
        let (contents, now) = (workspace.pattern().cropped(area), workspace.generation());
        let carried = Some(Carried::new(Load::of(cells), contents, now));
        Self { area: Some(area), is_object: true, carried, ..default() }
    }

    /// The selection's own cells.
    pub fn cells(&self, workspace: &Workspace) -> Option<Pattern> {
        Some(self.load(self.area?, workspace).cells)
    }

    /// The selection's own cells, or the whole scene if nothing is selected.
    pub fn scene(&self, workspace: &Workspace) -> Scene {
        let Some(area) = self.area else { return workspace.scene() };
        let cells = self.load(area, workspace).cells;
        let (mut scene, now) = (workspace.scene_of(cells), workspace.generation());
        let annotations = self.own_annotations(area, workspace).into_iter();
        scene.markup.annotations =
            annotations.filter_map(|it| it.retimed(now, scene.generation)).collect();
        scene
    }

    /// Labels stand beside what they name, so a selection of every cell has every annotation.
    pub(super) fn own_annotations(&self, area: Rect, workspace: &Workspace) -> Vec<Annotation> {
        let has_all = workspace.bounds().is_some_and(|bounds| area.union(bounds) == area);
        let (markup, now) = (&workspace.details().markup, workspace.generation());
        // A glider on a part's input does not take the part's marks along.
        let is_own = |it: &&Annotation| {
            it.has_part_in(area)
                || (it.is_within(area.grown(1), now) && !(self.is_object && it.part.is_some()))
        };
        match &self.annotations {
            Some(own) => own.iter().filter(|it| markup.annotations.contains(it)).cloned().collect(),
            None if has_all => markup.annotations.clone(),
            None => markup.annotations.iter().filter(is_own).cloned().collect(),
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

    pub(super) fn load(&self, area: Rect, workspace: &Workspace) -> Load {
        (self.carried.as_ref().and_then(|carried| carried.load(area, workspace)))
            .unwrap_or_else(|| Load::of(workspace.pattern().cropped(area)))
    }

    /// The generation at which the stamp or object was whole, if it has changed since into something
    /// that crosses the edge of its box. Taking what is in the box would then break it.
    pub fn torn_since(&self, workspace: &Workspace) -> Option<u128> {
        let (area, carried) = (self.area?, self.carried.as_ref().filter(|_| self.is_object)?);
        if carried.load(area, workspace).is_some() {
            return None;
        }
        let (rule, near) = (workspace.rule().clone(), area.grown(2));
        let cells = rule.live_cells(&workspace.pattern().cropped(near));
        let is_at_seam = rule.grid().wraps() && rule.grid().area().intersection(near) != Some(near);
        (is_at_seam || cells.cropped(area) != cells).then_some(carried.generation)
    }

    /// The same, and also if it has left its box or met other cells. The player who then moves it
    /// most likely wants another try from where it was.
    pub(super) fn outrun_since(&self, workspace: &Workspace) -> Option<u128> {
        let (area, carried) = (self.area?, self.carried.as_ref().filter(|_| self.is_object)?);
        let is_outrun = match carried.load(area, workspace) {
            Some(load) => carried.flies() && load.reach(area) != area,
            None => {
                let population = workspace.pattern().cropped(area).population();
                carried.has_company || population != carried.contents.population()
            }
        };
        is_outrun.then_some(carried.generation).or_else(|| self.torn_since(workspace))
    }
}

/// The selection as it was before the stroke under way, in case that is called off.
#[derive(Resource, Default)]
struct BeforeStroke(Option<Selection>);

fn drag(
    stroke: On<ToolStroke>,
    mut selection: ResMut<Selection>,
    (mut lasso, mut before): (ResMut<Lasso>, ResMut<BeforeStroke>),
    (workspace, view): (Res<Workspace>, Res<View>),
    mut commands: Commands,
) {
    let ToolStroke(tool, stroke) = *stroke;
    if !tool.draws() && !SELECTING_TOOLS.contains(&tool) {
        return;
    }
    match stroke {
        Stroke::Press(_) => before.0 = Some(Selection { drag: None, ..selection.clone() }),
        Stroke::Drag(_) => {}
        Stroke::Release => before.0 = None,
        Stroke::Cancel => before.0.take().into_iter().for_each(|old| *selection = old),
    }
    let workspace = &*workspace;
    match (stroke, selection.drag) {
        (Stroke::Press(_), _) if tool.draws() => *selection = default(),
        _ if tool.draws() => {}
        (Stroke::Press(from), _)
            if selection.area.is_some_and(|area| area.contains(from))
                && (tool != MOVE || selection.outrun_since(workspace).is_none()) =>
        {
            selection.drag = Some(Drag::Moving { from, by: Cell::default() });
        }
        (Stroke::Press(from), _) if tool == MOVE => {
            let object = object_near(workspace, from, slack(&view).max(1));
            *selection = Selection::of_cells(object, workspace);
            selection.drag = selection.area.map(|_| Drag::Moving { from, by: Cell::default() });
        }
        (Stroke::Press(cell), _) if tool == LASSO => {
            *selection = Selection { drag: Some(Drag::Lassoing), ..default() };
            lasso.start(cell);
        }
        (Stroke::Drag(cell), Some(Drag::Lassoing)) => lasso.extend(cell),
        (Stroke::Release, Some(Drag::Lassoing)) => {
            let cells = lasso.close(&workspace.pattern(), &view);
            *selection = Selection::of_cells(cells, workspace);
        }
        // A click on a live cell selects its object.
        (Stroke::Release, Some(Drag::Marking(cell))) if selection.area.is_none() => {
            *selection = Selection::of_cells(object_near(workspace, cell, slack(&view)), workspace);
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

fn hold_play(selection: Res<Selection>, mut tools: ResMut<Tools>) {
    let is_moved = matches!(selection.drag, Some(Drag::Moving { .. }));
    tools.reborrow().map_unchanged(|tools| &mut tools.holds_play).set_if_neq(is_moved);
}

/// Colours the selection's own cells while they are dragged, have others among them, or reach out
/// of its box.
fn show_load(
    selection: Res<Selection>,
    workspace: Res<Workspace>,
    (theme, playback): (Res<Theme>, Res<Playback>),
    mut overlays: ResMut<Overlays>,
) {
    let Some(area) = selection.area else { return };
    if let Some(Drag::Moving { by, .. }) = selection.drag {
        let Load { cells, covered, .. } = selection.load(area, &workspace);
        overlays.add(&cells.difference(&covered), theme.board.gamma_multiply(0.8));
        overlays.add_at(&cells, by, theme.born);
    } else if let Some(carried) = selection.carried.as_ref().filter(|_| !playback.is_moving())
        && let Some(load) = carried.load(area, &workspace)
        && (carried.has_company || load.reach(area) != area)
    {
        overlays.add(&load.cells.intersection(&workspace.pattern()), theme.born);
    }
}

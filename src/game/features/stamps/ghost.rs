//! A preview of the board some generations after the floating stamp is placed.

use bevy::prelude::*;
use vivarium_engine::paste::{Paste, PasteMode};
use vivarium_engine::{Budget, Cell, Halt, Pattern, Rect, Simulation};
use vivarium_runtime::Revision;

use super::mode::Combining;
use super::stamp::Stamp;
use crate::game::core::{
    Awake, FrameBudget, GameSystems, Gui, Interface, Overlays, Settings, Theme, View, Workspace,
};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ghost>()
        .add_systems(
            Update,
            update_forecast.in_set(GameSystems::Overlay).after(super::stamp::float),
        )
        .add_systems(Interface, say_if_nothing_is_left);
}

/// Setting up a larger forecast would not fit in a frame.
const WIDEST_STAMP: u64 = 2048;

#[derive(Resource, Default)]
pub struct Ghost {
    pub on: bool,
    /// The stamp, its place, the board and the generations that the forecast is for.
    question: Option<(Pattern, Cell, Revision, u32)>,
    forecast: Option<Forecast>,
    /// The last forecast that was finished.
    outcome: Option<Pattern>,
}

struct Forecast {
    simulation: Simulation,
    /// The cells that the stamp can reach in the time.
    reach: Rect,
}

impl Forecast {
    /// Nothing travels further in a generation than the rule's range, so only the nearby board matters.
    fn new(
        workspace: &Workspace,
        stamp: &Pattern,
        at: Cell,
        generations: u32,
        mode: PasteMode,
    ) -> Option<Self> {
        stamp.bounds().filter(|bounds| bounds.width().max(bounds.height()) <= WIDEST_STAMP)?;
        let placed = stamp.translated(at.x, at.y).ok()?;
        let grid = workspace.rule().grid();
        let way = u64::from(generations) * u64::from(workspace.rule().range());
        let near = placed.bounds()?.grown(2 * way);
        let crosses_a_seam = grid.wraps() && near.intersection(grid.area()) != Some(near);
        let reach = if crosses_a_seam { grid.area() } else { placed.bounds()?.grown(way) };
        let paste = Paste::new(placed, mode, 0);
        let board = paste.apply(&workspace.pattern().cropped(reach.grown(way)), 0).ok()?;
        Some(Self { simulation: Simulation::new(&board, &workspace.rule_now()).ok()?, reach })
    }
}

fn update_forecast(
    mut ghost: ResMut<Ghost>,
    workspace: Res<Workspace>,
    mut overlays: ResMut<Overlays>,
    mut awake: ResMut<Awake>,
    (stamp, combining): (Res<Stamp>, Res<Combining>),
    settings: Res<Settings>,
    budget: Res<FrameBudget>,
    theme: Res<Theme>,
) {
    let Some((cells, at)) = stamp.floating().filter(|_| ghost.on) else {
        return *ghost = Ghost { on: ghost.on, ..default() };
    };
    let generations = settings.ghost_generations;
    let question = (cells.clone(), at, workspace.revision(), generations);
    // A running board changes every frame, so a forecast is restarted only for a moved stamp.
    let stamp_changed = combining.is_changed()
        || ghost
            .question
            .as_ref()
            .is_none_or(|old| (&old.0, old.1, old.3) != (cells, at, generations));
    if stamp_changed || (ghost.forecast.is_none() && ghost.question.as_ref() != Some(&question)) {
        let mode = combining.mode_on(&workspace);
        ghost.forecast = Forecast::new(&workspace, cells, at, generations, mode);
        ghost.question = Some(question);
        if ghost.forecast.is_none() {
            ghost.outcome = None;
        }
    }
    if let Some(Forecast { simulation, reach }) = &mut ghost.forecast {
        let to_go = u128::from(generations) - simulation.generation();
        if simulation.advance(to_go, Budget::until(&budget.for_side_work())).halt
            != Some(Halt::OutOfTime)
        {
            let outcome = simulation.pattern().cropped(*reach);
            ghost.outcome = Some(simulation.rule().live_cells(&outcome));
            ghost.forecast = None;
        }
        awake.for_a_frame();
    }
    if let Some(outcome) = &ghost.outcome {
        overlays.add(outcome, theme.old.gamma_multiply(0.6));
    }
}

fn say_if_nothing_is_left(ghost: Res<Ghost>, view: Res<View>, gui: Res<Gui>, widgets: Widgets) {
    if let Some((cells, at, _, generations)) = &ghost.question
        && ghost.outcome.as_ref().is_some_and(Pattern::is_empty)
        && let Some(bounds) = cells.translated(at.x, at.y).ok().and_then(|cells| cells.bounds())
    {
        let text = widgets.counted("ghost-empty", *generations);
        widgets.caption(&gui, &view, view.screen_from_rect(bounds), text);
    }
}

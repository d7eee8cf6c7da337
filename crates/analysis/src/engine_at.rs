//! The gun, rake or puffer that a cell belongs to.
//!
//! The cells nearby are cut out and run until they grow periodically. Any that stay clear of the
//! cell's own part for a whole period are bystanders, and it is run again without them. Those of the
//! board that the engine still has, many periods later, are the engine's.

use vivarium_engine::job::JobContext;
use vivarium_engine::{Cell, EngineKind, Limit, Memory, Options, Pattern, Rect, Rule, Simulation};

use super::cells::{Stepper, flood, live_in, sorted};
use super::effort::Effort;
use super::growth::{Engine, find_engine, shifted};
use super::identity::Identity;
use super::locate::cluster;
use super::motion::Motion;
use super::object::Object;
use super::populations::Populations;
use super::spot::StateCell;

/// The widest gap between the parts of an engine.
const GAP: u64 = 14;
const MAX_CELLS: usize = 2000;
/// The generations at which the run is looked at.
const CHECKS: [u128; 3] = [512, 2048, 8192];
const OPTIONS: Options = Options { engine: EngineKind::Tiles, threads: 1, memory_mib: 128 };
const MILLISECONDS: u64 = 400;
/// In other phases, an engine may reach this far beyond the one in which it was found.
const SWING: u64 = 3;

/// The engine that holds the live cell `cell`, as an object, and what it is.
pub async fn engine_at(
    board: &Pattern,
    rule: &Rule,
    cell: Cell,
    cx: &JobContext,
) -> Option<(Object, Identity)> {
    let (board, rule) = &rule.for_analysis(board);
    if !board.contains(cell) || rule.grid().is_bounded() {
        return None;
    }
    let near = |cell| live_in(board, Rect::new(cell, cell).grown(GAP), rule.grid());
    let cells = flood([cell], MAX_CELLS, near);
    let cut_out =
        StateCell::pattern(cells.into_iter().map(|cell| StateCell::on(board, cell))).ok()?;
    cx.yield_now().await;
    let mut found = run(&cut_out, rule, cx).await.ok()??;
    let own = own_part(&cut_out, cell, found.0.motion().period, rule, cx).await.ok()?;
    if own != cut_out {
        found = run(&own, rule, cx).await.ok()??;
    }
    found.0.cells().iter().any(|spot| spot.cell == cell).then_some(found)
}

/// The cells of `start` whose traces over `period` generations link up with that of `cell`.
async fn own_part(
    start: &Pattern,
    cell: Cell,
    period: u64,
    rule: &Rule,
    cx: &JobContext,
) -> Result<Pattern, Limit> {
    let (mut simulation, mut envelope) =
        (Simulation::with_options(start, rule, OPTIONS)?, start.clone());
    for _ in 0..period {
        cx.advance(&mut simulation, 1).await?;
        envelope = envelope.union(&simulation.pattern());
        cx.yield_now().await;
    }
    let region = cluster(&envelope, vec![cell], usize::MAX, &mut Stepper::new(rule, cx)).await;
    Ok(start.intersection(&Pattern::from_cells(region)?))
}

async fn run(
    start: &Pattern,
    rule: &Rule,
    cx: &JobContext,
) -> Result<Option<(Object, Identity)>, Limit> {
    let memory = Memory::new(OPTIONS.memory_mib);
    let mut late = Simulation::with_options(start, rule, OPTIONS)?;
    let (mut effort, mut populations) =
        (Effort::milliseconds(MILLISECONDS), Populations::default());
    for check in CHECKS {
        while late.generation() < check {
            if !effort.advance(&mut late, 1, cx).await? {
                return Ok(None);
            }
            populations.push(late.occupied());
            if late.generation().is_multiple_of(32) {
                cx.yield_now().await;
            }
        }
        if populations.trend().is_some() {
            break;
        }
    }
    let found = find_engine(&mut late, &populations, &mut effort, memory, cx).await?;
    let Some(Engine { growth, area }) = found else { return Ok(None) };

    let motion @ Motion { period, dx, dy } = growth.motion();
    let found_at = late.generation() as i64;
    let laps = (found_at as u64).div_ceil(period) as i64;
    cx.advance(&mut late, (laps * period as i64 - found_at) as u128).await?;
    let mut early = Simulation::with_options(start, rule, OPTIONS)?;
    let mut phases = Vec::new();
    for time in 0..period as i64 {
        let [back_x, back_y] = [dx, dy].map(|step| step * (time - found_at) / period as i64);
        let (area, later) = (shifted(area, back_x, back_y).grown(SWING), late.pattern());
        let stays = |spot: &StateCell| {
            let cell = Cell::new(spot.cell.x + laps * dx, spot.cell.y + laps * dy);
            StateCell { cell, ..*spot }.is_on(&later)
        };
        phases.push(sorted(StateCell::all(&early.pattern().cropped(area)).filter(stays)));
        cx.advance(&mut early, 1).await?;
        cx.advance(&mut late, 1).await?;
        cx.yield_now().await;
    }
    // Something that only turns into an engine later has few cells in common with it.
    let Some(object) = Object::of_phases(phases, motion, rule.grid()) else { return Ok(None) };
    let present = object.bounds_at(0).map_or(0, |bounds| start.cropped(bounds).population());
    let population = object.cells().len() as u128;
    let is_engine = population > 4 && 4 * population >= 3 * present;
    Ok(is_engine.then(|| (object, Identity::growing(growth, population))))
}

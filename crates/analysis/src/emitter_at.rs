//! The gun, rake or puffer that a cell belongs to.
//!
//! The cells nearby are cut out and run until they grow periodically. Any that stay clear of the
//! cell's own part for a whole period are left out, and it is run again without them. Those of the
//! board that the emitter still has, many periods later, are the emitter's.

use vivarium_engine::{Cell, JobContext, Limit, Pattern, Rule, Simulation};

use super::cells::{shifted, sorted};
use super::effort::Effort;
use super::flood::{cluster, group};
use super::growth::{Emitter, find_emitter};
use super::identity::Identity;
use super::motion::Motion;
use super::object::Object;
use super::run::{Run, SMALL};
use super::state_cell::StateCell;
use super::stepper::Stepper;

/// The widest gap between the parts of an emitter.
const GAP: u64 = 14;
const MAX_CELLS: usize = 2000;
/// The generations at which the run is looked at.
const CHECKS: [u128; 3] = [512, 2048, 8192];
const MILLISECONDS: u64 = 400;
/// In other phases, an emitter may reach this far beyond the one in which it was found.
const PHASE_MARGIN: u64 = 3;

/// The emitter that holds the live cell `cell`, as an object, and what it is.
pub async fn emitter_at(
    board: &Pattern,
    rule: &Rule,
    cell: Cell,
    cx: &JobContext,
) -> Option<(Object, Identity)> {
    let (board, rule) = &rule.for_analysis(board);
    if !board.contains(cell) || rule.grid().is_bounded() {
        return None;
    }
    let cut_out = StateCell::pattern(group(board, cell, GAP, MAX_CELLS)).ok()?;
    cx.yield_now().await;
    let mut found = emitter_of(&cut_out, rule, cx).await.ok()??;
    let own = own_part(&cut_out, cell, found.0.motion().period, rule, cx).await.ok()?;
    if own != cut_out {
        found = emitter_of(&own, rule, cx).await.ok()??;
    }
    found.0.cells().iter().any(|it| it.cell == cell).then_some(found)
}

/// The cells of `start` whose traces over `period` generations link up with that of `cell`.
async fn own_part(
    start: &Pattern,
    cell: Cell,
    period: u64,
    rule: &Rule,
    cx: &JobContext,
) -> Result<Pattern, Limit> {
    let mut envelope = start.clone();
    Run::small(start, rule, Effort::UNLIMITED, cx)?.trace(&mut envelope, period).await?;
    let stepper = &mut Stepper::new(rule, Effort::UNLIMITED, cx);
    let region = cluster(&envelope, &[cell], usize::MAX, stepper).await;
    Ok(start.intersection(&Pattern::from_cells(region)?))
}

async fn emitter_of(
    start: &Pattern,
    rule: &Rule,
    cx: &JobContext,
) -> Result<Option<(Object, Identity)>, Limit> {
    let mut run = Run::small(start, rule, Effort::milliseconds(MILLISECONDS), cx)?;
    for check in CHECKS {
        if !run.watch(check - run.simulation.generation()).await? {
            return Ok(None);
        }
        if run.populations.trend().is_some() {
            break;
        }
    }
    let Some(Emitter { growth, area }) = find_emitter(&mut run).await? else { return Ok(None) };

    let mut late = run.simulation;
    let motion @ Motion { period, dx, dy } = growth.motion();
    let found_at = late.generation() as i64;
    let periods = (found_at as u64).div_ceil(period) as i64;
    cx.advance(&mut late, (periods * period as i64 - found_at) as u128).await?;
    let mut early = Simulation::with_options(start, rule, SMALL)?;
    let mut phases = Vec::new();
    for time in 0..period as i64 {
        let [back_x, back_y] = [dx, dy].map(|step| step * (time - found_at) / period as i64);
        let (area, later) = (shifted(area, back_x, back_y).grown(PHASE_MARGIN), late.pattern());
        let stays = |cell: &StateCell| cell.moved(periods * dx, periods * dy).is_on(&later);
        phases.push(sorted(StateCell::all(&early.pattern().cropped(area)).filter(stays)));
        cx.advance(&mut early, 1).await?;
        cx.advance(&mut late, 1).await?;
        cx.yield_now().await;
    }
    // Something that only turns into an emitter later has few cells in common with it.
    let Some(object) = Object::of_phases(phases, motion, rule.grid()) else { return Ok(None) };
    let present = object.bounds_at(0).map_or(0, |bounds| start.cropped(bounds).population());
    let population = object.cells().len() as u128;
    let is_emitter = population > 4 && 4 * population >= 3 * present;
    Ok(is_emitter.then(|| (object, Identity::growing(growth, population, None))))
}

//! Finding large, slow oscillators with an engine, which is far quicker than a search of cell lists.
//!
//! The cells that are ever alive in some hundreds of generations fall into regions, over two cells
//! apart. What is in a region is run alone, and is taken for one object if it comes back in place.

use rustc_hash::FxHashSet;
use vivarium_engine::{Cell, Limit, Memory, Pattern, Simulation};

use super::cells::{bounds, sorted};
use super::effort::Effort;
use super::flood::cluster;
use super::object::Object;
use super::period::{MAX_PERIOD, find_repeat};
use super::run::{Run, SMALL};
use super::state_cell::StateCell;
use super::stepper::Stepper;

/// How long the board is traced: a glider in a longer loop does not cover its track.
const GENERATIONS: u64 = 512;
const MAX_REGION: usize = 20_000;
/// The most population × period.
const MAX_TRACE: u128 = 300_000;
const TRACING_MILLISECONDS: u64 = 1000;
const MILLISECONDS_PER_REGION: u64 = 20;

/// The oscillators that fill the regions of these live cells.
pub(super) async fn oscillators_around(
    board: &Pattern,
    seeds: &[Cell],
    memory: Memory,
    stepper: &mut Stepper<'_>,
) -> Result<Vec<Object>, Limit> {
    let area = bounds(seeds.iter().copied().map(StateCell::alive));
    let Some(area) = area.filter(|_| !stepper.rule.grid().is_bounded()) else { return Ok(vec![]) };
    let mut envelope = board.cropped(area.grown(GENERATIONS));
    let effort = Effort::milliseconds(TRACING_MILLISECONDS);
    let mut run = Run::new(start(&envelope, memory, stepper)?, effort, memory.share(4), stepper.cx);
    run.trace(&mut envelope, GENERATIONS).await?;
    stepper.effort.spend_as_cells(run.simulation.cost());

    let (mut oscillators, mut tried) = (Vec::new(), FxHashSet::default());
    for &seed in seeds {
        if !tried.contains(&seed) && !stepper.effort.is_spent() {
            let region = cluster(&envelope, &[seed], MAX_REGION, stepper).await;
            let cells = Vec::from_iter(region.iter().copied().filter(|&cell| board.contains(cell)));
            if region.len() <= MAX_REGION {
                let alone =
                    StateCell::pattern(cells.iter().map(|&cell| StateCell::on(board, cell)))?;
                oscillators.extend(oscillator(&alone, memory, stepper).await?);
            }
            tried.extend(cells);
        }
    }
    Ok(oscillators)
}

fn start(cells: &Pattern, memory: Memory, stepper: &Stepper) -> Result<Simulation, Limit> {
    Simulation::with_options(cells, stepper.rule, memory.for_engine(&SMALL, 1))
}

async fn oscillator(
    cells: &Pattern,
    memory: Memory,
    stepper: &mut Stepper<'_>,
) -> Result<Option<Object>, Limit> {
    let (effort, cx) = (Effort::milliseconds(MILLISECONDS_PER_REGION), &stepper.cx.muted());
    let mut run = Run::new(start(cells, memory, stepper)?, effort, memory, cx);
    let found = find_repeat(&mut run, cells, async || MAX_PERIOD).await?;
    stepper.effort.spend_as_cells(run.simulation.cost());
    let Some((motion, 0)) = found else { return Ok(None) };
    if motion.moves() || u128::from(motion.period) * cells.population() > MAX_TRACE {
        return Ok(None);
    }
    let mut phases = Vec::new();
    for _ in 0..motion.period {
        phases.push(sorted(StateCell::all(&run.simulation.pattern())));
        cx.advance(&mut run.simulation, 1).await?;
        stepper.spend(cells.population() as usize).await;
    }
    Ok(Object::of_phases(phases, motion, stepper.rule.grid()))
}

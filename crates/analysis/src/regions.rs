//! Finding large, slow oscillators with an engine, which is far quicker than a search of cell lists.
//!
//! The cells that are ever alive in some hundreds of generations fall into regions, over two cells
//! apart. What is in a region is run alone, and is taken for one object if it comes back in place.

use rustc_hash::FxHashSet;
use vivarium_engine::{Cell, Limit, Memory, Pattern, Rect, Simulation};

use super::cells::{NANOSECONDS_PER_CELL, Stepper, sorted};
use super::cycle::small_options;
use super::effort::Effort;
use super::identity::{Repeat, find_repeat};
use super::locate::cluster;
use super::object::Object;
use super::populations::Populations;
use super::spot::StateCell;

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
    let area = seeds.iter().map(|&cell| Rect::new(cell, cell)).reduce(Rect::union);
    let Some(area) = area.filter(|_| !stepper.rule.grid().is_bounded()) else { return Ok(vec![]) };
    let mut envelope = board.cropped(area.grown(GENERATIONS));
    let (mut simulation, mut effort) =
        (start(&envelope, memory, stepper)?, Effort::milliseconds(TRACING_MILLISECONDS));
    for _ in 0..GENERATIONS {
        if !effort.advance(&mut simulation, 1, stepper.cx).await? {
            break;
        }
        envelope = envelope.union(&simulation.pattern_within(memory.share(4))?);
        stepper.cx.yield_now().await;
    }
    stepper.spent += simulation.cost() / NANOSECONDS_PER_CELL;

    let (mut oscillators, mut tried) = (Vec::new(), FxHashSet::default());
    for &seed in seeds {
        if !tried.contains(&seed) && !stepper.is_exhausted() {
            let region = cluster(&envelope, vec![seed], MAX_REGION, stepper).await;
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
    Simulation::with_options(cells, stepper.rule, memory.for_engine(&small_options(), 1))
}

async fn oscillator(
    cells: &Pattern,
    memory: Memory,
    stepper: &mut Stepper<'_>,
) -> Result<Option<Object>, Limit> {
    let (mut simulation, cx) = (start(cells, memory, stepper)?, &stepper.cx.muted());
    let (mut effort, mut populations) =
        (Effort::milliseconds(MILLISECONDS_PER_REGION), Populations::default());
    let found =
        find_repeat(&mut simulation, cells, &mut populations, &mut effort, memory, cx).await?;
    stepper.spent += simulation.cost() / NANOSECONDS_PER_CELL;
    let Some(Repeat { motion, from: 0 }) = found else { return Ok(None) };
    if motion.moves() || u128::from(motion.period) * cells.population() > MAX_TRACE {
        return Ok(None);
    }
    let mut phases = Vec::new();
    for _ in 0..motion.period {
        phases.push(sorted(StateCell::all(&simulation.pattern())));
        cx.advance(&mut simulation, 1).await?;
        stepper.spend(cells.population() as usize).await;
    }
    Ok(Object::of_phases(phases, motion, stepper.rule.grid()))
}

//! Breeders, whose populations grow with the square of time.
//!
//! HashLife takes the pattern to each power of two. Twice the population at one, taken from that at
//! the next, leaves nothing of steady growth, and of quadratic growth a term that quadruples each time.
//! Spacefillers and explosions grow like that too, so the board must also be sparse, and mostly objects.

use vivarium_engine::{EngineKind, Limit, Pattern, Rect};

use super::effort::Effort;
use super::locate::ObjectSearch;
use super::run::Run;
use super::sample::sample;
use super::stepper::Stepper;

/// The run must reach the first of these powers of two. It goes on to the second if it can afford to,
/// and up to the third while the answer is unclear.
const LEAST_POWER: usize = 17;
const ENOUGH_POWER: usize = 20;
const MOST_POWER: usize = 24;
/// The term is compared over two doublings, after which products of period 3 are in the same phase.
const FACTOR: f64 = 16.0;
const TOLERANCE: f64 = 0.1;
/// The comparisons in a row that must agree.
const COMPARISONS: usize = 2;
const SAMPLE_CELLS: u128 = 32;
/// The density around a live cell is taken within this distance, and must be under one in so many.
const SURROUNDINGS: u64 = 32;
const SPARSENESS: u128 = 5;
const OBJECT_EFFORT: u64 = 1 << 12;

/// Whether `start`, the run's first board, is or becomes a breeder. It replaces the run's engine.
pub(super) async fn is_breeder(run: &mut Run<'_>, start: &Pattern) -> Result<bool, Limit> {
    run.restore(start, 0)?;
    // Under a rule that HashLife cannot run, the old engine carries on.
    run.set_engine(EngineKind::HashLife).ok();
    let mut populations = Vec::new();
    for power in 0..=MOST_POWER {
        if !run.advance((1 << power) - run.simulation.generation()).await? {
            break;
        }
        populations.push(run.simulation.occupied() as f64);
        if power >= ENOUGH_POWER && (is_quadratic(&populations) || !is_accelerating(&populations)) {
            break;
        }
    }
    if populations.len() <= LEAST_POWER || !is_quadratic(&populations) {
        return Ok(false);
    }
    let board = run.board()?;
    Ok(is_scattered(run, &board).await)
}

/// For populations at successive powers of two, what each has beyond twice the one before, last first.
fn excesses(populations: &[f64]) -> Vec<f64> {
    populations.windows(2).rev().map(|pair| pair[1] - 2.0 * pair[0]).collect()
}

fn is_accelerating(populations: &[f64]) -> bool {
    excesses(populations).first().is_some_and(|&excess| excess > 0.0)
}

fn is_quadratic(populations: &[f64]) -> bool {
    let agrees = |it: &[f64]| it[2] > 0.0 && (it[0] / it[2] / FACTOR - 1.0).abs() <= TOLERANCE;
    excesses(populations).windows(3).take(COMPARISONS).all(agrees)
}

/// Whether most live cells are in objects that have room around them.
async fn is_scattered(run: &Run<'_>, board: &Pattern) -> bool {
    let (rule, cells) = (run.rule_now(), sample(board, SAMPLE_CELLS));
    let mut stepper = Stepper::new(&rule, Effort::UNLIMITED, run.cx);
    let (effort, mut scattered) = (OBJECT_EFFORT * stepper.relative_cost(), 0);
    for &cell in &cells {
        let area = Rect::new(cell, cell).grown(SURROUNDINGS);
        let near = board.cropped(area);
        let search = ObjectSearch { seeds: &[cell], min_generations: 0, effort, reach: 12 };
        if near.population() * SPARSENESS < area.area() {
            scattered += usize::from(search.run(&near, &mut stepper).await.is_some());
        }
    }
    2 * scattered > cells.len()
}

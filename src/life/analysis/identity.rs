//! What a whole pattern is, found by running it until it comes back.

use super::apgcode::{MAX_SPELLED_CELLS, Speller, precedence};
use super::cells::{shift_between, sorted};
use super::motion::Motion;
use crate::life::job::{Pace, finish};
use crate::life::{Cell, Grid, Limit, Options, Pattern, Rule, Simulation};

/// The longest period that is looked for.
const MAX_PERIOD: u64 = 20_000;
/// The search stops once the populations of its generations add up to this.
const MAX_CELL_GENERATIONS: u128 = 200_000_000;
/// The generations that are searched however large the pattern is.
const MIN_GENERATIONS: u64 = 64;
/// On a torus, a larger pattern than this must come back to the same place.
const MAX_UNWRAPPED_CELLS: u128 = 20_000;

/// How a pattern behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No cell is alive.
    Empty,
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back somewhere else.
    Spaceship,
    /// It did not come back while it was watched.
    Unsettled,
}

/// What a pattern is. Only its direction depends on its phase and orientation.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    motion: Option<Motion>,
    population: u128,
    apgcode: Option<String>,
    spellings: Vec<String>,
    watched: u64,
}

impl Identity {
    /// How it behaves.
    pub fn kind(&self) -> Kind {
        match self.motion {
            _ if self.population == 0 => Kind::Empty,
            None => Kind::Unsettled,
            Some(motion) if motion.moves() => Kind::Spaceship,
            Some(Motion { period: 1, .. }) => Kind::StillLife,
            Some(_) => Kind::Oscillator,
        }
    }

    /// Its period and displacement, unless it is empty or unsettled.
    pub fn motion(&self) -> Option<Motion> {
        self.motion
    }

    /// Its name in Catagolue, unless it is unsettled. An object that is too large for one gets
    /// Catagolue's stand-in, such as `ov_p30`.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// The live cells in the phase that was examined.
    #[doc(hidden)]
    pub fn population(&self) -> u128 {
        self.population
    }

    /// The spelling of each phase, by which the library recognises it.
    #[doc(hidden)]
    pub fn spellings(&self) -> &[String] {
        &self.spellings
    }

    /// For how many generations it was run.
    #[doc(hidden)]
    pub fn watched(&self) -> u64 {
        self.watched
    }

    /// An object none of whose phases has been added yet.
    pub(super) fn repeating(motion: Motion, population: u128) -> Self {
        let apgcode = Some(format!("ov_{}", prefix(motion, population)));
        Self {
            motion: Some(motion),
            population,
            apgcode,
            spellings: vec![],
            watched: motion.period,
        }
    }

    pub(super) fn add_phase(&mut self, cells: impl Iterator<Item = Cell>, speller: &Speller) {
        let Some(spelling) = speller.spell(cells) else { return };
        if let (Some(motion), Some(best)) = (self.motion, &mut self.apgcode) {
            let code = format!("x{}_{}", prefix(motion, self.population), spelling.text);
            if spelling.catalogued && (best.starts_with("ov_") || precedence(&code, best).is_lt()) {
                *best = code;
            }
        }
        self.spellings.push(spelling.text);
    }
}

fn prefix(motion: Motion, population: u128) -> String {
    match motion.period {
        period if motion.moves() => format!("q{period}"),
        1 => format!("s{population}"),
        period => format!("p{period}"),
    }
}

/// Says whether `pattern`, as a whole, is a still life, an oscillator or a spaceship.
///
/// It looks for periods of up to 20,000 generations, or fewer once 10,000 cells are alive.
pub fn identify(pattern: &Pattern, rule: &Rule) -> Result<Identity, Limit> {
    finish(async |pace| identify_paced(pattern, rule, Options::default(), pace).await)
}

/// [`identify`], in slices.
pub async fn identify_paced(
    pattern: &Pattern,
    rule: &Rule,
    options: Options,
    pace: &Pace,
) -> Result<Identity, Limit> {
    let mut simulation = Simulation::with_options(pattern, rule, options)?;
    let start = simulation.pattern();
    let population = start.population();
    let speller = Speller::new(rule);
    let Some(motion) = find_motion(&mut simulation, &start, pace).await? else {
        let apgcode = start.is_empty().then(|| "xs0_0".to_owned());
        let watched = simulation.generation() as u64;
        let mut identity =
            Identity { motion: None, population, apgcode, spellings: vec![], watched };
        identity.add_phase(start.cells(), &speller);
        return Ok(identity);
    };
    let mut identity = Identity::repeating(motion, population);
    for _ in 0..motion.period {
        if simulation.population() <= MAX_SPELLED_CELLS as u128 {
            identity.add_phase(simulation.pattern().cells(), &speller);
        }
        pace.advance(&mut simulation, 1).await?;
        pace.yield_now().await;
    }
    Ok(identity)
}

async fn find_motion(
    simulation: &mut Simulation,
    start: &Pattern,
    pace: &Pace,
) -> Result<Option<Motion>, Limit> {
    let grid = simulation.rule().grid();
    let mut work = 0u128;
    // A pattern that falls into a cycle without its start in it will never come back. Brent's
    // method notices that with one checkpoint, moved at each power of two.
    let mut checkpoint = start.clone();
    for period in (1..=MAX_PERIOD).take_while(|_| !start.is_empty()) {
        pace.advance(simulation, 1).await?;
        let population = simulation.population();
        if population == start.population()
            && let Some((dx, dy)) = displacement(start, &simulation.pattern(), period, grid)?
        {
            return Ok(Some(Motion { period, dx, dy }));
        }
        work = work.saturating_add(population);
        let is_over_budget = work > MAX_CELL_GENERATIONS && period >= MIN_GENERATIONS;
        if is_over_budget
            || (population == checkpoint.population() && simulation.pattern() == checkpoint)
        {
            break;
        }
        if period.is_power_of_two() {
            checkpoint = simulation.pattern();
        }
        let by_work =
            (work as f32 / MAX_CELL_GENERATIONS as f32).min(period as f32 / MIN_GENERATIONS as f32);
        pace.report(by_work.max(period as f32 / MAX_PERIOD as f32));
        pace.yield_now().await;
    }
    Ok(None)
}

/// How far `start` has moved to become `now`, if that is all that has happened to it.
fn displacement(
    start: &Pattern,
    now: &Pattern,
    generations: u64,
    grid: Grid,
) -> Result<Option<(i64, i64)>, Limit> {
    if start == now {
        return Ok(Some((0, 0)));
    }
    if grid.wraps() && start.population() <= MAX_UNWRAPPED_CELLS {
        return Ok(shift_between(&sorted(start.cells()), &sorted(now.cells()), generations, grid));
    }
    let (Some(from), Some(to)) = (start.bounds(), now.bounds()) else { return Ok(None) };
    if from == to || (from.width(), from.height()) != (to.width(), to.height()) {
        return Ok(None);
    }
    let (from, to) = (from.top_left(), to.top_left());
    Ok((start.moved_to(to)? == *now).then(|| (to.x - from.x, to.y - from.y)))
}

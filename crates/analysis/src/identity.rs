//! What a whole pattern is, found by running it until it comes back.

use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::{Grid, Limit, Memory, Options, Pattern, Rule, Simulation, Statistics};

use super::activity::{Activity, Measures};
use super::apgcode::{ApgcodeEncoder, MAX_SPELLED_CELLS, is_catalogued, precedence};
use super::becoming::{Becomes, go_to_first_repeat};
use super::cells::{is_in_step, shift_between, sorted};
use super::effort::Effort;
use super::growth::{Growth, find_engine};
use super::motion::Motion;
use super::populations::Populations;
use super::spot::StateCell;

/// The longest period that is looked for.
const MAX_PERIOD: u64 = 20_000;
/// The search stops once the populations of its generations add up to this.
const MAX_CELL_GENERATIONS: u128 = 200_000_000;
/// The generations that are searched whatever the population, if they take little effort.
const MIN_GENERATIONS: u64 = 64;
/// On a torus, a larger pattern than this must come back to the same place.
const MAX_UNWRAPPED_CELLS: u128 = 20_000;
const SEARCH_MILLISECONDS: u64 = 2800;
const GROWTH_MILLISECONDS: u64 = 2500;
/// Heat is measured up to this population × period.
const MAX_MEASURED_CELLS: u128 = 20_000_000;
const SPELLING_MILLISECONDS: u64 = 1000;
const SPELLING_NANOSECONDS_PER_CELL: u64 = 500;
const UNWRAPPING_NANOSECONDS_PER_CELL: u64 = 200;

vivarium_engine::messages! {
    /// Why a pattern did not come back.
    #[doc(hidden)]
    pub enum Hint {
        Edges { rule: String, period: u64 } = "identify-edges":
            "the board's dead edges stop it from repeating: on an endless board ({rule}) it has a period of {period}",
    }
}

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

impl Kind {
    /// Its name in the command line's JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Unsettled => "unsettled",
        }
    }
}

/// What a pattern is. Only its direction depends on its phase and orientation.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    motion: Option<Motion>,
    population: u128,
    apgcode: Option<String>,
    spellings: Vec<String>,
    watched: u64,
    hint: Option<Hint>,
    growth: Option<Growth>,
    becomes: Option<Box<Becomes>>,
    measures: Option<Measures>,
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
    /// Catagolue's stand-in, such as `ov_p30`. A gun, rake or puffer has one only as a search's find.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// How it grows, if it is unsettled because it is, or turns into, one gun, rake or puffer.
    pub fn growth(&self) -> Option<&Growth> {
        self.growth.as_ref()
    }

    /// What it turns into, if it is unsettled because the whole of it only repeats later, or dies out.
    pub fn becomes(&self) -> Option<&Becomes> {
        self.becomes.as_deref()
    }

    /// The mean number of cells that change in a generation, unless it is unsettled, empty or huge.
    pub fn heat(&self) -> Option<f64> {
        self.measures.as_ref().map(|measures| measures.heat)
    }

    /// The share of the cells that are ever alive which change, for an object that stays put.
    pub fn volatility(&self) -> Option<f64> {
        let [stator, rotor] = self.stator_and_rotor()?.each_ref().map(Pattern::population);
        Some(rotor as f64 / (stator + rotor) as f64)
    }

    /// The cells that never change, and those that do.
    #[doc(hidden)]
    pub fn stator_and_rotor(&self) -> Option<&[Pattern; 2]> {
        self.measures.as_ref()?.parts.as_ref()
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

    /// Why it is unsettled, if a reason is known.
    #[doc(hidden)]
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// An object none of whose phases has been added yet.
    pub(super) fn repeating(motion: Motion, population: u128) -> Self {
        let apgcode = Some(format!("ov_{}", prefix(motion, population)));
        Self { motion: Some(motion), apgcode, ..Self::unsettled(population, motion.period) }
    }

    pub(super) fn growing(growth: Growth, population: u128) -> Self {
        Self { growth: Some(growth), ..Self::unsettled(population, 0) }
    }

    pub(super) fn with_apgcode(self, apgcode: String) -> Self {
        Self { apgcode: Some(apgcode), ..self }
    }

    fn unsettled(population: u128, watched: u64) -> Self {
        Self {
            motion: None,
            population,
            apgcode: (population == 0).then(|| "xs0_0".to_owned()),
            spellings: vec![],
            watched,
            hint: None,
            growth: None,
            becomes: None,
            measures: None,
        }
    }

    /// Takes in the changes of one whole period.
    pub(super) fn with_activity(self, activity: Activity) -> Self {
        Self { measures: self.motion.map(|motion| activity.measures(motion)), ..self }
    }

    pub(super) fn add_phase(
        &mut self,
        cells: impl Iterator<Item = StateCell>,
        time: u64,
        speller: &ApgcodeEncoder,
    ) {
        let Some(spelling) = speller.spell_at(cells, time) else { return };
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
/// It looks for periods of up to 20,000 generations, or fewer once 10,000 cells are alive or
/// it has done a few seconds' work. A gun, rake or puffer is unsettled, and has a
/// [`growth`](Identity::growth). So is a pattern that only repeats later, and it has a
/// [`becomes`](Identity::becomes).
pub fn identify(pattern: &Pattern, rule: &Rule) -> Result<Identity, Limit> {
    finish(async |cx| identify_async(pattern, rule, Options::default(), cx).await)
}

/// [`identify`], in slices.
pub async fn identify_async(
    pattern: &Pattern,
    rule: &Rule,
    options: Options,
    cx: &JobContext,
) -> Result<Identity, Limit> {
    let (pattern, rule) = &rule.for_analysis(pattern);
    let memory = Memory::new(options.memory_mib);
    let mut effort = Effort::milliseconds(SEARCH_MILLISECONDS);
    let mut identity = examine(pattern, rule, &options, &mut effort, cx)
        .await
        .map_err(|limit| memory.restate(limit))?;
    let grid = rule.grid();
    if identity.kind() == Kind::Unsettled && grid.is_bounded() && !grid.wraps() {
        // Rows of 0s and 1s that were cropped to the pattern leave it no room.
        let (inside, endless) = (pattern.cropped(grid.area()), rule.with_grid(Grid::ENDLESS));
        let mut effort = Effort::milliseconds(SEARCH_MILLISECONDS / 4);
        let freed = examine(&inside, &endless, &options, &mut effort, cx).await;
        let motion = freed.ok().and_then(|freed| freed.motion);
        identity.hint =
            motion.map(|motion| Hint::Edges { rule: endless.to_string(), period: motion.period });
    }
    Ok(identity)
}

async fn examine(
    pattern: &Pattern,
    rule: &Rule,
    options: &Options,
    effort: &mut Effort,
    cx: &JobContext,
) -> Result<Identity, Limit> {
    let memory = Memory::new(options.memory_mib).less(pattern.working_bytes())?;
    let mut simulation = Simulation::with_options(pattern, rule, memory.for_engine(options, 2))?;
    let start = simulation.pattern();
    let mut populations = Populations::default();
    let found = find_repeat(&mut simulation, &start, &mut populations, effort, memory, cx).await?;
    if let Some(Repeat { motion, from: 0 }) = found {
        return describe(&mut simulation, motion, cx).await;
    }
    let mut identity = Identity::unsettled(start.population(), simulation.generation() as u64);
    identity.add_phase(StateCell::all(&start), 0, &ApgcodeEncoder::new(rule));
    if let Some(Repeat { motion, from }) = found {
        go_to_first_repeat(&mut simulation, &start, from.into(), motion.period, memory, cx).await?;
        let after = simulation.generation() as u64;
        let end = match simulation.occupied() {
            0 => Identity::unsettled(0, 0),
            _ => describe(&mut simulation, motion, cx).await?,
        };
        identity.becomes = Some(Box::new(Becomes { after, identity: end }));
    } else {
        // What is left of the search's time goes to a large gun, whose period shows late.
        let is_whole = populations.extend(&mut simulation, effort, cx).await.is_ok();
        effort.renew(if is_whole { GROWTH_MILLISECONDS } else { 0 });
        let engine = find_engine(&mut simulation, &populations, effort, memory, cx).await;
        identity.growth = engine.ok().flatten().map(|engine| engine.growth);
    }
    Ok(identity)
}

/// The object that is on the simulation's board, and repeats with `motion`.
async fn describe(
    simulation: &mut Simulation,
    motion: Motion,
    cx: &JobContext,
) -> Result<Identity, Limit> {
    let rule = &simulation.rule().at(simulation.generation());
    let (population, speller) = (simulation.occupied(), ApgcodeEncoder::new(rule));
    let mut identity = Identity::repeating(motion, population);
    let mut spelling = Effort::milliseconds(SPELLING_MILLISECONDS);
    let is_measured = population.saturating_mul(motion.period.into()) <= MAX_MEASURED_CELLS;
    let mut activity = is_measured.then(|| Activity::new(simulation.pattern()));
    for time in 0..motion.period {
        let Statistics { population, bounds, .. } = simulation.statistics();
        // Any phase that Catagolue would spell may decide the apgcode. The rest serve only names.
        let may_decide = rule.grid().is_torus() || bounds.is_some_and(is_catalogued);
        if population <= MAX_SPELLED_CELLS as u128 && (may_decide || !spelling.is_spent()) {
            identity.add_phase(StateCell::all(&simulation.pattern()), time, &speller);
            spelling.spend(population as u64 * SPELLING_NANOSECONDS_PER_CELL);
        }
        Effort::milliseconds(u64::MAX).advance(simulation, 1, cx).await?;
        activity.iter_mut().for_each(|activity| activity.add(simulation.pattern()));
        cx.yield_now().await;
    }
    Ok(activity.into_iter().fold(identity, Identity::with_activity))
}

/// A board of a run that has come back.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub motion: Motion,
    /// Its generation. That is 0 if the start came back, and otherwise may not be the earliest.
    pub from: u64,
}

pub(super) async fn find_repeat(
    simulation: &mut Simulation,
    start: &Pattern,
    populations: &mut Populations,
    effort: &mut Effort,
    memory: Memory,
    cx: &JobContext,
) -> Result<Option<Repeat>, Limit> {
    let (rule, grid) = (simulation.rule().clone(), simulation.rule().grid());
    let (mut work, start_bytes) = (0u128, start.memory_bytes());
    // A comparison takes about a nanosecond for each byte of the pattern.
    let comparison = start_bytes as u64;
    // There are the checkpoint, the board and its moved copy.
    let memory = memory.less(2 * start_bytes)?;
    // A pattern that falls into a cycle without its start in it will never come back. Brent's
    // method notices that with one checkpoint, moved at each power of two.
    let (mut checkpoint, mut checkpoint_time) = (start.clone(), 0);
    for time in (1..=MAX_PERIOD).take_while(|_| !start.is_empty()) {
        if !effort.advance(simulation, 1, cx).await? {
            break;
        }
        let population = simulation.occupied();
        populations.push(population);
        let mut board = |cost: u64| {
            effort.spend(cost);
            simulation.pattern_within(memory)
        };
        let cost = match grid.is_torus() && population <= MAX_UNWRAPPED_CELLS {
            true => population as u64 * UNWRAPPING_NANOSECONDS_PER_CELL,
            false => comparison,
        };
        let later = (checkpoint_time > 0).then_some((&checkpoint, checkpoint_time));
        for (earlier, from) in [(start, 0)].into_iter().chain(later) {
            let period = time - from;
            if population == earlier.population()
                && let Some((dx, dy)) = displacement(earlier, &board(cost)?, period, &rule)?
            {
                return Ok(Some(Repeat { motion: Motion { period, dx, dy }, from }));
            }
        }
        work = work.saturating_add(population);
        if work > MAX_CELL_GENERATIONS && time >= MIN_GENERATIONS {
            break;
        }
        if time.is_power_of_two() {
            (checkpoint, checkpoint_time) = (board(0)?, time);
        }
        let by_work =
            (work as f32 / MAX_CELL_GENERATIONS as f32).min(time as f32 / MIN_GENERATIONS as f32);
        cx.report(by_work.max(time as f32 / MAX_PERIOD as f32).max(effort.share_spent()));
        cx.yield_now().await;
    }
    Ok(None)
}

/// How far `start` has moved to become `now`, if that is all that has happened to it.
pub(super) fn displacement(
    start: &Pattern,
    now: &Pattern,
    generations: u64,
    rule: &Rule,
) -> Result<Option<(i64, i64)>, Limit> {
    let in_step = |shift| Some(shift).filter(|&shift| is_in_step(rule, generations, shift));
    if start == now {
        return Ok(in_step((0, 0)));
    }
    if rule.grid().is_torus() && start.population() <= MAX_UNWRAPPED_CELLS {
        return Ok(shift_between(
            &sorted(StateCell::all(start)),
            &sorted(StateCell::all(now)),
            generations,
            rule,
        ));
    }
    let (Some(from), Some(to)) = (start.bounds(), now.bounds()) else { return Ok(None) };
    if from == to || (from.width(), from.height()) != (to.width(), to.height()) {
        return Ok(None);
    }
    let (from, to) = (from.top_left(), to.top_left());
    Ok((start.moved_to(to)? == *now).then(|| (to.x - from.x, to.y - from.y)).and_then(in_step))
}

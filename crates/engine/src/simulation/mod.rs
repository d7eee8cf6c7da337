//! An engine with its rule, generation and statistics: what the game and the command line drive.

mod pastes;

use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::engine::{Engine, Status, build};
use crate::frozen::{Cells, Frozen};
use crate::paste::Paste;
use crate::raster::Raster;
use crate::{
    Budget, EngineKind, Halt, Limit, Memory, Options, Pattern, Progress, Rect, Rule, Scene,
    Turnover,
};

/// The generation after `pattern`, and its statistics.
pub fn step(pattern: &Pattern, rule: &Rule) -> Result<(Pattern, Statistics), Limit> {
    let mut simulation = Simulation::new(pattern, rule)?;
    simulation.run(1)?;
    Ok((simulation.pattern(), simulation.statistics()))
}

/// The state of a simulation in numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The current generation.
    pub generation: u128,
    /// The number of live cells, as [`Rule::population_of`] counts them.
    pub population: u128,
    /// The smallest rectangle around the cells that are not in state 0.
    pub bounds: Option<Rect>,
    /// The changes that made this generation, if it was reached by a step of one.
    pub last: Option<Turnover>,
    /// The changes in all the generations after `totals_since`.
    pub totals: Turnover,
    /// Where the totals start. A step of more than one generation skips some, and restarts them.
    pub totals_since: u128,
}

/// A board that moves through time. Cells outside the rule's grid are dropped, and a state that
/// the rule lacks becomes 1.
///
/// ```
/// use vivarium_engine::{Pattern, Rule, Simulation};
///
/// let r_pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
/// let mut simulation = Simulation::new(&r_pentomino, &Rule::life())?;
/// simulation.run(1103)?;
///
/// assert_eq!(simulation.statistics().population, 116);
/// # Ok::<(), vivarium_engine::Limit>(())
/// ```
pub struct Simulation {
    /// Reading fills the engine's caches.
    cells: Mutex<Cells>,
    rule: Rule,
    options: Options,
    generation: u128,
    last: Option<Turnover>,
    totals: Turnover,
    totals_since: u128,
    watching_work: bool,
    pastes: Vec<Paste>,
    /// The generations that the caller has said are to come.
    expected: u128,
}

/// All of a simulation but its cells, rule and pastes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Particulars {
    options: Options,
    generation: u128,
    population: u128,
    turnover: (Option<Turnover>, Turnover, u128),
    watching_work: bool,
    status: Status,
}

impl Simulation {
    /// A simulation at generation 0, with the default options.
    pub fn new(pattern: &Pattern, rule: &Rule) -> Result<Self, Limit> {
        Self::with_options(pattern, rule, Options::default())
    }

    /// A simulation at generation 0.
    pub fn with_options(pattern: &Pattern, rule: &Rule, options: Options) -> Result<Self, Limit> {
        Self::starting_at(0, pattern, rule, options)
    }

    /// A simulation at the scene's generation. Cells that its script pastes arrive as it runs.
    pub fn from_scene(scene: &Scene, options: Options) -> Result<Self, Limit> {
        let plain = Self::starting_at(scene.generation, &scene.pattern, &scene.rule, options)?;
        Ok(Self { pastes: scene.script.pastes.clone(), ..plain })
    }

    /// Moves on by `generations`, however long that takes.
    pub fn run(&mut self, generations: u128) -> Result<(), Limit> {
        match self.advance(generations, Budget::unlimited()).halt {
            Some(Halt::Limit(limit)) => Err(limit),
            _ => Ok(()),
        }
    }

    /// Like `advance`, by the rule alone.
    fn evolve(&mut self, generations: u128, budget: Budget) -> Progress {
        let halted = |halt| Progress { generations: 0, halt: Some(halt) };
        match generations {
            0 => Progress { generations, halt: None },
            1 if self.generation < u128::MAX => self.step(budget).map_or_else(halted, |turnover| {
                self.generation += 1;
                self.last = Some(turnover);
                self.totals.births = self.totals.births.saturating_add(turnover.births);
                self.totals.deaths = self.totals.deaths.saturating_add(turnover.deaths);
                Progress { generations, halt: None }
            }),
            _ => self.skip(generations, budget),
        }
    }

    /// Takes one step. An engine counts every cell that is not 0, so marks are counted here.
    fn step(&mut self, budget: Budget) -> Result<Turnover, Halt> {
        if !self.rule.has_marks() {
            return self.engine().map_err(Halt::Limit)?.step(budget);
        }
        let before = self.pattern();
        self.engine().map_err(Halt::Limit)?.advance(1, budget).halt.map_or(Ok(()), Err)?;
        let after = self.pattern();
        let flipped = self.rule.live_cells(&before.symmetric_difference(&after));
        let births = after.intersection(&flipped).odd_population();
        Ok(Turnover { births, deaths: flipped.population() - births })
    }

    /// The current generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The live cells. It costs what has changed since the last call.
    pub fn pattern(&self) -> Pattern {
        self.cells().view().snapshot()
    }

    /// Replaces the live cells and stays at this generation.
    pub fn set_pattern(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        let pattern = self.rule.fit(pattern);
        match &mut *self.cells() {
            Cells::Running(engine) => engine.load(&pattern)?,
            Cells::Frozen(frozen) => {
                (frozen.population, frozen.pattern) = (self.rule.population_of(&pattern), pattern)
            }
        }
        Ok(())
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Changes the rule from this generation on. Marks and dying cells that it has no use for go.
    pub fn set_rule(&mut self, rule: &Rule) -> Result<(), Limit> {
        let pattern = self.pattern();
        self.rebuild(
            &self.rule.convert(&pattern, rule),
            rule,
            self.options.clone(),
            self.generation,
        )
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the engine or its limits. If that fails, the old engine carries on.
    pub fn set_options(&mut self, options: Options) -> Result<(), Limit> {
        let pattern = self.pattern();
        self.rebuild(&pattern, &self.rule.clone(), options, self.generation)
    }

    /// The state in numbers.
    pub fn statistics(&self) -> Statistics {
        Statistics {
            generation: self.generation,
            population: self.population(),
            bounds: self.bounds(),
            last: self.last,
            totals: self.totals,
            totals_since: self.totals_since,
        }
    }

    fn rebuild(
        &mut self,
        pattern: &Pattern,
        rule: &Rule,
        options: Options,
        generation: u128,
    ) -> Result<(), Limit> {
        self.install(build(&rule.fit(pattern), &rule.at(generation), &options)?);
        (self.rule, self.options) = (rule.clone(), options);
        Ok(())
    }

    fn cells(&self) -> MutexGuard<'_, Cells> {
        self.cells.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn cells_mut(&mut self) -> &mut Cells {
        self.cells.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn install(&mut self, mut engine: Box<dyn Engine>) {
        engine.watch_work(self.watching_work);
        *self.cells_mut() = Cells::Running(engine);
    }

    /// The engine. A frozen board is first loaded into its spare one, or else into a new one.
    fn engine(&mut self) -> Result<&mut dyn Engine, Limit> {
        if let Cells::Frozen(frozen) = self.cells_mut() {
            let (pattern, spare) = (frozen.pattern.clone(), frozen.spare.take());
            let rule = self.rule.at(self.generation);
            self.install(match spare.filter(|(_, its_rule)| *its_rule == rule) {
                Some((mut engine, _)) => engine.load(&pattern).map(|()| engine)?,
                None => build(&pattern, &rule, &self.options)?,
            });
        }
        let Cells::Running(engine) = self.cells_mut() else {
            unreachable!("it was just installed")
        };
        Ok(&mut **engine)
    }

    /// Notes a generation that was not reached one step at a time.
    fn arrive_at(&mut self, generation: u128) {
        (self.generation, self.totals_since) = (generation, generation);
        (self.last, self.totals) = (None, Turnover::default());
    }
}

// What Vivarium's own crates need of a simulation.
#[doc(hidden)]
impl Simulation {
    /// A simulation at any generation.
    pub fn starting_at(
        generation: u128,
        pattern: &Pattern,
        rule: &Rule,
        options: Options,
    ) -> Result<Self, Limit> {
        Ok(Self {
            cells: Cells::Running(build(&rule.fit(pattern), &rule.at(generation), &options)?)
                .into(),
            rule: rule.clone(),
            options,
            generation,
            last: None,
            totals: Turnover::default(),
            totals_since: generation,
            watching_work: false,
            pastes: Vec::new(),
            expected: 0,
        })
    }

    /// Like `advance`, but it never counts births and deaths.
    pub fn skip(&mut self, generations: u128, budget: Budget) -> Progress {
        if self.generation.checked_add(generations).is_none() {
            return Progress { generations: 0, halt: Some(Halt::Limit(Limit::Generations)) };
        }
        let progress = match self.engine() {
            Ok(engine) => engine.advance(generations, budget),
            Err(limit) => Progress { generations: 0, halt: Some(Halt::Limit(limit)) },
        };
        if progress.generations > 0 {
            self.arrive_at(self.generation + progress.generations);
        }
        progress
    }

    /// The live cells, if they fit in `memory` beside the engine.
    pub fn pattern_within(&self, memory: Memory) -> Result<Pattern, Limit> {
        let memory = self.beside(memory)?;
        self.cells().view().snapshot_within(memory.free()).ok_or(memory.exceeded())
    }

    /// What the engine leaves of `memory`.
    pub fn beside(&self, memory: Memory) -> Result<Memory, Limit> {
        memory.less(self.memory_bytes() / 9 * 8)
    }

    /// The changes that made this generation, if it was reached by a step of one.
    pub fn turnover(&self) -> Option<Turnover> {
        self.last
    }

    /// The number of cells that are not in state 0.
    pub fn occupied(&self) -> u128 {
        self.cells().view().population()
    }

    /// The engine's work so far, in nanoseconds on one core of a typical machine.
    pub fn cost(&self) -> u64 {
        self.cells().status().cost
    }

    /// Jumps to another board, rule and generation, or stays as it was.
    pub fn restore(
        &mut self,
        pattern: &Pattern,
        rule: &Rule,
        generation: u128,
    ) -> Result<(), Limit> {
        if *rule == self.rule && rule.at(generation) == rule.at(self.generation) {
            self.set_pattern(pattern)?;
        } else {
            self.rebuild(pattern, rule, self.options.clone(), generation)?;
        }
        self.arrive_at(generation);
        Ok(())
    }

    /// Like `restore`, for another board altogether, which an engine has to accept at once.
    pub fn load(&mut self, pattern: &Pattern, rule: &Rule, generation: u128) -> Result<(), Limit> {
        if !self.is_frozen() {
            return self.restore(pattern, rule, generation);
        }
        self.rebuild(pattern, rule, self.options.clone(), generation)?;
        self.arrive_at(generation);
        Ok(())
    }

    /// A copy with no engine. It gets one when it steps.
    pub fn frozen(&self) -> Self {
        let (pattern, population) = (self.pattern(), self.population());
        let work = if self.watching_work { self.work() } else { Pattern::new() };
        let frozen =
            Frozen { pattern, work, population, status: self.cells().status(), spare: None };
        let (rule, options, pastes) =
            (self.rule.clone(), self.options.clone(), self.pastes.clone());
        Self { cells: Cells::Frozen(frozen.into()).into(), rule, options, pastes, ..*self }
    }

    pub(crate) fn particulars(&self) -> Particulars {
        let population = self.population();
        Particulars {
            options: self.options.clone(),
            generation: self.generation,
            population,
            turnover: (self.last, self.totals, self.totals_since),
            watching_work: self.watching_work,
            status: self.cells().status(),
        }
    }

    /// A frozen simulation.
    pub(crate) fn from_particulars(
        particulars: Particulars,
        pattern: Pattern,
        work: Pattern,
        rule: Rule,
        pastes: Vec<Paste>,
    ) -> Self {
        let Particulars { options, generation, population, turnover, watching_work, status } =
            particulars;
        let (last, totals, totals_since) = turnover;
        let cells =
            Cells::Frozen(Frozen { pattern, work, population, status, spare: None }.into()).into();
        Self {
            cells,
            rule,
            options,
            generation,
            last,
            totals,
            totals_since,
            watching_work,
            pastes,
            expected: 0,
        }
    }

    /// Whether it has no engine.
    pub fn is_frozen(&self) -> bool {
        matches!(*self.cells(), Cells::Frozen(_))
    }

    /// Keeps the engine of `other` for its next step, if it is frozen and that engine will do.
    pub fn reuse_engine(&mut self, other: Self) {
        let (is_same_time, rule) = (other.generation == self.generation, self.rule.clone());
        if other.options == self.options
            && let Cells::Frozen(frozen) = self.cells_mut()
            && let Ok(Cells::Running(mut engine)) = other.cells.into_inner()
        {
            // Loading the board again would drop the step that is under way.
            if is_same_time && other.rule == rule && engine.view().snapshot() == frozen.pattern {
                return self.install(engine);
            }
            frozen.spare = Some((engine, other.rule.at(other.generation)));
        }
    }

    pub(crate) fn pastes(&self) -> &[Paste] {
        &self.pastes
    }

    /// Sets the pastes that are made from now on.
    pub fn set_pastes(&mut self, pastes: &[Paste]) {
        self.pastes = pastes.to_vec();
    }

    /// Tells the engine that the board is being shown, and how many generations are to come.
    pub fn expect(&mut self, generations: u128) {
        self.expected = generations;
        // A limit will be met again by the step that follows.
        if let Ok(engine) = self.engine() {
            engine.expect(generations);
        }
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        match &mut *self.cells() {
            Cells::Frozen(frozen) => frozen.population,
            cells if self.rule.has_marks() => cells.view().snapshot().odd_population(),
            cells => cells.view().population(),
        }
    }

    /// The smallest rectangle around the cells that are not in state 0.
    pub fn bounds(&self) -> Option<Rect> {
        self.cells().view().bounds()
    }

    /// The cells in `area`. For a small one, that may cost far less than the whole pattern.
    pub fn part(&self, area: Rect) -> Pattern {
        self.cells().view().part(area)
    }

    /// Fills `raster` with `area` at `scale`.
    pub fn paint(&self, raster: &mut Raster, area: Rect, scale: u32) {
        raster.reset(area, scale);
        self.cells().view().paint(raster);
    }

    /// The engine that is stepping: for `auto`, its current choice.
    pub fn engine_at_work(&self) -> EngineKind {
        self.cells().status().kind
    }

    /// The engine's heap memory.
    pub fn memory_bytes(&self) -> usize {
        self.cells().status().memory_bytes
    }

    /// How many cells the engine has examined, repeats included.
    pub fn cells_examined(&self) -> u128 {
        self.cells().status().cells_examined
    }

    /// Whether work is watched.
    pub fn is_watching_work(&self) -> bool {
        self.watching_work
    }

    /// Starts or stops recording which cells each step examines.
    pub fn watch_work(&mut self, on: bool) {
        self.watching_work = on;
        if let Cells::Running(engine) = self.cells_mut() {
            engine.watch_work(on);
        }
    }

    /// The cells examined in the last step, while work is watched.
    pub fn work(&self) -> Pattern {
        self.cells().view().work()
    }
}

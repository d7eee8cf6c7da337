//! A simulation that is run within an [`Effort`].

use vivarium_engine::job::{JobContext, one_slice};
use vivarium_engine::{EngineKind, Halt, Limit, Memory, Options, Pattern, Rule, Simulation};

use super::effort::Effort;
use super::populations::Populations;

/// For a pattern that is too small to gain from threads or from HashLife.
pub const SMALL: Options = Options { engine: EngineKind::Tiles, threads: 1, memory_mib: 256 };

/// The simulation that was `kept`, or else a new one with these options, with a pattern at a generation.
pub(super) fn restored(
    kept: Option<Simulation>,
    (generation, pattern): (u128, &Pattern),
    rule: &Rule,
    options: Options,
) -> Result<Simulation, Limit> {
    match kept {
        Some(mut kept) => kept.restore(pattern, rule, generation).map(|()| kept),
        None => Simulation::starting_at(generation, pattern, rule, options),
    }
}

pub(super) struct Run<'a> {
    pub simulation: Simulation,
    pub effort: Effort,
    /// Those of the generations that were watched.
    pub populations: Populations,
    /// For the boards that are read.
    pub memory: Memory,
    pub cx: &'a JobContext,
    /// How much of the simulation's cost has been charged to the effort.
    charged: u64,
}

impl<'a> Run<'a> {
    pub fn new(simulation: Simulation, effort: Effort, memory: Memory, cx: &'a JobContext) -> Self {
        Self { simulation, effort, populations: Populations::default(), memory, cx, charged: 0 }
    }

    /// Like `new`, for a simulation whose earlier work is not to be charged.
    pub fn resumed(
        simulation: Simulation,
        effort: Effort,
        memory: Memory,
        cx: &'a JobContext,
    ) -> Self {
        Self { charged: simulation.cost(), ..Self::new(simulation, effort, memory, cx) }
    }

    pub fn small(
        cells: &Pattern,
        rule: &Rule,
        effort: Effort,
        cx: &'a JobContext,
    ) -> Result<Self, Limit> {
        let simulation = Simulation::with_options(cells, rule, SMALL)?;
        Ok(Self::new(simulation, effort, Memory::new(SMALL.memory_mib), cx))
    }

    /// The rule for running cells that are taken from the board now.
    pub fn rule_now(&self) -> Rule {
        self.simulation.rule().at(self.simulation.generation())
    }

    pub fn board(&mut self) -> Result<Pattern, Limit> {
        self.simulation.pattern_within(self.memory)
    }

    /// Goes to another board and generation.
    pub fn restore(&mut self, board: &Pattern, generation: u128) -> Result<(), Limit> {
        let rule = self.simulation.rule().clone();
        self.rebuild(|simulation| simulation.restore(board, &rule, generation))
    }

    /// Changes the engine. If that fails, the old one carries on.
    pub fn set_engine(&mut self, engine: EngineKind) -> Result<(), Limit> {
        let options = Options { engine, ..self.simulation.options().clone() };
        self.rebuild(|simulation| simulation.set_options(options))
    }

    /// Makes a change after which the simulation may count its cost from 0.
    fn rebuild<T>(&mut self, change: impl FnOnce(&mut Simulation) -> T) -> T {
        self.charge();
        let result = change(&mut self.simulation);
        self.charged = self.simulation.cost();
        result
    }

    /// Advances while the effort lasts, and says whether it got all the way. Whatever the simulation
    /// has done since the last call is charged too.
    pub async fn advance(&mut self, mut generations: u128) -> Result<bool, Limit> {
        self.charge();
        while generations > 0 && !self.effort.is_spent() {
            let progress = one_slice(|budget| self.simulation.skip(generations, budget));
            self.charge();
            generations -= progress.generations;
            match progress.halt {
                None => {}
                Some(Halt::Limit(limit)) => return Err(limit),
                Some(Halt::OutOfTime) => self.cx.yield_now().await,
            }
        }
        Ok(generations == 0)
    }

    pub async fn board_after(&mut self, generations: u64) -> Result<Option<Pattern>, Limit> {
        self.advance(generations.into()).await?.then(|| self.board()).transpose()
    }

    /// Like [`Run::advance`], and records each generation's population.
    pub async fn watch(&mut self, generations: u128) -> Result<bool, Limit> {
        for _ in 0..generations {
            if !self.advance(1).await? {
                return Ok(false);
            }
            self.populations.push(self.simulation.occupied());
            self.cx.yield_now().await;
        }
        Ok(true)
    }

    /// Adds to `envelope` the cells that are alive in any of the next generations.
    pub async fn trace(&mut self, envelope: &mut Pattern, generations: u64) -> Result<(), Limit> {
        for _ in 0..generations {
            let Some(board) = self.board_after(1).await? else { break };
            *envelope = envelope.union(&board);
            self.cx.yield_now().await;
        }
        Ok(())
    }

    fn charge(&mut self) {
        let before = std::mem::replace(&mut self.charged, self.simulation.cost());
        self.effort.spend(self.charged - before);
    }
}

//! The options that choose an engine and say how much of the machine it may use.

use clap::Args;
use vivarium_engine::{EngineKind, Memory, Options, Pattern, Scene, Simulation};

use super::number::grouped;
use super::output::Failure;
use super::progress;

#[derive(Args)]
pub struct Machine {
    /// The algorithm; they all give the same cells
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = engine_named)]
    engine: EngineKind,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Args)]
pub struct Resources {
    /// The most threads to use, or 0 for one a core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,
    /// The most memory for reading, running, analysing and writing
    #[arg(long, value_name = "MIB", default_value_t = Options::default().memory_mib)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1 << 30))]
    memory: u64,
}

fn engine_named(name: &str) -> Result<EngineKind, String> {
    let names: Vec<_> = EngineKind::ALL.iter().map(|kind| kind.name()).collect();
    EngineKind::from_name(name).ok_or_else(|| format!("the engines are {}", names.join(", ")))
}

impl Default for Machine {
    fn default() -> Self {
        let Options { engine, threads, memory_mib } = Options::default();
        Self { engine, resources: Resources { threads, memory: memory_mib } }
    }
}

impl Machine {
    /// Runs a scene on, with the memory that its pattern leaves. The scene gets the new cells if it
    /// `keeps_cells`, and is otherwise left with none.
    pub fn advance(
        &self,
        scene: &mut Scene,
        generations: u128,
        keeps_cells: bool,
    ) -> Result<Simulation, Failure> {
        let memory = self.memory().less(scene.pattern.working_bytes())?;
        let options = memory.for_engine(&self.options(), if keeps_cells { 3 } else { 4 });
        let mut simulation =
            Simulation::from_scene(scene, options).map_err(|limit| memory.restate(limit))?;
        scene.pattern = Pattern::new();
        progress::advance(&mut simulation, generations).map_err(|limit| {
            let generation = grouped(simulation.generation());
            format!("stopped at generation {generation}: {}", memory.restate(limit))
        })?;
        (scene.rule, scene.generation) = (simulation.rule().clone(), simulation.generation());
        if keeps_cells {
            scene.pattern = simulation.pattern_within(memory)?;
        }
        Ok(simulation)
    }

    pub fn memory(&self) -> Memory {
        self.resources.memory()
    }

    pub fn options(&self) -> Options {
        Options { engine: self.engine, ..self.resources.options() }
    }
}

impl Resources {
    pub fn memory(&self) -> Memory {
        Memory::new(self.memory)
    }

    pub fn options(&self) -> Options {
        Options { threads: self.threads, memory_mib: self.memory, ..Options::default() }
    }
}

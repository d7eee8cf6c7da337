//! The options that choose an engine and say how much of the machine it may use.

use clap::Args;

use crate::life::{EngineKind, Options};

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
    /// The most memory for cells and caches
    #[arg(long, value_name = "MIB", default_value_t = Options::default().memory_mib)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1 << 30))]
    memory: u64,
}

fn engine_named(name: &str) -> Result<EngineKind, String> {
    let names: Vec<_> = EngineKind::ALL.iter().map(|kind| kind.name()).collect();
    EngineKind::from_name(name).ok_or_else(|| format!("the engines are {}", names.join(", ")))
}

impl Machine {
    pub fn options(&self) -> Options {
        Options { engine: self.engine, ..self.resources.options() }
    }
}

impl Resources {
    pub fn options(&self) -> Options {
        Options { threads: self.threads, memory_mib: self.memory, ..Options::default() }
    }
}

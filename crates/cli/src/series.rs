//! `vivarium-cli series`: a run in numbers, as CSV.

use std::io::{self, IsTerminal};
use std::num::NonZeroU128;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use vivarium_analysis::series::{self, Columns, pasted_states, sampled};
use vivarium_engine::job::finish;
use vivarium_engine::{JobContext, Limit, Memory, Scene, parse_generations};
use vivarium_formats::Csv;

use super::input::Input;
use super::machine::Machine;
use super::number::{grouped, step};
use super::output::{self, Failure};
use super::progress;

/// Rows are printed together once there are this many bytes of them, or after this long.
const BATCH_BYTES: usize = 1 << 15;
const BATCH_TIME: Duration = Duration::from_millis(100);

/// Print each generation's population, births, deaths, bounding box and states, as CSV
///
/// To keep it in a file, add `> table.csv`.
#[derive(Args)]
pub struct Series {
    #[command(flatten)]
    input: Input,
    /// More patterns, read with the same options; the third column then names each
    #[arg(value_name = "INPUT")]
    others: Vec<PathBuf>,
    /// How many generations to add: 1000, 1,000, 1e6 or 2^40
    #[arg(short, long, value_name = "N", value_parser = parse_generations)]
    generations: u128,
    /// Print only every Kth row, and the last; births and deaths are still those of one generation
    #[arg(long, value_name = "K", default_value = "1", value_parser = step)]
    step: NonZeroU128,
    #[command(flatten)]
    machine: Machine,
}

impl Series {
    pub fn run(self) -> Result<(), Failure> {
        // The headings depend on every input, so all are read before anything is printed.
        let (mut memory, mut scenes) = (self.machine.memory(), Vec::new());
        let others = Vec::from_iter(self.others.iter().map(|it| self.input.with_same_options(it)));
        for input in [&self.input].into_iter().chain(&others) {
            let scene = input.scene(memory)?;
            scene.generation.checked_add(self.generations).ok_or(Limit::Generations)?;
            memory = memory.less(scene.pattern.working_bytes())?;
            scenes.push((input.label(), scene));
        }
        let states = |scene: &Scene| scene.rule.states().max(pasted_states(&scene.script.pastes));
        let states = scenes.iter().map(|(_, scene)| states(scene)).max().unwrap_or(2);
        let columns = Columns { has_names: scenes.len() > 1, states };
        let mut csv = Csv::default();
        columns.write_headings(&mut csv);
        for (label, scene) in &scenes {
            // Copies of one pattern often share its name, which would not tell their rows apart.
            let namesakes = scenes.iter().filter(|(_, other)| other.name == scene.name).count();
            let name = if scene.name.is_empty() || namesakes > 1 { label } else { &scene.name };
            let work = async |cx: &_| self.print(scene, name, columns, &mut csv, memory, cx).await;
            // A bar would be drawn among the rows.
            let outcome = match io::stdout().is_terminal() {
                true => finish(work),
                false => progress::with_bar("Running", work),
            };
            let is_open = output::stream(&csv.take())?;
            if !(outcome.map_err(|cause| format!("{label}: {cause}"))? && is_open) {
                break;
            }
        }
        Ok(())
    }

    /// Prints a scene's rows, but for the last few, which stay in `csv`. Says whether standard
    /// output is still open.
    async fn print(
        &self,
        scene: &Scene,
        name: &str,
        columns: Columns,
        csv: &mut Csv,
        memory: Memory,
        cx: &JobContext,
    ) -> Result<bool, Failure> {
        // States are counted in a copy of the cells, which needs room too.
        let quarters = if columns.states > 2 { 3 } else { 4 };
        let options = memory.for_engine(&self.machine.options(), quarters);
        let mut series = series::Series::new(scene, options).map_err(|it| memory.restate(it))?;
        let mut printed_at = None::<Instant>;
        for offset in sampled(self.generations, self.step) {
            let row = series.row_at(scene.generation + offset, cx).await.map_err(|limit| {
                let generation = grouped(series.generation());
                format!("stopped at generation {generation}: {}", memory.restate(limit))
            })?;
            columns.write(csv, &row, name);
            let is_due = printed_at.is_none_or(|time| time.elapsed() >= BATCH_TIME);
            if is_due || csv.waiting_bytes() >= BATCH_BYTES {
                if !output::stream(&csv.take())? {
                    return Ok(false);
                }
                printed_at = Some(Instant::now());
                cx.report(offset as f32 / self.generations.max(1) as f32);
            }
        }
        Ok(true)
    }
}

//! `vivarium-cli run`: advances a pattern, and converts between formats.

use clap::Args;
use serde_json::json;
use vivarium_engine::{Rect, Scene, parse_generations};

use super::input::Input;
use super::machine::Machine;
use super::number::grouped;
use super::output::{self, Failure};
use super::pattern_file::SaveAs;

/// Advance a pattern, report on it, and save it in any format
#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    input: Input,
    /// How many generations to add: 1000, 1,000, 1e6 or 2^40
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_generations)]
    generations: u128,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    save_as: SaveAs,
    /// Report in JSON
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(self) -> Result<(), Failure> {
        let memory = self.machine.memory();
        let file = self.save_as.file(memory)?;
        let opened = self.input.opened(memory)?;
        file.iter().try_for_each(|file| file.check_input(&self.input, &opened))?;
        let mut scene = opened.scene;
        let mut statistics = None;
        // Converting needs no engine, so it works on a pattern that none could hold.
        if self.generations > 0 {
            let keeps_cells = file.is_some() || scene.rule.states() > 2;
            let simulation = self.machine.advance(&mut scene, self.generations, keeps_cells)?;
            statistics = (!keeps_cells).then(|| simulation.statistics());
            // The camera and the stated behaviour belonged to the generation that was read.
            (scene.camera, scene.behaviour) = (None, None);
            if file.is_none() {
                // The process is about to end, and freeing a large engine takes time.
                std::mem::forget(simulation);
            }
        }
        file.iter().try_for_each(|file| file.write(&scene))?;
        let (population, bounds) = match statistics {
            Some(statistics) => (statistics.population, statistics.bounds),
            None => (scene.rule.population_of(&scene.pattern), scene.pattern.bounds()),
        };
        let report = if self.json { json_report } else { text_report };
        output::print(report(&scene, population, bounds))
    }
}

fn json_report(scene: &Scene, population: u128, bounds: Option<Rect>) -> String {
    let Scene { generation, rule, pattern, .. } = scene;
    let mut report = json!({
        "generation": generation.to_string(),
        "population": population.to_string(),
        "rule": rule.to_string(),
        "bounds": bounds.map(output::bounds_json),
    });
    if rule.states() > 2 {
        let counts = pattern.state_counts().into_iter();
        report["states"] =
            counts.map(|(state, count)| (state.to_string(), count.to_string())).collect();
    }
    report.to_string()
}

fn text_report(scene: &Scene, population: u128, bounds: Option<Rect>) -> String {
    let Scene { generation, rule, pattern, .. } = scene;
    let bounds = bounds.map_or("none".to_owned(), |bounds| {
        let (corner, width, height) = (bounds.top_left(), bounds.width(), bounds.height());
        format!("{} × {} from ({}, {})", grouped(width), grouped(height), corner.x, corner.y)
    });
    let (generation, population) = (grouped(*generation), grouped(population));
    let mut report = format!(
        "Generation  {generation}\nPopulation  {population}\nRule        {rule}\nBounds      {bounds}"
    );
    for (state, count) in pattern.state_counts().into_iter().filter(|_| rule.states() > 2) {
        report += &format!("\nState {state:<6}{}", grouped(count));
    }
    report
}

//! `vivarium-cli run`: advances a pattern, and converts between formats.

use clap::Args;
use serde_json::json;

use super::Failure;
use super::input::Input;
use super::machine::Machine;
use super::number::grouped;
use super::output::{self, PatternFile};
use crate::life::{Rect, Rule, parse_generations};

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
    /// Save the result as .ron, .rle, .mc, .cells, .lif or .json, with or without .gz
    #[arg(short, long, value_name = "FILE", value_parser = PatternFile::named)]
    output: Option<PatternFile>,
    /// Report in JSON
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(self) -> Result<(), Failure> {
        self.output.iter().try_for_each(|file| output::check_folder(file.path()))?;
        let memory = self.machine.memory();
        let mut scene = self.input.scene(memory)?;
        let (mut population, mut bounds) = (scene.pattern.population(), scene.pattern.bounds());
        // Converting needs no engine, so it works on a pattern that none could hold.
        if self.generations > 0 {
            let keeps_cells = self.output.is_some();
            let mut simulation = self.machine.advance(&mut scene, self.generations, keeps_cells)?;
            let statistics = simulation.statistics();
            (population, bounds) = (statistics.population, statistics.bounds);
            // The camera and the stated behaviour belonged to the generation that was read.
            (scene.generation, scene.camera, scene.behaviour) = (statistics.generation, None, None);
            if !keeps_cells {
                // The process is about to end, and freeing a large engine takes time.
                std::mem::forget(simulation);
            }
        }
        self.output.iter().try_for_each(|file| file.write(&scene, memory))?;
        let report = if self.json { json_report } else { text_report };
        output::print(report(scene.generation, population, &scene.rule, bounds))
    }
}

fn json_report(generation: u128, population: u128, rule: &Rule, bounds: Option<Rect>) -> String {
    let report = json!({
        "generation": generation.to_string(),
        "population": population.to_string(),
        "rule": rule.to_string(),
        "bounds": bounds.map(output::bounds_json),
    });
    report.to_string()
}

fn text_report(generation: u128, population: u128, rule: &Rule, bounds: Option<Rect>) -> String {
    let bounds = bounds.map_or("none".to_owned(), |bounds| {
        let (corner, width, height) = (bounds.top_left(), bounds.width(), bounds.height());
        format!("{} × {} from ({}, {})", grouped(width), grouped(height), corner.x, corner.y)
    });
    let (generation, population) = (grouped(generation), grouped(population));
    format!(
        "Generation  {generation}\nPopulation  {population}\nRule        {rule}\nBounds      {bounds}"
    )
}

//! `vivarium-cli compare`: races every engine on one pattern, and checks that they agree.

use std::time::{Duration, Instant};

use clap::Args;
use serde_json::{Value, json};
use vivarium_engine::race::{Lane, Race, dissenters, leader};
use vivarium_engine::{Halt, Limit, Pattern, Scene, parse_generations};

use super::input::Input;
use super::machine::Resources;
use super::number::grouped;
use super::output::{self, Failure};
use super::progress;

/// Race every engine on a pattern, and check that they agree
#[derive(Args)]
pub struct Compare {
    #[command(flatten)]
    input: Input,
    /// How many generations each engine runs: 1000, 1,000, 1e6 or 2^40
    #[arg(short, long, value_name = "N", value_parser = parse_generations)]
    generations: u128,
    /// Stop an engine that has run for this long, and check it where it stands
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,
    #[command(flatten)]
    resources: Resources,
    /// Report in JSON
    #[arg(long)]
    json: bool,
}

impl Compare {
    pub fn run(self) -> Result<(), Failure> {
        let scene = self.input.scene(self.resources.memory())?;
        scene.generation.checked_add(self.generations).ok_or(Limit::Generations)?;
        let race = Race {
            pattern: scene.pattern.clone(),
            rule: scene.rule.at(scene.generation),
            pastes: scene.pastes_from_now()?,
            generations: self.generations,
            options: self.resources.options(),
            time_limit: self.time_limit,
        };
        let start = Instant::now();
        let lanes =
            progress::with_bar("Racing", async |cx| race.run(&|| start.elapsed(), cx).await);
        if self.json {
            output::print(json_report(&scene, &lanes))?;
        } else {
            output::print(text_report(&lanes))?;
        }
        verdict(&lanes)
    }
}

/// Fails if an engine is wrong or a limit stops them all, but not if one is slow or refuses.
fn verdict(lanes: &[Lane]) -> Result<(), Failure> {
    let wrong: Vec<_> = dissenters(lanes).map(|engine| engine.name()).collect();
    match (leader(lanes), leader(lanes).or(lanes.first()).and_then(|lane| lane.halt.as_ref())) {
        (Some(leader), _) if !wrong.is_empty() => {
            Err(format!("{} disagreed with {}", wrong.join(", "), leader.engine.name()).into())
        }
        (_, Some(Halt::Limit(limit))) if lanes.iter().all(|lane| lane.halt.is_some()) => {
            Err(format!("no engine finished: {limit}").into())
        }
        _ => Ok(()),
    }
}

fn why_stopped(lane: &Lane) -> Option<String> {
    lane.halt.as_ref().map(|halt| match halt {
        Halt::OutOfTime => "out of time".to_owned(),
        Halt::Limit(limit) => limit.to_string(),
    })
}

fn json_report(scene: &Scene, lanes: &[Lane]) -> Value {
    let entry = |lane: &Lane| {
        json!({
            "engine": lane.engine.name(),
            "generation": (scene.generation + lane.generations).to_string(),
            "population": lane.pattern.as_ref().map(|pattern| pattern.population().to_string()),
            "seconds": lane.time.as_secs_f64(),
            "cells_examined": lane.cells_examined.to_string(),
            "memory_bytes": lane.memory_bytes,
            "agrees": lane.agrees,
            "stopped": why_stopped(lane),
        })
    };
    json!({
        "rule": scene.rule.to_string(),
        "agree": dissenters(lanes).next().is_none(),
        "engines": Value::from_iter(lanes.iter().map(entry)),
    })
}

fn text_report(lanes: &[Lane]) -> String {
    let heading = ["Generations", "Population", "Time (ms)", "Cells examined", "Memory (KiB)"];
    let mut rows = vec![("Engine", heading.map(String::from), "Result".to_owned())];
    rows.extend(lanes.iter().map(|lane| (lane.engine.name(), figures(lane), result(lane))));
    let width = |column: usize| rows.iter().map(|row| row.1[column].len()).max().unwrap_or(0);
    let lines = rows.iter().map(|(engine, figures, result)| {
        let padded =
            figures.iter().enumerate().map(|(at, text)| format!("{text:>0$}", 2 + width(at)));
        format!("{engine:15}{}  {result}", String::from_iter(padded))
    });
    Vec::from_iter(lines).join("\n")
}

fn figures(lane: &Lane) -> [String; 5] {
    let Some(population) = lane.pattern.as_ref().map(Pattern::population) else {
        return ["-"; 5].map(String::from);
    };
    let microseconds = lane.time.as_micros();
    [
        grouped(lane.generations),
        grouped(population),
        format!("{}.{:03}", grouped(microseconds / 1000), microseconds % 1000),
        grouped(lane.cells_examined),
        grouped(lane.memory_bytes.div_ceil(1024) as u64),
    ]
}

fn result(lane: &Lane) -> String {
    let agreement = lane.agrees.map(|agrees| if agrees { "agrees" } else { "DIFFERS" });
    Vec::from_iter(agreement.map(String::from).into_iter().chain(why_stopped(lane))).join("; ")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("a time is a number of seconds above 0, such as 2.5")
}

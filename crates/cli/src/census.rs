//! `vivarium-cli census`: runs a pattern until it settles, and counts its objects.

use clap::Args;
use serde_json::{Value, json};
use vivarium_analysis as analysis;
use vivarium_analysis::{CENSUS_GENERATIONS, GaveUp, Tally, census_async};
use vivarium_engine::{Rule, parse_generations};
use vivarium_library::Names;

use super::home::names;
use super::input::Input;
use super::machine::Machine;
use super::number::grouped;
use super::output::{self, Failure};
use super::progress;

/// Run a pattern until it settles, and count the objects that it leaves
#[derive(Args)]
pub struct Census {
    #[command(flatten)]
    input: Input,
    /// Give up after this many generations; a large or growing pattern gets fewer. A budget
    /// above the default also allows more time, in proportion
    #[arg(long, value_name = "N", default_value_t = CENSUS_GENERATIONS)]
    #[arg(value_parser = parse_generations)]
    budget: u128,
    #[command(flatten)]
    machine: Machine,
    /// Report in JSON
    #[arg(long)]
    json: bool,
}

impl Census {
    pub fn run(self) -> Result<(), Failure> {
        let scene = self.input.scene_after_pastes(&self.machine, self.budget)?;
        let census = progress::with_bar("Waiting for it to settle", async |cx| {
            census_async(&scene, self.budget, self.machine.options(), cx).await
        })?;
        if let Some(reason) = census.gave_up() {
            output::tell("warning", reason);
        }
        if self.json {
            output::print(json_report(&census, &scene.rule, &names()))
        } else {
            output::print(text_report(&census, &scene.rule, &names()))
        }
    }
}

fn json_report(census: &analysis::Census, rule: &Rule, names: &Names) -> Value {
    let object = |tally: &Tally| {
        json!({
            "apgcode": tally.identity().apgcode(),
            "name": names.find(tally.identity(), rule).map(|record| record.name),
            "kind": tally.identity().kind().name(),
            "count": tally.count(),
        })
    };
    let so_far = census.gave_up().map(|_| {
        json!({
            "objects": Value::from_iter(census.listed().iter().map(object)),
            "changing": census.changing().population().to_string(),
        })
    });
    json!({
        "so_far": so_far,
        "settled_at": census.settled_at().map(|generation| generation.to_string()),
        "generation": census.generation().to_string(),
        "population": census.pattern().population().to_string(),
        "objects": Value::from_iter(census.tallies().iter().map(object)),
    })
}

fn text_report(census: &analysis::Census, rule: &Rule, names: &Names) -> String {
    let (generation, cells) =
        (grouped(census.generation()), grouped(census.pattern().population()));
    let mut report = match census.settled_at() {
        None if matches!(census.gave_up(), Some(GaveUp::Costly { .. })) => {
            format!("Gave up at generation {generation}, with {cells} cells")
        }
        None => format!("Not settled by generation {generation}, with {cells} cells"),
        Some(_) if census.pattern().is_empty() => format!("Died out at generation {generation}"),
        Some(_) => format!("Settled at generation {generation}, with {cells} cells"),
    };
    for tally in census.listed() {
        let (count, identity) = (grouped(tally.count() as u64), tally.identity());
        let name = names.find(identity, rule).map_or("", |record| record.name);
        let name = output::one_line(name);
        report += &format!("\n{count:>7}  {name:24}  {}", identity.apgcode().unwrap_or_default());
    }
    if !census.changing().is_empty() {
        report +=
            &format!("\n{:>7}  cells still changing", grouped(census.changing().population()));
    }
    report
}

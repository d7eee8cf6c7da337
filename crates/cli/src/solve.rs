//! `vivarium-cli parent` and `complete`: a pattern that becomes the input, or a still life round it.

use clap::Args;
use serde_json::json;
use vivarium_engine::{Budget, Scene};
use vivarium_finder::solve::{Answer, Query, Wanted};

use super::collide::rle;
use super::dimacs::OtherSolver;
use super::input::Input;
use super::machine::Resources;
use super::output::{self, Failure};
use super::pattern_file::SaveAs;
use super::progress;

/// Run backwards: find a pattern that becomes exactly this one
#[derive(Args)]
pub struct Parent {
    #[command(flatten)]
    common: Common,
    /// How many generations to go back, up to 4
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    generations: u32,
    /// Go on to remove as many cells as it readily can
    #[arg(long)]
    few_cells: bool,
}

/// Add cells round a pattern so that the whole is a still life
#[derive(Args)]
pub struct Complete {
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
struct Common {
    #[command(flatten)]
    input: Input,
    /// How far from the input's cells the answer may reach; by default 4 for each generation
    /// back, and 6 for a still life
    #[arg(long, value_name = "CELLS")]
    margin: Option<u32>,
    /// Give up after this long
    #[arg(long, value_name = "N")]
    seconds: Option<u32>,
    #[command(flatten)]
    save_as: SaveAs,
    #[command(flatten)]
    other_solver: OtherSolver,
    #[command(flatten)]
    resources: Resources,
    /// Report in JSON
    #[arg(long)]
    json: bool,
}

impl Parent {
    pub fn run(self) -> Result<(), Failure> {
        self.common.run(Wanted::Parent(self.generations), self.few_cells)
    }
}

impl Complete {
    pub fn run(self) -> Result<(), Failure> {
        self.common.run(Wanted::StillLife, true)
    }
}

impl Common {
    fn run(self, wanted: Wanted, has_few_cells: bool) -> Result<(), Failure> {
        let memory = self.resources.memory();
        let (file, opened) = (self.save_as.file(memory)?, self.input.opened(memory)?);
        file.iter().try_for_each(|file| file.check_not_input(&self.input))?;
        let mut query = Query::new(&opened.scene.pattern, &opened.scene.rule, wanted);
        (query.margin, query.has_few_cells) = (self.margin.unwrap_or(query.margin), has_few_cells);
        if self.other_solver.dimacs {
            return output::stream(&query.dimacs()?).map(drop);
        }
        let is_late = progress::deadline(self.seconds);
        let answer = match self.other_solver.model()? {
            Some(model) => Some(Answer::Found(query.read_model(&model)?)),
            None => progress::beside_bar("Solving", |cx| {
                query.solve_watched(&self.resources.options(), cx, Budget::until(&is_late))
            })
            .transpose()?,
        };
        let (outcome, cause) = match (&answer, wanted) {
            (None, _) => ("stopped", "it stopped before it had an answer".to_owned()),
            (Some(Answer::Found(cells)), _) => {
                let scene = Scene { rule: query.rule.clone(), ..Scene::new(cells.clone()) };
                file.iter().try_for_each(|file| file.write(&scene))?;
                let (rle, population) = (rle(cells.clone(), &query.rule)?, cells.population());
                return match self.json {
                    true => output::print(
                        json!({ "outcome": "found", "rle": rle, "population": population.to_string() }),
                    ),
                    false if file.is_some() => {
                        output::print(format_args!("Population  {population}"))
                    }
                    false => output::stream(&rle).map(drop),
                };
            }
            (Some(Answer::NoneWithinMargin), _) => (
                "none",
                format!("there is none within a margin of {}: try a wider --margin", query.margin),
            ),
            (_, Wanted::Parent(1)) => {
                ("impossible", "this is a Garden of Eden: no pattern becomes it".to_owned())
            }
            (_, Wanted::Parent(back)) => {
                ("impossible", format!("no pattern becomes this in {back} generations"))
            }
            (_, Wanted::StillLife) => {
                ("impossible", "no still life has all of these cells".to_owned())
            }
        };
        if self.json {
            output::print(json!({ "outcome": outcome, "rle": null, "population": null }))?;
        }
        // Whatever runs next must not take an older file of that name for the answer.
        if file.is_some() {
            return Err(format!("nothing was saved: {cause}").into());
        }
        output::tell("note", cause);
        Ok(())
    }
}

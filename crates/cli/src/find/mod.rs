//! `vivarium-cli find`: searches a box for a spaceship, an oscillator or a still life.

mod saved;
mod values;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use saved::{Found, Saved};
use serde_json::json;
use vivarium_engine::Budget;
use vivarium_finder::periodic::{Finder, Goal, Problem, Symmetry};

use super::dimacs::OtherSolver;
use super::lock;
use super::machine::Resources;
use super::number::grouped;
use super::output::{self, Failure};
use super::progress::{BETWEEN_SAVES, Bar, SLICE, deadline, interruption};
use super::rules::RuleChoice;

/// A search for all of them stops at this many.
const MOST_FINDS: usize = 100_000;

/// Search a box for a spaceship, an oscillator or a still life
#[derive(Args)]
pub struct Find {
    /// The box that each generation must fit in, such as 16x6
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: (u32, u32),
    /// The exact period
    #[arg(long, value_name = "P")]
    period: u32,
    /// How far it moves right and down in one period
    #[arg(long = "move", value_name = "DX,DY", default_value = "0,0")]
    #[arg(value_parser = values::way, allow_hyphen_values = true)]
    way: (i32, i32),
    /// C1, C2, C4, D2|, D2-, D2\, D2/, D4+, D4X or D8
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: Symmetry,
    #[command(flatten)]
    rule: RuleChoice,
    /// Cells that are given: rows of O for on, . for off and ? for unknown, with an empty line
    /// before each further generation
    #[arg(long, value_name = "FILE")]
    cells: Option<PathBuf>,
    /// Find every one, and not only the first
    #[arg(long)]
    all: bool,
    /// Find the one with fewest cells in some generation
    #[arg(long, conflicts_with = "all")]
    smallest: bool,
    /// Search only one of N parts, counted from 1
    #[arg(long, value_name = "K/N", value_parser = values::part)]
    part: Option<(u32, u32)>,
    /// Keep the progress in this file, and go on from it. After a find, the next run gives the next
    #[arg(long, value_name = "FILE.json")]
    resume: Option<PathBuf>,
    /// Stop after this long
    #[arg(long, value_name = "N")]
    seconds: Option<u32>,
    #[command(flatten)]
    other_solver: OtherSolver,
    #[command(flatten)]
    resources: Resources,
    /// Report in JSON
    #[arg(long)]
    json: bool,
}

impl Find {
    pub fn run(self) -> Result<(), Failure> {
        let problem = self.problem()?;
        if self.other_solver.dimacs {
            return output::stream(&problem.dimacs()?).map(drop);
        } else if let Some(model) = self.other_solver.model()? {
            return self.report("found", &[Found::new(&problem.read_model(&model)?, &problem)?]);
        }
        let goal = match (self.all, self.smallest) {
            (true, _) => Goal::All,
            (_, true) => Goal::Smallest,
            _ => Goal::First,
        };
        let mut finder = Finder::new(&problem, goal, &self.resources.options())?;
        let advice = "give each search a file of its own";
        let lock =
            self.resume.as_deref().map(|path| lock::for_results(path, advice)).transpose()?;
        let mut saved =
            Saved::open(self.resume.as_deref(), &problem, goal, self.part, &mut finder)?;
        let is_interrupted = self.search(&mut finder, &mut saved, &problem, goal)?;
        let is_finished = finder.checkpoint().is_finished();
        let finds = saved.finds_to_report(goal);
        let stored = saved.save(&finder);
        drop(lock);
        let outcome = match (finds.is_empty(), is_finished) {
            (false, _) if is_finished || goal == Goal::First => "found",
            (true, true) => "none",
            _ => "stopped",
        };
        self.report(outcome, &finds)?;
        stored?;
        if is_interrupted {
            std::process::exit(output::INTERRUPTED);
        }
        Ok(())
    }

    fn problem(&self) -> Result<Problem, Failure> {
        let (((width, height), (dx, dy)), rule) = ((self.size, self.way), self.rule.rule()?);
        let (period, symmetry) = (self.period, self.symmetry);
        let mut problem = Problem { rule, width, height, period, dx, dy, symmetry, known: vec![] };
        if let Some(path) = &self.cells {
            problem.known = values::cells(path).map_err(|cause| output::in_file(path, cause))?;
        }
        if problem.rule.grid().is_bounded() {
            output::tell("hint", "the search is on an endless board");
        }
        Ok(problem)
    }

    /// Runs until the goal is met or it must stop, and says whether the cause was Ctrl+C.
    fn search(
        &self,
        finder: &mut Finder,
        saved: &mut Saved,
        problem: &Problem,
        goal: Goal,
    ) -> Result<bool, Failure> {
        let (is_interrupted, start, mut bar) = (interruption(), Instant::now(), Bar::default());
        let is_late = deadline(self.seconds);
        let must_stop = || is_interrupted() || is_late();
        let (mut shown_at, mut saved_at) = (start, start);
        while !(finder.checkpoint().is_finished() || must_stop() || saved.has_next(goal)) {
            let is_due = || must_stop() || shown_at.elapsed() >= SLICE;
            for find in finder.run(Budget::until(&is_due))? {
                saved.add(Found::new(&find, problem)?, goal);
            }
            if saved.count() >= MOST_FINDS {
                bar.above(|| {
                    output::tell(
                        "note",
                        format_args!("it stops at {} patterns", grouped(MOST_FINDS as u64)),
                    )
                });
                break;
            }
            if shown_at.elapsed() >= SLICE {
                shown_at = Instant::now();
                if std::io::stderr().is_terminal() {
                    let found = grouped(saved.count() as u64);
                    bar.show(format!("Searching, {found} found"), finder.checkpoint().progress());
                }
            }
            if saved_at.elapsed() >= BETWEEN_SAVES {
                // The last save reports a failure, once the results have been printed.
                saved.save(finder).unwrap_or_else(|cause| output::tell("warning", cause));
                saved_at = Instant::now();
            }
        }
        Ok(is_interrupted())
    }

    fn report(&self, outcome: &str, finds: &[Found]) -> Result<(), Failure> {
        if self.json {
            return output::print(json!({ "outcome": outcome, "patterns": finds }));
        }
        let each = finds.iter().map(|it| format!("#C {}\n{}", it.apgcode, it.rle));
        output::stream(&Vec::from_iter(each).join("\n"))?;
        let what = if self.part.is_some() { "this part of the search" } else { "this box" };
        match (outcome, &self.resume) {
            ("none", None) => output::tell("note", format_args!("there is none in {what}")),
            ("none", Some(_)) => output::tell("note", format_args!("there is none left in {what}")),
            ("stopped", Some(_)) => output::tell("note", "stopped: run the same command to go on"),
            ("stopped", None) => {
                output::tell("note", "stopped before it had searched the whole box")
            }
            _ => {}
        }
        Ok(())
    }
}

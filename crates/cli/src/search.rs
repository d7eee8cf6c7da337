//! `vivarium-cli search`: counts the objects that many soups leave.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use rustc_hash::FxHashSet;
use vivarium_analysis::search;
use vivarium_analysis::search::{GENERATIONS, Haul};
use vivarium_engine::Budget;
use vivarium_library::soups_per_find;

use super::haul;
use super::home::names;
use super::lock;
use super::number::{count, grouped};
use super::output::{self, Failure};
use super::progress::{BETWEEN_SAVES, Bar, interruption};
use super::soup::Soups;

/// How long the threads run between two reports of progress.
const ROUND: Duration = Duration::from_secs(1);
/// An object is announced if it is this rare in Life, or else first turns up this late.
const RARE_SOUPS: u64 = 20_000;

/// Search random soups, and count the objects that they leave
#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    which: Soups,
    /// How many soups to search, such as 50000 or 1e7
    #[arg(long, value_name = "N", value_parser = count)]
    soups: u64,
    /// The number of the first soup
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = count)]
    from: u64,
    /// Give up on a soup after this many generations, or sooner if it grows quickly
    #[arg(long, value_name = "N", default_value_t = GENERATIONS, value_parser = count)]
    budget: u64,
    /// Keep the results in this file as they come. If it exists, its soups are not searched again
    #[arg(long, value_name = "RESULT.json")]
    resume: Option<PathBuf>,
    /// The most threads to use, or 0 for one a core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,
    /// Report in JSON
    #[arg(long)]
    json: bool,
}

impl Search {
    pub fn run(self) -> Result<(), Failure> {
        let advice = "give each search a file of its own, and join them with merge";
        let lock =
            self.resume.as_deref().map(|path| lock::for_results(path, advice)).transpose()?;
        let (mut search, is_interrupted) = (self.prepare()?, interruption());
        let mut progress = std::io::stderr().is_terminal().then(|| Progress::new(search.haul()));
        let (soups, mut saved_at) = (self.from..self.from + self.soups, Instant::now());
        let is_finished = loop {
            let deadline = Instant::now() + if progress.is_some() { ROUND } else { BETWEEN_SAVES };
            let is_time = || is_interrupted() || Instant::now() >= deadline;
            let is_finished = search.run(soups.clone(), Budget::until(&is_time));
            if is_finished || is_interrupted() {
                break is_finished;
            }
            progress.iter_mut().for_each(|progress| progress.show(search.haul(), self.soups));
            if saved_at.elapsed() >= BETWEEN_SAVES {
                // The last save reports a failure, once the results have been printed.
                self.save(search.haul()).unwrap_or_else(|cause| output::tell("warning", cause));
                saved_at = Instant::now();
            }
        };
        drop(progress);
        let saved = self.save(search.haul());
        drop(lock);
        haul::print(search.haul(), self.json)?;
        saved?;
        if !is_finished {
            self.say_how_to_go_on(search.haul());
            std::process::exit(output::INTERRUPTED);
        }
        Ok(())
    }

    fn prepare(&self) -> Result<search::Search, Failure> {
        let Soups { seed, symmetry, rule } = &self.which;
        let mut search = search::Search::with_budget(seed, *symmetry, &rule.rule()?, self.budget);
        search.set_threads(self.threads);
        search.name_with(names().namer());
        if let Some(path) = self.resume.as_ref().filter(|path| path.exists()) {
            let earlier = haul::read(path)?;
            search.resume(&earlier).map_err(|cause| output::in_file(path, cause))?;
        }
        Ok(search)
    }

    fn save(&self, haul: &Haul) -> Result<(), Failure> {
        let json = || (haul.to_json() + "\n").into_bytes();
        self.resume.iter().try_for_each(|path| output::replace_file(path, &json()))
    }

    fn say_how_to_go_on(&self, haul: &Haul) {
        let (done, next) = (haul.soups(), self.from + haul.soups());
        let how = match self.resume {
            Some(_) => "run the same command to go on".to_owned(),
            None if self.json => "keep this JSON, and name it in --resume to go on".to_owned(),
            None => format!("the rest are --from {next} --soups {}", self.soups - done),
        };
        output::tell("note", format_args!("stopped after {} soups: {how}", grouped(done)));
    }
}

/// The bar, with the rate, and a line for each rare find.
struct Progress {
    bar: Bar,
    started: (Instant, u64),
    seen: FxHashSet<String>,
}

impl Progress {
    fn new(haul: &Haul) -> Self {
        let seen = haul.objects().into_iter().map(|find| find.apgcode.clone()).collect();
        Self { bar: Bar::default(), started: (Instant::now(), haul.soups()), seen }
    }

    fn show(&mut self, haul: &Haul, soups: u64) {
        let (done, (start, before)) = (haul.soups(), self.started);
        let rate = ((done - before) as f64 / start.elapsed().as_secs_f64()) as u64;
        let message = format!("{} soups, {} a second", grouped(done), grouped(rate));
        self.bar.show(message, done as f64 / soups as f64);
        let first = haul.ranges().first().map_or(0, |range| range.start);
        for find in haul.objects() {
            let soup = find.soups.first().copied().unwrap_or(first);
            let rarity = soups_per_find(haul.rule(), &find.apgcode).map(|it| it as u64);
            if self.seen.insert(find.apgcode.clone())
                && rarity.unwrap_or(soup.saturating_sub(first)) >= RARE_SOUPS
            {
                let name = find.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
                self.bar.above(|| {
                    output::tell("found", format_args!("{}{name} in soup {soup}", find.apgcode));
                });
            }
        }
    }
}

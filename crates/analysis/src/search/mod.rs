//! Searching Catagolue's random soups for rare objects.

mod error;
mod haul;
mod json;
mod small_census;
mod soup;
mod worker;

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub use error::SearchError;
pub use haul::{Find, Haul, Lifespan};
use sha2::{Digest, Sha256};
pub use small_census::SmallCensus;
pub use soup::{Symmetry, soup};
use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::rule::Family;
use vivarium_engine::{Budget, Rule, RuleFile, ThreadCount, ThreadPool};
pub use worker::GENERATIONS;
use worker::{Namer, Worker};

use crate::identity::Identity;

/// A search in progress.
pub struct Search {
    rule: Rule,
    haul: Haul,
    namer: Box<Namer>,
    pool: ThreadPool,
    workers: Vec<Worker>,
}

impl Search {
    /// A search of the soups of `seed`, on every core, of which none has been run.
    pub fn new(seed: &str, symmetry: Symmetry, rule: &Rule) -> Self {
        Self::with_budget(seed, symmetry, rule, GENERATIONS)
    }

    /// The same, giving up on a soup after `generations`, or sooner if it grows quickly.
    pub fn with_budget(seed: &str, symmetry: Symmetry, rule: &Rule, generations: u64) -> Self {
        let rule = rule.without_marks();
        let haul =
            Haul::new(seed.to_owned(), symmetry, rule.to_string(), checksum(&rule), generations);
        let pool = ThreadPool::new(ThreadCount::AtMost(0));
        Self { rule, haul, namer: Box::new(|_, _| None), pool, workers: Vec::new() }
    }

    /// Sets the most threads to use, or 0 for one a core. The results are the same for any number.
    pub fn set_threads(&mut self, threads: usize) {
        self.pool = ThreadPool::new(ThreadCount::AtMost(threads));
    }

    /// Names the objects that are found from now on.
    pub fn name_with(
        &mut self,
        namer: impl Fn(&Identity, &Rule) -> Option<String> + Send + Sync + 'static,
    ) {
        self.namer = Box::new(namer);
    }

    /// Takes over the results of an earlier run of this search, whose soups are then skipped.
    pub fn resume(&mut self, earlier: &Haul) -> Result<(), SearchError> {
        self.haul.merge(earlier)
    }

    /// What has been found so far.
    pub fn haul(&self) -> &Haul {
        &self.haul
    }

    /// Searches those of `soups` that are not yet in the haul, and says whether it finished. It
    /// stops between two soups once the budget is spent, and can be called again to go on.
    pub fn run(&mut self, soups: Range<u64>, budget: Budget) -> bool {
        self.workers.resize_with(self.pool.size(), || Worker::new(&self.rule));
        while let Some(gap) = self.haul.first_gap(soups.clone()) {
            // A round is short enough that its list of long-lived soups is.
            let gap = gap.start..gap.end.min(gap.start.saturating_add(1 << 20));
            let (next, haul) = (&AtomicU64::new(gap.start), &self.haul);
            let claim = || next.fetch_update(Relaxed, Relaxed, |it| (it < gap.end).then(|| it + 1));
            self.pool.run(&mut self.workers, |_, worker| {
                finish(async |cx| {
                    while let Ok(index) = claim() {
                        worker.count(haul, index, cx).await;
                        if budget.is_spent() {
                            break;
                        }
                    }
                });
            });
            let done = gap.start..next.load(Relaxed);
            finish(async |cx| self.gather(done, cx).await);
            if budget.is_spent() {
                break;
            }
        }
        self.haul.first_gap(soups).is_none()
    }

    /// Moves the workers' counts of these soups to the haul.
    async fn gather(&mut self, soups: Range<u64>, cx: &JobContext) {
        self.haul.add_range(soups);
        self.workers.iter_mut().for_each(|worker| worker.report(&mut self.haul, &*self.namer));

        // An exact lifespan is slow to find, so the likeliest go first and rule out the rest.
        let mut candidates = std::mem::take(&mut self.workers[0].long_lived);
        self.workers.iter_mut().for_each(|worker| candidates.append(&mut worker.long_lived));
        candidates.sort_unstable();
        while let Some((settled_by, index)) = candidates.pop()
            && settled_by >= self.haul.shortest_record()
        {
            let soup = self.haul.symmetry.soup(&self.haul.seed, index);
            let worker = &mut self.workers[0];
            if !worker.settles_before(&soup, self.haul.shortest_record(), cx).await
                && let Some(generations) = worker.lifespan(&soup, settled_by, cx).await
            {
                self.haul.add_lifespan(Lifespan { soup: index, generations });
            }
        }
        candidates.clear();
        self.workers[0].long_lived = candidates;
    }
}

/// What tells two rule tables of one name apart. A file's comments and colours make no difference.
fn checksum(rule: &Rule) -> Option<String> {
    let Family::Table(_) = rule.family() else { return None };
    let mut sections = rule.file().map_or("", RuleFile::text).split("\n@");
    let Some(section) = sections.find(|it| it.starts_with("TABLE") || it.starts_with("TREE"))
    else {
        return Some("built-in".to_owned());
    };
    let lines = section.lines().filter_map(|line| line.split('#').next());
    let words = Vec::from_iter(lines.flat_map(str::split_whitespace));
    Some(format!("{:.16x}", Sha256::digest(words.join(" "))))
}

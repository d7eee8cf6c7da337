//! Searching soups for species that are not known yet.

use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use vivarium_analysis::forming;
use vivarium_analysis::search::{Find, Search, Symmetry};
use vivarium_engine::{Budget, JobContext, Options, Rule};
use vivarium_library::Names;
use vivarium_library::field_guide::{Origin, Sighting, Species, is_inert};
use web_time::Instant;

use crate::pool::{Task, Work, spare_cores};

/// The search can be cancelled after each round, and reports after so many.
const ROUND: Duration = Duration::from_millis(50);
const ROUNDS_PER_REPORT: u32 = 10;
/// A hunt ends once it has met this many inert shapes, unless it has also found a species.
const INERT_FINDS_TO_JUDGE: u64 = 50;

/// Searches on one core until its task is dropped, or it proves fruitless.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hunt {
    /// The seed of the soups.
    pub seed: String,
    /// Their symmetry.
    pub symmetry: Symmetry,
    /// The rule.
    pub rule: Rule,
    /// The apgcodes that are not to be reported.
    pub known: FxHashSet<String>,
    /// What finds are called.
    pub names: Names,
}

/// What a hunt has to say.
#[derive(Serialize, Deserialize)]
pub enum HuntReport {
    /// A species, the first time that it is seen.
    Found(Species, Box<Sighting>),
    /// The totals so far.
    Progress(HuntTotals),
    /// Soups leave only inert cells under this rule, so the hunt has ended.
    Fruitless,
    /// A Worker was lost, so the hunt has ended.
    Lost,
}

/// How far a hunt has got.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct HuntTotals {
    /// The soups that have been run.
    pub soups: u64,
    /// Those that did not settle.
    pub unsettled: u64,
    /// The mean rate so far.
    pub soups_a_second: f64,
}

/// A hunt on every spare core, each with a seed of its own. Two may report one species.
pub struct Hunters {
    /// A hunter that has proved fruitless has no task.
    hunters: Vec<(Option<Task<HuntReport>>, HuntTotals)>,
}

impl Hunters {
    /// Starts `hunt`.
    pub fn start(hunt: &Hunt) -> Self {
        let start =
            |index| Task::start(Hunt { seed: format!("{}{index}_", hunt.seed), ..hunt.clone() });
        let hunters = (0..spare_cores()).map(|index| (Some(start(index)), HuntTotals::default()));
        Self { hunters: hunters.collect() }
    }

    /// The next report, if there is one yet. Totals are of all the hunters.
    pub fn poll(&mut self) -> Option<HuntReport> {
        loop {
            let mut tasks = self.hunters.iter_mut().enumerate();
            match tasks.find_map(|(index, (task, _))| Some((index, task.as_mut()?.poll()?)))? {
                (index, HuntReport::Progress(totals)) => {
                    self.hunters[index].1 = totals;
                    return Some(HuntReport::Progress(self.totals()));
                }
                (index, HuntReport::Fruitless) => {
                    self.hunters[index].0 = None;
                    if self.hunters.iter().all(|(task, _)| task.is_none()) {
                        return Some(HuntReport::Fruitless);
                    }
                }
                (_, report) => return Some(report),
            }
        }
    }

    fn totals(&self) -> HuntTotals {
        let mut all = HuntTotals::default();
        for (task, totals) in &self.hunters {
            all.soups += totals.soups;
            all.unsettled += totals.unsettled;
            all.soups_a_second += task.as_ref().map_or(0.0, |_| totals.soups_a_second);
        }
        all
    }
}

impl Work for Hunt {
    const SUBJECT: &str = "hunt";

    type Output = HuntReport;

    async fn run(self, cx: &JobContext, send: &dyn Fn(HuntReport)) {
        let Self { seed, symmetry, ref rule, mut known, names } = self;
        let mut search = Search::new(&seed, symmetry, rule);
        search.set_threads(1);
        search.name_with(names.namer());
        let (start, mut inert_count, mut has_found) = (Instant::now(), 0, false);
        while has_found || inert_count < INERT_FINDS_TO_JUDGE {
            for _ in 0..ROUNDS_PER_REPORT {
                let deadline = Instant::now() + ROUND;
                search.run(0..u64::MAX, Budget::until(&|| Instant::now() >= deadline));
                cx.yield_now().await;
            }
            let haul = search.haul();
            for Find { apgcode, name, soups, .. } in haul.objects() {
                if !known.insert(apgcode.clone()) {
                    continue;
                }
                let species = Species::new(rule, apgcode);
                let origin = Origin::Soup { seed: seed.clone(), index: soups[0], symmetry };
                let (spelled, mut specimen) = (species.spelled().map(|scene| scene.pattern), None);
                if let Some(scene) = origin.scene(rule).filter(|_| spelled.is_none()) {
                    let options = Options { threads: 1, ..Options::default() };
                    let formed = forming(&scene, apgcode, options, cx).await.ok().flatten();
                    specimen = formed.map(|formed| (formed.cells, rule));
                }
                let cells = spelled.as_ref().or(specimen.as_ref().map(|(cells, _)| cells));
                if cells.is_some_and(|cells| is_inert(cells, rule)) {
                    inert_count += 1;
                } else {
                    let sighting = Sighting::new(origin, name.clone(), specimen);
                    send(HuntReport::Found(species, Box::new(sighting)));
                    has_found = true;
                }
                cx.yield_now().await;
            }
            let (soups, unsettled) = (haul.soups(), haul.unsettled().len() as u64);
            let soups_a_second = soups as f64 / start.elapsed().as_secs_f64();
            send(HuntReport::Progress(HuntTotals { soups, unsettled, soups_a_second }));
        }
        send(HuntReport::Fruitless);
    }

    fn lost() -> HuntReport {
        HuntReport::Lost
    }
}

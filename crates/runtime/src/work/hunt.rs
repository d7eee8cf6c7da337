//! Searching soups, on one thread, for species that are not known yet.

use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use vivarium_analysis::forming;
use vivarium_analysis::search::{Find, Search, Symmetry};
use vivarium_engine::{Budget, JobContext, Options, Rule};
use vivarium_library::Names;
use vivarium_library::field_guide::{Origin, Sighting, Species, is_inert};
use web_time::Instant;

use crate::pool::Work;

/// How often the search reports.
const ROUND: Duration = Duration::from_millis(500);
/// A hunt ends once it has met this many inert shapes, unless it has also found a species.
const INERT_FINDS_TO_JUDGE: u64 = 50;

/// Searches until its task is dropped, or it proves fruitless.
#[derive(Serialize, Deserialize)]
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
pub enum HuntReport {
    /// A species, the first time that it is seen.
    Found(Species, Box<Sighting>),
    /// The totals so far.
    Progress {
        /// The soups that have been run.
        soups: u64,
        /// Those that did not settle.
        unsettled: u64,
        /// The time that they took.
        seconds: f64,
    },
    /// Soups leave only inert cells under this rule, so the hunt has ended.
    Fruitless,
}

impl Work for Hunt {
    type Output = HuntReport;

    async fn run(self, cx: &JobContext, send: &dyn Fn(HuntReport)) {
        let Self { seed, symmetry, ref rule, mut known, names } = self;
        let mut search = Search::new(&seed, symmetry, rule);
        search.name_with(names.namer());
        let (start, mut inert_count, mut has_found) = (Instant::now(), 0, false);
        while has_found || inert_count < INERT_FINDS_TO_JUDGE {
            let deadline = Instant::now() + ROUND;
            search.run_async(Budget::until(&|| Instant::now() >= deadline), cx).await;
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
            let (unsettled, seconds) =
                (haul.unsettled().len() as u64, start.elapsed().as_secs_f64());
            send(HuntReport::Progress { soups: haul.soups(), unsettled, seconds });
        }
        send(HuntReport::Fruitless);
    }
}

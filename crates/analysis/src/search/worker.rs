//! One thread's share of a search.

use vivarium_engine::{JobContext, Options, Rule};
use vivarium_formats::Soup;

use super::haul::{Haul, SAMPLE_SOUPS};
use crate::census::Census;
use crate::emitters::emitters_and_ash;
use crate::identity::Identity;
use crate::quick::{QuickCensus, SpeciesId, Verdict};
use crate::settle::{CENSUS_GENERATIONS, CensusSettings};
use crate::state_cell::StateCell;

/// A soup that has not settled after this many generations is given up, unless the search is given
/// another budget.
pub const GENERATIONS: u64 = 100_000;

pub(super) type Namer = dyn Fn(&Identity, &Rule) -> Option<String> + Send + Sync;

/// How long the exact census may run a soup, and how long it may check it, for [`GENERATIONS`].
const MILLISECONDS: u64 = 150;
/// Finding the emitters of a soup that grows steadily may take this many times as long.
const GROWTH_FACTOR: u64 = 4;

/// What became of a soup.
enum Ending {
    /// It had settled by this generation.
    Settled(u64),
    /// It grows steadily for ever.
    Grows,
}

pub(super) struct Worker {
    rule: Rule,
    quick: QuickCensus,
    /// The objects of the soup in hand.
    found: Vec<SpeciesId>,
    /// What has been found since the last report, for each species.
    counts: Vec<Count>,
    unsettled: Vec<u64>,
    /// Soups that may be among the longest-lived, each after a generation by which it had settled.
    pub long_lived: Vec<(u64, u64)>,
}

#[derive(Clone, Default)]
struct Count {
    copies: u64,
    soups: Vec<u64>,
}

impl Worker {
    pub fn new(rule: &Rule) -> Self {
        Self {
            rule: rule.clone(),
            quick: QuickCensus::new(rule),
            found: Vec::new(),
            counts: Vec::new(),
            unsettled: Vec::new(),
            long_lived: Vec::new(),
        }
    }

    /// Counts one soup of the search that `haul` is from. Indices must rise between reports.
    pub async fn count(&mut self, haul: &Haul, index: u64, cx: &JobContext) {
        let soup = haul.symmetry().soup(haul.seed(), index);
        let Some(ending) = self.find(&soup, haul.budget(), cx).await else {
            return self.unsettled.push(index);
        };
        if let Ending::Settled(settled_by) = ending
            && settled_by >= haul.shortest_record()
        {
            self.long_lived.push((settled_by, index));
        }
        for id in self.found.iter().map(|&id| id as usize) {
            if self.counts.len() <= id {
                self.counts.resize(id + 1, Count::default());
            }
            let count = &mut self.counts[id];
            count.copies += 1;
            if count.soups.len() < SAMPLE_SOUPS && count.soups.last() != Some(&index) {
                count.soups.push(index);
            }
        }
    }

    /// Lists the soup's objects in `found`, unless it is given up.
    async fn find(&mut self, soup: &Soup, generations: u64, cx: &JobContext) -> Option<Ending> {
        self.found.clear();
        let cells = soup.cells().map(StateCell::alive);
        let (first_check, is_settled) = match self.quick.judge(cells, generations, cx).await {
            Verdict::Settled(generation) => (generation, true),
            Verdict::Close => {
                let lifespan = Box::pin(self.lifespan(soup, generations, cx)).await;
                (lifespan.filter(|&it| it <= generations)?, true)
            }
            Verdict::TooLate => return None,
            Verdict::Explodes if generations <= GENERATIONS => return None,
            Verdict::Explodes => (0, false),
            Verdict::Unknown(generation) => (generation, false),
        };
        if is_settled && self.quick.list_objects(&mut self.found, cx).await.is_some() {
            return Some(Ending::Settled(first_check));
        }
        self.found.clear();
        let milliseconds = MILLISECONDS.saturating_mul(generations.max(GENERATIONS)) / GENERATIONS;
        let settings = CensusSettings::brief(generations, milliseconds, first_check);
        let census = Box::pin(exact_census(soup, &self.rule, settings, cx)).await?;
        let mut add = |identity: &Identity, count| {
            self.found.extend(std::iter::repeat_n(self.quick.id_of(identity), count));
        };
        if let Some(generation) = census.settled_at() {
            census.tallies().iter().for_each(|tally| add(tally.identity(), tally.count()));
            return generation.try_into().ok().map(Ending::Settled);
        }
        let milliseconds = milliseconds.saturating_mul(GROWTH_FACTOR);
        let cx = &cx.muted();
        let board =
            Box::pin(emitters_and_ash(&census, &self.rule, milliseconds, cx)).await.ok()??;
        board.emitters.iter().for_each(|emitter| add(&emitter.identity, 1));
        board.ash.iter().for_each(|tally| add(tally.identity(), tally.count()));
        Some(Ending::Grows)
    }

    /// Whether a soup is seen to settle before `generation`. That is far quicker to tell than when.
    pub async fn settles_before(&mut self, soup: &Soup, generation: u64, cx: &JobContext) -> bool {
        let cells = soup.cells().map(StateCell::alive);
        generation > 0
            && matches!(self.quick.judge(cells, generation - 1, cx).await, Verdict::Settled(_))
    }

    /// The generation at which a soup settled, given one by which it had.
    pub async fn lifespan(&mut self, soup: &Soup, settled_by: u64, cx: &JobContext) -> Option<u64> {
        let census = match self.quick.take(&soup.pattern(), 0, u64::MAX, cx).await {
            Some(census) => census,
            None => {
                let generations = CENSUS_GENERATIONS.max(2 * u128::from(settled_by));
                let usual = CensusSettings::usual(generations).without_listing();
                let settings = CensusSettings { first_check: settled_by.into(), ..usual };
                exact_census(soup, &self.rule, settings, cx).await?
            }
        };
        census.settled_at()?.try_into().ok()
    }

    /// Moves what has been counted to `haul`.
    pub fn report(&mut self, haul: &mut Haul, namer: &Namer) {
        haul.add_unsettled(self.unsettled.drain(..));
        for (count, id) in self.counts.iter_mut().zip(0..).filter(|(count, _)| count.copies > 0) {
            let identity = self.quick.identity(id);
            let apgcode = identity.apgcode().unwrap_or_default();
            let name = || namer(identity, &self.rule);
            haul.add_find(apgcode, name, count.copies, &count.soups);
            count.copies = 0;
            count.soups.clear();
        }
    }
}

/// `None` if a limit is in the way.
async fn exact_census(
    soup: &Soup,
    rule: &Rule,
    settings: CensusSettings,
    cx: &JobContext,
) -> Option<Census> {
    let options = Options { threads: 1, memory_mib: 512, ..Options::default() };
    settings.take(&soup.pattern(), rule, 0, &options, &cx.muted()).await.ok()
}

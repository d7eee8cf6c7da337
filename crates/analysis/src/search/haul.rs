//! The results of a search, and joining those of its parts.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use vivarium_engine::message::excerpt;

use super::error::SearchError;
use super::soup::Symmetry;

/// How many of the soups that made an object are kept.
pub(super) const SAMPLE_SOUPS: usize = 3;
/// How many of the longest-lived soups are kept.
pub(super) const RECORDS: usize = 5;

/// What a search has found. It depends only on which soups were searched.
#[derive(Clone, Debug, PartialEq)]
pub struct Haul {
    pub(super) seed: String,
    pub(super) symmetry: Symmetry,
    pub(super) rule: String,
    /// A checksum of the transitions, if the rule is a table or a tree.
    pub(super) rule_checksum: Option<String>,
    pub(super) budget: u64,
    /// Sorted, with a gap after each.
    pub(super) ranges: Vec<Range<u64>>,
    pub(super) unsettled: Vec<u64>,
    pub(super) finds: BTreeMap<String, Find>,
    pub(super) longest: Vec<Lifespan>,
}

/// All the copies of one object.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Find {
    /// Its name in Catagolue. That of a gun, rake or puffer starts with `yl`.
    pub apgcode: String,
    /// Its common name.
    pub name: Option<String>,
    /// The number of copies.
    pub count: u64,
    /// The first few soups that made it.
    pub soups: Vec<u64>,
}

/// How long a soup took to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Lifespan {
    /// The soup's index.
    pub soup: u64,
    /// The generation at which it settled.
    pub generations: u64,
}

impl Haul {
    pub(super) fn new(
        seed: String,
        symmetry: Symmetry,
        rule: String,
        rule_checksum: Option<String>,
        budget: u64,
    ) -> Self {
        let (ranges, unsettled, finds, longest) = Default::default();
        Self { seed, symmetry, rule, rule_checksum, budget, ranges, unsettled, finds, longest }
    }

    /// The text that starts each soup's name.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// The symmetry of the soups.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// The rule, as text.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The generations after which a soup counted as unsettled.
    pub fn budget(&self) -> u64 {
        self.budget
    }

    /// The indices of the soups that were searched, in order.
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.ranges
    }

    /// The number of soups that were searched.
    pub fn soups(&self) -> u64 {
        self.ranges.iter().map(|range| range.end - range.start).sum()
    }

    /// The soups that neither settled nor grew steadily, in order. None of their objects is counted.
    pub fn unsettled(&self) -> &[u64] {
        &self.unsettled
    }

    /// The objects, commonest first.
    pub fn objects(&self) -> Vec<&Find> {
        let mut finds = Vec::from_iter(self.finds.values());
        finds.sort_by_key(|find| Reverse(find.count));
        finds
    }

    /// The five longest-lived soups, longest first.
    pub fn longest(&self) -> &[Lifespan] {
        &self.longest
    }

    /// Adds another part of the same search. If the two differ in their settings or share a soup,
    /// it fails and changes nothing.
    pub fn merge(&mut self, other: &Self) -> Result<(), SearchError> {
        self.check_settings(other)?;
        for own in &self.ranges {
            let shared = other.ranges.iter().map(|it| it.start.max(own.start)..it.end.min(own.end));
            if let Some(shared) = shared.into_iter().find(|shared| !shared.is_empty()) {
                return Err(SearchError::Overlap { first: shared.start, last: shared.end - 1 });
            }
        }
        self.rule_checksum = self.rule_checksum.take().or_else(|| other.rule_checksum.clone());
        other.ranges.iter().for_each(|range| self.add_range(range.clone()));
        self.add_unsettled(other.unsettled.iter().copied());
        for find in other.finds.values() {
            self.add_find(&find.apgcode, || find.name.clone(), find.count, &find.soups);
        }
        other.longest.iter().for_each(|&lifespan| self.add_lifespan(lifespan));
        Ok(())
    }

    fn check_settings(&self, other: &Self) -> Result<(), SearchError> {
        let settings = |haul: &Self| {
            [
                ("seed", haul.seed.clone()),
                ("symmetry", haul.symmetry.to_string()),
                ("rule", haul.rule.clone()),
                ("budget", haul.budget.to_string()),
            ]
        };
        match settings(self).into_iter().zip(settings(other)).find(|(own, other)| own != other) {
            Some(((setting, one), (_, other))) => {
                Err(SearchError::Mismatch { setting, one: excerpt(&one), other: excerpt(&other) })
            }
            None => match (&self.rule_checksum, &other.rule_checksum) {
                (Some(own), Some(other)) if own != other => {
                    Err(SearchError::RuleChanged { rule: excerpt(&self.rule) })
                }
                _ => Ok(()),
            },
        }
    }

    /// The first stretch of `range` that has not been searched.
    pub(super) fn first_gap(&self, mut range: Range<u64>) -> Option<Range<u64>> {
        for done in &self.ranges {
            if done.start > range.start {
                range.end = range.end.min(done.start);
                break;
            }
            range.start = range.start.max(done.end);
        }
        (!range.is_empty()).then_some(range)
    }

    /// The lifespan that a soup needs to be among the longest.
    pub(super) fn shortest_record(&self) -> u64 {
        self.longest.get(RECORDS - 1).map_or(0, |lifespan| lifespan.generations)
    }

    pub(super) fn add_range(&mut self, range: Range<u64>) {
        self.ranges.push(range);
        self.ranges.retain(|range| !range.is_empty());
        self.ranges.sort_by_key(|range| range.start);
        self.ranges.dedup_by(|next, last| {
            let is_joined = last.end == next.start;
            last.end = if is_joined { next.end } else { last.end };
            is_joined
        });
    }

    pub(super) fn add_unsettled(&mut self, soups: impl Iterator<Item = u64>) {
        self.unsettled.extend(soups);
        self.unsettled.sort();
    }

    pub(super) fn add_find(
        &mut self,
        apgcode: &str,
        name: impl FnOnce() -> Option<String>,
        count: u64,
        soups: &[u64],
    ) {
        let find = match self.finds.get_mut(apgcode) {
            Some(find) => find,
            None => self.finds.entry(apgcode.to_owned()).or_insert(Find {
                apgcode: apgcode.to_owned(),
                name: name(),
                count: 0,
                soups: Vec::new(),
            }),
        };
        find.count = find.count.saturating_add(count);
        find.soups.extend(soups);
        find.soups.sort_unstable();
        find.soups.truncate(SAMPLE_SOUPS);
    }

    pub(super) fn add_lifespan(&mut self, lifespan: Lifespan) {
        self.longest.push(lifespan);
        self.longest.sort_by_key(|it| (Reverse(it.generations), it.soup));
        self.longest.truncate(RECORDS);
    }
}

//! A haul as JSON.

use serde::{Deserialize, Serialize};
use vivarium_engine::Memory;
use vivarium_engine::job::finish;
use vivarium_engine::message::excerpt;
use vivarium_formats::decode_text;

use super::error::SearchError;
use super::haul::{Find, Haul, Lifespan};
use super::soup::Symmetry;

#[derive(Serialize, Deserialize)]
struct Report {
    seed: String,
    symmetry: Symmetry,
    rule: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rule_checksum: Option<String>,
    budget: u64,
    soups: u64,
    ranges: Vec<Stretch>,
    unsettled: Vec<u64>,
    longest: Vec<Lifespan>,
    objects: Vec<Find>,
}

#[derive(Serialize, Deserialize)]
struct Stretch {
    from: u64,
    soups: u64,
}

impl Haul {
    /// What `vivarium-cli search --json` prints.
    pub fn to_json(&self) -> String {
        let ranges =
            self.ranges.iter().map(|it| Stretch { from: it.start, soups: it.end - it.start });
        let report = Report {
            seed: self.seed.clone(),
            symmetry: self.symmetry,
            rule: self.rule.clone(),
            rule_checksum: self.rule_checksum.clone(),
            budget: self.budget,
            soups: self.soups(),
            ranges: ranges.collect(),
            unsettled: self.unsettled.clone(),
            longest: self.longest.clone(),
            objects: self.objects().into_iter().cloned().collect(),
        };
        serde_json::to_string(&report).expect("a report holds only plain data")
    }

    /// Reads a file that holds what [`Haul::to_json`] wrote.
    pub fn from_json(bytes: &[u8]) -> Result<Self, SearchError> {
        let unreadable = |cause: &str| SearchError::Unreadable { cause: excerpt(cause) };
        let text = finish(async |cx| decode_text(bytes, Memory::UNLIMITED, cx).await);
        let text = text.map_err(|cause| unreadable(&cause.to_string()))?;
        let report: Report = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|cause| unreadable(&cause.to_string()))?;
        let Report { seed, symmetry, rule, rule_checksum, budget, .. } = report;
        let mut haul = Self::new(seed, symmetry, rule, rule_checksum, budget);
        for Stretch { from, soups } in report.ranges {
            let end = from.checked_add(soups).ok_or_else(|| unreadable("a range is too long"))?;
            if haul.ranges.last().is_some_and(|last| last.end >= from) {
                return Err(unreadable("its ranges are out of order"));
            }
            haul.ranges.push(from..end);
        }
        if haul.soups() != report.soups {
            return Err(unreadable("its ranges do not add up to its number of soups"));
        }
        haul.add_unsettled(report.unsettled.into_iter());
        report.longest.into_iter().for_each(|lifespan| haul.add_lifespan(lifespan));
        for find in report.objects {
            haul.add_find(&find.apgcode, || find.name, find.count, &find.soups);
        }
        Ok(haul)
    }
}

//! How often objects turn up in soups of Life, from the search in `assets/rarity.tsv`.
//!
//! Its first row is the number of soups. Each other has an apgcode and the number of copies,
//! commonest first.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use vivarium_engine::Rule;

const TABLE: &str = include_str!("../assets/rarity.tsv");

fn rows() -> impl Iterator<Item = (&'static str, u64)> {
    let rows = TABLE.lines().filter(|row| !row.starts_with('#'));
    rows.filter_map(|row| row.split_once('\t').and_then(|(key, n)| Some((key, n.parse().ok()?))))
}

/// The number of soups that were searched.
pub fn soups_surveyed() -> u64 {
    rows().next().map_or(0, |(_, soups)| soups)
}

/// The apgcodes of the objects that turned up, commonest first.
pub fn commonest() -> impl Iterator<Item = &'static str> {
    rows().skip(1).map(|(apgcode, _)| apgcode)
}

/// The soups that it takes to find one copy, if the rule is Life and any copy turned up.
pub fn soups_per_find(rule: &str, apgcode: &str) -> Option<f64> {
    static COUNTS: LazyLock<(String, FxHashMap<&str, u64>)> =
        LazyLock::new(|| (Rule::life().to_string(), rows().skip(1).collect()));
    let count = COUNTS.1.get(apgcode).filter(|_| rule == COUNTS.0)?;
    Some(soups_surveyed() as f64 / *count as f64)
}

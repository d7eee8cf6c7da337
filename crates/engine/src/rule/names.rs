//! Rules that have names.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::presets::PRESETS;

/// The community's names: a rule to a line, and then its names, with tabs between them.
const COMMUNITY: &str = include_str!("../../assets/rule-names.tsv");

/// Other names, as [`key`] spells them.
const OTHERS: &[(&str, &str)] = &[
    ("conway conways conwaylife conwayslife conwaysgameoflife gameoflife gol cgol", "B3/S23"),
    ("daynight day+night", "B3678/S34678"),
    ("inkspot flakes lwod", "B3/S012345678"),
    ("vote majority", "B5678/S45678"),
    ("bugs bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("jvn32", "Nobili32"),
    ("modjvn32", "Hutton32"),
];

/// A name without its case, its spaces and the punctuation of a sentence. Any other sign makes
/// another name: `Conway++` is not `Conway`.
pub fn key(name: &str) -> String {
    let name = name.to_lowercase().replace("&amp;", "&").replace('&', "and").replace('×', "x");
    name.chars().filter(|&c| !c.is_whitespace() && !"'’‘`´_-–/.,!()".contains(c)).collect()
}

/// A name that ends in dashes, such as `Conway--`, is another name than the one without them.
fn full_key(name: &str) -> (String, usize) {
    (key(name), name.len() - name.trim_end_matches('-').len())
}

/// The spelling of the rule that goes by `name`. It may be one that is then refused with a reason.
pub fn rule_named(name: &str) -> Option<&'static str> {
    static RULES: LazyLock<FxHashMap<(String, usize), &str>> = LazyLock::new(|| {
        let lines = COMMUNITY.lines().filter(|line| !line.starts_with('#'));
        let community = (lines.filter_map(|line| line.split_once('\t')))
            .flat_map(|(rule, names)| names.split('\t').map(move |name| (name, rule)));
        let others = OTHERS.iter().flat_map(|(names, rule)| names.split(' ').map(|it| (it, *rule)));
        let presets = PRESETS.iter().map(|preset| (preset.name, preset.rule));
        // A later entry replaces an earlier one.
        community.chain(others).chain(presets).map(|(name, rule)| (full_key(name), rule)).collect()
    });
    RULES.get(&full_key(name)).copied()
}

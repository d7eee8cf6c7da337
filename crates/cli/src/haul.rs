//! Reading and printing the results of a search.

use std::path::Path;

use vivarium_analysis::search::Haul;
use vivarium_library::read_file;

use super::number::grouped;
use super::output::{self, Failure};

/// The text report lists no more unsettled soups.
const UNSETTLED_SHOWN: usize = 20;

pub fn read(path: &Path) -> Result<Haul, Failure> {
    Haul::from_json(&read_file(path)?).map_err(|cause| output::in_file(path, cause))
}

pub fn print(haul: &Haul, as_json: bool) -> Result<(), Failure> {
    if as_json {
        return output::print(haul.to_json());
    }
    let lines = text(haul).into_iter().map(|line| output::one_line(&line));
    output::print(Vec::from_iter(lines).join("\n"))
}

fn text(haul: &Haul) -> Vec<String> {
    let list = |soups: &[u64]| Vec::from_iter(soups.iter().map(u64::to_string)).join(", ");
    let (soups, seed) = (grouped(haul.soups()), haul.seed());
    let mut lines =
        vec![format!("{soups} soups of seed {seed}, {}, under {}", haul.symmetry(), haul.rule())];
    for find in haul.objects() {
        let (count, name) = (grouped(find.count), find.name.as_deref().unwrap_or_default());
        lines.push(format!(
            "{count:>13}  {name:28}  {:28}  in {}",
            find.apgcode,
            list(&find.soups)
        ));
    }
    let longest = haul.longest().iter();
    let longest = longest.map(|it| format!("{} ({})", it.soup, grouped(it.generations)));
    if !haul.longest().is_empty() {
        let longest = Vec::from_iter(longest).join(", ");
        lines.push(format!("Longest-lived, with their generations: {longest}"));
    }
    if let all @ [_, ..] = haul.unsettled() {
        let (shown, more) = all.split_at(all.len().min(UNSETTLED_SHOWN));
        let more = (!more.is_empty()).then(|| format!(" and {} more", grouped(more.len() as u64)));
        lines.push(format!("Not settled: {}{}", list(shown), more.unwrap_or_default()));
    }
    lines
}

//! Telling what a census has found.

use bevy::prelude::Event;
use vivarium_analysis::Census;
use vivarium_runtime::work::Finding;

use crate::game::core::Translations;

/// A census has been taken of the run on show, on request or because it settled.
#[derive(Event)]
pub struct Counted(pub Census);

pub(super) fn conclusion(translations: &Translations, finding: &Finding) -> String {
    match finding.census.gave_up() {
        Some(reason) => {
            translations.with("census-gave-up", &[("cause", &translations.explain(reason))])
        }
        None => verdict(translations, &finding.census, finding.is_first),
    }
}

/// "Settled at generation 1,103, with 116 cells", or "Died out at generation 130". Unless that is
/// known to be the first such generation, it says less.
pub(super) fn verdict(translations: &Translations, census: &Census, is_first: bool) -> String {
    let population = census.pattern().population();
    let values = [translations.number(census.generation()), translations.number(population)];
    let id = match (population, is_first) {
        (0, true) => "died-out",
        (0, false) => "census-empty",
        (_, true) => "settled-at",
        (_, false) => "settled-already",
    };
    translations.with(id, &[("generation", &values[0]), ("count", &values[1])])
}

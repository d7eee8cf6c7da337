//! Parts and troubles in the player's language.

use vivarium_analysis::circuit::{Loop, Trouble};
use vivarium_engine::parts::Design;
use vivarium_library::challenge;

use crate::game::core::{Translations, shortened};

/// A built-in part's name, that of the level that made it, or the player's own words.
pub(super) fn name(translations: &Translations, design: &Design) -> String {
    let words =
        design.name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let id = format!("part-{}", Vec::from_iter(words).join("-").to_lowercase());
    let level =
        || challenge::built_in().iter().find(|it| it.table().is_some() && it.name == design.name);
    (design.name.is_ascii().then(|| translations.find(&id, &[])).flatten())
        .or_else(|| translations.find(&format!("puzzle-{}", level()?.id), &[]))
        .unwrap_or_else(|| shortened(&design.name))
}

/// Its name, and its repeat time and period where they matter.
pub(super) fn facts(translations: &Translations, design: &Design) -> String {
    let say = |id, count: u32| {
        (count > 1).then(|| translations.with(id, &[("count", &translations.number(count))]))
    };
    let period = say("parts-period", design.period).filter(|_| !design.inputs.is_empty());
    let all = [Some(name(translations, design)), say("parts-repeat", design.repeat), period];
    Vec::from_iter(all.into_iter().flatten()).join("  ·  ")
}

pub(super) fn trouble(translations: &Translations, trouble: Trouble) -> String {
    let (id, count, least) = match trouble {
        Trouble::Crash => ("trouble-crash", 0, 0),
        Trouble::Miss(1) => ("trouble-miss-one", 1, 0),
        Trouble::Miss(lanes) => ("trouble-miss", lanes, 0),
        Trouble::TooSoon(gap, least) => ("trouble-soon", gap, least),
        Trouble::OutOfStep(late @ 1..) => ("trouble-late", late, 0),
        Trouble::OutOfStep(late) => ("trouble-early", -late, 0),
        Trouble::TooClose => ("trouble-close", 0, 0),
        Trouble::Cancel => ("trouble-cancel", 0, 0),
        Trouble::Unknown => ("trouble-unknown", 0, 0),
    };
    translations
        .with(id, &[("count", &translations.signed(count)), ("least", &translations.signed(least))])
}

pub(super) fn cycle(translations: &Translations, Loop { lap, period, .. }: Loop) -> String {
    let values = [("lap", &*translations.signed(lap)), ("period", &translations.signed(period))];
    translations.with(if lap == period { "parts-cycle" } else { "parts-cycle-shared" }, &values)
}

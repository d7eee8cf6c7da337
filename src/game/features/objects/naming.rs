//! An object in words, such as "Glider, c/4 diagonal".

use vivarium_analysis::{Growth, GrowthKind, Heading, Identity, Kind};
use vivarium_engine::Rule;

use crate::game::core::{Translations, shortened};
use crate::game::widgets::Widgets;

const GLIDER: &str = "xq4_153";
/// Of the kinds of object that an engine makes, no more are named.
const MOST_PRODUCTS: usize = 2;

/// The object's name, or else its kind.
pub fn name(widgets: &Widgets, identity: &Identity, rule: &Rule) -> String {
    if let Some(record) = widgets.names.find(identity, rule) {
        return shortened(&widgets.translations.scene_name(record.name));
    }
    widgets.text(match (identity.kind(), identity.growth_kind()) {
        (_, Some(GrowthKind::Gun)) => "kind-gun",
        (_, Some(GrowthKind::Rake)) => "kind-rake",
        (_, Some(GrowthKind::Puffer)) => "kind-puffer",
        (_, Some(GrowthKind::Breeder)) => "kind-breeder",
        (Kind::Empty, _) => "kind-empty",
        (Kind::StillLife, _) => "kind-still-life",
        (Kind::Oscillator, _) => "kind-oscillator",
        (Kind::Spaceship, _) => "kind-spaceship",
        _ => "kind-unsettled",
    })
}

/// What the object does, to follow its name.
pub fn behaviour(widgets: &Widgets, identity: &Identity, rule: &Rule) -> String {
    let translations = &widgets.translations;
    if let Some(growth) = identity.growth() {
        let (period, products) =
            (translations.number(growth.motion().period), products(widgets, growth, rule));
        return translations.with("does-grow", &[("period", &period), ("products", &products)]);
    }
    let Some(motion) = identity.motion() else {
        return match identity.kind() {
            Kind::Empty => translations.get("does-nothing"),
            _ if identity.growth_kind() == Some(GrowthKind::Breeder) => {
                let is_named = widgets.names.find(identity, rule).is_some();
                translations.get(if is_named { "does-breed-named" } else { "does-breed" })
            }
            _ if identity.becomes().is_some() => translations.get("does-not-return"),
            _ => translations
                .with("does-not-repeat", &[("count", &translations.number(identity.watched()))]),
        };
    };
    let id = match motion.heading() {
        Some(Heading::Orthogonal) => "does-orthogonal",
        Some(Heading::Diagonal) => "does-diagonal",
        Some(Heading::Oblique) => "does-oblique",
        None if motion.period > 1 => "does-oscillate",
        None if widgets.names.find(identity, rule).is_some() => "does-stay",
        None => "does-stay-unnamed",
    };
    let (speed, period) = (motion.speed().unwrap_or_default(), translations.number(motion.period));
    let count = translations.number(identity.population());
    translations.with(id, &[("speed", &speed), ("period", &period), ("count", &count)])
}

/// What an engine makes: "gliders", or "4 × Blinker, 1 × Bookends".
fn products(widgets: &Widgets, growth: &Growth, rule: &Rule) -> String {
    if let [(only, _)] = growth.makes()
        && only.apgcode() == Some(GLIDER)
    {
        return widgets.text("makes-gliders");
    }
    let named = growth.makes().iter().take(MOST_PRODUCTS).map(|(object, count)| {
        format!("{} × {}", widgets.translations.number(*count), name(widgets, object, rule))
    });
    let more = (growth.makes().len() > MOST_PRODUCTS).then(|| "…".to_owned());
    Vec::from_iter(named.chain(more)).join(", ")
}

/// Who found the object and when, where either is known.
pub fn discovery(widgets: &Widgets, identity: &Identity, rule: &Rule) -> Option<String> {
    let record = widgets.names.find(identity, rule)?;
    let id = match (record.discoverer, record.year) {
        (None, None) => return None,
        (Some(_), None) => "found-by",
        (None, Some(_)) => "found-in",
        (Some(_), Some(_)) => "found-by-in",
    };
    let who = shortened(record.discoverer.unwrap_or_default());
    let year = record.year.unwrap_or_default().to_string();
    Some(widgets.translations.with(id, &[("who", &who), ("year", &year)]))
}

/// The name and the behaviour.
pub fn title(widgets: &Widgets, identity: &Identity, rule: &Rule) -> String {
    format!("{}, {}", name(widgets, identity, rule), behaviour(widgets, identity, rule))
}

/// What a pattern at `generation` turns into, and when.
pub fn becomes(
    widgets: &Widgets,
    identity: &Identity,
    rule: &Rule,
    generation: u128,
) -> Option<String> {
    let becomes = identity.becomes()?;
    let id = if becomes.identity().kind() == Kind::Empty { "becomes-nothing" } else { "becomes" };
    let generation = widgets.translations.number(generation.saturating_add(becomes.after().into()));
    let object = title(widgets, becomes.identity(), rule);
    Some(widgets.translations.with(id, &[("generation", &generation), ("object", &object)]))
}

/// Where a spaceship or an engine is going and how fast, in plain words.
pub fn history(translations: &Translations, identity: &Identity) -> Option<String> {
    let motion = identity.motion().or(identity.growth().map(Growth::motion));
    let motion = motion.filter(|motion| motion.heading().is_some())?;
    let leg = |cells: i64, [back, on]: [&str; 2]| {
        let count = translations.number(cells.unsigned_abs());
        (cells != 0)
            .then(|| translations.with(if cells < 0 { back } else { on }, &[("count", &count)]))
    };
    let legs =
        [leg(motion.dx, ["moves-left", "moves-right"]), leg(motion.dy, ["moves-up", "moves-down"])];
    let and = format!(" {} ", translations.get("and"));
    let way = Vec::from_iter(legs.into_iter().flatten()).join(&and);
    let id = if motion.period == 1 { "moves-each-generation" } else { "moves" };
    Some(translations.with(id, &[("way", &way), ("period", &translations.number(motion.period))]))
}

//! Life's species in tiers of rarity. A tier is a collection, which only making completes.

use std::sync::LazyLock;

use vivarium_engine::Rule;
use vivarium_library::field_guide::{FieldGuide, Species};
use vivarium_library::{commonest, soups_per_find};

pub struct Tier {
    /// The id of its name.
    pub id: &'static str,
    /// Commonest first.
    pub species: Vec<Species>,
}

/// The soups that it takes to find a species of each tier, at most.
const LIMITS: [(&str, f64); 5] = [
    ("tier-common", 10.0),
    ("tier-uncommon", 1e3),
    ("tier-rare", 1e5),
    ("tier-very-rare", 1e6),
    ("tier-legendary", f64::INFINITY),
];

pub static TIERS: LazyLock<[Tier; 5]> = LazyLock::new(|| {
    let life = Rule::life();
    let mut rest = commonest().map(|apgcode| Species::new(&life, apgcode)).peekable();
    LIMITS.map(|(id, most)| {
        let is_in = |it: &Species| soups_per_find(&it.rule, &it.apgcode) <= Some(most);
        Tier { id, species: std::iter::from_fn(|| rest.next_if(is_in)).collect() }
    })
});

impl Tier {
    pub fn is_complete(&self, guide: &FieldGuide) -> bool {
        self.species.iter().all(|species| guide.has_made(species))
    }
}

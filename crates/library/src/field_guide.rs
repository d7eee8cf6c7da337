//! The species that the player has found.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use vivarium_analysis::search::{Symmetry, soup};
use vivarium_engine::{Grid, Pattern, Rule, Scene, step};

use super::earlier::now;
use super::{Document, Library, LibraryError, rule_key};

/// The first sighting of each species, by its rule and then by its apgcode.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FieldGuide {
    species: BTreeMap<String, BTreeMap<String, Sighting>>,
    /// The rule, apgcode and time of each sighting that the player removed, so that a window that
    /// still has it does not bring it back.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    removed: BTreeSet<(String, String, u64)>,
}

impl Document for FieldGuide {
    const FILE: &'static str = "field-guide.ron";
}

/// One kind of object under one rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Species {
    /// As [`rule_key`] spells it.
    pub rule: String,
    /// As Catagolue spells it.
    pub apgcode: String,
}

/// When and where a species was first seen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sighting {
    /// Seconds since 1970.
    seen: u64,
    /// Where it was found.
    pub origin: Origin,
    /// What it was called then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A share link to the object, where its apgcode and rule do not say enough.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    specimen: Option<String>,
    /// It was first seen in a hunt, and has since turned up on a board of the player's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    made_since: bool,
}

/// Where a species was found.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Origin {
    /// In a soup of a hunt.
    Soup {
        /// The search's seed.
        seed: String,
        /// The soup's number.
        index: u64,
        /// The soup's symmetry.
        symmetry: Symmetry,
    },
    /// On the player's board.
    Board {
        /// The board's name.
        name: String,
        /// A share link to the board as it was last edited, unless that was too large for one.
        link: Option<String>,
    },
}

impl Origin {
    /// A find on the board that began as `start`.
    pub fn board(name: String, start: &Scene) -> Self {
        /// No link holds more, and finding that out takes time.
        const MAX_CELLS: u128 = 100_000;
        let link = (start.pattern.population() <= MAX_CELLS)
            .then(|| vivarium_formats::link(start, "").ok());
        Self::Board { name, link: link.flatten() }
    }

    /// The scene that leads to the find, if it was kept.
    pub fn scene(&self, rule: &Rule) -> Option<Scene> {
        match self {
            Self::Soup { seed, index, symmetry } => {
                Some(Scene { rule: rule.clone(), ..Scene::new(soup(seed, *index, *symmetry)) })
            }
            Self::Board { link, .. } => scene_in(link.as_deref()?),
        }
    }
}

/// Whether an object is only of states in which any shape stays as it is, as WireWorld's wire does.
/// There is no end to such shapes, and none is a species.
pub fn is_inert(cells: &Pattern, rule: &Rule) -> bool {
    let rule = rule.with_grid(Grid::ENDLESS);
    let stays = |cells: &Pattern| step(cells, &rule).is_ok_and(|(next, _)| next == *cells);
    let any_shape_stays = |state: u8| {
        let shapes = (0..4).map(|index| soup("", index, Symmetry::C1));
        shapes.map(|shape| shape.map_states(|_| state)).all(|shape| stays(&shape))
    };
    cells.state_counts().into_keys().all(any_shape_stays) && stays(cells)
}

fn scene_in(text: &str) -> Option<Scene> {
    Some(vivarium_formats::read(text.as_bytes()).ok()?.scene)
}

impl Species {
    /// The species with this apgcode under `rule`.
    pub fn new(rule: &Rule, apgcode: &str) -> Self {
        Self { rule: rule_key(rule), apgcode: apgcode.to_owned() }
    }

    /// The object as its apgcode spells it, where that and the rule's name say enough.
    pub fn spelled(&self) -> Option<Scene> {
        let rule = self.rule.parse().ok().filter(|rule: &Rule| rule.states() == 2)?;
        let code = Some(&self.apgcode).filter(|code| vivarium_formats::is_apgcode(code))?;
        Some(Scene { rule, ..Scene::new(scene_in(code)?.pattern) })
    }
}

impl Sighting {
    /// One made just now. `specimen` has the object's cells and its rule, if they must be kept.
    pub fn new(origin: Origin, name: Option<String>, specimen: Option<(Pattern, &Rule)>) -> Self {
        let specimen = specimen.and_then(|(pattern, rule)| {
            let rule = rule.without_marks().with_grid(Grid::ENDLESS);
            vivarium_formats::link(&Scene { rule, ..Scene::new(pattern) }, "").ok()
        });
        Self { seen: now().as_secs(), origin, name, specimen, made_since: false }
    }

    /// Whether the player has made the species, as opposed to a hunt having seen it.
    pub fn is_made(&self) -> bool {
        self.made_since || matches!(self.origin, Origin::Board { .. })
    }

    /// The earlier of the two, which counts as made if either does.
    fn joined(self, other: Self) -> Self {
        let is_made = self.is_made() || other.is_made();
        let mut first = self.min(other);
        first.made_since |= is_made && !first.is_made();
        first
    }

    /// How long ago it was.
    pub fn age(&self) -> Duration {
        now().saturating_sub(Duration::from_secs(self.seen))
    }

    /// The object under its rule.
    pub fn specimen(&self, species: &Species) -> Option<Scene> {
        self.specimen.as_deref().map_or_else(|| species.spelled(), scene_in)
    }
}

impl FieldGuide {
    /// The first sighting of a species.
    pub fn get(&self, species: &Species) -> Option<&Sighting> {
        self.species.get(&species.rule)?.get(&species.apgcode)
    }

    /// How many species have been found.
    pub fn count(&self) -> usize {
        self.species.values().map(BTreeMap::len).sum()
    }

    /// Whether the player has made a species.
    pub fn has_made(&self, species: &Species) -> bool {
        self.get(species).is_some_and(Sighting::is_made)
    }

    /// How many species the player has made.
    pub fn count_made(&self) -> usize {
        self.species.values().flat_map(BTreeMap::values).filter(|it| it.is_made()).count()
    }

    /// Every species, with its first sighting.
    pub fn all(&self) -> impl Iterator<Item = (Species, &Sighting)> {
        self.species.iter().flat_map(|(rule, sightings)| {
            let species =
                |apgcode: &String| Species { rule: rule.clone(), apgcode: apgcode.clone() };
            sightings.iter().map(move |(apgcode, sighting)| (species(apgcode), sighting))
        })
    }

    /// Enters a sighting, unless there is an earlier one. It says whether the species is new.
    pub fn add(&mut self, species: Species, mut sighting: Sighting) -> bool {
        // It may be found again within the second in which it was first seen.
        while self.was_removed(&species, &sighting) {
            sighting.seen += 1;
        }
        let Species { rule, apgcode } = species;
        let sightings = self.species.entry(rule).or_default();
        let known = sightings.remove(&apgcode);
        let is_new = known.is_none();
        sightings.insert(apgcode, known.into_iter().fold(sighting, Sighting::joined));
        is_new
    }

    /// Removes a species, until it is found again.
    pub fn remove(&mut self, Species { rule, apgcode }: &Species) {
        let Some(sightings) = self.species.get_mut(rule) else { return };
        let removed = sightings.remove(apgcode);
        self.removed.extend(removed.map(|it| (rule.clone(), apgcode.clone(), it.seen)));
        self.species.retain(|_, sightings| !sightings.is_empty());
    }

    fn was_removed(&self, Species { rule, apgcode }: &Species, sighting: &Sighting) -> bool {
        self.removed.contains(&(rule.clone(), apgcode.clone(), sighting.seen))
    }

    /// Takes in another guide's sightings and removals, and counts the species that are new.
    pub fn merge(&mut self, other: &Self) -> usize {
        self.removed.extend(other.removed.iter().cloned());
        let gone = self.all().filter(|(species, it)| other.was_removed(species, it));
        for species in Vec::from_iter(gone.map(|(species, _)| species)) {
            self.remove(&species);
        }
        let is_new = |(species, it): &(Species, &Sighting)| {
            !self.was_removed(species, it) && self.add(species.clone(), Sighting::clone(it))
        };
        other.all().filter(is_new).count()
    }
}

impl Library {
    /// Adds `own` to the stored guide, to which another window may have added too, and returns both.
    pub async fn merge_field_guide(&self, own: &FieldGuide) -> Result<FieldGuide, LibraryError> {
        let stored: FieldGuide = self.read_document().await?.unwrap_or_default();
        let mut merged = stored.clone();
        merged.merge(own);
        if merged != stored {
            self.write_document(&merged).await?;
        }
        Ok(merged)
    }
}

//! The names of objects: those of the built-in scenes, of the table of known objects, and of the
//! player's own scenes, in that order.
//!
//! A scene is indexed by the spelling of the one phase that it stores, and an object is looked
//! up by each of its phases. So no scene has to be run.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use vivarium_analysis::{ApgcodeEncoder, Identity, StateCell};
use vivarium_engine::{Grid, Rule, Scene};

use super::built_in;
use super::known::{self, Record, rule_key};

/// Every name that Vivarium knows, and perhaps those of some more scenes. It is cheap to clone.
///
/// ```
/// use vivarium_analysis::identify;
/// use vivarium_engine::Rule;
/// use vivarium_formats::read;
///
/// let cells = read(b"xs14_69bqic")?.scene.pattern;
/// let identity = identify(&cells, &Rule::life())?;
/// let names = vivarium_library::Names::default();
/// assert_eq!(names.find(&identity, &Rule::life()).map(|it| it.name), Some("Paperclip"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Index", into = "Index")]
pub struct Names {
    own: Arc<Index>,
}

impl Names {
    /// Names the object that a scene holds after it, unless that has a name already.
    pub fn add(&mut self, scene: &Scene) {
        Arc::make_mut(&mut self.own).add(scene);
    }

    /// What this object is called under this rule, on any shape of board.
    pub fn find(&self, identity: &Identity, rule: &Rule) -> Option<Record<'_>> {
        (BUILT_IN.find(identity, rule))
            .or_else(|| known::find(identity, &rule_key(rule)))
            .or_else(|| self.own.find(identity, rule))
            .or_else(|| known::namesake_in_life(identity, rule))
    }

    /// The function to give to `Search::name_with`.
    pub fn namer(self) -> impl Fn(&Identity, &Rule) -> Option<String> + Send + Sync + 'static {
        move |identity, rule| Some(self.find(identity, rule)?.name.to_owned())
    }
}

/// A larger scene has no spelling, even without its marks.
const MAX_CELLS: u128 = 100_000;

/// A scene's name, author and year.
type Entry = (String, String, Option<u32>);

/// By rule, and then by spelling.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Index {
    entries: FxHashMap<String, FxHashMap<String, Entry>>,
    #[serde(skip)]
    encoders: FxHashMap<String, Arc<ApgcodeEncoder>>,
}

impl From<Index> for Names {
    fn from(own: Index) -> Self {
        Self { own: own.into() }
    }
}

impl From<Names> for Index {
    fn from(names: Names) -> Self {
        Arc::unwrap_or_clone(names.own)
    }
}

static BUILT_IN: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index::default();
    built_in().iter().for_each(|built_in| index.add(&built_in.scene));
    index
});

impl Index {
    fn add(&mut self, scene: &Scene) {
        // A tour may start from a lone glider, which is still called a glider.
        if !scene.markup.tour.is_empty() || scene.pattern.population() > MAX_CELLS {
            return;
        }
        let (pattern, rule) = scene.rule.for_analysis(&scene.pattern);
        let entries = self.entries.entry(rule_key(&rule)).or_default();
        let encoder = self.encoders.entry(rule_key(&rule)).or_insert_with(|| {
            Arc::new(ApgcodeEncoder::new(&rule.without_marks().with_grid(Grid::ENDLESS)))
        });
        if let Some(spelling) = encoder.spell(StateCell::all(&pattern)) {
            let entry = || (scene.name.clone(), scene.author.clone(), scene.year);
            entries.entry(spelling.text).or_insert_with(entry);
        }
    }

    fn find(&self, identity: &Identity, rule: &Rule) -> Option<Record<'_>> {
        let entries = self.entries.get(&rule_key(rule))?;
        let (name, author, year) =
            identity.spellings().iter().filter_map(|spelling| entries.get(spelling)).min()?;
        Some(Record { name, discoverer: Some(&**author).filter(|it| !it.is_empty()), year: *year })
    }
}

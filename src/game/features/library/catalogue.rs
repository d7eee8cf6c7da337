//! The scenes on offer, in the player's language and in the order shown, and searching them.

use vivarium_engine::{Grid, Rule, Scene};
use vivarium_library as library;
use vivarium_library::collection::Found;
use vivarium_library::nickname;

use crate::game::core::{Translations, folded, has_words, shortened};

/// The group of the player's own scenes.
pub const MINE: &str = "mine";

/// The group of the files in the player's own folders and zips.
pub const COLLECTED: &str = "collected";

/// The groups, liveliest first. A built-in scene stands under its first tag.
pub const GROUPS: [&str; 16] = [
    MINE,
    "tour",
    "spaceship",
    "oscillator",
    "gun",
    "methuselah",
    "puffer",
    "rake",
    "infinite-growth",
    "reflector",
    "eater",
    "part",
    "still-life",
    "other-rule",
    "common",
    COLLECTED,
];

/// The tours' stems, each after those that it builds on.
const TOURS: [&str; 15] = [
    "tour-rules",
    "tour-oscillators",
    "tour-glider",
    "tour-race",
    "tour-methuselah",
    "tour-collisions",
    "tour-eater",
    "tour-gun",
    "tour-backwards",
    "tour-finder",
    "tour-signals",
    "tour-not-gate",
    "tour-and-gate",
    "tour-wireworld",
    "tour-adder",
];

pub struct Entry {
    pub scene: Scene,
    /// The file's stem, for a built-in scene.
    pub stem: Option<&'static str>,
    /// For a file of a collection: the index of that, and the file's path.
    pub file: Option<(usize, String)>,
    /// Of the file's own cells, where the scene has only a likeness of them.
    pub population: u128,
    pub group: &'static str,
    /// What it is called, folded, with a name on each line.
    names: String,
    /// Everything to search in, folded.
    text: String,
}

/// Saved scenes by name, and then built-in ones by group, and by lesson or size.
pub fn entries(saved: &[Scene], translations: &Translations) -> Vec<Entry> {
    let own = saved.iter().map(|scene| Entry::new(scene, None, translations));
    let built_in =
        library::built_in().iter().map(|it| Entry::new(&it.scene, Some(it.stem), translations));
    let mut entries: Vec<_> = own.chain(built_in).collect();
    entries.sort_by_key(|entry| {
        let size = entry.stem.map(|_| entry.scene.pattern.population());
        let lesson = TOURS.iter().position(|&tour| Some(tour) == entry.stem);
        (GROUPS.iter().position(|group| *group == entry.group), lesson.unwrap_or(usize::MAX), size)
    });
    entries
}

/// The indices of the entries that have `tag`, and either every word of `query` or the rule that
/// it spells. Those that it names come first, and a pattern before a tour of it.
pub fn search(entries: &[Entry], query: &str, tag: Option<&str>) -> Vec<usize> {
    let on_any_grid = |rule: &Rule| rule.with_grid(Grid::ENDLESS);
    // Without a slash, "life" would be a rule, and find nearly everything.
    let rule = query.trim().parse().ok().filter(|_| query.contains('/'));
    let (rule, query) = (rule.as_ref().map(on_any_grid), folded(query.trim()));
    let tagged =
        |entry: &Entry, tag| entry.group == tag || entry.scene.tags.iter().any(|own| own == tag);
    let wanted = |entry: &Entry| {
        tag.is_none_or(|tag| tagged(entry, tag))
            && (has_words(&entry.text, &query)
                || rule.as_ref().is_some_and(|rule| *rule == on_any_grid(&entry.scene.rule)))
    };
    let mut found: Vec<_> = (0..entries.len()).filter(|&index| wanted(&entries[index])).collect();
    if !query.is_empty() {
        found.sort_by_cached_key(|&index| {
            let Entry { names, group, .. } = &entries[index];
            (names.lines().all(|name| name != query), !has_words(names, &query), *group == "tour")
        });
    }
    found
}

/// A scene's untranslated name, its nickname, and its rule unless that is Life: one on each line.
pub fn other_names(scene: &Scene, stem: Option<&str>) -> String {
    let nickname = stem.and_then(nickname).unwrap_or_default();
    let rule = if scene.rule == Rule::life() { String::new() } else { scene.rule.to_string() };
    format!("{}\n{nickname}\n{rule}", shortened(&scene.name))
}

/// A tag's label. One that the player made up stands as it is.
pub fn tag_label(translations: &Translations, tag: &str) -> String {
    let tag = shortened(tag);
    translations.find(&format!("tag-{tag}"), &[]).unwrap_or(tag)
}

impl Entry {
    /// Its path is searched too.
    pub fn collected(source: usize, found: &Found, translations: &Translations) -> Self {
        let mut entry = Self::new(&found.scene, None, translations);
        entry.text += &format!("\n{}", folded(&found.path));
        let file = Some((source, found.path.clone()));
        Self { file, population: found.population, group: COLLECTED, ..entry }
    }

    /// Whether its scene has the pattern's own cells.
    pub fn is_whole(&self) -> bool {
        self.population == self.scene.pattern.population()
    }

    fn new(original: &Scene, stem: Option<&'static str>, translations: &Translations) -> Self {
        let mut scene = original.clone();
        let mut group = MINE;
        if stem.is_some() {
            scene = translations.scene(scene);
            let known = |tag: &String| GROUPS.into_iter().find(|group| group == tag);
            group = scene.tags.iter().find_map(known).unwrap_or("common");
        }
        let tags = scene.tags.iter().take(32);
        let tags = tags.flat_map(|tag| [shortened(tag), tag_label(translations, tag)]);
        let names = folded(&format!("{}\n{}", shortened(&scene.name), other_names(original, stem)));
        let fields = [&scene.author, &scene.description];
        let year = scene.year.map(|year| year.to_string());
        let parts: Vec<_> =
            fields.into_iter().map(|field| shortened(field)).chain(tags).chain(year).collect();
        let text = format!("{names}\n{}", folded(&parts.join("\n")));
        Self { population: scene.pattern.population(), scene, stem, file: None, group, names, text }
    }
}

//! The scenes on offer, in the player's language and in the order shown, and searching them.

use crate::game::core::Translations;
use crate::library;
use crate::life::Scene;

/// The group of the player's own scenes.
pub const MINE: &str = "mine";

/// The groups, liveliest first. A built-in scene stands under its first tag.
pub const GROUPS: [&str; 13] = [
    MINE,
    "spaceship",
    "oscillator",
    "gun",
    "methuselah",
    "puffer",
    "rake",
    "infinite-growth",
    "reflector",
    "eater",
    "still-life",
    "other-rule",
    "common",
];

/// Text from a file can be of any length. This much of it is shown and searched.
const MOST_CHARACTERS: usize = 600;

pub struct Entry {
    pub scene: Scene,
    /// The file's stem, for a built-in scene.
    pub stem: Option<&'static str>,
    pub group: &'static str,
    /// Everything to search in, folded.
    text: String,
}

/// Saved scenes by name, and then built-in ones by group and size.
pub fn entries(saved: &[Scene], translations: &Translations) -> Vec<Entry> {
    let own = saved.iter().map(|scene| Entry::new(scene, None, translations));
    let built_in =
        library::built_in().iter().map(|it| Entry::new(&it.scene, Some(it.stem), translations));
    let mut entries: Vec<_> = own.chain(built_in).collect();
    entries.sort_by_key(|entry| {
        let size = entry.stem.map(|_| entry.scene.pattern.population());
        (GROUPS.iter().position(|group| *group == entry.group), size)
    });
    entries
}

/// The indices of the entries that have `tag` and every word of `query`.
pub fn search(entries: &[Entry], query: &str, tag: Option<&str>) -> Vec<usize> {
    let query = fold(query);
    let tagged =
        |entry: &Entry, tag| entry.group == tag || entry.scene.tags.iter().any(|own| own == tag);
    let wanted = |entry: &Entry| {
        tag.is_none_or(|tag| tagged(entry, tag))
            && query.split_whitespace().all(|word| entry.text.contains(word))
    };
    (0..entries.len()).filter(|&index| wanted(&entries[index])).collect()
}

/// A tag's label. One that the player made up stands as it is.
pub fn tag_label(translations: &Translations, tag: &str) -> String {
    translations.find(&format!("tag-{tag}"), &[]).unwrap_or_else(|| shortened(tag))
}

pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

impl Entry {
    fn new(original: &Scene, stem: Option<&'static str>, translations: &Translations) -> Self {
        let mut scene = original.clone();
        let mut group = MINE;
        if let Some(stem) = stem {
            let translated = |part| translations.find(&format!("pattern-{stem}{part}"), &[]);
            scene.name = translated("").unwrap_or(scene.name);
            scene.description = translated("-description").unwrap_or(scene.description);
            let known = |tag: &String| GROUPS.into_iter().find(|group| group == tag);
            group = scene.tags.iter().find_map(known).unwrap_or("common");
        }
        let tags = scene
            .tags
            .iter()
            .take(32)
            .flat_map(|tag| [shortened(tag), tag_label(translations, tag)]);
        let fields = [&scene.name, &original.name, &scene.author, &scene.description];
        let year = scene.year.map(|year| year.to_string());
        let parts: Vec<_> =
            fields.into_iter().map(|field| shortened(field)).chain(tags).chain(year).collect();
        Self { text: fold(&parts.join("\n")), scene, stem, group }
    }
}

/// Lower case, without accents or hyphens.
fn fold(text: &str) -> String {
    let plain = |letter| match letter {
        'à'..='å' => 'a',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ò'..='ö' => 'o',
        'ù'..='ü' => 'u',
        'ñ' => 'n',
        '-' => ' ',
        other => other,
    };
    text.to_lowercase().chars().map(plain).collect()
}

//! Prints the table of known objects, from the built-in scenes and LifeWiki's pattern collection.
//!
//!     cargo run --release --no-default-features --example object-names -- FOLDER > table.tsv
//!     mv table.tsv crates/library/assets/object-names.tsv
//!
//! Only facts are taken: what each file is, its name, and who found it when.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use rayon::prelude::*;
use vivarium::library::built_in;
use vivarium::life::analysis::{Kind, identify};
use vivarium::life::{Rule, Scene, format};
use vivarium_library::{name_keys, rule_key};

/// A larger pattern is a construction, and slow to identify.
const MAX_POPULATION: u128 = 4000;
/// A pattern that does not repeat or grow is named only up to this size, as methuselahs are.
const MAX_SEED_POPULATION: u128 = 30;
const ENGINE_WORDS: [&str; 5] = ["gun", "rake", "puffer", "engine", "ark"];

/// Of the names for one object, the first in this order wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    BuiltIn,
    /// The file is named after its page.
    OwnPage,
    OtherPage,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    /// Many seeds turn into one engine, which is not to be named after them.
    is_predecessor: bool,
    source: Source,
    name: String,
    discoverer: String,
    year: Option<u32>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("name the folder of pattern files")?;
    let built_in = built_in().iter().map(|built_in| &built_in.scene);
    let built_in = built_in.filter(|scene| scene.behaviour.is_some() && scene.markup.is_empty());
    let mut scenes = Vec::from_iter(built_in.map(|scene| (scene.clone(), Source::BuiltIn)));
    for entry in std::fs::read_dir(folder)? {
        scenes.extend(read(&entry?.path()));
    }

    let mut found: Vec<_> =
        scenes.par_iter().filter_map(|(it, source)| keyed(it, *source)).collect();
    let mut table = BTreeMap::new();
    found.sort();
    for (row, keys, rule) in found {
        // A variant of an engine that has a name already is known by its own shape.
        let free =
            keys.into_iter().map(|key| (rule.clone(), key)).find(|it| !table.contains_key(it));
        table.extend(free.map(|key| (key, row)));
    }

    println!(
        "# Made by scripts/object-names.rs. The facts are from LifeWiki, conwaylife.com/wiki."
    );
    let mut rows = Vec::from_iter(table.into_iter().map(|((rule, key), row)| (rule, row, key)));
    rows.sort_by(|a, b| (&a.0, &a.1.name, &a.2).cmp(&(&b.0, &b.1.name, &b.2)));
    for (rule, Row { name, discoverer, year, .. }, key) in rows {
        let year = year.map(|year| year.to_string()).unwrap_or_default();
        println!("{}", [key, rule, name, discoverer, year].join("\t").trim_end());
    }
    Ok(())
}

/// A scene's row, the keys that it may take, best first, and its rule.
fn keyed(scene: &Scene, source: Source) -> Option<(Row, Vec<String>, String)> {
    let population = scene.pattern.population();
    if !(1..=MAX_POPULATION).contains(&population) || scene.rule.grid().is_bounded() {
        return None;
    }
    let identity = identify(&scene.pattern, &scene.rule).ok()?;
    let mut keys = Vec::from_iter(name_keys(&identity));
    match identity.growth() {
        Some(_) => keys.reverse(),
        None if identity.kind() == Kind::Unsettled && population > MAX_SEED_POPULATION => {
            return None;
        }
        None => keys.truncate(1),
    }
    let name = scene.name.to_lowercase();
    let is_engine = ENGINE_WORDS.iter().any(|word| name.contains(word))
        || (source == Source::BuiltIn && !name.ends_with("growth"));
    let row = Row {
        is_predecessor: identity.growth().is_some() && !is_engine,
        source,
        name: scene.name.clone(),
        discoverer: scene.author.clone(),
        year: scene.year,
    };
    let rule = Some(rule_key(&scene.rule)).filter(|rule| *rule != rule_key(&Rule::life()));
    Some((row, keys, rule.unwrap_or_default()))
}

/// A file's scene with its facts tidied, unless it does not name an object.
fn read(path: &Path) -> Option<(Scene, Source)> {
    let stem = letters(path.file_stem()?.to_str()?);
    let bytes = std::fs::read(path).ok()?;
    let mut scene = format::read(&bytes).ok()?.scene;
    let page = page_title(&String::from_utf8_lossy(&bytes));
    let is_own_page = page.as_deref().is_some_and(|page| letters(page) == stem);
    let name = match scene.name.trim() {
        name if name.is_empty() || name.to_lowercase().ends_with(".rle") => {
            if is_own_page {
                page?
            } else {
                member_of_family(&stem, &page?)?
            }
        }
        name => name.replace('_', " "),
    };
    let is_code = vivarium_formats::is_apgcode(&name.to_lowercase().replace(' ', "_"));
    if stem.contains("synth") || is_code || name.contains(char::is_control) {
        return None;
    }
    let year = year_in(&scene.author).or_else(|| {
        let mut sentences = scene.description.split(['.', '\n']);
        sentences.find_map(|it| year_in(it).filter(|_| tells_of_discovery(it)))
    });
    (scene.name, scene.author, scene.year) = (name, people_in(&scene.author), year);
    Some((scene, if is_own_page { Source::OwnPage } else { Source::OtherPage }))
}

/// "p36 honey farm hassler", for the file of that name on the page of "Honey farm hasslers".
fn member_of_family(stem: &str, page: &str) -> Option<String> {
    let has_period =
        |word: &&str| word.starts_with('P') && word.ends_with(|it: char| it.is_ascii_digit());
    let words = Vec::from_iter(page.trim_end_matches('s').split(' ').skip_while(has_period));
    let mut family = words.join(" ");
    let period: u32 = stem.strip_prefix('p')?.strip_suffix(&letters(&family))?.parse().ok()?;
    // A letter that is a name, as in R-pentomino, keeps its case.
    if family.get(1..2) != Some("-") {
        family.get_mut(..1)?.make_ascii_lowercase();
    }
    Some(format!("p{period} {family}"))
}

fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect()
}

/// The title of the wiki page that a file links to, less any "(disambiguation)" or section.
fn page_title(text: &str) -> Option<String> {
    let link = text.split_once("conwaylife.com/wiki/")?.1.split_whitespace().next()?;
    let link = link.trim_start_matches("index.php?title=").split('#').next()?;
    let title = percent_encoding::percent_decode_str(link).decode_utf8().ok()?;
    Some(title.split("_(").next()?.replace('_', " "))
}

fn tells_of_discovery(sentence: &str) -> bool {
    ["found", "discover", "constructed"].iter().any(|word| sentence.to_lowercase().contains(word))
}

fn year_in(text: &str) -> Option<u32> {
    let numbers =
        text.split(|it: char| !it.is_ascii_alphanumeric()).filter_map(|it| it.parse().ok());
    numbers.into_iter().find(|year| (1969..2030).contains(year))
}

/// An author line without its dates and addresses.
fn people_in(author: &str) -> String {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let is_date = |part: &str| {
        year_in(part).is_some()
            || part.starts_with(|it: char| it.is_ascii_digit()) && part.contains(' ')
            || MONTHS.iter().any(|month| part.starts_with(month))
                && part.ends_with(|it: char| it.is_ascii_digit())
    };
    let parts = author.split([',', '(', '\n']).map(str::trim);
    let people = parts.take_while(|part| !is_date(part) && !part.contains(['@', '/', ')']));
    let people = Vec::from_iter(people.filter(|part| !part.is_empty())).join(", ");
    let is_vague = ["unknown", "?", " by "].iter().any(|it| people.to_lowercase().contains(it));
    if is_vague { String::new() } else { people }
}

//! No message is missing in either language.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use vivarium::game::commands;
use vivarium::game::words::{Language, Words};

/// The text of every file under `folder` of the package.
fn texts(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let read = |path: &Path| {
        if path.is_dir() { texts(path) } else { vec![fs::read_to_string(path).unwrap()] }
    };
    entries.flat_map(|entry| read(&entry.unwrap().path())).collect()
}

/// The names that follow `marker` in `text`.
fn names_after(marker: char, text: &str) -> BTreeSet<String> {
    let name = |rest: &str| {
        rest.chars().take_while(|letter| letter.is_ascii_alphanumeric() || *letter == '_').collect()
    };
    text.split(marker).skip(1).map(name).filter(|name: &String| !name.is_empty()).collect()
}

/// Each message's id and variables.
fn messages(language: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for source in texts(&Path::new("assets/locales").join(language)) {
        if let Err((_, errors)) = fluent_bundle::FluentResource::try_new(source.clone()) {
            panic!("{errors:?}");
        }
        for entry in source.replace("\n ", " ").lines().filter(|line| !line.starts_with('#')) {
            if let Some((id, text)) = entry.split_once(" =") {
                assert_eq!(
                    messages.insert(id.to_owned(), names_after('$', text)),
                    None,
                    "{id} is defined twice"
                );
            }
        }
    }
    messages
}

#[test]
fn spanish_has_every_english_message_with_the_same_variables() {
    let spanish = messages("es");
    for (id, variables) in messages("en") {
        assert_eq!(spanish.get(&id), Some(&variables), "{id}");
    }
}

#[test]
fn spanish_has_every_error_and_warning() {
    let (spanish, mut found) = (messages("es"), 0);
    for source in texts("src".as_ref()).iter().filter(|source| source.contains("messages! {")) {
        for (before, _) in source.match_indices("\":").map(|(end, _)| source.split_at(end)) {
            if let Some((_, id)) = before.rsplit_once(" = \"").filter(|(_, id)| is_id(id)) {
                assert!(spanish.contains_key(id), "{id}");
                found += 1;
            }
        }
    }
    assert!(found > 50);
}

fn is_id(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_lowercase())
        && text.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '-'))
}

#[test]
fn every_message_that_the_game_asks_for_exists() {
    let (english, spanish) = (messages("en"), messages("es"));
    let calls = [
        ".text(\"",
        ".get(\"",
        ".with(\"",
        ".say(\"",
        ".fail(\"",
        ".warn(\"",
        ".offer(\"",
        "(ui, \"",
    ];
    let mut asked: Vec<String> = commands::all().map(|command| command.label.into()).collect();
    // The page's events have names of their own.
    for source in texts("src/game".as_ref()).iter().filter(|text| !text.contains("platform.js")) {
        let after_a_call = calls.iter().flat_map(|call| source.split(call).skip(1));
        // Any other word-with-hyphens in quotes is a message too, unless it is a built-in scene.
        let hyphenated = source
            .split('"')
            .skip(1)
            .step_by(2)
            .filter(|text| text.contains('-') && !text.ends_with('-'));
        let hyphenated = hyphenated.filter(|id| vivarium::library::find_built_in(id).is_none());
        let ids = after_a_call.filter_map(|rest| rest.split('"').next()).chain(hyphenated);
        asked.extend(ids.filter(|id| is_id(id)).map(String::from));
    }
    let is_error = |id: &str| {
        spanish.contains_key(id)
            && texts("src/game".as_ref()).concat().contains(&format!("= \"{id}\":"))
    };
    let is_tag = |id: &str| english.contains_key(&format!("tag-{id}"));
    asked.retain(|id| !english.contains_key(id) && !is_error(id) && !is_tag(id));
    assert_eq!(asked, [""; 0]);
}

#[test]
fn numbers_have_each_language_s_separators() {
    assert_eq!(Words::new(Language::English).number(1_234_567u32), "1,234,567");
    assert_eq!(Words::new(Language::Spanish).signed(-1_234_567), "−1.234.567");
}

//! No message is missing in either language.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use vivarium::game::core::{CommandRegistry, Language, Settings, Translations, Workspace};
use vivarium::game::features::files::ReadPattern;
use vivarium::library::{built_in, find_built_in};
use vivarium::life::{Scene, format};
use vivarium_engine::annotations::{Annotation, Point, Shape};
use vivarium_engine::job::finish;
use vivarium_library::{Library, MemoryStorage, Storage, challenge};

use crate::support::{blank, files};

/// The text of every file under `folder` of the package whose name has this ending.
fn texts(folder: &str, ending: &str) -> Vec<String> {
    files(folder, ending).into_iter().map(|(_, text)| text).collect()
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
    let shared = texts(&format!("crates/viewer/assets/locales/{language}"), ".ftl");
    for source in [shared, texts("src/game/features", &format!("{language}.ftl"))].concat() {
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
    let sources = [texts("src", ".rs"), texts("crates", ".rs")].concat();
    for source in sources.iter().filter(|source| source.contains("messages! {")) {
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
    let mut asked: Vec<String> =
        blank().get::<CommandRegistry>().all().iter().map(|command| command.id.into()).collect();
    // The page's events have names of their own.
    for source in texts("src/game", ".rs").iter().filter(|text| !text.contains("platform.js")) {
        let after_a_call = calls.iter().flat_map(|call| source.split(call).skip(1));
        // Any other word-with-hyphens in quotes is a message too, unless it is a built-in scene or level.
        let hyphenated = source
            .split('"')
            .skip(1)
            .step_by(2)
            .filter(|text| text.contains('-') && !text.ends_with('-'));
        let is_level = |id: &str| challenge::built_in().iter().any(|it| it.id == id);
        let hyphenated = hyphenated.filter(|id| find_built_in(id).is_none() && !is_level(id));
        let ids = after_a_call.filter_map(|rest| rest.split('"').next()).chain(hyphenated);
        asked.extend(ids.filter(|id| is_id(id)).map(String::from));
    }
    let is_error = |id: &str| {
        spanish.contains_key(id)
            && texts("src/game", ".rs").concat().contains(&format!("= \"{id}\":"))
    };
    let is_tag = |id: &str| english.contains_key(&format!("tag-{id}"));
    asked.retain(|id| !english.contains_key(id) && !is_error(id) && !is_tag(id));
    assert_eq!(asked, [""; 0]);
}

#[test]
fn numbers_have_each_language_s_separators() {
    assert_eq!(Translations::new(Language::English).number(1_234_567u32), "1,234,567");
    assert_eq!(Translations::new(Language::Spanish).signed(-1_234_567), "−1.234.567");
}

#[test]
fn a_feature_s_strings_follow_a_change_of_language() {
    let mut game = blank();
    for (language, speed) in [(Language::Spanish, "Velocidad"), (Language::English, "Speed")] {
        game.get_mut::<Settings>().language = Some(language);
        game.frames(2);
        assert!(game.shows_exactly(speed));
    }
}

#[test]
fn amounts_in_errors_have_separators_and_quoted_digits_have_none() {
    let text = format!("#Life 1.06\n{}1 2 3\n", "0 0\n".repeat(1233));
    let far = format::read(text.as_bytes()).unwrap_err();
    let quoted = format::read(b"x = 1, y = 1, rule = 123456789\no!").unwrap_err();
    for (language, line) in
        [(Language::English, "line 1,235: "), (Language::Spanish, "línea 1.235: ")]
    {
        let translations = Translations::new(language);
        assert!(translations.explain(&far).starts_with(line), "{}", translations.explain(&far));
        assert!(translations.explain(&quoted).contains("123456789"));
    }
}

#[test]
fn a_built_in_scene_opened_by_a_link_is_in_the_player_s_language() {
    let mut game = blank();
    game.get_mut::<Settings>().language = Some(Language::Spanish);
    game.act(ReadPattern::text("https://example.org/#pattern=block".into(), false));
    let details = game.get::<Workspace>().details();
    assert_eq!(details.name, "Bloque");
    assert!(details.description.starts_with("Cuatro células"));
}

#[test]
fn what_is_wrong_with_a_ron_file_is_said_in_spanish() {
    let spanish = Translations::new(Language::Spanish);
    for (fields, problem) in [
        ("name: \"a\" cells: Points([])", "se esperaba «,»"),
        ("name: 3, cells: Points([])", "se esperaba un texto entre comillas"),
        ("name: \"a\", cells: Dots([])", "aquí no se conoce el nombre «Dots»"),
        ("cells: Rle(x: 0)", "falta el campo «rows»"),
        ("year: -1, cells: Points([])", "se esperaba un número del tipo y el tamaño adecuados"),
    ] {
        let error = format::read(format!("(version: 1, {fields})").as_bytes()).unwrap_err();
        assert_eq!(spanish.explain(&error), format!("línea 1: no es una escena válida: {problem}"));
    }

    let storage = Arc::<MemoryStorage>::default();
    finish(async |_| storage.write("settings.ron", b"(\ndark: true grid: true)").await).unwrap();
    let read = finish(async |_| Library::new(storage.clone()).read_document::<Settings>().await);
    assert!(spanish.explain(&read.unwrap_err()).contains("(línea 2: se esperaba «,»)"));
}

/// The captions and labels of a scene.
fn words(scene: &Scene) -> Vec<&str> {
    let captions = scene.markup.tour.iter().map(|stop| stop.caption.as_str());
    captions.chain(scene.markup.annotations.iter().filter_map(Annotation::text)).collect()
}

#[test]
fn every_caption_and_label_of_a_tour_has_its_spanish_and_none_is_left_over() {
    let (english, spanish) =
        (Translations::new(Language::English), Translations::new(Language::Spanish));
    let mut used = BTreeSet::new();
    for scene in built_in().iter().map(|built_in| &built_in.scene) {
        assert_eq!(english.scene(scene.clone()), *scene);
        let translated = spanish.scene(scene.clone());
        for (own, new) in words(scene).into_iter().zip(words(&translated)) {
            // "A = 1" is the same in both.
            assert_eq!(own != new, own.contains(char::is_lowercase), "{own}");
            used.insert(new.to_owned());
        }
    }
    let file = texts("crates/viewer/assets/locales/es", "tours.ftl").concat();
    for (id, text) in file.lines().filter_map(|line| line.split_once(" = ")) {
        assert!(used.contains(text), "{id}");
    }
}

#[test]
fn a_tour_opened_by_a_link_is_in_the_player_s_language() {
    let mut game = blank();
    game.get_mut::<Settings>().language = Some(Language::Spanish);
    game.act(ReadPattern::text("https://example.org/#pattern=tour-glider".into(), false));
    let scene = game.get::<Workspace>().scene();
    assert!(words(&scene)[0].starts_with("Estas cinco") && words(&scene).contains(&"Planeador"));
}

#[test]
fn what_the_player_wrote_in_a_tour_is_not_translated() {
    let mut scene = find_built_in("tour-glider").unwrap().clone();
    scene.markup.tour.remove(0);
    scene.markup.tour[1].caption = "My own words".into();
    let label = Shape::Label { at: Point::default(), text: "Block".into() };
    scene.markup.annotations = vec![Annotation::new(label, 10.0)];
    let scene = Translations::new(Language::Spanish).scene(scene);
    let words = words(&scene);
    assert!(words[0].starts_with("Dos células han muerto"));
    assert_eq!((words[1], words.last()), ("My own words", Some(&"Block")));
}

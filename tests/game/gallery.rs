//! The Library tab.

use bevy_egui::egui::Event;
use vivarium::game::core::{Language, ManageScenes, Settings, Workspace};
use vivarium::game::features::library::{Gallery, LIBRARY_TAB};
use vivarium::library::find_built_in;

use crate::support::{blank, glider, show_tab, stroke};

#[test]
fn a_search_finds_saved_and_built_in_scenes_which_open_and_stamp() {
    let mut game = blank();
    game.open(glider());
    game.act(ManageScenes::Save {
        name: "My pentadecathlon".into(),
        selection: false,
        overwrite: false,
    });
    show_tab(&mut game, LIBRARY_TAB);
    game.click("Search");
    game.input([Event::Text("PENTADECA".into())]);
    game.frames(2);
    let found: Vec<_> = game.get::<Gallery>().names().collect();
    assert_eq!(found[0], "My pentadecathlon");
    assert!(found.contains(&"Pentadecathlon") && !found.contains(&"Block"));

    game.click_exactly("Pentadecathlon");
    assert!(game.shows("Repeats every 15 generations"));
    game.click("Stamp");
    stroke(&mut game, &[(0, 12)]);
    let built_in = &find_built_in("pentadecathlon").unwrap().pattern;
    assert_eq!(game.cells().population(), 5 + built_in.population());

    game.click("Open");
    assert_eq!(&game.cells(), built_in);
}

fn found_by(query: &str, language: Language) -> Vec<String> {
    let mut game = blank();
    show_tab(&mut game, LIBRARY_TAB);
    game.click("Search");
    game.get_mut::<Settings>().language = Some(language);
    game.input([Event::Text(query.into())]);
    game.frames(2);
    game.get::<Gallery>().names().map(String::from).collect()
}

#[test]
fn a_search_knows_nicknames_and_rules_and_ignores_accents() {
    assert_eq!(found_by("lwss", Language::English), ["Lightweight spaceship"]);
    assert_eq!(found_by("MWSS", Language::Spanish).len(), 1);
    for rule in ["B36/S23", "b36/s23", "23/36"] {
        assert_eq!(found_by(rule, Language::English), ["HighLife replicator"]);
    }
    let life = found_by("B3/S23", Language::English);
    assert!(life.contains(&"Glider".into()) && !life.contains(&"Maze".into()));
    let plain = found_by("generacion", Language::Spanish);
    assert!(!plain.is_empty() && plain == found_by("GENERACIÓN", Language::Spanish));
}

#[test]
fn a_search_puts_names_before_authors_and_descriptions() {
    let found = found_by("gosper", Language::English);
    assert_eq!(found[0], "Gosper glider gun");
    assert!(found.contains(&"Queen bee shuttle".into()));
    assert_eq!(found_by("ship", Language::English)[0], "Ship");
    assert_eq!(found_by("glider", Language::Spanish)[0], "Planeador");
}

#[test]
fn the_tours_come_first_and_open_in_the_player_s_language() {
    let first = ["The rules of Life", "Still lifes and oscillators", "How a glider moves"];
    assert_eq!(found_by("", Language::English)[..3], first);
    assert_eq!(found_by("recorridos", Language::Spanish)[0], "Las reglas de la Vida");

    let mut game = blank();
    game.get_mut::<Settings>().language = Some(Language::Spanish);
    show_tab(&mut game, LIBRARY_TAB);
    game.click_exactly("Las reglas de la Vida");
    game.click("Abrir");
    let scene = game.get::<Workspace>().scene();
    assert!(scene.markup.tour[0].caption.starts_with("Cada casilla es una célula"));
}

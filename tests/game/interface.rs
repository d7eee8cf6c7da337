//! Keys, the command palette and help.

use bevy_egui::egui::{Event, Key, Modifiers};
use vivarium::game::core::{CommandRegistry, Language, Playback, Settings, Transport, Workspace};
use vivarium::game::features::cells::Sprites;

use crate::support::{blank, glider};

#[test]
fn no_two_commands_share_a_key() {
    let game = blank();
    let commands = game.get::<CommandRegistry>();
    for command in commands.all() {
        for keys in &command.keys {
            assert_eq!(commands.for_key(keys.logical_key, keys.modifiers).unwrap().id, command.id);
        }
    }
}

#[test]
fn a_held_space_bar_plays_once_and_a_shifted_plus_speeds_up() {
    let mut game = blank();
    let space = Event::Key {
        key: Key::Space,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    game.input([space.clone(), space]);
    game.press(Modifiers::SHIFT, Key::Plus);
    assert_eq!((game.get::<Playback>().running, game.get::<Playback>().speed), (true, 15.0));
}

#[test]
fn the_palette_finds_and_runs_a_command() {
    let mut game = blank();
    game.open(glider());
    game.press(Modifiers::COMMAND, Key::K);
    game.input([Event::Text("go to".into())]);
    game.press(Modifiers::NONE, Key::Enter);
    game.frames(2);
    game.input([Event::Text("2^4".into())]);
    game.press(Modifiers::NONE, Key::Enter);
    assert_eq!(game.get::<Workspace>().generation(), 16);
}

#[test]
fn help_opens_and_escape_closes_it() {
    let mut game = blank();
    game.press(Modifiers::SHIFT, Key::Questionmark);
    assert!(game.shows("loneliness") && game.shows("Ctrl+R"));
    game.press(Modifiers::NONE, Key::Escape);
    assert!(!game.shows("loneliness"));
}

#[test]
fn reduced_motion_changes_the_picture_at_most_three_times_a_second() {
    let mut game = blank();
    game.open(glider());
    game.get_mut::<Settings>().reduced_motion = true;
    game.act(Transport::SetSpeed(15.0));
    game.act(Transport::Play);
    let mut pictures: Vec<Vec<u8>> = (0..60)
        .map(|_| {
            game.frames(1);
            bytemuck::cast_slice(&game.get::<Sprites>().list).to_vec()
        })
        .collect();
    pictures.dedup();
    assert!((2..=4).contains(&pictures.len()), "{}", pictures.len());
}

#[test]
fn no_two_commands_share_an_id() {
    let game = blank();
    let all = game.get::<CommandRegistry>().all();
    let ids: std::collections::BTreeSet<_> = all.iter().map(|command| command.id).collect();
    assert_eq!(ids.len(), all.len());
}

#[test]
fn the_palette_ignores_accents_and_knows_a_pattern_s_other_names() {
    for (language, query, label) in [
        (Language::Spanish, "generacion", "generación"),
        (Language::Spanish, "beehive", "Colmena"),
        (Language::English, "lwss", "Lightweight spaceship"),
        (Language::English, "B36/S23", "HighLife replicator"),
    ] {
        let mut game = blank();
        game.get_mut::<Settings>().language = Some(language);
        game.command("panel");
        game.press(Modifiers::COMMAND, Key::K);
        game.input([Event::Text(query.into())]);
        game.frames(2);
        assert!(game.shows(label), "{query}");
    }
}

#[test]
fn spanish_help_names_the_keys_in_spanish() {
    let mut game = blank();
    game.get_mut::<Settings>().language = Some(Language::Spanish);
    game.resize(1280.0, 2000.0);
    game.press(Modifiers::NONE, Key::F1);
    for name in ["Espacio", "Mayús+Supr", "Retroceso", "Ctrl+Mayús+"] {
        assert!(game.shows(name), "{name}");
    }
    for name in ["Space", "Shift", "Enter", "Delete", "Backspace", "Home", "Page"] {
        assert!(!game.shows(name), "{name}");
    }
}

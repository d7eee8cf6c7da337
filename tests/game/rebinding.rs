//! Giving commands other keys.

use std::sync::Arc;

use bevy_egui::egui::{Event, Key, Modifiers};
use vivarium::game::core::{CommandRegistry, Playback, Workspace, icon};

use crate::support::{blank, blank_in};
use crate::windowless::Game;

fn open_keys(game: &mut Game, search: &str) {
    game.resize(1280.0, 1400.0);
    game.command("settings");
    game.frames(3);
    game.click("Change the keys…");
    game.frames(3);
    game.click("Search the commands");
    game.input([Event::Text(search.into())]);
    game.frames(3);
}

fn conflicts(game: &Game) -> Vec<&'static str> {
    let commands = game.get::<CommandRegistry>();
    commands
        .all()
        .iter()
        .filter(|it| commands.conflicts(it).next().is_some())
        .map(|it| it.id)
        .collect()
}

fn generation(game: &Game) -> u128 {
    game.get::<Workspace>().generation()
}

#[test]
fn a_key_is_added_and_removed_shows_its_conflict_and_lasts() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    assert_eq!(conflicts(&game), [""; 0]);
    open_keys(&mut game, "one step forward");
    game.click(icon::PLUS);
    game.press(Modifiers::NONE, Key::D);
    game.frames(3);
    assert!(game.shows("Shares a key with") && conflicts(&game) == ["step", "soup"]);
    game.click(&format!(".  {}", icon::X));
    for preset in ["Golly's keys", "My keys"] {
        game.frames(3);
        game.click_exactly(preset);
    }
    game.frames(3);
    game.quit();

    let mut game = blank_in(&storage);
    game.press(Modifiers::NONE, Key::Period);
    assert_eq!(generation(&game), 0);
    game.press(Modifiers::NONE, Key::D);
    assert!(generation(&game) == 1 && game.cells().is_empty());
}

#[test]
fn golly_s_keys_have_no_conflict_and_can_be_given_up_again() {
    let mut game = blank();
    for (preset, steps) in [("Golly's keys", true), ("Vivarium's keys", false)] {
        open_keys(&mut game, "");
        game.click_exactly(preset);
        game.frames(2);
        game.press(Modifiers::NONE, Key::Escape);
        game.press(Modifiers::NONE, Key::Escape);
        assert_eq!(conflicts(&game), [""; 0]);
        game.press(Modifiers::NONE, Key::Space);
        assert_eq!(game.get::<Playback>().running, !steps);
        assert!(generation(&game) >= 1);
    }
}

#[test]
fn a_key_keeps_every_modifier_that_it_was_given_with() {
    let command_on_windows = Modifiers::CTRL | Modifiers::COMMAND;
    for (modifiers, key, label) in [
        (Modifiers::ALT, Key::U, "Alt+U"),
        (Modifiers::ALT | command_on_windows, Key::C, "Ctrl+Alt+C"),
        // A Mac's Control, which is not its command key.
        (Modifiers::CTRL, Key::U, "Ctrl+U"),
    ] {
        let storage = Arc::default();
        let mut game = blank_in(&storage);
        open_keys(&mut game, "one step forward");
        game.click(icon::PLUS);
        game.press(modifiers, key);
        game.frames(3);
        assert!(game.shows(label) && conflicts(&game).is_empty(), "{label}");
        game.quit();

        let mut game = blank_in(&storage);
        game.press(Modifiers::NONE, key);
        assert_eq!(generation(&game), 0);
        game.press(modifiers, key);
        assert_eq!(generation(&game), 1, "{label}");
    }
}

//! Keyboards other than the US one, and players who have none.

use bevy::prelude::Messages;
use bevy_egui::egui::{Event, Key, Modifiers};
use vivarium::game::core::Share;
use vivarium::game::platform::{Outgoing, PlatformEvent};
use vivarium::life::Pattern;

use crate::support::{blank, cells};
use crate::windowless::Game;

/// A selected row of three cells, and the column that a quarter turn makes of it.
fn selected_row() -> (Game, Pattern) {
    let mut game = blank();
    game.open(cells([(-1, 0), (0, 0), (1, 0)]));
    game.press(Modifiers::COMMAND, Key::A);
    (game, cells([(0, -1), (0, 0), (0, 1)]))
}

fn down(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

#[test]
fn an_angle_that_comes_with_its_key_turns_once() {
    let (mut game, column) = selected_row();
    game.input([Event::Text("<".into()), down(Modifiers::SHIFT, Key::Comma)]);
    assert_eq!(game.cells(), column);
}

#[test]
fn an_angle_with_no_key_of_its_own_leaves_the_next_key_alone() {
    let (mut game, _) = selected_row();
    game.input([Event::Text("<".into())]);
    game.press(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(game.cells(), cells([(1, -1), (1, 0), (1, 1)]));

    let (mut game, _) = selected_row();
    let row = game.cells();
    game.input([Event::Text("<".into())]);
    game.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(game.cells(), row);
}

#[test]
fn a_key_whose_release_cmd_hid_works_the_next_time() {
    let mut game = blank();
    game.open(cells([(0, 0), (1, 0), (0, 1)]));
    game.press(Modifiers::COMMAND, Key::A);
    game.input([down(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Y)]);
    game.press(Modifiers::NONE, Key::Y);
    assert_eq!(game.cells(), cells([(0, 0), (0, 1), (1, 1)]));
}

#[test]
fn the_paste_dialog_reads_the_clipboard_without_a_key() {
    let mut game = blank();
    game.command("paste");
    game.frames(3);
    game.click("Read the clipboard");
    assert_eq!(game.get_mut::<Messages<Outgoing>>().drain().last(), Some(Outgoing::Paste));
}

#[test]
fn every_copy_is_answered_once() {
    for is_taken in [true, false] {
        let (mut game, _) = selected_row();
        game.set_clipboard_refuses(!is_taken);
        game.act(Share::Copy);
        let answers: Vec<_> = game.get_mut::<Messages<PlatformEvent>>().drain().collect();
        assert!(
            matches!(&answers[..], [PlatformEvent::Copied { text, is_taken: said }]
                if text.contains("3o!") && *said == is_taken),
            "{answers:?}"
        );
    }
}

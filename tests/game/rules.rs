//! The Rules tab.

use bevy_egui::egui::{Event, Key, Modifiers};
use vivarium::game::app::windowless::Game;
use vivarium::game::core::{ChangeBoard, Workspace};
use vivarium::game::features::rules::RULES_TAB;

use crate::support::{blank, glider, show_tab};

fn rule(game: &Game) -> String {
    game.get::<Workspace>().rule().to_string()
}

#[test]
fn switches_presets_and_shapes_change_the_rule_and_keep_the_cells() {
    let mut game = blank();
    let far = glider().translated(100, -70).unwrap();
    game.open(far.clone());
    show_tab(&mut game, RULES_TAB);
    game.click("HighLife");
    assert_eq!(rule(&game), "B36/S23");
    game.click("Six");
    assert_eq!(rule(&game), "B36/S23H");
    game.click("Wrapping");
    assert!(game.get::<Workspace>().rule().grid().wraps());
    assert_eq!(game.cells(), far);

    (0..3).for_each(|_| game.act(ChangeBoard::Undo));
    game.frames(2);
    game.click_exactly("4");
    assert_eq!(rule(&game), "B34/S23");
}

#[test]
fn a_typed_rule_is_explained_if_bad_and_applied_if_good() {
    let mut game = blank();
    game.act(ChangeBoard::SetRule("B35/S17".parse().unwrap()));
    show_tab(&mut game, RULES_TAB);
    game.click("B35/S17");
    game.press(Modifiers::NONE, Key::End);
    game.input([Event::Text("9".into())]);
    game.frames(1);
    assert!(game.shows("counts 9 neighbours"));
    game.press(Modifiers::NONE, Key::Backspace);
    game.input([Event::Text("8".into())]);
    assert_eq!(rule(&game), "B35/S17");
    game.press(Modifiers::NONE, Key::Enter);
    assert_eq!(rule(&game), "B35/S178");

    game.click("B35/S178");
    game.input([Event::Text("?".into())]);
    game.press(Modifiers::NONE, Key::Enter);
    assert!(!game.shows_exactly("B35/S178"));
    game.press(Modifiers::NONE, Key::Escape);
    assert!(game.shows_exactly("B35/S178"));
}

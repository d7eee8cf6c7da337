//! The Rules tab.

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, vec2};
use vivarium::game::core::{Action, ChangeBoard, Playback, Summary, Transport, Workspace, icon};
use vivarium::game::features::rules::RULES_TAB;
use vivarium::life::{EngineKind, Pattern, Rect};

use crate::support::{blank, cells, glider, show_tab, stroke};
use crate::windowless::Game;

fn rule(game: &Game) -> String {
    game.get::<Workspace>().rule().to_string()
}

#[test]
fn switches_presets_and_shapes_change_the_rule_and_keep_the_cells() {
    let mut game = blank();
    let far = glider().translated(100, -70).unwrap();
    game.open(far.clone());
    show_tab(&mut game, RULES_TAB);
    game.click("Like Life");
    game.click("HighLife");
    assert_eq!(rule(&game), "B36/S23");
    game.click("Like Life");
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

/// Starts from `rule`, and types `text` over it.
fn typing(rule: &str, text: &str) -> Game {
    let mut game = blank();
    game.act(ChangeBoard::SetRule(rule.parse().unwrap()));
    show_tab(&mut game, RULES_TAB);
    game.click(rule);
    game.press(Modifiers::COMMAND, Key::A);
    game.input([Event::Text(text.into())]);
    game.frames(2);
    game
}

#[test]
fn a_refused_rule_keeps_the_keyboard() {
    let mut game = typing("B35/S17", "See");
    game.press(Modifiers::NONE, Key::Enter);
    game.press(Modifiers::NONE, Key::D);
    game.input([Event::Text("ds".into())]);
    game.press(Modifiers::NONE, Key::Enter);
    assert_eq!((rule(&game), game.cells()), ("B2/S".into(), Pattern::new()));
}

#[test]
fn a_click_on_the_board_neither_applies_a_half_typed_rule_nor_draws() {
    let mut game = typing("B35/S17", "B3/S2");
    stroke(&mut game, &[(0, 0)]);
    assert_eq!((rule(&game), game.cells()), ("B35/S17".into(), Pattern::new()));
    stroke(&mut game, &[(0, 0)]);
    game.click("Use this rule");
    assert_eq!((rule(&game), game.cells()), ("B3/S2".into(), cells([(0, 0)])));
}

#[test]
fn a_typed_rule_changes_the_board_s_shape_only_if_it_names_one() {
    for (typed, expected) in [("HighLife", "B36/S23:T64,48"), ("Life:P9,9", "B3/S23:P9,9")] {
        let mut game = typing("B35/S17:T64,48", typed);
        game.press(Modifiers::NONE, Key::Enter);
        assert_eq!(rule(&game), expected);
    }
}

#[test]
fn a_smaller_board_says_how_many_cells_it_cut_off_and_offers_undo() {
    let mut game = blank();
    let both = glider().union(&glider().translated(20, 0).unwrap());
    game.open(both.clone());
    for (rule, cuts) in [("B3/S23:T64,48", false), ("B3/S23:T16,16", true)] {
        game.act(ChangeBoard::SetRule(rule.parse().unwrap()));
        game.frames(3);
        assert_eq!(game.shows("were removed: 5"), cuts);
    }
    game.click("Undo");
    assert_eq!(game.cells(), both);
}

#[test]
fn a_hand_picked_engine_gives_way_to_a_rule_to_undo_to_redo_and_to_reset() {
    let (life, torus) = ("B3/S23", "B3/S23:T64,48");
    let set = |rule: &str| ChangeBoard::SetRule(rule.parse().unwrap());
    let mut game = blank();
    game.open(glider());
    let mut gives_way = |before: &[Action], change: ChangeBoard| {
        before.iter().for_each(|action| game.act(action.clone()));
        game.act(ChangeBoard::SetEngine(EngineKind::HashLife));
        assert_eq!(game.get::<Summary>().options.engine, EngineKind::HashLife);
        game.act(change);
        game.frames(2);
        assert_eq!(
            (&*rule(&game), game.get::<Summary>().options.engine),
            (torus, EngineKind::Auto)
        );
        assert!(game.shows("Switched to the automatic engine"));
    };
    gives_way(&[], set(torus));
    gives_way(&[ChangeBoard::Undo.into()], ChangeBoard::Redo);
    gives_way(&[set(life).into()], ChangeBoard::Undo);
    gives_way(&[Transport::GoTo(4).into(), set(life).into()], ChangeBoard::Restart);
}

#[test]
fn a_hand_picked_engine_gives_way_to_a_rewind() {
    let mut game = blank();
    game.open(glider());
    game.act(ChangeBoard::SetRule("B3/S23:T64,48".parse().unwrap()));
    game.act(Transport::GoTo(4));
    game.act(ChangeBoard::SetRule("B3/S23".parse().unwrap()));
    game.act(ChangeBoard::SetEngine(EngineKind::HashLife));
    game.act(Transport::GoTo(0));
    assert_eq!((game.cells(), game.get::<Summary>().options.engine), (glider(), EngineKind::Auto));
}

#[test]
fn a_preview_plays_its_rule_on_a_new_board_and_undo_brings_the_old_one_back() {
    let mut game = blank();
    game.open(glider());
    show_tab(&mut game, RULES_TAB);
    game.click("Generations");
    game.frames(3);
    game.click(icon::PLAY);
    game.frames(3);
    assert!(game.get::<Workspace>().rule().states() > 2);
    assert!(game.get::<Playback>().running && game.cells().population() > 50);
    game.act(Transport::Pause);
    game.act(ChangeBoard::Undo);
    assert_eq!((rule(&game), game.cells()), ("B3/S23".into(), glider()));
}

#[test]
fn a_surprise_is_another_rule_with_a_soup_that_lasts() {
    let mut game = blank();
    show_tab(&mut game, RULES_TAB);
    game.click("Surprise me");
    game.wait_until(|game| rule(game) != "B3/S23");
    game.act(Transport::GoTo(100));
    assert!(!game.cells().is_empty());
}

#[test]
fn the_command_palette_plays_a_rule_by_its_name() {
    let mut game = blank();
    game.press(Modifiers::COMMAND, Key::K);
    game.input([Event::Text("frogs".into())]);
    game.press(Modifiers::NONE, Key::Enter);
    game.frames(2);
    assert_eq!(*game.get::<Workspace>().rule(), "Frogs".parse().unwrap());
    assert!(game.cells().population() > 0);
}

#[test]
fn dragging_the_stages_of_dying_changes_the_rule_once_and_only_on_release() {
    let mut game = blank();
    game.open(Pattern::random(Rect::new((0, 0), (30, 30)), 0.4, 1).unwrap());
    game.act(ChangeBoard::SetRule("B2/S345/C12".parse().unwrap()));
    game.act(Transport::GoTo(12));
    show_tab(&mut game, RULES_TAB);
    let before = (rule(&game), game.cells());
    let drag = |game: &mut Game, ways: &[f32]| {
        let start = game.find("10");
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        game.input([Event::PointerMoved(start)]);
        game.input([Event::PointerButton { pos: start, button, pressed: true, modifiers }]);
        ways.iter().for_each(|&way| game.input([Event::PointerMoved(start + vec2(way, 0.0))]));
        let pos = start + vec2(ways[ways.len() - 1], 0.0);
        game.input([Event::PointerButton { pos, button, pressed: false, modifiers }]);
        game.frames(3);
    };
    drag(&mut game, &[-20.0, -40.0, -80.0, -40.0, 0.0]);
    assert_eq!((rule(&game), game.cells()), before);
    drag(&mut game, &[-20.0, -40.0, -60.0]);
    assert_eq!(game.get::<Workspace>().rule().states(), 6);
    game.act(ChangeBoard::Undo);
    assert_eq!((rule(&game), game.cells()), before);

    game.frames(2);
    game.click_exactly("10");
    game.press(Modifiers::NONE, Key::ArrowDown);
    assert_eq!((rule(&game), game.cells()), before);
    game.press(Modifiers::NONE, Key::Enter);
    assert_eq!(game.get::<Workspace>().rule().states(), 11);
    game.click_exactly("9");
    game.press(Modifiers::COMMAND, Key::A);
    game.input([Event::Text("25".into())]);
    game.press(Modifiers::NONE, Key::Enter);
    assert_eq!(game.get::<Workspace>().rule().states(), 27);
}

#[test]
fn counts_that_fewer_neighbours_hide_come_back_with_them() {
    for (clicks, expected) in [
        (&["Four", "All eight"][..], "B3678/S34678"),
        (&["Six", "Four", "Six", "All eight"], "B3678/S34678"),
        (&["Four", "2", "All eight"], "B23678/S34678"),
    ] {
        let mut game = blank();
        game.act(ChangeBoard::SetRule("B3678/S34678".parse().unwrap()));
        show_tab(&mut game, RULES_TAB);
        clicks.iter().for_each(|label| game.click_exactly(label));
        assert_eq!(rule(&game), expected);
    }
}

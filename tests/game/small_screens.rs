//! Phones, small windows and large interface sizes.

use bevy_egui::egui::{Event, Id, Key, Modifiers, vec2};
use vivarium::game::core::{CommandRegistry, Gui, Language, Settings, View, Workspace, icon};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::library::LIBRARY_TAB;
use vivarium::game::features::selection::EditSelection;
use vivarium::game::shell::ShowTab;
use vivarium_library::challenge::built_in;

use crate::painted::{is_in_sight, pictures, scroll_bars, texts};
use crate::support::{blank, tap};
use crate::windowless::Game;

const PHONES: [(f32, f32); 6] = [
    (390.0, 844.0),
    (320.0, 568.0),
    (844.0, 390.0),
    (740.0, 360.0),
    (667.0, 375.0),
    (568.0, 320.0),
];

fn resize(game: &mut Game, width: f32, height: f32) {
    game.resize(width, height);
    game.frames(15);
}

#[test]
fn a_large_interface_size_gives_way_in_a_small_window_and_comes_back() {
    let mut game = blank();
    game.get_mut::<Settings>().interface_scale = 2.0;
    for (width, height, scale) in
        [(1920.0, 1080.0, 2.0), (1280.0, 720.0, 1.5), (400.0, 400.0, 1.0), (720.0, 840.0, 2.0)]
    {
        resize(&mut game, width, height);
        assert_eq!(game.get::<Gui>().context.zoom_factor(), scale, "{width} × {height}");
        assert_ne!(game.get::<View>().free, game.get::<View>().window);
        assert_eq!(game.get::<Settings>().interface_scale, 2.0);
    }
    resize(&mut game, 1280.0, 1000.0);
    game.command("settings");
    resize(&mut game, 600.0, 1400.0);
    assert!(game.shows("has room for 150 %"));
}

#[test]
fn the_tool_strip_and_the_menu_show_a_scroll_bar_when_they_hide_something() {
    let mut game = blank();
    game.command("panel");
    resize(&mut game, 1280.0, 1000.0);
    assert_eq!(scroll_bars(&mut game), []);
    for dark in [true, false] {
        game.get_mut::<Settings>().dark = dark;
        game.get_mut::<Settings>().interface_scale = 1.5;
        resize(&mut game, 1280.0, 640.0);
        assert!(!is_in_sight(&mut game, icon::TRASH));
        assert!(scroll_bars(&mut game).iter().any(|bar| bar.right() < 80.0));

        game.click_exactly(icon::LIST);
        game.frames(15);
        assert!(!is_in_sight(&mut game, "About"));
        assert!(scroll_bars(&mut game).iter().any(|bar| bar.left() > 200.0));
        game.press(Modifiers::NONE, Key::Escape);
    }
}

#[test]
fn every_phone_shows_a_row_of_the_library_and_the_button_that_closes_it() {
    let mut game = blank();
    game.act(ShowTab(LIBRARY_TAB));
    for (width, height) in PHONES.into_iter().chain([(480.0, 400.0)]) {
        resize(&mut game, width, height);
        let pictures = pictures(&mut game);
        assert!(pictures.len() >= 2, "{width} × {height}");
        let context = &game.get::<Gui>().context;
        let [button, menu] = [icon::SIDEBAR_SIMPLE, icon::LIST].map(|icon| game.find(icon));
        assert_eq!(context.layer_id_at(button), context.layer_id_at(menu), "{width} × {height}");
    }
}

#[test]
fn a_long_paste_leaves_its_dialog_s_buttons_in_sight() {
    for (width, height) in PHONES {
        let mut game = blank();
        resize(&mut game, width, height);
        game.command("paste");
        game.frames(3);
        game.input([Event::Paste("OO.O\n".repeat(200))]);
        game.frames(30);
        assert!(is_in_sight(&mut game, "Cancel"), "{width} × {height}");
        game.click("Cancel");
        assert!(!game.shows("OO.O"));
    }
}

#[test]
fn a_finger_is_told_of_no_keys_and_no_mouse_until_a_key_is_pressed() {
    let words = ["Shift", "Ctrl", "lick", "wheel", "Mayús", "clic", "rueda"];
    let mentions = |game: &mut Game| {
        texts(game).into_iter().find(|text| words.iter().any(|word| text.contains(word)))
    };
    for language in [Language::English, Language::Spanish] {
        let mut game = blank();
        game.get_mut::<Settings>().language = Some(language);
        resize(&mut game, 390.0, 4000.0);
        let menu = game.find(icon::LIST);
        tap(&mut game, menu);
        assert!(game.shows(icon::GEAR));
        assert_eq!(mentions(&mut game), None);
        for dialog in ["commands", "help"] {
            game.command(dialog);
            game.frames(3);
            assert_eq!(mentions(&mut game), None);
        }
        game.press(Modifiers::NONE, Key::F1);
        assert!(mentions(&mut game).is_some());
    }
}

#[test]
fn a_challenge_s_card_covers_neither_the_puzzle_nor_the_selection_s_bar() {
    let mut game = blank();
    game.act(Move::Enter(3));
    for (width, height) in [(1280.0, 720.0), (390.0, 844.0), (480.0, 400.0)] {
        resize(&mut game, width, height);
        game.frames(120);
        let puzzle = built_in()[3].bounds();
        game.act(EditSelection::Select(puzzle));
        game.frames(3);
        let context = &game.get::<Gui>().context;
        let [banner, bar] = ["challenge", "selection bar"]
            .map(|id| context.memory(|memory| memory.area_rect(Id::new(id))).unwrap());
        assert!(!banner.intersects(bar), "{width} × {height}");
        let puzzle = game.get::<View>().screen_from_rect(puzzle);
        assert!(!banner.intersects(puzzle), "{width} × {height}");
    }
}

#[test]
fn the_generation_leaves_the_step_button_clear_on_every_phone() {
    for (width, height) in PHONES.into_iter().chain([(360.0, 740.0)]) {
        let mut game = blank();
        resize(&mut game, width, height);
        let step = game.find(game.get::<CommandRegistry>().get("step").unwrap().icon);
        tap(&mut game, step + vec2(15.0, 0.0));
        assert_eq!(game.get::<Workspace>().generation(), 1, "{width} × {height}");
    }
}

//! Names and comments: very long ones, wrapped ones, and those in other scripts.

use std::sync::Arc;

use bevy_egui::egui::{Color32, Event, FontId, Key, Modifiers, PointerButton};
use vivarium::game::core::{
    ChangeBoard, Gui, ManageScenes, SavedScenes, Summary, Transport, Workspace,
};
use vivarium::game::features::library::LIBRARY_TAB;
use vivarium::game::features::scene::SCENE_TAB;
use vivarium::game::platform::system_fonts;
use vivarium::game::shell::{ask_to_delete, ask_to_rename};
use vivarium::life::Scene;

use crate::painted::{pictures, texts};
use crate::support::{blank, glider, show_tab, stroke};
use crate::windowless::Game;

fn game_with(name: &str, description: &str) -> Game {
    let mut scene = Scene::new(glider());
    (scene.name, scene.description) = (name.into(), description.into());
    let mut game = blank();
    game.act(ChangeBoard::Open(Box::new(scene)));
    show_tab(&mut game, SCENE_TAB);
    game
}

fn save_and_show_card(game: &mut Game) {
    let name = game.get::<Workspace>().details().name.clone();
    game.act(ManageScenes::Save { name, selection: false, overwrite: false });
    show_tab(game, LIBRARY_TAB);
    let first = pictures(game)[0].center();
    game.drag(PointerButton::Primary, &[first]);
    assert!(game.shows("Cells: 5"));
}

#[track_caller]
fn assert_little_is_laid_out(game: &mut Game) {
    game.frames(3);
    let bytes = texts(game).concat().len();
    assert!(bytes < 10_000, "{bytes}");
}

#[test]
fn a_huge_name_and_description_are_kept_whole_and_little_of_them_is_laid_out() {
    let (name, description) = ("ñame ".repeat(200_000) + "end", "word ".repeat(1_000_000));
    let mut game = game_with(&name, &description);
    assert_little_is_laid_out(&mut game);
    game.click_exactly("Author");
    game.input([Event::Text("Ada".into())]);
    game.frames(2);

    save_and_show_card(&mut game);
    assert_little_is_laid_out(&mut game);
    let saved = &game.get::<SavedScenes>().scenes[0];
    assert!(saved.name == name && saved.description == description && saved.author == "Ada");

    for dialog in [
        ask_to_rename(&name),
        ask_to_delete("delete-scene", &name, ManageScenes::Delete(name.clone())),
    ] {
        game.act(dialog);
        assert_little_is_laid_out(&mut game);
    }
    game.act(ChangeBoard::Import(Box::default()));
    game.command("recover");
    assert_little_is_laid_out(&mut game);
}

#[test]
fn a_running_board_does_not_copy_its_details_for_each_frame() {
    let mut game = game_with("Name", "Comments");
    let before = game.get::<Summary>().details.clone();
    game.act(Transport::Play);
    game.frames(30);
    assert!(game.get::<Summary>().generation() > 0);
    assert!(Arc::ptr_eq(&before, &game.get::<Summary>().details));
}

#[test]
fn a_text_too_long_to_edit_can_be_cleared() {
    let mut game = game_with(&"n".repeat(200_000), "Comments");
    game.click("Clear the text");
    let details = game.get::<Workspace>().details();
    assert_eq!((details.name.as_str(), details.description.as_str()), ("", "Comments"));
}

#[test]
fn a_huge_paste_is_used_whole_and_little_of_it_is_laid_out() {
    let mut game = blank();
    game.command("paste");
    game.frames(3);
    game.input([Event::Paste("#C remark\n".repeat(30_000) + "x = 3, y = 3\nbo$2bo$3o!")]);
    assert!(!game.shows("3o!"));
    assert_little_is_laid_out(&mut game);
    let button = game.find("Paste");
    game.drag(PointerButton::Primary, &[button]);
    stroke(&mut game, &[(0, 0)]);
    assert_eq!(game.cells().population(), 5);
}

#[test]
fn wrapped_comments_are_shown_as_paragraphs_and_stored_as_they_came() {
    let wrapped = "A small ship that was seen for the first time while\nwatching the R-pentomino.";
    let mut game = game_with("Ship", wrapped);
    assert!(game.shows("while watching"));
    game.click("R-pentomino.");
    game.press(Modifiers::COMMAND, Key::ArrowDown);
    game.input([Event::Text("!".into())]);
    game.frames(2);
    assert_eq!(game.get::<Workspace>().details().description, format!("{wrapped}!"));

    save_and_show_card(&mut game);
    assert!(game.shows("while watching"));
}

#[test]
fn a_name_in_another_script_is_drawn_if_the_system_has_a_font_for_it() {
    let font_count =
        |game: &Game| game.get::<Gui>().context.fonts(|fonts| fonts.definitions().font_data.len());
    assert_eq!(font_count(&game_with("Cañón, Планер", "")), 4);
    for name in ["滑翔机", "グライダー", "글라이더", "طائرة"] {
        let mut game = game_with(name, "");
        if !system_fonts(name.chars().collect(), &[]).is_empty() {
            game.wait_until(|game| font_count(game) > 4);
            let galley = game.get::<Gui>().context.fonts_mut(|fonts| {
                fonts.layout_no_wrap(name.into(), FontId::proportional(14.0), Color32::WHITE)
            });
            // Missing letters would all be drawn with one glyph.
            let glyphs = &galley.rows[0].glyphs;
            assert!(glyphs.iter().any(|glyph| glyph.uv_rect != glyphs[0].uv_rect), "{name}");
        }
        game.click_exactly(name);
        game.press(Modifiers::NONE, Key::End);
        game.input([Event::Text("2".into())]);
        game.frames(2);
        assert_eq!(game.get::<Workspace>().details().name, format!("{name}2"));
    }
}

#[test]
fn arrows_and_common_signs_need_no_other_font() {
    let game = blank();
    let picture = |letter: char| {
        let galley = game.get::<Gui>().context.fonts_mut(|fonts| {
            fonts.layout_no_wrap(letter.into(), FontId::proportional(14.0), Color32::WHITE)
        });
        galley.rows[0].glyphs[0].uv_rect
    };
    let missing = picture('\u{10fffd}');
    assert_eq!(picture('\u{10fffc}'), missing);
    for sign in "←↑→↓↖↗↘↙↔⇒×±≤≥≠≈∞√∈●○■□▲".chars() {
        assert_ne!(picture(sign), missing, "{sign}");
    }
}

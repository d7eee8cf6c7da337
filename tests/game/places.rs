//! The tabs, the pages that open on demand, and the menu.

use vivarium::game::core::{Gui, Language, Settings, View, icon};
use vivarium::game::features::challenges::{Attempt, Move};
use vivarium::game::features::library::LIBRARY_TAB;
use vivarium::game::shell::ShowTab;
use vivarium_library::challenge::built_in;

use crate::painted::{is_in_sight, texts};
use crate::support::{answer, blank, paste, play_until};

#[test]
fn four_tabs_show_their_names_on_any_screen_in_both_languages() {
    let mut game = blank();
    for (language, names) in [
        (Language::English, ["Library", "Learn", "Guide", "Rules"]),
        (Language::Spanish, ["Biblioteca", "Aprender", "Guía", "Reglas"]),
    ] {
        game.get_mut::<Settings>().language = Some(language);
        for (width, height) in [(1280.0, 720.0), (320.0, 568.0), (568.0, 320.0)] {
            game.resize(width, height);
            game.act(ShowTab(LIBRARY_TAB));
            game.frames(5);
            assert!(names.iter().all(|name| is_in_sight(&mut game, name)), "{width}");
            assert!(!game.shows(icon::FLASK));
        }
    }
}

#[test]
fn the_lab_opens_from_the_palette_and_goes_back_to_the_tab_that_was_open() {
    let mut game = blank();
    game.click_exactly("Learn");
    answer(&mut game, "commands", "engine lab");
    assert!(game.shows_exactly("Engine lab") && !game.shows("Daily puzzle"));
    game.click(icon::ARROW_LEFT);
    assert!(game.shows("Daily puzzle"));
}

#[test]
fn the_menu_has_a_dozen_entries() {
    let mut game = blank();
    game.click_exactly(icon::LIST);
    game.frames(5);
    assert_eq!(
        texts(&mut game)
            .iter()
            .filter(|text| text.starts_with(|it: char| !it.is_ascii()) && text.contains("   "))
            .count(),
        12
    );
}

#[test]
fn on_a_phone_the_task_and_the_stamp_bar_leave_every_play_area_clear() {
    let mut game = blank();
    game.resize(390.0, 844.0);
    for index in 0..built_in().len() {
        game.act(Move::Enter(index));
        paste(&mut game, "o!");
        game.frames(90);
        let area = game.get::<View>().screen_from_rect(game.get::<Attempt>().challenge.area);
        let corners = [area.left_top(), area.right_top(), area.left_bottom(), area.right_bottom()];
        assert!(corners.into_iter().all(|it| game.get::<Gui>().is_board(it)), "{index}");
        game.command("cancel");
    }
}

#[test]
fn on_a_phone_the_middle_of_the_board_stays_in_sight_above_the_sheet_and_its_cards() {
    for (width, height) in [(390.0, 844.0), (320.0, 568.0)] {
        let mut game = blank();
        game.resize(width, height);
        game.frames(15);
        let (camera, middle) =
            (game.get::<View>().camera(), game.get::<View>().uncovered().centre());
        game.command("hunt");
        play_until(&mut game, |game| game.shows("A rare find!"));
        game.command("hunt");
        game.frames(15);
        assert!(game.get::<Gui>().is_board(game.point(middle)), "{width}");
        game.click_exactly(icon::SIDEBAR_SIMPLE);
        game.frames(15);
        assert!(!game.shows("Library") && game.get::<View>().camera() == camera, "{width}");
    }
}

//! Coordinates, going to a place, bookmarks, the map and the ruler.

use bevy_egui::egui::{Key, Modifiers, PointerButton, vec2};
use vivarium::game::core::{ChangeBoard, Look, ManageScenes, Share, View};
use vivarium::game::features::navigation::Minimap;
use vivarium::game::features::selection::EditSelection;
use vivarium::life::{Camera, Cell, Pattern, Rect, format};

use crate::support::{answer, blank, copied_by, glider, hover, stroke};
use crate::windowless::Game;

fn middle(game: &Game) -> Cell {
    let view = game.get::<View>();
    view.cell_from_screen(view.free.center())
}

#[test]
fn the_pointer_s_cell_and_the_scale_are_on_show() {
    let mut game = blank();
    hover(&mut game, (-7, 3));
    assert!(game.shows("x −7   y 3") && game.shows("16:1"));
    game.act(Look::At(Some(Camera::new(0, 0, 1.0 / 2048.0))));
    game.frames(2);
    assert!(game.shows("1:2,048"));
}

#[test]
fn going_to_a_place_takes_it_as_people_write_it_and_keeps_the_zoom() {
    let mut game = blank();
    for (text, x, y) in [
        ("120, -45", 120, -45),
        ("(7,8)", 7, 8),
        ("1,000, 2,000", 1000, 2000),
        ("x −1,500   y 3", -1500, 3),
        ("1e15; 2^40", 1_000_000_000_000_000, 1 << 40),
    ] {
        answer(&mut game, "go-to-place", text);
        assert_eq!((middle(&game), game.get::<View>().zoom()), (Cell::new(x, y), 16.0), "{text}");
    }
}

#[test]
fn a_place_that_is_unclear_or_off_the_board_moves_nothing() {
    let mut game = blank();
    let before = middle(&game);
    for (text, reason) in
        [("1,000,200", "two ways"), ("12", "two whole numbers"), ("1e19 0", "ends at")]
    {
        answer(&mut game, "go-to-place", text);
        assert!(game.shows(reason) && middle(&game) == before, "{text}");
        game.press(Modifiers::NONE, Key::Escape);
    }
}

#[test]
fn fitting_the_selection_fills_the_view_with_it() {
    let (mut game, area) = (blank(), Rect::new((5000, 5000), (5199, 5099)));
    game.act(EditSelection::Select(area));
    game.command("fit-selection");
    game.frames(120);
    let view = game.get::<View>();
    assert!(view.shows(area) && view.screen_from_rect(area).width() > 0.8 * view.free.width());
}

#[test]
fn a_bookmark_is_saved_with_the_scene_leads_back_and_can_be_undone() {
    let mut game = blank();
    game.open(glider());
    game.act(Look::At(Some(Camera::new(900, -40, 4.0))));
    game.frames(3);
    let place = middle(&game);
    answer(&mut game, "bookmarks", "far gun");
    game.act(ManageScenes::Save { name: "mine".into(), selection: false, overwrite: false });
    let bookmarks = |game: &mut Game| {
        format::read(copied_by(game, Share::CopyLink).as_bytes())
            .unwrap()
            .scene
            .markup
            .bookmarks
            .len()
    };
    assert_eq!(bookmarks(&mut game), 1);
    game.act(ChangeBoard::Undo);
    assert_eq!(bookmarks(&mut game), 0);

    game.act(ManageScenes::Open { name: "mine".into(), stamp: false });
    game.act(Look::At(Some(Camera::new(0, 0, 30.0))));
    game.command("bookmarks");
    game.frames(3);
    game.click_exactly("far gun");
    game.frames(120);
    assert_eq!((middle(&game), game.get::<View>().zoom()), (place, 4.0));
}

#[test]
fn a_much_larger_pattern_gets_a_map_that_moves_the_view() {
    let mut game = blank();
    game.open(Pattern::random(Rect::new((0, 0), (9999, 999)), 0.01, 1).unwrap());
    game.frames(5);
    assert_eq!(game.get::<Minimap>().place, None);
    game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    game.frames(5);
    let (map, before) = (game.get::<Minimap>().place.unwrap(), game.cells());
    game.drag(PointerButton::Primary, &[map.center() + vec2(map.width() / 4.0, 0.0)]);
    game.frames(5);
    assert!(
        (7000..8500).contains(&middle(&game).x) && game.cells() == before,
        "{:?}",
        middle(&game)
    );
    game.command("minimap");
    game.frames(2);
    assert_eq!(game.get::<Minimap>().place, None);
}

#[test]
fn the_ruler_gives_dx_dy_and_a_glider_s_time_and_paints_nothing() {
    let mut game = blank();
    game.command("ruler");
    stroke(&mut game, &[(-10, 5), (0, -5)]);
    assert!(game.shows("dx 10   dy −10") && game.shows("glider: 40") && !game.shows("Lanes"));
    stroke(&mut game, &[(-10, 0), (0, 2)]);
    assert!(game.shows("Lanes off its path: 8") && game.cells().is_empty());
    game.press(Modifiers::NONE, Key::Escape);
    assert!(!game.shows("dx "));
}

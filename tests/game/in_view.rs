//! The action stays on screen.

use bevy_egui::egui::{self, PointerButton};
use vivarium::game::core::{ChangeBoard, Gui, Look, Share, Transport, UseTool, View};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::objects::{INSPECT, OBJECTS_TAB, TakeCensus};
use vivarium::game::shell::ShowTab;
use vivarium::library::built_in;
use vivarium::life::{Behaviour, Camera, Pattern, Rect};

use crate::support::{blank, cells, copied_by, glider, open_built_in, paste, show_tab, stroke};
use crate::windowless::Game;

/// The live cells that no panel covers, once the camera has come to rest.
fn in_view(game: &mut Game) -> u128 {
    game.frames(90);
    game.cells().cropped(game.get::<View>().uncovered()).population()
}

fn zoom(game: &Game) -> f64 {
    game.get::<View>().zoom()
}

#[test]
fn a_link_from_a_desktop_opens_clear_of_a_phone_s_panels() {
    let mut desktop = blank();
    open_built_in(&mut desktop, "gosper-glider-gun");
    let link = copied_by(&mut desktop, Share::CopyLink);
    for (width, height) in [(390.0, 844.0), (844.0, 390.0)] {
        let mut phone = blank();
        phone.resize(width, height);
        paste(&mut phone, &link);
        assert_eq!(in_view(&mut phone), 36);
    }
}

#[test]
fn a_link_to_a_close_up_keeps_it_on_a_desktop_and_shows_all_of_it_on_a_phone() {
    let mut author = blank();
    author.open(cells([(-30, 0), (10, 0), (90_000, 0)]));
    author.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    let link = copied_by(&mut author, Share::CopyLink);
    let mut visitor = blank();
    paste(&mut visitor, &link);
    visitor.frames(60);
    assert_eq!(visitor.get::<View>().camera(), Camera::new(0, 0, 16.0));
    visitor.resize(390.0, 844.0);
    paste(&mut visitor, &link);
    assert_eq!(in_view(&mut visitor), 2);
}

#[test]
fn a_scene_opened_from_a_phone_s_sheet_is_fitted_to_the_room_that_the_sheet_leaves() {
    let mut game = blank();
    game.resize(390.0, 844.0);
    game.act(ShowTab(OBJECTS_TAB));
    game.frames(3);
    open_built_in(&mut game, "block");
    game.frames(5);
    let block = game.cells().bounds().unwrap();
    let view = game.get::<View>();
    assert!(view.screen_from_rect(block).center().distance(view.free.center()) < 1.0);
}

#[test]
fn reset_after_fit_shows_the_start_again() {
    for name in ["r-pentomino", "glider"] {
        let mut game = blank();
        open_built_in(&mut game, name);
        game.act(Transport::GoTo(100_000));
        game.act(Look::Fit);
        game.frames(90);
        game.act(ChangeBoard::Reset);
        assert_eq!((in_view(&mut game), zoom(&game)), (5, 24.0), "{name}");
    }
}

#[test]
fn reset_keeps_a_view_chosen_by_hand_unless_it_shows_nothing() {
    let mut game = blank();
    game.open(glider());
    for (x, is_kept) in [(7, true), (700, false)] {
        let camera = Camera::new(x, 3, 9.0);
        game.act(Look::At(Some(camera)));
        game.act(Transport::GoTo(8));
        game.act(ChangeBoard::Reset);
        assert_eq!(in_view(&mut game), 5);
        assert_eq!(game.get::<View>().camera() == camera, is_kept);
    }
}

#[test]
fn undoing_a_load_shows_the_old_board_and_undoing_a_stroke_leaves_the_view() {
    let mut game = blank();
    game.open(glider().translated(5000, 0).unwrap());
    open_built_in(&mut game, "block");
    game.act(ChangeBoard::Undo);
    assert_eq!(in_view(&mut game), 5);
    game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    stroke(&mut game, &[(0, 0)]);
    game.act(ChangeBoard::Undo);
    assert_eq!(in_view(&mut game), 0);
}

#[test]
fn a_census_shows_the_ash_and_a_row_shows_its_objects() {
    let mut game = blank();
    open_built_in(&mut game, "r-pentomino");
    show_tab(&mut game, OBJECTS_TAB);
    game.act(Look::At(Some(Camera::new(0, 0, 24.0))));
    game.act(TakeCensus);
    game.wait_until(|game| game.shows("Settled at"));
    game.wait_for_work();
    // Six gliders have escaped.
    assert_eq!(in_view(&mut game), 116 - 6 * 5);
    game.act(Transport::GoTo(50_000));
    game.click("Glider");
    assert_eq!(in_view(&mut game), 116);
    game.click("Block");
    assert!(in_view(&mut game) >= 8 * 4 && zoom(&game) >= 2.0);
}

#[test]
fn the_view_draws_back_as_a_methuselah_spreads() {
    let mut game = blank();
    for built_in in built_in() {
        let Some(Behaviour::Methuselah { lifespan, population }) = built_in.scene.behaviour else {
            continue;
        };
        open_built_in(&mut game, built_in.stem);
        game.act(Transport::GoTo(lifespan.into()));
        // The rest have escaped as gliders.
        let seen = in_view(&mut game);
        assert!(3 * seen >= 2 * u128::from(population), "{}: {seen}", built_in.stem);
    }
    open_built_in(&mut game, "acorn");
    assert_eq!(zoom(&game), 24.0);
    game.act(Transport::GoTo(5206));
    assert_eq!(in_view(&mut game), 633 - 13 * 5);
}

#[test]
fn the_view_stays_with_a_player_who_has_moved_it_or_drawn() {
    for button in [PointerButton::Primary, PointerButton::Secondary] {
        let mut game = blank();
        open_built_in(&mut game, "acorn");
        game.drag(button, &[game.point((-5, -5)), game.point((-6, -5))]);
        game.act(Transport::GoTo(1000));
        game.frames(60);
        assert_eq!(zoom(&game), 24.0);
    }
}

/// Picks the whole board with the eye tool, and checks that it can be seen beside its card.
fn pick_and_see(game: &mut Game, object: &Pattern) {
    let cell = object.cells().next().unwrap();
    game.act(UseTool(INSPECT));
    stroke(game, &[(cell.x, cell.y)]);
    game.wait_until(|game| game.shows("Open alone"));
    game.frames(90);
    let card = game.get::<Gui>().context.memory(|it| it.area_rect(egui::Id::new("object")));
    let view = game.get::<View>();
    let outline = view.screen_from_rect(object.bounds().unwrap());
    assert!(!card.unwrap().intersects(outline), "{card:?} covers {outline}");
    assert!(view.free.contains_rect(outline));
}

#[test]
fn an_object_s_card_moves_out_of_its_way() {
    let mut game = blank();
    let top = game.get::<View>().uncovered();
    let block = Pattern::filled(Rect::new((0, 0), (1, 1)))
        .translated(top.centre().x, top.top_left().y + 3)
        .unwrap();
    game.open(block.clone());
    game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    pick_and_see(&mut game, &block);
    assert_eq!(game.get::<View>().camera(), Camera::new(0, 0, 16.0));
}

#[test]
fn where_the_card_has_nowhere_to_go_the_view_makes_room() {
    for (width, height) in [(1280.0, 720.0), (844.0, 390.0)] {
        let mut game = blank();
        game.resize(width, height);
        open_built_in(&mut game, "pulsar");
        let pulsar = game.cells();
        pick_and_see(&mut game, &pulsar);
    }
    let mut game = blank();
    let crowd = vivarium_library::challenge::built_in().iter().position(|it| it.id == "crowd");
    game.act(Move::Enter(crowd.unwrap()));
    game.frames(60);
    let block = game.cells();
    pick_and_see(&mut game, &block);
}

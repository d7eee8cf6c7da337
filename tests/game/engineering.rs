//! Paste modes, the ways to select, advancing a part, fills, lanes and pictures as stamps.

use bevy_egui::egui::{Event, Key, Modifiers};
use vivarium::game::core::{ChangeBoard, Confirm, FrameBudget, Transport, View, Workspace, icon};
use vivarium::game::features::lanes::Lane;
use vivarium::game::features::selection::{EditSelection, FillWithTiles, Selection};
use vivarium::game::features::stamps::Stamp;
use vivarium::game::platform::PlatformEvent;
use vivarium::life::{Pattern, Rect, Scene, Transform};
use vivarium::picture::Picture;

use crate::support::{
    after, blank, built_in_at, cells, deliver, glider, hover, paste, stroke, tap, with,
};
use crate::windowless::Game;

fn selected(game: &Game) -> Option<Rect> {
    game.get::<Selection>().area
}

#[test]
fn each_paste_mode_combines_the_stamp_with_the_cells_in_its_box_and_is_one_undo_step() {
    let board = cells([(-1, 0), (0, 0), (5, 0)]);
    for (mode, row) in
        [("Or", &[-1, 0, 1, 5][..]), ("Xor", &[0, 1, 5]), ("And", &[-1, 5]), ("Copy", &[-1, 1, 5])]
    {
        let mut game = with(&board);
        paste(&mut game, "x = 3, y = 1\nobo!");
        game.frames(3);
        game.click_exactly(icon::UNITE);
        game.frames(3);
        game.click_exactly(mode);
        stroke(&mut game, &[(0, 0)]);
        assert_eq!(
            game.cells(),
            Pattern::from_cells(row.iter().map(|&x| (x, 0))).unwrap(),
            "{mode}"
        );
        game.act(ChangeBoard::Undo);
        assert_eq!(game.cells(), board);
    }
}

#[test]
fn only_the_inside_or_the_outside_advances_and_the_generation_stays() {
    let other = glider().translated(-15, 0).unwrap();
    let mut game = with(&glider().union(&other));
    game.act(EditSelection::Select(glider().bounds().unwrap()));
    game.act(Transport::SetStepSize(6));
    (0..2).for_each(|_| game.command("advance-inside"));
    assert_eq!(game.cells(), after(&glider(), 12).union(&other));
    game.command("advance-outside");
    assert_eq!(game.cells(), after(&glider(), 12).union(&after(&other, 6)));
    assert_eq!(game.get::<Workspace>().generation(), 0);
}

#[test]
fn a_long_advance_goes_on_in_the_background() {
    let mut game = with(&built_in_at("acorn", (0, 0)));
    game.get_mut::<FrameBudget>().limit = std::time::Duration::from_nanos(2);
    game.command("select-all");
    game.act(Transport::SetStepSize(3000));
    game.command("advance-inside");
    assert_eq!(game.cells(), after(&built_in_at("acorn", (0, 0)), 3000));
}

#[test]
fn a_selection_shrinks_to_its_cells() {
    let mut game = with(&glider());
    game.act(EditSelection::Select(Rect::new((-9, -9), (9, 9))));
    game.command("shrink");
    assert_eq!(selected(&game), glider().bounds());
}

#[test]
fn a_lasso_takes_only_the_cells_that_it_goes_round() {
    let (inside, outside) = (cells([(-5, -5), (4, -5), (-5, 4)]), cells([(3, 3)]));
    let mut game = with(&inside.union(&outside));
    game.command("lasso");
    stroke(&mut game, &[(-7, -7), (8, -7), (-7, 8)]);
    game.command("delete");
    assert_eq!(game.cells(), outside);
}

#[test]
fn an_object_is_dragged_whole_and_leaves_its_neighbour() {
    let block = built_in_at("block", (9, -2));
    for name in ["pulsar", "r-pentomino"] {
        let object = built_in_at(name, (-6, -6));
        let mut game = with(&object.union(&block));
        let grip = object.cells().map(|cell| (cell.x, cell.y)).min().unwrap();
        game.command("move-objects");
        stroke(&mut game, &[grip, (grip.0 - 10, grip.1 + 2)]);
        assert_eq!(game.cells(), object.translated(-10, 2).unwrap().union(&block), "{name}");
    }
}

#[test]
fn a_click_with_the_select_tool_takes_an_object_and_one_beside_it_deselects() {
    let mut game = with(&glider());
    game.command("select");
    stroke(&mut game, &[(1, 2)]);
    assert_eq!(selected(&game), glider().bounds());
    stroke(&mut game, &[(-8, 2)]);
    assert_eq!(selected(&game), None);
}

#[test]
fn the_fill_dialog_makes_tiles_and_symmetric_soups() {
    let mut game = with(&cells([(0, 0)]));
    game.act(EditSelection::Select(Rect::new((0, 0), (9, 9))));
    game.act(FillWithTiles { tile: String::new(), gap: 4 });
    assert_eq!(game.cells(), cells([(0, 0), (5, 0), (0, 5), (5, 5)]));

    let fill = |game: &mut Game, choices: &[&str], text: &str| {
        game.command("fill");
        game.frames(3);
        for choice in choices {
            game.click_exactly(choice);
            game.frames(3);
        }
        if !text.is_empty() {
            game.click("repeat the selected cells.");
            game.input([Event::Text(text.into())]);
        }
        game.frames(2);
        game.click("Fill");
        game.cells()
    };
    assert_eq!(fill(&mut game, &["With a tiled pattern"], "block").population(), 36);
    assert_eq!(fill(&mut game, &[], "no such thing").population(), 36);
    let soup = fill(&mut game, &["With a soup", "Left and right"], "");
    assert!(soup.population() > 10);
    assert_eq!(soup.transformed(Transform::FlipX).unwrap().translated(9, 0).unwrap(), soup);
}

#[test]
fn a_selected_spaceship_has_a_lane_and_moves_along_it_in_time() {
    let block = built_in_at("block", (-9, 0));
    let mut game = with(&glider().union(&block));
    game.act(EditSelection::Select(block.bounds().unwrap()));
    game.command("ship-later");
    game.frames(2);
    assert!(game.get::<Lane>().ship().is_none() && game.shows("Select a spaceship"));

    game.act(EditSelection::Select(glider().bounds().unwrap()));
    (0..5).for_each(|_| game.press(Modifiers::SHIFT, Key::B));
    assert_eq!(after(&game.cells(), 5), glider().union(&block));
    (0..7).for_each(|_| game.press(Modifiers::SHIFT, Key::N));
    assert_eq!(game.cells(), after(&glider(), 2).union(&block));
    assert_eq!(game.get::<Lane>().ship().map(|it| (it.motion.dx, it.motion.dy)), Some((1, 1)));
}

#[test]
fn a_floating_spaceship_goes_back_in_time_too() {
    let mut game = blank();
    paste(&mut game, "bo$2bo$3o!");
    hover(&mut game, (1, 1));
    assert!(game.get::<Lane>().ship().is_some());
    (0..3).for_each(|_| game.command("ship-earlier"));
    game.act(Confirm);
    assert_eq!(after(&game.cells(), 3), glider());
}

#[test]
fn a_dropped_png_floats_as_cells_and_a_damaged_one_changes_nothing() {
    let mut game = blank();
    let bytes = Picture::new().size(200).png(&Scene::new(glider())).unwrap();
    let file = |bytes: &[u8]| PlatformEvent::File {
        name: "a.png".into(),
        bytes: bytes.into(),
        path: None,
    };
    deliver(&mut game, file(&bytes[..60]));
    assert!(game.shows("damaged") && game.get::<Stamp>().floating().is_none());
    deliver(&mut game, file(&bytes));
    stroke(&mut game, &[(1, 1)]);
    assert_eq!(game.cells(), glider());
}

#[test]
fn the_selection_s_bar_and_its_labelled_menu_keep_clear_of_it() {
    let mut game = blank();
    let view = game.get::<View>();
    let top = view.cell_from_screen(view.free.center_top());
    let area = Rect::new((top.x - 6, top.y), (top.x + 6, top.y + 5));
    game.act(EditSelection::Select(area));
    game.frames(4);
    let more = format!("More {}", icon::CARET_DOWN);
    let outline = game.get::<View>().screen_from_rect(area);
    assert!(game.find(&more).y > outline.bottom() + 100.0);
    game.click(&more);
    game.frames(3);
    for label in ["Explore collisions", "Shrink to its cells", "Advance only the rest", "Cut"] {
        assert!(!outline.expand(60.0).x_range().contains(game.find(label).x), "{label}");
    }
    game.click("Fill…");
    game.frames(3);
    assert!(game.shows("With a soup") && !game.shows("Shrink to its cells"));
}

#[test]
fn on_a_phone_the_menu_opens_below_the_selection_so_that_a_nudge_can_be_seen() {
    let mut game = with(&glider());
    game.resize(360.0, 700.0);
    game.act(EditSelection::Select(glider().bounds().unwrap()));
    game.frames(4);
    let more = game.find(&format!("More {}", icon::CARET_DOWN));
    tap(&mut game, more);
    let outline = game.get::<View>().screen_from_rect(glider().bounds().unwrap());
    assert!(!outline.expand(15.0).y_range().contains(game.find("Nudge").y));
    for _ in 0..2 {
        let right = game.find(icon::CARET_RIGHT);
        tap(&mut game, right);
    }
    assert_eq!(game.cells(), glider().translated(2, 0).unwrap());
}

//! The collision explorer.

use bevy_egui::egui::{Key, Modifiers};
use vivarium::game::core::{ChangeBoard, Confirm, Share, Transport, icon};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::collisions::Explorer;
use vivarium::game::features::selection::EditSelection;
use vivarium::game::features::stamps::Stamp;
use vivarium::life::Pattern;

use crate::support::{after, answer, blank, built_in_at, copied_by, glider, paste};
use crate::windowless::Game;

fn finish(game: &mut Game) {
    game.wait_until(|game| game.get::<Explorer>().progress().is_none());
    game.frames(3);
}

fn explore(target: &Pattern) -> Game {
    let mut game = blank();
    game.open(target.clone());
    game.command("select-all");
    game.command("explore");
    finish(&mut game);
    game
}

fn listed(game: &Game) -> usize {
    game.get::<Explorer>().listed().count()
}

#[test]
fn an_eater_s_lane_is_found_placed_stepped_by_4_and_copied_to_a_second_tab() {
    let eater = built_in_at("eater-1", (0, 0));
    let mut game = explore(&eater);
    game.click_exactly("Target survives");
    game.click_exactly("The target survives");
    let start = game.cells();
    assert_eq!(start.population(), 12);

    answer(&mut game, "step-size", "4");
    (0..10).for_each(|_| game.command("step"));
    assert_eq!((game.cells(), after(&start, 40)), (eater.clone(), eater.clone()));
    game.command("select-all");
    let text = copied_by(&mut game, Share::Copy);
    game.command("new-board");
    paste(&mut game, &text);
    game.act(Confirm);
    assert_eq!(game.cells().moved_to((0, 0).into()), Ok(eater.clone()));
    game.command("previous-board");
    game.command("reset");
    assert_eq!(game.cells(), start);
}

#[test]
fn a_direction_and_the_filters_narrow_the_list() {
    let mut game = explore(&built_in_at("block", (0, 0)));
    assert_eq!(listed(&game), 48);
    game.click_exactly(icon::ARROW_DOWN_RIGHT);
    finish(&mut game);
    assert_eq!(listed(&game), 12);
    game.click_exactly("Nothing left");
    assert_eq!(listed(&game), 6);
    game.click_exactly("Makes a…");
    game.frames(3);
    game.click("Beehive");
    game.frames(2);
    assert!(listed(&game) == 2 && game.shows("4 × Beehive") && game.shows("to settle: 23"));
}

#[test]
fn another_collision_takes_the_place_of_the_last_even_after_a_run() {
    let block = built_in_at("block", (0, 0));
    let mut game = explore(&block);
    game.click_exactly("Nothing is left");
    let first = game.cells();
    game.act(Transport::GoTo(100));
    assert!(game.cells().is_empty());
    game.click("Nothing is left");
    let second = game.cells();
    assert!(second != first && second.population() == 9 && after(&second, 100).is_empty());
    game.act(ChangeBoard::Undo);
    assert_eq!(game.cells(), block);
}

#[test]
fn the_last_spaceship_goes_even_if_it_was_moved_or_the_board_was_copied() {
    for command in ["ship-earlier", "duplicate-board"] {
        let mut game = explore(&built_in_at("block", (0, 0)));
        game.click_exactly("Nothing is left");
        game.command(command);
        game.click("Nothing is left");
        assert!(
            game.cells().population() == 9 && after(&game.cells(), 100).is_empty(),
            "{command}"
        );
    }
}

#[test]
fn a_collision_that_would_start_beyond_the_edge_is_not_placed() {
    let block = built_in_at("block", (0, 0));
    let mut game = blank();
    game.open(block.clone());
    game.act(ChangeBoard::SetRule("B3/S23:T8,8".parse().unwrap()));
    game.command("explore");
    finish(&mut game);
    game.click_exactly("Nothing is left");
    assert!(game.cells() == block && game.shows("more room"));
}

#[test]
fn a_recipe_for_a_named_object_is_placed_or_floats_if_the_middle_is_taken() {
    let mut game = blank();
    game.command("find-recipes");
    finish(&mut game);
    game.resize(1280.0, 1400.0);
    game.click_exactly("Makes a…");
    game.frames(3);
    game.click("Beehive");
    game.frames(3);
    game.click_exactly("Beehive");
    let made = after(&game.cells(), 200);
    assert_eq!((made.population(), after(&made, 1)), (6, made));

    game.open(glider());
    game.frames(5);
    game.click_exactly("Beehive");
    assert!(game.cells() == glider() && game.get::<Stamp>().floating().is_some());
}

#[test]
fn a_search_can_be_cancelled_and_one_that_cannot_be_made_says_why() {
    let mut game = blank();
    game.open(built_in_at("queen-bee-shuttle", (0, 0)));
    game.command("explore");
    game.frames(2);
    game.press(Modifiers::NONE, Key::Escape);
    game.frames(2);
    assert!(game.get::<Explorer>().progress().is_none() && game.shows("Start again"));

    assert!(explore(&built_in_at("acorn", (0, 0))).shows("repeat as a whole"));
    game.act(Move::Enter(0));
    game.command("explore");
    game.frames(2);
    assert!(game.shows("Leave the challenge") && game.get::<Explorer>().progress().is_none());
}

#[test]
fn collisions_are_listed_as_they_come_and_stay_after_a_cancel() {
    let mut game = blank();
    let shuttles = (0..4).map(|row| built_in_at("queen-bee-shuttle", (0, 20 * row)));
    game.open(shuttles.fold(Pattern::new(), |all, it| all.union(&it)));
    game.command("explore");
    game.wait_until(|game| listed(game) > 0);
    assert!(game.get::<Explorer>().progress().is_some());
    game.press(Modifiers::NONE, Key::Escape);
    game.frames(2);
    assert!(game.shows("Start again") && game.shows("Lane"));
}

#[test]
fn a_spaceship_of_the_player_s_own_can_be_fired() {
    let (block, ship) =
        (built_in_at("block", (0, 0)), built_in_at("lightweight-spaceship", (20, 20)));
    let mut game = explore(&block);
    game.open(block.union(&ship));
    game.act(EditSelection::Select(ship.bounds().unwrap()));
    game.resize(1280.0, 1400.0);
    game.click_exactly("Glider");
    game.frames(3);
    game.click("The selected spaceship");
    finish(&mut game);
    assert!(
        game.get::<Explorer>().listed().all(|(_, it)| it.shot.direction % 2 == 0)
            && listed(&game) > 0
    );
}

#[test]
fn the_last_spaceship_goes_after_a_change_of_direction() {
    for has_run in [false, true] {
        let mut game = explore(&built_in_at("block", (0, 0)));
        for direction in [icon::ARROW_DOWN_RIGHT, icon::ARROW_UP_LEFT, icon::ARROW_DOWN_LEFT] {
            game.click_exactly(direction);
            finish(&mut game);
            game.click_exactly("Nothing is left");
            assert!(game.cells().population() == 9 && after(&game.cells(), 100).is_empty());
            if has_run {
                game.act(Transport::GoTo(100));
            }
        }
    }
}

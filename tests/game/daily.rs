//! The daily puzzle, played through the game.

use std::sync::Arc;

use vivarium::game::core::{ChangeBoard, CommandRegistry, Transport};
use vivarium::game::features::challenges::{Attempt, Move};
use vivarium::game::features::daily::Today;
use vivarium::game::features::learn::LEARN_TAB;
use vivarium_library::MemoryStorage;

use crate::support::{blank_in, copied_by, play_until, show_tab, stroke};
use crate::windowless::Game;

fn on_day(storage: &Arc<MemoryStorage>, day: u32) -> Game {
    let mut game = blank_in(storage);
    game.get_mut::<Today>().0 = day;
    show_tab(&mut game, LEARN_TAB);
    game
}

fn run(game: &mut Game) {
    game.act(Transport::Play);
    play_until(game, |game| game.get::<Attempt>().verdict.is_some());
    game.frames(3);
    game.wait_for_work();
}

fn solve(game: &mut Game) {
    game.frames(30);
    let solution = game.get::<Attempt>().challenge.solution.clone();
    solution.cells().for_each(|cell| stroke(game, &[(cell.x, cell.y)]));
    run(game);
    assert!(game.shows("You did it!"));
}

fn shared(game: &mut Game) -> String {
    let share = game.get::<CommandRegistry>().get("share-daily").unwrap().action.clone();
    copied_by(game, share)
}

#[test]
fn tries_and_hints_outlast_a_restart_and_the_line_to_share_has_only_those() {
    let storage = Arc::default();
    let mut game = on_day(&storage, 40);
    game.click("Daily puzzle");
    game.act(Move::Hint);
    run(&mut game);
    game.quit();

    let mut game = on_day(&storage, 40);
    game.click("Daily puzzle");
    solve(&mut game);
    let line = "Vivarium daily puzzle 40: solved! Tries: 2. Hints: 1. Streak: 1.";
    assert_eq!(shared(&mut game), line);
    game.act(ChangeBoard::Reset);
    run(&mut game);
    assert_eq!(shared(&mut game), line);
}

#[test]
fn a_streak_grows_outlasts_a_wrong_clock_and_can_be_kept_a_day_late() {
    let storage = Arc::default();
    // Two windows are open at once.
    for mut game in [on_day(&storage, 41), on_day(&storage, 42)] {
        game.click("Daily puzzle");
        solve(&mut game);
    }
    assert!(on_day(&storage, 41).shows("Streak: 2"));
    let mut wrong = on_day(&storage, 5000);
    wrong.click("Daily puzzle");
    solve(&mut wrong);
    assert!(on_day(&storage, 43).shows("Streak: 2"));

    let mut game = on_day(&storage, 44);
    assert!(!game.shows("Streak: "));
    game.click("play yesterday's");
    solve(&mut game);
    assert!(game.shows("Streak: 3") && !game.shows("yesterday"));
}

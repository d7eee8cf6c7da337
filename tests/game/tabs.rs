//! Several boards at once.

use std::sync::Arc;
use std::time::Duration;

use vivarium::game::core::{
    ChangeBoard, ChangeTabs, FrameBudget, Look, Settings, Transport, View, Workspace,
};
use vivarium::game::features::cells::Sprites;
use vivarium::game::features::challenges::Move;
use vivarium::life::{Camera, Pattern, Rect};
use vivarium_library::MemoryStorage;
use vivarium_runtime::TabCommand;

use crate::support::{
    after, blank, blank_in, cells, earlier_populations, glider, play_until, stroke, wait,
};
use crate::windowless::Game;

/// The population of each tab, in order, and the place of the one that was on show.
fn populations(game: &mut Game) -> (Vec<u128>, usize) {
    let tabs = game.get::<Workspace>().tabs();
    let shown = tabs.iter().position(|tab| tab.is_shown).unwrap();
    let numbers = Vec::from_iter(tabs.iter().map(|tab| tab.number));
    let mut population = |&number: &u64| {
        game.act(ChangeTabs(TabCommand::Show(number)));
        game.cells().population()
    };
    let populations = numbers.iter().map(&mut population).collect();
    population(&numbers[shown]);
    (populations, shown)
}

/// Three tabs, of 1, 2 and 3 cells.
fn three_tabs(game: &mut Game) {
    for length in 0..3 {
        if length > 0 {
            game.command("new-board");
        }
        stroke(game, &[(0, 0), (length, 0)]);
    }
}

#[test]
fn each_tab_has_its_own_run_undo_and_view_and_the_bar_appears_with_the_second() {
    let mut game = blank();
    game.open(glider());
    game.act(Look::At(Some(Camera::new(3, 3, 10.0))));
    game.act(Transport::GoTo(8));
    assert!(!game.shows("Board 1"));
    game.command("new-board");
    game.frames(3);
    stroke(&mut game, &[(0, 0), (2, 0)]);
    game.act(Look::At(Some(Camera::new(50, 0, 4.0))));

    game.click_exactly("Board 1");
    assert_eq!(
        (game.cells(), game.get::<View>().camera()),
        (after(&glider(), 8), Camera::new(3, 3, 10.0))
    );
    game.command("reset");
    assert_eq!(game.cells(), glider());
    game.click_exactly("Board 2");
    assert_eq!((game.cells().population(), game.get::<View>().zoom()), (3, 4.0));
    game.act(ChangeBoard::Undo);
    assert!(game.cells().is_empty());
}

#[test]
fn the_tabs_come_back_in_order_with_their_runs_after_a_quit_or_a_kill() {
    for quits in [true, false] {
        let storage = Arc::default();
        let mut game = blank_in(&storage);
        three_tabs(&mut game);
        game.act(Transport::GoTo(5));
        game.command("previous-board");
        if quits {
            game.quit()
        } else {
            game.wait_for_work()
        }

        let mut game = Game::launch(storage.clone(), None);
        assert_eq!(populations(&mut game), (vec![1, 2, 3], 1));
        game.command("next-board");
        assert_eq!(game.get::<Workspace>().generation(), 5);
        game.command("reset");
        assert_eq!(game.cells(), cells([(0, 0), (1, 0), (2, 0)]));
        game.quit();
        assert_eq!(populations(&mut Game::launch(storage, None)), (vec![1, 2, 3], 2));
    }
}

#[test]
fn a_closed_tab_joins_the_earlier_boards_and_stays_closed() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    three_tabs(&mut game);
    game.command("previous-board");
    game.command("close-board");
    game.quit();
    let mut game = Game::launch(storage, None);
    assert_eq!(populations(&mut game), (vec![1, 3], 0));
    assert!(earlier_populations(&mut game).contains(&2));
}

#[test]
fn a_full_store_loses_no_tab_that_it_had() {
    let storage = Arc::new(MemoryStorage::default());
    let mut game = blank_in(&storage);
    three_tabs(&mut game);
    wait(&mut game, 3);
    storage.set_full(true);
    game.command("next-board");
    game.quit();
    storage.set_full(false);
    assert_eq!(populations(&mut Game::launch(storage, None)), (vec![1, 2, 3], 2));
}

#[test]
fn the_tabs_share_one_memory_limit() {
    let mut game = blank();
    game.get_mut::<Settings>().memory_mib = 64;
    for seed in 0..12 {
        game.open(Pattern::random(Rect::new((0, 0), (1499, 1499)), 0.4, seed).unwrap());
        game.act(Transport::GoTo(4));
        game.command("new-board");
        assert!(game.get::<Workspace>().memory_bytes() <= 64 << 20);
    }
    let workspace = game.get::<Workspace>();
    assert!(workspace.tabs().len() > 3 && workspace.side_options().memory_mib < 52);
}

/// A glider in the first tab, and in the second, which is on show, a block beside it too.
fn two_variants() -> Game {
    let mut game = blank();
    game.open(glider());
    game.command("duplicate-board");
    game.frames(5);
    stroke(&mut game, &[(6, 0), (7, 0), (7, 1), (6, 1)]);
    game
}

#[test]
fn side_by_side_the_other_board_is_drawn_and_keeps_time_both_ways() {
    let mut game = two_variants();
    game.command("side-by-side");
    for generation in [0, 12, 3] {
        game.act(Transport::GoTo(generation));
        game.frames(3);
        assert_eq!(
            game.get::<Workspace>().compared_board().unwrap().pattern,
            after(&glider(), generation)
        );
        // Its five cells, and its grid.
        assert_eq!(game.get::<Sprites>().second_pane_count(), 6);
    }
    let (pane, before) = (game.get::<View>().second_pane.unwrap(), game.cells());
    game.drag(bevy_egui::egui::PointerButton::Primary, &[pane.center()]);
    assert_eq!(game.cells(), before);
    game.command("side-by-side");
    game.frames(2);
    assert_eq!(game.get::<Sprites>().second_pane_count(), 0);
}

#[test]
fn comparing_moves_neither_board_until_their_generations_are_matched() {
    let mut game = two_variants();
    let generations = |game: &mut Game| {
        game.frames(3);
        let workspace = game.get::<Workspace>();
        (workspace.generation(), workspace.compared_generation().unwrap())
    };
    game.act(Transport::GoTo(50));
    game.command("side-by-side");
    game.command("step");
    assert_eq!(generations(&mut game), (51, 1));
    game.command("previous-board");
    assert_eq!(generations(&mut game), (1, 51));
    game.click("Go to the same generation");
    assert_eq!(generations(&mut game), (1, 1));
}

#[test]
fn the_puzzle_editor_closes_when_its_tab_is_left() {
    let mut game = two_variants();
    game.command("make-puzzle");
    game.frames(3);
    assert!(game.shows("Area"));
    game.command("previous-board");
    game.frames(3);
    assert!(!game.shows("Area"));
}

#[test]
fn play_waits_for_a_slower_board_that_it_is_compared_with() {
    let mut game = blank();
    game.open(Pattern::random(Rect::new((0, 0), (299, 299)), 0.4, 1).unwrap());
    game.command("new-board");
    game.open(glider());
    game.command("side-by-side");
    game.get_mut::<FrameBudget>().limit = Duration::from_micros(100);
    game.act(Transport::SetSpeed(500.0));
    game.act(Transport::Play);
    for goal in [20, 40, 60, 80] {
        play_until(&mut game, |game| game.get::<Workspace>().generation() >= goal);
        let other = game.get::<Workspace>().compared_board().unwrap().generation;
        assert!(game.get::<Workspace>().generation() - other <= 20);
    }
}

#[test]
fn overlaid_boards_count_the_cells_that_only_one_has() {
    let mut game = two_variants();
    game.command("show-differences");
    game.act(Transport::GoTo(4));
    game.frames(3);
    assert!(game.shows("Only in Board 2: 4") && game.shows("Only in Board 1: 0"));
}

#[test]
fn a_challenge_hides_the_tabs_and_leaves_them_as_they_were() {
    let mut game = two_variants();
    game.command("side-by-side");
    game.act(Move::Enter(0));
    game.command("close-board");
    game.frames(3);
    assert!(!game.shows("Board 1") && game.get::<View>().second_pane.is_none());
    game.act(Move::Leave);
    assert_eq!(populations(&mut game), (vec![5, 9], 1));
}

//! The finder's page, stepping back to a parent, catalysts and ranges of rules.

use std::time::Duration;

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, pos2};
use vivarium::game::core::{Confirm, FrameBudget, Transport, Workspace, icon};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::collisions::Explorer;
use vivarium::game::features::field_guide::Book;
use vivarium::game::features::finder::{
    CopiesForm, FoundCopies, Searching, Solve, SolveForm, Solving,
};
use vivarium::game::features::selection::{EditSelection, Selection};
use vivarium::life::analysis::identify;
use vivarium::life::{Pattern, Rect, Rule};

use crate::support::{after, blank, built_in_at, cells, glider, play_until, stroke, with};
use crate::windowless::Game;

/// Waits until nothing is being searched for.
fn finish(game: &mut Game) {
    game.frames(2);
    game.wait_until(|game| {
        let is_busy = game.get::<Searching>().is_running() || game.get::<Solving>().is_running();
        !is_busy && game.get::<Explorer>().progress().is_none()
    });
    game.frames(3);
}

fn open(game: &mut Game, command: &str) {
    game.resize(1280.0, 1400.0);
    game.command(command);
    game.frames(5);
}

fn search(game: &mut Game, button: &str) {
    game.frames(2);
    game.click_exactly(button);
    finish(game);
}

fn finds(game: &Game) -> usize {
    game.get::<Searching>().search.as_ref().map_or(0, |it| it.finds.len())
}

fn letter() -> Pattern {
    cells([(0, 0), (1, 0), (2, 0), (1, 1), (1, 2), (1, 3), (1, 4)])
}

#[test]
fn the_example_finds_a_spaceship_that_is_entered_in_the_guide_and_placed() {
    let mut game = blank();
    open(&mut game, "find-spaceship");
    search(&mut game, "Search");
    assert!(game.shows("Found: 1"));
    let row = game.find("Cells at its smallest: 25");
    game.drag(PointerButton::Primary, &[row]);
    game.frames(3);
    game.act(Confirm);
    let motion = identify(&game.cells(), &Rule::life()).unwrap().motion().unwrap();
    assert_eq!((motion.period, motion.dx, motion.dy), (3, 0, -1));
    game.click_exactly(icon::NOTEBOOK);
    assert_eq!(game.get::<Book>().guide().count_made(), 1);
}

#[test]
fn next_goes_on_until_there_are_no_others_and_none_is_said_only_of_a_whole_search() {
    let mut game = blank();
    open(&mut game, "find-oscillator");
    let ask = |game: &mut Game, side, period| {
        let form = &mut game.get_mut::<Searching>().into_inner().forms[0];
        (form.width, form.height, form.period) = (side, side, period);
    };
    ask(&mut game, 4, 2);
    search(&mut game, "Search");
    while game.shows("Find the next") {
        search(&mut game, "Find the next");
    }
    assert!(finds(&game) == 4 && game.shows("There are no others"), "{}", finds(&game));
    ask(&mut game, 4, 3);
    search(&mut game, "Search");
    assert!(game.shows("There is none in this box"));
    ask(&mut game, 16, 19);
    game.frames(2);
    game.click_exactly("Search");
    game.press(Modifiers::NONE, Key::Escape);
    finish(&mut game);
    assert!(game.shows("It stopped before") && !game.shows("There is none"));
}

#[test]
fn the_selection_becomes_given_cells_and_a_contradiction_is_named() {
    let mut game = with(&cells([(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)]));
    game.command("select-all");
    open(&mut game, "find-oscillator");
    game.get_mut::<Searching>().forms[0].period = 1;
    game.click("Use the selection");
    search(&mut game, "Search");
    assert!(game.shows("of generation 0 contradicts"));
    game.click("Clear the cells");
    search(&mut game, "Search");
    assert!(finds(&game) == 1 && !game.shows("contradicts"));
}

#[test]
fn the_step_back_button_finds_a_parent_at_the_start_and_undo_takes_it_back() {
    let mut game = with(&letter());
    for generations in [1, 2] {
        game.frames(2);
        game.click_exactly(icon::SKIP_BACK);
        finish(&mut game);
        assert_eq!(after(&game.cells(), generations), letter());
    }
    game.command("step");
    game.frames(2);
    game.click_exactly(icon::SKIP_BACK);
    assert!(!game.get::<Solving>().is_running() && game.get::<Workspace>().generation() == 0);
    (0..2).for_each(|_| game.command("undo"));
    assert_eq!(game.cells(), letter());
}

#[test]
fn a_selection_alone_is_taken_back_or_made_still() {
    let (block, line) = (built_in_at("block", (40, 40)), cells([(0, 0), (1, 0), (2, 0), (3, 0)]));
    for (command, generations) in [("find-parent", 2), ("find-still-life", 0)] {
        let mut game = with(&line.union(&block));
        game.get_mut::<SolveForm>().generations = 2;
        game.act(EditSelection::Select(Rect::new((0, 0), (3, 0))));
        game.command(command);
        finish(&mut game);
        let board = game.cells();
        assert!(
            block.difference(&board).is_empty()
                && line.difference(&after(&board, generations)).is_empty()
        );
        assert_eq!(after(&board, 2), if generations == 2 { line.union(&block) } else { board });
    }
}

#[test]
fn a_garden_of_eden_a_tight_margin_and_a_changed_board_each_leave_the_board_alone() {
    let eden = built_in_at("tour-backwards", (0, 0)).cropped(Rect::new((0, 0), (20, 20)));
    for (board, margin, message) in
        [(&eden, 4, "Garden of Eden"), (&cells([(0, 0)]), 0, "margin of 0")]
    {
        let mut game = with(board);
        game.get_mut::<SolveForm>().parent_margin = margin;
        game.command("find-parent");
        finish(&mut game);
        assert!(game.shows(message) && game.cells() == *board);
    }
    let soup = Pattern::random(Rect::new((0, 0), (70, 70)), 0.5, 1).unwrap();
    let mut game = with(&soup);
    game.command("find-parent");
    stroke(&mut game, &[(-5, -5)]);
    finish(&mut game);
    assert!(game.shows("the search was stopped") && game.cells() == soup.union(&cells([(-5, -5)])));
}

#[test]
fn copies_are_stepped_through_selected_and_replaced_in_one_undo_step() {
    let gliders = glider().union(&after(&glider(), 1).translated(300, 0).unwrap());
    let board = gliders.union(&built_in_at("block", (20, 0)));
    let mut game = with(&board);
    game.act(EditSelection::Select(Rect::new((0, 0), (3, 3))));
    open(&mut game, "find-copies");
    game.wait_until(|game| game.get::<FoundCopies>().count() == Some(2));
    game.frames(2);
    (0..2).for_each(|_| game.click_exactly(icon::CARET_RIGHT));
    assert_eq!(game.get::<Selection>().area.unwrap().top_left().x, 300);
    game.click("Select them all");
    assert_eq!(game.get::<Selection>().cells(game.get()), Some(gliders));
    game.get_mut::<CopiesForm>().replacement = "beehive".into();
    game.frames(2);
    game.click("Replace them all");
    game.wait_until(|game| game.cells().population() == 16);
    game.command("undo");
    assert_eq!(game.cells(), board);
}

#[test]
fn catalysts_join_the_explorer_s_list_and_each_takes_the_place_of_the_last() {
    let mut game = with(&glider());
    open(&mut game, "find-catalysts");
    finish(&mut game);
    assert_eq!(game.get::<Explorer>().listed().count(), 2);
    for _ in 0..2 {
        game.click_exactly("Eater 1");
        assert_eq!((game.cells().population(), after(&game.cells(), 100).population()), (12, 7));
    }
    search(&mut game, "One spaceship");
    assert!(game.shows("None of nine"));
}

#[test]
fn an_object_s_rules_are_shown_and_it_opens_in_a_random_one() {
    let mut game = with(&glider());
    open(&mut game, "identify");
    game.wait_until(|game| game.shows("Other rules"));
    game.click("Other rules");
    game.wait_until(|game| game.shows("To B3678/S0235678") && game.shows("From B3aijn/S2ae3jnr"));
    game.frames(5);
    game.click("Open it in a random one");
    game.frames(3);
    let rule = game.get::<Workspace>().rule().clone();
    assert!(game.shows(&format!("It works under {rule}")));
    assert_eq!(identify(&game.cells(), &rule).unwrap().apgcode(), Some("xq4_153"));
}

#[test]
fn the_finder_solves_no_challenge() {
    let mut game = blank();
    game.act(Move::Enter(0));
    let board = game.cells();
    for command in ["find-parent", "find-still-life", "find-catalysts", "find-spaceship"] {
        game.command(command);
        finish(&mut game);
        assert!(game.cells() == board && !game.shows_exactly("Search"), "{command}");
    }
}

#[test]
fn keys_go_to_the_field_that_was_asked_for_and_to_a_box_that_was_clicked() {
    let mut game = with(&glider());
    open(&mut game, "find-copies");
    game.press(Modifiers::NONE, Key::D);
    game.input([Event::Text("glider".into())]);
    game.press(Modifiers::NONE, Key::Enter);
    game.wait_until(|game| game.get::<FoundCopies>().count() == Some(1));

    open(&mut game, "find-oscillator");
    let (above, below) = (game.find("Generation 0"), game.find("Unknown"));
    game.drag(PointerButton::Primary, &[pos2(below.x, above.y.midpoint(below.y))]);
    game.frames(2);
    [Key::ArrowUp, Key::Space].into_iter().for_each(|key| game.press(Modifiers::NONE, key));
    game.frames(30);
    let known = Vec::from_iter(game.get::<Searching>().forms[0].known.keys().copied());
    assert!(matches!(known[..], [[0, x, y], next] if next == [0, x, y + 1]), "{known:?}");
    assert_eq!(game.cells(), glider());
}

#[test]
fn a_board_that_steps_in_the_background_is_paused_for_its_parent() {
    let mut game = with(&built_in_at("pulsar", (0, 0)));
    game.act(Transport::SetSpeed(4096.0));
    game.get_mut::<FrameBudget>().limit = Duration::from_nanos(1);
    game.send(Transport::Play);
    play_until(&mut game, |game| game.get::<Workspace>().is_stepping());
    game.send(Solve::Parent);
    play_until(&mut game, |game| game.shows("This turns into what was here"));
    assert_eq!(
        identify(&after(&game.cells(), 1), &Rule::life()).unwrap().motion().unwrap().period,
        3
    );
}

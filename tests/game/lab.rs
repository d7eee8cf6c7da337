//! The engine lab.

use vivarium::game::core::{ChangeBoard, Language, Settings, Summary, Transport};
use vivarium::game::features::boards::Clear;
use vivarium::game::features::lab::LAB_TAB;
use vivarium::life::{EngineKind, Pattern, Rect};

use crate::support::{blank, cells, glider, open_built_in, show_tab};

#[test]
fn switching_engine_in_mid_run_changes_nothing() {
    let mut game = blank();
    open_built_in(&mut game, "r-pentomino");
    show_tab(&mut game, LAB_TAB);
    for (turn, &engine) in (1..).zip(EngineKind::ALL.iter().rev()) {
        game.click_exactly(engine.name());
        assert_eq!(game.get::<Summary>().options.engine, engine);
        game.act(Transport::GoTo(10 * turn));
    }
    game.act(Transport::GoTo(1103));
    assert_eq!(game.cells().population(), 116);
}

#[test]
fn an_engine_that_cannot_run_the_rule_says_so_and_the_old_one_carries_on() {
    let mut game = blank();
    game.open(glider());
    game.act(ChangeBoard::SetRule("B2-a/S12".parse().unwrap()));
    game.act(ChangeBoard::SetEngine(EngineKind::Naive));
    game.frames(2);
    assert!(game.shows("cannot run the rule B2-a/S12"));
    assert_eq!(game.get::<Summary>().options.engine, EngineKind::Auto);
}

#[test]
fn the_overlay_counts_the_cells_examined() {
    let mut game = blank();
    game.open(cells([(0, 0), (1, 0), (2, 0)]));
    show_tab(&mut game, LAB_TAB);
    game.act(ChangeBoard::SetEngine(EngineKind::GridlessOnce));
    game.click("Shade the cells that it examines");
    game.act(Transport::Step);
    game.frames(2);
    // A blinker and its neighbours make a rectangle of 5 × 3.
    assert!(game.shows("Cells in the last step") && game.shows_exactly("15"));
}

#[test]
fn a_race_runs_every_engine_and_leaves_the_board_alone() {
    let mut game = blank();
    game.open(glider());
    show_tab(&mut game, LAB_TAB);
    game.click("Race the engines");
    let verdict = format!("gave the same cells: {}", EngineKind::ALL.len());
    game.wait_until(|game| game.shows(&verdict));
    assert_eq!(game.cells(), glider());
    game.act(Clear);
    game.frames(2);
    assert!(!game.shows(&verdict));
}

#[test]
fn a_race_that_no_engine_can_start_claims_no_agreement() {
    let mut game = blank();
    // It is flying off the edge of the universe.
    game.open(glider().translated(0, Rect::EVERYWHERE.bottom_right().y - 2).unwrap());
    show_tab(&mut game, LAB_TAB);
    game.click("Race the engines");
    game.wait_until(|game| game.shows("Cells examined"));
    assert!(game.shows("No engine could") && !game.shows("gave the same cells"));
}

#[test]
fn the_shading_goes_with_the_engine_that_made_it_and_with_a_reset() {
    let mut game = blank();
    game.open(glider());
    show_tab(&mut game, LAB_TAB);
    game.click("Shade the cells that it examines");
    for change in [
        ChangeBoard::SetEngine(EngineKind::Naive),
        ChangeBoard::SetEngine(EngineKind::Tiles),
        ChangeBoard::Reset,
    ] {
        game.act(Transport::Step);
        game.frames(2);
        assert!(game.shows("Cells in the last step"));
        game.act(change);
        game.frames(2);
        assert!(game.shows("Play or step to see"));
    }
}

#[test]
fn the_memory_counts_a_board_that_has_yet_to_move() {
    let mut game = blank();
    show_tab(&mut game, LAB_TAB);
    assert!(!game.shows("MiB"));
    // Nothing can hold these 2^24 random bits in less than 2 MiB.
    game.open(Pattern::random(Rect::new((0, 0), (4095, 4095)), 0.5, 1).unwrap());
    game.frames(2);
    assert!(game.shows("MiB"));
}

#[test]
fn a_race_s_result_goes_when_undo_changes_the_rule() {
    let mut game = blank();
    game.open(glider());
    game.act(ChangeBoard::SetRule("B36/S23".parse().unwrap()));
    show_tab(&mut game, LAB_TAB);
    game.click("Race the engines");
    game.wait_until(|game| game.shows("gave the same cells"));
    game.act(ChangeBoard::Undo);
    game.frames(2);
    assert!(!game.shows("gave the same cells"));
}

#[test]
fn spanish_names_every_engine() {
    let mut game = blank();
    game.open(glider());
    game.get_mut::<Settings>().language = Some(Language::Spanish);
    show_tab(&mut game, LAB_TAB);
    game.command("race");
    game.wait_until(|game| game.shows("Casillas vistas"));
    assert!(game.shows_exactly("teselas"));
    assert!(EngineKind::ALL.iter().all(|engine| !game.shows_exactly(engine.name())));
}

//! The engine lab.

use vivarium::game::core::{ChangeBoard, Summary, Transport};
use vivarium::game::features::boards::Clear;
use vivarium::game::features::lab::LAB_TAB;
use vivarium::life::{EngineKind, Rect};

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

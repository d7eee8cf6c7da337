//! What the game says about the board stays true as the board changes.

use vivarium::game::core::{ChangeBoard, Look, Transport, UseTool, Workspace};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::objects::{INSPECT, Identify, OBJECTS_TAB, TakeCensus, ToggleWhy};
use vivarium::library::find_built_in;
use vivarium::life::{Camera, Pattern, Scene};
use vivarium_library::challenge::built_in;

use crate::support::{blank, cells, files, glider, hover, open_built_in, show_tab, stroke};
use crate::windowless::Game;

fn census(game: &mut Game) {
    game.act(TakeCensus);
    game.frames(1);
    game.wait_until(|game| game.shows("Take a census"));
    game.wait_for_work();
    game.frames(2);
}

fn at(name: &str, generation: u128) -> Game {
    let mut game = blank();
    open_built_in(&mut game, name);
    show_tab(&mut game, OBJECTS_TAB);
    game.act(Transport::GoTo(generation));
    game
}

/// Flips cells near (1000, 0) one by one, far from all that the tests run.
fn flip(game: &mut Game, offsets: &[(i64, i64)]) {
    game.act(Look::At(Some(Camera::new(1000, 0, 16.0))));
    offsets.iter().for_each(|&(x, y)| stroke(game, &[(1000 + x, y)]));
}

fn is_stale(game: &mut Game) -> bool {
    game.frames(2);
    game.shows("has been changed")
}

#[test]
fn a_late_census_says_when_the_run_settled_or_died() {
    for (name, generation, verdict) in [
        ("r-pentomino", 2000, "Settled at generation 1,103, with 116 cells"),
        ("r-pentomino", 1103, "Settled at generation 1,103, with 116 cells"),
        ("r-pentomino", 1 << 40, "Settled at generation 1,103, with 116 cells"),
        ("diehard", 300, "Died out at generation 130"),
    ] {
        let mut game = at(name, generation);
        census(&mut game);
        assert!(game.shows(verdict), "{name} at {generation}");
        assert_eq!(game.get::<Workspace>().generation(), generation);
    }
}

#[test]
fn a_late_census_counts_from_the_last_edit() {
    let mut game = at("diehard", 200);
    flip(&mut game, &[(0, 0)]);
    game.act(Transport::GoTo(300));
    // Three cells of a block, which the next step completes.
    flip(&mut game, &[(0, 0), (1, 0), (0, 1)]);
    game.act(Transport::GoTo(900));
    census(&mut game);
    assert!(game.shows("Settled at generation 301, with 4 cells"));
}

#[test]
fn a_census_claims_no_date_for_what_settled_before_the_run_began() {
    let mut game = at("diehard", 0);
    for (pattern, verdict) in [
        (glider(), "Already settled at generation 500, with 5 cells"),
        (Pattern::new(), "No cell is alive"),
    ] {
        let mut scene = Scene::new(pattern);
        scene.generation = 500;
        game.act(ChangeBoard::Open(Box::new(scene)));
        game.act(Transport::GoTo(600));
        census(&mut game);
        assert!(game.shows(verdict));
    }
}

#[test]
fn a_census_is_stale_only_while_the_run_differs() {
    let mut game = at("r-pentomino", 0);
    census(&mut game);
    flip(&mut game, &[(0, 0)]);
    assert!(is_stale(&mut game));
    game.act(ChangeBoard::Undo);
    assert!(!is_stale(&mut game));
    flip(&mut game, &[(0, 0), (0, 0)]);
    assert!(!is_stale(&mut game));
    game.act(ChangeBoard::SetRule("B36/S23".parse().unwrap()));
    assert!(is_stale(&mut game));
    game.act(ChangeBoard::Restart);
    assert_eq!(game.cells(), find_built_in("r-pentomino").unwrap().pattern);
    assert!(!is_stale(&mut game) && game.shows("Settled at generation 1,103"));
}

#[test]
fn rewinding_past_an_edit_leaves_a_census_current_until_the_edit_is_dropped() {
    let mut game = at("r-pentomino", 50);
    flip(&mut game, &[(0, 0)]);
    census(&mut game);
    game.act(Transport::GoTo(10));
    assert!(!is_stale(&mut game));
    game.act(ChangeBoard::Restart);
    assert!(is_stale(&mut game));
}

#[test]
fn a_census_before_a_recorded_edit_says_so_and_stays_put() {
    let mut game = at("r-pentomino", 50);
    flip(&mut game, &[(0, 0)]);
    game.act(Transport::GoTo(10));
    census(&mut game);
    assert!(game.shows("leaves out your edit at generation 50") && !is_stale(&mut game));
    assert_eq!(game.get::<Workspace>().generation(), 10);
}

#[test]
fn an_identity_goes_with_the_rule_and_the_cells_and_is_dated_once_time_moves() {
    let mut game = at("blinker", 0);
    game.act(Identify);
    game.wait_until(|game| game.shows("xp2_7"));
    let is_shown = |game: &mut Game| {
        game.frames(2);
        game.shows("xp2_7")
    };
    assert!(!game.shows("At generation"));
    game.act(Transport::GoTo(3));
    assert!(is_shown(&mut game) && game.shows("At generation 0:"));
    game.act(ChangeBoard::SetRule("B2/S".parse().unwrap()));
    assert!(!is_shown(&mut game));
    game.act(ChangeBoard::Undo);
    assert!(is_shown(&mut game));
    flip(&mut game, &[(0, 0)]);
    assert!(!is_shown(&mut game));
}

#[test]
fn in_a_prediction_the_why_view_explains_the_dots() {
    let mut game = blank();
    let lesson = built_in().iter().position(|it| it.name == "What happens next?").unwrap();
    game.act(Move::Enter(lesson));
    game.act(ToggleWhy);
    game.frames(60);
    stroke(&mut game, &[(1, 1)]);
    for (cell, reason) in [
        ((2, 1), "has 3 live neighbours, so it will be born"),
        ((1, 2), "has 1 live neighbour and needs 2 or 3"),
        ((2, 2), "has 2 live neighbours, so it lives on"),
    ] {
        hover(&mut game, cell);
        assert!(game.shows(reason), "{cell:?}");
    }
    game.act(Move::Leave);
    hover(&mut game, (2, 1));
    assert!(game.shows("has no live neighbours"));
}

#[test]
fn a_tap_for_a_reason_gets_only_the_reason() {
    let mut game = blank();
    // A still life stands beside the changing cells, so that the end of a search can be seen.
    game.open(cells([(0, 0), (1, 0), (9, 0), (10, 0), (9, 1), (10, 1)]));
    game.act(UseTool(INSPECT));
    game.act(ToggleWhy);
    game.frames(60);
    stroke(&mut game, &[(0, 0)]);
    game.frames(10);
    assert!(game.shows("die of loneliness"));
    hover(&mut game, (9, 0));
    game.wait_until(|game| game.shows("Block, still life"));
    game.frames(10);
    assert!(!game.shows("still changing"));

    game.act(ToggleWhy);
    stroke(&mut game, &[(0, 0)]);
    game.wait_until(|game| game.shows("still changing"));
}

#[test]
fn the_explanations_ask_for_no_mouse_or_keyboard() {
    for feature in ["objects", "lab", "challenges", "playback", "camera"] {
        for (path, text) in files(&format!("src/game/features/{feature}"), ".ftl") {
            let text = text.to_lowercase();
            assert!(["clic", "shift", "mayús"].iter().all(|word| !text.contains(word)), "{path}");
        }
    }
}

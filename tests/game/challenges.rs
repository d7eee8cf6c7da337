//! Challenges, played through the game.

use std::sync::Arc;

use vivarium::game::core::{Playback, Stroke, Transport, Workspace};
use vivarium::game::features::boards::Clear;
use vivarium::game::features::challenges::{Attempt, BestScores, Move};
use vivarium::game::features::learn::LEARN_TAB;
use vivarium_library::challenge::{Goal, Trial, Verdict, built_in};

use crate::support::{blank, blank_in, glider, show_tab, stroke};
use crate::windowless::Game;

fn verdict(game: &mut Game) -> Verdict {
    game.act(Transport::SetSpeed(500.0));
    game.act(Transport::Play);
    for _ in 0..10_000 {
        if let Some(verdict) = &game.get::<Attempt>().verdict {
            return verdict.clone();
        }
        game.frames(1);
    }
    panic!("no verdict")
}

#[test]
fn every_stored_solution_wins_when_it_is_painted_and_the_scores_are_kept() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    for (index, challenge) in built_in().iter().enumerate() {
        game.act(Move::Enter(index));
        for cell in challenge.solution.cells() {
            game.act(Stroke::Press(cell));
            game.act(Stroke::Release);
        }
        if let Some(table) = challenge.table() {
            crate::campaign::build(&mut game, &table.machine);
            game.act(Transport::SetSpeed(20_000.0));
        }
        assert_eq!(verdict(&mut game), Verdict::Won { score: challenge.score }, "{}", challenge.id);
        if matches!(challenge.goal, Goal::Reach { .. } | Goal::Signal { .. }) {
            assert!(!game.get::<Playback>().running, "a hit should stay on show");
            game.wait_for_work();
            let mut trial = Trial::new(challenge, &challenge.solution).unwrap();
            while trial.verdict().is_none() {
                trial.step();
            }
            assert_eq!(game.cells(), *trial.board(), "{}", challenge.id);
        }
    }
    game.wait_for_work();
    game.quit();
    let game = blank_in(&storage);
    assert!(built_in().iter().all(|challenge| game.get::<BestScores>().stars(challenge) == 3));
}

#[test]
fn the_area_the_given_cells_and_the_budget_are_enforced() {
    let mut game = blank();
    show_tab(&mut game, LEARN_TAB);
    game.click("Keep them company");
    game.frames(60);
    for (cell, refusal) in [((-1, 1), "inside the frame"), ((1, 1), "has to stay")] {
        stroke(&mut game, &[cell]);
        assert!(game.shows(refusal));
    }
    for cell in [(0, 3), (3, 3), (3, 0)] {
        stroke(&mut game, &[cell]);
    }
    assert!(game.shows("Not enough cells left"));
    assert_eq!(game.cells().population(), 4);
    assert!(matches!(verdict(&mut game), Verdict::Lost(_)));
}

#[test]
fn the_sandbox_survives_leaving_a_challenge_and_quitting_in_one() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    game.open(glider());
    game.act(Transport::GoTo(4));
    let sandbox = game.cells();
    game.act(Move::Enter(0));
    game.act(Clear);
    game.act(Move::Leave);
    assert_eq!((game.cells(), game.get::<Workspace>().generation()), (sandbox.clone(), 4));

    game.act(Move::Enter(2));
    game.frames(300);
    game.quit();
    assert_eq!(Game::launch(storage, None).cells(), sandbox);
}

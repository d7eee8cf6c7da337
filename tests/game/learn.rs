//! The Learn path.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy_egui::egui::{Key, Modifiers};
use vivarium::game::core::{Gui, Language, Playback, Settings, Transport, View, Workspace, icon};
use vivarium::game::features::challenges::{Attempt, BestScores, Move};
use vivarium::game::features::learn::{CHAPTERS, LEARN_TAB, Step};
use vivarium::life::{Cell, Pattern};
use vivarium_engine::job::finish;
use vivarium_library::challenge::{Goal, Verdict, built_in};
use vivarium_library::{MemoryStorage, Storage};

use crate::support::{
    answer, blank, blank_in, cells, glider, open_built_in, play_until, show_tab, stroke,
};
use crate::windowless::Game;

fn steps() -> impl Iterator<Item = Step> {
    CHAPTERS.into_iter().flat_map(|(_, steps)| steps.iter().copied())
}

fn first_launch(storage: &Arc<MemoryStorage>) -> Game {
    let mut game = Game::launch(storage.clone(), None);
    game.get_mut::<Settings>().language = Some(Language::English);
    game.frames(5);
    game
}

fn enter(game: &mut Game, id: &'static str) {
    game.act(Move::Enter(Step::Challenge(id).challenge().unwrap().0));
    game.frames(30);
}

fn wait_for_verdict(game: &mut Game) -> Verdict {
    play_until(game, |game| game.get::<Attempt>().verdict.is_some());
    game.frames(3);
    game.wait_for_work();
    game.get::<Attempt>().verdict.clone().unwrap()
}

#[test]
fn the_path_has_every_tour_and_challenge_once() {
    let scenes = vivarium::library::built_in().iter().filter(|it| !it.scene.markup.tour.is_empty());
    let all = scenes.map(|it| it.stem).chain(built_in().iter().map(|it| it.id.as_str()));
    let own = Vec::from_iter(steps().map(|(Step::Tour(id) | Step::Challenge(id))| id));
    assert_eq!(BTreeSet::from_iter(own.clone()), all.collect());
    assert_eq!(own.len(), BTreeSet::from_iter(&own).len());
}

#[test]
fn the_whole_path_is_walked_by_pointer_and_its_progress_is_kept() {
    let storage = Arc::default();
    let mut game = first_launch(&storage);
    game.click("Learn");
    for step in steps() {
        game.frames(30);
        if let Some(tour) = step.tour() {
            assert_eq!(game.get::<Workspace>().details().name, tour.name);
            for _ in 1..tour.markup.tour.len() {
                assert!(!step.is_done(game.get()));
                game.click_exactly("Next");
                game.frames(30);
            }
            game.click("Keep learning");
        } else if let Some((_, challenge)) = step.challenge() {
            assert_eq!(game.get::<Attempt>().challenge.id, challenge.id);
            challenge.solution.cells().for_each(|cell| stroke(&mut game, &[(cell.x, cell.y)]));
            challenge.table().inspect(|table| crate::campaign::build(&mut game, &table.machine));
            game.act(Transport::SetSpeed(if challenge.table().is_some() { 5000.0 } else { 500.0 }));
            game.click(if matches!(challenge.goal, Goal::Predict { .. }) {
                "Check"
            } else {
                "Run"
            });
            assert_eq!(wait_for_verdict(&mut game), Verdict::Won { score: challenge.score });
            game.click("  Next");
        }
        assert!(step.is_done(game.get()), "{step:?}");
    }
    game.frames(3);
    assert!(game.shows("finished every chapter") && game.shows("Daily puzzle"));
    game.quit();
    let mut game = blank_in(&storage);
    show_tab(&mut game, LEARN_TAB);
    assert!(game.shows("69 of 69") && game.shows("162 / 162"));
}

/// Moves the cell cursor there with the arrow keys.
pub fn steer(game: &mut Game, to: Cell) {
    for _ in 0..100 {
        let at = game.get::<View>().cell_from_screen(game.get::<Gui>().hover.unwrap());
        let key = match (to.x - at.x, to.y - at.y) {
            (0, 0) => return,
            (1.., _) => Key::ArrowRight,
            (..0, _) => Key::ArrowLeft,
            (_, 1..) => Key::ArrowDown,
            _ => Key::ArrowUp,
        };
        game.press(Modifiers::NONE, key);
    }
    panic!("the cursor never reached {to:?}");
}

#[test]
fn the_first_chapter_is_walked_by_keyboard() {
    let mut game = first_launch(&Arc::default());
    game.press(Modifiers::NONE, Key::Tab);
    game.press(Modifiers::NONE, Key::Enter);
    for step in CHAPTERS[0].1 {
        game.frames(30);
        if let Some(tour) = step.tour() {
            (1..tour.markup.tour.len()).for_each(|_| game.press(Modifiers::NONE, Key::PageDown));
        } else if let Some((_, challenge)) = step.challenge() {
            game.press(Modifiers::NONE, Key::ArrowUp);
            for cell in challenge.solution.cells() {
                steer(&mut game, cell);
                game.press(Modifiers::NONE, Key::Enter);
            }
            game.press(Modifiers::NONE, Key::Space);
            wait_for_verdict(&mut game);
        }
        assert!(step.is_done(game.get()), "{step:?}");
        game.press(Modifiers::SHIFT, Key::L);
    }
    assert_eq!(game.get::<Workspace>().details().name, "Still lifes and oscillators");
}

#[test]
fn a_tour_from_the_library_counts_and_leads_on_to_what_is_not_done() {
    let mut game = blank();
    open_built_in(&mut game, "tour-glider");
    while !game.shows("Keep learning") {
        game.press(Modifiers::NONE, Key::PageDown);
    }
    game.click("Keep learning");
    assert!(Step::Tour("tour-glider").is_done(game.get()));
    assert_eq!(game.get::<Attempt>().challenge.id, "glider");
}

#[test]
fn the_release_s_scores_keep_their_stars() {
    let storage = Arc::<MemoryStorage>::default();
    let old = br#"(version: 1, best: {"company": 2, "eater": 7, "fish": 9, "farewell": 90})"#;
    finish(async |_| storage.write("scores.ron", old).await).unwrap();
    let game = blank_in(&storage);
    let stars = |id| game.get::<BestScores>().stars(Step::Challenge(id).challenge().unwrap().1);
    assert_eq!(["company", "eater", "fish", "farewell", "birth"].map(stars), [3, 3, 3, 2, 0]);
}

#[test]
fn a_lesson_hides_the_tools_that_it_does_not_use_unless_one_is_in_use() {
    let mut game = blank();
    let extras = [icon::DICE_FIVE, icon::TRASH, icon::LINE_SEGMENT, icon::FLOPPY_DISK];
    enter(&mut game, "company");
    assert!(game.shows(icon::PENCIL_SIMPLE) && !extras.iter().any(|it| game.shows(it)));
    game.press(Modifiers::NONE, Key::L);
    assert!(game.shows(icon::LINE_SEGMENT));
    game.act(Move::Leave);
    game.frames(2);
    assert!(extras.iter().all(|it| game.shows(it)));
}

#[test]
fn a_loss_marks_its_wrong_cells_and_is_replayed_up_to_the_same_moment() {
    let mut game = blank();
    enter(&mut game, "company");
    stroke(&mut game, &[(1, 2)]);
    game.click("Run");
    wait_for_verdict(&mut game);
    assert_eq!(game.get::<Attempt>().wrong, Some((1, cells([(2, 2)]))));
    game.click("Try again");
    assert_eq!(game.get::<Attempt>().wrong, None);

    // Nothing stops the glider, and the loss comes long after the start.
    for id in ["company", "village"] {
        enter(&mut game, id);
        game.click("Run");
        let loss = wait_for_verdict(&mut game);
        let (moment, board) = (game.get::<Workspace>().generation(), game.cells());
        for _ in 0..2 {
            game.click("Replay");
            game.frames(2);
            assert_eq!(game.get::<Workspace>().generation(), moment.saturating_sub(8));
            play_until(&mut game, |game| !game.get::<Playback>().running);
            assert_eq!(
                (game.get::<Workspace>().generation(), game.cells()),
                (moment, board.clone())
            );
            assert_eq!(game.get::<Attempt>().verdict, Some(loss.clone()));
        }
    }
    game.click("Replay");
    game.click("Try again");
    game.frames(5);
    assert!(game.shows("Run") && !game.get::<Playback>().running);
}

#[test]
fn an_empty_prediction_is_not_shown_the_answer_and_a_near_one_is() {
    let mut game = blank();
    enter(&mut game, "predict");
    game.click("Check");
    wait_for_verdict(&mut game);
    assert_eq!(game.get::<Attempt>().wrong, Some((1, Pattern::new())));
    stroke(&mut game, &[(2, 1), (2, 2)]);
    game.click("Check");
    wait_for_verdict(&mut game);
    assert_eq!(game.get::<Attempt>().wrong, Some((1, cells([(2, 3)]))));
}

#[test]
fn a_phone_held_sideways_closes_the_panel_for_a_step() {
    let mut game = first_launch(&Arc::default());
    game.resize(844.0, 390.0);
    game.click("Learn");
    game.frames(5);
    assert!(game.shows("Each square is a cell") && !game.shows("Library"));
}

#[test]
fn a_refusal_leaves_when_it_stops_being_true() {
    let mut game = blank();
    enter(&mut game, "company");
    [(0, 0), (3, 0), (3, 3)].into_iter().for_each(|cell| stroke(&mut game, &[cell]));
    assert!(game.shows("Not enough cells left"));
    stroke(&mut game, &[(0, 0)]);
    assert!(!game.shows("Not enough cells left"));
    stroke(&mut game, &[(-1, 1)]);
    assert!(game.shows("inside the frame"));
    game.act(Move::Leave);
    game.frames(2);
    assert!(!game.shows("inside the frame"));
}

#[test]
fn the_palette_finds_a_challenge_and_the_board_waits() {
    let mut game = blank();
    game.open(glider());
    answer(&mut game, "commands", "lunchtime");
    assert_eq!(game.get::<Attempt>().challenge.id, "eater");
    assert_eq!(game.get::<Attempt>().added, Pattern::new());
    game.act(Move::Leave);
    assert_eq!(game.cells(), glider());
}

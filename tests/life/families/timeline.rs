//! Rewinding, edits and undo under each family, held to a list of every board.

use std::sync::Arc;

use fastrand::Rng;
use vivarium::life::{Budget, Halt, Options, Scene, Simulation};
use vivarium_engine::job::finish;
use vivarium_engine::timeline::Timeline;
use vivarium_library::{Library, MemoryStorage};

use super::model::{Board, Model};
use super::{files, for_seeds, notations, pattern, rule_on, sow};

/// Every generation of a run, from 0.
#[derive(Clone)]
struct Run {
    boards: Vec<Board>,
    now: usize,
}

fn timeline_of(scene: &Scene) -> Timeline {
    Timeline::new(Simulation::from_scene(scene, Options::default()).unwrap())
}

fn seek(timeline: &mut Timeline, generation: usize) {
    while let Some(halt) = timeline.seek(generation as u128, Budget::until(&|| true)).halt {
        assert_eq!(halt, Halt::OutOfTime);
    }
}

/// The timeline as the next session would find it in the autosave.
fn reopened(timeline: &mut Timeline) -> Timeline {
    let library = Library::new(Arc::new(MemoryStorage::default()));
    let board =
        vivarium_library::StoredBoard { journal: timeline.journal(), ..timeline.scene().into() };
    let (saved, is_run_lost) = finish(async |cx| {
        library.write_autosave(&board, cx).await.unwrap();
        library.read_autosave(cx).await.unwrap().unwrap()
    });
    assert_eq!((&saved, is_run_lost), (&board, false));
    let mut timeline = timeline_of(&saved.scene);
    timeline.resume(&saved.journal).unwrap();
    timeline
}

fn play(mut model: Model, random: &mut Rng) {
    let rule = rule_on(&mut model, random.choice(["", "T40,36", "P30,50"]).unwrap());
    let scene = Scene { rule, ..Scene::default() };
    let mut run = Run { boards: vec![Board::new()], now: 0 };
    let (mut timeline, mut undo) = (timeline_of(&scene), Vec::new());
    let go_to = |run: &mut Run, generation: usize| {
        for last in run.boards.len() - 1..generation {
            run.boards.push(model.step(&run.boards[last], last as u128));
        }
        run.now = generation;
    };
    for turn in 0..24 {
        match if turn < 2 { 0 } else { random.u8(..6) } {
            0 | 1 => {
                let (mut board, corner) = (run.boards[run.now].clone(), random.i64(-9..0));
                sow(&mut board, &model, random, (corner, corner), 9);
                timeline.edit(&pattern(&board)).unwrap();
                if board != run.boards[run.now] {
                    undo.push(run.clone());
                    run.boards.splice(run.now.., [board]);
                }
            }
            2 => {
                timeline.undo().unwrap();
                run = undo.pop().unwrap_or(run);
            }
            _ => {
                go_to(&mut run, random.usize(..12));
                seek(&mut timeline, run.now);
            }
        }
        assert_eq!(timeline.generation(), run.now as u128, "{}", scene.rule);
        assert_eq!(timeline.pattern(), pattern(&run.boards[run.now]), "{}", scene.rule);
        for sample in timeline.populations() {
            let board = &run.boards[sample.generation as usize];
            assert_eq!(sample.population, model.population(board), "{}", scene.rule);
        }
    }
    go_to(&mut run, 12);
    seek(&mut timeline, 12);
    for timeline in [&mut reopened(&mut timeline), &mut timeline] {
        for (generation, board) in run.boards.iter().enumerate().rev() {
            seek(timeline, generation);
            assert_eq!(timeline.pattern(), pattern(board), "{} at {generation}", scene.rule);
        }
    }
}

#[test]
fn rewinding_undo_and_the_autosave_bring_back_every_state() {
    let models = [
        notations::birth_on_zero,
        notations::generations,
        notations::history,
        notations::super_marks,
        notations::margolus,
        files::tree,
        |random: &mut Rng| notations::ranged(random, 'M', 2),
    ];
    for_seeds(3, |random| models.iter().for_each(|model| play(model(random), random)));
}

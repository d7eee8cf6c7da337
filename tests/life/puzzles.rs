//! Puzzles that players make: how they are stored, and why one is refused.

use vivarium::life::format::{Format, Reader};
use vivarium::life::{Budget, Pattern, Rect, Scene, format};
use vivarium_engine::job::{Job, JobContext, finish};
use vivarium_library::challenge::{Challenge, Flaw, Goal, Loss, Scoring, Trial, Verdict, built_in};

/// One more cell beside the block makes all of it die within six generations.
const CROWD: &str = r#"(
    version: 2,
    name: "Crowd",
    puzzle: (
        task: "Empty the board.",
        area: ((1, 1), (4, 4)),
        budget: 2,
        goal: Vanish(within: 10),
        scoring: FewestCells,
        solution: [(1, 2)],
        score: 1,
    ),
    cells: Points([(2, 2), (3, 2), (2, 3), (3, 3)]),
)"#;

fn read(text: &str) -> Scene {
    Reader::new().read(text.as_bytes()).unwrap().scene
}

fn verified(scene: &Scene) -> Result<Challenge, Flaw> {
    finish(async |cx| Challenge::verified(scene, cx).await)
}

fn changed(old: &str, new: &str) -> Scene {
    assert!(CROWD.contains(old), "{old}");
    read(&CROWD.replace(old, new))
}

fn under(rule: &str) -> Scene {
    changed("puzzle:", &format!("rule: \"{rule}\", puzzle:"))
}

#[test]
fn every_kind_of_goal_survives_a_file_and_a_link_and_is_still_won() {
    for original in built_in() {
        let scene = original.scene();
        let file = String::from_utf8(format::write(&scene, Format::Ron).unwrap().bytes).unwrap();
        for text in [file, format::link(&scene, "https://example.org/").unwrap()] {
            let copy = verified(&read(&text)).unwrap_or_else(|flaw| panic!("{text}: {flaw}"));
            assert!(built_in().iter().all(|challenge| challenge.id != copy.id));
            assert_eq!(
                Challenge { id: original.id.clone(), level: original.level, ..copy },
                *original
            );
        }
    }
}

#[test]
fn a_puzzle_s_cells_are_the_given_ones_or_those_to_predict_from() {
    let block = Pattern::filled(Rect::new((2, 2), (3, 3)));
    assert_eq!(format::read(CROWD.as_bytes()).unwrap().scene.pattern, block);
    let predict = built_in().iter().find(|challenge| challenge.id == "predict").unwrap();
    assert_eq!(predict.scene().pattern, Pattern::filled(Rect::new((1, 2), (3, 2))));
}

#[test]
fn a_task_stays_text_whatever_it_holds() {
    let mut scene = read(CROWD);
    let puzzle = scene.puzzle.as_mut().unwrap();
    puzzle.task = "\"), cells: Points([]) /* [[ STOP 3 ]] \\ { $x }\r\n<b>¿sí?</b>".into();
    puzzle.hint = "r#\" // '".into();
    assert_eq!(read(&format::link(&scene, "https://example.org/").unwrap()), scene);
}

#[test]
fn a_solution_that_does_not_win_is_told_why() {
    let flaw = |old, new| verified(&changed(old, new)).unwrap_err();
    assert!(verified(&read(CROWD)).is_ok());
    assert!(matches!(flaw("[(1, 2)]", "[]"), Flaw::Unsolved { loss: Loss::Froze, .. }));
    let late = flaw("within: 10", "within: 2");
    assert!(matches!(late, Flaw::Unsolved { loss: Loss::TooLate { generation: 2, .. }, .. }));
    assert!(matches!(flaw("[(1, 2)]", "[(0, 2)]"), Flaw::Outside));
    assert!(matches!(flaw("[(1, 2)]", "[(2, 2)]"), Flaw::OnGiven));
    assert!(matches!(flaw("[(1, 2)]", "[(1, 1), (1, 2), (1, 3)]"), Flaw::OverBudget));
    assert!(matches!(flaw("score: 1", "score: 0"), Flaw::Misscored { count: 1, expected: 0, .. }));
}

#[test]
fn a_puzzle_beyond_a_limit_is_refused_without_being_run() {
    let flaw = |old, new: &str| Challenge::of(&changed(old, new)).unwrap_err();
    let goal = |new| flaw("Vanish(within: 10)", new);
    assert!(Challenge::of(&changed("(4, 4))", "(64, 64))")).is_ok());
    assert!(matches!(flaw("(4, 4))", "(65, 4))"), Flaw::WideArea { .. }));
    assert!(matches!(flaw("(4, 4))", "(9223372036854775807, 4))"), Flaw::WideArea { .. }));
    assert!(matches!(flaw("(3, 3)]", "(3, 513)]"), Flaw::Sprawling { .. }));
    assert!(matches!(flaw("budget: 2", "budget: 0"), Flaw::Budget { .. }));
    assert!(matches!(flaw("budget: 2", "budget: 1001"), Flaw::Budget { .. }));
    assert!(matches!(flaw("Empty the board.", &"é".repeat(501)), Flaw::Wordy { .. }));
    assert!(matches!(goal("Vanish(within: 10001)"), Flaw::Lengthy { .. }));
    assert!(matches!(goal("Last(generations: 4294967295)"), Flaw::Lengthy { .. }));
    assert!(matches!(goal("Repeat(period: 0, within: 0)"), Flaw::Period { .. }));
    assert!(matches!(goal("Repeat(period: 61, within: 0)"), Flaw::Period { .. }));
    assert!(matches!(goal("Become(cells: [], within: 5)"), Flaw::NoneMarked));
    let far = "Signal(target: (1, 1), forbidden: [(9999, 0)], within: 5)";
    assert!(matches!(goal(far), Flaw::Sprawling { .. }));

    let of = |scene| Challenge::of(&scene).unwrap_err();
    assert!(matches!(of(under("B3/S23:P8,8")), Flaw::OffBoard));
    assert!(matches!(of(under("R11,C0,M1,S34..58,B34..45,NM")), Flaw::LongRange { .. }));
    let (mut huge, mut odd) = (read(CROWD), under("B0/S"));
    (huge.pattern, odd.generation) = (Pattern::filled(Rect::new((0, 0), (1 << 40, 1 << 40))), 1);
    assert!(matches!(of(huge), Flaw::ManyGiven { .. }));
    assert!(matches!(of(odd), Flaw::OddGeneration));
}

#[test]
fn a_damaged_puzzle_is_not_read_as_a_plain_scene() {
    let endless = format!("[{}]", "(1, 2),".repeat(10_001));
    for (old, new, problem) in [
        ("budget: 2,", "", "budget"),
        ("budget", "budgit", "budgit"),
        ("Vanish", "Vanquish", "Vanquish"),
        ("budget: 2", "budget: -2", "line 7"),
        ("[(1, 2)]", &endless, "line 10"),
    ] {
        let error = format::read(CROWD.replace(old, new).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}

#[test]
fn judging_yields_after_every_generation_and_ends_when_the_board_overgrows() {
    // Under this rule a block grows into a solid square, by a cell on each side a generation.
    let mut scene = under("B12345678/S012345678");
    let puzzle = scene.puzzle.as_mut().unwrap();
    (puzzle.goal, puzzle.solution) = (Goal::Last { generations: 10_000 }, Pattern::new());
    let mut job = Job::new(JobContext::default(), async |cx| Challenge::verified(&scene, cx).await);
    let results = (0..).map(|slice| (slice, job.run(Budget::until(&|| true))));
    let (slices, result) = results.into_iter().find(|(_, result)| result.is_some()).unwrap();
    assert!(matches!(result, Some(Err(Flaw::Unsolved { loss: Loss::Overgrown { .. }, .. }))));
    // Its side is 2 + 2 × 50 = 102 when it first has more than 10,000 cells.
    assert_eq!(slices, 50);
}

#[test]
fn a_score_s_key_follows_what_is_judged_and_not_the_words() {
    let id = |scene| Challenge::of(&scene).unwrap().id;
    for (old, new) in [("Crowd", "crowd"), ("Empty", "Clear"), ("[(1, 2)]", "[(4, 2)]")] {
        assert_eq!(id(changed(old, new)), id(read(CROWD)));
    }
    let changes = [
        ("budget: 2", "budget: 3"),
        ("within: 10", "within: 11"),
        ("(4, 4))", "(5, 4))"),
        ("(3, 3)]", "(3, 4)]"),
        ("FewestCells", "Fastest"),
        ("puzzle:", "rule: \"B36/S23\", puzzle:"),
    ];
    for (old, new) in changes {
        assert_ne!(id(changed(old, new)), id(read(CROWD)), "{new}");
    }
}

#[test]
fn a_trail_does_not_count_and_a_player_s_cells_are_alive_under_any_rule() {
    assert!(verified(&under("LifeHistory")).is_ok());
    // In Brian's Brain a lone cell fires, rests and is gone. A resting one would be gone at once.
    let mut scene = under("B2/S/C3");
    (scene.pattern, scene.puzzle.as_mut().unwrap().scoring) = (Pattern::new(), Scoring::Fastest);
    let challenge = Challenge::of(&scene).unwrap();
    let verdict = Trial::new(&challenge, &challenge.solution).unwrap().finish();
    assert_eq!(verdict, Verdict::Won { score: 2 });
}

#[test]
fn no_change_of_one_character_makes_the_judge_panic() {
    let mut judged = 0;
    for at in 0..CROWD.len() {
        for mark in ["", "0", "9", "-", "99999999999"] {
            let text = [&CROWD[..at], mark, &CROWD[at + 1..]].concat();
            if let Ok(opened) = format::read(text.as_bytes()) {
                judged += usize::from(verified(&opened.scene).is_err());
            }
        }
    }
    assert!(judged > 30, "{judged}");
}

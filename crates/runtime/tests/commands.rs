//! The runtime, driven by commands alone.

use std::sync::mpsc::channel;

use fastrand::Rng;
use vivarium_engine::annotations::{Annotation, Markup};
use vivarium_engine::timeline::Journal;
use vivarium_engine::{Camera, Cell, EngineKind, Pattern, Rect, Scene, Simulation};
use vivarium_library::{StoredBoard, built_in, challenge};
use vivarium_runtime::{
    Command, Comparison, Edit, Event, Refusal, Replacement, Runtime, TabCommand,
};

/// All that can be seen of a runtime after a command.
#[derive(Debug, PartialEq)]
struct Outcome {
    result: Result<(), Refusal>,
    events: Vec<Event>,
    shown: Scene,
    sandbox: StoredBoard,
    parked: Vec<(u64, StoredBoard)>,
    can_undo_and_redo: (bool, bool),
}

fn finish_stepping(runtime: &mut Runtime) {
    while runtime.is_stepping() {
        runtime.poll();
        std::thread::yield_now();
    }
}

fn outcome(runtime: &mut Runtime, command: Command) -> Outcome {
    let result = runtime.apply(command);
    finish_stepping(runtime);
    let snapshot = runtime.snapshot();
    let (summary, pattern) = (snapshot.summary, snapshot.pattern);
    Outcome {
        result,
        events: runtime.take_events(),
        shown: summary.details.scene(pattern, summary.rule.clone(), summary.generation()),
        sandbox: runtime.sandbox_board(),
        parked: runtime.parked_boards().into_iter().map(|it| (it.number, it.board)).collect(),
        can_undo_and_redo: (summary.can_undo, summary.can_redo),
    }
}

fn soup(random: &mut Rng, side: i64) -> Pattern {
    let (x, y) = (random.i64(-40..8), random.i64(-40..8));
    Pattern::random(Rect::new((x, y), (x + side, y + side)), 0.4, random.u64(..)).unwrap()
}

fn any_command(random: &mut Rng, runtime: &Runtime) -> Command {
    const RULES: [&str; 7] =
        ["Life", "B36/S23", "345/2/4", "LifeHistory", "B3/S23:T40,30", "B013/S1", "WireWorld"];
    let (branch, name) =
        (runtime.branch() - random.u64(..=runtime.branch().min(1)), random.u8(..3).to_string());
    let state = random.u8(1..4);
    let edit = Edit { remove: soup(random, 30), add: soup(random, 12).map_states(|_| state) };
    let mut markup: Markup = runtime.details().markup.clone();
    markup.annotations.push(Annotation::label("Here", Cell::new(1, 2), 8.0));
    let scene = Box::new(random.choice(built_in()).unwrap().scene.clone());
    let tab = random.u64(..4);
    match random.u8(..30) {
        0..3 => Command::Edit(edit),
        3 => Command::Edit(Edit::removing(runtime.pattern())),
        4 => Command::Amend(edit, Some(branch)),
        5 => Command::Annotate(markup, Some(branch)),
        6 => Command::AmendAnnotations(markup, branch),
        7 => Command::Retract(branch),
        8..10 => Command::Undo,
        10 => Command::Redo,
        11 => Command::Restart,
        12..16 => Command::GoTo(random.u128(..=runtime.generation() + 20)),
        16 => Command::SetRule(random.choice(RULES).unwrap().parse().unwrap()),
        17 => Command::SetEngine(
            random.choice([EngineKind::Auto, EngineKind::Tiles, EngineKind::HashLife]).unwrap(),
        ),
        18 => Command::Describe([name, "Zoë".into(), "a \"b\"\nc".into()]),
        19 => Command::Open(scene, Journal::default(), Replacement::Imported),
        20 => {
            let challenge = random.choice(challenge::built_in()).unwrap().clone();
            Command::EnterChallenge(
                Box::new(challenge.opening(&Pattern::new())),
                Box::new(challenge),
            )
        }
        21..24 => Command::LeaveChallenge,
        24 => Command::Saved(name, runtime.revision()),
        25 => random
            .choice([Command::Renamed(name.clone(), "0".into()), Command::Deleted(name)])
            .unwrap(),
        26 => random
            .choice([Command::SetCamera(Camera::new(3, -4, 0.1)), Command::SetSpeed(f64::INFINITY)])
            .unwrap(),
        27 => Command::RestoreTab(tab, Box::new(runtime.sandbox_board())),
        _ => {
            use TabCommand::*;
            let all = [
                New,
                Duplicate,
                Show(tab),
                Next,
                Close(None),
                Close(Some(tab)),
                Compare(Comparison::Differences, None),
            ];
            Command::Tabs(random.choice(all).unwrap())
        }
    }
}

#[test]
fn random_commands_sent_as_text_to_another_thread_match_a_runtime_that_is_driven_directly() {
    for seed in 0..3 {
        let ((commands, inbox), (outbox, outcomes)) = (channel::<String>(), channel());
        std::thread::spawn(move || {
            let mut runtime = Runtime::default();
            for text in inbox {
                outbox.send(outcome(&mut runtime, ron::from_str(&text).unwrap())).unwrap();
            }
        });
        let (mut random, mut runtime, mut done) = (Rng::with_seed(seed), Runtime::default(), 0);
        for step in 0..200 {
            let command = any_command(&mut random, &runtime);
            commands.send(ron::to_string(&command).unwrap()).unwrap();
            let expected = outcome(&mut runtime, command);
            assert!(outcomes.recv().unwrap() == expected, "seed {seed}, step {step}");
            done += u32::from(expected.result.is_ok());
        }
        assert!(done > 150, "only {done} commands were carried out");
    }
}

/// A board that never settles, on its way to a generation that it will not reach.
fn busy_runtime() -> (Runtime, Scene) {
    let scene = Scene {
        rule: "B2/S:T128,128".parse().unwrap(),
        ..Scene::new(soup(&mut Rng::with_seed(1), 40))
    };
    let mut runtime = Runtime::default();
    runtime
        .apply(Command::Open(Box::new(scene.clone()), Journal::default(), Replacement::Opened))
        .unwrap();
    runtime.apply(Command::GoTo(1 << 60)).unwrap();
    while runtime.generation() == 0 {
        runtime.poll();
    }
    (runtime, scene)
}

#[test]
fn an_edit_applies_to_the_generation_on_show_however_far_the_background_is() {
    let (mut runtime, scene) = busy_runtime();
    let shown = runtime.generation();
    while runtime.background_position().unwrap().0 == shown {
        std::thread::yield_now();
    }
    let added = soup(&mut Rng::with_seed(2), 12);
    runtime.apply(Command::Edit(Edit::adding(added.clone()))).unwrap();
    finish_stepping(&mut runtime);

    let mut expected = Simulation::new(&scene.pattern, &scene.rule).unwrap();
    expected.run(shown).unwrap();
    expected.set_pattern(&expected.pattern().union(&added)).unwrap();
    assert_eq!((runtime.generation(), runtime.pattern()), (shown, expected.pattern()));

    // The engine that comes back is ahead, and has not seen the edit.
    expected.run(11).unwrap();
    assert_eq!(outcome(&mut runtime, Command::GoTo(shown + 11)).shown.pattern, expected.pattern());
}

#[test]
fn a_label_or_a_name_leaves_the_background_running() {
    let (mut runtime, _) = busy_runtime();
    let markup = Markup {
        annotations: vec![Annotation::label("Here", Cell::new(1, 2), 8.0)],
        ..Markup::default()
    };
    runtime.apply(Command::Annotate(markup.clone(), None)).unwrap();
    runtime.apply(Command::Describe(["Name".into(), String::new(), String::new()])).unwrap();
    let labelled_at = runtime.generation();
    while runtime.generation() == labelled_at {
        assert!(runtime.is_stepping());
        runtime.poll();
    }
    assert_eq!((&runtime.details().markup, &*runtime.details().name), (&markup, "Name"));
    runtime.apply(Command::Undo).unwrap();
    assert!(runtime.details().markup.is_empty() && runtime.generation() > labelled_at);
}

#[test]
fn a_vast_pattern_travels_as_its_distinct_nodes_and_a_broken_list_is_refused() {
    let mut vast = soup(&mut Rng::with_seed(3), 20);
    for level in 8..50 {
        vast = vast.union(&vast.translated(1 << level, -1 << level).unwrap());
    }
    let text = ron::to_string(&vast).unwrap();
    assert!(text.len() < 100_000);
    assert_eq!(ron::from_str::<Pattern>(&text).unwrap().population(), vast.population());
    for broken in ["[Branch((1,0,0,0))]", "[Branch((0,0,0,0))]"] {
        assert!(ron::from_str::<Pattern>(broken).is_err());
    }
}

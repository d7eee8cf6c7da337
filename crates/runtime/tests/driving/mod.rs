//! Random commands, and what can be seen of a runtime after each.

use fastrand::Rng;
use vivarium_engine::annotations::{Annotation, Markup};
use vivarium_engine::timeline::Journal;
use vivarium_engine::{Camera, Cell, EngineKind, Pattern, Rect, Scene};
use vivarium_library::{StoredBoard, built_in, challenge};
use vivarium_runtime::{
    Command, Comparison, Edit, Event, Refusal, Replacement, Runtime, TabCommand,
};

/// All that can be seen of a runtime after a command.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub result: Result<(), Refusal>,
    pub events: Vec<Event>,
    pub shown: Scene,
    sandbox: StoredBoard,
    parked: Vec<(u64, StoredBoard)>,
    can_undo_and_redo: (bool, bool),
}

pub fn finish_stepping(runtime: &mut Runtime) {
    while runtime.is_stepping() {
        runtime.poll();
        std::thread::yield_now();
    }
}

pub fn outcome(runtime: &mut Runtime, command: Command) -> Outcome {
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

pub fn soup(random: &mut Rng, side: i64) -> Pattern {
    let (x, y) = (random.i64(-40..8), random.i64(-40..8));
    Pattern::random(Rect::new((x, y), (x + side, y + side)), 0.4, random.u64(..)).unwrap()
}

pub fn any_command(random: &mut Rng, runtime: &Runtime) -> Command {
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
    match random.u8(..31) {
        30 => Command::Rewrite(scene, branch),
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

/// A board that never settles, on its way to a generation that it will not reach.
pub fn busy_runtime() -> (Runtime, Scene) {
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

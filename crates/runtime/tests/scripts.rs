//! A script's layers, as they reach a runtime through pipes.

use std::io::{BufReader, pipe};

use fastrand::Rng;
use vivarium_engine::{Camera, Options, Pattern, Rect, Scene};
use vivarium_runtime::script::{Layer, Layers, Link, Request, Start, receive, send};
use vivarium_runtime::{Command, Edit, Event, MOST_TABS, Runtime, TabCommand};

fn soup(random: &mut Rng) -> Pattern {
    Pattern::random(Rect::new((0, 0), (15, 15)), 0.4, random.u64(..)).unwrap()
}

/// Two tabs, each with an edit in the middle of its run.
fn players_boards(random: &mut Rng) -> Runtime {
    let mut runtime = Runtime::default();
    for tab in 0..2 {
        let new_tab = (tab > 0).then_some(Command::Tabs(TabCommand::New));
        let mut edit = || Command::Edit(Edit::adding(soup(random)));
        for command in new_tab.into_iter().chain([edit(), Command::GoTo(9), edit()]) {
            runtime.apply(command).unwrap();
            while runtime.is_stepping() {
                runtime.poll();
            }
        }
    }
    runtime.take_events();
    runtime
}

/// Runs a script that shows the layers after each of so many changes, and returns the last ones.
fn run(runtime: &mut Runtime, count: u64, mut change: impl FnMut(&mut Layers, u64)) -> Layers {
    let ((input, mut to_script), (from_script, output)) = (pipe().unwrap(), pipe().unwrap());
    let (tabs, shown) = (runtime.tabs_for_script(), runtime.shown_tab());
    let (camera, options) = (Camera::new(0, 0, 1.0), Options::default());
    let start = Start { tabs, shown, selection: None, camera, viewport: (1.0, 1.0), options };
    send(&mut to_script, &start).unwrap();
    let (link, start) = Link::open(input, output, || {}).unwrap();

    let layers = start.tabs.into_iter().map(|tab| Layer { id: tab.number, scene: tab.scene });
    let mut layers = Layers { layers: layers.collect(), current: 1, selection: None, camera };
    let mut from_script = BufReader::new(from_script);
    for step in 0..count {
        change(&mut layers, step);
        link.show(layers.clone());
        link.request(Request::Listen);
        loop {
            match receive(&mut from_script).unwrap().unwrap() {
                Request::Apply(command) => runtime.apply(command).unwrap(),
                Request::Listen => break,
                _ => {}
            }
        }
    }
    link.close();
    layers
}

fn change_board(scene: &mut Scene, random: &mut Rng) {
    match random.u8(..5) {
        0 => scene.generation = random.u128(..20),
        1 => scene.rule = random.choice(["B3/S23", "B36/S23"]).unwrap().parse().unwrap(),
        2 => *scene = Scene { name: "New".into(), ..Scene::default() },
        _ => scene.pattern = soup(random),
    }
}

#[test]
fn a_whole_run_is_one_undo_step_that_brings_back_the_players_run() {
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let mut runtime = players_boards(&mut random);
        let before = runtime.sandbox_board();
        let left = run(&mut runtime, 1 + seed % 6, |it, _| {
            change_board(&mut it.layers[1].scene, &mut random);
            it.layers[1].scene.pattern = soup(&mut random);
        });
        assert_eq!(runtime.scene(), left.layers[1].scene, "seed {seed}");
        let events = runtime.take_events();
        assert!(matches!(&events[..], [Event::SetAside(old)] if old.journal == before.journal));

        runtime.apply(Command::Undo).unwrap();
        assert_eq!(runtime.sandbox_board(), before, "seed {seed}");
        runtime.apply(Command::Redo).unwrap();
        assert_eq!(runtime.scene(), left.layers[1].scene, "seed {seed}");
    }
}

#[test]
fn a_script_that_changes_nothing_leaves_no_undo_step() {
    let mut runtime = players_boards(&mut Rng::with_seed(0));
    let before = (runtime.revision(), runtime.branch());
    run(&mut runtime, 2, |_, _| {});
    assert_eq!((runtime.revision(), runtime.branch()), before);
    assert_eq!(runtime.take_events(), []);
}

#[test]
fn tabs_follow_layers_that_are_added_deleted_and_changed_at_random() {
    for seed in 0..4 {
        let mut random = Rng::with_seed(seed);
        let mut runtime = players_boards(&mut random);
        let mut ids = 100..;
        let left = run(&mut runtime, 12, |it, _| {
            for _ in 0..random.usize(..30) {
                let (count, at) = (it.layers.len(), random.usize(..it.layers.len()));
                match random.u8(..6) {
                    0..3 if count < MOST_TABS => {
                        let id = ids.next().unwrap();
                        it.layers.insert(at, Layer { id, scene: Scene::new(soup(&mut random)) });
                    }
                    0..5 if count > 1 => drop(it.layers.remove(at)),
                    _ => change_board(&mut it.layers[at].scene, &mut random),
                }
            }
            it.current = random.usize(..it.layers.len());
        });

        let cells = |it: &Scene| (it.pattern.clone(), it.rule.clone(), it.generation);
        let tabs = Vec::from_iter(runtime.tabs_for_script().iter().map(|tab| cells(&tab.scene)));
        assert_eq!(tabs.len(), left.layers.len(), "seed {seed}");
        assert!(left.layers.iter().all(|layer| tabs.contains(&cells(&layer.scene))), "seed {seed}");
        assert_eq!(cells(&runtime.scene()), cells(&left.layers[left.current].scene));
        let events = runtime.take_events();
        let set_aside = events.iter().filter(|it| matches!(it, Event::SetAside(_))).count();
        assert!(set_aside <= 4, "only the player's two boards are kept, as found and as closed");
    }
}

#[test]
fn bytes_from_another_program_are_refused() {
    let error = receive::<Request>(&mut &b"Python 2.7.18\n"[..]).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::InvalidData);
}

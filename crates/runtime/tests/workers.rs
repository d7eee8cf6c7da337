//! The runtime with Workers. Each is a thread here, and is sent nothing but bytes.

mod driving;

use std::cell::{Cell, RefCell};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex};

use driving::{any_command, busy_runtime, finish_stepping, outcome, soup};
use fastrand::Rng;
use vivarium_analysis::collision::{self, Collision, Skip};
use vivarium_analysis::experiment::{Density, Experiment};
use vivarium_analysis::search::Symmetry;
use vivarium_analysis::{census, identify};
use vivarium_engine::job::finish;
use vivarium_engine::{Budget, Limit, Options, Pattern, Rect, Rule, RuleFile, Scene, Simulation};
use vivarium_finder::periodic::{self, Problem};
use vivarium_finder::solve::{Answer, Query, Wanted};
use vivarium_formats::{Format, read, write};
use vivarium_library::{Names, find_built_in};
use vivarium_picture::chart::{Axis, Chart};
use vivarium_picture::{Colouring, Film, Medium, Orbit, Picture, PictureError, Stack};
use vivarium_runtime::pool::{Connection, Lost, Program, Workers, use_workers};
use vivarium_runtime::work::{
    BoxSearch, Draw, DrawChart, ExperimentRun, Exploration, Hunt, HuntReport, Hunters, Identify,
    MOST_POINTS, Question, RunSeries, TakeCensus, read_file, solve,
};
use vivarium_runtime::{Command, Edit, Event, Goal, Runtime, Server, Task};

thread_local! {
    /// What kills each Worker that this test has started.
    static STARTED: RefCell<Vec<Arc<AtomicBool>>> = RefCell::default();
    static ARE_READY: Cell<bool> = const { Cell::new(true) };
    static CORES: Cell<usize> = const { Cell::new(4) };
}

struct Threads;

struct Channels(Sender<Vec<u8>>, Mutex<Receiver<Vec<u8>>>);

impl Workers for Threads {
    fn start(&self, program: Program) -> Box<dyn Connection> {
        let ((requests, inbox), (outbox, replies)) = (channel::<Vec<u8>>(), channel());
        let is_killed = Arc::new(AtomicBool::new(false));
        STARTED.with_borrow_mut(|all| all.push(is_killed.clone()));
        std::thread::spawn(move || {
            let mut server =
                if program == Program::Finder { Server::finder() } else { Server::default() };
            let mut is_busy = false;
            while !is_killed.load(Relaxed) {
                let disconnected = |_| TryRecvError::Disconnected;
                match if is_busy { inbox.try_recv() } else { inbox.recv().map_err(disconnected) } {
                    Ok(message) => {
                        server.receive(&message);
                        is_busy = true;
                    }
                    Err(TryRecvError::Empty) => is_busy = server.work(),
                    Err(TryRecvError::Disconnected) => return,
                }
                while let Some(reply) = server.take_reply() {
                    outbox.send(reply).ok();
                }
            }
        });
        Box::new(Channels(requests, replies.into()))
    }

    fn are_ready(&self) -> bool {
        ARE_READY.get()
    }

    fn cores(&self) -> usize {
        CORES.get()
    }
}

impl Connection for Channels {
    fn send(&self, message: Vec<u8>) {
        self.0.send(message).ok();
    }

    fn receive(&self) -> Result<Option<Vec<u8>>, Lost> {
        match self.1.lock().unwrap().try_recv() {
            Err(TryRecvError::Disconnected) => Err(Lost),
            reply => Ok(reply.ok()),
        }
    }
}

fn started() -> usize {
    STARTED.with_borrow(Vec::len)
}

fn kill_workers() {
    STARTED.with_borrow(|all| all.iter().for_each(|it| it.store(true, Relaxed)));
}

fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    loop {
        match poll() {
            Some(result) => return result,
            None => std::thread::yield_now(),
        }
    }
}

fn after(scene: &Scene, generations: u128) -> Pattern {
    let mut simulation = Simulation::from_scene(scene, Options::default()).unwrap();
    simulation.run(generations).unwrap();
    simulation.pattern()
}

#[test]
fn random_commands_give_the_same_whether_or_not_a_worker_steps() {
    use_workers(&Threads);
    for seed in 0..3 {
        let (mut random, mut remote, mut local) =
            (Rng::with_seed(seed), Runtime::default(), Runtime::default());
        for step in 0..200 {
            let command = any_command(&mut random, &local);
            let expected = match command.clone() {
                Command::GoTo(generation) => {
                    local.step(Goal::seek(generation), Budget::unlimited());
                    assert!(!local.is_stepping());
                    outcome(&mut local, Command::WatchWork(false))
                }
                command => outcome(&mut local, command),
            };
            assert!(outcome(&mut remote, command) == expected, "seed {seed}, step {step}");
        }
    }
    assert!(started() > 10);
}

#[test]
fn edits_in_mid_run_and_journeys_back_over_them_use_one_worker() {
    use_workers(&Threads);
    let ((mut runtime, scene), mut random) = (busy_runtime(), Rng::with_seed(2));
    let (mut expected, mut seen) =
        (Simulation::new(&scene.pattern, &scene.rule).unwrap(), Vec::new());
    for _ in 0..4 {
        let (shown, added) = (runtime.generation(), soup(&mut random, 12));
        runtime.apply(Command::Edit(Edit::adding(added.clone()))).unwrap();
        expected.run(shown - expected.generation()).unwrap();
        expected.set_pattern(&expected.pattern().union(&added)).unwrap();
        seen.push((shown, expected.pattern()));
        finish_stepping(&mut runtime);
        runtime.apply(Command::GoTo(1 << 60)).unwrap();
        while runtime.generation() == shown {
            runtime.poll();
        }
    }
    runtime.drop_background_work();
    finish_stepping(&mut runtime);
    for (generation, cells) in seen {
        assert_eq!(outcome(&mut runtime, Command::GoTo(generation)).shown.pattern, cells);
    }
    assert_eq!(started(), 1);
}

#[test]
fn a_lost_worker_leaves_the_board_at_a_whole_generation_and_another_carries_on() {
    use_workers(&Threads);
    let (mut runtime, scene) = busy_runtime();
    runtime.take_events();
    kill_workers();
    finish_stepping(&mut runtime);
    let shown = runtime.generation();
    assert_eq!(runtime.take_events(), [Event::Stopped(Limit::WorkerLost)]);
    assert_eq!(runtime.pattern(), after(&scene, shown));
    let later = outcome(&mut runtime, Command::GoTo(shown + 9));
    assert_eq!((later.events, later.shown.pattern), (vec![], after(&scene, shown + 9)));
}

#[test]
fn until_workers_are_ready_the_board_steps_within_its_budget() {
    use_workers(&Threads);
    ARE_READY.set(false);
    let (mut runtime, board) = (Runtime::default(), soup(&mut Rng::with_seed(1), 40));
    runtime.apply(Command::Edit(Edit::adding(board.clone()))).unwrap();
    while !runtime.step(Goal::seek(300), Budget::until(&|| true)) {}
    assert_eq!((runtime.pattern(), started()), (after(&Scene::new(board), 300), 0));
}

#[test]
fn a_census_and_an_identity_come_back_whole() {
    use_workers(&Threads);
    let scene = find_built_in("acorn").unwrap().clone();
    let history = Runtime::default().timeline().edits_to(0);
    let mut task = Task::start(TakeCensus(scene.clone(), history, Options::default()));
    let found = wait_for(|| task.poll()).unwrap().census;
    let expected = census(&scene.pattern, &scene.rule).unwrap();
    assert_eq!((found.settled_at(), found.pattern()), (Some(5206), expected.pattern()));
    assert_eq!(format!("{:?}", found.tallies()), format!("{:?}", expected.tallies()));

    let gun = find_built_in("gosper glider gun").unwrap();
    let mut task = Task::start(Identify(gun.clone(), 0, Options::default()));
    assert_eq!(wait_for(|| task.poll()).unwrap().0, identify(&gun.pattern, &gun.rule).unwrap());
}

#[test]
fn collisions_are_the_same_for_any_number_of_workers() {
    use_workers(&Threads);
    let (rule, cells) = (Rule::life(), |name| find_built_in(name).unwrap().pattern.clone());
    let ask = |cores, target| {
        CORES.set(cores);
        let question = Question { rule: rule.clone(), target, ship: None, direction: None };
        let (mut exploration, mut answer) = (Exploration::start(&question), Default::default());
        wait_for(|| exploration.poll(&mut answer).then_some(()));
        answer.collisions
    };
    let text = |collisions: Vec<Collision>| {
        assert!(collisions.len() > 20);
        format!("{collisions:?}")
    };
    let expected = finish(async |cx| {
        let ships = collision::headings(&cells("glider"), &rule, cx).await?;
        let target = collision::target(&cells("block"), &rule, cx).await?;
        collision::explore(&[target], &ships, &rule, Skip::Nothing, cx).await
    });
    assert!(text(ask(4, Some(cells("block")))) == text(expected.unwrap()));
    assert_eq!(started(), 3);
    assert!(text(ask(4, None)) == text(ask(1, None)));
}

#[test]
fn each_hunter_has_its_own_soups_and_a_lost_one_is_reported() {
    use_workers(&Threads);
    CORES.set(3);
    let (known, names) = (Default::default(), Names::default());
    let hunt = Hunt { seed: "a".into(), symmetry: Symmetry::C1, rule: Rule::life(), known, names };
    let (mut hunters, mut origins) = (Hunters::start(&hunt), Vec::new());
    while origins.len() < 2 {
        if let HuntReport::Found(species, sighting) = wait_for(|| hunters.poll())
            && species.apgcode == "xs4_33"
        {
            assert_eq!(sighting.name.as_deref(), Some("Block"));
            origins.push(sighting.origin.scene(&hunt.rule).unwrap().pattern);
        }
    }
    assert_ne!(origins[0], origins[1]);
    kill_workers();
    while !matches!(wait_for(|| hunters.poll()), HuntReport::Lost) {}
}

#[test]
fn a_large_file_is_read_in_a_worker_with_its_rule_file_warnings_and_errors() {
    use_workers(&Threads);
    let table = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n@ICONS\ncircles";
    let rule = RuleFile::parse(table).unwrap().rule().unwrap();
    let cells = Pattern::random(Rect::new((0, 0), (399, 399)), 0.5, 1).unwrap();
    let file = write(&Scene { rule, ..Scene::new(cells) }, Format::Rle).unwrap().bytes;
    let twice = [&file[..], &file].concat();
    let picture = [b"\x89PNG\r\n\x1a\n", &file[..]].concat();
    for (bytes, count) in [file.clone(), twice, picture].into_iter().zip(1..) {
        let expected = read(&bytes);
        let (opened, _) = finish(async |cx| read_file(&bytes, &[], None, None, cx).await);
        let rewritten = |it: vivarium_formats::Opened| {
            (write(&it.scene, Format::Rle).unwrap().bytes, it.warnings)
        };
        assert_eq!((opened.is_ok(), started()), (count < 3, count));
        assert!(opened.map(rewritten) == expected.map(rewritten));
    }
}

/// Follows the board on show until every row is there.
fn catch_up(series: &mut RunSeries, runtime: &Runtime, is_playing: bool) {
    wait_for(|| {
        series.follow(runtime.timeline(), is_playing, &Options::default());
        (!series.is_behind()).then_some(())
    });
}

#[test]
fn a_series_follows_edits_undo_changes_of_rule_and_tabs() {
    use_workers(&Threads);
    let (mut random, mut runtime) = (Rng::with_seed(5), Runtime::default());
    let (mut series, mut edited_rows) = (RunSeries::default(), 0);
    for step in 0..240 {
        let command = any_command(&mut random, &runtime);
        outcome(&mut runtime, command);
        let goal = runtime.generation() + random.u128(..4);
        runtime.step(Goal::seek(goal), Budget::unlimited());
        if step % 8 > 0 {
            series.follow(runtime.timeline(), random.bool(), &Options::default());
            continue;
        }
        catch_up(&mut series, &runtime, false);
        let mut timeline = runtime.timeline().frozen();
        let generations = series.rows().iter().map(|row| row.generation);
        assert!(generations.eq(timeline.span()), "step {step}");
        let mut before = None::<Pattern>;
        for row in series.rows() {
            assert_eq!(timeline.seek(row.generation, Budget::unlimited()).halt, None);
            let (cells, rule) = (timeline.pattern(), timeline.simulation().rule());
            let live = rule.live_cells(&cells);
            let births = before.as_ref().map(|before| live.difference(before).population());
            let deaths = before.as_ref().map(|before| before.difference(&live).population());
            assert_eq!(
                (row.population, row.births, row.deaths, row.bounds),
                (live.population(), births, deaths, cells.bounds()),
                "step {step}, generation {}",
                row.generation
            );
            edited_rows += timeline.marks().filter(|&mark| mark == row.generation).count();
            before = Some(live);
        }
    }
    assert!(edited_rows > 10, "{edited_rows}");
}

#[test]
fn a_series_keeps_up_with_few_workers_and_thins_a_long_run() {
    use_workers(&Threads);
    let (mut runtime, mut series) = (Runtime::default(), RunSeries::default());
    let pulsar = find_built_in("pulsar").unwrap().pattern.clone();
    runtime.apply(Command::Edit(Edit::adding(pulsar))).unwrap();
    for generation in 0..200 {
        runtime.step(Goal::seek(generation), Budget::unlimited());
        catch_up(&mut series, &runtime, true);
        assert_eq!(series.rows().len() as u128, generation + 1);
    }
    assert!(started() <= 7, "{}", started());

    runtime.step(Goal::seek(100_000), Budget::unlimited());
    catch_up(&mut series, &runtime, false);
    assert_eq!((series.stride(), series.rows().len()), (32, 3126));
    assert!(series.rows().len() as u128 <= MOST_POINTS);
    // Its three phases have 48, 56 and 72 cells.
    let phases = [48, 56, 72];
    let first = phases.iter().position(|&it| it == series.rows()[0].population).unwrap();
    for (row, generation) in series.rows().iter().zip((0..).step_by(32)) {
        let expected = (generation as u128, phases[(first + generation) % 3]);
        assert_eq!((row.generation, row.population), expected);
    }
}

#[test]
fn an_experiment_is_the_same_for_any_number_of_workers_and_a_lost_one_is_reported() {
    use_workers(&Threads);
    let experiment = Experiment {
        seed: "class".into(),
        soups: 7,
        size: 20,
        rules: vec![Rule::life(), "345/2/4".parse().unwrap()],
        densities: vec![Density::percent(20), Density::percent(60)],
        generations: 30,
        step: 7.try_into().unwrap(),
    };
    let start = |experiment| ExperimentRun::start(experiment, Options::default()).unwrap();
    for cores in [1, 4, 6] {
        CORES.set(cores);
        let mut run = start(experiment.clone());
        assert_eq!(wait_for(|| run.poll()), experiment.run(&Options::default()));
    }
    assert_eq!(started(), 1 + 3 + 5);
    let mut long = start(Experiment { soups: 1_000_000, ..experiment });
    kill_workers();
    assert_eq!(wait_for(|| long.poll()), Err(Limit::WorkerLost.into()));
}

#[test]
fn a_worker_draws_a_chart() {
    use_workers(&Threads);
    let axis = Axis::linear("Generation".into(), 0, 9, 3, &|number| number.to_string());
    let chart =
        Chart { x: axis.clone(), y: axis, curves: Vec::new(), background: [0; 3], ink: [255; 3] };
    let mut task = Task::start(DrawChart(chart.clone()));
    assert!(*wait_for(|| task.poll()).unwrap() == finish(async |cx| chart.png(cx).await));
}

#[test]
fn a_worker_draws_the_same_file_or_gives_the_same_refusal() {
    use_workers(&Threads);
    let scene = find_built_in("tour-gun").unwrap();
    let colouring = Colouring::Age { young: [255, 255, 0], old: [0, 0, 255] };
    let board =
        Picture::new().frame(96, 64).colouring(colouring).grid([255; 4]).glow(0.1).lead_in(3);
    let mut stack = Stack::new(Rect::new((0, 0), (40, 20)), 1);
    stack.push(&Simulation::from_scene(scene, Options::default()).unwrap());
    let stacked = board.clone().stack(stack, Orbit::default());
    for (picture, film, medium, refusal) in [
        (&board, Film::tour(Some(9)), Medium::Gif, None),
        (&stacked, Film::playing(4, 7.5, 2), Medium::Gif, None),
        (&stacked, Film::new(0, 1), Medium::Stl, None),
        (&board, Film::new(0, 1), Medium::Png, None),
        (&board, Film::new(0, 1), Medium::Gif, Some(PictureError::Frames { most: 2000 })),
    ] {
        let (expected, options) = (picture.file(scene, film, medium), Options::default());
        let mut task = Task::start(Draw {
            scene: scene.clone(),
            picture: picture.clone(),
            film,
            medium,
            options,
        });
        assert!(wait_for(|| task.poll()).map(|file| file.bytes) == expected, "{medium:?}");
        assert_eq!(expected.err(), refusal);
    }
}

#[test]
fn a_box_has_the_same_finds_for_any_number_of_workers_and_a_lost_one_proves_nothing() {
    use_workers(&Threads);
    let rest =
        |search: &mut BoxSearch| wait_for(|| Some(search.poll()).filter(|_| !search.is_running()));
    let codes = |cores, goal| {
        CORES.set(cores);
        let mut search =
            BoxSearch::start(Problem::new(6, 6, 2), goal, &Options::default()).unwrap();
        while rest(&mut search).is_ok() && !search.is_finished() {
            search.go_on();
        }
        let mut codes =
            Vec::from_iter(search.finds.iter().map(|it| it.identity.apgcode().unwrap().to_owned()));
        codes.sort();
        codes
    };
    let all = codes(1, periodic::Goal::All);
    assert!(
        all.len() > 3
            && all == codes(4, periodic::Goal::All)
            && all == codes(3, periodic::Goal::First)
    );
    assert_eq!(codes(4, periodic::Goal::Smallest), ["xp2_7"]);

    let hard = Problem { dy: 1, ..Problem::new(30, 30, 8) };
    let mut search = BoxSearch::start(hard, periodic::Goal::All, &Options::default()).unwrap();
    kill_workers();
    assert_eq!((rest(&mut search), search.is_finished()), (Err(Limit::WorkerLost.into()), false));
}

#[test]
fn workers_race_for_a_parent() {
    use_workers(&Threads);
    let scene = find_built_in("pulsar").unwrap();
    let mut racers =
        solve(&Query::new(&scene.pattern, &scene.rule, Wanted::Parent(1)), &Options::default());
    let Ok(Answer::Found(parent)) = wait_for(|| racers.poll()) else { panic!("it has one") };
    assert_eq!((after(&Scene::new(parent), 1), started()), (scene.pattern.clone(), 3));
}

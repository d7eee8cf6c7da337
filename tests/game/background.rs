//! Stepping that outlasts a frame.

use std::rc::Rc;
use std::time::Duration;

use bevy::prelude::{IntoScheduleConfigs, Res, ResMut, Resource, Update};
use bevy_egui::egui::{Key, Modifiers};
use rustc_hash::{FxHashMap, FxHashSet};
use vivarium::game::core::{
    ChangeBoard, FrameBudget, GameSystems, Playback, Stroke, Summary, Transport, UseTool, Workspace,
};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::drawing::{ERASER, LINE};
use vivarium::library::find_built_in;
use vivarium::life::{Cell, EngineKind, Pattern, Rect, Rule, Scene, Simulation};

use crate::support::{blank, glider, play_until};
use crate::windowless::Game;

/// A game in whose frames no step fits.
fn hurried(scene: Scene) -> Game {
    let mut game = blank();
    game.get_mut::<FrameBudget>().limit = Duration::from_nanos(1);
    game.act(ChangeBoard::Open(Box::new(scene)));
    game
}

/// It never settles, and offers no short cut.
fn chaos() -> Scene {
    let soup = Pattern::random(Rect::new((-200, -200), (199, 199)), 0.3, 7).unwrap();
    let mut scene = Scene::new(soup);
    scene.rule = "B2/S:T512,512".parse().unwrap();
    scene
}

type Cells = FxHashSet<(i64, i64)>;

/// Life, from its definition.
fn next(cells: &Cells) -> Cells {
    let mut counts = FxHashMap::<_, u8>::default();
    for (x, y) in cells {
        for around in (0..9).filter(|&around| around != 4) {
            *counts.entry((x + around % 3 - 1, y + around / 3 - 1)).or_default() += 1;
        }
    }
    counts.retain(|cell, count| *count == 3 || (*count == 2 && cells.contains(cell)));
    counts.into_keys().collect()
}

/// Every state of a run.
#[derive(Clone)]
struct Run(Vec<Rc<Cells>>);

impl Run {
    fn at(&mut self, generation: u128) -> Rc<Cells> {
        while self.0.len() <= generation as usize {
            self.0.push(next(&self.0[self.0.len() - 1]).into());
        }
        self.0[generation as usize].clone()
    }
}

/// The three phases of a field of pulsars, far from the rest, which keeps the engine busy.
fn ballast() -> [Pattern; 3] {
    let pulsar = find_built_in("pulsar").unwrap().pattern.cells().map(|cell| (cell.x, cell.y));
    let mut run = Run(vec![Rc::new(pulsar.collect())]);
    [0, 1, 2].map(|phase| {
        let pulsar = run.at(phase);
        let copy = |at: i64| {
            pulsar.iter().map(move |(x, y)| (x + at % 60 * 19 + 1_000_000, y + at / 60 * 19))
        };
        Pattern::from_cells((0..3600).flat_map(copy)).unwrap()
    })
}

/// Whether the board was in the background as this frame's actions began, and its generation as they ended.
#[derive(Resource, Default)]
struct Acted(bool, u128);

fn play_at_random(engine: EngineKind, seed: u64) {
    let (mut random, ballast) = (fastrand::Rng::with_seed(seed), ballast());
    let soup: Cells = (0..200).map(|_| (random.i64(0..24), random.i64(0..24))).collect();
    let pattern = |cells: &Cells| Pattern::from_cells(cells.iter().copied()).unwrap();
    let mut game = hurried(Scene::new(pattern(&soup).union(&ballast[0])));
    game.act(ChangeBoard::SetEngine(engine));
    let before =
        |workspace: Res<Workspace>, mut acted: ResMut<Acted>| acted.0 = workspace.is_stepping();
    let after =
        |workspace: Res<Workspace>, mut acted: ResMut<Acted>| acted.1 = workspace.generation();
    game.app.init_resource::<Acted>().add_systems(
        Update,
        (
            before.in_set(GameSystems::Input),
            after.after(GameSystems::Act).before(GameSystems::Step),
        ),
    );

    let mut run = Run(vec![soup.into()]);
    let (mut undo, mut redo) = (Vec::<(Run, u128)>::new(), Vec::new());
    let mut while_lent = 0;
    for _ in 0..400 {
        let shown = game.get::<Workspace>().generation();
        match random.u32(..12) {
            0..3 => {
                let (x, y, erases) = (random.i64(-4..28), random.i64(-4..28), random.u32(..4) == 0);
                game.send(UseTool(if erases { ERASER } else { LINE }));
                game.send(Stroke::Press(Cell::new(x, y)));
                game.send(Stroke::Drag(Cell::new(if erases { x } else { x + 3 }, y)));
                game.send(Stroke::Release);
                game.frames(1);
                let generation = game.get::<Acted>().1;
                let mut cells = Cells::clone(&run.at(generation));
                if erases {
                    cells.remove(&(x, y));
                } else {
                    cells.extend((x..=x + 3).map(|x| (x, y)));
                }
                if cells != *run.at(generation) {
                    undo.push((run.clone(), generation));
                    redo.clear();
                    run.0.truncate(generation as usize);
                    run.0.push(cells.into());
                }
            }
            3 if !undo.is_empty() => {
                game.send(ChangeBoard::Undo);
                game.frames(1);
                let (earlier, generation) = undo.pop().unwrap();
                assert_eq!(game.get::<Workspace>().generation(), generation);
                redo.push(std::mem::replace(&mut run, earlier));
            }
            4 if !redo.is_empty() => {
                game.act(Transport::Pause);
                let generation = game.get::<Workspace>().generation();
                game.act(ChangeBoard::Redo);
                undo.push((std::mem::replace(&mut run, redo.pop().unwrap()), generation));
            }
            5 => game.send(Transport::Pause),
            6 => game.send(Transport::GoTo(random.u128(..=shown + 100))),
            7 => {
                let target = random.u128(..=shown);
                game.act(Transport::GoTo(target));
                assert_eq!(game.get::<Workspace>().generation(), target);
            }
            _ => {
                game.send(Transport::SetSpeed(random.choice([120.0, 500.0, 4096.0]).unwrap()));
                game.send(Transport::Play);
            }
        }
        while_lent += u32::from(game.get::<Acted>().0);
        for _ in 0..random.u32(1..4) {
            game.frames(1);
            let generation = game.get::<Workspace>().generation();
            let expected = pattern(&run.at(generation)).union(&ballast[generation as usize % 3]);
            assert!(game.cells() == expected, "{engine:?}, seed {seed}, generation {generation}");
        }
        let summary = game.get::<Summary>();
        assert_eq!(summary.can_redo, !redo.is_empty());
    }
    assert!(while_lent > 100, "only {while_lent} actions met a background step");
}

#[test]
fn random_edits_pauses_rewinds_and_undos_match_a_model_that_stores_every_state() {
    for (seed, engine) in (1..).zip([EngineKind::Auto, EngineKind::Tiles, EngineKind::HashLife]) {
        play_at_random(engine, seed);
    }
}

#[test]
fn a_watching_speed_stays_exact_and_counts_every_birth() {
    let mut game = hurried(Scene::new(glider()));
    game.set_frame_rate(64);
    game.act(Transport::SetSpeed(64.0));
    game.act(Transport::Play);
    game.frames(39);
    game.wait_until(|game| !game.get::<Workspace>().is_stepping());
    game.frames(1);
    game.wait_until(|game| !game.get::<Workspace>().is_stepping());
    let statistics = &game.get::<Summary>().statistics;

    assert_eq!((statistics.generation, statistics.totals.births), (41, 82));
}

#[test]
fn work_goes_on_between_frames_and_a_pause_ends_it() {
    let mut game = hurried(chaos());
    game.act(Transport::SetSpeed(f64::INFINITY));
    game.act(Transport::Play);
    play_until(&mut game, |game| game.get::<Workspace>().generation() > 2000);
    assert!(game.get::<Workspace>().is_stepping());
    game.act(Transport::Pause);
    let (generation, scene) = (game.get::<Workspace>().generation(), chaos());
    let mut inline = Simulation::new(&scene.pattern, &scene.rule).unwrap();
    inline.run(generation).unwrap();
    game.frames(10);
    assert!(game.cells() == inline.pattern());
}

#[test]
fn a_long_journey_shows_its_target_and_the_time_left_and_escape_ends_it() {
    let mut game = hurried(chaos());
    game.send(Transport::GoTo(1_000_000_000_000_000));
    play_until(&mut game, |game| game.shows("Over a year left"));
    assert!(game.shows("Going to generation 1,000,000,000,000,000") && game.shows("0 %"));
    game.press(Modifiers::NONE, Key::Escape);
    assert!(!game.shows("Going to") && !game.get::<Workspace>().is_stepping());
    assert!(game.get::<Workspace>().generation() > 0);
}

#[test]
fn a_glider_on_a_torus_goes_to_generation_10_to_the_18_and_back() {
    let mut scene = Scene::new(glider());
    scene.rule = "B3/S23:T125,128".parse().unwrap();
    let mut game = hurried(scene);
    // The period is 64,000, which divides 10^18.
    for (generation, moved) in [(10u128.pow(18) + 40, 10), (10u128.pow(18) - 4, -1)] {
        game.send(Transport::GoTo(generation));
        play_until(&mut game, |game| game.get::<Workspace>().generation() == generation);
        assert_eq!(game.cells(), glider().translated(moved, moved).unwrap());
    }
}

#[test]
fn a_limit_that_is_met_in_the_background_pauses_with_a_message() {
    let mut game = hurried(Scene::new(glider().translated(Cell::LIMIT - 500, 0).unwrap()));
    game.act(Transport::SetSpeed(f64::INFINITY));
    game.act(Transport::Play);
    play_until(&mut game, |game| game.shows("coordinate limit"));
    assert!(!game.get::<Playback>().running);
    assert_eq!(game.cells().population(), 5);
}

#[test]
fn a_challenge_can_begin_while_the_sandbox_is_lent() {
    let mut game = hurried(chaos());
    game.act(Transport::SetSpeed(f64::INFINITY));
    game.act(Transport::Play);
    play_until(&mut game, |game| game.get::<Workspace>().generation() > 0);
    game.act(Move::Enter(0));
    assert_eq!((game.get::<Workspace>().generation(), game.cells().population()), (0, 2));
    game.act(Move::Leave);
    game.act(Transport::GoTo(0));
    assert!(game.cells() == chaos().pattern);
}

#[test]
fn a_lent_board_does_not_count_its_trail_as_cells() {
    let mut scene = Scene::new(glider());
    scene.rule = Rule::life().with_history().unwrap();
    let mut game = hurried(scene);
    game.act(Transport::SetSpeed(500.0));
    game.act(Transport::Play);
    play_until(&mut game, |game| {
        let workspace = game.get::<Workspace>();
        workspace.is_stepping() && workspace.generation() >= 8
    });
    assert!(game.cells().population() > 5);
    assert_eq!(game.get::<Workspace>().population(), 5);
}

//! The timeline, held to a model that simply stores every state.

use proptest::prelude::*;
use vivarium::life::format::Format;
use vivarium::life::timeline::{Details, Timeline};
use vivarium::life::{
    Budget, EngineKind, Grid, Halt, Limit, Options, Pattern, Rect, Rule, RuleFile, Scene,
    Simulation, format,
};
use vivarium_engine::annotations::Stop;

use crate::reference;
use crate::support::seeded;

#[derive(Clone, Debug)]
enum Move {
    Advance(u128),
    Seek(u128),
    /// Starts for one generation, and changes its mind.
    Drag(u128, u128),
    Edit(Pattern),
    Amend(Pattern),
    SetRule(Rule),
    Load(Box<Scene>),
    Reset,
    Undo,
    Redo,
    Retract,
    Engine(EngineKind),
}

/// Every generation of a run, and the place in it.
#[derive(Clone)]
struct World {
    name: String,
    start: u128,
    states: Vec<(Pattern, Rule)>,
    marks: Vec<u128>,
    now: usize,
}

impl World {
    fn new(scene: &Scene) -> Self {
        let states = vec![(scene.pattern.cropped(scene.rule.grid().area()), scene.rule.clone())];
        Self { name: scene.name.clone(), start: scene.generation, states, marks: vec![], now: 0 }
    }

    fn generation(&self) -> u128 {
        self.start + self.now as u128
    }

    fn go_to(&mut self, generation: u128) {
        self.now = generation.saturating_sub(self.start) as usize;
        while self.states.len() <= self.now {
            let (pattern, rule) = self.states.last().unwrap();
            self.states.push((reference::next(pattern, rule).unwrap(), rule.clone()));
        }
    }

    fn drop_future(&mut self) {
        let now = self.generation();
        self.states.truncate(self.now + 1);
        self.marks.retain(|&mark| mark <= now);
    }
}

struct Model {
    world: World,
    undo: Vec<World>,
    redo: Vec<World>,
    /// What could be redone before the last change, until an undo follows that.
    earlier_redo: Option<Vec<World>>,
    joinable: bool,
}

impl Model {
    fn begin_change(&mut self, joins: bool) {
        if !(joins && self.joinable) {
            self.undo.push(self.world.clone());
            self.earlier_redo = Some(self.redo.clone());
        }
        self.redo.clear();
        self.joinable = true;
    }

    fn change(&mut self, pattern: &Pattern, rule: &Rule, joins: bool) {
        self.joinable &= joins;
        let state = (pattern.cropped(rule.grid().area()), rule.clone());
        if state != self.world.states[self.world.now] {
            self.begin_change(joins);
            let world = &mut self.world;
            world.drop_future();
            world.states[world.now] = state;
            if world.now > 0 && !world.marks.contains(&world.generation()) {
                world.marks.push(world.generation());
            }
        }
    }

    fn swap(&mut self, undoing: bool) {
        let (undo, redo) = (&mut self.undo, &mut self.redo);
        let (from, to) = if undoing { (undo, redo) } else { (redo, undo) };
        if let Some(world) = from.pop() {
            to.push(std::mem::replace(&mut self.world, world));
            (self.joinable, self.earlier_redo) = (false, None);
        }
    }
}

/// Seeks on a budget that is always spent, as a slow frame would.
fn seek(timeline: &mut Timeline, generation: u128) {
    while let Some(halt) = timeline.seek(generation, Budget::until(&|| true)).halt {
        assert_eq!(halt, Halt::OutOfTime);
    }
}

fn advance(timeline: &mut Timeline, generations: u128) {
    let progress = timeline.advance(generations, Budget::unlimited());
    assert_eq!((progress.generations, progress.halt), (generations, None));
}

fn play(timeline: &mut Timeline, model: &mut Model, next: Move) {
    let (board, rule) = model.world.states[model.world.now].clone();
    match next {
        Move::Advance(generations) => {
            advance(timeline, generations);
            model.world.go_to(model.world.generation() + generations);
        }
        Move::Seek(generation) => {
            seek(timeline, generation);
            model.world.go_to(generation);
        }
        Move::Drag(first, second) => {
            let _ = timeline.seek(first, Budget::until(&|| true));
            model.world.go_to(timeline.generation());
            play(timeline, model, Move::Seek(second));
        }
        Move::Edit(flips) => {
            timeline.edit(&board.symmetric_difference(&flips)).unwrap();
            model.change(&board.symmetric_difference(&flips), &rule, false);
        }
        Move::Amend(cells) => {
            timeline.amend(&board.union(&cells)).unwrap();
            model.change(&board.union(&cells), &rule, true);
        }
        Move::SetRule(rule) => {
            timeline.set_rule(&rule).unwrap();
            model.change(&board, &rule, false);
        }
        Move::Load(scene) => {
            timeline.load(&scene).unwrap();
            model.begin_change(false);
            model.world = World::new(&scene);
        }
        Move::Reset => {
            timeline.reset().unwrap();
            model.joinable = false;
            if model.world.states.len() > 1 {
                model.begin_change(false);
                model.world.now = 0;
                model.world.drop_future();
            }
        }
        Move::Undo => {
            timeline.undo().unwrap();
            model.swap(true);
        }
        Move::Redo => {
            timeline.redo().unwrap();
            model.swap(false);
        }
        Move::Retract => {
            timeline.retract().unwrap();
            if let Some(redo) = model.earlier_redo.take() {
                model.swap(true);
                model.redo = redo;
            }
        }
        Move::Engine(engine) => timeline.set_options(options(engine, 2048)).unwrap(),
    }
}

fn check(timeline: &mut Timeline, model: &Model) {
    let (scene, world) = (timeline.scene(), &model.world);
    assert_eq!((scene.generation, &scene.name), (world.generation(), &world.name));
    assert_eq!((scene.pattern, scene.rule), world.states[world.now]);
    assert_eq!(timeline.span(), world.start..=world.start + world.states.len() as u128 - 1);
    assert_eq!(timeline.marks().collect::<Vec<_>>(), world.marks);
    assert_eq!(timeline.can_undo(), !model.undo.is_empty());
    assert_eq!(timeline.can_redo(), !model.redo.is_empty());
    assert!(timeline.populations().is_sorted_by(|a, b| a.generation < b.generation));
    for sample in timeline.populations() {
        let (pattern, _) = &world.states[(sample.generation - world.start) as usize];
        assert_eq!(sample.population, pattern.population());
    }
}

fn options(engine: EngineKind, memory_mib: u64) -> Options {
    let mut options = Options::default();
    (options.engine, options.memory_mib) = (engine, memory_mib);
    options
}

fn timeline_of(scene: &Scene, options: Options) -> Timeline {
    Timeline::new(Simulation::from_scene(scene, options).unwrap())
}

fn soup(side: i64, seed: u64) -> Pattern {
    let area = Rect::new((-side / 2, -side / 2), (side / 2 - 1, side / 2 - 1));
    Pattern::random(area, 0.4, seed).unwrap()
}

fn glider() -> Pattern {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap()
}

fn any_move() -> impl Strategy<Value = Move> {
    let cells = || {
        prop::collection::vec((-6..6i64, -6..6i64), 0..9)
            .prop_map(|cells| Pattern::from_cells(cells).unwrap())
    };
    let rule = || {
        let grids = vec![Grid::ENDLESS, Grid::plane(9, 12), Grid::torus(16, 16)];
        (prop::sample::select(vec!["B3/S23", "B36/S23"]), prop::sample::select(grids))
            .prop_map(|(rule, grid)| rule.parse::<Rule>().unwrap().with_grid(grid))
    };
    let scene = (0..99u64, rule(), 0..20u128).prop_map(|(seed, rule, generation)| {
        let mut scene = Scene::new(soup(12, seed));
        (scene.name, scene.rule, scene.generation) = (format!("Soup {seed}"), rule, generation);
        scene
    });
    let engines = vec![EngineKind::Auto, EngineKind::Tiles];
    prop_oneof![
        3 => prop_oneof![Just(1), 0..30u128].prop_map(Move::Advance),
        4 => (0..60u128).prop_map(Move::Seek),
        1 => (0..60u128, 0..60u128).prop_map(|(first, second)| Move::Drag(first, second)),
        3 => cells().prop_map(Move::Edit),
        3 => cells().prop_map(Move::Amend),
        1 => rule().prop_map(Move::SetRule),
        1 => scene.prop_map(|scene| Move::Load(Box::new(scene))),
        1 => Just(Move::Reset),
        4 => Just(Move::Undo),
        3 => Just(Move::Redo),
        2 => Just(Move::Retract),
        1 => prop::sample::select(engines).prop_map(Move::Engine),
    ]
}

/// A stroke while running: so many edits in a row that they earn keyframes.
fn stroke() -> impl Strategy<Value = Vec<Move>> {
    (-6..6i64).prop_map(|y| {
        let dab = |x| [Move::Amend(Pattern::from_cells([(x, y)]).unwrap()), Move::Advance(1)];
        (-6..6).flat_map(dab).collect()
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_session_matches_a_model_that_stores_every_state(
        moves in prop::collection::vec(
            prop_oneof![12 => any_move().prop_map(|one| vec![one]), 1 => stroke()],
            1..60,
        ),
    ) {
        let scene = Scene::new(soup(12, 1));
        let mut timeline = timeline_of(&scene, Options::default());
        let mut model =
            Model { world: World::new(&scene), undo: vec![], redo: vec![], earlier_redo: None, joinable: false };
        for next in moves.into_iter().flatten() {
            let (before, revision) = (timeline.pattern(), timeline.revision());
            play(&mut timeline, &mut model, next);
            check(&mut timeline, &model);
            prop_assert!(timeline.pattern() == before || timeline.revision() != revision);
        }
        for generation in timeline.span().rev().step_by(3) {
            play(&mut timeline, &mut model, Move::Seek(generation));
            check(&mut timeline, &model);
        }
    }
}

#[test]
fn a_single_step_keeps_its_births_and_deaths_even_into_an_edit() {
    let blinker = Pattern::from_cells([(0, 1), (1, 1), (2, 1)]).unwrap();
    let mut timeline = timeline_of(&Scene::new(blinker), Options::default());
    advance(&mut timeline, 1);
    timeline.edit(&glider()).unwrap();
    seek(&mut timeline, 0);
    advance(&mut timeline, 1);
    let last = timeline.simulation().statistics().last.unwrap();
    assert_eq!((last.births, last.deaths, timeline.pattern()), (2, 2, glider()));
}

#[test]
fn a_long_run_stays_in_bounded_memory_and_steps_back_from_close_by() {
    let mut scene = Scene::new(glider());
    scene.rule = Rule::life().with_grid(Grid::torus(16, 16));
    let mut timeline = timeline_of(&scene, options(EngineKind::Tiles, 2048));
    for _ in 0..256_000 {
        advance(&mut timeline, 1);
    }
    let keyframes: Vec<_> = timeline.keyframes().collect();
    assert_eq!(keyframes.len(), 128);
    let older = keyframes.partition_point(|&generation| generation < 128_000);
    assert!(older < 48, "{older} keyframes in the older half");
    assert!(timeline.memory_bytes() < 256 << 10);

    let samples = timeline.populations();
    assert!((256..=512).contains(&samples.len()));
    assert!(samples.windows(2).all(|pair| pair[1].generation - pair[0].generation <= 1000));

    // A glider goes round this torus in 64 generations.
    let progress = timeline.seek(256_000 - 64, Budget::unlimited());
    assert!(progress.generations < 2000);
    assert_eq!(timeline.pattern(), glider());
}

#[test]
fn old_undo_steps_make_way_under_the_memory_limit() {
    let mut timeline = timeline_of(&Scene::default(), options(EngineKind::Tiles, 8));
    for seed in 0..60 {
        timeline.load(&Scene::new(soup(512, seed))).unwrap();
        assert!(timeline.memory_bytes() < 2 << 20);
    }
    let mut seed = 59;
    while timeline.can_undo() {
        timeline.undo().unwrap();
        seed -= 1;
        assert_eq!(timeline.pattern(), soup(512, seed));
    }
    assert!((20..50).contains(&seed), "undo went back to soup {seed}");
}

#[test]
fn small_edits_of_a_large_board_are_charged_for_what_they_change() {
    let mut timeline = timeline_of(&Scene::new(soup(1024, 1)), options(EngineKind::Tiles, 16));
    for x in 0..100 {
        let flipped = Pattern::from_cells([(x, 0)]).unwrap();
        let board = timeline.pattern().symmetric_difference(&flipped);
        timeline.edit(&board).unwrap();
    }
    (0..100).for_each(|_| timeline.undo().unwrap());
    assert_eq!(timeline.pattern(), soup(1024, 1));
}

#[test]
fn a_change_too_large_for_the_memory_limit_is_refused_and_loses_nothing() {
    let mut timeline = timeline_of(&Scene::new(glider()), options(EngineKind::Auto, 4));
    advance(&mut timeline, 8);
    seek(&mut timeline, 4);
    let (before, huge) = (timeline.scene(), soup(4096, 1));
    assert!(matches!(timeline.edit(&huge), Err(Limit::Memory { mib: 4, .. })));
    assert!(matches!(timeline.load(&Scene::new(huge)), Err(Limit::Memory { mib: 4, .. })));
    assert_eq!((timeline.scene(), timeline.span(), timeline.can_undo()), (before, 0..=8, false));
}

#[test]
fn the_generation_limit_is_reported() {
    let mut timeline = timeline_of(&Scene::new(glider()), Options::default());
    advance(&mut timeline, 1);
    let progress = timeline.advance(u128::MAX, Budget::unlimited());
    assert!(matches!(progress.halt, Some(Halt::Limit(Limit::Generations))));
    assert_eq!(timeline.generation(), 1);
}

#[test]
fn a_change_of_rule_drops_dying_cells_and_undo_brings_them_back() {
    let ship = Pattern::from_states([((0, 0), 1), ((1, 0), 1), ((0, 1), 2), ((1, 1), 2)]).unwrap();
    let mut scene = Scene::new(ship.clone());
    scene.rule = "Brian's Brain".parse().unwrap();
    let mut timeline = timeline_of(&scene, Options::default());
    advance(&mut timeline, 3);
    timeline.set_rule(&Rule::life()).unwrap();
    let heads = Pattern::from_cells([(0, -3), (1, -3)]).unwrap();
    for (generation, board) in [(1, ship.translated(0, -1).unwrap()), (3, heads)] {
        seek(&mut timeline, generation);
        assert_eq!(timeline.pattern(), board);
    }
    timeline.undo().unwrap();
    let undone = timeline.scene();
    assert_eq!((undone.pattern, undone.rule), (ship.translated(0, -3).unwrap(), scene.rule));
}

#[test]
fn a_tour_s_scene_makes_the_run_s_changes_of_rule_wherever_it_is_played() {
    let mut scene = Scene::new(soup(16, 1));
    scene.markup.tour.push(Stop { generation: Some(0), ..Stop::default() });
    let mut timeline = timeline_of(&scene, Options::default());
    *timeline.details_mut() = Details::of(&scene);
    let own = RuleFile::parse(
        "@RULE Own\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,2\n2,1,0,0,0,1\n",
    );
    for rule in ["B3/S23/C6".parse().unwrap(), own.unwrap().rule().unwrap()] {
        advance(&mut timeline, 4);
        timeline.set_rule(&rule).unwrap();
    }
    advance(&mut timeline, 4);
    let shared = timeline.journal().for_tour(&timeline.scene()).unwrap();
    let read = format::read(&format::write(&shared, Format::Ron).unwrap().bytes).unwrap().scene;
    let mut simulation = Simulation::from_scene(&read, Options::default()).unwrap();
    simulation.run(12).unwrap();
    assert_eq!(simulation.pattern(), timeline.pattern());
    assert_eq!(simulation.rule(), timeline.simulation().rule());
    let warnings = format::write(&shared, Format::Rle).unwrap().warnings;
    assert!(warnings.iter().any(|it| it.to_string().contains("changes of rule")));
}

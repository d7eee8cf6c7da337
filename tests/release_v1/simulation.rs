//! `step`, `Simulation`, and their options, budgets and results.

use vivarium::life::{
    Budget, CountError, EngineKind, Grid, Halt, Limit, Options, Pattern, Progress, Rect, Rule,
    Scene, Simulation, Statistics, Turnover, parse_generations, step,
};

use crate::{blinker, block, cells, glider, r_pentomino, rule};

fn using(engine: EngineKind) -> Options {
    let mut options = Options::default();
    options.engine = engine;
    options.threads = 1usize;
    options.memory_mib = 64u64;
    options
}

fn changes(turnover: Turnover) -> (u128, u128) {
    (turnover.births, turnover.deaths)
}

#[test]
fn a_step_turns_a_blinker_and_counts_the_changes() {
    let (next, statistics) = step(&blinker(), &Rule::life()).unwrap();
    assert_eq!(next, cells(&[(0, -1), (0, 0), (0, 1)]));
    let Statistics { generation, population, bounds, last, totals, totals_since, .. } = statistics;
    assert_eq!((generation, population, totals_since), (1u128, 3u128, 0u128));
    assert_eq!(bounds, Some(Rect::new((0, -1), (0, 1))));
    assert_eq!((last.map(changes), changes(totals)), (Some((2, 2)), (2, 2)));
}

#[test]
fn totals_add_up_over_single_steps_and_restart_after_a_jump() {
    let mut simulation = Simulation::new(&blinker(), &Rule::life()).unwrap();
    (0..3).for_each(|_| simulation.run(1).unwrap());
    assert_eq!(changes(simulation.statistics().totals), (6, 6));
    simulation.run(10).unwrap();
    let Statistics { last, totals, totals_since, .. } = simulation.statistics();
    assert_eq!((last, totals, totals_since), (None, Turnover::default(), 13));
}

#[test]
fn an_empty_board_has_the_default_statistics() {
    let mut simulation = Simulation::new(&Pattern::new(), &Rule::life()).unwrap();
    assert_eq!(simulation.statistics(), Statistics::default());
    assert_eq!(changes(Turnover::default()), (0, 0));
}

#[test]
fn the_r_pentomino_has_116_cells_at_generation_1103() {
    let mut simulation = Simulation::new(&r_pentomino(), &Rule::life()).unwrap();
    assert_eq!(simulation.run(1103u128), Ok(()));
    assert_eq!((simulation.generation(), simulation.pattern().population()), (1103u128, 116));
}

#[test]
fn every_engine_has_its_name_and_moves_a_glider() {
    let all: &'static [EngineKind] = EngineKind::ALL;
    for (engine, name) in [
        (EngineKind::Auto, "auto"),
        (EngineKind::Tiles, "tiles"),
        (EngineKind::HashLife, "hashlife"),
        (EngineKind::Naive, "naive"),
        (EngineKind::InPlaceStates, "in-place-states"),
        (EngineKind::InPlaceBits, "in-place-bits"),
        (EngineKind::NearLive, "near-live"),
        (EngineKind::Gridless, "gridless"),
        (EngineKind::GridlessOnce, "gridless-once"),
        (EngineKind::VLife, "vlife"),
    ] {
        assert!(all.contains(&engine));
        assert_eq!((engine.name(), EngineKind::from_name(name)), (name, Some(engine)));
        let mut simulation =
            Simulation::with_options(&glider(), &Rule::life(), using(engine)).unwrap();
        simulation.run(40).unwrap();
        assert_eq!(simulation.pattern(), glider().translated(10, 10).unwrap(), "{name}");
    }
    assert_eq!(EngineKind::from_name("nonsense"), None);
    assert_eq!(EngineKind::default(), EngineKind::Auto);
    assert_eq!((Options::default().engine, Options::default().threads), (EngineKind::Auto, 0));
}

#[test]
fn a_glider_goes_round_a_torus() {
    let torus = Rule::life().with_grid(Grid::torus(8, 8));
    let mut simulation = Simulation::new(&glider(), &torus).unwrap();
    simulation.run(32).unwrap();
    assert_eq!(simulation.pattern(), glider());
}

#[test]
fn the_pattern_rule_and_options_can_change_in_mid_run() {
    let mut simulation = Simulation::new(&glider(), &Rule::life()).unwrap();
    simulation.run(4).unwrap();
    assert_eq!(simulation.set_pattern(&block()), Ok(()));
    assert_eq!(simulation.set_rule(&rule("B/S")), Ok(()));
    assert_eq!(simulation.set_options(using(EngineKind::HashLife)), Ok(()));
    assert_eq!((simulation.generation(), simulation.pattern()), (4, block()));
    assert_eq!(simulation.rule(), &rule("B/S"));
    assert_eq!(simulation.options(), &using(EngineKind::HashLife));
    simulation.run(1).unwrap();
    assert!(simulation.pattern().is_empty());
}

#[test]
fn a_spent_budget_stops_at_a_whole_generation_and_the_run_resumes() {
    let spent = || true;
    assert!(Budget::until(&spent).is_spent() && !Budget::unlimited().is_spent());

    let options = using(EngineKind::Tiles);
    let mut simulation = Simulation::with_options(&glider(), &Rule::life(), options).unwrap();
    let Progress { generations, halt, .. } = simulation.advance(400_000, Budget::until(&spent));
    assert_eq!(halt, Some(Halt::OutOfTime));
    assert_eq!((simulation.generation(), simulation.pattern().population()), (generations, 5));

    let rest: u128 = 400_000 - generations;
    let progress = simulation.advance(rest, Budget::unlimited());
    assert_eq!((progress.generations, progress.halt), (rest, None));
    assert_eq!(simulation.pattern(), glider().translated(100_000, 100_000).unwrap());
}

#[test]
fn a_scene_runs_from_its_generation_up_to_the_limit() {
    let mut scene = Scene::new(block());
    scene.generation = u128::MAX - 1;
    let mut simulation = Simulation::from_scene(&scene, Options::default()).unwrap();
    simulation.run(1).unwrap();
    let halt = simulation.advance(1, Budget::unlimited()).halt;
    assert!(matches!(halt, Some(Halt::Limit(Limit::Generations { .. }))));
    assert_eq!((simulation.generation(), simulation.pattern()), (u128::MAX, block()));
}

#[test]
fn generations_are_parsed_as_people_type_them() {
    assert_eq!(parse_generations("1,500"), Ok(1500u128));
    assert_eq!(parse_generations("2.5e3"), Ok(2500));
    assert_eq!(parse_generations("2^40"), Ok(1 << 40));
    let malformed = parse_generations("1,5");
    assert!(matches!(malformed, Err(CountError::Malformed { text, .. }) if text == "1,5"));
    assert!(matches!(parse_generations("2^128"), Err(CountError::TooLarge { .. })));
}

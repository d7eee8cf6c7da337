//! Every engine against an independent reference, under seeded random rules of each family, with
//! edits and interruptions. `VIVARIUM_RULES=50 cargo test --test life families` tries 50 times as
//! many rules.

mod files;
mod mcell;
mod model;
mod notations;
mod series;
mod timeline;

use fastrand::Rng;
use model::{Board, Model};
use vivarium::life::{
    Budget, EngineKind, Halt, Options, Pattern, Rule, RuleFile, Scene, Simulation,
};

use crate::reference::Edges;

fn for_seeds(count: u64, test: impl Fn(&mut Rng)) {
    let times = std::env::var("VIVARIUM_RULES").map_or(1, |times| times.parse().unwrap());
    (0..count * times).for_each(|seed| test(&mut Rng::with_seed(seed)));
}

/// An endless board half the time, or a plane or torus whose sides are multiples of `unit`.
fn plain_grid(random: &mut Rng, shortest: i64, unit: i64) -> String {
    let shape = random.choice(["", "", "P", "T"]).unwrap();
    let mut side = || match random.u8(..6) {
        0 if shortest == 1 => 0,
        0 | 1 => shortest + random.i64(0..5),
        _ => shortest + random.i64(0..100),
    };
    if shape.is_empty() {
        String::new()
    } else {
        format!("{shape}{},{}", side() / unit * unit, side() / unit * unit)
    }
}

fn twisted_grid(random: &mut Rng) -> String {
    let [w, h] =
        [(); 2].map(|()| if random.u8(..4) == 0 { random.u8(1..6) } else { random.u8(6..105) });
    let shift = random.i32(-40..40);
    match random.u8(..8) {
        0 => format!("T{w}{shift:+},{h}"),
        1 => format!("T{w},{h}{shift:+}"),
        2 => format!("K{w}*,{h}"),
        3 => format!("K{w},{h}*"),
        4 => format!("K{w}*+1,{h}"),
        5 => format!("K{w},{h}*+1"),
        6 => format!("C{w},{h}"),
        _ => format!("S{w}"),
    }
}

fn any_grid(random: &mut Rng) -> String {
    if random.u8(..5) == 0 { twisted_grid(random) } else { plain_grid(random, 1, 1) }
}

fn pattern(board: &Board) -> Pattern {
    Pattern::from_states(board.iter().map(|(&cell, &state)| (cell, state))).unwrap()
}

/// The product's rule for a model's text, on `grid`. The model is put on that grid too.
fn rule_on(model: &mut Model, grid: &str) -> Rule {
    model.edges = Edges::parse(grid);
    let file = model.file.as_ref().map(|text| RuleFile::parse(text).unwrap());
    let text = format!("{}:{grid}", model.text);
    let parse = |text: &str| Rule::parse_with_files(text, &|_| Ok(file.clone())).unwrap();
    let rule = parse(&text);
    assert_eq!(rule.states(), model.states, "{text}");
    assert_eq!(parse(&rule.to_string()), rule, "{text}");
    rule
}

/// Replaces a square with a soup of state 1 and up to three others.
fn sow(board: &mut Board, model: &Model, random: &mut Rng, corner: (i64, i64), side: i64) {
    let torus = Edges { sides: model.edges.sides, ..Edges::parse("T0") };
    let mut states = [1; 6];
    states[3..].fill_with(|| random.u16(1..model.states) as u8);
    let density = random.choice([0.0, 0.1, 0.4, 0.4, 0.6, 0.9]).unwrap();
    for cell in (0..side * side).map(|at| (corner.0 + at % side, corner.1 + at / side)) {
        let cell = torus.copied(cell).unwrap();
        match random.f32() < density {
            true => board.insert(cell, random.choice(states).unwrap()),
            false => board.remove(&cell),
        };
    }
}

/// One board, on the reference and on every engine that runs its rule.
struct Trial {
    model: Model,
    board: Board,
    generation: u128,
    simulations: Vec<Simulation>,
}

impl Trial {
    fn new(mut model: Model, grid: &str, generation: u128) -> Self {
        let mut scene = Scene::default();
        (scene.rule, scene.generation) = (rule_on(&mut model, grid), generation);
        let mut engines =
            vec![(EngineKind::Tiles, 1), (EngineKind::Tiles, 2), (EngineKind::Auto, 2)];
        engines.extend(EngineKind::HashLife.runs(&scene.rule).then_some((EngineKind::HashLife, 1)));
        let simulations = engines.into_iter().map(|(engine, threads)| {
            let options = Options { engine, threads, memory_mib: 64 };
            Simulation::from_scene(&scene, options).unwrap()
        });
        Self { model, board: Board::new(), generation, simulations: simulations.collect() }
    }

    fn sow(&mut self, random: &mut Rng, corner: (i64, i64), side: i64) {
        sow(&mut self.board, &self.model, random, corner, side);
        let edited = pattern(&self.board);
        self.simulations.iter_mut().for_each(|it| it.set_pattern(&edited).unwrap());
    }

    fn advance(&mut self, generations: u128, is_interrupted: bool) {
        let before = self.board.clone();
        for _ in 0..generations {
            self.board = self.model.step(&self.board, self.generation);
            self.generation += 1;
        }
        let budget = if is_interrupted { Budget::until(&|| true) } else { Budget::unlimited() };
        for simulation in &mut self.simulations {
            let is_one_step = generations == 1 && simulation.generation() + 1 == self.generation;
            while simulation.generation() < self.generation {
                let progress =
                    simulation.advance(self.generation - simulation.generation(), budget);
                assert!(matches!(progress.halt, None | Some(Halt::OutOfTime)), "{progress:?}");
            }
            if is_one_step {
                let only_in = |one, other| self.model.alive_only_in(one, other);
                let last = simulation.statistics().last.unwrap();
                let expected = (only_in(&self.board, &before), only_in(&before, &self.board));
                assert_eq!((last.births, last.deaths), expected, "{}", simulation.rule());
            }
        }
    }

    /// Starts a leap on every engine with no time for it, and brings them level again.
    fn abandon_a_leap(&mut self) {
        for simulation in &mut self.simulations {
            let _ = simulation.advance(4, Budget::until(&|| true));
        }
        let furthest = self.simulations.iter().map(Simulation::generation).max().unwrap();
        if furthest > self.generation {
            self.advance(furthest - self.generation, false);
        }
    }

    fn check(&mut self) {
        let expected = pattern(&self.board);
        for simulation in &mut self.simulations {
            let (rule, options) = (simulation.rule().clone(), simulation.options().clone());
            let file = self.model.file.as_deref().unwrap_or_default();
            let case = format!(
                "{} ({rule}) at {} with {options:?}\n{file}",
                self.model.text, self.generation
            );
            let (statistics, found) = (simulation.statistics(), simulation.pattern());
            let wrong = found.states().chain(expected.states()).map(|it| it.0);
            let wrong = wrong.filter(|&cell| found.state(cell) != expected.state(cell)).min();
            let wrong = wrong.map(|cell| (cell, found.state(cell), expected.state(cell)));
            assert_eq!(wrong, None, "{case}");
            assert!(found == expected, "{case}");
            assert_eq!(statistics.population, self.model.population(&self.board), "{case}");
            assert_eq!(statistics.bounds, expected.bounds(), "{case}");
        }
    }
}

/// Plays random moves. Only some are followed by a look, so that changes also pile up unseen.
fn play(model: Model, grid: &str, random: &mut Rng) {
    let longest = (18 / model.range.pow(2)).max(2) as u128;
    let mut trial = Trial::new(model, grid, random.u128(..2));
    let middle = (random.i64(-150..150), random.i64(-150..150));
    let sow = |trial: &mut Trial, random: &mut Rng| {
        let corner = (middle.0 + random.i64(-15..15), middle.1 + random.i64(-15..15));
        let side = random.i64(3..22) + trial.model.range;
        trial.sow(random, corner, side);
    };
    (0..3).for_each(|_| sow(&mut trial, random));
    for _ in 0..8 {
        match random.u8(..8) {
            0 | 1 => sow(&mut trial, random),
            2 => trial.abandon_a_leap(),
            3..6 => trial.advance(1, random.bool()),
            _ => trial.advance(random.u128(2..=longest), random.bool()),
        }
        if random.bool() {
            trial.check();
        }
    }
    trial.advance(2, false);
    trial.check();
    let Trial { model, board, generation, simulations } = trial;
    series::check(&model, simulations[0].rule(), board, generation, 3);
}

fn on_any_grid(count: u64, model: fn(&mut Rng) -> Model) {
    for_seeds(count, |random| play(model(random), &any_grid(random), random));
}

#[test]
fn two_state_rules_follow_the_reference_on_twisted_grids() {
    for_seeds(48, |random| play(notations::two_state(random), &twisted_grid(random), random));
}

#[test]
fn letters_and_maps_follow_the_reference() {
    on_any_grid(24, notations::two_state);
}

#[test]
fn birth_on_zero_follows_the_reference() {
    on_any_grid(32, notations::birth_on_zero);
}

#[test]
fn wolfram_rules_follow_the_reference() {
    on_any_grid(12, notations::wolfram);
}

#[test]
fn generations_rules_follow_the_reference() {
    on_any_grid(40, notations::generations);
}

#[test]
fn history_rules_follow_the_reference() {
    on_any_grid(24, notations::history);
}

#[test]
fn super_rules_follow_the_reference() {
    on_any_grid(24, notations::super_marks);
}

#[test]
fn investigator_rules_follow_the_reference() {
    on_any_grid(24, notations::investigator);
}

#[test]
fn rule_trees_follow_the_reference() {
    on_any_grid(12, files::tree);
}

#[test]
fn margolus_rules_follow_the_reference() {
    for_seeds(24, |random| play(notations::margolus(random), &plain_grid(random, 1, 2), random));
}

#[test]
fn rule_tables_follow_the_reference_with_every_symmetry() {
    for_seeds(1, |random| {
        for (name, ring, symmetries) in files::NEIGHBOURHOODS {
            for symmetry in symmetries.split(' ') {
                play(files::table(random, name, ring, symmetry, 8..30), &any_grid(random), random);
            }
        }
    });
}

#[test]
fn the_first_line_that_matches_wins_in_a_long_table() {
    for_seeds(2, |random| {
        let (name, ring, _) = files::NEIGHBOURHOODS[1];
        for symmetry in ["rotate8reflect", "permute"] {
            play(files::table(random, name, ring, symmetry, 300..400), "T12,12", random);
        }
    });
}

#[test]
fn ranged_rules_follow_the_reference_in_every_neighbourhood() {
    for_seeds(3, |random| {
        for name in "MMNC2+X*#BDHA3G@WW".chars() {
            let range = random.choice([1, 2, 2, 3, 4, 5, 8]).unwrap();
            let grid = plain_grid(random, 2 * range, 1);
            play(notations::ranged(random, name, range), &grid, random);
        }
    });
}

#[test]
fn ranges_longer_than_a_tile_follow_the_reference() {
    for_seeds(1, |random| {
        for (name, range, grid) in
            [('M', 17, ""), ('+', 70, ""), ('X', 40, "T90,80"), ('N', 20, "P70,40")]
        {
            let mut trial = Trial::new(notations::ranged(random, name, range), grid, 0);
            (0..6).for_each(|_| trial.sow(random, (-30, -30), 50));
            trial.advance(1, true);
            trial.check();
        }
    });
}

#[test]
fn boards_large_enough_for_threads_follow_the_reference() {
    let ranged = |random: &mut Rng| notations::ranged(random, 'N', 2);
    let models =
        [notations::generations, notations::history, notations::margolus, files::tree, ranged];
    for_seeds(1, |random| {
        for model in models {
            let mut trial = Trial::new(model(random), random.choice(["", "T700,500"]).unwrap(), 0);
            for at in 0..70 {
                trial.sow(random, (at % 10 * 70, at / 10 * 70), 16);
            }
            trial.abandon_a_leap();
            trial.sow(random, (0, 0), 20);
            trial.advance(3, true);
            trial.check();
        }
    });
}

//! Every built-in scene does what its file says it does.

use std::collections::HashSet;

use vivarium::library::{built_in, find_built_in};
use vivarium::life::{Behaviour, Pattern, Rect, Rule, Scene, Simulation, format};
use vivarium_engine::{PRESETS, Start};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each scene, with its file's name.
fn scenes() -> Vec<(String, Scene)> {
    let read = |file: std::io::Result<std::fs::DirEntry>| {
        let path = file.unwrap().path();
        let key = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let opened = format::read(&std::fs::read(&path).unwrap());
        let opened = opened.unwrap_or_else(|error| panic!("{key}: {error}"));
        assert_eq!(opened.warnings, [], "{key}");
        (key, opened.scene)
    };
    std::fs::read_dir(format!("{ROOT}/crates/library/assets/patterns")).unwrap().map(read).collect()
}

pub fn after(pattern: &Pattern, rule: &Rule, generations: u64) -> Pattern {
    let mut simulation = Simulation::new(pattern, rule).unwrap();
    simulation.run(generations.into()).unwrap();
    simulation.pattern()
}

/// The first generation, up to `limit`, with the same shape as the start, and how far it moved.
fn first_return(scene: &Scene, limit: u64) -> Option<(u64, i64, i64)> {
    let from = scene.pattern.bounds()?.top_left();
    let mut simulation = Simulation::new(&scene.pattern, &scene.rule).unwrap();
    (1..=limit).find_map(|period| {
        simulation.run(1).unwrap();
        let now = simulation.pattern();
        let to = now.bounds()?.top_left();
        let same = now.moved_to(from).unwrap() == scene.pattern;
        same.then_some((period, to.x - from.x, to.y - from.y))
    })
}

/// Whether the pattern is only things that repeat in place and common spaceships that miss them.
fn is_settled(pattern: &Pattern, rule: &Rule) -> bool {
    // In 1,200 generations a glider moves 300 cells each way and the others move 600 one way.
    let later = after(pattern, rule, 1200);
    let (left, arrived) = (pattern.difference(&later), later.difference(pattern));
    let moves = [(1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2)];
    let unexplained = moves.into_iter().fold(arrived.clone(), |rest, (dx, dy)| {
        rest.difference(&left.translated(300 * dx, 300 * dy).unwrap())
    });
    left.population() == arrived.population() && unexplained.is_empty()
}

/// Checks a gun or a puffer. Once it has warmed up, the cells around it repeat, moved by
/// (`dx`, `dy`), and every three periods add the same number of cells: three, as a trail may hold
/// pulsars. No shorter period does both.
fn check_engine(key: &str, scene: &Scene, period: u64, dx: i64, dy: i64) {
    // The puffer train's smoke takes over 5,000 generations to settle.
    let laps = if period > 128 { 6000u64 } else { 1000 }.div_ceil(period);
    let start = after(&scene.pattern, &scene.rule, laps * period);
    let start = start.translated(-dx * laps as i64, -dy * laps as i64).unwrap();
    let window = scene.pattern.bounds().unwrap().grown(100);
    let repeats = |part: i64| {
        let steps = period / part as u64;
        let next = after(&start, &scene.rule, steps);
        let [first, middle, last] =
            [0, 3, 6].map(|laps| after(&start, &scene.rule, laps * steps).population());
        next.translated(-dx / part, -dy / part).unwrap().cropped(window) == start.cropped(window)
            && middle > first
            && first + last == 2 * middle
    };
    assert!(!start.cropped(window).is_empty() && repeats(1), "{key} does not repeat");
    for part in
        (2..=period as i64).filter(|part| [period as i64, dx, dy].map(|n| n % part) == [0; 3])
    {
        assert!(!repeats(part), "{key} repeats {part} times in its period");
    }
    if (dx, dy) != (0, 0) {
        // A trail repeats too, so make sure that the window is at the front.
        let ahead = start.translated(-250 * dx.signum(), -250 * dy.signum()).unwrap();
        assert!(ahead.cropped(window).is_empty(), "{key} is further on than it says");
    }
}

/// Checks that the population reaches a new height in each of five spans that double in length.
fn check_growth(key: &str, scene: &Scene) {
    let mut simulation = Simulation::new(&scene.pattern, &scene.rule).unwrap();
    let start = if scene.rule == Rule::life() { 128 } else { 16 };
    let peaks = [0, 1, 2, 3, 4].map(|doublings| {
        let populations = (0..start << doublings).map(|_| {
            simulation.run(1).unwrap();
            simulation.population()
        });
        populations.max()
    });
    assert!(peaks.is_sorted_by(|a, b| a < b), "{key}: {peaks:?}");
}

#[test]
fn every_scene_behaves_as_it_states() {
    // No `Behaviour` describes the sand or a tour, which have tests of their own.
    let is_described = |key: &str| key != "falling-sand" && !key.starts_with("tour-");
    for (key, scene) in scenes().into_iter().filter(|(key, _)| is_described(key)) {
        let run = |generations| after(&scene.pattern, &scene.rule, generations);
        match scene.behaviour.unwrap_or_else(|| panic!("{key} states no behaviour")) {
            Behaviour::Still => assert_eq!(first_return(&scene, 1), Some((1, 0, 0)), "{key}"),
            Behaviour::Oscillator { period } => {
                assert!(period > 1, "{key}");
                assert_eq!(first_return(&scene, period), Some((period, 0, 0)), "{key}");
            }
            Behaviour::Spaceship { period, dx, dy } => {
                assert_ne!((dx, dy), (0, 0), "{key}");
                assert_eq!(first_return(&scene, period), Some((period, dx, dy)), "{key}");
            }
            Behaviour::Methuselah { lifespan, population } => {
                let before = run(lifespan - 1);
                let settled = after(&before, &scene.rule, 1);
                assert_eq!(settled.population(), population.into(), "{key}");
                assert!(is_settled(&settled, &scene.rule), "{key} settles later");
                assert!(!is_settled(&before, &scene.rule), "{key} settles sooner");
            }
            Behaviour::Vanishes { lifespan } => {
                assert!(!run(lifespan - 1).is_empty() && run(lifespan).is_empty(), "{key}");
            }
            Behaviour::Gun { period } => check_engine(&key, &scene, period, 0, 0),
            Behaviour::Puffer { period, dx, dy } => check_engine(&key, &scene, period, dx, dy),
            Behaviour::Grows => check_growth(&key, &scene),
            other => panic!("{key}: nothing checks {other:?}"),
        }
    }
}

#[test]
fn each_star_wars_gun_fires_the_way_it_says() {
    // The cells fired in each period: left, right, up and down. A ship has 6 or 9.
    for (stem, period, expected) in [
        ("star-wars-blaster", 4, [6, 0, 0, 0]),
        ("star-wars-turret", 5, [0, 0, 6, 6]),
        ("star-wars-twin-cannon", 15, [12, 0, 0, 0]),
        ("star-wars-corner-gun", 20, [0, 9, 0, 9]),
    ] {
        let gun = find_built_in(stem).unwrap();
        let [now, next] = [60, 60 + period].map(|time| after(&gun.pattern, &gun.rule, time as u64));
        let fired = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| {
            let lane = gun.pattern.translated(120 * dx, 120 * dy).unwrap().bounds().unwrap();
            let [now, next] = [&now, &next].map(|board| board.cropped(lane.grown(100)));
            let flown = now.translated(period * dx, period * dy).unwrap();
            assert_eq!(next.intersection(&flown), flown, "{stem}");
            next.population() - now.population()
        });
        assert_eq!(fired, expected, "{stem}");
    }
}

#[test]
fn the_diagonal_wave_gains_two_cells_in_every_generation() {
    let wave = find_built_in("brians-wave").unwrap();
    let populations = (0..50).map(|time| after(&wave.pattern, &wave.rule, time).population());
    let populations = Vec::from_iter(populations);
    assert!(populations[1..].windows(2).all(|pair| pair[1] == pair[0] + 2), "{populations:?}");
}

#[test]
fn sand_falls_round_its_board_and_no_grain_is_lost() {
    let sand = find_built_in("falling-sand").unwrap();
    let top = Rect::new((-28, -24), (27, -1));
    let boards = [0, 30, 60, 1000].map(|time| after(&sand.pattern, &sand.rule, time));
    assert!(boards.iter().all(|board| board.population() == sand.pattern.population()));
    let above = boards.map(|board| board.cropped(top).population());
    assert!(above[1] < above[0] && above[2] > above[1], "{above:?}");
}

#[test]
fn a_preset_starts_from_a_scene_that_exists_and_has_its_rule() {
    for preset in PRESETS {
        let Start::Scene(stem) = preset.start else { continue };
        let found = built_in().iter().find(|built_in| built_in.stem == stem);
        let rule = &found.unwrap_or_else(|| panic!("there is no {stem}")).scene.rule;
        assert_eq!(*rule, preset.rule.parse::<Rule>().unwrap().with_grid(rule.grid()), "{stem}");
    }
}

#[test]
fn there_are_a_hundred_described_scenes_from_every_group() {
    let scenes = scenes();
    let names: HashSet<_> = scenes.iter().map(|(_, scene)| scene.name.to_lowercase()).collect();
    assert!(scenes.len() >= 100);
    assert_eq!(names.len(), scenes.len(), "two scenes share a name");
    for (key, scene) in &scenes {
        assert!(!scene.name.is_empty() && !scene.description.is_empty(), "{key}");
        assert!(!scene.tags.is_empty(), "{key}");
    }
    let groups = "still-life oscillator spaceship methuselah gun puffer rake eater reflector \
                  infinite-growth other-rule";
    for tag in groups.split(' ') {
        let tagged = scenes.iter().filter(|(_, scene)| scene.tags.iter().any(|own| own == tag));
        assert!(tagged.count() >= 2, "{tag}");
    }
}

#[test]
fn the_spanish_names_and_descriptions_are_those_of_the_scenes() {
    let spanish =
        std::fs::read_to_string(format!("{ROOT}/crates/viewer/assets/locales/es/patterns.ftl"))
            .unwrap();
    let ids = spanish.lines().filter_map(|line| line.strip_prefix("pattern-")?.split(' ').next());
    let ids: HashSet<_> = ids.collect();
    let keys: HashSet<_> = scenes().into_iter().map(|(key, _)| key).collect();
    assert_eq!(ids.len(), 2 * keys.len());
    for id in &ids {
        let key = id.strip_suffix("-description").unwrap_or(id);
        assert!(keys.contains(key) && ids.contains(key), "{id}");
        assert!(ids.contains(format!("{key}-description").as_str()), "{id}");
    }
}

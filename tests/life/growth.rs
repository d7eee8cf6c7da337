//! Guns, rakes and puffers, the objects on boards that never settle, and an object's heat.

use rayon::prelude::*;
use vivarium::library::{Names, built_in, find_built_in};
use vivarium::life::analysis::{GrowthKind, Identity, Tally, census_async, identify};
use vivarium::life::{Behaviour, Options, Pattern, Rule, Scene, Simulation};
use vivarium_analysis::{emitter_at, forming};
use vivarium_engine::job::finish;

fn after(scene: &Scene, generations: u128) -> Pattern {
    let mut simulation = Simulation::from_scene(scene, Options::default()).unwrap();
    simulation.run(generations).unwrap();
    simulation.pattern()
}

fn identified(name: &str) -> Identity {
    identify(&find_built_in(name).unwrap().pattern, &Rule::life()).unwrap()
}

#[test]
fn every_built_in_emitter_has_its_stated_period_and_its_name_in_several_phases() {
    let phases: &[u128] = if cfg!(debug_assertions) { &[7] } else { &[0, 7, 1001] };
    built_in().par_iter().map(|built_in| &built_in.scene).for_each(|scene| {
        let stated = match scene.behaviour {
            Some(Behaviour::Gun { period }) => (period, 0, 0),
            Some(Behaviour::Puffer { period, dx, dy }) => (period, dx, dy),
            _ => return,
        };
        for &phase in phases {
            let identity = identify(&after(scene, phase), &scene.rule).unwrap();
            let motion = identity.growth().map(|growth| growth.motion());
            assert_eq!(motion.map(|it| (it.period, it.dx, it.dy)), Some(stated), "{}", scene.name);
            let is_seed = scene.name.ends_with("growth") && phase > 0;
            let name = if is_seed { "Block-laying switch engine" } else { &scene.name };
            let names = Names::default();
            assert_eq!(names.find(&identity, &scene.rule).map(|it| it.name), Some(name), "{phase}");
        }
    });
}

#[test]
fn an_emitter_is_told_by_what_it_makes() {
    for (name, kind, apgcode, count) in [
        ("b-52-bomber", GrowthKind::Gun, "xq4_153", 2),
        ("space-rake", GrowthKind::Rake, "xq4_153", 1),
        ("ten-cell-growth", GrowthKind::Puffer, "xs4_33", 8),
    ] {
        let growth = identified(name).growth().unwrap().clone();
        let makes =
            Vec::from_iter(growth.makes().iter().map(|(it, n)| (it.apgcode().unwrap(), *n)));
        assert_eq!((growth.kind(), makes), (kind, vec![(apgcode, count)]));
    }
    for name in ["acorn", "pulsar", "spacefiller"] {
        assert_eq!(identified(name).growth_kind(), None, "{name}");
    }
}

#[test]
fn a_gun_is_found_under_any_of_its_cells_in_any_phase_and_its_gliders_are_not() {
    let gun = find_built_in("gosper-glider-gun").unwrap();
    let at =
        |board: &Pattern, cell| finish(async |cx| emitter_at(board, &gun.rule, cell, cx).await);
    for phase in (300..330).step_by(4) {
        let board = after(gun, phase);
        let own = board.cropped(gun.pattern.bounds().unwrap());
        for cell in own.cells().filter(|cell| cell.y < 7).step_by(11) {
            let (object, identity) = at(&board, cell).unwrap_or_else(|| panic!("{phase} {cell:?}"));
            let names = Names::default();
            assert_eq!(names.find(&identity, &gun.rule).unwrap().name, "Gosper glider gun");
            assert!(object.pattern_at(77).difference(&after(gun, phase + 77)).is_empty());
        }
        assert!(at(&board, board.cells().max_by_key(|cell| cell.y).unwrap()).is_none());
    }
    let pulsar = find_built_in("pulsar").unwrap().pattern.moved_to((42, -4).into()).unwrap();
    let both = gun.pattern.union(&pulsar);
    assert!(at(&both, pulsar.cells().next().unwrap()).is_none(), "a bystander is no part of it");
    assert_eq!(at(&both, (0, 4).into()).unwrap().0.pattern_at(0), gun.pattern);

    let seed = &find_built_in("ten-cell-growth").unwrap().pattern;
    assert!(seed.cells().all(|cell| at(seed, cell).is_none()), "it is no emitter yet");
}

#[test]
fn a_census_that_gives_up_lists_what_it_can_and_the_rest_is_changing() {
    let [gun, pulsar] =
        ["gosper-glider-gun", "pulsar"].map(|it| &find_built_in(it).unwrap().pattern);
    let scene = Scene::new(gun.union(&pulsar.moved_to((-60, -60).into()).unwrap()));
    let census = finish(async |cx| census_async(&scene, 3000, Options::default(), cx).await);
    let census = census.unwrap();
    assert_eq!((census.settled_at(), census.tallies().len()), (None, 0));

    let count = |prefix: &str| {
        let is_it = |it: &&Tally| it.identity().apgcode().unwrap().starts_with(prefix);
        census.listed().iter().filter(is_it).map(|it| it.count()).sum::<usize>()
    };
    assert_eq!((count("xq4_153"), count("xp3_"), count("xp2_")), (100, 1, 0));
    assert_eq!(census.changing().cropped(gun.bounds().unwrap()), *census.changing());
    let objects = census.listed().iter().flat_map(|tally| tally.objects());
    let whole = objects
        .fold(census.changing().clone(), |all, it| all.symmetric_difference(&it.pattern_at(0)));
    assert_eq!(whole, *census.pattern());
}

#[test]
fn heat_and_volatility_are_the_published_ones() {
    let rounded = |number: Option<f64>| number.map(|it| (it * 100.0).round() / 100.0);
    for (name, heat, volatility) in [
        ("block", Some(0.0), Some(0.0)),
        ("blinker", Some(4.0), Some(0.8)),
        ("beacon", Some(2.0), Some(0.25)),
        ("pulsar", Some(42.67), Some(0.73)),
        ("pentadecathlon", Some(22.4), Some(1.0)),
        ("glider", Some(4.0), None),
        ("acorn", None, None),
    ] {
        let identity = identified(name);
        assert_eq!(
            (rounded(identity.heat()), rounded(identity.volatility())),
            (heat, volatility),
            "{name}"
        );
    }
}

#[test]
fn a_guns_glider_forms_in_its_first_period() {
    let gun = find_built_in("gosper-glider-gun").unwrap();
    let formed = finish(async |cx| forming(gun, "xq4_153", Options::default(), cx).await);
    let formed = formed.unwrap().unwrap();
    assert!(formed.generation < 30 && formed.cells.population() == 5);
    assert!(formed.cells.difference(&after(gun, formed.generation)).is_empty());
}

#[test]
fn an_identity_that_was_stored_before_breeders_were_told_still_opens() {
    let gun = identified("gosper-glider-gun");
    let mut stored = serde_json::to_value(&gun).unwrap();
    stored.as_object_mut().unwrap().remove("is_breeder").unwrap();
    assert_eq!(serde_json::from_value::<Identity>(stored).unwrap(), gun);
}

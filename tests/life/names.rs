//! Analysis of the built-in scenes, against the published figures that each one states.

use std::sync::LazyLock;

use vivarium::library::{Names, built_in, find_built_in};
use vivarium::life::analysis::{Identity, census, identify};
use vivarium::life::format::read;
use vivarium::life::{Behaviour, Grid, Neighbourhood, Rule, Transform};
use vivarium_engine::job::finish;
use vivarium_library::{Listing, catagolue_page};

use crate::analysis::after;

pub fn name_in_life(identity: &Identity) -> Option<&'static str> {
    static NAMES: LazyLock<Names> = LazyLock::new(Names::default);
    NAMES.find(identity, &Rule::life()).map(|record| record.name)
}

#[test]
fn every_built_in_object_is_named_in_another_phase_and_orientation() {
    for (built_in, transform) in built_in().iter().zip(Transform::ALL.iter().cycle()) {
        let scene = &built_in.scene;
        let period = match scene.behaviour {
            Some(Behaviour::Still) => 1,
            Some(Behaviour::Oscillator { period } | Behaviour::Spaceship { period, .. }) => period,
            _ => continue,
        };
        // A square's turns are not a hexagon's, and Nobili's states are arrows, which do not turn.
        let turns = scene.rule.neighbourhood() == Neighbourhood::Moore;
        let pattern = after(&scene.pattern, &scene.rule, 7);
        let pattern = if turns { pattern.transformed(*transform).unwrap() } else { pattern };
        let identity = identify(&pattern, &scene.rule).unwrap();
        assert_eq!(identity.motion().map(|motion| motion.period), Some(period), "{}", scene.name);
        // A marked circuit part may have the very cells of the plain one.
        let names = Names::default();
        let name = names.find(&identity, &scene.rule).map_or("", |record| record.name);
        assert!(scene.name == name || scene.name == format!("{name}, marked"), "{}", scene.name);
        assert_eq!(census(&pattern, &scene.rule).unwrap().settled_at(), Some(0), "{}", scene.name);
    }
}

#[test]
fn every_built_in_methuselah_settles_when_it_is_known_to() {
    for scene in built_in().iter().map(|built_in| &built_in.scene) {
        let (lifespan, population) = match scene.behaviour {
            Some(Behaviour::Methuselah { lifespan, population }) => (lifespan, population),
            Some(Behaviour::Vanishes { lifespan }) => (lifespan, 0),
            _ => continue,
        };
        let ash = census(&scene.pattern, &scene.rule).unwrap();
        let found = (ash.settled_at(), ash.pattern().population());
        assert_eq!(found, (Some(lifespan.into()), population.into()), "{}", scene.name);
    }
}

#[test]
fn a_name_belongs_to_its_rule_on_any_grid() {
    let glider = &find_built_in("glider").unwrap().pattern;
    let names = Names::default();
    let name = |rule: Rule| {
        names.find(&identify(glider, &rule).unwrap(), &rule).map(|it| (it.name, it.year.is_some()))
    };
    assert_eq!(name(Rule::life().with_grid(Grid::torus(30, 30))), Some(("Glider", true)));
    // The name is only borrowed from Life.
    assert_eq!(name("B38/S238".parse().unwrap()), Some(("Glider", false)));
    assert_eq!(name("B/S".parse().unwrap()), None);
}

fn named(names: &Names, apgcode: &str, rule: &str) -> Option<String> {
    let (cells, rule) = (read(apgcode.as_bytes()).unwrap().scene.pattern, rule.parse().unwrap());
    let record = names.find(&identify(&cells, &rule).unwrap(), &rule)?;
    Some(format!("{}, {:?}, {:?}", record.name, record.discoverer, record.year))
}

#[test]
fn the_table_names_over_1500_objects_and_knows_who_found_some() {
    let rows = include_str!("../../crates/library/assets/object-names.tsv").lines().skip(1);
    let names = std::collections::BTreeSet::from_iter(rows.map(|row| row.split('\t').nth(2)));
    assert!(names.len() >= 1500, "{}", names.len());
    let names = Names::default();
    assert_eq!(named(&names, "xs9_178kc", "Life").unwrap(), "Cis-boat with tail, None, None");
    assert_eq!(
        named(&names, "xp4_37bkic", "Life").unwrap(),
        r#"Mold, Some("Achim Flammenkamp"), Some(1988)"#
    );
}

#[test]
fn another_rule_borrows_a_name_from_life_and_a_saved_scene_fills_a_gap() {
    let mut names = Names::default();
    assert_eq!(named(&names, "xq4_153", "HighLife").unwrap(), "Glider, None, None");
    assert_eq!(named(&names, "xs8_33y533", "Life"), None);
    for (name, apgcode) in [("Twins", "xs8_33y533"), ("Mine", "xs4_33")] {
        let mut scene = read(apgcode.as_bytes()).unwrap().scene;
        (scene.name, scene.pattern) =
            (name.into(), scene.pattern.transformed(Transform::ALL[1]).unwrap());
        names.add(&scene);
    }
    assert_eq!(named(&names, "xs8_33y533", "Life").unwrap(), "Twins, None, None");
    assert!(named(&names, "xs4_33", "Life").unwrap().starts_with("Block"));
}

#[test]
fn an_object_has_a_page_on_catagolue_under_a_rule_that_it_spells_alike() {
    let page = |apgcode, rule: &str| catagolue_page(apgcode, &rule.parse().unwrap());
    assert_eq!(
        page("xp2_7", "B3/S23:T9,9").unwrap(),
        "https://catagolue.hatsya.com/object/xp2_7/b3s23"
    );
    assert_eq!(
        [page("ov_p30", "Life"), page("xp2_7/../x", "Life"), page("xp2_7", "/2/3")],
        [None, None, None]
    );
}

#[test]
fn a_search_names_an_object_after_a_saved_scene() {
    let mut twins = read(b"xs8_33y533").unwrap().scene;
    twins.name = "Twins".into();
    let identity = identify(&twins.pattern, &Rule::life()).unwrap();
    let listing = Listing { scenes: vec![twins], problems: Vec::new() };
    let namer = finish(async |cx| listing.names(cx).await).namer();
    assert_eq!(namer(&identity, &Rule::life()).as_deref(), Some("Twins"));
}

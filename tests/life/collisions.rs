//! Every way in which a spaceship can hit a target.

use std::collections::BTreeSet;

use vivarium::library::find_built_in;
use vivarium::life::analysis::census;
use vivarium::life::analysis::collision::{
    self, Collision, Cycle, ExploreError, Outcome, Skip, compass_point,
};
use vivarium::life::{Pattern, Rect, Rule};
use vivarium_engine::job::finish;
use vivarium_library::{ingredients, spaceships};

use crate::names::name_in_life;
use crate::scenes::after;

const SOUTH_EAST: usize = 3;

fn cells(name: &str) -> Pattern {
    find_built_in(name).unwrap().pattern.clone()
}

fn headings(ship: &str, rule: &Rule) -> Vec<Cycle> {
    finish(async |cx| collision::headings(&cells(ship), rule, cx).await).unwrap()
}

fn explore(
    target: &Pattern,
    ships: &[Cycle],
    rule: &Rule,
    skip: Skip,
) -> Result<Vec<Collision>, ExploreError> {
    finish(async |cx| {
        let target = collision::target(target, rule, cx).await?;
        collision::explore(&[target], ships, rule, skip, cx).await
    })
}

/// A glider that flies south-east, at `target` in Life.
fn glider_at(target: &str) -> Vec<Collision> {
    let mut ships = headings("glider", &Rule::life());
    ships.retain(|ship| compass_point(ship) == SOUTH_EAST);
    explore(&cells(target), &ships, &Rule::life(), Skip::Nothing).unwrap()
}

fn outcome(collision: &Collision) -> &Outcome {
    collision.outcome.as_ref().unwrap()
}

/// The name of what a collision makes, if that is one object and nothing else.
fn sole_product(collision: &Collision) -> Option<&'static str> {
    match &outcome(collision).products[..] {
        [only] if only.count == 1 => name_in_life(&only.identity),
        _ => None,
    }
}

#[test]
fn a_glider_hits_a_block_on_twelve_lanes_and_both_vanish_on_six() {
    let collisions = glider_at("block");
    let lanes = BTreeSet::from_iter(collisions.iter().map(|it| it.shot.lane));
    assert_eq!((collisions.len(), lanes.len()), (12, 12));
    let ends_empty =
        |it: &Collision| after(&cells("block").union(&it.shot.ship), &Rule::life(), 400).is_empty();
    assert!(collisions.iter().all(|it| outcome(it).leaves_nothing() == ends_empty(it)));
    assert_eq!(collisions.iter().filter(|it| ends_empty(it)).count(), 6);
    // Two lanes move the block, which is not surviving.
    assert_eq!(collisions.iter().filter(|it| sole_product(it) == Some("Block")).count(), 2);
    assert!(collisions.iter().all(|it| !outcome(it).target_survives));
}

#[test]
fn two_blocks_far_apart_are_each_hit_as_one_alone_is() {
    let mut ships = headings("glider", &Rule::life());
    ships.retain(|ship| compass_point(ship) == SOUTH_EAST);
    let blocks = cells("block").union(&cells("block").translated(3500, 17).unwrap());
    let collisions = explore(&blocks, &ships, &Rule::life(), Skip::Nothing).unwrap();
    let times = |collisions: &[Collision]| {
        let mut times = Vec::from_iter(collisions.iter().map(|it| outcome(it).generations));
        times.sort_unstable();
        times
    };
    assert_eq!(times(&collisions), times(&[glider_at("block"), glider_at("block")].concat()));
}

#[test]
fn two_gliders_collide_in_the_71_published_ways_and_make_the_common_objects() {
    let ships = headings("glider", &Rule::life());
    let collisions = explore(&cells("glider"), &ships, &Rule::life(), Skip::Images).unwrap();
    assert_eq!(collisions.len(), 71);
    let made = BTreeSet::from_iter(collisions.iter().filter_map(sole_product));
    assert!(made.is_superset(&["Block", "Blinker", "Beehive", "Pond"].into()), "{made:?}");
}

#[test]
fn an_eater_survives_on_one_lane_and_that_is_listed_first() {
    let (collisions, eater) = (glider_at("eater-1"), cells("eater-1"));
    assert_eq!(collisions.iter().filter(|it| outcome(it).target_survives).count(), 1);
    assert!(outcome(&collisions[0]).target_survives && outcome(&collisions[0]).products.is_empty());
    assert_eq!(after(&eater.union(&collisions[0].shot.ship), &Rule::life(), 100), eater);
}

#[test]
fn a_snark_survives_and_the_glider_flies_off() {
    let collisions = explore(
        &cells("snark"),
        &headings("glider", &Rule::life())[..1],
        &Rule::life(),
        Skip::Nothing,
    );
    let is_reflection = |it: &Collision| {
        it.outcome.is_some() && outcome(it).target_survives && sole_product(it) == Some("Glider")
    };
    assert_eq!(collisions.unwrap().into_iter().filter(is_reflection).count(), 1);
}

#[test]
fn the_shots_at_an_oscillator_are_all_that_a_plain_search_finds() {
    let (life, glider) =
        (Rule::life(), Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap());
    // A period of 2 shares a factor with the glider's 4, and one of 3 does not.
    for (name, period) in [("blinker", 2), ("jam", 3)] {
        let (target, mut expected) = (cells(name), 0);
        let corner = target.bounds().unwrap().top_left();
        for lane in -25..=25 {
            let far = glider.translated(corner.x - 40 + lane, corner.y - 40).unwrap();
            for delay in 0..period {
                let ship = after(&far, &life, delay);
                let apart = after(&target, &life, 300).union(&after(&ship, &life, 300));
                expected += usize::from(after(&target.union(&ship), &life, 300) != apart);
            }
        }
        let collisions = glider_at(name);
        assert_eq!(collisions.len(), expected, "{name}");
        assert_eq!(collisions.iter().map(|it| it.shot.phase).max(), Some(period - 1));
    }
}

#[test]
fn the_result_is_the_board_after_the_stated_time() {
    for collision in glider_at("beehive") {
        let start = cells("beehive").union(&collision.shot.ship);
        let time = collision.shot.contact + outcome(&collision).generations;
        assert_eq!(after(&start, &Rule::life(), time), collision.result);
    }
}

#[test]
fn each_outcome_is_the_exact_census_of_its_collision() {
    let far = cells("pulsar").translated(1 << 40, -77).unwrap();
    for (target, rule) in [(far, "B3/S23"), (cells("block"), "B3/S2-i34q")] {
        let rule = rule.parse().unwrap();
        for collision in
            explore(&target, &headings("glider", &rule)[..1], &rule, Skip::Nothing).unwrap()
        {
            let exact = census(&target.union(&collision.shot.ship), &rule).unwrap();
            let Outcome { generations, target_survives, products, .. } = outcome(&collision);
            assert_eq!(exact.settled_at(), Some((collision.shot.contact + generations).into()));
            let made = products.iter().map(|it| (it.identity.apgcode(), it.count));
            let listed = exact.tallies().iter().map(|it| (it.identity().apgcode(), it.count()));
            assert!(*target_survives || made.eq(listed));
        }
    }
}

#[test]
fn a_symmetric_spaceship_has_four_headings_and_a_lopsided_one_has_eight() {
    let points = |name| Vec::from_iter(headings(name, &Rule::life()).iter().map(compass_point));
    assert_eq!(points("glider"), [1, 3, 5, 7]);
    assert_eq!(points("lightweight-spaceship"), [0, 2, 4, 6]);
    assert_eq!(points("loafer"), [0, 0, 2, 2, 4, 4, 6, 6]);
}

#[test]
fn other_rules_have_their_own_spaceships_and_outcomes() {
    for stem in ["hex-glider", "bosco-bug", "brians-photon"] {
        let scene = find_built_in(stem).unwrap();
        let ships = finish(async |cx| spaceships(&scene.rule, cx).await);
        assert!(ships.iter().any(|ship| ship.name == scene.name), "{stem}");
        assert!(headings(stem, &scene.rule).len() >= 4, "{stem}");
    }
    let high_life: Rule = "B36/S23".parse().unwrap();
    let ships = headings("glider", &high_life);
    let (names, _) = finish(async |cx| ingredients(&ships, &high_life, cx).await);
    assert!(names.contains(&Some("Block")) && !names.contains(&Some("Ship")));
    for collision in explore(&cells("block"), &ships[..1], &high_life, Skip::Nothing).unwrap() {
        let start = cells("block").union(&collision.shot.ship);
        let time = collision.shot.contact + outcome(&collision).generations;
        assert_eq!(after(&start, &high_life, time), collision.result);
    }
}

#[test]
fn what_cannot_be_explored_is_refused_by_name() {
    let (life, ships) = (Rule::life(), headings("glider", &Rule::life()));
    let refusal =
        |target: &Pattern| explore(target, &ships, &life, Skip::Nothing).unwrap_err().to_string();
    assert!(refusal(&cells("r-pentomino")).contains("repeat as a whole"));
    assert!(
        refusal(&Pattern::filled(Rect::new((0, 0), (1 << 40, 1 << 40)))).contains("must be small")
    );
    let far_apart = cells("block").union(&cells("block").translated(1 << 50, 0).unwrap());
    assert!(refusal(&far_apart).contains("more than 20000 lanes"));
    let still = finish(async |cx| collision::headings(&cells("block"), &life, cx).await);
    assert!(still.unwrap_err().to_string().contains("spaceship"));
}

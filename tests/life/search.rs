//! Soups, searching them, and joining the parts of a search.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use vivarium::life::analysis::{census, identify};
use vivarium::life::search::{Haul, Search, SearchError, Symmetry, soup};
use vivarium::life::{Budget, Options, Rule, Scene};
use vivarium_analysis::forming;
use vivarium_analysis::search::GENERATIONS;
use vivarium_engine::job::finish;

use crate::analysis::after;
use crate::support::{at_origin, built_in};

/// A build with debug assertions is too slow for the full number.
const SOUPS: u64 = if cfg!(debug_assertions) { 100 } else { 2000 };

/// Catagolue's codes for the two switch engines.
const BLOCK_LAYING: &str = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
const GLIDER_PRODUCING: &str = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326";

fn emitters(haul: &Haul) -> Vec<(&str, u64)> {
    let emitters = haul.objects().into_iter().filter(|it| it.apgcode.starts_with("yl"));
    emitters.map(|it| (&*it.apgcode, it.count)).collect()
}

fn searched(seed: &str, symmetry: &str, rule: &str, soups: Range<u64>) -> Haul {
    let mut search = Search::new(seed, symmetry.parse().unwrap(), &rule.parse().unwrap());
    assert!(search.run(soups, Budget::unlimited()));
    search.haul().clone()
}

#[test]
fn every_symmetry_gives_the_soup_that_lifelib_does() {
    // The cells of lifelib 2.5.6's soup 42, and the sum of (x + 32y)³ from its corner.
    let known = [
        ("k_test", "C1", 139, 4_094_876_354),
        ("k_test", "C2_1", 278, 63_595_998_180),
        ("k_test", "C2_2", 278, 68_600_638_141),
        ("l_test", "C2_2", 266, 60_904_320_067),
        ("k_test", "C2_4", 278, 71_175_496_095),
        ("k_test", "C4_1", 540, 131_847_655_500),
        ("k_test", "C4_4", 556, 151_513_080_444),
        ("k_test", "D2_+1", 269, 61_968_274_676),
        ("k_test", "D2_+2", 278, 70_546_474_756),
        ("k_test", "D2_x", 151, 4_995_762_244),
        ("k_test", "D4_+1", 524, 124_491_443_670),
        ("k_test", "D4_+2", 538, 128_440_514_207),
        ("k_test", "D4_+4", 556, 146_056_478_238),
        ("k_test", "D4_x1", 540, 131_619_939_660),
        ("k_test", "D4_x4", 556, 151_239_276_540),
        ("k_test", "D8_1", 568, 140_884_697_250),
        ("k_test", "D8_4", 604, 165_348_003_546),
        ("k_test", "D2_+1_gO1s0", 278, 78_730_544_196),
        ("k_test", "D2_+1_gO1s1", 278, 78_766_027_717),
        ("k_test", "D2_+1_gO1s2", 278, 78_801_722_528),
        ("k_test", "8x32", 139, 535_269_490),
        ("k_test", "4x64", 139, 115_249_874),
        ("k_test", "2x128", 139, 122_844_274),
        ("k_test", "1x256", 139, 587_925_554),
        ("k_test", "iC1", 556, 140_211_817_078),
        ("k_test", "iiD8_1", 9088, 151_604_077_071_744),
        ("k_test", "i8x32", 556, 19_628_313_590),
        ("k_test", "G2_2", 278, 68_600_638_141),
        ("k_test", "H4_+1", 524, 124_491_443_670),
    ];
    assert!(Symmetry::all().all(|symmetry| known.iter().any(|it| it.1 == symmetry.name())));
    for (seed, symmetry, population, sum) in known {
        let cells = at_origin(&soup(seed, 42, symmetry.parse().unwrap()));
        let cubes = cells.cells().map(|cell| (cell.x + 32 * cell.y).pow(3));
        assert_eq!((cells.population(), cubes.sum::<i64>()), (population, sum), "{symmetry}");
    }
}

fn assert_equals_exact_censuses(symmetry: &str, rule: &str, soups: u64) -> Haul {
    let haul = searched("k_exact", symmetry, rule, 0..soups);
    assert_is_sum_of_censuses(&haul, rule);
    haul
}

#[test]
fn strips_gutters_and_inflated_soups_are_counted_as_the_exact_census_counts_them() {
    for symmetry in ["1x256", "4x64", "D2_+1_gO1s0", "iC1"] {
        assert_eq!(assert_equals_exact_censuses(symmetry, "B3/S23", 12).soups(), 12);
    }
}

fn assert_is_sum_of_censuses(haul: &Haul, rule: &str) {
    let (symmetry, soups) = (haul.symmetry(), haul.soups());
    let take = |index| census(&soup("k_exact", index, symmetry), &rule.parse().unwrap());
    let censuses: Vec<_> = (0..soups).into_par_iter().map(|index| take(index).unwrap()).collect();

    let (mut objects, mut unsettled) = (BTreeMap::<_, (u64, Vec<u64>)>::new(), Vec::new());
    let mut lifespans = Vec::new();
    for (census, index) in censuses.iter().zip(0..) {
        let Some(generation) = census.settled_at().filter(|&it| it <= haul.budget().into()) else {
            unsettled.push(index);
            continue;
        };
        lifespans.push((generation as u64, index));
        for tally in census.tallies() {
            let (count, soups) = objects.entry(tally.identity().apgcode().unwrap()).or_default();
            *count += tally.count() as u64;
            soups.extend((soups.len() < 3).then_some(index));
        }
    }
    lifespans.sort_by_key(|&(generations, index)| (u64::MAX - generations, index));
    lifespans.truncate(5);

    let found = haul.objects().into_iter().map(|it| (&*it.apgcode, (it.count, it.soups.clone())));
    let longest = haul.longest().iter().map(|it| (it.generations, it.soup));
    assert_eq!(BTreeMap::from_iter(found), objects, "{rule} {symmetry}");
    assert_eq!(haul.unsettled(), unsettled, "{rule} {symmetry}");
    assert_eq!(Vec::from_iter(longest), lifespans, "{rule} {symmetry}");
}

#[test]
fn a_search_of_life_is_the_sum_of_the_exact_censuses() {
    let haul = assert_equals_exact_censuses("C1", "B3/S23", SOUPS);
    assert!(haul.objects().is_sorted_by(|a, b| a.count >= b.count));
}

#[test]
fn a_search_of_highlife_is_the_sum_of_the_exact_censuses() {
    assert_equals_exact_censuses("C1", "B36/S23", SOUPS);
}

#[test]
fn so_is_a_search_of_symmetric_soups_and_of_other_families() {
    for symmetry in ["C2_1", "D2_+1", "D4_+2", "D8_1"] {
        assert_equals_exact_censuses(symmetry, "B3/S23", SOUPS / 10);
    }
    let two_states = ["B3/S2-i34q", "B2-a/S12", "B2/S34H", "B36/S125", "B0124/S0123H"];
    let others =
        ["B3/S23/3", "23/36/4", "R2,C0,S6-9,B7-8", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15:T16,16"];
    let bounded =
        ["B3/S23:T40,40", "B3/S23:T33,0", "B3/S23:P40,30", "B3/S23:K30*,30", "23/36/4:T19,21"];
    for rule in [&two_states[..], &others, &bounded].concat() {
        assert_equals_exact_censuses("C1", rule, SOUPS / 40);
    }
}

#[test]
fn a_low_budget_leaves_the_sum_of_the_exact_censuses_that_settle_within_it() {
    for (rule, budget) in [("B3/S23", 200), ("B3/S23", 103), ("23/36/4", 41), ("B2-a/S12", 1)] {
        let mut search =
            Search::with_budget("k_exact", Symmetry::C1, &rule.parse().unwrap(), budget);
        search.run(0..SOUPS / 4, Budget::unlimited());
        assert_is_sum_of_censuses(search.haul(), rule);
    }
}

#[test]
fn antilife_leaves_what_life_does() {
    let [life, anti] = ["B3/S23", "B0123478/S01234678"].map(|it| searched("k_a", "C1", it, 0..200));
    assert_eq!((anti.objects(), anti.longest()), (life.objects(), life.longest()));
}

#[test]
fn a_switch_engine_is_counted_under_catagolues_code_and_its_trail_is_not() {
    let haul = searched("k_c", "C1", "B3/S23", 17_063..17_064);
    assert_eq!((haul.unsettled(), haul.longest()), (&[][..], &[][..]));
    assert_eq!(emitters(&haul), [(BLOCK_LAYING, 1)]);
    let blocks = haul.objects().into_iter().find(|it| it.apgcode == "xs4_33").unwrap();
    assert!(blocks.count < 100, "{}", blocks.count);

    let mut sooner = Search::with_budget("k_c", Symmetry::C1, &Rule::life(), 20_000);
    sooner.run(17_063..17_064, Budget::unlimited());
    assert_eq!(sooner.haul().objects(), haul.objects());
}

#[test]
fn each_emitter_of_a_symmetric_soup_is_counted() {
    let haul = searched("k_g", "D2_x", "B3/S23", 35_603..35_604);
    assert_eq!((emitters(&haul), haul.unsettled()), (vec![(GLIDER_PRODUCING, 2)], &[][..]));
}

#[test]
fn an_oscillator_beside_a_gun_is_no_part_of_it_or_of_its_code() {
    // Worked out from the gun's populations, by Catagolue's definition.
    let code = "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03";
    let beacon = built_in("beacon").moved_to((2, -6).into()).unwrap();
    let scene = Scene::new(built_in("gosper-glider-gun").union(&beacon));
    let formed = finish(async |cx| forming(&scene, code, Options::default(), cx).await);
    assert!(formed.unwrap().unwrap().cells.intersection(&beacon).is_empty());
}

#[test]
fn a_switch_engine_forms_early_and_its_specimen_runs_alone() {
    let scene = Scene::new(soup("k_c", 17_063, Symmetry::C1));
    let formed = finish(async |cx| forming(&scene, BLOCK_LAYING, Options::default(), cx).await);
    let formed = formed.unwrap().unwrap();
    let there = formed.cells.cropped(formed.area);
    assert!(formed.generation < 10_000 && formed.cells.population() < 300);
    assert!(there.difference(&after(&scene.pattern, &scene.rule, formed.generation)).is_empty());
    let alone = identify(&formed.cells, &scene.rule).unwrap();
    assert_eq!(alone.growth().map(|it| it.motion().period), Some(288));
}

#[test]
fn soups_that_explode_are_given_up() {
    assert_eq!(searched("k_a", "C1", "B2/S", 0..2).unsettled(), [0, 1]);
}

#[test]
fn giving_up_early_on_explosions_loses_no_soup_that_settles_or_grows_steadily() {
    for rule in ["B3/S12345", "B013568/S01", "3457/357/5", "345/2/4"] {
        // Any budget above the usual one leaves explosions to the exact census.
        let [early, late] = [GENERATIONS, GENERATIONS + 1].map(|budget| {
            let mut search = Search::with_budget("k", Symmetry::C1, &rule.parse().unwrap(), budget);
            search.run(6..6 + SOUPS.ilog10() as u64, Budget::unlimited());
            search.haul().clone()
        });
        assert_eq!((early.objects(), early.unsettled()), (late.objects(), late.unsettled()));
    }
}

#[test]
fn threads_and_interruptions_change_nothing() {
    let whole = searched("k_a", "C2_4", "B3/S23", 0..300);
    for threads in [1, 2, 8] {
        let mut search = Search::new("k_a", whole.symmetry(), &Rule::life());
        search.set_threads(threads);
        let (asked, mut stops) = (AtomicU32::new(0), 0);
        while !search.run(0..300, Budget::until(&|| asked.fetch_add(1, Relaxed) >= 70)) {
            assert!(search.haul().ranges().iter().eq([&(0..search.haul().soups())]));
            asked.store(0, Relaxed);
            stops += 1;
        }
        assert!(stops >= 3);
        assert_eq!(search.haul(), &whole);
    }
}

#[test]
fn parts_join_into_the_whole_in_any_order_and_through_json() {
    let part = |soups| Haul::from_json(searched("k_a", "C1", "Life", soups).to_json().as_bytes());
    let mut joined = part(200..300).unwrap();
    joined.merge(&part(0..50).unwrap()).unwrap();
    assert_eq!((joined.ranges(), joined.soups()), (&[0..50, 200..300][..], 150));

    let mut resumed = Search::new("k_a", Symmetry::C1, &Rule::life());
    resumed.resume(&joined).unwrap();
    resumed.run(0..300, Budget::unlimited());
    joined.merge(&part(50..200).unwrap()).unwrap();
    assert_eq!(joined, searched("k_a", "C1", "Life", 0..300));
    assert_eq!(resumed.haul(), &joined);
}

#[test]
fn parts_that_overlap_or_differ_are_refused_and_change_nothing() {
    let first = searched("k_a", "C1", "Life", 0..10);
    let refusal = |other: Haul| {
        let mut joined = first.clone();
        let error = joined.merge(&other).unwrap_err();
        assert_eq!(joined, first);
        error.to_string()
    };
    assert!(refusal(searched("k_a", "C1", "Life", 8..12)).contains("soups 8 to 9"));
    assert!(refusal(searched("k_b", "C1", "Life", 10..12)).contains("seed"));
    assert!(refusal(searched("k_a", "D8_1", "Life", 10..12)).contains("symmetry"));
    assert!(refusal(searched("k_a", "C1", "HighLife", 10..12)).contains("rule"));

    let json = first.to_json();
    for damaged in [&json[..90], "[]", &json.replacen("\"soups\":10", "\"soups\":11", 1)] {
        assert!(matches!(Haul::from_json(damaged.as_bytes()), Err(SearchError::Unreadable { .. })));
    }
}

#[test]
fn a_search_that_is_under_way_allocates_only_for_what_is_new() {
    let mut search = Search::new("k_a", Symmetry::C1, &Rule::life());
    search.set_threads(1);
    search.run(0..5000, Budget::unlimited());
    // Each call allocates a little, and so does each new shape of cluster. The soups do not.
    let mut fewest = |first: u64, soups: u64| {
        let run = |at: u64| {
            let soups = first + at * soups..first + (at + 1) * soups;
            allocation_counter::measure(|| _ = search.run(soups, Budget::unlimited())).count_total
        };
        (0..40).map(run).min()
    };
    assert_eq!(fewest(5000, 1), fewest(5040, 10));
}

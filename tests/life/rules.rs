//! Rules as text: every spelling, the canonical one, and those that are refused.

use proptest::prelude::*;
use vivarium::life::{Pattern, Rule, step};
use vivarium_engine::PRESETS;

use crate::reference::{MOORE, TwoState};
use crate::support::seeded;

/// Life as a MAP, from Golly's manual.
const LIFE_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn every_spelling_gives_the_canonical_rule() {
    let life = [
        "b3s23",
        "S23/B3",
        "s23b3",
        "23/3",
        "B3/S32",
        "B33/S223",
        " B3 / S23 ",
        "B3_S23",
        "B3 S23",
        "B3/23",
        "B3\\S23",
        "B3,S23",
        "B3-S23",
        "B3/S2,3",
        "\"B3/S23\"",
        "23/3/2",
        "B3/S23/C2",
        "B3/S23M",
        "B3/S23:P0,0",
        "B3/S23:T0",
        "Life",
        "LIFE",
        "Conway's Life",
        "Conway’s Game of Life",
        "B3aceijknqry/S2aceikn3",
        LIFE_MAP,
    ];
    let others = [
        ("3/23", "B23/S3"),
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("S23", "B/S23"),
        ("high life", "B36/S23"),
        ("Day and Night", "B3678/S34678"),
        ("Day_&_Night", "B3678/S34678"),
        ("2x2", "B36/S125"),
        ("Conway++", "B3/S234c"),
        ("013/2v", "B2/S013V"),
        ("b2s34h", "B2/S34H"),
        ("B2ceikn_S12", "B2-a/S12"),
        ("B2A2C/S", "B2ac/S"),
        ("B3-yqnc5ke/S234k", "B3-cnqy5ek/S234k"),
        ("B4-qrtwyz/S4-rtwyz", "B4aceijkn/S4-rtwyz"),
        ("b3s23:t31, 20", "B3/S23:T31,20"),
        ("HighLifeHistory:P25", "B36/S23History:P25,25"),
        ("B3/S23History", "LifeHistory"),
        ("lifesuper", "LifeSuper"),
        ("Life:T0,25", "B3/S23:T0,25"),
        ("B3/S23:P40x30", "B3/S23:P40,30"),
    ];
    for (text, canonical) in life.map(|text| (text, "B3/S23")).into_iter().chain(others) {
        assert_eq!(rule(text).to_string(), canonical, "{text}");
    }
    assert_eq!(rule(&format!("{LIFE_MAP}==")), Rule::life());
}

#[test]
fn rules_that_cannot_run_are_refused_with_the_rule_and_the_reason() {
    let refusals = [
        ("B0", &["1/02/3", "B03/S23History", "R2,C3,S1,B0-3"][..]),
        ("limit of 256", &["345/2/257"]),
        ("Larger than Life", &["R501,C0,M1,S34..58,B34..45,NM", "R2,C257,S1,B2", "R2,C0,S1,B2,NQ"]),
        ("even number", &["W111", "W256"]),
        ("16 numbers", &["M0,1,2", "M1,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"]),
        ("Hutton32", &["Hutton32", "modJvN-32"]),
        ("triangular", &["B4/S345L", "R2,C0,S4-7,B5-6,NL"]),
        ("alternates", &["B3/S23|B36/S23"]),
        ("twisted", &["R2,C0,S4-7,B5-6:K40*,20", "R2,C0,S4-7,B5-6:T30+7,20"]),
        (
            "grid such as",
            &[
                "B3/S23:T",
                "B3/S23:Q4,4",
                "B3/S23:P3,4,5",
                "B3/S23:P3000000000,1",
                "B3/S23:P-4,4",
                "B3/S23:S10,10",
            ],
        ),
        ("neighbours, but", &["B39/S23", "B5/S1V", "B2/S7H"]),
        ("arrangement", &["B2z/S23", "B3/S8c"]),
        ("all eight", &["B2a/S1V"]),
        ("base64", &["MAP", "MAPabc"]),
        (
            "unknown",
            &[
                "MossGarden",
                "cb22",
                "bs",
                "Life+",
                "23",
                "B3/B4",
                "B3/S23/4/5",
                "B3-/S23",
                "B3/S2-3",
                "B3/S23/1",
                "B3/S٣",
            ],
        ),
    ];
    for (reason, texts) in refusals {
        for text in texts {
            let message = text.parse::<Rule>().expect_err(text).to_string();
            assert!(message.contains(text) && message.contains(reason), "{text}: {message}");
        }
    }
}

#[test]
fn each_letter_stands_for_its_arrangements() {
    let moore = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    let hexagonal = ["", "", "omp", "omp", "omp"];
    // Every arrangement of neighbours, each round a cell of its own.
    let board = Pattern::from_cells((0..256).flat_map(|live| {
        let places = (0..8).filter(move |place| live >> place & 1 == 1);
        places.map(move |place| (5 * live + MOORE[place].0, MOORE[place].1))
    }));
    let board = board.unwrap();
    for (suffix, letters) in [("", &moore[..]), ("H", &hexagonal)] {
        for (count, letters) in letters.iter().enumerate() {
            for text in letters.chars().map(|letter| format!("B{count}{letter}/S{suffix}")) {
                let (next, expected) =
                    (step(&board, &rule(&text)).unwrap().0, TwoState::parse(&text));
                for x in (0..256).map(|live| 5 * live) {
                    let is_born = expected.lives(|(dx, dy)| board.contains((x + dx, dy).into()));
                    assert_eq!(next.contains((x, 0).into()), is_born, "{text} at {x}");
                }
            }
        }
    }
}

#[test]
fn every_family_has_a_canonical_spelling() {
    let bosco = "R5,C0,M1,S34..58,B34..45,NM";
    let spellings = [
        ("b0s8", "B0/S8"),
        ("B2/S345/C4", "345/2/4"),
        ("B2/S345/G4", "345/2/4"),
        ("S345/B2/4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("2-a_2ci_5", "2-a/2ci/5"),
        ("B2/S/3V", "/2/3V"),
        ("Brian's Brain", "/2/3"),
        ("r5b34t45s34t58", bosco),
        ("5,34,45,34,58", bosco),
        ("R5,C2,M1,S34..58,B34..45,NM", bosco),
        ("R2,C2,S4,5-7,9,B,NM", "R2,C0,S4-7,9,B"),
        ("R5,C0,S1,B2:T4,0", "R5,C0,S1,B2:T10,10"),
        ("w30:T100,0", "W30:T100,0"),
        ("Rule 110", "W110"),
        ("wireworld", "WireWorld"),
        ("JvN-29", "JvN29"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"),
        ("B3/S23History:T20", "LifeHistory:T20,20"),
        ("StateInvestigator", "LifeInvestigator"),
        ("Life:K10*+3,20", "B3/S23:K10*+1,20"),
        ("Life:K11*+1,20", "B3/S23:K11*,20"),
        ("Life:T30+37,20", "B3/S23:T30+7,20"),
        ("Life:c40,20", "B3/S23:C40,20"),
        ("Life:s30", "B3/S23:S30"),
    ];
    for (text, canonical) in spellings {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
    }
    let hexagonal = rule("B2o/S2m34H");
    assert!(hexagonal.to_string().starts_with("MAP"), "Golly has no hexagonal letters");
    assert_eq!(format!("{hexagonal:#}"), "B2o/S2m34H");
}

#[test]
fn presets_parse_by_name_and_are_spelled_canonically() {
    for preset in PRESETS {
        assert_eq!(format!("{:#}", rule(preset.name)), preset.rule);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_rule_survives_being_written_down(
        text in "(B(2-?[aceikn]{1,4})?(4-?[aqrtwyz]{1,7})?[1-8]?/S(5-?[ejkny]{1,3})?[0-8]{0,3}|B[1-4]{0,3}/S[0-4]{0,3}[VH]\
                 |MAP[A-Z]([A-Za-z0-9+/]{85}|[A-Za-z0-9+/]{21}|[A-Za-z0-9+/]{5}))(:[PT][0-9]{1,4},[0-9]{1,4})?",
    ) {
        prop_assert_eq!(rule(&rule(&text).to_string()), rule(&text));
    }

    #[test]
    fn any_text_is_a_rule_or_an_error(text in "[BSbsgcCMAPvVhH0-9/_:,TP+*ae é×-]{0,12}") {
        if let Ok(parsed) = text.parse::<Rule>() {
            prop_assert!(step(&Pattern::new(), &parsed).unwrap().0.is_empty());
            prop_assert_eq!(rule(&parsed.to_string()), parsed);
        }
    }
}

#[test]
fn each_engine_runs_what_the_manual_lists() {
    use vivarium::life::EngineKind::{self, Auto, HashLife, StreamLife, Tiles};
    let fast = [Auto, Tiles, HashLife, StreamLife];
    let classics = EngineKind::ALL.iter().filter(|kind| !fast.contains(kind));
    for (text, fast_ones, has_classics) in [
        ("B36/S23", 4, true),
        ("B3/S23:P20,20", 2, true),
        ("B3/S23:T20,20", 2, false),
        ("B3/S23:K20*,20", 2, false),
        ("B2-a/S12", 4, false),
        ("B2/S34H", 4, false),
        ("B0123478/S01234678", 4, false),
        ("B013568/S01", 2, false),
        ("345/2/4", 3, false),
        ("LifeHistory", 3, false),
        ("WireWorld", 3, false),
        ("Bosco's Rule", 2, false),
        ("Critters", 2, false),
    ] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(fast.map(|it| it.runs(&rule)), [0, 1, 2, 3].map(|at| at < fast_ones), "{text}");
        assert!(classics.clone().all(|it| it.runs(&rule) == has_classics), "{text}");
    }
}

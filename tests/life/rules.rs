//! Rules as text: every spelling, the canonical one, and those that are refused.

use proptest::prelude::*;
use vivarium::life::{PRESETS, Rule};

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
        "LifeHistory",
        "B3/S23History",
        "LifeSuper",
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
        ("HighLifeHistory:P25", "B36/S23:P25,25"),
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
        ("B0", &["B013568/S01", "b0s8", "8/0", "AntiLife", "MAPgAAAAA"][..]),
        (
            "Generations",
            &[
                "345/2/4",
                "/2/3",
                "B2/S345/C4",
                "B2/S345/G4",
                "g4b2s345",
                "B2/S/3V",
                "Brian's Brain",
            ],
        ),
        (
            "Larger than Life",
            &["R5,C0,M1,S34..58,B34..45,NM", "r5b34t45s34t58", "5,34,45,34,58", "Bugs"],
        ),
        ("Wolfram", &["W110", "w30:T100,0", "Rule 110"]),
        ("rule table", &["WireWorld", "Langtons-Loops"]),
        (
            "twisted",
            &["B3/S23:K40*,20", "B3/S23:C40,20", "B3/S23:S30", "B3/S23:T30+7,20", "Life:T30,20-1"],
        ),
        (
            "grid such as",
            &["B3/S23:T", "B3/S23:Q4,4", "B3/S23:P3,4,5", "B3/S23:P3000000000,1", "B3/S23:P-4,4"],
        ),
        ("neighbours, but", &["B39/S23", "B5/S1V", "B2/S7H"]),
        ("arrangement", &["B2z/S23", "B3/S8c"]),
        ("all eight", &["B2a/S1V", "B2o/S2m34H"]),
        ("base64", &["MAP", "MAPabc"]),
        (
            "unknown",
            &[
                "MossGarden",
                "cb2",
                "bs",
                "Life+",
                "23",
                "B3/B4",
                "B3/S23/4/5",
                "B3-/S23",
                "B3/S2-3",
                "B3/S23/1",
                "History",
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
fn the_letters_split_the_arrangements_of_each_count_between_them() {
    let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    for (count, letters) in (1..).zip(letters) {
        let rules: Vec<_> =
            letters.chars().map(|letter| rule(&format!("B{count}{letter}/S"))).collect();
        for window in 0u16..512 {
            let is_birth = window & 16 == 0 && window.count_ones() == count;
            assert_eq!(
                rules.iter().filter(|rule| rule.lives(window)).count(),
                usize::from(is_birth)
            );
        }
    }
}

#[test]
fn presets_parse_by_name_and_are_spelled_canonically() {
    for preset in PRESETS {
        assert_eq!(rule(preset.name).to_string(), preset.rule);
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
            prop_assert!(!parsed.lives(0));
            prop_assert_eq!(rule(&parsed.to_string()), parsed);
        }
    }
}

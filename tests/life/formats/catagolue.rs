//! What Catagolue's users paste: apgcodes, the names of rules, and addresses.

use vivarium::life::format::Reader;
use vivarium::life::search::soup;
use vivarium::life::{Pattern, Rule};

use super::{assert_refused, glider, open};

const SITE: &str = "https://catagolue.hatsya.com";

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn the_layers_of_an_apgcode_are_its_states() {
    let ship = Pattern::from_states([((0, 0), 2), ((0, 1), 2), ((1, 0), 1), ((1, 1), 1)]).unwrap();
    for text in ["xq1_03_3/g3b2s", &format!("{SITE}/object/xq1_03_3/g3b2s")] {
        let scene = open(text).scene;
        assert_eq!((&scene.pattern, scene.rule), (&ship, rule("/2/3")), "{text}");
    }
    let brain = rule("/2/3");
    assert_eq!(Reader::new().rule(&brain).read(b"xq1_03_3").unwrap().scene.pattern, ship);

    let row = |states: &[u8]| Pattern::from_states((0..).map(|x| (x, 0)).zip(states.to_vec()));
    // With five states, 2, 3 and 4 are written as 1010, 110 and 10.
    assert_eq!(Ok(open("xp2_1_0111_001_01/g5b2s").scene.pattern), row(&[1, 2, 3, 4]));
    assert_eq!(Ok(open("xp2_101_011/WireWorld").scene.pattern), row(&[1, 2, 3]));
}

#[test]
fn an_apgcode_whose_states_do_not_fit_is_refused() {
    assert_refused("xq1_03_3", "needs its rule");
    for code in ["xq1_3_3/g3b2s", "xq1_0_3_3/g3b2s", "xp2_1_0_1/WireWorld"] {
        assert_refused(code, "has states that the rule");
    }
    assert_refused("xq1_03_/g3b2s", "damaged");
    assert_refused(format!("xq1{}/g3b2s", "_1".repeat(20)), "damaged");
}

#[test]
fn a_hexadecimal_name_lists_the_counts_from_one_up() {
    for (name, usual) in [
        ("r2b0000c0s0001e0", "R2,C0,S6-9,B7-8"),
        ("R2B800001S000000Z", "R2,C0,S0,B1,24"),
        ("g4r3b0000000b0000s00000000000b", "R3,C4,S1-2,4,B17-18,20"),
        ("r2b0000c0s0001e0:T40,40", "R2,C0,S6-9,B7-8:T40,40"),
    ] {
        assert_eq!(rule(name), rule(usual), "{name}");
    }
    assert_refused("x = 1, y = 1, rule = r2bc0s1e0\no!", "6 hexadecimal digits");
}

#[test]
fn a_family_that_is_not_run_is_named() {
    for (name, family) in [
        ("b3s23f1k2l34", "BSFKL"),
        ("B3/S23/F1/K2/L34", "BSFKL"),
        ("b2s1d", "Deficient"),
        ("b2-as12dp", "Deficient"),
        ("b2s34d0-1-2", "Extended Generations"),
        ("b3s23fc", "Far Corners"),
        ("g3b3s23fe", "Far Edges"),
    ] {
        assert_refused(format!("xp2_7/{name}"), &format!("the {family} family"));
    }
}

#[test]
fn an_objects_address_opens_however_it_is_quoted() {
    for text in [
        format!("{SITE}/object/xq4_153/b36s23/"),
        format!("{SITE}/object?apgcode=xq4_153&rule=B36%2FS23"),
        format!("{SITE}/attribute/xq4_153/b36s23/D2_%2B1"),
        format!("{SITE}/textsamples/xq4_153/b36s23"),
        "It is xq4_153/b36s23.".to_owned(),
        format!("<{SITE}/object/xq4_153/b36s23>"),
        format!("[url]{SITE}/object/xq4_153/b36s23[/url]"),
        format!("See {SITE}/object/xq4_153/b36s23. It flies."),
    ] {
        let scene = open(&text).scene;
        let flipped = Pattern::from_cells(glider().cells().map(|cell| (cell.x, 2 - cell.y)));
        assert_eq!((Ok(scene.pattern), scene.rule), (flipped, rule("HighLife")), "{text}");
    }
}

#[test]
fn a_soups_address_opens_as_that_soup() {
    for (written, symmetry) in
        [("C1", "C1"), ("D2_%2B1", "D2_+1"), ("G1", "C1"), ("i8x32", "i8x32")]
    {
        let scene = open(format!("{SITE}/hashsoup/{written}/k_test42/b36s23")).scene;
        assert_eq!(scene.pattern, soup("k_test", 42, symmetry.parse().unwrap()), "{written}");
        assert_eq!(scene.rule, rule("HighLife"));
    }
    assert_refused(format!("{SITE}/hashsoup/D12/k_test42/b2s34h"), "symmetry \"D12\"");
    assert_refused(format!("{SITE}/hashsoup/iiiiiC1/k_test42/b3s23"), "symmetry \"iiiiiC1\"");
    assert_refused(format!("{SITE}/census/b3s23/C1"), "does not download");
}

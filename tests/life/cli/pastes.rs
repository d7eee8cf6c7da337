//! Commands that study a pattern whose script pastes cells later.

use super::Home;

fn scripted(script: &str) -> String {
    format!("#CXRLE Gen=3\nx = 2, y = 2\n2o$2o!\n#C [[ {script} ]]")
}

#[test]
fn census_identify_and_compare_make_later_pastes() {
    let home = Home::new();
    for when in ["5", "EVERY 2 1 5"] {
        let text = scripted(&format!("PASTET {when} PASTE 3o! 10 10"));
        assert_eq!(home.report("census -", &text).0["population"], "7");
        assert_eq!(home.report("identify -", &text).0["period"], 2);
        let race = home.report("compare - -g 9", &text).0;
        let lanes = race["engines"].as_array().unwrap();
        assert!(lanes.iter().all(|lane| lane["population"] == "7"), "{race}");
    }
}

#[test]
fn pastes_that_never_end_are_refused_unless_they_are_left_out() {
    let (home, text) = (Home::new(), scripted("PASTET EVERY 30 30 PASTE 3o! 10 10"));
    home.assert_fails("census -", &text, 1, "--no-pastes");
    home.assert_fails("identify -", &text, 1, "--no-pastes");
    assert_eq!(home.report("census - --no-pastes", &text).0["population"], "4");
}

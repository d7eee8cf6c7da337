//! `compare`.

use serde_json::{Value, json};
use vivarium::life::EngineKind;

use super::Home;

fn lane<'a>(report: &'a Value, engine: &str) -> &'a Value {
    report["engines"].as_array().unwrap().iter().find(|lane| lane["engine"] == engine).unwrap()
}

#[test]
fn every_engine_reaches_the_same_board() {
    let (report, said) =
        Home::new().report("compare - -g 40 --time-limit 600", "#CXRLE Gen=7\nbo$2bo$3o!");
    assert_eq!((&report["agree"], said.as_str()), (&json!(true), ""));
    for engine in EngineKind::ALL {
        let lane = lane(&report, engine.name());
        let found = ["generation", "population", "agrees", "stopped"].map(|key| lane[key].clone());
        assert_eq!(found, [json!("47"), json!("5"), json!(true), Value::Null], "{engine:?}");
    }
    // Each of a glider's five cells is checked with its eight neighbours.
    assert_eq!(lane(&report, "gridless")["cells_examined"], (40 * 5 * 9).to_string());
}

#[test]
fn the_table_has_a_row_for_each_engine_and_says_why_one_sat_out() {
    let output =
        Home::new().run("compare glider.rle -g 1,000 --rule Life:T20 --time-limit 600", "");
    let table = String::from_utf8(output.stdout).unwrap();
    let row = |engine| table.lines().find(|line| line.starts_with(engine)).unwrap();
    assert!(output.status.success() && table.lines().count() == 1 + EngineKind::ALL.len());
    assert!(row("tiles").contains(" 1,000 ") && row("tiles").ends_with("agrees"), "{table}");
    assert!(row("naive").ends_with("cannot run the rule B3/S23:T20,20"), "{table}");
}

#[test]
fn a_slow_engine_is_stopped_at_the_time_limit() {
    let (report, _) = Home::new().report("compare glider.rle -g 2^50 --time-limit 0.02", "");
    assert_eq!(lane(&report, "naive")["stopped"], "out of time");
}

#[test]
fn a_limit_that_stops_every_engine_is_a_failure() {
    let home = Home::new();
    let at_the_edge = format!("#CXRLE Pos={0},{0}\nbo$2bo$3o!", (1i64 << 62) - 10);
    let output = home.run("compare - -g 1000 --time-limit 600", &at_the_edge);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("coordinate limit"));
    home.assert_fails("compare - -g 2^127", "#CXRLE Gen=2^127\no!", 1, "2^128");
    home.assert_fails("compare glider.rle", "", 2, "--generations");
    home.assert_fails("compare glider.rle -g 1 --time-limit 0", "", 2, "above 0");
}

//! Lines of the 5S and glider databases.

use vivarium::life::format::Reader;

use super::{assert_refused, glider, open};

const SMALLEST: &str = "5, B36/S23, 1, 1, 4, bo$2bo$3o!";
const NAMED: &str = "Glider:A. Finder, 1970:B36/S23:B3678/S0235678:4/2:-1:-1:3:3:bo$2bo$3o!";

#[test]
fn a_line_opens_under_its_rule() {
    let ranged = "R2,C0,S6-9,14,B7-8";
    for (text, rule) in [
        (SMALLEST.to_owned(), "B36/S23"),
        (SMALLEST.replace(' ', ""), "B36/S23"),
        (SMALLEST.replace("B36/S23", ranged), ranged),
        (format!("# Diagonal ships\n{SMALLEST}\n"), "B36/S23"),
        (format!("A new record:\n[code]{SMALLEST}[/code]"), "B36/S23"),
        (format!("A new record:\n{NAMED}\nEnjoy."), "B36/S23"),
        (format!("::{ranged}:{ranged}:4:1:1:3:3:bo$2bo$3o!"), ranged),
    ] {
        let opened = open(&text);
        assert_eq!((opened.scene.pattern, opened.warnings), (glider(), vec![]), "{text}");
        assert_eq!(opened.scene.rule.to_string(), rule, "{text}");
    }
    let scene = open(NAMED).scene;
    assert_eq!([scene.name, scene.author], ["Glider", "A. Finder, 1970"]);
}

#[test]
fn each_line_of_a_database_is_a_pattern() {
    let file = format!("{SMALLEST}\r\n# Oscillators\r\n3, B3/S23, 0, 0, 2, 3o!\r\n{NAMED}\r\n");
    let names = Reader::new().pattern_names(file.as_bytes()).unwrap();
    assert_eq!(names, ["(1,1)c/4", "p2", "Glider"]);
    let second = Reader::new().pattern(1).read(file.as_bytes()).unwrap();
    assert_eq!(second.scene.pattern.population(), 3);
}

#[test]
fn a_damaged_line_is_refused() {
    assert_refused(&SMALLEST[..SMALLEST.len() - 4], "cut off");
    assert_refused(SMALLEST.replace("B36", "B39"), "line 1: the rule \"B39/S23\"");
    assert_refused(SMALLEST.replace("3o", "3B"), "no cell state 2");
}

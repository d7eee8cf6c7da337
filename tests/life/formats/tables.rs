//! Lists of coordinates and boards of 0s and 1s.

use vivarium::life::format::Format;
use vivarium::life::{Grid, Pattern, format};

use super::{assert_refused, cells, glider, open};

#[test]
fn all_of_these_are_the_same_list() {
    let texts = [
        "-3 1\n2 40\n",
        "-3\t1\n2\t40\n2\t40",
        "-3;1;\n\n2;40;\n;;",
        "\"-3\",\"1\"\n\"2\",\"40\"",
        "\"-3,1\"\n\"2,40\"",
        "−3.0, 1.0\n2, 4.0E+01",
        "-3,1;2,40",
        "-3,1 2,40",
        "-3 1, 2 40",
        "-3,1,2,40",
        "(-3, 1)\n(2, 40)",
        "(-3,1),(2,40)",
        "{{-3, 1}, {2, 40}}",
        "cells = {(-3, 1), (2, 40)}",
        "np.array([[-3  1]\n [ 2 40]])",
        "// cells\n[\n [\n  -3,\n  1\n ],\n [\"2\", \"40\"], // last\n]",
        "[\"-3,1\", \"2,40\"]",
        "[{\"y\": 1, \"x\": -3, \"age\": 7}, {\"x\": 2, \"y\": 40}, {\"x\": 0, \"y\": 0, \"alive\": false}]",
        "{\"x\": -3, \"y\": 1}\n{\"x\": 2, \"y\": 40}",
        "{\"-3,1\": 1, \"0,0\": false, \"5,5\": 0, \"2, 40\": {\"age\": [1, 2]}}",
        "{'(-3, 1)': True, '(2, 40)': True}",
        "{\"size\": [9, 9], \"tags\": [\"a\"], \"liveCells\": [[-3, 1], [2, 40]], \"x\": 5, \"y\": 5}",
        "Two cells, drawn today\n\n-3,1\n2,40",
        "[Sheet1]\nfirst,second\n-3,1\n2,40",
        "# Exported: 2023-02-15\nsep=;\nX;Y\n-3;1\n2;40",
        "Y (cells),Note,X (cells)\n-,,-\n1,\"a, b\",-3\n40,,2",
        ",row,col\n0,1,-3\n1,40,2",
        "# y x\n1 -3\n40 2",
        "x,y,alive\n-3,1,yes\n7,7,0\n2,40,TRUE",
        "| x | y |\n|---|---|\n| -3 | 1 |\n| 2 | 40 |",
        "Column Y,Column X\n1,-3\n40,2",
        "coordY,coordX,live neighbours\n1,-3,0\n40,2,3",
        "Live cells (row, col):\n(1, -3)\n(40, 2)",
        "# the y axis points down, and the x axis right\n-3,1\n2,40",
        "x,y,value\n-3,1,1\n7,7,0\n2,40,1",
        "{\"-3,1\": {\"alive\": true}, \"7,7\": {\n\"alive\": false}, \"2,40\": {}}",
        "{\"gridSize\": [9, 9], \"rule\": null, \"cells\": [[-3, 1], [2, 40]], \"metadata\": {}}",
        "(x, y)\n(-3, 1)\n(2, 40)",
        "x,y,note\n-3,1,\"one\ntwo\"\n2,40,",
        "note,x,y\n\"one\n5,6,7\",-3,1\n,2,40",
        "(3),1\n2,40",
        "x,y\n(3),1\n2,40",
    ];
    for text in texts {
        let opened = open(text);
        assert_eq!(opened.scene.pattern, cells([(-3, 1), (2, 40)]), "{text}");
        assert_eq!((opened.format, opened.warnings), (Format::List, vec![]), "{text}");
    }
}

#[test]
fn all_of_these_are_the_same_board() {
    let texts = [
        "0,1,0,0\n0,0,1,0\n1,1,1,0",
        "Glider\na;b;c;d\n0;1;0;0\n0;0;1;0\n1;1;1;0",
        "0 1 0 0\n\n0 0 1 0\n1.0 1 1 0",
        "row,col_1,col_2,col_3\n0,1,0,0\n0,0,1,0\n1,1,1,0",
        "0100\n0010\n1110",
        "[\"0100\", \"0010\", \"1110\"]",
        "[0 1 0 0; 0 0 1 0; 1 1 1 0]",
        "[[false,true,false,false],[false,false,true,false],[true,true,true,false]]",
        "{\"rows\": 3, \"columns\": 4, \"board\": [[0,1,0,0],[0,0,1,0],[1,1,1,0]]}",
    ];
    for text in texts {
        let opened = open(text);
        assert_eq!(opened.scene.pattern, glider().translated(-2, -1).unwrap(), "{text}");
        assert_eq!(opened.scene.rule.grid(), Grid::plane(4, 3), "{text}");
        assert!(opened.format == Format::Board && opened.alternative.is_none(), "{text}");
    }
}

#[test]
fn an_object_may_state_its_rule_and_name() {
    let scene =
        open(r#"{"name": "A \"b\"", "cells": [[5, 5]], "rule": "HighLife", "generation": 7}"#)
            .scene;
    assert_eq!(
        (scene.name.as_str(), scene.rule.to_string().as_str(), scene.generation),
        ("A \"b\"", "B36/S23", 7)
    );
}

#[test]
fn a_generation_may_be_written_as_a_float_unless_that_could_be_thousands() {
    let text = |generation| format!(r#"{{"cells": [[5, 5]], "generation": {generation}}}"#);
    assert_eq!(open(text("12.0")).scene.generation, 12);
    assert_refused(text("12.000"), "12.000");
    assert_refused(text("12.5"), "12.5");
}

#[test]
fn two_columns_of_0s_and_1s_offer_both_readings() {
    let text = "[[0,0],[1,1]]";
    let opened = open(text);
    let other = opened.alternative.unwrap();
    assert_eq!((opened.scene.pattern, opened.warnings.len()), (cells([(0, 0), (1, 1)]), 1));
    assert_eq!(
        (&other.scene.pattern, other.scene.rule.grid()),
        (&cells([(-1, 0), (0, 0)]), Grid::plane(2, 2))
    );

    let chosen = format::Reader::new().format(Format::Board).read(text.as_bytes()).unwrap();
    assert_eq!((chosen.scene, chosen.warnings), (other.scene, vec![]));
    assert_eq!(open("1,1\n1,1").format, Format::Board);
    assert!(open("x,y\n0,0\n1,1").alternative.is_none());
}

#[test]
fn empty_tables_are_empty_patterns() {
    for text in ["[]", "{}", "x,y\n", "{\"cells\": []}", "{\"1,1\": false}"] {
        assert_eq!(open(text).scene.pattern, Pattern::new(), "{text}");
    }
}

#[test]
fn a_damaged_first_row_is_not_dropped_in_silence() {
    let rows = ["NaN,4\n5,6", "#DIV/0!,4\n5,6", "#N/A;4\n5;6", "0,1,x\n0,0,1\n1,1,1", "01O0\n0010"];
    for text in rows.into_iter().chain(["about 0,1,0\n1,1,0\n1,0,0"]) {
        assert_refused(text, "line 1");
    }
    assert_refused("x,y\n#¡REF!,4\n5,6", "line 2: \"#¡REF!\"");
}

#[test]
fn damaged_tables_are_refused() {
    let cases = [
        ("1,2\n3", "line 2: expected one pair"),
        ("1,2,3\n4,5,6", "line 1: expected one pair"),
        ("1,2,3,4\n5,6,7,8", "line 1: expected one pair"),
        ("1,2\n3,n/a", "line 2: \"n/a\""),
        ("1,2\n#N/A,#N/A", "line 2: \"#N/A\""),
        ("x;y\n1,5;2,5", "line 2: \"1,5\""),
        ("x,y\n1,000,2", "line 2: expected one pair"),
        ("x,y\n1,2\n,3", "line 3: expected one pair"),
        ("[[1, 2], [null, 3]]", "\"null\""),
        ("[[1, 2], [3, 4]", "cut off"),
        ("[{\"x\": 1}]", "pair"),
        ("0,1,0\n0,1", "line 2: this row of 0s and 1s has a length of 2"),
        ("0,1,0\n0,2,0", "line 2: \"2\""),
        ("0,1,0\n0,,1,0", "line 2: a value is missing"),
        (",1,\n,,1\n1,,", "line 1: a value is missing"),
        ("1\t\t1\n\t1\t1", "line 1: a value is missing"),
        ("1,2\n9e30,0", "coordinate limit"),
        ("{\"name\": \"a package\", \"version\": \"1.0\"}", "not a pattern"),
        ("{\"a\": [[1, 2]], \"b\": [[3, 4]]}", "\"b\""),
        ("{\"rule\": \"Hutton32\", \"cells\": []}", "Hutton32"),
    ];
    for (text, reason) in cases {
        assert_refused(text, reason);
    }
}

#[test]
fn a_first_row_with_a_slip_for_its_separator_is_refused_by_name() {
    for (slip, header) in
        ["1x0", "1-0", "-1/0"].into_iter().flat_map(|it| [(it, ""), (it, "x,y\n")])
    {
        assert_refused(format!("{header}{slip}\n2,1\n0,2"), &format!("\"{slip}\""));
    }
    let sized = open("3x2\n0,1,0\n1,1,0");
    assert!(sized.scene.pattern.population() == 3 && sized.warnings[0].to_string().contains("3x2"));
}

#[test]
fn both_readings_take_a_script_out_of_the_comments() {
    let opened = open("#C Two cells [[ STOP 9 ]]\n0,1\n1,0\n");
    for scene in [opened.scene, opened.alternative.unwrap().scene] {
        assert_eq!((scene.description.as_str(), scene.script.stop_at), ("Two cells", Some(9)));
    }
}

#[test]
fn a_quoted_number_may_have_commas_between_its_thousands() {
    let far = super::cells([(1200, 5), (3, -1_000_000), (1200, 3400)]);
    let rows = "\"1,200\",5\n3,\"-1,000,000\"\n\"1,200\",\"3,400\"\n";
    for header in ["", "x,y\n"] {
        assert_eq!(open(format!("{header}{rows}")).scene.pattern, far, "{header}");
    }
    let pairs = super::cells([(1, 2), (1, 200), (3, 400)]);
    for text in [
        "\"1,200\"\n\"3,400\"\n\"1,2\"",
        "\"1,2\",\"1,200\",\"3,400\"",
        "[\"1,200\", \"3,400\", \"1,2\"]",
    ] {
        assert_eq!(open(text).scene.pattern, pairs, "{text}");
    }
    assert_refused("x;y\n1,200;5", "may be a decimal one");
    assert_refused("x,y\n\"1,20\",5", "\"1,20\" is not a whole number");
}

#[test]
fn pairs_may_follow_the_heading_of_life_105() {
    let scene = open("#Life 1.05\n#R 23/36\n#P 0 0\n1 0\n2 1\n0 2\n1 2\n2 2").scene;
    assert_eq!((scene.pattern, scene.rule.to_string()), (super::glider(), "B36/S23".into()));
    assert_refused("#Life 1.05\n#P 5 5\n1 0", "line 3");
}

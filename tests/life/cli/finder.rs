//! `find`, `parent`, `complete`, `catalysts` and `match`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use super::Home;

fn codes(report: &Value) -> BTreeSet<String> {
    let patterns = report["patterns"].as_array().unwrap().iter();
    patterns.map(|it| it["apgcode"].as_str().unwrap().to_owned()).collect()
}

fn text(home: &Home, arguments: &str) -> String {
    String::from_utf8(home.run(arguments, "").stdout).unwrap()
}

/// Solves DIMACS by trying values in order, and prints as solvers do.
fn solve(dimacs: &str) -> String {
    fn extend(clauses: &[Vec<i32>], model: &mut Vec<i32>, variables: i32) -> bool {
        let is_false =
            |literal: &i32| model.get(literal.unsigned_abs() as usize - 1) == Some(&-literal);
        if clauses.iter().any(|clause| clause.iter().all(is_false)) {
            return false;
        }
        let next = model.len() as i32 + 1;
        next > variables
            || [-next, next].into_iter().any(|literal| {
                model.push(literal);
                extend(clauses, model, variables) || model.pop().is_none()
            })
    }
    let numbers = |line: &str| {
        Vec::from_iter(line.split(' ').filter_map(|it| it.parse().ok()).filter(|&it| it != 0))
    };
    let mut lines = dimacs.lines().filter(|line| !line.starts_with('c')).map(numbers);
    let (heading, clauses, mut model) = (lines.next().unwrap(), Vec::from_iter(lines), Vec::new());
    assert_eq!(heading[1] as usize, clauses.len());
    match extend(&clauses, &mut model, heading[0]) {
        true => format!(
            "c done 1\ns SATISFIABLE\nv {} 0\n",
            Vec::from_iter(model.iter().map(i32::to_string)).join(" ")
        ),
        false => "s UNSATISFIABLE\n".into(),
    }
}

#[test]
fn find_tells_found_none_and_stopped_apart() {
    let home = Home::new();
    let (report, _) = home.report("find --size 5x5 --period 4 --move -1,1", "");
    assert_eq!((&report["outcome"], codes(&report)), (&json!("found"), ["xq4_153".into()].into()));
    let (seen, _) = home.report("identify -", report["patterns"][0]["rle"].as_str().unwrap());
    assert_eq!((&seen["dx"], &seen["dy"]), (&json!(-1), &json!(1)));
    assert_eq!(
        home.report("find --size 4x4 --period 3", "").0,
        json!({ "outcome": "none", "patterns": [] })
    );
    let stopped = home.report("find --size 30x30 --period 8 --move 0,1 --seconds 0", "").0;
    assert_eq!(stopped, json!({ "outcome": "stopped", "patterns": [] }));
    let (seen, _) =
        home.report("identify -", &text(&home, "find --size 9x9 --period 3 --symmetry c1"));
    assert_eq!(seen["period"], 3);
}

#[test]
fn parts_make_the_whole_and_a_saved_search_gives_the_next_each_time() {
    let (home, search) = (Home::new(), "find --size 5x5 --period 2");
    let all = codes(&home.report(&format!("{search} --all"), "").0);
    let parts = (1..=3)
        .flat_map(|part| codes(&home.report(&format!("{search} --all --part {part}/3"), "").0));
    assert!(all.contains("xp2_318c") && all == parts.collect());
    let next = || home.report(&format!("{search} --resume next.json"), "").0;
    let each = Vec::from_iter(all.iter().flat_map(|_| codes(&next())));
    assert_eq!(
        (each.len(), BTreeSet::from_iter(each), &next()["outcome"]),
        (all.len(), all, &json!("none"))
    );
    let saved = fs::read(home.path("next.json")).unwrap();
    home.assert_fails("find --size 5x6 --period 2 --resume next.json", "", 1, "another size");
    home.assert_fails(
        &format!("{search} --resume glider.rle"),
        "",
        1,
        "not the progress of a search",
    );
    assert_eq!(fs::read(home.path("next.json")).unwrap(), saved);
}

/// A saved search is a path through a tree. If a change to the search fails this, such files need a
/// new version, and old ones must start again from the root.
#[test]
fn searches_that_version_1_saved_halfway_find_the_rest() {
    let home = Home::new();
    for (name, search) in [
        ("cells", "--size 7x6 --period 2 --all"),
        ("rows", "--size 6x12 --period 5 --move 0,1 --rule B3/S2-i34q --all"),
    ] {
        let fixture = format!("{}/tests/fixtures/v1-find-{name}.json", env!("CARGO_MANIFEST_DIR"));
        fs::copy(fixture, home.path("saved.json")).unwrap();
        let resumed = home.report(&format!("find {search} --resume saved.json"), "").0;
        assert_eq!(codes(&resumed), codes(&home.report(&format!("find {search}"), "").0));
    }
}

#[test]
fn given_cells_are_read_as_people_type_them() {
    let home = Home::new();
    fs::write(
        home.path("cells.txt"),
        "\u{feff}! a toad\r\n????\r\n. O O O \r\nOOO.\r\n\r\n\r\n??O\r\n",
    )
    .unwrap();
    let (report, _) = home.report("find --size 4x4 --period 2 --cells cells.txt", "");
    assert_eq!(codes(&report), ["xp2_7e".into()].into());
    home.assert_fails(
        "find --size 3x4 --period 2 --cells cells.txt",
        "",
        1,
        "(3, 1) of generation 0 is outside",
    );
    fs::write(home.path("empty.txt"), "").unwrap();
    home.assert_fails("find --size 4x4 --period 2 --cells empty.txt", "", 1, "no cell");
    home.assert_fails("find --size 4x4 --period 2 --cells glider.rle", "", 1, "line 2 has 'x'");
}

#[test]
fn a_faulty_search_says_why() {
    let home = Home::new();
    home.assert_fails("find --size 9x9 --period 3 --move 0,2", "", 1, "at least 4 generations");
    home.assert_fails("find --size 9x9 --period 3 --rule WireWorld", "", 1, "two-state rule");
    home.assert_fails("find --size 999x9 --period 3", "", 1, "from 1 to 128");
    home.assert_fails("find --size 9 --period 3", "", 2, "such as 16x6");
    home.assert_fails("find --size 9x9 --period 3 --part 0/2", "", 2, "from 1/1");
    home.assert_fails("find --size 9x9 --period 3 --symmetry D3", "", 2, "D4X");
}

#[test]
fn another_solver_s_answer_to_the_dimacs_is_read_back_and_checked() {
    let home = Home::new();
    let model = solve(&text(&home, "find --size 3x3 --period 2 --dimacs"));
    assert_eq!(
        codes(&home.report("find --size 3x3 --period 2 --model -", &model).0),
        ["xp2_7".into()].into()
    );
    assert!(solve(&text(&home, "find --size 2x3 --period 2 --dimacs")).contains("UNSAT"));
    let model = solve(&text(&home, "parent glider.rle --margin 1 --dimacs"));
    let (parent, _) = home.report("parent glider.rle --margin 1 --model -", &model);
    let (child, _) = home.report("run - -g 1", parent["rle"].as_str().unwrap());
    assert_eq!(child["population"], "5");
    home.assert_fails("parent block --margin 1 --model -", &model, 1, "not a solution");
    home.assert_fails("parent block --model -", "s UNSATISFIABLE", 1, "no solution");
}

#[test]
fn a_parent_is_saved_and_never_over_its_input_or_where_there_is_none() {
    let home = Home::new();
    home.report("parent glider.rle -g 2 --few-cells -o parent.rle", "");
    let (child, glider) =
        (home.report("run parent.rle -g 2", "").0, home.report("run glider.rle", "").0);
    assert_eq!(
        (&child["bounds"], &child["population"]),
        (&glider["bounds"], &glider["population"])
    );
    home.assert_fails("parent glider.rle -o glider.rle", "", 1, "is the input");
    assert_eq!(home.report("parent - --margin 0", "x = 1, y = 1\no!").0["outcome"], "none");
    let dense = "parent - --seconds 0 -g 2";
    assert_eq!(
        home.report(dense, &text(&home, "soup --seed a --index 0 --size 40")).0["outcome"],
        "stopped"
    );
    let cross = "x = 3, y = 3\nbo$3o$bo!";
    assert_eq!(home.report("complete -", cross).0["outcome"], "impossible");
    home.assert_fails("complete - -o still.rle", cross, 1, "nothing was saved");
    assert_eq!(home.report("complete -", "x = 2, y = 2\n2o$o!").0["population"], "4");
}

#[test]
fn catalysts_lists_an_eater_with_rle_that_shows_it() {
    let home = Home::new();
    let (report, _) = home.report("catalysts glider.rle", "");
    assert_eq!(report["results"][0]["catalysts"], json!(["Eater 1"]));
    let (census, _) = home.report("census -", report["results"][0]["rle"].as_str().unwrap());
    assert_eq!(census["population"], "7");
    assert_eq!(home.report("catalysts glider.rle --with block", "").0["outcome"], "none");
}

#[test]
fn match_lists_copies_and_replaces_or_erases_them() {
    let home = Home::new();
    let (report, _) = home.report("match gosper-glider-gun --find block", "");
    assert_eq!(
        (&report["count"], &report["matches"][1]["transform"]),
        (&json!(2), &json!("identity"))
    );
    let population = |replacement| {
        home.report(
            &format!("match gosper-glider-gun --find block --replace {replacement} -o new.rle"),
            "",
        );
        home.report("run new.rle", "").0["population"].clone()
    };
    assert_eq!([population("nothing"), population("glider.rle")], ["28", "38"]);
    let small = "match - --find glider.rle --replace pulsar -o torus.rle";
    home.assert_fails(small, "x = 3, y = 3, rule = B3/S23:T6,6\nbo$2bo$3o!", 1, "past the edge");
    home.assert_fails("match block --find block -o new.rle", "", 1, "needs --replace");
}

#[test]
fn identify_gives_the_range_of_rules_and_a_random_one_that_works() {
    let home = Home::new();
    let (report, _) = home.report("identify glider.rle --random-rule 7", "");
    assert_eq!(report["rule_range"]["totalistic"], json!(["B3/S23", "B3678/S0235678"]));
    let rule = report["random_rule"].as_str().unwrap();
    assert!(
        rule != "B3/S23"
            && home.report(&format!("identify glider.rle --rule {rule}"), "").0["period"] == 4
    );
    assert_eq!(home.report("identify r-pentomino", "").0["rule_range"], Value::Null);
}

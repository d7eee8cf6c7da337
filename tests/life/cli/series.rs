//! `series`, `experiment`, and the soups of `soup --size`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::Home;

const BLINKER: &str = "#CXRLE Pos=0,0 Gen=7\n#N =A1, a blinker\nx = 3, y = 1\n3o!";

fn printed(home: &Home, arguments: &str, input: &str) -> String {
    let output = home.run(arguments, input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_series_starts_at_the_input_s_generation_and_ends_on_the_last() {
    assert_eq!(
        printed(&Home::new(), "series - -g 3 --step 2", BLINKER),
        "generation,population,births,deaths,x,y,width,height\n\
         7,3,,,0,0,3,1\n9,3,2,2,0,0,3,1\n10,3,2,2,1,-1,1,3\n"
    );
}

#[test]
fn several_patterns_are_named_and_share_the_columns_of_states() {
    let home = Home::new();
    fs::write(home.path("spark.rle"), "#CXRLE Pos=0,0\nx = 1, y = 1, rule = /2/3\nA!").unwrap();
    assert_eq!(
        printed(&home, "series - spark.rle -g 2", BLINKER),
        "generation,population,name,births,deaths,x,y,width,height,state_1,state_2\n\
         7,3,\"'=A1, a blinker\",,,0,0,3,1,3,0\n\
         8,3,\"'=A1, a blinker\",2,2,1,-1,1,3,3,0\n\
         9,3,\"'=A1, a blinker\",2,2,0,0,3,1,3,0\n\
         0,1,spark.rle,,,0,0,1,1,1,0\n1,1,spark.rle,0,0,0,0,1,1,0,1\n2,0,spark.rle,0,1,,,0,0,0,0\n"
    );
    let namesakes = printed(&home, "series glider glider.rle -g 0", "");
    assert!(namesakes.contains(",glider,") && namesakes.contains(",glider.rle,"));
}

#[test]
fn a_closed_pipe_ends_an_endless_series_quietly() {
    let home = Home::new();
    let mut child = Command::new(env!("CARGO_BIN_EXE_vivarium-cli"))
        .args(["series", "blinker", "glider", "-g", "1e30"])
        .env("VIVARIUM_HOME", home.path(""))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let third = BufReader::new(child.stdout.take().unwrap()).lines().nth(2).unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(third.starts_with("1,3,Blinker,2,2,"), "{third}");
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_limit_keeps_the_rows_before_it() {
    let at_the_edge = "#CXRLE Pos=0,4611686018427387904\nx = 3, y = 1\n3o!";
    let output = Home::new().run("series - -g 5", at_the_edge);
    let [rows, said] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!((output.status.code(), rows.lines().count()), (Some(1), 2));
    assert!(said.contains("stopped at generation 0"), "{said}");
}

#[test]
fn bad_input_prints_no_rows() {
    let home = Home::new();
    for (arguments, status, reason) in [
        ("series glider missing.rle -g 1", 1, "missing.rle: no such file"),
        ("series glider -g 5 --step 0", 2, "at least 1"),
        ("series glider", 2, "--generations"),
        ("experiment -g 10 --density 35", 2, "35%"),
        ("experiment -g 10 --size 5000", 1, "cells a side"),
        ("experiment -g 1e6", 1, "longer step"),
        ("experiment -g 10 --rule B9", 1, "B9"),
        ("experiment -g 9 --size 4096 --memory 1", 1, "1 MiB"),
        ("soup --seed a --index 0 --size 0", 1, "cells a side"),
        ("soup --seed a --index 0 --size 8 --symmetry D8_1", 2, "--symmetry"),
    ] {
        home.assert_fails(arguments, "", status, reason);
    }
}

#[test]
fn an_experiment_runs_the_soups_that_soup_writes_on_any_number_of_threads() {
    let (home, soups) = (Home::new(), "--seed class --size 40 --density 0.3 --rule HighLife");
    let [a, b] = [0, 1].map(|index| {
        let soup = printed(&home, &format!("soup {soups} --index {index}"), "");
        home.report("run - -g 50", &soup).0["population"].as_str().unwrap().parse::<f64>().unwrap()
    });
    let (mean, deviation) = ((a + b) / 2.0, (a - b).abs() / 2f64.sqrt());
    for threads in [1, 2] {
        let arguments = format!("experiment {soups} --soups 2 -g 50 --threads {threads}");
        let table = printed(&home, &arguments, "");
        assert!(table.starts_with("generation,mean,deviation,rule,density,soups\n0,"));
        assert!(table.ends_with(&format!("\n50,{mean:.3},{deviation:.3},B36/S23,0.3,2\n")));
    }
}

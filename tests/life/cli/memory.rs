//! `--memory` holds for the whole process: reading, running, analysing and writing.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use super::Home;

const MIB: u32 = 32;
/// For the program's own data, its threads' stacks and the allocator's spare room.
const MARGIN_MIB: u32 = 24;

/// A list of `count` copies of `shape`, far apart.
fn scattered(count: usize, shape: &[(i64, i64)]) -> String {
    let mut random = fastrand::Rng::with_seed(13);
    let mut list = String::new();
    for _ in 0..count {
        let (x, y) = (random.i64(0..1 << 24) << 8, random.i64(0..1 << 24) << 8);
        for (dx, dy) in shape {
            writeln!(list, "{},{}", x + dx, y + dy).unwrap();
        }
    }
    list
}

/// Runs a command where the system refuses any more memory, which would abort it. Gives its report,
/// or else checks that it named the limit.
fn confined(home: &Home, arguments: &str) -> Option<String> {
    let script = format!("ulimit -d {} && exec \"$@\"", (MIB + MARGIN_MIB) << 10);
    let output = Command::new("sh")
        .args(["-c", &script, "sh", env!("CARGO_BIN_EXE_vivarium-cli")])
        .args(format!("{arguments} --threads 1 --memory {MIB}").split(' '))
        .current_dir(home.path(""))
        .env("VIVARIUM_HOME", home.path(""))
        .output()
        .unwrap();
    if output.status.success() {
        return Some(String::from_utf8(output.stdout).unwrap());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{arguments}: {said}");
    assert!(said.contains(&format!("{MIB} MiB")), "{arguments}: {said}");
    None
}

#[test]
fn a_file_that_needs_more_than_the_limit_is_refused_within_it() {
    let home = Home::new();
    fs::write(home.path("cells.csv"), scattered(100_000, &[(0, 0)])).unwrap();
    assert_eq!(confined(&home, "run cells.csv"), None);
}

#[test]
fn every_command_answers_or_refuses_within_the_limit() {
    let home = Home::new();
    for count in [100, 2_000, 6_000, 25_000] {
        let blocks = scattered(count, &[(0, 0), (1, 0), (0, 1), (1, 1)]);
        fs::write(home.path("blocks.csv"), blocks).unwrap();
        for command in ["run -g 1000", "run -g 1 -o out.mc.gz", "identify", "census"] {
            let report = confined(&home, &format!("{command} blocks.csv"));
            assert!(report.is_some() || count > 100, "{command} refused a small board");
        }
        if let Some(report) = confined(&home, "run blocks.csv -g 1000 --json") {
            assert!(report.contains(&format!("\"population\":\"{}\"", 4 * count)), "{report}");
        }
    }
}

#[test]
fn a_rule_file_is_read_or_refused_within_the_limit() {
    let home = Home::new();
    let table = |states: u32, body: String| {
        format!("@RULE Big\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:none\n{body}")
    };
    let files = [
        (table(3, "1000000002\n".repeat(900_000)), false),
        (table(3, "\n".repeat(12 << 20)), false),
        (table(256, "var a={1,2,3,4,5,6,7,8,9}\n1,a,a,0,0,0,0,0,0,2\n".repeat(12_000)), false),
        (table(3, "1000000002\n".repeat(20_000)), true),
    ];
    for (file, fits) in files {
        fs::write(home.path("Big.rule"), &file).unwrap();
        fs::write(home.path("a.rle"), format!("x = 1, y = 1, rule = Big\nA!\n{file}")).unwrap();
        for input in ["a.rle", "glider.rle --rule Big"] {
            assert_eq!(confined(&home, &format!("run {input} -g 1")).is_some(), fits, "{input}");
        }
    }
}

#[test]
fn a_picture_is_drawn_or_refused_within_the_limit() {
    let home = Home::new();
    for output in ["a.png", "a.gif --frames 2"] {
        assert!(confined(&home, &format!("render tour-gun -o {output}")).is_some());
        let huge = "--area 0,0,4096,4096 --size 4096";
        assert_eq!(confined(&home, &format!("render tour-gun {huge} -o {output}")), None);
    }
}

#[test]
fn a_long_range_runs_or_is_refused_within_the_limit() {
    let home = Home::new();
    let spread = (0..6).map(|at| format!("{},512\n", 512 + 4096 * at));
    fs::write(home.path("cells.csv"), String::from_iter(spread)).unwrap();
    for (range, shape) in [(500, 'M'), (500, 'C'), (250, 'B'), (20, 'M')] {
        let rule = format!("R{range},C0,S0-9,B1,N{shape}");
        let report = confined(&home, &format!("run cells.csv --rule {rule} -g 3"));
        assert!(report.is_some() || range > 20);
    }
}

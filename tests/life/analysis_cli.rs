//! The `identify`, `census` and `render` subcommands, against their documented contract.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

fn cli(arguments: &[&str], input: &str) -> Output {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_vivarium-cli"));
    command.args(arguments).env("VIVARIUM_HOME", home.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn report(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn identify_reports_a_glider() {
    assert_eq!(
        report(&cli(&["identify", "-", "--json"], "x = 3, y = 3\nbo$2bo$3o!")),
        json!({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4",
            "apgcode": "xq4_153", "name": "Glider"})
    );
}

#[test]
fn census_reports_what_settled_and_says_when_it_gave_up() {
    let ash = report(&cli(&["census", "R-pentomino", "--json"], ""));
    assert_eq!((&ash["settled_at"], &ash["population"]), (&json!("1103"), &json!("116")));
    let blocks = json!({"apgcode": "xs4_33", "name": "Block", "kind": "still-life", "count": 8});
    assert_eq!(ash["objects"][0], blocks);

    let gun = cli(&["census", "gosper-glider-gun", "--budget", "1e3", "--json"], "");
    assert_eq!(report(&gun)["settled_at"], Value::Null);
    assert!(String::from_utf8_lossy(&gun.stderr).contains("gave up at generation 1000"));
}

#[test]
fn render_writes_what_the_name_asks_for_or_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let render = |name: &str, options: &[&str]| {
        let path = folder.path().join(name);
        let arguments = [&["render", "pulsar", "-o", path.to_str().unwrap()], options].concat();
        (cli(&arguments, "").status.code(), std::fs::read(path).unwrap_or_default())
    };
    assert!(render("a.png", &["--area", "-5,-5,30,30"]).1.starts_with(b"\x89PNG"));
    let (status, gif) = render("a.GIF", &["--background", "#ffffff"]);
    assert_eq!((status, gif::Decoder::new(&gif[..]).unwrap().into_iter().count()), (Some(0), 3));
    assert_eq!(render("b.jpg", &[]), (Some(2), vec![]));
    assert_eq!(render("b.png", &["--size", "100000"]), (Some(1), vec![]));
}

//! `search`, `merge` and `soup`.

use std::fs;

use serde_json::json;

use super::Home;

#[test]
fn a_find_is_in_the_soup_that_the_search_names() {
    let home = Home::new();
    let (haul, said) =
        home.report("search --seed k_x --soups 200 --symmetry D2_+1 --rule HighLife", "");
    assert_eq!(said, "");
    assert_eq!([&haul["seed"], &haul["symmetry"], &haul["rule"]], ["k_x", "D2_+1", "B36/S23"]);
    assert_eq!(haul["soups"], 200);
    assert!(haul["objects"].as_array().unwrap().iter().any(|find| find["name"] == "Block"));

    let rarest = haul["objects"].as_array().unwrap().last().unwrap();
    let soup = format!(
        "soup --seed k_x --index {} --symmetry D2_+1 --rule HighLife -o a.rle",
        rarest["soups"][0]
    );
    assert!(home.run(&soup, "").status.success());
    let (ash, _) = home.report("census a.rle", "");
    assert!(ash["objects"].as_array().unwrap().iter().any(|it| it["apgcode"] == rarest["apgcode"]));
}

#[test]
fn merge_joins_parts_however_they_were_saved_and_refuses_the_rest() {
    let home = Home::new();
    let search = |options: &str| home.report(&format!("search --seed {options}"), "").0;
    let second = format!("\u{feff}{:#}\r\n", search("k_x --from 40 --soups 60"));
    fs::write(home.path("a.json"), search("k_x --soups 40").to_string()).unwrap();
    fs::write(
        home.path("b.json"),
        Vec::from_iter(second.encode_utf16().flat_map(u16::to_le_bytes)),
    )
    .unwrap();
    fs::write(home.path("c.json"), search("k_y --soups 1").to_string()).unwrap();
    assert_eq!(home.report("merge b.json a.json", "").0, search("k_x --soups 100 --threads 1"));
    home.assert_fails("merge a.json b.json a.json", "", 1, "soups 0 to 39 would be counted twice");
    home.assert_fails("merge a.json c.json", "", 1, "the seed is k_x in one and k_y in the other");
    home.assert_fails("merge glider.rle", "", 1, "glider.rle: this is not the JSON of a search");
    home.assert_fails("search --seed k_x --soups 1 --symmetry C3", "", 2, "D8_4");
}

#[test]
fn resume_goes_on_from_its_file_and_never_overwrites_another() {
    let home = Home::new();
    home.report("search --seed k_x --soups 30 --resume kept.json", "");
    let (resumed, _) = home.report("search --seed k_x --soups 80 --resume kept.json", "");
    assert_eq!(resumed, home.report("search --seed k_x --soups 80", "").0);
    assert_eq!(resumed["ranges"], json!([{"from": 0, "soups": 80}]));
    home.assert_fails(
        "search --seed k_y --soups 1 --resume kept.json",
        "",
        1,
        "different searches",
    );
    home.assert_fails("search --seed k_y --soups 1 --resume glider.rle", "", 1, "not the JSON");
    assert_eq!(home.report("merge kept.json", "").0, resumed);
    assert_eq!(fs::read_to_string(home.path("glider.rle")).unwrap(), super::GLIDER);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_keeps_the_results_so_far() {
    use std::process::Command;

    let home = Home::new();
    let child = endless_search(&home, "env");
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(output.stdout, fs::read(home.path("kept.json")).unwrap());
    let kept: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(kept, home.report(&format!("search --seed k_x --soups {}", kept["soups"]), "").0);
}

/// A search that has started the thread that handles signals, and so holds its file.
#[cfg(target_os = "linux")]
fn endless_search(home: &Home, launcher: &str) -> std::process::Child {
    use std::process::{Command, Stdio};

    let mut search = Command::new(launcher);
    search.arg(env!("CARGO_BIN_EXE_vivarium-cli"));
    search.args("search --seed k_x --soups 1e12 --json --resume kept.json".split(' '));
    search.current_dir(home.path("")).env("VIVARIUM_HOME", home.path(""));
    let mut child = search.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    child
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_under_nohup_outlives_a_hang_up() {
    let home = Home::new();
    let mut search = endless_search(&home, "nohup");
    let pause = || std::thread::sleep(std::time::Duration::from_millis(500));
    pause();
    let hang_up = format!("kill -HUP {}", search.id());
    std::process::Command::new("sh").args(["-c", &hang_up]).status().unwrap();
    pause();
    let ending = search.try_wait().unwrap();
    search.kill().and_then(|()| search.wait()).ok();
    assert_eq!((ending, home.path("kept.json").exists()), (None, false));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_in_use_is_refused_to_a_second_search_until_the_first_is_gone() {
    let home = Home::new();
    let (mut first, second) =
        (endless_search(&home, "env"), "search --seed k_x --soups 5 --resume ./kept.json");
    let refused = home.run(second, "");
    first.kill().and_then(|()| first.wait()).unwrap();
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("another search is using"));
    assert_eq!(home.report(second, "").0["soups"], 5);
    assert!(!home.path(".kept.json.lock").exists());
}

#[test]
fn a_rule_file_with_other_transitions_is_another_search() {
    let home = Home::new();
    let write = |transitions: &str| {
        let heading = "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute";
        fs::write(home.path("Mine.rule"), format!("{heading}\n{transitions}\n")).unwrap();
    };
    let search = |soups| format!("search --seed k_x --rule Mine --rules . --soups {soups}");
    write("1,0,0,0,0,0");
    home.report(&search("2 --resume a.json"), "");
    write("# Lone cells die.\n1,0,0,0,0,0\n@COLORS\n1 255 0 0");
    let (kept, _) = home.report(&search("3 --resume a.json"), "");

    write("1,1,1,1,1,0");
    home.assert_fails(&search("4 --resume a.json"), "", 1, "other transitions");
    home.report(&search("1 --from 3 --resume b.json"), "");
    home.assert_fails("merge a.json b.json", "", 1, "other transitions");
    assert_eq!(home.report("merge a.json", "").0, kept);

    let mut unchecked = kept;
    unchecked.as_object_mut().unwrap().remove("rule_checksum").unwrap();
    fs::write(home.path("c.json"), unchecked.to_string()).unwrap();
    assert_eq!(home.report("merge c.json", "").0, unchecked);
}

#[test]
fn a_switch_engine_is_a_find_with_a_name() {
    let (haul, _) = Home::new().report("search --seed k_c --from 17063 --soups 1", "");
    let names = haul["objects"].as_array().unwrap().iter().map(|find| &find["name"]);
    assert_eq!(names.filter(|&name| name == "Block-laying switch engine").count(), 1);
    assert_eq!(haul["unsettled"], json!([]));
}

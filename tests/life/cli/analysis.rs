//! `identify`, `census` and `render`.

use serde_json::{Value, json};

use super::Home;

#[test]
fn identify_reports_a_glider() {
    assert_eq!(
        Home::new().report("identify glider.rle", "").0,
        json!({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4",
            "apgcode": "xq4_153", "name": "Glider", "discoverer": "Richard K. Guy", "year": 1970,
            "heat": 4.0, "volatility": null, "rule_range": {
                "totalistic": ["B3/S23", "B3678/S0235678"],
                "isotropic": ["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"],
            },
            "growth": null, "becomes": null})
    );
}

#[test]
fn identify_reports_a_gun_as_unsettled_with_its_growth() {
    let (gun, _) = Home::new().report("identify gosper-glider-gun", "");
    let makes = json!([{"apgcode": "xq4_153", "name": "Glider", "count": 1}]);
    assert_eq!((&gun["kind"], &gun["period"]), (&json!("unsettled"), &Value::Null));
    assert_eq!(
        gun["growth"],
        json!({"kind": "gun", "period": 30, "dx": 0, "dy": 0, "makes": makes})
    );
}

#[test]
fn a_saved_scene_names_its_object() {
    let home = Home::new();
    std::fs::create_dir(home.path("scenes")).unwrap();
    std::fs::write(home.path("scenes/twins.rle"), "#N Twins\nx = 13, y = 2\n2o9b2o$2o9b2o!")
        .unwrap();
    assert_eq!(home.report("identify xs8_33y533", "").0["name"], "Twins");
}

#[test]
fn census_reports_what_settled_and_says_when_it_gave_up() {
    let home = Home::new();
    let (ash, _) = home.report("census R-pentomino", "");
    assert_eq!((&ash["settled_at"], &ash["population"]), (&json!("1103"), &json!("116")));
    let blocks = json!({"apgcode": "xs4_33", "name": "Block", "kind": "still-life", "count": 8});
    assert_eq!(ash["objects"][0], blocks);

    let (gun, said) = home.report("census gosper-glider-gun --budget 1e3", "");
    assert_eq!((&gun["settled_at"], &gun["objects"]), (&Value::Null, &json!([])));
    assert_eq!(
        (&ash["so_far"], &gun["so_far"]["objects"][0]["name"]),
        (&Value::Null, &json!("Glider"))
    );
    assert!(said.contains("gave up at generation 1000"), "{said}");
}

#[test]
fn render_writes_what_the_name_asks_for_or_nothing() {
    let home = Home::new();
    let render = |name: &str, options: &str| {
        let status = home.run(&format!("render pulsar -o {name} {options}"), "").status;
        (status.code(), std::fs::read(home.path(name)).unwrap_or_default())
    };
    assert!(render("a.png", "--area -5,-5,30,30").1.starts_with(b"\x89PNG"));
    let (status, gif) = render("a.GIF", "--background #ffffff");
    assert_eq!((status, gif::Decoder::new(&gif[..]).unwrap().into_iter().count()), (Some(0), 3));
    assert_eq!(render("b.jpg", "--size 100"), (Some(2), vec![]));
    assert_eq!(render("b.png", "--size 100000"), (Some(1), vec![]));
}

#[test]
fn identify_says_when_a_cropped_board_stops_a_pattern_from_repeating() {
    let home = Home::new();
    let (glider, said) = home.report("identify -", "0,1,0\n0,0,1\n1,1,1");
    assert_eq!(glider["kind"], "unsettled");
    assert!(said.contains("dead edges") && said.contains("--rule B3/S23"), "{said}");
    let (_, said) = home.report("identify -", "0,1,1\n1,1,0\n0,1,0");
    assert!(!said.contains("dead edges"), "{said}");
}

#[test]
fn render_draws_annotations_unless_it_is_told_not_to() {
    let home = Home::new();
    let bare = "(version: 1, cells: Rle(x: 0, y: 0, rows: \"bo$2bo$3o!\"))";
    for name in ["a.png", "a.gif"] {
        let render = |input: &str, text: &str| {
            assert!(home.run(&format!("render {input} -o {name}"), text).status.success());
            std::fs::read(home.path(name)).unwrap()
        };
        assert!(render("tour-glider --no-annotations", "") == render("-", bare));
        assert!(render("tour-glider", "") != render("-", bare));
    }
}

#[test]
fn identify_says_what_a_pattern_becomes() {
    let (home, seed) = (Home::new(), "x = 3, y = 2\n2o$obo!");
    let becomes = |input: &str, text: &str| {
        home.report(&format!("identify {input}"), text).0["becomes"].clone()
    };
    assert_eq!(becomes("-", seed), json!({"kind": "still-life", "period": 1, "generation": "2"}));
    assert_eq!(becomes("-", &format!("#CXRLE Gen=40\n{seed}"))["generation"], "42");
    assert_eq!(
        becomes("diehard", ""),
        json!({"kind": "empty", "period": null, "generation": "130"})
    );
    assert_eq!(becomes("gosper-glider-gun", ""), Value::Null);
    let text = String::from_utf8(home.run("identify -", seed).stdout).unwrap();
    assert!(text.contains("Block at generation 2") && !text.contains("gave up"), "{text}");
}

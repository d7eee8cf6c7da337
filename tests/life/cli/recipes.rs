//! `recipes`.

use serde_json::json;

use super::Home;

fn text(arguments: &str) -> String {
    let output = Home::new().run(arguments, "");
    assert!(output.status.success(), "{arguments}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_recipe_is_rle_of_gliders_that_leaves_the_object() {
    let home = Home::new();
    let (report, _) = home.report("recipes pulsar --no-collisions", "");
    let recipe = &report["recipes"][0];
    assert_eq!((&recipe["gliders"], &recipe["escaping_gliders"]), (&json!(3), &json!(0)));
    assert_eq!(report.get("collisions"), None);
    let rle = recipe["rle"].as_str().unwrap();
    let (census, _) = home.report("census -", rle);
    let [object] = &census["objects"].as_array().unwrap()[..] else { panic!("{census}") };
    assert_eq!((&object["name"], &object["count"]), (&json!("Pulsar"), &json!(1)));

    let text = text("recipes pulsar");
    assert!(
        text.starts_with("Recipes: 1\n\n3 gliders make it in ") && text.ends_with(rle),
        "{text}"
    );
}

#[test]
fn json_still_has_the_collisions_and_the_first_is_clean_and_starts_from_another_object() {
    let (report, _) = Home::new().report("recipes loaf", "");
    let first = &report["collisions"][0];
    assert_eq!(first["left"], json!([{"apgcode": "xs7_2596", "name": "Loaf", "count": 1}]));
    assert!(first["escaping"] == json!([]) && first["target"] != "Loaf");
    assert_eq!((&report["rule"], &report["recipes"][0]["gliders"]), (&json!("B3/S23"), &json!(2)));
}

#[test]
fn collisions_are_listed_on_request_and_where_there_is_no_recipe() {
    assert!(text("recipes pond --collisions").contains("!\n\nCollisions: "));
    assert_eq!(text("recipes copperhead"), "Recipes: 0\n\nCollisions: 0\n");
    assert!(text("recipes pond --ship glider").starts_with("Collisions: "));
    assert!(text("recipes block --rule B3/S238").starts_with("Collisions: "));
    assert_eq!(text("recipes block --rule B3/S238 --no-collisions"), "Recipes: 0\n");
}

#[test]
fn what_cannot_be_asked_says_why() {
    let home = Home::new();
    home.assert_fails("recipes acorn", "", 1, "still life, oscillator or spaceship");
    home.assert_fails("recipes pond --no-collisions --ship lwss", "", 2, "cannot be used with");
}

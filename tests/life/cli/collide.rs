//! `collide`.

use super::Home;

#[test]
fn collide_lists_the_lane_that_an_eater_survives_with_rle_that_shows_it() {
    let home = Home::new();
    let (report, _) =
        home.report("collide eater-1 --direction SE --survives --ship glider.rle", "");
    let [collision] = &report["collisions"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!((&collision["direction"], &collision["generations"]), (&"SE".into(), &4.into()));
    let (census, _) = home.report("census -", collision["rle"].as_str().unwrap());
    assert_eq!(
        (&census["objects"][0]["name"], &census["population"]),
        (&"Eater 1".into(), &"7".into())
    );
}

#[test]
fn the_filters_keep_what_vanishes_or_makes_an_object() {
    let home = Home::new();
    let count = |arguments| home.report(arguments, "").0["collisions"].as_array().unwrap().len();
    assert_eq!(count("collide block --direction ne --vanishes"), 6);
    assert_eq!(count("collide block --direction ne --makes xs6_696"), 2);
}

#[test]
fn a_search_that_cannot_be_made_says_why() {
    let home = Home::new();
    home.assert_fails("collide acorn", "", 1, "repeat as a whole");
    home.assert_fails("collide block --ship block", "", 1, "spaceship");
    home.assert_fails("collide block --direction n", "", 1, "flies only NE, SE, SW, NW");
    home.assert_fails("collide block --rule B/S012345678", "", 1, "add --ship");
}

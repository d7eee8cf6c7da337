//! Rule files that the player opens, pastes and keeps.

use std::sync::Arc;

use bevy_egui::egui::{PointerButton, pos2};
use vivarium::game::core::{Settings, Share, Transport, View, Workspace};
use vivarium::game::features::cells::Sprites;
use vivarium::game::features::files::ReadPattern;
use vivarium::game::features::rules::RULES_TAB;
use vivarium::game::platform::PlatformEvent;
use vivarium::life::Cell;

use crate::support::{blank, blank_in, copied_by, deliver, paste, show_tab};
use crate::windowless::Game;

/// A cell lights the four beside it, and goes out in two steps.
const EMBER: &str = "@RULE Ember\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n\
    var a={0,1,2}\nvar b={a}\nvar c={a}\nvar d={a}\n0,1,0,0,0,1\n1,a,b,c,d,2\n2,a,b,c,d,0\n";
const SPARK: &str = "x = 1, y = 1, rule = Ember\nA!";

fn open(game: &mut Game, name: &str, text: &str) {
    game.act(ReadPattern { name: name.into(), bytes: text.into(), stamp: false });
    game.wait_for_work();
    game.frames(3);
}

fn assert_spark_spreads(game: &mut Game) {
    let Cell { x, y } = game.cells().bounds().unwrap().top_left();
    game.act(Transport::GoTo(1));
    let cells = game.cells();
    assert_eq!(
        (cells.population(), cells.state((x, y).into()), cells.state((x + 1, y).into())),
        (5, 2, 1)
    );
}

#[test]
fn a_pattern_names_its_missing_rule_and_opens_once_the_file_is_given() {
    let mut game = blank();
    open(&mut game, "spark.rle", SPARK);
    assert!(game.shows("Ember") && game.shows("Open its rule file") && game.cells().is_empty());
    open(&mut game, "Ember.rule", EMBER);
    assert_spark_spreads(&mut game);
}

#[test]
fn a_pasted_rule_is_among_the_player_s_own_at_the_next_launch() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    paste(&mut game, EMBER);
    game.wait_for_work();
    game.quit();

    let mut game = blank_in(&storage);
    show_tab(&mut game, RULES_TAB);
    game.click("Your own");
    game.click("Ember");
    assert_eq!(game.get::<Workspace>().rule().to_string(), "Ember");
    open(&mut game, "spark.rle", SPARK);
    assert_spark_spreads(&mut game);
}

#[test]
fn a_link_takes_its_rule_to_a_player_who_lacks_it() {
    let mut game = blank();
    open(&mut game, "spark.rle", &format!("{SPARK}\n{EMBER}"));
    let link = copied_by(&mut game, Share::CopyLink);
    let mut guest = blank();
    paste(&mut guest, &link);
    assert_spark_spreads(&mut guest);
}

#[test]
fn a_bad_rule_file_gets_its_line_and_is_not_kept() {
    let mut game = blank();
    open(&mut game, "Ember.rule", &EMBER.replace("0,1,0,0,0,1", "0,1,0,0,0,7"));
    assert!(game.shows("ine 10"));
    show_tab(&mut game, RULES_TAB);
    game.click("Your own");
    assert!(!game.shows_exactly("Ember"));
}

#[test]
fn a_file_that_replaces_a_rule_says_so_and_can_be_removed_and_brought_back() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    open(&mut game, "mine.rule", &EMBER.replace("Ember", "WireWorld"));
    assert!(game.shows("takes the place of the rule WireWorld"));
    show_tab(&mut game, RULES_TAB);
    game.click("Your own");
    let states = |game: &mut Game| {
        open(game, "wire.rle", "x = 1, y = 1, rule = WireWorld\nA!");
        game.get::<Workspace>().rule().states()
    };
    let remove = |game: &mut Game| {
        let bin = pos2(game.get::<View>().window.right() - 40.0, game.find("3 states").y - 14.0);
        game.drag(PointerButton::Primary, &[bin]);
        game.frames(3);
    };
    remove(&mut game);
    game.click("Undo");
    assert_eq!(states(&mut game), 3);
    remove(&mut game);
    assert_eq!(states(&mut game), 4);
    game.quit();
    assert_eq!(states(&mut blank_in(&storage)), 4);
}

#[test]
fn a_rule_that_came_inside_a_link_is_known_to_the_next_pattern() {
    let mut author = blank();
    open(&mut author, "Ember.rule", EMBER);
    open(&mut author, "spark.rle", SPARK);
    let mut game = blank();
    paste(&mut game, &copied_by(&mut author, Share::CopyLink));
    game.command("clear");
    open(&mut game, "spark.rle", SPARK);
    assert_spark_spreads(&mut game);
}

#[test]
fn a_rule_file_that_is_dropped_with_its_pattern_is_used_by_it() {
    let file = |(name, text): (&str, &str)| PlatformEvent::File {
        name: name.into(),
        bytes: text.into(),
        path: None,
    };
    let mut game = blank();
    let files = [("spark.rle", SPARK), ("Ember.rule", EMBER)].map(file);
    deliver(&mut game, PlatformEvent::Several(files.into()));
    assert_spark_spreads(&mut game);
}

#[test]
fn close_up_a_cell_is_drawn_as_its_icon_unless_the_look_is_plain() {
    let mut game = blank();
    let row = format!("\"AB{}\"\n", ".".repeat(5));
    let icons =
        format!("@ICONS\nXPM\n\"7 7 2 1\"\n\"A c #FF0000\"\n\"B c #00FF00\"\n{}", row.repeat(7));
    open(&mut game, "spark.rle", &format!("{SPARK}\n{EMBER}{icons}"));
    game.frames(60);
    assert_eq!(game.get::<Sprites>().list.len(), 1 + 2, "the grid, and a sprite for each colour");
    game.get_mut::<Settings>().effects = false;
    game.frames(2);
    assert_eq!(game.get::<Sprites>().list.len(), 1 + 1);
}

//! The field guide, the hunt and replays.

use std::sync::Arc;

use bevy::prelude::Messages;
use bevy_egui::egui::{Key, Modifiers};
use vivarium::game::core::{
    ChangeBoard, Confirm, Gui, Language, Playback, Settings, Transport, View, Workspace,
};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::field_guide::{Book, GUIDE_TAB, Hunt, Replay};
use vivarium::game::features::files::ReadPattern;
use vivarium::game::features::objects::TakeCensus;
use vivarium::game::features::stamps::PickUp;
use vivarium::game::platform::Outgoing;
use vivarium::library::find_built_in;
use vivarium::life::{Rect, Rule, Scene};
use vivarium_engine::job::finish;
use vivarium_library::field_guide::{Origin, Species};
use vivarium_library::{MemoryStorage, Storage};

use crate::support::{
    blank, blank_in, built_in_at, cells, open_built_in, play_until, restart, show_tab, stroke, wait,
};
use crate::windowless::Game;

fn species(apgcode: &str) -> Species {
    Species::new(&Rule::life(), apgcode)
}

fn has(game: &Game, apgcode: &str) -> bool {
    game.get::<Book>().guide().get(&species(apgcode)).is_some()
}

fn take_census(game: &mut Game) {
    game.act(TakeCensus);
    game.wait_until(|game| game.shows("ettled at generation"));
    wait(game, 1);
}

#[test]
fn what_the_player_draws_and_grows_is_entered_and_a_stamp_is_not() {
    let mut game = blank();
    game.get_mut::<Settings>().announce_settling = true;
    game.act(PickUp(Box::new(find_built_in("pulsar").unwrap().clone())));
    game.act(Confirm);
    // A row of three is a blinker, and a row of four turns into a beehive.
    stroke(&mut game, &[(-18, -12), (-16, -12)]);
    stroke(&mut game, &[(14, 12), (17, 12)]);
    game.act(Transport::Play);
    play_until(&mut game, |game| game.shows("New in your field guide"));
    assert!(has(&game, "xp2_7") && has(&game, "xs6_696"));
    assert_eq!(game.get::<Book>().guide().count(), 2);
}

#[test]
fn a_file_yields_no_finds_even_after_a_restart_and_the_next_drawing_does() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    game.act(ReadPattern { name: String::new(), bytes: b"x = 4, y = 1\n4o!".into(), stamp: false });
    let mut game = restart(game, &storage, None);
    take_census(&mut game);
    assert_eq!(game.get::<Book>().guide().count(), 0);
    game.command("clear");
    stroke(&mut game, &[(0, 0), (3, 0)]);
    take_census(&mut game);
    assert!(has(&game, "xs6_696"));
}

#[test]
fn a_scene_from_the_library_yields_no_finds_even_after_a_restart() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    open_built_in(&mut game, "r-pentomino");
    take_census(&mut game);
    game.quit();
    let mut game = Game::launch(storage, None);
    game.get_mut::<Settings>().language = Some(Language::English);
    take_census(&mut game);
    assert_eq!(game.get::<Book>().guide().count(), 0);

    game.open(built_in_at("r-pentomino", (0, 0)));
    take_census(&mut game);
    game.wait_until(|game| game.get::<Book>().guide().count() == 7);
}

#[test]
fn a_replay_stops_with_the_camera_on_the_object_as_it_forms() {
    let mut game = blank();
    game.open(built_in_at("r-pentomino", (500, 500)));
    take_census(&mut game);
    game.wait_until(|game| has(game, "xs6_356"));
    open_built_in(&mut game, "glider");

    game.act(Replay(species("xs6_356")));
    game.frames(2);
    assert!(game.get::<Playback>().running);
    play_until(&mut game, |game| !game.get::<Playback>().running);
    assert!(game.shows_exactly("Ship"));
    let middle = game.get::<View>().uncovered().centre();
    let around = Rect::new(middle, middle).grown(3);
    let now = game.cells().cropped(around);
    let generation = game.get::<Workspace>().generation();
    game.act(Transport::GoTo(1103));
    let ship = game.cells().cropped(around);
    assert!(ship.population() == 6 && ship.difference(&now).is_empty());
    game.act(Transport::GoTo(generation - 1));
    assert!(!ship.difference(&game.cells()).is_empty());
}

#[test]
fn a_hunt_starts_and_stops_when_asked_and_its_finds_last() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    show_tab(&mut game, GUIDE_TAB);
    assert!(game.shows("Made: 0 of 9  ·  Seen: 0") && !game.get::<Hunt>().is_running());
    game.click("Hunt");
    play_until(&mut game, |game| game.shows("A rare find!"));
    assert!(game.shows(" soups") && has(&game, "xs4_33"));

    game.act(Move::Enter(0));
    game.frames(2);
    assert!(!game.shows("A rare find!"), "a challenge is not interrupted");
    game.act(Move::Leave);
    game.command("hunt");
    assert!(!game.get::<Hunt>().is_running());
    let guide = game.get::<Book>().guide().clone();

    game.quit();
    let game = Game::launch(storage, None);
    assert_eq!(game.get::<Book>().guide(), &guide);
    assert!(!game.get::<Hunt>().is_running());
}

#[test]
fn a_hunt_and_its_replays_collect_nothing_and_drawing_what_it_saw_does() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    game.command("hunt");
    game.wait_until(|game| has(game, "xp2_7") && has(game, "xs4_33"));
    game.command("hunt");
    game.act(Replay(species("xp2_7")));
    take_census(&mut game);
    assert_eq!(game.get::<Book>().guide().count_made(), 0);

    let seen = game.get::<Book>().guide().get(&species("xp2_7")).unwrap().origin.clone();
    game.open(cells([(0, 0), (1, 0), (0, 1)]));
    take_census(&mut game);
    game.wait_until(|game| game.get::<Book>().guide().count_made() == 1);
    game.quit();
    let game = Game::launch(storage, None);
    let guide = game.get::<Book>().guide();
    assert!(guide.has_made(&species("xs4_33")) && !guide.has_made(&species("xp2_7")));
    assert!(matches!(guide.get(&species("xs4_33")).unwrap().origin, Origin::Soup { .. }));
    assert_eq!(guide.get(&species("xp2_7")).unwrap().origin, seen);
}

#[test]
fn the_release_s_guide_opens_whole_and_the_last_of_a_tier_is_a_milestone() {
    let board = |code| format!(r#""{code}": (seen: 1, origin: Board(name: "", link: None)),"#);
    let made = ["xp2_7", "xs6_696", "xq4_153", "xs7_2596", "xs5_253", "xs6_356", "xs4_252"];
    let made = String::from_iter(made.into_iter().chain(["xs8_6996"]).map(board));
    let seen = r#""xs9_31ego": (seen: 2, origin: Soup(seed: "a", index: 3, symmetry: "C1")),"#;
    let old = format!(r#"(version: 1, species: {{"B3/S23": {{{made}{seen}}}}})"#);
    let storage = Arc::<MemoryStorage>::default();
    finish(async |_| storage.write("field-guide.ron", old.as_bytes()).await).unwrap();
    let mut game = blank_in(&storage);
    show_tab(&mut game, GUIDE_TAB);
    assert!(game.shows("Made: 8 of 9  ·  Seen: 8") && game.shows("Made: 0 of 38  ·  Seen: 1"));

    game.open(cells([(0, 0), (1, 0), (0, 1)]));
    take_census(&mut game);
    game.wait_until(|game| game.shows("every species of the tier “Common”"));
}

#[test]
fn a_species_with_no_name_is_described() {
    let mut game = blank();
    // A ship that is too long to have a name, drawn by hand.
    let ship = (0..16).flat_map(|at| [(at + 1, at), (at, at + 1)]).chain([(0, 0), (16, 16)]);
    ship.for_each(|cell| stroke(&mut game, &[cell]));
    take_census(&mut game);
    game.wait_until(|game| game.get::<Book>().guide().count() == 1);
    show_tab(&mut game, GUIDE_TAB);
    game.resize(1280.0, 2400.0);
    game.frames(30);
    assert!(game.shows("34 cells in a box of 17 by 17, with two lines of symmetry."));
}

#[test]
fn an_entry_says_how_rare_it_is_and_links_to_catagolue() {
    let mut game = blank();
    stroke(&mut game, &[(0, 0), (2, 0)]);
    take_census(&mut game);
    game.wait_until(|game| has(game, "xp2_7"));
    show_tab(&mut game, GUIDE_TAB);
    for text in ["Made: 1 of 9", "Blinker", "in each soup", "Just now", "A board of your own"] {
        assert!(game.shows(text), "{text}");
    }
    game.click("Catagolue");
    let page = Outgoing::Browse("https://catagolue.hatsya.com/object/xp2_7/b3s23".into());
    assert!(game.get_mut::<Messages<Outgoing>>().drain().any(|request| request == page));
}

fn hunt_under(rule: &str) -> Game {
    let (mut game, mut scene) = (blank(), Scene::default());
    scene.rule = rule.parse().unwrap();
    game.act(ChangeBoard::Open(Box::new(scene)));
    game.command("hunt");
    game
}

#[test]
fn a_hunt_in_wireworld_enters_no_dead_wire_and_says_why_it_stopped() {
    let mut game = hunt_under("WireWorld");
    game.wait_until(|game| game.shows("The hunt has stopped"));
    assert_eq!((game.get::<Book>().guide().count(), game.get::<Hunt>().is_running()), (0, false));
}

#[test]
fn a_hunt_says_how_many_soups_did_not_settle() {
    hunt_under("B2/S").wait_until(|game| game.shows("did not settle, and are not counted: "));
}

#[test]
fn an_entry_is_removed_after_a_question_and_a_restart_does_not_bring_it_back() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    stroke(&mut game, &[(0, 0), (2, 0)]);
    take_census(&mut game);
    game.wait_until(|game| has(game, "xp2_7"));
    show_tab(&mut game, GUIDE_TAB);
    wait(&mut game, 4);
    game.click("Remove…");
    game.frames(3);
    assert!(game.shows("Remove this species") && has(&game, "xp2_7"));
    game.press(Modifiers::NONE, Key::Enter);
    game.frames(3);
    assert!(game.shows("Made: 0 of 9  ·  Seen: 0"));
    game.quit();
    assert!(!has(&Game::launch(storage, None), "xp2_7"));
}

#[test]
fn the_guide_comes_to_rest_when_its_pictures_nearly_fill_the_panel() {
    let mut game = blank();
    show_tab(&mut game, GUIDE_TAB);
    for height in (560..760).step_by(6) {
        game.resize(1280.0, height as f32);
        game.frames(40);
        assert!(!game.get::<Gui>().context.has_requested_repaint(), "at a height of {height}");
    }
}

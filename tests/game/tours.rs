//! Recording a tour, and taking one.

use bevy_egui::egui::{Event, Key, Modifiers};
use vivarium::game::core::{
    ChangeBoard, Look, ManageScenes, Playback, Settings, Share, Transport, View, Workspace,
};
use vivarium::game::features::challenges::Move;
use vivarium::game::features::selection::EditSelection;
use vivarium::life::format::Format;
use vivarium::life::{Camera, Pattern, Rect, Rule};
use vivarium_viewer::{Touring, Visit};

use crate::support::{blank, copied_by, glider, paste, play_until, stroke};
use crate::windowless::Game;

const TOUR: &str = "#C [[ POI X 0 Y 0 ZOOM 20 POIT 0 \"First\" POI X 100 Y 100 ZOOM 4 POIT 400 \
                    \"Second\" POI POIT 404 POIPLAY \"Third\" ]]\nbo$2bo$3o!";

fn generation(game: &Game) -> u128 {
    game.get::<Workspace>().generation()
}

fn add_stop(game: &mut Game, caption: &str) {
    game.command("add-stop");
    game.frames(3);
    game.input([Event::Text(caption.into())]);
    game.frames(2);
}

#[test]
fn next_plays_to_a_stop_and_back_jumps() {
    let mut game = blank();
    paste(&mut game, TOUR);
    game.frames(2);
    assert!(game.shows("First") && game.shows("1 / 3"));
    let speed = game.get::<Playback>().speed;
    game.click("Next");
    game.frames(20);
    assert!((1..400).contains(&generation(&game)) && game.shows("Second"));
    play_until(&mut game, |game| !game.get::<Playback>().running);
    let view = game.get::<View>();
    assert_eq!((generation(&game), view.frame()), (400, Camera::new(101, 101, 4.0)));
    assert_eq!(game.get::<Playback>().speed, speed);

    game.press(Modifiers::NONE, Key::PageDown);
    play_until(&mut game, |game| generation(game) > 410);
    game.press(Modifiers::NONE, Key::PageUp);
    assert_eq!((generation(&game), game.get::<Playback>().running), (400, false));
    game.press(Modifiers::NONE, Key::Escape);
    assert!(!game.shows("Second"));
}

#[test]
fn a_phone_sees_a_stop_from_further_away_and_clear_of_its_card() {
    let mut game = blank();
    game.resize(360.0, 640.0);
    paste(&mut game, TOUR);
    game.frames(90);
    let view = game.get::<View>();
    assert!(view.zoom() < 10.0 && view.shows(Rect::new((-15, -8), (15, 8))));
    assert!(game.point((1, 9)).y < game.find("First").y);
}

#[test]
fn with_reduced_motion_a_tour_jumps_and_never_plays() {
    let mut game = blank();
    game.get_mut::<Settings>().reduced_motion = true;
    paste(&mut game, TOUR);
    for expected in [400, 404] {
        game.command("tour-next");
        game.frames(30);
        assert_eq!((generation(&game), game.get::<Playback>().running), (expected, false));
    }
}

#[test]
fn a_tour_that_is_shared_from_its_last_stop_starts_at_its_first_with_every_edit() {
    let mut game = blank();
    game.open(glider());
    game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    add_stop(&mut game, "Here it starts");
    game.act(Transport::GoTo(6));
    game.press(Modifiers::NONE, Key::Escape);
    stroke(&mut game, &[(-20, -9), (-18, -9)]);
    game.act(Transport::GoTo(13));
    add_stop(&mut game, "And goes on");
    let (link, cells) = (copied_by(&mut game, Share::CopyLink), game.cells());
    assert_eq!(cells.population(), 8);

    let mut other = blank();
    paste(&mut other, &link);
    other.frames(2);
    assert!(other.shows("Here it starts") && other.cells() == glider());
    other.click("Next");
    play_until(&mut other, |game| !game.get::<Playback>().running);
    assert!(other.shows("And goes on") && other.cells() == cells);
}

#[test]
fn undo_takes_a_stop_back_with_its_caption() {
    let mut game = blank();
    add_stop(&mut game, "One");
    add_stop(&mut game, "Two");
    for expected in [Some(0), None] {
        game.command("undo");
        game.frames(1);
        assert_eq!(game.get::<Touring>().stop, expected);
        assert_eq!(game.shows_exactly("One"), expected.is_some());
    }
}

#[test]
fn a_tour_that_is_pasted_in_a_challenge_ends_the_challenge() {
    let mut game = blank();
    game.act(Move::Enter(1));
    paste(&mut game, TOUR);
    assert!(game.shows("First") && !game.get::<Workspace>().in_challenge());
}

#[test]
fn a_tour_and_the_puzzle_editor_give_way_to_each_other() {
    let mut game = blank();
    paste(&mut game, TOUR);
    game.command("make-puzzle");
    game.frames(3);
    assert!(game.shows("Words") && !game.shows("First"));
    game.command("tour-next");
    game.frames(3);
    assert!(!game.shows("Words") && game.shows("First"));
}

/// A tour with stops at 0, 10 and 20, and `change` made at 5 and at 15.
fn tour_with(change: impl Fn(&mut Game, usize)) -> Game {
    let mut game = blank();
    game.open(Pattern::random(Rect::new((-9, -9), (9, 9)), 0.4, 1).unwrap());
    game.act(Look::At(Some(Camera::new(0, 0, 16.0))));
    for index in 0..3 {
        if index > 0 {
            game.act(Transport::GoTo(10 * index as u128 - 5));
            change(&mut game, index - 1);
        }
        game.act(Transport::GoTo(10 * index as u128));
        add_stop(&mut game, "Stop");
        (0..2).for_each(|_| game.press(Modifiers::NONE, Key::Escape));
    }
    game
}

fn stops(game: &mut Game) -> [(u128, Rule, Pattern); 5] {
    [0, 1, 2, 1, 0].map(|index| {
        game.act(Visit::Stop(index));
        (generation(game), game.get::<Workspace>().rule().clone(), game.cells())
    })
}

fn set_rule(game: &mut Game, rule: &str) {
    game.act(ChangeBoard::SetRule(rule.parse().unwrap()));
}

#[test]
fn a_tour_plays_as_its_author_sees_it_from_whichever_stop_it_is_linked_or_saved() {
    let changes: [fn(&mut Game, usize); 4] = [
        |game, _| stroke(game, &[(-20, -3), (-20, 3)]),
        |game, index| set_rule(game, ["B36/S23", "B3/S23:T16,16"][index]),
        |game, index| set_rule(game, ["B3/S23/C5", "B3/S23"][index]),
        |game, index| set_rule(game, ["WireWorld", "B2/S/C3"][index]),
    ];
    for change in changes {
        let mut game = tour_with(change);
        let expected = stops(&mut game);
        for index in 0..3 {
            game.act(Visit::Stop(index));
            let mut other = blank();
            paste(&mut other, &copied_by(&mut game, Share::CopyLink));
            assert_eq!(stops(&mut other), expected, "linked at stop {index}");
            game.act(ManageScenes::Save { name: "T".into(), selection: false, overwrite: true });
            game.command("new-board");
            game.act(ManageScenes::Open { name: "T".into(), stamp: false });
            assert_eq!(stops(&mut game), expected, "saved at stop {index}");
            game.command("close-board");
        }
    }
}

#[test]
fn a_shared_tour_can_be_changed_and_shared_again() {
    let mut author = tour_with(|game, index| set_rule(game, ["B36/S23", "B368/S23"][index]));
    let mut game = blank();
    paste(&mut game, &copied_by(&mut author, Share::CopyLink));
    game.act(Transport::GoTo(7));
    set_rule(&mut game, "B3/S23");
    let expected = stops(&mut game);
    let mut other = blank();
    paste(&mut other, &copied_by(&mut game, Share::CopyLink));
    assert_eq!(stops(&mut other), expected);
}

#[test]
fn a_tour_with_more_edited_cells_than_a_scene_holds_says_so() {
    let mut game = tour_with(|game, index| {
        if index == 1 {
            game.act(EditSelection::Select(Rect::new((100, 0), (899, 799))));
            game.act(EditSelection::Fill { density: 1.0, seed: 1 });
        }
    });
    game.act(Share::Export(Format::Ron));
    game.frames(3);
    assert!(game.shows("too many edits"));
}

#[test]
fn copied_text_has_the_view_that_is_on_show() {
    let mut game = blank();
    paste(&mut game, "#C [[ ZOOM 3 LABEL 0 0 8 \"Here\" ]]\nbo$2bo$3o!");
    game.act(Look::At(Some(Camera::new(0, 0, 12.0))));
    game.frames(3);
    assert!(copied_by(&mut game, Share::Copy).contains("ZOOM 12 "));
}

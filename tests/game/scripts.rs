//! Playing a forum post as its script says.

use std::sync::Arc;

use vivarium::game::core::{Playback, Settings, Share, Transport, View, Workspace};
use vivarium::game::features::objects::TakeCensus;

use crate::support::{blank, blank_in, copied_by, paste, play_until};
use crate::windowless::Game;

fn open(game: &mut Game, script: &str) {
    paste(game, &format!("#C [[ {script} ]]\nx = 3, y = 3\nbo$2bo$3o!"));
}

fn opened(script: &str) -> Game {
    let mut game = blank();
    open(&mut game, script);
    game
}

fn generation(game: &Game) -> u128 {
    game.get::<Workspace>().generation()
}

fn is_running(game: &Game) -> bool {
    game.get::<Playback>().running
}

#[test]
fn it_starts_by_itself_and_stops_exactly_however_fast() {
    for speed in ["GPS 30", "STEP 64"] {
        let mut game = opened(&format!("AUTOSTART STARTFROM 5 STOP 37 {speed}"));
        play_until(&mut game, |game| generation(game) > 5 && !is_running(game));
        assert_eq!(generation(&game), 37);
        game.act(Transport::Play);
        play_until(&mut game, |game| generation(game) > 40);
    }
}

#[test]
fn neither_reduced_motion_nor_a_restart_lets_it_start() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    game.get_mut::<Settings>().reduced_motion = true;
    open(&mut game, "AUTOSTART STARTFROM 5");
    game.wait_for_work();
    game.frames(30);
    assert_eq!((generation(&game), is_running(&game)), (5, false));
    game.get_mut::<Settings>().reduced_motion = false;
    game.quit();
    let mut game = Game::launch(storage, None);
    game.frames(30);
    assert!(game.get::<Workspace>().details().script.autostart && !is_running(&game));
}

#[test]
fn a_loop_goes_round_until_the_script_is_switched_off() {
    let mut game = opened("AUTOSTART LOOP 12 STEP 5");
    let seen = Vec::from_iter((0..60).map(|_| {
        game.frames(1);
        generation(&game)
    }));
    assert!(seen.iter().all(|&generation| generation <= 12), "{seen:?}");
    assert!(seen.windows(2).filter(|pair| pair[1] < pair[0]).count() > 3, "{seen:?}");
    game.command("follow-script");
    play_until(&mut game, |game| generation(game) > 50);
}

#[test]
fn a_tracking_camera_keeps_a_glider_in_its_place() {
    let mut game = opened("ZOOM 16 TRACK 1/4 1/4");
    game.frames(5);
    let place = game.point((1, 1));
    for (generation, cell) in [(4000, 1001), (8, 3)] {
        game.act(Transport::GoTo(generation));
        game.frames(1);
        assert_eq!(game.point((cell, cell)), place);
    }
    game.command("reset");
    game.frames(5);
    assert_eq!(game.point((1, 1)), place);
}

#[test]
fn the_camera_goes_by_waypoints_and_waits_at_a_pause() {
    let mut game = opened("AUTOSTART ZOOM 8 T 30 X 40 \"Away\" PAUSE 1 ZOOM 2 \"Out\" T 40 \"\"");
    play_until(&mut game, |game| generation(game) >= 15);
    assert!(game.shows_exactly("Away") && (10..35).contains(&game.get::<View>().frame().x));
    play_until(&mut game, |game| generation(game) == 30);
    game.frames(30);
    assert!(game.shows_exactly("Out") && generation(&game) == 30 && is_running(&game));
    assert!((2.5..7.5).contains(&game.get::<View>().zoom()));
    play_until(&mut game, |game| generation(game) > 45);
    let frame = game.get::<View>().frame();
    assert!((frame.x, frame.zoom) == (41, 2.0) && !game.shows_exactly("Out"), "{frame:?}");
}

#[test]
fn a_post_shows_its_label_and_warning_but_not_its_script() {
    let game = opened("KILLGLIDERS THEME 3 LABEL 1 -2 20 \"A glider\"");
    assert!(game.shows_exactly("A glider") && game.shows("may evolve differently"));
    assert_eq!(game.get::<Workspace>().details().description, "");
}

#[test]
fn its_view_is_centred_among_the_panels_and_stays_so_when_it_is_shared() {
    let mut game = opened("X 3 ZOOM 10");
    for _ in 0..2 {
        game.frames(5);
        assert!(game.point((4, 1)).distance(game.get::<View>().free.center()) < 1.0);
        let link = copied_by(&mut game, Share::CopyLink);
        paste(&mut game, &link);
    }
}

#[test]
fn a_census_and_identify_wait_for_the_last_paste_and_refuse_an_endless_one() {
    let mut game = opened("PASTET 50 PASTE 2o$2o! -30 30");
    game.command("identify");
    game.wait_until(|game| game.shows("generation 50"));
    game.act(TakeCensus);
    game.wait_until(|game| game.shows("with 9 cells"));

    let mut game = opened("PASTET EVERY 50 PASTE 2o$2o! -30 30");
    game.act(TakeCensus);
    game.wait_until(|game| game.shows("is still pasting cells"));
}

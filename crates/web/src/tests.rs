//! The player, driven as its Worker drives it.

use emath::{pos2, vec2};
use vivarium_engine::{Budget, Cell, Pattern, Rect, Scene};
use vivarium_formats::link;
use vivarium_library::challenge::{self, Challenge};
use vivarium_library::{built_in, find_built_in};
use vivarium_viewer::{Look, Transport};

use crate::drawing::Painter;
use crate::opening::open;
use crate::player::Player;
use crate::screen::Screen;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";
const SCREEN: Screen = Screen {
    size: [480.0, 360.0],
    covered: [44.0, 0.0],
    colours: [[0; 3], [0, 255, 0]],
    reduced_motion: false,
};

fn player_on(screen: Screen, text: &str) -> Player {
    let mut player = Player::new(open(text.as_bytes(), "en", 128).unwrap().0, screen);
    player.tick(0.0, Budget::unlimited());
    player
}

fn player(text: &str) -> Player {
    player_on(SCREEN, text)
}

fn scripted(script: &str) -> String {
    format!("#C [[ {script} ]]\n{GLIDER}")
}

/// Says whether the last frame wanted another.
fn frames(player: &mut Player, count: u32) -> bool {
    (0..count).fold(true, |_, _| player.tick(1.0 / 64.0, Budget::unlimited()))
}

fn command(player: &mut Player, id: &str) {
    player.command(id);
    frames(player, 1);
}

fn shows_all(player: &Player) -> bool {
    player.view.shows(player.timeline.pattern().bounds().unwrap())
}

fn middle_of(player: &Player, cell: (i64, i64)) -> emath::Pos2 {
    player.view.screen_from_rect(Rect::new(cell, cell)).center()
}

#[test]
fn a_scene_opens_paused_and_in_view_and_then_steps_plays_and_resets() {
    let mut player = player(GLIDER);
    let start = player.timeline.pattern();
    assert!(start.population() == 5 && shows_all(&player) && !frames(&mut player, 5));
    (0..4).for_each(|_| command(&mut player, "step"));
    assert_eq!(player.timeline.pattern(), start.translated(1, 1).unwrap());
    player.command("play-pause");
    frames(&mut player, 64);
    assert_eq!(player.timeline.generation(), 4 + 1 + 10);
    command(&mut player, "step-back");
    assert_eq!(player.timeline.generation(), 14);
    command(&mut player, "reset");
    assert_eq!((player.timeline.pattern(), player.playback.running), (start, false));
}

#[test]
fn the_camera_follows_a_spaceship() {
    let mut player = player(GLIDER);
    player.command("follow");
    player.command("play");
    frames(&mut player, 640);
    assert!(player.timeline.pattern().bounds().unwrap().top_left().x > 15 && shows_all(&player));
}

#[test]
fn a_drag_pans_and_a_new_size_then_leaves_the_view_alone() {
    let mut player = player(GLIDER);
    let before = middle_of(&player, (0, 0));
    player.look(Look::Grab { anchor: pos2(0.0, 0.0), by: vec2(60.0, 30.0), zoom: 1.0 });
    player.set_screen(Screen { size: [500.0, 360.0], ..SCREEN });
    frames(&mut player, 5);
    assert!(middle_of(&player, (0, 0)).distance(before + vec2(70.0, 30.0)) < 0.1);
}

#[test]
fn a_built_in_scene_opens_by_its_name_or_by_a_link() {
    for text in ["acorn", " Acorn\n", "https://example.org/?embed#pattern=acorn"] {
        assert_eq!(player(text).timeline.pattern().population(), 7, "{text}");
    }
}

#[test]
fn a_view_from_a_larger_screen_draws_back_to_show_the_cells() {
    let mut scene = Scene::new(Pattern::from_cells([(-30, 0), (30, 0)]).unwrap());
    scene.camera = Some(vivarium_engine::Camera::new(0, 0, 16.0));
    assert!(shows_all(&player(&link(&scene, "https://example.org/").unwrap())));
}

#[test]
fn a_tour_starts_by_itself_and_plays_to_its_next_stop() {
    let tour = &find_built_in("tour-glider").unwrap().markup.tour;
    let mut player = player("tour-glider");
    let next = tour.iter().position(|stop| stop.generation > Some(0)).unwrap();
    for _ in 0..next {
        command(&mut player, "tour-next");
    }
    player.tick(3.0, Budget::unlimited());
    let frame = Painter::default().frame(&player, false);
    assert_eq!(
        (Some(frame.generation), frame.caption),
        (tour[next].generation, tour[next].caption.clone())
    );
    command(&mut player, "end-tour");
    assert_eq!(player.handover().stop, None);
}

#[test]
fn a_tour_and_an_error_are_in_the_visitor_s_language() {
    let caption =
        |tag| open(b"tour-glider", tag, 128).unwrap().0.details().markup.tour[0].caption.clone();
    assert_ne!(caption("es-MX"), caption("en"));
    let error = open(b"#v1=AAAA", "es", 128).err().unwrap();
    assert!(error.contains("enlace"), "{error}");
}

#[test]
fn every_built_in_scene_has_the_tags_by_which_the_small_build_knows_it() {
    assert!(built_in().iter().all(|it| !it.scene.tags.is_empty()));
}

#[test]
fn a_script_starts_stops_and_loops_at_its_exact_generations() {
    let mut stopping = player(&scripted("AUTOSTART GPS 60 STEP 50 STOP 77"));
    assert!(!frames(&mut stopping, 20));
    assert_eq!(stopping.timeline.generation(), 77);

    let mut looping = player(&scripted("AUTOSTART LOOP 8"));
    let seen =
        Vec::from_iter((0..64).map(|_| (frames(&mut looping, 1), looping.timeline.generation())));
    assert!(seen.iter().all(|&(wants_another, generation)| wants_another && generation <= 8));
    assert!(seen.iter().filter(|(_, generation)| *generation == 8).count() > 3);
}

#[test]
fn with_reduced_motion_nothing_starts_by_itself() {
    let mut player = player_on(Screen { reduced_motion: true, ..SCREEN }, &scripted("AUTOSTART"));
    assert!(!frames(&mut player, 10));
    assert_eq!(player.timeline.generation(), 0);
}

#[test]
fn a_puzzle_shows_only_its_cells() {
    let scene =
        challenge::built_in().iter().map(Challenge::scene).rfind(|it| !it.pattern.is_empty());
    let scene = scene.filter(|scene| scene.puzzle.is_some()).unwrap();
    let player = player(&link(&scene, "https://example.org/?embed").unwrap());
    assert_eq!(player.timeline.pattern(), scene.pattern);
}

#[test]
fn a_bad_pattern_gives_its_cause() {
    for (fragment, cause) in [
        ("pattern=x%20%3D%201%2C%20y%20%3D%201%2C%20rule%20%3D%20B9%2FS%0Ao!", "B9/S"),
        ("pattern=no-such-thing", "no-such-thing"),
        ("v1=AAAA", "link"),
    ] {
        let link = format!("https://example.org/?embed#{fragment}");
        let error = open(link.as_bytes(), "en", 128).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_pattern_that_runs_away_stops_at_its_memory_limit() {
    let timeline = open(b"x = 3, y = 2, rule = B2/S\n2o$obo!", "en", 2).unwrap().0;
    let mut player = Player::new(timeline, SCREEN);
    player.transport(Transport::GoTo(1 << 20));
    assert!(!frames(&mut player, 5));
    let frame = Painter::default().frame(&player, false);
    assert!(frame.limit == Some("memory") && frame.generation > 0 && frame.population > 0);
}

#[test]
fn another_player_carries_on_at_the_same_generation_view_and_speed() {
    let (mut first, mut second) = (player(GLIDER), player(GLIDER));
    first.look(Look::Grab { anchor: pos2(30.0, 40.0), by: vec2(7.0, -3.0), zoom: 0.7 });
    first.transport(Transport::SetSpeed(30.0));
    first.command("play");
    frames(&mut first, 50);
    second.resume(first.handover());
    frames(&mut second, 1);
    assert_eq!(second.timeline.pattern(), first.timeline.pattern());
    assert!(middle_of(&second, (9, 9)).distance(middle_of(&first, (9, 9))) < 0.01);
    assert!(second.playback.running && second.playback.speed == 30.0);
}

#[test]
fn a_frame_has_each_cell_where_the_view_puts_it_and_no_board_if_nothing_has_changed() {
    let (mut player, mut painter) =
        (player(&scripted("COLOR ALIVE 255 255 0")), Painter::default());
    frames(&mut player, 5);
    let board = painter.frame(&player, false).board.unwrap();
    let [width, _, _, height, left, top] = board.transform;
    let lit = (0..).zip(board.rgba.chunks(4)).filter(|(_, texel)| *texel == [255, 255, 0, 255]);
    let cells = lit.map(|(at, _): (u32, _)| -> Cell {
        let (x, y) = ((at % board.columns) as f32 + 0.5, (at / board.columns) as f32 + 0.5);
        player.view.cell_from_screen(pos2(left + x * width, top + y * height))
    });
    assert_eq!(Pattern::from_cells(cells).unwrap(), player.timeline.pattern());
    frames(&mut player, 1);
    assert!(painter.frame(&player, false).board.is_none());
}

#[test]
fn of_two_labels_that_overlap_one_is_shown() {
    let player = player(&scripted(r#"ZOOM 16 LABEL 0 0 16 "one" LABEL 4 0 16 "two""#));
    let shown = |ems: f32| {
        let mut painter = Painter::default();
        painter.set_label_sizes(vec![[ems, 1.0]; 2]);
        painter.frame(&player, false).board.unwrap().labels.len()
    };
    assert_eq!([shown(1.0), shown(6.0)], [2, 1]);
}

#[test]
fn play_and_step_wait_for_a_journey_and_a_pause_ends_it() {
    let after = |ids: &[&str]| {
        let timeline = open(scripted("STARTFROM 1000").as_bytes(), "en", 128).unwrap().0;
        let mut player = Player::new(timeline, SCREEN);
        ids.iter().for_each(|id| player.command(id));
        frames(&mut player, 2);
        (player.timeline.generation(), player.playback.running)
    };
    assert_eq!(after(&["play"]), (1001, true));
    assert_eq!(after(&["step", "step"]), (1002, false));
    assert_eq!(after(&["play", "pause"]), (0, false));
}

#[test]
fn a_board_that_has_run_in_a_box_of_no_size_is_fitted_once_there_is_room() {
    let mut player = player_on(Screen { size: [0.0; 2], ..SCREEN }, "gosper-glider-gun");
    player.transport(Transport::GoTo(30));
    frames(&mut player, 5);
    player.set_screen(SCREEN);
    frames(&mut player, 5);
    assert!(shows_all(&player) && player.view.zoom() > 8.0 && player.timeline.generation() == 30);
}

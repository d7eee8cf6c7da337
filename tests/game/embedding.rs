//! The compact player, embed code, and where links point.

use std::sync::Arc;

use bevy::prelude::Messages;
use bevy_egui::egui::{Key, Modifiers, PointerButton, pos2, vec2};
use vivarium::game::core::{
    ChangeBoard, CommandRegistry, Language, Playback, Settings, Share, Tools, View, Workspace, icon,
};
use vivarium::game::platform::{Outgoing, PlatformEvent, ReleaseSite};
use vivarium::library::find_built_in;
use vivarium::life::{Scene, format};
use vivarium_engine::job::finish;
use vivarium_library::challenge::Challenge;
use vivarium_library::{MemoryStorage, Storage, challenge};

use crate::support::{blank, blank_in, copied_by, glider, paste, wait};
use crate::windowless::Game;

const GLIDER: &str =
    "https://example.org/?embed#pattern=x%20%3D%203%2C%20y%20%3D%203%0Abo%242bo%243o!";

fn embedded(link: &str) -> Game {
    let mut game = Game::embed(Arc::<MemoryStorage>::default(), link);
    game.get_mut::<Settings>().language = Some(Language::English);
    game.frames(5);
    game
}

/// A desktop game with a glider, and these addresses from its release and in its settings.
fn with_addresses(release: &str, setting: &str) -> Game {
    let mut game = blank();
    game.open(glider());
    game.get_mut::<ReleaseSite>().0 = release.into();
    game.get_mut::<Settings>().link_base = setting.into();
    game
}

/// Clicks a button, and gives what the game then asks of the platform.
fn sent_by_clicking(game: &mut Game, label: &str) -> Outgoing {
    let (sender, sent) = std::sync::mpsc::channel();
    let forward = move |mut outgoing: bevy::prelude::MessageReader<Outgoing>| {
        outgoing.read().for_each(|message| _ = sender.send(message.clone()))
    };
    game.app.add_systems(bevy::prelude::Last, forward);
    game.click(label);
    sent.try_iter().last().expect("something should have been sent")
}

#[test]
fn a_player_shows_its_scene_paused_and_its_buttons_step_play_and_reset() {
    let mut game = embedded(GLIDER);
    let start = game.cells();
    assert_eq!(start.population(), 5);
    assert!(!game.get::<Playback>().running);
    assert!(game.get::<View>().shows(start.bounds().unwrap()));

    (0..4).for_each(|_| game.click(icon::SKIP_FORWARD));
    assert_eq!(game.cells(), start.translated(1, 1).unwrap());
    game.click(icon::PLAY);
    game.frames(60);
    assert!(game.get::<Workspace>().generation() > 10);
    game.click(icon::CLOCK_COUNTER_CLOCKWISE);
    assert_eq!((game.cells(), game.get::<Playback>().running), (start, false));
}

#[test]
fn a_player_has_no_menu_tools_or_panel_and_its_bar_fits_a_phone() {
    let mut game = embedded(GLIDER);
    for width in [1280.0, 480.0, 320.0] {
        game.resize(width, 360.0);
        for absent in [icon::LIST, icon::PENCIL_SIMPLE, icon::SIDEBAR_SIMPLE, "Drag on the board"] {
            assert!(!game.shows(absent), "{absent} at {width}");
        }
        assert!(game.find("Generation").x < width - 40.0);
        assert!(game.get::<View>().free.height() > 280.0);
    }
}

#[test]
fn a_player_can_follow_a_spaceship() {
    let mut game = embedded(GLIDER);
    game.click(icon::CROSSHAIR);
    game.click(icon::PLAY);
    game.frames(600);
    let bounds = game.cells().bounds().unwrap();
    assert!(bounds.top_left().x > 15 && game.get::<View>().shows(bounds));
}

#[test]
fn a_drag_in_a_player_pans() {
    let mut game = embedded(GLIDER);
    let (cells, before) = (game.cells(), game.point((0, 0)));
    game.drag(PointerButton::Primary, &[pos2(100.0, 100.0), pos2(160.0, 130.0)]);
    assert!(game.point((0, 0)).distance(before + vec2(60.0, 30.0)) < 1.0);
    assert_eq!(game.cells(), cells);
}

#[test]
fn no_key_or_paste_edits_a_player_or_opens_anything() {
    let mut game = embedded(GLIDER);
    let (start, tool) = (game.cells(), game.get::<Tools>().active());
    let commands = game.get::<CommandRegistry>().all().iter();
    let keys: Vec<_> = commands.flat_map(|command| command.keys.clone()).collect();
    assert!(keys.len() > 50);
    for keys in keys {
        game.press(keys.modifiers, keys.logical_key);
        assert_eq!(game.get::<Tools>().active(), tool, "{keys:?}");
        assert!(!game.shows_exactly(icon::X), "{keys:?} opened something");
        assert!(game.get::<Messages<Outgoing>>().is_empty(), "{keys:?}");
        assert_eq!(game.cells().population(), 5, "{keys:?}");
    }
    game.app.world_mut().write_message(PlatformEvent::Paste("x = 2, y = 1\n2o!".into()));
    game.frames(3);
    game.act(ChangeBoard::Reset);
    assert_eq!((game.cells(), game.get::<Tools>().active()), (start, tool));
    game.press(Modifiers::NONE, Key::Period);
    assert_eq!(game.get::<Workspace>().generation(), 1);
}

#[test]
fn a_player_neither_reads_nor_writes_the_visitor_s_files() {
    let storage = Arc::<MemoryStorage>::default();
    let mut own = blank_in(&storage);
    own.open(find_built_in("acorn").unwrap().pattern.clone());
    own.get_mut::<Settings>().dark = false;
    wait(&mut own, 3);
    own.quit();
    let files = || {
        finish(async |_| {
            let (board, settings) = (storage.read("autosave.ron"), storage.read("settings.ron"));
            let earlier = storage.list("previous").await.unwrap();
            (board.await.unwrap().unwrap(), settings.await.unwrap().unwrap(), earlier)
        })
    };
    let before = files();

    let mut player = Game::embed(storage.clone(), GLIDER);
    player.command("play-pause");
    wait(&mut player, 5);
    assert!(player.get::<Settings>().dark);
    assert_eq!(player.cells().population(), 5);
    player.quit();
    assert_eq!(files(), before);
}

#[test]
fn a_player_opens_a_built_in_scene_by_name() {
    assert_eq!(embedded("https://example.org/?embed#pattern=acorn").cells().population(), 7);
}

#[test]
fn a_player_gives_a_tour_that_cannot_be_edited() {
    let mut game = embedded("https://example.org/?embed#pattern=tour-glider");
    let stops = game.get::<Workspace>().details().markup.tour.len();
    game.click_exactly("Next");
    assert!(game.shows_exactly(&format!("2 / {stops}")) && !game.shows(icon::PENCIL_SIMPLE));
    game.press(Modifiers::NONE, Key::Escape);
    assert!(!game.shows(&format!(" / {stops}")));
    game.click(icon::SIGNPOST);
    game.frames(2);
    assert!(game.shows_exactly(&format!("1 / {stops}")));
}

#[test]
fn a_player_shows_only_the_cells_of_a_puzzle() {
    let scene =
        challenge::built_in().iter().map(Challenge::scene).rfind(|it| !it.pattern.is_empty());
    let scene = scene.filter(|scene| scene.puzzle.is_some()).unwrap();
    let mut game = embedded(&format::link(&scene, "https://example.org/?embed").unwrap());
    assert_eq!(game.cells(), scene.pattern);
    assert!(!game.get::<Workspace>().in_challenge());
    game.click(icon::SKIP_FORWARD);
    assert_eq!(game.get::<Workspace>().generation(), 1);
}

#[test]
fn a_bad_pattern_s_error_stays_in_the_player() {
    for (fragment, cause) in [
        ("pattern=x%20%3D%201%2C%20y%20%3D%201%2C%20rule%20%3D%20B9%2FS%0Ao!", "B9/S"),
        ("pattern=no-such-thing", "no-such-thing"),
        ("v1=AAAA", "link"),
    ] {
        let mut game = embedded(&format!("https://example.org/?embed#{fragment}"));
        wait(&mut game, 40);
        assert!(game.shows("Could not open") && game.shows(cause), "{fragment}");
        assert!(game.cells().is_empty());
    }
}

#[test]
fn embed_code_shows_the_board_and_its_title_stays_text() {
    let mut game = blank();
    let mut scene = Scene::new(glider());
    scene.name = "\"><script>'a' & b".into();
    game.act(ChangeBoard::Open(Box::new(scene)));
    let command = game.get::<CommandRegistry>().get("copy-embed").unwrap().action.clone();
    let code = copied_by(&mut game, command);

    assert!(code.starts_with("<iframe src=\"https://example.org/vivarium/?embed#v1="), "{code}");
    assert!(code.contains(" title=\"&quot;&gt;&lt;script&gt;&#39;a&#39; &amp; b\" "), "{code}");
    assert!(code.contains(" loading=\"lazy\" ") && code.ends_with("></iframe>"), "{code}");
    let mut player = embedded(code.split('"').nth(1).unwrap());
    assert_eq!(player.cells(), glider());
    assert!(player.get::<View>().shows(glider().bounds().unwrap()));
}

#[test]
fn the_setting_comes_before_the_release_s_address() {
    for (release, setting, start) in [
        ("https://a.example/", " ", "https://a.example/?embed#v1="),
        ("https://a.example/", "b.example/life/#old", "https://b.example/life/?embed#v1="),
        ("", "http://192.168.1.4:8080/", "http://192.168.1.4:8080/?embed#v1="),
        (
            "",
            "https://localhost.example/\"&?fbclid=me",
            "https://localhost.example/&quot;&amp;?embed#v1=",
        ),
    ] {
        let code = copied_by(&mut with_addresses(release, setting), Share::CopyEmbed);
        assert!(code.starts_with(&format!("<iframe src=\"{start}")), "{code}");
    }
}

#[test]
fn nothing_that_points_at_this_computer_is_copied_unasked() {
    let mut game = with_addresses("", "");
    for address in [
        "",
        "http://localhost:8080/",
        "LOCALHOST",
        "http://me@life.localhost./",
        "http://127.0.0.1:3000/life/",
        "http://0.0.0.0/",
        "http://[::1]:8080/",
        "file:///home/me/dist/index.html",
    ] {
        game.get_mut::<Settings>().link_base = address.into();
        for share in [Share::CopyLink, Share::CopyEmbed] {
            game.act(share);
            assert!(game.get::<Messages<Outgoing>>().is_empty(), "{address}");
            game.frames(3);
            assert!(game.shows("No site to link to") && !game.shows("copied"), "{address}");
            game.click(icon::X);
            assert!(!game.shows("No site to link to"));
        }
    }
}

#[test]
fn without_a_site_the_scene_is_offered_as_a_file_as_rle_or_for_pasting() {
    let mut scene = find_built_in("acorn").unwrap().clone();
    scene.name = "Mine".into();
    for label in ["Save it as a file", "Copy it as RLE", "pasting into Vivarium"] {
        let mut game = with_addresses("", "");
        game.act(Share::LinkTo(Box::new(scene.clone())));
        game.frames(3);
        match sent_by_clicking(&mut game, label) {
            Outgoing::File { name, bytes } => {
                assert_eq!((label, name.as_str()), ("Save it as a file", "Mine.ron"));
                assert_eq!(format::read(&bytes).unwrap().scene, scene);
            }
            Outgoing::Clipboard(rle) if label.ends_with("RLE") => {
                assert!(rle.contains("bo$3bo$2o2b3o!"), "{rle}")
            }
            Outgoing::Clipboard(link) => {
                game.frames(3);
                assert!(game.shows("not in the browser of another computer"));
                paste(&mut game, &link);
                assert_eq!(game.cells(), scene.pattern);
            }
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn the_first_release_s_localhost_setting_gives_way_to_the_release_s_address() {
    let old = include_str!("fixtures/settings-v1.ron")
        .replace("https://example.org/life/", "http://localhost:8080/");
    let storage = Arc::<MemoryStorage>::default();
    finish(async |_| storage.write("settings.ron", old.as_bytes()).await).unwrap();
    let mut game = Game::launch(storage, None);
    assert_eq!(game.get::<Settings>().language, Some(Language::Spanish));
    assert!(copied_by(&mut game, Share::CopyLink).starts_with(Game::SITE));
}

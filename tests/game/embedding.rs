//! Embed code, and where links point.

use std::sync::Arc;

use bevy::prelude::Messages;
use vivarium::game::core::{ChangeBoard, CommandRegistry, Language, Settings, Share, icon};
use vivarium::game::platform::{Outgoing, ReleaseSite};
use vivarium::library::find_built_in;
use vivarium::life::{Scene, format};
use vivarium_engine::job::finish;
use vivarium_library::{MemoryStorage, Storage};

use crate::support::{blank, copied_by, glider, paste};
use crate::windowless::Game;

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
    let link = code.split('"').nth(1).unwrap();
    assert_eq!(format::read(link.as_bytes()).unwrap().scene.pattern, glider());
}

#[test]
fn help_opens_the_site_s_manual_or_says_where_else_it_is() {
    for site in ["https://a.example/life/", "a.example/life", "a.example/life/index.html"] {
        let mut game = with_addresses(site, "");
        game.command("help");
        game.frames(3);
        let manual = Outgoing::Browse("https://a.example/life/manual/".into());
        assert_eq!(sent_by_clicking(&mut game, "Open the manual"), manual);
    }
    let mut game = with_addresses("", "");
    game.command("help");
    game.frames(3);
    game.click("Open the manual");
    game.frames(3);
    assert!(game.shows("docs folder"));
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

//! Saving, loading, the autosave and links.

use std::sync::{Arc, mpsc};

use bevy::prelude::{Last, MessageReader};
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton};
use vivarium::game::core::{
    ChangeBoard, Look, ManageScenes, Palette, Playback, SavedScenes, Settings, Share, Transport,
    View, Workspace,
};
use vivarium::game::features::boards::Clear;
use vivarium::game::features::files::{ReadPattern, Recover};
use vivarium::game::platform::{Outgoing, PlatformEvent};
use vivarium::game::shell::ask_to_delete;
use vivarium::life::{Camera, Pattern, format};
use vivarium_engine::job::finish;
use vivarium_library::{MemoryStorage, Storage};

use crate::support::{
    blank, blank_in, cells, copied_by, earlier_populations, glider, open_built_in, paste, stroke,
    wait,
};
use crate::windowless::Game;

fn saved_names(game: &Game) -> Vec<&str> {
    game.get::<SavedScenes>().scenes.iter().map(|scene| scene.name.as_str()).collect()
}

fn store_with(key: &str, bytes: &[u8]) -> Arc<MemoryStorage> {
    let storage = Arc::<MemoryStorage>::default();
    finish(async |_| storage.write(key, bytes).await).unwrap();
    storage
}

#[test]
fn a_first_launch_shows_something_alive() {
    let mut game = Game::launch(Arc::<MemoryStorage>::default(), None);
    assert!(game.get::<Playback>().running);
    assert!(game.cells().population() > 90);
}

#[test]
fn typing_a_name_saves_and_its_keys_stay_off_the_board() {
    let mut game = blank();
    game.open(glider());
    game.press(Modifiers::COMMAND, Key::S);
    game.input([Event::Text("../d ü".into())]);
    game.press(Modifiers::NONE, Key::D);
    game.press(Modifiers::NONE, Key::Enter);
    assert_eq!(saved_names(&game), ["../d ü"]);
    assert!(!game.get::<Playback>().running);
    game.act(Clear);
    game.act(ManageScenes::Open { name: "../d ü".into(), stamp: false });
    assert_eq!(game.cells(), glider());
}

#[test]
fn overwriting_and_deleting_ask_first() {
    let mut game = blank();
    let save = ManageScenes::Save { name: "A".into(), selection: false, overwrite: false };
    game.act(save.clone());
    game.open(glider());
    for (answer, population) in [("Cancel", 0), ("Replace", 5)] {
        game.act(save.clone());
        game.frames(3);
        game.click(answer);
        assert_eq!(game.get::<SavedScenes>().scenes[0].pattern.population(), population);
    }
    game.act(ManageScenes::Rename { from: "A".into(), to: "B".into(), overwrite: false });
    game.act(ask_to_delete("delete-scene", "B", ManageScenes::Delete("B".into())));
    // The button is where "Replace" was, and a click that came sooner would be a double click.
    game.frames(60);
    assert_eq!(saved_names(&game), ["B"]);
    game.click("Delete");
    assert!(saved_names(&game).is_empty());
}

#[test]
fn the_board_is_saved_within_five_seconds_and_on_exit() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    game.open(glider());
    game.frames(4 * 60);
    game.wait_for_work();
    assert_eq!(Game::launch(storage.clone(), None).cells(), glider());

    game.act(Transport::GoTo(4));
    game.command("dark");
    game.quit();
    let mut game = Game::launch(storage, None);
    assert_eq!(
        (game.get::<Workspace>().generation(), game.cells()),
        (4, glider().translated(1, 1).unwrap())
    );
    assert!(!game.get::<Settings>().dark);
}

#[test]
fn opening_an_input_keeps_the_old_autosave_recoverable() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    game.open(glider());
    game.quit();
    let mut game = Game::launch(storage.clone(), Some(PlatformEvent::Link("pulsar".into())));
    game.frames(2);
    game.wait_for_work();
    assert_eq!(game.cells().population(), 48);
    game.quit();

    let mut game = Game::launch(storage, None);
    game.command("recover");
    game.act(Recover(0));
    assert_eq!(game.cells(), glider());
}

#[test]
fn a_link_carries_the_board_as_it_is_now() {
    let mut game = blank();
    game.open(glider());
    game.act(ChangeBoard::SetRule("B36/S23".parse().unwrap()));
    game.act(Transport::GoTo(8));
    game.act(Transport::SetSpeed(30.0));
    game.act(Look::At(Some(Camera::new(3, 4, 8.0))));
    let link = copied_by(&mut game, Share::CopyLink);

    let mut visitor = blank();
    paste(&mut visitor, &link);
    assert_eq!(visitor.cells(), glider().translated(2, 2).unwrap());
    assert_eq!(
        (visitor.get::<Workspace>().generation(), visitor.get::<Workspace>().rule().to_string()),
        (8, "B36/S23".into())
    );
    assert_eq!(
        (visitor.get::<Playback>().speed, visitor.get::<View>().camera()),
        (30.0, Camera::new(3, 4, 8.0))
    );
}

#[test]
fn a_bad_file_and_a_full_store_name_the_cause_and_lose_nothing() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    game.open(glider());
    game.act(ReadPattern {
        name: "odd.rle".into(),
        bytes: b"x = 1, y = 1, rule = B9/S\no!".into(),
        stamp: false,
    });
    storage.set_full(true);
    game.act(ManageScenes::Save { name: "A".into(), selection: false, overwrite: false });
    game.frames(3);
    assert!(game.shows("odd.rle") && game.shows("B9/S"));
    assert!(game.shows("no storage space") && game.shows("Keep it as a file"));
    assert_eq!(game.cells(), glider());
}

#[test]
fn the_offer_of_a_file_stays_put_until_it_is_taken() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    game.open(glider());
    wait(&mut game, 5);
    storage.set_full(true);
    game.act(Share::CopyLink);
    game.act(ManageScenes::Save { name: "A".into(), selection: false, overwrite: false });
    game.frames(3);
    let button = game.find("Keep it as a file");

    for bytes in ["?", "??", "???"] {
        game.act(ReadPattern { name: bytes.into(), bytes: bytes.into(), stamp: false });
    }
    wait(&mut game, 60);
    let (sender, sent) = mpsc::channel();
    game.app.add_systems(Last, move |mut outgoing: MessageReader<Outgoing>| {
        outgoing.read().for_each(|message| sender.send(message.clone()).unwrap())
    });
    game.drag(PointerButton::Primary, &[button]);
    let Some(Outgoing::File { bytes, .. }) = sent.try_iter().last() else {
        panic!("no file was offered");
    };
    assert_eq!(format::read(&bytes).unwrap().scene.pattern, glider());
    assert!(!game.shows("Keep it as a file"));
}

#[test]
fn a_failure_to_save_is_shown_until_it_is_closed_or_mended() {
    let storage = Arc::<MemoryStorage>::default();
    let mut game = blank_in(&storage);
    let save = ManageScenes::Save { name: "A".into(), selection: false, overwrite: false };
    storage.set_full(true);
    game.open(glider());
    wait(&mut game, 5);
    game.act(save.clone());
    game.frames(3);
    game.click("Close");
    assert!(game.shows("not being saved") && !game.shows("Could not save"));

    game.act(save.clone());
    storage.set_full(false);
    game.act(save);
    wait(&mut game, 5);
    game.frames(3);
    assert!(!game.shows("Keep it as a file"));
}

#[test]
fn the_game_starts_despite_a_damaged_autosave_or_settings() {
    for key in ["autosave.ron", "settings.ron"] {
        let mut game = Game::launch(store_with(key, b"(version: 1, \xff"), None);
        game.frames(3);
        assert!(game.shows(key));
        assert_ne!(game.cells(), Pattern::new());
    }
}

#[test]
fn version_1_autosave_and_settings_still_open() {
    let mut game =
        Game::launch(store_with("autosave.ron", include_bytes!("fixtures/autosave-v1.ron")), None);
    assert_eq!(game.cells(), cells([(-4, 7), (-3, 7), (-2, 7)]));
    assert_eq!(
        (game.get::<Workspace>().generation(), game.get::<Workspace>().details().name.as_str()),
        (12, "Blinker")
    );
    assert_eq!(
        (game.get::<Playback>().speed, game.get::<View>().camera()),
        (4.0, Camera::new(-3, 7, 20.0))
    );

    let game =
        Game::launch(store_with("settings.ron", include_bytes!("fixtures/settings-v1.ron")), None);
    let settings = game.get::<Settings>();
    assert_eq!(
        (settings.palette, settings.dark, settings.memory_mib),
        (Palette::Beacon, false, 1024)
    );
    assert!(settings.reduced_motion && game.shows("Solo jugar"));
}

#[test]
fn replacing_a_board_sets_it_aside_only_if_it_has_unsaved_work() {
    let mut game = blank();
    stroke(&mut game, &[(0, 0), (2, 0)]);
    open_built_in(&mut game, "pulsar");
    game.act(Transport::Step);
    game.command("soup");
    game.act(Clear);
    stroke(&mut game, &[(0, 0)]);
    game.act(ManageScenes::Save { name: "A".into(), selection: false, overwrite: false });
    game.act(Clear);
    assert_eq!(earlier_populations(&mut game), [3]);
}

#[test]
fn renaming_a_scene_renames_the_open_board() {
    let mut game = blank();
    game.act(ManageScenes::Save { name: "A".into(), selection: false, overwrite: false });
    game.act(ManageScenes::Save { name: "B".into(), selection: false, overwrite: false });
    for (from, to, open) in [("A", "C", "B"), ("B", "D", "D")] {
        game.act(ManageScenes::Rename { from: from.into(), to: to.into(), overwrite: false });
        assert_eq!(game.get::<Workspace>().details().name, open);
    }
}

#[test]
fn a_file_without_a_name_inside_is_named_after_all_but_its_extension() {
    let mut game = blank();
    for (file, name) in [("my.ship.v2.rle", "my.ship.v2"), ("a.b.rle.gz", "a.b"), ("ship", "ship")]
    {
        game.act(ReadPattern {
            name: file.into(),
            bytes: b"x = 3, y = 1\n3o!".into(),
            stamp: false,
        });
        assert_eq!(game.get::<Workspace>().details().name, name);
    }
}

#[test]
fn only_an_empty_board_takes_the_rule_and_name_of_a_paste() {
    let mut game = blank();
    let state = |game: &Game| {
        let workspace = game.get::<Workspace>();
        (workspace.rule().to_string(), workspace.details().name.clone())
    };
    game.act(ChangeBoard::SetRule("B3/S23:T40,40".parse().unwrap()));
    for text in
        ["#N Row\nx = 3, y = 1, rule = B36/S23\n3o!", "#N Other\nx = 1, y = 1, rule = B2/S\no!"]
    {
        paste(&mut game, text);
        stroke(&mut game, &[(0, 0)]);
        assert_eq!(state(&game), ("B36/S23:T40,40".into(), "Row".into()));
    }
    assert_eq!(game.cells().population(), 3);

    // Plaintext states no rule.
    game.act(Clear);
    paste(&mut game, ".O.\n..O\nOOO");
    assert_eq!(state(&game).0, "B36/S23:T40,40");
}

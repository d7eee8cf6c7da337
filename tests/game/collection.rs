//! Folders and zips in the library, recent files, and moving saved scenes.

use std::sync::Arc;

use bevy::prelude::Messages;
use bevy_egui::egui::{Event, PointerButton, pos2};
use tempfile::TempDir;
use vivarium::game::core::{Language, ManageScenes, SavedScenes, Settings, icon};
use vivarium::game::features::library::{Collections, Gallery};
use vivarium::game::platform::{Outgoing, PlatformEvent};
use vivarium_formats::ZipWriter;

use crate::support::{blank, blank_in, deliver, glider};
use crate::windowless::Game;

const FILES: [(&str, &str); 3] = [
    ("bad.rle", "x = 3, y = 3\n?!"),
    ("ships/small.rle", "#N Zed's ship\nx = 3, y = 3\nbo$2bo$3o!"),
    ("zquare.cells", "OO\nOO\n"),
];

fn file(name: &str, bytes: &[u8], path: Option<&str>) -> PlatformEvent {
    PlatformEvent::File { name: name.into(), bytes: bytes.into(), path: path.map(Into::into) }
}

fn zip() -> Vec<u8> {
    let mut zip = ZipWriter::default();
    FILES.iter().for_each(|(path, text)| zip.add(path, text.as_bytes()).unwrap());
    zip.finish().unwrap()
}

/// The names in the gallery, once every collection has been read.
fn names(game: &mut Game) -> Vec<String> {
    game.wait_for_work();
    game.wait_until(|game| game.get::<Collections>().progress().is_none());
    game.frames(5);
    game.get::<Gallery>().names().map(String::from).collect()
}

fn requested(game: &mut Game) -> Option<Outgoing> {
    game.get_mut::<Messages<Outgoing>>().drain().last()
}

#[test]
fn a_folder_gets_thumbnails_and_search_opens_and_is_there_after_a_restart() {
    let (folder, storage) = (TempDir::new().unwrap(), Arc::default());
    std::fs::create_dir(folder.path().join("ships")).unwrap();
    FILES.iter().for_each(|(path, text)| std::fs::write(folder.path().join(path), text).unwrap());
    let mut game = blank_in(&storage);
    game.command("add-folder");
    assert_eq!(requested(&mut game), Some(Outgoing::PickFolder));
    deliver(&mut game, PlatformEvent::Folder(folder.path().to_str().unwrap().into()));
    assert_eq!(names(&mut game), ["Zed's ship", "zquare"]);
    assert!(game.get::<Gallery>().thumbnail_count() == 2 && game.shows("cannot be read: 1"));
    game.click_exactly("Zed's ship");
    game.frames(3);
    game.click("Open");
    assert_eq!(game.cells().moved_to((0, 0).into()), Ok(glider()));
    game.quit();

    let mut game = Game::launch(storage, None);
    game.get_mut::<Settings>().language = Some(Language::English);
    names(&mut game);
    game.click("Search");
    game.input([Event::Text("ships/ zed".into())]);
    assert_eq!(names(&mut game), ["Zed's ship"]);
}

#[test]
fn a_browser_imports_a_folder_or_a_zip() {
    let files = FILES.map(|(path, text)| (path.into(), text.into())).into();
    let mut game = blank();
    deliver(&mut game, PlatformEvent::Files { name: "mine".into(), files });
    assert_eq!(names(&mut game), ["Zed's ship", "zquare"]);

    let mut game = blank();
    game.command("import-zip");
    deliver(&mut game, file("mine.zip", &zip(), None));
    assert_eq!(names(&mut game), ["Zed's ship", "zquare"]);
    assert!(game.cells().is_empty());
}

#[test]
fn a_zip_that_is_opened_offers_all_of_its_patterns() {
    let mut game = blank();
    deliver(&mut game, file("mine.zip", &zip(), None));
    game.frames(3);
    game.click("Add them all to the library");
    assert_eq!(names(&mut game), ["Zed's ship", "zquare"]);
}

#[test]
fn saved_scenes_move_to_another_game_as_one_zip() {
    let (mut desktop, mut browser) = (blank(), blank());
    desktop.open(glider());
    for name in ["one", "two"] {
        desktop.act(ManageScenes::Save { name: name.into(), selection: false, overwrite: false });
    }
    desktop.command("export-scenes");
    let Some(Outgoing::File { name, bytes }) = requested(&mut desktop) else { panic!("no file") };
    deliver(&mut browser, file(&name, &bytes, None));
    assert_eq!(browser.get::<SavedScenes>().scenes, desktop.get::<SavedScenes>().scenes);
    assert!(browser.shows("added to My scenes: 2"));
}

#[test]
fn a_recent_file_opens_again_from_its_path_or_from_a_copy() {
    let storage = Arc::default();
    let mut game = blank_in(&storage);
    deliver(&mut game, file("copied.rle", b"bo$2bo$3o!", None));
    deliver(&mut game, file("on disk.rle", b"2o$2o!", Some("/patterns/on disk.rle")));
    game.quit();

    let mut game = blank_in(&storage);
    let mut reopen = |name: &str| {
        game.command("recent-files");
        game.frames(3);
        game.click(name);
        let request = requested(&mut game);
        game.frames(2);
        game.wait_for_work();
        (request, game.cells().population())
    };
    assert_eq!(reopen("on disk.rle"), (Some(Outgoing::Open("/patterns/on disk.rle".into())), 0));
    assert_eq!(reopen("copied.rle"), (None, 5));
}

#[test]
fn a_damaged_file_does_not_replace_the_good_one_among_the_recent_files() {
    let mut game = blank();
    deliver(&mut game, file("a.rle", FILES[1].1.as_bytes(), None));
    deliver(&mut game, file("a.rle", FILES[0].1.as_bytes(), None));
    game.command("clear");
    game.command("recent-files");
    game.frames(3);
    game.click_exactly("a.rle");
    game.frames(3);
    game.wait_for_work();
    assert_eq!(game.cells().population(), 5);
}

#[test]
fn a_stored_collection_is_deleted_only_after_a_question() {
    let mut game = blank();
    game.command("import-zip");
    deliver(&mut game, file("mine.zip", &zip(), None));
    for (answer, left) in [("Cancel", 1), ("Delete", 0)] {
        names(&mut game);
        let row = game.find("mine.zip");
        let cross = pos2(game.find(icon::X).x, row.y);
        game.drag(PointerButton::Primary, &[cross]);
        game.frames(3);
        game.click(answer);
        assert_eq!(game.get::<Collections>().sources.len(), left);
    }
}

#[test]
fn of_several_dropped_files_the_first_opens_and_any_other_can_be_chosen() {
    let mut game = blank();
    let files = [FILES[1], FILES[2]].map(|(name, text)| file(name, text.as_bytes(), None));
    deliver(&mut game, PlatformEvent::Several(files.into()));
    assert!(game.cells().population() == 5 && game.shows("file 1 of 2"));
    game.click("Choose another");
    game.frames(3);
    game.click("zquare.cells");
    assert_eq!(game.cells().population(), 4);
}

#[test]
fn any_pattern_of_a_file_can_be_chosen_even_if_the_first_is_damaged() {
    for first in ["3o!", "?!"] {
        let mut game = blank();
        let text = format!("x = 3, y = 1\n{first}\n#N Square\nx = 2, y = 2\n2o$2o!");
        deliver(&mut game, file("two.rle", text.as_bytes(), None));
        assert!(game.shows("pattern 1 of 2"));
        game.command("choose-pattern");
        game.frames(3);
        game.click("Square");
        game.frames(3);
        assert!(game.cells().population() == 4 && game.shows("pattern 2 of 2"));
    }
}

//! Saved scenes, the autosave and settings, on a real folder and under faults.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use vivarium::life::{Pattern, Scene, format};
use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::timeline::{Entry, Journal};
use vivarium_library::Existing::{Keep, Overwrite};
use vivarium_library::{
    Document, Folder, Library, LibraryError, MemoryStorage, Storage, StoredBoard,
};

const NEWER: &str = r#"(version: 3, name: "A", cells: Hexagons({"a": [1]}))"#;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Settings {
    scale: u32,
}

impl Document for Settings {
    const FILE: &'static str = "settings.ron";
}

/// A diagonal line, known by its length.
fn scene(name: &str, cells: i64) -> Scene {
    let mut scene = Scene::new(Pattern::from_cells((0..cells).map(|i| (i, i))).unwrap());
    scene.name = name.into();
    scene
}

fn board(cells: i64) -> StoredBoard {
    scene("", cells).into()
}

fn open(folder: &Path) -> Library {
    Library::new(Arc::new(Folder::new(folder)))
}

fn in_folder(test: impl AsyncFnOnce(Library, &Path, &JobContext)) {
    let home = TempDir::new().unwrap();
    finish(async |cx| test(open(home.path()), home.path(), cx).await);
}

fn files(folder: &Path) -> Vec<std::path::PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

async fn previous(library: &Library, cx: &JobContext) -> Vec<u128> {
    let boards = library.earlier_boards(usize::MAX, cx).await.unwrap().boards;
    boards.iter().map(|earlier| earlier.board.scene.pattern.population()).collect()
}

#[test]
fn a_name_is_text_and_has_a_file_of_its_own() {
    in_folder(async |library, home, cx| {
        let (long, longer) = ("ü".repeat(500), "a".repeat(500));
        let names = ["../x", "CON", "con", "a/b", "a\\b", "a b", "Gleiter ü", ".", "\"\n"];
        let names = [&names[..], &[long.as_str(), &longer, &longer[1..]]].concat();
        for (cells, name) in (1..).zip(&names) {
            library.save(&scene(name, cells), Keep, cx).await.unwrap();
        }
        for (cells, name) in (1..).zip(&names) {
            assert_eq!(library.load(name, cx).await.unwrap(), scene(name, cells));
        }
        assert_eq!(files(home), [home.join("scenes")]);
        let folded = |path: &std::path::PathBuf| path.to_str().unwrap().to_lowercase();
        let distinct: std::collections::BTreeSet<_> =
            files(&home.join("scenes")).iter().map(folded).collect();
        assert_eq!(distinct.len(), names.len());
        let unnamed = library.save(&scene(" ", 1), Keep, cx).await;
        assert!(matches!(unnamed, Err(LibraryError::Unnamed)));
    });
}

#[test]
fn a_taken_name_is_overwritten_only_on_request() {
    in_folder(async |library, _, cx| {
        library.save(&scene("A", 1), Keep, cx).await.unwrap();
        library.save(&scene("B", 2), Keep, cx).await.unwrap();
        let saved = library.save(&scene("A", 3), Keep, cx).await;
        assert!(matches!(saved, Err(LibraryError::Exists { .. })));
        let renamed = library.rename("B", "A", Keep, cx).await;
        assert!(matches!(renamed, Err(LibraryError::Exists { .. })));
        assert_eq!(library.list(cx).await.unwrap().scenes, [scene("A", 1), scene("B", 2)]);

        library.rename("B", "A", Overwrite, cx).await.unwrap();
        library.rename("A", "A", Overwrite, cx).await.unwrap();
        assert_eq!(library.list(cx).await.unwrap().scenes, [scene("A", 2)]);
        library.delete("A", cx).await.unwrap();
        assert!(matches!(library.load("A", cx).await, Err(LibraryError::Missing { .. })));
    });
}

#[test]
fn a_damaged_file_hides_no_other_and_a_copied_one_is_found() {
    in_folder(async |library, home, cx| {
        library.save(&scene("A", 1), Keep, cx).await.unwrap();
        let copied = r#"(version: 1, name: "B", cells: Points([(0, 0), (1, 1)]))"#;
        fs::write(home.join("scenes/copied.ron"), copied).unwrap();
        fs::write(home.join("scenes/0.ron"), &copied[..30]).unwrap();

        let listing = library.list(cx).await.unwrap();
        assert_eq!(listing.scenes, [scene("A", 1), scene("B", 2)]);
        assert!(matches!(&listing.problems[..], [one] if one.to_string().contains("0.ron")));
        assert!(library.save(&scene("B", 3), Keep, cx).await.is_err());
        library.save(&scene("B", 3), Overwrite, cx).await.unwrap();
        assert_eq!(library.list(cx).await.unwrap().scenes, [scene("A", 1), scene("B", 3)]);
    });
}

#[test]
fn a_newer_versions_files_are_never_overwritten() {
    in_folder(async |library, home, cx| {
        library.save(&scene("A", 1), Keep, cx).await.unwrap();
        let saved = files(&home.join("scenes")).remove(0);
        let paths = [saved, home.join("autosave.ron"), home.join("settings.ron")];
        paths.iter().for_each(|path| fs::write(path, NEWER).unwrap());
        for result in [
            library.save(&scene("A", 1), Overwrite, cx).await,
            library.read_autosave(cx).await.map(drop),
            library.write_autosave(&board(1), cx).await,
            library.read_document::<Settings>().await.map(drop),
            library.write_document(&Settings { scale: 1 }).await,
        ] {
            assert!(matches!(result, Err(LibraryError::Newer { .. })), "{result:?}");
        }
        paths.iter().for_each(|path| assert_eq!(fs::read_to_string(path).unwrap(), NEWER));
    });
}

#[test]
fn settings_of_version_2_are_newer_though_scenes_of_it_are_not() {
    in_folder(async |library, home, cx| {
        fs::write(home.join("settings.ron"), "(version: 2, scale: 1)").unwrap();
        let result = library.write_document(&Settings { scale: 1 }).await;
        assert!(matches!(result, Err(LibraryError::Newer { .. })), "{result:?}");
        fs::write(home.join("autosave.ron"), "(version: 2, cells: Points([(0, 0)]))").unwrap();
        assert_eq!(library.read_autosave(cx).await, Ok(Some((board(1), false))));
    });
}

#[test]
fn a_damaged_autosave_or_settings_file_is_set_aside() {
    in_folder(async |library, home, cx| {
        fs::write(home.join("autosave.ron"), "(version: 1, cel").unwrap();
        fs::write(home.join("settings.ron"), b"\xff\0").unwrap();
        assert!(matches!(library.read_autosave(cx).await, Err(LibraryError::SetAside { .. })));
        let settings = library.read_document::<Settings>().await;
        assert!(matches!(settings, Err(LibraryError::SetAside { .. })));

        let mut kept: Vec<_> = files(&home.join("damaged")).iter().flat_map(fs::read).collect();
        kept.sort();
        assert_eq!(kept, [&b"(version: 1, cel"[..], b"\xff\0"]);
        assert_eq!(library.read_autosave(cx).await, Ok(None));
        library.write_document(&Settings { scale: 2 }).await.unwrap();
        assert_eq!(library.read_document().await, Ok(Some(Settings { scale: 2 })));
        assert!(fs::read_to_string(home.join("settings.ron")).unwrap().contains("version: 1,"));
    });
}

#[test]
fn opening_one_thing_after_another_keeps_each_autosave() {
    in_folder(async |library, _, cx| {
        for cells in 1..=25 {
            library.write_autosave(&board(99), cx).await.unwrap();
            library.write_autosave(&board(cells), cx).await.unwrap();
            library.keep_board(&board(cells), cx).await.unwrap();
            library.keep_board(&board(cells), cx).await.unwrap();
        }
        assert_eq!(previous(&library, cx).await, Vec::from_iter((1..=25).rev()));
    });
}

#[test]
fn only_unedited_boards_make_way_for_newer_ones() {
    in_folder(async |library, _, cx| {
        for cells in 1..=50 {
            let board = StoredBoard { is_unedited: cells > 3, ..board(cells) };
            library.keep_board(&board, cx).await.unwrap();
        }
        let expected = Vec::from_iter((1..=3).chain(31..=50).rev());
        assert_eq!(previous(&library, cx).await, expected);
        let page = library.earlier_boards(2, cx).await.unwrap();
        assert_eq!((page.boards.len(), page.has_more), (22, true));
    });
}

#[test]
fn an_autosave_that_was_changed_by_hand_counts_as_edited() {
    in_folder(async |library, home, cx| {
        let (path, mut board) = (home.join("autosave.ron"), board_with_a_run());
        (board.is_unedited, board.scene.is_foreign) = (true, true);
        library.write_autosave(&board, cx).await.unwrap();
        assert_eq!(open(home).read_autosave(cx).await, Ok(Some((board, false))));
        fs::write(&path, fs::read_to_string(&path).unwrap().replacen("(2, 2)", "(7, 7)", 1))
            .unwrap();
        assert!(!open(home).read_autosave(cx).await.unwrap().unwrap().0.is_unedited);
    });
}

#[test]
fn two_copies_keep_each_others_autosaves_without_crowding_out_older_ones() {
    in_folder(async |first, home, cx| {
        open(home).write_autosave(&board(1), cx).await.unwrap();
        let second = open(home);
        for cells in 2..40 {
            first.write_autosave(&board(cells), cx).await.unwrap();
            second.write_autosave(&board(cells + 100), cx).await.unwrap();
        }
        assert_eq!(first.read_autosave(cx).await, Ok(Some((board(139), false))));
        assert_eq!(previous(&first, cx).await, [39, 1]);
    });
}

#[test]
fn the_board_of_a_copy_that_has_closed_is_not_lost_to_the_next_copy() {
    in_folder(async |staying, home, cx| {
        for cells in [10, 20] {
            let visiting = open(home);
            visiting.read_autosave(cx).await.unwrap();
            visiting.write_autosave(&board(cells), cx).await.unwrap();
            staying.write_autosave(&board(cells + 1), cx).await.unwrap();
        }
        assert_eq!(previous(&staying, cx).await, [20, 10]);
    });
}

/// Three cells at generation 5, whose run began with two and changed its rule at generation 3.
fn board_with_a_run() -> StoredBoard {
    let entry = |generation, rule: &str, cells| Entry {
        generation,
        rule: rule.parse().unwrap(),
        flipped: scene("", cells).pattern,
    };
    let mut board = board(3);
    board.scene.generation = 5;
    board.scene.description = "\n// run to 1, checksum 0\n".into();
    let entries = vec![entry(0, "B3/S23", 2), entry(3, "B36/S23:T8,8", 300)];
    StoredBoard { journal: Journal { entries, furthest: 9 }, ..board }
}

#[test]
fn an_autosave_with_a_run_is_still_a_scene_of_the_board_as_it_was_left() {
    in_folder(async |library, home, cx| {
        let (board, path) = (board_with_a_run(), home.join("autosave.ron"));
        library.write_autosave(&board, cx).await.unwrap();
        let text = fs::read_to_string(&path).unwrap();
        let opened = format::read(text.as_bytes()).unwrap();
        assert_eq!((&opened.scene, opened.warnings), (&board.scene, vec![]));
        for saved in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            fs::write(&path, saved).unwrap();
            assert_eq!(open(home).read_autosave(cx).await, Ok(Some((board.clone(), false))));
        }
    });
}

#[test]
fn a_run_that_is_cut_short_or_no_longer_leads_to_the_board_is_dropped() {
    in_folder(async |library, home, cx| {
        let path = home.join("autosave.ron");
        library.write_autosave(&board_with_a_run(), cx).await.unwrap();
        let text = fs::read_to_string(&path).unwrap();
        let changes =
            [("(2, 2)", "(7, 7)"), ("run to 9", "run to 4"), ("generation 3", "generation 4")];
        let changed = changes.map(|(from, to)| text.replacen(from, to, 1));
        for text in changed.iter().map(String::as_str).chain([&text[..text.len() - 40]]) {
            fs::write(&path, text).unwrap();
            let (board, is_run_lost) = open(home).read_autosave(cx).await.unwrap().unwrap();
            assert!(is_run_lost && board.journal == Journal::default());
            assert_eq!(board.scene.pattern.population(), 3);
        }
    });
}

#[test]
fn an_earlier_board_has_an_age_unless_the_first_release_wrote_it() {
    in_folder(async |library, home, cx| {
        let old = include_bytes!("../game/fixtures/autosave-v1.ron");
        Folder::new(home).write("previous/00000001-1234567899.ron", old).await.unwrap();
        library.keep_board(&board(1), cx).await.unwrap();
        let boards = library.earlier_boards(20, cx).await.unwrap().boards;
        assert!(boards[0].age.is_some_and(|age| age.as_secs() < 24 * 60 * 60));
        assert_eq!((boards[1].board.scene.name.as_str(), boards[1].age), ("Blinker", None));
    });
}

#[test]
fn a_rescued_board_replaces_its_own_autosave_and_keeps_anybody_elses() {
    in_folder(async |_, home, cx| {
        for (other_tab_saves, kept) in [(false, vec![]), (true, vec![3])] {
            let closing = open(home);
            closing.read_autosave(cx).await.unwrap();
            closing.write_autosave(&board(1), cx).await.unwrap();
            let (key, bytes) = closing.rescue_file(&board(2), cx).await.unwrap();
            if other_tab_saves {
                closing.write_autosave(&board(3), cx).await.unwrap();
            }
            Folder::new(home).write(&key, &bytes).await.unwrap();
            assert_eq!(open(home).read_autosave(cx).await, Ok(Some((board(2), false))));
            assert_eq!(previous(&closing, cx).await, kept);
        }
    });
}

#[test]
fn a_full_store_gives_a_message_and_loses_nothing() {
    let memory = Arc::new(MemoryStorage::default());
    let library = Library::new(memory.clone());
    finish(async |cx| {
        library.save(&scene("A", 1), Keep, cx).await.unwrap();
        memory.set_full(true);
        let error = library.save(&scene("A", 2), Overwrite, cx).await.unwrap_err();
        assert_eq!(error.to_string(), "there is no storage space left");
        assert_eq!(library.rename("A", "B", Keep, cx).await, Err(error));
        assert_eq!(library.list(cx).await.unwrap().scenes, [scene("A", 1)]);
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_nobody_may_write_to_gives_a_message() {
    // Permissions would not stop a test that runs as root.
    let library = open(Path::new("/sys/vivarium"));
    let error = finish(async |cx| library.save(&scene("A", 1), Keep, cx).await).unwrap_err();
    assert!(error.to_string().starts_with("/sys/vivarium/scenes/a-"), "{error}");
}

#[test]
fn of_many_copies_that_save_one_new_name_exactly_one_succeeds() {
    in_folder(async |library, home, cx| {
        let save = |cells| finish(async |cx| open(home).save(&scene("A", cells), Keep, cx).await);
        let winners: Vec<_> = std::thread::scope(|scope| {
            let copies = Vec::from_iter((1..9).map(|i| scope.spawn(move || save(i).map(|()| i))));
            copies.into_iter().flat_map(|copy| copy.join().unwrap()).collect()
        });
        assert_eq!(winners.len(), 1);
        assert_eq!(library.load("A", cx).await, Ok(scene("A", winners[0])));
    });
}

/// The test runs two more copies of itself, which save over one name until they are killed.
#[test]
fn copies_that_are_killed_while_saving_leave_a_whole_file() {
    const WRITER: &str = "VIVARIUM_TEST_WRITER";
    let versions = [1, 2].map(|cells| {
        let mut scene = scene("A", cells);
        scene.description = cells.to_string().repeat(200_000);
        scene
    });
    if let Some(home) = std::env::var_os(WRITER) {
        let library = open(Path::new(&home));
        for version in versions.iter().cycle().take(100_000) {
            finish(async |cx| library.save(version, Overwrite, cx).await).unwrap();
        }
        return;
    }
    in_folder(async |library, home, cx| {
        let this_test = "library::copies_that_are_killed_while_saving_leave_a_whole_file";
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([this_test, "--exact"]).env(WRITER, home).stdout(Stdio::null());
        for round in 0..8 {
            library.save(&scene("A", 3), Overwrite, cx).await.unwrap();
            let mut writers = [command.spawn().unwrap(), command.spawn().unwrap()];
            let mut seen = library.load("A", cx).await;
            while seen == Ok(scene("A", 3)) && writers[0].try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_millis(2));
                seen = library.load("A", cx).await;
            }
            std::thread::sleep(Duration::from_millis(3 * round));
            for writer in &mut writers {
                writer.kill().unwrap();
                writer.wait().unwrap();
            }
            assert!(versions.contains(&seen.unwrap()));
            let listing = library.list(cx).await.unwrap();
            assert_eq!(listing.problems, []);
            assert!(matches!(&listing.scenes[..], [one] if versions.contains(one)));
            // Only a draft that was never written to may be left.
            let sizes =
                files(&home.join("scenes")).into_iter().map(|file| file.metadata().unwrap().len());
            assert_eq!(sizes.filter(|&size| size > 0).count(), 1);
        }
    });
}

#[test]
fn a_typed_name_finds_a_saved_scene_first_and_a_link_finds_only_a_built_in_one() {
    let library = Library::new(Arc::new(MemoryStorage::default()));
    let reader = format::Reader::new().named_scenes(vivarium::library::find_built_in);
    finish(async |cx| {
        for name in ["Acorn", "Mine", "#pattern=Mine"] {
            library.save(&scene(name, 2), Keep, cx).await.unwrap();
        }
        for (text, population) in [
            ("Acorn\n", Some(2)),
            ("acorn", Some(7)),
            ("MINE", Some(2)),
            ("3o!", Some(3)),
            ("Nothing", None),
            ("#pattern=Acorn", Some(7)),
            ("#pattern=Mine", None),
        ] {
            let opened = library.read_typed(text.as_bytes(), &reader, cx).await;
            assert_eq!(opened.ok().map(|it| it.scene.pattern.population()), population, "{text}");
        }
    });
}

//! The player's own files: in `scenes/`, in folders and zips, and as an export.

use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;
use vivarium::life::{Pattern, Rect, Scene};
use vivarium_engine::job::finish;
use vivarium_formats::ZipWriter;
use vivarium_library::collection::{Found, Source};
use vivarium_library::{Existing, Folder, Library, MemoryStorage};

const GLIDER: &str = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!";
const RULE: &str =
    "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
const FILES: [(&str, &str); 8] = [
    ("a/damaged.rle", "x = 3, y = 3\nbo$2b?o!"),
    ("a/deep/glider.RLE", GLIDER),
    ("block.cells", "OO\nOO\n"),
    ("fading.rle", "x = 1, y = 1, rule = Fade\nA!"),
    ("rules/Fade.rule", RULE),
    ("README.txt", "These are my patterns."),
    ("photo.jpg", "not a pattern"),
    (".hidden.rle", GLIDER),
];

fn write(root: &Path, files: &[(&str, &str)]) {
    for (path, text) in files {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), text).unwrap();
    }
}

fn in_memory() -> Library {
    Library::new(Arc::new(MemoryStorage::default()))
}

/// The patterns, and the message for each other file.
fn scan(library: &Library, source: &Source) -> (Vec<Found>, Vec<String>) {
    let found = RefCell::new((Vec::new(), Vec::new()));
    let report = |result: Result<Found, vivarium_library::LibraryError>| match result {
        Ok(pattern) => found.borrow_mut().0.push(pattern),
        Err(problem) => found.borrow_mut().1.push(problem.to_string()),
    };
    finish(async |cx| library.scan(source, &[], &report, cx).await).unwrap();
    found.into_inner()
}

fn saved(library: &Library) -> Vec<(String, u128)> {
    let scenes = finish(async |cx| library.list(cx).await).unwrap().scenes;
    scenes.into_iter().map(|scene| (scene.name, scene.pattern.population())).collect()
}

fn save(library: &Library, name: &str, cells: i64) {
    let mut scene = Scene::new(Pattern::filled(Rect::new((1, 0), (cells, 0))));
    scene.name = name.into();
    finish(async |cx| library.save(&scene, Existing::Overwrite, cx).await).unwrap();
}

#[test]
fn a_folder_and_a_zip_of_it_give_the_same_patterns_and_a_damaged_file_hides_none() {
    let (folder, library, mut zip) = (TempDir::new().unwrap(), in_memory(), ZipWriter::default());
    write(folder.path(), &FILES);
    FILES.iter().for_each(|(path, text)| zip.add(path, text.as_bytes()).unwrap());
    let zip = zip.finish().unwrap();
    let sources = finish(async |_| {
        library.add_collection(Source::Folder(folder.path().to_str().unwrap().into())).await?;
        library.add_zip("mine.zip".into(), &zip).await?;
        library.add_zip("again.zip".into(), &zip).await?;
        library.collections().await
    });
    assert_eq!(sources.as_ref().unwrap().len(), 2);
    for source in sources.unwrap() {
        let (found, problems) = scan(&library, &source);
        let names = Vec::from_iter(found.iter().map(|it| (it.scene.name.as_str(), it.population)));
        assert_eq!(names, [("Glider", 5), ("block", 4), ("fading", 1)]);
        assert!(
            matches!(&problems[..], [only] if only.starts_with("a/damaged.rle: ")),
            "{problems:?}"
        );
        let opened =
            finish(async |cx| library.open_collected(&source, "fading.rle", &[], cx).await);
        assert_eq!(opened.unwrap().scene.rule.states(), 3);
        finish(async |_| library.remove_collection(&source).await).unwrap();
    }
    assert!(
        FILES
            .iter()
            .all(|(path, text)| fs::read_to_string(folder.path().join(path)).unwrap() == *text)
    );
}

#[test]
#[cfg(unix)]
fn a_loop_of_links_and_a_missing_folder_get_messages() {
    let (folder, library) = (TempDir::new().unwrap(), in_memory());
    write(folder.path(), &[("a/glider.rle", GLIDER)]);
    std::os::unix::fs::symlink(folder.path(), folder.path().join("a/up")).unwrap();
    let source = Source::Folder(folder.path().to_str().unwrap().into());
    let (found, problems) = scan(&library, &source);
    assert_eq!((found.len(), problems.len()), (1, 1));
    drop(folder);
    let gone = finish(async |cx| library.scan(&source, &[], &drop, cx).await);
    assert!(gone.unwrap_err().to_string().contains("no longer there"));
}

#[test]
fn a_large_pattern_is_kept_as_a_likeness_and_opens_whole() {
    let (folder, library) = (TempDir::new().unwrap(), in_memory());
    let soup = Pattern::random(Rect::new((0, 0), (999, 999)), 0.3, 1).unwrap();
    let file = vivarium::life::format::write(
        &Scene::new(soup.clone()),
        vivarium::life::format::Format::Rle,
    );
    fs::write(folder.path().join("soup.rle"), file.unwrap().bytes).unwrap();
    let source = Source::Folder(folder.path().to_str().unwrap().into());
    let found = scan(&library, &source).0.remove(0);
    assert!(
        found.population == soup.population()
            && found.scene.pattern.bounds().unwrap().width() <= 160
    );
    let opened = finish(async |cx| library.open_collected(&source, "soup.rle", &[], cx).await);
    assert_eq!(opened.unwrap().scene.pattern, soup);
}

#[test]
fn a_file_of_any_format_in_scenes_is_a_saved_scene() {
    let home = TempDir::new().unwrap();
    let library = Library::new(Arc::new(Folder::new(home.path())));
    save(&library, "Glider", 2);
    let files = [
        ("scenes/g.rle", GLIDER),
        ("scenes/block.cells", "OO\nOO\n"),
        ("scenes/bad.rle", "x = 1\n?"),
    ];
    write(home.path(), &files);
    assert_eq!(saved(&library), [("block".into(), 4), ("g.rle".into(), 5), ("Glider".into(), 2)]);
    finish(async |cx| {
        assert_eq!(library.list(cx).await.unwrap().problems.len(), 1);
        assert_eq!(library.load("g.rle", cx).await.unwrap().pattern.population(), 5);
        library.rename("g.rle", "Mine", Existing::Keep, cx).await.unwrap();
    });
    save(&library, "block", 3);
    assert_eq!(saved(&library), [("block".into(), 3), ("Glider".into(), 2), ("Mine".into(), 5)]);
}

#[test]
fn an_import_adds_every_exported_scene_once_and_replaces_none() {
    let (desktop, browser) = (in_memory(), in_memory());
    assert_eq!(finish(async |cx| desktop.export_scenes(cx).await), Ok(None));
    [("../ñ/a", 1), ("same", 2), ("clash", 3)]
        .into_iter()
        .for_each(|(name, cells)| save(&desktop, name, cells));
    [("same", 2), ("clash", 4)].into_iter().for_each(|(name, cells)| save(&browser, name, cells));
    let zip = finish(async |cx| desktop.export_scenes(cx).await).unwrap().unwrap();
    for expected in [(2, 1), (0, 3)] {
        let imported = finish(async |cx| browser.import_scenes(&zip, cx).await).unwrap();
        assert_eq!(
            (imported.added, imported.known, imported.problems),
            (expected.0, expected.1, vec![])
        );
    }
    let expected = [("../ñ/a", 1), ("clash", 4), ("clash (2)", 3), ("same", 2)];
    assert_eq!(saved(&browser), expected.map(|(name, cells)| (name.to_owned(), cells)));
}

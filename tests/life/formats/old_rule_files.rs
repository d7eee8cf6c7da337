//! `.table` and `.tree` files, and tables that only Golly's tolerance lets through.

use std::sync::Arc;

use vivarium::life::RuleFile;
use vivarium_engine::job::finish;
use vivarium_formats::read_rule_file;
use vivarium_library::{Library, MemoryStorage, Storage};

use super::{FADE, TREE, assert_refused, open, zipped};

const PATTERN: (&str, &str) = ("a.rle", "x = 1, y = 1, rule = Fade\nA!");

/// A rule file without its two headings.
fn bare(file: &str) -> &str {
    file.splitn(3, '\n').last().unwrap()
}

fn read(path: &str, bytes: impl AsRef<[u8]>) -> Result<RuleFile, String> {
    finish(async |cx| read_rule_file(path, bytes.as_ref(), cx).await).map_err(|it| it.to_string())
}

#[test]
fn a_table_or_a_tree_is_named_by_its_file() {
    for (path, file) in [("rules/Fade.table", FADE), ("Fade.TREE", TREE)] {
        let known = RuleFile::parse(file).unwrap();
        assert_eq!(read(path, bare(file)).as_ref(), Ok(&known));
        assert_eq!(read("a.zip", zipped(&[(path, bare(file))])).as_ref(), Ok(&known));
        assert_eq!(open(zipped(&[PATTERN, (path, bare(file))])).scene.rule.file(), Some(&known));
        assert!(read("", bare(file)).unwrap_err().contains("should start with @RULE"));
        assert_refused(format!("# A rule\n\n{}", bare(file)), "table or tree, with no pattern");
    }
}

#[test]
fn a_fault_in_a_table_has_the_line_of_its_own_file() {
    let table = format!("# A rule\r\n{}1,a", bare(FADE));
    assert_refused(zipped(&[PATTERN, ("Fade.table", &table)]), "\"Fade\", line 7:");
}

#[test]
fn a_rule_file_wins_over_a_table_and_that_over_a_tree() {
    let newer = FADE.replace("states:3", "states:4");
    let files =
        [PATTERN, ("Fade.tree", bare(TREE)), ("Fade.table", bare(FADE)), ("Fade.rule", &newer)];
    for count in 2..=4 {
        assert_eq!(usize::from(open(zipped(&files[..count])).scene.rule.states()), count);
    }
}

#[test]
fn a_variable_may_be_written_as_loosely_as_golly_allows() {
    let pair = "x = 2, y = 1, rule = Fade\nAB!\n";
    for line in [
        "var a={0,1,2]",
        "var a={0,1,2",
        "var a{0,1,2}",
        "var a {0 1 2}",
        "VAR a = 0,1,2;",
        "var a=={2x}",
    ] {
        let scene = open(format!("{pair}{}", FADE.replace("var a={0,1,2}", line))).scene;
        let (next, _) = vivarium::life::step(&scene.pattern, &scene.rule).unwrap();
        assert_eq!(next.state_counts(), [(2, 2)].into(), "{line}");
    }
    assert_refused(format!("{pair}{}", FADE.replace("1,a,", "1,2x,")), "\"2x\" is neither");
}

#[test]
fn the_players_folder_serves_a_table_until_a_rule_file_is_kept_in_its_place() {
    let (storage, name) = (Arc::new(MemoryStorage::default()), "F".repeat(249));
    let library = Library::new(storage.clone());
    let states = || {
        let (files, errors) = finish(async |cx| library.rule_files(cx).await).unwrap();
        assert!(errors.is_empty(), "{errors:?}");
        Vec::from_iter(files.iter().map(|file| file.rule().unwrap().states()))
    };
    let key = format!("rules/{name}.table");
    finish(async |_| storage.write(&key, bare(FADE).as_bytes()).await).unwrap();
    assert_eq!(states(), [3]);
    let newer = RuleFile::parse(&TREE.replace("Fade", &name)).unwrap();
    finish(async |_| library.keep_rule_file(&newer).await).unwrap();
    assert_eq!(states(), [2]);
    finish(async |cx| library.remove_rule_file(&name, cx).await).unwrap();
    assert!(states().is_empty());
}

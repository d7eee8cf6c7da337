//! Files, posts and zips that hold more than one pattern.

use vivarium::life::Scene;
use vivarium::life::format::{Reader, Warning};

use super::{FADE, open, zipped};

fn all(file: &[u8]) -> Vec<Scene> {
    let count = Reader::new().pattern_names(file).unwrap().len();
    let read = |index| {
        let opened = Reader::new().pattern(index).read(file).unwrap();
        assert_eq!((opened.pattern_count, &opened.warnings), (count, &vec![]));
        opened.scene
    };
    (0..count).map(read).collect()
}

fn populations(file: impl AsRef<[u8]>) -> Vec<u128> {
    all(file.as_ref()).iter().map(|scene| scene.pattern.population()).collect()
}

/// A blinker and a block in each format.
const PAIRS: [[&str; 2]; 8] = [
    ["x = 3, y = 1\n3o!", "x = 2, y = 2\n2o$2o!"],
    ["#N a\nx = 3, y = 1\n3o!", "#N b\nx = 2, y = 2\n2o$2o!"],
    ["!Name: a\nOOO", "!Name: b\nOO\nOO"],
    ["!Blinker\nOOO", "!Block\n! It is still.\nOO\nOO"],
    ["#Life 1.06\n0 0\n1 0\n2 0", "#Life 1.06\n0 0\n1 0\n0 1\n1 1"],
    ["#Life 1.05\n#P 0 0\n**\n#P 2 0\n*", "#Life 1.05\n#P 0 0\n**\n**"],
    ["[M2]\n***$", "[M2]\n**$**$"],
    ["#MCell 4.20\n#L 3A", "#MCell 4.20\n#L 2A$2A"],
];

#[test]
fn joined_files_are_not_merged() {
    for ([first, _], [_, second]) in PAIRS.iter().flat_map(|a| PAIRS.iter().map(move |b| (a, b))) {
        for gap in ["\n", "\n\n", "\n\u{feff}"] {
            let text = [first, gap, second].concat();
            assert_eq!(populations(&text), [3, 4], "{text}");
            assert_eq!(populations(format!("\u{feff}{text}\n").replace('\n', "\r\n")), [3, 4]);
            let opened = open(&text);
            assert_eq!(opened.scene.pattern.population(), 3, "{text}");
            assert!(matches!(opened.warnings[..], [Warning::SecondPattern { count: 2, .. }]));
        }
    }
    for text in ["xp2_7\nxs4_33", "3o$!\n\n2o$2o!", "x = 3, y = 1\n3o!x = 2, y = 2\n2o$2o!"] {
        assert_eq!(populations(text), [3, 4], "{text}");
    }
}

#[test]
fn each_block_of_code_in_a_post_is_a_pattern() {
    for (start, end) in [("[code]", "[/code]"), ("[CODE]\n", "\n[/CODE]"), ("```\n", "\n```")] {
        for [first, second] in [PAIRS[0], ["OOO", "OO\nOO"], ["0,0\n1,0\n2,0", "xs4_33"]] {
            let post = format!(
                "Type\n{start}golly now{end}\nOne:\n{start}{first}{end}\nTwo:\n{start}{second}{end}\nBye"
            );
            assert_eq!(populations(&post), [3, 4], "{post}");
        }
    }
}

#[test]
fn one_pattern_is_not_taken_for_two() {
    let texts = [
        "OO\n!The second row:\nOO",
        "!Name: a\nOO\n!The second row:\nOO",
        "```\n30\n```\n```\n...\n```\n```\n10, 20\n```\n```\nx = 2, y = 2\n2o$2o!\n```\n```\n5\n```",
        "!Name: a\nOO\n\nOO\n\n!The end.",
        "x = 2, y = 2\nrule = B3/S23\n2o$\n#C x = 1, y = 1\n2o!\nboo!\n#C x = 1, y = 1",
        "x = 0, y = 0\n!\n[[ PASTE\n2o$2o! 0 0 ]]",
        "It is at x = 3, y = 4\nor so.\nx = 2, y = 2\n2o$2o!\nNot at x = 1, y = 1",
        "OO.\nOO.\n\nx = 2, y = 2\n2o$2o!",
    ];
    for text in texts {
        assert_eq!(populations(text), [4], "{text}");
    }
}

#[test]
fn each_pattern_keeps_its_own_name_script_and_rule_file() {
    let other = FADE.replace("n_states:3", "n_states:4");
    let text = format!(
        "#N a\nx = 1, y = 1\no!\n#C [[ STOP 5 ]]\n#C Second.\nx = 1, y = 1, rule = Fade\nB!\n{FADE}\
         #N c\nx = 1, y = 1, rule = Fade\nC!\n{other}"
    );
    assert_eq!(Reader::new().pattern_names(text.as_bytes()).unwrap(), ["a", "", "c"]);
    let scenes = all(text.as_bytes());
    assert_eq!(Vec::from_iter(scenes.iter().map(|it| it.rule.states())), [2, 3, 4]);
    assert_eq!(Vec::from_iter(scenes.iter().map(|it| it.script.stop_at)), [Some(5), None, None]);
    assert_eq!(scenes[1].description, "Second.");
}

#[test]
fn a_zip_lists_the_patterns_of_all_its_files() {
    let two = PAIRS[1].join("\n");
    let zip = zipped(&[("old/one.rle", "o!"), ("two.rle", &two), ("readme.txt", "Hello there.")]);
    let names = Reader::new().pattern_names(&zip).unwrap();
    assert_eq!(names, ["two.rle (1) a", "two.rle (2) b", "old/one.rle"]);
    assert_eq!(populations(&zip), [3, 4, 1]);
}

#[test]
fn a_pattern_beyond_the_last_is_refused() {
    let (one, two) = (PAIRS[0][0], PAIRS[0].join("\n"));
    for (file, last) in [(one.into(), 1), (two.into_bytes(), 2), (zipped(&[("a.rle", one)]), 1)] {
        let message = Reader::new().pattern(2).read(&file).unwrap_err().to_string();
        assert_eq!(message, format!("there is no pattern 3: the last is pattern {last}"));
    }
}

#[test]
fn a_damaged_pattern_does_not_hide_the_others() {
    let text = b"x = 1, y = 1\n?!\nx = 1, y = 1\no!";
    assert!(Reader::new().read(text).is_err());
    assert_eq!(Reader::new().pattern(1).read(text).unwrap().scene.pattern.population(), 1);
}

//! A pattern with the forum post around it.

use vivarium::life::Rule;

use super::{at_origin, glider, open};

const BODIES: [&str; 3] =
    ["x = 3, y = 3\nbo$2bo$3o!", "[code]\nx = 3, y = 3\nbo$2bo$3o!\n[/code]", ".O.\n..O\nOOO"];

#[test]
fn a_post_may_start_with_a_remark_or_a_name() {
    let openings = [
        "(edit: fixed the link)\n",
        "(edit: it's fixed) Here it is.\n",
        "bob\n\n",
        "bob\nLook what I found\n",
        "Ed42\n\n",
    ];
    for text in openings.into_iter().flat_map(|start| BODIES.map(|body| [start, body].concat())) {
        let opened = open(&text);
        assert_eq!(
            (at_origin(&opened.scene.pattern), opened.warnings),
            (glider(), vec![]),
            "{text}"
        );
    }
}

#[test]
fn a_rule_that_only_the_prose_names_gets_a_warning() {
    let mentions = [
        ("This one works in HighLife:", "HighLife"),
        ("Found under B36/S23, by accident.", "B36/S23"),
        ("A ship in Day & Night", "Day & Night"),
    ];
    for (prose, rule) in mentions {
        for body in BODIES {
            let opened = open(format!("{prose}\n{body}"));
            assert_eq!(opened.scene.rule, Rule::life());
            assert!(opened.warnings[0].to_string().contains(rule), "{prose}: {body}");
        }
    }
}

#[test]
fn plain_words_and_a_stated_rule_get_none() {
    let texts = [
        "Move it left, and it seeds a block in Life.\nx = 3, y = 3\nbo$2bo$3o!",
        "It works in HighLife too.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    ];
    for text in texts {
        assert_eq!(open(text).warnings, [], "{text}");
    }
}

#[test]
fn rows_are_found_inside_a_sentence() {
    for text in [
        "Try bo$2bo$3o! and watch it go.",
        "The glider (`bo$2bo$3o!`) is the smallest.",
        "Hello,\nhere it is:bo$2bo$3o!",
        "This wraps: bo$2bo$\n3o! Thanks",
        "Try x = 3, y = 3, rule = B3/S23 bo$2bo$3o! and watch it go.",
    ] {
        let opened = open(text);
        assert_eq!((opened.scene.pattern, opened.warnings), (glider(), vec![]), "{text}");
    }
    let warnings = open("Under the rule B36/S23, bo$2bo$3o! still flies.").warnings;
    assert!(warnings[0].to_string().contains("B36/S23"));
    for text in [
        "It costs 20$ or so!",
        "Then he said boo!",
        "Start with bo$2bo$3o to see",
        "Try bo$?2bo$3o!",
        "Try bo$2bo$3o! or 2o$2o!",
    ] {
        super::assert_refused(text, "not a pattern");
    }
}

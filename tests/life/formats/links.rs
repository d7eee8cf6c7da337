//! Share links.

use vivarium::life::format::{Format, ReadError};
use vivarium::life::{Pattern, Rect, Scene, format};

use super::{assert_refused, glider, open};

const SITE: &str = "https://example.org/life/?lang=es";

fn soup(side: i64) -> Scene {
    Scene::new(Pattern::random(Rect::new((1, 1), (side, side)), 0.5, 4).unwrap())
}

#[test]
fn a_link_opens_however_it_was_passed_on() {
    let scene = soup(40);
    let link = format::link(&scene, &format!("{SITE}#v1=old")).unwrap();
    let fragment = link.strip_prefix(SITE).unwrap();
    let (start, end) = link.split_at(76);
    for text in [
        &link,
        fragment,
        &format!(" <{link}>\n"),
        &format!("{link}."),
        &format!("{start}\r\n{end}"),
    ] {
        let opened = open(text);
        assert_eq!((opened.format, &opened.scene), (Format::Link, &scene), "{text}");
    }
}

#[test]
fn a_link_that_is_cut_short_or_mistyped_never_opens_as_something_else() {
    let scene = soup(12);
    let link = format::link(&scene, "").unwrap();
    for at in "#v1=".len()..link.len() {
        assert_refused(&link[..at], "damaged");
        let typo = format!("{}x{}", &link[..at], &link[at + 1..]);
        assert!(format::read(typo.as_bytes()).map_or(true, |opened| opened.scene == scene));
    }
    assert_refused(link.replace("#v1=", "#v2="), "newer");
}

#[test]
fn a_link_holds_up_to_32_kb() {
    let link = format::link(&soup(300), SITE).unwrap();
    assert!(link.len() <= 32_000);
    assert_eq!(open(link).scene, soup(300));
    for side in [500, 4000] {
        assert!(format::link(&soup(side), SITE).unwrap_err().to_string().contains("32 KB"));
    }
    let huge = Scene::new(Pattern::filled(Rect::new((0, 0), (1 << 40, 1 << 40))));
    assert_eq!(open(format::link(&huge, SITE).unwrap()).scene, huge);
}

#[test]
fn pattern_links_take_text_or_a_name() {
    for text in [
        "bo$2bo$3o!",
        "x%20%3D%203%2C%20y%3D3%0Abo%242bo%243o!",
        "x+%3D+3%2C+y+%3D+3%0Abo%242bo%243o%21",
        ".O%0A..O%0AOOO",
    ] {
        assert_eq!(open(format!("{SITE}#pattern={text}")).scene.pattern, glider(), "{text}");
    }
    for (text, wanted) in
        [("Gosper%20glider+gun", "Gosper glider gun"), ("101", "101"), ("glider", "glider")]
    {
        let error = format::read(format!("#pattern={text}").as_bytes()).unwrap_err();
        assert!(matches!(&error, ReadError::Named { name, .. } if name == wanted), "{error}");
    }
    let reader = format::Reader::new().named_scenes(vivarium::library::find_built_in);
    let acorn = reader.read(b"#pattern=acorn").unwrap();
    assert!(acorn.is_named && acorn.scene.name == "Acorn");
    assert!(!reader.read(b"#pattern=3o!").unwrap().is_named);
    assert_eq!(open("#pattern=xs4_33").scene.pattern.population(), 4);
    assert_refused("#pattern=", "empty");
    assert_refused("#pattern=#pattern=o!", "damaged");
    assert_refused("#pattern=x%3D1,y%3D1,rule%3DW111%0Ao!", "W111");
}

//! Annotations, tours and scripts come back from every format that carries them.

use proptest::prelude::*;
use proptest::{collection, option, sample};
use vivarium::life::format::{Format, Warning};
use vivarium::life::{Camera, Cell, Scene, format};
use vivarium_engine::annotations::{Annotation, Markup, Point, Shape, Stop};

use super::{assert_refused, glider, open};
use crate::support::seeded;

/// Pieces of text that mean something to a script, a forum or a reader of patterns.
#[rustfmt::skip]
const PIECES: [&str; 30] = [
    " ", "  ", "\"", "\" ", " \"", "\n", "\\", "\\n", "n", "#", "#N", "##", "[[", " [[ ", " ]] ", "]",
    "\\[[", "[/code]", "```", "AUTOSTART", " [[ PASTE 3o! 0 0 ]] ", "x = 1, y = 1", "3o!", "@RULE A",
    "[M2]", "ü👩", "\u{a0}", "#v1=", "'", "glider",
];

fn texts() -> impl Strategy<Value = String> {
    collection::vec(sample::select(&PIECES[..]), 0..7).prop_map(|pieces| pieces.concat())
}

fn places() -> impl Strategy<Value = i64> + Clone {
    prop_oneof![4 => -100..100i64, 1 => -Cell::LIMIT / 2..Cell::LIMIT / 2]
}

fn points() -> impl Strategy<Value = Point> {
    (places(), places(), -99..99i128, -99..99i128)
        .prop_map(|(x, y, dx, dy)| Point::from(Cell::new(x, y)).plus_hundredths((dx, dy)))
}

fn shapes() -> impl Strategy<Value = Shape> {
    prop_oneof![
        3 => (points(), texts()).prop_map(|(at, text)| Shape::Label { at, text }),
        1 => (points(), points()).prop_map(|(from, to)| Shape::Arrow { from, to }),
        1 => (points(), points()).prop_map(|(from, to)| Shape::Box { from, to }),
        1 => (collection::vec(points(), 6..90), any::<bool>())
            .prop_map(|(corners, filled)| Shape::Line { corners, filled }),
    ]
}

/// Annotations that are not over by generation 50.
fn annotations() -> impl Strategy<Value = Annotation> {
    let span = option::of((0..100u128, sample::select(&[100, 1 << 70, u128::MAX][..])));
    let speed = || sample::select(&[0.0, 0.0, 0.25, -0.5, 1.0 / 12.0][..]);
    let zooms = option::of((0.01..1.0, 1.0..64.0));
    let look = (option::of(any::<[u8; 3]>()), option::of(0.0..0.9f32), option::of(3.0..17.0f32));
    (shapes(), 0.0625..64.0, span, (speed(), speed()), zooms, look, 0..360u16).prop_map(
        |(shape, zoom, span, velocity, zooms, (colour, opacity, size), angle)| {
            let plain = Annotation::new(shape, zoom);
            let angle = plain.text().map_or(0.0, |_| angle.into());
            Annotation { span, velocity, zooms, colour, opacity, size, angle, ..plain }
        },
    )
}

fn stops() -> impl Strategy<Value = Stop> {
    let view = (places(), places(), 0.001..100.0).prop_map(|(x, y, zoom)| Camera::new(x, y, zoom));
    (option::of(view), option::of(50..1000u128), texts(), any::<bool>()).prop_map(
        |(view, generation, caption, plays)| Stop {
            view,
            generation,
            caption,
            plays,
            ignored: vec![],
        },
    )
}

fn scenes() -> impl Strategy<Value = Scene> {
    let markup = (collection::vec(annotations(), 0..5), collection::vec(stops(), 0..3));
    let rule = sample::select(&["B3/S23", "B36/S23", "B3/S23:T300,300", "/2/3"][..]);
    (markup, rule, -100..100i64, any::<bool>()).prop_map(
        |((annotations, tour), rule, x, is_empty)| {
            let mut scene = Scene::default();
            if !is_empty {
                scene.pattern = glider().translated(x, -x / 2).unwrap();
            }
            (scene.markup, scene.rule) =
                (Markup { annotations, tour, ..Markup::default() }, rule.parse().unwrap());
            scene
        },
    )
}

fn through(scene: &Scene, format: Format) -> Scene {
    let opened = match format {
        Format::Link => open(format::link(scene, "https://example.org/").unwrap()),
        _ => open(format::write(scene, format).unwrap().bytes),
    };
    assert_eq!((opened.format, opened.warnings), (format, vec![]));
    opened.scene
}

const CARRIERS: [Format; 4] = [Format::Ron, Format::Link, Format::Rle, Format::Macrocell];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn annotations_and_tours_come_back_as_they_were(scene in scenes()) {
        for format in CARRIERS {
            prop_assert_eq!(&through(&scene, format), &scene, "{}", format);
        }
    }

    #[test]
    fn they_come_back_from_a_forum_post(scene in scenes()) {
        let rle = String::from_utf8(format::write(&scene, Format::Rle).unwrap().bytes).unwrap();
        let post = format!("Look at this:\n[code]\n{rle}[/code]\nNice?").replace('\n', "\r\n");
        prop_assert_eq!(open(post).scene, scene);
    }

    #[test]
    fn a_file_from_the_middle_of_a_run_shows_them_in_the_same_places(mut scene in scenes()) {
        scene.generation = 50;
        let back = through(&scene, Format::Rle);
        prop_assert_eq!(&back.markup.tour, &scene.markup.tour);
        prop_assert_eq!(back.markup.annotations.len(), scene.markup.annotations.len());
        for (new, old) in back.markup.annotations.iter().zip(&scene.markup.annotations) {
            for generation in [50, 51, 99, 100, 101] {
                prop_assert_eq!(new.is_on_at(generation), old.is_on_at(generation));
                for (new, old) in new.points_at(generation).zip(old.points_at(generation)) {
                    let (new, old) = (new.offset_from(old.cell()), old.fraction());
                    prop_assert!((new.0 - old.0).hypot(new.1 - old.1) < 0.04, "{:?} {:?}", new, old);
                }
            }
        }
    }

    #[test]
    fn a_comment_never_becomes_a_script(name in texts(), comment in texts()) {
        let mut scene = Scene::new(glider());
        scene.name = format!("A{}a", name.replace('\n', " "));
        scene.description = format!("B{}b", comment.replace('\n', " "));
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106] {
            prop_assert_eq!(&through(&scene, format), &scene, "{}", format);
        }
    }
}

fn labelled(text: &str) -> Scene {
    let mut scene = Scene::new(glider());
    let label = Shape::Label { at: Cell::new(1, -2).into(), text: text.into() };
    scene.markup.annotations.push(Annotation::new(label, 16.0));
    scene
}

#[test]
fn a_plain_label_is_one_plain_command() {
    let written = format::write(&labelled("A glider"), Format::Rle).unwrap();
    let expected = "#C [[ LABEL 1 -2 16 \"A glider\" ]]\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    assert_eq!(String::from_utf8(written.bytes).unwrap(), expected);
}

#[test]
fn the_longest_label_fits_a_line_that_golly_reads_whole() {
    for sign in ["👩", "\" ", "[", "#"] {
        let scene = labelled(&sign.repeat(1000 / sign.chars().count()));
        let written = format::write(&scene, Format::Rle).unwrap().bytes;
        assert!(written.split(|&byte| byte == b'\n').all(|line| line.len() < 20_000));
        assert_eq!(open(written).scene, scene);
    }
}

#[test]
fn every_scene_is_written_as_version_2() {
    let version = |scene: &Scene| {
        let text = String::from_utf8(format::write(scene, Format::Ron).unwrap().bytes).unwrap();
        text.lines().nth(1).unwrap().trim().to_owned()
    };
    assert_eq!(version(&Scene::new(glider())), "version: 2,");
    assert_eq!(version(&labelled("A")), "version: 2,");
}

#[test]
fn a_format_that_drops_them_says_so() {
    for format in [Format::Plaintext, Format::Life106, Format::Board] {
        let warnings = format::write(&labelled("A"), format).unwrap().warnings;
        assert!(matches!(warnings[0], Warning::MarkupLost), "{warnings:?}");
    }
}

#[test]
fn a_scene_with_senseless_annotations_is_refused() {
    let scene = |fields: &str| format!("(version: 2, {fields}, cells: Points([]))");
    let label = |more: &str| {
        scene(&format!(r#"annotations: [(shape: Label(at: (x: 0, y: 0), text: "a"), {more})]"#))
    };
    assert_eq!(open(label("zoom: 8")).scene.markup.annotations.len(), 1);
    for more in ["zoom: 0", "zoom: NaN", "zoom: 8, span: (5, 4)", "zoom: 8, velocity: (inf, 0)"] {
        assert_refused(label(more), "out of range");
    }
    assert_refused(label("zoom: 8, color: (1, 2, 3)"), "color");
    assert_refused(scene(&format!("tour: [{}]", "(),".repeat(1001))), "1,000 stops");
}

//! What is written reads back the same, or the writer says what it lost.

use proptest::prelude::*;
use vivarium::life::format::{Format, Warning};
use vivarium::life::{Camera, Cell, Grid, Pattern, Rect, Rule, Scene, format};

use super::{at_origin, glider, open};
use crate::support::seeded;

fn through(scene: &Scene, format: Format) -> Scene {
    let opened = open(format::write(scene, format).unwrap().bytes);
    assert_eq!((opened.format, opened.warnings), (format, vec![]));
    opened.scene
}

fn text(scene: &Scene, format: Format) -> String {
    String::from_utf8(format::write(scene, format).unwrap().bytes).unwrap()
}

/// A few soups and solid blocks, at places drawn from `place`.
fn patterns(place: impl Strategy<Value = i64> + Clone) -> impl Strategy<Value = Pattern> {
    let density = prop_oneof![Just(0.02), Just(0.5), Just(0.98), Just(1.0)];
    let patch = (place.clone(), place, 0..140i64, 0..40i64, density, any::<u64>()).prop_map(
        |(x, y, width, height, density, seed)| {
            Pattern::random(Rect::new((x, y), (x + width, y + height)), density, seed).unwrap()
        },
    );
    prop::collection::vec(patch, 0..4)
        .prop_map(|patches| patches.iter().fold(Pattern::new(), |all, one| all.union(one)))
}

fn anywhere() -> impl Strategy<Value = i64> + Clone {
    prop_oneof![3 => -100..100i64, 1 => -Cell::LIMIT..Cell::LIMIT, 1 => Just(-Cell::LIMIT), 1 => Just(Cell::LIMIT - 30)]
}

/// Text that looks like every format's syntax.
fn hostile() -> impl Strategy<Value = String> {
    let pieces = [
        "\n",
        "\r",
        "\0",
        " ",
        "x = 1, y = 1, rule = B2/S",
        "3o!",
        "#R B2/S",
        "#P 5 5",
        "XRLE Pos=4,4",
        "Name: a",
        "[code]",
        "```",
        "\"",
        "\\",
        "Points([",
        "OO",
        "4 1 1 1 1",
        "1 2",
        "ü👩",
        "#v1=",
        "Life 1.05",
        "\u{2028}",
        "\x1a",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..6)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn cells_rule_and_generation_survive(
        pattern in patterns(anywhere()),
        rule in prop::sample::select(&["B3/S23", "B2-a/S12", "B2/S34H", "MAPAQpytg"][..]),
        generation in any::<u128>(),
    ) {
        let mut scene = Scene::new(pattern);
        prop_assert_eq!(&through(&scene, Format::Life106), &scene);
        (scene.rule, scene.generation) = (rule.parse().unwrap(), generation);
        for format in [Format::Ron, Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&through(&scene, format), &scene, "{}", format);
        }
    }

    #[test]
    fn pictures_keep_the_shape(pattern in patterns(-100..100i64)) {
        let scene = Scene::new(pattern);
        prop_assert_eq!(through(&scene, Format::Plaintext).pattern, at_origin(&scene.pattern));
        let board = format::Reader::new().format(Format::Board).read(text(&scene, Format::Board).as_bytes()).unwrap();
        prop_assert_eq!(at_origin(&board.scene.pattern), at_origin(&scene.pattern));
    }

    #[test]
    fn a_bounded_plane_survives_whole(pattern in patterns(-60..10i64), width in 3..90u32, height in 1..70u32) {
        let grid = Grid::plane(width, height);
        let mut scene = Scene::new(pattern.cropped(grid.area()));
        scene.rule = Rule::life().with_grid(grid);
        for format in [Format::Board, Format::Ron, Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&through(&scene, format), &scene, "{}", format);
            prop_assert_eq!(format::write(&scene, format).unwrap().warnings, []);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn comments_stay_comments(name in hostile(), author in hostile(), description in hostile(), zoom in 1e-18..1e3f64) {
        let mut scene = Scene::new(glider());
        (scene.name, scene.author, scene.description) = (name, author, description);
        (scene.camera, scene.speed, scene.tags) = (Some(Camera::new(1, -2, zoom)), Some(zoom), vec![scene.name.clone()]);
        prop_assert_eq!(&through(&scene, Format::Ron), &scene);
        prop_assert_eq!(&open(format::link(&scene, "").unwrap()).scene, &scene);

        let words = |text: &str| text.replace(|c: char| c.is_control() || c.is_whitespace(), "");
        let notes = |scene: &Scene| [&scene.name, &scene.author, &scene.description].map(|text| words(text));
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106] {
            let back = through(&scene, format);
            prop_assert_eq!((&back.pattern, &back.rule), (&scene.pattern, &scene.rule), "{}", format);
            prop_assert_eq!(notes(&back), notes(&scene), "{}", format);
        }
    }
}

#[test]
fn a_glider_is_written_as_each_format_describes() {
    let mut scene = Scene::new(glider().translated(0, 1).unwrap());
    scene.name = "Glider".into();
    let rle = "#CXRLE Pos=0,1\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    assert_eq!(text(&scene, Format::Rle), rle);
    assert_eq!(text(&scene, Format::Plaintext), "!Name: Glider\n.O.\n..O\nOOO\n");
    assert_eq!(
        text(&scene, Format::Life106),
        "#Life 1.06\n#D Name: Glider\n1 1\n2 2\n0 3\n1 3\n2 3\n"
    );
    let fields = r#"{"name": "Glider", "rule": "B3/S23", "generation": 0, "left": 0, "top": 1"#;
    let rows = "[\n  [0,1,0],\n  [0,0,1],\n  [1,1,1]\n]";
    assert_eq!(text(&scene, Format::Board), format!("{fields}, \"rows\": {rows}}}\n"));
    assert_eq!(text(&open(rows).scene, Format::Board), format!("{rows}\n"));
    assert!(text(&scene, Format::Macrocell).contains("\n.*$..*$***$\n4 1 0 0 0\n"));
    assert!(text(&scene, Format::Ron).contains("Points([(1, 1), (2, 2), (0, 3), (1, 3), (2, 3)])"));
}

#[test]
fn rle_lines_are_short_enough_for_other_programs() {
    let mut scene = Scene::new(Pattern::random(Rect::new((0, 0), (300, 50)), 0.1, 1).unwrap());
    assert!(text(&scene, Format::Rle).lines().all(|line| line.len() <= 70));
    scene.description = "é".repeat(30_000);
    assert!(text(&scene, Format::Rle).lines().all(|line| line.len() < 20_000));
}

#[test]
fn formats_warn_of_what_they_drop() {
    let mut scene = Scene::new(glider().translated(50, 0).unwrap());
    (scene.rule, scene.generation) = ("B36/S23".parse().unwrap(), 4);
    let dropped = |format| {
        let warnings = format::write(&scene, format).unwrap().warnings;
        let all: String = warnings.iter().map(Warning::to_string).collect();
        ["rule B36/S23", "position", "generation"].map(|part| all.contains(part))
    };
    assert_eq!([Format::Ron, Format::Rle, Format::Macrocell].map(dropped), [[false; 3]; 3]);
    assert_eq!([Format::Plaintext, Format::Board].map(dropped), [[true; 3], [false; 3]]);
    assert_eq!(dropped(Format::Life106), [true, false, true]);
}

#[test]
fn a_long_list_of_points_is_read_in_full() {
    let soup = Pattern::random(Rect::new((-70, -70), (70, 70)), 0.5, 2).unwrap();
    let points: Vec<_> = soup.cells().map(|cell| (cell.x, cell.y)).collect();
    assert_eq!(open(format!("(version: 1, cells: Points({points:?}))")).scene.pattern, soup);
}

#[test]
fn json_reopens_as_the_same_scene() {
    let block = super::cells([(0, 0), (1, 0), (0, 1), (1, 1)]);
    let far = glider().translated(-1 << 60, 1).unwrap();
    for rule in ["B3/S23", "B36/S23:T8,6", "B3/S23:P0,9", "/2/3", "LifeHistory"] {
        for pattern in [Pattern::new(), glider(), block.clone(), far.clone()] {
            let mut scene = Scene::default();
            (scene.rule, scene.generation) = (rule.parse().unwrap(), 1 << 70);
            scene.pattern = pattern.cropped(scene.rule.grid().area());
            scene.name = "A \"name\", 1".into();
            scene.description = "[code]@RULE x\n[[ STOP 3 ]] ``` x = 1, y = 1 $".into();
            let opened = open(text(&scene, Format::Board));
            assert_eq!((opened.scene, opened.warnings), (scene, vec![]));
        }
    }
    let mut narrow = Scene::new(super::cells([(-1, -1), (0, 0)]));
    narrow.rule = "B3/S23:P2,2".parse().unwrap();
    assert_eq!(open(text(&narrow, Format::Board)).scene, narrow);
}

//! Annotations, colours and pastes in PNG and GIF.

use vivarium::library::find_built_in;
use vivarium::life::{Cell, Pattern, Rect, Scene};
use vivarium::picture::{Film, Picture, PictureError};
use vivarium_engine::annotations::{
    Annotation, Colour, Label, MAX_ANNOTATIONS, Point, Shape, lay_out_labels,
};
use vivarium_engine::paste::{OR, Paste};
use vivarium_picture::{DEFAULT_BACKGROUND, DEFAULT_CELLS, legible};

use crate::footage::{Pixels, gif_frames};

pub const CELLS: Colour = DEFAULT_CELLS;
const YELLOW: Colour = [0xff, 0xd1, 0x66];
/// It is light enough to be drawn as it is.
const PINK: Colour = [255, 150, 255];

impl Pixels {
    /// The rectangle around the pixels that are `wanted`.
    fn around(&self, wanted: impl Fn(Colour) -> bool) -> Option<Rect> {
        let found = self.pixels.iter().enumerate().filter(|(_, pixel)| wanted(**pixel));
        let places = found.map(|(at, _)| ((at % self.width) as i64, (at / self.width) as i64));
        places.map(|at| Rect::new(at, at)).reduce(Rect::union)
    }

    /// The rectangle around what is drawn in about this colour.
    fn of(&self, colour: Colour) -> Option<Rect> {
        self.around(|pixel| (0..3).all(|at| pixel[at].abs_diff(colour[at]) < 50))
    }

    fn whole(&self) -> Rect {
        self.around(|_| true).unwrap()
    }
}

pub fn png(picture: &Picture, scene: &Scene) -> Pixels {
    Pixels::of_png(&picture.png(scene).unwrap())
}

fn gif(picture: &Picture, scene: &Scene, film: Film) -> Vec<Pixels> {
    gif_frames(&picture.gif(scene, film).unwrap())
}

fn point(x: i64, y: i64) -> Point {
    Cell::new(x, y).into()
}

fn label(text: &str, x: i64, y: i64) -> Annotation {
    Annotation { colour: Some(PINK), ..Annotation::label(text, point(x, y), 10.0) }
}

fn outline(area: Rect) -> Annotation {
    Annotation::new(Shape::around(area), 10.0)
}

fn scene(cells: &[(i64, i64)], annotations: impl IntoIterator<Item = Annotation>) -> Scene {
    let mut scene = Scene::new(Pattern::from_cells(cells.iter().copied()).unwrap());
    scene.markup.annotations.extend(annotations);
    scene
}

/// The cells from (0, 0) to (59, 39), at 10 pixels each.
fn framed() -> Picture {
    Picture::new().area(Rect::new((0, 0), (59, 39))).size(600)
}

fn drawn(annotation: Annotation) -> Pixels {
    png(&framed(), &scene(&[], [annotation]))
}

#[track_caller]
fn assert_near(a: Cell, b: impl Into<Cell>, pixels: u64) {
    let b = b.into();
    assert!(a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= pixels, "{a:?} is not near {b:?}");
}

#[test]
fn a_box_runs_along_the_edges_of_its_cells() {
    let picture = drawn(outline(Rect::new((10, 5), (19, 9))));
    assert_eq!(picture.of(YELLOW), Some(Rect::new((99, 49), (200, 100))));
    assert_eq!([picture.at(150, 50), picture.at(150, 75)], [YELLOW, picture.at(50, 75)]);
}

#[test]
fn an_arrow_has_its_barbs_at_its_head() {
    let picture = drawn(Annotation::new(Shape::Arrow { from: point(5, 5), to: point(25, 5) }, 1.0));
    let height = |x| (0..400).filter(|&y| picture.at(x, y)[0] > 128).count();
    assert_eq!([height(40), height(63), height(150), height(270)], [0, 2, 2, 0]);
    assert!(height(247) > 4);
}

#[test]
fn an_arrow_of_no_length_is_a_dot() {
    let dot = Annotation::new(Shape::Arrow { from: point(5, 5), to: point(5, 5) }, 1.0);
    assert_eq!(drawn(Annotation { size: Some(6.0), ..dot }).at(55, 55), YELLOW);
}

#[test]
fn a_filled_line_is_closed_and_as_opaque_as_it_says() {
    let corners = vec![point(10, 10), point(30, 10), point(10, 30)];
    let triangle = |filled, opacity| {
        let plain = Annotation::new(Shape::Line { corners: corners.clone(), filled }, 10.0);
        drawn(Annotation { opacity, ..plain })
    };
    let (open, solid, faint) =
        (triangle(false, None), triangle(true, None), triangle(true, Some(0.5)));
    let board = open.at(505, 155);
    assert_eq!([open.at(155, 155), open.at(105, 205), solid.at(285, 285)], [board; 3]);
    let tinted = |share: f32| {
        [0, 1, 2].map(|at| {
            (f32::from(board[at]) * (1.0 - share) + f32::from(YELLOW[at]) * share).round() as u8
        })
    };
    assert_eq!([solid.at(155, 155), solid.at(105, 205)], [tinted(0.25), YELLOW]);
    assert_eq!(faint.at(155, 155), tinted(0.125));
}

#[test]
fn a_label_is_centred_turned_wrapped_and_of_a_readable_size() {
    let text = |annotation| drawn(annotation).of(PINK).unwrap();
    let level = text(label("HHHHHH", 30, 20));
    assert_near(level.centre(), (305, 205), 2);
    let upright = text(Annotation { angle: 90.0, ..label("HHHHHH", 30, 20) });
    assert!(upright.height().abs_diff(level.width()) <= 2 && upright.width() < 16);

    // The font's capitals are 0.69 em tall.
    let heights =
        [1000.0, 10.0, 0.001].map(|zoom| text(Annotation { zoom, ..label("HE", 30, 20) }));
    for (text, em) in heights.into_iter().zip([13.0, 18.0, 30.0]) {
        assert!((text.height() as f32 - 0.69 * em).abs() <= 1.5, "{text:?} at {em}");
    }
    for long in ["word ".repeat(40), "w".repeat(100)] {
        let wrapped = text(label(&long, 30, 20));
        assert!((18 * 18..=22 * 18).contains(&wrapped.width()) && wrapped.height() > 60);
    }
    assert!(drawn(label("生\tñ", 30, 20)) == drawn(label("? ñ", 30, 20)));
    assert!(drawn(label("ñ", 30, 20)) != drawn(label("?", 30, 20)));
}

#[test]
fn a_turned_label_turns_clockwise() {
    let picture = drawn(Annotation { angle: 45.0, ..label("HHHHHHHHHHHH", 30, 20) });
    let has_text = |x: usize, y: usize| (0..20).any(|step| picture.at(x + step, y)[0] > 128);
    assert!(has_text(335, 245) && !has_text(335, 165));
}

#[test]
fn colours_suit_a_light_board() {
    let (white, area) = ([255; 3], Rect::new((10, 5), (19, 9)));
    let picture = framed().colours(white, [0; 3]);
    let line = |colour| png(&picture, &scene(&[], [Annotation { colour, ..outline(area) }]));
    assert_eq!(line(None).at(150, 50), legible(YELLOW, white));
    assert_eq!(line(Some(PINK)).at(150, 50), legible(PINK, white));
    let plain = Annotation { colour: None, ..label("Hello", 30, 20) };
    assert!(png(&picture, &scene(&[], [plain])).of([0x16, 0x1c, 0x21]).is_some());
}

#[test]
fn of_two_labels_that_overlap_the_one_made_for_the_nearer_zoom_is_drawn() {
    let (near, far) = (label("near", 30, 20), Annotation { zoom: 40.0, ..label("far", 31, 20) });
    for both in [[near.clone(), far.clone()], [far, near.clone()]] {
        assert!(png(&framed(), &scene(&[], both)) == drawn(near.clone()));
    }
    let apart = png(&framed(), &scene(&[], [near, label("below", 30, 24)]));
    assert!(apart.of(PINK).unwrap().height() > 40);
    let slanted = |x| Annotation { angle: 45.0, ..label("side by side, on a slant", x, 20) };
    assert!(png(&framed(), &scene(&[], [slanted(30), slanted(34)])) != drawn(slanted(30)));
}

#[test]
fn the_layout_follows_each_label_s_turn_and_priority() {
    let flat = label("flat", 0, 0);
    let upright = Annotation { angle: 90.0, ..flat.clone() };
    // Each text is 100 pixels long and 10 high, and the first is flat at (200, 200).
    let drawn = |middle, priority| {
        let first = Label { annotation: &flat, middle: [200.0; 2], priority: 0 };
        let second = Label { annotation: &upright, middle, priority };
        lay_out_labels(&[first, second], [400.0; 2], 10.0, |_| [100.0, 10.0])
    };
    assert_eq!(drawn([200.0, 240.0], 0), [0]);
    assert_eq!(drawn([200.0, 240.0], 1), [1]);
    assert_eq!(drawn([260.0, 200.0], 0), [0, 1]);
    assert_eq!(drawn([900.0, 200.0], 1), [0]);
}

#[test]
fn what_is_out_of_its_span_or_its_zooms_is_not_drawn_or_framed() {
    let block = [(0, 0), (0, 1), (1, 0), (1, 1)];
    let plain = scene(&block, []);
    for hidden in [
        Annotation { span: Some((100, 200)), ..label("later", 50, 0) },
        Annotation { zooms: Some((0.1, 1.0)), ..label("from afar", 50, 0) },
    ] {
        let (scene, film) = (scene(&block, [hidden]), Film::new(2, 1));
        assert!(png(&Picture::new(), &scene) == png(&Picture::new(), &plain));
        assert!(gif(&Picture::new(), &scene, film) == gif(&Picture::new(), &plain, film));
    }
}

#[test]
fn the_frame_takes_in_all_of_the_text() {
    for (x, y, size) in [(0, 0, 800), (-30, 4, 800), (5000, -70_000, 500), (1 << 50, 0, 800)] {
        let wide = Annotation { zoom: 1e30, ..label("A label that is a good deal wider", x, y) };
        let whole =
            drawn(Annotation { shape: label(wide.text().unwrap(), 30, 20).shape, ..wide.clone() });
        let picture = png(&Picture::new().size(size), &scene(&[(0, 9)], [wide]));
        let text = picture.of(PINK).unwrap();
        assert_eq!(text.grown(3).union(picture.whole()), picture.whole());
        assert!(text.width().abs_diff(whole.of(PINK).unwrap().width()) <= 2);
    }
}

#[test]
fn a_box_is_around_its_cell_on_any_board_at_any_distance() {
    for (rule, far, reach) in [
        ("B3/S23", 1_000_000_000_000_000, 10),
        ("B2/S34H", 0, 10),
        ("B2/S34H", -777, 5000),
        ("B3/S23", 12_345, 1 << 40),
    ] {
        let cell = Rect::new((far, -far), (far, -far));
        let mut scene = scene(&[(far, -far)], [outline(cell.grown(reach / 5))]);
        scene.rule = rule.parse().unwrap();
        let area = cell.grown(reach).union(Rect::new((far, -far), (far, 3 * reach as i64 - far)));
        let picture = png(&Picture::new().area(area), &scene);
        let live = picture.around(|[red, green, _]| green > 80 && green > red.saturating_add(20));
        assert_near(picture.of(YELLOW).unwrap().centre(), live.unwrap().centre(), 1);
    }
}

#[test]
fn each_frame_has_the_annotations_of_its_generation() {
    let rider = Annotation { span: Some((104, 112)), velocity: (0.5, 0.25), ..label("HH", 10, 10) };
    let mut scene = scene(&[], [rider]);
    scene.generation = 100;
    let frames = gif(&framed(), &scene, Film::new(5, 4));
    let places = Vec::from_iter(frames.iter().map(|frame| Some(frame.of(PINK)?.centre())));
    let Cell { x, y } = places[1].unwrap();
    assert_near(Cell { x, y }, (105, 105), 2);
    let ridden = |steps: i64| Some(Cell::new(x + 20 * steps, y + 10 * steps));
    assert_eq!(places, [None, ridden(0), ridden(1), ridden(2), None]);

    scene.generation = 108;
    assert!(png(&framed(), &scene) == frames[2]);
    for frame in &gif(&Picture::new(), &scene, Film::new(5, 1)) {
        assert_eq!(frame.of(PINK).unwrap().grown(3).union(frame.whole()), frame.whole());
    }
}

#[test]
fn under_a_panning_camera_a_rider_stands_still_and_the_board_slides() {
    let mut glider = find_built_in("glider").unwrap().clone();
    let rider = Annotation { velocity: (-0.25, -0.25), ..label("HH", 1, -4) };
    glider.markup.annotations = vec![rider, outline(Rect::new((5, 5), (6, 6)))];
    let picture = Picture::new().area(Rect::new((-10, -10), (19, 19))).size(600);
    for film in [Film::perfect_loop(), Film::new(8, 1).panning(-2, -2)] {
        let frames = gif(&picture, &glider, film);
        for (done, frame) in (0..).zip(&frames) {
            assert_eq!(frame.of(PINK), frames[0].of(PINK));
            assert_eq!(
                frame.of(YELLOW).unwrap().top_left(),
                (299 + 5 * done, 299 + 5 * done).into()
            );
        }
    }
}

#[test]
fn a_gif_of_many_colours_keeps_its_board_and_cells_exact() {
    let colourful = (0..100).map(|at: u8| Annotation {
        colour: Some([at.wrapping_mul(67), at.wrapping_mul(151), at.wrapping_mul(29)]),
        ..label("Ab", 3 + i64::from(at % 10) * 5, 2 + i64::from(at / 10) * 4)
    });
    let scene = scene(&[(56, 5), (56, 6), (57, 5), (57, 6)], colourful);
    let (exact, frame) =
        (png(&framed(), &scene), gif(&framed(), &scene, Film::new(1, 1)).remove(0));
    assert_eq!([frame.at(565, 55), frame.at(599, 399)], [CELLS, DEFAULT_BACKGROUND]);
    let errors = exact.pixels.as_flattened().iter().zip(frame.pixels.as_flattened());
    let errors = Vec::from_iter(errors.map(|(a, b)| usize::from(a.abs_diff(*b))));
    assert!(errors.iter().all(|&error| error < 48) && errors.iter().sum::<usize>() < errors.len());
}

#[test]
fn shapes_as_large_as_the_board_are_cut_to_the_picture() {
    let far = Cell::LIMIT;
    let line = |from, to| drawn(Annotation::new(Shape::Arrow { from, to }, 1.0)).of(YELLOW);
    assert_eq!(line(point(-far, 5), point(far, 5)), Some(Rect::new((0, 54), (599, 55))));
    assert_near(line(point(far, far), point(5, 5)).unwrap().bottom_right(), (399, 399), 2);
    assert_eq!(line(point(far, far), point(far, -far)), None);
    let corners = vec![point(-far, -far), point(far, -far), point(0, far)];
    let filled = drawn(Annotation::new(Shape::Line { corners, filled: true }, 1.0));
    assert!(filled.pixels.iter().all(|&[red, _, blue]| red > blue + 20));

    let tall = Annotation { angle: 1e30, size: Some(1e30), ..label(&"W\n".repeat(500), 30, 20) };
    let fast = Annotation { velocity: (1e300, -1e300), ..label("gone", 0, 0) };
    let scene = scene(&[(0, 0)], [tall, fast, outline(Rect::EVERYWHERE)]);
    for picture in [framed(), Picture::new(), Picture::new().size(32)] {
        assert_eq!(gif(&picture, &scene, Film::new(3, u64::MAX)).len(), 3);
    }
}

#[test]
fn annotations_that_bury_the_picture_are_refused() {
    let corners = vec![point(-999, -999), point(999, -999), point(0, 999)];
    let sheet = Annotation::new(Shape::Line { corners, filled: true }, 1.0);
    let refusal = framed().gif(&scene(&[], vec![sheet; MAX_ANNOTATIONS]), Film::new(2000, 1));
    assert!(matches!(refusal, Err(PictureError::Crowded { .. })));
}

#[test]
fn a_script_s_colours_are_used() {
    let mut scene = scene(&[(0, 0), (0, 1), (1, 0), (1, 1)], []);
    scene.script.colours.insert(1, PINK);
    assert_eq!(png(&framed(), &scene).at(5, 5), PINK);
    assert_eq!(gif(&framed(), &scene, Film::perfect_loop())[0].at(5, 5), PINK);
}

#[test]
fn a_gif_has_the_cells_that_a_script_pastes() {
    let mut scene = scene(&[(0, 0), (0, 1), (1, 0), (1, 1)], []);
    let cells = scene.pattern.translated(20, 0).unwrap();
    scene.script.pastes.push(Paste::new(cells, OR, 5));
    let looped = framed().gif(&scene, Film::perfect_loop());
    assert!(matches!(looped, Err(PictureError::NoLoop)));
    let frames = gif(&framed(), &scene, Film::new(4, 2));
    let has_paste = frames.iter().map(|frame| frame.at(205, 5) == CELLS);
    assert_eq!(Vec::from_iter(has_paste), [false, false, false, true]);
}

//! Films, and pictures with the game's look. The cells to expect come from the reference rules.

use vivarium::life::{Camera, Cell, Grid, Pattern, Rect, Rule, Scene, Simulation};
use vivarium::picture::{Colouring, Film, Medium, Picture, PictureError};
use vivarium_engine::annotations::{Annotation, Colour, Stop};
use vivarium_picture::{Orbit, Stack};

use crate::analysis::{GLIDER, R_PENTOMINO, drawn};
use crate::footage::{Pixels, Video, gif_frames, has_ffmpeg, is_near, play_gif};
use crate::reference;

const BOARD: Colour = [13, 20, 23];
const CELLS: Colour = [95, 227, 161];
const YELLOW: Colour = [247, 232, 107];
const BLUE: Colour = [59, 143, 217];
const RED: Colour = [240, 103, 122];
const PINK: Colour = [255, 150, 255];

/// The cells from (0, 0) to (31, 17), at 10 pixels each.
fn framed() -> Picture {
    Picture::new().area(Rect::new((0, 0), (31, 17))).frame(320, 180).colours(BOARD, CELLS)
}

fn placed(rows: &str, x: i64, y: i64) -> Scene {
    Scene::new(drawn(rows).translated(x, y).unwrap())
}

fn later(scene: &Scene, generations: usize) -> Pattern {
    let next = |cells: Pattern, _| reference::next(&cells, &scene.rule).unwrap();
    (0..generations).fold(scene.pattern.clone(), next)
}

fn png(picture: &Picture, scene: &Scene) -> Pixels {
    Pixels::of_png(&picture.png(scene).unwrap())
}

fn gif(picture: &Picture, scene: &Scene, film: Film) -> Vec<Pixels> {
    gif_frames(&picture.gif(scene, film).unwrap())
}

/// A block, and a blinker whose middle is at (10, 5).
fn block_and_blinker() -> Scene {
    placed("OO/OO......OOO", 1, 4)
}

#[test]
fn a_video_has_its_frames_rate_size_cells_colours_and_label() {
    if !has_ffmpeg() {
        return;
    }
    let mut scene = placed(R_PENTOMINO, 12, 8);
    let label = Annotation::label("Here", Cell::new(27, 15), 10.0);
    scene.markup.annotations.push(Annotation { colour: Some(PINK), span: Some((0, 5)), ..label });
    let film = Film::playing(31, 10.0, 1).frames_per_second(25.0);
    for (medium, codec) in [(Medium::Mp4, "h264"), (Medium::WebM, "vp9")] {
        let file = framed().file(&scene, film, medium).unwrap();
        let video = Video::read(&file);
        assert_eq!(video.summary(), format!("{codec} 320x180, 31 frames at 25/1"));
        let tags = ["pix_fmt", "color_range", "color_space"].map(|tag| &video.about[tag]);
        assert_eq!(tags, ["yuv420p", "tv", "bt709"]);
        for (index, frame) in video.frames.iter().enumerate() {
            let generation = index * 10 / 25;
            assert_eq!(frame.cells(10, CELLS), later(&scene, generation), "{codec} {index}");
            let is_text = |pixel: &&Colour| pixel[0] > 150 && pixel[2] > 150;
            assert_eq!(frame.pixels.iter().filter(is_text).count() > 50, generation <= 5);
        }
        assert!(is_near(video.frames[0].at(20, 20), BOARD, 3));
        assert!(is_near(video.frames[0].at(135, 95), CELLS, 8));
        // An MP4 plays while it downloads if its index comes first.
        assert!(medium != Medium::Mp4 || file[..64].windows(4).any(|it| it == b"moov"));
    }
}

#[test]
fn a_video_shows_ages_and_may_have_any_rate() {
    if !has_ffmpeg() {
        return;
    }
    let picture = framed().colouring(Colouring::Age { young: YELLOW, old: BLUE });
    let film = Film::new(40, 1).frames_per_second(12.5);
    let video = Video::read(&picture.file(&block_and_blinker(), film, Medium::Mp4).unwrap());
    assert_eq!(video.summary(), "h264 320x180, 40 frames at 25/2");
    let last = &video.frames[39];
    assert_eq!(last.cells(10, YELLOW), Pattern::from_cells([(10, 4), (10, 6)]).unwrap());
    assert_eq!(last.cells(10, BLUE), placed("OO/OO.......O", 1, 4).pattern);
}

#[test]
fn a_frame_fits_its_area_in_the_middle_at_any_zoom_and_distance() {
    for far in [0, -(1 << 60)] {
        let cells = [(0, 0), (6, 6), (-3, 3)].map(|(x, y)| (far + x, far + y));
        let area = Rect::new(cells[0], cells[1]);
        let picture = png(&framed().area(area), &Scene::new(Pattern::from_cells(cells).unwrap()));
        assert_eq!((picture.width, picture.pixels.len()), (320, 320 * 180));
        // A cell is 180 / 7 pixels, and the area starts 70 from the left.
        assert_eq!([picture.at(83, 13), picture.at(237, 167), picture.at(5, 90)], [CELLS; 3]);
        assert_eq!([picture.at(68, 13), picture.at(98, 13), picture.at(160, 90)], [BOARD; 3]);
    }
    let corners = Pattern::from_cells([(0, 0), (1 << 40, 1 << 40)]).unwrap();
    let picture = png(&Picture::new().frame(99, 55).colours(BOARD, CELLS), &Scene::new(corners));
    assert!((2..=8).contains(&picture.pixels.iter().filter(|it| it[1] > 100).count()));
}

#[test]
fn changes_and_trails_come_from_the_lead_in() {
    let (scene, ends) = (block_and_blinker(), |cells| Pattern::from_cells(cells).unwrap());
    let changes = Colouring::Changes { born: YELLOW, died: RED };
    let picture = png(&framed().colouring(changes).lead_in(3), &scene);
    assert_eq!(picture.cells(10, YELLOW), ends([(10, 4), (10, 6)]));
    assert_eq!(picture.cells(10, RED), ends([(9, 5), (11, 5)]));
    assert_eq!(picture.cells(10, CELLS).population(), 5);

    let trail = |generations| {
        let picture = framed().colouring(Colouring::Trails { trail: BLUE }).lead_in(generations);
        png(&picture, &placed("O", 3, 3)).at(35, 35)
    };
    assert!(is_near(trail(1), BLUE, 7) && trail(16)[2] < 130 && trail(16) != BOARD);
    assert_eq!(trail(32), BOARD);
}

#[test]
fn a_loop_starts_with_the_trail_that_it_ends_with() {
    let picture = framed().colouring(Colouring::Trails { trail: BLUE });
    let looped = gif(&picture, &placed(GLIDER, 12, 11), Film::perfect_loop());
    assert!(looped[0] == png(&picture.lead_in(40), &placed(GLIDER, 2, 1)));
}

#[test]
fn a_rule_of_many_states_shows_them_whatever_the_colouring() {
    let cells = Pattern::from_states([((1, 1), 1), ((2, 1), 2), ((3, 1), 3)]).unwrap();
    let scene = Scene { rule: "WireWorld".parse().unwrap(), ..Scene::new(cells) };
    let colours = |picture: Picture| [15, 25, 35].map(|x| png(&picture, &scene).at(x, 15));
    let aged = colours(framed().colouring(Colouring::Age { young: YELLOW, old: BLUE }));
    assert_eq!(aged, colours(framed().size(320)));
    assert!(aged[0] != aged[1] && aged[1] != aged[2]);
}

#[test]
fn the_grid_has_a_heavier_tenth_line_and_an_edge_and_cells_glow() {
    let mut scene = placed("O", 3, 3);
    scene.rule = Rule::life().with_grid(Grid::torus(50, 50));
    let edge = 10 * (scene.rule.grid().area().bottom_right().x as usize + 1);
    let picture = png(&framed().grid([255, 255, 255, 80]), &scene);
    let [between, thin, heavy] = [95, 90, 100].map(|x| picture.at(x, 125));
    assert!(between == BOARD && thin[0] > BOARD[0] && heavy[0] > thin[0]);
    assert_eq!(picture.at(edge, 125), CELLS);
    assert!(picture.at(edge + 15, 125)[0] > BOARD[0]);

    let glowing = png(&framed().glow(0.2), &scene);
    let [near, further] = [42, 46].map(|x| glowing.at(x, 35)[1]);
    assert!(near > further && further > BOARD[1]);
    assert_eq!([glowing.at(35, 35), glowing.at(55, 35)], [CELLS, BOARD]);
    assert_eq!(png(&framed(), &scene).at(42, 35), BOARD);
}

#[test]
fn hexagons_stand_in_rows_that_slant() {
    let scene = Scene { rule: "B2/S34H".parse().unwrap(), ..placed("O//O", 0, 0) };
    let picture = png(&framed().area(Rect::new((-4, -3), (4, 5))), &scene);
    // Nine rows fill the height, so they are 20 pixels apart, and a hexagon is 23 wide.
    assert_eq!([picture.at(171, 70), picture.at(148, 110)], [CELLS; 2]);
    assert_eq!([picture.at(148, 70), picture.at(171, 110)], [BOARD; 2]);
}

#[test]
fn a_following_camera_keeps_pace_with_what_it_follows() {
    let mut scene = placed(GLIDER, 14, 7);
    let glider = scene.pattern.clone();
    for frame in gif(&framed(), &scene, Film::new(6, 40).following(None)) {
        assert_eq!(frame.cells(10, CELLS), glider);
    }
    scene.pattern = glider.union(&placed("OO/OO", 25, 2).pattern);
    let frames = gif(&framed(), &scene, Film::new(6, 40).following(glider.bounds()));
    assert_eq!([0, 5].map(|at| frames[at].cells(10, CELLS)), [scene.pattern, glider]);
}

#[test]
fn a_tour_glides_runs_goes_back_and_speaks() {
    let stop = |x, generation, caption: &str| Stop {
        view: Some(Camera::new(x, 0, 10.0)),
        generation: Some(generation),
        caption: caption.into(),
        ..Stop::default()
    };
    let mut scene = placed(GLIDER, 0, 0);
    let picture = framed().frame(730, 490);
    assert!(matches!(picture.gif(&scene, Film::tour(None)), Err(PictureError::NoTour)));
    scene.markup.tour = vec![stop(0, 0, ""), stop(10, 8, ""), stop(0, 2, "")];
    // Each stop lasts 1.5 seconds, and the generations up to the second take 2.
    let frames = gif(&picture, &scene, Film::tour(None));
    assert_eq!(frames.len(), 65);
    for (frame, generation, x) in [(10, 0, 0), (26, 4, 10), (45, 8, 10), (64, 2, 0)] {
        let expected = later(&scene, generation).translated(36 - x, 24).unwrap();
        assert_eq!(frames[frame].cells(10, CELLS), expected, "{frame}");
    }
    let left = |frame: &Pixels| {
        (0..frame.pixels.len()).filter(|&at| frame.pixels[at] == CELLS).map(|at| at % 730).min()
    };
    assert!(left(&frames[25]) < left(&frames[20]) && left(&frames[20]) < left(&frames[15]));

    scene.markup.tour[1].caption = "It has moved two cells.".into();
    let frames = gif(&picture, &scene, Film::tour(Some(12)));
    let speaks = |frame: &Pixels| frame.pixels[730 * 440..].iter().any(|pixel| pixel[0] > 200);
    assert_eq!(
        (frames.len(), [0, 6, 11].map(|at| speaks(&frames[at]))),
        (12, [false, true, false])
    );
}

#[test]
fn a_film_of_a_stack_adds_the_generations_that_it_passes() {
    let scene = placed(GLIDER, 0, 0);
    let stacked = |last: u128| {
        let mut stack = Stack::new(Rect::new((0, 0), (15, 15)), 2).with_depth(8);
        let mut simulation = Simulation::new(&scene.pattern, &scene.rule).unwrap();
        while simulation.generation() <= last {
            stack.push(&simulation);
            simulation.run(2).unwrap();
        }
        framed().stack(stack, Orbit::default())
    };
    let frames = gif(&stacked(0), &scene, Film::new(3, 21));
    assert!(frames[0] != frames[1]);
    for (frame, generation) in frames.iter().zip([0, 21, 42]) {
        let exact = png(&stacked(generation), &scene);
        assert!(exact.pixels.iter().zip(&frame.pixels).all(|(a, b)| is_near(*a, *b, 16)));
    }
    assert!(matches!(
        framed().file(&scene, Film::new(1, 1), Medium::Stl),
        Err(PictureError::NoStack)
    ));
}

#[test]
fn a_gif_s_frames_add_up_to_the_pictures_of_their_generations() {
    let soup = Scene::new(Pattern::random(Rect::new((-30, -30), (60, 50)), 0.4, 7).unwrap());
    let changes = framed().colouring(Colouring::Changes { born: YELLOW, died: RED });
    let wide = Picture::new().area(Rect::new((-30, -30), (60, 50))).size(100);
    for scene in [soup, placed(R_PENTOMINO, 12, 8)] {
        for picture in [changes.clone(), framed().size(320), wide.clone()] {
            for (generation, frame) in (0..).zip(gif(&picture, &scene, Film::new(12, 1))) {
                assert!(frame == png(&picture.clone().lead_in(generation), &scene), "{generation}");
            }
        }
    }
}

#[test]
fn a_gif_stores_only_what_changes() {
    let film = Film::playing(40, 2.0, 1).frames_per_second(20.0);
    // A block stands between two blinkers.
    let file = framed().gif(&placed(".......OO/OOO....OO......OOO", 1, 4), film).unwrap();
    let frames = gif::Decoder::new(&file[..]).unwrap().into_iter().map(Result::unwrap);
    let stored =
        frames.map(|it| (it.left, it.top, it.width, it.height, it.transparent.is_some(), it.delay));
    let turn = (10, 40, 180, 30, true, 50);
    assert_eq!(Vec::from_iter(stored), [(0, 0, 320, 180, false, 50), turn, turn, turn]);
}

#[test]
fn a_gif_keeps_its_duration_at_any_rate() {
    let picture = Picture::new().area(Rect::new((0, 0), (63, 63))).size(64);
    let delays = |rows: &str, frames, rate| {
        let file = picture.gif(&placed(rows, 0, 0), Film::new(frames, 1).frames_per_second(rate));
        Vec::from_iter(play_gif(&file.unwrap()).into_iter().map(|(_, delay)| delay))
    };
    assert_eq!(delays(GLIDER, 6, 30.0), [3, 4, 3, 3, 4, 3]);
    assert_eq!(delays(GLIDER, 24, 24.0).iter().sum::<u16>(), 100);
    assert_eq!(delays(GLIDER, 60, 60.0), [2; 50]);
    assert_eq!(delays(GLIDER, 5, 100.0), [2, 3]);
    assert_eq!(delays(GLIDER, 1, 1000.0), [2]);
    // One frame cannot last for over 65,535 hundredths.
    let still = delays("OO/OO", 2000, 1.0).into_iter().map(u32::from);
    assert_eq!((still.len(), still.sum::<u32>()), (4, 200_000));
}

#[test]
fn a_film_past_a_limit_is_refused_before_anything_runs() {
    let (scene, endless) = (placed(R_PENTOMINO, 0, 0), Film::new(100, u64::MAX));
    let refusal = |picture: Picture, film, medium| picture.file(&scene, film, medium).unwrap_err();
    assert_eq!(refusal(framed().frame(321, 180), endless, Medium::Mp4), PictureError::OddSize);
    for (width, height) in [(0, 100), (100, 4098)] {
        let error = refusal(framed().frame(width, height), endless, Medium::WebM);
        assert!(matches!(error, PictureError::Size { .. }));
    }
    for film in [Film::new(0, 1), Film::new(36_001, 1), Film::tour(Some(0))] {
        assert_eq!(
            refusal(framed(), film, Medium::Mp4),
            PictureError::VideoFrames { most: 36_000 }
        );
    }
    for (rate, medium) in [(0.0, Medium::Gif), (f32::NAN, Medium::Gif), (121.0, Medium::Mp4)] {
        let error = refusal(framed(), endless.frames_per_second(rate), medium);
        assert!(matches!(error, PictureError::Rate { .. }) && !error.suggests_gif());
    }
    for speed in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(refusal(framed(), Film::playing(5, speed, 1), Medium::Gif), PictureError::Speed);
    }
}

//! Pictures, read back with the formats' own decoders.

use std::collections::HashSet;

use vivarium::life::{Cell, Grid, Pattern, Rect, Rule, RuleFile, Scene};
use vivarium::picture::{Film, Picture, PictureError};
use vivarium_picture::{DEFAULT_BACKGROUND, DEFAULT_CELLS};

use crate::analysis::{GLIDER, LIGHTWEIGHT, PENTADECATHLON, R_PENTOMINO, after, drawn};
use crate::footage::{Pixels, gif_frames, play_gif};
use crate::formats::FADE;

fn scene(pattern: &Pattern, rule: &Rule) -> Scene {
    Scene { rule: rule.clone(), ..Scene::new(pattern.clone()) }
}

/// The width, and the pixels as red, green and blue.
fn read_png(file: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let Pixels { width, pixels } = Pixels::of_png(file);
    (width, pixels)
}

/// The cells that are lit in a frame, relative to the first of them.
fn shape(Pixels { width, pixels }: &Pixels, zoom: usize) -> Pattern {
    let lit = (0..pixels.len()).filter(|&at| pixels[at] == DEFAULT_CELLS);
    let lit =
        Pattern::from_cells(lit.map(|at| ((at % width) as i64, (at / width) as i64))).unwrap();
    let lit = lit.moved_to(Cell::new(0, 0)).unwrap();
    Pattern::from_cells(lit.cells().map(|cell| (cell.x / zoom as i64, cell.y / zoom as i64)))
        .unwrap()
}

#[test]
fn a_png_shows_each_cell_of_its_area_in_the_given_colours() {
    let (paper, ink) = ([250, 240, 230], [10, 20, 30]);
    let soup = Pattern::random(Rect::new((-40, -40), (40, 40)), 0.4, 1).unwrap();
    let picture = Picture::new().area(Rect::new((-13, -5), (18, 14))).size(64).colours(paper, ink);
    let (width, pixels) = read_png(&picture.png(&Scene::new(soup.clone())).unwrap());
    assert_eq!((width, pixels.len()), (64, 64 * 40));
    for (at, pixel) in (0..).zip(pixels) {
        let cell = Cell::new(at % 64 / 2 - 13, at / 64 / 2 - 5);
        assert_eq!(pixel, if soup.contains(cell) { ink } else { paper }, "{cell:?}");
    }
}

#[test]
fn a_lone_glider_shows_beside_a_huge_field() {
    let field = Pattern::filled(Rect::new((0, 0), (Cell::LIMIT, Cell::LIMIT)));
    let board = field.union(&drawn(GLIDER).translated(-Cell::LIMIT, -Cell::LIMIT).unwrap());
    for size in [32, 300] {
        let picture = Picture::new().size(size).colours([0; 3], [255; 3]);
        let (width, pixels) = read_png(&picture.png(&Scene::new(board.clone())).unwrap());
        assert!(width <= size as usize);
        assert!((64..255).contains(&pixels[0][0]));
        assert_eq!((pixels[2], pixels[(width + 1) * (width * 3 / 4)]), ([0; 3], [255; 3]));
    }
}

#[test]
fn a_perfect_loop_is_one_period_with_nothing_cut_off() {
    let life = Rule::life();
    for (rows, period) in [(PENTADECATHLON, 15), (GLIDER, 4), (LIGHTWEIGHT, 4), ("OO/OO", 1)] {
        let file = Picture::new()
            .size(2000)
            .gif(&scene(&drawn(rows), &life), Film::perfect_loop())
            .unwrap();
        let frames = gif_frames(&file);
        assert_eq!(frames.len(), period);
        for (generation, frame) in (0..).zip(&frames) {
            let phase = after(&drawn(rows), &life, generation).moved_to(Cell::new(0, 0)).unwrap();
            assert_eq!(shape(frame, 48), phase);
        }
    }
}

#[test]
fn the_frame_after_a_spaceships_last_is_its_first() {
    let (life, film) = (Rule::life(), Film::perfect_loop());
    let picture =
        Picture::new().area(Rect::new((-3, -3), (6, 6))).size(160).colours([0; 3], [255; 3]);
    let frames = gif_frames(&picture.gif(&scene(&drawn(GLIDER), &life), film).unwrap());
    // The camera moves a quarter of a 16-pixel cell for each frame, and so a whole cell for four.
    for (generation, frame) in (0..).zip(&frames) {
        let fixed =
            picture.image(&after(&drawn(GLIDER), &life, generation as u128), &life).unwrap();
        let pan = 4 * generation;
        for y in 0..140 {
            assert_eq!(
                Vec::from_iter((0..140).map(|x| frame.at(x, y)[0])),
                fixed.shades[(y + pan) * 160 + pan..][..140]
            );
        }
    }
}

#[test]
fn a_glider_across_a_seam_loops_in_one_piece() {
    let torus = Rule::life().with_grid(Grid::torus(12, 12));
    let split = after(&drawn(GLIDER), &torus, 20);
    let frames =
        gif_frames(&Picture::new().gif(&scene(&split, &torus), Film::perfect_loop()).unwrap());
    assert_eq!((frames.len(), shape(&frames[0], 48)), (4, drawn(GLIDER)));
}

#[test]
fn a_film_has_its_frames_step_and_speed() {
    let (start, life) = (drawn(R_PENTOMINO), Rule::life());
    let film = Film::new(3, 5).frames_per_second(4.0);
    let frames = play_gif(&Picture::new().gif(&scene(&start, &life), film).unwrap());
    assert_eq!(frames.iter().map(|frame| frame.1).collect::<Vec<_>>(), [25; 3]);
    assert_eq!(
        shape(&frames[2].0, 48),
        after(&start, &life, 10).moved_to(Cell::new(0, 0)).unwrap()
    );
}

#[test]
fn pictures_past_a_limit_are_refused() {
    let (cells, life) = (drawn("OO/O."), Rule::life());
    let gif = |film| Picture::new().gif(&scene(&cells, &life), film);
    assert!(matches!(
        Picture::new().size(5000).png(&Scene::new(cells.clone())),
        Err(PictureError::Size { .. })
    ));
    assert!(matches!(gif(Film::new(0, 1)), Err(PictureError::Frames { .. })));
    assert!(matches!(gif(Film::new(2001, 1)), Err(PictureError::Frames { .. })));
    assert!(matches!(gif(Film::perfect_loop()), Err(PictureError::NoLoop)));
}

/// The colour of each of a rule's states, on black.
fn colours_of(rule: &Rule) -> Vec<[u8; 3]> {
    let row = Pattern::from_states((1..rule.states()).map(|it| ((it.into(), 0), it as u8)));
    let area = Rect::new((0, 0), (i64::from(rule.states()) - 1, 0));
    let picture = Picture::new().area(area).size(256).colours([0; 3], [255; 3]);
    let (width, pixels) = read_png(&picture.png(&scene(&row.unwrap(), rule)).unwrap());
    let zoom = width / usize::from(rule.states());
    pixels[zoom / 2 * (width + 1)..].iter().step_by(zoom).take(width / zoom).copied().collect()
}

#[test]
fn each_state_has_a_colour_of_its_own_or_of_its_rule_file() {
    for text in ["/2/3", "/2/100", "LifeHistory", "WireWorld", "JvN29"] {
        let rule = text.parse::<Rule>().unwrap();
        assert_eq!(
            HashSet::<_>::from_iter(colours_of(&rule)).len(),
            usize::from(rule.states()),
            "{text}"
        );
    }
    assert!(!colours_of(&"/2/256".parse().unwrap())[1..].contains(&[0; 3]));
    let file = RuleFile::parse(&format!("{FADE}@COLORS\n1 255 200 0\n2 120 60 0")).unwrap();
    assert_eq!(colours_of(&file.rule().unwrap())[1..], [[255, 200, 0], [120, 60, 0]]);
}

#[test]
fn a_loop_of_a_circuit_shows_the_electron_on_each_wire() {
    let ring = [(1, 0), (2, 0), (3, 1), (2, 2), (1, 2), (0, 1)];
    let clock = Pattern::from_states(ring.into_iter().zip([1, 3, 3, 3, 3, 2])).unwrap();
    let picture = Picture::new().area(Rect::new((0, 0), (3, 2))).size(32);
    let file =
        picture.gif(&scene(&clock, &"WireWorld".parse().unwrap()), Film::perfect_loop()).unwrap();
    let seen = Vec::from_iter(
        gif_frames(&file)
            .iter()
            .map(|frame| ring.map(|(x, y)| frame.at(8 * x as usize + 4, 8 * y as usize + 4))),
    );
    let [head, wire, .., tail] = seen[0];
    assert_eq!((seen.len(), HashSet::from([DEFAULT_BACKGROUND, head, wire, tail]).len()), (6, 4));
    for (generation, mut colours) in seen.into_iter().enumerate() {
        colours.rotate_left(generation);
        assert_eq!(colours, [head, wire, wire, wire, wire, tail]);
    }
}

#[test]
fn a_hexagonal_row_stands_half_a_cell_to_the_left_of_the_one_above() {
    let picture = Picture::new().area(Rect::new((0, 0), (0, 2))).size(48).colours([0; 3], [255; 3]);
    let file = picture.png(&scene(&drawn("O/O/O"), &"B2/S34H".parse().unwrap())).unwrap();
    let (width, pixels) = read_png(&file);
    for (row, middle) in [(0, 24), (1, 16), (2, 8)] {
        let lit = Vec::from_iter((0..width).filter(|x| pixels[(16 * row + 8) * width + x][0] > 0));
        assert_eq!(lit[0] + lit[lit.len() - 1] + 1, 2 * middle);
    }
}

//! Making cells from a PNG.

use png::ColorType;
use vivarium::library::find_built_in;
use vivarium::life::{Cell, Pattern};
use vivarium::picture::Picture;
use vivarium_engine::job::finish;
use vivarium_picture::tracing::{TraceError, Traced, trace};

use crate::support::at_origin;

fn gun() -> Pattern {
    at_origin(&find_built_in("gosper-glider-gun").unwrap().pattern)
}

/// The gun in a margin of three cells, with a `line` of paper between its cells.
fn picture(pitch: i64, line: i64, colours: ColorType, ink: &[u8], paper: &[u8]) -> Vec<u8> {
    let (gun, width, height) = (gun(), 42 * pitch, 15 * pitch);
    let is_ink = |x: i64, y: i64| {
        gun.contains(Cell::new(x / pitch - 3, y / pitch - 3)) && (x % pitch).min(y % pitch) >= line
    };
    let pixels =
        (0..width * height).flat_map(|at| if is_ink(at % width, at / width) { ink } else { paper });
    encoded(width as u32, height as u32, colours, &Vec::from_iter(pixels.copied()))
}

pub fn encoded(width: u32, height: u32, colours: ColorType, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(colours);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    file
}

fn traced(file: &[u8]) -> Result<Traced, TraceError> {
    finish(async |cx| trace(file, cx).await)
}

#[test]
fn cells_live_where_a_picture_stands_out_from_any_background() {
    for file in [
        picture(1, 0, ColorType::Grayscale, &[0], &[255]),
        picture(1, 0, ColorType::Rgb, &[90, 230, 160], &[12, 20, 24]),
        picture(1, 0, ColorType::Rgba, &[0, 0, 0, 255], &[0, 0, 0, 0]),
        picture(1, 0, ColorType::GrayscaleAlpha, &[255, 255], &[255, 0]),
    ] {
        let Traced { cells, enlarged, .. } = traced(&file).unwrap();
        assert_eq!((at_origin(&cells), enlarged), (gun(), None));
    }
}

#[test]
fn enlarged_cells_become_one_each_with_or_without_lines_between_them() {
    for (pitch, line) in [(3, 0), (8, 0), (8, 1), (16, 2)] {
        let Traced { cells, enlarged, .. } =
            traced(&picture(pitch, line, ColorType::Grayscale, &[0], &[255])).unwrap();
        let (found, pixels) = enlarged.unwrap();
        assert_eq!((at_origin(&cells), found as i64), (gun(), pitch));
        assert_eq!(pixels.population() as i64, 36 * (pitch - line).pow(2));
    }
}

#[test]
fn vivarium_s_own_picture_gives_its_cells_back() {
    for size in [300, 720, 1600] {
        let file = Picture::new().size(size).png(&vivarium::life::Scene::new(gun())).unwrap();
        assert_eq!(at_origin(&traced(&file).unwrap().cells), gun(), "{size}");
    }
}

#[test]
fn a_damaged_blank_or_huge_picture_is_refused_by_name() {
    let whole = picture(8, 0, ColorType::Grayscale, &[0], &[255]);
    let refusal = |file: &[u8]| traced(file).err().unwrap().to_string();
    assert!(refusal(&whole[..whole.len() / 2]).contains("damaged"));
    assert!(refusal(&encoded(1, 1, ColorType::Grayscale, &[7])).contains("one shade"));
    assert!(refusal(&encoded(4097, 1, ColorType::Grayscale, &[0; 4097])).contains("4096"));
}

/// `cells` at 8 pixels each, in a `margin` of paper and then a `clear` one.
fn framed(cells: &Pattern, [ink, paper]: [u8; 2], margin: i64, clear: i64) -> Vec<u8> {
    let (bounds, inset) = (cells.bounds().unwrap(), margin + clear);
    let [width, height] = [bounds.width(), bounds.height()].map(|it| 8 * it as i64 + 2 * inset);
    let pixel = |at: i64| {
        let (x, y) = (at % width, at / width);
        let is_ink = cells.contains(Cell::new((x - inset) >> 3, (y - inset) >> 3));
        let is_clear = x.min(y).min(width - 1 - x).min(height - 1 - y) < clear;
        [if is_ink { ink } else { paper }, if is_clear { 0 } else { 255 }]
    };
    let samples = Vec::from_iter((0..width * height).flat_map(pixel));
    encoded(width as u32, height as u32, ColorType::GrayscaleAlpha, &samples)
}

#[test]
fn a_tight_crop_and_a_clear_margin_give_the_same_cells() {
    let on_either = ["glider", "beehive", "tub", "pulsar", "gosper-glider-gun", "acorn"];
    let on_white = ["boat", "toad", "beacon", "loaf", "r-pentomino", "lwss", "eater-1"];
    let cases = on_either.iter().map(|name| (name, [255, 0]));
    for (name, shades) in cases.chain(on_either.iter().chain(&on_white).map(|it| (it, [0, 255]))) {
        let cells = at_origin(&find_built_in(name).unwrap().pattern);
        for (margin, clear) in [(0, 0), (0, 5), (16, 5)] {
            let found = traced(&framed(&cells, shades, margin, clear)).unwrap().cells;
            assert_eq!(at_origin(&found), cells, "{name} {shades:?} {margin} {clear}");
        }
    }
}

#[test]
fn without_a_margin_the_other_reading_is_given_too() {
    let boat = at_origin(&find_built_in("boat").unwrap().pattern);
    let tight = traced(&framed(&boat, [255, 0], 0, 0)).unwrap();
    assert_eq!(tight.inverse.map(|cells| at_origin(&cells)), Some(boat.clone()));
    assert_eq!(traced(&framed(&boat, [255, 0], 16, 0)).unwrap().inverse, None);
}

//! PNG and GIF pictures, checked against the layouts in the two formats' specifications.

use vivarium::life::{Pattern, Rect, Rule};
use vivarium::picture::{Film, Picture, PictureError};

use crate::{blinker, cells, glider};

/// Eight columns and four rows, at ten pixels a cell.
fn picture() -> Picture {
    Picture::new().area(Rect::new((-4, -2), (3, 1))).size(80u32)
}

fn gif(pattern: &Pattern, film: Film) -> Result<Vec<u8>, PictureError> {
    picture().gif(pattern, &Rule::life(), film)
}

/// Each frame's delay in hundredths of a second, from its graphic control extension.
fn delays(gif: &[u8]) -> Vec<u16> {
    let delay = |bytes: &[u8]| match *bytes {
        [0x21, 0xf9, 4, _, low, high, _, 0] => Some(u16::from_le_bytes([low, high])),
        _ => None,
    };
    gif.windows(8).filter_map(delay).collect()
}

#[test]
fn a_png_has_the_size_and_colours_that_were_asked_for() {
    let (background, live) = ([1u8, 2, 3], [250u8, 251, 252]);
    let png: Vec<u8> = picture().colours(background, live).png(&blinker()).unwrap();
    assert!(png.starts_with(b"\x89PNG\r\n\x1a\n"));
    assert_eq!(png[12..24], *b"IHDR\0\0\0\x50\0\0\0\x28");
    // The picture is indexed, and a palette is stored uncompressed.
    let has_colour = |colour: [u8; 3]| png.windows(3).any(|bytes| bytes == colour);
    assert!(has_colour(background) && has_colour(live));
    assert_ne!(picture().png(&blinker()), picture().png(&Pattern::new()));
    assert_eq!(Picture::default(), Picture::new());
}

#[test]
fn a_gif_has_the_frames_and_speed_of_its_film() {
    let file = gif(&glider(), Film::new(3u32, 1u64).frames_per_second(20.0f32)).unwrap();
    assert!(file.starts_with(b"GIF89a\x50\0\x28\0"));
    assert_eq!(delays(&file), [5, 5, 5]);
}

#[test]
fn a_perfect_loop_lasts_one_period() {
    assert_eq!(delays(&gif(&blinker(), Film::perfect_loop()).unwrap()), [10, 10]);
    let dying = gif(&cells(&[(0, 0)]), Film::perfect_loop());
    assert!(matches!(dying, Err(PictureError::NoLoop { .. })));
}

#[test]
fn an_impossible_picture_is_refused() {
    assert!(matches!(picture().size(0).png(&blinker()), Err(PictureError::Size { .. })));
    assert!(matches!(gif(&blinker(), Film::new(0, 1)), Err(PictureError::Frames { .. })));
    let limit = Pattern::from_cells([(i64::MAX, 0)]).unwrap_err();
    let error = PictureError::from(limit.clone());
    assert!(matches!(error, PictureError::Stopped { limit: kept, .. } if kept == limit));
}

//! Making cells from a PNG.

use std::io::Cursor;

use crate::life::job::Pace;
use crate::life::{Limit, Pattern};

const LONGEST_SIDE: u32 = 4096;

messages! {
    /// Why no cells could be made from a picture.
    pub enum TraceError {
        Damaged = "trace-damaged": "the PNG is truncated or damaged",
        TooLarge { most: u32 } = "trace-too-large": "a picture is limited to {most} pixels a side",
        Blank = "trace-blank": "the picture is all of one shade, so it has no cells",
        Limit { limit: Limit } = "trace-limit": "{limit}",
    }
}

pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// What a picture shows.
pub struct Traced {
    pub cells: Pattern,
    /// If the picture was of enlarged cells: how many pixels each took, and a cell for every pixel.
    pub enlarged: Option<(usize, Pattern)>,
}

/// A cell lives wherever the picture stands out from its background, which is what most of its
/// border is like.
pub async fn trace(png: &[u8], pace: &Pace) -> Result<Traced, TraceError> {
    let ink = Ink::of(png, pace).await?;
    let pixels = ink.cells((0, 0), 1)?;
    pace.yield_now().await;
    Ok(match ink.lattice() {
        Some((first, pitch)) => {
            Traced { cells: ink.cells(first, pitch)?, enlarged: Some((pitch, pixels)) }
        }
        None => Traced { cells: pixels, enlarged: None },
    })
}

/// Which pixels stand out, row by row.
struct Ink {
    width: usize,
    pixels: Vec<bool>,
}

impl Ink {
    async fn of(png: &[u8], pace: &Pace) -> Result<Self, TraceError> {
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(|_| TraceError::Damaged)?;
        if reader.info().width.max(reader.info().height) > LONGEST_SIDE {
            return Err(TraceError::TooLarge { most: LONGEST_SIDE });
        }
        let mut samples = vec![0; reader.output_buffer_size().ok_or(TraceError::Damaged)?];
        let frame = reader.next_frame(&mut samples).map_err(|_| TraceError::Damaged)?;
        pace.yield_now().await;
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let pixels = Vec::from_iter(pixels.map(shade_and_opacity));
        pace.yield_now().await;

        let (width, is_clear) = (frame.width as usize, |it: &(u8, u8)| it.1 < 128);
        let shades = || pixels.iter().filter(|it| !is_clear(it)).map(|it| it.0);
        let (darkest, lightest) = shades().min().zip(shades().max()).ok_or(TraceError::Blank)?;
        let is_light = |it: &(u8, u8)| it.0 > darkest.midpoint(lightest);
        let rows = pixels.chunks_exact(width);
        let ends = pixels[..width].iter().chain(&pixels[pixels.len() - width..]);
        let border = ends.chain(rows.flat_map(|row| [&row[0], &row[width - 1]]));
        let is_most = |test: &dyn Fn(&(u8, u8)) -> bool| {
            2 * border.clone().filter(|it| test(it)).count() >= border.clone().count()
        };
        let is_cut_out = is_most(&is_clear) || darkest == lightest && pixels.iter().any(is_clear);
        let is_on_light = is_most(&is_light);
        let stands_out = |it| !is_clear(it) && (is_cut_out || is_light(it) != is_on_light);
        let pixels = Vec::from_iter(pixels.iter().map(stands_out));
        pixels.contains(&true).then_some(Self { width, pixels }).ok_or(TraceError::Blank)
    }

    /// A cell for every `pitch` pixels, from the pixel `first`.
    fn cells(&self, first: (usize, usize), pitch: usize) -> Result<Pattern, TraceError> {
        let rows = self.pixels.chunks_exact(self.width).skip(first.1).step_by(pitch).zip(0..);
        let cells = rows.flat_map(|(row, y)| {
            let pixels = row.iter().skip(first.0).step_by(pitch).zip(0..);
            pixels.filter(|(is_ink, _)| **is_ink).map(move |(_, x)| (x, y))
        });
        Pattern::from_cells(cells).map_err(|limit| TraceError::Limit { limit })
    }

    /// If the ink is made of equal squares on a lattice: the middle of the first, and their pitch.
    fn lattice(&self) -> Option<((usize, usize), usize)> {
        const PITCHES: std::ops::RangeInclusive<usize> = 3..=128;
        let (width, height) = (self.width, self.pixels.len() / self.width);
        let at = |x: usize, y: usize| x < width && y < height && self.pixels[y * width + x];
        // Where ink starts and where it ends, along each axis.
        let mut edges = [width, height].map(|side| [0; 2].map(|_| vec![false; side + 1]));
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            if at(x, y) {
                edges[0][0][x] |= !at(x.wrapping_sub(1), y);
                edges[0][1][x + 1] |= !at(x + 1, y);
                edges[1][0][y] |= !at(x, y.wrapping_sub(1));
                edges[1][1][y + 1] |= !at(x, y + 1);
            }
        }
        let edges = edges.map(|axis| {
            axis.map(|marks| Vec::from_iter((0..marks.len()).filter(|&place| marks[place])))
        });
        // A line of up to a quarter of the pitch may lie between the squares.
        let fits = |pitch: usize, [starts, ends]: &[Vec<usize>; 2]| {
            let is_even = |places: &[usize]| places.iter().all(|it| (it - places[0]) % pitch == 0);
            let line = (pitch - (ends[0] - starts[0]) % pitch) % pitch;
            is_even(starts) && is_even(ends) && 4 * line <= pitch
        };
        // A lone square has no pitch but its own.
        let span = edges.iter().map(|[starts, ends]| ends[ends.len() - 1] - starts[0]).max()?;
        let pitch =
            PITCHES.rev().find(|&it| it <= span && edges.iter().all(|axis| fits(it, axis)))?;
        let [x, y] = edges.map(|[starts, _]| starts[0] + pitch / 3);
        Some(((x, y), pitch))
    }
}

fn shade_and_opacity(pixel: &[u8]) -> (u8, u8) {
    let shade = |rgb: &[u8]| {
        let weighted = rgb.iter().zip([3, 6, 1]).map(|(&part, weight)| u16::from(part) * weight);
        (weighted.sum::<u16>() / 10) as u8
    };
    match *pixel {
        [grey] => (grey, u8::MAX),
        [grey, opacity] => (grey, opacity),
        _ => (shade(pixel), pixel.get(3).copied().unwrap_or(u8::MAX)),
    }
}

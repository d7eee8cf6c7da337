//! Making cells from a PNG.

use std::io::Cursor;
use std::ops::Range;

use vivarium_engine::{JobContext, Limit, Pattern};

use super::paper::{Tone, paper};

const LONGEST_SIDE: u32 = 4096;
const LARGEST_PITCH: usize = 512;

vivarium_engine::messages! {
    /// Why no cells could be made from a picture.
    pub enum TraceError {
        Damaged = "trace-damaged": "the PNG is truncated or damaged",
        TooLarge { most: u32 } = "trace-too-large": "a picture is limited to {most} pixels a side",
        Blank = "trace-blank": "the PNG is all of one shade, so it has no cells",
        Limit { limit: Limit } = "trace-limit": "{limit}",
    }
}

/// Whether a file starts as a PNG does.
pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// About the most memory that tracing `png` takes. It is 0 for one that will be refused.
pub fn tracing_bytes(png: &[u8]) -> usize {
    const BYTES_A_PIXEL: usize = 10;
    let size = png::Decoder::new(Cursor::new(png)).read_header_info().map(png::Info::size);
    let size = size.ok().filter(|&(width, height)| width.max(height) <= LONGEST_SIDE);
    size.map_or(0, |(width, height)| width as usize * height as usize * BYTES_A_PIXEL)
}

/// What a picture shows.
pub struct Traced {
    /// The likeliest reading.
    pub cells: Pattern,
    /// If the picture was of enlarged cells: how many pixels each took, and a cell for every pixel.
    pub enlarged: Option<(usize, Pattern)>,
    /// If no margin shows which shade is the background: the cells that the other shade makes.
    pub inverse: Option<Pattern>,
}

/// A cell lives wherever the picture stands out from its background.
pub async fn trace(png: &[u8], cx: &JobContext) -> Result<Traced, TraceError> {
    let (ink, other) = Ink::of(png, cx).await?;
    let mut traced = ink.traced(cx).await?;
    if let Some(other) = other {
        traced.inverse = Some(other.traced(cx).await?.cells);
    }
    Ok(traced)
}

/// Which pixels stand out, row by row.
struct Ink {
    width: usize,
    pixels: Vec<bool>,
}

impl Ink {
    /// The likelier reading, and the other one if there is any doubt.
    async fn of(png: &[u8], cx: &JobContext) -> Result<(Self, Option<Self>), TraceError> {
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(|_| TraceError::Damaged)?;
        if reader.info().width.max(reader.info().height) > LONGEST_SIDE {
            return Err(TraceError::TooLarge { most: LONGEST_SIDE });
        }
        let mut samples = vec![0; reader.output_buffer_size().ok_or(TraceError::Damaged)?];
        let frame = reader.next_frame(&mut samples).map_err(|_| TraceError::Damaged)?;
        cx.yield_now().await;
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let pixels = Vec::from_iter(pixels.map(shade_and_opacity));
        cx.yield_now().await;

        let (width, is_clear) = (frame.width as usize, |it: &(u8, u8)| it.1 < 128);
        let shades = || pixels.iter().filter(|it| !is_clear(it)).map(|it| it.0);
        let (darkest, lightest) = shades().min().zip(shades().max()).ok_or(TraceError::Blank)?;
        let tone = |it: &(u8, u8)| match it.0 > darkest.midpoint(lightest) {
            _ if is_clear(it) => Tone::Clear,
            true => Tone::Light,
            false => Tone::Dark,
        };
        let tones = Vec::from_iter(pixels.iter().map(tone));
        let (paper, is_sure) = paper(&tones, width);
        let pixels = Vec::from_iter(tones.iter().map(|&it| it != Tone::Clear && it != paper));
        let other = || Self { width, pixels: tones.iter().map(|&it| it == paper).collect() };
        let ink = pixels.contains(&true).then_some(Self { width, pixels });
        Ok((ink.ok_or(TraceError::Blank)?, (!is_sure).then(other)))
    }

    async fn traced(&self, cx: &JobContext) -> Result<Traced, TraceError> {
        let pixels = self.cells((0, 0), 1)?;
        cx.yield_now().await;
        let (cells, enlarged) = match self.lattice() {
            Some((first, pitch)) => (self.cells(first, pitch)?, Some((pitch, pixels))),
            None => (pixels, None),
        };
        Ok(Traced { cells, enlarged, inverse: None })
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
        let (width, rows) = (self.width, self.pixels.chunks_exact(self.width));
        let across = runs((0..width).map(|x| rows.clone().any(|row| row[x])));
        let down = runs(rows.clone().map(|row| row.contains(&true)));
        let (left, top) = (across.first()?.start, down.first()?.start);
        let (right, bottom) = (across.last()?.end, down.last()?.end);
        let fits = |&pitch: &usize| {
            // A line of up to a quarter of the pitch may lie between the squares.
            let line = (pitch - across[0].len() % pitch) % pitch;
            let is_even = |runs: &[Range<usize>]| {
                let fits = |it: &Range<usize>| [it.start - runs[0].start, it.len() + line];
                let are_apart = runs.iter().all(|run| run.len() < pitch);
                (line == 0 || are_apart)
                    && runs.iter().flat_map(fits).all(|length| length % pitch == 0)
            };
            // Squares that stand apart may have round corners.
            let side = pitch - line;
            let least = if line == 0 { side * side } else { side * side * 3 / 4 };
            let is_plain = |(x, y): (usize, usize)| {
                let rows = rows.clone().skip(y).take(side);
                let ink = rows.flat_map(|row| &row[x..x + side]).filter(|it| **it).count();
                ink == 0 || ink >= least
            };
            let row = |y| (left..right).step_by(pitch).map(move |x| (x, y));
            (4 * line <= pitch && is_even(&across) && is_even(&down))
                && (top..bottom).step_by(pitch).flat_map(row).all(is_plain)
        };
        // A lone square is taken for one cell, not for a part of a larger one.
        let pitch = (3..=(right - left).max(bottom - top).min(LARGEST_PITCH)).rev().find(fits)?;
        Some(((left + pitch / 3, top + pitch / 3), pitch))
    }
}

/// The stretches in which `marks` holds.
fn runs(marks: impl Iterator<Item = bool>) -> Vec<Range<usize>> {
    let mut runs = Vec::<Range<usize>>::new();
    for (at, _) in marks.enumerate().filter(|(_, is_marked)| *is_marked) {
        match runs.last_mut().filter(|run| run.end == at) {
            Some(run) => run.end += 1,
            None => runs.push(at..at + 1),
        }
    }
    runs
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

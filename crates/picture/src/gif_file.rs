//! A GIF that stores only the pixels that change.

use vivarium_engine::annotations::Colour;

use super::error::{PictureError, encoder_error};
use super::quantise::quantised;

/// Browsers slow down any GIF that asks for a shorter delay, in hundredths of a second.
const MIN_DELAY: u32 = 2;
const FASTEST: f64 = 100.0 / MIN_DELAY as f64;

pub struct GifFile {
    encoder: gif::Encoder<Vec<u8>>,
    width: usize,
    frames: u32,
    frames_per_second: f64,
    /// The pixels as they were given, up to the `waiting` frame.
    shown: Vec<Colour>,
    /// The frame whose delay is not yet known, and the time at which it appears.
    waiting: Option<(gif::Frame<'static>, u32)>,
}

impl GifFile {
    /// The most memory that it takes apart from the file: four copies of a frame, and its indices.
    pub const BYTES_A_PIXEL: usize = 4 * 3 + 3;

    pub fn new(size: [usize; 2], frames: u32, rate: f32) -> Result<Self, PictureError> {
        let [width, height] = size.map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(Vec::new(), width, height, &[]).map_err(encoder_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(encoder_error)?;
        let (width, frames_per_second) = (size[0], rate.into());
        Ok(Self { encoder, width, frames, frames_per_second, shown: Vec::new(), waiting: None })
    }

    /// The bytes so far.
    pub fn len(&self) -> usize {
        self.encoder.get_ref().len()
    }

    /// Takes the next frame. One that would come too soon after the last is left out.
    pub fn add(&mut self, frame: u32, pixels: &[Colour]) -> Result<(), PictureError> {
        let time = self.time(frame);
        if frame > 0 && (time == self.time(frame - 1) || time + MIN_DELAY > self.end()) {
            return Ok(());
        }
        let since = self.waiting.as_ref().map_or(0, |(_, since)| *since);
        let can_wait = self.time(frame + 1) + MIN_DELAY - since <= u16::MAX.into();
        let area = match self.changed_area(pixels) {
            Some(area) => area,
            None if can_wait => return Ok(()),
            None => [0, 0, 1, 1],
        };
        self.write_waiting(time)?;
        self.waiting = Some((self.patch(pixels, area), time));
        let rows = area[1] * self.width..area[3] * self.width;
        match self.shown.get_mut(rows.clone()) {
            Some(shown) => shown.copy_from_slice(&pixels[rows]),
            None => self.shown = pixels.to_vec(),
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>, PictureError> {
        self.write_waiting(self.end())?;
        self.encoder.into_inner().map_err(encoder_error)
    }

    /// When a frame appears, in hundredths of a second. Each time is rounded by itself, so errors do
    /// not add up.
    fn time(&self, frame: u32) -> u32 {
        let exact = 100.0 * f64::from(frame) / self.frames_per_second;
        match self.frames_per_second > FASTEST && frame < self.frames {
            true => exact as u32 / MIN_DELAY * MIN_DELAY,
            false => exact.round() as u32,
        }
    }

    fn end(&self) -> u32 {
        self.time(self.frames).max(MIN_DELAY)
    }

    fn write_waiting(&mut self, until: u32) -> Result<(), PictureError> {
        let Some((mut frame, since)) = self.waiting.take() else { return Ok(()) };
        frame.delay = (until - since).try_into().unwrap_or(u16::MAX);
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(encoder_error)
    }

    /// The left, top, right and bottom edges of the pixels that differ from those shown.
    fn changed_area(&self, pixels: &[Colour]) -> Option<[usize; 4]> {
        if self.shown.is_empty() {
            return Some([0, 0, self.width, pixels.len() / self.width]);
        }
        let rows = pixels.chunks(self.width).zip(self.shown.chunks(self.width)).enumerate();
        let changes = rows.filter(|(_, (new, old))| new != old).filter_map(|(y, (new, old))| {
            let mut pairs = new.iter().zip(old);
            let left = pairs.clone().position(|(new, old)| new != old)?;
            Some([left, y, pairs.rposition(|(new, old)| new != old)? + 1, y + 1])
        });
        changes.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]])
    }

    /// The frame that brings `area` up to date. What has not changed is clear, unless so much has
    /// that it is shorter to store every pixel.
    fn patch(&self, pixels: &[Colour], area: [usize; 4]) -> gif::Frame<'static> {
        let [left, top, right, bottom] = area;
        let cropped = |pixels: &[Colour]| {
            let rows = pixels.chunks(self.width).take(bottom).skip(top);
            Vec::from_iter(rows.map(|row| &row[left..right])).concat()
        };
        let frame = |(palette, indices): (Vec<Colour>, Vec<u8>), transparent| {
            let mut frame = gif::Frame {
                left: left as u16,
                top: top as u16,
                width: (right - left) as u16,
                height: (bottom - top) as u16,
                dispose: gif::DisposalMethod::Keep,
                transparent,
                palette: Some(palette.into_flattened()),
                buffer: indices.into(),
                ..gif::Frame::default()
            };
            frame.make_lzw_pre_encoded();
            frame
        };
        if self.shown.is_empty() {
            return frame(quantised(pixels), None);
        }
        let (new, old) = (cropped(pixels), cropped(&self.shown));
        let pairs = || new.iter().zip(&old);
        let changed = Vec::from_iter(pairs().filter(|(new, old)| new != old).map(|it| *it.0));
        let (mut palette, indices) = quantised(&changed);
        let (clear, mut indices) = (palette.len() as u8, indices.into_iter());
        palette.push([0; 3]);
        let index = |(new, old)| if new == old { clear } else { indices.next().unwrap_or(clear) };
        let sparse = frame((palette, pairs().map(index).collect()), Some(clear));
        let whole = (16 * changed.len() > new.len()).then(|| frame(quantised(&new), None));
        whole.filter(|whole| whole.buffer.len() < sparse.buffer.len()).unwrap_or(sparse)
    }
}

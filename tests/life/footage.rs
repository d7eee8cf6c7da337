//! Reading pictures and films back: PNG and GIF with their own decoders, and video with ffmpeg.

use std::io::{Cursor, Write};
use std::process::Command;

use serde_json::Value;
use vivarium::life::Pattern;
use vivarium_engine::annotations::Colour;

#[derive(Clone, PartialEq)]
pub struct Pixels {
    pub width: usize,
    pub pixels: Vec<Colour>,
}

impl Pixels {
    pub fn of_png(file: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Self { width, pixels: bytes.as_chunks().0.to_vec() }
    }

    pub fn at(&self, x: usize, y: usize) -> Colour {
        self.pixels[y * self.width + x]
    }

    /// The squares of `zoom` pixels whose middles are about this colour.
    pub fn cells(&self, zoom: usize, colour: Colour) -> Pattern {
        let rows = 0..self.pixels.len() / self.width / zoom;
        let all = rows.flat_map(|y| (0..self.width / zoom).map(move |x| (x, y)));
        let lit = all.filter(|(x, y)| {
            is_near(self.at(x * zoom + zoom / 2, y * zoom + zoom / 2), colour, 40)
        });
        Pattern::from_cells(lit.map(|(x, y)| (x as i64, y as i64))).unwrap()
    }
}

pub fn is_near(a: Colour, b: Colour, most: u8) -> bool {
    (0..3).all(|at| a[at].abs_diff(b[at]) <= most)
}

/// What a viewer shows after each of a GIF's frames, and for how many hundredths of a second.
pub fn play_gif(file: &[u8]) -> Vec<(Pixels, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(file).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let mut shown = Pixels { width, pixels: vec![[255, 0, 255]; width * height] };
    let show = |frame: gif::Frame| {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            shown.pixels[(top + at / across) * width + left + at % across] =
                [pixel[0], pixel[1], pixel[2]];
        }
        (shown.clone(), frame.delay)
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

/// What a GIF shows at each tenth of a second.
pub fn gif_frames(file: &[u8]) -> Vec<Pixels> {
    let repeated = |(pixels, delay): (Pixels, u16)| vec![pixels; usize::from(delay / 10)];
    play_gif(file).into_iter().flat_map(repeated).collect()
}

/// Whether films can be tested. If not, it says that the test is skipped, or else fails it in CI.
pub fn has_ffmpeg() -> bool {
    let runs = |program| Command::new(program).arg("-version").output().is_ok();
    let is_there = runs("ffmpeg") && runs("ffprobe");
    assert!(is_there || std::env::var_os("VIVARIUM_NEEDS_FFMPEG").is_none(), "there is no ffmpeg");
    if !is_there {
        // The harness would hide what `eprintln!` says in a test that passes.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        _ = writeln!(std::io::stderr(), "skipped {test}: there is no ffmpeg");
    }
    is_there
}

pub struct Video {
    /// What ffprobe says of its stream.
    pub about: Value,
    pub frames: Vec<Pixels>,
}

impl Video {
    pub fn read(file: &[u8]) -> Self {
        let mut copy = tempfile::NamedTempFile::new().unwrap();
        copy.write_all(file).unwrap();
        let run = |program: &str, options: &str| {
            let mut command = Command::new(program);
            command.args(["-v", "error", "-i"]).arg(copy.path()).args(options.split(' '));
            let output = command.output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stderr), "");
            output.stdout
        };
        let mut report: Value =
            serde_json::from_slice(&run("ffprobe", "-show_streams -of json")).unwrap();
        let about = report["streams"][0].take();
        let [width, height] =
            ["width", "height"].map(|side| about[side].as_u64().unwrap() as usize);
        let raw =
            run("ffmpeg", "-sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -");
        let frames = raw.as_chunks().0.chunks(width * height);
        Self { about, frames: frames.map(|it| Pixels { width, pixels: it.to_vec() }).collect() }
    }

    /// Its codec, its size, how many frames it has, and its rate as a fraction.
    pub fn summary(&self) -> String {
        let [codec, rate] =
            ["codec_name", "r_frame_rate"].map(|it| self.about[it].as_str().unwrap());
        let (width, height, count) =
            (&self.about["width"], &self.about["height"], self.frames.len());
        format!("{codec} {width}x{height}, {count} frames at {rate}")
    }
}

//! A line chart, and its PNG.

use serde::{Deserialize, Serialize};
use vivarium_engine::JobContext;
use vivarium_engine::annotations::Colour;
use zeno::{Fill, Join, Stroke, Transform};

pub use super::axis::Axis;
use super::lettering::Lettering;
use super::painting::{Ink, Painting, Place};

// These are in pixels. The legend adds to the height.
const WIDTH: f64 = 1600.0;
const HEIGHT: f64 = 900.0;
const MARGIN: f64 = 32.0;
const EM: f64 = 24.0;
const LINE: f64 = 36.0;
const SWATCH: f64 = 32.0;
/// The letters of a name that are shown.
const LONGEST_NAME: usize = 36;

/// How strongly the band of a curve's spread is painted.
pub const BAND_OPACITY: f32 = 0.16;

/// Curves on a pair of axes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    /// The axis across.
    pub x: Axis,
    /// The axis up.
    pub y: Axis,
    /// The curves, of which the first is on top.
    pub curves: Vec<Curve>,
    /// The colour behind it.
    pub background: Colour,
    /// The colour of its text and axes.
    pub ink: Colour,
}

/// A line through some points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// What the legend calls it.
    pub name: String,
    /// Its colour.
    pub colour: Colour,
    /// In order across: x, y, and how far a band reaches above and below y.
    pub points: Vec<[f64; 3]>,
}

impl Curve {
    /// Whether it has a band around it.
    pub fn has_band(&self) -> bool {
        self.points.iter().any(|[_, _, spread]| *spread > 0.0)
    }
}

impl Chart {
    /// A PNG file, 1,600 pixels wide, with a legend below the axes.
    pub async fn png(&self, cx: &JobContext) -> Vec<u8> {
        let legend = self.legend();
        let height = legend.last().map_or(HEIGHT, |([_, y], _)| y + LINE / 2.0 + MARGIN);
        let size = [WIDTH as usize, height as usize];
        let pixels = vec![self.background; size[0] * size[1]];
        let mut painting = Painting { size, pixels, work: 0 };
        let frame = self.frame();
        self.paint_axes(&mut painting, &frame);
        for (done, curve) in self.curves.iter().rev().enumerate() {
            self.paint_curve(&mut painting, &frame, curve);
            cx.report(done as f32 / self.curves.len() as f32);
            cx.yield_now().await;
        }
        for (([x, y], name), curve) in legend.into_iter().zip(&self.curves) {
            stroke(&mut painting, vec![[x, y], [x + SWATCH, y]], 5.0, Ink::new(curve.colour, 1.0));
            self.write(&mut painting, &name, [x + SWATCH + EM / 2.0, y], 0.0);
        }
        encode(&painting).expect("a picture of this size can be written to memory")
    }

    /// Where each curve's entry starts, and its name.
    fn legend(&self) -> Vec<(Place, Lettering)> {
        let mut next = [MARGIN, HEIGHT];
        let entry = |curve: &Curve| {
            let name = one_line(&curve.name);
            let width = SWATCH + (2.0 + f64::from(name.size[0])) * EM;
            if next[0] + width > WIDTH {
                next = [MARGIN, next[1] + LINE];
            }
            let place = next;
            next[0] += width;
            (place, name)
        };
        self.curves.iter().map(entry).collect()
    }

    /// The axes, with room for their labels.
    fn frame(&self) -> Frame {
        let width =
            |(_, label): &(f64, String)| f64::from(Lettering::unwrapped(label).size[0]) * EM;
        Frame {
            left: (MARGIN + EM / 2.0 + self.y.ticks.iter().map(width).fold(0.0, f64::max)).round(),
            right: (WIDTH - MARGIN - self.x.ticks.last().map_or(0.0, width) / 2.0).round(),
            top: MARGIN + 1.5 * LINE,
            bottom: HEIGHT - 3.0 * LINE,
        }
    }

    fn paint_axes(&self, painting: &mut Painting, frame: &Frame) {
        let (Frame { left, right, top, bottom }, faint) = (*frame, Ink::new(self.ink, 0.14));
        let mut free_from = 0.0;
        for (value, label) in &self.x.ticks {
            let ([x, _], label) = (self.place(frame, *value, 0.0), Lettering::unwrapped(label));
            stroke(painting, vec![[x, top], [x, bottom]], 1.5, faint);
            let half = f64::from(label.size[0]) * EM / 2.0;
            if x - half >= free_from {
                self.write(painting, &label, [x, bottom + EM], 0.5);
                free_from = x + half + EM;
            }
        }
        for (value, label) in &self.y.ticks {
            let [_, y] = self.place(frame, 0.0, *value);
            stroke(painting, vec![[left, y], [right, y]], 1.5, faint);
            self.write(painting, &Lettering::unwrapped(label), [left - EM / 2.0, y], 1.0);
        }
        let corners = vec![[left, top], [left, bottom], [right, bottom]];
        stroke(painting, corners, 2.0, Ink::new(self.ink, 0.7));
        let below = [(left + right) / 2.0, bottom + EM + LINE];
        self.write(painting, &Lettering::unwrapped(&self.x.title), below, 0.5);
        self.write(
            painting,
            &Lettering::unwrapped(&self.y.title),
            [MARGIN, MARGIN + EM / 2.0],
            0.0,
        );
    }

    fn paint_curve(&self, painting: &mut Painting, frame: &Frame, curve: &Curve) {
        let line = |side: f64| {
            curve.points.iter().map(move |[x, y, spread]| self.place(frame, *x, y + side * spread))
        };
        if curve.has_band() {
            let outline = painting.polyline(line(1.0).chain(line(-1.0).rev()).collect());
            let ink = Ink::new(curve.colour, BAND_OPACITY);
            painting.paint(&outline, Fill::NonZero.into(), None, ink);
        }
        if !curve.points.is_empty() {
            stroke(painting, line(0.0).collect(), 2.5, Ink::new(curve.colour, 1.0));
        }
    }

    fn place(&self, frame: &Frame, x: f64, y: f64) -> Place {
        let Frame { left, right, top, bottom } = frame;
        [left + (right - left) * self.x.share(x), bottom - (bottom - top) * self.y.share(y)]
    }

    /// `before` is the share of the text's width that lies to the left of the place.
    fn write(&self, painting: &mut Painting, text: &Lettering, [x, y]: Place, before: f64) {
        let middle = x + (0.5 - before) * f64::from(text.size[0]) * EM;
        let place = Transform::translation(middle as f32, y.round() as f32);
        let ink = Ink { gamma: 0.6, ..Ink::new(self.ink, 1.0) };
        painting.paint(&text.outline(EM as f32), Fill::NonZero.into(), Some(place), ink);
    }
}

#[derive(Clone, Copy)]
struct Frame {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

fn stroke(painting: &mut Painting, corners: Vec<Place>, width: f32, ink: Ink) {
    let path = painting.polyline(corners);
    painting.paint(&path, Stroke::new(width).join(Join::Bevel).into(), None, ink);
}

/// A name, cut short in its middle if it is long, since names often differ only at their ends.
fn one_line(name: &str) -> Lettering {
    let mut letters = Vec::from_iter(name.chars().map(|it| if it.is_control() { ' ' } else { it }));
    if letters.len() > LONGEST_NAME {
        letters.splice(LONGEST_NAME / 2..=letters.len() - LONGEST_NAME / 2, ['…']);
    }
    Lettering::unwrapped(&String::from_iter(letters))
}

fn encode(painting: &Painting) -> Result<Vec<u8>, png::EncodingError> {
    let (mut file, [width, height]) = (Vec::new(), painting.size);
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(painting.pixels.as_flattened())?;
    writer.finish()?;
    Ok(file)
}

//! A picture in full colour, and the shapes that can be painted on it.
//!
//! Each shape visits only the rows and columns that are in the picture, however far it reaches.

use std::ops::Range;

use vivarium_engine::guide::Colour;

use super::lettering::{Lettering, Placing};
use super::palette::blend;

/// A place in pixels from the top-left corner. It may be far outside the picture.
pub type Place = [f64; 2];

pub struct Painting {
    pub size: [usize; 2],
    pub pixels: Vec<Colour>,
    /// The pixels that shapes have visited so far.
    pub work: usize,
    /// How much of each pixel the shape in hand covers. Its parts may cross, and count once.
    covered: Vec<u8>,
    /// The pixels that it covers at all.
    touched: Vec<u32>,
}

impl Painting {
    pub fn new(size: [usize; 2], pixels: Vec<Colour>) -> Self {
        Self { size, covered: vec![0; pixels.len()], pixels, work: 0, touched: Vec::new() }
    }

    /// Paints what has been added since the last call.
    pub fn paint(&mut self, colour: Colour, opacity: f32) {
        for at in self.touched.drain(..).map(|at| at as usize) {
            let share = f32::from(std::mem::take(&mut self.covered[at])) / 255.0;
            self.pixels[at] = blend(self.pixels[at], colour, share * opacity);
        }
    }

    /// Adds a straight line with round ends.
    pub fn add_line(&mut self, a: Place, b: Place, width: f64) {
        // The nearer end is the more exact.
        let (a, b) = if a[0].hypot(a[1]) <= b[0].hypot(b[1]) { (a, b) } else { (b, a) };
        let length = (b[0] - a[0]).hypot(b[1] - a[1]);
        let way = if length > 0.0 { [0, 1].map(|at| (b[at] - a[at]) / length) } else { [1.0, 0.0] };
        let reach = width / 2.0 + 0.5;
        let [(left, right), (top, bottom)] =
            [0, 1].map(|at| (a[at].min(b[at]) - reach, a[at].max(b[at]) + reach));
        self.work += 1;
        for y in self.between(1, top, bottom) {
            let down = y as f64 + 0.5 - a[1];
            let (mut first, mut last) = (left, right);
            if way[1] != 0.0 {
                let (middle, half) = (a[0] + down * way[0] / way[1], reach / way[1].abs());
                (first, last) = (first.max(middle - half), last.min(middle + half));
            }
            self.work += 1;
            for x in self.between(0, first, last) {
                let across = x as f64 + 0.5 - a[0];
                let along = across * way[0] + down * way[1];
                let (beyond, beside) =
                    (along - along.clamp(0.0, length), across * way[1] - down * way[0]);
                self.cover([x, y], (reach - (beyond * beyond + beside * beside).sqrt()) as f32);
            }
        }
    }

    /// Adds the inside of a closed path. Its edges are hard, so it needs an outline too.
    pub fn add_inside(&mut self, path: &[Place]) {
        let rows = || path.iter().map(|place| place[1]);
        let (top, bottom) = (rows().fold(f64::MAX, f64::min), rows().fold(f64::MIN, f64::max));
        for row in self.between(1, top, bottom) {
            let y = row as f64 + 0.5;
            let crossing = |ends: &[Place]| {
                let (mut a, mut b) = (ends[0], ends[1]);
                if (b[1] - y).abs() < (a[1] - y).abs() {
                    (a, b) = (b, a);
                }
                let x = a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
                ((a[1] <= y) != (b[1] <= y)).then_some((x, if ends[0][1] <= y { 1 } else { -1 }))
            };
            let mut crossings: Vec<_> = path.windows(2).filter_map(crossing).collect();
            crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
            self.work += path.len();
            let mut winding = 0;
            for pair in crossings.windows(2) {
                winding += pair[0].1;
                if winding != 0 {
                    self.between(0, pair[0].0, pair[1].0).for_each(|x| self.cover([x, row], 1.0));
                }
            }
        }
    }

    /// Adds a rounded rectangle that reaches `half` its width and height from its middle.
    pub fn add_plate(&mut self, at: Placing, half: [f32; 2], radius: f32) {
        self.add_by_depth(at, half, radius, |depth| depth + 0.5);
    }

    /// Adds the outermost pixels of such a rectangle.
    pub fn add_rim(&mut self, at: Placing, half: [f32; 2], radius: f32) {
        self.add_by_depth(at, half, radius, |depth| 1.0 - (depth - 0.5).abs());
    }

    /// `share` is given how far a pixel is inside the rounded rectangle, up to `radius`.
    fn add_by_depth(&mut self, at: Placing, half: [f32; 2], radius: f32, share: fn(f32) -> f32) {
        let reach = turned_reach(half, at.turn);
        let [columns, rows] = [0, 1].map(|axis| {
            let (middle, reach) = (f64::from(at.middle[axis]), f64::from(reach[axis]) + 1.0);
            self.between(axis, middle - reach, middle + reach)
        });
        for row in rows {
            for column in columns.clone() {
                let (x, y) = (column as f32 + 0.5, row as f32 + 0.5);
                let way = at.unturned([x - at.middle[0], y - at.middle[1]]);
                let [x, y] = [0, 1].map(|axis| (way[axis].abs() - half[axis] + radius).max(0.0));
                self.cover([column, row], share(radius - (x * x + y * y).sqrt()));
            }
        }
    }

    pub fn add_text(&mut self, lettering: &Lettering, at: Placing) {
        lettering.draw(at, self.size, |pixel, share| self.cover(pixel, share));
    }

    /// The columns (axis 0) or rows (axis 1) whose middles are from `first` up to `last`.
    fn between(&self, axis: usize, first: f64, last: f64) -> Range<usize> {
        let index = |at: f64| ((at - 0.5).ceil() as usize).min(self.size[axis]);
        index(first)..index(last)
    }

    fn cover(&mut self, [x, y]: [usize; 2], share: f32) {
        let (at, share) = (y * self.size[0] + x, (share * 255.0) as u8);
        if self.covered[at] == 0 && share > 0 {
            self.touched.push(at as u32);
        }
        self.covered[at] = self.covered[at].max(share);
        self.work += 1;
    }
}

/// How far a turned rectangle reaches from its middle, across and down.
pub fn turned_reach([x, y]: [f32; 2], (sin, cos): (f32, f32)) -> [f32; 2] {
    [x * cos.abs() + y * sin.abs(), x * sin.abs() + y * cos.abs()]
}

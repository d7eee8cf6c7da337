//! A picture in full colour, on which paths are filled and stroked.

use vivarium_engine::annotations::Colour;
use zeno::{Command, Mask, PathBuilder, Style, Transform};

use super::palette::blend;

/// A place in pixels from the top-left corner. It may be far outside the picture.
pub type Place = [f64; 2];

/// How far outside the picture a path is cut off. It is more than any line's width.
const MARGIN: f64 = 32.0;

pub struct Painting {
    pub size: [usize; 2],
    pub pixels: Vec<Colour>,
    /// About how many pixels have been painted so far.
    pub work: usize,
}

#[derive(Clone, Copy)]
pub struct Ink {
    pub colour: Colour,
    pub opacity: f32,
    /// The power that a pixel's coverage is raised to. Below 1, thin strokes look stronger.
    pub gamma: f32,
}

impl Ink {
    pub fn new(colour: Colour, opacity: f32) -> Self {
        Self { colour, opacity, gamma: 1.0 }
    }
}

impl Painting {
    /// Fills or strokes a path, of which only the part inside the picture is rasterised.
    pub fn paint(&mut self, path: &[Command], style: Style, place: Option<Transform>, ink: Ink) {
        let bounds = zeno::bounds(path, style, place);
        let [[left, top], [right, bottom]] = [bounds.min.floor(), bounds.max.ceil()]
            .map(|at| [(at.x as usize).min(self.size[0]), (at.y as usize).min(self.size[1])]);
        if left >= right || top >= bottom {
            return;
        }
        let (mask, _) = Mask::new(path)
            .style(style)
            .transform(place)
            .offset([-(left as f32), -(top as f32)])
            .size((right - left) as u32, (bottom - top) as u32)
            .render();
        // Passing over a pixel costs much less than painting it.
        self.work += path.len() + mask.len() / 64;
        let shares: [f32; 256] = std::array::from_fn(|it| (it as f32 / 255.0).powf(ink.gamma));
        for (y, row) in (top..).zip(mask.chunks(right - left)) {
            let pixels = self.pixels[y * self.size[0] + left..].iter_mut();
            for (pixel, &coverage) in pixels.zip(row).filter(|(_, coverage)| **coverage > 0) {
                *pixel = blend(*pixel, ink.colour, shares[usize::from(coverage)] * ink.opacity);
                self.work += 1;
            }
        }
    }

    /// A path through `corners`. What is far outside the picture, where the rasteriser's numbers
    /// would overflow, runs along the margin instead.
    pub fn polyline(&self, mut corners: Vec<Place>) -> Vec<Command> {
        for axis in 0..2 {
            let (first, last) = (-MARGIN, self.size[axis] as f64 + MARGIN);
            corners = with_crossings(&with_crossings(&corners, axis, first), axis, last);
            corners.iter_mut().for_each(|corner| corner[axis] = corner[axis].clamp(first, last));
        }
        let mut path = Vec::new();
        for corner in corners.into_iter().map(|corner| corner.map(|along| along as f32)) {
            _ = if path.is_empty() { path.move_to(corner) } else { path.line_to(corner) };
        }
        // zeno strokes nothing for a line of no length, which should be a dot.
        path.rel_line_to([0.05, 0.0]);
        path
    }
}

/// `corners`, with one more wherever their line crosses `edge` on `axis`.
fn with_crossings(corners: &[Place], axis: usize, edge: f64) -> Vec<Place> {
    let mut all = Vec::from_iter(corners.first().copied());
    for ends in corners.windows(2) {
        if (ends[0][axis] < edge) != (ends[1][axis] < edge) {
            // The nearer end is the more exact.
            let near = usize::from((ends[1][axis] - edge).abs() < (ends[0][axis] - edge).abs());
            let (a, b, other) = (ends[near], ends[1 - near], 1 - axis);
            let mut crossing = [edge; 2];
            crossing[other] =
                a[other] + (edge - a[axis]) / (b[axis] - a[axis]) * (b[other] - a[other]);
            all.push(crossing);
        }
        all.push(ends[1]);
    }
    all
}

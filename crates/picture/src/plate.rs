//! Text on a rounded plate, for labels and captions.

use vivarium_engine::annotations::Colour;
use zeno::{Command, PathBuilder, Stroke, Style, Transform};

use super::lettering::Lettering;
use super::painting::{Ink, Painting};
use super::palette::{blend, is_dark};

/// The room beside and above the text, and the radius of the corners, in ems.
const PADDING: [f32; 2] = [0.4, 0.2];
const CORNER: f32 = 0.35;
const OPACITY: f32 = 0.88;

#[derive(Clone, Copy)]
pub struct Plate<'a> {
    pub lettering: &'a Lettering,
    /// Pixels to an em.
    pub em: f32,
}

impl Plate<'_> {
    /// The colour of ordinary text over a board of `background`.
    pub fn text_colour(background: Colour) -> Colour {
        if is_dark(background) { [0xee, 0xf2, 0xf4] } else { [0x16, 0x1c, 0x21] }
    }

    /// Half its width and half its height, in pixels.
    pub fn half_size(self) -> [f32; 2] {
        [0, 1].map(|axis| ((self.lettering.size[axis] / 2.0 + PADDING[axis]) * self.em).round())
    }

    /// Paints it over a board of `background`, turned clockwise by `degrees`.
    pub fn paint(
        self,
        painting: &mut Painting,
        middle: [f32; 2],
        degrees: f32,
        text: Ink,
        background: Colour,
    ) {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let place = Some(Transform::new(cos, sin, -sin, cos, middle[0], middle[1]));
        let rounded = |inset: f32| {
            let ([x, y], radius) =
                (self.half_size().map(|it| it - inset), CORNER * self.em - inset);
            let mut path = Vec::<Command>::new();
            path.add_round_rect([-x, -y], 2.0 * x, 2.0 * y, radius, radius);
            path
        };
        let plate =
            if is_dark(background) { blend(background, [0xee; 3], 0.06) } else { [0xff; 3] };
        painting.paint(&rounded(0.0), Style::default(), place, Ink::new(plate, OPACITY));
        let rim = Ink::new(text.colour, 0.25 * text.opacity);
        painting.paint(&rounded(0.5), Stroke::new(1.0).into(), place, rim);
        // The font's strokes are thinner than a pixel, and would look faint.
        let ink = Ink { gamma: 0.7, ..text };
        painting.paint(&self.lettering.outline(self.em), Style::default(), place, ink);
    }
}

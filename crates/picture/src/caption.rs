//! What a tour says, at the foot of a frame.

use vivarium_engine::annotations::Colour;

use super::lettering::Lettering;
use super::painting::{Ink, Painting};
use super::plate::Plate;

/// The usual height of text, in frames, and its least in pixels unless it would not fit.
const TEXT_SHARE: f32 = 1.0 / 30.0;
const READABLE: f32 = 13.0;
/// In ems.
const WIDEST_LINE: f32 = 44.0;
/// Text shrinks until it takes no more than this share of the frame's height.
const TALLEST: f32 = 0.3;

pub struct Caption {
    lettering: Lettering,
    em: f32,
}

impl Caption {
    /// For a frame of `size` pixels. It is `None` if there is nothing to say.
    pub fn new(text: &str, size: [usize; 2]) -> Option<Self> {
        let [width, height] = size.map(|side| side as f32);
        let mut em = (TEXT_SHARE * height.min(width)).max(READABLE);
        while !text.trim().is_empty() {
            let lettering = Lettering::within(text, (width / em - 2.0).clamp(4.0, WIDEST_LINE));
            if lettering.size[1] * em <= TALLEST * height || em < 2.0 {
                return Some(Self { lettering, em });
            }
            em *= 0.9;
        }
        None
    }

    /// The rows that it takes at the foot of the frame, with the gap below it.
    pub fn height(&self) -> f32 {
        2.0 * self.plate().half_size()[1] + self.em.round()
    }

    pub fn paint(&self, painting: &mut Painting, background: Colour) {
        let top = painting.size[1] as f32 - self.height();
        let middle = [(painting.size[0] / 2) as f32, top + self.plate().half_size()[1]];
        let ink = Ink::new(Plate::text_colour(background), 1.0);
        self.plate().paint(painting, middle, 0.0, ink, background);
    }

    fn plate(&self) -> Plate<'_> {
        Plate { lettering: &self.lettering, em: self.em }
    }
}

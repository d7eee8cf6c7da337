//! Mixing colours in linear light, as the game's GPU does.

use std::sync::LazyLock;

use vivarium_engine::annotations::Colour;

/// Steps of light. With so many, every one of sRGB's 256 values has steps of its own.
const STEPS: usize = 1 << 14;
/// The opacity at which a colour hides what is below it.
pub const OPAQUE: u32 = 1 << 12;

pub struct Light {
    from_srgb: [u16; 256],
    to_srgb: [u8; STEPS],
}

pub static LIGHT: LazyLock<Light> = LazyLock::new(|| {
    let top = (STEPS - 1) as f32;
    let decoded = |value: f32| match value {
        ..0.04045 => value / 12.92,
        _ => ((value + 0.055) / 1.055).powf(2.4),
    };
    let encoded = |light: f32| match light {
        ..0.003_130_8 => light * 12.92,
        _ => 1.055 * light.powf(1.0 / 2.4) - 0.055,
    };
    Light {
        from_srgb: std::array::from_fn(|it| (decoded(it as f32 / 255.0) * top).round() as u16),
        to_srgb: std::array::from_fn(|it| (encoded(it as f32 / top) * 255.0).round() as u8),
    }
});

impl Light {
    pub fn linear(&self, colour: Colour) -> [u32; 3] {
        colour.map(|part| self.from_srgb[usize::from(part)].into())
    }

    /// `below`, under a colour in linear light whose opacity is from 0 to [`OPAQUE`].
    #[inline]
    pub fn covered(&self, below: Colour, over: [u32; 3], opacity: u32) -> Colour {
        let mixed = |at: usize| {
            let below = u32::from(self.from_srgb[usize::from(below[at])]);
            let light = (below * (OPAQUE - opacity) + over[at] * opacity + OPAQUE / 2) / OPAQUE;
            self.to_srgb[light as usize % STEPS]
        };
        [mixed(0), mixed(1), mixed(2)]
    }

    /// The same for a colour in sRGB whose opacity is from 0 to 1.
    pub fn mixed(&self, below: Colour, over: Colour, opacity: f32) -> Colour {
        self.covered(below, self.linear(over), (opacity * OPAQUE as f32) as u32)
    }
}

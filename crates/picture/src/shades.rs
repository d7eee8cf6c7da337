//! A picture as a byte for each texel, where 0 is clear.
//!
//! These loops run over the whole view in every frame. They are here, and not generic, because the
//! site builds this crate for speed and the game for size.

use std::iter::repeat;

use vivarium_engine::annotations::Colour;
use vivarium_engine::raster::Raster;

/// The opacity of a texel with one live cell among millions.
const FAINTEST: f32 = 96.0;

/// How strongly a texel shows, from 0 to 255.
pub(crate) fn opacity(density: u16) -> f32 {
    match density {
        0 => 0.0,
        _ => FAINTEST + (255.0 - FAINTEST) * (f32::from(density) / f32::from(Raster::FULL)).sqrt(),
    }
}

/// Each texel's red, green, blue and opacity, given the colour of each state.
pub fn rgba(raster: &Raster, colours: &[Colour; 256]) -> Vec<u8> {
    let mut pixels = vec![[0; 4]; raster.texels().len()];
    for (at, &density) in raster.texels().iter().enumerate().filter(|(_, it)| **it > 0) {
        let [red, green, blue] = colours[usize::from(*raster.states().get(at).unwrap_or(&1))];
        pixels[at] = [red, green, blue, opacity(density) as u8];
    }
    pixels.into_flattened()
}

/// Half full is as bright as it gets, since Life is rarely denser. Any live cell gives at least 1.
pub fn of_density(raster: &Raster, shades: &mut Vec<u8>) {
    shades.clear();
    shades.extend(
        raster.texels().iter().map(|density| density.div_ceil(Raster::FULL / 512).min(255) as u8),
    );
}

/// Each texel's state.
pub fn of_states(raster: &Raster, shades: &mut Vec<u8>) {
    let texels = raster.texels().iter().zip(raster.states().iter().chain(repeat(&1)));
    shades.clear();
    shades.extend(texels.map(|(&density, &state)| if density > 0 { state } else { 0 }));
}

/// Visits each texel that is not clear, with its place and shade.
pub fn for_each_texel(shades: &[u8], columns: usize, visit: &mut dyn FnMut([f32; 2], u8)) {
    for (y, row) in shades.chunks_exact(columns).enumerate() {
        for (x, &shade) in row.iter().enumerate().filter(|(_, shade)| **shade != 0) {
            visit([x as f32, y as f32], shade);
        }
    }
}

/// Visits each block of 4 × 4 texels that is not clear, with its place and its four rows.
pub fn for_each_block(shades: &[u8], columns: usize, visit: &mut dyn FnMut([f32; 2], [u32; 4])) {
    let across = columns / 4;
    for (y, band) in shades.as_chunks::<4>().0.chunks_exact(4 * across).enumerate() {
        for x in 0..across {
            let rows = std::array::from_fn(|row| u32::from_le_bytes(band[row * across + x]));
            if rows != [0; 4] {
                visit([4.0 * x as f32, 4.0 * y as f32], rows);
            }
        }
    }
}

//! Reducing a picture in full colour to the colours of a GIF's frame.

use rustc_hash::FxHashMap;
use vivarium_engine::annotations::Colour;

/// A palette of up to 255, which leaves one for what is clear, and each pixel's index in it. Colours
/// that cover much of the picture stay exact.
pub fn quantised(pixels: &[Colour]) -> (Vec<Colour>, Vec<u8>) {
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts = FxHashMap::<Colour, u64>::default();
    runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len() as u64);

    // Each colour's count, and its squared distance from its nearest in the palette so far.
    let mut colours: Vec<_> =
        counts.into_iter().map(|(colour, count)| (colour, count, u64::from(u32::MAX), 0)).collect();
    let mut palette = Vec::new();
    for index in 0..u8::MAX {
        let errors = colours.iter().map(|&(colour, count, distance, _)| (count * distance, colour));
        let Some((1.., worst)) = errors.max() else { break };
        palette.push(worst);
        for (colour, _, distance, nearest) in &mut colours {
            let new = (0..3).map(|at| u64::from(colour[at].abs_diff(worst[at])).pow(2)).sum();
            if new < *distance {
                (*distance, *nearest) = (new, index);
            }
        }
    }

    let nearest: FxHashMap<_, _> =
        colours.into_iter().map(|(colour, _, _, nearest)| (colour, nearest)).collect();
    let mut indices = Vec::with_capacity(pixels.len());
    runs().for_each(|run| indices.resize(indices.len() + run.len(), nearest[&run[0]]));
    (palette, indices)
}

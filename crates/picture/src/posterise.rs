//! Fewer shades for a GIF. A fade or a glow changes many pixels a little in every frame, and a GIF
//! has to store each change.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use vivarium_engine::annotations::Colour;

/// The most by which a pixel's red, green or blue is changed.
const TOLERANCE: u8 = 16;
/// A colour that has one in so many of the first frame's pixels stays exact, as the grid's lines must.
const COMMON: usize = 200;

/// It gives a colour the same stand-in throughout a film, so what has faded leaves no mark.
pub struct Posteriser {
    kept: Vec<Colour>,
    stand_ins: FxHashMap<Colour, Colour>,
    pixels: Vec<Colour>,
}

impl Posteriser {
    /// One that never changes the `exact` colours.
    pub fn new(exact: &[Colour]) -> Self {
        Self { kept: exact.to_vec(), stand_ins: FxHashMap::default(), pixels: Vec::new() }
    }

    pub fn apply(&mut self, pixels: &[Colour]) -> &[Colour] {
        let runs = || pixels.chunk_by(|a, b| a == b);
        let mut counts = FxHashMap::<Colour, usize>::default();
        for run in runs().filter(|run| !self.stand_ins.contains_key(&run[0])) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut new = Vec::from_iter(counts);
        new.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));
        for (colour, count) in new {
            let is_common = self.pixels.is_empty() && COMMON * count >= pixels.len();
            let distance =
                |to: &Colour| (0..3).map(|at| to[at].abs_diff(colour[at])).fold(0, u8::max);
            let nearest = self.kept.iter().copied().min_by_key(distance);
            let near = nearest.filter(|it| distance(it) <= TOLERANCE && !is_common);
            self.kept.extend(near.is_none().then_some(colour));
            self.stand_ins.insert(colour, near.unwrap_or(colour));
        }
        self.pixels.clear();
        for run in runs() {
            self.pixels.resize(self.pixels.len() + run.len(), self.stand_ins[&run[0]]);
        }
        &self.pixels
    }
}

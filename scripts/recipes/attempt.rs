//! Gliders to try, and where their run starts.

use vivarium_library::Glider;

/// The census needs up to this many generations for each one of a period to see a board repeat.
pub const PER_PERIOD: u64 = 128;
/// Most collisions that run for longer leave too much to clear.
pub const GENERATIONS: u64 = 512;

pub struct Attempt {
    pub gliders: Vec<Glider>,
    /// The board at `time`.
    pub cells: Vec<[i32; 2]>,
    pub time: i32,
    /// From then until it is given up.
    pub generations: u64,
}

impl Attempt {
    /// It starts just before the first gliders can meet.
    pub fn new(gliders: Vec<Glider>, generations: u64) -> Self {
        let time = apart_until(&gliders);
        let cells = gliders.iter().flat_map(|glider| glider.cells(time)).collect();
        Self { gliders, cells, time, generations }
    }
}

/// Up to this time, any two gliders of different directions have an axis on which they are still
/// approaching, with at least two empty rows or columns between them.
pub fn apart_until(gliders: &[Glider]) -> i32 {
    let until = |a: &Glider, b: &Glider| {
        let level_at = (a.delay + b.delay).div_euclid(2);
        let axes = [(1, level_at - 2 * (a.lane + b.lane)), (2, level_at)];
        let opposed = axes.into_iter().filter(|(bit, _)| (a.direction ^ b.direction) & bit != 0);
        opposed.map(|(_, level_at)| level_at - 14).max()
    };
    let pairs = gliders.iter().flat_map(|a| gliders.iter().filter_map(move |b| until(a, b)));
    pairs.min().unwrap_or_default()
}

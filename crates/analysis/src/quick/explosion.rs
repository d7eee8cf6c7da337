//! Telling a pattern that fills the plane from one that is only large, or that grows steadily.

/// The work before the first count, in nanoseconds. Most soups of Life have settled by then.
const FIRST_COUNT: u64 = 50_000;
/// Several times as many as any soup of Life reaches, unless it grows for ever.
const LEAST_CELLS: usize = 30_000;
/// Its growth must have been fast between each two of this many counts.
const COUNTS: usize = 4;

/// A pattern's population, counted each time that the work on it has doubled.
#[derive(Default)]
pub struct PopulationHistory {
    /// Generations and populations.
    counts: Vec<(u64, usize)>,
}

impl PopulationHistory {
    pub fn clear(&mut self) {
        self.counts.clear();
    }

    /// Takes a count if one is due after so much `work`.
    pub fn follow(&mut self, work: u64, generation: u64, population: impl FnOnce() -> usize) {
        if work >> self.counts.len() >= FIRST_COUNT {
            self.counts.push((generation, population()));
        }
    }

    /// Whether it is large, and [spreads](Self::is_spreading).
    pub fn is_explosion(&self) -> bool {
        self.counts.last().is_some_and(|&(_, cells)| cells >= LEAST_CELLS) && self.is_spreading()
    }

    /// Whether it has kept growing more like an area than like a line.
    pub fn is_spreading(&self) -> bool {
        self.outgrows(3)
    }

    /// Whether it has kept growing at all.
    pub fn is_growing(&self) -> bool {
        self.outgrows(1)
    }

    /// Whether it has kept growing faster than the generation to the power of so many `halves`.
    fn outgrows(&self, halves: usize) -> bool {
        let is_faster = |&[(then, before), (now, after)]: &[(u64, usize); 2]| {
            let (time, cells) = (now as f64 / then as f64, after as f64 / before as f64);
            cells * cells >= std::iter::repeat_n(time, halves).product()
        };
        self.counts.last_chunk::<COUNTS>().is_some_and(|last| last.array_windows().all(is_faster))
    }
}

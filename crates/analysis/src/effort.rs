//! How much work an analysis may do before it gives up.
//!
//! Generations and populations say little about that: a generation of Gemini costs a million times
//! one of a glider. So work is counted as the engines count it, in nanoseconds on one core of a
//! typical machine. An [`Effort`] decides the answer and so reads no clock, whereas the caller's
//! `Budget` only decides when a job pauses.

/// The cost of stepping one cell of a list.
pub(super) const NANOSECONDS_PER_CELL: u64 = 200;

/// The work that has been done and the most that may be, in nanoseconds.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub spent: u64,
    pub limit: u64,
}

impl Effort {
    pub const UNLIMITED: Self = Self { spent: 0, limit: u64::MAX };

    pub fn milliseconds(milliseconds: u64) -> Self {
        Self { spent: 0, limit: milliseconds.saturating_mul(1_000_000) }
    }

    /// Enough to step this many cells of a list.
    pub fn cells(cells: u64) -> Self {
        Self { spent: 0, limit: cells.saturating_mul(NANOSECONDS_PER_CELL) }
    }

    pub fn left(self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    pub fn is_spent(self) -> bool {
        self.spent >= self.limit
    }

    /// The share that is spent, from 0 to 1.
    pub fn share_spent(self) -> f32 {
        1.0 - self.left() as f32 / self.limit as f32
    }

    /// The value of `spent` after this many more cells, or the limit if that comes first.
    pub fn deadline(self, cells: u64) -> u64 {
        self.spent.saturating_add(Self::cells(cells).limit).min(self.limit)
    }

    pub fn spend(&mut self, nanoseconds: u64) {
        self.spent = self.spent.saturating_add(nanoseconds);
    }

    /// Spends the whole cells that `nanoseconds` come to.
    pub fn spend_as_cells(&mut self, nanoseconds: u64) {
        self.spend(nanoseconds - nanoseconds % NANOSECONDS_PER_CELL);
    }
}

//! How long a piece of work may run.
//!
//! A `Budget` only says when to stop. Work that cannot keep its own place is a `Job`, whose
//! `JobContext` suspends it, and which is run on a budget too.

/// Tells long work when to stop. The caller supplies the clock.
///
/// ```
/// use std::time::{Duration, Instant};
/// use vivarium_engine::Budget;
///
/// let start = Instant::now();
/// let out_of_time = || start.elapsed() > Duration::from_secs(3600);
/// assert!(!Budget::until(&out_of_time).is_spent());
/// ```
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    spent: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Budget<'a> {
    /// A budget that never runs out.
    pub fn unlimited() -> Self {
        Self { spent: &|| false }
    }

    /// A budget that lasts until `spent` returns true. Engines ask several times a millisecond.
    pub fn until(spent: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { spent }
    }

    /// Whether it is time to stop.
    pub fn is_spent(&self) -> bool {
        (self.spent)()
    }
}

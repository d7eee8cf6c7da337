//! How large a puzzle may be. Within these limits, no generation takes long to judge.

/// The most cells along a side of the area. That of a machine may be [`MAX_SIDE`].
pub const MAX_AREA_SIDE: u64 = 64;
/// The most cells along a side of the whole puzzle: its area, given cells and goal.
pub const MAX_SIDE: u64 = 512;
/// How far a machine's pins and given cells may add to that, on each side.
pub const MAX_BORDER: u64 = 64;
/// The most cells that a player may add, and the most that a goal may mark.
pub const MAX_BUDGET: u32 = 1_000;
/// The most given cells.
pub const MAX_GIVEN: u128 = 5_000;
/// The latest generation that a goal may name.
pub const MAX_GENERATIONS: u32 = 10_000;
/// The most characters in a task or a hint.
pub const MAX_TEXT: usize = 500;
/// How far a rule's neighbourhood may reach.
pub const MAX_RANGE: u16 = 10;
/// The longest period that the judge recognises.
pub const MAX_PERIOD: u32 = 60;
/// A run that grows beyond this many cells is lost.
pub const MAX_POPULATION: u128 = 10_000;
/// The most rows in a truth table.
pub const MAX_ROWS: usize = 64;
/// The most generations that all of a table's rows take.
pub const MAX_RUN: u32 = 30_000;
/// The most characters in the name of a pin.
pub const MAX_PIN_NAME: usize = 16;
/// The most entries in a tray.
pub const MAX_TRAY: usize = 64;
/// The most cells times generations that it takes to bring a machine's parts to their phases.
pub(super) const MAX_PHASE_WORK: u128 = 1_000_000;

//! What a table holds, and how it is numbered.

use bytemuck::Zeroable;

/// An item's number.
pub type Id = u32;
/// The number of the item that is all zeros.
pub const EMPTY: Id = 0;

/// The item that is all zeros is always in the table, and is never to be searched for.
pub trait Item: Zeroable + Send + Sync {
    /// How many may be added after `Table::has_room` was true.
    const HEADROOM: usize;

    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.is_same(&Self::zeroed())
    }
}

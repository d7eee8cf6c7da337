//! One memory limit, shared out among a file's text, its patterns, an engine and an analysis.

use crate::{Limit, Options};

/// What is left of a memory limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    /// The whole limit, which is what an error states.
    mib: u64,
    /// The bytes that may still be counted. The allocator takes about an eighth on top of them.
    free: u64,
}

impl Memory {
    /// No limit.
    pub const UNLIMITED: Self = Self { mib: u64::MAX, free: u64::MAX };

    /// The whole of a limit.
    pub fn new(mib: u64) -> Self {
        Self { mib, free: mib.saturating_mul(1 << 20) / 9 * 8 }
    }

    /// The limit for a tree of nodes. A small file can describe a huge one, so there always is one.
    pub fn for_nodes(self) -> Self {
        const MIB: u64 = if usize::BITS < 64 { 256 } else { 1024 };
        if self.mib == u64::MAX { Self { mib: MIB, free: MIB << 20 } } else { self }
    }

    /// The bytes that are left.
    pub fn free(self) -> usize {
        self.free.try_into().unwrap_or(usize::MAX)
    }

    /// The error that states this limit.
    pub fn exceeded(self) -> Limit {
        Limit::Memory { mib: self.mib }
    }

    /// What is left once `bytes` are taken.
    pub fn less(self, bytes: usize) -> Result<Self, Limit> {
        let free = self.free.checked_sub(bytes as u64).ok_or(self.exceeded())?;
        Ok(Self { free, ..self })
    }

    /// One of `parts` equal shares.
    pub fn share(self, parts: u64) -> Self {
        Self { free: self.free / parts, ..self }
    }

    /// Fails unless `bytes` fit.
    pub fn check(self, bytes: usize) -> Result<(), Limit> {
        self.less(bytes).map(drop)
    }

    /// The options for an engine that may take this many `quarters` of what is left. An engine
    /// counts its allocator's share itself.
    pub fn for_engine(self, options: &Options, quarters: u64) -> Options {
        let memory_mib = (self.free / 32 * 9 * quarters).div_ceil(1 << 20).max(1);
        Options { memory_mib, ..options.clone() }
    }

    /// An engine's error, with the whole limit in place of the engine's share.
    pub fn restate(self, limit: Limit) -> Limit {
        if let Limit::Memory { .. } = limit { self.exceeded() } else { limit }
    }
}

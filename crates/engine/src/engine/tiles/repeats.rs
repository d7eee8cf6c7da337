//! The results of long strides for windows that come back, under a rule that is costly to step.
//!
//! A tile sleeps only if a stride leaves it as it was, so one that holds an oscillator of period 3
//! or 5 never does. But it shows the same few windows in turn, and finding one here takes a tenth
//! of the time of a decision diagram. A result is kept only when its window is seen again, so
//! chaos costs no memory.

use std::hash::BuildHasher;
use std::sync::Mutex;

use rustc_hash::FxBuildHasher;

use super::geometry::MARGIN;
use crate::engine::kernel::Kernel;

const SLOTS: usize = 1 << 15;

/// Any thread may use any slot. One that finds its slot in use does without it.
pub struct Repeats(Box<[Mutex<Slot>]>);

#[derive(Default)]
struct Slot {
    /// The hash of the last window that was looked for here and not found.
    missed: u64,
    /// A window, and the same a long stride later.
    kept: Option<Box<[[u64; 64]; 2]>>,
}

impl Default for Repeats {
    fn default() -> Self {
        Self((0..SLOTS).map(|_| Mutex::default()).collect())
    }
}

impl Repeats {
    /// The memory that it takes when it is full.
    pub const BYTES: usize = SLOTS * (size_of::<Mutex<Slot>>() + size_of::<[[u64; 64]; 2]>());

    /// Moves `window` on by a long stride.
    #[inline(never)]
    pub fn stride(&self, window: &mut [u64; 64], kernel: &Kernel) {
        let hash = FxBuildHasher.hash_one(bytemuck::bytes_of(window));
        let Ok(mut slot) = self.0[hash as usize % SLOTS].try_lock() else {
            return kernel.step_window(window, MARGIN as u32);
        };
        match slot.kept.as_deref() {
            Some([before, after]) if before == window => *window = *after,
            _ => {
                let before = *window;
                kernel.step_window(window, MARGIN as u32);
                if std::mem::replace(&mut slot.missed, hash) == hash {
                    slot.kept = Some(Box::new([before, *window]));
                }
            }
        }
    }
}

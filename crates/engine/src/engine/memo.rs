//! A cache of a rule's answers, which makes every rule of range 1 about as quick as any other.
//!
//! A table may have to search thousands of transitions for a window, but a board shows the same few
//! windows over and over. So each answer is kept in a slot that the window's hash picks.

use crate::Rule;

/// Small enough to stay in a processor's second cache.
const SLOT_BITS: u32 = 14;
/// What a cell takes on a typical machine.
pub const NANOSECONDS_PER_CELL: f64 = 2.0;

pub struct Memo {
    rule: Rule,
    /// For each row of a window, the bytes that the rule looks at.
    masks: [u32; 3],
    /// A window's first eight states; and its last, with the answer above it. A slot that has never
    /// been used has the answer for empty space.
    slots: Vec<[u64; 2]>,
}

impl Memo {
    pub fn new(rule: &Rule) -> Self {
        let is_seen = |place: usize| place == 4 || rule.neighbourhood().has(place);
        let mask =
            |row: usize| (0..3).map(|x| (0xff * u32::from(is_seen(3 * row + x))) << (8 * x)).sum();
        Self { rule: rule.clone(), masks: [0, 1, 2].map(mask), slots: Vec::new() }
    }

    /// Fills `next` with the next states of a row of cells. Each of the three `rows` starts one cell
    /// to its left, and has three more bytes than it.
    #[inline]
    pub fn step_row(&mut self, rows: [&[u8]; 3], next: &mut [u8]) {
        if self.slots.is_empty() {
            self.slots = vec![[0, u64::from(answer(&self.rule, 0, 0)) << 8]; 1 << SLOT_BITS];
        }
        let slots = &mut self.slots[..1 << SLOT_BITS];
        let [above, row, below] = rows.map(|row| row[..next.len() + 3].array_windows::<4>());
        for (next, ((above, row), below)) in next.iter_mut().zip(above.zip(row).zip(below)) {
            let three = |bytes: &[u8; 4], mask: u32| u64::from(u32::from_le_bytes(*bytes) & mask);
            let below = three(below, self.masks[2]);
            let first = three(above, self.masks[0]) | three(row, self.masks[1]) << 24 | below << 48;
            let last = below >> 16;
            let hash =
                (first ^ first >> 29).wrapping_add(last << 35).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let slot = &mut slots[(hash >> (64 - SLOT_BITS)) as usize];
            if slot[0] != first || slot[1] & 0xff != last {
                *slot = [first, last | u64::from(answer(&self.rule, first, last)) << 8];
            }
            *next = (slot[1] >> 8) as u8;
        }
    }
}

#[cold]
fn answer(rule: &Rule, first: u64, last: u64) -> u8 {
    let mut window = [last as u8; 9];
    window[..8].copy_from_slice(&first.to_le_bytes());
    rule.next_state(window)
}

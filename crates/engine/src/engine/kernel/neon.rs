//! NEON, which every 64-bit Arm machine has.

use std::arch::aarch64::*;

use super::vector::{Vector, bit_operators};

#[derive(Clone, Copy)]
pub struct Neon(uint64x2_t);

bit_operators!(Neon: vandq_u64, vorrq_u64, veorq_u64);

impl Vector for Neon {
    const LANES: usize = 2;

    type Window = [Self; 32];

    #[inline(always)]
    fn empty_window() -> Self::Window {
        [Self::splat(0); 32]
    }

    #[inline(always)]
    fn splat(row: u64) -> Self {
        // SAFETY: the machine has the instructions.
        Self(unsafe { vdupq_n_u64(row) })
    }

    #[inline(always)]
    fn load(rows: &[u64]) -> Self {
        // SAFETY: the slice's length is checked, and the machine has the instruction.
        Self(unsafe { vld1q_u64(rows[..2].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, rows: &mut [u64]) {
        // SAFETY: the slice's length is checked, and the machine has the instruction.
        unsafe { vst1q_u64(rows[..2].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: the machine has the instructions.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits.into())) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: the machine has the instructions.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))) })
    }

    #[inline(always)]
    fn lanes_before(self, previous: Self) -> Self {
        // SAFETY: the machine has the instructions.
        Self(unsafe { vextq_u64::<1>(previous.0, self.0) })
    }

    #[inline(always)]
    fn lanes_after(self, next: Self) -> Self {
        // SAFETY: the machine has the instructions.
        Self(unsafe { vextq_u64::<1>(self.0, next.0) })
    }

    #[inline(always)]
    fn transpose(square: &mut [Self]) {
        // SAFETY: the machine has the instructions.
        unsafe {
            let (a, b) = (square[0].0, square[1].0);
            (square[0], square[1]) = (Self(vzip1q_u64(a, b)), Self(vzip2q_u64(a, b)));
        }
    }

    #[inline(always)]
    fn fold_or(self) -> u64 {
        // SAFETY: the machine has the instructions.
        unsafe { vgetq_lane_u64::<0>(self.0) | vgetq_lane_u64::<1>(self.0) }
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: the machine has the instructions.
        Self(unsafe {
            vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(self.0)))))
        })
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: the machine has the instructions.
        Self(unsafe { vaddq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: the machine has the instructions.
        Self(unsafe { vbicq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        // SAFETY: the machine has the instructions.
        Self(unsafe { vbslq_u64(self.0, set.0, clear.0) })
    }

    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> [Self; 2] {
        [a ^ b ^ c, (a ^ b).select(c, a)]
    }
}

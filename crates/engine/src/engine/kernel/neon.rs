//! NEON, which every 64-bit Arm machine has.

use std::arch::aarch64::*;

use super::vector::{Vector, bit_operators, impl_vector};

#[derive(Clone, Copy)]
pub struct Neon(uint64x2_t);

bit_operators!(Neon: vandq_u64, vorrq_u64, veorq_u64);

impl_vector! {
    Neon, 2 lanes;

    fn splat(row: u64) -> Self { Self(vdupq_n_u64(row)) }
    fn shift_up(self, bits: u32) -> Self { Self(vshlq_u64(self.0, vdupq_n_s64(bits.into()))) }
    fn shift_down(self, bits: u32) -> Self {
        Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))))
    }
    fn lanes_before(self, previous: Self) -> Self { Self(vextq_u64::<1>(previous.0, self.0)) }
    fn lanes_after(self, next: Self) -> Self { Self(vextq_u64::<1>(self.0, next.0)) }
    fn transpose(square: &mut [Self]) {
        let (a, b) = (square[0].0, square[1].0);
        (square[0], square[1]) = (Self(vzip1q_u64(a, b)), Self(vzip2q_u64(a, b)));
    }
    fn fold_or(self) -> u64 { vgetq_lane_u64::<0>(self.0) | vgetq_lane_u64::<1>(self.0) }
    fn count_ones(self) -> Self {
        Self(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(self.0))))))
    }
    fn plus(self, other: Self) -> Self { Self(vaddq_u64(self.0, other.0)) }
    fn and_not(self, other: Self) -> Self { Self(vbicq_u64(self.0, other.0)) }
    fn select(self, set: Self, clear: Self) -> Self { Self(vbslq_u64(self.0, set.0, clear.0)) }
    fn add(a: Self, b: Self, c: Self) -> [Self; 2] { [a ^ b ^ c, (a ^ b).select(c, a)] }
}

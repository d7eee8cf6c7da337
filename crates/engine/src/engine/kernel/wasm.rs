//! WebAssembly's `simd128`, which is chosen when the program is built.

use std::arch::wasm32::*;

use super::vector::{Vector, bit_operators, impl_vector};

#[derive(Clone, Copy)]
pub struct Simd128(v128);

bit_operators!(Simd128: v128_and, v128_or, v128_xor);

impl_vector! {
    Simd128, 2 lanes;

    fn splat(row: u64) -> Self { Self(u64x2_splat(row)) }
    fn shift_up(self, bits: u32) -> Self { Self(u64x2_shl(self.0, bits)) }
    fn shift_down(self, bits: u32) -> Self { Self(u64x2_shr(self.0, bits)) }
    fn lanes_before(self, previous: Self) -> Self {
        Self(u64x2_shuffle::<1, 2>(previous.0, self.0))
    }
    fn lanes_after(self, next: Self) -> Self { Self(u64x2_shuffle::<1, 2>(self.0, next.0)) }
    fn transpose(square: &mut [Self]) {
        let (a, b) = (square[0].0, square[1].0);
        square[0] = Self(u64x2_shuffle::<0, 2>(a, b));
        square[1] = Self(u64x2_shuffle::<1, 3>(a, b));
    }
    fn fold_or(self) -> u64 { u64x2_extract_lane::<0>(self.0) | u64x2_extract_lane::<1>(self.0) }
    fn count_ones(self) -> Self {
        let halves = u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(self.0)));
        Self(halves).plus(Self(halves).shift_down(32)) & Self::splat(0xff)
    }
    fn plus(self, other: Self) -> Self { Self(u64x2_add(self.0, other.0)) }
    fn and_not(self, other: Self) -> Self { Self(v128_andnot(self.0, other.0)) }
    fn occupied_lanes(self) -> u64 { i64x2_bitmask(i64x2_ne(self.0, i64x2_splat(0))).into() }
}

//! AVX-512 and AVX2.
//!
//! The two vector types are private, and only `run_avx512` and `run_avx2` lend them to a task. So
//! wherever one of their methods runs, the machine has its instructions.

use std::arch::x86_64::*;

use super::logic::Logic;
use super::task::Task;
use super::vector::{Vector, bit_operators, impl_vector};

pub fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
}

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,popcnt")]
pub fn run_avx512<T: Task>(task: T, logic: &impl Logic) -> T::Output {
    task.run::<Avx512, _>(logic)
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn run_avx2<T: Task>(task: T, logic: &impl Logic) -> T::Output {
    task.run::<Avx2, _>(logic)
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

bit_operators!(Avx512: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl_vector! {
    Avx512, 8 lanes, ternary: true;

    fn splat(row: u64) -> Self { Self(_mm512_set1_epi64(row as i64)) }
    fn shift_up(self, bits: u32) -> Self {
        Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }
    fn shift_down(self, bits: u32) -> Self {
        Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }
    fn lanes_before(self, previous: Self) -> Self {
        Self(_mm512_alignr_epi64::<7>(self.0, previous.0))
    }
    fn lanes_after(self, next: Self) -> Self { Self(_mm512_alignr_epi64::<1>(next.0, self.0)) }
    fn transpose(square: &mut [Self]) {
        for first in [0, 2, 4, 6] {
            let (a, b) = (square[first].0, square[first + 1].0);
            square[first] = Self(_mm512_unpacklo_epi64(a, b));
            square[first + 1] = Self(_mm512_unpackhi_epi64(a, b));
        }
        for (first, gap) in [(0, 2), (1, 2), (4, 2), (5, 2), (0, 4), (1, 4), (2, 4), (3, 4)] {
            let (a, b) = (square[first].0, square[first + gap].0);
            square[first] = Self(_mm512_shuffle_i64x2::<0b10_00_10_00>(a, b));
            square[first + gap] = Self(_mm512_shuffle_i64x2::<0b11_01_11_01>(a, b));
        }
    }
    fn fold_or(self) -> u64 { _mm512_reduce_or_epi64(self.0) as u64 }
    fn count_ones(self) -> Self {
        let table = _mm512_broadcast_i32x4(_mm_setr_epi8(
            0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
        ));
        let nibbles = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        let low = _mm512_shuffle_epi8(table, (self & nibbles).0);
        let high = _mm512_shuffle_epi8(table, (self.shift_down(4) & nibbles).0);
        Self(_mm512_sad_epu8(_mm512_add_epi8(low, high), Self::splat(0).0))
    }
    fn plus(self, other: Self) -> Self { Self(_mm512_add_epi64(self.0, other.0)) }
    fn and_not(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
    fn occupied_lanes(self) -> u64 { _mm512_test_epi64_mask(self.0, self.0).into() }
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0))
    }
    fn select(self, set: Self, clear: Self) -> Self { Self::ternary::<0xca>(self, set, clear) }
    fn add(a: Self, b: Self, c: Self) -> [Self; 2] {
        // Taking the twos from the ones lets each instruction overwrite an input that is done with.
        let ones = Self::ternary::<0x96>(a, b, c);
        [ones, Self::ternary::<0xd4>(b, c, ones)]
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

bit_operators!(Avx2: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl_vector! {
    Avx2, 4 lanes;

    fn splat(row: u64) -> Self { Self(_mm256_set1_epi64x(row as i64)) }
    fn shift_up(self, bits: u32) -> Self {
        Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }
    fn shift_down(self, bits: u32) -> Self {
        Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }
    fn lanes_before(self, previous: Self) -> Self {
        Self(_mm256_alignr_epi8::<8>(self.0, _mm256_permute2x128_si256::<0x21>(previous.0, self.0)))
    }
    fn lanes_after(self, next: Self) -> Self {
        Self(_mm256_alignr_epi8::<8>(_mm256_permute2x128_si256::<0x21>(self.0, next.0), self.0))
    }
    fn transpose(square: &mut [Self]) {
        for first in [0, 2] {
            let (a, b) = (square[first].0, square[first + 1].0);
            square[first] = Self(_mm256_unpacklo_epi64(a, b));
            square[first + 1] = Self(_mm256_unpackhi_epi64(a, b));
        }
        for first in [0, 1] {
            let (a, b) = (square[first].0, square[first + 2].0);
            square[first] = Self(_mm256_permute2x128_si256::<0x20>(a, b));
            square[first + 2] = Self(_mm256_permute2x128_si256::<0x31>(a, b));
        }
    }
    fn fold_or(self) -> u64 {
        let mut rows = [0; 4];
        self.store(&mut rows);
        (rows[0] | rows[2]) | (rows[1] | rows[3])
    }
    fn count_ones(self) -> Self {
        let table = _mm256_broadcastsi128_si256(_mm_setr_epi8(
            0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
        ));
        let nibbles = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        let low = _mm256_shuffle_epi8(table, (self & nibbles).0);
        let high = _mm256_shuffle_epi8(table, (self.shift_down(4) & nibbles).0);
        Self(_mm256_sad_epu8(_mm256_add_epi8(low, high), Self::splat(0).0))
    }
    fn plus(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
    fn and_not(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
    fn occupied_lanes(self) -> u64 {
        let empty = _mm256_cmpeq_epi64(self.0, Self::splat(0).0);
        _mm256_movemask_pd(_mm256_castsi256_pd(empty)) as u64 ^ 0b1111
    }
}

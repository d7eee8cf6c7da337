//! What the kernels ask of an instruction set, and the plain 64-bit word that every machine has.

use std::ops::{BitAnd, BitOr, BitXor};

/// A register of 64-bit lanes, each a row of cells with its lowest bit on the left.
pub trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// 1, 2, 4 or 8.
    const LANES: usize;
    /// Whether any function of three bits is one instruction.
    const TERNARY: bool = false;

    /// As many vectors as hold 64 rows.
    type Window: Copy + AsRef<[Self]> + AsMut<[Self]>;

    fn empty_window() -> Self::Window;

    /// `row` in every lane.
    fn splat(row: u64) -> Self;

    /// The first `LANES` of `rows`.
    fn load(rows: &[u64]) -> Self;

    /// Overwrites the first `LANES` of `rows`.
    fn store(self, rows: &mut [u64]);

    #[inline(always)]
    fn load_window(rows: &[u64; 64], window: &mut Self::Window) {
        for (index, vector) in window.as_mut().iter_mut().enumerate() {
            *vector = Self::load(&rows[index * Self::LANES..]);
        }
    }

    #[inline(always)]
    fn store_window(window: &Self::Window, rows: &mut [u64; 64]) {
        for (index, vector) in window.as_ref().iter().enumerate() {
            vector.store(&mut rows[index * Self::LANES..]);
        }
    }

    /// Each lane's `<<`, which moves cells to the right.
    fn shift_up(self, bits: u32) -> Self;

    /// Each lane's `>>`, which moves cells to the left.
    fn shift_down(self, bits: u32) -> Self;

    /// For each lane, the one before it. The first gets the last lane of `previous`.
    fn lanes_before(self, previous: Self) -> Self;

    /// For each lane, the one after it. The last gets the first lane of `next`.
    fn lanes_after(self, next: Self) -> Self;

    /// Swaps lanes with vectors in a square of `LANES` vectors.
    fn transpose(square: &mut [Self]);

    /// The union of the lanes.
    fn fold_or(self) -> u64;

    /// The number of 1 bits in each lane.
    fn count_ones(self) -> Self;

    /// Each lane's sum.
    fn plus(self, other: Self) -> Self;

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// One bit for each lane that is not 0.
    #[inline(always)]
    fn occupied_lanes(self) -> u64 {
        let mut rows = [0; 8];
        self.store(&mut rows);
        (0..Self::LANES).fold(0, |lanes, lane| lanes | u64::from(rows[lane] != 0) << lane)
    }

    /// For each bit, bit `4a + 2b + c` of `TABLE`. Slow unless `TERNARY`.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let mut outputs = [Self::splat(0); 4];
        for (index, output) in outputs.iter_mut().enumerate() {
            let entry = |c: usize| u64::from(TABLE >> (2 * index + c) & 1 == 1).wrapping_neg();
            *output = c.select(Self::splat(entry(1)), Self::splat(entry(0)));
        }
        a.select(b.select(outputs[3], outputs[2]), b.select(outputs[1], outputs[0]))
    }

    /// The bits of `set` where `self` is 1, and of `clear` where it is 0.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        (self & set) | clear.and_not(self)
    }

    /// The ones and the twos of `a + b + c`, for each bit.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> [Self; 2] {
        [a ^ b ^ c, (a & b) | ((a ^ b) & c)]
    }
}

/// Implements [`Vector`] for a register of `$lanes` rows, or a wrapper round one. Each method that
/// is listed is inlined, and may use the instruction set.
macro_rules! impl_vector {
    (
        $vector:ident, $lanes:literal lanes $(, ternary: $ternary:literal)?;
        $(fn $name:ident $(<const $constant:ident: i32>)? ($($input:tt)*) $(-> $output:ty)? $body:block)*
    ) => {
        impl Vector for $vector {
            const LANES: usize = $lanes;
            $(const TERNARY: bool = $ternary;)?

            type Window = [Self; 64 / $lanes];

            #[inline(always)]
            fn empty_window() -> Self::Window {
                [Self::splat(0); 64 / $lanes]
            }

            #[inline(always)]
            fn load(rows: &[u64]) -> Self {
                const { assert!(size_of::<Self>() == 8 * $lanes) };
                // SAFETY: the slice's length is checked, and any bits are a vector.
                unsafe { rows[..$lanes].as_ptr().cast::<Self>().read_unaligned() }
            }

            #[inline(always)]
            fn store(self, rows: &mut [u64]) {
                // SAFETY: the slice's length is checked.
                unsafe { rows[..$lanes].as_mut_ptr().cast::<Self>().write_unaligned(self) }
            }

            $(
                #[inline(always)]
                #[allow(unused_unsafe, reason = "some instructions are safe")]
                fn $name $(<const $constant: i32>)? ($($input)*) $(-> $output)? {
                    // SAFETY: a vector exists only where the machine has its instructions.
                    unsafe { $body }
                }
            )*
        }
    };
}

/// Gives a wrapper around a register its `&`, `|` and `^`.
#[allow(unused_macros, reason = "some targets have no SIMD")]
macro_rules! bit_operators {
    ($vector:ident: $and:ident, $or:ident, $xor:ident) => {
        bit_operators!($vector, BitAnd, bitand, $and);
        bit_operators!($vector, BitOr, bitor, $or);
        bit_operators!($vector, BitXor, bitxor, $xor);
    };
    ($vector:ident, $operator:ident, $method:ident, $instruction:ident) => {
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            #[allow(unused_unsafe, reason = "WebAssembly's instructions are safe")]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a vector exists only where the machine has its instructions.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }
    };
}
#[allow(unused_imports, reason = "some targets have no SIMD")]
pub(super) use {bit_operators, impl_vector};

impl_vector! {
    u64, 1 lanes;

    fn splat(row: u64) -> Self { row }
    fn shift_up(self, bits: u32) -> Self { self << bits }
    fn shift_down(self, bits: u32) -> Self { self >> bits }
    fn lanes_before(self, previous: Self) -> Self { previous }
    fn lanes_after(self, next: Self) -> Self { next }
    fn transpose(_: &mut [Self]) {}
    fn fold_or(self) -> u64 { self }
    fn count_ones(self) -> Self { u64::count_ones(self).into() }
    fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
    fn and_not(self, other: Self) -> Self { self & !other }
}

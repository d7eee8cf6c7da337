//! A set of rows, with one bit for each row that there could be.

use std::ops::{BitAnd, BitOr};

/// Bit x of a row is its cell in column x.
pub type Row = u8;

#[derive(Clone, Copy, PartialEq)]
pub struct RowSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> RowSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const FULL: Self = Self([!0; WORDS]);

    #[inline(always)]
    pub fn from_words(word: impl FnMut(usize) -> u64) -> Self {
        Self(std::array::from_fn(word))
    }

    pub fn of(rows: impl IntoIterator<Item = Row>) -> Self {
        rows.into_iter().fold(Self::EMPTY, |set, row| set.with(row, true))
    }

    /// With `row` added if it `is_in`, which takes no branch.
    #[inline(always)]
    pub fn with(self, row: Row, is_in: bool) -> Self {
        let (own, bit) = (usize::from(row) / 64 % WORDS, u64::from(is_in) << (row % 64));
        Self::from_words(|word| self.0[word] | if word == own { bit } else { 0 })
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self::from_words(|word| self.0[word] & !other.0[word])
    }

    #[inline(always)]
    pub fn has_any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub fn filter(self, mut keeps: impl FnMut(Row) -> bool) -> Self {
        self.iter().fold(Self::EMPTY, |set, row| set.with(row, keeps(row)))
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Row> {
        let mut words =
            (0..WORDS).fold(0u32, |all, word| all | u32::from(self.0[word] != 0) << word);
        let (mut word, mut bits) = (0, 0u64);
        std::iter::from_fn(move || {
            if bits == 0 {
                word = (words != 0).then(|| words.trailing_zeros())?;
                (words, bits) = (words & (words - 1), self.0[word as usize % WORDS]);
            }
            let bit = bits.trailing_zeros();
            bits &= bits - 1;
            Some((word * 64 + bit) as Row)
        })
    }
}

impl<const WORDS: usize> BitAnd for RowSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_words(|word| self.0[word] & other.0[word])
    }
}

impl<const WORDS: usize> BitOr for RowSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_words(|word| self.0[word] | other.0[word])
    }
}

//! A set of tiles that is quick to list in order, however few of them are in it.

use crate::pattern::set_bits;

/// One bit for each tile, and above those, one bit for each word that is not 0.
#[derive(Default)]
pub struct TileSet {
    words: Vec<u64>,
    summary: Vec<u64>,
}

impl TileSet {
    /// Makes room for `tile`, and for all those before it.
    pub fn make_room(&mut self, tile: usize) {
        if tile / 64 >= self.words.len() {
            self.words.resize(tile / 64 + 1, 0);
            self.summary.resize(tile / 4096 + 1, 0);
        }
    }

    #[inline]
    pub fn insert(&mut self, tile: usize) {
        self.words[tile / 64] |= 1 << (tile % 64);
        self.summary[tile / 4096] |= 1 << (tile / 64 % 64);
    }

    /// Returns whether it was there.
    pub fn remove(&mut self, tile: usize) -> bool {
        let found = self.contains(tile);
        self.words[tile / 64] &= !(1 << (tile % 64));
        if self.words[tile / 64] == 0 {
            self.summary[tile / 4096] &= !(1 << (tile / 64 % 64));
        }
        found
    }

    #[inline]
    pub fn contains(&self, tile: usize) -> bool {
        self.words[tile / 64] >> (tile % 64) & 1 == 1
    }

    pub fn len(&self) -> usize {
        self.occupied_words().map(|word| self.words[word].count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.summary.iter().all(|&word| word == 0)
    }

    pub fn add_all(&mut self, other: &Self) {
        for (group, &occupied) in other.summary.iter().enumerate() {
            self.summary[group] |= occupied;
            for word in positions(group, occupied) {
                self.words[word] |= other.words[word];
            }
        }
    }

    pub fn clear(&mut self) {
        for (group, occupied) in self.summary.iter_mut().enumerate() {
            positions(group, std::mem::take(occupied)).for_each(|word| self.words[word] = 0);
        }
    }

    /// The tiles, in order.
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.occupied_words().flat_map(|word| positions(word, self.words[word]))
    }

    fn occupied_words(&self) -> impl Iterator<Item = usize> {
        self.summary.iter().enumerate().flat_map(|(group, &occupied)| positions(group, occupied))
    }
}

fn positions(word: usize, bits: u64) -> impl Iterator<Item = usize> {
    set_bits(bits).map(move |bit| 64 * word + bit as usize)
}

//! Hensel's letters for isotropic rules.
//!
//! Up to turns and flips, there are 51 ways to arrange a cell's live neighbours. Each is named by
//! their number and a letter: `2a` is two that are adjacent, `2i` two on opposite sides.

use super::CENTRE;

const NW: u16 = 1 << 8;
const N: u16 = 1 << 7;
const NE: u16 = 1 << 6;
const W: u16 = 1 << 5;
const E: u16 = 1 << 3;
const SW: u16 = 1 << 2;
const S: u16 = 1 << 1;
const SE: u16 = 1;
const ALL: u16 = 0b111_111_111 ^ CENTRE;

/// One example of each arrangement of up to four neighbours. Those of five or more are the
/// complements of these. No neighbours and all eight have no letter, shown here as a space.
#[rustfmt::skip]
const EXAMPLES: [&[(char, u16)]; 5] = [
    &[(' ', 0)],
    &[('c', NE), ('e', N)],
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E), ('c', NE | SE | SW), ('e', N | E | S), ('i', N | NE | NW),
        ('j', N | NE | W), ('k', N | E | SW), ('n', N | NE | SE), ('q', N | NE | SW),
        ('r', N | NE | S), ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE), ('c', NE | SE | SW | NW), ('e', N | E | S | W),
        ('i', N | NE | SE | S), ('j', N | NE | S | W), ('k', N | NE | SE | W),
        ('n', N | NE | SE | NW), ('q', N | NE | E | SW), ('r', N | NE | E | S),
        ('t', N | NE | S | NW), ('w', N | NE | SW | W), ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// The letter and an example of each arrangement of `count` neighbours, in alphabetical order.
pub fn arrangements(count: u32) -> impl Iterator<Item = (char, u16)> {
    let complement = if count > 4 { ALL } else { 0 };
    let examples = EXAMPLES[count.min(8 - count) as usize];
    examples.iter().map(move |&(letter, window)| (letter, window ^ complement))
}

/// A window in each of its eight orientations.
pub fn orientations(mut window: u16) -> [u16; 8] {
    let flipped = |window: u16| window >> 6 | window & 0b000_111_000 | (window & 7) << 6;
    let transposed =
        |window: u16| (0..9).map(|bit| (window >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum();
    std::array::from_fn(|step| {
        window = if step % 2 == 0 { flipped(window) } else { transposed(window) };
        window
    })
}

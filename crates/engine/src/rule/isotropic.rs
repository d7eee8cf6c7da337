//! Hensel's letters for isotropic rules.
//!
//! Up to turns and flips, there are 51 ways to arrange a cell's live neighbours. Each is named by
//! their number and a letter: `2a` is two that are adjacent, `2i` two on opposite sides. On a
//! hexagonal grid the letters are `o`, `m` and `p`, as chemists name the places round a ring.

use super::binary::{CENTRE, Neighbourhood};

const NW: u16 = 1 << 8;
const N: u16 = 1 << 7;
const NE: u16 = 1 << 6;
const W: u16 = 1 << 5;
const E: u16 = 1 << 3;
const SW: u16 = 1 << 2;
const S: u16 = 1 << 1;
const SE: u16 = 1;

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

const HEXAGONAL_EXAMPLES: [&[(char, u16)]; 4] = [
    &[(' ', 0)],
    &[(' ', N)],
    &[('m', N | SE), ('o', N | E), ('p', N | S)],
    &[('m', N | E | S), ('o', N | E | SE), ('p', N | SE | W)],
];

const VON_NEUMANN_EXAMPLES: [&[(char, u16)]; 3] =
    [&[(' ', 0)], &[(' ', N)], &[(' ', N | E), (' ', N | S)]];

/// The letter and an example of each arrangement of `count` neighbours, in alphabetical order.
pub fn arrangements(count: u32, neighbourhood: Neighbourhood) -> impl Iterator<Item = (char, u16)> {
    let examples = match neighbourhood {
        Neighbourhood::Moore => &EXAMPLES[..],
        Neighbourhood::Hexagonal => &HEXAGONAL_EXAMPLES[..],
        Neighbourhood::VonNeumann => &VON_NEUMANN_EXAMPLES[..],
    };
    let dead = neighbourhood.mask().count_ones() - count;
    let complement = if count > dead { neighbourhood.mask() } else { 0 };
    let examples = examples[count.min(dead) as usize];
    examples.iter().map(move |&(letter, window)| (letter, window ^ complement))
}

/// A window in each of its orientations: eight on a square grid, and twelve on a hexagonal one.
pub fn orientations(window: u16, neighbourhood: Neighbourhood) -> impl Iterator<Item = u16> {
    let (ring, turn): (&[u16], _) = match neighbourhood {
        Neighbourhood::Hexagonal => (&[N, E, SE, S, W, NW], 1),
        _ => (&[N, NE, E, SE, S, SW, W, NW], 2),
    };
    let count = ring.len();
    (0..count).step_by(turn).flat_map(move |first| {
        [1, count - 1].map(|direction| {
            let alive = (0..count).filter(|&at| window & ring[at] != 0);
            alive.fold(window & CENTRE, |all, at| all | ring[(first + direction * at) % count])
        })
    })
}

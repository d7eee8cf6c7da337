//! Langton's loops, in which a signal that runs round a sheathed loop builds a copy of the loop.
//!
//! The transitions are those of C. G. Langton, "Self-reproduction in cellular automata", Physica D
//! 10 (1984), pages 135 to 144. Those that leave a cell as it is are left out.

use crate::rule::table::{SIDES, Window};

/// A state, its next state, and the neighbours that bring that about. Their four octal digits go
/// round clockwise, from the side that makes the lowest number.
#[rustfmt::skip]
const CHANGES: &[(u8, u8, &[u16])] = &[
    (0, 1, &[0o0007, 0o1232, 0o1242, 0o1262, 0o1272, 0o1275, 0o1422, 0o1432, 0o1442, 0o1472, 0o1625,
             0o1722, 0o1752, 0o1762, 0o1772, 0o2527]),
    (0, 2, &[0o0001, 0o0011, 0o0012, 0o0013, 0o0021, 0o0026, 0o0027, 0o0062, 0o0072, 0o0102, 0o0232,
             0o0522]),
    (0, 3, &[0o0006]),
    (0, 5, &[0o0052, 0o0212, 0o1252, 0o1725]),
    (1, 0, &[0o0271]),
    (1, 2, &[0o1152]),
    (1, 3, &[0o0226]),
    (1, 4, &[0o0024, 0o0124, 0o0224, 0o0242, 0o0264, 0o1124, 0o1224, 0o1242, 0o2224, 0o2243,
             0o2324]),
    (1, 5, &[0o2425, 0o2527]),
    (1, 6, &[0o0202, 0o0262]),
    (1, 7, &[0o0007, 0o0027, 0o0127, 0o0227, 0o0232, 0o0267, 0o0272, 0o0542, 0o1127, 0o1227, 0o1272,
             0o2227, 0o2254, 0o2327, 0o2426]),
    (2, 0, &[0o0025, 0o0252]),
    (2, 1, &[0o0007, 0o0232, 0o0552, 0o1126]),
    (2, 3, &[0o0042, 0o0207]),
    (2, 5, &[0o0057, 0o0572]),
    (2, 6, &[0o0032, 0o0321, 0o0322]),
    (2, 7, &[0o0051]),
    (3, 0, &[0o0122]),
    (3, 1, &[0o0004, 0o0042, 0o0102, 0o0251]),
    (3, 2, &[0o0002, 0o0062]),
    (3, 6, &[0o0007]),
    (4, 0, &[0o0112, 0o0122, 0o0125, 0o0212, 0o0252]),
    (4, 1, &[0o0222, 0o0322]),
    (4, 6, &[0o0232]),
    (5, 0, &[0o0052, 0o0222, 0o1222]),
    (5, 2, &[0o0002, 0o0023, 0o0027, 0o0202, 0o0212, 0o0215, 0o0272, 0o1212, 0o1242, 0o1272]),
    (5, 4, &[0o0224]),
    (6, 0, &[0o0212]),
    (6, 1, &[0o0001, 0o0002, 0o1213]),
    (6, 5, &[0o1212, 0o1222]),
    (7, 0, &[0o0112, 0o0122, 0o0125, 0o0212, 0o0272]),
    (7, 1, &[0o0222, 0o0225, 0o0232]),
    (7, 5, &[0o0252]),
];

pub fn next_state(window: Window) -> u8 {
    let from = |first: usize| {
        (first..first + 4).fold(0, |all, side| all << 3 | u16::from(window[SIDES[side % 4]]))
    };
    let around = (0..4).map(from).fold(u16::MAX, u16::min);
    let change =
        CHANGES.iter().find(|(old, _, cases)| *old == window[4] && cases.contains(&around));
    change.map_or(window[4], |&(_, new, _)| new)
}

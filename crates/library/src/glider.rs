//! A glider of Life, whose cells at any time, past or future, are arithmetic.

use vivarium_engine::{Limit, Pattern};

/// One that flies south-east past the origin.
const PHASES: [[[i32; 2]; 5]; 4] = [
    [[0, -1], [1, 0], [-1, 1], [0, 1], [1, 1]],
    [[-1, 0], [1, 0], [0, 1], [1, 1], [0, 2]],
    [[1, 0], [-1, 1], [1, 1], [0, 2], [1, 2]],
    [[0, 0], [1, 1], [2, 1], [0, 2], [1, 2]],
];

/// It is the mirror image, in neither, either or both axes, of a glider that flies south-east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Glider {
    /// 0 to 3: south-east, south-west, north-east, north-west.
    pub direction: i32,
    /// The column at which it crosses row 0, before it is mirrored.
    pub lane: i32,
    /// The generation at which it does so.
    pub delay: i32,
}

impl Glider {
    /// The cells that it moves right and down in four generations.
    pub fn step(self) -> [i32; 2] {
        [1 - 2 * (self.direction & 1), 1 - (self.direction & 2)]
    }

    /// Its cells at `time`, if it has met nothing.
    pub fn cells(self, time: i32) -> [[i32; 2]; 5] {
        let (age, [dx, dy]) = (time - self.delay, self.step());
        let (way, phase) = (age.div_euclid(4), age.rem_euclid(4) as usize);
        PHASES[phase].map(|[x, y]| [dx * (x + way + self.lane), dy * (y + way)])
    }

    /// The cells of all of `gliders` at `time`, if they have met nothing.
    pub fn pattern(gliders: &[Self], time: i32) -> Result<Pattern, Limit> {
        let cells = gliders.iter().flat_map(|glider| glider.cells(time));
        Pattern::from_cells(cells.map(|[x, y]| (x.into(), y.into())))
    }
}

//! A box that travels with an object.

use vivarium_engine::{Cell, Grid, Rect};

use super::cells::{bounds, shifted};
use super::motion::{Motion, end_of_overlap};
use super::object::Object;

/// A box that holds an object and its neighbours, and moves steadily at its velocity.
#[derive(Clone, Copy)]
pub(super) struct MovingBox {
    pub area: Rect,
    pub velocity: Motion,
}

impl MovingBox {
    pub fn of(object: &Object, range: u16) -> Option<Self> {
        let motion = object.motion();
        // The object jumps once a period, so it lags the box by up to one jump.
        let lag = motion.dx.unsigned_abs().max(motion.dy.unsigned_abs());
        let area = bounds(object.trace())?.grown(lag + u64::from(range));
        Some(Self { area, velocity: motion.velocity() })
    }

    pub fn shifted(self, Cell { x, y }: Cell) -> Self {
        Self { area: shifted(self.area, x, y), ..self }
    }

    /// Whether the boxes overlap now, perhaps across a torus's seams.
    #[inline]
    pub fn overlaps(&self, other: &Self, grid: Grid) -> bool {
        (0..2).all(|axis| {
            let ([first, last], [other_first, other_last]) = (self.span(axis), other.span(axis));
            match i64::from([grid.width(), grid.height()][axis]) {
                side if side > 0 && grid.is_torus() => {
                    (last - other_first).rem_euclid(side) <= last - first + other_last - other_first
                }
                _ => first <= other_last && other_first <= last,
            }
        })
    }

    /// When the boxes separate, if they differ in velocity and are yet to overlap. On a torus they
    /// may overlap again and again, which is `u64::MAX`.
    pub fn crosses(&self, other: &Self, grid: Grid) -> Option<u64> {
        if self.velocity == other.velocity {
            return None;
        }
        let sides = [grid.width(), grid.height()];
        let axes = (0..2).filter(|&axis| !grid.is_torus() || sides[axis] == 0).map(|axis| {
            let [[first, last], [other_first, other_last]] =
                [self, other].map(|it| it.span(axis).map(i128::from));
            let gain = self.speed(axis) - other.speed(axis);
            [(other_first - last) as f64, (other_last - first) as f64, gain]
        });
        end_of_overlap(axes).map(|until| until.ceil() as u64)
    }

    /// The box's first and last coordinate along x (0) or y (1).
    pub fn span(&self, axis: usize) -> [i64; 2] {
        [self.area.top_left(), self.area.bottom_right()].map(|cell| [cell.x, cell.y][axis])
    }

    pub fn speed(&self, axis: usize) -> f64 {
        [self.velocity.dx, self.velocity.dy][axis] as f64 / self.velocity.period as f64
    }
}

/// Boxes of one velocity, sorted by where they lie across the path of boxes of another.
#[derive(Clone)]
pub(super) struct Lanes {
    /// At right angles to the difference of the velocities.
    across: [i128; 2],
    /// Each box's first lane, and its place among those that were given.
    sorted: Vec<(i128, usize)>,
    widest: i128,
}

impl Lanes {
    /// For `boxes` that move as `theirs` does, and spaceships that move as `ship` does.
    pub fn new<'a>(
        ship: &MovingBox,
        theirs: &MovingBox,
        boxes: impl Iterator<Item = &'a MovingBox>,
        grid: Grid,
    ) -> Self {
        let (a, b) = (ship.velocity, theirs.velocity);
        let gain = |ours: i64, other: i64| {
            i128::from(ours) * i128::from(b.period) - i128::from(other) * i128::from(a.period)
        };
        // On a torus, a spaceship may come by every lane.
        let across = if grid.is_torus() { [0; 2] } else { [gain(a.dy, b.dy), -gain(a.dx, b.dx)] };
        let mut lanes = Self { across, sorted: Vec::new(), widest: 0 };
        for (index, other) in boxes.enumerate() {
            let [first, last] = lanes.of(other);
            lanes.sorted.push((first, index));
            lanes.widest = lanes.widest.max(last - first);
        }
        lanes.sorted.sort_unstable();
        lanes
    }

    /// The places of the boxes that may share a lane with `ship`.
    pub fn in_line_with(&self, ship: &MovingBox) -> impl Iterator<Item = usize> {
        let [first, last] = self.of(ship);
        let start = self.sorted.partition_point(|&(lane, _)| lane < first - self.widest);
        self.sorted[start..].iter().take_while(move |&&(lane, _)| lane <= last).map(|it| it.1)
    }

    fn of(&self, moving: &MovingBox) -> [i128; 2] {
        let [[a, b], [c, d]] =
            [0, 1].map(|axis| moving.span(axis).map(|it| i128::from(it) * self.across[axis]));
        [a.min(b) + c.min(d), a.max(b) + c.max(d)]
    }
}

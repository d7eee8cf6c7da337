//! The bottom of the recursion: four leaves in, the leaf in their middle out.

use crate::life::Rule;
use crate::life::engine::kernel::{Kernel, Logic, Task, Vector};
use crate::life::pattern::node::{LEAF_SIDE, Rows};

pub struct Stepper(Kernel);

impl Stepper {
    pub fn new(rule: &Rule) -> Self {
        Self(Kernel::new(rule))
    }

    /// The middle of four leaves, up to 16 generations on.
    #[inline(always)]
    pub fn step(&self, leaves: [&Rows; 4], generations: u32) -> Rows {
        self.0.run(Step { leaves, generations })
    }
}

struct Step<'a> {
    leaves: [&'a Rows; 4],
    generations: u32,
}

impl Task for Step<'_> {
    type Output = Rows;

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: &L) -> Rows {
        let [nw, ne, sw, se] = self.leaves;
        let mut rows = [0; 2 * LEAF_SIDE];
        for y in 0..LEAF_SIDE {
            rows[y] = u64::from(nw[y]) | u64::from(ne[y]) << LEAF_SIDE;
            rows[y + LEAF_SIDE] = u64::from(sw[y]) | u64::from(se[y]) << LEAF_SIDE;
        }
        if self.generations > 0 {
            let mut window = V::empty_window();
            for (index, vector) in window.as_mut().iter_mut().enumerate() {
                *vector = V::load(&rows[index * V::LANES..]);
            }
            logic.evolve::<V>(&mut window, self.generations);
            for (index, vector) in window.as_ref().iter().enumerate() {
                vector.store(&mut rows[index * V::LANES..]);
            }
        }
        let mut middle = [0; LEAF_SIDE];
        for y in 0..LEAF_SIDE {
            middle[y] = (rows[y + LEAF_SIDE / 2] >> (LEAF_SIDE / 2)) as u32;
        }
        middle
    }
}

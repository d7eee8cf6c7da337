//! Stepping a window while noting its envelope: every cell that is alive at any time.

use super::logic::Logic;
use super::task::Task;
use super::vector::Vector;

type Window = [u64; 64];

/// For each generation, the cells that a window still determines.
static CONES: [Window; 16] = {
    let mut cones = [[0; 64]; 16];
    let mut at = 0;
    while at < 16 * 64 {
        let (age, y) = (at / 64, at % 64);
        if age <= y && y < 64 - age {
            cones[age][y] = u64::MAX >> age << (2 * age) >> age;
        }
        at += 1;
    }
    cones
};

/// Steps `start` by up to 16 `generations`.
pub struct Envelope<'a> {
    pub start: &'a Window,
    pub generations: u32,
    /// Another generation to report, which may be a later one.
    pub sample_at: u32,
}

pub struct Traced {
    pub end: Window,
    pub sample: Window,
    /// Of the generations before the end.
    pub envelope: Window,
}

impl Task for Envelope<'_> {
    type Output = Traced;

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: &L) -> Traced {
        let Self { start, generations, sample_at } = self;
        let (mut window, mut seen) = (V::empty_window(), V::empty_window());
        let mut traced = Traced { end: *start, sample: *start, envelope: [0; 64] };
        V::load_window(start, &mut window);
        for age in 0..generations.max(sample_at) {
            if age < generations {
                for (index, seen) in seen.as_mut().iter_mut().enumerate() {
                    let cone = V::load(&CONES[age as usize][index * V::LANES..]);
                    *seen = *seen | (window.as_ref()[index] & cone);
                }
            }
            logic.evolve::<V>(window.as_mut(), 1);
            if age + 1 == sample_at {
                V::store_window(&window, &mut traced.sample);
            }
            if age + 1 == generations {
                V::store_window(&window, &mut traced.end);
            }
        }
        V::store_window(&seen, &mut traced.envelope);
        traced
    }
}

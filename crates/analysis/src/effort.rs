//! How long an analysis may take.
//!
//! Generations and populations say little about that: a generation of Gemini costs a million times
//! one of a glider. So work is counted as the engines count it, in nanoseconds on one core of a
//! typical machine, and no clock is read.

use vivarium_engine::job::{JobContext, one_slice};
use vivarium_engine::{Halt, Limit, Simulation};

/// The work that may still be done.
pub(super) struct Effort {
    whole: u64,
    left: u64,
    /// How much of the simulation's cost has been charged.
    charged: u64,
}

impl Effort {
    pub fn milliseconds(milliseconds: u64) -> Self {
        let whole = milliseconds.saturating_mul(1_000_000);
        Self { whole, left: whole, charged: 0 }
    }

    /// Allows this much from now on, for the same simulation.
    pub fn renew(&mut self, milliseconds: u64) {
        *self = Self { charged: self.charged, ..Self::milliseconds(milliseconds) };
    }

    /// Goes on with a new simulation.
    pub fn change_simulation(&mut self) {
        self.charged = 0;
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }

    /// The share that is spent, from 0 to 1.
    pub fn share_spent(&self) -> f32 {
        1.0 - self.left as f32 / self.whole as f32
    }

    pub fn spend(&mut self, nanoseconds: u64) {
        self.left = self.left.saturating_sub(nanoseconds);
    }

    fn charge(&mut self, simulation: &Simulation) {
        let before = std::mem::replace(&mut self.charged, simulation.cost());
        self.spend(self.charged - before);
    }

    /// Advances a simulation while the effort lasts, and says whether it got all the way. It is
    /// always the same simulation, and is charged for whatever it has done since the last call too.
    pub async fn advance(
        &mut self,
        simulation: &mut Simulation,
        mut generations: u128,
        cx: &JobContext,
    ) -> Result<bool, Limit> {
        self.charge(simulation);
        while generations > 0 && !self.is_spent() {
            let progress = one_slice(|budget| simulation.skip(generations, budget));
            self.charge(simulation);
            generations -= progress.generations;
            match progress.halt {
                None => {}
                Some(Halt::Limit(limit)) => return Err(limit),
                Some(Halt::OutOfTime) => cx.yield_now().await,
            }
        }
        Ok(generations == 0)
    }
}

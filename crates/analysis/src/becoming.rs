//! What a pattern turns into, if it never comes back but the whole of it repeats later.

use vivarium_engine::job::JobContext;
use vivarium_engine::{Limit, Memory, Pattern, Simulation};

use super::identity::{Identity, displacement};

/// The still life, oscillator or spaceship that a pattern turns into, or the empty board.
#[derive(Clone, Debug, PartialEq)]
pub struct Becomes {
    pub(super) after: u64,
    pub(super) identity: Identity,
}

impl Becomes {
    /// The generations that pass before it first is that.
    pub fn after(&self) -> u64 {
        self.after
    }

    /// What it then is.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }
}

/// Takes a run from `start` to its first board that is back after `period`. That is not `start`,
/// and is no later than the generation `latest`.
pub(super) async fn go_to_first_repeat(
    simulation: &mut Simulation,
    start: &Pattern,
    mut latest: u128,
    period: u64,
    memory: Memory,
    cx: &JobContext,
) -> Result<(), Limit> {
    let rule = simulation.rule().clone();
    // The last board that is known not to come back.
    let (mut generation, mut board) = (0, start.clone());
    loop {
        let middle = (generation + latest).div_ceil(2);
        simulation.restore(&board, &rule, generation)?;
        cx.advance(simulation, middle - generation).await?;
        if middle == latest {
            return Ok(());
        }
        let then = simulation.pattern_within(memory)?;
        cx.advance(simulation, period.into()).await?;
        match displacement(&then, &simulation.pattern_within(memory)?, period, &rule)? {
            Some(_) => latest = middle,
            None => (generation, board) = (middle, then),
        }
        cx.yield_now().await;
    }
}

//! A small pattern that repeats as a whole, and so can be shown at any time, past or future.

use serde::{Deserialize, Serialize};
use vivarium_engine::{Grid, JobContext, Limit, Pattern, Rule, Simulation};

use super::motion::Motion;
use super::period::displacement;
use super::run::SMALL;

/// The longest period that is looked for.
pub const LONGEST_CYCLE: u64 = 256;
/// The search stops once the populations of its generations add up to this.
const MOST_CELL_GENERATIONS: u128 = 200_000;

/// One period of a still life, an oscillator or a spaceship, on an endless board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cycle {
    phases: Vec<Pattern>,
    /// How it repeats.
    pub motion: Motion,
}

impl Cycle {
    /// The cycle that starts with `pattern`, if it has a short one. It takes a few milliseconds.
    pub async fn find(pattern: &Pattern, rule: &Rule, cx: &JobContext) -> Option<Self> {
        let mut work = pattern.population();
        if !(1..=MOST_CELL_GENERATIONS).contains(&work) {
            return None;
        }
        rule.check_has_objects().ok()?;
        let rule = &rule.with_grid(Grid::ENDLESS);
        let mut simulation = Simulation::with_options(pattern, rule, SMALL).ok()?;
        // `find_repeat` keeps no phases, so with it the period would have to be run twice.
        let mut phases = vec![pattern.clone()];
        for period in 1..=LONGEST_CYCLE {
            if work > MOST_CELL_GENERATIONS {
                break;
            }
            cx.advance(&mut simulation, 1).await.ok()?;
            let next = simulation.pattern();
            if let Some((dx, dy)) = displacement(pattern, &next, period, rule).ok()? {
                return Some(Self { phases, motion: Motion { period, dx, dy } });
            }
            work += next.population();
            phases.push(next);
        }
        None
    }

    /// Whether it is a spaceship.
    pub fn moves(&self) -> bool {
        self.motion.moves()
    }

    /// Its cells in each generation of its first period.
    pub fn phases(&self) -> &[Pattern] {
        &self.phases
    }

    /// Its cells so many generations after its first phase, or before it.
    pub fn at(&self, time: i64) -> Result<Pattern, Limit> {
        let (phase, (dx, dy)) = self.phase_and_way(time)?;
        phase.translated(dx, dy)
    }

    /// The same, as one of its phases and how far that has moved.
    pub(super) fn phase_and_way(&self, time: i64) -> Result<(&Pattern, (i64, i64)), Limit> {
        let period = self.motion.period as i64;
        let way = |step: i64| step.checked_mul(time.div_euclid(period)).ok_or(Limit::Coordinates);
        let phase = &self.phases[time.rem_euclid(period) as usize];
        Ok((phase, (way(self.motion.dx)?, way(self.motion.dy)?)))
    }
}

//! When a `Flight` begins and ends.

use super::Tiles;
use super::flight::{Flight, SHORTEST, STRIDE};
use crate::{Budget, Halt, Limit, Pattern};

/// Stepping takes this many times the effort of planning flights, unless those pay.
const FIRST_PATIENCE: u64 = 8;
/// The effort of a stride of a ship on tiles, and of taking a tile's snapshot twice.
const SHIP_EFFORT: u128 = 200;
const TILE_EFFORT: u64 = 1000;
/// The least effort between two looks at whether the board is sparse.
const LEAST_WAIT: u64 = 1_000_000;

pub struct Airfield {
    /// Whether the rule and the grid allow flights.
    is_open: bool,
    pub flight: Option<Flight>,
    /// The board before the stride that a plan is to be made from, and the generations left of that.
    survey: Option<(Pattern, u128)>,
    /// The effort at which to think again.
    due: u64,
    patience: u64,
    /// What the last plan cost.
    cost: u64,
}

impl Airfield {
    pub fn new(is_open: bool, effort: u64) -> Self {
        let (due, patience) = (effort + LEAST_WAIT, FIRST_PATIENCE);
        Self { is_open, flight: None, survey: None, due, patience, cost: 0 }
    }

    /// Whether a flight, or the survey for one, is under way.
    pub fn is_in_use(&self) -> bool {
        self.flight.is_some() || self.survey.is_some()
    }

    /// Forgets the board, which has been replaced.
    pub fn clear(&mut self, effort: u64) {
        *self = Self::new(self.is_open, effort);
    }
}

impl Tiles {
    /// Like `run`, with ships in flight where that pays.
    pub(super) fn cruise(
        &mut self,
        left: &mut u128,
        budget: Budget,
        until: u64,
    ) -> Result<(), Halt> {
        let is_short = *left < SHORTEST * STRIDE && !self.airfield.is_in_use();
        if is_short || !self.airfield.is_open {
            return self.run(left, budget, until);
        }
        loop {
            let span = self.next_span(*left).map_err(Halt::Limit)?;
            let is_long = span >= SHORTEST * STRIDE;
            let pause = if is_long { until.min(self.airfield.due) } else { until };
            let mut rest = span;
            let outcome = self.run(&mut rest, budget, pause);
            *left -= span - rest;
            self.note_progress(span - rest);
            match outcome {
                Err(Halt::Limit(limit)) => return Err(Halt::Limit(limit)),
                _ if *left == 0 => return Ok(()),
                _ if self.stepper.effort >= until || budget.is_spent() => {
                    return Err(Halt::OutOfTime);
                }
                Err(halt) if self.stepper.pass.is_under_way() => return Err(halt),
                _ => {}
            }
        }
    }

    /// Ends a flight or starts a survey if it is time, and says how many generations to run next.
    fn next_span(&mut self, left: u128) -> Result<u128, Limit> {
        let effort = self.stepper.effort;
        let is_watched = self.stepper.work.is_some();
        if self
            .airfield
            .flight
            .as_ref()
            .is_some_and(|it| it.left().min(left) < STRIDE || is_watched)
        {
            self.land()?;
        }
        let is_long = left >= 2 * SHORTEST * STRIDE && !is_watched;
        if is_long && effort >= self.airfield.due && !self.stepper.pass.is_under_way() {
            let snapshots = self.board.tile_index.len() as u64 * TILE_EFFORT;
            let wait = self.airfield.patience.saturating_mul(self.airfield.cost.max(snapshots));
            self.airfield.due = effort.saturating_add(wait.max(LEAST_WAIT));
            if self.stepper.pass.is_sparse() {
                self.land()?;
                self.update_snapshot();
                self.airfield.survey = Some((self.snapshot.clone(), STRIDE));
            }
        }
        Ok(match &self.airfield {
            Airfield { flight: Some(flight), .. } => flight.left().min(left - left % STRIDE),
            Airfield { survey: Some((_, rest)), .. } => left.min(*rest),
            _ => left,
        })
    }

    fn note_progress(&mut self, generations: u128) {
        if let Some(flight) = &mut self.airfield.flight {
            flight.fly(generations);
        } else if let Some((_, rest)) = &mut self.airfield.survey {
            *rest -= generations;
        }
        if let Some((before, _)) = self.airfield.survey.take_if(|(_, rest)| *rest == 0) {
            self.update_snapshot();
            let (flight, cost) = Flight::plan(&before, &self.snapshot);
            self.airfield.cost = cost;
            self.airfield.patience = self.airfield.patience.saturating_mul(2);
            self.stepper.cost += cost;
            // Without room for the edit, the ships stay on tiles.
            self.airfield.flight = flight
                .filter(|flight| self.rewrite(self.snapshot.difference(&flight.pattern())).is_ok());
        }
    }

    /// Puts the ships in flight back on tiles, or changes nothing.
    fn land(&mut self) -> Result<(), Limit> {
        let Some(ships) = self.airfield.flight.as_ref().map(Flight::pattern) else { return Ok(()) };
        self.update_snapshot();
        self.rewrite(self.snapshot.union(&ships))?;
        let Airfield { flight, due, patience, cost, .. } = &mut self.airfield;
        let saved = flight.take().map_or(0, |flight| flight.saved().saturating_mul(SHIP_EFFORT));
        if saved > 4 * u128::from(*cost) {
            // One pass on tiles shows whether the board is still sparse.
            (*due, *patience) = (self.stepper.effort + 1, FIRST_PATIENCE);
        }
        Ok(())
    }
}

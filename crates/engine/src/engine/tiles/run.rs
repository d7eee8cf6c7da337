//! Running passes, and taking escaped spaceships off the tiles between them.

use super::Tiles;
use super::escape_tracker::{EscapeTracker, FIRST_BACKOFF, LEAST_WAIT};
use super::escaped::{EscapedShips, SHORTEST, STRIDE};
use super::geometry::Stride;
use crate::{Budget, Halt, Limit};

/// The effort of a stride of a ship on tiles, and of taking a tile's snapshot twice.
const SHIP_EFFORT: u128 = 200;
const TILE_EFFORT: u64 = 1000;

impl Tiles {
    /// Runs passes until no generations are `left`, or the effort reaches `until`.
    pub(super) fn run_passes(
        &mut self,
        left: &mut u128,
        budget: Budget,
        until: u64,
    ) -> Result<(), Halt> {
        let mut near_limit = false;
        let mut first = true;
        while *left > 0 {
            if !self.stepper.pass.is_under_way() && self.board.awake.is_empty() {
                *left %= Stride::Long.generations();
                if *left == 0 {
                    self.stepper.work.iter_mut().for_each(Vec::clear);
                    break;
                }
            }
            // It takes two short strides in a row for stale tiles to fall asleep again.
            let long = !near_limit && (*left == 8 || *left > 9);
            self.stepper.prepare(&mut self.board, if long { Stride::Long } else { Stride::Short });
            if let Some(threads) = self.stepper.sharing.enter(self.stepper.pass.work_ahead(*left)) {
                let outcome = threads.install(|| self.run_passes(left, budget, until));
                self.stepper.sharing.leave();
                return outcome;
            }
            match self.stepper.resume(&mut self.board, budget) {
                Ok(stride) => *left -= stride.generations(),
                Err(Halt::Limit(Limit::Coordinates)) if long => {
                    near_limit = true;
                    continue;
                }
                Err(halt) => return Err(halt),
            }
            let due = std::mem::take(&mut first) | self.stepper.pass.is_budget_check_due();
            if *left > 0 && (self.stepper.effort >= until || due && budget.is_spent()) {
                return Err(Halt::OutOfTime);
            }
        }
        Ok(())
    }

    /// The same, with escaped ships off the tiles where that pays.
    pub(super) fn run_with_escapes(
        &mut self,
        left: &mut u128,
        budget: Budget,
        until: u64,
    ) -> Result<(), Halt> {
        loop {
            let span = self.next_span(*left).map_err(Halt::Limit)?;
            let is_long = span >= SHORTEST * STRIDE;
            let pause = if is_long { until.min(self.escapes.due) } else { until };
            let mut rest = span;
            let outcome = self.run_passes(&mut rest, budget, pause);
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

    /// Puts ships back or looks for them if it is time, and says how many generations to run next.
    fn next_span(&mut self, left: u128) -> Result<u128, Limit> {
        let effort = self.stepper.effort;
        let is_watched = self.stepper.work.is_some();
        if self.escapes.ships.as_ref().is_some_and(|it| it.left().min(left) < STRIDE || is_watched)
        {
            self.put_ships_back()?;
        }
        let is_long = left >= 2 * SHORTEST * STRIDE && !is_watched;
        if is_long && effort >= self.escapes.due && !self.stepper.pass.is_under_way() {
            let snapshots = self.board.tile_index.len() as u64 * TILE_EFFORT;
            let wait = self.escapes.backoff.saturating_mul(self.escapes.cost.max(snapshots));
            self.escapes.due = effort.saturating_add(wait.max(LEAST_WAIT));
            if self.stepper.pass.is_sparse() {
                self.put_ships_back()?;
                self.update_snapshot();
                self.escapes.baseline = Some((self.snapshot.clone(), STRIDE));
            }
        }
        Ok(match &self.escapes {
            EscapeTracker { ships: Some(ships), .. } => ships.left().min(left - left % STRIDE),
            EscapeTracker { baseline: Some((_, rest)), .. } => left.min(*rest),
            _ => left,
        })
    }

    fn note_progress(&mut self, generations: u128) {
        if let Some(ships) = &mut self.escapes.ships {
            ships.advance(generations);
        } else if let Some((_, rest)) = &mut self.escapes.baseline {
            *rest -= generations;
        }
        if let Some((before, _)) = self.escapes.baseline.take_if(|(_, rest)| *rest == 0) {
            self.update_snapshot();
            let (ships, cost) = EscapedShips::find(&before, &self.snapshot);
            self.escapes.cost = cost;
            self.escapes.backoff = self.escapes.backoff.saturating_mul(2);
            self.stepper.cost += cost;
            // Without room for the edit, the ships stay on tiles.
            self.escapes.ships = ships
                .filter(|ships| self.rewrite(self.snapshot.difference(&ships.pattern())).is_ok());
        }
    }

    /// Puts the escaped ships back on tiles, or changes nothing.
    fn put_ships_back(&mut self) -> Result<(), Limit> {
        let Some(ships) = self.escapes.ships.as_ref().map(EscapedShips::pattern) else {
            return Ok(());
        };
        self.update_snapshot();
        self.rewrite(self.snapshot.union(&ships))?;
        let EscapeTracker { ships, due, backoff, cost, .. } = &mut self.escapes;
        let saved = ships.take().map_or(0, |ships| ships.saved().saturating_mul(SHIP_EFFORT));
        if saved > 4 * u128::from(*cost) {
            // One pass on tiles shows whether the board is still sparse.
            (*due, *backoff) = (self.stepper.effort + 1, FIRST_BACKOFF);
        }
        Ok(())
    }
}

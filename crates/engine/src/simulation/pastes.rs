//! Advancing a simulation through the generations at which its script pastes cells.

use super::Simulation;
use crate::{Budget, Halt, Progress};

impl Simulation {
    /// Moves on by up to `generations`, while the budget lasts. Unfinished work is kept for the
    /// next call, and the last whole generation stays readable.
    pub fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        let (start, mut left) = (self.generation, generations);
        let (mut halt, mut has_pasted) = (None, false);
        while left > 0 && halt.is_none() {
            let next = self.pastes.iter().filter_map(|it| it.next_after(self.generation)).min();
            let gap = next.map(|next| next - self.generation).filter(|&gap| gap <= left);
            // The board is at hand after a paste, so the next can be undone from here at no cost.
            let may_leap = std::mem::take(&mut has_pasted) && gap < Some(left);
            halt = match gap {
                _ if left < generations && budget.is_spent() => Some(Halt::OutOfTime),
                None => self.evolve(left, budget).halt,
                Some(gap) if gap == 1 || may_leap => {
                    let halt = self.evolve_and_paste(gap, left, budget).err();
                    has_pasted = halt.is_none();
                    // After a leap, a limit is met again from one generation before.
                    halt.filter(|halt| gap == 1 || *halt == Halt::OutOfTime)
                }
                Some(gap) => self.evolve(gap - 1, budget).halt,
            };
            left = generations - (self.generation - start);
        }
        Progress { generations: generations - left, halt }
    }

    /// Moves on by `gap` to a generation with pastes and makes them, or else stays before it.
    /// `left` generations are to come in all.
    fn evolve_and_paste(&mut self, gap: u128, left: u128, budget: Budget) -> Result<(), Halt> {
        let (before, generation) = (self.pattern(), self.generation);
        let expected = self.expected.max(left);
        self.engine().map_err(Halt::Limit)?.expect(expected);
        self.evolve(gap, budget).halt.map_or(Ok(()), Err)?;
        let stepped = self.pattern();
        let mut due =
            self.pastes.iter().filter(|it| it.next_after(generation) == Some(self.generation));
        let rule = due.clone().rev().find_map(|paste| paste.rule.as_ref()?.parse());
        let pasted =
            due.try_fold(stepped, |board, paste| paste.make(&board, self.generation, &self.rule));
        let made = pasted.and_then(|board| match rule {
            Some(rule) => self.restore(&board, &rule, self.generation),
            None => self.set_pattern(&board),
        });
        let Err(limit) = made else { return Ok(()) };
        let undone = self.restore(&before, &self.rule.clone(), generation);
        Err(Halt::Limit(undone.err().unwrap_or(limit)))
    }
}

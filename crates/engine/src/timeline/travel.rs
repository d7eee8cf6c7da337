//! Moving through time: stepping with the recorder on, and seeking.
//!
//! There is no clock here, so keyframes are spaced by work. Taking one costs time in proportion
//! to its size, and the next is due once stepping has cost many times that.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::run::{Edit, Keyframe};
use super::state::Timeline;
use crate::{Budget, EngineKind, Halt, Limit, Progress};

/// The work between two keyframes for each byte of one, in cells of the tile engine.
const EFFORT_PER_BYTE: u128 = 4096;
/// What a keyframe costs however small it is, as a size.
const KEYFRAME_OVERHEAD_BYTES: u128 = 4096;
/// What a call to the engine costs however little it examines.
const EFFORT_PER_CALL: u128 = 1 << 14;
/// The engine is interrupted after this many checks of its budget, to see if a keyframe is due.
/// Asking it for fewer generations instead would stop HashLife from leaping.
const CHECKS_PER_SLICE: u32 = 8;

/// Roughly how many cells the tile engine examines in the time that `engine` examines one.
fn effort_per_cell(engine: EngineKind) -> u128 {
    match engine {
        EngineKind::Auto | EngineKind::Tiles => 1,
        _ => 32,
    }
}

impl Timeline {
    /// Moves on by up to `generations` while the budget lasts, making any recorded edits on the
    /// way. A step of one counts its births and deaths.
    pub fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        let start = self.generation();
        let Some(target) = start.checked_add(generations) else {
            return refused(Limit::Generations);
        };
        let mut halt = None;
        while halt.is_none() && self.generation() < target {
            halt = match self.slice(target, budget) {
                Some(Halt::Limit(limit)) => Some(Halt::Limit(limit)),
                _ => (self.generation() < target && budget.is_spent()).then_some(Halt::OutOfTime),
            };
        }
        Progress { generations: self.generation() - start, halt }
    }

    /// Heads for `generation`, or for the run's start if that is later. Call it again for as long
    /// as it runs out of time; the target may change between calls. The progress counts the
    /// generations that had to be worked out.
    pub fn seek(&mut self, generation: u128, budget: Budget) -> Progress {
        match self.jump_towards(generation) {
            Ok(()) => self.advance(generation.saturating_sub(self.generation()), budget),
            Err(limit) => refused(limit),
        }
    }

    /// Restores the last keyframe before `generation`, unless the board is between the two.
    pub fn jump_towards(&mut self, generation: u128) -> Result<(), Limit> {
        let (now, target) = (self.generation(), generation.max(self.run.origin.generation));
        let keyframe = self.run.keyframe_for(target);
        if target < now || keyframe.generation > now {
            let Keyframe { pattern, rule, generation, .. } = keyframe;
            self.simulation.restore(pattern, rule, *generation)?;
            let (earlier, later) = (now.min(*generation), now.max(*generation));
            let next_edit = self.run.edit_from(earlier + 1);
            self.interventions += u64::from(next_edit.is_some_and(|edit| edit.generation <= later));
            self.count_pastes(earlier, later);
            self.effort = 0;
            self.revision += 1;
        }
        Ok(())
    }

    /// Does a little of the work towards `target`, and records it.
    fn slice(&mut self, target: u128, budget: Budget) -> Option<Halt> {
        let checks = AtomicU32::new(0);
        let spent = || checks.fetch_add(1, Relaxed) >= CHECKS_PER_SLICE || budget.is_spent();
        let budget = Budget::until(&spent);
        let (before, examined) = (self.generation(), self.simulation.cells_examined());
        let halt = match self.run.edit_from(before + 1) {
            Some(edit) if edit.generation == before + 1 => self.step_into(&edit.clone(), budget),
            edit => {
                let stop = edit.map_or(target, |edit| target.min(edit.generation - 1));
                self.simulation.advance(stop - before, budget).halt
            }
        };
        let examined = self.simulation.cells_examined().saturating_sub(examined);
        let effort = examined.saturating_mul(effort_per_cell(self.simulation.engine_at_work()));
        self.effort = self.effort.saturating_add(effort).saturating_add(EFFORT_PER_CALL);
        if self.generation() > before {
            self.record(before);
        }
        halt
    }

    /// Takes the one step to an edit's generation and makes the edit, or does neither.
    fn step_into(&mut self, edit: &Edit, budget: Budget) -> Option<Halt> {
        let (board, rule) = (self.pattern(), self.simulation.rule().clone());
        if let Some(halt) = self.simulation.advance(1, budget).halt {
            return Some(halt);
        }
        self.count_edit();
        self.interventions += 1;
        let edited = self.pattern().symmetric_difference(&edit.flipped);
        let limit = self.put(&edited, &edit.rule).err()?;
        let undone = self.simulation.restore(&board, &rule, edit.generation - 1);
        Some(Halt::Limit(undone.err().unwrap_or(limit)))
    }

    /// Replaying an edit takes snapshots, so every eighth edit makes a keyframe due.
    pub(super) fn count_edit(&mut self) {
        self.effort = self.effort.saturating_add(self.keyframe_spacing() / 8);
    }

    /// A script's paste between two generations is an intervention, as an edit is.
    fn count_pastes(&mut self, earlier: u128, later: u128) {
        let mut next = self.details.script.pastes.iter().filter_map(|it| it.next_after(earlier));
        self.interventions += u64::from(next.any(|generation| generation <= later));
    }

    fn keyframe_spacing(&self) -> u128 {
        let bytes = self.run.keyframe_for(self.generation()).bytes as u128;
        (bytes + KEYFRAME_OVERHEAD_BYTES) * EFFORT_PER_BYTE
    }

    /// Notes the move from generation `before` to this one.
    fn record(&mut self, before: u128) {
        let now = self.generation();
        self.revision += 1;
        self.count_pastes(before, now);
        self.run.reach(now, || self.simulation.population());
        if self.run.keyframe_for(now).generation > before {
            self.effort = 0;
        } else if self.effort >= self.keyframe_spacing() {
            self.effort = 0;
            self.run.add_keyframe(Keyframe::of(&self.simulation));
            self.trim();
        }
    }
}

fn refused(limit: Limit) -> Progress {
    Progress { generations: 0, halt: Some(Halt::Limit(limit)) }
}

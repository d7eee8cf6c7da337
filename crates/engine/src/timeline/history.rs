//! What leads to one generation of a run, whatever the player did to get there.

use serde::{Deserialize, Serialize};

use super::run::{Edit, Keyframe};
use super::state::Timeline;
use crate::job::JobContext;
use crate::paste::Paste;
use crate::{Limit, Options, Simulation};

/// A run's first board, and the edits up to some generation that changed anything. Two that are
/// equal give the same boards.
#[derive(Clone, Serialize, Deserialize)]
pub struct EditHistory {
    origin: Keyframe,
    edits: Vec<Edit>,
    /// The last keyframe that is not after the last edit.
    keyframe: Keyframe,
    pastes: Vec<Paste>,
    /// The last generation with an edit or a paste.
    touched_at: u128,
}

impl Timeline {
    /// The edits that lead to `generation`.
    pub fn edits_to(&self, generation: u128) -> EditHistory {
        let origin = self.run.origin.clone();
        let (mut edits, pastes) = (Vec::<Edit>::new(), self.details.script.pastes.clone());
        // An edit may then bring back the rule of the edit before.
        let pastes_rules = pastes.iter().any(|paste| paste.rule.is_some());
        for edit in self.run.record.edits.iter().take_while(|edit| edit.generation <= generation) {
            let rule = edits.last().map_or(&origin.rule, |last| &last.rule);
            if !edit.flipped.is_empty() || edit.rule != *rule || pastes_rules {
                edits.push(edit.clone());
            }
        }
        let start = edits.last().map_or(origin.generation, |edit| edit.generation);
        let touched_at =
            pastes.iter().filter_map(|it| it.last_by(generation)).fold(start, u128::max);
        EditHistory {
            origin,
            edits,
            keyframe: self.run.keyframe_for(start).clone(),
            pastes,
            touched_at,
        }
    }
}

impl EditHistory {
    /// The generation from which the rule alone has moved the board.
    pub fn untouched_since(&self) -> u128 {
        self.touched_at
    }

    /// A simulation at that generation.
    pub async fn replay(&self, options: Options, cx: &JobContext) -> Result<Simulation, Limit> {
        let Keyframe { pattern, rule, generation, .. } = &self.keyframe;
        let mut simulation = Simulation::starting_at(*generation, pattern, rule, options)?;
        simulation.set_pastes(&self.pastes);
        let mut now = *generation;
        for edit in self.edits.iter().filter(|edit| edit.generation > *generation) {
            cx.advance(&mut simulation, edit.generation - now).await?;
            let edited = simulation.pattern().symmetric_difference(&edit.flipped);
            now = edit.generation;
            simulation.restore(&edited, &edit.rule, now)?;
        }
        cx.advance(&mut simulation, self.touched_at - now).await?;
        Ok(simulation)
    }
}

impl PartialEq for EditHistory {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.origin, &other.origin);
        (ours.generation, &ours.rule, &ours.pattern)
            == (theirs.generation, &theirs.rule, &theirs.pattern)
            && self.pastes == other.pastes
            && self.edits.len() == other.edits.len()
            && self.edits.iter().zip(&other.edits).all(|(ours, theirs)| {
                (ours.generation, &ours.rule, &ours.flipped)
                    == (theirs.generation, &theirs.rule, &theirs.flipped)
            })
    }
}

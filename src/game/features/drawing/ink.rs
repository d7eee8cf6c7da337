//! The state that the tools paint.

use bevy::prelude::*;
use vivarium_engine::{Rule, StateName};

#[derive(Resource)]
pub(super) struct Ink {
    pub state: u8,
    /// The number of states of the rule that it was chosen under, and the name of the last.
    chosen_under: (u16, StateName),
}

impl Default for Ink {
    fn default() -> Self {
        Self::usual(&Rule::life())
    }
}

impl Ink {
    /// What most drawings under `rule` are made of.
    pub fn usual(rule: &Rule) -> Self {
        let is_wire = |&state: &u8| {
            matches!(rule.state_name(state), StateName::Wire | StateName::Arrow { .. })
        };
        Self { state: (1..=u8::MAX).find(is_wire).unwrap_or(1), chosen_under: kind_of(rule) }
    }

    pub fn suits(&self, rule: &Rule) -> bool {
        self.chosen_under == kind_of(rule)
    }
}

fn kind_of(rule: &Rule) -> (u16, StateName) {
    (rule.states(), rule.state_name((rule.states() - 1) as u8))
}

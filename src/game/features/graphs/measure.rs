//! What a graph can show of each generation.

use vivarium_analysis::series::{Row, counted_states};
use vivarium_engine::{Rect, Rule, StateName};

use crate::game::core::Translations;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Measure {
    #[default]
    Population,
    Births,
    Deaths,
    /// These three are of the bounding box.
    Width,
    Height,
    Area,
    State(u8),
}

impl Measure {
    /// All that apply under rules with up to so many `states`.
    pub(super) fn all(states: u16) -> impl Iterator<Item = Self> {
        use Measure::*;
        let always = [Population, Births, Deaths, Width, Height, Area];
        always.into_iter().chain(counted_states(states).map(State))
    }

    pub(super) fn of(self, row: &Row) -> Option<u128> {
        match self {
            Self::Population => Some(row.population),
            Self::Births => row.births,
            Self::Deaths => row.deaths,
            Self::Width => Some(row.bounds.map_or(0, Rect::width).into()),
            Self::Height => Some(row.bounds.map_or(0, Rect::height).into()),
            Self::Area => Some(row.bounds.map_or(0, Rect::area)),
            Self::State(state) => Some(row.in_state(state)),
        }
    }

    pub(super) fn name(self, rule: &Rule, translations: &Translations) -> String {
        translations.get(match self {
            Self::Population => "population",
            Self::Births => "graph-births",
            Self::Deaths => "graph-deaths",
            Self::Width => "graph-width",
            Self::Height => "graph-height",
            Self::Area => "graph-area",
            Self::State(state) => return state_name(state, rule, translations),
        })
    }
}

/// Its number, as in the CSV, and what `rule` calls it.
fn state_name(state: u8, rule: &Rule, translations: &Translations) -> String {
    let numbered = StateName::Numbered { state: state.into() };
    let is_known = rule.states() > u16::from(state);
    match is_known.then(|| rule.state_name(state)).filter(|name| *name != numbered) {
        Some(name) => {
            format!("{}: {}", translations.explain(&numbered), translations.explain(&name))
        }
        None => translations.explain(&numbered),
    }
}

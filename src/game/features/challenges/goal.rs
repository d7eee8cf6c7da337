//! A goal in words.

use vivarium_library::challenge::Goal;

use crate::game::core::Translations;

/// Exactly what the judge asks for, in a sentence or two.
pub fn describe(translations: &Translations, goal: &Goal) -> String {
    let say = |id, number: u32| translations.with(id, &[("number", &translations.number(number))]);
    let (sentences, last) = match *goal {
        Goal::Predict { .. } => (vec![translations.get("goal-predict")], None),
        Goal::Repeat { period, cells, within } => (
            vec![
                say(if period == 1 { "goal-still" } else { "goal-repeat" }, period),
                say(if within == 0 { "goal-at-once" } else { "goal-begin-by" }, within),
            ],
            (cells > 1).then(|| say("goal-least-cells", cells)),
        ),
        Goal::Travel { straight } => (
            vec![translations.get("goal-travel")],
            straight.then(|| translations.get("goal-straight")),
        ),
        Goal::Reach { within, .. } => (vec![say("goal-reach", within)], None),
        Goal::Become { within, .. } => (vec![say("goal-become", within)], None),
        Goal::Vanish { after, within } => {
            (vec![say("goal-vanish", within)], (after > 1).then(|| say("goal-not-before", after)))
        }
        Goal::Table(_) => (vec![translations.get("goal-table")], None),
        Goal::Eat { within } => (vec![say("goal-eat", within)], None),
        Goal::Last { generations } => (vec![say("goal-last", generations)], None),
        Goal::Signal { at, ref forbidden, within, .. } => (
            vec![at.map_or_else(|| say("goal-signal", within), |at| say("goal-signal-at", at))],
            (!forbidden.is_empty()).then(|| translations.get("goal-crosses")),
        ),
    };
    sentences.into_iter().chain(last).collect::<Vec<_>>().join(" ")
}

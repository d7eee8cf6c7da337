//! The goals on offer, and choosing one.

use vivarium_analysis::circuit::Medium;
use vivarium_engine::puzzle::{Goal, Scoring};
use vivarium_engine::{Cell, Pattern, Rect, Rule};
use vivarium_library::challenge::limits::MAX_BUDGET;
use vivarium_library::challenge::wire;

use super::draft::Draft;

/// The goals that make sense under `rule`, each as it starts out. A target begins beside `area`.
pub fn offered(rule: &Rule, area: Rect) -> Vec<Goal> {
    let beside = Cell::new(area.bottom_right().x + 3, area.centre().y);
    let target = Rect::new(beside, (beside.x + 1, beside.y - 1));
    let repeat = Goal::Repeat { period: 2, cells: 0, within: 0 };
    let machine = Medium::of(rule).map(|_| Goal::Table(Box::default()));
    if wire(rule).is_some() {
        let signal =
            Goal::Signal { target: beside, at: None, forbidden: Pattern::new(), within: 100 };
        return [signal, repeat].into_iter().chain(machine).collect();
    }
    let mut goals = vec![
        Goal::Vanish { after: 0, within: 30 },
        Goal::Reach { target, within: 100 },
        Goal::Become { cells: Pattern::new(), within: 30 },
        repeat,
        Goal::Travel { straight: false },
        Goal::Last { generations: 100 },
        Goal::Eat { within: 100 },
        Goal::Predict { from: Pattern::new() },
    ];
    // Marks on the board cannot say which state a cell is to have.
    if rule.without_marks().states() > 2 {
        goals.retain(|goal| !matches!(goal, Goal::Become { .. } | Goal::Predict { .. }));
    }
    goals.extend(machine);
    goals
}

/// The Fluent id of the name of a kind of goal.
pub fn name(goal: &Goal) -> &'static str {
    match goal {
        Goal::Vanish { .. } => "draft-vanish",
        Goal::Reach { .. } => "draft-reach",
        Goal::Become { .. } => "draft-become",
        Goal::Repeat { .. } => "draft-repeat",
        Goal::Travel { .. } => "draft-travel",
        Goal::Last { .. } => "draft-last",
        Goal::Eat { .. } => "draft-eat",
        Goal::Predict { .. } => "draft-predict",
        Goal::Signal { .. } => "draft-signal",
        Goal::Table(_) => "draft-machine",
    }
}

/// The ways in which one win can be better than another, with the usual one first.
pub fn scorings(goal: &Goal) -> &'static [Scoring] {
    use Scoring::*;
    match goal {
        Goal::Predict { .. } => &[FewestCells],
        Goal::Table(_) => &[Pars],
        Goal::Repeat { .. } | Goal::Travel { .. } => &[FewestCells, MostCells],
        Goal::Last { .. } => &[Longest, FewestCells],
        Goal::Vanish { .. } => &[FewestCells, Fastest, Longest],
        _ => &[FewestCells, Fastest],
    }
}

impl Draft {
    /// Switches to the kind of goal that `fresh` is. One that was chosen before comes back as it
    /// was left.
    pub(super) fn choose(&mut self, fresh: Goal) {
        if name(&fresh) == name(&self.puzzle.goal) {
            return;
        }
        let earlier = self.other_goals.iter().position(|other| name(other) == name(&fresh));
        let goal = earlier.map_or(fresh, |index| self.other_goals.remove(index));
        self.puzzle.scoring = scorings(&goal)[0];
        self.other_goals.push(std::mem::replace(&mut self.puzzle.goal, goal));
    }

    /// Makes room for every cell that could be alive a generation after those in `given`.
    pub(super) fn fit_prediction(&mut self, given: Rect, rule: &Rule) {
        let reach = given.grown(rule.range().into());
        self.puzzle.area = reach.intersection(rule.grid().area()).unwrap_or(reach);
        self.puzzle.budget = self.puzzle.area.area().min(MAX_BUDGET.into()) as u32;
    }
}

//! The rules under which a periodic pattern goes through the same generations.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use vivarium_analysis::SMALL;
use vivarium_engine::rule::{Binary, CENTRE, Family, orientations};
use vivarium_engine::{Cell, JobContext, Pattern, Rule, Simulation};

use crate::transitions::window;

/// The most that the populations of one period can add up to.
const MOST_CELLS: u128 = 2_000_000;

/// All the rules that have every birth and survival of one rule, and none that another lacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RuleRange {
    /// The rule with only those that the pattern uses.
    pub least: Rule,
    /// The rule with all that do not disturb it, but for B0.
    pub greatest: Rule,
    is_totalistic: bool,
}

/// The rules of the same states, neighbourhood and grid in which a pattern works.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RuleRanges {
    /// Those that only count neighbours, unless there are none.
    pub totalistic: Option<RuleRange>,
    /// Those that may also look at how they are arranged, unless there are none.
    pub isotropic: Option<RuleRange>,
}

impl RuleRanges {
    /// The ranges for one `period` of a pattern. It needs a two-state or Generations rule without
    /// B0, a grid with no twist, and at most two million live cells over all generations.
    pub async fn of(pattern: &Pattern, rule: &Rule, period: u64, cx: &JobContext) -> Option<Self> {
        let (pattern, rule) = &rule.for_analysis(pattern);
        let (Family::Binary(base) | Family::Generations(base, _)) = rule.family() else {
            return None;
        };
        let is_large = pattern.population().saturating_mul(period.into()) > MOST_CELLS;
        if base.lives(0) || rule.grid().is_twisted() || is_large {
            return None;
        }
        let mut simulation = Simulation::with_options(pattern, rule, SMALL).ok()?;
        let (mut is_seen, mut left) = ([false; 512], MOST_CELLS);
        is_seen[0] = true;
        for _ in 0..period {
            let board = simulation.pattern();
            left = left.checked_sub(board.population())?;
            let mut windows = FxHashMap::<Cell, u16>::default();
            for (cell, _) in board.states().filter(|&(_, state)| state == 1) {
                for (bit, Cell { x, y }) in window().into_iter().enumerate() {
                    let centre = rule.grid().resolve(Cell::new(cell.x - x, cell.y - y));
                    centre.into_iter().for_each(|it| *windows.entry(it).or_default() |= 1 << bit);
                }
            }
            let heeds_neighbours = |cell: &Cell| !rule.fades() || board.state(*cell) <= 1;
            for (_, &window) in windows.iter().filter(|(cell, _)| heeds_neighbours(cell)) {
                is_seen[usize::from(window)] = true;
            }
            cx.advance(&mut simulation, 1).await.ok()?;
            cx.yield_now().await;
        }
        let range = |is_totalistic| {
            let (class, mut fates) = (classes(base, is_totalistic), [None; 512]);
            for window in (0..512).filter(|&it| is_seen[usize::from(it)]) {
                let lives = base.lives(window);
                (*fates[class(window)].get_or_insert(lives) == lives).then_some(())?;
            }
            let [least, greatest] = [false, true].map(|unused| {
                rule.with_base(Binary::from_fn(base.neighbourhood, |it| {
                    fates[class(it)].unwrap_or(unused)
                }))
            });
            Some(RuleRange { least, greatest, is_totalistic })
        };
        Some(Self { totalistic: range(true), isotropic: range(false) })
    }
}

impl RuleRange {
    /// One of its rules, each as likely as any other.
    pub fn random(&self, seed: u64) -> Rule {
        let bases = self.least.family().base().zip(self.greatest.family().base());
        let Some((least, greatest)) = bases else { return self.least.clone() };
        let mut random = fastrand::Rng::with_seed(seed);
        let has_class: [bool; 512] = std::array::from_fn(|_| random.bool());
        let class = classes(least, self.is_totalistic);
        let lives = |window| if has_class[class(window)] { greatest } else { least }.lives(window);
        self.least.with_base(Binary::from_fn(least.neighbourhood, lives))
    }
}

/// Gives the windows that a kind of rule cannot tell apart one number, below 512.
fn classes(base: &Binary, is_totalistic: bool) -> impl Fn(u16) -> usize + use<> {
    let neighbourhood = base.neighbourhood;
    move |window| match is_totalistic {
        true => {
            usize::from(window & CENTRE) + (window & neighbourhood.mask()).count_ones() as usize
        }
        false => orientations(window, neighbourhood).min().unwrap_or(window).into(),
    }
}

//! The rules, spelled out as plainly as possible: what the tests hold every engine to.

use rustc_hash::FxHashSet;

use super::{Engine, EngineKind, Halt, Progress};
use crate::life::{Budget, Cell, Limit, Pattern, Rule};

/// The next generation of a pattern that is small enough to list.
pub fn next(pattern: &Pattern, rule: &Rule) -> Result<Pattern, Limit> {
    let grid = rule.grid();
    let live: FxHashSet<Cell> = pattern.cells().collect();
    let window = |cell: Cell| {
        (0..9).map(move |index| Cell::new(cell.x + index % 3 - 1, cell.y + index / 3 - 1))
    };
    let is_alive = |cell| grid.resolve(cell).is_some_and(|cell| live.contains(&cell));
    let candidates: FxHashSet<Cell> = live.iter().flat_map(|&cell| window(cell)).collect();
    let mut next = Vec::new();
    for cell in candidates {
        if rule.lives(window(cell).fold(0, |bits, cell| bits << 1 | u16::from(is_alive(cell)))) {
            // A cell past the coordinate limit is an error, and one past a plane's edge is not.
            Cell::checked(cell.x.into(), cell.y.into())?;
            next.extend(grid.resolve(cell));
        }
    }
    Pattern::from_cells(next)
}

pub(super) struct Reference {
    pattern: Pattern,
    rule: Rule,
}

impl Reference {
    pub fn new(rule: &Rule) -> Self {
        Self { pattern: Pattern::new(), rule: rule.clone() }
    }
}

impl Engine for Reference {
    fn kind(&self) -> EngineKind {
        EngineKind::Auto
    }

    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        self.pattern = pattern.clone();
        Ok(())
    }

    fn snapshot(&mut self) -> Pattern {
        self.pattern.clone()
    }

    fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        for done in 0..generations {
            if done > 0 && budget.is_spent() {
                return Progress { generations: done, halt: Some(Halt::OutOfTime) };
            }
            match next(&self.pattern, &self.rule) {
                Ok(pattern) => self.pattern = pattern,
                Err(limit) => {
                    return Progress { generations: done, halt: Some(Halt::Limit(limit)) };
                }
            }
        }
        Progress { generations, halt: None }
    }

    fn memory_bytes(&self) -> usize {
        self.pattern.memory_bytes()
    }

    fn cells_examined(&self) -> u128 {
        0
    }

    fn watch_work(&mut self, _: bool) {}

    fn work(&mut self) -> Pattern {
        Pattern::new()
    }
}

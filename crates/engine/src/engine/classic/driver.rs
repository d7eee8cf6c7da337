//! What every classic algorithm needs to be an engine: budgets, limits, growth and snapshots.

use super::{Algorithm, CLEARANCE, CellStore, Changes, RuleBits};
use crate::engine::capabilities::{Build, Feature, needs_only};
use crate::engine::interface::{Engine, Status, View};
use crate::{
    Budget, Cell, EngineKind, Halt, Limit, Options, Pattern, Progress, Rect, Rule, Turnover,
};

/// The work between checks of the budget, and the least that a generation counts as, in cells.
const CELLS_PER_CHECK: u128 = 1 << 14;
const CELLS_PER_GENERATION: u128 = 1 << 9;
const NANOSECONDS_PER_CELL: u64 = 20;

#[derive(Clone, Copy)]
struct Setup {
    kind: EngineKind,
    rule_bits: RuleBits,
    grid: Rect,
    memory_mib: u64,
}

struct State<A: Algorithm> {
    algorithm: A,
    board: A::Store,
    population: u128,
    /// The board as a pattern, if it has been asked for since the last step.
    snapshot: Option<Pattern>,
    /// The generations that can pass before a cell might leave the board, or the coordinates.
    to_board_edge: usize,
    to_coordinate_limit: u64,
}

impl<A: Algorithm> State<A> {
    fn holding(pattern: &Pattern, setup: Setup) -> Result<Self, Limit> {
        let population = pattern.population();
        let mut board = (population <= A::MAX_POPULATION)
            .then(|| A::Store::holding(pattern, setup.grid))
            .flatten()
            .ok_or(Limit::Oversized { engine: setup.kind.name() })?;
        let state = Self {
            algorithm: A::new(&mut board),
            board,
            population,
            snapshot: Some(pattern.clone()),
            to_board_edge: CLEARANCE,
            to_coordinate_limit: 0,
        };
        state.check_size(setup)?;
        Ok(state)
    }

    fn bytes(&self) -> usize {
        self.board.bytes() + self.algorithm.bytes()
    }

    fn snapshot(&mut self) -> Pattern {
        self.snapshot.get_or_insert_with(|| self.board.pattern()).clone()
    }

    fn check_size(&self, setup: Setup) -> Result<(), Limit> {
        if self.population > A::MAX_POPULATION {
            Err(Limit::Oversized { engine: setup.kind.name() })
        } else if self.bytes() as u64 > setup.memory_mib.saturating_mul(1 << 20) {
            Err(Limit::Memory { mib: setup.memory_mib })
        } else {
            Ok(())
        }
    }

    /// Makes sure that one more generation fits, moving to a new board if it has to.
    fn make_room(&mut self, setup: Setup) -> Result<(), Limit> {
        self.check_size(setup)?;
        if self.to_board_edge == 0 {
            if self.board.is_cramped() {
                *self = Self::holding(&self.snapshot(), setup)?;
            }
            self.to_board_edge = CLEARANCE;
        }
        if self.to_coordinate_limit == 0 {
            let furthest = self.snapshot().bounds().map_or(0, |bounds| {
                let (min, max) = (bounds.top_left(), bounds.bottom_right());
                (-min.x).max(-min.y).max(max.x).max(max.y)
            });
            self.to_coordinate_limit = Cell::LIMIT.abs_diff(furthest);
        }
        self.to_coordinate_limit =
            self.to_coordinate_limit.checked_sub(1).ok_or(Limit::Coordinates)?;
        self.to_board_edge -= 1;
        Ok(())
    }
}

/// The engine that runs algorithm `A`.
pub struct Driver<A: Algorithm> {
    setup: Setup,
    state: State<A>,
    examined: u128,
    watching: bool,
    /// A board on which the cells examined in the last step are alive.
    work: Option<A::Store>,
}

impl<A: Algorithm> Driver<A> {
    fn generation(&mut self) -> Result<Changes, Limit> {
        self.state.make_room(self.setup)?;
        let State { algorithm, board, population, snapshot, .. } = &mut self.state;
        let mut examined = 0usize;
        // The step is compiled twice, so the usual copy pays nothing for the overlay.
        let changes = if self.watching {
            let work = self.work.insert(board.blank());
            algorithm.step(board, self.setup.rule_bits, |place| {
                examined += 1;
                work.set_alive(place);
            })
        } else {
            algorithm.step(board, self.setup.rule_bits, |_| examined += 1)
        };
        self.examined += examined as u128;
        *population = *population + changes.births as u128 - changes.deaths as u128;
        *snapshot = None;
        Ok(changes)
    }
}

impl<A: Algorithm> Build for Driver<A> {
    fn runs(rule: &Rule) -> bool {
        needs_only(&[Feature::Walls], rule)
    }

    fn new(rule: &Rule, options: &Options) -> Self {
        let counts = rule.counts().expect("the rule is life-like");
        let setup = Setup {
            kind: options.engine,
            rule_bits: RuleBits(u32::from(counts.survival) << 16 | u32::from(counts.birth)),
            grid: rule.grid().area(),
            memory_mib: options.memory_mib,
        };
        let state = State::holding(&Pattern::new(), Setup { memory_mib: u64::MAX, ..setup });
        let state = state.expect("an empty board fits");
        Self { setup, state, examined: 0, watching: false, work: None }
    }
}

impl<A: Algorithm> Engine for Driver<A> {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        self.state = State::holding(pattern, self.setup)?;
        self.work = None;
        Ok(())
    }

    fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        let mut since_check = 0;
        for done in 0..generations {
            if since_check >= CELLS_PER_CHECK {
                if budget.is_spent() {
                    return Progress { generations: done, halt: Some(Halt::OutOfTime) };
                }
                since_check = 0;
            }
            let before = self.examined;
            if let Err(limit) = self.generation() {
                return Progress { generations: done, halt: Some(Halt::Limit(limit)) };
            }
            since_check += CELLS_PER_GENERATION.max(self.examined - before);
        }
        Progress { generations, halt: None }
    }

    fn step(&mut self, _: Budget) -> Result<Turnover, Halt> {
        self.generation().map(Turnover::from).map_err(Halt::Limit)
    }

    fn view(&mut self) -> &mut dyn View {
        self
    }

    fn status(&self) -> Status {
        Status {
            kind: self.setup.kind,
            memory_bytes: self.state.bytes() + self.work.as_ref().map_or(0, CellStore::bytes),
            cells_examined: self.examined,
            cost: (self.examined as u64).saturating_mul(NANOSECONDS_PER_CELL),
        }
    }

    fn watch_work(&mut self, on: bool) {
        self.watching = on;
        self.work.take_if(|_| !on);
    }
}

impl<A: Algorithm> View for Driver<A> {
    fn snapshot(&mut self) -> Pattern {
        self.state.snapshot()
    }

    fn population(&mut self) -> u128 {
        self.state.population
    }

    fn work(&mut self) -> Pattern {
        self.work.as_ref().map(CellStore::pattern).unwrap_or_default()
    }
}

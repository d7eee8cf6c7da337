//! Where the quick census runs a pattern: on the small board if the rule allows, or else on an engine.

use vivarium_engine::engine::small_board::{Area, Point, STRIDE, SmallBoard};
use vivarium_engine::{Cell, JobContext, Rule, Simulation};

use super::escapes::{EscapedShips, MAX_CELLS};
use crate::run::SMALL;
use crate::state_cell::StateCell;

/// How often the small board's births are counted, and it is searched for spaceships.
const PASSES_PER_SAMPLE: u64 = 8;
/// The generations in an engine's pass.
const ENGINE_STRIDE: u64 = 16;

/// What a pass shows of the board.
pub enum Sample {
    None,
    /// The next pass will change nothing, apart from spaceships that have escaped.
    Asleep,
    /// A number that repeats once the board has settled, wherever its spaceships are.
    Activity(u64),
}

pub enum Board {
    Small(Box<Small>),
    /// The engine is built at the first start.
    Engine(Rule, Option<Box<Simulation>>),
}

pub struct Small {
    board: SmallBoard,
    ships: EscapedShips,
    passes: u64,
    born: Vec<Area>,
    points: Vec<Point>,
}

impl Board {
    pub fn new(rule: &Rule) -> Self {
        let Some(board) = SmallBoard::new(rule) else { return Self::Engine(rule.clone(), None) };
        let (ships, born, points) = Default::default();
        Self::Small(Small { board, ships, passes: 0, born, points }.into())
    }

    /// The generations in a pass. They are even, so a rule that alternates is always in step.
    pub fn stride(&self) -> u64 {
        if let Self::Small(_) = self { STRIDE.into() } else { ENGINE_STRIDE }
    }

    /// The generations from one sample of activity to the next.
    pub fn sample_interval(&self) -> u64 {
        self.stride() * if let Self::Small(_) = self { PASSES_PER_SAMPLE } else { 1 }
    }

    pub fn start(&mut self, cells: impl Iterator<Item = StateCell>) -> Option<()> {
        match self {
            Self::Small(small) => {
                let near = |it: i64| it.clamp(-1 << 20, 1 << 20) as i32;
                small.points.clear();
                small.points.extend(cells.map(|it| [it.cell.x, it.cell.y].map(near)));
                small.ships.clear();
                small.passes = 0;
                small.board.start(&small.points)
            }
            Self::Engine(rule, kept) => {
                let pattern = StateCell::pattern(cells).ok()?;
                match kept {
                    Some(simulation) => simulation.restore(&pattern, rule, 0).ok()?,
                    None => {
                        *kept = Some(Simulation::with_options(&pattern, rule, SMALL).ok()?.into())
                    }
                }
                Some(())
            }
        }
    }

    /// Moves on by a stride, and also gives the work in nanoseconds. It fails at a limit.
    pub async fn pass(&mut self, cx: &JobContext) -> Option<(Sample, u64)> {
        match self {
            Self::Small(small) => small.pass(),
            Self::Engine(_, simulation) => {
                let simulation = simulation.as_mut()?;
                let before = simulation.cost();
                cx.advance(simulation, ENGINE_STRIDE.into()).await.ok()?;
                let sample = match simulation.occupied() {
                    0 => Sample::Asleep,
                    population => Sample::Activity(population as u64),
                };
                Some((sample, simulation.cost().saturating_sub(before)))
            }
        }
    }

    /// Makes `cells` the board's, sorted.
    pub fn list(&mut self, cells: &mut Vec<StateCell>) {
        cells.clear();
        match self {
            Self::Small(small) => {
                let Small { board, ships, points, .. } = &mut **small;
                board.list(points);
                ships.all().iter().for_each(|ship| points.extend(ship.cells()));
                points.sort_unstable_by_key(|&[x, y]| (i64::from(x) << 32) + i64::from(y));
                let [left, top] = SmallBoard::ORIGIN;
                let cell = |&[x, y]: &Point| Cell::new((x - left).into(), (y - top).into());
                cells.extend(points.iter().map(cell).map(StateCell::alive));
            }
            Self::Engine(_, simulation) => {
                simulation.iter().for_each(|it| cells.extend(StateCell::all(&it.pattern())));
                cells.sort_unstable();
            }
        }
    }
}

impl Small {
    fn pass(&mut self) -> Option<(Sample, u64)> {
        let work = self.board.pass()?;
        self.passes += 1;
        self.ships.follow(&mut self.board)?;
        if self.board.is_asleep() {
            let is_clear = self.ships.have_escaped(&self.board);
            return Some((if is_clear { Sample::Asleep } else { Sample::None }, work));
        } else if !self.passes.is_multiple_of(PASSES_PER_SAMPLE) {
            return Some((Sample::None, work));
        }
        self.born.clear();
        let births = self.board.find_births(MAX_CELLS as u32 / 2, &mut self.born);
        self.born.iter().for_each(|&born| self.ships.remove(&mut self.board, born));
        Some((Sample::Activity(births), work))
    }
}

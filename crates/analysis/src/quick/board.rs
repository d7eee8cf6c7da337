//! Where the quick census runs a pattern: on the small board if the rule and its size allow, or else on an engine.

use vivarium_engine::engine::small_board::{Area, Point, STRIDE, SmallBoard};
use vivarium_engine::{Cell, JobContext, Rule, Simulation};

use super::escapes::{EscapedShips, MAX_CELLS};
use crate::run::{SMALL, restored};
use crate::state_cell::StateCell;

/// How often the small board's changes are counted, and it is searched for spaceships.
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

pub struct Board {
    rule: Rule,
    /// If the rule has one.
    small: Option<Box<Small>>,
    /// Built when it is first needed.
    engine: Option<Simulation>,
    /// Whether the pattern is on the engine.
    is_large: bool,
}

struct Small {
    board: SmallBoard,
    ships: EscapedShips,
    passes: u64,
    changed: Vec<Area>,
    points: Vec<Point>,
}

impl Board {
    pub fn new(rule: &Rule) -> Self {
        let small = SmallBoard::new(rule).map(|board| {
            let (ships, changed, points) = Default::default();
            Small { board, ships, passes: 0, changed, points }.into()
        });
        Self { rule: rule.clone(), small, engine: None, is_large: false }
    }

    /// The generations in a pass. They are even, so a rule that alternates is always in step.
    pub fn stride(&self) -> u64 {
        if self.is_large { ENGINE_STRIDE } else { STRIDE.into() }
    }

    /// The generations from one sample of activity to the next.
    pub fn sample_interval(&self) -> u64 {
        self.stride() * if self.is_large { 1 } else { PASSES_PER_SAMPLE }
    }

    pub fn start(&mut self, cells: &[StateCell]) -> Option<()> {
        self.is_large = self.small.as_mut().and_then(|small| small.start(cells)).is_none();
        if self.is_large {
            let pattern = StateCell::pattern(cells.iter().copied()).ok()?;
            self.engine =
                Some(restored(self.engine.take(), (0, &pattern), &self.rule, SMALL).ok()?);
        }
        Some(())
    }

    /// Moves on by a stride, and also gives the work in nanoseconds. It fails at a limit.
    pub async fn pass(&mut self, cx: &JobContext) -> Option<(Sample, u64)> {
        if !self.is_large {
            return self.small.as_mut()?.pass();
        }
        let engine = self.engine.as_mut()?;
        let before = engine.cost();
        cx.advance(engine, ENGINE_STRIDE.into()).await.ok()?;
        let sample = match engine.occupied() {
            0 => Sample::Asleep,
            population => Sample::Activity(population as u64),
        };
        Some((sample, engine.cost().saturating_sub(before)))
    }

    /// It may leave out spaceships that have escaped.
    pub fn population(&self) -> usize {
        match self.small.as_ref().filter(|_| !self.is_large) {
            Some(small) => small.board.population(),
            None => self.engine.as_ref().map_or(0, |it| it.occupied() as usize),
        }
    }

    /// Makes `cells` the board's, sorted.
    pub fn list(&mut self, cells: &mut Vec<StateCell>) {
        cells.clear();
        match self.small.as_mut().filter(|_| !self.is_large) {
            Some(small) => small.list(cells),
            None => {
                self.engine.iter().for_each(|it| cells.extend(StateCell::all(&it.pattern())));
                cells.sort_unstable();
            }
        }
    }
}

impl Small {
    fn start(&mut self, cells: &[StateCell]) -> Option<()> {
        let near = |it: i64| it.clamp(-1 << 20, 1 << 20) as i32;
        self.points.clear();
        self.points.extend(cells.iter().map(|it| [it.cell.x, it.cell.y].map(near)));
        self.ships.clear();
        self.passes = 0;
        self.board.start(&self.points)
    }

    fn list(&mut self, cells: &mut Vec<StateCell>) {
        let Self { board, ships, points, .. } = self;
        points.clear();
        board.used_area().into_iter().for_each(|used| board.cells().collect(used, points));
        ships.all().iter().for_each(|ship| points.extend(ship.cells()));
        points.sort_unstable_by_key(|&[x, y]| (i64::from(x) << 32) + i64::from(y));
        let [left, top] = SmallBoard::ORIGIN;
        let cell = |&[x, y]: &Point| Cell::new((x - left).into(), (y - top).into());
        cells.extend(points.iter().map(cell).map(StateCell::alive));
    }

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
        self.changed.clear();
        let changes = self.board.find_changes(MAX_CELLS as u32, &mut self.changed);
        self.changed.iter().for_each(|&area| self.ships.remove(&mut self.board, area));
        Some((Sample::Activity(changes), work))
    }
}

//! Short, sorted lists of cells.
//!
//! Analysis runs thousands of patterns of a dozen cells each. Building an engine for each would
//! cost more than running it, so objects are lists, stepped through a hash map. That serves
//! two-state rules of range 1. Any other rule has one engine, onto which each list is loaded.

use rustc_hash::{FxHashMap, FxHashSet};
use vivarium_engine::job::JobContext;
use vivarium_engine::pattern::{cells_of, set_bits};
use vivarium_engine::rule::{Binary, CENTRE, Family};
use vivarium_engine::{Budget, Cell, EngineKind, Grid, Options, Pattern, Rect, Rule, Simulation};

use super::spot::StateCell;

/// About a millisecond of stepping.
const CELLS_PER_YIELD: usize = 4096;
/// What a [`Stepper`] takes for a cell, on a typical machine.
pub(super) const NANOSECONDS_PER_CELL: u64 = 200;

/// A rule, and a count of the work done under it.
pub(super) struct Stepper<'a> {
    pub rule: &'a Rule,
    pub cx: &'a JobContext,
    /// The cells handled so far.
    pub spent: u64,
    /// The value of `spent` at which every search fails.
    pub limit: u64,
    last_yield: u64,
    /// The rule, if lists can be stepped without an engine.
    pub plain: Option<&'a Binary>,
    simulation: Option<Simulation>,
}

/// The 3 × 3 window around a cell that has a live cell in it.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub bits: u16,
    /// The label of its live cells, unless they have several.
    pub label: Option<u32>,
}

impl<'a> Stepper<'a> {
    pub fn new(rule: &'a Rule, cx: &'a JobContext) -> Self {
        let plain = rule.as_plain().filter(|_| !rule.grid().is_twisted());
        Self { rule, cx, spent: 0, limit: u64::MAX, last_yield: 0, plain, simulation: None }
    }

    /// Roughly how many times as much as in Life it costs to step an object.
    pub fn slowness(&self) -> u64 {
        if self.plain.is_some() { 1 } else { 8 }
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent >= self.limit
    }

    /// The value of `spent` after this many more cells, or the limit if that comes first.
    pub fn deadline(&self, cells: u64) -> u64 {
        (self.spent + cells).min(self.limit)
    }

    /// Counts work on this many cells, and yields when it is due.
    pub async fn spend(&mut self, cells: usize) {
        self.spent += cells as u64 + 1;
        if self.spent - self.last_yield >= CELLS_PER_YIELD as u64 {
            self.last_yield = self.spent;
            self.cx.yield_now().await;
        }
    }

    /// Every window that holds one of `cells`, which `label` names by their place in the list.
    pub async fn windows(
        &mut self,
        cells: &[StateCell],
        label: impl Fn(usize) -> u32,
    ) -> FxHashMap<Cell, Window> {
        let mut windows = FxHashMap::with_capacity_and_hasher(5 * cells.len(), Default::default());
        for (index, &StateCell { cell, .. }) in cells.iter().enumerate() {
            let label = Some(label(index));
            for (bit, neighbour) in window_cells(cell, self.rule) {
                let window = windows.entry(neighbour).or_insert(Window { bits: 0, label });
                // The neighbour sees this cell from the opposite side.
                window.bits |= 1 << (8 - bit);
                window.label = window.label.filter(|_| window.label == label);
            }
            if index % CELLS_PER_YIELD == CELLS_PER_YIELD - 1 {
                self.spend(CELLS_PER_YIELD).await;
            }
        }
        self.spend(cells.len() % CELLS_PER_YIELD).await;
        windows
    }

    /// The generation after `cells`, which are as they stand `time` generations after the board.
    pub async fn next(&mut self, cells: &[StateCell], time: u64) -> Vec<StateCell> {
        let Some(rule) = self.plain else {
            let before = self.simulation.as_ref().map_or(0, Simulation::cost);
            let next = self.next_on_engine(cells, time).unwrap_or_else(|| {
                self.spent = self.spent.max(self.limit.min(1 << 60));
                Vec::new()
            });
            let cost = self.simulation.as_ref().map_or(0, Simulation::cost).saturating_sub(before);
            self.spend(cells.len() + (cost / NANOSECONDS_PER_CELL) as usize).await;
            return next;
        };
        let windows = self.windows(cells, |_| 0).await.into_iter();
        sorted(
            windows
                .filter(|(_, window)| rule.lives(window.bits))
                .map(|(it, _)| StateCell::alive(it)),
        )
    }

    /// `None` if a limit is in the way, which ends every search.
    fn next_on_engine(&mut self, cells: &[StateCell], time: u64) -> Option<Vec<StateCell>> {
        if self.simulation.is_none() {
            let options = Options { engine: EngineKind::Tiles, threads: 1, memory_mib: 256 };
            self.simulation = Simulation::with_options(&Pattern::new(), self.rule, options).ok();
        }
        let simulation = self.simulation.as_mut()?;
        if self.rule.alternates() && simulation.generation() % 2 != u128::from(time % 2) {
            simulation.set_pattern(&Pattern::new()).and_then(|()| simulation.run(1)).ok()?;
        }
        simulation.set_pattern(&StateCell::pattern(cells.iter().copied()).ok()?).ok()?;
        simulation.skip(1, Budget::unlimited()).halt.is_none().then_some(())?;
        Some(sorted(StateCell::all(&simulation.pattern())))
    }
}

/// The cells that `cell` can affect, itself included.
pub(super) fn cells_in_range(cell: Cell, rule: &Rule) -> impl Iterator<Item = Cell> {
    let (range, grid, neighbourhood) = (i64::from(rule.range()), rule.grid(), rule.neighbourhood());
    let offsets = (-range..=range).flat_map(move |dy| (-range..=range).map(move |dx| (dx, dy)));
    let is_near = move |&(dx, dy): &(i64, i64)| {
        range > 1 || (dx, dy) == (0, 0) || neighbourhood.has((3 * dy + dx + 4) as usize)
    };
    offsets.filter(is_near).filter_map(move |(dx, dy)| offset(cell, dx, dy, grid))
}

/// Whether a shape that is back after `period`, moved by `shift`, goes on in the same way. Under a
/// rule that alternates, it must be at the same point of the rule's cycle.
pub(super) fn is_in_step(rule: &Rule, period: u64, (dx, dy): (i64, i64)) -> bool {
    let has_blocks = matches!(rule.family(), Family::Margolus(_));
    (!rule.alternates() || period.is_multiple_of(2)) && (!has_blocks || (dx | dy) & 1 == 0)
}

/// A cell and its neighbours, each with the number of its bit in the cell's window.
pub(super) fn window_cells(cell: Cell, rule: &Rule) -> impl Iterator<Item = (u32, Cell)> {
    let grid = rule.grid();
    set_bits((rule.neighbourhood().mask() | CENTRE).into()).filter_map(move |bit| {
        let (dx, dy) = (1 - i64::from(bit % 3), 1 - i64::from(bit / 3));
        Some((bit, offset(cell, dx, dy, grid)?))
    })
}

/// The cell of the grid that is this far from `cell`.
pub(super) fn offset(cell: Cell, dx: i64, dy: i64, grid: Grid) -> Option<Cell> {
    let cell = Cell::new(cell.x + dx, cell.y + dy);
    if grid.is_bounded() { grid.resolve(cell) } else { Some(cell) }
}

pub(super) fn sorted<T: Ord>(cells: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort_unstable();
    cells
}

pub(super) fn bounds(cells: impl IntoIterator<Item = StateCell>) -> Option<Rect> {
    cells.into_iter().map(|StateCell { cell, .. }| Rect::new(cell, cell)).reduce(Rect::union)
}

/// The cells that a chain of `links` joins to `seeds`, nearest first. It stops a little past
/// `limit` cells.
pub(super) fn flood<Links: Iterator<Item = Cell>>(
    seeds: impl IntoIterator<Item = Cell>,
    limit: usize,
    links: impl Fn(Cell) -> Links,
) -> Vec<Cell> {
    let mut seen = FxHashSet::default();
    let mut found: Vec<_> = seeds.into_iter().filter(|&cell| seen.insert(cell)).collect();
    let mut visited = 0;
    while visited < found.len() && found.len() <= limit {
        found.extend(links(found[visited]).filter(|&cell| seen.insert(cell)));
        visited += 1;
    }
    found
}

/// The live cells that touch `seed`, directly or through each other.
pub(super) fn island(board: &Pattern, rule: &Rule, seed: Cell, limit: usize) -> Vec<StateCell> {
    let cells = flood([seed], limit, |cell| {
        let near = (0..9).filter(|&place| rule.neighbourhood().has(place as usize));
        let near = near.filter_map(move |at| offset(cell, at % 3 - 1, at / 3 - 1, rule.grid()));
        near.filter(|&cell| board.contains(cell))
    });
    sorted(cells.into_iter().map(|cell| StateCell::on(board, cell)))
}

/// The live cells in `area`, which may reach across a torus's seams.
pub(super) fn live_in(board: &Pattern, area: Rect, grid: Grid) -> impl Iterator<Item = Cell> {
    let laps = move |side: u32| {
        let side = i64::from(side);
        [0, -side, side].into_iter().take(if grid.is_torus() && side > 0 { 3 } else { 1 })
    };
    let shifts = laps(grid.width()).flat_map(move |dx| laps(grid.height()).map(move |dy| (dx, dy)));
    shifts.flat_map(move |(dx, dy)| {
        let shifted = |cell: Cell| (cell.x + dx, cell.y + dy);
        let area = Rect::new(shifted(area.top_left()), shifted(area.bottom_right()));
        let cells = board.leaves(area).flat_map(|(corner, rows)| cells_of(corner, rows));
        cells.filter(move |&cell| area.contains(cell))
    })
}

/// The cells, sorted and in one piece: a torus is cut open where they leave the widest gap.
pub fn unwrapped(cells: impl IntoIterator<Item = StateCell>, grid: Grid) -> Vec<StateCell> {
    let mut cells: Vec<_> = cells.into_iter().collect();
    if grid.is_torus() {
        unwrap_axis(cells.iter_mut().map(|it| &mut it.cell.x).collect(), grid.width().into());
        unwrap_axis(cells.iter_mut().map(|it| &mut it.cell.y).collect(), grid.height().into());
    }
    sorted(cells)
}

fn unwrap_axis(mut values: Vec<&mut i64>, side: i64) {
    values.sort_unstable();
    let count = values.len();
    if side > 0 {
        let gap_before =
            |&at: &usize| (*values[at] - *values[(at + count - 1) % count]).rem_euclid(side);
        // Among equal gaps the last one met wins, and that is the seam.
        let cut = (0..count).rev().max_by_key(gap_before).unwrap_or(0);
        values[..cut].iter_mut().for_each(|value| **value += side);
    }
}

/// How far `before` has moved, if `after` is the same shape no further off than light travels in
/// `generations`. Both are sorted.
pub(super) fn shift_between(
    before: &[StateCell],
    after: &[StateCell],
    generations: u64,
    rule: &Rule,
) -> Option<(i64, i64)> {
    let grid = rule.grid();
    let rigid = |before: &[StateCell], after: &[StateCell]| {
        let gap = |(a, b): (&StateCell, &StateCell)| {
            (a.state == b.state)
                .then_some((b.cell.x.wrapping_sub(a.cell.x), b.cell.y.wrapping_sub(a.cell.y)))
        };
        let mut gaps = before.iter().zip(after).map(gap);
        gaps.next().filter(|&first| gaps.all(|gap| gap == first))?
    };
    if before.len() != after.len() {
        return None;
    }
    let (dx, dy) = if grid.is_torus() {
        let whole = |cells: &[StateCell]| unwrapped(cells.iter().copied(), grid);
        let shortest = grid.resolve(rigid(&whole(before), &whole(after))?.into())?;
        (shortest.x, shortest.y)
    } else {
        rigid(before, after)?
    };
    let is_slow_enough =
        dx.unsigned_abs().max(dy.unsigned_abs()) <= generations * u64::from(rule.range());
    (is_slow_enough && is_in_step(rule, generations, (dx, dy))).then_some((dx, dy))
}

//! The constraints on the cells of a box.

use vivarium_engine::{Cell, Transform};

use super::layout::Layout;
use crate::constraints::{Network, OFF, Variable};
use crate::transitions::window;

/// The rows in which a solution is compared with its other phases and its mirror image.
const COMPARED_ROWS: i64 = 2;

struct Encoding<'a> {
    layout: &'a Layout,
    network: Network,
    /// For each of the layout's cells.
    variables: Vec<Variable>,
    /// The layout's cells, in the order of the search.
    order: Vec<(i64, Cell)>,
}

/// All but the cells that are given.
pub fn encode(layout: &Layout) -> Network {
    let mut order = Vec::from_iter(layout.cells());
    order.sort_by_cached_key(|&(time, cell)| (rank(layout, time, cell), time, cell.x));
    let (network, variables) = (Network::new(layout.transitions), vec![OFF; order.len()]);
    let mut encoding = Encoding { layout, network, variables, order };
    encoding.add_cells();
    encoding.follow_the_rule();
    encoding.require_exact_period();
    let front = Vec::from_iter(front(layout).map(|(time, cell)| encoding.at(time, cell)));
    encoding.require_any(front);
    if layout.is_free {
        encoding.leave_out_images();
    }
    encoding.network
}

/// Cells of lower rank are decided first. The search of a whole box spreads from the cells that must
/// be alive, where it soonest shows that they cannot be. Any other keeps level with the ship's front.
fn rank(layout: &Layout, time: i64, cell: Cell) -> i64 {
    let (&Layout { period, dx, dy, .. }, Cell { x, y }) = (layout, cell);
    if layout.seeds.is_some() && layout.reach.is_none() {
        (layout.distance_from_seeds(cell) * layout.height + y) * layout.width + x
    } else if layout.group.contains(&Transform::Transpose) {
        (x + y) * period + time * (dx + dy)
    } else {
        y * period + time * dy
    }
}

/// Cells of which one is alive in some place or phase of every solution.
///
/// A spaceship can be run on until the next generation would leave the box. An oscillator can start
/// in any phase.
fn front(layout: &Layout) -> impl Iterator<Item = (i64, Cell)> {
    let Layout { dx, dy, .. } = *layout;
    let has_any_phase = layout.is_free && !layout.transitions.alternates();
    let has_either_side = is_transposable(layout);
    layout.cells().filter(move |&(time, Cell { x, y })| match (dx, dy) {
        _ if !has_any_phase => time == 0,
        (0, 0) => time == 0 && (y == 0 || !slides(layout)),
        _ => time == 0 && (y < dy || x < dx && !has_either_side),
    })
}

/// Whether a solution is still one when it is moved up.
fn slides(layout: &Layout) -> bool {
    layout.group.iter().all(|&it| it == Transform::FlipX)
}

/// Whether a solution is still one when its rows become its columns.
fn is_transposable(layout: &Layout) -> bool {
    (layout.width, layout.dx) == (layout.height, layout.dy)
        && layout.transitions.respects(Transform::Transpose)
}

impl Encoding<'_> {
    fn at(&self, time: i64, cell: Cell) -> Variable {
        self.layout.index(time, cell).map_or(OFF, |index| self.variables[index])
    }

    fn add_cells(&mut self) {
        let layout = self.layout;
        for &(time, cell) in &self.order {
            // The same cell one period earlier must not still be dying outside the box.
            let laps = (layout.transitions.dying + time) / layout.period;
            let earlier = Cell::new(cell.x + laps * layout.dx, cell.y + laps * layout.dy);
            let is_near = layout.reach.is_none_or(|it| layout.distance_from_seeds(cell) <= it);
            if self.at(time, cell) == OFF && layout.contains(earlier) && is_near {
                let variable = self.network.cell();
                let images = layout.group.iter().map(|&it| layout.image(it, cell));
                for index in images.chain([cell]).filter_map(|cell| layout.index(time, cell)) {
                    self.variables[index] = variable;
                }
            }
        }
        self.network.shown = self.variables.chunks(layout.area()).map(Vec::from).collect();
    }

    fn follow_the_rule(&mut self) {
        let layout = self.layout;
        let Layout { width, height, period, dx, dy, transitions, .. } = *layout;
        // The constraint on a cell's image would be the same as its own.
        let group = Vec::from_iter(layout.group.iter().filter(|&&it| transitions.respects(it)));
        let key = |cell: Cell| (cell.y, cell.x);
        let is_first =
            |cell: &Cell| group.iter().all(|&&it| key(layout.image(it, *cell)) >= key(*cell));
        let rows =
            (-dy.max(1)..=height).flat_map(|y| (-dx.max(1)..=width).map(move |x| Cell::new(x, y)));
        for cell in rows.filter(is_first) {
            for time in 0..period {
                let around =
                    window().map(|it| self.at(time, Cell::new(cell.x + it.x, cell.y + it.y)));
                let earlier = (1..=transitions.dying).map(|ago| self.at(time - ago, cell));
                let lately = self.network.any(earlier.collect());
                self.network.step(time, around, lately, self.at(time + 1, cell));
            }
        }
    }

    fn require_exact_period(&mut self) {
        let Layout { period, dx, dy, transitions, .. } = *self.layout;
        let is_prime = |number: &i64| (2..*number).all(|it| number % it != 0);
        for laps in (2..=period).filter(is_prime) {
            let is_in_step = !transitions.alternates() || period / laps % 2 == 0;
            if is_in_step && [period, dx, dy].iter().all(|it| it % laps == 0) {
                // A cell that is outside the box at either time is in a pair with one inside it.
                let pair = |&(time, cell): &(i64, Cell)| {
                    let sign = if time == 0 { 1 } else { -1 };
                    let moved = Cell::new(cell.x - sign * dx / laps, cell.y - sign * dy / laps);
                    let other = self.at(time + sign * period / laps, moved);
                    (time == 0 || time == period / laps && other == OFF)
                        .then(|| [self.at(time, cell), other])
                };
                let pairs = distinct(self.order.iter().filter_map(pair));
                self.network.require_difference(&pairs);
            }
        }
    }

    fn require_any(&mut self, cells: Vec<Variable>) {
        let any = self.network.any(cells);
        self.network.require(any, true);
    }

    /// Forbids most of the solutions that are another one moved up, mirrored or in another phase.
    fn leave_out_images(&mut self) {
        let layout = self.layout;
        let Layout { period, dx, dy, transitions, .. } = *layout;
        let top = |rows| layout.cells().filter(move |(_, cell)| cell.y < rows);
        if slides(layout) && (dx > 0 || transitions.alternates()) {
            self.require_any(top(1).map(|(time, cell)| self.at(time, cell)).collect());
        }
        let is_kept = |it: &Transform| matches!(it, Transform::FlipY | Transform::HalfTurn);
        let mirrors =
            dx == 0 && layout.group.iter().all(is_kept) && transitions.respects(Transform::FlipX);
        let flips = &[Transform::Identity, Transform::FlipX][..=usize::from(mirrors)];
        let phases = if (dx, dy) == (0, 0) && !transitions.alternates() { period } else { 1 };
        let mut compared = Vec::from_iter(top(COMPARED_ROWS));
        compared.sort_by_key(|&(time, cell)| (cell.y * period + time * dy, time));
        for (later, &flip) in (0..phases).flat_map(|it| flips.iter().map(move |flip| (it, flip))) {
            let pair = |&(time, cell): &(i64, Cell)| {
                [self.at(time, cell), self.at(time + later, layout.image(flip, cell))]
            };
            let pairs = distinct(compared.iter().map(pair).take(MOST_COMPARED));
            self.network.require_order(&pairs);
        }
    }
}

/// Later cells would seldom decide a comparison.
const MOST_COMPARED: usize = 96;

/// The pairs of two variables, each the first time that it comes.
fn distinct(pairs: impl Iterator<Item = [Variable; 2]>) -> Vec<[Variable; 2]> {
    let mut seen = rustc_hash::FxHashSet::default();
    pairs.filter(|&[a, b]| a != b && seen.insert((a.min(b), a.max(b)))).collect()
}

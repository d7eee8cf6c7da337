//! A box, turned so that the search runs from top to bottom along short rows, and so that a
//! spaceship flies up or to the left. A search starts best at a spaceship's front.

use vivarium_engine::{Cell, Limit, Pattern, Rect, Transform};

use super::problem::{Known, Partial, Problem};
use crate::constraints::{Network, OFF, Variable};
use crate::transitions::Transitions;

#[derive(Clone)]
pub struct Layout {
    pub width: i64,
    pub height: i64,
    pub period: i64,
    /// How far left the pattern moves.
    pub dx: i64,
    /// How far up.
    pub dy: i64,
    /// The symmetry, without the identity.
    pub group: Vec<Transform>,
    pub transitions: Transitions,
    /// Whether no cell is given, so that a solution may be moved or mirrored.
    pub is_free: bool,
    /// The bounds of the cells that must be alive, in any generation.
    pub seeds: Option<Rect>,
    /// If it is set, cells further than this from `seeds` are empty.
    pub reach: Option<i64>,
    turn: Transform,
    /// The sides of the problem's box, of which this may be only the middle.
    whole: [i64; 2],
}

impl Layout {
    /// The middle of the problem's box, with these sides.
    pub fn new(problem: &Problem, transitions: Transitions, sides: [u32; 2]) -> Self {
        let turned = |turn: Transform| {
            let back = turn.inverse();
            let size = back.apply(Cell::new(sides[0].into(), sides[1].into()));
            let way = back.apply(Cell::new(problem.dx.into(), problem.dy.into()));
            let group = problem.symmetry.transforms().iter().map(|&it| turn.then(it).then(back));
            Self {
                width: size.x.abs(),
                height: size.y.abs(),
                period: problem.period.into(),
                dx: -way.x,
                dy: -way.y,
                group: group.collect(),
                transitions,
                is_free: problem.known.is_empty(),
                seeds: None,
                reach: None,
                turn,
                whole: [problem.width.into(), problem.height.into()],
            }
        };
        let all = Transform::ALL.into_iter().map(turned).filter(|it| it.dx >= 0 && it.dy >= 0);
        let best = all.min_by_key(Self::cost).expect("any move can be turned up and left");
        let seeds = problem.known.iter().filter(|it| it.is_alive).map(|it| best.cell_of(it));
        let seeds = seeds.map(|it| Rect::new(it, it)).reduce(Rect::union);
        Self { transitions: transitions.before(best.turn), seeds, ..best }
    }

    /// The smaller boxes that are searched beside the whole, largest first. Together they take a
    /// small part of its time.
    pub fn smaller(&self, problem: &Problem) -> Vec<Self> {
        if !self.is_free {
            let furthest = self.cells().map(|(_, cell)| self.distance_from_seeds(cell)).max();
            let reaches = (1..furthest.unwrap_or_default() - 1).rev();
            return reaches.map(|it| Self { reach: Some(it), ..self.clone() }).collect();
        }
        let Problem { width, height, dx, dy, .. } = *problem;
        let step = if self.group.is_empty() { 1 } else { 2 };
        // A spaceship that flies straight keeps its length.
        let (keeps_width, keeps_height) = (dx != 0 && dy == 0, dy != 0 && dx == 0);
        let transitions = self.transitions.before(self.turn.inverse());
        let sides = (3..=width.min(height).saturating_sub(2 * step)).rev().step_by(step as usize);
        Vec::from_iter(sides.map(|side| {
            let shrunk =
                |whole: u32, keeps| if keeps { whole } else { side + (whole - side) % step };
            Self::new(
                problem,
                transitions,
                [shrunk(width, keeps_width), shrunk(height, keeps_height)],
            )
        }))
    }

    /// In king's moves, or 0 if there are none.
    pub fn distance_from_seeds(&self, Cell { x, y }: Cell) -> i64 {
        self.seeds.map_or(0, |seeds| {
            let (low, high) = (seeds.top_left(), seeds.bottom_right());
            (low.x - x).max(x - high.x).max(low.y - y).max(y - high.y).max(0)
        })
    }

    /// Lower for a turn that is quicker to search.
    fn cost(&self) -> impl Ord + use<> {
        // From the side, each of a spaceship's phases is searched by itself.
        let is_sideways = self.dy == 0 && self.dx > 0;
        let row = self.free_columns() * if is_sideways { 13 } else { 10 };
        (!self.group.contains(&Transform::Transpose), row, self.dx)
    }

    /// The columns that are not the mirror image of others.
    pub fn free_columns(&self) -> i64 {
        if self.group.contains(&Transform::FlipX) { (self.width + 1) / 2 } else { self.width }
    }

    pub fn area(&self) -> usize {
        (self.width * self.height) as usize
    }

    /// Each generation's cells, row by row. A tree gives its cells in this order.
    pub fn cells(&self) -> impl Iterator<Item = (i64, Cell)> + use<> {
        let (width, area) = (self.width, self.area() as i64);
        (0..self.period * area).map(move |it| (it / area, Cell::new(it % width, it % area / width)))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    /// The place among `cells` of a cell at any time, past or future, unless it is outside the box.
    pub fn index(&self, time: i64, cell: Cell) -> Option<usize> {
        let (laps, time) = (time.div_euclid(self.period), time.rem_euclid(self.period));
        let cell = Cell::new(cell.x + laps * self.dx, cell.y + laps * self.dy);
        self.contains(cell).then(|| ((time * self.height + cell.y) * self.width + cell.x) as usize)
    }

    /// Where a turn or flip of the box takes a cell.
    pub fn image(&self, transform: Transform, cell: Cell) -> Cell {
        let sides = [self.width, self.height];
        about_middles(transform, cell, sides, sides)
    }

    pub fn to_box(&self, cell: Cell) -> Cell {
        about_middles(self.turn, cell, [self.width, self.height], self.whole)
    }

    fn cell_of(&self, known: &Known) -> Cell {
        let cell = Cell::new(known.x.into(), known.y.into());
        about_middles(self.turn.inverse(), cell, self.whole, [self.width, self.height])
    }

    /// The values of variables that a given cell amounts to. An empty cell is not dying either.
    pub fn meaning(
        &self,
        known: &Known,
        network: &Network,
    ) -> impl Iterator<Item = (Variable, bool)> {
        let (time, cell, is_alive) =
            (i64::from(known.generation), self.cell_of(known), known.is_alive);
        let first = if is_alive { time } else { time - self.transitions.dying };
        (first..=time).map(move |time| {
            let at = |index: usize| network.shown[index / self.area()][index % self.area()];
            (self.index(time, cell).map_or(OFF, at), is_alive)
        })
    }

    /// Generation 0 of a solution, in the problem's box.
    pub fn pattern(&self, cells: &[Option<bool>]) -> Result<Pattern, Limit> {
        Pattern::from_states(self.cells().take(self.area()).filter_map(|(_, cell)| {
            let was_alive =
                |ago: &i64| self.index(-ago, cell).is_some_and(|it| cells[it] == Some(true));
            let ago = (0..=self.transitions.dying).find(was_alive)?;
            Some((self.to_box(cell), ago as u8 + 1))
        }))
    }

    pub fn partial(&self, depth: usize, cells: &[Option<bool>]) -> Partial {
        let [width, height] = self.whole;
        let mut generations =
            vec![vec![Some(false); (width * height) as usize]; self.period as usize];
        for ((time, cell), &value) in self.cells().zip(cells) {
            let Cell { x, y } = self.to_box(cell);
            generations[time as usize][(y * width + x) as usize] = value;
        }
        Partial { depth, generations }
    }
}

/// Turns a cell about the middle of one box, and puts that in the middle of another.
fn about_middles(transform: Transform, cell: Cell, from: [i64; 2], to: [i64; 2]) -> Cell {
    let doubled = transform.apply(Cell::new(2 * cell.x + 1 - from[0], 2 * cell.y + 1 - from[1]));
    Cell::new((doubled.x + to[0] - 1) >> 1, (doubled.y + to[1] - 1) >> 1)
}

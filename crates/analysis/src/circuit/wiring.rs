//! Laying a wire between two places in WireWorld.

use std::collections::VecDeque;
use std::sync::Arc;

use vivarium_engine::parts::{Design, Part, Signal};
use vivarium_engine::{Cell, Pattern, Rect};

use super::board::Circuit;
use super::error::CircuitError;
use super::legs::End;
use super::measure::centred;
use super::medium::{STEPS, WIRE, distance, moved, neighbours};

/// A wire may go this far outside the box round its two ends.
const DETOUR: u64 = 96;
/// The most ways round that are tried for a wire of a given length.
const MOST_WAYPOINTS: usize = 24;
/// A wire is lengthened by bends. Each replaces so many steps, and adds at most so many cells.
const BEND_SPAN: usize = 4;
const BENDS: [usize; 5] = [24, 12, 6, 2, 1];
/// The most cells in a wire.
const LONGEST: i64 = 2_000;

/// A new wire.
#[derive(Clone, Debug)]
pub struct Wiring {
    /// Its cells.
    pub wire: Part,
    /// The wire that led to the same input, which it replaces.
    pub replaces: Option<Part>,
    /// By how many generations even the shortest wire is later than the part's other input.
    pub late: Option<i64>,
}

impl Circuit {
    /// A wire between the ports, wires or empty cells that are within `slack` of two cells. It takes
    /// `delay` generations, or else as long as it must to be in step with the part's other input.
    pub fn lay_wire(
        &self,
        (from, to): (Cell, Cell),
        slack: u64,
        delay: Option<i64>,
    ) -> Result<Wiring, CircuitError> {
        let inputs = || {
            self.parts.iter().enumerate().flat_map(|(part, it)| {
                it.inputs().enumerate().map(move |(input, port)| (port, (part, input)))
            })
        };
        let outputs = || self.parts.iter().flat_map(Part::outputs).map(|port| (port, ()));
        let (from, to) = (self.port_meant(from, false), self.port_meant(to, true));
        let is_backwards =
            nearest(inputs(), to, slack).is_none() && nearest(inputs(), from, slack).is_some();
        let (from, to) = if is_backwards { (to, from) } else { (from, to) };
        let (output, input) = (nearest(outputs(), from, slack), nearest(inputs(), to, slack));
        // A wire that is nearer than any output is to be forked.
        let passing = self.wire().cropped(Rect::new(from, from).grown(slack));
        let output = output.filter(|(port, ())| {
            passing.cells().all(|it| distance(it, from) >= distance(port.cell(), from))
        });

        let mut circuit = self.clone();
        let is_old = |it: &Part| {
            it.design.is_wire() && input.is_some_and(|(port, _)| it.covers(&port.later(-1).cells()))
        };
        let replaces = self.parts.iter().find(|it| is_old(it)).cloned();
        let index = self.parts.iter().position(is_old);
        circuit.parts.retain(|it| !is_old(it));
        let input = input.map(|(port, (part, input))| {
            (port, part - usize::from(index.is_some_and(|it| it < part)), input)
        });

        let mut grid = Grid::new(&circuit, Rect::new(from, to))?;
        let starts = grid.ends(&circuit, output.map(|it| it.0.later(1).cell()), from, slack);
        let goals = grid.ends(&circuit, input.map(|it| it.0.later(-1).cell()), to, slack);
        grid.keep_ports_free(&circuit, &[&starts[..], &goals].concat());
        let mut path = grid.path(&starts, &goals).ok_or(CircuitError::NoRoom)?;

        let (mut late, shortest) = (None, path.len() as i64);
        let length = match (delay, input) {
            (Some(delay), _) if delay <= shortest => {
                return Err(CircuitError::TooShort { least: shortest + 1 });
            }
            (Some(delay), _) => delay - 1,
            (None, Some((_, part, input))) => {
                circuit.parts.push(wire(&path)?);
                let wait = circuit.wait(part, input).unwrap_or(0);
                late = (wait < 0).then_some(-wait);
                shortest + wait.max(0)
            }
            (None, None) => shortest,
        };
        if length > LONGEST {
            return Err(CircuitError::NoRoom);
        } else if length > shortest {
            path = grid.lengthened(path, length as usize).ok_or(CircuitError::NoRoom)?;
        }
        Ok(Wiring { wire: wire(&path)?, replaces, late })
    }

    /// No wire can end in a part or outside the area, so a `cell` there stands for the nearest port.
    fn port_meant(&self, cell: Cell, prefers_input: bool) -> Cell {
        let is_outside = self.area.is_some_and(|area| !area.contains(cell));
        let apart = |part: &&Part| distance(part.bounds().centre(), cell);
        let is_meant =
            |it: &&Part| !it.design.is_wire() && (is_outside || it.bounds().contains(cell));
        let Some(part) = self.parts.iter().filter(is_meant).min_by_key(apart) else { return cell };
        let inputs = part.inputs().map(|it| (!prefers_input, it.cell()));
        let ports = inputs.chain(part.outputs().map(|it| (prefers_input, it.cell())));
        let way = |it: Cell| it.x.abs_diff(cell.x) + it.y.abs_diff(cell.y);
        ports.min_by_key(|&(is_other, it)| (way(it) > 1, is_other, way(it))).map_or(cell, |it| it.1)
    }

    /// How much later the signal should come to this input. Unless it comes from the part itself,
    /// one that has just missed a beat does not wait for the next.
    fn wait(&self, part: usize, input: usize) -> Option<i64> {
        let prediction = self.predict();
        let leg = prediction
            .legs
            .iter()
            .find(|leg| leg.end == End::Input(part, input) && leg.start.is_some())?;
        let timing = self.timing(&prediction, leg, part, input);
        let Some(wait) = timing.from(leg.duration).next().map(|it| it - leg.duration) else {
            return Some(timing.delay - leg.duration);
        };
        let is_feedback = leg.from.is_some_and(|from| prediction.leads(part, from));
        let is_late = timing.delay < leg.duration && 2 * wait > timing.step;
        let has_missed = Some(timing.step) == self.beat && is_late && !is_feedback;
        Some(if has_missed && self.parts[part].design.case(0).is_none() {
            wait - timing.step
        } else {
            wait
        })
    }
}

fn nearest<T>(
    ports: impl Iterator<Item = (Signal, T)>,
    cell: Cell,
    slack: u64,
) -> Option<(Signal, T)> {
    let near = ports.filter(|it| distance(it.0.cell(), cell) <= slack + 1);
    near.min_by_key(|it| it.0.cell().x.abs_diff(cell.x) + it.0.cell().y.abs_diff(cell.y))
}

fn wire(path: &[Cell]) -> Result<Part, CircuitError> {
    let (at, cells) =
        centred(&Pattern::from_states(path.iter().map(|&it| (it, WIRE))).unwrap_or_default())?;
    Ok(Part { at, ..Part::new(Arc::new(Design { cells, ..Design::default() })) })
}

/// The cells in which a wire can lie without touching anything.
#[derive(Clone)]
struct Grid {
    area: Rect,
    is_free: Vec<bool>,
    taken: Pattern,
}

const FAR: u32 = u32::MAX / 2;

impl Grid {
    fn new(circuit: &Circuit, ends: Rect) -> Result<Self, CircuitError> {
        centred(&Pattern::from_cells([ends.top_left(), ends.bottom_right()]).unwrap_or_default())?;
        let area = ends
            .grown(DETOUR)
            .intersection(circuit.area.unwrap_or(Rect::EVERYWHERE))
            .ok_or(CircuitError::NoRoom)?;
        let near =
            circuit.parts.iter().filter(|it| it.bounds().intersection(area.grown(1)).is_some());
        let taken =
            near.fold(circuit.loose.cropped(area.grown(1)), |all, it| all.union(&it.envelope()));
        let mut grid =
            Self { area, is_free: vec![true; area.area() as usize], taken: taken.clone() };
        taken.cells().for_each(|cell| grid.block(cell));
        Ok(grid)
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let corner = self.area.top_left();
        self.area
            .contains(cell)
            .then(|| ((cell.y - corner.y) * self.area.width() as i64 + cell.x - corner.x) as usize)
    }

    fn block(&mut self, cell: Cell) {
        for cell in neighbours(cell).chain([cell]) {
            if let Some(index) = self.index(cell) {
                self.is_free[index] = false;
            }
        }
    }

    /// Leaves room for a wire at each port, but for those at the new wire's `ends`.
    fn keep_ports_free(&mut self, circuit: &Circuit, ends: &[Cell]) {
        for part in circuit.parts.iter() {
            let ports = part.inputs().map(|it| (it, -1)).chain(part.outputs().map(|it| (it, 1)));
            for (port, sense) in ports {
                let [first, second] = [1, 2].map(|it| port.later(it * sense).cell());
                let is_own = |end: &Cell| distance(*end, first) <= 1;
                if !ends.iter().any(is_own) && !self.taken.contains(first) {
                    [first, second].into_iter().for_each(|cell| self.block(cell));
                }
            }
        }
    }

    /// Where a wire can end: at a port's cell if that is empty, or else beside the wire near `cell`,
    /// or else on `cell`.
    fn ends(&self, circuit: &Circuit, port: Option<Cell>, cell: Cell, slack: u64) -> Vec<Cell> {
        if let Some(port) = port.filter(|&it| !self.taken.contains(it)) {
            return vec![port];
        }
        let wire = circuit.wire();
        let near = wire.cropped(Rect::new(cell, cell).grown(slack));
        let Some(joint) = port.or_else(|| {
            near.cells().min_by_key(|it| it.x.abs_diff(cell.x) + it.y.abs_diff(cell.y))
        }) else {
            return vec![cell];
        };
        let along =
            vivarium_engine::flood([joint], 8, |it| neighbours(it).filter(|&it| wire.contains(it)));
        let fits = |&(cell, joint): &(Cell, Cell)| {
            let mut touched = neighbours(cell).filter(|&it| self.taken.contains(it));
            !self.taken.contains(cell)
                && touched.all(|it| wire.contains(it) && distance(it, joint) <= 1)
        };
        let beside = along
            .iter()
            .flat_map(|&joint| STEPS[..4].iter().map(move |&step| (moved(joint, step), joint)));
        beside.filter(fits).map(|it| it.0).collect()
    }

    /// The number of cells in the shortest wire from each free cell to one of `ends`. It stops once it
    /// comes to one of the cells `until`.
    fn lengths(&self, ends: &[Cell], until: &[Cell]) -> Vec<u32> {
        let mut lengths = vec![FAR; self.is_free.len()];
        let mut queue = VecDeque::from_iter(ends.iter().map(|&cell| (cell, 1)));
        ends.iter().filter_map(|&it| self.index(it)).for_each(|index| lengths[index] = 1);
        while let Some((cell, length)) = queue.pop_front() {
            if until.iter().any(|&it| distance(it, cell) <= 1) {
                break;
            }
            for cell in neighbours(cell) {
                if let Some(index) =
                    self.index(cell).filter(|&it| self.is_free[it] && lengths[it] == FAR)
                {
                    lengths[index] = length + 1;
                    queue.push_back((cell, length + 1));
                }
            }
        }
        lengths
    }

    /// The shortest wire, which goes straight on where it can.
    fn path(&self, starts: &[Cell], goals: &[Cell]) -> Option<Vec<Cell>> {
        let lengths = self.lengths(goals, starts);
        let length = |cell: Cell| self.index(cell).map_or(FAR, |index| lengths[index]);
        let rest = |start: Cell| {
            if goals.contains(&start) {
                0
            } else {
                neighbours(start).map(length).min().unwrap_or(FAR)
            }
        };
        let starts =
            starts.iter().copied().filter(|&it| self.area.contains(it) && !self.taken.contains(it));
        let start = starts.min_by_key(|&it| rest(it)).filter(|&it| rest(it) < FAR)?;
        let (mut path, mut step) = (vec![start], STEPS[0]);
        for left in (1..=rest(start)).rev() {
            let last = path[path.len() - 1];
            let toward = ((goals[0].x - last.x).signum(), (goals[0].y - last.y).signum());
            let steps = [toward, step].into_iter().chain(STEPS);
            step = steps.into_iter().find(|&it| length(moved(last, it)) == left)?;
            path.push(moved(last, step));
        }
        Some(path)
    }

    /// `path` with bends that make it `length` cells long. They begin at its far end, where no
    /// other wire will fork from it.
    fn lengthened(&self, mut path: Vec<Cell>, length: usize) -> Option<Vec<Cell>> {
        for most in BENDS {
            let mut end = path.len() - 1;
            while end > 0 && path.len() < length {
                let start = end.saturating_sub(BEND_SPAN);
                let more = most.min(length - path.len());
                match self.bend(&path, start, end, more) {
                    Some(bend) => {
                        path.splice(start..=end, bend);
                        end = if start > 0 { start } else { path.len() - 1 };
                    }
                    None => end -= 1,
                }
            }
        }
        (path.len() == length).then_some(path)
    }

    /// What can replace `path` from the index `start` to `end`, and has `more` cells.
    fn bend(&self, path: &[Cell], start: usize, end: usize, more: usize) -> Option<Vec<Cell>> {
        let reach = (more + BEND_SPAN) as u64 / 2;
        let area = Rect::new(path[start], path[end]).grown(reach).intersection(self.area)?;
        let (corner, far) = (area.top_left(), area.bottom_right());
        let cells =
            (corner.y..=far.y).flat_map(|y| (corner.x..=far.x).map(move |x| Cell::new(x, y)));
        let is_free = cells.map(|cell| self.index(cell).is_some_and(|it| self.is_free[it]));
        let mut grid = Self { area, is_free: is_free.collect(), taken: self.taken.clone() };
        path[..start].iter().chain(&path[end + 1..]).for_each(|&cell| grid.block(cell));
        let mut bend = grid.path_of_length(path[start], path[end], end - start + 1 + more)?;
        if bend[0] != path[start] {
            bend.reverse();
        }
        Some(bend)
    }

    /// A wire of so many cells, by way of one cell off the shortest. It may start at either end.
    fn path_of_length(&self, start: Cell, goal: Cell, length: usize) -> Option<Vec<Cell>> {
        let (out, back) = (self.lengths(&[start], &[]), self.lengths(&[goal], &[]));
        let through =
            |cell: &Cell| self.index(*cell).map_or(0, |it| (out[it] + back[it] - 1) as usize);
        let cells = Pattern::filled(self.area);
        let mut waypoints = Vec::from_iter(
            cells.cells().filter(|it| (length.saturating_sub(3)..=length).contains(&through(it))),
        );
        let middle = Cell::new(start.x.midpoint(goal.x), start.y.midpoint(goal.y));
        let apart = |it: &Cell| it.x.abs_diff(middle.x).pow(2) + it.y.abs_diff(middle.y).pow(2);
        waypoints.sort_by_cached_key(|it| (length - through(it), apart(it)));
        let waypoints = waypoints.iter().step_by(waypoints.len() / MOST_WAYPOINTS + 1);
        waypoints.flat_map(|&it| [(it, start, goal), (it, goal, start)]).find_map(
            |(waypoint, first, last)| {
                let (mut path, mut grid) = (self.path(&[first], &[waypoint])?, self.clone());
                path.pop();
                path.iter().for_each(|&cell| grid.block(cell));
                let is_clear = path.iter().all(|&it| distance(it, last) > 1);
                path.extend(grid.path(&[waypoint], &[last])?);
                (is_clear && path.len() == length).then_some(path)
            },
        )
    }
}

//! Solving a network one cell at a time.
//!
//! Each constraint keeps its state as one number. Setting a variable changes ten or so of those,
//! and a table says what each then forces. Of the next few unknown cells, the search branches on the
//! one that forces most either way, which leaves a third of the work that a fixed order does.

use super::network::{Network, OFF, ON, Variable};
use super::tables::{CONFLICT, FORCED, NOTHING, Tables};
use crate::FindError;
use crate::tree::Tree;

/// Variables and constraints are numbered by a `u16`, so arrays of this length need no check.
const SLOTS: usize = 1 << 16;
const UNKNOWN: u8 = 2;
/// A cell is in its own window, in those of eight neighbours, and is the result of one more.
const USUAL_USES: usize = 10;
/// How many unknown cells compete to be the next.
const CANDIDATES: usize = 16;

/// A constraint that a variable is in, and the weight of its digit there. By default it is the
/// constraint 0, which says nothing.
#[derive(Clone, Copy, Default)]
struct Use {
    constraint: u16,
    weight: u16,
}

#[derive(Clone, Default)]
struct Uses {
    usual: [Use; USUAL_USES],
    more: Vec<Use>,
}

/// An open node.
#[derive(Clone, Copy)]
struct Choice {
    variable: u16,
    /// The length of the trail, and the first unknown cell.
    place: (usize, usize),
}

/// The tree in which each node has a cell off, and then on.
pub struct CellTree {
    tables: Tables,
    uses: Vec<Uses>,
    /// The variables of each constraint.
    scopes: Vec<[u16; 11]>,
    states: Box<[u32; SLOTS]>,
    values: Box<[u8; SLOTS]>,
    /// The variables that are set, in order.
    trail: Vec<u16>,
    /// The constraints that force something.
    queue: Vec<u16>,
    choices: Vec<Choice>,
    /// The length of the trail at the root, unless that is a dead end.
    root: Option<usize>,
    /// No cell before this is unknown.
    first_unknown: usize,
    cells_end: usize,
    shown: Vec<Vec<Variable>>,
    signs_of_life: Vec<Variable>,
    bound: Option<Bound>,
}

/// Counts the live cells of each generation.
struct Bound {
    population: u32,
    /// For each variable, the generations that show it, once for each place.
    generations: Vec<Vec<u8>>,
    counts: Vec<u32>,
    /// How much of the trail is in `counts`.
    counted: usize,
}

fn slots<T: Clone>(value: T) -> Box<[T; SLOTS]> {
    vec![value; SLOTS].try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}

impl CellTree {
    pub fn new(network: &Network) -> Result<Self, FindError> {
        if network.constraints.len().max(network.variables as usize) >= SLOTS - 1 {
            return Err(FindError::Crowded);
        }
        let tables = Tables::new(&network.relations);
        let mut uses = vec![Uses::default(); network.variables as usize];
        let (mut states, mut scopes) = (slots(0), vec![[0; 11]]);
        for (constraint, it) in (1..).zip(&network.constraints) {
            states[usize::from(constraint)] = tables.unknown[it.relation];
            scopes.push(std::array::from_fn(|at| it.variables.get(at).map_or(0, |&it| it as u16)));
            for (place, &variable) in (0..).zip(&it.variables) {
                let Uses { usual, more } = &mut uses[variable as usize];
                let new = Use { constraint, weight: 3u16.pow(place) };
                match usual.iter_mut().find(|it| it.weight == 0) {
                    Some(free) => *free = new,
                    None => more.push(new),
                }
            }
        }
        let all_uses = uses.iter().map(|it| USUAL_USES + it.more.len()).sum::<usize>();
        let mut tree = Self {
            queue: Vec::from_iter((0..scopes.len() + all_uses).map(|it| it as u16)),
            tables,
            uses,
            scopes,
            states,
            values: slots(UNKNOWN),
            trail: Vec::new(),
            choices: Vec::new(),
            root: None,
            first_unknown: 0,
            cells_end: network.cells_end as usize,
            shown: network.shown.clone(),
            signs_of_life: network.signs_of_life.clone(),
            bound: None,
        };
        (tree.values[OFF as usize], tree.values[ON as usize]) = (0, 1);
        tree.root = tree.propagate(tree.scopes.len()).then_some(tree.trail.len());
        Ok(tree)
    }

    /// Runs `work` on the part of the tree in which these variables have these values. If they
    /// contradict each other, it gives the index of the first that cannot be set.
    pub fn assuming<T>(
        &mut self,
        values: impl IntoIterator<Item = (Variable, bool)>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, usize> {
        let (root, is_alive) = (self.root, self.restart());
        let fails = |(variable, is_on): (Variable, bool)| match self.values[variable as usize] {
            _ if !is_alive => false,
            UNKNOWN => !self.decide(variable as u16, is_on.into()),
            value => value != u8::from(is_on),
        };
        let result = values.into_iter().position(fails).map_or(Ok(()), Err).map(|()| {
            self.root = root.map(|_| self.trail.len());
            work(self)
        });
        self.root = root;
        result
    }

    fn decide(&mut self, variable: u16, value: u8) -> bool {
        self.set(variable, value, 0).is_some_and(|queued| self.propagate(queued))
    }

    /// Adds to a queue of this length, and gives its new length unless there is a conflict.
    #[inline(always)]
    fn set(&mut self, variable: u16, value: u8, mut queued: usize) -> Option<usize> {
        self.values[usize::from(variable)] = value;
        self.trail.push(variable);
        let (states, queue, table) =
            (&mut *self.states, &mut self.queue[..], &self.tables.consequences[..]);
        let mut all = NOTHING;
        let mut update = |&Use { constraint, weight }: &Use| {
            let state = &mut states[usize::from(constraint)];
            *state -= u32::from(weight) << (1 - value);
            let consequence = table[*state as usize];
            // A branch here would often be mispredicted.
            queue[queued] = constraint;
            queued += usize::from(consequence != NOTHING);
            all |= consequence;
        };
        let Uses { usual, more } = &self.uses[usize::from(variable)];
        usual.iter().for_each(&mut update);
        more.iter().for_each(update);
        (all < CONFLICT).then_some(queued)
    }

    /// Sets all that the queue forces, and says whether there is no conflict.
    fn propagate(&mut self, mut queued: usize) -> bool {
        let mut next = 0;
        while next < queued {
            let constraint = usize::from(self.queue[next]);
            next += 1;
            let forced = match self.tables.consequences[self.states[constraint] as usize] {
                NOTHING => continue,
                CONFLICT => return false,
                consequence => consequence & !FORCED,
            };
            let variable = self.scopes[constraint][usize::from(forced >> 1)];
            let Some(longer) = self.set(variable, forced & 1, queued) else { return false };
            queued = longer;
        }
        true
    }

    /// Unsets variables until the trail has this length.
    fn undo(&mut self, length: usize) {
        if let Some(bound) = self.bound.as_mut().filter(|it| it.counted > length) {
            bound.add(&self.trail[length..bound.counted], &self.values, -1);
            bound.counted = length;
        }
        let states = &mut *self.states;
        for variable in self.trail.drain(length..).map(usize::from) {
            let value = std::mem::replace(&mut self.values[variable], UNKNOWN);
            let mut update = |&Use { constraint, weight }: &Use| {
                states[usize::from(constraint)] += u32::from(weight) << (1 - value);
            };
            let Uses { usual, more } = &self.uses[variable];
            usual.iter().for_each(&mut update);
            more.iter().for_each(update);
        }
    }

    fn is_within_bound(&mut self) -> bool {
        self.bound.as_mut().is_none_or(|bound| {
            bound.add(&self.trail[bound.counted..], &self.values, 1);
            bound.counted = self.trail.len();
            bound.counts.iter().any(|&count| count < bound.population)
        })
    }

    /// The cell to branch on.
    fn choose(&self) -> u16 {
        let (mut candidates, mut count) = ([0; CANDIDATES], 0);
        for variable in self.first_unknown..self.cells_end {
            let Some(slot) = candidates.get_mut(count) else { break };
            *slot = variable as u16;
            count += usize::from(self.values[usize::from(*slot)] == UNKNOWN);
        }
        let tightness = &self.tables.tightness[..];
        let merit = |(rank, &variable): (usize, &u16)| {
            let (mut if_off, mut if_on) = (24, 24);
            for &Use { constraint, weight } in &self.uses[usize::from(variable)].usual {
                let (state, weight) = (self.states[usize::from(constraint)], u32::from(weight));
                if_on += u64::from(tightness[(state - weight) as usize]);
                if_off += u64::from(tightness[(state - 2 * weight) as usize]);
            }
            (if_off * if_on * (2 * CANDIDATES - rank) as u64) << 16 | u64::from(variable)
        };
        candidates[..count].iter().enumerate().map(merit).max().unwrap_or_default() as u16
    }
}

impl Bound {
    fn add(&mut self, variables: &[u16], values: &[u8; SLOTS], change: i32) {
        let alive = variables.iter().map(|&it| usize::from(it)).filter(|&it| values[it] == 1);
        for &generation in alive.flat_map(|variable| &self.generations[variable]) {
            let count = &mut self.counts[usize::from(generation)];
            *count = count.wrapping_add_signed(change);
        }
    }
}

impl Tree for CellTree {
    fn restart(&mut self) -> bool {
        self.choices.clear();
        self.first_unknown = 0;
        self.root.inspect(|&root| self.undo(root)).is_some() && self.is_within_bound()
    }

    fn open(&mut self) -> Option<u16> {
        let cells = &self.values[self.first_unknown..self.cells_end];
        self.first_unknown += cells.iter().position(|&value| value == UNKNOWN)?;
        let place = (self.trail.len(), self.first_unknown);
        self.choices.push(Choice { variable: self.choose(), place });
        Some(2)
    }

    fn enter(&mut self, branch: u16) -> bool {
        let Choice { variable, place } = *self.choices.last().expect("a node is open");
        self.undo(place.0);
        self.first_unknown = place.1;
        self.decide(variable, branch as u8) && self.is_within_bound()
    }

    fn close(&mut self) {
        self.choices.pop();
    }

    fn bound(&mut self, population: u32) {
        let bound = self.bound.get_or_insert_with(|| {
            let mut generations = vec![Vec::new(); self.uses.len()];
            for (generation, cells) in (0..).zip(&self.shown) {
                cells.iter().for_each(|&it| generations[it as usize].push(generation));
            }
            let mut counts = vec![0; self.shown.len()];
            generations[ON as usize].iter().for_each(|&it| counts[usize::from(it)] += 1);
            Bound { population, generations, counts, counted: 0 }
        });
        bound.population = population;
    }

    fn depth(&self) -> usize {
        let is_promising = self.signs_of_life.iter().all(|&it| self.values[it as usize] == 1);
        if is_promising { self.first_unknown } else { 0 }
    }

    fn cells(&self) -> Vec<Option<bool>> {
        let values = self.shown.iter().flatten().map(|&it| self.values[it as usize]);
        Vec::from_iter(values.map(|value| (value != UNKNOWN).then_some(value == 1)))
    }
}

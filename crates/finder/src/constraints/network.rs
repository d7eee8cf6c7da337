//! Variables, and constraints that each list the values that a few of them may have together.

use rustc_hash::FxHashMap;

use crate::transitions::Transitions;

/// The most unknown cells in a question, over all generations.
pub const MOST_CELLS: u32 = 16_384;

/// A cell in one generation, or a fact about some cells.
pub type Variable = u32;
/// The constant for a dead cell.
pub const OFF: Variable = 0;
/// The constant for a live cell.
pub const ON: Variable = 1;

/// What a constraint says of its inputs. The first of them is the result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gate {
    /// A cell's next state; whether it was alive too lately to be born; and its window.
    Step { parity: i64 },
    /// Whether any other input is on.
    Any,
    /// Whether the second input is on, or one of the pairs after it differs.
    Differs,
    /// Whether the second input is on, and each of the pairs after it is equal. If the second is
    /// on, the first pair that differs must start with a live cell.
    InOrder,
}

/// The values that a constraint's variables may have.
pub struct Relation {
    /// Bit n of an index is the value of variable n.
    pub allows: Vec<bool>,
    /// Whether it is the rule, and not a further condition.
    pub is_rule: bool,
}

impl Relation {
    pub fn arity(&self) -> u32 {
        self.allows.len().ilog2()
    }
}

pub struct Constraint {
    pub relation: usize,
    /// No two are the same, and none is a constant.
    pub variables: Vec<Variable>,
}

/// A question. Its cells are the first variables, and decide all the others.
pub struct Network {
    transitions: Transitions,
    /// The number of variables, with the two constants.
    pub variables: u32,
    /// Where the cells end among the variables.
    pub cells_end: Variable,
    /// The cells of each generation that a solution shows.
    pub shown: Vec<Vec<Variable>>,
    /// A partial result is worth showing once all of these are on.
    pub signs_of_life: Vec<Variable>,
    pub relations: Vec<Relation>,
    pub constraints: Vec<Constraint>,
    /// The relation for a gate whose inputs are these constants, or these of its variables plus 2.
    known: FxHashMap<(Gate, [u8; 11], usize), Option<usize>>,
}

impl Network {
    pub fn new(transitions: Transitions) -> Self {
        let (shown, signs_of_life, relations, constraints, known) = Default::default();
        let (variables, cells_end) = (2, 2);
        Self {
            transitions,
            variables,
            cells_end,
            shown,
            signs_of_life,
            relations,
            constraints,
            known,
        }
    }

    /// Adds a cell. Backtracking decides cells in about the order in which they were added.
    pub fn cell(&mut self) -> Variable {
        self.cells_end += 1;
        self.variable()
    }

    fn variable(&mut self) -> Variable {
        self.variables += 1;
        self.variables - 1
    }

    /// Requires the rule to turn the centre of a `window` into `next`.
    pub fn step(
        &mut self,
        generation: i64,
        window: [Variable; 9],
        lately: Variable,
        next: Variable,
    ) {
        let mut inputs = [next; 11];
        inputs[1] = lately;
        inputs[2..].copy_from_slice(&window);
        let parity = if self.transitions.alternates() { generation % 2 } else { 0 };
        self.add(Gate::Step { parity }, &inputs);
    }

    pub fn require(&mut self, variable: Variable, is_on: bool) {
        self.add(Gate::Any, &[is_on.into(), variable]);
    }

    /// A variable that is on if any of `inputs` is.
    pub fn any(&mut self, mut inputs: Vec<Variable>) -> Variable {
        inputs.sort_unstable();
        inputs.dedup();
        inputs.retain(|&it| it != OFF);
        let (&first, rest) = inputs.split_first().unwrap_or((&OFF, &[]));
        self.chain(Gate::Any, first, rest).1
    }

    /// Requires the two cells of some pair to differ.
    pub fn require_difference(&mut self, pairs: &[[Variable; 2]]) {
        let (sooner, result) = self.chain(Gate::Differs, OFF, pairs.as_flattened());
        self.require(result, true);
        self.signs_of_life.extend(Some(sooner).filter(|&it| it != OFF));
    }

    /// Requires the first pair that differs, if any does, to start with a live cell.
    pub fn require_order(&mut self, pairs: &[[Variable; 2]]) {
        self.chain(Gate::InOrder, ON, pairs.as_flattened());
    }

    /// Passes a value through one gate for every four inputs, and gives its last two values.
    fn chain(&mut self, gate: Gate, first: Variable, inputs: &[Variable]) -> (Variable, Variable) {
        inputs.chunks(4).fold((first, first), |(_, before), inputs| {
            let after = self.variable();
            self.add(gate, &[&[after, before], inputs].concat());
            (before, after)
        })
    }

    fn add(&mut self, gate: Gate, inputs: &[Variable]) {
        let (mut variables, mut places) = (Vec::with_capacity(inputs.len()), [0; 11]);
        for (place, &input) in places.iter_mut().zip(inputs) {
            if input > ON && !variables.contains(&input) {
                variables.push(input);
            }
            let position = variables.iter().position(|&it| it == input);
            *place = position.map_or(input as u8, |position| position as u8 + 2);
        }
        let relation = self.known.entry((gate, places, inputs.len())).or_insert_with(|| {
            let allows = Vec::from_iter((0..1 << variables.len()).map(|values: u16| {
                let values = values << 2 | 1 << ON;
                let bits = places.iter().rfold(0, |bits, place| bits << 1 | values >> place & 1);
                holds(gate, bits, &self.transitions)
            }));
            allows.contains(&false).then(|| {
                self.relations
                    .push(Relation { allows, is_rule: matches!(gate, Gate::Step { .. }) });
                self.relations.len() - 1
            })
        });
        self.constraints.extend(relation.map(|relation| Constraint { relation, variables }));
    }

    /// Whether these values of all the variables are a solution.
    pub fn is_solved_by(&self, values: &[bool]) -> bool {
        self.constraints.iter().all(|Constraint { relation, variables }| {
            let bits = variables.iter().map(|&it| usize::from(values[it as usize]));
            self.relations[*relation].allows[bits.rfold(0, |all, bit| all << 1 | bit)]
        })
    }

    /// The cells that are shown, as a [`Tree`](crate::tree::Tree) gives them.
    pub fn cells(&self, values: &[bool]) -> Vec<Option<bool>> {
        Vec::from_iter(self.shown.iter().flatten().map(|&it| Some(values[it as usize])))
    }
}

/// Whether a gate allows these inputs, of which the lowest bit is the first.
fn holds(gate: Gate, inputs: u16, transitions: &Transitions) -> bool {
    let (result, second, rest) = (inputs & 1 == 1, inputs & 2 != 0, inputs >> 2);
    let differences = (rest ^ rest >> 1) & 0b0101;
    match gate {
        Gate::Step { parity } => {
            let is_dying = second && rest & vivarium_engine::rule::CENTRE == 0;
            result == (transitions.lives(parity, rest) && !is_dying)
        }
        Gate::Any => result == (second || rest != 0),
        Gate::Differs => result == (second || differences != 0),
        Gate::InOrder if second && differences != 0 => {
            !result && rest >> differences.trailing_zeros() & 1 == 1
        }
        Gate::InOrder => result == second,
    }
}

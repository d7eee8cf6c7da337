//! A network in conjunctive normal form, and the DIMACS text that SAT solvers read and write.
//!
//! A literal is a variable's number less one, negated for off, so the constants have none.

use std::fmt::Write;

use super::network::{Network, ON, Relation, Variable};
use super::tables::completions;
use crate::FindError;

/// Some of a constraint's variables by their place, each with a value. One of them must have it.
type Clause = Vec<(usize, bool)>;

/// The clauses of a network.
pub struct Clauses<'a> {
    network: &'a Network,
    of_relations: Vec<Vec<Clause>>,
}

impl<'a> Clauses<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self { network, of_relations: network.relations.iter().map(cover).collect() }
    }

    pub fn variables(&self) -> u32 {
        self.network.variables - 2
    }

    pub fn count(&self) -> usize {
        self.network.constraints.iter().map(|it| self.of_relations[it.relation].len()).sum()
    }

    /// The literals of each clause.
    pub fn iter(&self) -> impl Iterator<Item = impl Iterator<Item = i32>> {
        self.network.constraints.iter().flat_map(|constraint| {
            self.of_relations[constraint.relation].iter().map(|clause| {
                clause.iter().map(|&(place, is_on)| literal(constraint.variables[place], is_on))
            })
        })
    }

    /// A comment gives the variable of each of `cells`, which are a generation, x and y.
    pub fn dimacs(&self, cells: impl Iterator<Item = ([i64; 3], Variable)>) -> String {
        let mut text = String::from("c cell GENERATION X Y VARIABLE\n");
        for ([generation, x, y], variable) in cells.filter(|&(_, variable)| variable > ON) {
            let _ = writeln!(text, "c cell {generation} {x} {y} {}", literal(variable, true));
        }
        let _ = writeln!(text, "p cnf {} {}", self.variables(), self.count());
        for clause in self.iter() {
            clause.for_each(|literal| _ = write!(text, "{literal} "));
            text += "0\n";
        }
        text
    }
}

impl Network {
    /// The cells that are shown, from a solver's output. It must be a solution.
    pub fn read_model(&self, output: &str) -> Result<Vec<Option<bool>>, FindError> {
        let mut values = Vec::from_iter((0..self.variables).map(|it| it == ON));
        let lines = output.lines().filter(|line| !line.starts_with(['c', 's']));
        for word in lines.flat_map(str::split_whitespace) {
            if let Ok(literal @ 1..) = word.parse::<i32>() {
                *values.get_mut(literal as usize + 1).ok_or(FindError::Model)? = true;
            }
        }
        self.is_solved_by(&values).then(|| self.cells(&values)).ok_or(FindError::Model)
    }
}

fn literal(variable: Variable, is_on: bool) -> i32 {
    (variable as i32 - 1) * if is_on { 1 } else { -1 }
}

/// Clauses that forbid what a relation does, each with no literal to spare.
fn cover(relation: &Relation) -> Vec<Clause> {
    let (counts, places) = (completions(relation), 0..relation.arity() as usize);
    let weight = |place: usize| 3usize.pow(place as u32);
    // Each is the variables that it is about, and the values of theirs that it forbids.
    let mut forbidden = Vec::<(usize, usize)>::new();
    for values in (0..relation.allows.len()).filter(|&values| !relation.allows[values]) {
        if forbidden.iter().any(|&(mask, it)| values & mask == it) {
            continue;
        }
        let mut state = places.clone().map(|place| (values >> place & 1) * weight(place)).sum();
        let mut mask = 0;
        for place in places.clone() {
            let wider: usize = state + (2 - (values >> place & 1)) * weight(place);
            match counts[wider] {
                0 => state = wider,
                _ => mask |= 1 << place,
            }
        }
        forbidden.push((mask, values & mask));
    }
    let clause = |&(mask, values): &(usize, usize)| {
        let places = places.clone().filter(|place| mask >> place & 1 == 1);
        Vec::from_iter(places.map(|place| (place, values >> place & 1 == 0)))
    };
    forbidden.iter().map(clause).collect()
}

//! Solving clauses with batsat.

use std::cell::Cell;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use vivarium_engine::{JobContext, Limit, Memory};

use super::clauses::Clauses;
use super::network::Network;

/// What the solver takes for each clause, with those that it learns.
const BYTES_PER_CLAUSE: usize = 200;
/// The decisions in one turn, after which it yields. Each yield restarts the solver, which keeps what it has learnt.
const DECISIONS: u32 = 10_000;

/// Stops the solver after so many more decisions.
struct Countdown(Cell<u32>);

impl Callbacks for Countdown {
    fn stop(&self) -> bool {
        self.0.replace(self.0.get().saturating_sub(1)) == 0
    }
}

/// The cells that are shown, unless there is no solution or it takes more than so many `turns`.
/// Solvers with different seeds take different ways, and one is often much quicker than another.
pub async fn satisfy(
    network: &Network,
    seed: usize,
    turns: Option<u64>,
    memory: Memory,
    cx: &JobContext,
) -> Result<Option<Vec<Option<bool>>>, Limit> {
    let clauses = Clauses::new(network);
    memory.check(clauses.count().saturating_mul(BYTES_PER_CLAUSE))?;
    let (rnd_init_act, random_seed) = (seed > 0, seed as f64 * 7919.0 + 1.0);
    let options = SolverOpts { rnd_init_act, random_seed, ..SolverOpts::default() };
    let mut solver = Solver::new(options, Countdown(Cell::new(0)));
    let variables = Vec::from_iter((0..clauses.variables()).map(|_| solver.new_var_default()));
    let mut literals = Vec::new();
    for (index, clause) in clauses.iter().enumerate() {
        literals.clear();
        literals
            .extend(clause.map(|it| Lit::new(variables[it.unsigned_abs() as usize - 1], it > 0)));
        solver.add_clause_reuse(&mut literals);
        if index % 16_384 == 0 {
            cx.yield_now().await;
        }
    }
    for turn in 1.. {
        solver.cb_mut().0.set(DECISIONS);
        match solver.solve_limited(&[]) {
            result if result == lbool::TRUE => break,
            result if result == lbool::FALSE || Some(turn) == turns => return Ok(None),
            _ => cx.yield_now().await,
        }
    }
    let values = variables.iter().map(|&it| solver.value_var(it) == lbool::TRUE);
    Ok(Some(network.cells(&Vec::from_iter([false, true].into_iter().chain(values)))))
}

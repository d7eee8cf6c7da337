//! Making a level of a machine that was built in the sandbox.

use vivarium_analysis::circuit::{Circuit, cells_of};
use vivarium_engine::puzzle::{Costs, Goal, Pin, Puzzle, Scoring, Table};
use vivarium_engine::{JobContext, Pattern, Rect, Scene, Simulation};

use super::checker::is_there;
use super::definition::Challenge;
use super::limits::{MAX_BUDGET, MAX_POPULATION, MAX_ROWS, MAX_SIDE};
use super::loss::Loss;
use super::own::Flaw;
use super::trial::{Trial, Verdict};
use crate::tray;

/// The cells that players get on each side of the author's machine.
const ROOM: u64 = 12;

/// Gives [`Table`], which is in a crate below circuits, its `of`.
#[allow(async_fn_in_trait, reason = "jobs stay on their thread")]
pub trait FromCircuit: Sized {
    /// A table with a row for each combination of the open inputs of `circuit`, and what then came
    /// out. With it come the given cells and the area.
    async fn of(circuit: &Circuit, cx: &JobContext) -> Result<(Self, Pattern, Rect), Flaw>;
}

impl FromCircuit for Table {
    async fn of(circuit: &Circuit, cx: &JobContext) -> Result<(Self, Pattern, Rect), Flaw> {
        let medium = circuit.medium;
        let area = circuit.parts.bounds().ok_or(Flaw::NoMachine)?.grown(ROOM);
        if area.width().max(area.height()) > MAX_SIDE {
            return Err(Flaw::WideArea { most: MAX_SIDE });
        }
        let eater = tray(medium).iter().find(|it| it.outputs.is_empty());
        let ends = circuit.terminals(area, eater).ok_or(Flaw::NoMachine)?;
        let most = MAX_ROWS.ilog2() as usize;
        if ends.inputs.len() > most {
            return Err(Flaw::ManyInputs { most });
        }
        let pins = |ends: &[_], names: &str| {
            let pin = |(&(signal, time), name): (&(_, Option<u32>), char)| Pin {
                name: name.into(),
                worth: 1,
                signal,
                time,
            };
            Vec::from_iter(ends.iter().zip(names.chars().cycle()).map(pin))
        };
        // A machine that remembers shows it only if the same inputs come again.
        let rounds = if circuit.predict().loops.is_empty() { 1 } else { 4 };
        let rows = (0..rounds).flat_map(|_| 0..1 << ends.inputs.len()).take(MAX_ROWS);
        let designs = circuit.parts.designs().into_iter().filter(|it| !it.is_wire());
        let tool = if eater.is_some() { "route" } else { "wire" };
        let mut table = Table {
            inputs: pins(&ends.inputs, "ABCDEF"),
            outputs: pins(&ends.outputs, "PQRSTUVW"),
            rows: rows.map(|bits| (bits, 0)).collect(),
            every: ends.every,
            tray: designs.map(|it| it.name.clone()).chain([tool.into()]).collect(),
            machine: circuit.parts.clone(),
            par: Costs::default(),
            fixed: ends.fixed,
        };
        let given = cells_of(&table.fixed, medium).union(&circuit.loose.cropped(area));
        let level = |table: &Table| {
            let puzzle = Puzzle {
                task: String::new(),
                hint: String::new(),
                area,
                budget: MAX_BUDGET,
                goal: Goal::Table(Box::new(table.clone())),
                scoring: Scoring::Pars,
                solution: Pattern::new(),
                score: 3,
            };
            let puzzle = Some(Box::new(puzzle));
            Challenge::of(&Scene { rule: medium.rule(), puzzle, ..Scene::new(given.clone()) })
        };

        let opening = level(&table)?.opening_with(&table.machine);
        record(&mut table, &opening, cx).await.map_err(|loss| Flaw::Unsolved { loss })?;
        let mut trial = Trial::of_machine(&level(&table)?, &table.machine)?;
        if let Verdict::Lost(loss) = trial.run(cx).await {
            return Err(Flaw::Unsolved { loss });
        }
        let Costs { parts, area: cells, time } = trial.costs().unwrap_or_default();
        table.par = Costs { parts, area: cells + cells / 4, time: time + time / 8 };
        Ok((table, given, area))
    }
}

/// Notes in each row which outputs get a signal.
async fn record(table: &mut Table, opening: &Scene, cx: &JobContext) -> Result<(), Loss> {
    let stopped = |limit| Loss::Limit { limit };
    let mut simulation = Simulation::new(&opening.pattern, &opening.rule).map_err(stopped)?;
    simulation.set_pastes(&opening.script.pastes);
    for now in 1..table.generations() {
        simulation.run(1).map_err(stopped)?;
        let board = simulation.pattern();
        if board.population() > MAX_POPULATION {
            return Err(Loss::Overgrown { most: MAX_POPULATION });
        }
        for (index, pin) in table.outputs.iter().enumerate() {
            if let Some(since) = now.checked_sub(table.lag(pin))
                && let Some(row) = table.rows.get_mut((since / table.every) as usize)
            {
                row.1 |= u8::from(is_there(pin.signal, &board)) << index;
            }
        }
        cx.report(now as f32 / table.generations() as f32);
        cx.yield_now().await;
    }
    Ok(())
}

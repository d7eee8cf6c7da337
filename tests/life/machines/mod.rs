//! Levels that are played with parts.

mod authoring;
mod campaign;
mod judging;

use std::sync::Arc;

use vivarium_analysis::circuit::{Circuit, Medium};
use vivarium_engine::Cell;
use vivarium_engine::job::finish;
use vivarium_engine::parts::{Design, Part, Parts};
use vivarium_library::challenge::{Challenge, Goal, Table, Trial, Verdict, built_in};
use vivarium_library::tray;

fn level(id: &str) -> Challenge {
    built_in().iter().find(|it| it.id == id).unwrap().clone()
}

fn table_mut(level: &mut Challenge) -> &mut Table {
    let Goal::Table(table) = &mut level.puzzle.goal else { panic!("{} has no table", level.id) };
    table
}

fn solution(level: &Challenge) -> Parts {
    level.table().unwrap().machine.clone()
}

fn design(medium: Medium, name: &str) -> Arc<Design> {
    tray(medium).iter().find(|it| it.name == name).unwrap().clone()
}

fn part(design: Arc<Design>, at: (i64, i64)) -> Part {
    Part { at: at.into(), ..Part::new(design) }
}

/// The trial as it is when the verdict comes.
fn play(level: &Challenge, parts: &Parts) -> (Verdict, Trial) {
    let mut trial = Trial::of_machine(level, parts).unwrap();
    (finish(async |cx| trial.run(cx).await), trial)
}

fn input(part: &Part, index: usize) -> Cell {
    part.inputs().nth(index).unwrap().cell()
}

fn output(part: &Part, index: usize) -> Cell {
    part.outputs().nth(index).unwrap().cell()
}

/// `parts` and a wire for each drag, in the circuit that `circuit` makes of them.
fn wired(mut parts: Parts, drags: &[(Cell, Cell)], circuit: impl Fn(&Parts) -> Circuit) -> Parts {
    for &drag in drags {
        let wiring = circuit(&parts).lay_wire(drag, 1, None);
        let wiring = wiring.unwrap_or_else(|error| panic!("{drag:?}: {error}"));
        parts.retain(|it| Some(it) != wiring.replaces.as_ref());
        parts.push(wiring.wire);
    }
    parts
}

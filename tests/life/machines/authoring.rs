//! A machine from the sandbox becomes a level.

use vivarium_analysis::circuit::{Circuit, Medium, cells_of};
use vivarium_engine::job::finish;
use vivarium_engine::parts::Parts;
use vivarium_engine::{Cell, Pattern};
use vivarium_library::challenge::{Challenge, Flaw, FromCircuit, Table};

use super::{design, input, level, output, part, solution, table_mut, wired};

const LIFE: Medium = Medium::Life;
const WIREWORLD: Medium = Medium::WireWorld;

fn sandbox(medium: Medium, parts: &Parts) -> Circuit {
    Circuit::new(medium, parts.clone(), &cells_of(parts, medium), Cell::default())
}

/// The outputs of each row, once the level has been verified as a shared one is.
fn outputs(medium: Medium, parts: &Parts) -> Result<Vec<u8>, Flaw> {
    let (table, given, area) = finish(async |cx| Table::of(&sandbox(medium, parts), cx).await)?;
    let mut own = Challenge { rule: medium.rule(), given, ..level("adder") };
    (own.puzzle.area, *table_mut(&mut own)) = (area, table.clone());
    finish(async |cx| Challenge::verified(&own.scene(), cx).await)?;
    Ok(table.rows.iter().map(|row| row.1).collect())
}

#[test]
fn each_gate_gives_the_table_of_its_name() {
    let tables: [(_, &[u8]); 4] = [
        ("AND", &[0, 0, 0, 1]),
        ("OR", &[0, 1, 1, 1]),
        ("AND-NOT", &[0, 1, 0, 0]),
        ("NOT", &[1, 0]),
    ];
    for medium in [LIFE, WIREWORLD] {
        for (name, table) in tables {
            let gate = Parts(vec![part(design(medium, name), (7, -3)).later(5)]);
            assert_eq!(outputs(medium, &gate).as_deref(), Ok(table), "{medium:?} {name}");
        }
    }
}

#[test]
fn a_whole_machine_gives_its_table() {
    assert_eq!(outputs(LIFE, &solution(&level("split"))), Ok(vec![0, 3]));
    assert_eq!(outputs(LIFE, &solution(&level("colour"))), Ok(vec![0, 1]));
    assert_eq!(outputs(WIREWORLD, &solution(&level("fork"))), Ok(vec![0, 3]));
    let switched = outputs(WIREWORLD, &solution(&level("toggle")));
    assert_eq!(switched, Ok(vec![0, 1, 1, 0, 0, 1, 1, 0]));
    let sums = outputs(WIREWORLD, &solution(&level("full-adder"))).unwrap();
    assert_eq!(sums, [0, 2, 2, 1, 2, 1, 1, 3]);
}

#[test]
fn inputs_wait_to_be_in_step() {
    let [first, second] = [(0, 0), (40, 9)].map(|at| part(design(WIREWORLD, "AND"), at));
    let drag = (output(&first, 0), input(&second, 0));
    let parts = wired(Parts(vec![first, second]), &[drag], |it| sandbox(WIREWORLD, it));
    assert_eq!(outputs(WIREWORLD, &parts), Ok(vec![0, 0, 0, 0, 0, 0, 0, 1]));
}

#[test]
fn a_machine_needs_an_input_and_not_too_many() {
    let row = |name, count| (0..count).map(|it| part(design(LIFE, name), (40 * it, 0))).collect();
    assert_eq!(outputs(LIFE, &Parts::default()), Err(Flaw::NoMachine));
    assert_eq!(outputs(LIFE, &row("Gun, period 30", 1)), Err(Flaw::NoMachine));
    assert_eq!(outputs(LIFE, &row("Eater", 7)), Err(Flaw::ManyInputs { most: 6 }));
    let far = [0, 1 << 40].map(|x| part(design(LIFE, "Snark"), (x, x)));
    let circuit = Circuit::new(LIFE, Parts(far.to_vec()), &Pattern::new(), Cell::default());
    let flaw = finish(async |cx| Table::of(&circuit, cx).await).unwrap_err();
    assert!(matches!(flaw, Flaw::WideArea { .. }));
}

//! Routes of reflectors and wires arrive where and when they were asked to.

use fastrand::Rng;
use vivarium_analysis::circuit::{Circuit, CircuitError, Medium, cells_of};
use vivarium_engine::job::finish;
use vivarium_engine::parts::Part;
use vivarium_engine::{Rect, Transform};
use vivarium_library::tray;

use super::{circuit, design, part, run};

const LIFE: Medium = Medium::Life;

fn route(circuit: &Circuit, delay: Option<i64>, names: &[&str]) -> Result<Vec<Part>, CircuitError> {
    let from = circuit.parts[0].outputs().next().unwrap().cell();
    let to = circuit.parts[1].inputs().next().unwrap().cell();
    let designs = if names.is_empty() {
        tray(LIFE).to_vec()
    } else {
        names.iter().map(|it| design(it)).collect()
    };
    finish(async |cx| circuit.route((from, to), 0, (None, delay), &designs, cx).await)
}

#[test]
fn a_route_brings_a_glider_to_any_lane_at_any_time() {
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let eater = part("Eater", (rng.i64(80..160), rng.i64(-160..-80)));
        let eater = Part { turn: rng.choice(Transform::ALL).unwrap(), ..eater };
        let built = circuit(LIFE, &[part("Gun, period 120", (0, 0)), eater.clone()]);
        let delay = 2400 + seed as i64;
        let reflectors =
            route(&built, Some(delay), &[]).unwrap_or_else(|error| panic!("{seed}: {error}"));
        let start = cells_of(&[&built.parts[..], &reflectors].concat(), LIFE);
        let board = run(&start, LIFE, built.predict().legs[0].start.unwrap() + delay);
        let arrived = eater.inputs().next().unwrap().cells();
        assert_eq!(board.intersection(&arrived), arrived, "{seed}");
        assert!(reflectors.iter().all(|it| it.is_on(&run(&board, LIFE, 600))), "{seed}");
    }
}

#[test]
fn a_route_that_cannot_be_made_says_why() {
    let with = |gun, x| circuit(LIFE, &[part(gun, (0, 0)), part("Eater", (x, -100))]);
    let colours = [100, 101].map(|x| route(&with("Gun, period 120", x), None, &["Snark"]));
    assert_eq!(colours.iter().filter(|it| **it == Err(CircuitError::Colour)).count(), 1);
    let built = with("Gun, period 120", if colours[0].is_ok() { 100 } else { 101 });
    let Err(CircuitError::TooShort { least }) = route(&built, Some(10), &["Snark"]) else {
        panic!()
    };
    assert_eq!(route(&built, Some(least + 801), &["Snark"]), Err(CircuitError::NoDelay));
    assert!(route(&built, Some(least + 800), &["Snark"]).is_ok());
    let walled = Circuit { area: Some(Rect::new((0, 0), (9, 9))), ..built };
    assert_eq!(route(&walled, None, &["Snark"]), Err(CircuitError::NoRoom));
    assert_eq!(
        route(&with("Gun, period 30", 100), None, &[]),
        Err(CircuitError::TooFast { gap: 30 })
    );
}

#[test]
fn a_wire_takes_as_long_as_was_asked() {
    let medium = Medium::WireWorld;
    let built = circuit(medium, &[part("Diode", (0, 0)), part("Diode", (30, 7))]);
    let (from, to) =
        (built.parts[0].outputs().next().unwrap(), built.parts[1].inputs().next().unwrap());
    let lay = |delay| built.lay_wire((from.cell(), to.cell()), 0, Some(delay));
    let least = to.cell().x - from.cell().x;
    assert_eq!(lay(5).err(), Some(CircuitError::TooShort { least }));
    for delay in (least..least + 40).chain([150, 333, 601]) {
        let cells = cells_of(&built.parts, medium).union(&lay(delay).unwrap().wire.envelope());
        let board = run(&cells.union(&from.cells()), medium, delay);
        assert_eq!(board.state(to.cell()), 1, "{delay}");
    }
}

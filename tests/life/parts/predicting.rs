//! The prediction is held to the engine.

use fastrand::Rng;
use vivarium_analysis::circuit::{Circuit, End, Medium, Prediction, Trouble, cells_of, ring};
use vivarium_engine::parts::{Part, Signal};
use vivarium_engine::{Cell, Pattern, Transform};

use super::{circuit, design, part, run};

const LIFE: Medium = Medium::Life;

/// `name` on the last open leg, so many generations along it.
fn add(circuit: &mut Circuit, name: &str, way: i64, turn: Transform) -> Option<()> {
    let prediction = circuit.predict();
    let leg = prediction.legs.iter().rfind(|it| it.end == End::Open)?;
    let held = Part { at: leg.signal.later(way).cell(), turn, ..Part::new(design(name)) };
    let snapped = circuit.snap(&prediction, &[held], 4)?;
    circuit.parts.extend(snapped);
    Some(())
}

/// The gliders in flight at `time`.
fn gliders(prediction: &Prediction, time: i64) -> impl Iterator<Item = (Signal, End)> {
    let flying = prediction.flights.iter().filter(move |it| {
        it.start <= time
            && (time < it.end
                || prediction.legs[it.leg].end == End::Open
                    && it.end == it.start + prediction.legs[it.leg].duration)
    });
    flying.map(move |it| {
        (prediction.legs[it.leg].signal.later(time - it.start), prediction.legs[it.leg].end)
    })
}

#[test]
fn random_circuits_of_gliders_do_what_is_predicted() {
    let names = [
        "Snark",
        "Snark",
        "Bouncer",
        "Bumper",
        "Rectifier",
        "Boojum reflector",
        "Eater",
        "Splitter",
    ];
    let guns = ["Gun, period 120", "Gun, period 120", "Gun, period 46", "Gun, period 94"];
    let (mut sound, mut faulty, mut harmed) = (0, 0, 0);
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let gun = part(rng.choice(guns).unwrap(), (0, 0)).later(rng.i128(0..120));
        let mut built = circuit(LIFE, &[gun]);
        for _ in 0..rng.usize(1..7) {
            let (name, turn) = (rng.choice(names).unwrap(), rng.choice(Transform::ALL).unwrap());
            add(&mut built, name, rng.i64(60..300), turn);
        }
        let (prediction, start) = (built.predict(), cells_of(&built.parts, LIFE));
        let time = rng.i64(2500..3500);
        let board = run(&start, LIFE, time);
        if prediction.faults().next().is_some() {
            faulty += 1;
            harmed += usize::from(!built.parts.iter().all(|it| it.is_on(&board)));
            continue;
        }
        sound += 1;
        assert!(
            time < prediction.horizon && built.parts.iter().all(|it| it.is_on(&board)),
            "{seed}"
        );
        let flying =
            gliders(&prediction, time).fold(Pattern::new(), |all, it| all.union(&it.0.cells()));
        let cancelling = prediction
            .troubles
            .iter()
            .map(|it| Pattern::filled(vivarium_engine::Rect::new(it.0, it.0).grown(12)));
        let busy = built
            .parts
            .iter()
            .map(Part::envelope)
            .chain(cancelling)
            .fold(Pattern::new(), |all, it| all.union(&it));
        assert_eq!(board.difference(&busy), flying.difference(&busy), "{seed}");
    }
    // A warning may be cautious, but most must come true.
    assert!(sound >= 30 && faulty >= 30 && 4 * harmed >= 3 * faulty, "{sound} {faulty} {harmed}");
}

#[test]
fn random_circuits_of_electrons_do_what_is_predicted() {
    let (medium, mut sound) = (Medium::WireWorld, 0);
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let gate = part(
            rng.choice(["OR", "XOR", "AND", "AND-NOT", "Crossing"]).unwrap(),
            (50, rng.i64(-9..9)),
        );
        let clock =
            |y, rng: &mut Rng| part("Clock, period 30", (rng.i64(0..20), y)).later(rng.i128(0..30));
        let mut built = circuit(medium, &[clock(-20, &mut rng), clock(20, &mut rng), gate.clone()]);
        for (index, input) in gate.inputs().enumerate().filter(|_| rng.u8(..4) > 0) {
            let from = built.parts[index].outputs().next().unwrap().cell();
            let wiring = built.lay_wire((from, input.cell()), 0, None);
            let wiring = wiring.unwrap_or_else(|error| panic!("{seed}: {error}"));
            built.parts.push(wiring.wire);
        }
        let prediction = built.predict();
        assert_eq!(prediction.faults().next(), None, "{seed}");
        let mut board = run(&cells_of(&built.parts, medium), medium, 200);
        for time in 200..260 {
            for leg in prediction.legs.iter().filter(|it| it.from == Some(2)) {
                assert_eq!(board.state(leg.path[0]) == 1, leg.starts.contains(&time), "{seed}");
                sound += usize::from(leg.starts.contains(&time));
            }
            board = run(&board, medium, 1);
        }
    }
    assert!(sound > 20);
}

#[test]
fn a_miss_a_crash_and_a_glider_that_comes_too_soon_are_named() {
    let troubles =
        |circuit: &Circuit| Vec::from_iter(circuit.predict().troubles.iter().map(|it| it.1));
    let mut built = circuit(LIFE, &[part("Gun, period 30", (0, 0))]);
    add(&mut built, "Snark", 200, Transform::Identity).unwrap();
    assert_eq!(troubles(&built), [Trouble::TooSoon(30, 43)]);
    built.parts[1].at.x += 1;
    assert_eq!(troubles(&built), [Trouble::Miss(1)]);

    let place = built.predict().legs[0].signal.later(80).cell();
    let board = cells_of(&built.parts, LIFE)
        .union(&Pattern::filled(vivarium_engine::Rect::new(place, (place.x + 1, place.y + 1))));
    assert_eq!(
        troubles(&Circuit::new(LIFE, built.parts, &board, Cell::default())),
        [Trouble::Crash]
    );
}

#[test]
fn a_loop_has_the_period_that_was_asked_for_and_is_predicted_to() {
    for period in [43, 44, 100, 257, 1001] {
        let (parts, cells) = ring(&design("Snark"), period).unwrap();
        let mut board = cells.clone();
        let returns = (1..=2000).find(|_| {
            board = run(&board, LIFE, 1);
            board == cells
        });
        assert_eq!(returns, Some(period));
        let prediction = Circuit::new(LIFE, parts, &cells, Cell::default()).predict();
        assert_eq!(prediction.troubles, []);
        assert_eq!(
            Vec::from_iter(prediction.loops.iter().map(|it| it.period)),
            [i64::from(period)]
        );
    }
    assert!(ring(&design("Snark"), 42).is_err());
}

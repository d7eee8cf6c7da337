//! Every built-in level can be won with what it offers.

use std::collections::BTreeMap;

use vivarium_analysis::circuit::Medium;
use vivarium_engine::job::finish;
use vivarium_engine::parts::Parts;
use vivarium_library::challenge::{Challenge, Level, Pin, Table, Verdict, built_in};
use vivarium_library::tray;

use super::{design, input, level, output, part, play, solution, wired};

fn levels() -> impl Iterator<Item = (&'static Challenge, &'static Table)> {
    built_in().iter().filter(|it| it.level == Level::Machine).map(|it| (it, it.table().unwrap()))
}

#[test]
fn each_stored_solution_meets_every_par_and_each_empty_board_loses() {
    for (level, table) in levels() {
        let (verdict, trial) = play(level, &table.machine);
        assert_eq!(verdict, Verdict::Won { score: 3 }, "{}", level.id);
        assert!(trial.seen().iter().eq(table.rows.iter().map(|row| &row.1)), "{}", level.id);
        assert!(matches!(play(level, &Parts::default()).0, Verdict::Lost(_)), "{}", level.id);
    }
    assert!(levels().count() >= 30);
}

#[test]
fn each_stored_solution_is_predicted_free_of_faults() {
    for (level, table) in levels() {
        assert_eq!(level.circuit(&table.machine).predict().faults().next(), None, "{}", level.id);
    }
}

#[test]
fn each_tray_lists_what_its_solution_uses_and_nothing_unknown() {
    let mut built = BTreeMap::new();
    for (level, table) in levels() {
        let mut listed = Vec::new();
        for entry in table.tray.iter().filter(|it| !["route", "wire"].contains(&it.as_str())) {
            let mut designs = tray(Medium::of(&level.rule).unwrap()).iter();
            let design = designs.find(|it| it.name == *entry).or(built.get(entry));
            listed.push(design.unwrap_or_else(|| panic!("{}: {entry}", level.id)).clone());
        }
        assert_eq!(level.offered(&BTreeMap::new()), listed, "{}", level.id);
        let is_listed = |it: &&_| listed.contains(it) || it.is_wire();
        assert!(table.machine.designs().iter().all(is_listed), "{}", level.id);
        let design = finish(async |cx| level.design_of(&table.machine, cx).await);
        built.extend(design.map(|it| (level.id.clone(), it)));
    }
    assert!(built.keys().eq(["full-adder", "half-adder"]));
}

#[test]
fn the_last_level_adds_every_pair_of_numbers_from_0_to_3() {
    let (_, table) = levels().last().unwrap();
    let number = |pins: &[Pin], name, bits: u8| {
        let on = pins.iter().zip(0..).filter(|(pin, bit)| pin.name == name && bits >> bit & 1 == 1);
        on.map(|it| it.0.worth).sum::<u32>()
    };
    assert_eq!(table.rows.len(), 16);
    for (&(inputs, outputs), row) in table.rows.iter().zip(0..) {
        let [a, b] = ["A", "B"].map(|name| number(&table.inputs, name, inputs));
        assert_eq!((a, b, number(&table.outputs, "A+B", outputs)), (row / 4, row % 4, a + b));
    }
}

#[test]
fn a_player_s_own_adders_win_the_levels_after_them() {
    let gate = |name, at| part(design(Medium::WireWorld, name), at);
    let pins = |level: &Challenge| {
        let table = level.table().unwrap();
        Vec::from_iter(table.inputs.iter().chain(&table.outputs).map(|it| it.signal.cell()))
    };
    let mut built = BTreeMap::new();
    let win = |level: &Challenge, parts: Vec<_>, drags: &[_]| {
        let parts = wired(Parts(parts), drags, |parts| level.circuit(parts));
        let verdict = play(level, &parts).0;
        assert!(matches!(verdict, Verdict::Won { .. }), "{}: {verdict:?}", level.id);
        assert_ne!(parts, solution(level));
        finish(async |cx| level.design_of(&parts, cx).await).map(|it| (level.id.clone(), it))
    };

    // The usual half adder, which is larger than the stored one.
    let (half, [cross, and, xor]) = (
        level("half-adder"),
        [gate("Crossing", (36, 34)), gate("AND", (88, 18)), gate("XOR", (88, 48))],
    );
    let [a, b, twos, ones] = pins(&half)[..] else { panic!() };
    let drags = [
        (a, input(&cross, 0)),
        (b, input(&cross, 1)),
        (output(&cross, 0), input(&and, 1)),
        (output(&cross, 1), input(&xor, 0)),
        (a, input(&and, 0)),
        (b, input(&xor, 1)),
        (output(&and, 0), twos),
        (output(&xor, 0), ones),
    ];
    built.extend(win(&half, vec![cross, and, xor], &drags));

    let full = level("full-adder");
    let own = full.offered(&built)[0].clone();
    assert_eq!(own, built["half-adder"]);
    let [first, second, or] =
        [part(own.clone(), (62, 50)), part(own, (180, 90)), gate("OR", (255, 54))];
    let [a, b, c, twos, ones] = pins(&full)[..] else { panic!() };
    let drags = [
        (a, input(&first, 0)),
        (b, input(&first, 1)),
        (a, input(&first, 0)),
        (output(&first, 1), input(&second, 0)),
        (c, input(&second, 1)),
        (output(&second, 0), input(&or, 1)),
        (output(&first, 0), input(&or, 0)),
        (output(&or, 0), twos),
        (output(&second, 1), ones),
    ];
    built.extend(win(&full, vec![first, second, or], &drags));

    let adder = level("adder");
    let half = part(built["half-adder"].clone(), (62, 180));
    let full = part(built["full-adder"].clone(), (280, 100));
    let [a2, b2, a1, b1, fours, twos, ones] = pins(&adder)[..] else { panic!() };
    let drags = [
        (a1, input(&half, 0)),
        (b1, input(&half, 1)),
        (a1, input(&half, 0)),
        (output(&half, 0), input(&full, 2)),
        (b2, input(&full, 1)),
        (a2, input(&full, 0)),
        (output(&full, 0), fours),
        (output(&full, 1), twos),
        (output(&half, 1), ones),
    ];
    assert_eq!(win(&adder, vec![half, full], &drags), None);
}

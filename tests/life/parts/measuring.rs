//! What the tray says of each part is what running it gives.

use vivarium_analysis::circuit::{Medium, cells_of, find_ports, measure, recognise};
use vivarium_analysis::object_at;
use vivarium_engine::job::finish;
use vivarium_engine::parts::{Design, Part, Signal, SignalKind};
use vivarium_engine::{Cell, Pattern, Rule, Transform};
use vivarium_library::{built_in, find_built_in, known_parts, tray};

use super::{design, part, run};

const LIFE: Medium = Medium::Life;

fn is_conduit(design: &Design) -> bool {
    design.outputs.iter().any(|it| !matches!(it.kind, SignalKind::Glider | SignalKind::Electron))
}

fn made_of(cells: &Pattern, medium: Medium) -> Part {
    finish(async |cx| {
        let inputs = find_ports(cells, &[], medium, cx).await?;
        measure("Own", cells, &inputs, medium, cx).await
    })
    .unwrap()
}

#[test]
fn a_glider_s_place_gives_its_cells_however_it_is_turned() {
    let glider = Signal::glider(&Vec::from_iter(find_built_in("glider").unwrap().pattern.cells()));
    for (turn, time) in Transform::ALL.into_iter().flat_map(|it| (0..8).map(move |time| (it, time)))
    {
        let signal = glider.unwrap().placed(turn, Cell::new(-7, 3)).later(time);
        let cells = glider.unwrap().cells().transformed(turn).unwrap().translated(-7, 3).unwrap();
        assert_eq!(signal.cells(), run(&cells, LIFE, time));
        assert_eq!(Signal::glider(&Vec::from_iter(signal.cells().cells())), Some(signal));
    }
}

#[test]
fn each_part_in_the_tray_measures_as_it_is_stored() {
    for medium in [LIFE, Medium::WireWorld] {
        for design in known_parts(medium).iter().filter(|it| !is_conduit(it)) {
            let inputs = Vec::from_iter(design.inputs.iter().map(|it| (it.signal, it.time.into())));
            let again =
                finish(async |cx| measure(&design.name, &design.cells, &inputs, medium, cx).await);
            assert_eq!(again.unwrap().design, *design);
        }
    }
}

#[test]
fn periods_and_repeat_times_are_the_published_ones() {
    let figures = |name| (design(name).period, design(name).repeat);
    let names = ["Snark", "Rectifier", "Boojum reflector", "Bouncer", "Bumper", "Eater"];
    assert_eq!(names.map(figures), [(1, 43), (1, 106), (1, 202), (8, 24), (4, 36), (1, 14)]);
    for period in [30, 46, 94, 120] {
        assert_eq!(design(&format!("Gun, period {period}")).period, period);
    }
}

#[test]
fn the_ports_of_a_selection_are_found_by_running_it() {
    let snark = Part { turn: Transform::Transpose, ..part("Snark", (1000, -40)) };
    let own = made_of(&cells_of(std::slice::from_ref(&snark), LIFE), LIFE);
    assert!(own.inputs().eq(snark.inputs()) && own.outputs().eq(snark.outputs()));
    assert_eq!(own.design.repeat, 43);

    let gate = Part { turn: Transform::Clockwise, ..part("XOR", (5, 5)) };
    let own = made_of(&gate.envelope(), Medium::WireWorld);
    let fires = [1, 2, 3].map(|inputs| own.design.case(inputs).map(<[_]>::len));
    assert_eq!((own.inputs().count(), fires), (2, [Some(1), Some(1), Some(0)]));

    let unsettled = find_built_in("r-pentomino").unwrap().pattern.clone();
    let own = made_of(&unsettled, LIFE);
    assert_eq!((own.envelope(), own.inputs().count() + own.outputs().count()), (unsettled, 0));
}

#[test]
fn parts_are_recognised_on_a_board() {
    let names = |board: &Pattern, medium| {
        let found =
            finish(async |cx| recognise(board, &[], &known_parts(medium), medium, cx).await);
        Vec::from_iter(found.iter().map(|it| it.design.name.clone()))
    };
    let scene = |stem| &find_built_in(stem).unwrap().pattern;
    for time in [0, 37, 100] {
        assert_eq!(names(&run(scene("snark-loop"), LIFE, time), LIFE), ["Snark"; 4]);
        assert_eq!(names(&run(scene("gosper-glider-gun"), LIFE, time), LIFE), ["Gun, period 30"]);
    }
    assert_eq!(names(scene("wire-xor"), Medium::WireWorld), ["XOR"]);
    for it in built_in().iter().filter(|it| it.scene.tags.iter().any(|tag| tag == "part")) {
        assert_eq!(names(&it.scene.pattern, LIFE).len(), 1, "{}", it.stem);
    }
}

/// By then a Herschel has sent its first glider back towards the conduit that made it.
const HANDOVER: i64 = 28;

/// When the next conduit would take the Herschel that comes out of `conduit`, and which cells.
fn handover(conduit: &Design) -> (i64, Pattern) {
    let (input, output) = (conduit.inputs[0].signal.cells(), conduit.outputs[0].cells());
    let (place, mut board) = (output.bounds().unwrap().grown(1), conduit.cells.union(&input));
    let arrives = |_: &i64| {
        board = run(&board, LIFE, 1);
        board.cropped(place) == output
    };
    let (delay, later) = ((1..200).find(arrives).unwrap() + HANDOVER, run(&output, LIFE, HANDOVER));
    let mut objects = later.cells().filter_map(|cell| object_at(&later, &Rule::life(), cell));
    (delay, later.difference(&objects.find(|it| it.population() == 5).unwrap()))
}

/// What there is beside a conduit after a signal at each of `times`, unless it is harmed. Each
/// Herschel that comes out is taken away, as the next conduit would take it.
fn leftovers(conduit: &Design, (delay, taken): &(i64, Pattern), times: &[i64]) -> Option<u128> {
    let input = conduit.inputs[0].signal.cells();
    let mut changes =
        Vec::from_iter(times.iter().flat_map(|&it| [(it, &input), (it + delay, taken)]));
    changes.sort_by_key(|change| change.0);
    let (mut board, mut now) = (conduit.cells.clone(), 0);
    for (time, cells) in changes {
        (board, now) = (run(&board, LIFE, time - now).symmetric_difference(cells), time);
    }
    let board = run(&board, LIFE, 480 + times[times.len() - 1] - now);
    let is_whole = board.cropped(conduit.cells.bounds().unwrap().grown(8)) == conduit.cells;
    is_whole.then(|| board.population() - conduit.cells.population())
}

#[test]
fn each_conduit_makes_its_herschel_as_often_as_it_states() {
    let conduits = Vec::from_iter(tray(LIFE).iter().filter(|it| is_conduit(it)));
    for conduit in &conduits {
        let handover = handover(conduit);
        let both = leftovers(conduit, &handover, &[0]).map(|it| 2 * it);
        let works = |&gap: &i64| both.is_some() && leftovers(conduit, &handover, &[0, gap]) == both;
        assert_eq!((14..=160).rev().take_while(works).last(), Some(conduit.repeat.into()));
    }
    assert_eq!(conduits.len(), 5);
}

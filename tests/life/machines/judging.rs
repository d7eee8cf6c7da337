//! What a machine is told when it fails, and which levels and parts are refused.

use vivarium_analysis::circuit::{Medium, Trouble};
use vivarium_engine::job::finish;
use vivarium_engine::parts::Parts;
use vivarium_engine::{Cell, Pattern, Simulation, Transform};
use vivarium_library::challenge::{Challenge, Flaw, Loss, Refusal, Scoring, Table, Trial, Verdict};

use super::{design, input, level, output, part, play, solution, table_mut, wired};

/// The loss, its generation and its cells.
fn loss(level: &Challenge, parts: &Parts) -> (Loss, u32, Pattern) {
    let (Verdict::Lost(loss), trial) = play(level, parts) else { panic!("{} is won", level.id) };
    (loss, trial.generation(), trial.wrong_cells())
}

#[test]
fn a_wrong_signal_is_named_by_its_case_and_pin_as_soon_as_it_is_certain() {
    let mut wire = level("first-wire");
    let (parts, pin) = (solution(&wire), table_mut(&mut wire).outputs[0].signal.cells());
    // The pins are 33 columns apart.
    table_mut(&mut wire).rows = vec![(1, 1), (1, 0)];
    assert_eq!(
        loss(&wire, &parts),
        (Loss::Unwanted { case: 2, pin: "Q".into() }, 80 + 33, pin.clone())
    );
    table_mut(&mut wire).rows = vec![(1, 1), (0, 1), (1, 1)];
    assert_eq!(loss(&wire, &parts), (Loss::Missing { case: 2, pin: "Q".into() }, 160, pin.clone()));
    table_mut(&mut wire).outputs[0].time = Some(30);
    let late = Loss::OffTime { case: 1, pin: "Q".into(), time: 33, wanted: 30 };
    assert_eq!(loss(&wire, &parts), (late, 33, pin));
    let (empty, ..) = loss(&level("half-adder"), &Parts::default());
    assert_eq!(empty.to_string(), "Case 2: no signal reached A+B (1).");
}

#[test]
fn inputs_that_are_far_out_of_step_are_predicted_and_send_two_signals() {
    let mut or = level("wire-or");
    let parts = solution(&or);
    table_mut(&mut or).inputs[1].time = Some(20);
    assert_eq!(loss(&or, &parts).0, Loss::Doubled { case: 4, pin: "Q".into() });
    let prediction = or.circuit(&parts).predict();
    assert!(prediction.faults().map(|it| it.1).eq([Trouble::OutOfStep(20)]));
}

#[test]
fn a_stray_glider_and_a_damaged_part_are_marked() {
    let (stray, _, cells) = loss(&level("stop"), &Parts::default());
    assert_eq!((stray, cells.population()), (Loss::Stray { case: 1 }, 5));

    let turn = level("turn");
    let snark = solution(&turn)[0].placed(Transform::Identity, Cell::new(-5, -5));
    let (damaged, _, cells) = loss(&turn, &Parts(vec![snark.clone()]));
    assert_eq!(damaged, Loss::Damaged { case: 1 });
    assert!(snark.covers(&cells));
}

#[test]
fn a_star_is_earned_for_each_par_and_one_for_any_win() {
    let mut wire = level("first-wire");
    let parts = solution(&wire);
    let costs = play(&wire, &parts).1.costs().unwrap();
    assert_eq!((costs.parts, costs.area, costs.time), (0, 32 * 10, 33));
    table_mut(&mut wire).par.time = 32;
    assert_eq!(play(&wire, &parts).0, Verdict::Won { score: 2 });
    assert_eq!([0, 1, 2, 3].map(|score| wire.stars(score)), [1, 1, 2, 3]);
    assert_eq!(play(&wire, &Parts::default()).1.costs(), None);
}

#[test]
fn the_board_that_is_shown_runs_as_the_one_that_is_judged() {
    for level in ["glider-not", "latch"].map(level) {
        let (scene, trial) =
            (level.opening_with(&solution(&level)), play(&level, &solution(&level)).1);
        let mut simulation = Simulation::new(&scene.pattern, &scene.rule).unwrap();
        simulation.set_pastes(&scene.script.pastes);
        simulation.run(trial.generation().into()).unwrap();
        assert_eq!((&simulation.pattern(), scene.markup.parts), (trial.board(), solution(&level)));
    }
}

#[test]
fn a_wire_that_cannot_be_in_step_says_how_late_it_is() {
    let and = level("wire-and");
    let (table, gate) = (and.table().unwrap(), solution(&and)[0].clone());
    let [a, b] = [0, 1].map(|it| (table.inputs[it].signal.cell(), input(&gate, it)));
    let last = (output(&gate, 0), table.outputs[0].signal.cell());
    let parts = wired(Parts(vec![gate]), &[a], |it| and.circuit(it));
    assert!(and.circuit(&parts).lay_wire(b, 1, None).unwrap().late > Some(0));
    let parts = wired(parts, &[b, a, last], |it| and.circuit(it));
    assert_eq!(play(&and, &parts).0, Verdict::Won { score: 3 });
}

#[test]
fn only_a_few_parts_from_the_tray_are_allowed_and_only_in_the_area() {
    let mut stop = level("stop");
    let eater = |at| part(design(Medium::Life, "Eater"), at);
    let refusal = |level: &Challenge, parts| level.allows_parts(&Parts(parts)).err();
    assert_eq!(refusal(&stop, vec![eater((20, 9))]), None);
    assert_eq!(refusal(&stop, vec![eater((39, 9))]), Some(Refusal::Outside));
    assert_eq!(refusal(&stop, vec![eater((20, 9)); 9]), Some(Refusal::OverBudget));
    assert_eq!(refusal(&stop, solution(&level("turn")).0), Some(Refusal::PartsOnly));
    assert_eq!(refusal(&stop, solution(&level("first-wire")).0), Some(Refusal::PartsOnly));
    stop.given = Pattern::from_cells([(18, 7)]).unwrap();
    assert_eq!(refusal(&stop, vec![eater((20, 9))]), Some(Refusal::Given));
    assert_eq!(
        Trial::new(&stop, &Pattern::from_cells([(5, 5)]).unwrap()).err(),
        Some(Refusal::PartsOnly)
    );
}

#[test]
fn a_bad_table_has_a_flaw() {
    let flaw = |change: &dyn Fn(&mut Challenge)| {
        let mut level = level("wire-or");
        change(&mut level);
        finish(async |cx| Challenge::verified(&level.scene(), cx).await).unwrap_err()
    };
    let of = |change: fn(&mut Table)| flaw(&|level| change(table_mut(level)));
    assert!(matches!(of(|it| it.every = 0), Flaw::Rows { .. }));
    assert!(matches!(of(|it| it.rows.clear()), Flaw::Rows { .. }));
    assert!(matches!(of(|it| it.rows[0] = (4, 0)), Flaw::Rows { .. }));
    assert!(matches!(of(|it| it.rows = vec![(0, 0); 65]), Flaw::Rows { .. }));
    assert!(matches!(of(|it| it.every = u32::MAX), Flaw::Lengthy { .. }));
    assert!(matches!(of(|it| it.outputs[0].time = Some(u32::MAX)), Flaw::Lengthy { .. }));
    assert!(matches!(of(|it| it.inputs[0].time = Some(u32::MAX)), Flaw::Pins { .. }));
    assert!(matches!(of(|it| it.inputs[0].signal.at.0 = i64::MAX), Flaw::Pins { .. }));
    assert!(matches!(of(|it| it.outputs = vec![it.outputs[0].clone(); 9]), Flaw::Pins { .. }));
    assert!(matches!(of(|it| it.fixed[0].at.x = 9_999), Flaw::Sprawling { .. }));
    assert!(matches!(of(|it| it.fixed[0].at.y += 1), Flaw::Fixed));
    assert!(matches!(of(|it| it.tray = vec![String::new(); 65]), Flaw::Tray { .. }));
    assert!(matches!(of(|it| it.tray.clear()), Flaw::NotInTray));
    assert!(matches!(of(|it| it.machine[0].at.x = 9_999), Flaw::Outside));
    assert!(matches!(of(|it| _ = it.machine.pop()), Flaw::Unsolved { .. }));
    assert!(matches!(of(|it| it.par.parts = 0), Flaw::Misscored { count: 2, .. }));
    assert!(matches!(flaw(&|it| it.puzzle.scoring = Scoring::Fastest), Flaw::Scoring));
    assert!(matches!(flaw(&|it| it.rule = "B36/S23".parse().unwrap()), Flaw::NoParts));
    assert!(matches!(flaw(&|it| it.puzzle.area = it.area.grown(240)), Flaw::WideArea { .. }));
}

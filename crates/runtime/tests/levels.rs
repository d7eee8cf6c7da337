//! A level that is played with parts takes parts, and no other edit.

use vivarium_engine::parts::Parts;
use vivarium_engine::{Budget, Cell, Pattern, Transform};
use vivarium_library::challenge::{self, Trial};
use vivarium_runtime::{Command, Edit, Goal, Refusal, Runtime};

#[test]
fn a_level_s_cells_follow_its_parts() {
    let level = challenge::built_in().iter().find(|it| it.id == "turn").unwrap();
    let (empty, machine) = (Parts::default(), &level.table().unwrap().machine);
    let build = |parts: &Parts| Command::Build(Edit::adding(Pattern::new()), parts.clone());
    let shows = |runtime: &Runtime, parts: &Parts| {
        runtime.pattern() == level.board_of(parts) && runtime.details().markup.parts == *parts
    };
    let mut runtime = Runtime::default();
    let opening = Box::new(level.opening_with(&empty));
    runtime.apply(Command::EnterChallenge(opening, Box::new(level.clone()))).unwrap();
    for (command, parts) in
        [(build(machine), machine), (Command::Undo, &empty), (Command::Redo, machine)]
    {
        runtime.apply(command).unwrap();
        assert!(shows(&runtime, parts));
    }

    let cell = Command::Edit(Edit::adding(Pattern::from_cells([(1, 1)]).unwrap()));
    assert_eq!(runtime.apply(cell), Err(Refusal::Cells(challenge::Refusal::PartsOnly)));
    let outside = Parts(vec![machine[0].placed(Transform::Identity, Cell::new(90, 0))]);
    assert_eq!(runtime.apply(build(&outside)), Err(Refusal::Cells(challenge::Refusal::Outside)));

    // By then the last row's glider is on its way.
    let mut trial = Trial::of_machine(level, machine).unwrap();
    (0..700).for_each(|_| trial.step());
    while !runtime.step(Goal::seek(700), Budget::unlimited()) {}
    assert_eq!(runtime.pattern(), *trial.board());
    assert_eq!(runtime.apply(build(&empty)), Err(Refusal::RewindFirst));

    while !runtime.step(Goal::seek(0), Budget::unlimited()) {}
    runtime.apply(build(&empty)).unwrap();
    assert!(shows(&runtime, &empty) && !runtime.is_unsaved());
}

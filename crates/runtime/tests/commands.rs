//! The runtime, driven by commands alone.

mod driving;

use std::sync::mpsc::channel;

use driving::{any_command, busy_runtime, finish_stepping, outcome, soup};
use fastrand::Rng;
use vivarium_engine::annotations::{Annotation, Markup};
use vivarium_engine::{Cell, Pattern, Simulation};
use vivarium_runtime::{Command, Edit, Runtime};

#[test]
fn random_commands_sent_as_text_to_another_thread_match_a_runtime_that_is_driven_directly() {
    for seed in 0..3 {
        let ((commands, inbox), (outbox, outcomes)) = (channel::<String>(), channel());
        std::thread::spawn(move || {
            let mut runtime = Runtime::default();
            for text in inbox {
                outbox.send(outcome(&mut runtime, ron::from_str(&text).unwrap())).unwrap();
            }
        });
        let (mut random, mut runtime, mut done) = (Rng::with_seed(seed), Runtime::default(), 0);
        for step in 0..200 {
            let command = any_command(&mut random, &runtime);
            commands.send(ron::to_string(&command).unwrap()).unwrap();
            let expected = outcome(&mut runtime, command);
            assert!(outcomes.recv().unwrap() == expected, "seed {seed}, step {step}");
            done += u32::from(expected.result.is_ok());
        }
        assert!(done > 150, "only {done} commands were carried out");
    }
}

#[test]
fn an_edit_applies_to_the_generation_on_show_however_far_the_background_is() {
    let (mut runtime, scene) = busy_runtime();
    let shown = runtime.generation();
    while runtime.background_position().unwrap().0 == shown {
        std::thread::yield_now();
    }
    let added = soup(&mut Rng::with_seed(2), 12);
    runtime.apply(Command::Edit(Edit::adding(added.clone()))).unwrap();
    finish_stepping(&mut runtime);

    let mut expected = Simulation::new(&scene.pattern, &scene.rule).unwrap();
    expected.run(shown).unwrap();
    expected.set_pattern(&expected.pattern().union(&added)).unwrap();
    assert_eq!((runtime.generation(), runtime.pattern()), (shown, expected.pattern()));

    // The engine that comes back is ahead, and has not seen the edit.
    expected.run(11).unwrap();
    assert_eq!(outcome(&mut runtime, Command::GoTo(shown + 11)).shown.pattern, expected.pattern());
}

#[test]
fn a_label_or_a_name_leaves_the_background_running() {
    let (mut runtime, _) = busy_runtime();
    let markup = Markup {
        annotations: vec![Annotation::label("Here", Cell::new(1, 2), 8.0)],
        ..Markup::default()
    };
    runtime.apply(Command::Annotate(markup.clone(), None)).unwrap();
    runtime.apply(Command::Describe(["Name".into(), String::new(), String::new()])).unwrap();
    let labelled_at = runtime.generation();
    while runtime.generation() == labelled_at {
        assert!(runtime.is_stepping());
        runtime.poll();
    }
    assert_eq!((&runtime.details().markup, &*runtime.details().name), (&markup, "Name"));
    runtime.apply(Command::Undo).unwrap();
    assert!(runtime.details().markup.is_empty() && runtime.generation() > labelled_at);
}

#[test]
fn a_vast_pattern_travels_as_its_distinct_nodes_and_a_broken_list_is_refused() {
    let mut vast = soup(&mut Rng::with_seed(3), 20);
    for level in 8..50 {
        vast = vast.union(&vast.translated(1 << level, -1 << level).unwrap());
    }
    let text = ron::to_string(&vast).unwrap();
    assert!(text.len() < 100_000);
    assert_eq!(ron::from_str::<Pattern>(&text).unwrap().population(), vast.population());
    let branch = |child| format!(r#"(b"\xfe\x0{child}{}", 1)"#, r"\x00".repeat(15));
    for broken in [branch(1), branch(0), r#"(b"\x00\x01", 1)"#.into(), r#"(b"", 1)"#.into()] {
        let error = ron::from_str::<Pattern>(&broken).unwrap_err();
        assert!(error.to_string().contains("not a pattern"), "{error}");
    }
}

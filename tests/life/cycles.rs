//! Boards that repeat under rules and on grids that HashLife cannot run.

use proptest::prelude::*;
use vivarium::life::{EngineKind, Grid, Pattern, Rule};
use vivarium_engine::engine::Engine;

use crate::support::{build, glider_at, run, run_interrupted, seeded};

fn auto(start: &Pattern, rule: &Rule) -> Box<dyn Engine> {
    build(EngineKind::Auto, start, rule, 64)
}

fn glider(x: i64, y: i64) -> Pattern {
    Pattern::from_cells(glider_at([x, y], [1, 1])).unwrap()
}

#[test]
fn a_glider_on_a_torus_reaches_generation_10_to_the_18() {
    for (width, height) in [(64, 64), (101, 97), (300, 77)] {
        let mut engine = auto(&glider(0, 0), &Rule::life().with_grid(Grid::torus(width, height)));
        run(&mut *engine, 10u128.pow(18));
        let wrapped = |at: i64, side: u32| {
            let side = i64::from(side);
            (at + 10i64.pow(18) / 4 + side / 2).rem_euclid(side) - side / 2
        };
        let cells = glider(0, 0)
            .cells()
            .map(|it| (wrapped(it.x, width), wrapped(it.y, height)))
            .collect::<Vec<_>>();
        assert_eq!(engine.view().snapshot(), Pattern::from_cells(cells).unwrap());
    }
}

#[test]
fn an_edit_ends_the_old_period() {
    let mut engine = auto(&Pattern::new(), &Rule::life().with_grid(Grid::torus(1000, 1000)));
    run(&mut *engine, 1 << 100);
    engine.load(&glider(0, 0)).unwrap();
    run(&mut *engine, 4000 * (1 << 90) + 400);
    assert_eq!(engine.view().snapshot(), glider(100, 100));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn skipping_periods_gives_what_running_them_does(
        rule in prop::sample::select(&[
            "B3/S23:T20,14", "B3/S23:K16*,12", "B3/S23:P24,24", "23/3/4:T12,16", "B0123478/S01234678:T16,16",
        ][..]),
        (seed, calls) in (any::<u64>(), 1..2000u32),
    ) {
        let rule: Rule = rule.parse().unwrap();
        let start = Pattern::random(rule.grid().area(), 0.4, seed).unwrap();
        let mut skipping = auto(&start, &rule);
        let gained = run_interrupted(&mut *skipping, 60_001, calls);
        run(&mut *skipping, 60_001 - gained);

        // A load makes it forget what it has seen, so this one never finds a period.
        let mut running = auto(&start, &rule);
        for _ in 0..60 {
            run(&mut *running, 1000);
            let board = running.view().snapshot();
            running.load(&board).unwrap();
        }
        run(&mut *running, 1);
        prop_assert_eq!(skipping.view().snapshot(), running.view().snapshot());
    }
}

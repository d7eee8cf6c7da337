//! A series against the reference, under any model's rule.

use std::num::NonZero;

use vivarium::life::analysis::series::Series;
use vivarium::life::{Options, Rect, Rule, Scene};

use super::model::{Board, Model};
use super::pattern;

/// Checks the rows of the next `length` generations, in steps of 2 so that some are skipped.
pub fn check(model: &Model, rule: &Rule, mut board: Board, first: u128, length: u128) {
    let mut scene = Scene::new(pattern(&board));
    (scene.rule, scene.generation) = (rule.clone(), first);
    let series = Series::new(&scene, Options::default()).unwrap();
    let (mut now, mut before) = (first, None);
    for row in series.rows(length, NonZero::new(2).unwrap()).map(Result::unwrap) {
        while now < row.generation {
            let next = model.step(&board, now);
            (now, before) = (now + 1, Some(std::mem::replace(&mut board, next)));
        }
        let births = before.as_ref().map(|before| model.alive_only_in(&board, before));
        let deaths = before.as_ref().map(|before| model.alive_only_in(before, &board));
        let bounds = board.keys().map(|&cell| Rect::new(cell, cell)).reduce(Rect::union);
        assert_eq!(
            (row.population, row.births, row.deaths, row.bounds),
            (model.population(&board), births, deaths, bounds),
            "{rule} at {now}"
        );
        for state in 1..=u8::MAX {
            let count = board.values().filter(|&&it| it == state).count();
            assert_eq!(row.in_state(state), count as u128, "state {state} of {rule} at {now}");
        }
    }
    assert_eq!(now, first + length);
}

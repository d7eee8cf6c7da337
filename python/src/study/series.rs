//! A run in numbers.

use std::num::NonZeroU128;

use pyo3::prelude::*;
use vivarium_analysis::series::{Row, Series, counted_states, pasted_states, sampled};
use vivarium_engine::{Limit, Options, Rect};

use super::results::{Made, record, tuple};
use crate::arguments::Generations;
use crate::error::{LimitError, invalid, limit};
use crate::pattern::Pattern;
use crate::waiting::{self, Progress};

/// The most numbers in a table. With the rows that they come from, they take about 2 GiB.
const MOST_NUMBERS: u128 = 40_000_000;
/// Beside those for states.
const COLUMNS: u128 = 8;

/// Each generation's population, births, deaths, bounding box and states, as columns.
///
/// It has a row for every `step`th generation, and for the last. Births and deaths are still those
/// of one generation.
#[pyfunction]
#[pyo3(signature = (pattern, generations, *, step=1, progress=None))]
pub fn series<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    generations: Generations,
    step: u128,
    progress: Progress,
) -> Made<'py> {
    let (scene, Generations(generations)) = (&pattern.scene, generations);
    let step = NonZeroU128::new(step).ok_or_else(|| invalid("the step must be at least 1"))?;
    let states = scene.rule.states().max(pasted_states(&scene.script.pastes));
    let most = MOST_NUMBERS / (COLUMNS + counted_states(states).count() as u128);
    if generations / step > most {
        let cause = format!("a series can have at most {most} rows: take a larger step");
        return Err(LimitError::new_err(cause));
    }
    let rows = waiting::finish(py, &progress, async |cx| {
        scene.generation.checked_add(generations).ok_or(Limit::Generations)?;
        let (mut series, mut rows) = (Series::new(scene, Options::default())?, Vec::new());
        for offset in sampled(generations, step) {
            rows.push(series.row_at(scene.generation + offset, cx).await?);
            cx.report(offset as f32 / generations.max(1) as f32);
        }
        Ok(rows)
    })?;
    let rows = &rows.map_err(limit)?;
    record!(
        py,
        Series {
            generation: column(py, rows, |row| row.generation)?,
            population: column(py, rows, |row| row.population)?,
            births: column(py, rows, |row| row.births)?,
            deaths: column(py, rows, |row| row.deaths)?,
            x: column(py, rows, |row| row.bounds.map(|it| it.top_left().x))?,
            y: column(py, rows, |row| row.bounds.map(|it| it.top_left().y))?,
            width: column(py, rows, |row| row.bounds.map_or(0, Rect::width))?,
            height: column(py, rows, |row| row.bounds.map_or(0, Rect::height))?,
            states: tuple(py, counted_states(states), |it| column(py, rows, |row| row
                .in_state(it)))?,
        }
    )
}

fn column<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    rows: &[Row],
    value: impl Fn(&Row) -> T,
) -> Made<'py> {
    Ok(tuple(py, rows, |row| pyo3::IntoPyObjectExt::into_bound_py_any(value(row), py))?.into_any())
}

//! The parts of a pattern: its islands, and the copies of another pattern in it.

use pyo3::prelude::*;
use rustc_hash::FxHashSet;
use vivarium_analysis::connected;
use vivarium_engine::{Limit, Memory, Options, Pattern, Scene};
use vivarium_finder::copies::{Copies, Lookup};

use crate::error::{LimitError, from_finder, invalid, limit};
use crate::waiting::Progress;
use crate::{arrays, background};

const MOST_REACH: u64 = 32;
/// As Python's objects, this many take about 1 GiB.
const MOST_PARTS: usize = 500_000;

pub fn components(py: Python, scene: &Scene, reach: u64) -> PyResult<Vec<Pattern>> {
    if !(1..=MOST_REACH).contains(&reach) {
        return Err(invalid(format!("the reach must be from 1 to {MOST_REACH}")));
    }
    let (cells, board) = (arrays::listed(py, &scene.pattern)?, scene.pattern.clone());
    let grid = scene.rule.grid();
    background::on_cells(py, board.population() * u128::from(reach * reach), move || {
        let (mut parts, mut seen) = (Vec::new(), FxHashSet::default());
        for (seed, _) in cells {
            if !seen.contains(&seed) {
                check_count(parts.len() as u128 + 1)?;
                let part = connected(&board, grid, &[seed], reach, usize::MAX);
                parts.push(board.intersection(&Pattern::from_cells(part.clone()).map_err(limit)?));
                seen.extend(part);
            }
        }
        Ok(parts)
    })?
}

pub fn shifts(py: Python, board: &Pattern, lookup: Lookup) -> PyResult<Pattern> {
    let (board, memory) = (board.clone(), Memory::new(Options::default().memory_mib));
    let cells = board.population();
    background::on_cells(py, cells, move || lookup.shifts(&board, memory))?.map_err(from_finder)
}

pub fn copies(
    py: Python,
    board: &Pattern,
    lookup: Lookup,
    progress: &Progress,
) -> PyResult<Copies> {
    let board = board.clone();
    let found = background::run(py, progress, None, move |cx, budget| {
        lookup.find_watched(&board, &Options::default(), cx, budget)
    })?;
    found.expect("only Ctrl+C spends the budget").map_err(from_finder)
}

/// Each copy by itself, row by row.
pub fn separately(py: Python, copies: Copies) -> PyResult<Vec<Pattern>> {
    check_count(copies.count())?;
    let parts = background::on_cells(py, copies.cells.population(), move || {
        let each = copies.list(MOST_PARTS).into_iter();
        each.map(|(bounds, form)| form.cells.moved_to(bounds.top_left()))
            .collect::<Result<_, Limit>>()
    });
    parts?.map_err(limit)
}

fn check_count(parts: u128) -> PyResult<()> {
    match parts <= MOST_PARTS as u128 {
        true => Ok(()),
        false => {
            Err(LimitError::new_err(format!("there are more than {MOST_PARTS} parts to list")))
        }
    }
}

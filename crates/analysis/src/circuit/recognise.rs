//! Finding known parts among a board's cells.

use std::cmp::Reverse;
use std::sync::Arc;

use vivarium_engine::parts::{Design, MAX_PARTS, Part};
use vivarium_engine::{Cell, JobContext, Pattern, Transform};

use super::board::{after, cells_of};
use super::medium::{Medium, neighbours};

/// A board with more cells than this is not searched.
pub const MOST_SEARCHED: u128 = 50_000;
/// A stable part with this many cells that never change is known by those, even while it works.
const DISTINCT: u128 = 20;
/// It must then be whole again after this many generations.
const RECOVERY: i64 = 512;

/// The `designs` that are on `board`, where the `known` parts are not. Larger ones come first.
pub async fn recognise(
    board: &Pattern,
    known: &[Part],
    designs: &[Arc<Design>],
    medium: Medium,
    cx: &JobContext,
) -> Vec<Part> {
    if board.population() > MOST_SEARCHED {
        return Vec::new();
    }
    let mut free = known.iter().fold(board.clone(), |free, it| free.difference(&it.envelope()));
    let (mut found, mut designs) = (Vec::new(), designs.to_vec());
    designs.sort_by_key(|it| Reverse(it.cells.population()));
    for design in designs {
        let mut phases = None;
        for turn in Transform::ALL {
            let stator = Vec::from_iter(design.stator().cells().map(|cell| turn.apply(cell)));
            for cell in free.clone().cells() {
                let at =
                    Cell::new(cell.x.wrapping_sub(stator[0].x), cell.y.wrapping_sub(stator[0].y));
                let is_there = |it: &Cell| {
                    free.contains(Cell::new(at.x.wrapping_add(it.x), at.y.wrapping_add(it.y)))
                };
                if known.len() + found.len() >= MAX_PARTS || !stator.iter().rev().all(is_there) {
                    continue;
                }
                let phases = phases.get_or_insert_with(|| all_phases(&design, medium));
                let part = Part { at, turn, ..Part::new(design.clone()) };
                if let Some(phase) = phase_on(board, &part, phases, medium) {
                    free = free
                        .difference(&part.place(&phases[phase]))
                        .difference(&part.place(design.stator()));
                    found.push(Part { phase: phase as u32, ..part });
                }
            }
            cx.yield_now().await;
        }
    }
    found
}

fn all_phases(design: &Arc<Design>, medium: Medium) -> Vec<Pattern> {
    let phase = |phase| cells_of(&[Part { phase, ..Part::new(design.clone()) }], medium);
    (0..design.period).map(phase).collect()
}

/// The phase in which `part` is on `board`. Nothing may touch it, but at an electron's ports.
fn phase_on(board: &Pattern, part: &Part, phases: &[Pattern], medium: Medium) -> Option<usize> {
    let design = &part.design;
    if medium == Medium::Life && design.period == 1 && design.stator().population() >= DISTINCT {
        let (envelope, cells) = (part.envelope(), part.place(&design.cells));
        let busy = board.cropped(part.bounds()).intersection(&envelope);
        let recovers = || after(&busy, medium, RECOVERY).intersection(&envelope) == cells;
        return (busy == cells || recovers()).then_some(0);
    }
    let is_port = |cell: Cell| {
        let ports = design.inputs.iter().map(|it| &it.signal).chain(&design.outputs);
        medium == Medium::WireWorld && ports.into_iter().any(|it| it.cell() == cell)
    };
    phases.iter().position(|cells| {
        let is_alike = |it: Cell| board.contains(part.cell(it)) == cells.contains(it);
        cells.states().all(|(cell, state)| {
            (design.period == 1 || board.state(part.cell(cell)) == state)
                && (is_port(cell) || neighbours(cell).all(is_alike))
        })
    })
}

//! Removing cells from a solution.
//!
//! A SAT solver is slow to count. So one small square after another is searched by backtracking for
//! a way to fill it with fewer cells, while the rest stays as it is.

use vivarium_engine::{Cell, JobContext, Pattern, Rect};

use super::encoding::Encoding;
use crate::FindError;
use crate::constraints::CellTree;
use crate::tree::{Piece, Tree};

/// A square reaches this far from its middle, and the next one's middle is this far on.
const REACHES: [(u64, i64); 2] = [(2, 2), (4, 3)];
/// The most nodes to open for one square.
const NODES: u32 = 3000;

/// No cell of `required` can be removed.
pub async fn thin(
    encoding: &Encoding,
    required: &Pattern,
    mut cells: Vec<Option<bool>>,
    cx: &JobContext,
) -> Result<Vec<Option<bool>>, FindError> {
    let (places, variables) = (&encoding.places, &encoding.network.shown[0]);
    let mut tree = CellTree::new(&encoding.network)?;
    for (round, (reach, step)) in REACHES.into_iter().enumerate() {
        let is_middle =
            |cell: &&Cell| (cell.x - places[0].x) % step == 0 && (cell.y - places[0].y) % step == 0;
        let squares = Vec::from_iter(
            places.iter().filter(is_middle).map(|&it| Rect::new(it, it).grown(reach)),
        );
        // A square is tried again once a cell in or beside it has changed.
        let mut are_due = vec![true; squares.len()];
        while let Some(index) = are_due.iter().position(|&is_due| is_due) {
            are_due[index] = false;
            let is_spare = |(&place, &cell): (&Cell, &Option<bool>)| {
                cell == Some(true) && squares[index].contains(place) && !required.contains(place)
            };
            if !places.iter().zip(&cells).any(is_spare) {
                continue;
            }
            let done =
                are_due.iter().filter(|&&is_due| !is_due).count() as f32 / squares.len() as f32;
            cx.report(cx.progress().max((round as f32 + done) / REACHES.len() as f32));
            cx.yield_now().await;
            let outside = (0..cells.len()).filter(|&at| !squares[index].contains(places[at]));
            let outside =
                Vec::from_iter(outside.map(|at| (variables[at], cells[at] == Some(true))));
            tree.bound(cells.iter().filter(|&&it| it == Some(true)).count() as u32 + 1);
            let walked = tree.assuming(outside, |tree| {
                tree.bound(cells.iter().filter(|&&it| it == Some(true)).count() as u32);
                Piece::default().walk(tree, NODES, usize::MAX)
            });
            if let Some(fewer) = walked.map_err(|_| FindError::Unverified)??.solution {
                let changed = (0..cells.len()).filter(|&at| fewer[at] != cells[at]);
                for cell in changed.map(|at| places[at]) {
                    let near = are_due
                        .iter_mut()
                        .zip(&squares)
                        .filter(|(_, it)| it.grown(2).contains(cell));
                    near.for_each(|(is_due, _)| *is_due = true);
                }
                cells = fewer;
            }
        }
    }
    Ok(cells)
}

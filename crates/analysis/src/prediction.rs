//! Checking a board against where a set of objects should be.

use std::borrow::Borrow;

use vivarium_engine::Pattern;
use vivarium_engine::job::JobContext;
use vivarium_engine::pattern::Builder;

use super::object::Object;

/// Whether the objects at `time` are exactly `board`, with no cell in two of them.
pub(super) async fn predicts(
    objects: &[impl Borrow<Object>],
    time: i128,
    board: &Pattern,
    cx: &JobContext,
) -> bool {
    let population = objects.iter().map(|object| object.borrow().population_at(time) as u128);
    if population.sum::<u128>() != board.population() {
        return false;
    }
    let mut predicted = Builder::default();
    for objects in objects.chunks(1024) {
        let mut cells = objects.iter().flat_map(|object| object.borrow().cells_at(time));
        if !cells.all(|it| it.is_on(board) && predicted.add(it.cell).is_ok()) {
            return false;
        }
        cx.yield_now().await;
    }
    predicted.finish().population() == board.population()
}

//! Where a stack's area goes as its cells move.

use vivarium_engine::{Cell, Rect};

/// `area`, moved as little as will give it as much of the box round the `cells` as it can hold. So
/// a stack keeps up with a spaceship, and stays where it is within a large pattern.
pub fn with_cells(area: Rect, cells: Option<Rect>) -> Rect {
    let Some(cells) = cells else { return area };
    let [(left, top), (right, bottom), (west, north), (east, south)] =
        [area.top_left(), area.bottom_right(), cells.top_left(), cells.bottom_right()]
            .map(Cell::wide);
    let least = |a: i128, b: i128| 0.clamp(a.min(b), a.max(b));
    let (dx, dy) = (least(west - left, east - right), least(north - top, south - bottom));
    Rect::new(Cell::clamped(left + dx, top + dy), Cell::clamped(right + dx, bottom + dy))
}

//! Where a move or a turn takes a rectangle and its cells.

use bevy::prelude::*;

use crate::life::{Cell, Limit, Pattern, Rect, Transform};

/// Moves or turns the selected cells, unless a temporary tool has the pointer and takes it instead.
#[derive(Event, Clone, Copy)]
pub enum Rearrange {
    Move(i64, i64),
    Turn(Transform),
}

impl Rearrange {
    /// How the cells of `area` are turned about the origin, and how far they are then moved.
    fn motion(self, area: Rect) -> (Transform, (i128, i128)) {
        match self {
            Self::Move(x, y) => (Transform::Identity, (x.into(), y.into())),
            Self::Turn(transform) => {
                // Rounding towards zero lets two opposite turns cancel exactly.
                let turned = turn(area, transform);
                let margin = |old: u64, new: u64| (i128::from(old) - i128::from(new)) / 2;
                let ((left, top), (x, y)) = (area.top_left().wide(), turned.top_left().wide());
                (
                    transform,
                    (
                        left + margin(area.width(), turned.width()) - x,
                        top + margin(area.height(), turned.height()) - y,
                    ),
                )
            }
        }
    }

    /// Where `area` ends up.
    pub(super) fn place(self, area: Rect) -> Result<Rect, Limit> {
        let (transform, (dx, dy)) = self.motion(area);
        let moved = |cell: Cell| Cell::checked(cell.wide().0 + dx, cell.wide().1 + dy);
        let turned = turn(area, transform);
        Ok(Rect::new(moved(turned.top_left())?, moved(turned.bottom_right())?))
    }

    /// Where `cells`, which are in `area`, end up.
    pub(super) fn carry(self, cells: &Pattern, area: Rect) -> Result<Pattern, Limit> {
        let (transform, (dx, dy)) = self.motion(area);
        let turned = cells.transformed(transform)?;
        let (x, y) = turned.bounds().map_or((-dx, -dy), |bounds| bounds.top_left().wide());
        turned.moved_to(Cell::checked(x + dx, y + dy)?)
    }
}

fn turn(area: Rect, transform: Transform) -> Rect {
    Rect::new(transform.apply(area.top_left()), transform.apply(area.bottom_right()))
}

//! Where a move or a turn takes a rectangle and its cells.

use bevy::prelude::*;
use vivarium_engine::annotations::Annotation;
use vivarium_engine::{Cell, Limit, Neighbourhood, Pattern, Rect, Rule, Transform};

/// Moves or turns the selected cells, unless a temporary tool has the pointer and takes it instead.
#[derive(Event, Clone, Copy)]
pub enum Rearrange {
    Move(i64, i64),
    Turn(Transform),
}

impl Rearrange {
    /// Where `cells` end up, and the `area` that they are in. The `annotations` go with them.
    pub(super) fn carry(
        self,
        cells: &Pattern,
        annotations: &mut [Annotation],
        area: Rect,
        rule: &Rule,
    ) -> Result<(Pattern, Rect), Limit> {
        let (cells, frame, (dx, dy)) = match self {
            Self::Move(x, y) => (cells.clone(), area, (x.into(), y.into())),
            Self::Turn(transform) => {
                let turned = rule.turn(cells, transform)?;
                annotations.iter_mut().for_each(|it| it.turn(transform, rule));
                let frame = match rule.neighbourhood() {
                    // Turned hexagons no longer lie in rows and columns.
                    Neighbourhood::Hexagonal => turned.bounds().unwrap_or(area),
                    _ => {
                        let [from, to] = [area.top_left(), area.bottom_right()];
                        Rect::new(transform.apply(from), transform.apply(to))
                    }
                };
                (turned, frame, way_to_middle(frame, area))
            }
        };
        annotations.iter_mut().for_each(|it| it.shift((100 * dx, 100 * dy)));
        let (x, y) = cells.bounds().map_or((-dx, -dy), |bounds| bounds.top_left().wide());
        Ok((cells.moved_to(Cell::checked(x + dx, y + dy)?)?, moved(frame, (dx, dy))?))
    }
}

/// How far `frame` must go to share its middle with `area`.
fn way_to_middle(frame: Rect, area: Rect) -> (i128, i128) {
    // Rounding towards zero lets two opposite turns cancel exactly.
    let margin = |old: u64, new: u64| (i128::from(old) - i128::from(new)) / 2;
    let ((left, top), (x, y)) = (area.top_left().wide(), frame.top_left().wide());
    (
        left + margin(area.width(), frame.width()) - x,
        top + margin(area.height(), frame.height()) - y,
    )
}

pub(super) fn moved(area: Rect, (dx, dy): (i128, i128)) -> Result<Rect, Limit> {
    let moved = |cell: Cell| Cell::checked(cell.wide().0 + dx, cell.wide().1 + dy);
    Ok(Rect::new(moved(area.top_left())?, moved(area.bottom_right())?))
}

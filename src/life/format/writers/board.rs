//! Writes a board as JSON rows of 0s and 1s.

use super::sheet::{Layout, write_sheet};
use super::sink::Sink;
use crate::life::format::shared::error::{Warning, WriteError};
use crate::life::{Grid, Rect, Rule, Scene};

/// Writes JSON rows: the whole grid where it has edges, and the pattern's bounds where it has none.
pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    let (grid, bounds) = (scene.rule.grid(), scene.pattern.bounds());
    if bounds.is_none() && !grid.is_bounded() {
        sink.push("[]\n");
        sink.warn_of_losses(scene, &Rule::life());
        return Ok(());
    }
    let bounds = bounds.unwrap_or(Rect::new((0, 0), (0, 0)));
    let [across, down] = [grid.width(), grid.height()]
        .map(|side| if side > 0 { grid.area().union(bounds) } else { bounds });
    let area = Rect::new(
        (across.top_left().x, down.top_left().y),
        (across.bottom_right().x, down.bottom_right().y),
    );
    sink.push("[\n");
    let layout =
        Layout { row_start: "  [", dead: b'0', live: b'1', separator: ",", row_end: "],\n" };
    write_sheet(&scene.pattern, area, &layout, sink).await?;
    sink.bytes.truncate(sink.bytes.len() - ",\n".len());
    sink.push("\n]\n");

    let plane = Grid::plane(area.width() as u32, area.height() as u32);
    sink.warn_of_losses(scene, &Rule::life().with_grid(plane));
    sink.warnings.extend((plane.area() != area).then_some(Warning::PositionLost));
    let has_notes =
        [&scene.name, &scene.author, &scene.description].iter().any(|text| !text.is_empty());
    sink.warnings.extend(has_notes.then_some(Warning::NotesLost));
    Ok(())
}

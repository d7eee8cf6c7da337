//! Writes RLE: comments, a header and the rows.

use vivarium_engine::{Cell, Scene};

use super::sink::Sink;
use super::{notes, rows, script};
use crate::shared::WriteError;

pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    let bounds = scene.pattern.bounds();
    let Cell { x, y } = bounds.map(|bounds| bounds.top_left()).unwrap_or_default();
    // Golly reads this line only above all other comments.
    if (x, y, scene.generation) != (0, 0, 0) || scene.rule.grid().is_bounded() {
        write!(sink, "#CXRLE Pos={x},{y}");
        if scene.generation > 0 {
            write!(sink, " Gen={}", scene.generation);
        }
        sink.push("\n");
    }
    notes::write(scene, notes::HASHES, sink);
    script::write(scene, sink).await?;
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    writeln!(sink, "x = {width}, y = {height}, rule = {}", scene.rule);
    rows::write(&scene.pattern, scene.rule.states(), sink).await?;
    sink.push("\n");
    // This is where the forum has it, and where Golly 5 and LifeViewer look.
    if let Some(file) = scene.rule.file() {
        write!(sink, "{}{}", file.text(), file.other_sections());
    }
    sink.warn_if_far(&scene.pattern);
    Ok(())
}

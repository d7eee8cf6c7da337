//! Writes plaintext: rows of `.` and `O`.

use vivarium_engine::{Cell, Rule, Scene};

use super::notes;
use super::sheet::{Layout, write_sheet};
use super::sink::Sink;
use crate::shared::{Warning, WriteError};

/// The longest line that Golly reads as one.
const GOLLY_LINE: u64 = 20_000;

pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    // The space keeps a comment that starts with "Name:" from becoming the name.
    notes::write(scene, ["!Name: ", "!Author: ", "! "], sink);
    if sink.bytes.is_empty() {
        sink.push("!\n");
    }
    sink.warn_of_losses(scene, &Rule::life());
    let Some(bounds) = scene.pattern.bounds() else { return Ok(()) };
    sink.warn_if(bounds.top_left() != Cell::default(), Warning::PositionLost);
    sink.warn_if(bounds.width() >= GOLLY_LINE, Warning::WideForGolly);
    let layout = Layout { row_start: "", dead: b'.', live: b'O', separator: "", row_end: "\n" };
    write_sheet(&scene.pattern, bounds, &layout, sink).await
}

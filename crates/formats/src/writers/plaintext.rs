//! Writes plaintext: rows of `.` and `O`.

use vivarium_engine::{Cell, Rule, Scene};

use super::notes::{self, Markers};
use super::sheet::{Layout, write_sheet};
use super::sink::Sink;
use crate::shared::error::{Warning, WriteError};

/// The longest line that Golly reads as one.
const GOLLY_LINE: u64 = 20_000;

pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    // The space keeps a comment that starts with "Name:" from becoming the name.
    notes::write(scene, &Markers(["!Name: ", "!Author: ", "! "]), sink);
    if sink.bytes.is_empty() {
        sink.push("!\n");
    }
    sink.warn_of_losses(scene, &Rule::life());
    let Some(bounds) = scene.pattern.bounds() else { return Ok(()) };
    sink.warnings.extend((bounds.top_left() != Cell::default()).then_some(Warning::PositionLost));
    sink.warnings.extend((bounds.width() >= GOLLY_LINE).then_some(Warning::WideForGolly));
    let layout = Layout { row_start: "", dead: b'.', live: b'O', separator: "", row_end: "\n" };
    write_sheet(&scene.pattern, bounds, &layout, sink).await
}

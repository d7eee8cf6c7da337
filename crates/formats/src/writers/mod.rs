//! Writing a scene: each format's writer fills a [`Sink`].

mod bands;
mod board;
mod csv;
mod gzip;
mod life106;
mod link;
mod macrocell;
mod notes;
mod plaintext;
mod rle;
mod ron;
mod rows;
mod script;
mod sheet;
mod sink;
mod zip;

pub use csv::Csv;
pub use gzip::gzip;
pub use link::link;
use sink::Sink;
pub use sink::Written;
use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::{Memory, Scene};
pub use zip::ZipWriter;

use super::shared::{Format, MAX_FILE_BYTES, Warning, WriteError};

/// Writes a scene. It refuses to write a file that [`read`](super::read) would refuse for its size.
pub fn write(scene: &Scene, format: Format) -> Result<Written, WriteError> {
    finish(async |cx| write_async(scene, format, Memory::UNLIMITED, cx).await)
}

/// [`write()`], in slices. The file and the writer's own tables must fit in `memory`.
pub async fn write_async(
    scene: &Scene,
    format: Format,
    memory: Memory,
    cx: &JobContext,
) -> Result<Written, WriteError> {
    let mut sink = Sink::new(format, MAX_FILE_BYTES, cx);
    sink.memory = memory;
    let has_states = matches!(format, Format::Ron | Format::Rle | Format::Macrocell);
    sink.warn_if(!has_states && scene.pattern.highest_state() > 1, Warning::StatesLost);
    sink.warn_if(!has_states && scene.is_scripted(), Warning::MarkupLost);
    if format != Format::Ron {
        sink.warn_if(scene.puzzle.is_some(), Warning::PuzzleLost);
        sink.warn_if(!scene.markup.bookmarks.is_empty(), Warning::BookmarksLost);
    }
    let pattern = if has_states {
        scene.rule.with_known_states(&scene.pattern)
    } else {
        scene.rule.live_cells(&scene.pattern)
    };
    let scene = &Scene { pattern, ..scene.clone() };
    match format {
        Format::Ron => ron::write(scene, &mut sink).await?,
        Format::Rle => rle::write(scene, &mut sink).await?,
        Format::Macrocell => macrocell::write(scene, &mut sink).await?,
        Format::Plaintext => plaintext::write(scene, &mut sink).await?,
        Format::Life106 => life106::write(scene, &mut sink).await?,
        Format::Board => board::write(scene, &mut sink).await?,
        _ => return Err(WriteError::ReadOnly { format }),
    }
    sink.finish()
}

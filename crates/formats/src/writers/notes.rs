//! Writes a scene's name, author and description as comment lines.

use vivarium_engine::Scene;

use super::sink::Sink;
use crate::shared::head;
use crate::shared::script::with_openings;

/// Golly takes whatever follows the 20,000th byte of a line for a new line, and so for cells.
const MAX_LINE_BYTES: usize = 8000;

/// What RLE and macrocell start the lines for a name, an author and a comment with.
pub const HASHES: [&str; 3] = ["#N ", "#O ", "#C "];

/// Writes the notes so that no program can take any of them for a header, a script or cells.
pub fn write(scene: &Scene, [name, author, comment]: [&'static str; 3], sink: &mut Sink) {
    let mut line = |mut marker: &str, text: &str| {
        let text = text.replace(|c: char| c.is_control() && c != '\t', " ");
        let mut rest = text.trim_end();
        loop {
            let part = head(rest, MAX_LINE_BYTES);
            let escaped = with_openings(part, |word| format!("\\{word}"));
            writeln!(sink, "{}{escaped}", if part.is_empty() { marker.trim_end() } else { marker });
            (marker, rest) = (comment, &rest[part.len()..]);
            if rest.is_empty() {
                break;
            }
        }
    };
    for (marker, text) in [(name, &scene.name), (author, &scene.author)] {
        if !text.trim().is_empty() {
            line(marker, text);
        }
    }
    for text in scene.description.lines().flat_map(|line| line.split('\r')) {
        line(comment, text);
    }
}

//! Writes RLE. A word's runs end where it differs from itself shifted by one cell.

use super::bands::Bands;
use super::notes;
use super::sink::Sink;
use crate::life::format::shared::error::WriteError;
use crate::life::pattern::node::LEAF_SIDE;
use crate::life::pattern::set_bits;
use crate::life::{Cell, Pattern, Scene};

const LINE_BYTES: usize = 70;

pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    let bounds = scene.pattern.bounds();
    let Cell { x, y } = bounds.map(|bounds| bounds.top_left()).unwrap_or_default();
    // Golly heeds this line only above all other comments.
    if (x, y, scene.generation) != (0, 0, 0) || scene.rule.grid().is_bounded() {
        write!(sink, "#CXRLE Pos={x},{y}");
        if scene.generation > 0 {
            write!(sink, " Gen={}", scene.generation);
        }
        sink.push("\n");
    }
    notes::write(scene, &notes::HASHES, sink);
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    writeln!(sink, "x = {width}, y = {height}, rule = {}", scene.rule);
    rows(&scene.pattern, "\n", sink).await?;
    sink.push("\n");
    sink.warn_if_far(&scene.pattern);
    Ok(())
}

/// Writes the rows from the top-left of the pattern's bounds to the `!`, in lines that end in
/// `line_break`.
pub async fn rows(
    pattern: &Pattern,
    line_break: &str,
    sink: &mut Sink<'_>,
) -> Result<(), WriteError> {
    sink.expect_cells(pattern)?;
    let corner = pattern.bounds().map(|bounds| bounds.top_left()).unwrap_or_default();
    let mut lines = Lines { line_break, room: LINE_BYTES };
    let (mut bands, mut last_y) = (Bands::new(pattern), corner.y);
    while let Some(band) = bands.next(sink).await? {
        for (row, y) in (0..LEAF_SIDE).zip(band.top..) {
            // The run that is not yet written starts at `start`. `end` is just past the last word.
            let (mut start, mut end, mut alive) = (corner.x, corner.x, false);
            for leaves in band.nodes.chunks(1024) {
                for &(x, leaf) in leaves {
                    let word = leaf.rows()[row];
                    if word == 0 {
                        continue;
                    }
                    if y > last_y {
                        lines.run(y.abs_diff(last_y), b'$', sink);
                        last_y = y;
                    }
                    if alive && x > end {
                        lines.run(end.abs_diff(start), b'o', sink);
                        (start, alive) = (end, false);
                    }
                    for bit in set_bits((word ^ (word << 1 | u32::from(alive))).into()) {
                        let edge = x + i64::from(bit);
                        lines.run(edge.abs_diff(start), if alive { b'o' } else { b'b' }, sink);
                        (start, alive) = (edge, !alive);
                    }
                    end = x + LEAF_SIDE as i64;
                }
                sink.yield_if_due(leaves.len()).await?;
            }
            if alive {
                lines.run(end.abs_diff(start), b'o', sink);
            }
        }
    }
    lines.run(1, b'!', sink);
    Ok(())
}

struct Lines<'a> {
    line_break: &'a str,
    room: usize,
}

impl Lines<'_> {
    #[inline]
    fn run(&mut self, length: u64, tag: u8, sink: &mut Sink) {
        if (1..10).contains(&length) {
            // Writes two bytes and takes one back, as a branch on a length of 1 is unpredictable.
            let lone = usize::from(length == 1);
            self.make_room(2 - lone, sink);
            let pair = u16::from_le_bytes([b'0' + length as u8, tag]) >> (8 * lone);
            sink.bytes.extend_from_slice(&pair.to_le_bytes());
            sink.bytes.truncate(sink.bytes.len() - lone);
        } else if length > 0 {
            self.make_room(length.ilog10() as usize + 2, sink);
            sink.number(length);
            sink.bytes.push(tag);
        }
    }

    #[inline]
    fn make_room(&mut self, bytes: usize, sink: &mut Sink) {
        if bytes > self.room {
            sink.push(self.line_break);
            self.room = LINE_BYTES;
        }
        self.room -= bytes;
    }
}

//! Writes the rows of RLE. A word's runs end where it differs from itself shifted by one cell.

use vivarium_engine::pattern::node::LEAF_SIDE;
use vivarium_engine::pattern::set_bits;
use vivarium_engine::{Cell, Pattern};

use super::bands::{Band, Bands};
use super::sink::Sink;
use crate::shared::{MAX_LISTED_CELLS, WriteError};

const LINE_BYTES: usize = 70;

/// Writes the rows from the top-left of the pattern's bounds to the `!`, for a rule of `states`.
pub async fn write(pattern: &Pattern, states: u16, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    if pattern.population() > MAX_LISTED_CELLS.into() {
        return Err(sink.too_large());
    }
    let corner = pattern.bounds().map(|bounds| bounds.top_left()).unwrap_or_default();
    let mut lines = Lines { room: LINE_BYTES };
    let (mut bands, mut last_y) = (Bands::new(pattern), corner.y);
    while let Some(band) = bands.next(sink).await? {
        for (row, y) in (0..LEAF_SIDE).zip(band.top..) {
            if band.nodes.iter().any(|(_, leaf)| leaf.rows()[row] != 0) {
                lines.run(y.abs_diff(std::mem::replace(&mut last_y, y)), b'$', sink);
                match states {
                    2 => lines.two_state_row(&band, row, corner.x, sink).await?,
                    _ => lines.state_row(&band, row, corner.x, sink).await?,
                }
            }
            sink.yield_if_due(band.nodes.len() / 8).await?;
        }
    }
    lines.run(1, b'!', sink);
    Ok(())
}

struct Lines {
    room: usize,
}

impl Lines {
    /// Writes one row of a band, from column `first` on.
    async fn two_state_row(
        &mut self,
        band: &Band<'_>,
        row: usize,
        first: i64,
        sink: &mut Sink<'_>,
    ) -> Result<(), WriteError> {
        // The run that is not yet written starts at `start`. `end` is just past the last word.
        let (mut start, mut end, mut alive) = (first, first, false);
        for leaves in band.nodes.chunks(1024) {
            for &(x, leaf) in leaves {
                let word = leaf.rows()[row];
                if word == 0 {
                    continue;
                }
                if alive && x > end {
                    self.run(end.abs_diff(start), b'o', sink);
                    (start, alive) = (end, false);
                }
                for bit in set_bits((word ^ (word << 1 | u32::from(alive))).into()) {
                    let edge = x + i64::from(bit);
                    self.run(edge.abs_diff(start), if alive { b'o' } else { b'b' }, sink);
                    (start, alive) = (edge, !alive);
                }
                end = x + LEAF_SIDE as i64;
            }
            sink.yield_if_due(leaves.len()).await?;
        }
        if alive {
            self.run(end.abs_diff(start), b'o', sink);
        }
        Ok(())
    }

    async fn state_row(
        &mut self,
        band: &Band<'_>,
        row: usize,
        first: i64,
        sink: &mut Sink<'_>,
    ) -> Result<(), WriteError> {
        let leaves = band.nodes.iter().filter(|(_, leaf)| leaf.rows()[row] != 0);
        // The run that is not yet written: where it starts and ends, and its state.
        let (mut start, mut end, mut state) = (first, first, 0);
        for &(left, leaf) in leaves {
            for x in set_bits(leaf.rows()[row].into()).map(|bit| left + i64::from(bit)) {
                let next = leaf.state_at(Cell::new(x, row as i64));
                if (x, next) != (end, state) {
                    self.state_run(end.abs_diff(start), state, sink);
                    self.state_run(x.abs_diff(end), 0, sink);
                    (start, state) = (x, next);
                }
                end = x + 1;
            }
            sink.yield_if_due(8).await?;
        }
        self.state_run(end.abs_diff(start), state, sink);
        Ok(())
    }

    /// State 0 is a dot. The others are letters, with a second one in front from 25 up.
    fn state_run(&mut self, length: u64, state: u8, sink: &mut Sink) {
        match state.checked_sub(1).map(|code| (code / 24, b'A' + code % 24)) {
            None => self.run(length, b'.', sink),
            Some((0, letter)) => self.run(length, letter, sink),
            Some((page, letter)) => {
                // The second letter's room is taken first, so that no line ends between the two.
                self.make_room(length.max(1).ilog10() as usize + 3, sink);
                self.room += length.max(1).ilog10() as usize + 2;
                self.run(length, b'o' + page, sink);
                sink.bytes.push(letter);
            }
        }
    }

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
            sink.push("\n");
            self.room = LINE_BYTES;
        }
        self.room -= bytes;
    }
}

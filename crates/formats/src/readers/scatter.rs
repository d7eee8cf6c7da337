//! Builds a pattern from cells that arrive in any order, by sorting them for a [`Canvas`].

use std::collections::BTreeMap;

use vivarium_engine::{Cell, JobContext, Limit, Memory, Pattern, Rect};

use super::canvas::Canvas;
use crate::shared::ReadError;

/// What an entry of the map takes, with its share of a half-full node.
const ENTRY_BYTES: usize = 48;

pub struct Scatter {
    /// Words of 32 cells, by their row and first column.
    words: BTreeMap<(i64, i64), u32>,
    /// The word that the last cell went to, which the next one often shares.
    place: (i64, i64),
    word: u32,
    memory: Memory,
}

impl Scatter {
    pub fn new(memory: Memory) -> Self {
        Self { words: BTreeMap::new(), place: (0, 0), word: 0, memory }
    }

    pub fn add(&mut self, cell: Cell) -> Result<(), Limit> {
        if !Rect::EVERYWHERE.contains(cell) {
            return Err(Limit::Coordinates);
        }
        let place = (cell.y, cell.x & !31);
        if place != self.place {
            self.flush();
            self.place = place;
            self.memory.for_nodes().check(self.words.len() * ENTRY_BYTES)?;
        }
        self.word |= 1 << (cell.x & 31);
        Ok(())
    }

    fn flush(&mut self) {
        if self.word != 0 {
            *self.words.entry(self.place).or_default() |= std::mem::take(&mut self.word);
        }
    }

    pub async fn finish(mut self, cx: &JobContext) -> Result<Pattern, ReadError> {
        self.flush();
        // The words are freed as the nodes are made, so on average half of them are held.
        let memory = self.memory.less(self.words.len() * ENTRY_BYTES / 2)?;
        let mut canvas = Canvas::new(0, 0, memory, cx);
        for (index, ((y, x), word)) in self.words.into_iter().enumerate() {
            canvas.move_to(x.into(), y.into()).await?;
            canvas.push(word, 32)?;
            if index % 16_384 == 16_383 {
                cx.yield_now().await;
            }
        }
        canvas.finish().await
    }
}

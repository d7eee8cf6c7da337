//! Builds a pattern with states from runs that arrive in reading order: a canvas for each plane.

use vivarium_engine::{JobContext, Memory, Pattern, Rule};

use super::canvas::Canvas;
use crate::shared::ReadError;

pub struct StateCanvas<'a> {
    /// Every cell that is not in state 0. Cells in state 1 may be put straight onto it.
    pub cells: Canvas<'a>,
    planes: Vec<Canvas<'a>>,
    cx: &'a JobContext,
}

impl<'a> StateCanvas<'a> {
    /// A canvas for the states of `rule`, whose first cell is at (`x`, `y`).
    pub fn new(x: i128, y: i128, rule: &Rule, memory: Memory, cx: &'a JobContext) -> Self {
        let planes = u16::BITS - (rule.states() - 2).leading_zeros();
        // The planes are then copied into the leaves.
        let memory = memory.for_nodes().share(1 + 2 * u64::from(planes));
        let canvas = || Canvas::new(x, y, memory, cx);
        Self { cells: canvas(), planes: (0..planes).map(|_| canvas()).collect(), cx }
    }

    /// Adds `length` cells in one of the rule's states.
    pub async fn run(&mut self, state: u8, length: u64) -> Result<(), ReadError> {
        if state == 0 {
            self.cells.skip(length);
            return Ok(());
        }
        let (x, y) = self.cells.place();
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            if (state - 1) >> bit & 1 == 1 {
                plane.move_to(x, y).await?;
                plane.fill(length)?;
            }
        }
        self.cells.fill(length)
    }

    pub async fn finish(self) -> Result<Pattern, ReadError> {
        let mut pattern = self.cells.finish().await?;
        for (index, plane) in self.planes.into_iter().enumerate() {
            pattern = pattern.with_plane(index, &plane.finish().await?);
            self.cx.yield_now().await;
        }
        Ok(pattern)
    }
}

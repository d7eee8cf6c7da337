//! One-dimensional rules: each generation adds a row below the board's lowest one.
//!
//! Tiles cannot run them, because a rule that fills empty space must fill one row at a time. The
//! board alone says which row is next, so a row that comes out empty takes no generation.

use super::capabilities::Build;
use super::interface::{Engine, Status, View};
use crate::rule::Family;
use crate::rule::one_dimensional::OneDimensional;
use crate::{Budget, EngineKind, Grid, Halt, Limit, Options, Pattern, Progress, Rect, Rule};

/// Rows are added to the board, and the budget is checked, after about this many cells.
const CELLS_PER_BATCH: usize = 1 << 14;
const NANOSECONDS_PER_CELL: u64 = 30;
/// The memory that each cell of the lowest row takes while the next one is made.
const BYTES_PER_CELL: u128 = 256;

/// The columns and states of the cells that are not in state 0, from the left.
type Row = Vec<(i64, u8)>;

/// The engine.
pub struct Rows {
    rule: OneDimensional,
    grid: Grid,
    memory_mib: u64,
    board: Pattern,
    /// At least the memory that the board has gained since it was loaded.
    bytes: usize,
    examined: u64,
    is_watched: bool,
}

impl Rows {
    fn row_below(&self, row: &Row) -> Row {
        let (range, width) = (i64::from(self.rule.range), i64::from(self.grid.width()));
        let (area, fills_space) = (self.grid.area(), self.rule.fills_space());
        let [left, right] = match width {
            0 => [i64::MIN + range, i64::MAX - range],
            _ => [area.top_left().x, area.bottom_right().x],
        };
        let laps: &[i64] = if self.grid.wraps() { &[-width, 0, width] } else { &[0] };
        let copies =
            laps.iter().flat_map(|lap| row.iter().map(move |&(x, state)| (x + lap, state)));
        let cells: Row =
            copies.filter(|it| (left - range..=right + range).contains(&it.0)).collect();
        let mut below = Row::new();
        let mut add = |first: i64, last: i64, cells: &[(i64, u8)]| {
            let mut above = vec![0; (last - first + 2 * range + 1) as usize];
            cells.iter().for_each(|&(x, state)| above[(x - first + range) as usize] = state);
            let next = above.windows(2 * range as usize + 1).map(|it| self.rule.next_state(it));
            below.extend((first..).zip(next).filter(|&(_, state)| state != 0));
        };
        if fills_space {
            add(left, right, &cells);
        } else {
            for group in cells.chunk_by(|a, b| b.0.abs_diff(a.0) <= 2 * range as u64) {
                let (first, last) = (group[0].0 - range, group[group.len() - 1].0 + range);
                add(first.max(left), last.min(right), group);
            }
        }
        below
    }

    fn lowest_row(&self) -> Option<Rect> {
        let bounds = self.board.bounds()?;
        Some(Rect::new((bounds.top_left().x, bounds.bottom_right().y), bounds.bottom_right()))
    }

    /// Takes some of the generations that are `left`, or fails and changes nothing.
    fn add_rows(&mut self, left: u128) -> Result<u128, Limit> {
        let Some(area) = self.lowest_row() else { return Ok(left) };
        let (lowest, allowed) = (self.board.cropped(area), u128::from(self.memory_mib) << 20);
        if self.bytes as u128 > allowed {
            self.bytes = self.board.memory_bytes();
        }
        // The margin keeps the board from being measured again for each batch.
        if self.bytes as u128 > allowed / 8 * 7 || lowest.population() * BYTES_PER_CELL > allowed {
            return Err(Limit::Memory { mib: self.memory_mib });
        }
        let mut row: Row = lowest.states().map(|(cell, state)| (cell.x, state)).collect();
        row.sort_unstable();
        let (mut y, mut cells, mut done) = (area.top_left().y, Vec::new(), 0);
        while done < left && cells.len() < CELLS_PER_BATCH {
            (row, y) = (self.row_below(&row), y + 1);
            cells.extend(row.iter().map(|&(x, state)| ((x, y), state)));
            done += u128::from(!row.is_empty());
            if row.is_empty() && !self.rule.fills_space() {
                done = left;
            }
        }
        self.examined += cells.len() as u64;
        let rows = Pattern::from_states(cells)?;
        self.bytes += rows.memory_bytes();
        self.board = self.board.union(&rows);
        Ok(done)
    }
}

impl Build for Rows {
    fn runs(rule: &Rule) -> bool {
        matches!(rule.family(), Family::OneDimensional(_))
    }

    fn new(rule: &Rule, options: &Options) -> Self {
        let Family::OneDimensional(family) = rule.family() else {
            unreachable!("{rule} has two dimensions")
        };
        Self {
            rule: family.clone(),
            grid: rule.grid(),
            memory_mib: options.memory_mib,
            board: Pattern::new(),
            bytes: 0,
            examined: 0,
            is_watched: false,
        }
    }
}

impl Engine for Rows {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Limit> {
        (self.board, self.bytes) = (pattern.clone(), 0);
        Ok(())
    }

    fn advance(&mut self, generations: u128, budget: Budget) -> Progress {
        let mut done = 0;
        while done < generations {
            match self.add_rows(generations - done) {
                Ok(more) => done += more,
                Err(limit) => {
                    return Progress { generations: done, halt: Some(Halt::Limit(limit)) };
                }
            }
            if done < generations && budget.is_spent() {
                return Progress { generations: done, halt: Some(Halt::OutOfTime) };
            }
        }
        Progress { generations, halt: None }
    }

    fn view(&mut self) -> &mut dyn View {
        self
    }

    fn status(&self) -> Status {
        Status {
            kind: EngineKind::Tiles,
            memory_bytes: self.bytes,
            cells_examined: self.examined.into(),
            cost: self.examined * NANOSECONDS_PER_CELL,
        }
    }

    fn watch_work(&mut self, on: bool) {
        self.is_watched = on;
    }
}

impl View for Rows {
    fn snapshot(&mut self) -> Pattern {
        self.board.clone()
    }

    fn work(&mut self) -> Pattern {
        Pattern::covering(self.lowest_row().filter(|_| self.is_watched).into_iter())
    }
}

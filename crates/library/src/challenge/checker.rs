//! Comparing a machine's run with its truth table, a generation at a time.

use vivarium_engine::parts::{Parts, Signal, SignalKind};
use vivarium_engine::puzzle::{Costs, Table};
use vivarium_engine::{Pattern, Rect};

use super::definition::{Challenge, HEAD};
use super::loss::Loss;
use super::machine::count;

/// A cell that is this far outside the puzzle has left it.
const MARGIN: u64 = 6;

/// What has come out of a machine so far.
pub(super) struct Checker {
    /// The cells that the parts keep while they work.
    stator: Pattern,
    bounds: Rect,
    /// The output bits of each row that has begun.
    pub seen: Vec<u8>,
    pub costs: Costs,
    /// Where the run was lost.
    pub wrong: Pattern,
}

impl Checker {
    pub fn new(challenge: &Challenge, table: &Table, parts: &Parts) -> Self {
        let stators = parts.iter().chain(table.fixed.iter()).map(|it| it.place(it.design.stator()));
        let area = parts.bounds().map_or(0, |it| it.area() as u32);
        Self {
            stator: stators.fold(Pattern::new(), |all, it| all.union(&it)),
            bounds: challenge.bounds().grown(MARGIN),
            seen: vec![0],
            costs: Costs { parts: count(parts), area, time: 0 },
            wrong: Pattern::new(),
        }
    }

    /// The pars that were met, or why the run is lost, or `None` for not yet.
    pub fn judge(&mut self, table: &Table, board: &Pattern, now: u32) -> Option<Result<u32, Loss>> {
        self.seen.resize(table.rows.len().min((now / table.every) as usize + 1), 0);
        let case = self.seen.len() as u32;
        self.wrong = self.stator.difference(board);
        if !self.wrong.is_empty() {
            return Some(Err(Loss::Damaged { case }));
        }
        if board.bounds().is_some_and(|it| self.bounds.union(it) != self.bounds) {
            self.wrong = board.difference(&board.cropped(self.bounds));
            let near = self.wrong.bounds().map(|it| board.cropped(it.grown(2)));
            self.wrong = near.unwrap_or_default();
            return Some(Err(Loss::Stray { case }));
        }
        for (index, pin) in table.outputs.iter().enumerate() {
            if let Some(loss) = self.watch(table, index, board, now) {
                self.wrong = pin.signal.cells();
                return Some(Err(loss));
            }
        }
        (now >= table.generations()).then(|| Ok(self.costs.pars_met(table.par)))
    }

    /// What is wrong at the output with this index.
    fn watch(&mut self, table: &Table, index: usize, board: &Pattern, now: u32) -> Option<Loss> {
        let (output, bit) = (&table.outputs[index], 1 << index);
        let since = now.checked_sub(table.lag(output))?;
        let (row, pin) = ((since / table.every) as usize, || table.label(output));
        let is_due = |row: usize| Some(table.rows.get(row)?.1 & !self.seen[row] & bit != 0);
        if since % table.every == 0 && row > 0 && is_due(row - 1)? {
            return Some(Loss::Missing { case: row as u32, pin: pin() });
        }
        let (is_due, case) = (is_due(row)?, row as u32 + 1);
        if !is_there(output.signal, board) {
            return None;
        }
        let time = now - row as u32 * table.every;
        self.seen[row] |= bit;
        self.costs.time = self.costs.time.max(time);
        match output.time {
            _ if table.rows[row].1 & bit == 0 => Some(Loss::Unwanted { case, pin: pin() }),
            _ if !is_due => Some(Loss::Doubled { case, pin: pin() }),
            Some(wanted) if wanted != time => {
                Some(Loss::OffTime { case, pin: pin(), time, wanted })
            }
            _ => None,
        }
    }
}

/// Whether `signal` is on `board`.
pub(super) fn is_there(signal: Signal, board: &Pattern) -> bool {
    if signal.kind == SignalKind::Electron {
        return board.state(signal.cell()) == HEAD;
    }
    let cells = signal.cells();
    cells.bounds().is_some_and(|bounds| board.cropped(bounds) == cells)
}

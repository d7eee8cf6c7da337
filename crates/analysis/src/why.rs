//! The reason for one cell's next state.

use vivarium_engine::rule::{Binary, CENTRE};
use vivarium_engine::{Cell, Limit, Pattern, Rect, Rule, step};

use super::cells::window_cells;

/// What the next generation does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Dead, then dead.
    StaysEmpty,
    /// Dead, then alive.
    IsBorn,
    /// Alive, then alive.
    Survives,
    /// Alive, then dead.
    Dies,
}

/// The 3 × 3 window that the rule sees around a cell of its grid.
pub fn window_at(cell: Cell, rule: &Rule, is_alive: impl Fn(Cell) -> bool) -> u16 {
    window_cells(cell, rule).map(|(bit, cell)| u16::from(is_alive(cell)) << bit).sum()
}

/// The next generation of `area`, under any rule.
pub fn next_states(board: &Pattern, rule: &Rule, area: Rect) -> Result<Pattern, Limit> {
    let (near, grid) = (area.grown(rule.range().into()), rule.grid());
    let is_at_seam = grid.wraps() && grid.area().union(near) != grid.area();
    let mut cells = board.cropped(near);
    if is_at_seam {
        let (first, last) = (grid.area().top_left(), grid.area().bottom_right());
        let range = i64::from(rule.range());
        let inner = Rect::new((first.x + range, first.y + range), (last.x - range, last.y - range));
        let is_roomy = grid.area().width().min(grid.area().height()) > 2 * range as u64;
        let inside = if is_roomy { board.cropped(inner) } else { Pattern::new() };
        cells = cells.union(&board.difference(&inside));
    }
    Ok(step(&cells, rule)?.0.cropped(area))
}

impl Fate {
    /// The fate that takes a cell from one state to the other.
    pub fn between(is_alive: bool, will_be_alive: bool) -> Self {
        match (is_alive, will_be_alive) {
            (false, false) => Self::StaysEmpty,
            (false, true) => Self::IsBorn,
            (true, true) => Self::Survives,
            (true, false) => Self::Dies,
        }
    }
}

/// A fate, with the facts that explain it. All are in the terms of the rule as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// What happens to the cell.
    pub fate: Fate,
    /// The number of its live neighbours.
    pub neighbours: u32,
    /// Whether as many neighbours in other places would have given the other fate.
    pub arrangement_matters: bool,
    /// The counts with which this cell, alive or dead as it is, can be alive next.
    pub living_counts: Vec<u32>,
    /// Whether empty space is alive now, and in the next generation. Where it is, the cells that are
    /// stored and shown are the dead ones.
    pub is_space_alive: [bool; 2],
}

impl Reason {
    /// The reason under the two-state rule that `rule` is or is based on, if there is one.
    /// `window` has the cells as they are stored.
    pub fn of(window: u16, rule: &Rule) -> Option<Self> {
        let (base, is_space_alive) = as_written(rule)?;
        let window = if is_space_alive[0] { window ^ 0x1ff } else { window };
        let count = |window: u16| (window & base.neighbourhood.mask()).count_ones();
        let alike = (0..512).filter(|other| other & CENTRE == window & CENTRE);
        let lives_with = |neighbours: u32, lives: bool| {
            alike.clone().any(|other| count(other) == neighbours && base.lives(other) == lives)
        };
        Some(Self {
            fate: Fate::between(window & CENTRE != 0, base.lives(window)),
            neighbours: count(window),
            arrangement_matters: lives_with(count(window), !base.lives(window)),
            living_counts: (0..=8).filter(|&neighbours| lives_with(neighbours, true)).collect(),
            is_space_alive,
        })
    }

    /// The live neighbours in a window of stored cells.
    pub fn count(window: u16, rule: &Rule) -> u32 {
        let is_inverted = matches!(as_written(rule), Some((_, [true, _])));
        (if is_inverted { !window } else { window } & rule.neighbourhood().mask()).count_ones()
    }
}

/// The two-state rule that `rule` is or is based on, and whether empty space is alive now and next.
fn as_written(rule: &Rule) -> Option<(&Binary, [bool; 2])> {
    let base = rule.family().base()?;
    Some((base, base.background().now_and_next(rule.is_odd())))
}

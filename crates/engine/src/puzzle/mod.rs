//! A puzzle that a scene sets: where the player may add cells, and what the board then has to do.
//!
//! This is only what is stored. The limits and the judge are in `library::challenge`.

mod table;

use serde::{Deserialize, Serialize};
pub use table::{Costs, Pin, Table};

use super::{Cell, Pattern, Rect};

/// All of a puzzle but its name, its rule and its given cells, which are the scene's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    /// What to do, in words.
    #[serde(default)]
    pub task: String,
    /// A clue.
    #[serde(default)]
    pub hint: String,
    /// Where the player may add cells.
    #[serde(with = "corners")]
    pub area: Rect,
    /// The most cells that the player may add, or for a machine the most parts.
    pub budget: u32,
    /// What the board has to do.
    pub goal: Goal,
    /// What a win is scored by.
    pub scoring: Scoring,
    /// Cells that win.
    #[serde(with = "cell_list")]
    pub solution: Pattern,
    /// The score of `solution`, which earns three stars.
    pub score: u32,
}

/// What the board has to do. `within` is the last generation at which it may start doing it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each goal describes its fields")]
pub enum Goal {
    /// The player's cells are the generation after `from`. A scene has those as its own cells.
    Predict {
        #[serde(default, with = "cell_list", skip_serializing_if = "Pattern::is_empty")]
        from: Pattern,
    },
    /// The whole board repeats in place with exactly this period, and has at least `cells` cells.
    Repeat {
        period: u32,
        #[serde(default)]
        cells: u32,
        within: u32,
    },
    /// The cells as drawn are a spaceship of period 4; with `straight`, not a diagonal one.
    Travel { straight: bool },
    /// A cell comes alive in `target` while the board holds no more cells than it began with, so
    /// that an explosion does not count.
    Reach {
        #[serde(with = "corners")]
        target: Rect,
        within: u32,
    },
    /// The whole board turns into exactly these cells.
    Become {
        #[serde(with = "cell_list")]
        cells: Pattern,
        within: u32,
    },
    /// Every cell dies, but not before generation `after`.
    Vanish {
        #[serde(default)]
        after: u32,
        within: u32,
    },
    /// The given cells disappear, and the player's are left as they were drawn.
    Eat { within: u32 },
    /// The board takes at least this many generations to settle.
    Last { generations: u32 },
    /// An electron's head reaches `target`, for the first time at generation `at` if that is
    /// given, and none reaches a `forbidden` cell before the board repeats or time is up.
    Signal {
        #[serde(with = "pair")]
        target: Cell,
        #[serde(skip_serializing_if = "Option::is_none")]
        at: Option<u32>,
        #[serde(default, with = "cell_list", skip_serializing_if = "Pattern::is_empty")]
        forbidden: Pattern,
        within: u32,
    },
    /// The player's parts follow a truth table.
    Table(Box<Table>),
}

impl Goal {
    /// The latest generation that the goal names.
    pub fn generations(&self) -> u32 {
        match *self {
            Self::Predict { .. } => 1,
            Self::Travel { .. } => 4,
            Self::Last { generations } => generations,
            Self::Table(ref table) => table.generations(),
            Self::Repeat { within, .. }
            | Self::Reach { within, .. }
            | Self::Become { within, .. }
            | Self::Vanish { within, .. }
            | Self::Eat { within }
            | Self::Signal { within, .. } => within,
        }
    }

    /// The smallest rectangle round the cells that the goal names.
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Predict { from: cells } | Self::Become { cells, .. } => cells.bounds(),
            Self::Reach { target, .. } => Some(*target),
            Self::Signal { target, forbidden, .. } => {
                Some(forbidden.bounds().into_iter().fold(Rect::new(*target, *target), Rect::union))
            }
            Self::Table(table) => table.bounds(),
            _ => None,
        }
    }
}

/// What a puzzle counts, and which way is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scoring {
    /// The fewest added cells.
    FewestCells,
    /// The most added cells.
    MostCells,
    /// The fewest generations until the goal is met.
    Fastest,
    /// The most generations until the goal is met.
    Longest,
    /// The most pars that a machine meets, of three.
    Pars,
}

impl Scoring {
    /// Whether a score is a number of cells, and not of generations.
    pub fn counts_cells(self) -> bool {
        matches!(self, Self::FewestCells | Self::MostCells)
    }

    /// Whether `score` is strictly better than `other`.
    pub fn beats(self, score: u32, other: u32) -> bool {
        match self {
            Self::FewestCells | Self::Fastest => score < other,
            Self::MostCells | Self::Longest | Self::Pars => score > other,
        }
    }

    /// Three for matching `par`, two for doing two thirds as well, and one for any other win.
    /// A machine gets one for each par that it meets, and at least one.
    pub fn stars(self, score: u32, par: u32) -> usize {
        if self == Self::Pars {
            score.clamp(1, 3) as usize
        } else if !self.beats(par, score) {
            3
        } else if 3 * u64::from(score.min(par)) >= 2 * u64::from(score.max(par)) {
            2
        } else {
            1
        }
    }
}

/// Cells are written `[(x, y), …]`.
pub mod cell_list {
    use serde::de::{Error, SeqAccess, Visitor};
    use serde::{Deserializer, Serialize, Serializer};

    use crate::Pattern;

    /// Parsing cannot pause, so it gives up on a list that is far longer than any puzzle's.
    const LONGEST: usize = 10_000;

    /// Writes the cells in reading order.
    pub fn serialize<S: Serializer>(cells: &Pattern, output: S) -> Result<S::Ok, S::Error> {
        let mut cells: Vec<_> = cells.cells().map(|cell| (cell.x, cell.y)).collect();
        cells.sort_by_key(|&(x, y)| (y, x));
        cells.serialize(output)
    }

    /// Reads them in any order.
    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Pattern, D::Error> {
        input.deserialize_seq(List)
    }

    struct List;

    impl<'de> Visitor<'de> for List {
        type Value = Pattern;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            write!(formatter, "a list of at most {LONGEST} cells")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Pattern, A::Error> {
            let mut cells: Vec<(i64, i64)> = Vec::new();
            while let Some(cell) = list.next_element()? {
                cells.push(cell);
                if cells.len() > LONGEST {
                    return Err(A::Error::invalid_length(cells.len(), &self));
                }
            }
            Pattern::from_cells(cells).map_err(A::Error::custom)
        }
    }
}

/// A rectangle is written as two opposite corner cells.
mod corners {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::Rect;

    pub fn serialize<S: Serializer>(area: &Rect, output: S) -> Result<S::Ok, S::Error> {
        [area.top_left(), area.bottom_right()].map(|cell| (cell.x, cell.y)).serialize(output)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Rect, D::Error> {
        <((i64, i64), (i64, i64))>::deserialize(input).map(|(a, b)| Rect::new(a, b))
    }
}

/// One cell is written `(x, y)`.
mod pair {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::Cell;

    pub fn serialize<S: Serializer>(cell: &Cell, output: S) -> Result<S::Ok, S::Error> {
        (cell.x, cell.y).serialize(output)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Cell, D::Error> {
        <(i64, i64)>::deserialize(input).map(Cell::from)
    }
}

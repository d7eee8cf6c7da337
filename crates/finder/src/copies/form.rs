//! The ways in which a pattern can stand on a board.

use std::fmt;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use vivarium_analysis::Cycle;
use vivarium_engine::{Cell, Limit, Neighbourhood, Pattern, Rule, Transform};

/// A flip from left to right, if any, and then a clockwise turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Orientation {
    /// Whether left and right change places.
    pub is_flipped: bool,
    /// A multiple of 90, or on hexagons of 60.
    pub degrees: u16,
}

impl Orientation {
    fn step(rule: &Rule) -> usize {
        if rule.neighbourhood() == Neighbourhood::Hexagonal { 60 } else { 90 }
    }

    /// `pattern` in this orientation, about the cell (0, 0).
    pub fn apply(self, pattern: &Pattern, rule: &Rule) -> Result<Pattern, Limit> {
        let first = if self.is_flipped { Transform::FlipX } else { Transform::Identity };
        let mut turns = (0..self.degrees).step_by(Self::step(rule));
        turns.try_fold(rule.turn(pattern, first)?, |it, _| rule.turn(&it, Transform::Clockwise))
    }
}

/// Such as `identity`, `rotate-90`, `flip` or `flip-rotate-270`.
impl fmt::Display for Orientation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match (self.is_flipped, self.degrees) {
            (false, 0) => "identity".to_owned(),
            (true, 0) => "flip".to_owned(),
            (false, degrees) => format!("rotate-{degrees}"),
            (true, degrees) => format!("flip-rotate-{degrees}"),
        })
    }
}

/// One phase of a pattern, in one orientation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Form {
    /// Its bounds start at (0, 0).
    pub cells: Pattern,
    /// The generations since the pattern as it was given.
    pub phase: u64,
    /// How it is turned.
    pub orientation: Orientation,
    /// Where its bounds started, once it was turned about the cell (0, 0).
    pub(crate) corner: Cell,
}

impl Form {
    /// The distinct forms of a pattern, or of its `cycle` if it has one.
    pub(crate) fn all(
        pattern: &Pattern,
        cycle: Option<&Cycle>,
        rule: &Rule,
    ) -> Result<Vec<Self>, Limit> {
        let (mut forms, mut seen) = (Vec::new(), FxHashSet::default());
        for (phase, cells) in (0..).zip(cycle.map_or(std::slice::from_ref(pattern), Cycle::phases))
        {
            for is_flipped in [false, true] {
                for degrees in (0..360).step_by(Orientation::step(rule)) {
                    let orientation = Orientation { is_flipped, degrees };
                    let turned = orientation.apply(cells, rule)?;
                    let corner = turned.bounds().map(|it| it.top_left()).unwrap_or_default();
                    let cells = turned.moved_to(Cell::new(0, 0))?;
                    if seen.insert(Vec::from_iter(cells.states())) {
                        forms.push(Self { cells, phase, orientation, corner });
                    }
                }
            }
        }
        Ok(forms)
    }
}

//! Turning and flipping a pattern so that it still works: on hexagons, and with states that point.

use super::binary::Neighbourhood;
use super::definition::{Family, Rule};
use crate::{Cell, Limit, Pattern, Transform};

/// On hexagons, cells are turned one at a time.
const MOST_HEXAGONS: u128 = 1 << 22;

impl Rule {
    /// `pattern` turned or flipped about the cell (0, 0), as it is seen under this rule.
    ///
    /// Hexagons turn by a sixth in place of a quarter. The ants and arrows of the built-in rules
    /// turn too.
    pub fn turn(&self, pattern: &Pattern, transform: Transform) -> Result<Pattern, Limit> {
        let turned = match self.neighbourhood() {
            Neighbourhood::Hexagonal => turn_hexagons(pattern, transform)?,
            _ => pattern.transformed(transform)?,
        };
        let Family::Table(table) = &self.family else { return Ok(turned) };
        Ok(match (table.name.as_str(), table.states) {
            ("Langtons-Ant", 10) => turned.map_states(|state| turn_ant(state, transform)),
            ("JvN29", 29) | ("Nobili32", 32) => {
                turned.map_states(|state| turn_arrow(state, transform))
            }
            _ => turned,
        })
    }
}

/// Each row stands half a cell to the left of the one above.
fn turn_hexagons(pattern: &Pattern, transform: Transform) -> Result<Pattern, Limit> {
    let turn: fn((i128, i128)) -> (i128, i128) = match transform {
        Transform::Clockwise => |(x, y)| (x - y, x),
        Transform::Anticlockwise => |(x, y)| (y, y - x),
        Transform::FlipX => |(x, y)| (y - x, y),
        Transform::FlipY => |(x, y)| (x - y, -y),
        _ => return pattern.transformed(transform),
    };
    if pattern.population() > MOST_HEXAGONS {
        return Err(Limit::TooIntricate);
    }
    let cells = pattern.states().map(|(cell, state)| {
        let (x, y) = turn(cell.wide());
        Ok((Cell::checked(x, y)?, state))
    });
    Pattern::from_states(cells.collect::<Result<Vec<_>, Limit>>()?)
}

fn turn_ant(state: u8, transform: Transform) -> u8 {
    match state {
        2..=9 => 2 + turn_heading(state - 2, [(0, -1), (1, 0), (0, 1), (-1, 0)], transform),
        _ => state,
    }
}

fn turn_arrow(state: u8, transform: Transform) -> u8 {
    let swaps_axes = transform.apply(Cell::new(1, 0)).x == 0;
    match state {
        9..=24 => 9 + turn_heading(state - 9, [(1, 0), (0, -1), (-1, 0), (0, 1)], transform),
        29 if swaps_axes => 30,
        30 if swaps_axes => 29,
        _ => state,
    }
}

/// Codes come in fours, one for each of `ways`.
fn turn_heading(code: u8, ways: [(i64, i64); 4], transform: Transform) -> u8 {
    let way = transform.apply(ways[usize::from(code % 4)].into());
    code - code % 4 + ways.into_iter().take_while(|&other| Cell::from(other) != way).count() as u8
}

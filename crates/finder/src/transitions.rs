//! What the searches need to know of a rule.

use vivarium_engine::rule::{Binary, Family};
use vivarium_engine::{Cell, Rule, Transform};

use crate::FindError;

/// The cells of a 3 × 3 window, relative to its centre, in the order of its bits from the lowest.
pub fn window() -> [Cell; 9] {
    std::array::from_fn(|bit| Cell::new(1 - bit as i64 % 3, 1 - bit as i64 / 3))
}

/// A two-state or Generations rule, for cells as they are stored.
#[derive(Clone, Copy, PartialEq)]
pub struct Transitions {
    /// For even generations, and for odd ones.
    halves: [Binary; 2],
    /// The generations for which a cell that has died cannot be born.
    pub dying: i64,
}

impl Transitions {
    pub fn of(rule: &Rule) -> Result<Self, FindError> {
        let (Family::Binary(base) | Family::Generations(base, _)) = rule.family() else {
            return Err(FindError::Rule { rule: rule.to_string() });
        };
        let halves = [rule.is_odd(), !rule.is_odd()].map(|is_odd| base.stored(is_odd));
        Ok(Self { halves, dying: i64::from(rule.states()) - 2 })
    }

    pub fn of_two_states(rule: &Rule) -> Result<Self, FindError> {
        let transitions = Self::of(rule).ok().filter(|it| it.dying == 0);
        transitions.ok_or_else(|| FindError::TwoStates { rule: rule.to_string() })
    }

    pub fn alternates(&self) -> bool {
        self.halves[0] != self.halves[1]
    }

    /// Whether the centre of a window of this generation is alive in the next, unless it is dying.
    pub fn lives(&self, generation: i64, window: u16) -> bool {
        self.halves[generation as usize % 2].lives(window)
    }

    /// The next state after an even generation, for each window whose lowest bits are its top row
    /// from the left. That is how three rows of bits give it.
    pub fn by_rows(&self) -> [bool; 512] {
        std::array::from_fn(|cells| self.lives(0, (cells as u16).reverse_bits() >> 7))
    }

    /// The rule that cells follow here, if they follow this one where `transform` takes them.
    pub fn before(&self, transform: Transform) -> Self {
        let bits = window().map(|cell| {
            let Cell { x, y } = transform.apply(cell);
            1 << (4 - 3 * y - x)
        });
        let moved = |window: u16| (0..9).map(|bit| (window >> bit & 1) * bits[bit]).sum();
        let half = |it: Binary| Binary::from_fn(it.neighbourhood, |window| it.lives(moved(window)));
        Self { halves: self.halves.map(half), ..*self }
    }

    /// Whether the rule cannot tell a pattern from its image.
    pub fn respects(&self, transform: Transform) -> bool {
        self.before(transform) == self.before(Transform::Identity)
    }

    /// A lower bound on the generations in which a pattern can move `dx` left and `dy` up.
    pub fn least_period(&self, dx: u64, dy: u64) -> u64 {
        // Dying cells could clear the way for a birth, which `can_reach` does not allow for.
        let reach = (2..=4).rfind(|&reach| self.dying > 0 || self.can_reach(reach)).unwrap_or(1);
        dx.max(dy).max((2 * (dx + dy)).div_ceil(reach as u64))
    }

    /// Whether the origin can be alive two generations after no cell with x + y below `reach` is.
    fn can_reach(&self, reach: i64) -> bool {
        let square = (0..=2).flat_map(|x| (0..=2).map(move |y| (x, y)));
        let cells = Vec::from_iter(square.filter(|(x, y)| x + y >= reach));
        let read = |is_alive: &dyn Fn(Cell) -> bool| {
            window().into_iter().rfold(0, |bits, cell| bits << 1 | u16::from(is_alive(cell)))
        };
        (0..1 << cells.len()).any(|chosen: u32| {
            let at =
                |x, y| (0..).zip(&cells).any(|(bit, &it)| chosen >> bit & 1 == 1 && it == (x, y));
            let next = |cell: Cell| self.lives(0, read(&|it| at(cell.x + it.x, cell.y + it.y)));
            self.lives(1, read(&next))
        })
    }
}

//! Trying each catalyst wherever a reaction would first touch it.

use super::board::{Board, Table};

/// A catalyst may lack a cell for this many generations in a row.
const RECOVERY: usize = 16;
/// It has recovered once it is whole, with nothing beside it, for this many.
const REST: usize = 3;
/// A reaction is followed for this long.
const GENERATIONS: usize = 256;

/// A reaction among some catalysts.
pub struct Run {
    pub catalysts: Board,
    /// The generation after which the last catalyst, and the first, is first touched.
    pub contacts: [usize; 2],
    /// Each generation, until it settles, reaches the edge, or destroys a catalyst.
    pub boards: Vec<Board>,
    pub destroys_catalyst: bool,
}

/// A catalyst at its place, and the generation after which it is first touched.
pub type Placement = (Board, usize);

impl Run {
    pub fn new(reaction: Board, table: &Table) -> Self {
        let boards = vec![reaction, reaction.step(&Board::EMPTY, &Board::EMPTY, table)];
        Self { catalysts: Board::EMPTY, contacts: [0; 2], boards, destroys_catalyst: false }
            .finish(table)
    }

    fn finish(mut self, table: &Table) -> Self {
        let (edge, mut damaged) = (!Board::inside(2, 2, 2), 0);
        while let [.., before, now] = &self.boards[..]
            && self.boards.len() <= GENERATIONS
            && (*now & edge).is_empty()
            && damaged <= RECOVERY
        {
            let next = now.step(before, now, table);
            damaged = if (self.catalysts & !next).is_empty() { 0 } else { damaged + 1 };
            if next == *before {
                break;
            }
            self.boards.push(next);
        }
        self.destroys_catalyst = damaged > 0;
        self
    }

    /// What there is at the end, beside the catalysts.
    pub fn remains(&self) -> Board {
        self.boards[self.boards.len() - 1] & !self.catalysts
    }

    /// Each place at which `shape` is first touched in one of these generations.
    pub fn placements(
        &self,
        shape: &Board,
        contacts: std::ops::Range<usize>,
        table: &Table,
    ) -> Vec<Placement> {
        let (right, bottom) =
            shape.cells().fold((0, 0), |far, (x, y)| (x.max(far.0), y.max(far.1)));
        let (mut untouched, mut placements) = (Board::inside(3, right + 3, bottom + 3), Vec::new());
        let mut before = Board::EMPTY;
        for (time, pair) in self.boards.windows(2).enumerate().take(contacts.end) {
            let (now, next) = (pair[0], pair[1]);
            untouched = untouched & !now.places_hit_by(shape);
            let near = (now ^ before).grown().grown().places_hit_by(shape);
            for (x, y) in (near & untouched).cells() {
                let catalyst = shape.moved(x, y);
                if (now | catalyst).step(&now, &next, table) != next | catalyst {
                    untouched.0[y] &= !(1 << x);
                    placements.extend(contacts.contains(&time).then_some((catalyst, time)));
                }
            }
            before = now;
        }
        placements
    }

    /// The run with one more catalyst, if that recovers with no further help, and makes a difference.
    pub fn with(&self, (catalyst, contact): Placement, table: &Table) -> Option<Self> {
        let (zone, (mut damaged, mut rested)) = (catalyst.grown(), (0, 0));
        let mut boards = vec![self.boards[contact] | catalyst];
        while rested < REST {
            let (now, time) = (boards[boards.len() - 1], contact + boards.len());
            let next = match self.boards.get(time - 1..=time) {
                Some([known, known_next]) => now.step(known, known_next, table),
                _ => now.step(&Board::EMPTY, &Board::EMPTY, table),
            };
            damaged = if (catalyst & !next).is_empty() { 0 } else { damaged + 1 };
            rested = if next & zone == catalyst { rested + 1 } else { 0 };
            if damaged > RECOVERY || boards.len() > 4 * RECOVERY {
                return None;
            }
            boards.push(next);
        }
        let earlier = self.boards[..contact].iter().map(|&board| board | catalyst);
        let first = if self.catalysts.is_empty() { contact } else { self.contacts[1] };
        let (catalysts, boards) = (self.catalysts | catalyst, earlier.chain(boards).collect());
        let run = Self { catalysts, contacts: [contact, first], boards, destroys_catalyst: false }
            .finish(table);
        let (end, old_end) = (run.boards.len() - 1, self.boards.len() - 1);
        let is_same = |time: usize| run.boards[time] == self.boards[time] | catalyst;
        let has_rejoined = end.min(old_end) > contact && is_same(end.min(old_end));
        (!has_rejoined).then_some(run)
    }
}

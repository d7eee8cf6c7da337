//! The constraints on the cells round a pattern.

use rustc_hash::{FxHashMap, FxHashSet};
use vivarium_engine::{Cell, Grid, Limit, Pattern};

use super::query::{MOST_GENERATIONS, MOST_MARGIN, Query, Wanted};
use crate::FindError;
use crate::constraints::{MOST_CELLS, Network, OFF, ON, Variable};
use crate::transitions::{Transitions, window};

/// What lies beyond the margin.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Dead,
    /// Anything at all. If there is no solution even so, there is none with any margin.
    Free,
}

pub struct Encoding {
    pub network: Network,
    /// Where the network's shown cells are. They are the first generation.
    pub places: Vec<Cell>,
}

/// The variables of one generation. Any other cell is dead.
type Layer = FxHashMap<Cell, Variable>;

impl Encoding {
    pub fn new(query: &Query, edge: Edge) -> Result<Self, FindError> {
        query.check()?;
        let (transitions, grid) = (Transitions::of_two_states(&query.rule)?, query.rule.grid());
        let (generations, region) = (query.generations(), region(query)?);
        let mut network = Network::new(transitions);
        // With a free edge, each generation is one cell wider than the next.
        let mut regions = vec![region];
        for _ in 0..generations {
            let last = &regions[0];
            regions.insert(0, if edge == Edge::Free { grown(last, grid) } else { last.clone() });
        }
        let given = Layer::from_iter(query.pattern.cells().map(|cell| (cell, ON)));
        let is_still = query.wanted == Wanted::StillLife;
        let mut layers = Vec::from_iter(regions[..generations as usize].iter().map(|region| {
            let is_given = |cell| is_still && given.contains_key(cell);
            Layer::from_iter(
                region.iter().map(|it| (*it, if is_given(it) { ON } else { network.cell() })),
            )
        }));
        layers.push(if is_still { layers[0].clone() } else { given });
        for (time, (pair, region)) in (0..).zip(layers.windows(2).zip(&regions[1..])) {
            let at = |layer: &Layer, cell| layer.get(&cell).copied().unwrap_or(OFF);
            for cell in if edge == Edge::Free { region.clone() } else { grown(region, grid) } {
                let around = around(cell, grid).map(|it| it.map_or(OFF, |it| at(&pair[0], it)));
                network.step(time, around, OFF, at(&pair[1], cell));
            }
        }
        let places = regions.swap_remove(0);
        network.shown = vec![places.iter().map(|cell| layers[0][cell]).collect()];
        Ok(Self { network, places })
    }

    pub fn cells(&self, pattern: &Pattern) -> Vec<Option<bool>> {
        self.places.iter().map(|&cell| Some(pattern.contains(cell))).collect()
    }

    pub fn pattern(&self, cells: &[Option<bool>]) -> Result<Pattern, Limit> {
        let alive = self.places.iter().zip(cells).filter(|(_, value)| **value == Some(true));
        Pattern::from_cells(alive.map(|(&cell, _)| cell))
    }
}

/// The cells within the margin, unless they are too many.
fn region(query: &Query) -> Result<Vec<Cell>, FindError> {
    let bounds = query.pattern.bounds().ok_or(FindError::Empty)?;
    let reach = i128::from(MOST_MARGIN + MOST_GENERATIONS + 2);
    for (corner, reach) in [(bounds.top_left(), -reach), (bounds.bottom_right(), reach)] {
        Cell::checked(corner.wide().0 + reach, corner.wide().1 + reach)?;
    }
    let most = (MOST_CELLS / query.generations()) as usize;
    let mut region = in_reading_order(query.pattern.cells());
    for _ in 0..query.margin {
        if region.len() <= most {
            region = grown(&region, query.rule.grid());
        }
    }
    (region.len() <= most).then_some(region).ok_or(FindError::Unknowns { most: MOST_CELLS })
}

/// A cell's window, without what is beyond a dead edge.
fn around(cell: Cell, grid: Grid) -> [Option<Cell>; 9] {
    window().map(|it| grid.resolve(Cell::new(cell.x + it.x, cell.y + it.y)))
}

fn grown(cells: &[Cell], grid: Grid) -> Vec<Cell> {
    in_reading_order(cells.iter().flat_map(|&cell| around(cell, grid)).flatten())
}

fn in_reading_order(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut cells = Vec::from_iter(FxHashSet::from_iter(cells));
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

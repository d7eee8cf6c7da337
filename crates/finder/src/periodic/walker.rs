//! The tree that suits a box.

use std::collections::VecDeque;

use super::layout::Layout;
use super::problem::Problem;
use super::rows::{self, RowTree};
use crate::FindError;
use crate::constraints::CellTree;
use crate::tree::{Piece, Tree, Walked};

/// A tree of any kind.
pub trait Walker: Send {
    /// Searches so many nodes of a piece for a solution with fewer cells than `bound`.
    fn walk(
        &mut self,
        piece: Piece,
        nodes: u32,
        bound: Option<u32>,
        record: usize,
    ) -> Result<Walked, FindError>;

    /// The whole tree in at least `count` pieces, or as many as it has. They are the same every time.
    fn divide(&mut self, count: usize) -> Result<Vec<Piece>, FindError>;
}

pub fn walker(problem: &Problem, layout: &Layout) -> Result<Box<dyn Walker>, FindError> {
    Ok(match layout.free_columns() {
        _ if !rows::suits(layout) => Box::new(CellTree::new(&problem.network(layout))?),
        ..=6 => Box::new(RowTree::<1, 2>::new(layout)),
        7 => Box::new(RowTree::<2, 3>::new(layout)),
        _ => Box::new(RowTree::<4, 3>::new(layout)),
    })
}

impl<T: Tree + Send> Walker for T {
    fn walk(
        &mut self,
        piece: Piece,
        nodes: u32,
        bound: Option<u32>,
        record: usize,
    ) -> Result<Walked, FindError> {
        bound.into_iter().for_each(|population| self.bound(population));
        piece.walk(self, nodes, record)
    }

    fn divide(&mut self, count: usize) -> Result<Vec<Piece>, FindError> {
        let (mut open, mut solutions) = (VecDeque::from([Piece::default()]), Vec::new());
        // A tree that stays thin is not searched to its end here.
        for _ in 0..16 * count {
            let is_short = open.len() + solutions.len() < count;
            let Some(piece) = open.pop_front_if(|_| is_short) else { break };
            match piece.branches(self)? {
                Some(branches) => open.extend(branches),
                None => solutions.push(piece),
            }
        }
        Ok(solutions.into_iter().chain(open).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::periodic::Symmetry;

    fn apgcodes(problem: &Problem, layout: &Layout, mut tree: impl Tree) -> BTreeSet<String> {
        let (mut piece, mut codes) = (Some(Piece::default()), BTreeSet::new());
        while let Some(walked) =
            piece.take().map(|it| it.walk(&mut tree, u32::MAX, usize::MAX).unwrap())
        {
            let find = walked.solution.and_then(|it| problem.confirm(layout, &it).unwrap());
            codes.extend(find.and_then(|it| it.identity.apgcode().map(String::from)));
            piece = walked.rest;
        }
        codes
    }

    /// `walker` takes these trees only for longer periods, where small ships are too rare for a test.
    #[test]
    fn rows_of_seven_and_eight_columns_find_what_cells_do() {
        for (width, symmetry) in [
            (7, Symmetry::None),
            (8, Symmetry::None),
            (14, Symmetry::LeftRight),
            (15, Symmetry::LeftRight),
        ] {
            let problem = Problem { dy: 2, symmetry, ..Problem::new(width, 8, 4) };
            let layout = problem.layout().unwrap();
            let by_rows = match layout.free_columns() {
                7 => apgcodes(&problem, &layout, RowTree::<2, 3>::new(&layout)),
                _ => apgcodes(&problem, &layout, RowTree::<4, 3>::new(&layout)),
            };
            let by_cells =
                apgcodes(&problem, &layout, CellTree::new(&problem.network(&layout)).unwrap());
            assert!(by_cells.len() >= 2 && by_rows == by_cells, "{width}: {by_rows:?}");
        }
    }
}

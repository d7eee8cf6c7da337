//! The objects that have been found on a board so far, and which cells are whose.
//!
//! Most islands of cells repeat by themselves, and are taken for objects at once. Each other cell
//! gets an [`ObjectSearch`].

use rustc_hash::FxHashMap;
use vivarium_engine::{Cell, Pattern};

use super::cells::sorted;
use super::flood::island;
use super::locate::ObjectSearch;
use super::object::Object;
use super::state_cell::StateCell;
use super::stepper::Stepper;

/// Islands up to this size and period need no search.
const PLAIN_CELLS: usize = 4096;
const PLAIN_PERIOD: u64 = 4;

pub(super) struct Partition<'a> {
    pub board: &'a Pattern,
    /// More finds larger and slower objects.
    pub effort: u64,
    /// An entry becomes `None` when its object is merged into a larger one.
    objects: Vec<Option<Object>>,
    /// The cells in all the phases of all the objects.
    traced: usize,
    owners: FxHashMap<Cell, u32>,
}

impl<'a> Partition<'a> {
    pub fn new(board: &'a Pattern, effort: u64) -> Self {
        Self { board, effort, objects: vec![], traced: 0, owners: FxHashMap::default() }
    }

    pub fn owns(&self, cell: Cell) -> bool {
        self.owners.contains_key(&cell)
    }

    pub fn objects(&self) -> Vec<&Object> {
        self.objects.iter().flatten().collect()
    }

    pub fn into_objects(self) -> Vec<Object> {
        self.objects.into_iter().flatten().collect()
    }

    /// Drops the object of a cell, if it has one.
    pub fn release(&mut self, cell: Cell) {
        let object = self.owners.get(&cell).and_then(|&index| self.objects[index as usize].take());
        for live in object.iter().flat_map(Object::cells) {
            self.owners.remove(&live.cell);
        }
    }

    /// The memory of the objects, and of the tables that a forecast and a census make of them.
    pub fn bytes(&self) -> usize {
        self.owners.len() * 128 + self.traced * 2 * size_of::<StateCell>()
    }

    /// Finds the object of a cell that has none.
    pub async fn explain(&mut self, cell: Cell, stepper: &mut Stepper<'_>) -> Option<()> {
        if stepper.effort.is_spent() {
            return None;
        }
        let cells = island(self.board, stepper.rule, cell, PLAIN_CELLS);
        stepper.spend(2 * cells.len()).await;
        if cells.len() <= PLAIN_CELLS
            && let Some(object) = Object::find(cells, 0, PLAIN_PERIOD, u64::MAX, stepper).await
        {
            return self.add(object);
        }
        self.search(&[cell], 0, stepper).await
    }

    pub async fn search(
        &mut self,
        seeds: &[Cell],
        min_generations: u64,
        stepper: &mut Stepper<'_>,
    ) -> Option<()> {
        let (effort, reach) = (self.effort, self.effort / 16 / stepper.relative_cost());
        let search = ObjectSearch { seeds, min_generations, effort, reach };
        self.add(search.run(self.board, stepper).await?)
    }

    /// Puts `object` in place of those that it holds. It fails if it holds only part of one.
    pub fn add(&mut self, object: Object) -> Option<()> {
        let parts = object.cells().iter().filter_map(|it| self.owners.get(&it.cell).copied());
        let mut parts = sorted(parts);
        parts.dedup();
        let held = parts.iter().flat_map(|&index| &self.objects[index as usize]);
        if held.flat_map(Object::cells).any(|cell| object.cells().binary_search(cell).is_err()) {
            return None;
        }
        parts.into_iter().for_each(|index| self.objects[index as usize] = None);
        self.owners.extend(object.cells().iter().map(|it| (it.cell, self.objects.len() as u32)));
        self.traced += object.trace().count();
        self.objects.push(Some(object));
        Some(())
    }
}

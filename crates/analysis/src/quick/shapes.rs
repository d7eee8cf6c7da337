//! The shapes of cluster that have been met, what each does alone, and the objects that it holds.

use std::ops::Range;

use rustc_hash::FxHashMap;
use vivarium_engine::rule::Family;
use vivarium_engine::{Cell, Grid, JobContext, Rule};

use crate::apgcode::ApgcodeEncoder;
use crate::cells::sorted;
use crate::effort::Effort;
use crate::identity::Identity;
use crate::moving_box::MovingBox;
use crate::object::Object;
use crate::separate::objects_of;
use crate::state_cell::StateCell;
use crate::stepper::Stepper;

/// The cells in all remembered shapes. Past this they are forgotten, which keeps memory flat.
const MAX_REMEMBERED_CELLS: usize = 1 << 20;
/// The cells that may be stepped to find one shape's period.
const PERIOD_EFFORT: u64 = 1 << 15;

pub type ShapeId = u32;
/// Stands for an apgcode.
pub(crate) type SpeciesId = u32;

#[derive(Default)]
struct Shape {
    /// The longest period that has been looked for.
    tried: u64,
    cycle: Option<(Object, MovingBox)>,
    /// The cells that are alive at any time in that cycle.
    envelope: Vec<Cell>,
    /// Its objects' place in `members`, once it has been divided.
    objects: Option<Range<usize>>,
}

pub struct Shapes {
    /// On an endless board.
    rule: Rule,
    encoder: ApgcodeEncoder,
    by_cells: FxHashMap<Box<[StateCell]>, ShapeId>,
    shapes: Vec<Shape>,
    members: Vec<(SpeciesId, Object)>,
    /// Single objects, whose spelling is slow.
    spelled: FxHashMap<Box<[StateCell]>, SpeciesId>,
    remembered_cells: usize,
    identities: Vec<Identity>,
    by_apgcode: FxHashMap<String, SpeciesId>,
}

impl Shapes {
    pub fn new(rule: &Rule) -> Self {
        let rule = rule.with_grid(Grid::ENDLESS);
        Self {
            encoder: ApgcodeEncoder::new(&rule),
            rule,
            by_cells: FxHashMap::default(),
            shapes: Vec::new(),
            members: Vec::new(),
            spelled: FxHashMap::default(),
            remembered_cells: 0,
            identities: Vec::new(),
            by_apgcode: FxHashMap::default(),
        }
    }

    pub fn identity(&self, id: SpeciesId) -> &Identity {
        &self.identities[id as usize]
    }

    pub fn id_of(&mut self, identity: &Identity) -> SpeciesId {
        let apgcode = identity.apgcode().unwrap_or_default().to_owned();
        *self.by_apgcode.entry(apgcode).or_insert_with(|| {
            self.identities.push(identity.clone());
            self.identities.len() as SpeciesId - 1
        })
    }

    /// It may make every `ShapeId` stale.
    pub fn forget_if_full(&mut self) {
        if self.remembered_cells > MAX_REMEMBERED_CELLS {
            (self.by_cells, self.shapes, self.members, self.spelled, self.remembered_cells) =
                Default::default();
        }
    }

    /// The cell from which a shape is measured, given its first. Blocks must stay whole.
    pub fn origin_for(&self, first: Cell) -> Cell {
        let has_blocks = matches!(self.rule.family(), Family::Margolus(_));
        if has_blocks { Cell::new(first.x & !1, first.y & !1) } else { first }
    }

    /// The shape of these sorted cells, with its period and box if it is back within `longest`
    /// generations. What was tried for earlier soups makes no difference to that.
    pub async fn look_up(
        &mut self,
        cells: &[StateCell],
        longest: u64,
        cx: &JobContext,
    ) -> (ShapeId, Option<(u64, MovingBox)>) {
        let id = self.by_cells.get(cells).copied().unwrap_or_else(|| {
            self.remembered_cells += cells.len();
            self.by_cells.insert(cells.into(), self.shapes.len() as ShapeId);
            self.shapes.push(Shape::default());
            self.shapes.len() as ShapeId - 1
        });
        let shape = &mut self.shapes[id as usize];
        if shape.cycle.is_none() && shape.tried < longest {
            let mut stepper = Stepper::new(&self.rule, Effort::UNLIMITED, cx);
            let deadline = stepper.effort.deadline(PERIOD_EFFORT);
            let cycle =
                Box::pin(Object::find(cells.into(), 0, longest, deadline, &mut stepper)).await;
            let zone = cycle.as_ref().and_then(|it| MovingBox::of(it, self.rule.range()));
            shape.envelope = sorted(cycle.iter().flat_map(Object::trace).map(|it| it.cell));
            self.remembered_cells += shape.envelope.len();
            shape.envelope.dedup();
            (shape.tried, shape.cycle) = (longest, cycle.zip(zone));
        }
        let found = shape.cycle.as_ref().map(|(cycle, zone)| (cycle.motion().period, *zone));
        (id, found.filter(|&(period, _)| period <= longest))
    }

    /// About the nanoseconds that it takes to fail to find the period of so many cells. It leaves out
    /// what is remembered, so that a soup is given up in the same way on any thread.
    pub fn most_work(cells: usize, longest: u64) -> u64 {
        Effort::cells((cells as u64 * longest).min(PERIOD_EFFORT)).limit
    }

    /// All of a shape as one object, if it repeats.
    pub fn cycle(&self, id: ShapeId) -> Option<&Object> {
        self.shapes[id as usize].cycle.as_ref().map(|(cycle, _)| cycle)
    }

    pub fn envelope(&self, id: ShapeId) -> &[Cell] {
        &self.shapes[id as usize].envelope
    }

    /// The objects of a shape that repeats, as the exact census divides it.
    pub async fn objects_in(
        &mut self,
        id: ShapeId,
        cx: &JobContext,
    ) -> Option<&[(SpeciesId, Object)]> {
        if self.shapes[id as usize].objects.is_none() {
            self.shapes[id as usize].objects = Box::pin(self.divide(id, cx)).await;
        }
        Some(&self.members[self.shapes[id as usize].objects.clone()?])
    }

    async fn divide(&mut self, id: ShapeId, cx: &JobContext) -> Option<Range<usize>> {
        let start = self.members.len();
        for object in objects_of(&self.cycle(id)?.pattern_at(0), &self.rule, cx).await? {
            let Cell { x, y } = self.origin_for(object.cells()[0].cell);
            let shape = Box::from_iter(object.cells().iter().map(|it| it.moved(-x, -y)));
            let known = self.spelled.get(&shape).copied();
            let species = known.unwrap_or_else(|| self.id_of(&object.identity(&self.encoder)));
            self.spelled.insert(shape, species);
            self.remembered_cells += object.trace().count();
            self.members.push((species, object));
        }
        Some(start..self.members.len())
    }
}

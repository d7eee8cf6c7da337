//! The kinds of object that one worker has met, and those that each shape of cluster holds.

use rustc_hash::FxHashMap;
use vivarium_engine::engine::small_board::{Area, Point};
use vivarium_engine::{JobContext, Pattern, Rule};

use crate::apgcode::ApgcodeEncoder;
use crate::identity::Identity;
use crate::separate::objects_of;

/// The cells in all remembered clusters. Past this they are forgotten, which keeps memory flat.
const MAX_REMEMBERED_CELLS: usize = 1 << 21;

pub(super) type SpeciesId = u32;

pub(super) struct Species {
    rule: Rule,
    encoder: ApgcodeEncoder,
    identities: Vec<Identity>,
    by_apgcode: FxHashMap<String, SpeciesId>,
    /// `None` for a cluster that the census could not divide.
    clusters: FxHashMap<Box<[Point]>, Option<(usize, usize)>>,
    /// The objects of all the clusters, each of which has a range of these.
    members: Vec<SpeciesId>,
    /// Single objects, whose spelling is slow.
    objects: FxHashMap<Box<[Point]>, SpeciesId>,
    remembered_cells: usize,
}

impl Species {
    pub fn new(rule: &Rule) -> Self {
        Self {
            rule: rule.clone(),
            encoder: ApgcodeEncoder::new(rule),
            identities: Vec::new(),
            by_apgcode: FxHashMap::default(),
            clusters: FxHashMap::default(),
            members: Vec::new(),
            objects: FxHashMap::default(),
            remembered_cells: 0,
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

    /// The objects that some cells make when they are alone. It moves and sorts the cells.
    pub async fn in_cluster(
        &mut self,
        cells: &mut [Point],
        cx: &JobContext,
    ) -> Option<&[SpeciesId]> {
        normalise(cells);
        let range = match self.clusters.get(&*cells) {
            Some(&range) => range,
            None => Box::pin(self.learn(cells, cx)).await,
        };
        range.map(|(start, end)| &self.members[start..end])
    }

    async fn learn(&mut self, cells: &[Point], cx: &JobContext) -> Option<(usize, usize)> {
        if self.remembered_cells > MAX_REMEMBERED_CELLS {
            self.clusters.clear();
            self.members.clear();
            self.objects.clear();
            self.remembered_cells = 0;
        }
        self.remembered_cells += cells.len();
        let pattern = Pattern::from_cells(cells.iter().map(|&[x, y]| (x.into(), y.into()))).ok()?;
        let objects = objects_of(&pattern, &self.rule, cx).await;
        let start = self.members.len();
        for object in objects.iter().flatten() {
            let shape = object.cells().iter().map(|it| [it.cell.x as i32, it.cell.y as i32]);
            let mut shape = Box::from_iter(shape);
            normalise(&mut shape);
            let known = self.objects.get(&shape).copied();
            let id = known.unwrap_or_else(|| self.id_of(&object.identity(&self.encoder)));
            self.objects.insert(shape, id);
            self.members.push(id);
        }
        let range = objects.map(|_| (start, self.members.len()));
        self.clusters.insert(cells.into(), range);
        range
    }
}

fn normalise(cells: &mut [Point]) {
    let Some(Area([left, top], _)) = Area::around(cells.iter().copied()) else { return };
    cells.iter_mut().for_each(|cell| *cell = [cell[0] - left, cell[1] - top]);
    cells.sort_unstable_by_key(|&[x, y]| y << 16 | x);
}

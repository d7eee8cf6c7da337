//! The objects that a pattern settled into, counted by kind.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use vivarium_engine::{JobContext, Pattern, Rule};

use super::apgcode::ApgcodeEncoder;
use super::identity::Identity;
use super::object::Object;
use super::state_cell::StateCell;

vivarium_engine::messages! {
    /// Why a census stopped before its pattern settled.
    #[derive(Serialize, Deserialize)]
    pub enum GaveUp {
        Restless { generation: u128 } = "census-restless":
            "gave up at generation {generation}: the pattern has not settled",
        Crowded { generation: u128, limit: u128 } = "census-crowded":
            "gave up at generation {generation}: more than {limit} cells are alive",
        Costly { generation: u128 } = "census-costly":
            "gave up at generation {generation}: it would take too long to tell whether the pattern settles",
    }
}

/// What a pattern turned into.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Census {
    pub(super) generation: u128,
    pub(super) pattern: Pattern,
    pub(super) tallies: Vec<Tally>,
    pub(super) changing: Pattern,
    pub(super) gave_up: Option<GaveUp>,
}

/// All the copies of one object.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tally {
    identity: Identity,
    objects: Vec<Object>,
}

impl Tally {
    /// What the first copy is. Others may be heading another way.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The number of copies.
    pub fn count(&self) -> usize {
        self.objects.len()
    }

    /// The copies, whose time 0 is the census's generation.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }
}

impl Census {
    /// The first generation at which the board held only still lifes, oscillators and spaceships
    /// that never affect each other; `None` if the census gave up.
    pub fn settled_at(&self) -> Option<u128> {
        self.gave_up.is_none().then_some(self.generation)
    }

    /// Why it gave up, if it did.
    pub fn gave_up(&self) -> Option<&GaveUp> {
        self.gave_up.as_ref()
    }

    /// The generation at which the pattern settled or the census gave up.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The board at that generation.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The objects that make up a settled board, commonest first.
    pub fn tallies(&self) -> &[Tally] {
        if self.gave_up.is_none() { &self.tallies } else { &[] }
    }

    /// The objects on the board, commonest first, whether or not it has settled. If it has not,
    /// something may yet hit them.
    pub fn listed(&self) -> &[Tally] {
        &self.tallies
    }

    /// The cells that are in none of those objects: they are still changing, or there was no time
    /// to look at them.
    pub fn changing(&self) -> &Pattern {
        &self.changing
    }
}

/// Sorts objects by kind, commonest first, with `time` as their time 0.
pub(super) async fn tally(
    objects: &[Object],
    time: i128,
    rule: &Rule,
    cx: &JobContext,
) -> Vec<Tally> {
    let encoder = ApgcodeEncoder::new(rule);
    let mut tallies = Vec::<Tally>::new();
    // Spelling is slow, and ash has few shapes. Near an edge, though, one shape may behave in
    // several ways.
    let mut by_shape = FxHashMap::default();
    let mut by_apgcode = FxHashMap::default();
    for (index, object) in objects.iter().filter_map(|object| object.rewound_to(time)).enumerate() {
        let first = object.cells()[0].cell;
        let from_first = |StateCell { cell, state }| {
            (cell.x.wrapping_sub(first.x), cell.y.wrapping_sub(first.y), state)
        };
        let shape: Vec<_> = object.trace().map(from_first).collect();
        let tally = *by_shape.entry((shape, object.motion())).or_insert_with(|| {
            let identity = object.identity(&encoder);
            *by_apgcode.entry(identity.apgcode().map(str::to_owned)).or_insert_with(|| {
                tallies.push(Tally { identity, objects: Vec::new() });
                tallies.len() - 1
            })
        });
        tallies[tally].objects.push(object);
        if index % 512 == 511 {
            cx.yield_now().await;
        }
    }
    tallies
        .sort_by(|a, b| (b.count(), a.identity.apgcode()).cmp(&(a.count(), b.identity.apgcode())));
    tallies
}

//! What a collision leaves, and what flies off.

use serde::{Deserialize, Serialize};
use vivarium_engine::{JobContext, Limit, Pattern, Rule};

use crate::census::{Census, Tally};
use crate::cycle::Cycle;
use crate::identity::{Identity, Kind};
use crate::quick::QuickCensus;
use crate::run::SMALL;
use crate::settle::CensusSettings;

/// A collision is given each of these many generations in turn, unless it has exploded meanwhile.
const GENERATIONS: [u128; 3] = [256, 2048, 32_768];
/// A collision that has gained this many cells has exploded.
const EXPLOSION: u128 = 3000;

/// A collision that has settled.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// From the contact until it settled.
    pub generations: u64,
    /// Whether the target is whole and in its place. An oscillator may have slipped in phase.
    pub target_survives: bool,
    /// All that there is beside a target that survives, commonest first.
    pub products: Vec<Product>,
}

/// All the copies of one object.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Product {
    /// What it is.
    pub identity: Identity,
    /// The number of copies.
    pub count: usize,
}

impl Product {
    /// Whether it is a spaceship.
    pub fn flies_off(&self) -> bool {
        self.identity.kind() == Kind::Spaceship
    }
}

impl Outcome {
    /// Like [`Outcome::of`], for one collision of many.
    pub(super) async fn with_quick_census(
        quick: &mut QuickCensus,
        board: Pattern,
        contact: u64,
        target: &Cycle,
        rule: &Rule,
        cx: &JobContext,
    ) -> Result<(Option<Self>, Pattern), Limit> {
        let [.., longest] = GENERATIONS;
        match quick.take(&board, contact.into(), longest as u64, cx).await {
            Some(census) => Ok((Some(Self::read(&census, contact, target)?), census.pattern)),
            None => Self::of(board, contact, target, rule, cx).await,
        }
    }

    /// Runs `board` on from the generation `contact`. Gives the last board too.
    pub(super) async fn of(
        board: Pattern,
        contact: u64,
        target: &Cycle,
        rule: &Rule,
        cx: &JobContext,
    ) -> Result<(Option<Self>, Pattern), Limit> {
        let mut last = Pattern::new();
        for generations in GENERATIONS {
            let settings = CensusSettings::usual(generations).without_listing();
            let census = settings.take(&board, rule, contact.into(), &SMALL, cx).await?;
            last = census.pattern().clone();
            if census.settled_at().is_some() {
                return Ok((Some(Self::read(&census, contact, target)?), last));
            }
            if last.population() > board.population() + EXPLOSION {
                break;
            }
        }
        Ok((None, last))
    }

    fn read(census: &Census, contact: u64, target: &Cycle) -> Result<Self, Limit> {
        let now = census.generation() as u64;
        let objects =
            |tally: &Tally| Vec::from_iter(tally.objects().iter().map(|it| it.pattern_at(0)));
        let objects = Vec::from_iter(census.tallies().iter().map(objects));
        let is_made_of_objects = |cells: &&Pattern| {
            let parts = objects.iter().flatten().filter(|it| it.difference(cells).is_empty());
            parts.fold(Pattern::new(), |all, part| all.union(part)) == **cells
        };
        let in_flight = [target.at(now as i64)?];
        let candidates = if target.moves() { &in_flight } else { target.phases() };
        let survivor = candidates.iter().find(is_made_of_objects);

        let is_new = |it: &&Pattern| survivor.is_none_or(|cells| !it.difference(cells).is_empty());
        let product = |(tally, objects): (&Tally, &Vec<Pattern>)| {
            let count = objects.iter().filter(is_new).count();
            (count > 0).then(|| Product { identity: tally.identity().clone(), count })
        };
        let products = census.tallies().iter().zip(&objects).filter_map(product).collect();
        Ok(Self { generations: now - contact, target_survives: survivor.is_some(), products })
    }

    /// Whether the board ends empty.
    pub fn leaves_nothing(&self) -> bool {
        !self.target_survives && self.products.is_empty()
    }

    /// Whether a product has this apgcode.
    pub fn makes(&self, apgcode: &str) -> bool {
        self.products.iter().any(|product| product.identity.apgcode() == Some(apgcode))
    }

    /// Lower for a cleaner or a quicker outcome.
    pub(super) fn rank(&self) -> (usize, u64) {
        (self.products.iter().map(|product| product.count).sum(), self.generations)
    }
}

//! Every way in which a spaceship can hit a target, and what comes of each.
//!
//! Both repeat, so there are only so many ways. `shots` lists them, and `outcome` runs each one
//! until it settles.

mod error;
mod outcome;
mod shots;

pub use error::ExploreError;
pub use outcome::{Outcome, Product};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use shots::MOST_SHOTS;
pub use shots::{Shot, compass_point};
use vivarium_engine::{Budget, Grid, JobContext, Limit, Pattern, Rule, Simulation, Transform};

use super::cycle::{Cycle, LONGEST_CYCLE};
use super::quick::QuickCensus;
use super::run::SMALL;
use super::shares::in_shares;

/// A collision that takes the quick census longer has probably exploded.
const QUICK_MILLISECONDS: u64 = 5;

/// A shot that hits.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collision {
    /// Which of the search's targets it hits.
    pub target: usize,
    /// Where the spaceship starts.
    pub shot: Shot,
    /// `None` if it does not settle.
    pub outcome: Option<Outcome>,
    /// The board once it has settled or been given up.
    pub result: Pattern,
    /// Its place among the shots of the search.
    index: usize,
}

impl Collision {
    /// What comes of a `reaction` that first touches a `target` after the generation `contact`.
    /// The reaction stands in for the spaceship, with no direction, lane or phase.
    pub async fn of_reaction(
        reaction: &Pattern,
        target: &Cycle,
        contact: u64,
        rule: &Rule,
        cx: &JobContext,
    ) -> Result<Self, Limit> {
        let board = reaction.union(&target.phases()[0]);
        let mut simulation = Simulation::with_options(&board, rule, SMALL)?;
        cx.advance(&mut simulation, contact.into()).await?;
        let (outcome, result) =
            Outcome::of(simulation.pattern(), contact, target, rule, cx).await?;
        let shot = Shot { ship: reaction.clone(), direction: 0, lane: 0, phase: 0, contact };
        Ok(Self { target: 0, shot, outcome, result, index: 0 })
    }

    /// Lowest for the cleanest, and of those for the quickest. No two of one search are equal.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.outcome.as_ref().map_or((usize::MAX, 0), Outcome::rank), self.index)
    }
}

/// A pattern and its rule as the functions here need them: with no edges, and no History marks.
pub fn plain(pattern: &Pattern, rule: &Rule) -> (Pattern, Rule) {
    let (pattern, rule) = rule.for_analysis(pattern);
    (pattern, rule.with_grid(Grid::ENDLESS))
}

/// A still life, oscillator or spaceship to fire at. It must repeat within 256 generations.
pub async fn target(
    pattern: &Pattern,
    rule: &Rule,
    cx: &JobContext,
) -> Result<Cycle, ExploreError> {
    Cycle::find(pattern, rule, cx).await.ok_or(ExploreError::Target { period: LONGEST_CYCLE })
}

/// The spaceship in each direction that it can fly, clockwise from north. One that differs from its
/// mirror image comes twice in each.
pub async fn headings(
    ship: &Pattern,
    rule: &Rule,
    cx: &JobContext,
) -> Result<Vec<Cycle>, ExploreError> {
    let mut found = Vec::<Cycle>::new();
    let ship = ship.moved_to((0, 0).into())?;
    for mut turned in [ship.clone(), rule.turn(&ship, Transform::FlipX)?] {
        // Hexagons take six turns.
        for _ in 0..6 {
            let shape = turned.moved_to((0, 0).into())?;
            let is_it = |phase: &Pattern| phase.moved_to((0, 0).into()).as_ref() == Ok(&shape);
            if !found.iter().flat_map(Cycle::phases).any(is_it) {
                found.extend(Cycle::find(&turned, rule, cx).await.filter(Cycle::moves));
            }
            if found.is_empty() {
                return Err(ExploreError::Ship { period: LONGEST_CYCLE });
            }
            turned = rule.turn(&turned, Transform::Clockwise)?;
        }
    }
    found.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    Ok(found)
}

/// In turns, clockwise from north.
fn bearing(ship: &Cycle) -> f64 {
    let angle = (ship.motion.dx as f64).atan2(-ship.motion.dy as f64);
    (angle / std::f64::consts::TAU).rem_euclid(1.0)
}

/// Which collisions a search leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    /// None of them.
    Nothing,
    /// Those that are an earlier one, turned or flipped.
    Images,
}

/// Fires each of `ships` at each of `targets`. The cleanest collisions come first, and of those the
/// quickest.
pub async fn explore(
    targets: &[Cycle],
    ships: &[Cycle],
    rule: &Rule,
    skip: Skip,
    cx: &JobContext,
) -> Result<Vec<Collision>, ExploreError> {
    let mut collisions = Vec::new();
    explore_share(targets, ships, rule, skip, (0, 1), |it| collisions.push(it), cx).await?;
    collisions.sort_by_key(Collision::rank);
    Ok(collisions)
}

/// [`explore`] with nothing left out, on up to so many `threads`, or one a core for 0. If the budget
/// runs out, some collisions are missing.
pub fn explore_on_threads(
    targets: &[Cycle],
    ships: &[Cycle],
    rule: &Rule,
    threads: usize,
    budget: Budget,
    cx: &JobContext,
) -> Result<Vec<Collision>, ExploreError> {
    let work = async |share, cx: &_| {
        let mut found = Vec::new();
        explore_share(targets, ships, rule, Skip::Nothing, share, |it| found.push(it), cx).await?;
        Ok::<_, ExploreError>(found)
    };
    let mut collisions = Vec::new();
    for share in in_shares(threads, cx, budget, Result::is_err, work).into_iter().flatten() {
        collisions.extend(share?);
    }
    collisions.sort_by_key(Collision::rank);
    Ok(collisions)
}

/// One of so many `shares` of [`explore`], counted from 0. Each collision goes to `found` as it
/// comes. Sorted by [`Collision::rank`], those of all shares give the same.
pub async fn explore_share(
    targets: &[Cycle],
    ships: &[Cycle],
    rule: &Rule,
    skip: Skip,
    (share, shares): (usize, usize),
    mut found: impl FnMut(Collision),
    cx: &JobContext,
) -> Result<(), ExploreError> {
    let mut shots = Vec::new();
    for (index, target) in targets.iter().enumerate() {
        for ship in ships {
            let most = MOST_SHOTS - shots.len() as u64;
            let listed = shots::list(target, ship, rule, most)?;
            shots.extend(listed.into_iter().map(|start| (index, ship, start)));
        }
    }
    let (mut seen, count) = (FxHashSet::default(), shots.len());
    // A census reports progress of its own.
    let quiet = &cx.muted();
    let simulation = &mut Simulation::with_options(&Pattern::new(), rule, SMALL)?;
    let quick = &mut QuickCensus::within(QUICK_MILLISECONDS, rule);
    for (done, (index, ship, start)) in shots.into_iter().enumerate() {
        cx.report(done as f32 / count as f32);
        cx.yield_now().await;
        // Which shots are images is known only once all have been fired.
        if skip == Skip::Nothing && done % shares != share {
            continue;
        }
        let target = &targets[index];
        let Some((shot, board)) = start.fire(target, ship, simulation, quiet).await? else {
            continue;
        };
        if skip == Skip::Images
            && !(seen.insert(least_image(&board)) && seen.len() % shares == share)
        {
            continue;
        }
        let (outcome, result) =
            Outcome::with_quick_census(quick, board, shot.contact, target, rule, quiet).await?;
        found(Collision { target: index, shot, outcome, result, index: done });
    }
    Ok(())
}

/// The same list for every turn and flip of `board`.
fn least_image(board: &Pattern) -> Vec<(i64, i64, u8)> {
    let image = |transform: Transform| {
        let mut cells = Vec::from_iter(board.states().map(|(cell, state)| {
            let cell = transform.apply(cell);
            (cell.x, cell.y, state)
        }));
        cells.sort_unstable();
        let (left, top, _) = cells.first().copied().unwrap_or_default();
        Vec::from_iter(cells.into_iter().map(|(x, y, state)| (x - left, y - top, state)))
    };
    Transform::ALL.into_iter().map(image).min().unwrap_or_default()
}

//! Guns, rakes and puffers: patterns that grow by the same objects in every period.
//!
//! The population shows that a pattern grows steadily, and suggests a period. On a late board, the
//! cells that are in no object are the engine's. Its true period is the first after which they are
//! back, with all that travels with them, and what it makes is the difference in the objects listed.

use vivarium_engine::job::JobContext;
use vivarium_engine::{Limit, Memory, Pattern, Rect, Simulation};

use super::cells::{NANOSECONDS_PER_CELL, Stepper, is_in_step, live_in};
use super::census::{Tally, tally};
use super::effort::Effort;
use super::identity::{Identity, Kind};
use super::listing::{Listing, QUICK_EFFORT, list};
use super::motion::Motion;
use super::populations::Populations;
use super::spot::StateCell;

/// An engine whose products are large or slow needs the second.
const LISTING_EFFORTS: [u64; 2] = [QUICK_EFFORT, 64 * QUICK_EFFORT];
/// An engine that mirrors itself has a longer period than its population, by up to this factor.
pub(super) const MAX_FACTOR: u64 = 6;
/// The cells this near to an engine must come back with it.
const SURROUNDINGS: u64 = 16;
/// In some phases, a gun is only still lifes and gliders in flight. So several are tried.
const PHASES_TRIED: u64 = 4;

/// Objects, each with a count.
type Products = Vec<(Identity, u64)>;

/// What sort of engine makes a pattern grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GrowthKind {
    /// It stays put.
    Gun,
    /// It moves, and makes only spaceships.
    Rake,
    /// It moves, and leaves something behind.
    Puffer,
}

impl GrowthKind {
    /// Its name in the command line's JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Rake => "rake",
            Self::Puffer => "puffer",
        }
    }
}

/// How a pattern grows, once it does so periodically.
#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    motion: Motion,
    makes: Products,
    signature: String,
}

impl Growth {
    /// Whether it is a gun, a rake or a puffer.
    pub fn kind(&self) -> GrowthKind {
        let flies = |(identity, _): &(Identity, _)| identity.kind() == Kind::Spaceship;
        match self.motion.moves() {
            false => GrowthKind::Gun,
            true if self.makes.iter().all(flies) => GrowthKind::Rake,
            true => GrowthKind::Puffer,
        }
    }

    /// The engine's period, and how far it moves in that time.
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// The objects that it adds in each period, and how many of each, commonest first.
    pub fn makes(&self) -> &[(Identity, u64)] {
        &self.makes
    }

    /// A text that is the same in every phase and orientation, however much has been made.
    #[doc(hidden)]
    pub fn signature(&self) -> &str {
        &self.signature
    }
}

/// An engine as it stands on a simulation's board.
pub(super) struct Engine {
    pub growth: Growth,
    pub area: Rect,
}

/// The engine of a run that has had these populations up to now. It runs the simulation on.
pub(super) async fn find_engine(
    simulation: &mut Simulation,
    populations: &Populations,
    effort: &mut Effort,
    memory: Memory,
    cx: &JobContext,
) -> Result<Option<Engine>, Limit> {
    let Some((lag, 1..)) = populations.trend() else { return Ok(None) };
    if simulation.rule().grid().is_bounded() {
        return Ok(None);
    }
    let mut run = Run { simulation, effort, listing_effort: 0, memory, cx };
    let mut wait = populations.until_busiest(lag) as u64;
    for listing_effort in LISTING_EFFORTS {
        run.listing_effort = listing_effort;
        if let Some((motion, makes, area)) = run.engine(wait, lag as u64).await? {
            let signature = signature(motion, &makes, &populations.rhythm(lag));
            return Ok(Some(Engine { growth: Growth { motion, makes, signature }, area }));
        }
        wait = 0;
    }
    Ok(None)
}

/// A simulation that is run and listed within one effort.
pub(super) struct Run<'a> {
    pub simulation: &'a mut Simulation,
    pub effort: &'a mut Effort,
    pub listing_effort: u64,
    pub memory: Memory,
    pub cx: &'a JobContext,
}

impl Run<'_> {
    /// The engine's motion, products and area, from the board after `wait` generations or later.
    async fn engine(
        &mut self,
        mut wait: u64,
        lag: u64,
    ) -> Result<Option<(Motion, Products, Rect)>, Limit> {
        for _ in 0..PHASES_TRIED {
            let Some(board) = self.board_after(wait).await? else { break };
            let Some(before) = self.list(&board).await? else { break };
            if before.changing.is_empty() {
                wait = lag / PHASES_TRIED + 1;
                continue;
            }
            let Some((motion, area, later)) = self.comeback(&board, &before, lag).await? else {
                break;
            };
            let Some(after) = self.list(&later).await? else { break };
            if after.changing != before.changing.translated(motion.dx, motion.dy)? {
                break;
            }
            let rule = &self.simulation.rule().at(self.simulation.generation());
            let before = tally(&before.objects, 0, rule, self.cx).await;
            let after = tally(&after.objects, 0, rule, self.cx).await;
            return Ok(gained(&before, &after).map(|makes| (motion, makes, area)));
        }
        Ok(None)
    }

    pub async fn board_after(&mut self, generations: u64) -> Result<Option<Pattern>, Limit> {
        if !self.effort.advance(self.simulation, generations.into(), self.cx).await? {
            return Ok(None);
        }
        self.simulation.pattern_within(self.memory).map(Some)
    }

    pub async fn list(&mut self, board: &Pattern) -> Result<Option<Listing>, Limit> {
        let rule = self.simulation.rule().at(self.simulation.generation());
        let mut stepper = Stepper::new(&rule, self.cx);
        stepper.limit = self.effort.left() / NANOSECONDS_PER_CELL;
        // Looking at a cell takes at least this many steps.
        if board.population() * 3 > stepper.limit.into() {
            return Ok(None);
        }
        let listing = list(board, self.listing_effort, self.memory, &mut stepper).await.ok();
        self.effort.spend(stepper.spent * NANOSECONDS_PER_CELL);
        Ok(listing.filter(|_| !stepper.is_exhausted()))
    }

    /// Runs until the engine is back, and gives its motion, its area then, and that board.
    async fn comeback(
        &mut self,
        board: &Pattern,
        listing: &Listing,
        lag: u64,
    ) -> Result<Option<(Motion, Rect, Pattern)>, Limit> {
        let rule = self.simulation.rule().clone();
        let spots = Vec::from_iter(StateCell::all(&listing.changing));
        let (Some(first), Some(active)) = (spots.first(), listing.changing.bounds()) else {
            return Ok(None);
        };
        let is_likely =
            |period: &u64| (1..=MAX_FACTOR).any(|it| (it * lag).is_multiple_of(*period));
        let mut elapsed = 0;
        for period in (1..=MAX_FACTOR * lag).filter(is_likely) {
            let Some(later) = self.board_after(period - elapsed).await? else { break };
            elapsed = period;
            let reach = Rect::new(first.cell, first.cell).grown(period * u64::from(rule.range()));
            for cell in live_in(&later, reach, rule.grid()) {
                let (dx, dy) = (cell.x - first.cell.x, cell.y - first.cell.y);
                let moved = |spot: &StateCell| StateCell {
                    cell: (spot.cell.x + dx, spot.cell.y + dy).into(),
                    ..*spot
                };
                self.effort.spend(NANOSECONDS_PER_CELL / 2);
                if !is_in_step(&rule, period, (dx, dy))
                    || !spots.iter().all(|it| moved(it).is_on(&later))
                {
                    continue;
                }
                let motion = Motion { period, dx, dy };
                let escorts =
                    listing.objects.iter().filter(|it| it.motion().velocity() == motion.velocity());
                let area = escorts.filter_map(|it| it.bounds_at(0)).fold(active, Rect::union);
                let then = board.cropped(area.grown(SURROUNDINGS)).translated(dx, dy)?;
                let area = shifted(area, dx, dy);
                if later.cropped(area.grown(SURROUNDINGS)) == then {
                    return Ok(Some((motion, area, later.clone())));
                }
            }
            self.cx.yield_now().await;
        }
        Ok(None)
    }
}

pub(super) fn shifted(area: Rect, dx: i64, dy: i64) -> Rect {
    let [a, b] = [area.top_left(), area.bottom_right()]
        .map(|it| (it.x.saturating_add(dx), it.y.saturating_add(dy)));
    Rect::new(a, b)
}

/// The objects that were added, if some were and none was lost.
fn gained(before: &[Tally], after: &[Tally]) -> Option<Products> {
    let count = |tallies: &[Tally], kind: &Tally| {
        let same = tallies.iter().find(|it| it.identity().apgcode() == kind.identity().apgcode());
        same.map_or(0, |it| it.count() as u64)
    };
    if before.iter().any(|kind| count(after, kind) < kind.count() as u64) {
        return None;
    }
    let gains =
        after.iter().map(|it| (it.identity().clone(), it.count() as u64 - count(before, it)));
    let mut gains = Vec::from_iter(gains.filter(|&(_, gain)| gain > 0));
    gains.sort_by(|a, b| (b.1, a.0.apgcode()).cmp(&(a.1, b.0.apgcode())));
    (!gains.is_empty()).then_some(gains)
}

fn signature(
    Motion { period, dx, dy }: Motion,
    makes: &[(Identity, u64)],
    rhythm: &[i64],
) -> String {
    let (far, near) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
    let makes = makes.iter().map(|(it, count)| format!(" {count} {}", it.apgcode().unwrap_or("")));
    let rhythm = rhythm.iter().map(|gain| format!(" {gain}"));
    format!("{period} {far} {near}{}", String::from_iter(makes.chain(rhythm)))
}

//! Placing still lifes so that they change a reaction, and survive it.
//!
//! The catalysts are placed in the order in which the reaction reaches them. Each must be whole again
//! within 16 generations, with no help from a later one. So finding none proves only that there
//! is none of that kind.

mod board;
mod placing;

use std::sync::Mutex;

use board::{Board, SIDE, Table};
use placing::Run;
use serde::{Deserialize, Serialize};
use vivarium_analysis::collision::{Collision, Outcome, plain};
use vivarium_analysis::{Cycle, Identity, SMALL, identify_async, in_shares};
use vivarium_engine::{Budget, Cell, JobContext, Limit, Options, Pattern, Rule};

use crate::FindError;
use crate::copies::{Form, fits};
use crate::transitions::Transitions;

/// The most catalysts in one result.
pub const MOST_CATALYSTS: u32 = 3;
/// The longest side of a reaction.
pub const MOST_SIDE: u32 = 32;
/// A search ends once it has this many results.
pub const MOST_RESULTS: usize = 200;
/// A catalyst is first touched within this many generations.
const LATEST_CONTACT: usize = 100;
/// The longest side of a catalyst.
const MOST_CATALYST_SIDE: u32 = 16;
/// With more cells than this left, the engine is not asked whether they are one object.
const MOST_REMAINS: u32 = 48;
/// Eater 1, block, beehive, boat, loaf, tub, ship, pond and snake, row by row.
const COMMON: [&str; 9] = [
    "OO O.O ..O ..OO",
    "OO OO",
    ".OO O..O .OO",
    "OO O.O .O",
    ".OO O..O .O.O ..O",
    ".O O.O .O",
    "OO O.O .OO",
    ".OO O..O O..O .OO",
    "OO.O O.OO",
];

/// What is to be left beside the catalysts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leaves {
    /// No cell.
    #[default]
    Nothing,
    /// One spaceship and nothing else, other than as the reaction would send it alone.
    Spaceship,
    /// One object with this apgcode, and nothing else.
    Object(String),
    /// Whatever comes of it.
    Anything,
}

/// A search for catalysts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placer {
    /// The cells that are to be changed. They are run on an endless board.
    pub reaction: Pattern,
    /// A two-state rule of nearest neighbours, without B0.
    pub rule: Rule,
    /// The most catalysts to place.
    pub most: u32,
    /// What is to be left.
    pub leaves: Leaves,
    /// The still lifes to try, in every orientation. If there are none, nine common ones are.
    pub still_lifes: Vec<Pattern>,
}

/// Catalysts that the engine has confirmed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Catalysis {
    /// Their cells, at their places beside the reaction.
    pub catalysts: Cycle,
    /// What each is, in the order in which they are reached.
    pub parts: Vec<Identity>,
    /// What happens. Its target is the catalysts, and the reaction is its shot.
    pub collision: Collision,
}

impl Placer {
    /// Looks for one catalyst that leaves nothing.
    pub fn new(reaction: &Pattern, rule: &Rule) -> Self {
        let (reaction, rule) = plain(reaction, rule);
        Self { reaction, rule, most: 1, leaves: Leaves::Nothing, still_lifes: Vec::new() }
    }

    /// The results with fewest catalysts come first, and of those the cleanest and quickest.
    pub fn find(&self, options: &Options) -> Result<Vec<Catalysis>, FindError> {
        self.find_watched(options, &JobContext::default(), Budget::unlimited())
    }

    /// The same, with progress in `cx`. Once the budget is spent, it gives what it has.
    pub fn find_watched(
        &self,
        options: &Options,
        cx: &JobContext,
        budget: Budget,
    ) -> Result<Vec<Catalysis>, FindError> {
        let all = Mutex::new(Vec::new());
        let keep = |found| {
            let all = &mut *all.lock().expect("no thread panics");
            Catalysis::insert(found, all);
            all.len() < MOST_RESULTS
        };
        // Results with fewer catalysts are not to be crowded out by a thread that is ahead.
        for count in 1..=self.most.max(1) {
            let work = async |share, cx: &_| self.find_share(count, share, &keep, cx).await;
            let shares = in_shares(options.threads, cx, budget, |it| *it != Ok(true), work);
            if !shares.into_iter().flatten().collect::<Result<Vec<_>, _>>()?.iter().all(|&it| it) {
                break;
            }
        }
        Ok(all.into_inner().expect("no thread panics"))
    }

    /// One of so many `shares` of the search for exactly `count` catalysts. It hands each result to
    /// `keep`, and goes on for as long as that returns true. It says whether it came to the end.
    pub async fn find_share(
        &self,
        count: u32,
        (share, shares): (usize, usize),
        keep: &dyn Fn(Catalysis) -> bool,
        cx: &JobContext,
    ) -> Result<bool, FindError> {
        let search = self.prepare(count, keep, cx).await?;
        let run = Run::new(Board::of(&self.reaction.moved_to(search.place)?), &search.table);
        // A spaceship meets the same places again in each period.
        let ship = Cycle::find(&self.reaction, &self.rule, cx).await.filter(Cycle::moves);
        let period = ship.map(|it| it.motion.period as usize);
        let contacts = period.map_or(1..LATEST_CONTACT, |it| 16..16 + it);
        let placements =
            search.shapes.iter().flat_map(|it| run.placements(it, contacts.clone(), &search.table));
        let placements = Vec::from_iter(placements.skip(share).step_by(shares));
        for (done, &placement) in placements.iter().enumerate() {
            cx.report(done as f32 / placements.len() as f32);
            if !search.follow(&run, placement, &mut Vec::new()).await? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    async fn prepare<'a>(
        &'a self,
        count: u32,
        keep: &'a dyn Fn(Catalysis) -> bool,
        cx: &JobContext,
    ) -> Result<Search<'a>, FindError> {
        let transitions = Transitions::of_two_states(&self.rule)?;
        let bounds = self.reaction.bounds().ok_or(FindError::Empty)?;
        if self.rule.as_plain().is_none() {
            return Err(FindError::BirthOnNothing);
        } else if !(1..=MOST_CATALYSTS).contains(&self.most) {
            return Err(FindError::Catalysts { most: MOST_CATALYSTS });
        } else if !fits(&self.reaction, MOST_SIDE) {
            return Err(FindError::Extent { most: MOST_SIDE });
        }
        let common = COMMON.iter().filter(|_| self.still_lifes.is_empty());
        let common = common.map(|rows| drawn(rows)).collect::<Result<Vec<_>, _>>()?;
        let mut shapes = Vec::new();
        let all = common.into_iter().chain(self.still_lifes.iter().cloned());
        for cells in all.filter(|it| fits(it, MOST_CATALYST_SIDE)) {
            for Form { cells, .. } in Form::all(&cells, None, &self.rule)? {
                let cycle = Cycle::find(&cells, &self.rule, cx).await;
                let is_still = cycle.is_some_and(|it| it.motion.period == 1 && !it.moves());
                shapes
                    .extend(is_still.then(|| Board::of(&cells)).filter(|it| !shapes.contains(it)));
            }
        }
        let margin = |side: u64| (SIDE as i64 - side as i64) / 2;
        let place = Cell::new(margin(bounds.width()), margin(bounds.height()));
        let corner = Cell::new(bounds.top_left().x - place.x, bounds.top_left().y - place.y);
        let (table, cx) = (transitions.by_rows(), cx.muted());
        let search =
            Search { placer: self, count: count as usize, shapes, table, place, corner, keep, cx };
        (!search.shapes.is_empty()).then_some(search).ok_or(FindError::NoCatalyst)
    }
}

fn drawn(rows: &str) -> Result<Pattern, Limit> {
    let rows = (0..).zip(rows.split(' '));
    Pattern::from_cells(
        rows.flat_map(|(y, row)| row.match_indices('O').map(move |(x, _)| (x as i64, y))),
    )
}

struct Search<'a> {
    placer: &'a Placer,
    count: usize,
    shapes: Vec<Board>,
    table: Table,
    /// Where the reaction is on the small board, and where that is on the real one.
    place: Cell,
    corner: Cell,
    keep: &'a dyn Fn(Catalysis) -> bool,
    cx: JobContext,
}

impl Search<'_> {
    /// Tries one more catalyst, and others after it. It says whether to go on.
    async fn follow(
        &self,
        before: &Run,
        placement: placing::Placement,
        parts: &mut Vec<Board>,
    ) -> Result<bool, FindError> {
        let Some(run) = before.with(placement, &self.table) else { return Ok(true) };
        self.cx.yield_now().await;
        parts.push(placement.0);
        let is_last = parts.len() == self.count;
        let is_worth_a_look = is_last || self.placer.leaves != Leaves::Anything;
        let found = if is_worth_a_look { self.confirm(&run, parts).await? } else { None };
        let mut goes_on = true;
        match found {
            Some(found) if is_last => goes_on = (self.keep)(found),
            // What needs no more catalysts gets none.
            None if !is_last => {
                for shape in &self.shapes {
                    for next in run.placements(shape, run.contacts[0]..LATEST_CONTACT, &self.table)
                    {
                        goes_on = goes_on && Box::pin(self.follow(&run, next, parts)).await?;
                    }
                    self.cx.yield_now().await;
                }
            }
            _ => {}
        }
        parts.pop();
        Ok(goes_on)
    }

    /// Runs it on the engine, if it may be what is wanted.
    async fn confirm(&self, run: &Run, parts: &[Board]) -> Result<Option<Catalysis>, FindError> {
        let Placer { reaction, rule, leaves, .. } = self.placer;
        let allowed = match leaves {
            Leaves::Nothing => 0..=0,
            Leaves::Spaceship | Leaves::Object(_) => 1..=MOST_REMAINS,
            Leaves::Anything => 0..=u32::MAX,
        };
        if run.destroys_catalyst || !allowed.contains(&run.remains().population()) {
            return Ok(None);
        }
        let cells = run.catalysts.pattern(self.corner)?;
        let catalysts =
            Cycle::find(&cells, rule, &self.cx).await.filter(|it| it.motion.period == 1);
        let Some(catalysts) = catalysts else { return Ok(None) };
        let contact = run.contacts[1] as u64;
        let collision =
            Collision::of_reaction(reaction, &catalysts, contact, rule, &self.cx).await?;
        if !collision.outcome.as_ref().is_some_and(|it| leaves.is_met_by(it)) {
            return Ok(None);
        }
        let mut identities = Vec::new();
        for part in parts {
            identities
                .push(identify_async(&part.pattern(self.corner)?, rule, SMALL, &self.cx).await?);
        }
        Ok(Some(Catalysis { catalysts, parts: identities, collision }))
    }
}

impl Leaves {
    fn is_met_by(&self, outcome: &Outcome) -> bool {
        outcome.target_survives
            && match (self, &outcome.products[..]) {
                (Self::Anything, _) | (Self::Nothing, []) => true,
                (Self::Spaceship, [only]) => only.count == 1 && only.flies_off(),
                (Self::Object(apgcode), [only]) => only.count == 1 && outcome.makes(apgcode),
                _ => false,
            }
    }
}

impl Catalysis {
    /// Adds a result to a list at its rank, unless the same cells are there.
    pub fn insert(self, list: &mut Vec<Self>) {
        if list.iter().all(|it| it.catalysts != self.catalysts) {
            let rank = |it: &Self| {
                let cells = Vec::from_iter(it.catalysts.phases()[0].cells().map(|it| (it.y, it.x)));
                (it.parts.len(), it.collision.rank(), cells)
            };
            list.insert(list.partition_point(|it| rank(it) < rank(&self)), self);
            list.truncate(MOST_RESULTS);
        }
    }
}

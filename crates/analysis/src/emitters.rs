//! Dividing a board that grows for ever into its guns, rakes and puffers, and the other objects.
//!
//! The population must grow steadily, which suggests a period. The cells that are in no object fall
//! into groups. Each group must be back after each of three periods, moved by some shift, and the
//! objects that are back with it are its trail or its parts. With the nearest of those it must do
//! alone what it does on the board. Then it is an emitter, and its own population gives its apgcode.

use vivarium_engine::{JobContext, Limit, Pattern, Rule};

use super::cells::is_in_step;
use super::census::{Census, Tally, tally};
use super::effort::Effort;
use super::flood::group;
use super::growth::{MAX_FACTOR, find_emitter, list_board, motions_from};
use super::identity::Identity;
use super::listing::{Listing, QUICK_EFFORT};
use super::motion::Motion;
use super::object::Object;
use super::run::Run;
use super::state_cell::StateCell;

/// The periods for which a group is followed. With fewer, ash would pass for a trail by chance.
const PERIODS: usize = 3;
/// The widest gaps within one emitter that are tried, in order.
const GAPS: [u64; 4] = [8, 24, 72, 216];
/// A board that has gained more cells in a generation, on average, is taken for an explosion.
const FASTEST_GROWTH: u128 = 20;
/// An explosion leaves more cells than this in no object.
const MAX_CHANGING_CELLS: u128 = 5000;
/// The generations between two looks for a trend in the population, and before the last.
const WATCH_STEP: u128 = 512;
const LONGEST_WATCH: u128 = 40 * WATCH_STEP;

/// A board that grows steadily.
pub(super) struct EmittersAndAsh {
    pub emitters: Vec<PlacedEmitter>,
    /// The objects that no emitter makes or needs.
    pub ash: Vec<Tally>,
    /// The generation at which the emitters are where they are placed.
    pub generation: u128,
}

pub(super) struct PlacedEmitter {
    /// It has an apgcode and a growth.
    pub identity: Identity,
    /// The cells that are in no object.
    pub active: Pattern,
    /// Those, with enough of the objects around them to run alone.
    pub cells: Pattern,
    /// Its period may be a multiple of the emitter's.
    pub motion: Motion,
}

/// The emitters and ash of the board at which a census gave up, if that is all that it holds.
/// It takes up to twice `milliseconds`.
pub(super) async fn emitters_and_ash(
    census: &Census,
    rule: &Rule,
    milliseconds: u64,
    cx: &JobContext,
) -> Result<Option<EmittersAndAsh>, Limit> {
    let (start, board) = (census.generation(), census.pattern());
    if rule.grid().is_bounded() || board.population() > start.saturating_mul(FASTEST_GROWTH) {
        return Ok(None);
    }
    let (rule, mut effort) = (&rule.at(start), Effort::milliseconds(milliseconds));
    let run = &mut Run::small(board, rule, effort, cx)?;
    // The population is watched for no longer than the census ran.
    for _ in 0..start.min(LONGEST_WATCH) / WATCH_STEP {
        run.watch(WATCH_STEP).await?;
        if run.populations.trend().is_some() {
            break;
        }
    }
    let Some((lag, 1..)) = run.populations.trend() else { return Ok(None) };

    let wait = run.populations.until_busiest(lag) as u64;
    let Some(board) = run.board_after(wait).await? else { return Ok(None) };
    let (generation, rule) = (start + run.simulation.generation(), &run.rule_now());
    let listing = list_board(run, &board, QUICK_EFFORT).await;
    let Some(listing) = &listing.filter(|it| it.changing.population() <= MAX_CHANGING_CELLS) else {
        return Ok(None);
    };
    // One for each lag.
    let mut boards = vec![board];
    for factor in 1..=MAX_FACTOR as usize {
        while boards.len() <= PERIODS * factor {
            let Some(board) = run.board_after(lag as u64).await? else { return Ok(None) };
            boards.push(board);
        }
        let boards = std::array::from_fn(|index| &boards[index * factor]);
        let guess = Guess { listing, boards, period: (factor * lag) as u64, rule, cx };
        for gap in GAPS {
            if let Some((emitters, ash)) = guess.divide(gap, &mut effort).await? {
                let ash = tally(&ash, 0, rule, cx).await;
                return Ok(Some(EmittersAndAsh { emitters, ash, generation }));
            }
        }
    }
    Ok(None)
}

/// One guess at a period that all the emitters share.
struct Guess<'a> {
    listing: &'a Listing,
    /// The listed board, and the board after each period.
    boards: [&'a Pattern; PERIODS + 1],
    period: u64,
    rule: &'a Rule,
    cx: &'a JobContext,
}

impl Guess<'_> {
    /// The emitters and the ash, if each group of changing cells within `gap` is an emitter.
    async fn divide(
        &self,
        gap: u64,
        effort: &mut Effort,
    ) -> Result<Option<(Vec<PlacedEmitter>, Vec<Object>)>, Limit> {
        let Listing { objects, changing } = self.listing;
        let (mut emitters, mut is_ash) = (Vec::new(), vec![true; objects.len()]);
        let (mut left, mut gain) = (changing.clone(), 0);
        loop {
            self.cx.yield_now().await;
            let Some(seed) = left.cells().next() else { break };
            let members = group(changing, seed, gap, usize::MAX);
            let active = StateCell::pattern(members.iter().copied())?;
            left = left.difference(&active);
            let (Some(motion), Some(area)) = (self.motion_of(&members), active.bounds()) else {
                return Ok(None);
            };

            let (mut cells, mut alongside) = (active.clone(), Vec::new());
            for (index, object) in objects.iter().enumerate() {
                if !self.is_back(object.cells(), motion) {
                    continue;
                }
                let is_near = area.grown(2 * gap).contains(object.cells()[0].cell);
                if is_near {
                    cells = cells.union(&object.pattern_at(0));
                }
                if object.motion().velocity() != motion.velocity() {
                    is_ash[index] = false;
                } else if is_near {
                    alongside.push(index);
                }
            }
            let Some(mut later) = self.alone(&cells, effort).await? else { return Ok(None) };
            let moved = cells.translated(motion.dx, motion.dy)?;
            if !moved.difference(&later).is_empty() || !later.difference(self.boards[1]).is_empty()
            {
                return Ok(None);
            }
            // An object that keeps pace with the emitter is part of it, unless it makes no difference.
            for index in alongside {
                let object = &objects[index];
                let without = cells.difference(&object.pattern_at(0));
                let expected = later.difference(&object.pattern_at(self.period.into()));
                if self.alone(&without, effort).await?.as_ref() == Some(&expected) {
                    (cells, later) = (without, expected);
                } else {
                    is_ash[index] = false;
                }
            }
            gain += later.population() - cells.population();
            let Some(identity) = self.identify(&cells, effort).await? else { return Ok(None) };
            emitters.push(PlacedEmitter { identity, active, cells, motion });
        }
        let is_whole = self.boards[0].population() + gain == self.boards[1].population();
        let ash = objects.iter().zip(is_ash).filter(|&(_, is_ash)| is_ash);
        Ok(is_whole.then(|| (emitters, ash.map(|(object, _)| object.clone()).collect())))
    }

    /// The shortest shift with which these cells are back.
    fn motion_of(&self, members: &[StateCell]) -> Option<Motion> {
        let Self { period, rule, .. } = *self;
        motions_from(members.first()?.cell, self.boards[1], period, rule)
            .filter(|&it| is_in_step(rule, period, (it.dx, it.dy)) && self.is_back(members, it))
            .min_by_key(|it| it.dx.abs() + it.dy.abs())
    }

    fn is_back(&self, members: &[StateCell], Motion { dx, dy, .. }: Motion) -> bool {
        let mut later = (1..).zip(&self.boards[1..]);
        later.all(|(n, board)| members.iter().all(|it| it.moved(n * dx, n * dy).is_on(board)))
    }

    /// What some cells are after one period, with nothing else on the board.
    async fn alone(&self, cells: &Pattern, effort: &mut Effort) -> Result<Option<Pattern>, Limit> {
        let mut run = Run::small(cells, self.rule, *effort, self.cx)?;
        let later = run.board_after(self.period).await;
        *effort = run.effort;
        later
    }

    async fn identify(
        &self,
        cells: &Pattern,
        effort: &mut Effort,
    ) -> Result<Option<Identity>, Limit> {
        let run = &mut Run::small(cells, self.rule, *effort, self.cx)?;
        // A trend must hold for a quarter of the run, so here for a whole period.
        run.watch(4 * u128::from(self.period)).await?;
        let apgcode = run.populations.apgcode();
        let emitter = if apgcode.is_some() { find_emitter(run).await? } else { None };
        *effort = run.effort;
        Ok(emitter.map(|it| Identity::growing(it.growth, cells.population(), apgcode)))
    }
}

//! Dividing a board that grows for ever into its guns, rakes and puffers, and the other objects.
//!
//! The population must grow steadily, which suggests a period. The cells that are in no object fall
//! into groups. Each group must be back after each of three periods, moved by some shift, and the
//! objects that are back with it are its trail or its parts. With the nearest of those it must do
//! alone what it does on the board. Then it is an engine, and its own population gives its apgcode.

use vivarium_engine::job::JobContext;
use vivarium_engine::{Cell, Limit, Memory, Pattern, Rect, Rule};

use super::cells::{flood, is_in_step, live_in};
use super::census::{Census, tally};
use super::cycle::{small_options, small_simulation};
use super::effort::Effort;
use super::growth::{MAX_FACTOR, Run, find_engine};
use super::identity::Identity;
use super::listing::{Listing, QUICK_EFFORT};
use super::motion::Motion;
use super::object::Object;
use super::populations::Populations;
use super::spot::StateCell;

/// The periods for which a group is followed. With fewer, ash would pass for a trail by chance.
const LAPS: usize = 3;
/// The widest gaps within one engine that are tried, in order.
const GAPS: [u64; 4] = [8, 24, 72, 216];
/// A board that has gained more cells in a generation, on average, is taken for an explosion.
const FASTEST_GROWTH: u128 = 20;
/// An explosion leaves more cells than this in no object.
const MAX_CHANGING_CELLS: u128 = 5000;
/// The generations between two looks for a trend in the population, and before the last.
const WATCH_STEP: u128 = 512;
const LONGEST_WATCH: u128 = 40 * WATCH_STEP;

/// A board that grows steadily.
pub(crate) struct GrowingBoard {
    pub engines: Vec<PlacedEngine>,
    /// The objects that no engine makes or needs, with their counts.
    pub ash: Vec<(Identity, usize)>,
    /// The generation at which the engines are where they are placed.
    pub generation: u128,
}

pub(crate) struct PlacedEngine {
    /// It has an apgcode and a growth.
    pub identity: Identity,
    /// The cells that are in no object.
    pub active: Pattern,
    /// Those, with enough of the objects around them to run alone.
    pub cells: Pattern,
    /// Its period may be a multiple of the engine's.
    pub motion: Motion,
}

/// The engines and ash of the board at which a census gave up, if that is all that it holds.
/// It takes up to twice `milliseconds`.
pub(crate) async fn growing_board(
    census: &Census,
    rule: &Rule,
    milliseconds: u64,
    cx: &JobContext,
) -> Result<Option<GrowingBoard>, Limit> {
    let (start, board) = (census.generation(), census.pattern());
    if rule.grid().is_bounded() || board.population() > start.saturating_mul(FASTEST_GROWTH) {
        return Ok(None);
    }
    let (rule, memory) = (&rule.at(start), Memory::new(small_options().memory_mib));
    let simulation = &mut small_simulation(board, rule)?;
    let (effort, mut populations) =
        (&mut Effort::milliseconds(milliseconds), Populations::default());
    // The population is watched for no longer than the census ran.
    for _ in 0..start.min(LONGEST_WATCH) / WATCH_STEP {
        populations.watch(WATCH_STEP as usize, simulation, effort, cx).await?;
        if populations.trend().is_some() {
            break;
        }
    }
    let Some((lag, 1..)) = populations.trend() else { return Ok(None) };

    let mut run = Run { simulation, effort, listing_effort: QUICK_EFFORT, memory, cx };
    let wait = populations.until_busiest(lag) as u64;
    let Some(board) = run.board_after(wait).await? else { return Ok(None) };
    let elapsed = run.simulation.generation();
    let listing = run.list(&board).await?;
    let Some(listing) = listing.filter(|it| it.changing.population() <= MAX_CHANGING_CELLS) else {
        return Ok(None);
    };
    let (rule, effort) = (&rule.at(elapsed), &mut Effort::milliseconds(milliseconds));
    // One for each lag.
    let mut boards = vec![board];
    for factor in 1..=MAX_FACTOR as usize {
        while boards.len() <= LAPS * factor {
            let Some(board) = run.board_after(lag as u64).await? else { return Ok(None) };
            boards.push(board);
        }
        let laps = std::array::from_fn(|lap| &boards[lap * factor]);
        let trial = Trial { listing: &listing, laps, period: (factor * lag) as u64, rule, cx };
        for gap in GAPS {
            if let Some((engines, ash)) = trial.divide(gap, effort, memory).await? {
                let ash = tally(&ash, 0, rule, cx).await;
                let ash = ash.iter().map(|it| (it.identity().clone(), it.count())).collect();
                return Ok(Some(GrowingBoard { engines, ash, generation: start + elapsed }));
            }
        }
    }
    Ok(None)
}

/// One guess at a period that all the engines share.
struct Trial<'a> {
    listing: &'a Listing,
    /// The listed board, and the board after each period.
    laps: [&'a Pattern; LAPS + 1],
    period: u64,
    rule: &'a Rule,
    cx: &'a JobContext,
}

impl Trial<'_> {
    /// The engines and the ash, if each group of changing cells within `gap` is an engine.
    async fn divide(
        &self,
        gap: u64,
        effort: &mut Effort,
        memory: Memory,
    ) -> Result<Option<(Vec<PlacedEngine>, Vec<Object>)>, Limit> {
        let Listing { objects, changing } = self.listing;
        let (mut engines, mut is_ash) = (Vec::new(), vec![true; objects.len()]);
        let (mut left, mut gain) = (changing.clone(), 0);
        loop {
            self.cx.yield_now().await;
            let Some(seed) = left.cells().next() else { break };
            let near = |cell| live_in(changing, Rect::new(cell, cell).grown(gap), self.rule.grid());
            let spots = flood([seed], usize::MAX, near).into_iter();
            let spots = Vec::from_iter(spots.map(|cell| StateCell::on(changing, cell)));
            let active = StateCell::pattern(spots.iter().copied())?;
            left = left.difference(&active);
            let (Some(motion), Some(area)) = (self.motion_of(&spots), active.bounds()) else {
                return Ok(None);
            };

            let (mut cells, mut companions) = (active.clone(), Vec::new());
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
                    companions.push(index);
                }
            }
            let Some(mut later) = self.alone(&cells, effort).await? else { return Ok(None) };
            let moved = cells.translated(motion.dx, motion.dy)?;
            if !moved.difference(&later).is_empty() || !later.difference(self.laps[1]).is_empty() {
                return Ok(None);
            }
            // An object that keeps pace with the engine is part of it, unless it makes no difference.
            for index in companions {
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
            let Some(identity) = self.identify(&cells, effort, memory).await? else {
                return Ok(None);
            };
            engines.push(PlacedEngine { identity, active, cells, motion });
        }
        let is_whole = self.laps[0].population() + gain == self.laps[1].population();
        let ash = objects.iter().zip(is_ash).filter(|&(_, is_ash)| is_ash);
        Ok(is_whole.then(|| (engines, ash.map(|(object, _)| object.clone()).collect())))
    }

    /// The shortest shift with which these cells are back.
    fn motion_of(&self, spots: &[StateCell]) -> Option<Motion> {
        let (first, period) = (spots.first()?.cell, self.period);
        let reach = Rect::new(first, first).grown(period * u64::from(self.rule.range()));
        live_in(self.laps[1], reach, self.rule.grid())
            .map(|cell| Motion { period, dx: cell.x - first.x, dy: cell.y - first.y })
            .filter(|&it| is_in_step(self.rule, period, (it.dx, it.dy)) && self.is_back(spots, it))
            .min_by_key(|it| it.dx.abs() + it.dy.abs())
    }

    fn is_back(&self, spots: &[StateCell], Motion { dx, dy, .. }: Motion) -> bool {
        (1..).zip(&self.laps[1..]).all(|(lap, board)| {
            let moved = |cell: Cell| Cell::new(cell.x + lap * dx, cell.y + lap * dy);
            spots.iter().all(|spot| StateCell { cell: moved(spot.cell), ..*spot }.is_on(board))
        })
    }

    /// What some cells are after one period, with nothing else on the board.
    async fn alone(&self, cells: &Pattern, effort: &mut Effort) -> Result<Option<Pattern>, Limit> {
        let mut simulation = small_simulation(cells, self.rule)?;
        effort.change_simulation();
        let has_arrived = effort.advance(&mut simulation, self.period.into(), self.cx).await?;
        Ok(has_arrived.then(|| simulation.pattern()))
    }

    async fn identify(
        &self,
        cells: &Pattern,
        effort: &mut Effort,
        memory: Memory,
    ) -> Result<Option<Identity>, Limit> {
        let (simulation, mut populations) =
            (&mut small_simulation(cells, self.rule)?, Populations::default());
        effort.change_simulation();
        // A trend must hold for a quarter of the run, so here for a whole period.
        populations.watch(4 * self.period as usize, simulation, effort, self.cx).await?;
        let Some(apgcode) = populations.apgcode() else { return Ok(None) };
        let engine = find_engine(simulation, &populations, effort, memory, self.cx).await?;
        Ok(engine.map(|it| Identity::growing(it.growth, cells.population()).with_apgcode(apgcode)))
    }
}

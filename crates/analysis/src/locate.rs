//! The object that a cell belongs to, found without looking at the rest of the board.
//!
//! The cells nearby are cut out and run as [`Families`]. Now and then each family is tried on its
//! own: if it repeats, it is run back to the start, to see whether it was there all along and
//! holds the cell. If the cut-out was too small for that, a wider one is tried.

use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::{Cell, Grid, Pattern, Rect, Rule};

use super::cells::{bounds, live_in, unwrapped};
use super::effort::Effort;
use super::flood::cluster;
use super::lineage::Families;
use super::object::Object;
use super::state_cell::StateCell;
use super::stepper::Stepper;

/// The cells that `locate` may step for each cut-out: enough for a twin bees shuttle.
const QUICK_EFFORT: u64 = 20_000;
const QUICK_REACH: u64 = 24;
/// Families are first tried after this many generations, when the parts of a pulsar have met.
const FIRST_TRIAL: u64 = 4;

/// The cells whose object is wanted, and the limits of the search.
pub(super) struct ObjectSearch<'a> {
    /// Live cells that the object must hold.
    pub seeds: &'a [Cell],
    /// Families that repeat by themselves are run at least this long, in case they meet.
    pub min_generations: u64,
    /// The cells that may be stepped for each cut-out.
    pub effort: u64,
    /// The widest margin to cut out.
    pub reach: u64,
}

/// The cells of the still life, oscillator or spaceship that the live cell `cell` is part of.
///
/// It looks only nearby and briefly, so it takes the same time on any size of board, and misses
/// objects that are large or slow.
pub fn object_at(board: &Pattern, rule: &Rule, cell: Cell) -> Option<Pattern> {
    let object = finish(async |cx| locate(board, rule, cell, cx).await)?;
    Some(object.pattern_at(0))
}

/// The object whose cells [`object_at`] gives, as work for a job.
pub async fn locate(board: &Pattern, rule: &Rule, cell: Cell, cx: &JobContext) -> Option<Object> {
    rule.check_has_objects().ok()?;
    let (board, rule) = &rule.for_analysis(board);
    if !board.contains(cell) || !rule.grid().area().contains(cell) {
        return None;
    }
    let mut stepper = Stepper::new(rule, Effort::UNLIMITED, cx);
    let effort = QUICK_EFFORT * stepper.relative_cost();
    let search = ObjectSearch { seeds: &[cell], min_generations: 0, effort, reach: QUICK_REACH };
    search.run(board, &mut stepper).await
}

impl ObjectSearch<'_> {
    pub async fn run(&self, board: &Pattern, stepper: &mut Stepper<'_>) -> Option<Object> {
        let grid = stepper.rule.grid();
        let range = u64::from(stepper.rule.range());
        // A larger cut-out could not be run to its first trial.
        let limit = (self.effort / (4 * FIRST_TRIAL)) as usize;
        let mut cells = cluster(board, self.seeds, limit, stepper).await;
        let core = bounds(unwrapped(cells.iter().copied().map(StateCell::alive), grid))?;
        let (mut margin, mut tried) = (3 * range, 0);
        loop {
            if cells.len() > tried
                && let Some(object) = self.run_cut_out(board, &cells, stepper).await
            {
                return Some(object);
            }
            (margin, tried) = (2 * margin, cells.len());
            let is_all = tried as u128 == board.population();
            if margin > self.reach * range || tried > limit || is_all || stepper.effort.is_spent() {
                return None;
            }
            cells.extend(live_in(board, core.grown(margin), grid).take(2 * limit));
            cells = cluster(board, &cells, limit, stepper).await;
        }
    }

    /// Searches among these cells of the board alone.
    pub async fn run_cut_out(
        &self,
        board: &Pattern,
        cells: &[Cell],
        stepper: &mut Stepper<'_>,
    ) -> Option<Object> {
        let deadline = stepper.effort.deadline(self.effort);
        let grid = stepper.rule.grid();
        let cells = &Vec::from_iter(cells.iter().map(|&cell| StateCell::on(board, cell)));
        let room = 3 * span(cells, grid) + 64 * u128::from(stepper.rule.range());
        let mut families = Families::of_islands(cells, stepper.rule);
        let mut time = 0u64;
        while stepper.effort.spent < deadline {
            families.step(stepper).await;
            time += 1;
            if time < FIRST_TRIAL || !time.is_power_of_two() {
                continue;
            }
            let mut all_repeat = true;
            for group in families.groups() {
                // It is a gun or an explosion, so running it longer will not help.
                if span(&group, grid) > room {
                    return None;
                }
                let found = Object::find(group, time, time, deadline, stepper).await;
                all_repeat &= found.is_some();
                let at_start = found.and_then(|object| object.rewound_to(-i128::from(time)));
                if at_start.as_ref().is_some_and(|object| self.is_met_by(object, board)) {
                    return at_start;
                }
            }
            if all_repeat && time > self.min_generations {
                break;
            }
        }
        None
    }

    fn is_met_by(&self, object: &Object, board: &Pattern) -> bool {
        let holds = |seed| object.cells().binary_search_by_key(seed, |it| it.cell).is_ok();
        self.seeds.iter().all(holds) && object.cells().iter().all(|it| it.is_on(board))
    }
}

/// The longer side of the rectangle around the cells.
fn span(cells: &[StateCell], grid: Grid) -> u128 {
    let longer = |area: Rect| area.width().max(area.height()).into();
    bounds(unwrapped(cells.iter().copied(), grid)).map_or(0, longer)
}

//! Emitters: guns, rakes and puffers, which grow by the same objects in every period.
//!
//! The population shows that a pattern grows steadily, and suggests a period. On a late board, the
//! cells that are in no object are the emitter's. Its true period is the first after which they are
//! back, with all that travels with them, and what it makes is the difference in the objects listed.

use vivarium_engine::{Cell, Limit, Pattern, Rect, Rule};

use super::cells::{is_in_step, live_in, shifted};
use super::census::{Tally, tally};
use super::effort::{Effort, NANOSECONDS_PER_CELL};
use super::identity::{Growth, Identity};
use super::listing::{Listing, QUICK_EFFORT, list};
use super::motion::Motion;
use super::run::Run;
use super::state_cell::StateCell;
use super::stepper::Stepper;

/// An emitter whose products are large or slow needs the second.
const LISTING_EFFORTS: [u64; 2] = [QUICK_EFFORT, 64 * QUICK_EFFORT];
/// An emitter that mirrors itself has a longer period than its population, by up to this factor.
pub(super) const MAX_FACTOR: u64 = 6;
/// The cells this near to an emitter must come back with it.
const SURROUNDINGS: u64 = 16;
/// In some phases, a gun is only still lifes and gliders in flight. So several are tried.
const PHASES_TRIED: u64 = 4;

/// A gun, rake or puffer as it stands on a run's board.
pub(super) struct Emitter {
    pub growth: Growth,
    pub area: Rect,
}

/// The emitter of a run whose populations have been watched up to now. It runs the simulation on.
pub(super) async fn find_emitter(run: &mut Run<'_>) -> Result<Option<Emitter>, Limit> {
    let Some((lag, 1..)) = run.populations.trend() else { return Ok(None) };
    if run.simulation.rule().grid().is_bounded() {
        return Ok(None);
    }
    let mut wait = run.populations.until_busiest(lag) as u64;
    for effort in LISTING_EFFORTS {
        for _ in 0..PHASES_TRIED {
            let Some(board) = run.board_after(wait).await? else { break };
            let Some(before) = list_board(run, &board, effort).await else { break };
            if before.changing.is_empty() {
                wait = lag as u64 / PHASES_TRIED + 1;
                continue;
            }
            let back = run_until_back(run, &board, &before, lag as u64).await?;
            let Some((motion, area, later)) = back else { break };
            let Some(after) = list_board(run, &later, effort).await else { break };
            if after.changing != before.changing.translated(motion.dx, motion.dy)? {
                break;
            }
            let before = tally(&before.objects, 0, &run.rule_now(), run.cx).await;
            let after = tally(&after.objects, 0, &run.rule_now(), run.cx).await;
            let Some(makes) = gained(&before, &after) else { break };
            let signature = signature(motion, &makes, &run.populations.own_gains(lag));
            return Ok(Some(Emitter { growth: Growth { motion, makes, signature }, area }));
        }
        wait = 0;
    }
    Ok(None)
}

/// Lists the run's current board with `effort` for each object, if the run can afford it.
pub(super) async fn list_board(run: &mut Run<'_>, board: &Pattern, effort: u64) -> Option<Listing> {
    let (rule, cells) = (run.rule_now(), run.effort.left() / NANOSECONDS_PER_CELL);
    // Looking at a cell takes at least this many steps.
    if board.population() * 3 > cells.into() {
        return None;
    }
    let mut stepper = Stepper::new(&rule, Effort::cells(cells), run.cx);
    let listing = list(board, effort, run.memory, &mut stepper).await.ok();
    run.effort.spend(stepper.effort.spent);
    listing.filter(|_| !stepper.effort.is_spent())
}

/// Runs until the emitter is back, and gives its motion, its area then, and that board.
async fn run_until_back(
    run: &mut Run<'_>,
    board: &Pattern,
    listing: &Listing,
    lag: u64,
) -> Result<Option<(Motion, Rect, Pattern)>, Limit> {
    let rule = run.simulation.rule().clone();
    let cells = Vec::from_iter(StateCell::all(&listing.changing));
    let (Some(first), Some(active)) = (cells.first(), listing.changing.bounds()) else {
        return Ok(None);
    };
    let is_likely = |period: &u64| (1..=MAX_FACTOR).any(|it| (it * lag).is_multiple_of(*period));
    let mut elapsed = 0;
    for period in (1..=MAX_FACTOR * lag).filter(is_likely) {
        let Some(later) = run.board_after(period - elapsed).await? else { break };
        elapsed = period;
        for motion @ Motion { dx, dy, .. } in motions_from(first.cell, &later, period, &rule) {
            run.effort.spend(NANOSECONDS_PER_CELL / 2);
            let is_back = |cell: &StateCell| cell.moved(dx, dy).is_on(&later);
            if !is_in_step(&rule, period, (dx, dy)) || !cells.iter().all(is_back) {
                continue;
            }
            let parts =
                listing.objects.iter().filter(|it| it.motion().velocity() == motion.velocity());
            let area = parts.filter_map(|it| it.bounds_at(0)).fold(active, Rect::union);
            let then = board.cropped(area.grown(SURROUNDINGS)).translated(dx, dy)?;
            let area = shifted(area, dx, dy);
            if later.cropped(area.grown(SURROUNDINGS)) == then {
                return Ok(Some((motion, area, later.clone())));
            }
        }
        run.cx.yield_now().await;
    }
    Ok(None)
}

/// Each motion that takes `from` to a live cell of `later`, no faster than light.
pub(super) fn motions_from(
    from: Cell,
    later: &Pattern,
    period: u64,
    rule: &Rule,
) -> impl Iterator<Item = Motion> {
    let reach = Rect::new(from, from).grown(period * u64::from(rule.range()));
    let motion = move |to: Cell| Motion { period, dx: to.x - from.x, dy: to.y - from.y };
    live_in(later, reach, rule.grid()).map(motion)
}

/// The objects that were added, if some were and none was lost.
pub(super) fn gained(before: &[Tally], after: &[Tally]) -> Option<Vec<(Identity, u64)>> {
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

pub(super) fn signature(motion: Motion, makes: &[(Identity, u64)], gains: &[i64]) -> String {
    let Motion { period, dx, dy } = motion;
    let (far, near) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
    let makes = makes.iter().map(|(it, count)| format!(" {count} {}", it.apgcode().unwrap_or("")));
    let gains = gains.iter().map(|gain| format!(" {gain}"));
    format!("{period} {far} {near}{}", String::from_iter(makes.chain(gains)))
}

//! The places from which a spaceship can set out at a target.
//!
//! Let the target stand in its first phase. After a common period both are in the same phases
//! again, and the ship has moved by some `gain` relative to the target. Two starts that differ by
//! that are one collision, so the starts to try fill a strip as thick as the gain. The ship's own
//! phase adds only what waiting for whole periods of the target cannot reach: as many phases as the
//! greatest common divisor of the two periods.

use serde::{Deserialize, Serialize};
use vivarium_engine::{Cell, Grid, JobContext, Limit, Pattern, Rect, Rule, Simulation};

use super::error::ExploreError;
use crate::cells::{is_in_step, live_in, shifted};
use crate::cycle::Cycle;
use crate::motion::{common_period, gcd};

/// The most collisions that one search tries.
pub(super) const MOST_SHOTS: u64 = 20_000;

/// A spaceship on its way to hit a target.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shot {
    /// Its cells, beside the target's first phase.
    pub ship: Pattern,
    /// See [`compass_point`].
    pub direction: usize,
    /// Lanes are the closest lines that the ship can fly along. Lane 0 leads to the middle of the
    /// target, and the numbers rise towards the ship's right.
    pub lane: i64,
    /// Numbers the timings on one lane, from 0.
    pub phase: u64,
    /// The last generation in which neither has affected the other.
    pub contact: u64,
}

/// Where `ship` flies, from 0 for north and 1 for anywhere between north and east, to 7.
pub fn compass_point(ship: &Cycle) -> usize {
    let signs = (ship.motion.dx.signum(), ship.motion.dy.signum());
    let points = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    points.iter().position(|&point| point == signs).unwrap_or_default()
}

/// A start that may hit.
pub(super) struct Start {
    ship_phase: i64,
    offset: (i64, i64),
    lane: i64,
    phase: u64,
    /// By then the ship is past the target.
    duration: u64,
}

/// Lists the starts, unless they are more than `most`.
pub(super) fn list(
    target: &Cycle,
    ship: &Cycle,
    rule: &Rule,
    most: u64,
) -> Result<Vec<Start>, ExploreError> {
    let period = common_period([target.motion.period, ship.motion.period]);
    let way =
        |it: &Cycle| [it.motion.dx, it.motion.dy].map(|d| d * (period / it.motion.period) as i64);
    let gain = [0, 1].map(|axis| way(ship)[axis] - way(target)[axis]);
    let (Some(to), Some(from), true) = (trace(target), trace(ship), gain != [0, 0]) else {
        return Ok(Vec::new());
    };
    // The strip lies across the axis along which the ship gains most.
    let (along, across) = if gain[0].abs() >= gain[1].abs() { (0, 1) } else { (1, 0) };
    let (thickness, sign) = (gain[along].abs(), gain[along].signum());
    let sides = |area: Rect| [area.width(), area.height()];
    let reach =
        [0, 1].map(|axis| (sides(to)[axis] / 2 + sides(from)[axis] / 2).min(1 << 30) as i64);
    let reach = reach.map(|it| it + 2 * i64::from(rule.range()) + 2);
    let (depth, width) = (reach[along] + thickness, reach[across] + reach[along]);
    let phases = gcd(target.motion.period, ship.motion.period) as i64;
    if (2 * width + 1).saturating_mul(thickness * phases) as u64 > most {
        return Err(ExploreError::TooMany { most: MOST_SHOTS });
    }

    let (Cell { x, y }, middle) = (to.centre(), from.centre());
    let unit = gcd(gain[0].unsigned_abs(), gain[1].unsigned_abs()) as i64;
    let duration = (2 * depth / thickness + 2) as u64 * period;
    let mut starts = Vec::new();
    for back in (reach[along] + 1..=depth).rev() {
        for aside in -width..=width {
            let mut start = [0; 2];
            start[along] = -sign * back;
            start[across] = aside - back * gain[across] / thickness;
            let offset = (x + start[0] - middle.x, y + start[1] - middle.y);
            let lane = (start[1] * gain[0] - start[0] * gain[1]) / unit;
            let in_step = (0..phases).filter(|&phase| is_in_step(rule, phase as u64, offset));
            let start = |ship_phase| Start { ship_phase, offset, lane, phase: 0, duration };
            starts.extend(in_step.map(start));
        }
    }
    starts.sort_by_key(|start| start.lane);
    for lane in starts.chunk_by_mut(|a, b| a.lane == b.lane) {
        lane.iter_mut().zip(0..).for_each(|(start, phase)| start.phase = phase);
    }
    Ok(starts)
}

/// The box round all of a cycle's first period.
fn trace(cycle: &Cycle) -> Option<Rect> {
    cycle.phases().iter().filter_map(Pattern::bounds).reduce(Rect::union)
}

impl Start {
    /// The shot and the board at its contact, unless it misses. It replaces the simulation's board.
    pub async fn fire(
        &self,
        target: &Cycle,
        ship: &Cycle,
        simulation: &mut Simulation,
        cx: &JobContext,
    ) -> Result<Option<(Shot, Pattern)>, Limit> {
        let ship_at =
            |time| ship.at(self.ship_phase + time)?.translated(self.offset.0, self.offset.1);
        let apart = |time| Ok::<_, Limit>(target.at(time)?.union(&ship_at(time)?));
        let rule = simulation.rule().clone();
        let (mut contact, mut leap, mut looks) = (0, 0, 0u64);
        while contact < self.duration {
            let time = contact as i64;
            looks += 1;
            if looks.is_multiple_of(64) {
                cx.yield_now().await;
            }
            // The leaps lengthen through empty space, and shorten towards any cell.
            if !self.is_near(target, ship, time, leap, rule.range())? {
                (contact, leap) = (contact + leap + 1, 2 * leap + 1);
                continue;
            } else if leap > 0 {
                leap /= 4;
                continue;
            }
            let before = apart(time)?;
            simulation.restore(&before, &rule, contact.into())?;
            cx.advance(simulation, 1).await?;
            if simulation.pattern() != apart(time + 1)? {
                let (direction, lane, phase) = (compass_point(ship), self.lane, self.phase);
                return Ok(Some((
                    Shot { ship: ship_at(0)?, direction, lane, phase, contact },
                    before,
                )));
            }
            contact += 1;
        }
        Ok(None)
    }

    /// Whether the target has a cell that may share a neighbour with one of the ship's, at `time` or
    /// in the next `leap` generations. In each, the two can come nearer by twice the range.
    fn is_near(
        &self,
        target: &Cycle,
        ship: &Cycle,
        time: i64,
        leap: u64,
        range: u16,
    ) -> Result<bool, Limit> {
        let (ship, (dx, dy)) = ship.phase_and_way(self.ship_phase + time)?;
        let (target, (back_x, back_y)) = target.phase_and_way(time)?;
        let (dx, dy) = (self.offset.0 + dx - back_x, self.offset.1 + dy - back_y);
        let around =
            ship.bounds().map(|it| shifted(it, dx, dy).grown(2 * u64::from(range) * (leap + 1)));
        Ok(around.is_some_and(|area| live_in(target, area, Grid::ENDLESS).next().is_some()))
    }
}

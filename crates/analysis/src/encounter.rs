//! Whether objects will ever meet.
//!
//! Objects with the same velocity keep their distance, so running neighbours together for one
//! common period decides the question. Objects with different velocities are boxes on straight
//! lines, which either cross or never do. A near miss counts as a meeting here. That only delays
//! the answer: a later check finds no meeting, and the census then searches back past the miss.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use vivarium_engine::{Cell, Limit, Memory, Options, Simulation};

use super::cells::cells_in_range;
use super::effort::{Effort, NANOSECONDS_PER_CELL};
use super::lineage::{DisjointSets, Families};
use super::motion::{Motion, common_period, gcd};
use super::moving_box::{Lanes, MovingBox};
use super::object::{Object, predicts};
use super::partition::Partition;
use super::run::Run;
use super::stepper::Stepper;

/// Neighbours are always run together for this long, however many they are.
const SHORT_PERIOD: u64 = 120;
/// How often a torus is compared with what its objects predict, during one lap.
const CHECKS_PER_LAP: u64 = 13;

pub(super) enum Forecast {
    /// No object will ever affect another.
    Clear,
    /// One of them hits something, or it would take too long to be sure.
    Uncertain,
    Meetings(Vec<Meeting>),
}

pub(super) struct Meeting {
    /// A cell of each object.
    pub cells: [Cell; 2],
    /// The time by which they have met.
    pub by: u64,
}

pub(super) async fn forecast(
    partition: &Partition<'_>,
    options: &Options,
    stepper: &mut Stepper<'_>,
) -> Result<Forecast, Limit> {
    let grid = stepper.rule.grid();
    let mut by_velocity = FxHashMap::<Motion, Vec<&Object>>::default();
    for object in partition.objects() {
        by_velocity.entry(object.motion().velocity()).or_default().push(object);
    }
    let velocity_groups: Vec<_> = by_velocity.into_values().collect();

    let mut meetings = Vec::new();
    for velocity_group in &velocity_groups {
        let Motion { dx, dy, .. } = velocity_group[0].motion();
        if !grid.is_torus() && ((dx != 0 && grid.width() > 0) || (dy != 0 && grid.height() > 0)) {
            return Ok(Forecast::Uncertain);
        }
        let groups = match (dx, dy) {
            (0, 0) => neighbours(velocity_group, stepper).await,
            _ => vec![velocity_group.clone()],
        };
        for group in groups.iter().filter(|group| group.len() > 1) {
            match run_together(group, partition.effort, stepper).await {
                Forecast::Clear => {}
                Forecast::Uncertain => return Ok(Forecast::Uncertain),
                Forecast::Meetings(found) => meetings.extend(found),
            }
        }
    }
    if !meetings.is_empty() {
        return Ok(Forecast::Meetings(meetings));
    }
    let Some(meeting) = first_crossing(&velocity_groups, stepper).await else {
        return Ok(if stepper.effort.is_spent() { Forecast::Uncertain } else { Forecast::Clear });
    };
    if meeting.by < u64::MAX {
        return Ok(Forecast::Meetings(vec![meeting]));
    }
    let clear = laps_without_collision(partition, options, stepper).await?;
    Ok(if clear { Forecast::Clear } else { Forecast::Uncertain })
}

/// The meetings that come at once, between objects that lie side by side.
pub(super) async fn meetings_of_neighbours(
    partition: &Partition<'_>,
    stepper: &mut Stepper<'_>,
) -> Vec<Meeting> {
    let mut meetings = Vec::new();
    for group in &neighbours(&partition.objects(), stepper).await {
        if let Forecast::Meetings(found) = run_together(group, partition.effort, stepper).await {
            meetings.extend(found);
        }
    }
    meetings
}

/// The groups of two or more objects that share a neighbour in their first period.
async fn neighbours<'a>(objects: &[&'a Object], stepper: &mut Stepper<'_>) -> Vec<Vec<&'a Object>> {
    let mut sets = DisjointSets::new(objects.len());
    // One small table for each square of the board, as growing a single one would stall.
    let mut claims = FxHashMap::<(i64, i64), FxHashMap<(u8, u8), u32>>::default();
    for (object, index) in objects.iter().zip(0..) {
        for Cell { x, y } in object.trace().flat_map(|it| cells_in_range(it.cell, stepper.rule)) {
            let square = claims.entry((x >> 8, y >> 8)).or_default();
            sets.join(index, *square.entry((x as u8, y as u8)).or_insert(index));
        }
        stepper.spend(object.trace().count() * usize::from(stepper.rule.range()).pow(2)).await;
    }
    let mut groups = vec![Vec::new(); objects.len()];
    for (&object, index) in objects.iter().zip(0..) {
        groups[sets.find(index) as usize].push(object);
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// Runs objects until they are all back in their first phase.
async fn run_together(group: &[&Object], effort: u64, stepper: &mut Stepper<'_>) -> Forecast {
    let deadline = stepper.effort.spent.saturating_add(16 * effort * NANOSECONDS_PER_CELL);
    let members = group.iter().zip(0..);
    let members =
        members.flat_map(|(object, label)| object.cells().iter().map(move |&cell| (cell, label)));
    let mut families = Families::new(members.collect(), group.len());
    for by in 0..common_period(group.iter().map(|object| object.motion().period)) {
        if by > SHORT_PERIOD && stepper.effort.spent > deadline || stepper.effort.is_spent() {
            return Forecast::Uncertain;
        }
        if let Some(labels) = families.step(stepper).await {
            let cells = labels.map(|label| group[label as usize].cells()[0].cell);
            return Forecast::Meetings(vec![Meeting { cells, by }]);
        }
    }
    Forecast::Clear
}

/// For some spaceship, the first object of another velocity whose path it crosses. It finds
/// none once the effort is spent.
async fn first_crossing(
    velocity_groups: &[Vec<&Object>],
    stepper: &mut Stepper<'_>,
) -> Option<Meeting> {
    let grid = stepper.rule.grid();
    let mut boxes = Vec::new();
    for velocity_group in velocity_groups {
        let mut each = Vec::new();
        for object in velocity_group {
            each.extend(
                MovingBox::of(object, stepper.rule.range()).zip(Some(object.cells()[0].cell)),
            );
            stepper.spend(1).await;
        }
        let all = each
            .iter()
            .map(|it| it.0)
            .reduce(|a, b| MovingBox { area: a.area.union(b.area), ..a })?;
        boxes.push((all, each));
    }
    for (own_group, ships) in boxes.iter().filter(|(all, _)| all.velocity.moves()) {
        let lanes = vec![OnceLock::new(); boxes.len()];
        for (ship, own) in ships {
            if stepper.effort.is_spent() {
                return None;
            }
            let (mut first, mut compared) = (None, 0);
            for ((all, each), lanes) in boxes.iter().zip(&lanes) {
                if ship.crosses(all, grid).is_none() {
                    continue;
                }
                let lanes = lanes.get_or_init(|| {
                    compared += each.len();
                    Lanes::new(own_group, all, each.iter().map(|it| &it.0), grid)
                });
                for (other, cell) in lanes.in_line_with(ship).map(|index| &each[index]) {
                    let crossing = ship.crosses(other, grid).map(|by| (by, *cell));
                    (first, compared) = (first.into_iter().chain(crossing).min(), compared + 1);
                }
            }
            stepper.spend(compared / 8).await;
            if let Some((by, cell)) = first {
                return Some(Meeting { cells: [*own, cell], by });
            }
        }
    }
    None
}

/// Whether every spaceship gets round the torus and back to its start with nothing disturbed.
async fn laps_without_collision(
    partition: &Partition<'_>,
    options: &Options,
    stepper: &mut Stepper<'_>,
) -> Result<bool, Limit> {
    let (objects, grid) = (partition.objects(), stepper.rule.grid());
    let lap = common_period(objects.iter().map(|object| {
        let Motion { period, dx, dy } = object.motion();
        let periods = |step: i64, side: u32| match u64::from(side) {
            0 => 1,
            side => side / gcd(side, step.unsigned_abs()),
        };
        period
            .saturating_mul(common_period([periods(dx, grid.width()), periods(dy, grid.height())]))
    }));
    if !grid.is_torus() || lap > 4 * partition.effort {
        return Ok(false);
    }
    let simulation = Simulation::with_options(partition.board, stepper.rule, options.clone())?;
    let effort = Effort::milliseconds(stepper.effort.left() / 1_000_000);
    let mut run = Run::new(simulation, effort, Memory::UNLIMITED, stepper.cx);
    for check in 1..=CHECKS_PER_LAP {
        let (time, before) = (u128::from(lap * check / CHECKS_PER_LAP), run.effort.left());
        let has_arrived = run.advance(time - run.simulation.generation()).await?;
        stepper.effort.spend_as_cells(before - run.effort.left());
        if !has_arrived
            || !predicts(&objects, time as i128, &run.simulation.pattern(), run.cx).await
        {
            return Ok(false);
        }
    }
    Ok(true)
}

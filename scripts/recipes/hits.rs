//! One more glider, on every lane and in every phase that leads to what others have made.

use vivarium_library::Glider;

use crate::attempt::{Attempt, GENERATIONS, PER_PERIOD};
use crate::verified::Verified;

/// A glider can touch a cell that is so many lanes from its own.
const REACH: i32 = 6;
/// It starts this far before every cell that is within twice that.
const GAP: i32 = 12;
/// Two gliders that meet head on have so many timings.
const MOST_PHASES: u64 = 8;

pub fn attempts(target: &Verified) -> Vec<Attempt> {
    let cells = Vec::from_iter(target.made.cells().map(|cell| [cell.x as i32, cell.y as i32]));
    let time = target.generations as i32;
    let phases = if target.has_spaceship { MOST_PHASES } else { target.period.min(MOST_PHASES) };
    let generations = GENERATIONS + target.period * PER_PERIOD;
    let mut attempts = Vec::new();
    for direction in 0..4 {
        let [dx, dy] = Glider { direction, lane: 0, delay: 0 }.step();
        let lane_of = |[x, y]: &[i32; 2]| dx * x - dy * y;
        let mut lanes =
            Vec::from_iter(cells.iter().map(lane_of).flat_map(|it| it - REACH..=it + REACH));
        lanes.sort_unstable();
        lanes.dedup();
        for lane in lanes {
            let near = cells.iter().filter(|cell| (lane_of(cell) - lane).abs() <= 2 * REACH);
            let row =
                near.map(|[x, y]| (dx * x - lane).min(dy * y)).min().unwrap_or_default() - GAP;
            attempts.extend((0..phases as i32).map(|phase| {
                let glider = Glider { direction, lane, delay: time - 4 * row + phase };
                let gliders = [&target.gliders[..], &[glider]].concat();
                let cells = [&cells[..], &glider.cells(time)].concat();
                Attempt { gliders, cells, time, generations }
            }));
        }
    }
    attempts
}

//! A loop of four reflectors with gliders in it, for any period.

use std::sync::Arc;

use vivarium_engine::parts::{Design, Parts, Signal, SignalKind};
use vivarium_engine::{Pattern, Transform};

use super::board::{after, cells_of};
use super::error::CircuitError;
use super::medium::Medium;
use super::snap::reflect;

const LONGEST_PERIOD: u32 = 100_000;
/// The generations between two reflectors that keep them, and a new glider, clear of each other.
const SHORTEST_LEG: i64 = 48;

/// Four of a stable `reflector` that turns by a right angle, and their cells with gliders that give
/// the loop exactly this `period`.
pub fn ring(reflector: &Arc<Design>, period: u32) -> Result<(Parts, Pattern), CircuitError> {
    let refusal = CircuitError::Period { least: reflector.repeat, most: LONGEST_PERIOD };
    let build = || {
        let period = i64::from(period);
        let (_, _, least) = lay_out(reflector, [SHORTEST_LEG; 2])?;
        // Moving one half of the loop by a cell adds 8 generations.
        let count =
            (1..).take(64).find(|it| it * period >= least && (it * period - least) % 8 == 0)?;
        let cells = (count * period - least) / 8;
        let legs = [cells / 2, cells - cells / 2].map(|it| SHORTEST_LEG + 4 * it);
        let (parts, start, _) = lay_out(reflector, legs)?;
        let glider = start.later(SHORTEST_LEG / 2).cells();
        let mut board = cells_of(&parts, Medium::Life).union(&glider);
        for _ in 1..count {
            board = after(&board, Medium::Life, period).union(&glider);
        }
        Some((parts, board))
    };
    (reflector.repeat..=LONGEST_PERIOD).contains(&period).then(build).flatten().ok_or(refusal)
}

/// The reflectors, a glider as it leaves the last of them, and the generations of a lap.
fn lay_out(reflector: &Arc<Design>, legs: [i64; 2]) -> Option<(Parts, Signal, i64)> {
    let reflect = |(glider, time): (Signal, i64)| {
        let mut turns = Transform::ALL.into_iter().filter(|it| !it.mirrors());
        turns.find_map(|turn| reflect(reflector, turn, (glider, time)))
    };
    let (_, first) =
        reflect((Signal { kind: SignalKind::Glider, at: (0, 2), heading: (1, 1) }, 0))?;
    let (mut parts, mut last) = (Parts::default(), first);
    for leg in legs.repeat(2) {
        let (part, next) = reflect((last.0.later(leg), last.1 + leg))?;
        parts.push(part);
        last = next;
    }
    (last.0 == first.0).then_some((parts, first.0, last.1 - first.1))
}

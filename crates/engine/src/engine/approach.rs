//! When two moving rectangles come near each other. It tells whether a spaceship has escaped.

/// The first and the last cell of a rectangle.
pub type Corners = [[i64; 2]; 2];

/// For how many steps `ours` stays more than `clearance` from `other`, or `None` if it always does.
/// In each step it moves by `velocity` relative to `other`, which grows by `growth` on each side.
pub fn steps_clear(
    [ours, other]: [Corners; 2],
    velocity: [i64; 2],
    growth: i64,
    clearance: i64,
) -> Option<u64> {
    // They are near once no side has a gap left. Each gap closes at its own rate.
    let sides = [0, 1, 2, 3].map(|side| match (side / 2, side % 2) {
        (axis, 0) => (ours[0][axis] - other[1][axis] - clearance, growth - velocity[axis]),
        (axis, _) => (other[0][axis] - ours[1][axis] - clearance, growth + velocity[axis]),
    });
    if sides.iter().any(|&(gap, rate)| gap > 0 && rate <= 0) {
        return None;
    }
    let closing = sides.into_iter().filter(|&(gap, _)| gap > 0);
    let opens_sooner = |(gap, rate): (i64, i64)| {
        let wide = |a, b| i128::from(a) * i128::from(b);
        sides.iter().any(|&(other, opening)| opening < 0 && wide(gap, opening) < wide(other, rate))
    };
    let steps = closing.clone().map(|(gap, rate)| (gap / rate) as u64).max().unwrap_or(0);
    (!closing.clone().any(opens_sooner)).then_some(steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_are_clear_for_as_long_as_moving_them_shows() {
        let mut random = fastrand::Rng::with_seed(1970);
        for _ in 0..5000 {
            let [ours, other] = [(); 2].map(|()| {
                let first = [(); 2].map(|()| random.i64(-40..40));
                [first, first.map(|it| it + random.i64(0..9))]
            });
            let velocity = [(); 2].map(|()| random.i64(-2..=2));
            // At these speeds, a gap opens or closes only at a multiple of half a step.
            let is_near = |halves: &i64| {
                (0..2).all(|axis| {
                    let [first, last] = ours.map(|it| 2 * it[axis] + velocity[axis] * halves);
                    first <= 2 * (other[1][axis] + 3) && last >= 2 * (other[0][axis] - 3)
                })
            };
            let expected = (0..200).find(is_near).map(|halves| halves as u64 / 2);
            assert_eq!(steps_clear([ours, other], velocity, 0, 3), expected);
        }
    }
}

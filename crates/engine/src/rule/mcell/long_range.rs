//! The families that see further than the nearest neighbours.

use std::sync::Arc;

use super::fields::Fields;
use crate::rule::cyclic::Cyclic;
use crate::rule::one_dimensional::{OneDimensional, Outcomes};
use crate::rule::ranged::Ranged;
use crate::rule::{Binary, Family};

/// A rule such as `r2/t4/c5/nm`. After `/gh` (Greenberg and Hastings) only state 0 waits for its
/// neighbours, which is Larger than Life without survival.
pub fn cyclic(_: &str, text: &str) -> Option<Family> {
    let fields = Fields::split(text, '/', &["r", "t", "c", "n", "gh"])?;
    let range = fields.number("r", 1..=10, None)? as u16;
    let threshold = fields.number("t", 1..=440, None)? as u16;
    let states = fields.number("c", 2..=256, None)? as u16;
    let shape = Some(fields.text("n").unwrap_or("m")).filter(|it| ["m", "n"].contains(it))?;
    let cyclic = Cyclic { range, threshold, states, is_diamond: shape == "n" };
    if fields.text("gh").is_none() {
        return Some(Family::Cyclic(cyclic));
    }
    let most = cyclic.offsets().count().max(threshold.into());
    let ranged = Ranged::parse(&format!("R{range},C{states},S,B{threshold}-{most},N{shape}"))?;
    Some(Family::Ranged(Arc::new(ranged)))
}

/// A rule such as `r2,wbc82271c`.
pub fn binary_row(_: &str, text: &str) -> Option<Family> {
    let fields = Fields::split(text, ',', &["r", "w"])?;
    let range = fields.number("r", 1..=4, None)? as u16;
    let number = fields.text("w").filter(|it| !it.is_empty())?.trim_start_matches('0');
    let digits = number.chars().rev().map(|it| Some(it.to_digit(16)? as u8));
    let mut digits = digits.collect::<Option<Vec<_>>>()?;
    let length = Some(1 << (2 * range - 1)).filter(|&length| length >= digits.len())?;
    digits.resize(length, 0);
    Some(match digits[..] {
        [low, high] if low % 2 == 0 => Family::Binary(Binary::wolfram(high << 4 | low)),
        _ => Family::OneDimensional(OneDimensional {
            range,
            states: 2,
            outcomes: Outcomes::Number(digits),
        }),
    })
}

/// A rule such as `r2,c10,m1,s0,s1,b3`.
pub fn totalistic_row(_: &str, text: &str) -> Option<Family> {
    let fields = Fields::split(text, ',', &["r", "c", "m", "s", "b"])?;
    let bits = |key| Some(fields.numbers(key, 0..=21)?.iter().fold(0, |all, it| all | 1 << it));
    let counts_middle = fields.number("m", 0..=1, Some(0))? == 1;
    Some(Family::OneDimensional(OneDimensional {
        range: fields.number("r", 1..=10, None)? as u16,
        states: fields.states("c")?,
        outcomes: Outcomes::Counts { counts_middle, survivals: bits("s")?, births: bits("b")? },
    }))
}

//! Weighted Life and Weighted Generations, which add up weights over the 3 × 3 window.

use std::ops::RangeInclusive;

use super::compiling::{decaying, table};
use super::fields::Fields;
use crate::rule::binary::decayed;
use crate::rule::table::Kind;
use crate::rule::{Binary, CENTRE, Family, Neighbourhood, Symmetry};

const WEIGHTS: RangeInclusive<i32> = -256..=256;
const SUMS: RangeInclusive<i32> = 0..=i32::MAX;
/// The cells of a window, in reading order.
const PLACES: [&str; 9] = ["nw", "nn", "ne", "ww", "me", "ee", "sw", "ss", "se"];

/// A negative sum counts as 0, and nothing is born on 0.
pub fn life(family: &str, text: &str) -> Option<Family> {
    let fields = Fields::split(text, ',', &[&PLACES[..], &["hi", "rs", "rb"]].concat())?;
    let weight = |place| fields.number(place, WEIGHTS, Some((place != "me").into()));
    let weights = PLACES.into_iter().map(weight).collect::<Option<Vec<_>>>()?;
    let (survivals, births) = (fields.numbers("rs", SUMS)?, fields.numbers("rb", SUMS)?);
    let base = Binary::from_fn(Neighbourhood::Moore, |window| {
        let sum: i32 =
            (0..9).map(|place| weights[place] * i32::from(window >> (8 - place) & 1)).sum();
        match window & CENTRE {
            0 => sum > 0 && births.contains(&sum),
            _ => survivals.contains(&sum.max(0)),
        }
    });
    Some(decaying((family, text), base, fields.states("hi")?))
}

/// Each neighbour counts as the weight of its place times that of its state, even if it is dying.
pub fn generations(_: &str, text: &str) -> Option<Family> {
    let text = text.strip_prefix("weightedgen,").unwrap_or(text);
    let fields = Fields::split(text, ',', &["c", "sw", "pw", "rs", "rb"])?;
    let (states, of_states) = (fields.states("c")?, fields.numbers("sw", WEIGHTS)?);
    let [nw, n, ne, w, e, sw, s, se] = fields.numbers("pw", WEIGHTS)?.try_into().ok()?;
    let (survivals, births) = (fields.numbers("rs", SUMS)?, fields.numbers("rb", SUMS)?);
    let is_even = [nw, n, nw, n] == [ne, w, sw, e] && [nw, n] == [se, s];
    let symmetry = if is_even { Symmetry::All } else { Symmetry::None };
    let shape = (states, Neighbourhood::Moore);
    Some(table(("WeightedGen", text), shape, (symmetry, Kind::Fading), move |window| {
        let weighed = window.map(|state| of_states.get(usize::from(state)).copied().unwrap_or(0));
        let sum = weighed.iter().zip([nw, n, ne, w, 0, e, sw, s, se]).map(|(a, b)| a * b).sum();
        let sums = if window[4] == 0 { &births } else { &survivals };
        decayed(window[4], sums.contains(&sum), states)
    }))
}

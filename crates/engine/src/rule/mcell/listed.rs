//! The families that list an outcome for each count or arrangement of neighbours.

use super::compiling::{decaying, table};
use super::fields::Fields;
use crate::rule::table::{Kind, SIDES};
use crate::rule::{Binary, CENTRE, Family, Neighbourhood, Symmetry};

/// Three settings, and then for each state the next one for 0 to 9 live neighbours.
pub fn rules_table(family: &str, text: &str) -> Option<Family> {
    let numbers =
        text.split_terminator(',').map(|it| it.parse().ok()).collect::<Option<Vec<u8>>>()?;
    let (&[shape, counts_centre, counts_odd], rows) = numbers.split_first_chunk()?;
    let neighbourhood = if shape == 2 { Neighbourhood::VonNeumann } else { Neighbourhood::Moore };
    let (mut rows, highest) = (rows.to_vec(), *rows.iter().max()?);
    let highest = u8::try_from(rows.len().div_ceil(10)).ok()?.max(highest);
    rows.resize(10 * (usize::from(highest) + 1), 0);
    rows[0] = 0;
    let shape = (u16::from(highest) + 1, neighbourhood);
    Some(table((family, text), shape, (Symmetry::All, Kind::Plain), move |window| {
        let is_seen =
            |place| if place == 4 { counts_centre == 1 } else { neighbourhood.has(place) };
        let is_alive = |state| if counts_odd == 1 { state % 2 == 1 } else { state == 1 };
        let count = (0..9).filter(|&place| is_seen(place) && is_alive(window[place])).count();
        rows.get(10 * usize::from(window[4]) + count).copied().unwrap_or(0)
    }))
}

/// Whether each arrangement gives survival and birth, with neighbours as bits from the north, clockwise.
pub fn general_binary(family: &str, text: &str) -> Option<Family> {
    let fields = Fields::split(text, ',', &["c", "n", "s", "b"])?;
    let (neighbourhood, places): (_, &[usize]) = match fields.text("n")? {
        "m" => (Neighbourhood::Moore, &[1, 2, 5, 8, 7, 6, 3, 0]),
        "n" => (Neighbourhood::VonNeumann, &SIDES),
        _ => return None,
    };
    let [survivals, births] = ["s", "b"].map(|key| runs(fields.text(key).unwrap_or_default()));
    let (survivals, births) = (survivals?, births?);
    let base = Binary::from_fn(neighbourhood, |window| {
        let bits = places.iter().rev().map(|place| usize::from(window >> (8 - place) & 1));
        let list = if window & CENTRE == 0 { &births } else { &survivals };
        list.get(bits.fold(0, |index, bit| index << 1 | bit)) == Some(&true)
    });
    Some(decaying((family, text), base, fields.states("c")?))
}

/// A list such as `3ab2a`, in which `a` is no and `b` is yes.
fn runs(text: &str) -> Option<Vec<bool>> {
    let mut list = Vec::new();
    for run in text.split_inclusive(['a', 'b']) {
        let count = run.strip_suffix(['a', 'b'])?;
        let count = if count.is_empty() { 1 } else { count.parse::<u16>().ok()? };
        list.resize((list.len() + usize::from(count)).min(256), run.ends_with('b'));
    }
    Some(list)
}

/// The number of states, and then the next state for each centre, north, east, south and west.
pub fn neumann_binary(family: &str, text: &str) -> Option<Family> {
    let digits = text.chars().map(|it| Some(it.to_digit(10)? as u8)).collect::<Option<Vec<_>>>()?;
    let (&states, list) = digits.split_first().filter(|it| (2..=4).contains(it.0))?;
    if list.len() > usize::from(states).pow(5) || list.iter().any(|&next| next >= states) {
        return None;
    }
    let (list, shape) = (list.to_vec(), (states.into(), Neighbourhood::VonNeumann));
    Some(table((family, text), shape, (Symmetry::None, Kind::RepeatingEdges), move |window| {
        let cells = [4].into_iter().chain(SIDES).map(|place| usize::from(window[place]));
        list.get(cells.fold(0, |index, state| index * usize::from(states) + state))
            .map_or(0, |&it| it)
    }))
}

/// The counts of live cells in the whole window that make its centre alive.
pub fn vote(family: &str, text: &str) -> Option<Family> {
    let counts = text.chars().map(|it| it.to_digit(10)).collect::<Option<Vec<_>>>()?;
    let base =
        Binary::from_fn(Neighbourhood::Moore, |window| counts.contains(&window.count_ones()));
    Some(decaying((family, text), base, 2))
}

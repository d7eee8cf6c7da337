//! Rules that other programs keep in files, written here from their definitions.

mod loops;
mod von_neumann;

use super::binary::Neighbourhood;
use super::binary::Neighbourhood::{Moore, VonNeumann};
use super::table::{Kind, SIDES, Symmetry, Table, Window};

type Definition = (&'static str, u16, Neighbourhood, Symmetry, fn(Window) -> u8);

const DEFINITIONS: [Definition; 5] = [
    ("WireWorld", 4, Moore, Symmetry::All, wire_world),
    ("Langtons-Ant", 10, VonNeumann, Symmetry::None, ant),
    ("Langtons-Loops", 8, VonNeumann, Symmetry::Turns, loops::next_state),
    ("JvN29", 29, VonNeumann, Symmetry::None, von_neumann::original),
    ("Nobili32", 32, VonNeumann, Symmetry::None, von_neumann::with_crossings),
];

/// The first built-in rule whose name is wanted.
pub fn find(is_wanted: impl Fn(&str) -> bool) -> Option<Table> {
    let (name, states, neighbourhood, symmetry, transition) =
        DEFINITIONS.into_iter().find(|definition| is_wanted(definition.0))?;
    let transition = Box::new(transition);
    Some(Table {
        name: name.to_owned(),
        states,
        neighbourhood,
        symmetry,
        kind: Kind::Plain,
        transition,
    })
}

/// Brian Silverman's circuits, 1987. An electron is a head with a tail behind it, on a wire.
fn wire_world(window: Window) -> u8 {
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;
    match (window[4], window.iter().filter(|&&state| state == HEAD).count()) {
        (HEAD, _) => TAIL,
        (TAIL, _) => WIRE,
        (WIRE, 1 | 2) => HEAD,
        (state, _) => state,
    }
}

/// Christopher Langton's ant, 1986. It turns right on 0 and left on 1, flips the cell, and steps
/// forward. States 2 to 5 are an ant on 0 that faces north, east, south or west, and 6 to 9 are the
/// same on 1. Ants that step onto one cell become one.
fn ant(window: Window) -> u8 {
    let ground = match window[4] {
        ground @ 0..=1 => ground,
        ant => u8::from(ant < 6),
    };
    let arrival = (0..4).find_map(|side: u8| {
        let ant = window[SIDES[usize::from(side)]].checked_sub(2)?;
        let heading = (ant + if ant < 4 { 1 } else { 3 }) % 4;
        (heading == (side + 2) % 4).then_some(heading)
    });
    arrival.map_or(ground, |heading| 2 + 4 * ground + heading)
}

//! Making a rule of nearest neighbours from what a family's reader has found.

use std::sync::Arc;

use crate::rule::binary::decayed;
use crate::rule::table::{Kind, Table};
use crate::rule::{Binary, Family, Neighbourhood, Symmetry, Window};

/// A rule that is known by the `text` that follows its family's name.
pub fn table(
    (family, text): (&str, &str),
    (states, neighbourhood): (u16, Neighbourhood),
    (symmetry, kind): (Symmetry, Kind),
    transition: impl Fn(Window) -> u8
    + Send
    + Sync
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe
    + 'static,
) -> Family {
    let (name, transition) = (format!("{family},{}", text.to_uppercase()), Box::new(transition));
    Family::Table(Arc::new(Table { name, states, neighbourhood, symmetry, kind, transition }))
}

/// The rule in which `base` decides births and survivals, and the other cells decay.
pub fn decaying(spelling: (&str, &str), base: Binary, states: u16) -> Family {
    match states {
        // MCell shows empty space as it fills, which only a table does here.
        _ if base.lives(0) => table(
            spelling,
            (states, base.neighbourhood),
            (Symmetry::None, Kind::Fading),
            move |window| {
                let bits = window.iter().fold(0, |bits, &state| bits << 1 | u16::from(state == 1));
                decayed(window[4], base.lives(bits), states)
            },
        ),
        2 => Family::Binary(base),
        _ => Family::Generations(base, states),
    }
}

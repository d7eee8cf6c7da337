//! The finder's searches, each held to a plain search that shares no code with it.

mod catalysts;
mod copies;
mod periodic;
mod rule_range;
mod solve;

use vivarium::life::{Options, Pattern, Rule};

use crate::reference::BASE64;

fn one_thread() -> Options {
    Options { threads: 1, ..Options::default() }
}

fn drawn(rows: &[&str]) -> Pattern {
    let row =
        |(y, row): (i64, &&str)| Vec::from_iter(row.match_indices('O').map(|(x, _)| (x as i64, y)));
    Pattern::from_cells((0..).zip(rows).flat_map(row)).unwrap()
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

/// A totalistic, isotropic, hexagonal, von Neumann or lopsided rule in which small things move.
fn random_rule(random: &mut fastrand::Rng) -> String {
    let kind = random.u8(0..6);
    let mut counts = |counts: &str, letters: &[&str]| {
        let term = |(count, letters): (char, &&str)| {
            let chosen = String::from_iter(letters.chars().filter(|_| random.bool()));
            random.bool().then(|| format!("{count}{chosen}"))
        };
        String::from_iter(
            counts.chars().zip(letters.iter().chain(std::iter::repeat(&""))).filter_map(term),
        )
    };
    match kind {
        0 => format!("B{}/S{}", counts("23456", &[]), counts("012345", &[])),
        1 => format!("B2{}/S{}H", counts("3456", &[]), counts("012345", &[])),
        2 => format!("B2{}/S{}V", counts("34", &[]), counts("0123", &[])),
        3 => {
            // Life, with a tenth of the other windows changed.
            let mut lives = |window: usize| {
                let neighbours = (window & !16).count_ones();
                let in_life = neighbours == 3 || neighbours == 2 && window & 16 != 0;
                usize::from(
                    window < 512 && in_life != (window.count_ones() > 1 && random.u8(0..10) == 0),
                )
            };
            let digit = |at: usize| (0..6).fold(0, |digit, bit| 2 * digit + lives(6 * at + bit));
            format!("MAP{}", String::from_iter((0..86).map(digit).map(|it| &BASE64[it..=it])))
        }
        _ => {
            let letters = ["acekin", "acekinyqjr", "acekinyqjrtwz"];
            format!("B{}/S{}", counts("234", &letters), counts("23410", &letters))
        }
    }
}

//! A rule's one canonical spelling, which Golly reads too if it runs the rule.

use std::fmt::{Debug, Display, Formatter, Result};

use super::binary::{Binary, CENTRE, Neighbourhood};
use super::definition::{Family, Rule};
use super::isotropic::{arrangements, orientations};
use super::map;
use crate::pattern::set_bits;

/// Golly has no letters for hexagonal rules, so those are written as a MAP, unless `{:#}` is used.
impl Display for Rule {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        let halves = |base: &Binary| base.halves(formatter.alternate());
        let spelled = |base: &Binary, has_two_states| match (base.wolfram, halves(base)) {
            (Some(number), _) => format!("W{number}"),
            (_, Some([birth, survival])) => format!("B{birth}/S{survival}{}", base.suffix()),
            (_, None) => format!("MAP{}", map::encode(base, has_two_states)),
        };
        let body = match &self.family {
            Family::Table(table) => table.name.clone(),
            Family::Binary(binary) => spelled(binary, true),
            Family::Generations(base, states) => match halves(base) {
                Some([birth, survival]) => format!("{survival}/{birth}/{states}{}", base.suffix()),
                None => format!("{}/{states}", spelled(base, false)),
            },
            Family::Marked(base, marks) if *base == Binary::life() => {
                format!("Life{}", marks.suffix())
            }
            Family::Marked(base, marks) => spelled(base, false) + marks.suffix(),
            Family::Ranged(ranged) => ranged.to_string(),
            Family::Cyclic(cyclic) => cyclic.to_string(),
            Family::OneDimensional(row) => row.to_string(),
            Family::Margolus(margolus) => margolus.to_string(),
        };
        formatter.pad(&format!("{body}{}", self.grid))
    }
}

impl Debug for Rule {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        write!(formatter, "Rule({self})")
    }
}

fn digits(counts: u16) -> String {
    set_bits(counts.into()).map(|count| count.to_string()).collect()
}

impl Binary {
    fn suffix(&self) -> &'static str {
        match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        }
    }

    /// The births and the survivals, unless it takes a MAP to say them.
    fn halves(&self, has_hexagonal_letters: bool) -> Option<[String; 2]> {
        let has_letters = match self.neighbourhood {
            Neighbourhood::Moore => true,
            Neighbourhood::Hexagonal => has_hexagonal_letters,
            Neighbourhood::VonNeumann => false,
        };
        match self.counts() {
            Some(counts) => Some([counts.birth, counts.survival].map(digits)),
            None => {
                (has_letters && self.is_isotropic()).then(|| [0, CENTRE].map(|it| self.letters(it)))
            }
        }
    }

    /// Whether turning or flipping a window never changes the outcome.
    fn is_isotropic(&self) -> bool {
        (0..512).all(|window| {
            orientations(window, self.neighbourhood).all(|it| self.lives(it) == self.lives(window))
        })
    }

    /// The births or survivals: each count has the letters it takes or, if shorter, those it lacks.
    fn letters(&self, centre: u16) -> String {
        let term = |count| {
            let [with, without] = [true, false].map(|wanted| {
                let chosen = arrangements(count, self.neighbourhood)
                    .filter(|(_, window)| self.lives(window | centre) == wanted);
                chosen.map(|(letter, _)| letter).collect::<String>()
            });
            match (with.len(), without.len()) {
                (0, _) => String::new(),
                (_, 0) => count.to_string(),
                (taken, lacking) if taken <= lacking + 1 => format!("{count}{with}"),
                _ => format!("{count}-{without}"),
            }
        };
        (0..=self.neighbourhood.mask().count_ones()).map(term).collect()
    }
}

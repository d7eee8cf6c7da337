//! A rule's one canonical spelling, which Golly reads too.

use std::fmt::{Display, Formatter, Result};

use super::isotropic::{arrangements, orientations};
use super::{CENTRE, Neighbourhood, Rule, map};

impl Display for Rule {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        let mut text = if let Some(counts) = self.counts() {
            let suffix = match self.neighbourhood {
                Neighbourhood::Moore => "",
                Neighbourhood::Hexagonal => "H",
                Neighbourhood::VonNeumann => "V",
            };
            format!("B{}/S{}{suffix}", digits(counts.birth), digits(counts.survival))
        } else if self.neighbourhood == Neighbourhood::Moore && self.is_isotropic() {
            format!("B{}/S{}", self.letters(0), self.letters(CENTRE))
        } else {
            format!("MAP{}", map::encode(self))
        };
        if self.grid.is_bounded() {
            let shape = if self.grid.wraps() { 'T' } else { 'P' };
            text += &format!(":{shape}{},{}", self.grid.width(), self.grid.height());
        }
        formatter.pad(&text)
    }
}

fn digits(counts: u16) -> String {
    ('0'..='8')
        .zip(0..)
        .filter(|(_, count)| counts >> count & 1 == 1)
        .map(|(digit, _)| digit)
        .collect()
}

impl Rule {
    /// Whether turning or flipping a window never changes the outcome.
    fn is_isotropic(&self) -> bool {
        (0..512).all(|window| {
            orientations(window).iter().all(|&other| self.lives(other) == self.lives(window))
        })
    }

    /// The births or survivals: each count has the letters it takes or, if shorter, those it lacks.
    fn letters(&self, centre: u16) -> String {
        let term = |count| {
            let [with, without] = [true, false].map(|wanted| {
                let chosen =
                    arrangements(count).filter(|(_, window)| self.lives(window | centre) == wanted);
                chosen.map(|(letter, _)| letter).collect::<String>()
            });
            match (with.len(), without.len()) {
                (0, _) => String::new(),
                (_, 0) => count.to_string(),
                (taken, lacking) if taken <= lacking + 1 => format!("{count}{with}"),
                _ => format!("{count}-{without}"),
            }
        };
        (0..=8).map(term).collect()
    }
}

//! The neighbourhoods of a `@TABLE`, and the symmetries of each.

use crate::message::excerpt;
use crate::rule::binary::Neighbourhood;
use crate::rule::error::RuleFileError;
use crate::rule::table::Symmetry;

#[derive(Clone, Copy)]
pub struct Ring {
    name: &'static str,
    pub neighbourhood: Neighbourhood,
    /// Where the neighbours are in a window, in the order of a line.
    pub places: &'static [usize],
    /// Its symmetries, besides `none` and `permute`.
    symmetries: &'static str,
}

const RINGS: [Ring; 4] = [
    Ring {
        name: "vonNeumann",
        neighbourhood: Neighbourhood::VonNeumann,
        places: &[1, 5, 7, 3],
        symmetries: "rotate4 rotate4reflect reflect_horizontal",
    },
    Ring {
        name: "Moore",
        neighbourhood: Neighbourhood::Moore,
        places: &[1, 2, 5, 8, 7, 6, 3, 0],
        symmetries: "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal",
    },
    Ring {
        name: "hexagonal",
        neighbourhood: Neighbourhood::Hexagonal,
        places: &[1, 5, 8, 7, 3, 0],
        symmetries: "rotate2 rotate3 rotate6 rotate6reflect",
    },
    Ring {
        name: "oneDimensional",
        neighbourhood: Neighbourhood::VonNeumann,
        places: &[3, 5],
        symmetries: "reflect",
    },
];

/// The ways in which one line applies.
pub struct Orders {
    /// For each way, the entry that each neighbour must match. There are none if any order will do.
    pub listed: Vec<Vec<usize>>,
    pub symmetry: Symmetry,
}

impl Ring {
    pub fn named(name: &str) -> Result<Self, RuleFileError> {
        RINGS.into_iter().find(|ring| ring.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let allowed = RINGS.map(|ring| ring.name).join(", ");
            RuleFileError::Setting { key: "neighborhood", found: excerpt(name), allowed }
        })
    }

    pub fn orders(self, name: &str) -> Result<Orders, RuleFileError> {
        let names =
            Vec::from_iter(["none", "permute"].into_iter().chain(self.symmetries.split(' ')));
        let Some(&name) = names.iter().find(|known| known.eq_ignore_ascii_case(name)) else {
            let (found, allowed) = (excerpt(name), names.join(", "));
            return Err(RuleFileError::Setting { key: "symmetries", found, allowed });
        };
        let count = self.places.len();
        let turns = name.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(1);
        let mirrors = if name.contains("reflect") { &[false, true][..] } else { &[false] };
        let order = |turn: usize, is_mirrored: bool| {
            // A ring is mirrored about its first place, and a pair changes places.
            let mirrored = |at: usize| if count == 2 { 1 - at } else { count - at };
            let entry =
                |at| (if is_mirrored { mirrored(at) } else { at } + turn * count / turns) % count;
            Vec::from_iter((0..count).map(entry))
        };
        let listed = (0..turns).flat_map(|turn| mirrors.iter().map(move |&it| order(turn, it)));
        let symmetry = match name {
            "permute" if count == 2 => Symmetry::Mirror,
            "permute" => Symmetry::All,
            _ if turns >= 4 && mirrors.len() == 2 => Symmetry::All,
            _ if turns >= 4 => Symmetry::Turns,
            _ if mirrors.len() == 2 => Symmetry::Mirror,
            _ => Symmetry::None,
        };
        Ok(Orders { listed: listed.filter(|_| name != "permute").collect(), symmetry })
    }
}

//! What follows from a relation when some of its variables are known.
//!
//! The *state* of a constraint is a number in base 3, with a digit for each of its variables: 0 for
//! off, 1 for on and 2 for unknown.

use super::network::Relation;

/// Nothing follows.
pub const NOTHING: u8 = 0;
/// No values of the unknown variables are allowed.
pub const CONFLICT: u8 = 0x80;
/// Marks a consequence. Below it are a variable's place in the constraint, and then its value.
pub const FORCED: u8 = 0x40;

/// What a forced variable adds to a state's tightness.
const FORCED_TIGHTNESS: u16 = 512;

/// For each state, how many of the allowed values agree with it.
pub fn completions(relation: &Relation) -> Vec<u16> {
    let mut counts = Vec::from_iter(relation.allows.iter().map(|&it| u16::from(it)));
    for place in 0..relation.arity() {
        let weight = 3usize.pow(place);
        let mut wider = Vec::with_capacity(counts.len() / 2 * 3);
        for both in counts.chunks_exact(2 * weight) {
            wider.extend_from_slice(both);
            wider.extend(both[..weight].iter().zip(&both[weight..]).map(|(off, on)| off + on));
        }
        counts = wider;
    }
    counts
}

/// The states of all relations, one after another. State 0 belongs to none, and says nothing.
pub struct Tables {
    /// One thing that follows. Once that variable is set, the new state gives the next.
    pub consequences: Vec<u8>,
    /// How many variables it forces, and how near it is to forcing more.
    pub tightness: Vec<u16>,
    /// For each relation, the state in which nothing is known.
    pub unknown: Vec<u32>,
}

impl Tables {
    pub fn new(relations: &[Relation]) -> Self {
        let mut tables = Self { consequences: vec![NOTHING], tightness: vec![0], unknown: vec![] };
        relations.iter().for_each(|relation| tables.add(relation));
        tables
    }

    fn add(&mut self, relation: &Relation) {
        let (counts, start) = (completions(relation), self.consequences.len());
        self.consequences.resize(start + counts.len(), NOTHING);
        self.tightness.resize(start + counts.len(), 0);
        self.unknown.push(self.consequences.len() as u32 - 1);
        let (consequences, tightness) =
            (&mut self.consequences[start..], &mut self.tightness[start..]);
        let mut unknowns = vec![0u8; counts.len()];
        for place in 0..relation.arity() {
            let weight = 3usize.pow(place);
            for first in (0..counts.len()).step_by(3 * weight) {
                for state in first + 2 * weight..first + 3 * weight {
                    let (off, on) = (counts[state - 2 * weight], counts[state - weight]);
                    unknowns[state] += 1;
                    if off == 0 || on == 0 {
                        consequences[state] = FORCED | (place as u8) << 1 | u8::from(off == 0);
                    }
                }
            }
        }
        for (state, (&count, &unknown)) in counts.iter().zip(&unknowns).enumerate() {
            if count == 0 {
                consequences[state] = CONFLICT;
            } else if relation.is_rule {
                tightness[state] = match consequences[state] & !FORCED {
                    _ if consequences[state] == NOTHING => nearness(count, unknown),
                    forced => {
                        let change = 3usize.pow((forced >> 1).into()) << (!forced & 1);
                        FORCED_TIGHTNESS + tightness[state - change]
                    }
                };
            }
        }
    }
}

/// Higher where fewer values are allowed to fewer variables. It takes no logarithm, since a saved
/// search must branch in the same way on every machine.
fn nearness(allowed: u16, unknowns: u8) -> u16 {
    let share = f32::from(allowed) / f32::from(1u16 << unknowns);
    let bits_lost = 1.44 * (1.0 - share) / share.sqrt();
    (1024.0 * bits_lost / f32::from(unknowns.max(1).pow(2))) as u16
}

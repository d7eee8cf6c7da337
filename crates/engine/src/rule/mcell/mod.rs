//! MCell's families of rules, each compiled to the simplest family here that does the same.
//!
//! Their notations overlap, so a rule starts with its family's name and a comma, as in
//! `VoteForLife,46789`. The name may be left out where the notation is like no other.

mod compiling;
mod fields;
mod listed;
mod long_range;
mod weighted;

use super::definition::Family;
use super::error::RuleError;

/// A family's name, an example of its notation, and its reader, which is given that name too.
type Notation = (&'static str, &'static str, fn(&str, &str) -> Option<Family>);

const NOTATIONS: [Notation; 9] = [
    ("WeightedLife", "NW1,NN2,NE1,WW2,ME0,EE2,SW1,SS2,SE1,HI0,RS3,RS5,RB4", weighted::life),
    ("WeightedGenerations", "C4,SW0;2;0;1,PW1;1;1;1;1;1;1;1,RS6;7,RB4", weighted::generations),
    ("RulesTable", "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", listed::rules_table),
    ("GeneralBinary", "C4,NN,S16a,Baabab11a", listed::general_binary),
    ("NeumannBinary", "201101101101101101111101011001000", listed::neumann_binary),
    ("VoteForLife", "46789", listed::vote),
    ("CyclicCA", "R2/T4/C5/NM", long_range::cyclic),
    ("1-DBinary", "R2,WBC82271C", long_range::binary_row),
    ("1-DTotalistic", "R2,C10,M1,S0,S1,B3", long_range::totalistic_row),
];

/// The rule that `text` spells, if it is meant as one of MCell's. It is in lower case, with no spaces.
pub fn parse(text: &str, quoted: &str) -> Option<Result<Family, RuleError>> {
    if cfg!(small_player) {
        return None;
    }
    let named = |name: &str| NOTATIONS.into_iter().find(|it| it.0.eq_ignore_ascii_case(name));
    let ((name, example, read), text) = match text.split_once(',') {
        Some((name, rest)) if let Some(notation) = named(name) => (notation, rest),
        _ => (named(implied_family(text)?)?, text),
    };
    let refused = || RuleError::MCell { rule: quoted.into(), example: format!("{name},{example}") };
    Some(read(name, text).ok_or_else(refused))
}

/// Whether `name`, with its spaces, is one of the families.
#[doc(hidden)]
pub fn is_mcell_family(name: &str) -> bool {
    NOTATIONS.iter().any(|it| it.0.eq_ignore_ascii_case(&name.replace(' ', "")))
}

fn implied_family(text: &str) -> Option<&'static str> {
    let is_number = |c: char| c.is_ascii_digit() || c == '-';
    let (key, rest) = text.split_at(text.find(|c| is_number(c) || c == ',')?);
    match (key, rest.trim_start_matches(is_number).as_bytes()) {
        ("nw", [b',', ..]) => Some("WeightedLife"),
        ("weightedgen", [b',', ..]) => Some("WeightedGenerations"),
        ("c", [b',', b'n', ..]) => Some("GeneralBinary"),
        ("r", [b'/', b't', ..]) => Some("CyclicCA"),
        ("r", [b',', b'w', ..]) => Some("1-DBinary"),
        _ => None,
    }
}

//! Catagolue's names for rules that are spelled otherwise here, or are not run.

use super::error::RuleError;
use super::ranged::MAX_RANGE;

/// HROT's usual notation for a name such as `r2b0000c0s0001e0` or `g4r2b0000c0s0001e0z`, if `name`
/// has that form. Errors quote `rule`.
///
/// Bit k of each hexadecimal number stands for k + 1 neighbours, and `z` is survival with none.
pub fn hexadecimal(name: &str, rule: &str) -> Option<Result<String, RuleError>> {
    let (states, rest) = name.split_once('r').filter(|_| !cfg!(small_player))?;
    let states: u16 = if states.is_empty() { 0 } else { states.strip_prefix('g')?.parse().ok()? };
    let (range, rest) = rest.split_once('b')?;
    let range = range.parse().ok().filter(|range| (1..=usize::from(MAX_RANGE)).contains(range))?;
    let (births, survivals) = rest.strip_suffix('z').unwrap_or(rest).split_once('s')?;
    let (born, mut surviving) = (counts(births)?, counts(survivals)?);
    let digits = range * (range + 1);
    if births.len() != digits || survivals.len() != digits {
        return Some(Err(RuleError::Hexadecimal { rule: rule.to_owned(), digits }));
    }
    surviving.extend(rest.ends_with('z').then(|| "0".to_owned()));
    Some(Ok(format!("r{range},c{states},s{},b{}", surviving.join(","), born.join(","))))
}

fn counts(number: &str) -> Option<Vec<String>> {
    let digits: Vec<u32> = number.chars().rev().map(|it| it.to_digit(16)).collect::<Option<_>>()?;
    let bits = (0..4 * digits.len()).filter(|bit| digits[bit / 4] >> (bit % 4) & 1 == 1);
    Some(bits.map(|bit| (bit + 1).to_string()).collect())
}

/// The family of a rule in lower case that has births and survivals, and then more than is run here.
pub fn other_family(name: &str) -> Option<&'static str> {
    let is_of_counts = |sign: char| sign.is_ascii_digit() || "/-".contains(sign);
    let is_of_conditions = |sign: char| is_of_counts(sign) || "aceijknqrtwyz".contains(sign);
    let name = name.strip_prefix('g').map_or(name, |rest| rest.trim_start_matches(is_of_counts));
    let (births, rest) = name.strip_prefix('b')?.split_once('s').filter(|_| !cfg!(small_player))?;
    let ending = rest.trim_start_matches(is_of_conditions);
    match ending.replace(is_of_counts, "").as_str() {
        _ if !births.contains(char::is_numeric) || !births.chars().all(is_of_conditions) => None,
        "fkl" => Some("BSFKL"),
        "fc" => Some("Far Corners"),
        "fe" => Some("Far Edges"),
        "d" if ending.len() > 1 => Some("Extended Generations"),
        "d" | "dp" => Some("Deficient"),
        _ => None,
    }
}

//! Reading and formatting numbers for people.

use std::num::NonZeroU128;

use vivarium_analysis::experiment::MOST_SIZE;
use vivarium_engine::parse_generations;

/// A number such as `50000` or `1e7`. The sum of two stays exact in any reader of JSON.
pub fn count(text: &str) -> Result<u64, &'static str> {
    let count = parse_generations(text).ok().filter(|&count| count <= 1 << 52);
    count.map(|count| count as u64).ok_or("it must be a whole number from 0 to 2^52")
}

/// The side of an experiment's soup.
pub fn side(text: &str) -> Result<u64, String> {
    count(text).map_err(|_| format!("it must be one whole number, from 1 to {MOST_SIZE}"))
}

/// The generations from one row of a table to the next.
pub fn step(text: &str) -> Result<NonZeroU128, String> {
    let step = parse_generations(text).map_err(|error| error.to_string())?;
    NonZeroU128::new(step).ok_or_else(|| "it must be at least 1".to_owned())
}

/// A number with commas between its thousands.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

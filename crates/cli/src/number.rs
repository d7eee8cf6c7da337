//! Reading and formatting numbers for people.

use vivarium_engine::parse_generations;

/// A number such as `50000` or `1e7`. The sum of two stays exact in any reader of JSON.
pub fn count(text: &str) -> Result<u64, &'static str> {
    let count = parse_generations(text).ok().filter(|&count| count <= 1 << 52);
    count.map(|count| count as u64).ok_or("it must be a whole number from 0 to 2^52")
}

/// A number with commas between its thousands.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

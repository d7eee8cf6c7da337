//! What the lines of tables and of trees have in common.

use crate::message::excerpt;
use crate::rule::error::RuleFileError;

/// A line of a file, with its number.
pub type Line<'a> = (usize, &'a str);
/// What is wrong, and on which line.
pub type Fault = (usize, RuleFileError);

/// A line of a table or a tree, without its comment.
pub fn code(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// What follows `key:` or `key=`.
pub fn setting<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (found, value) = line.split_once([':', '='])?;
    found.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

/// The number of states that a setting gives.
pub fn states(key: &'static str, value: &str) -> Result<u16, RuleFileError> {
    let states = value.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or(RuleFileError::Setting { key, found: excerpt(value), allowed: "2…256".into() })
}

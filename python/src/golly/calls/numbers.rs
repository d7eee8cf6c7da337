//! The numbers that Golly passes as text, since they may be of any size.

use pyo3::prelude::*;

use crate::golly::failure::failure;

/// A number's digits, grouped in threes by `separator`, which is text or bytes.
pub fn grouped(number: impl ToString, separator: Option<&Bound<PyAny>>) -> PyResult<String> {
    let mut text = number.to_string();
    let Some(separator) = separator else { return Ok(text) };
    let separator = match separator.extract::<&[u8]>() {
        Ok(bytes) => bytes.first().copied().map(char::from),
        Err(_) => separator.extract::<String>()?.chars().next(),
    };
    if let Some(separator) = separator.filter(|&separator| separator != '\0') {
        let first_digit = usize::from(text.starts_with('-'));
        for at in (first_digit + 1..text.len().saturating_sub(2)).rev().step_by(3) {
            text.insert(at, separator);
        }
    }
    Ok(text)
}

/// The digits of `text` as a number, whatever signs and punctuation are among them.
pub fn magnitude(text: &str) -> PyResult<u128> {
    if text.contains(char::is_alphabetic) {
        return Err(failure(format_args!("\"{text}\" is not a number")));
    }
    let mut digits = text.chars().filter_map(|it| it.to_digit(10));
    let number = digits.try_fold(0_u128, |sum, it| sum.checked_mul(10)?.checked_add(it.into()));
    number.ok_or_else(|| failure(format_args!("{text} is too large")))
}

//! Numbers of generations as people type them.

use crate::message::excerpt;

messages! {
    /// Why a text is not a number of generations.
    pub enum CountError {
        Malformed { text: String } = "count-malformed":
            "\"{text}\" is not a whole number of generations, such as 1000, 1,000, 1e6 or 2^40",
        TooLarge { text: String } = "count-too-large": "\"{text}\" passes the limit of 2^128 generations",
    }
}

/// Reads a number of generations such as `1000`, `1,000`, `1e6`, `2.5e3` or `2^40`.
///
/// ```
/// use vivarium_engine::parse_generations;
///
/// assert_eq!(parse_generations("2^10"), Ok(1024));
/// assert_eq!(parse_generations("1,500"), Ok(1500));
/// assert!(parse_generations("1,5").is_err());
/// ```
pub fn parse_generations(text: &str) -> Result<u128, CountError> {
    let malformed = || CountError::Malformed { text: excerpt(text) };
    let too_large = || CountError::TooLarge { text: excerpt(text) };
    let whole =
        |part: &str| digits(part).ok_or_else(malformed)?.parse::<u128>().map_err(|_| too_large());
    let power = |base: u128, exponent: u128| base.checked_pow(exponent.try_into().ok()?);

    let number = text.trim();
    if let Some((base, exponent)) = number.split_once('^').or_else(|| number.split_once("**")) {
        power(whole(base)?, whole(exponent)?).ok_or_else(too_large)
    } else if let Some((mantissa, exponent)) = number.split_once(['e', 'E']) {
        let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let decimals = decimals.trim().trim_end_matches('0');
        let exponent =
            whole(exponent)?.checked_sub(decimals.len() as u128).ok_or_else(malformed)?;
        let mantissa = whole(&format!("{units}{decimals}"))?;
        power(10, exponent).and_then(|scale| scale.checked_mul(mantissa)).ok_or_else(too_large)
    } else {
        whole(number)
    }
}

/// The digits of a whole number. Separators must stand between thousands, so `1,5` is not 15.
fn digits(text: &str) -> Option<String> {
    let text = text.trim();
    let text = text.strip_prefix('+').unwrap_or(text);
    let is_separator = |c: char| matches!(c, ',' | '_' | '\'' | '’') || c.is_whitespace();
    let grouped = text.contains(is_separator);
    let fits = |(index, group): (usize, &str)| match index {
        0 => !group.is_empty() && (!grouped || group.len() <= 3),
        _ => group.len() == 3,
    };
    let digits = text.replace(is_separator, "");
    let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit());
    (is_whole && text.split(is_separator).enumerate().all(fits)).then_some(digits)
}

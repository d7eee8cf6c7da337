//! Amounts in the unit that suits them.

use crate::game::core::Translations;

pub fn bytes(translations: &Translations, bytes: f64) -> String {
    scaled(translations, bytes, 1024.0, &[" B", " KiB", " MiB", " GiB"])
}

/// `value` to about three digits, in the largest of `units` that it reaches.
pub fn scaled(translations: &Translations, value: f64, base: f64, units: &[&str]) -> String {
    let power = (value.log(base) as usize).min(units.len() - 1);
    let value = value / base.powi(power as i32);
    if value >= 100.0 || units[power] == " B" {
        return translations.number(value.round() as u128) + units[power];
    }
    let decimals = 1 + usize::from(value < 10.0);
    translations.decimal(format!("{value:.decimals$}{}", units[power]))
}

//! A rule as a list of keys with values, such as `R2,C10,S0,S1,B3`.

use std::ops::RangeInclusive;

/// Each key, and a value that it was given.
pub struct Fields<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Fields<'a> {
    /// `None` if a field starts with none of the `keys`, which are tried in order.
    pub fn split(text: &'a str, separator: char, keys: &[&'a str]) -> Option<Self> {
        let keyed =
            |field: &'a str| keys.iter().find_map(|&it| Some((it, field.strip_prefix(it)?)));
        text.split(separator)
            .filter(|it| !it.is_empty())
            .map(keyed)
            .collect::<Option<_>>()
            .map(Self)
    }

    fn values(&self, key: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |field| field.0 == key).map(|field| field.1)
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.values(key).last()
    }

    /// All the numbers of `key`, which may be repeated or have a list with semicolons.
    pub fn numbers(&self, key: &str, allowed: RangeInclusive<i32>) -> Option<Vec<i32>> {
        let items = self.values(key).flat_map(|list| list.split(';')).filter(|it| !it.is_empty());
        items.map(|it| it.parse().ok().filter(|it| allowed.contains(it))).collect()
    }

    /// The one number of `key`, or else `default`.
    pub fn number(
        &self,
        key: &str,
        allowed: RangeInclusive<i32>,
        default: Option<i32>,
    ) -> Option<i32> {
        match self.numbers(key, allowed)?[..] {
            [] => default,
            [number] => Some(number),
            _ => None,
        }
    }

    /// The number of states that `key` gives. MCell writes 0 for two.
    pub fn states(&self, key: &str) -> Option<u16> {
        Some(self.number(key, 0..=256, Some(0))?.max(2) as u16)
    }
}

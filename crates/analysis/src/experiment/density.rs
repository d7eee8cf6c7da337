//! The share of a soup's cells that are alive.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use vivarium_engine::message::excerpt;

use super::error::ExperimentError;

const WHOLE: u16 = 1000;

/// From 0 to 1, in thousandths, so that a range of them is exact. It parses from `0.35` or `35%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Density(u16);

impl Density {
    /// So many hundredths, up to 100.
    pub fn percent(percent: u32) -> Self {
        Self(10 * percent.min(100) as u16)
    }

    /// As a number from 0 to 1.
    pub fn fraction(self) -> f64 {
        f64::from(self.0) / f64::from(WHOLE)
    }

    /// Reads densities and ranges with commas between them, such as `0.05,0.1:0.9:0.2`. A range is
    /// its first density, the highest that it may reach, and its step.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, ExperimentError> {
        let mut all = Vec::new();
        for part in text.split(',') {
            match part.split(':').map(str::parse).collect::<Result<Vec<Self>, _>>()?[..] {
                [one] => all.push(one),
                [first, last, step] if first.0 <= last.0 && step.0 > 0 => {
                    all.extend((first.0..=last.0).step_by(step.0.into()).map(Self));
                }
                _ => return Err(ExperimentError::Range { text: excerpt(part) }),
            }
        }
        Ok(all)
    }
}

impl Default for Density {
    fn default() -> Self {
        Self::percent(50)
    }
}

impl FromStr for Density {
    type Err = ExperimentError;

    fn from_str(text: &str) -> Result<Self, ExperimentError> {
        let (number, places) = match text.trim().strip_suffix('%') {
            Some(percent) => (percent.trim_end(), 1),
            None => (text.trim(), 3),
        };
        let (units, decimals) = number.split_once('.').unwrap_or((number, ""));
        let decimals = decimals.trim_end_matches('0');
        let is_number = number.contains(|it: char| it.is_ascii_digit()) && decimals.len() <= places;
        let thousandths = format!("0{units}{decimals:0<places$}").parse().ok();
        let density = thousandths.filter(|&it| is_number && it <= WHOLE).map(Self);
        density.ok_or_else(|| ExperimentError::Density { text: excerpt(text) })
    }
}

impl fmt::Display for Density {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let full = format!("{}.{:03}", self.0 / WHOLE, self.0 % WHOLE);
        formatter.write_str(full.trim_end_matches('0').trim_end_matches('.'))
    }
}

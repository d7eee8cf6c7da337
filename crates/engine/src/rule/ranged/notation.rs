//! The four ways to write such a rule.
//!
//! | Notation | Bosco's rule | The centre counts |
//! |---|---|---|
//! | Larger than Life | `R5,C0,M1,S34..58,B34..45,NM` | with `M1` |
//! | Kellie Evans's | `5,34,45,34,58` | yes |
//! | lifelib's | `r5b34t45s34t58` | yes |
//! | HROT | `R5,C0,S33-57,B34-45` | no |
//!
//! The first three are written back as the first.

use std::fmt::{self, Display, Formatter};

use super::shape::Shape;
use super::{MAX_RANGE, Ranged, Spans, joined};

impl Ranged {
    /// Whether `text`, in lower case, is meant as one of the notations.
    pub fn is_meant(text: &str) -> bool {
        let after_states = text.strip_prefix('g').map(|it| it.trim_start_matches(char::is_numeric));
        let is_numbered = |text: &str| text.starts_with(char::is_numeric);
        after_states.unwrap_or(text).strip_prefix('r').is_some_and(is_numbered)
            && text.contains([',', 'b'])
            || (is_numbered(text) && text.matches(',').count() == 4 && !text.contains('/'))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_uppercase();
        if text.starts_with('R') && text.contains(',') {
            return Self::from_fields(&text);
        }
        let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        let labels: String = text.chars().filter(|c| !c.is_ascii_digit()).collect();
        let (states, [range, b0, b1, s0, s1]) =
            match (labels.as_str(), &Vec::from_iter(numbers)[..]) {
                (",,,," | "RBTST", &[r, b0, b1, s0, s1]) => ("0", [r, b0, b1, s0, s1]),
                ("GRBTST", &[states, r, b0, b1, s0, s1]) => (states, [r, b0, b1, s0, s1]),
                _ => return None,
            };
        Self::from_fields(&format!("R{range},C{states},M1,S{s0}..{s1},B{b0}..{b1}"))
    }

    fn from_fields(text: &str) -> Option<Self> {
        let (text, shape) = text.split_once(",N").unwrap_or((text, "M"));
        let (shape, state_weights) = shape.split_once(',').unwrap_or((shape, ""));
        let (text, births) = text.split_once(",B")?;
        let (text, survivals) = text.split_once(",S")?;
        let (text, counts_centre) = match text.split_once(",M") {
            Some((text, flag @ ("0" | "1"))) => (text, Some(flag == "1")),
            _ => (text, None),
        };
        let (range, states) = text.strip_prefix('R')?.split_once(",C").unwrap_or((&text[1..], "0"));
        let range = range.parse().ok().filter(|range| (1..=MAX_RANGE).contains(range))?;
        let states = states.parse::<u16>().ok().filter(|&states| states <= 256)?.max(2);
        let state_weights = state_weights.chars().map(|digit| Some(digit.to_digit(16)? as u8));
        let ranged = Self {
            range,
            states,
            shape: Shape::parse(shape, range)?,
            state_weights: state_weights.collect::<Option<_>>()?,
            births: spans(births)?,
            survivals: spans(survivals)?,
            counts_centre,
            extremes: [0; 2],
        };
        let is_classic = ranged.births.len() == 1 && ranged.survivals.len() == 1;
        // Empty space would add up to something that is not 0.
        let is_weighed = matches!(ranged.state_weights[..], [] | [0, ..])
            && [0, usize::from(states)].contains(&ranged.state_weights.len());
        (is_weighed && (is_classic || counts_centre.is_none())).then(|| ranged.measured())
    }
}

/// A list such as `2-4,7` or `34..58`.
fn spans(list: &str) -> Option<Spans> {
    let mut listed = Spans::new();
    for item in list.split(',').filter(|_| !list.is_empty()) {
        let (first, last) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        let [first, last] = [first, last].map(|end| end.parse::<u32>().ok().map(i64::from));
        listed.push(Some([first?, last?]).filter(|_| first <= last)?);
    }
    Some(joined(listed))
}

impl Display for Ranged {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let [survivals, births] = [&self.survivals, &self.births].map(|spans| {
            let items = spans.iter().map(|&[first, last]| match self.counts_centre {
                Some(_) => format!("{first}..{last}"),
                None if first == last => first.to_string(),
                None => format!("{first}-{last}"),
            });
            Vec::from_iter(items).join(",")
        });
        write!(formatter, "R{},C{}", self.range, if self.states > 2 { self.states } else { 0 })?;
        if let Some(counts_centre) = self.counts_centre {
            write!(formatter, ",M{}", u8::from(counts_centre))?;
        }
        write!(formatter, ",S{survivals},B{births}")?;
        let is_weighed = !self.state_weights.is_empty();
        if self.counts_centre.is_some() || self.shape != Shape::Named('M') || is_weighed {
            write!(formatter, ",N{}{}", self.shape, if is_weighed { "," } else { "" })?;
        }
        self.state_weights.iter().try_for_each(|weight| write!(formatter, "{weight:x}"))
    }
}

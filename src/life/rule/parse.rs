//! Rules as text.

use super::{Counts, Neighbourhood, Rule};

messages! {
    /// Why a text is not a rule that Vivarium runs.
    pub enum RuleError {
        Unknown { rule: String } = "rule-unknown": "\"{rule}\" is not a rule that Vivarium knows",
    }
}

impl std::str::FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let digits =
            |half: &str| half.chars().try_fold(0, |set, digit| Some(set | 1 << digit.to_digit(9)?));
        let counts = text.strip_prefix('B').and_then(|rest| rest.split_once("/S")).and_then(
            |(birth, survival)| {
                Some(Counts {
                    birth: digits(birth).filter(|set| set & 1 == 0)?,
                    survival: digits(survival)?,
                })
            },
        );
        let counts = counts.ok_or_else(|| RuleError::Unknown { rule: text.to_owned() })?;
        Ok(Self::totalistic(counts, Neighbourhood::Moore))
    }
}

impl std::fmt::Display for Rule {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let digits = |set: u16| {
            (0..9).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect::<String>()
        };
        let counts = self.counts().unwrap_or(Counts { birth: 0, survival: 0 });
        write!(formatter, "B{}/S{}", digits(counts.birth), digits(counts.survival))
    }
}

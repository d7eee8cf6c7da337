//! Rules from text. The grid comes off first, then a History or Super suffix, and what is left is
//! a name, a MAP, or births and survivals.

use super::isotropic::{arrangements, orientations};
use super::{CENTRE, Grid, Neighbourhood, Rule, RuleError, Stated, map, names};
use crate::life::message::excerpt;

/// The longest side of a grid, as in Golly.
const MAX_SIDE: u32 = 2_000_000_000;
/// Far longer than any rule.
const MAX_BYTES: usize = 1000;

impl std::str::FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Ok(Stated::parse(text)?.rule)
    }
}

impl Stated {
    pub fn parse(text: &str) -> Result<Self, RuleError> {
        let text = text.trim().trim_matches(['"', '“', '”', '\'']);
        let parser = Parser { text };
        if text.is_empty() {
            return Err(RuleError::Empty);
        } else if text.len() > MAX_BYTES {
            return Err(parser.unknown());
        }
        let compact: String = text.split_whitespace().collect();
        let (body, grid) = compact.split_once(':').unwrap_or((&compact, ""));
        let with_suffix =
            [("history", 7), ("super", 26)].into_iter().find_map(|(suffix, states)| {
                let (base, end) = body.split_at_checked(body.len().checked_sub(suffix.len())?)?;
                end.eq_ignore_ascii_case(suffix).then_some((base, states))
            });
        // A MAP's data may happen to end in one of the suffixes.
        let (body, states) =
            with_suffix.filter(|_| parser.body(body).is_err()).unwrap_or((body, 2));
        let rule = parser.body(body)?;
        if rule.lives(0) {
            return Err(RuleError::BirthOnZero { rule: parser.quote() });
        }
        Ok(Self { rule: rule.with_grid(parser.grid(&grid.to_ascii_lowercase())?), states })
    }
}

/// Holds the whole rule, to quote it in errors.
struct Parser<'a> {
    text: &'a str,
}

impl Parser<'_> {
    fn quote(&self) -> String {
        excerpt(self.text)
    }

    fn unknown(&self) -> RuleError {
        RuleError::Unknown { rule: self.quote() }
    }

    fn grid(&self, text: &str) -> Result<Grid, RuleError> {
        let rule = self.quote();
        let (shape, size): (fn(u32, u32) -> Grid, _) = match text.split_at_checked(1) {
            _ if text.is_empty() => return Ok(Grid::ENDLESS),
            Some(("p", size)) => (Grid::plane, size),
            Some(("t", size)) if !size.contains(['+', '-', '*']) => (Grid::torus, size),
            Some(("t" | "k" | "c" | "s", _)) => return Err(RuleError::TwistedGrid { rule }),
            _ => return Err(RuleError::Grid { rule }),
        };
        let (width, height) = size.split_once([',', 'x', '×']).unwrap_or((size, size));
        let side = |text: &str| text.parse().ok().filter(|&side| side <= MAX_SIDE);
        side(width)
            .zip(side(height))
            .map(|(width, height)| shape(width, height))
            .ok_or(RuleError::Grid { rule })
    }

    /// A rule without its grid or suffix. It may still be a B0 rule.
    fn body(&self, body: &str) -> Result<Rule, RuleError> {
        let body = names::rule_named(body).unwrap_or(body);
        let lower = body.to_ascii_lowercase().replace(['−', '–'], "-");
        let numbered = |start: &str| {
            lower.strip_prefix(start).is_some_and(|rest| rest.starts_with(char::is_numeric))
        };
        let rule = self.quote();
        if lower.starts_with("map") {
            map::decode(&body[3..]).ok_or(RuleError::Map { rule })
        } else if names::is_table(body) {
            Err(RuleError::Table { rule })
        } else if numbered("w") || numbered("rule") {
            Err(RuleError::Wolfram { rule })
        } else if numbered("r")
            || (numbered("") && lower.matches(',').count() == 4 && !lower.contains('/'))
        {
            Err(RuleError::LargerThanLife { rule })
        } else {
            self.births_and_survivals(&lower)
        }
    }

    fn births_and_survivals(&self, text: &str) -> Result<Rule, RuleError> {
        let (text, neighbourhood) = match text.split_at_checked(text.len().saturating_sub(1)) {
            Some((text, "v")) => (text, Neighbourhood::VonNeumann),
            Some((text, "h")) => (text, Neighbourhood::Hexagonal),
            Some((text, "m")) => (text, Neighbourhood::Moore),
            _ => (text, Neighbourhood::Moore),
        };
        let [birth, survival, states] = parts(text).ok_or_else(|| self.unknown())?;
        match states.parse::<u32>() {
            _ if states.is_empty() => {}
            Ok(2) => {}
            Ok(3..) => return Err(RuleError::Generations { rule: self.quote() }),
            _ => return Err(self.unknown()),
        }
        let births = self.windows(birth, neighbourhood)?;
        let survivals = self.windows(survival, neighbourhood)?;
        Ok(Rule::from_fn(neighbourhood, |window| {
            let allowed = if window & CENTRE == 0 { &births } else { &survivals };
            allowed[usize::from(window & neighbourhood.mask())]
        }))
    }

    /// The arrangements of neighbours that a half such as `2-a34q` lists.
    fn windows(
        &self,
        mut half: &str,
        neighbourhood: Neighbourhood,
    ) -> Result<[bool; 512], RuleError> {
        let mut listed = [false; 512];
        while let Some(digit) = half.chars().next() {
            let count = digit.to_digit(10).ok_or_else(|| self.unknown())?;
            let (letters, rest) =
                half[1..].split_at(half[1..].find(char::is_numeric).unwrap_or(half.len() - 1));
            let letters = letters.trim_end_matches(',');
            let (negated, letters) = letters
                .strip_prefix('-')
                .map_or((letters.is_empty(), letters), |rest| (true, rest));
            let (rule, most) = (self.quote(), neighbourhood.mask().count_ones());
            if count > most {
                return Err(RuleError::Neighbours { rule, count, most });
            } else if half[1..].starts_with('-') && letters.is_empty()
                || !letters.chars().all(|c| c.is_ascii_lowercase())
            {
                return Err(self.unknown());
            } else if !letters.is_empty() && neighbourhood != Neighbourhood::Moore {
                return Err(RuleError::LettersNeedMoore { rule });
            } else if let Some(letter) =
                letters.chars().find(|&c| arrangements(count).all(|(known, _)| known != c))
            {
                return Err(RuleError::Letter { rule, count, letter });
            }
            for (_, example) in
                arrangements(count).filter(|(letter, _)| letters.contains(*letter) != negated)
            {
                orientations(example)
                    .into_iter()
                    .for_each(|window| listed[usize::from(window)] = true);
            }
            half = rest;
        }
        Ok(listed)
    }
}

/// The births, the survivals and the number of states. A part is known by its label (`b`, `s`,
/// and `g` or `c`), and those without one take the free places in the order survivals, births,
/// states.
fn parts(text: &str) -> Option<[&str; 3]> {
    // Labels alone, as in `bs`, are a word.
    if text.chars().all(char::is_alphabetic) {
        return None;
    }
    let (mut places, mut unlabelled) = ([None; 3], Vec::new());
    for mut field in text.split(['/', '_', '\\', ';', '|']) {
        loop {
            let next_label =
                field.match_indices(['b', 's', 'g']).map(|(at, _)| at).find(|&at| at > 0);
            let (part, rest) = field.split_at(next_label.unwrap_or(field.len()));
            let part = if rest.is_empty() { part } else { part.trim_end_matches([',', '-']) };
            let place = match part.chars().next() {
                Some('b') => Some(0),
                Some('s') => Some(1),
                Some('g' | 'c') => Some(2),
                _ => None,
            };
            match place {
                Some(place)
                    if places[place].replace(part[1..].trim_start_matches('=')).is_some() =>
                {
                    return None;
                }
                Some(_) => {}
                // So is a number that runs on into letters, as in `256Colours`.
                None if part.ends_with(char::is_alphabetic) && rest.len() == 1 => return None,
                None => unlabelled.push(part),
            }
            field = rest;
            if field.is_empty() {
                break;
            }
        }
    }
    // A lone number is more likely a mistake than a rule with no births. Births and survivals may
    // be empty, but the `c` of `cb2` labels nothing.
    if places[..2] == [None; 2] && unlabelled.len() < 2 || places[2] == Some("") {
        return None;
    }
    let mut unlabelled = unlabelled.into_iter();
    let [survival, birth, states] =
        [1, 0, 2].map(|place| places[place].or_else(|| unlabelled.next()).unwrap_or(""));
    unlabelled.next().is_none().then_some([birth, survival, states])
}

//! Rules from text. The grid comes off first. What is left is a notation, the name of a rule file
//! or a known name, in that order, so a file can never change what `B3/S23` means.

use std::sync::Arc;

use super::binary::{Background, Binary};
use super::definition::{Family, MAX_FILLED_SIDE, Rule};
use super::error::{RuleError, RuleFileError};
use super::file::{RuleFile, is_too_long_a_name};
use super::grid::Grid;
use super::margolus::Margolus;
use super::marks::Marks;
use super::ranged::{MAX_GAUSSIAN_RANGE, Ranged};
use super::{built_in, mcell, names, notation};
use crate::message::excerpt;

/// Enough for a custom neighbourhood of range 100.
const MAX_BYTES: usize = 12_000;

/// Finds a rule file by its stem.
pub type FindFile<'a> = &'a dyn Fn(&str) -> Result<Option<RuleFile>, RuleError>;

impl std::str::FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse(text, &|_| Ok(None))
    }
}

/// The rule that `text` spells or names.
pub(super) fn parse(text: &str, find: FindFile) -> Result<Rule, RuleError> {
    let text = text.trim().trim_matches(['"', '“', '”', '\'']);
    let parser = Parser { rule: excerpt(text) };
    if text.is_empty() {
        return Err(RuleError::Empty);
    } else if text.len() > MAX_BYTES {
        return Err(RuleError::TooLong { rule: parser.rule });
    }
    let compact: String = text.split_whitespace().collect();
    let (body, grid) = compact.split_once(':').unwrap_or((&compact, ""));
    let rule = parser.with_file(body, find)?;
    parser.on_grid(&rule, &grid.to_ascii_lowercase())
}

impl RuleFile {
    /// The rule that it defines or gives its looks to, on an endless board.
    pub fn rule(&self) -> Result<Rule, RuleError> {
        let own = RuleFile::stem_for(self.name());
        parse(self.name(), &|stem| Ok((own.as_deref() == Some(stem)).then(|| self.clone())))
    }
}

struct Parser {
    /// The whole rule, to quote in errors.
    rule: String,
}

impl Parser {
    fn unknown(&self) -> RuleError {
        RuleError::Unknown { rule: self.rule.clone() }
    }

    fn on_grid(&self, rule: &Rule, text: &str) -> Result<Rule, RuleError> {
        let quoted = self.rule.clone();
        let grid = match (text, &rule.family) {
            ("", _) | ("t" | "p", Family::Ranged(_)) => Grid::ENDLESS,
            _ => Grid::parse(text).ok_or(RuleError::Grid { rule: quoted.clone() })?,
        };
        let fitted = rule.with_grid(grid);
        if rule.fills_space() && grid.width().max(grid.height()) > MAX_FILLED_SIDE {
            Err(RuleError::FilledGrid { rule: quoted, most: MAX_FILLED_SIDE })
        } else if grid.is_twisted() && !fitted.grid.is_twisted() {
            Err(RuleError::TwistedGrid { rule: quoted })
        } else {
            Ok(fitted)
        }
    }

    /// A rule without its grid. A file with no table may still give it its looks.
    fn with_file(&self, body: &str, find: FindFile) -> Result<Rule, RuleError> {
        let spelled = self.marked(body, |body| self.spelled(body));
        if let Ok(rule) = spelled.clone().map(Rule::new)
            && rule.states() == 2
        {
            return Ok(rule);
        }
        let file = file_for(body, find)?;
        let refused = |cause| Err(RuleError::FileRefused { name: excerpt(body), cause });
        let family = match (spelled, file.as_ref().and_then(RuleFile::table)) {
            // Golly has tables for some of these, such as LifeHistory, in colours of their own.
            (Ok(family), Some(_)) => return Ok(Rule::new(family)),
            (Ok(family), None) => family,
            (Err(_), Some(table)) => Family::Table(table.clone()),
            (Err(error), None) => match self.marked(body, |body| self.named(body)) {
                Err(RuleError::Unknown { .. }) => {
                    return match error {
                        _ if file.is_some() => refused(RuleFileError::NoTable),
                        RuleError::Unknown { .. } if is_too_long_a_name(body) => {
                            refused(RuleFileError::LongName)
                        }
                        _ => Err(error),
                    };
                }
                named => named?,
            },
        };
        let rule = Rule::new(family);
        let file = match (file, RuleFile::stem_for(&rule.to_string())) {
            (Some(file), _) if file.table().is_some() => Some(file),
            // Looks take the name that the rule is written under, so that they are found again.
            (Some(looks), Some(stem)) if rule.states() > 2 => Some(looks.renamed(&stem)),
            _ => None,
        };
        Ok(Rule { file, ..rule })
    }

    /// The rule that `read` finds in `body`, or in what comes before a suffix such as History.
    fn marked(
        &self,
        body: &str,
        read: impl Fn(&str) -> Result<Family, RuleError>,
    ) -> Result<Family, RuleError> {
        let suffixed = Marks::ALL.into_iter().find_map(|marks| {
            let (base, end) =
                body.split_at_checked(body.len().checked_sub(marks.suffix().len())?)?;
            end.eq_ignore_ascii_case(marks.suffix()).then_some((base, marks))
        });
        // A MAP's data may happen to end in one of the suffixes.
        let Some((base, marks)) = suffixed else { return read(body) };
        read(body).or_else(|_| {
            let is_life = base.is_empty() || base.eq_ignore_ascii_case("state");
            let Family::Binary(binary) = read(if is_life { "Life" } else { base })? else {
                return Err(self.unknown());
            };
            let binary = super::map::for_many_states(base).unwrap_or(binary);
            match binary.wolfram {
                Some(_) => Err(self.unknown()),
                None if binary.takes_marks() => Ok(Family::Marked(binary, marks)),
                None => Err(RuleError::BirthOnZero { rule: self.rule.clone() }),
            }
        })
    }

    fn named(&self, name: &str) -> Result<Family, RuleError> {
        let spelling = names::rule_named(name).unwrap_or(name);
        let key = names::key(spelling);
        match built_in::find(|name| names::key(name) == key) {
            Some(table) => Ok(Family::Table(Arc::new(table))),
            None if key == "hutton32" => Err(RuleError::Table { rule: self.rule.clone() }),
            None if spelling == name => Err(self.unknown()),
            None => self.spelled(spelling),
        }
    }

    /// A rule in one of the notations.
    fn spelled(&self, body: &str) -> Result<Family, RuleError> {
        let (lower, rule) = (body.to_ascii_lowercase(), self.rule.clone());
        let numbered = |start: &str| {
            lower.strip_prefix(start).filter(|rest| rest.starts_with(char::is_numeric))
        };
        let is_number = |text: &&str| text.bytes().all(|byte| byte.is_ascii_digit());
        let is_rule = |half: &str| half.contains(['/', ',']);
        if lower == "life" {
            Ok(Family::Binary(Binary::life()))
        } else if lower.split_once('|').is_some_and(|(a, b)| is_rule(a) && is_rule(b)) {
            Err(RuleError::Alternating { rule })
        } else if let Some(family) = mcell::parse(&lower, &rule) {
            family
        } else if lower.starts_with("2pca4") {
            Err(RuleError::Partitioned { rule })
        } else if let Some(number) = numbered("w").or(numbered("rule")).filter(is_number) {
            let number = number.parse().ok().filter(|number: &u8| number.is_multiple_of(2));
            Ok(Family::Binary(Binary::wolfram(number.ok_or(RuleError::Wolfram { rule })?)))
        } else if let Some(list) =
            numbered("m").or(numbered("ms,d")).filter(|_| lower.contains(','))
        {
            Ok(Family::Margolus(Margolus::parse(list).ok_or(RuleError::Margolus { rule })?))
        } else if Ranged::is_meant(&lower) {
            self.ranged(&lower)
        } else {
            match notation::parse(body, &rule)? {
                (binary, 2) => Ok(Family::Binary(binary)),
                (_, 257..) => Err(RuleError::Generations { rule }),
                (binary, _) if binary.lives(0) => Err(RuleError::BirthOnZero { rule }),
                (binary, states) => Ok(Family::Generations(binary, states as u16)),
            }
        }
    }

    fn ranged(&self, text: &str) -> Result<Family, RuleError> {
        let rule = self.rule.clone();
        let shape = text.split_once(",n").and_then(|(_, shape)| shape.split(',').next());
        if shape.is_some_and(|shape| shape.ends_with('l')) {
            return Err(RuleError::Triangular { rule });
        }
        let range = text.split(',').next().and_then(|field| field.get(1..)?.parse::<u16>().ok());
        if shape == Some("g") && range > Some(MAX_GAUSSIAN_RANGE) {
            return Err(RuleError::GaussianRange { rule, most: MAX_GAUSSIAN_RANGE.into() });
        }
        let ranged = Ranged::parse(text).ok_or(RuleError::LargerThanLife { rule: rule.clone() })?;
        if ranged.states > 2 && ranged.background() != Background::Dead {
            return Err(RuleError::BirthOnZero { rule });
        }
        Ok(Family::Ranged(Arc::new(ranged)))
    }
}

/// The file for a rule. `Foo-2` takes the looks that it lacks from `Foo-shared`.
fn file_for(name: &str, find: FindFile) -> Result<Option<RuleFile>, RuleError> {
    let Some(stem) = RuleFile::stem_for(name) else { return Ok(None) };
    let Some(file) = find(&stem)? else { return Ok(None) };
    let shared = stem.rsplit_once('-').map(|(family, _)| find(&format!("{family}-shared")));
    Ok(Some(shared.transpose()?.flatten().map_or(file.clone(), |it| file.sharing(&it))))
}

//! Sorts a file's comment lines into a name, an author and the rest.

use vivarium_engine::{Rule, RuleError};

use crate::shared::after;

/// Gathers comment lines.
#[derive(Clone, Default)]
pub struct Notes {
    pub name: String,
    pub author: String,
    /// The other lines, with any script.
    pub comments: String,
}

impl Notes {
    pub fn comment(&mut self, text: &str) {
        self.comments.push_str(text.strip_prefix(' ').unwrap_or(text).trim_end());
        self.comments.push('\n');
    }

    /// A comment that may be labelled `Name:` or `Author:`.
    pub fn labelled(&mut self, text: &str) {
        match (after(text, "name:"), after(text, "author:")) {
            (Some(name), _) if self.name.is_empty() => self.name = name.trim().to_owned(),
            (_, Some(author)) if self.author.is_empty() => self.author = author.trim().to_owned(),
            _ => self.comment(text),
        }
    }

    /// What follows the `#` of a line that means nothing else.
    pub fn hashed(&mut self, line: &str) {
        match tagged(line) {
            Some(('N', name)) if self.name.is_empty() => self.name = name.trim().to_owned(),
            Some(('O', author)) if self.author.is_empty() => self.author = author.trim().to_owned(),
            Some(('N' | 'O' | 'C' | 'c' | 'D', text)) => self.comment(text),
            _ => self.comment(line),
        }
    }
}

/// The letter and the text of a line such as `#N Glider`, given what follows the `#`.
pub fn tagged(line: &str) -> Option<(char, &str)> {
    let mut characters = line.chars();
    let (tag, text) = (characters.next()?, characters.as_str());
    (!text.starts_with(char::is_lowercase)).then_some((tag, text))
}

/// The rule on a line such as `#R 23/36`, given what follows the `#`. `#Rule of thumb` has none.
pub fn stated_rule(line: &str) -> Option<&str> {
    let text = line.strip_prefix(['R', 'r'])?;
    let is_rule = text.starts_with(|c: char| !c.is_alphabetic()) || is_meant_as_rule(text);
    Some(text).filter(|text| is_rule && !text.trim().is_empty())
}

/// Whether a text is a rule, be it one that is refused.
pub fn is_meant_as_rule(text: &str) -> bool {
    !matches!(text.parse::<Rule>(), Err(RuleError::Unknown { .. } | RuleError::Empty))
}

//! A scene's name, author and description, as the comment lines of other programs' formats.

use super::detect::MAX_PROSE_LINES;
use super::sink::Sink;
use super::source::{after, head};
use crate::life::message::excerpt;
use crate::life::{Rule, RuleError, Scene};

/// Golly takes whatever follows the 20,000th byte of a line for a new line, and so for cells.
const MAX_LINE_BYTES: usize = 8000;

/// What a format starts the lines for a name, an author and a comment with.
pub struct Markers(pub [&'static str; 3]);

/// The markers of RLE and macrocell.
pub const HASHES: Markers = Markers(["#N ", "#O ", "#C "]);

/// Gathers comment lines.
#[derive(Default)]
pub struct Notes {
    name: String,
    author: String,
    description: String,
}

impl Notes {
    pub fn comment(&mut self, text: &str) {
        self.description.push_str(text.strip_prefix(' ').unwrap_or(text).trim_end());
        self.description.push('\n');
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

    pub fn into_scene(self) -> Scene {
        let description = self.description.trim_matches('\n').to_owned();
        Scene { name: self.name, author: self.author, description, ..Scene::default() }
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

/// A rule other than Life in a comment such as `Rule: B36/S23`, which no format gives a meaning.
pub fn mentioned_rule(description: &str) -> Option<String> {
    description.lines().take(MAX_PROSE_LINES).find_map(|line| {
        let rule =
            after(line.trim_start(), "rule")?.strip_prefix([':', '=', ',', ';', ' ', '\t'])?;
        let rule = rule.trim_start_matches([':', '=', ' ']);
        (is_meant_as_rule(rule) && rule.parse() != Ok(Rule::life())).then(|| excerpt(rule))
    })
}

/// Whether a text is a rule, be it one that is refused.
fn is_meant_as_rule(text: &str) -> bool {
    !matches!(text.parse::<Rule>(), Err(RuleError::Unknown { .. } | RuleError::Empty))
}

/// Writes the notes so that no program can take any of them for a header or for cells.
pub fn write(scene: &Scene, Markers([name, author, comment]): &Markers, sink: &mut Sink) {
    let mut line = |mut marker: &str, text: &str| {
        let text = text.replace(|c: char| c.is_control() && c != '\t', " ");
        let mut rest = text.trim_end();
        loop {
            let part = head(rest, MAX_LINE_BYTES);
            writeln!(sink, "{}{part}", if part.is_empty() { marker.trim_end() } else { marker });
            (marker, rest) = (comment, &rest[part.len()..]);
            if rest.is_empty() {
                break;
            }
        }
    };
    for (marker, text) in [(name, &scene.name), (author, &scene.author)] {
        if !text.trim().is_empty() {
            line(marker, text);
        }
    }
    scene
        .description
        .lines()
        .flat_map(|line| line.split('\r'))
        .for_each(|text| line(comment, text));
}

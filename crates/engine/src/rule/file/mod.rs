//! Golly's `.rule` files: a name, then sections that each start with an `@`.

mod lines;
mod matcher;
mod symmetry;
mod syntax;
mod tree;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use syntax::{Fault, Line, code};

use super::error::{RuleError, RuleFileError};
use super::table::Table;
use crate::Memory;
use crate::message::excerpt;

/// The largest rule file.
pub const MAX_RULE_FILE_BYTES: usize = 16 << 20;
/// A rule file travels in comments, and Golly takes the end of a longer one for cells.
const MAX_LINE_BYTES: usize = 8000;
const MAX_NAME_BYTES: usize = 100;

/// A rule file in Golly's format: a table or a tree, colours, and the names of states.
///
/// ```
/// use vivarium_engine::{Pattern, RuleFile, step};
///
/// let file = RuleFile::parse(
///     "@RULE Fade
///      @TABLE
///      n_states:3
///      neighborhood:vonNeumann
///      symmetries:none
///      1,0,0,0,0,2",
/// )?;
/// let (next, _) = step(&Pattern::from_cells([(0, 0)])?, &file.rule()?)?;
///
/// assert_eq!(next, Pattern::from_states([((0, 0), 2)])?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct RuleFile(Arc<Contents>);

#[derive(Clone, Default)]
struct Contents {
    name: String,
    text: String,
    /// The sections that stepping does not need and links leave out, such as `@ICONS`.
    other_sections: String,
    table: Option<Arc<Table>>,
    table_bytes: usize,
    colours: BTreeMap<u8, [u8; 3]>,
    /// The colours of state 1 and of the last state, with the others between them.
    ramp: Option<[[u8; 3]; 2]>,
    state_names: BTreeMap<u8, String>,
}

impl RuleFile {
    /// Reads a rule file of up to 16 MiB.
    pub fn parse(text: &str) -> Result<Self, RuleError> {
        Self::parse_as(None, text, 1, Memory::UNLIMITED)
    }

    /// Reads a file that was found under `name`, if it was, and starts on `first_line` of its text.
    #[doc(hidden)]
    pub fn parse_as(
        name: Option<&str>,
        text: &str,
        first_line: usize,
        memory: Memory,
    ) -> Result<Self, RuleError> {
        let quoted = excerpt(name.or(Self::name_in(text)).unwrap_or_default());
        let refused = |cause| RuleError::FileRefused { name: quoted.clone(), cause };
        if cfg!(small_player) || text.len() > MAX_RULE_FILE_BYTES {
            return Err(refused(RuleFileError::TooLarge));
        }
        // The text is copied to be kept, and before that to change its line endings.
        let copies = if text.contains('\r') { 2 } else { 1 };
        let ends = text.matches('\n').count().max(text.matches('\r').count());
        let memory = memory.less(copies * text.len() + (ends + 1) * size_of::<Line>());
        let memory = memory.map_err(|limit| refused(limit.into()))?;
        let mut text = Cow::Borrowed(text);
        for ending in ["\r\r\n", "\r\n", "\r"] {
            if text.contains(ending) {
                text = text.replace(ending, "\n").into();
            }
        }
        let trimmed = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        let mut lines = Vec::<Line>::with_capacity(ends + 1);
        lines.extend((first_line..).zip(trimmed).skip_while(|it| it.1.is_empty()));
        let heading = lines.first().map_or(first_line, |line| line.0);
        let contents = match Self::name_in(&text) {
            Some(own) if is_name(own) => Contents::read(name.unwrap_or(own), &lines[1..], memory),
            Some(own) if is_too_long_a_name(own) => Err((heading, RuleFileError::LongName)),
            _ => Err((heading, RuleFileError::Heading)),
        };
        let fault = |(line, cause)| RuleError::File { name: quoted, line, cause };
        contents.map(|contents| Self(Arc::new(contents))).map_err(fault)
    }

    /// The name on the `@RULE` line that `text` starts with.
    pub fn name_in(text: &str) -> Option<&str> {
        let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let line = text.strip_prefix("@RULE")?.split(['\n', '\r']).next()?;
        Some(line.split_whitespace().next().unwrap_or_default())
    }

    /// What the file for the rule `name` is called, without its `.rule`. It is never a path.
    pub fn stem_for(name: &str) -> Option<String> {
        is_name(name).then(|| name.replace(['/', '\\'], "_"))
    }

    /// The name by which patterns ask for it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The file, without its icons and unknown sections. Files with one text are equal.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The sections that [`RuleFile::text`] leaves out, such as `@ICONS`.
    pub fn other_sections(&self) -> &str {
        &self.0.other_sections
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.0.text.len() + self.0.other_sections.len() + self.0.table_bytes
    }

    /// A file with no table, under another name.
    pub(super) fn renamed(&self, name: &str) -> Self {
        let body = self.text().split_once('\n').map_or("", |(_, body)| body);
        let text = format!("@RULE {name}\n{body}");
        Self(Arc::new(Contents { name: name.to_owned(), text, ..Contents::clone(&self.0) }))
    }

    /// The file with the colours, names and icons of `shared`, where it has none of its own.
    pub(super) fn sharing(&self, shared: &Self) -> Self {
        let mut contents = Contents::clone(&self.0);
        let colours: (_, fn(&mut Contents, &str)) = ("\n@COLORS", Contents::add_colour);
        for (heading, add) in [colours, ("\n@NAMES", Contents::add_state_name)] {
            if !self.text().contains(heading)
                && let Some((_, rest)) = shared.text().split_once(heading)
            {
                let section = rest.split("\n@").next().unwrap_or_default().trim_end();
                section.lines().skip(1).for_each(|line| add(&mut contents, line));
                contents.text.extend([&heading[1..], section, "\n"]);
            }
        }
        if !self.other_sections().contains("@ICONS")
            && let Some((_, rest)) = shared.other_sections().split_once("@ICONS")
        {
            let section = rest.split("\n@").next().unwrap_or_default().trim_end();
            contents.other_sections.extend(["@ICONS", section, "\n"]);
        }
        Self(Arc::new(contents))
    }

    pub(super) fn table(&self) -> Option<&Arc<Table>> {
        self.0.table.as_ref()
    }

    pub(super) fn colour(&self, state: u8, states: u16) -> Option<[u8; 3]> {
        self.0.colours.get(&state).copied().or_else(|| {
            let [first, last] = self.0.ramp?.map(|colour| colour.map(i32::from));
            let (step, steps) = (i32::from(state.checked_sub(1)?), i32::from(states - 2).max(1));
            Some([0, 1, 2].map(|at| (first[at] + (last[at] - first[at]) * step / steps) as u8))
        })
    }

    pub(super) fn state_name(&self, state: u8) -> Option<&str> {
        self.0.state_names.get(&state).map(String::as_str)
    }
}

/// A name has to survive in the header of an RLE file.
fn is_name(name: &str) -> bool {
    (1..=MAX_NAME_BYTES).contains(&name.len()) && name.chars().all(is_allowed_in_name)
}

/// Whether only its length keeps `text` from being a name.
pub(super) fn is_too_long_a_name(text: &str) -> bool {
    text.len() > MAX_NAME_BYTES && text.chars().all(is_allowed_in_name)
}

fn is_allowed_in_name(sign: char) -> bool {
    !sign.is_control() && !sign.is_whitespace() && !",;:#=\"$!".contains(sign)
}

impl Contents {
    /// Reads the lines below the `@RULE` line.
    fn read(name: &str, lines: &[Line], memory: Memory) -> Result<Self, Fault> {
        let text = format!("@RULE {name}\n");
        let mut contents = Self { name: name.to_owned(), text, ..Self::default() };
        for section in lines.chunk_by(|_, next| !next.1.starts_with('@')) {
            let ((number, heading), body) = (section[0], &section[1..]);
            let mut is_used = true;
            match heading.split([' ', '\t', '#']).next().unwrap_or_default() {
                kind @ ("@TABLE" | "@TREE") if contents.table.is_none() => {
                    if let Some(long) = body.iter().find(|it| code(it.1).len() > MAX_LINE_BYTES) {
                        return Err((long.0, RuleFileError::LongLine));
                    }
                    let read = if kind == "@TABLE" { lines::read } else { tree::read };
                    let (table, bytes) = read(name, number, body, memory)?;
                    if table.next_state([0; 9]) != 0 {
                        return Err((number, RuleFileError::FillsSpace));
                    }
                    (contents.table, contents.table_bytes) = (Some(Arc::new(table)), bytes);
                }
                "@COLORS" => body.iter().for_each(|line| contents.add_colour(line.1)),
                "@NAMES" => body.iter().for_each(|line| contents.add_state_name(line.1)),
                // A second name starts another file, which is not part of this one.
                "@RULE" => continue,
                // What has no heading is the description, below the name.
                other => is_used = !other.starts_with('@'),
            }
            let text = if is_used { &mut contents.text } else { &mut contents.other_sections };
            text.reserve(section.iter().map(|line| line.1.len() + 1).sum());
            for (_, line) in section {
                let line = &line[..line.floor_char_boundary(MAX_LINE_BYTES)];
                text.extend([line.replace(char::is_control, " ").trim(), "\n"]);
            }
        }
        for text in [&mut contents.text, &mut contents.other_sections] {
            text.truncate(text.trim_end().len() + 1);
        }
        Ok(contents)
    }

    /// As in Golly, a line that is neither a colour nor a ramp is a remark.
    fn add_colour(&mut self, line: &str) {
        let numbers = line.split_whitespace().map_while(|word| word.parse::<u8>().ok());
        match Vec::from_iter(numbers.take(6))[..] {
            [a, b, c, d, e, f] => self.ramp = Some([[a, b, c], [d, e, f]]),
            [state, red, green, blue, ..] => _ = self.colours.insert(state, [red, green, blue]),
            _ => {}
        }
    }

    fn add_state_name(&mut self, line: &str) {
        if let Some((state, name)) = line.split_once(char::is_whitespace)
            && let Ok(state) = state.parse()
        {
            self.state_names.insert(state, excerpt(name.trim()));
        }
    }
}

impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.text() == other.text()
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl std::fmt::Debug for RuleFile {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "RuleFile({})", self.name())
    }
}

//! A cursor over a file's text, which yields as it moves and knows its line numbers.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use vivarium_engine::{Grid, JobContext, Memory, Rule, RuleError};

use super::rule_files::RuleFiles;
use crate::shared::ReadError;

/// How much text the slower readers get through in about a millisecond.
pub const SLICE_BYTES: usize = 32 << 10;
/// How many lines of other text may stand above a pattern, not counting comments.
pub const MAX_PROSE_LINES: usize = 100;
/// As much of a line as is needed to tell what it is.
pub const PEEK_BYTES: usize = 4096;

#[derive(Clone)]
pub struct Source<'a> {
    whole: &'a str,
    /// What is still to be read: always a part of `whole`.
    pub rest: &'a str,
    pub cx: &'a JobContext,
    /// What the cells may take.
    pub memory: Memory,
    /// The caller's rule, to use in place of the file's.
    pub rule_override: Option<&'a Rule>,
    pub rule_files: RuleFiles<'a>,
    /// Whether the file has stated a rule, to this cursor or a clone of it.
    pub has_rule: Arc<AtomicBool>,
    next_yield: usize,
    /// Whether lines of `whole` are lines of the file.
    is_numbered: bool,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, memory: Memory, cx: &'a JobContext) -> Self {
        Self {
            whole: text,
            rest: text,
            cx,
            memory,
            has_rule: Arc::default(),
            next_yield: SLICE_BYTES,
            is_numbered: true,
            rule_override: None,
            rule_files: RuleFiles::default(),
        }
    }

    /// A cursor over a string from this text. One that had to be copied has no line numbers.
    pub fn within(&self, part: &'a str) -> Self {
        match self.offset(part) {
            Some(_) => Self { rest: part, ..self.clone() },
            None => Self { is_numbered: false, ..Self::new(part, self.memory, self.cx) },
        }
    }

    /// Where `part` starts, if it is a slice of this text.
    fn offset(&self, part: &str) -> Option<usize> {
        let offset = part.as_ptr().addr().checked_sub(self.whole.as_ptr().addr())?;
        (offset <= self.whole.len()).then_some(offset)
    }

    /// Reports progress and yields, if a slice has been read since the last time.
    pub async fn yield_if_due(&mut self) {
        let offset = self.offset(self.rest).unwrap_or(0);
        if offset >= self.next_yield {
            self.next_yield = offset + SLICE_BYTES;
            self.cx.report(offset as f32 / self.whole.len() as f32);
            self.cx.yield_now().await;
        }
    }

    /// The next line, without its ending.
    pub async fn line(&mut self) -> Option<&'a str> {
        self.yield_if_due().await;
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        self.rest = &rest[line_end_length(rest.as_bytes())..];
        Some(line)
    }

    /// The next line that is neither blank nor a `#` comment. The cursor stays where it is.
    pub async fn first_data_line(&self) -> Option<&'a str> {
        let mut lines = self.clone();
        loop {
            let line = lines.line().await?.trim();
            if !line.is_empty() && !line.starts_with('#') {
                return Some(line);
            }
        }
    }

    /// Goes back or on to the start of `part`, a slice of this text.
    pub fn seek(&mut self, part: &str) {
        if let Some((start, rest)) = self.offset(part).zip(self.offset(self.rest)) {
            self.rest = &self.whole[start..rest + self.rest.len()];
        }
    }

    /// Stops at the start of `part`, a slice of what is still to be read.
    pub fn end_at(&mut self, part: &str) {
        if let Some((start, end)) = self.offset(self.rest).zip(self.offset(part)) {
            self.rest = &self.whole[start..end];
        }
    }

    /// The number of the line on which `part` starts, if it is a slice of this text.
    pub fn line_number(&self, part: &str) -> Option<usize> {
        let before = &self.whole.as_bytes()[..self.offset(part).filter(|_| self.is_numbered)?];
        let ends = memchr::memchr2_iter(b'\n', b'\r', before);
        Some(1 + ends.filter(|&at| line_end_length(&before[at..]) == 1).count())
    }

    /// The rule that the file states, with its marks if it has any.
    pub fn rule(&self, text: &str) -> Result<Rule, ReadError> {
        self.has_rule.store(true, Relaxed);
        let stated = Rule::parse_with_files(text, &|stem| self.rule_files.find(stem, self.memory));
        Ok(stated.or_else(|error| self.rule_override.map(|_| self.unstated_rule()).ok_or(error))?)
    }

    /// The rule of a file that states none, by which its states are checked.
    pub fn unstated_rule(&self) -> Rule {
        let with_states = self.rule_override.filter(|rule| rule.states() > 2);
        with_states.map_or_else(Rule::life, |rule| rule.with_grid(Grid::ENDLESS))
    }

    /// An error on the line where `part` starts.
    pub fn error(&self, part: &str, cause: impl Into<ReadError>) -> ReadError {
        match (self.line_number(part), cause.into()) {
            // A rule file has lines of its own.
            (None, cause) | (_, cause @ ReadError::Rule { cause: RuleError::File { .. } }) => cause,
            (Some(line), cause) => ReadError::AtLine { line, cause: Box::new(cause) },
        }
    }
}

/// Lines end in LF, CRLF or CR, or in CRCRLF after one conversion too many.
fn line_end_length(bytes: &[u8]) -> usize {
    match bytes {
        [] => 0,
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        _ => 1,
    }
}

//! The buffer that writers fill, which yields as it grows and stops at a size limit.

use std::io::Write as _;

use vivarium_engine::{JobContext, Memory, Pattern, Rect, Rule, Scene};

use crate::shared::{Format, Warning, WriteError};

/// How much work, in bytes written or the equivalent, takes about a millisecond.
const SLICE: usize = 128 << 10;

/// A file's contents, ready to be stored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The file, which is UTF-8 text.
    pub bytes: Vec<u8>,
    /// What the format could not keep.
    pub warnings: Vec<Warning>,
}

pub struct Sink<'a> {
    pub bytes: Vec<u8>,
    pub warnings: Vec<Warning>,
    pub cx: &'a JobContext,
    /// What the bytes may take.
    pub memory: Memory,
    pub format: Format,
    limit: usize,
    /// Work done that left no bytes.
    idle: usize,
    next_yield: usize,
}

impl<'a> Sink<'a> {
    pub fn new(format: Format, limit: usize, cx: &'a JobContext) -> Self {
        let (bytes, warnings) = Default::default();
        let memory = Memory::UNLIMITED;
        Self { bytes, warnings, cx, memory, format, limit, idle: 0, next_yield: SLICE }
    }

    pub fn push(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
    }

    /// Makes `write!` work, with no error to ignore.
    pub fn write_fmt(&mut self, arguments: std::fmt::Arguments) {
        self.bytes.write_fmt(arguments).expect("writing to memory cannot fail");
    }

    /// Appends a number, faster than `write!` does.
    pub fn number(&mut self, mut number: u64) {
        let mut digits = [0; 20];
        let mut start = digits.len();
        while number > 0 || start == digits.len() {
            start -= 1;
            digits[start] = b'0' + (number % 10) as u8;
            number /= 10;
        }
        self.bytes.extend_from_slice(&digits[start..]);
    }

    pub fn too_large(&self) -> WriteError {
        match self.format {
            Format::Link => WriteError::LinkTooLong,
            Format::Ron | Format::Macrocell => WriteError::TreeTooLarge,
            format => WriteError::TooLarge { format },
        }
    }

    /// Refuses if `bytes` more would pass the limit of the format or of memory.
    pub fn expect(&self, bytes: u128) -> Result<(), WriteError> {
        let total = bytes.saturating_add(self.bytes.len() as u128);
        if total > self.limit as u128 {
            return Err(self.too_large());
        }
        Ok(self.memory.check(total as usize)?)
    }

    pub fn warn_if(&mut self, holds: bool, warning: Warning) {
        self.warnings.extend(holds.then_some(warning));
    }

    /// Warns if Golly, which counts in 32 bits outside macrocell files, would misplace the cells.
    pub fn warn_if_far(&mut self, pattern: &Pattern) {
        const REACH: i64 = 1_000_000_000;
        let near = Rect::new((-REACH, -REACH), (REACH, REACH));
        let is_far = pattern.bounds().is_some_and(|bounds| near.union(bounds) != near);
        self.warn_if(is_far, Warning::FarForGolly);
    }

    /// Warns of what a format with no generation loses, if its files open under `implied`.
    pub fn warn_of_losses(&mut self, scene: &Scene, implied: &Rule) {
        let lost = Warning::RuleLost { rule: scene.rule.to_string(), implied: implied.to_string() };
        self.warn_if(scene.rule != *implied, lost);
        self.warn_if(scene.generation > 0, Warning::GenerationLost);
    }

    /// Checks the limit, and yields if it is time. `work` counts effort that wrote nothing.
    pub async fn yield_if_due(&mut self, work: usize) -> Result<(), WriteError> {
        self.idle += work;
        if self.bytes.len() + self.idle >= self.next_yield {
            self.expect(0)?;
            (self.idle, self.next_yield) = (0, self.bytes.len() + SLICE);
            self.cx.yield_now().await;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Written, WriteError> {
        self.expect(0)?;
        self.cx.report(1.0);
        Ok(Written { bytes: self.bytes, warnings: self.warnings })
    }
}

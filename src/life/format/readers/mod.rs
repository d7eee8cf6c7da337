//! Reading a file: decompress it, decode its text, detect its format, and call that reader.

mod apgcode;
mod canvas;
mod dblife;
mod detect;
mod encoding;
mod gzip;
mod life106;
mod link;
mod macrocell;
mod mcell;
mod mention;
mod notes;
mod opened;
mod plaintext;
mod post;
mod rle;
mod ron;
mod rule_files;
mod scatter;
mod script;
mod source;
mod state_canvas;
mod table;
mod values;
mod zip;

use std::borrow::Cow;
use std::sync::atomic::Ordering::Relaxed;

use super::shared::error::{ReadError, Warning};
use super::shared::kind::Format;
use crate::life::job::{Pace, finish};
use crate::life::{Grid, Memory, Rule, RuleFile};
pub use apgcode::is_code as is_apgcode;
pub(crate) use encoding::text as decode_text;
use link::Payload;
pub use link::is_link;
pub use opened::Opened;
use rule_files::RuleFiles;
pub use rule_files::{RuleBytes, read_rule_file};
use source::Source;
pub use zip::{Archive, has_pattern_ending, is_zip};

/// Reads a pattern file or a share link, telling its format from its contents. A History or Super
/// pattern opens under its base rule, unless it has walls.
pub fn read(bytes: &[u8]) -> Result<Opened, ReadError> {
    Reader::new().read(bytes)
}

/// Reads a file as the given format.
pub fn read_as(bytes: &[u8], format: Format) -> Result<Opened, ReadError> {
    Reader::new().format(format).read(bytes)
}

/// [`read`] or [`read_as`], in slices and with progress.
#[doc(hidden)]
pub async fn read_paced(
    bytes: &[u8],
    format: Option<Format>,
    pace: &Pace,
) -> Result<Opened, ReadError> {
    Reader { format, ..Reader::new() }.read_paced(bytes, pace).await
}

/// [`read`], with options.
///
/// ```
/// use vivarium::life::format::Reader;
///
/// let scene = Reader::new().keep_marks().read(b"x = 3, y = 1, rule = LifeHistory\nABC!")?.scene;
///
/// assert_eq!(scene.rule.to_string(), "LifeHistory");
/// assert_eq!(scene.pattern.state((1, 0).into()), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Reader<'a> {
    pub(crate) format: Option<Format>,
    keeps_marks: bool,
    /// A rule in place of the file's own, which may then be one that is refused.
    pub(crate) rule: Option<&'a Rule>,
    /// What the file, its text and its cells must all fit in.
    pub(crate) memory: Memory,
    rule_files: RuleFiles<'a>,
}

impl Default for Reader<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Reader<'a> {
    /// A reader that does as [`read`] does.
    pub fn new() -> Self {
        let (memory, rule_files) = (Memory::UNLIMITED, RuleFiles::default());
        Self { format: None, keeps_marks: false, rule: None, memory, rule_files }
    }

    /// Reads files as this format.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Keeps the marks of History and Super patterns.
    pub fn keep_marks(self) -> Self {
        Self { keeps_marks: true, ..self }
    }

    /// Adds rule files that patterns may name. One that comes with the pattern wins.
    pub fn rule_files(mut self, files: &'a [RuleFile]) -> Self {
        self.rule_files.parsed = files;
        self
    }

    /// Where to look for a rule file last of all.
    #[doc(hidden)]
    pub fn rule_folders(mut self, folders: RuleBytes<'a>) -> Self {
        self.rule_files.folders = Some(folders);
        self
    }

    /// Reads a pattern file or a share link.
    pub fn read(&self, bytes: &[u8]) -> Result<Opened, ReadError> {
        finish(async |pace| self.read_paced(bytes, pace).await)
    }

    /// A rule, which may be that of one of the reader's files.
    #[doc(hidden)]
    pub fn parse_rule(&self, text: &str) -> Result<Rule, crate::life::RuleError> {
        let rule = Rule::parse_with_files(text, &|stem| self.rule_files.find(stem))?;
        Ok(if self.keeps_marks { rule } else { rule.without_marks() })
    }

    /// A scene that was not read from a file, as if it had been.
    pub(crate) fn finish(&self, opened: Opened) -> Result<Opened, ReadError> {
        let opened = opened.under(self.rule)?;
        Ok(if self.keeps_marks { opened } else { opened.flattened() })
    }

    /// [`Reader::read`], in slices and with progress.
    #[doc(hidden)]
    pub async fn read_paced(&self, bytes: &[u8], pace: &Pace) -> Result<Opened, ReadError> {
        let unpacked = gzip::unpacked(bytes, self.memory, pace).await?;
        let copied = if let Cow::Owned(unpacked) = &unpacked { unpacked.len() } else { 0 };
        let reader = Self { memory: self.memory.less(bytes.len() + copied)?, ..self.clone() };
        let opened = match zip::is_zip(&unpacked) || self.format == Some(Format::Zip) {
            true => reader.read_zip(&unpacked, pace).await?,
            false => reader.read_text(&unpacked, pace).await?,
        };
        pace.report(1.0);
        self.finish(opened)
    }

    async fn read_zip(&self, bytes: &[u8], pace: &Pace) -> Result<Opened, ReadError> {
        let archive = zip::Archive::open(bytes)?;
        let find = |stem: &str| archive.rule_file(stem);
        let mut reader: Reader = self.clone();
        reader.format = self.format.filter(|&format| format != Format::Zip);
        reader.rule_files.archive = Some(&find);
        let read = async |bytes: &[u8]| {
            let memory = self.memory.less(bytes.len())?;
            let unpacked = gzip::unpacked(bytes, memory, pace).await?;
            Reader { memory, ..reader.clone() }.read_text(&unpacked, pace).await
        };
        Ok(Opened { format: Format::Zip, ..archive.first_pattern(self.memory, pace, read).await? })
    }

    async fn read_text(&self, bytes: &[u8], pace: &Pace) -> Result<Opened, ReadError> {
        let text = encoding::text(bytes, self.memory, pace).await?;
        let copied = if let Cow::Owned(text) = &text { text.len() } else { 0 };
        let mut source = Source::new(&text, self.memory.less(copied)?, pace);
        let has_rule = source.has_rule.clone();
        (source.rule_override, source.rule_files) = (self.rule, self.rule_files.clone());
        let post = post::detach_rule_files(&mut source).await?;
        detect::unwrap(&mut source).await?;
        let detected = match self.format {
            Some(format) => format,
            None => detect::format(&mut source).await?,
        };
        let unstated_rule = source.unstated_rule();
        let mut opened = match detected {
            Format::Ron => ron::read(source).await?,
            Format::Rle => rle::read(source).await?,
            Format::Macrocell => macrocell::read(source, unstated_rule).await?,
            Format::Link => self.read_link(source).await?,
            Format::Plaintext | Format::Life105 => plaintext::read(source, detected).await?,
            Format::Life106 => life106::read(source).await?,
            Format::Board | Format::List => table::read(source, self.format).await?,
            Format::Apgcode => apgcode::read(source).await?,
            Format::MCell => mcell::read(source).await?,
            Format::DbLife => dblife::read(source).await?,
            Format::Zip => return Err(ReadError::Zip),
        };
        let is_scene = matches!(opened.format, Format::Ron | Format::Link);
        if !is_scene {
            script::follow(&mut opened, pace).await?;
        }
        let is_life = opened.scene.rule.with_grid(Grid::ENDLESS) == Rule::life();
        if !is_scene && self.rule.is_none() && is_life {
            let mentioned = mention::labelled_rule(&opened.scene.description)
                .or_else(|| (!has_rule.load(Relaxed)).then(|| mention::rule_in_prose(post))?);
            opened.warnings.extend(mentioned.map(|rule| Warning::RuleInComment { rule }));
        }
        Ok(opened)
    }

    async fn read_link(&self, source: Source<'_>) -> Result<Opened, ReadError> {
        let (text, format) = match link::payload(source.rest)? {
            Payload::Scene(text) => (text, Some(Format::Ron)),
            Payload::Pattern(text) => (text, None),
        };
        let reader = Self { format, memory: source.memory, ..self.clone() };
        let opened = Box::pin(reader.read_text(text.as_bytes(), source.pace)).await?;
        Ok(Opened { format: Format::Link, ..opened })
    }
}

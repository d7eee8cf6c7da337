//! Reading a file: decompress it, decode its text, detect its format, and call that reader.

mod apgcode;
mod canvas;
mod detect;
mod encoding;
mod gzip;
mod life106;
mod link;
mod macrocell;
mod mention;
mod notes;
mod opened;
mod plaintext;
mod rle;
mod ron;
mod scatter;
mod source;
mod table;
mod values;

use std::borrow::Cow;
use std::sync::atomic::Ordering::Relaxed;

use super::shared::error::{ReadError, Warning};
use super::shared::kind::Format;
use crate::life::job::{Pace, finish};
use crate::life::{Grid, Memory, Rule};
pub use apgcode::is_code as is_apgcode;
use link::Payload;
pub use link::is_link;
pub use opened::Opened;
use source::Source;

/// Reads a pattern file or a share link, telling its format from its contents.
pub fn read(bytes: &[u8]) -> Result<Opened, ReadError> {
    finish(async |pace| read_paced(bytes, None, pace).await)
}

/// Reads a file as the given format.
pub fn read_as(bytes: &[u8], format: Format) -> Result<Opened, ReadError> {
    finish(async |pace| read_paced(bytes, Some(format), pace).await)
}

/// [`read`] or [`read_as`], in slices and with progress.
#[doc(hidden)]
pub async fn read_paced(
    bytes: &[u8],
    format: Option<Format>,
    pace: &Pace,
) -> Result<Opened, ReadError> {
    read_under(bytes, format, None, Memory::UNLIMITED, pace).await
}

/// [`read_paced`] with a rule in place of the file's own, which may then be one that is refused.
/// The file, its text and its cells must all fit in `memory`.
pub(crate) async fn read_under(
    bytes: &[u8],
    format: Option<Format>,
    rule: Option<&Rule>,
    memory: Memory,
    pace: &Pace,
) -> Result<Opened, ReadError> {
    let unpacked = gzip::unpacked(bytes, memory, pace).await?;
    let copied = if let Cow::Owned(unpacked) = &unpacked { unpacked.len() } else { 0 };
    let memory = memory.less(bytes.len() + copied)?;
    let text = encoding::text(&unpacked, memory, pace).await?;
    let copied = if let Cow::Owned(text) = &text { text.len() } else { 0 };
    let mut source = Source::new(&text, memory.less(copied)?, pace);
    let has_rule = source.has_rule.clone();
    source.has_rule_override = rule.is_some();
    detect::unwrap(&mut source).await?;
    let detected = match format {
        Some(format) => format,
        None => detect::format(&mut source).await?,
    };
    let mut opened = match detected {
        Format::Ron => ron::read(source).await?,
        Format::Rle => rle::read(source).await?,
        Format::Macrocell => macrocell::read(source).await?,
        Format::Link => read_link(source).await?,
        Format::Plaintext | Format::Life105 => plaintext::read(source, detected).await?,
        Format::Life106 => life106::read(source).await?,
        Format::Board | Format::List => table::read(source, format).await?,
        Format::Apgcode => apgcode::read(source).await?,
    };
    let is_scene = matches!(opened.format, Format::Ron | Format::Link);
    if !is_scene && rule.is_none() && opened.scene.rule.with_grid(Grid::ENDLESS) == Rule::life() {
        let mentioned = mention::labelled_rule(&opened.scene.description)
            .or_else(|| (!has_rule.load(Relaxed)).then(|| mention::rule_in_prose(&text))?);
        opened.warnings.extend(mentioned.map(|rule| Warning::RuleInComment { rule }));
    }
    pace.report(1.0);
    Ok(opened.under(rule)?)
}

async fn read_link(source: Source<'_>) -> Result<Opened, ReadError> {
    let opened = match link::payload(source.rest)? {
        Payload::Scene(text) => ron::read(Source::new(&text, source.memory, source.pace)).await?,
        Payload::Pattern(text) => {
            Box::pin(read_under(text.as_bytes(), None, None, source.memory, source.pace)).await?
        }
    };
    Ok(Opened { format: Format::Link, ..opened })
}

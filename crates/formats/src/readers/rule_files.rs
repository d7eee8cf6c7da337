//! Where a pattern's rule file is looked for: with the pattern, in its zip, and then elsewhere.

use vivarium_engine::job::{JobContext, finish};
use vivarium_engine::message::excerpt;
use vivarium_engine::{MAX_RULE_FILE_BYTES, Memory, RuleError, RuleFile, RuleFileError};

use super::encoding;
use crate::shared::{after, copied_bytes};

/// Gives the bytes of the rule file with a stem, if there is one, or the reason why it cannot.
pub type RuleBytes<'a> = &'a (dyn Fn(&str) -> Result<Option<Vec<u8>>, RuleFileError> + Sync);

/// What messages call a text that is from no rule file.
pub const NO_STEM: &str = "?";

#[derive(Clone, Default)]
pub struct RuleFiles<'a> {
    /// The texts that came with the pattern, each with the number of its first line.
    pub attached: Vec<(&'a str, usize)>,
    pub archive: Option<RuleBytes<'a>>,
    pub parsed: &'a [RuleFile],
    pub folders: Option<RuleBytes<'a>>,
}

impl RuleFiles<'_> {
    pub fn find(&self, stem: &str, memory: Memory) -> Result<Option<RuleFile>, RuleError> {
        let is_wanted = |name: &str| RuleFile::stem_for(name).as_deref() == Some(stem);
        let look_in = |place: Option<RuleBytes>| {
            let refused = |cause| RuleError::FileRefused { name: excerpt(stem), cause };
            let bytes = place.map_or(Ok(None), |place| place(stem)).map_err(refused)?;
            bytes
                .map(|bytes| finish(async |cx| decode(stem, true, &bytes, memory, cx).await))
                .transpose()
        };
        let mut attached = self.attached.iter();
        if let Some((text, line)) =
            attached.find(|it| RuleFile::name_in(it.0).is_some_and(is_wanted))
        {
            return RuleFile::parse_as(None, text, *line, memory).map(Some);
        }
        let parsed = || self.parsed.iter().find(|file| is_wanted(file.name())).cloned();
        look_in(self.archive)?
            .or_else(parsed)
            .map_or_else(|| look_in(self.folders), |it| Ok(Some(it)))
    }
}

/// A file that was asked for by its `stem` takes that name, whatever its heading says.
pub async fn decode(
    stem: &str,
    was_asked_for: bool,
    bytes: &[u8],
    memory: Memory,
    cx: &JobContext,
) -> Result<RuleFile, RuleError> {
    let refused = |cause| RuleError::FileRefused { name: excerpt(stem), cause };
    if bytes.len() > MAX_RULE_FILE_BYTES {
        return Err(refused(RuleFileError::TooLarge));
    }
    let less = |memory: Memory, bytes| memory.less(bytes).map_err(|limit| refused(limit.into()));
    let memory = less(memory, bytes.len())?;
    let text = encoding::text(bytes, memory, cx).await;
    let text = text.map_err(|it| refused(RuleFileError::Unreadable { reason: it.to_string() }))?;
    let memory = less(memory, copied_bytes(&text))?;
    let text = text.trim_end_matches(encoding::PADDING);
    let (part, line) = sections(text).next().unwrap_or((text, 1));
    let is_named_by_stem = was_asked_for || stem != NO_STEM && RuleFile::is_unnamed(part);
    RuleFile::parse_as(is_named_by_stem.then_some(stem), part, line, memory)
}

/// The rule files in a text, each with the number of its first line. One runs up to the next, to the
/// end of its code tags if it is in any, or to the header of a pattern and the comments above that.
pub fn sections(text: &str) -> impl Iterator<Item = (&str, usize)> {
    const MAX_SECTIONS: usize = 16;
    const HEADINGS: [&str; 4] = ["@TABLE", "@TREE", "@COLORS", "@NAMES"];
    let starts_line = move |&at: &usize| {
        let before = text[..at].trim_end_matches([' ', '\t', '\u{feff}']);
        before.is_empty() || before.ends_with(['\n', '\r']) || ends_with_tag(before)
    };
    let starts = memchr::memmem::find_iter(text.as_bytes(), "@RULE").filter(starts_line);
    starts.take(MAX_SECTIONS).map(move |start| {
        let (before, rest) = text.split_at(start);
        let closing = closing_tag(before);
        // A pattern in the description, which is above the first heading, is only an example.
        let (mut end, mut has_heading, mut next_pattern) = (0, false, None);
        for line in rest.split_inclusive(['\n', '\r']) {
            let squeezed = || line.replace(' ', "");
            let is_header = line.trim_start().starts_with('x') && squeezed().contains(",y=");
            if let Some(tag) = closing.and_then(|tag| find_tag(line, tag)) {
                end += tag;
                break;
            } else if end > 0 && line.trim_start().starts_with("@RULE") {
                break;
            } else if is_header && has_heading {
                end = next_pattern.unwrap_or(end);
                break;
            }
            if ["#N ", "#O ", "#C ", "#CXRLE"].iter().any(|mark| line.starts_with(mark)) {
                next_pattern.get_or_insert(end);
            } else if !line.trim().is_empty() {
                next_pattern = None;
            }
            has_heading |= HEADINGS.iter().any(|heading| line.trim_start().starts_with(heading));
            end += line.len();
        }
        let breaks = |mark| before.bytes().filter(|&byte| byte == mark).count();
        (&rest[..end], 1 + if before.contains('\n') { breaks(b'\n') } else { breaks(b'\r') })
    })
}

/// Where a tag is in a line, in capitals or not.
fn find_tag(line: &str, tag: &str) -> Option<usize> {
    line.match_indices(&tag[..1]).map(|(at, _)| at).find(|&at| after(&line[at..], tag).is_some())
}

/// Whether `text` ends in a tag such as `[code]` or `[CODE=text]` that is not in a comment.
fn ends_with_tag(text: &str) -> bool {
    const MAX_LINE_BYTES: usize = 200;
    let end = || &text[text.ceil_char_boundary(text.len().saturating_sub(MAX_LINE_BYTES))..];
    text.ends_with(']') && end().rsplit(['\n', '\r']).next().and_then(closing_tag).is_some()
}

/// What closes the last code tag or fence in `text` that is not in a comment.
pub fn closing_tag(text: &str) -> Option<&'static str> {
    const TAGS: [(&str, &str); 3] = [("[code", "[/code"), ("```", "```"), ("~~~", "~~~")];
    const COMMENTS: [&str; 4] = ["#", "! ", "!Name:", "!Author:"];
    let is_comment = |line: &str| COMMENTS.iter().any(|mark| line.trim_start().starts_with(mark));
    let mut lines = text.rsplit(['\n', '\r']).filter(|line| !is_comment(line));
    lines.find_map(|line| Some(TAGS.iter().find(|tags| find_tag(line, tags.0).is_some())?.1))
}

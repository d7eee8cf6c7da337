//! A pattern with its rule file before or after it, as the forum has them.

use vivarium_engine::RuleFile;
use vivarium_engine::message::excerpt;

use super::source::Source;
use super::{detect, encoding, rle, ron, rule_files};
use crate::shared::{ReadError, after};

/// Whether `text` is RON or a JSON object, where tags and headings can only be inside strings.
pub fn is_structured(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || encoding::is_invisible(c));
    ron::is_scene(text) || text.starts_with('{')
}

/// Sets the rule files in `source` aside for when its rule is read, and narrows it to `pattern`, or
/// else to the text that has one. It returns the text that may mention the pattern's rule.
pub async fn detach_rule_files<'a>(
    source: &mut Source<'a>,
    pattern: Option<&'a str>,
) -> Result<&'a str, ReadError> {
    let text = source.rest;
    let mut sections = Vec::from_iter(rule_files::sections(text).filter(|_| !is_structured(text)));
    let ends = sections.first().copied().zip(sections.last().copied());
    // Of two files with one name, a pattern's own is the first below it, or else the last above it.
    let is_above = |it: &(&str, _)| pattern.is_some_and(|pattern| it.0.as_ptr() < pattern.as_ptr());
    let count_above = sections.partition_point(is_above);
    sections[..count_above].reverse();
    sections.rotate_left(count_above);
    source.rule_files.attached.extend(&sections);
    if let Some(pattern) = pattern {
        source.rest = pattern;
        return Ok(if sections.is_empty() { text } else { pattern });
    }
    let Some(((first, _), (last, _))) = ends else { return Ok(text) };
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let (above, below) = (&text[..offset(first)], &text[offset(last) + last.len()..]);
    let has_pattern = |part: &str| {
        part.contains("[M2]")
            || part.split(['\n', '\r']).any(|line| rle::header_within(line).is_some())
    };
    let closing = rule_files::closing_tag(&text[..offset(last)]);
    if has_pattern(above) {
        source.rest = above;
    } else if !has_pattern(below) {
        let name = excerpt(RuleFile::name_in(first).unwrap_or_default());
        return Err(ReadError::RuleAlone { name });
    } else if let Some(rest) = closing.and_then(|tag| after(below, tag)) {
        source.rest = rest.trim_start_matches([']', '`', '~']);
    } else {
        source.rest = below;
        // The pattern is in the same tags as the rule file.
        if closing.is_some() {
            detect::end_at_closing_tag(source).await;
        }
    }
    Ok(source.rest)
}

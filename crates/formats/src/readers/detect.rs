//! Finding the pattern in a text, and telling its format from its contents.

use vivarium_engine::RuleFile;

use super::database::{self, Entry};
use super::encoding::{PADDING, is_invisible};
use super::source::{MAX_PROSE_LINES, PEEK_BYTES, Source};
use super::{apgcode, catagolue, dblife, life106, link, plaintext, rle, ron, table};
use crate::shared::{Format, ReadError, after, head};

/// How far a rule's table is looked for below its comments.
const MAX_COMMENT_BYTES: usize = 64 << 10;

/// The signatures with which some formats start.
const SIGNATURES: [(&str, Format); 4] = [
    ("[M2]", Format::Macrocell),
    ("#Life 1.05", Format::Life105),
    ("#Life 1.06", Format::Life106),
    ("#MCell", Format::MCell),
];

pub fn signature(line: &str) -> Option<Format> {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let start = squeezed(head(line, 24));
    SIGNATURES
        .iter()
        .find(|(words, _)| after(&start, &squeezed(words)).is_some())
        .map(|found| found.1)
}

/// Narrows `source` to the pattern, which may have been copied from a forum or a chat with the
/// post around it. Comments are not searched, so they can say anything.
pub async fn unwrap(source: &mut Source<'_>) -> Result<(), ReadError> {
    source.rest = source.rest.trim_start_matches(is_invisible).trim_end_matches(PADDING);
    let (mut lines, mut prose) = (source.clone(), 0);
    while prose < MAX_PROSE_LINES
        && let Some(line) = lines.line().await
    {
        let line = head(line.trim_start(), PEEK_BYTES);
        if line.starts_with(['#', '[']) && signature(line).is_some() {
            source.seek(line);
            break;
        } else if line.is_empty() || line.starts_with(['#', '!']) {
            continue;
        } else if prose == 0 && (ron::is_scene(source.rest) || line.starts_with('{')) {
            break;
        } else if let Some(inside) = after_opening_tag(line) {
            source.seek(inside);
            end_at_closing_tag(source).await;
            break;
        } else if rle::is_header(line) || rle::is_surely_cells(line) {
            break;
        }
        prose += 1;
    }
    if source.rest.trim_start().is_empty() { Err(ReadError::Empty) } else { Ok(()) }
}

/// What follows `[code]`, a Markdown fence, or a backtick that quotes the whole line.
pub fn after_opening_tag(line: &str) -> Option<&str> {
    if line.starts_with('`') || line.starts_with("~~~") {
        let inside = line.trim_start_matches(['`', '~']);
        let is_language = inside.trim().chars().all(|c| c.is_alphanumeric() || c == '-');
        let is_sentence = inside.trim_end().trim_end_matches(['`', '.']).contains('`');
        return (!is_sentence).then(|| if is_language { &inside[inside.len()..] } else { inside });
    }
    let tag = line.match_indices('[').find_map(|(at, _)| after(&line[at..], "[code"))?;
    Some(tag.split_once(']')?.1)
}

pub async fn end_at_closing_tag(source: &mut Source<'_>) {
    let mut lines = source.clone();
    while let Some(line) = lines.line().await {
        if let Some(tag) = closing_tag_in(line) {
            return source.end_at(tag);
        }
    }
}

/// The rest of `line` from `[/code]`, a fence or a backtick. In a comment or a string a tag is only
/// text, unless it ends the line right after a script.
pub fn closing_tag_in(line: &str) -> Option<&str> {
    let is_tag = |text: &&str| {
        text.starts_with('`') || text.starts_with("~~~") || after(text, "[/code").is_some()
    };
    let mut tags = line.match_indices(['`', '~', '[']).map(|(at, _)| &line[at..]).filter(is_tag);
    let before = |tag: &str| line[..line.len() - tag.len()].trim();
    let first = tags.next()?;
    let is_comment = before(first).starts_with(['#', '!']) && before(first) != "!";
    if !is_comment && before(first).matches('"').count() % 2 == 0 {
        return Some(first);
    }
    let ends_line = |tag: &&str| {
        let rest = after(tag, "[/code]").unwrap_or(tag.trim_start_matches(['`', '~']));
        rest.trim().is_empty()
    };
    let last_few = &line[line.ceil_char_boundary(line.len().saturating_sub(PEEK_BYTES))..];
    let mut tags = last_few.match_indices(['`', '~', '[']).map(|(at, _)| &last_few[at..]);
    tags.find(|tag| is_tag(tag) && ends_line(tag) && before(tag).ends_with("]]"))
}

/// The format of an unwrapped text. Words that introduce a pattern with no header are passed over.
pub async fn format(source: &mut Source<'_>) -> Result<Format, ReadError> {
    let text = source.rest.trim_start();
    if let Some(format) = signature(text) {
        let has_pairs =
            format == Format::Life105 && life106::starts_with_pair(source.clone()).await;
        return Ok(if has_pairs { Format::Life106 } else { format });
    } else if link::is_link(text) {
        return Ok(Format::Link);
    } else if text.starts_with('<') && !catagolue::is_address(&text[1..]) {
        return Err(ReadError::Foreign { kind: "HTML or XML" });
    } else if RuleFile::is_unnamed(head(text, MAX_COMMENT_BYTES)) {
        return Err(ReadError::TableAlone);
    } else if text.starts_with("3D version=") {
        return Err(ReadError::Foreign { kind: "3D RLE (.rle3)" });
    } else if dblife::is_dblife(source.clone()).await {
        return Ok(Format::DbLife);
    } else if ron::is_scene(text) {
        return Ok(Format::Ron);
    } else if rle::has_header(source.clone()).await || database::first_entry(source).await.is_some()
    {
        return Ok(Format::Rle);
    } else if let Some(language) = script_language(text) {
        return Err(ReadError::Script { language });
    } else if plaintext::is_in_hashes(source.clone()).await {
        return Ok(Format::Plaintext);
    }
    let (mut lines, mut text_format) = (source.clone(), Format::Plaintext);
    while let Some(line) = lines.line().await {
        let line = head(line.trim(), PEEK_BYTES);
        if plaintext::is_block_start(line) {
            text_format = Format::Life105;
        } else if line.is_empty() || line.starts_with(['#', '!']) {
            continue;
        } else if apgcode::is_code(line) {
            return Ok(Format::Apgcode);
        } else if catagolue::is_address(text) {
            return Err(ReadError::Address);
        } else if (is_name(line, lines.clone()).await || has_rle_within(line))
            && let Some(format) = skip_introduction(source).await
        {
            return Ok(format);
        } else if plaintext::is_row(line) {
            return Ok(text_format);
        } else if rle::is_cells(line) {
            return Ok(Format::Rle);
        } else if table::is_table(source.clone()).await {
            // Only reading all of it can tell a list from a board.
            return Ok(Format::List);
        } else {
            return skip_introduction(source).await.ok_or(ReadError::Unrecognised);
        }
    }
    if text.starts_with('!') { Ok(Format::Plaintext) } else { Err(ReadError::Empty) }
}

/// The language of a script for Golly, by the line with which it loads Golly's calls.
fn script_language(text: &str) -> Option<&'static str> {
    const OPENINGS: [(&str, &str); 4] = [
        ("import golly", "Python"),
        ("from golly ", "Python"),
        ("from glife", "Python"),
        ("local g = golly()", "Lua"),
    ];
    let mut lines = head(text, PEEK_BYTES).lines().filter(|_| !cfg!(small_player));
    lines.find_map(|line| Some(OPENINGS.iter().find(|(start, _)| line.starts_with(start))?.1))
}

/// Moves on to a pattern below or after some words. It must be unmistakable, and the skipped
/// text must hold neither damaged cells nor a rule.
async fn skip_introduction(source: &mut Source<'_>) -> Option<Format> {
    let mut lines = source.clone();
    for _ in 0..MAX_PROSE_LINES {
        let line = head(lines.line().await?.trim_end(), PEEK_BYTES);
        let next = head(lines.clone().line().await.unwrap_or_default(), PEEK_BYTES);
        let last_word = line.rsplit([' ', '\t', ':']).next()?;
        let (start, format) = if let Some(header) = rle::header_within(line) {
            (header, Format::Rle)
        } else if plaintext::is_mixed_row(line)
            && plaintext::is_row(next)
            && !next.trim().is_empty()
        {
            (line, Format::Plaintext)
        } else if !has_words(line) && line.contains('$') && rle::is_cells(line)
            || Entry::of(line).is_some()
        {
            (line, Format::Rle)
        } else if let Some(cells) = rle::cells_within(line, next).filter(|_| has_words(line)) {
            (cells, Format::Rle)
        } else if line.to_ascii_lowercase().contains("rule") {
            return None;
        } else if apgcode::is_code(last_word) {
            (last_word, Format::Apgcode)
        } else if has_words(line) || line.is_empty() || is_name(line, lines.clone()).await {
            continue;
        } else {
            return None;
        };
        source.seek(start);
        return Some(format);
    }
    None
}

/// Whether a sentence holds RLE. Its `x` and `y` could pass for the header of a list.
fn has_rle_within(line: &str) -> bool {
    let is_sentence = line.starts_with(char::is_alphabetic) && !line.contains('{');
    is_sentence
        && line.contains('!')
        && rle::header_within(line).or_else(|| rle::cells_within(line, "")).is_some()
}

/// Whether `line` is one word, such as `bob` or `Ed42`, with a blank line or words `below` it.
async fn is_name(line: &str, mut below: Source<'_>) -> bool {
    let letters = line.trim().trim_end_matches(|c: char| c.is_ascii_digit() || c == ':');
    (2..=rle::MAX_NAME_BYTES).contains(&letters.len())
        && letters.chars().all(char::is_alphabetic)
        && !plaintext::is_row(letters)
        && below
            .line()
            .await
            .is_some_and(|next| next.trim().is_empty() || has_words(head(next, PEEK_BYTES)))
}

/// Whether a line has three letters in a row that are not the usual ones for cells.
fn has_words(line: &str) -> bool {
    let words = line.split(|c: char| !c.is_alphabetic());
    words.map(|word| word.replace(['b', 'o', 'O'], "")).any(|word| word.chars().count() >= 3)
}

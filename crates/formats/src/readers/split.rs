//! Finding the patterns in a text that holds several: files that were joined, or a post's blocks
//! of code.

use vivarium_engine::message::excerpt;
use vivarium_engine::{JobContext, Memory};

use super::database::Entry;
use super::source::{MAX_PROSE_LINES, PEEK_BYTES, Source};
use super::{apgcode, detect, encoding, gzip, link, plaintext, post, rle, rule_files};
use crate::shared::{Format, ReadError, after, head};

/// The text of one pattern.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub text: &'a str,
    /// Whether it was between code tags or fences.
    pub is_in_tags: bool,
}

impl Part<'_> {
    /// The name in its heading, or nothing.
    fn name(&self) -> String {
        let lines = head(self.text, PEEK_BYTES).split(['\n', '\r']).map(str::trim);
        let mut names = lines.filter_map(|line| {
            let labelled = after(line.trim_start_matches(['!', '#', 'D', ' ']), "name:");
            let name = line.strip_prefix("#N ").or(labelled);
            let name = name.or(apgcode::is_code(line).then_some(line)).map(str::to_owned);
            name.or_else(|| Some(Entry::of(line)?.title()))
        });
        excerpt(names.next().unwrap_or_default().trim())
    }
}

/// The name of each pattern in a file that is not a zip.
pub async fn names(
    bytes: &[u8],
    memory: Memory,
    cx: &JobContext,
) -> Result<Vec<String>, ReadError> {
    let bytes = gzip::unpacked(bytes, memory, cx).await?;
    let text = encoding::text(&bytes, memory, cx).await?;
    let linked = link::payload(&text).ok();
    let text = if let Some(link::Payload::Pattern(text)) = &linked { text } else { &*text };
    let (mut source, mut names) = (Source::new(text, memory, cx), Vec::new());
    let mut left = memory.less(bytes.len());
    let add = |part: Part| {
        let name = part.name();
        left = left.clone().and_then(|left| left.less(2 * size_of::<String>() + name.len()));
        names.extend(left.is_ok().then_some(name));
    };
    patterns(&source, add).await;
    left?;
    if names.is_empty() {
        detect::unwrap(&mut source).await?;
        detect::format(&mut source).await?;
        names.push(Part { text, is_in_tags: false }.name());
    }
    Ok(names)
}

/// Calls `found` with each pattern in turn. Outside code tags only those are found whose start is
/// unmistakable, so a text in which none is found may still be one pattern.
pub async fn patterns<'a>(source: &Source<'a>, mut found: impl FnMut(Part<'a>)) {
    let text = source.rest.trim_start_matches(encoding::is_invisible);
    let source = &source.within(text);
    if post::is_structured(text) {
        return;
    }
    let mut rule_files = rule_files::sections(text).map(|(section, _)| section).peekable();
    let (mut lines, mut stretch, mut is_any_found) = (source.clone(), Stretch::at(text), false);
    let mut is_in_tags = false;
    loop {
        let line = lines.line().await;
        let is_last = line.is_none();
        let line = line.unwrap_or(lines.rest);
        let rule_file = rule_files.peek().copied().filter(|it| address(it) <= address(end(line)));
        let line = rule_file.map_or(line, |it| up_to(line, it));
        if rule_file.is_none() && !is_last && stretch.goes_on_with_cells(line) {
            continue;
        }
        let tag = if is_in_tags { closing_tag(line) } else { opening_tag(line) };
        let line = tag.map_or(line, |(tag, _)| up_to(line, tag));
        stretch.add(line, &mut |text| {
            is_any_found = true;
            found(Part { text, is_in_tags });
        });
        let next = tag.map(|(_, next)| next).or(rule_file.map(end));
        if next.is_none() && !is_last {
            if !is_any_found && !is_in_tags && stretch.is_only_prose() {
                return;
            }
            continue;
        }
        let text = up_to(stretch.start, end(line));
        if stretch.has_pattern()
            || is_in_tags
                && detect::format(&mut source.within(text))
                    .await
                    .is_ok_and(|format| has_cells(text, format))
        {
            is_any_found = true;
            found(Part { text, is_in_tags });
        }
        let Some(next) = next else { return };
        match tag {
            Some(_) => is_in_tags = !is_in_tags,
            None => _ = rule_files.next(),
        }
        lines.seek(next);
        stretch = Stretch::at(lines.rest);
    }
}

/// A block may also quote a number, a place or an ellipsis, which could be read as a pattern.
fn has_cells(block: &str, format: Format) -> bool {
    let block = head(block, PEEK_BYTES);
    let numbers = block.split(|sign: char| !sign.is_ascii_digit()).filter(|it| !it.is_empty());
    match format {
        Format::List | Format::Board => numbers.count() > 2 || block.trim().contains('\n'),
        Format::Plaintext => block.contains(|sign: char| sign != '.' && !sign.is_whitespace()),
        _ => true,
    }
}

/// Where a block of code opens in `line`, and where its contents start.
fn opening_tag(line: &str) -> Option<(&str, &str)> {
    memchr::memchr3(b'[', b'`', b'~', line.as_bytes())?;
    let line = head(line.trim_start(), PEEK_BYTES);
    let inside = detect::after_opening_tag(line).filter(|_| !line.starts_with(['#', '!']))?;
    Some((up_to(line, inside).rfind('[').map_or(line, |at| &line[at..]), inside))
}

/// Where a block of code closes in `line`, and what follows the tag.
fn closing_tag(line: &str) -> Option<(&str, &str)> {
    let tag = detect::closing_tag_in(line)?;
    Some((tag, after(tag, "[/code").unwrap_or(tag).trim_start_matches([']', '`', '~'])))
}

fn has_picture_heading(text: &str) -> bool {
    rle::unquoted(text).starts_with('!')
}

fn address(text: &str) -> usize {
    text.as_ptr().addr()
}

fn end(text: &str) -> &str {
    &text[text.len()..]
}

/// `text` as far as the start of `part`, a slice of the same string.
fn up_to<'a>(text: &'a str, part: &str) -> &'a str {
    head(text, address(part).saturating_sub(address(text)))
}

/// How far a pattern has got.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// No line is surely part of one.
    #[default]
    Prose,
    /// Below a signature, such as `#Life 1.06`, or among the cells that follow it.
    Signed { has_cells: bool },
    /// Below an RLE header, or among its rows.
    Rle { has_cells: bool },
    /// After RLE's `!`.
    Ended,
    /// Among rows of `.` and `O`.
    Picture,
    /// After an apgcode, a link or a line of a database.
    Code,
}

/// The lines from one tag or rule file to the next.
#[derive(Default)]
struct Stretch<'a> {
    /// The text from the start of the current pattern on.
    start: &'a str,
    stage: Stage,
    has_pattern_above: bool,
    /// The first of the comments that would be the heading of a pattern that started now.
    heading: Option<&'a str>,
    /// Whether one of those comments belongs nowhere but above a pattern.
    is_heading_sure: bool,
    is_after_blank: bool,
    is_in_script: bool,
    prose_lines: usize,
}

impl<'a> Stretch<'a> {
    fn at(start: &'a str) -> Self {
        Self { start, ..Self::default() }
    }

    fn is_only_prose(&self) -> bool {
        self.stage == Stage::Prose && self.prose_lines > MAX_PROSE_LINES
    }

    /// A picture with no heading may be an ornament, or a sketch of the RLE below it.
    fn has_pattern(&self) -> bool {
        match self.stage {
            Stage::Prose => false,
            Stage::Code => self.has_pattern_above,
            Stage::Picture => has_picture_heading(self.start),
            _ => true,
        }
    }

    /// Whether `line` is one more pair in a list of cells, or more runs of RLE. There may be millions,
    /// and they need no closer look.
    fn goes_on_with_cells(&self, line: &str) -> bool {
        let is_cells = match self.stage {
            Stage::Signed { has_cells: true } => {
                line.ends_with(|sign: char| sign.is_ascii_digit())
                    && line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b' '))
            }
            // With no early exit, the bytes are checked many at a time.
            Stage::Rle { has_cells: true } => line.bytes().fold(!line.is_empty(), |all, byte| {
                let is_state = (byte == b'b') | (byte == b'o') | (byte == b'.');
                all & (is_state
                    | byte.is_ascii_uppercase()
                    | byte.is_ascii_digit()
                    | (byte == b'$'))
            }),
            _ => false,
        };
        is_cells && self.heading.is_none() && !self.is_after_blank
    }

    /// Takes in a line, and calls `found` with a pattern that turns out to have ended above it.
    fn add(&mut self, line: &'a str, found: &mut impl FnMut(&'a str)) {
        let mut rest = Some(line);
        while let Some(line) = rest.take() {
            let text = rle::unquoted(line);
            if text.is_empty() {
                self.is_after_blank = true;
                self.heading = self.heading.filter(|_| self.is_heading_sure);
                continue;
            } else if text.starts_with(['#', '[']) && detect::signature(text).is_some() {
                self.heading = None;
                self.begin(Stage::Signed { has_cells: false }, line, found);
            } else if self.is_comment(text) {
                self.add_comment(line, text);
            } else {
                rest = self.add_cells(line, text, found);
                (self.heading, self.is_heading_sure) = (None, false);
            }
            self.is_after_blank = false;
        }
    }

    fn is_comment(&self, text: &str) -> bool {
        match self.stage {
            Stage::Rle { .. } => text.starts_with('#'),
            Stage::Signed { .. } if text.starts_with("#L") => false,
            _ => text.starts_with(['#', '!']),
        }
    }

    fn add_comment(&mut self, line: &'a str, text: &str) {
        const HEADINGS: [&str; 7] = ["#N ", "#O ", "#CXRLE", "#P ", "#R ", "!name:", "!author:"];
        // Below `!Name:`, a lone comment among the rows is a remark on them.
        let is_remark = self.stage == Stage::Picture
            && self.heading.is_none()
            && after(rle::unquoted(self.start), "!name:").is_some();
        let is_sure = HEADINGS.iter().any(|heading| after(text, heading).is_some())
            || text.starts_with('!') && (self.is_after_blank || self.has_pattern() && !is_remark);
        // A script right below a pattern is that pattern's.
        let is_script = self.follow_script(text) && !self.is_after_blank;
        let starts = is_sure && self.stage != Stage::Picture || self.heading.is_none();
        if starts && !self.is_heading_sure && (is_sure || !is_script) {
            self.heading = Some(line);
        }
        self.is_heading_sure |= is_sure;
    }

    /// Whether any of `text` is between `[[` and `]]`.
    fn follow_script(&mut self, text: &str) -> bool {
        let (opening, closing) = (text.rfind("[[ "), text.rfind("]]"));
        let is_script = self.is_in_script || opening.is_some();
        self.is_in_script = opening > closing || self.is_in_script && closing.is_none();
        is_script
    }

    /// Takes in a line of cells or of prose, and returns what follows RLE's `!` in it.
    fn add_cells(
        &mut self,
        line: &'a str,
        text: &'a str,
        found: &mut impl FnMut(&'a str),
    ) -> Option<&'a str> {
        let start = head(text, PEEK_BYTES).trim_end();
        let is_between = matches!(self.stage, Stage::Prose | Stage::Ended | Stage::Code);
        if is_between && !rle::is_header(start) && self.follow_script(start) {
            self.prose_lines += 1;
            return None;
        }
        let is_code = || !start.contains(' ') && (apgcode::is_code(start) || link::is_link(start));
        match self.stage {
            _ if let Some(header) = rle::header_within(start)
                && (rle::is_header(start) || self.has_rows(header)) =>
            {
                let header = if rle::is_header(start) { line } else { header };
                self.begin(Stage::Rle { has_cells: false }, header, found);
            }
            Stage::Picture | Stage::Ended | Stage::Signed { has_cells: true }
                if self.is_picture_headed() && plaintext::is_row(start) =>
            {
                self.cut(line, found);
                self.stage = Stage::Picture;
            }
            Stage::Signed { .. } => self.stage = Stage::Signed { has_cells: true },
            Stage::Rle { has_cells: false } if rle::is_header(start) => {}
            Stage::Rle { .. } => self.stage = Stage::Rle { has_cells: true },
            Stage::Code if Entry::of(start).is_some() => self.cut(line, found),
            Stage::Prose | Stage::Ended if Entry::of(start).is_some() => {
                self.begin(Stage::Code, line, found);
            }
            Stage::Code if is_code() => self.cut(line, found),
            Stage::Prose if self.prose_lines == 0 && is_code() => self.stage = Stage::Code,
            Stage::Prose | Stage::Ended if start.contains('$') && rle::is_cells(start) => {
                self.begin(Stage::Rle { has_cells: true }, line, found);
            }
            Stage::Prose if plaintext::is_row(start) => self.stage = Stage::Picture,
            _ => self.prose_lines += 1,
        }
        let Stage::Rle { .. } = self.stage else { return None };
        let (_, rest) = text.split_once('!').filter(|(rows, _)| !rows.contains('#'))?;
        self.stage = Stage::Ended;
        Some(rest).filter(|rest| !rest.trim().is_empty())
    }

    /// Whether rows follow a header. A sentence may also say where something is by `x = 3, y = 4`.
    fn has_rows(&self, header: &str) -> bool {
        let below = &self.start[address(end(header)) - address(self.start)..];
        let next = head(below.trim_start(), PEEK_BYTES).split(['\n', '\r']).next();
        let is_rows = |word: &str| word.contains('$') || rle::is_surely_cells(word);
        next.into_iter().chain(header.rsplit(' ').next()).any(is_rows)
    }

    fn is_picture_headed(&self) -> bool {
        self.is_heading_sure && self.heading.is_some_and(has_picture_heading)
    }

    /// Starts a pattern at `line`, unless that only adds to the heading of the current one.
    fn begin(&mut self, stage: Stage, line: &'a str, found: &mut impl FnMut(&'a str)) {
        let is_heading = matches!(
            self.stage,
            Stage::Signed { has_cells: false } | Stage::Rle { has_cells: false }
        );
        if self.has_pattern() && !is_heading {
            self.cut(line, found);
        }
        self.stage = stage;
    }

    /// Ends the current pattern above `line` and its heading.
    fn cut(&mut self, line: &'a str, found: &mut impl FnMut(&'a str)) {
        let text = up_to(self.start, self.heading.unwrap_or(line));
        found(text);
        (self.start, self.has_pattern_above) = (&self.start[text.len()..], true);
        (self.heading, self.is_heading_sure, self.is_in_script) = (None, false, false);
    }
}

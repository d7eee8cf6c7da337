//! A first pass over a scene, which knows only strings, comments and brackets.
//!
//! It finds the version even where the rest is in a later version's syntax, refuses excessive
//! nesting, and cuts a long list of points into pieces that the RON parser, which cannot pause,
//! can take one at a time.

use crate::readers::source::{SLICE_BYTES, Source};
use crate::shared::{MAX_DEPTH, ReadError, SCENE_VERSION, head};

pub const FIELDS: [&str; 19] = [
    "version",
    "name",
    "author",
    "description",
    "tags",
    "year",
    "behaviour",
    "rule",
    "rule_file",
    "generation",
    "camera",
    "speed",
    "annotations",
    "tour",
    "bookmarks",
    "parts",
    "script",
    "puzzle",
    "cells",
];

/// More fields than a scene of any version should have.
const MAX_FIELDS: usize = 100;

#[derive(Default)]
pub struct Outline<'a> {
    /// The names of the scene's own fields, as slices of the text.
    pub fields: Vec<&'a str>,
    /// What is between the square brackets of `Points([…])`, cut after commas.
    pub points: Vec<&'a str>,
}

pub async fn outline(mut source: Source<'_>) -> Result<Outline<'_>, ReadError> {
    let (mut outline, mut depth, mut recent) = (Outline::default(), 0usize, ["", ""]);
    let mut piece: Option<&str> = None;
    loop {
        source.yield_if_due().await;
        let Some(token) = next_token(&mut source.rest) else { return Ok(outline) };
        let so_far = piece.map_or("", |piece| &piece[..piece.len() - source.rest.len()]);
        match (recent, token) {
            (_, "(" | "[" | "{") if depth == MAX_DEPTH => {
                return Err(source.error(token, ReadError::TooDeep));
            }
            (["Points", "("], "[")
                if depth == 2
                    && outline.points.is_empty()
                    && outline.fields.last() == Some(&"cells") =>
            {
                (depth, piece) = (3, Some(source.rest));
            }
            (_, "(" | "[" | "{") => depth += 1,
            (_, ")" | "]" | "}") => {
                depth = depth.saturating_sub(1);
                if depth == 2 && piece.take().is_some() {
                    outline.points.push(&so_far[..so_far.len() - 1]);
                }
            }
            (_, ",") if depth == 3 && so_far.len() > SLICE_BYTES / 4 => {
                outline.points.push(so_far);
                piece = Some(source.rest);
            }
            ([_, name], ":") if depth == 1 && outline.fields.len() < MAX_FIELDS => {
                outline.fields.push(name)
            }
            (["version", ":"], number) if depth == 1 => {
                if let Some(version) =
                    number.parse().ok().filter(|&version| version > SCENE_VERSION)
                {
                    return Err(ReadError::NewerVersion { version });
                }
            }
            _ => {}
        }
        recent = [recent[1], token];
    }
}

/// Whether a text starts as a scene does: with a bracket and the name of a field. So does a remark
/// such as `(edit: fixed)`, but that has no version or cells, and has more text after it.
pub fn is_scene(text: &str) -> bool {
    let mut rest = head(text, 64 << 10);
    let start: Vec<_> = std::iter::from_fn(|| next_token(&mut rest)).take(4).collect();
    match start[..] {
        ["#", "!", "[", "enable"] => true,
        ["Scene", "(", name, ":"] => !matches!(name, "x" | "y"),
        ["(", name, ":", ..] => !matches!(name, "x" | "y") && !is_remark(name, text),
        _ => false,
    }
}

fn is_remark(first_field: &str, text: &str) -> bool {
    let (mut rest, mut depth, mut last) = (head(text, 64 << 10), 0, "");
    while let Some(token) = next_token(&mut rest) {
        match token {
            ":" if depth == 1 && matches!(last, "version" | "cells") => return false,
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth == 1 => return next_token(&mut rest).is_some(),
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        last = token;
    }
    // A quotation mark or the `//` of an address has hidden the remark's end.
    !FIELDS.contains(&first_field)
}

/// Takes a word, a string or a punctuation mark off `rest`, with any comments before it.
fn next_token<'a>(rest: &mut &'a str) -> Option<&'a str> {
    loop {
        let text = rest.trim_start();
        let length = match text.as_bytes() {
            [] => return None,
            [b'/', b'/', ..] => text.find(['\n', '\r']),
            [b'/', b'*', ..] => comment_length(text),
            [b'"', ..] => string_length(text),
            [b'r', b'"' | b'#', ..] => raw_string_length(text),
            _ => match text.find(|c: char| !c.is_alphanumeric() && c != '_') {
                Some(0) => Some(text.ceil_char_boundary(1)),
                end => end,
            },
        };
        let token;
        (token, *rest) = text.split_at(length.unwrap_or(text.len()));
        if !token.starts_with("//") && !token.starts_with("/*") {
            return Some(token);
        }
    }
}

/// Comments nest.
fn comment_length(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (0, 0);
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
}

fn string_length(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    loop {
        at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes[at] == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}

fn raw_string_length(text: &str) -> Option<usize> {
    let after_hashes = text[1..].trim_start_matches('#');
    let Some(inside) = after_hashes.strip_prefix('"') else { return Some(1) };
    let end = format!("\"{}", &text[1..text.len() - after_hashes.len()]);
    Some(text.len() - inside.len() + inside.find(&end)? + end.len())
}

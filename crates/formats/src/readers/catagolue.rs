//! The addresses of Catagolue's pages, and apgcodes that are followed by a rule.

use percent_encoding::percent_decode_str;

use crate::shared::soup::SoupLayout;
use crate::shared::{after, head};

/// The pages whose address goes on with an apgcode and a rule.
const OBJECT_PAGES: [&str; 4] = ["/object/", "/textsamples/", "/attribute/", "/pic/"];

/// What an address is about, and under which rule. That is empty if none is given.
pub struct Reference {
    pub subject: Subject,
    pub rule: String,
}

pub enum Subject {
    Object { code: String },
    Soup { symmetry: String, name: String },
}

/// Whether `text` is the address of a web page, and nothing else.
pub fn is_address(text: &str) -> bool {
    let text = head(text.trim(), 4096);
    ["http://", "https://", "www.", "catagolue.hatsya.com/", "catagolue.appspot.com/"]
        .iter()
        .any(|start| after(text, start).is_some())
        && !text.contains(char::is_whitespace)
}

/// What `line` refers to. If it has none of these addresses, it is taken for `CODE` or `CODE/RULE`.
///
/// - `…/object/CODE/RULE`
/// - `…/object?apgcode=CODE&rule=RULE`
/// - `…/hashsoup/SYMMETRY/NAME/RULE`
pub fn reference(line: &str) -> Reference {
    let following = |marker: &str| line.split_once(marker).map(|(_, rest)| up_to_prose(rest));
    let (subject, rule) = if let Some(path) = following("/hashsoup/") {
        let (symmetry, rest) = first_segment(path);
        let (name, rule) = first_segment(rest);
        (Subject::Soup { symmetry: decoded(symmetry), name: decoded(name) }, rule)
    } else if let Some(query) = following("/object?") {
        let value = |key| query.split(['&', '#']).find_map(|field| field.strip_prefix(key));
        let code = decoded(value("apgcode=").unwrap_or_default());
        (Subject::Object { code }, value("rule=").unwrap_or_default())
    } else if let Some(path) = OBJECT_PAGES.into_iter().find_map(following) {
        let (code, rest) = first_segment(path);
        let census = rest.split_once('/').filter(|(_, last)| is_symmetry(last));
        (Subject::Object { code: decoded(code) }, census.map_or(rest, |(rule, _)| rule))
    } else {
        let (code, rule) = first_segment(line.trim_end_matches(['.', '!']));
        (Subject::Object { code: code.to_owned() }, rule)
    };
    Reference { subject, rule: decoded(rule) }
}

/// The rest of an address, without the tag, the brackets or the sentence that it is in.
fn up_to_prose(text: &str) -> &str {
    let is_end = |sign: char| sign.is_whitespace() || "[]<>)\"`".contains(sign);
    text.split(is_end).next().unwrap_or_default().trim_end_matches(['.', ',', ';', ':', '!'])
}

/// The first segment of a path, and the others. A query or a fragment is no part of either.
fn first_segment(path: &str) -> (&str, &str) {
    let path = path.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    path.split_once('/').unwrap_or((path, ""))
}

fn is_symmetry(segment: &str) -> bool {
    !cfg!(small_player) && SoupLayout::named(&decoded(segment)).is_some()
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

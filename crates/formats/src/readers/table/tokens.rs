//! The words, strings, brackets and separators of a table, whatever program wrote it.

use crate::readers::values::coordinate;

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    /// What is between two quotation marks, with its escapes as they are.
    Quoted(&'a str),
    Open,
    Close,
    Separator(u8),
    Colon,
    LineEnd,
}

const OPENING: [char; 3] = ['[', '(', '{'];

/// Takes the next token off `rest`, with any spaces and comments before it.
pub fn next<'a>(rest: &mut &'a str) -> Option<Token<'a>> {
    loop {
        let text = rest.trim_start_matches(|c: char| c.is_whitespace() && c != '\n' && c != '\r');
        let until = |end: Option<usize>| end.unwrap_or(text.len());
        let (token, length) = match *text.as_bytes() {
            [] => {
                *rest = text;
                return None;
            }
            [b'(', ..] if let Some(word) = bracketed_number(text) => {
                (Some(Token::Word(word)), word.len())
            }
            [b'[' | b'(' | b'{', ..] => (Some(Token::Open), 1),
            [b']' | b')' | b'}', ..] => (Some(Token::Close), 1),
            [byte @ (b',' | b';' | b'|'), ..] => (Some(Token::Separator(byte)), 1),
            [b':', ..] => (Some(Token::Colon), 1),
            [b'\n' | b'\r', ..] => (Some(Token::LineEnd), 1),
            // A spreadsheet's errors, such as #N/A, are not comments.
            [b'#', b' ' | b'#', ..] | [b'/', b'/', ..] => (None, until(text.find(['\n', '\r']))),
            [b'/', b'*', ..] => (None, until(text.find("*/").map(|end| end + 2))),
            [mark @ (b'"' | b'\''), ..] => match closing_mark(text, mark) {
                Some(end) => (Some(Token::Quoted(&text[1..end])), end + 1),
                None => (Some(Token::Word(text)), text.len()),
            },
            _ => {
                let end = until(text.find(|c: char| c.is_whitespace() || "[](){},;|:".contains(c)));
                (Some(Token::Word(&text[..end])), end)
            }
        };
        *rest = &text[length..];
        if token.is_some() {
            return token;
        }
    }
}

/// The `(3)` that `text` starts with, which is how a spreadsheet may write -3.
pub fn bracketed_number(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('(')?.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let length = text.len() - rest.len();
    (length > 1 && rest.starts_with(')')).then(|| &text[..=length])
}

/// A number such as `1,200` or `-1,200.00` without its commas, if they are between thousands.
pub fn ungrouped(word: &str) -> Option<String> {
    let size = word.trim_start_matches(['-', '+', '−', '(']).trim_end_matches(')');
    let (first, rest) = size.split('.').next()?.split_once(',')?;
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let is_first = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    (is_first && rest.split(',').all(|group| group.len() == 3 && is_digits(group)))
        .then(|| word.replace(',', ""))
}

fn closing_mark(text: &str, mark: u8) -> Option<usize> {
    let mut escaped = true;
    text.bytes().position(|byte| {
        let closes = byte == mark && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    })
}

/// Whether what follows a `#` is a spreadsheet's error, such as `DIV/0!` or `N/A`, in any language.
pub fn is_formula_error(text: &str) -> bool {
    let word = text.split([',', ';', '\t', ' ']).next().unwrap_or_default();
    !word.contains(char::is_lowercase) && (word.ends_with(['!', '?']) || word.starts_with("N/"))
}

/// Whether a value says alive or dead.
pub fn truth(word: &str) -> Option<bool> {
    match word {
        "0" => Some(false),
        "1" => Some(true),
        _ if word.eq_ignore_ascii_case("true") => Some(true),
        _ if word.eq_ignore_ascii_case("false") => Some(false),
        _ => coordinate(word).ok().filter(|value| (0..=1).contains(value)).map(|value| value == 1),
    }
}

/// Whether a word is meant as a number or a truth, even if it is no use as either.
fn is_value(word: &str) -> bool {
    let is_number =
        word.contains(char::is_numeric) && word.replace([',', '−'], "").parse::<f64>().is_ok();
    is_number || coordinate(word).is_ok() || truth(word).is_some()
}

/// The data that starts on a line, unless it is a title or a header.
pub fn data_in(line: &str) -> Option<&str> {
    // Source code has something like `cells = ` in front.
    let is_lead_in =
        |at: &usize| ["=", "array"].iter().any(|end| line[..*at].trim_end().ends_with(end));
    let line = line.find(OPENING).filter(is_lead_in).map_or(line.trim_start(), |at| &line[at..]);
    // The end of a very long line may have been cut in the middle of a value.
    let mut rest = line;
    let mut words =
        std::iter::from_fn(|| next(&mut rest)).take(64).filter_map(|token| match token {
            Token::Word(word) | Token::Quoted(word) if !word.is_empty() => Some(word.trim()),
            Token::Colon => Some(":"),
            _ => None,
        });
    let is_data = match words.next() {
        first if line.starts_with(OPENING) && bracketed_number(line).is_none() => {
            // `(edit: it's fixed)` and `[quote="Ed"]` have quotation marks too.
            let has_strings =
                line.contains(['"', '\'']) && !line[1..].starts_with(char::is_alphabetic);
            has_strings || line.contains('{') || first.is_none_or(is_value)
        }
        first => first.is_some_and(is_value) && words.all(is_value),
    };
    is_data.then_some(line)
}

/// Whether a line has two letters in a row.
fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|letters| letters.chars().nth(1).is_some())
}

/// Whether a line may be damaged data: it starts with a number and has no word, or half its fields
/// are numbers.
pub fn is_like_data(line: &str) -> bool {
    if line.trim_start_matches([' ', '"', '-']).starts_with(char::is_numeric) && !has_word(line) {
        return true;
    }
    let fields: Vec<_> =
        line.split([',', ';', '\t', ' ']).filter(|field| !field.is_empty()).collect();
    let numbers = fields.iter().filter(|field| is_value(field.trim_matches('"'))).count();
    numbers > 0 && 2 * numbers >= fields.len()
}

/// Whether a field is what a program writes where it has no number.
pub fn is_missing(field: &str) -> bool {
    let words = ["n/a", "na", "nan", "null", "none", "nil", "undefined", "inf", "-inf", "?"];
    words.iter().any(|word| word.eq_ignore_ascii_case(field))
        || field.strip_prefix('#').is_some_and(is_formula_error)
}

/// Whether `line`, which is not all numbers, is a row like the one `below` it and not a title.
pub fn is_damaged_row(line: &str, below: &str) -> bool {
    let splits_at_spaces = !below.contains([',', ';', '|', '\t']);
    let is_gap = |c: char| ",;|\t[]()\"".contains(c) || splits_at_spaces && c.is_whitespace();
    let [row, below] = [line, below].map(|line| {
        Vec::from_iter(line.split(is_gap).map(str::trim).filter(|field| !field.is_empty()))
    });
    // A slip for the separator, as in `1x0`, leaves one field. `10x10` above a board is its size.
    let numbers = line.split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty()).count();
    if below.len() == 2 && row.len() != 2 && numbers == 2 && !has_word(line) {
        return true;
    } else if row.len() != below.len() || line.contains(':') {
        return false;
    }
    if let ([row], [below]) = (&row[..], &below[..]) {
        let states = |row: &str| row.matches(['0', '1']).count();
        return states(below) == below.len()
            && row.chars().count() == below.len()
            && 2 * states(row) > below.len();
    }
    let count = |test: fn(&str) -> bool| row.iter().filter(|field| test(field)).count();
    let states = count(|field| truth(field).is_some());
    let is_of_board = states >= 2
        && states == count(is_value)
        && below.iter().all(|field| truth(field).is_some());
    // A slip such as `1O` or `4x` starts as a number does.
    let is_meant_as_value = |field: &str| {
        is_value(field)
            || is_missing(field)
            || field.trim_start_matches('-').starts_with(char::is_numeric)
    };
    is_of_board || count(is_meant_as_value) == row.len()
}

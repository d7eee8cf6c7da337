//! Rules that are only mentioned, in a comment or in the post around a pattern. Such a rule is
//! worth a warning, but is not obeyed: the words may be about something else.

use vivarium_engine::message::excerpt;
use vivarium_engine::{Grid, Rule};

use super::notes::is_meant_as_rule;
use super::source::MAX_PROSE_LINES;
use crate::shared::{after, head};

/// How much is searched at each end of a text.
const PROSE_BYTES: usize = 8 << 10;
/// The most words in a rule's name.
const NAME_WORDS: usize = 3;

/// A rule other than Life in a comment such as `Rule: B36/S23`, which no format gives a meaning.
pub fn labelled_rule(comments: &str) -> Option<String> {
    comments.lines().take(MAX_PROSE_LINES).find_map(|line| {
        let rule =
            after(line.trim_start(), "rule")?.strip_prefix([':', '=', ',', ';', ' ', '\t'])?;
        let rule = rule.trim_start_matches([':', '=', ' ']);
        (is_meant_as_rule(rule)
            && rule.parse().map(|it: Rule| it.without_marks()) != Ok(Rule::life()))
        .then(|| excerpt(rule))
    })
}

/// A rule other than Life in the sentences above or below a pattern. Its own comments often compare
/// it with other rules, so they are not searched.
pub fn rule_in_prose(text: &str) -> Option<String> {
    let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(PROSE_BYTES))..];
    let lines = head(text, PROSE_BYTES).lines().chain(tail.lines());
    lines.filter(|line| !line.trim_start().starts_with(['#', '!'])).find_map(rule_in_line)
}

fn rule_in_line(line: &str) -> Option<String> {
    // No row of cells has these letters, and every mention has one of them.
    if !line.contains(['s', 'S', 'l', 'L', 'n', 'N']) {
        return None;
    }
    let mut words = Vec::new();
    for word in line.split(|c: char| c.is_whitespace() || "()[]\"“”*`".contains(c)) {
        let word = word.trim_matches(['.', ',', ':', ';', '!', '?', '#', '\'']);
        words.extend((!word.is_empty()).then_some(word));
    }
    let is_among = |word: Option<&&str>, cues: &[&str]| {
        word.is_some_and(|word| cues.iter().any(|cue| cue.eq_ignore_ascii_case(word)))
    };
    for start in 0..words.len() {
        let before = words[..start].last();
        for end in (start + 1..=words.len().min(start + NAME_WORDS)).rev() {
            let name = words[start..end].join(" ");
            let (lower, is_one_word) = (name.to_lowercase(), end == start + 1);
            let is_capitalised = name.starts_with(char::is_uppercase);
            let is_name = !name.contains(char::is_numeric) && !name.contains('/');
            let is_called_rule = is_among(before, &["rule", "regla", "rulestring"])
                || is_among(words.get(end), &["rule", "rules"]);
            // Many names, such as Seeds and Move, are also plain words.
            let is_candidate = if is_name {
                is_one_word && lower.ends_with("life")
                    || lower.starts_with("day ")
                    || is_capitalised
                        && (is_called_rule || is_among(before, &["in", "under", "en"]))
            } else {
                let is_spelled =
                    lower.starts_with(['b', 's']) && lower.contains('b') && lower.contains('s');
                is_one_word && (is_spelled || is_called_rule && name.contains('/'))
            };
            if is_candidate && is_other_rule(&name) {
                return Some(excerpt(&name));
            }
        }
    }
    None
}

fn is_other_rule(text: &str) -> bool {
    text.parse::<Rule>()
        .is_ok_and(|rule| rule.without_marks().with_grid(Grid::ENDLESS) != Rule::life())
}

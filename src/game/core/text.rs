//! Text from players and files, made fit to show and to search.

/// `text` with a space for each line break that only wraps a sentence. Every character keeps its
/// index, so a cursor in one text is right for the other.
pub fn reflowed(text: &str) -> String {
    let mut lines = text.split('\n').peekable();
    let mut joined = String::with_capacity(text.len());
    while let Some(line) = lines.next() {
        joined.push_str(line);
        joined.extend(lines.peek().map(|next| if runs_on(line, next) { ' ' } else { '\n' }));
    }
    joined
}

/// Lists, tables, drawings, addresses and finished sentences keep their lines.
fn runs_on(line: &str, next: &str) -> bool {
    let word = next.split_whitespace().next().unwrap_or_default();
    let is_full = line.len() <= 100 && line.len() + word.len() >= 45;
    let is_prose = line.split(' ').filter(|word| word.contains(char::is_lowercase)).count() >= 4
        && !line.contains(['\t', '|'])
        && !line.trim().contains("   ");
    let is_label = word.trim_start_matches(char::is_numeric).starts_with(['.', ')'])
        || word.contains(':')
        || word.starts_with("www.");
    let continues = word.starts_with(char::is_lowercase)
        || (!line.ends_with(['.', '!', '?', ':'])
            && next.starts_with(|first: char| first.is_alphanumeric() || "(\"".contains(first)));
    is_full && is_prose && continues && !is_label
}

/// Lower case, without accents or hyphens: the form in which searches compare.
pub fn folded(text: &str) -> String {
    let plain = |letter| match letter {
        'à'..='å' => Some('a'),
        'è'..='ë' => Some('e'),
        'ì'..='ï' => Some('i'),
        'ò'..='ö' => Some('o'),
        'ù'..='ü' => Some('u'),
        'ñ' => Some('n'),
        'ç' => Some('c'),
        '-' => Some(' '),
        '\u{300}'..='\u{36f}' => None,
        other => Some(other),
    };
    text.to_lowercase().chars().filter_map(plain).collect()
}

/// Whether `text` holds each word of `query`. Both are [`folded`].
pub fn has_words(text: &str, query: &str) -> bool {
    query.split_whitespace().all(|word| text.contains(word))
}

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_sentence_is_joined_and_its_paragraphs_stay_apart() {
        let wrapped = "This gun was put together in the spring of 1971 by\n\
                       Bill and his friends, who found that it fires once in\n\
                       30 generations.\n\nIt is small.";
        let joined = "This gun was put together in the spring of 1971 by Bill and his friends, \
                      who found that it fires once in 30 generations.\n\nIt is small.";
        assert_eq!(reflowed(wrapped), joined);
    }

    #[test]
    fn lists_tables_addresses_and_short_lines_keep_their_breaks() {
        let line = "There are several ways to look at what this pattern does";
        let followers =
            ["- one", "1. one", "2) two", "https://a.example", "Author: me", "..O.", ""];
        let others = ["short\nlines", "name of the ship      its period      its speed\nloafer"];
        let texts = followers.map(|next| format!("{line}\n{next}"));
        for text in texts.iter().map(String::as_str).chain(others) {
            assert_eq!(reflowed(text), text);
        }
    }

    #[test]
    fn an_accent_is_dropped_whether_or_not_it_is_a_character_of_its_own() {
        assert_eq!([folded("GENERACIÓN"), folded("generacio\u{301}n")], ["generacion"; 2]);
    }
}

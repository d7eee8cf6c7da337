//! Finding a script in a file's comments, and cutting it into commands.

use vivarium_engine::annotations::MAX_TEXT;
use vivarium_engine::{Scene, Transform};

use crate::shared::script::{GUARD, MAX_SCRIPT_BYTES};

/// Upper-case words that belong to the command before them.
const ARGUMENTS: [&str; 9] =
    ["OFF", "ALL", "FIXED", "INITIAL", "EVERY", "LEFT", "RIGHT", "CENTER", "RANDCELLS"];

pub const TURNS: [(&str, Transform); 8] = [
    ("IDENTITY", Transform::Identity),
    ("RCW", Transform::Clockwise),
    ("RCCW", Transform::Anticlockwise),
    ("FLIP", Transform::HalfTurn),
    ("FLIPX", Transform::FlipX),
    ("FLIPY", Transform::FlipY),
    ("SWAPXY", Transform::Transpose),
    ("SWAPXYFLIP", Transform::AntiTranspose),
];

/// A word and its arguments. A string, with its quotes, is one word, and by itself is a caption.
pub struct Command<'a> {
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
}

impl Command<'_> {
    /// The command as it was written, on one line.
    pub fn written(&self) -> String {
        let words = [self.name].into_iter().chain(self.arguments.iter().copied());
        Vec::from_iter(words.flat_map(str::split_ascii_whitespace)).join(" ")
    }

    /// Whether `word` is another of its arguments.
    fn takes(&self, word: &str) -> bool {
        let count = self.arguments.len();
        match self.name {
            _ if is_string(self.name) => false,
            "LABEL" | "TITLE" if is_string(word) => !self.arguments.iter().any(|it| is_string(it)),
            _ if is_string(word) => false,
            // Their first arguments may be spelled like commands.
            "COLOR" | "COLOUR" | "RLE" if count < 2 => true,
            "PASTE" | "PASTEMODE" | "RECIPE" | "THEME" | "LINEAR" | "BEZIER" if count < 1 => true,
            // No command is spelled in History's states alone, so this is more of a clip.
            "PASTE" | "RLE"
                if word.bytes().all(|sign| matches!(sign, b'0'..=b'9' | b'A'..=b'F')) =>
            {
                true
            }
            _ => !is_command(word),
        }
    }
}

/// The comments without their script, and its commands. `None` if the script is too long.
pub fn split(comments: &str) -> Option<(String, Vec<Command<'_>>)> {
    let (mut prose, mut commands, mut rest) = (String::new(), Vec::<Command>::new(), comments);
    let mut room = MAX_SCRIPT_BYTES;
    // Once one string has no end, no later one has.
    let mut strings_end = true;
    while let Some(start) = opening(rest) {
        prose.push_str(&rest[..start]);
        rest = &rest[start + 2..];
        let (length, mut is_apart) = (rest.len(), true);
        while let Some(word) = next_word(&mut rest, &mut strings_end).filter(|&word| word != "]]") {
            room.checked_sub(length - rest.len())?;
            match commands.last_mut() {
                _ if word == "[[" => {}
                Some(last) if !is_apart && last.takes(word) => last.arguments.push(word),
                _ => commands.push(Command { name: word, arguments: Vec::new() }),
            }
            is_apart = word == "[[";
        }
        room = room.checked_sub(length - rest.len())?;
        rest = rest.trim_start_matches([' ', '\t']);
        // A line that held only script goes altogether.
        if rest.is_empty() || rest.starts_with('\n') {
            prose.truncate(prose.trim_end_matches([' ', '\t']).len());
            if prose.is_empty() || prose.ends_with('\n') {
                rest = rest.strip_prefix('\n').unwrap_or(rest);
            }
        }
    }
    prose.push_str(rest);
    Some((prose.trim_matches('\n').to_owned(), commands))
}

/// Where a script starts: at a `[[` that stands alone, before a command or a string.
fn opening(text: &str) -> Option<usize> {
    text.match_indices("[[").map(|(at, _)| at).find(|&at| {
        let (before, after) = (&text[..at], &text[at + 2..]);
        (before.is_empty() || before.ends_with(char::is_whitespace))
            && after.starts_with(char::is_whitespace)
            && (after.split_whitespace().next())
                .is_some_and(|word| is_command(word) || word.starts_with('"'))
    })
}

/// A string runs to the first word that ends in a quote. Text from a web page may have no-break
/// spaces between its words.
fn next_word<'a>(rest: &mut &'a str, strings_end: &mut bool) -> Option<&'a str> {
    let text = rest.trim_start();
    *rest = text;
    let mut length = text.split_whitespace().next()?.len();
    if text.starts_with("]]") {
        // A forum's closing tag may follow with no space.
        length = 2;
    } else if *strings_end && text.starts_with('"') {
        let ends_word = |&end: &usize| text[end..].chars().next().is_none_or(char::is_whitespace);
        match text[1..].match_indices('"').map(|(at, _)| at + 2).find(ends_word) {
            Some(end) => length = end,
            None => *strings_end = false,
        }
    }
    *rest = &text[length..];
    Some(&text[..length])
}

fn is_command(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_uppercase())
        && word.bytes().all(|sign| sign.is_ascii_uppercase() || sign.is_ascii_digit())
        && !ARGUMENTS.contains(&word)
        && !TURNS.iter().any(|(name, _)| *name == word)
}

pub fn is_string(word: &str) -> bool {
    word.len() >= 2 && word.starts_with('"') && word.ends_with('"')
}

/// What a string says. `\n` breaks a line, `##` is `#`, and `#N`, `#O` and `#R` are the scene's
/// name, author and rule.
pub fn text(word: &str, scene: &Scene) -> Option<String> {
    let inside = is_string(word).then(|| &word[1..word.len() - 1])?;
    let spaced = Vec::from_iter(inside.split_ascii_whitespace()).join(" ").replace("\\n", "\n");
    let (mut text, mut signs) = (String::new(), spaced.chars().peekable());
    while let Some(sign) = signs.next() {
        match signs.next_if(|next| sign == '#' && "#NOR".contains(*next)) {
            Some('N') => text.push_str(&scene.name),
            Some('O') => text.push_str(&scene.author),
            Some('R') => text.push_str(&scene.rule.to_string()),
            _ => text.extend(Some(sign).filter(|&sign| sign != GUARD)),
        }
        if text.len() > 4 * MAX_TEXT {
            return None;
        }
    }
    (text.chars().count() <= MAX_TEXT).then_some(text)
}

/// A number, which may be a fraction such as `-1/4`.
pub fn number(word: &str) -> Option<f64> {
    let (above, below) = word.split_once('/').unwrap_or((word, "1"));
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|it| it.is_finite())
}

/// A coordinate in hundredths of a cell. Its whole part is exact however large it is.
pub fn hundredths(word: &str) -> Option<i128> {
    let (whole, part) = word.split_once('.').unwrap_or((word, "0"));
    match whole.parse::<i64>().ok().zip(format!("0.{part}").parse::<f64>().ok()) {
        Some((cells, part)) if part < 1.0 => {
            let part = (100.0 * part).round() as i128;
            Some(100 * i128::from(cells) + if word.starts_with('-') { -part } else { part })
        }
        _ => number(word).filter(|it| it.abs() < 1e19).map(|it| (100.0 * it).round() as i128),
    }
}

/// Pixels a cell. A negative one is cells a pixel.
pub fn zoom(word: &str) -> Option<f64> {
    number(word).map(|it| if it < 0.0 { -1.0 / it } else { it }).filter(|it| it.is_normal())
}

/// A script counts generations from the scene's own.
pub fn generation(word: &str, scene: &Scene) -> Option<u128> {
    Some(word.parse::<u128>().ok()?.saturating_add(scene.generation))
}

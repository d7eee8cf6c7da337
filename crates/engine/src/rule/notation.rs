//! Births and survivals, with or without letters and a number of states: `B2-a/S12` and `345/2/4`.

use super::binary::{Binary, CENTRE, Neighbourhood};
use super::error::RuleError;
use super::isotropic::{arrangements, orientations};
use super::map;

/// The two-state rule that `text` is or is based on, and its number of states. Errors quote `rule`.
pub fn parse(text: &str, rule: &str) -> Result<(Binary, u32), RuleError> {
    let unknown = || RuleError::Unknown { rule: rule.to_owned() };
    let lower = text.to_ascii_lowercase().replace(['−', '–'], "-");
    if lower.starts_with("map") {
        return map::parse(&text[3..]).ok_or(RuleError::Map { rule: rule.to_owned() });
    }
    // These endings choose among the neighbourhoods of a triangular grid.
    let triangular = ["l", "le", "lv", "li", "lo", "lb", "lu", "lr"];
    let is_counted =
        |text: &str| text.bytes().all(|it| it.is_ascii_digit() || b"/bsxyz".contains(&it));
    if lower.contains('/')
        && triangular.iter().any(|end| lower.strip_suffix(end).is_some_and(is_counted))
    {
        return Err(RuleError::Triangular { rule: rule.to_owned() });
    }
    let (text, neighbourhood) = match lower.split_at_checked(lower.len().saturating_sub(1)) {
        Some((text, "v")) => (text, Neighbourhood::VonNeumann),
        Some((text, "h")) => (text, Neighbourhood::Hexagonal),
        Some((text, "m")) => (text, Neighbourhood::Moore),
        _ => (&lower[..], Neighbourhood::Moore),
    };
    let [birth, survival, states] = parts(text).ok_or_else(unknown)?;
    let states = if states.is_empty() { Some(2) } else { states.parse().ok() };
    let states = states.filter(|&states| states >= 2).ok_or_else(unknown)?;
    let births = windows(birth, neighbourhood, rule)?;
    let survivals = windows(survival, neighbourhood, rule)?;
    let lives = |window: u16| {
        let allowed = if window & CENTRE == 0 { &births } else { &survivals };
        allowed[usize::from(window & neighbourhood.mask())]
    };
    Ok((Binary::from_fn(neighbourhood, lives), states))
}

/// The arrangements of neighbours that a half such as `2-a34q` lists.
fn windows(
    mut half: &str,
    neighbourhood: Neighbourhood,
    rule: &str,
) -> Result<[bool; 512], RuleError> {
    let mut listed = [false; 512];
    while let Some(digit) = half.chars().next() {
        let (rule, most) = (rule.to_owned(), neighbourhood.mask().count_ones());
        let Some(count) = digit.to_digit(10) else { return Err(RuleError::Unknown { rule }) };
        let (letters, rest) =
            half[1..].split_at(half[1..].find(char::is_numeric).unwrap_or(half.len() - 1));
        let letters = letters.trim_end_matches(',');
        let (negated, letters) =
            letters.strip_prefix('-').map_or((letters.is_empty(), letters), |rest| (true, rest));
        if count > most {
            return Err(RuleError::Neighbours { rule, count, most });
        }
        let known = || arrangements(count, neighbourhood);
        if half[1..].starts_with('-') && letters.is_empty()
            || !letters.chars().all(|c| c.is_ascii_lowercase())
            // One such letter is a slip, and more are part of a name.
            || letters.matches(|c| !"aceijkmnopqrtwyz".contains(c)).count() > 1
        {
            return Err(RuleError::Unknown { rule });
        } else if !letters.is_empty() && neighbourhood == Neighbourhood::VonNeumann {
            return Err(RuleError::LettersNeedMoore { rule });
        } else if let Some(letter) = letters.chars().find(|&c| known().all(|(it, _)| it != c)) {
            return Err(RuleError::Letter { rule, count, letter });
        }
        for (_, example) in known().filter(|(letter, _)| letters.contains(*letter) != negated) {
            orientations(example, neighbourhood).for_each(|it| listed[usize::from(it)] = true);
        }
        half = rest;
    }
    Ok(listed)
}

/// The births, the survivals and the number of states. A part is known by its label (`b`, `s`,
/// and `g` or `c`), and those without one take the free places in the order survivals, births,
/// states.
fn parts(text: &str) -> Option<[&str; 3]> {
    // Labels alone, as in `bs`, are a word.
    if text.chars().all(char::is_alphabetic) {
        return None;
    }
    let (mut places, mut unlabelled) = ([None; 3], Vec::new());
    for mut field in text.split(['/', '_', '\\', ';', '|']) {
        loop {
            let next_label =
                field.match_indices(['b', 's', 'g']).map(|(at, _)| at).find(|&at| at > 0);
            let (part, rest) = field.split_at(next_label.unwrap_or(field.len()));
            let part = if rest.is_empty() { part } else { part.trim_end_matches([',', '-']) };
            let place = match part.chars().next() {
                Some('b') => Some(0),
                Some('s') => Some(1),
                Some('g' | 'c') => Some(2),
                _ => None,
            };
            match place {
                Some(place)
                    if places[place].replace(part[1..].trim_start_matches('=')).is_some() =>
                {
                    return None;
                }
                Some(_) => {}
                // So is a number that runs on into letters, as in `256Colours`.
                None if part.ends_with(char::is_alphabetic) && rest.len() == 1 => return None,
                None => unlabelled.push(part),
            }
            field = rest;
            if field.is_empty() {
                break;
            }
        }
    }
    // A lone number is more likely a mistake than a rule with no births. Births and survivals may
    // be empty, but the `c` of `cb2` labels nothing.
    if places[..2] == [None; 2] && unlabelled.len() < 2 || places[2] == Some("") {
        return None;
    }
    let mut unlabelled = unlabelled.into_iter();
    let [survival, birth, states] =
        [1, 0, 2].map(|place| places[place].or_else(|| unlabelled.next()).unwrap_or(""));
    unlabelled.next().is_none().then_some([birth, survival, states])
}

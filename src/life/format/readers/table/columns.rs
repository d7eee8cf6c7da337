//! A list whose header row names its columns, which may be in any order and among others.

use super::readings::Readings;
use super::tokens::truth;
use crate::life::format::readers::source::Source;
use crate::life::format::shared::error::ReadError;
use crate::life::format::shared::text::head;
use crate::life::message::excerpt;

/// What a column, or a key of a JSON object, is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    X,
    Y,
    State,
}

/// The words for each axis, surest first.
const AXES: [(&str, Role); 4] = [
    ("x posx xpos cellx xcoord", Role::X),
    ("y posy ypos celly ycoord", Role::Y),
    ("col cols column columns columna", Role::X),
    ("row rows fila", Role::Y),
];
const BRACKETS: [char; 4] = ['(', ')', '[', ']'];
const STATES: &str = "alive isalive live living active state status value viva vivo estado";

impl Role {
    /// The role of a name such as `x`, `Row`, `posX`, `Column Y` or `is_alive`. A sentence has
    /// none, and nor has a board's `col_0`.
    pub fn named(name: &str) -> Option<Self> {
        let mut spaced = String::new();
        for character in head(name, 64).chars() {
            if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(character);
        }
        let spaced = spaced.to_lowercase();
        let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: Vec<_> = words.collect();
        let is_among = |names: &str, word: &str| names.split(' ').any(|name| name == word);
        let is_state = |word: &&str| is_among(STATES, word) || is_among("is cell", word);
        let axis = AXES.iter().find(|(names, _)| words.iter().any(|word| is_among(names, word)));
        match axis {
            _ if words.len() > 3 || words.iter().any(|word| word.parse::<u32>().is_ok()) => None,
            Some(&(_, role)) => Some(role),
            None if words.iter().all(is_state) => {
                words.iter().any(|word| is_among(STATES, word)).then_some(Self::State)
            }
            None => None,
        }
    }
}

pub struct Columns {
    /// A space stands for any run of white space.
    separator: char,
    count: usize,
    x: usize,
    y: usize,
    state: Option<usize>,
}

impl Columns {
    pub fn from_header(line: &str) -> Option<Self> {
        [',', ';', '\t', '|', ' '].into_iter().find_map(|separator| {
            let roles: Vec<_> = fields(line, separator).map(Role::named).collect();
            let place = |role| roles.iter().position(|&other| other == Some(role));
            let (x, y, state) = (place(Role::X)?, place(Role::Y)?, place(Role::State));
            Some(Self { separator, count: roles.len(), x, y, state })
        })
    }

    /// Whether a line below the header is data in these columns, and not units or a ruled line.
    pub fn fits(&self, line: &str) -> bool {
        let fields: Vec<_> = fields(line, self.separator).collect();
        let has_digit =
            |place: usize| fields.get(place).is_some_and(|field| field.contains(char::is_numeric));
        let is_bracketed = line.trim_start().starts_with(['[', '(', '{']) && self.x < self.y;
        let is_split =
            if self.separator == ' ' { fields.len() == self.count } else { fields.len() > 1 };
        is_split && !is_bracketed && (has_digit(self.x) || has_digit(self.y))
    }

    pub async fn read<'a>(
        &self,
        source: &mut Source<'a>,
        readings: &mut Readings<'a>,
    ) -> Result<(), ReadError> {
        readings.rule_out_board();
        while let Some(line) = source.line().await {
            self.add(line, readings).map_err(|cause| source.error(line, cause))?;
        }
        Ok(())
    }

    fn add(&self, line: &str, readings: &mut Readings) -> Result<(), ReadError> {
        let (mut x, mut y, mut alive, mut is_blank) = ("", "", true, true);
        for (place, field) in
            fields(line, self.separator).enumerate().filter(|(_, field)| !field.is_empty())
        {
            match place {
                0 if field.starts_with("# ") || field.starts_with("//") => return Ok(()),
                _ if place == self.x => x = field,
                _ if place == self.y => y = field,
                _ if Some(place) == self.state => alive = state(field)?,
                // Perhaps a decimal comma or a separator of thousands has split a number in two.
                _ if place >= self.count => return Err(ReadError::NotAPair),
                _ => {}
            }
            is_blank = false;
        }
        match (x, y) {
            _ if is_blank || !alive => Ok(()),
            ("", _) | (_, "") => Err(ReadError::NotAPair),
            _ => readings.cell(x.trim_matches(BRACKETS), y.trim_matches(BRACKETS)),
        }
    }
}

/// Whether the value beside a pair of coordinates says that the cell is alive.
pub fn state(word: &str) -> Result<bool, ReadError> {
    let is_among = |words: &[&str]| words.iter().any(|other| other.eq_ignore_ascii_case(word));
    let spelled = || {
        let (alive, dead) = (
            is_among(&["alive", "live", "yes", "on"]),
            is_among(&["dead", "no", "off", "null", "none"]),
        );
        (alive || dead).then_some(alive)
    };
    truth(word).or_else(spelled).ok_or_else(|| ReadError::NotAState { found: excerpt(word) })
}

/// A line's fields, without their quotation marks. A separator between such marks is only text.
fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let is_end = move |c: char| {
        quoted ^= c == '"';
        !quoted && (c == separator || separator == ' ' && c.is_whitespace())
    };
    let fields = line.split(is_end).filter(move |field| separator != ' ' || !field.is_empty());
    fields.map(|field| field.trim().trim_matches('"').trim())
}

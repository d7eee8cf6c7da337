//! The lines of two databases of spaceships and oscillators. Each ends in rows of RLE.
//!
//! | Database | A line |
//! |---|---|
//! | 5S | `population, rule, dx, dy, period, rows` |
//! | Eppstein's gliders | `name:discoverer:least rule:greatest rule:period:dx:dy:width:height:rows` |

use vivarium_engine::{Cell, Scene};

use super::notes::Notes;
use super::opened::Opened;
use super::rle::rows;
use super::source::{PEEK_BYTES, Source};
use crate::shared::{Format, ReadError, head};

pub struct Entry<'a> {
    name: &'a str,
    discoverer: &'a str,
    rule: &'a str,
    /// The rule with the most births and survivals under which it does the same.
    greatest_rule: &'a str,
    /// dx, dy and the period.
    motion: [&'a str; 3],
    /// The start of its rows.
    rows: &'a str,
}

impl<'a> Entry<'a> {
    /// The entry that `line` is, if it is one.
    pub fn of(line: &'a str) -> Option<Self> {
        let line = (!cfg!(small_player)).then(|| head(line.trim(), PEEK_BYTES))?;
        let entry = Self::with_colons(line).or_else(|| Self::with_commas(line))?;
        let cells = entry.rows.split('!').next()?;
        let is_of_rows = |sign: char| sign.is_ascii_alphanumeric() || ".$".contains(sign);
        let is_rows = entry.rows.contains(['!', '$']) && cells.chars().all(is_of_rows);
        let is_rule = !entry.rule.is_empty() && !is_number(entry.rule);
        (is_rows && is_rule && entry.motion.into_iter().all(is_number)).then_some(entry)
    }

    fn with_colons(line: &'a str) -> Option<Self> {
        let fields = Vec::from_iter(line.rsplitn(10, ':').map(str::trim));
        let [rows, _, _, dy, dx, period, greatest_rule, rule, discoverer, name] = fields[..] else {
            return None;
        };
        // `4/2` is a period of 4, with a mirror image half way.
        let motion = [dx, dy, period.split('/').next()?];
        Some(Self { name, discoverer, rule, greatest_rule, motion, rows })
    }

    /// The rule may have commas of its own.
    fn with_commas(line: &'a str) -> Option<Self> {
        let (_, rest) = line.split_once(',').filter(|(population, _)| is_number(population))?;
        let (cells, _) = rest.split_at(rest.find('!').map_or(rest.len(), |end| end + 1));
        let fields = Vec::from_iter(cells.rsplitn(5, ',').map(str::trim));
        let [rows, period, dy, dx, rule] = fields[..] else { return None };
        let motion = [dx, dy, period];
        Some(Self { name: "", discoverer: "", rule, greatest_rule: "", motion, rows })
    }

    /// Its name, or else its speed or period as the community writes them.
    pub fn title(&self) -> String {
        match self.motion {
            _ if !self.name.is_empty() => self.name.to_owned(),
            ["0", "0", period] => format!("p{period}"),
            [dx, dy, period] => format!("({dx},{dy})c/{period}"),
        }
    }
}

fn is_number(text: &str) -> bool {
    text.trim().parse::<i128>().is_ok()
}

/// The entry on the first line that is not a comment.
pub async fn first_entry<'a>(source: &Source<'a>) -> Option<Entry<'a>> {
    Entry::of(source.first_data_line().await?)
}

pub async fn read<'a>(mut source: Source<'a>, entry: Entry<'a>) -> Result<Opened, ReadError> {
    let rule = source.rule(entry.rule).map_err(|cause| source.error(entry.rule, cause))?;
    source.memory = source.memory.less(rule.memory_bytes())?;
    let [left, top] = [rule.grid().width(), rule.grid().height()].map(|side| -i64::from(side / 2));
    source.seek(entry.rows);
    let rows = rows::read(&mut source, Cell::new(left, top), &rule).await?;
    if !rows.ended {
        return Err(source.error(entry.rows, ReadError::UnendedEntry));
    }
    let mut notes = Notes::default();
    (notes.name, notes.author) = (entry.title(), entry.discoverer.to_owned());
    if !entry.greatest_rule.is_empty() {
        notes.comment(&format!("{} – {}", entry.rule, entry.greatest_rule));
    }
    while let Some(line) = source.line().await {
        notes.comment(line.trim());
    }
    Ok(Opened::new(Scene { rule, ..Scene::new(rows.pattern) }, Format::Rle).with_notes(notes))
}

//! Cells that a script puts on the board while it runs.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Cell, Limit, Pattern, Rect, Rule, RuleFile};

/// The most pastes in a script.
pub const MAX_PASTES: usize = 5_000;
/// The most cells in all of a script's pastes together.
pub const MAX_PASTED_CELLS: u128 = 500_000;
/// The most pastes that change the rule.
pub const MAX_RULE_CHANGES: usize = 100;

/// A truth table over the cells of the clip's bounding box. From the highest bit to the lowest, it
/// says whether a cell lives that is: dead in both, alive on the board, alive in the clip, or both.
pub type PasteMode = u8;
/// Adds the clip's cells.
pub const OR: PasteMode = 0b0111;
/// Flips the clip's cells.
pub const XOR: PasteMode = 0b0110;
/// Keeps the cells that are alive in both.
pub const AND: PasteMode = 0b0001;
/// Replaces the box with the clip.
pub const COPY: PasteMode = 0b0011;

/// Cells to put on the board at a generation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paste {
    /// Where they go the first time.
    #[serde(serialize_with = "write_cells", deserialize_with = "read_cells")]
    pub cells: Pattern,
    /// How they combine with the board.
    pub mode: PasteMode,
    /// It is made once this generation exists.
    pub generation: u128,
    /// When it is made again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeat: Option<Repeat>,
    /// The rule from then on, if it changes. Only Vivarium's own scenes can say so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<RuleText>,
}

/// A rule as it is stored. It is parsed only once it is known that a scene has few of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleText {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

impl RuleText {
    /// The name of `rule`, and its file.
    pub fn of(rule: &Rule) -> Self {
        Self { name: rule.to_string(), file: rule.file().map(|file| file.text().into()) }
    }

    /// The rule, if it can be read.
    pub fn parse(&self) -> Option<Rule> {
        parse_with_file(&self.name, self.file.as_deref().map(RuleFile::parse).transpose().ok()?)
    }
}

/// The rule with this name, which may be that of `file`.
pub(crate) fn parse_with_file(name: &str, file: Option<RuleFile>) -> Option<Rule> {
    let stem = file.as_ref().and_then(|file| RuleFile::stem_for(file.name()));
    let find = |wanted: &str| Ok(file.clone().filter(|_| stem.as_deref() == Some(wanted)));
    Rule::parse_with_files(name, &find).ok()
}

/// How a paste recurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repeat {
    /// The generations from each to the next.
    pub every: std::num::NonZeroU64,
    /// No repeat comes after this generation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<u128>,
    /// How far each is from the one before.
    pub delta: (i64, i64),
}

impl Paste {
    /// One that is made once, and leaves the rule alone.
    pub fn new(cells: Pattern, mode: PasteMode, generation: u128) -> Self {
        Self { cells, mode, generation, repeat: None, rule: None }
    }

    /// The first generation after `generation` at which it is made.
    pub fn next_after(&self, generation: u128) -> Option<u128> {
        let Some(since) = generation.checked_sub(self.generation) else {
            return Some(self.generation);
        };
        let Repeat { every, last, .. } = self.repeat?;
        let next =
            generation.checked_add(u128::from(every.get()) - since % u128::from(every.get()))?;
        last.is_none_or(|last| next <= last).then_some(next)
    }

    /// The last generation up to `generation` at which it is made.
    pub fn last_by(&self, generation: u128) -> Option<u128> {
        let end = self.repeat.map_or(self.generation, |it| it.last.unwrap_or(u128::MAX));
        let since = generation.min(end.max(self.generation)).checked_sub(self.generation)?;
        let every = self.repeat.map_or(1, |repeat| repeat.every.get().into());
        Some(self.generation + since - since % every)
    }

    /// What is left of it after `generation`.
    pub fn after(&self, generation: u128) -> Result<Option<Self>, Limit> {
        let Some(generation) = self.next_after(generation) else { return Ok(None) };
        Ok(Some(Self { cells: self.cells_at(generation)?, generation, ..self.clone() }))
    }

    /// What is left of it after `start`, with generations counted from there.
    pub fn since(&self, start: u128) -> Result<Option<Self>, Limit> {
        let shifted =
            |it: Repeat| Repeat { last: it.last.map(|it| it.saturating_sub(start)), ..it };
        Ok(self.after(start)?.map(|paste| Self {
            generation: paste.generation - start,
            repeat: paste.repeat.map(shifted),
            ..paste
        }))
    }

    /// `board` with the paste that is due at `generation`, as LifeViewer makes it. Under History and
    /// Super a mark is a dead cell, and only a cell that is born or dies changes its state.
    pub fn make(&self, board: &Pattern, generation: u128, rule: &Rule) -> Result<Pattern, Limit> {
        const TRAIL: u8 = 2;
        if !rule.has_marks() || matches!(self.mode, COPY | XOR) {
            return self.apply(board, generation);
        }
        let clip = self.cells_at(generation)?;
        let Some(area) = clip.bounds() else { return Ok(board.clone()) };
        let before = rule.live_cells(&board.cropped(area));
        let after = self.combine(&before, &rule.live_cells(&clip), area);
        let died = before.difference(&after).map_states(|_| TRAIL);
        let changed = after.difference(&before).union(&died);
        Ok(board.difference(&changed).union(&changed))
    }

    /// `board` with the paste that is due at `generation`, where every state above 0 is alive.
    pub fn apply(&self, board: &Pattern, generation: u128) -> Result<Pattern, Limit> {
        let clip = self.cells_at(generation)?;
        match clip.bounds() {
            None => Ok(board.clone()),
            Some(_) if self.mode == XOR => Ok(board.symmetric_difference(&clip)),
            Some(area) => Ok(self.combine(board, &clip, area)),
        }
    }

    fn combine(&self, board: &Pattern, clip: &Pattern, area: Rect) -> Pattern {
        let under = board.cropped(area);
        let mut result = board.difference(&under);
        let mut keep = |bit: u8, cells: Pattern| {
            if self.mode & bit != 0 {
                result = result.union(&cells);
            }
        };
        keep(0b0001, clip.intersection(&under));
        keep(0b0010, clip.difference(&under));
        keep(0b0100, under.difference(clip));
        if self.mode & 0b1000 != 0 {
            keep(0b1000, Pattern::filled(area).difference(&under).difference(clip));
        }
        result
    }

    /// The cells that it costs to make: its own, or all of its box if it brings dead ones to life.
    pub fn weight(&self) -> u128 {
        match self.cells.bounds() {
            Some(area) if self.mode & 0b1000 != 0 => area.area(),
            _ => self.cells.population(),
        }
    }

    fn cells_at(&self, generation: u128) -> Result<Pattern, Limit> {
        let Some(Repeat { every, delta, .. }) = self.repeat else { return Ok(self.cells.clone()) };
        let count = (generation - self.generation) / u128::from(every.get());
        let way = |step: i64| match step {
            0 => Some(0),
            _ => step.checked_mul(count.try_into().ok()?),
        };
        let (dx, dy) = way(delta.0).zip(way(delta.1)).ok_or(Limit::Coordinates)?;
        self.cells.translated(dx, dy)
    }
}

/// Whether `pastes` are within the limits, and their rules can be read.
pub fn are_within_limits(pastes: &[Paste]) -> bool {
    let weight = pastes.iter().fold(0, |sum: u128, paste| sum.saturating_add(paste.weight()));
    let mut rules = pastes.iter().filter_map(|paste| paste.rule.as_ref());
    (pastes.len() <= MAX_PASTES && weight <= MAX_PASTED_CELLS)
        && rules.clone().count() <= MAX_RULE_CHANGES
        && rules.all(|rule| rule.parse().is_some())
}

/// Cells are written `[(x, y, state), …]`.
fn write_cells<S: Serializer>(cells: &Pattern, output: S) -> Result<S::Ok, S::Error> {
    output.collect_seq(cells.states().map(|(Cell { x, y }, state)| (x, y, state)))
}

fn read_cells<'de, D: Deserializer<'de>>(input: D) -> Result<Pattern, D::Error> {
    let cells = Vec::<(i64, i64, u8)>::deserialize(input)?;
    Pattern::from_states(cells.into_iter().map(|(x, y, state)| ((x, y), state)))
        .map_err(serde::de::Error::custom)
}

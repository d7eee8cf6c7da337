//! MCell: a `#` line for each setting, and `#L` lines of run-length coded rows.
//!
//! The rows are like RLE's, but have no `!`, and the letters `a` to `j` add 24, 48 and so on to the
//! state after them.

use vivarium_engine::message::excerpt;
use vivarium_engine::rule::{Family, is_mcell_family};
use vivarium_engine::{Cell, Grid, Rule, RuleError, Scene};

use super::notes::Notes;
use super::opened::Opened;
use super::source::Source;
use super::state_canvas::StateCanvas;
use crate::shared::{Format, ReadError, Warning, after};

/// The families whose `#RULE` needs no family's name before it. Golly reads these too.
const GAMES: [&str; 6] =
    ["Life", "Generations", "Larger than Life", "Margolus", "Special rules", "User DLL"];

/// What the lines other than `#L` say.
#[derive(Default)]
struct Settings<'a> {
    notes: Notes,
    game: Option<&'a str>,
    /// Golly's name for the rule, which comes before a table that only MCell reads.
    golly_rule: Option<&'a str>,
    /// The rule, which may be broken anywhere, and the first of its lines.
    rule: (String, &'a str),
    sides: [u32; 2],
    wraps: bool,
    /// Whether diversities are switched on, and the first that is active. They add or remove cells.
    has_diversities: bool,
    diversity: Option<&'a str>,
    /// Whether the last line was a comment, which may have been wrapped onto the next.
    is_in_comment: bool,
}

impl<'a> Settings<'a> {
    fn add(&mut self, line: &'a str) -> Result<(), ReadError> {
        let (key, value) = setting(line);
        if key.starts_with('#') {
            self.is_in_comment = key.eq_ignore_ascii_case("#D");
        }
        match key.to_ascii_uppercase().as_str() {
            "#GAME" => self.game = Some(value).filter(|game| !game.is_empty()),
            "#GOLLY" => self.golly_rule = self.golly_rule.or(Some(value)),
            "#RULE" if self.rule.0.is_empty() => self.rule = (value.to_owned(), line),
            "#RULE" => self.rule.0 += value,
            "#BOARD" => {
                let unexpected = || ReadError::unexpected(value, Format::MCell);
                let (width, height) = value.split_once(['x', 'X']).ok_or_else(unexpected)?;
                let side = |text: &str| text.trim().parse::<u16>().map_err(|_| unexpected());
                self.sides = [side(width)?, side(height)?].map(u32::from);
            }
            "#WRAP" => self.wraps = value == "1",
            "#DIV" if value.split(',').any(|field| field.trim().eq_ignore_ascii_case("act=1")) => {
                match after(value, "#SYSTEM") {
                    Some(_) => self.has_diversities = true,
                    None => self.diversity = self.diversity.or(Some(line)),
                }
            }
            "#D" => self.notes.comment(&line.trim_start()[2..]),
            _ if key.is_empty() || key.starts_with('#') => {}
            _ if self.is_in_comment => self.notes.comment(line),
            _ => return Err(ReadError::unexpected(key, Format::MCell)),
        }
        Ok(())
    }

    /// The family, if it is one that only MCell has.
    fn own_family(&self) -> Option<&'a str> {
        let is_own = |game: &&str| !GAMES.iter().any(|it| it.eq_ignore_ascii_case(game));
        self.game.filter(|game| is_own(game) && self.golly_rule.is_none())
    }

    /// The families' notations overlap, so a rule of one that is not known would be misread.
    fn rule(&self, source: &Source) -> Result<Rule, ReadError> {
        let stated =
            |text: &str, line| source.rule(text).map_err(|cause| source.error(line, cause));
        let [width, height] = self.sides;
        match (self.golly_rule, self.own_family(), &self.rule) {
            (Some(text), ..) => stated(text, text),
            (_, Some(game), (text, line)) if is_mcell_family(game) && !text.is_empty() => {
                stated(&format!("{game},{text}:P{width},{height}"), line)
            }
            (_, Some(game), _) if is_mcell_family(game) && source.rule_override.is_none() => {
                Err(source.error(game, RuleError::Empty))
            }
            (_, Some(game), _) if source.rule_override.is_none() => {
                Err(source.error(game, ReadError::MCellGame { game: excerpt(game) }))
            }
            (_, None, (text, line)) if !text.is_empty() => stated(text, line),
            _ => Ok(source.unstated_rule()),
        }
    }
}

pub async fn read(mut source: Source<'_>) -> Result<Opened, ReadError> {
    let (mut settings, mut rows) = (Settings::default(), source.clone());
    while let Some(line) = source.line().await {
        settings.add(line).map_err(|cause| source.error(line, cause))?;
    }
    let (rule, [width, height]) = (settings.rule(&source)?, settings.sides);
    // Under a Margolus rule, MCell's board always wraps.
    let has_blocks = matches!(rule.family(), Family::Margolus(_));
    let grid = if settings.wraps || has_blocks { Grid::torus } else { Grid::plane };
    // MCell starts again from the top when a one-dimensional rule reaches the bottom. Here it goes on.
    let has_rows = settings.own_family().is_some_and(|game| game.starts_with("1-"));
    let height = if has_rows { 0 } else { height };
    let mut rule = rule.with_grid(grid(width, height));
    if has_blocks {
        rule = rule.with_walls(256);
    }

    let is_neumann =
        settings.own_family().is_some_and(|it| it.eq_ignore_ascii_case("Neumann binary"));
    let beyond = if is_neumann { (rule.states() - 1) as u8 } else { 1 };
    let mut reader = Rows { count: 0, page: 0, rule: &rule, beyond, x: 0, width: 0 };
    let mut canvas = StateCanvas::new(0, 0, &rule, source.memory, source.cx);
    while let Some(line) = rows.line().await {
        if let Some(cells) = after(line.trim_start(), "#L") {
            reader.add(cells, &mut canvas).await.map_err(|cause| rows.error(line, cause))?;
        }
    }
    if reader.count > 0 {
        return Err(ReadError::CutOff);
    }
    let mut pattern = canvas.finish().await?;
    let longest_row = reader.width.min(i64::MAX as u64) as i64;
    if has_blocks {
        rule = rule.with_walls(u16::from(pattern.highest_state()) + 1);
    }
    if let Some(bounds) = pattern.bounds() {
        let sides = [rule.grid().width(), rule.grid().height()].map(i64::from);
        pattern = if has_blocks || settings.own_family().is_some() {
            // The cells go where MCell has them, from a corner at which a block starts.
            let (size, block) =
                ([longest_row, bounds.bottom_right().y + 1], 1 + i64::from(has_blocks));
            let start = |axis: usize| {
                let stated = i64::from([width, height][axis]);
                (stated - size[axis]).div_euclid(2) - sides[axis] / (2 * block) * block
            };
            pattern.translated(start(0), start(1))?
        } else {
            // The cells go in the middle of the board, as in Golly.
            let start =
                |side: i64, length: u64| (side + 1 - length as i64).div_euclid(2) - side / 2;
            pattern.moved_to(Cell::new(
                start(sides[0], bounds.width()),
                start(sides[1], bounds.height()),
            ))?
        };
    }
    let diversity = settings.diversity.filter(|_| settings.has_diversities);
    let warnings =
        Vec::from_iter(diversity.map(|it| Warning::NotRun { setting: excerpt(it.trim()) }));
    let scene = Scene { pattern, rule, ..Scene::default() };
    Ok(Opened { warnings, ..Opened::new(scene, Format::MCell).with_notes(settings.notes) })
}

fn setting(line: &str) -> (&str, &str) {
    let (key, value) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (key, value.trim())
}

struct Rows<'a> {
    count: u64,
    page: u16,
    rule: &'a Rule,
    /// What a state that the rule lacks is read as.
    beyond: u8,
    /// The length of this row so far, and of the longest.
    x: u64,
    width: u64,
}

impl Rows<'_> {
    async fn add(&mut self, text: &str, canvas: &mut StateCanvas<'_>) -> Result<(), ReadError> {
        for character in text.chars().filter(|character| !character.is_whitespace()) {
            let length = self.count.max(1);
            match character {
                '0'..='9' => {
                    let digit = character as u64 - '0' as u64;
                    self.count = self.count.saturating_mul(10).saturating_add(digit);
                    continue;
                }
                'a'..='j' => {
                    self.page = character as u16 - 'a' as u16 + 1;
                    continue;
                }
                '$' => canvas.cells.skip_rows(length, 0).await?,
                '.' => canvas.run(0, length).await?,
                'A'..='X' => {
                    // MCell saves the colours that it gives to old cells as higher states.
                    let state = 24 * self.page + character as u16 - 'A' as u16 + 1;
                    let state = if state < self.rule.states() { state as u8 } else { self.beyond };
                    canvas.run(state, length).await?;
                }
                _ => return Err(ReadError::unexpected(&character.to_string(), Format::MCell)),
            }
            self.x = if character == '$' { 0 } else { self.x.saturating_add(length) };
            (self.count, self.page, self.width) = (0, 0, self.width.max(self.x));
        }
        Ok(())
    }
}

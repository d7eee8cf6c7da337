//! MCell: a `#` line for each setting, and `#L` lines of run-length coded rows.
//!
//! The rows are like RLE's, but have no `!`, and the letters `a` to `j` add 24, 48 and so on to the
//! state after them.

use vivarium_engine::message::excerpt;
use vivarium_engine::rule::Family;
use vivarium_engine::{Cell, Grid, Rule, Scene};

use super::notes::Notes;
use super::opened::Opened;
use super::source::Source;
use super::state_canvas::StateCanvas;
use crate::shared::{Format, ReadError, Warning, after};

/// The families that are run, and those whose `#RULE` is only a name.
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
}

impl<'a> Settings<'a> {
    fn add(&mut self, line: &'a str) -> Result<(), ReadError> {
        let (key, value) = setting(line);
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
            _ => return Err(ReadError::unexpected(key, Format::MCell)),
        }
        Ok(())
    }

    /// The families' notations overlap, so a rule of one that is not run would be misread.
    fn rule(&self, source: &Source) -> Result<Rule, ReadError> {
        let is_run = |game: &&str| GAMES.iter().any(|run| run.eq_ignore_ascii_case(game));
        let stated = |text, line| source.rule(text).map_err(|cause| source.error(line, cause));
        match (self.golly_rule, self.game.filter(|game| !is_run(game)), &self.rule) {
            (Some(text), ..) => stated(text, text),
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
    let rule = rule.with_grid(grid(width, height));

    let mut reader = Rows { count: 0, page: 0, rule: &rule, has_blocks, x: 0, width: 0 };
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
    if let Some(bounds) = pattern.bounds() {
        let sides = [rule.grid().width(), rule.grid().height()].map(i64::from);
        pattern = if has_blocks {
            // The cells go where MCell has them, from a corner at which a block starts.
            let size = [reader.width.min(i64::MAX as u64) as i64, bounds.bottom_right().y + 1];
            let start = |axis: usize| {
                let stated = i64::from(settings.sides[axis]);
                (stated - size[axis]).div_euclid(2) - sides[axis] / 4 * 2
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
    /// Whether the rule is a Margolus one, under which a state above 1 is a wall.
    has_blocks: bool,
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
                    if state > 1 && self.has_blocks {
                        return Err(ReadError::MargolusWalls);
                    }
                    let state = if state < self.rule.states() { state as u8 } else { 1 };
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

//! Life 1.06: a heading, then the coordinates of one live cell to a line.

use vivarium_engine::Scene;

use super::opened::Opened;
use super::plaintext::{Heading, is_block_start};
use super::scatter::Scatter;
use super::source::Source;
use super::values::pair;
use crate::shared::{Format, ReadError};

/// Whether the cells are pairs, as some programs write them below the heading of Life 1.05.
pub async fn starts_with_pair(mut source: Source<'_>) -> bool {
    while let Some(line) = source.line().await {
        let line = line.trim();
        // Nothing says whether a block's position applies to pairs.
        let is_moved = is_block_start(line) && line.contains(|digit| matches!(digit, '1'..='9'));
        if is_moved || !line.is_empty() && !line.starts_with('#') {
            return pair(line, is_separator).is_ok();
        }
    }
    false
}

fn is_separator(sign: char) -> bool {
    sign == ',' || sign == ';'
}

pub async fn read(mut source: Source<'_>) -> Result<Opened, ReadError> {
    let (mut heading, mut cells) = (Heading::default(), Scatter::new(source.memory));
    while let Some(line) = source.line().await {
        let step = match line.trim_start().strip_prefix('#') {
            Some(comment) => heading.add(comment, &source),
            None => add_cell(line, &mut cells),
        };
        step.map_err(|cause| source.error(line, cause))?;
    }
    let pattern = cells.finish(source.cx).await?;
    let scene = Scene { pattern, rule: heading.rule, ..Scene::default() };
    Ok(Opened::new(scene, Format::Life106).with_notes(heading.notes))
}

fn add_cell(line: &str, cells: &mut Scatter) -> Result<(), ReadError> {
    let Some(cell) = pair(line, is_separator)? else { return Ok(()) };
    Ok(cells.add(cell)?)
}

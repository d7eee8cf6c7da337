//! Life 1.06: a heading, then the coordinates of one live cell to a line.

use vivarium_engine::Scene;

use super::opened::Opened;
use super::plaintext::Heading;
use super::scatter::Scatter;
use super::source::Source;
use super::values::pair;
use crate::shared::{Format, ReadError};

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
    let Some(cell) = pair(line, |c| c == ',' || c == ';')? else { return Ok(()) };
    Ok(cells.add(cell)?)
}

//! Life 1.06: a heading, then the coordinates of one live cell to a line.

use super::bands::Bands;
use super::notes::{self, Markers};
use super::plaintext::Heading;
use super::scatter::Scatter;
use super::sink::Sink;
use super::source::{Source, coordinate};
use super::{Format, Opened, ReadError, WriteError};
use crate::life::pattern::node::LEAF_SIDE;
use crate::life::pattern::set_bits;
use crate::life::{Cell, Rule, Scene};

pub async fn read(mut source: Source<'_>) -> Result<Opened, ReadError> {
    let (mut heading, mut cells) = (Heading::default(), Scatter::default());
    while let Some(line) = source.line().await {
        let step = match line.trim_start().strip_prefix('#') {
            Some(comment) => heading.add(comment, &source),
            None => add_cell(line, &mut cells),
        };
        step.map_err(|cause| source.error(line, cause))?;
    }
    let pattern = cells.finish(source.pace).await?;
    let scene = Scene { pattern, rule: heading.rule, ..heading.notes.into_scene() };
    Ok(Opened::new(scene, Format::Life106))
}

fn add_cell(line: &str, cells: &mut Scatter) -> Result<(), ReadError> {
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut words = line.split(is_gap).filter(|word| !word.is_empty());
    match (words.next(), words.next(), words.next()) {
        (None, ..) => Ok(()),
        (Some(x), Some(y), None) => Ok(cells.add(Cell::new(coordinate(x)?, coordinate(y)?))?),
        _ => Err(ReadError::NotAPair),
    }
}

pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    // All but a few hundred cells take six bytes or more.
    sink.expect(scene.pattern.population().saturating_sub(1000).saturating_mul(6))?;
    sink.push("#Life 1.06\n");
    notes::write(scene, &Markers(["#D Name: ", "#D Author: ", "#C "]), sink);
    let mut bands = Bands::new(&scene.pattern);
    while let Some(band) = bands.next(sink).await? {
        for (row, y) in (0..LEAF_SIDE).zip(band.top..) {
            let ending = format!(" {y}\n");
            for &(left, leaf) in &band.nodes {
                for x in set_bits(leaf.rows()[row].into()).map(|bit| left + i64::from(bit)) {
                    sink.push(if x < 0 { "-" } else { "" });
                    sink.number(x.unsigned_abs());
                    sink.push(&ending);
                }
                sink.yield_if_due(1).await?;
            }
        }
    }
    sink.warn_of_losses(scene, &Rule::life());
    sink.warn_if_far(&scene.pattern);
    Ok(())
}

//! Writes a scene in RON, Vivarium's own format.

use ron::extensions::Extensions;
use serde::Serialize;
use vivarium_engine::annotations::Script;
use vivarium_engine::{Cell, Pattern, Rule, RuleFile, Scene};

use super::sink::Sink;
use super::{macrocell, rows};
use crate::shared::{Format, SCENE_VERSION, WriteError};

pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    fn field(sink: &mut Sink, name: &str, value: Option<impl Serialize>) {
        if let Some(text) = value.as_ref().and_then(line) {
            writeln!(sink, "    {name}: {text},");
        }
    }
    fn list(sink: &mut Sink, name: &str, items: &[impl Serialize]) {
        if !items.is_empty() {
            writeln!(sink, "    {name}: [");
            items.iter().filter_map(line).for_each(|text| writeln!(sink, "        {text},"));
            sink.push("    ],\n");
        }
    }
    writeln!(sink, "(\n    version: {SCENE_VERSION},");
    field(sink, "name", Some(&scene.name));
    field(sink, "author", Some(&scene.author).filter(|text| !text.is_empty()));
    field(sink, "description", Some(&scene.description).filter(|text| !text.is_empty()));
    field(sink, "tags", Some(&scene.tags).filter(|tags| !tags.is_empty()));
    field(sink, "year", scene.year);
    field(sink, "behaviour", scene.behaviour);
    field(sink, "rule", (scene.rule != Rule::life()).then(|| scene.rule.to_string()));
    // A link has little room, and only Vivarium opens one.
    let is_link = sink.format == Format::Link;
    let whole =
        |file: &RuleFile| [file.text(), if is_link { "" } else { file.other_sections() }].concat();
    field(sink, "rule_file", scene.rule.file().map(whole));
    field(sink, "generation", Some(scene.generation).filter(|&generation| generation > 0));
    field(sink, "camera", scene.camera);
    field(sink, "speed", scene.speed);
    list(sink, "annotations", &scene.markup.annotations);
    list(sink, "tour", &scene.markup.tour);
    list(sink, "bookmarks", &scene.markup.bookmarks);
    field(sink, "parts", Some(&scene.markup.parts).filter(|parts| !parts.is_empty()));
    field(sink, "script", Some(&scene.script).filter(|script| **script != Script::default()));
    field(sink, "puzzle", scene.puzzle.as_ref());
    sink.push("    cells: ");
    cells(&scene.pattern, &scene.rule, sink).await?;
    sink.push(",\n)\n");
    Ok(())
}

/// A value on one line. The reader needs no `Some`.
fn line(value: &impl Serialize) -> Option<String> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(0)).ok()
}

/// Writes a few cells as points, a pattern that is mostly repetition as a tree, and others as RLE.
async fn cells(pattern: &Pattern, rule: &Rule, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    let population = pattern.population();
    if population <= 10 && pattern.highest_state() <= 1 {
        let mut cells: Vec<_> = pattern.cells().map(|cell| (cell.x, cell.y)).collect();
        cells.sort_by_key(|&(x, y)| (y, x));
        write!(sink, "Points({cells:?})");
        return Ok(());
    }
    if population < 100_000 || population < 8 * pattern.memory_bytes() as u128 {
        let start = sink.bytes.len();
        let Cell { x, y } = pattern.bounds().map(|bounds| bounds.top_left()).unwrap_or_default();
        let line_break = if population < 30 { "" } else { "\n" };
        write!(sink, "Rle(x: {x}, y: {y}, rows: \"{line_break}");
        if rows::write(pattern, rule.states(), sink).await.is_ok() {
            sink.push("\")");
            return Ok(());
        }
        sink.bytes.truncate(start);
    }
    sink.push("Macrocell(\"\n");
    macrocell::nodes(pattern, rule, sink).await?;
    sink.push("\")");
    Ok(())
}

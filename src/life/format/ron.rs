//! Scenes: Vivarium's own format, in RON.

use std::borrow::Cow;

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::error::excerpt;
use super::sink::Sink;
use super::source::Source;
use super::{Format, Opened, ReadError, WriteError, macrocell, rle};
use crate::life::rule::Stated;
use crate::life::{Behaviour, Camera, Cell, Pattern, Rule, Scene};

const VERSION: u64 = 1;

#[derive(Deserialize)]
#[serde(rename = "Scene")]
struct File<'a> {
    version: u64,
    #[serde(default)]
    name: String,
    #[serde(default)]
    author: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    tags: Vec<String>,
    year: Option<u32>,
    behaviour: Option<Behaviour>,
    rule: Option<String>,
    #[serde(default)]
    generation: u128,
    camera: Option<Camera>,
    speed: Option<f64>,
    #[serde(borrow)]
    cells: Cells<'a>,
}

#[derive(Deserialize)]
enum Cells<'a> {
    Points(Vec<(i64, i64)>),
    Rle {
        #[serde(default)]
        x: i64,
        #[serde(default)]
        y: i64,
        #[serde(borrow)]
        rows: Cow<'a, str>,
    },
    Macrocell(#[serde(borrow)] Cow<'a, str>),
}

#[derive(Deserialize)]
#[serde(rename = "Scene")]
struct Versioned {
    version: u64,
}

pub async fn read(source: Source<'_>) -> Result<Opened, ReadError> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let file = options.from_str::<File>(source.rest);
    let version = file
        .as_ref()
        .map(|file| file.version)
        .or_else(|_| options.from_str::<Versioned>(source.rest).map(|file| file.version));
    if let Some(version) = version.ok().filter(|&version| version > VERSION) {
        return Err(ReadError::NewerVersion { version });
    }
    let file = file.map_err(|error| ReadError::AtLine {
        line: error.span.start.line,
        cause: Box::new(ReadError::Scene { cause: excerpt(&error.code.to_string()) }),
    })?;
    let stated = file.rule.as_deref().map(Stated::parse).transpose()?.unwrap_or_default();
    let pattern = match &file.cells {
        Cells::Points(points) => Pattern::from_cells(points.iter().copied())?,
        Cells::Rle { x, y, rows } => {
            rle::decode::rows(&mut Source::new(rows, source.pace), Cell::new(*x, *y), &stated)
                .await?
                .pattern
        }
        Cells::Macrocell(nodes) => {
            macrocell::read(Source::new(nodes, source.pace)).await?.scene.pattern
        }
    };
    let File {
        name, author, description, tags, year, behaviour, generation, camera, speed, ..
    } = file;
    let rule = stated.rule;
    let scene = Scene {
        name,
        author,
        description,
        tags,
        year,
        behaviour,
        rule,
        generation,
        camera,
        speed,
        pattern,
    };
    Ok(Opened::new(scene, Format::Ron))
}

pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    fn field(sink: &mut Sink, name: &str, value: Option<impl Serialize>) {
        let style = ron::ser::PrettyConfig::new().depth_limit(0);
        if let Some(Ok(text)) = value.map(|value| ron::ser::to_string_pretty(&value, style)) {
            writeln!(sink, "    {name}: {text},");
        }
    }
    writeln!(sink, "(\n    version: {VERSION},");
    field(sink, "name", Some(&scene.name));
    field(sink, "author", Some(&scene.author).filter(|text| !text.is_empty()));
    field(sink, "description", Some(&scene.description).filter(|text| !text.is_empty()));
    field(sink, "tags", Some(&scene.tags).filter(|tags| !tags.is_empty()));
    field(sink, "year", scene.year);
    field(sink, "behaviour", scene.behaviour);
    field(sink, "rule", (scene.rule != Rule::life()).then(|| scene.rule.to_string()));
    field(sink, "generation", Some(scene.generation).filter(|&generation| generation > 0));
    field(sink, "camera", scene.camera);
    field(sink, "speed", scene.speed);
    sink.push("    cells: ");
    cells(&scene.pattern, sink).await?;
    sink.push(",\n)\n");
    Ok(())
}

/// Writes a few cells as points, a pattern that is mostly repetition as a tree, and others as RLE.
async fn cells(pattern: &Pattern, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    let population = pattern.population();
    if population <= 10 {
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
        if rle::encode::rows(pattern, "\n", sink).await.is_ok() {
            sink.push("\")");
            return Ok(());
        }
        sink.bytes.truncate(start);
    }
    sink.push("Macrocell(\"\n");
    macrocell::encode::nodes(pattern, sink).await?;
    sink.push("\")");
    Ok(())
}

//! Scenes: Vivarium's own format, in RON.

mod outline;

use std::borrow::Cow;

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::scatter::Scatter;
use super::sink::Sink;
use super::source::Source;
use super::{Format, Opened, ReadError, Warning, WriteError, macrocell, rle};
use crate::life::message::excerpt;
use crate::life::{Behaviour, Camera, Cell, Pattern, Rect, Rule, Scene};
pub use outline::is_scene;

const VERSION: u64 = 1;
const FIELDS: [&str; 12] = [
    "version",
    "name",
    "author",
    "description",
    "tags",
    "year",
    "behaviour",
    "rule",
    "generation",
    "camera",
    "speed",
    "cells",
];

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

pub async fn read(source: Source<'_>) -> Result<Opened, ReadError> {
    let outline = outline::outline(source.clone()).await?;
    let text = with_lf(without_points(source.rest, &outline.points));
    let file: File = parse(&text, &source, source.rest)?;
    if file.version > VERSION {
        return Err(ReadError::NewerVersion { version: file.version });
    }
    let place_of =
        |name| outline.fields.iter().find(|&&field| field == name).copied().unwrap_or_default();
    let stated = file.rule.as_deref().map(|rule| source.rule(rule)).transpose();
    let stated = stated.map_err(|cause| source.error(place_of("rule"), cause))?.unwrap_or_default();
    let pattern = match &file.cells {
        Cells::Points(points) => read_points(points, &outline.points, &source).await?,
        Cells::Rle { x, y, rows } => {
            rle::decode::rows(&mut source.within(rows), Cell::new(*x, *y), &stated).await?.pattern
        }
        Cells::Macrocell(nodes) => macrocell::read(source.within(nodes)).await?.scene.pattern,
    };

    let is_usable = |camera: &Camera| {
        camera.zoom > 0.0
            && camera.zoom.is_finite()
            && Rect::EVERYWHERE.contains(Cell::new(camera.x, camera.y))
    };
    let (camera, speed) = (file.camera.filter(is_usable), file.speed.filter(|&speed| speed > 0.0));
    let unusable = [
        ("camera", camera.is_some() != file.camera.is_some()),
        ("speed", speed.is_some() != file.speed.is_some()),
    ];
    let unknown = outline.fields.iter().copied().filter(|field| !FIELDS.contains(field));
    let ignored = unknown.chain(unusable.into_iter().filter_map(|(field, is)| is.then_some(field)));
    let warnings = ignored.map(|field| Warning::IgnoredField { field: excerpt(field) }).collect();

    let File { name, author, description, tags, year, behaviour, generation, .. } = file;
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
    Ok(Opened { warnings, ..Opened::new(scene, Format::Ron) })
}

/// Parses `text`, which stands for the part of `source` that starts at `start`.
fn parse<'a, T: Deserialize<'a>>(
    text: &'a str,
    source: &Source,
    start: &str,
) -> Result<T, ReadError> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| ReadError::AtLine {
        line: source.line_number(start).unwrap_or(1) + error.span.end.line.saturating_sub(1),
        cause: Box::new(ReadError::Scene { cause: excerpt(&error.code.to_string()) }),
    })
}

/// The scene with only the line breaks left of its list of points.
fn without_points<'a>(text: &'a str, pieces: &[&str]) -> Cow<'a, str> {
    let Some(first) = pieces.first() else { return Cow::Borrowed(text) };
    let start = first.as_ptr().addr() - text.as_ptr().addr();
    let (list, rest) = text[start..].split_at(pieces.iter().map(|piece| piece.len()).sum());
    let line_breaks = "\n".repeat(memchr::memchr_iter(b'\n', list.as_bytes()).count());
    Cow::Owned([&text[..start], &line_breaks, rest].concat())
}

/// RON would keep a CR in a string, and does not let one end a comment.
fn with_lf(text: Cow<str>) -> Cow<str> {
    if text.contains('\r') {
        Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"))
    } else {
        text
    }
}

/// The points that were parsed with the scene, and those in the `pieces` that were left out of it.
async fn read_points(
    parsed: &[(i64, i64)],
    pieces: &[&str],
    source: &Source<'_>,
) -> Result<Pattern, ReadError> {
    let mut cells = Scatter::default();
    parsed.iter().try_for_each(|&point| cells.add(point.into()))?;
    for (index, piece) in pieces.iter().enumerate() {
        let points: Vec<(i64, i64)> =
            parse(&format!("[{}]", with_lf(Cow::Borrowed(piece))), source, piece)?;
        points.into_iter().try_for_each(|point| cells.add(point.into()))?;
        source.pace.report(index as f32 / pieces.len() as f32);
        source.pace.yield_now().await;
    }
    cells.finish(source.pace).await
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

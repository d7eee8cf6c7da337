//! Scenes: Vivarium's own format, in RON.

mod outline;

use std::borrow::Cow;

pub use outline::is_scene;
use ron::extensions::Extensions;
use serde::Deserialize;
use vivarium_engine::annotations::{Annotation, Bookmark, Markup, Script, Stop};
use vivarium_engine::message::excerpt;
use vivarium_engine::parts::Parts;
use vivarium_engine::puzzle::Puzzle;
use vivarium_engine::{Behaviour, Camera, Cell, Pattern, Rule, Scene};

use super::opened::Opened;
use super::rule_files::RuleFiles;
use super::scatter::Scatter;
use super::source::Source;
use super::{macrocell, rle};
use crate::shared::{Format, ReadError, SCENE_VERSION, Warning, copied_bytes};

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
    rule_file: Option<String>,
    #[serde(default)]
    generation: u128,
    camera: Option<Camera>,
    speed: Option<f64>,
    #[serde(default)]
    annotations: Vec<Annotation>,
    #[serde(default)]
    tour: Vec<Stop>,
    #[serde(default)]
    bookmarks: Vec<Bookmark>,
    #[serde(default)]
    parts: Parts,
    #[serde(default)]
    script: Script,
    puzzle: Option<Box<Puzzle>>,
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

pub async fn read(mut source: Source<'_>) -> Result<Opened, ReadError> {
    let outline = outline::outline(source.clone()).await?;
    let text = with_lf(without_points(source.rest, &outline.points));
    source.memory = source.memory.less(copied_bytes(&text))?;
    let file: File = parse(&text, &source, source.rest)?;
    if file.version > SCENE_VERSION {
        return Err(ReadError::NewerVersion { version: file.version });
    }
    let place_of =
        |name| outline.fields.iter().find(|&&field| field == name).copied().unwrap_or_default();
    // A scene carries all that it needs, so it opens alike on every machine.
    let mut with_file = source.clone();
    if let Some(text) = &file.rule_file {
        with_file.rule_files.attached.push((text, 1));
    } else if let Some(rule) = &file.rule
        && rule.parse::<Rule>().is_ok()
    {
        with_file.rule_files = RuleFiles::default();
    }
    let rule = file.rule.as_deref().map(|rule| with_file.rule(rule)).transpose();
    let rule = rule.map_err(|cause| source.error(place_of("rule"), cause))?.unwrap_or_default();
    source.memory = source.memory.less(rule.memory_bytes())?;
    let pattern = match &file.cells {
        Cells::Points(points) => read_points(points, &outline.points, &source).await?,
        Cells::Rle { x, y, rows } => {
            rle::rows::read(&mut source.within(rows), Cell::new(*x, *y), &rule).await?.pattern
        }
        Cells::Macrocell(nodes) => {
            macrocell::read(source.within(nodes), rule.clone()).await?.scene.pattern
        }
    };

    let (camera, speed) =
        (file.camera.filter(Camera::is_usable), file.speed.filter(|&speed| speed > 0.0));
    let unusable = [
        ("camera", camera.is_some() != file.camera.is_some()),
        ("speed", speed.is_some() != file.speed.is_some()),
    ];
    let unknown = outline.fields.iter().copied().filter(|field| !outline::FIELDS.contains(field));
    let ignored = unknown.chain(unusable.into_iter().filter_map(|(field, is)| is.then_some(field)));
    let warnings = ignored.map(|field| Warning::IgnoredField { field: excerpt(field) }).collect();

    let File { name, author, description, tags, year, behaviour, generation, .. } = file;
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
        markup: Markup {
            annotations: file.annotations,
            tour: file.tour,
            bookmarks: file.bookmarks,
            parts: file.parts,
        },
        script: file.script,
        puzzle: file.puzzle,
        is_foreign: false,
    };
    if !scene.is_within_limits() {
        return Err(ReadError::Markup);
    }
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
        cause: Box::new(ReadError::Scene {
            cause: excerpt(&error.code.to_string()),
            problem: (&error.code).into(),
        }),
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
    let mut cells = Scatter::new(source.memory);
    parsed.iter().try_for_each(|&point| cells.add(point.into()))?;
    for (index, piece) in pieces.iter().enumerate() {
        let points: Vec<(i64, i64)> =
            parse(&format!("[{}]", with_lf(Cow::Borrowed(piece))), source, piece)?;
        points.into_iter().try_for_each(|point| cells.add(point.into()))?;
        source.cx.report(index as f32 / pieces.len() as f32);
        source.cx.yield_now().await;
    }
    cells.finish(source.cx).await
}

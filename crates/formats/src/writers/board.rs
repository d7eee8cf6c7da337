//! Writes a board as JSON rows of 0s and 1s.
//!
//! Bare rows are Life on a plane of their size. Any other scene is an object that also has its rule
//! and the place of its first cell.

use serde_json::Value;
use vivarium_engine::{Cell, Grid, Rect, Rule, Scene};

use super::sheet::{Layout, write_sheet};
use super::sink::Sink;
use crate::shared::script::with_openings;
use crate::shared::{Warning, WriteError};

/// Writes the whole grid where it has edges, and the pattern's bounds where it has none.
pub async fn write(scene: &Scene, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    let (grid, bounds) = (scene.rule.grid(), scene.pattern.bounds());
    let bounds = bounds.unwrap_or(Rect::new((0, 0), (0, 0)));
    let [across, down] = [grid.width(), grid.height()]
        .map(|side| if side > 0 { grid.area().union(bounds) } else { bounds });
    let area = Rect::new(
        (across.top_left().x, down.top_left().y),
        (across.bottom_right().x, down.bottom_right().y),
    );
    let plain = Rule::life().with_grid(Grid::plane(grid.width(), grid.height()));
    // Bare rows of two could also be a list of pairs.
    let is_bare = scene.rule == plain && grid.area() == area && area.width() != 2;
    if is_bare {
        sink.warn_of_losses(scene, &plain);
        let notes = [&scene.name, &scene.author, &scene.description];
        sink.warn_if(notes.iter().any(|it| !it.is_empty()), Warning::NotesLost);
    } else {
        fields(scene, area.top_left(), sink);
    }
    sink.push("[\n");
    let layout =
        Layout { row_start: "  [", dead: b'0', live: b'1', separator: ",", row_end: "],\n" };
    write_sheet(&scene.pattern, area, &layout, sink).await?;
    sink.bytes.truncate(sink.bytes.len() - ",\n".len());
    sink.push(if is_bare { "\n]\n" } else { "\n]}\n" });
    Ok(())
}

/// Writes the object as far as the value of its `rows`.
fn fields(scene: &Scene, corner: Cell, sink: &mut Sink) {
    let Scene { name, author, description, rule, generation, .. } = scene;
    sink.push("{");
    for (key, text) in [("name", name), ("author", author), ("description", description)] {
        if !text.is_empty() {
            let text = Value::from(with_openings(text, |word| format!("\\{word}")));
            write!(sink, "\"{key}\": {text}, ");
        }
    }
    write!(sink, "\"rule\": {}, ", Value::from(rule.to_string()));
    let [generation, left, top] =
        [generation.to_string(), corner.x.to_string(), corner.y.to_string()]
            // Many programs would round a longer number.
            .map(|digits| if digits.len() > 15 { format!("\"{digits}\"") } else { digits });
    write!(sink, "\"generation\": {generation}, \"left\": {left}, \"top\": {top}, \"rows\": ");
    sink.warnings.extend(rule.file().map(|_| Warning::RuleFileLost));
}

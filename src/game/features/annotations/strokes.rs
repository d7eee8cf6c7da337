//! What a stroke does with an annotation tool: it makes one, or picks one up and moves it.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use vivarium_engine::annotations::{Annotation, Point, Shape};
use vivarium_engine::{Cell, Rect};
use vivarium_runtime::Command;

use super::chosen::{ARROW, BOX, Chosen, Drag, LABEL};
use super::painting::Painted;
use crate::game::core::{Editor, Stroke, Tool, ToolStroke, View};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_stroke);
}

/// The pointer may miss by this many points. Strokes come in cells, so a large one allows more.
const SLACK: f32 = 8.0;
/// The zooms that LifeViewer takes for an annotation's own.
const OWN_ZOOMS: (f64, f64) = (1.0 / 16.0, 64.0);

fn follow_stroke(
    stroke: On<ToolStroke>,
    mut chosen: ResMut<Chosen>,
    mut editor: Editor,
    (view, painted): (Res<View>, Res<Painted>),
) {
    let ToolStroke(tool @ (LABEL | ARROW | BOX), stroke) = *stroke else { return };
    let new = |shape| Annotation::new(shape, view.zoom().clamp(OWN_ZOOMS.0, OWN_ZOOMS.1));
    match (stroke, chosen.drag.clone()) {
        (Stroke::Press(cell), _) => press(cell, tool, &mut chosen, &mut editor, &view, &painted),
        (Stroke::Drag(to), Some(Drag::Moving { from, mut original, point })) => {
            let way = Point::from(to).hundredths_from(from);
            match point.and_then(|index| original.shape.points_mut().into_iter().nth(index)) {
                Some(point) => *point = point.plus_hundredths(way),
                None => {
                    let part = original.part.take();
                    original.shift(way);
                    original.part = part;
                }
            }
            chosen.put(*original, &mut editor);
        }
        (Stroke::Drag(to), Some(Drag::Making(from))) if to != from => match tool {
            ARROW => {
                chosen.put(new(Shape::Arrow { from: from.into(), to: to.into() }), &mut editor)
            }
            BOX => chosen.put(new(Shape::around(Rect::new(from, to))), &mut editor),
            _ => chosen.drag = Some(Drag::Making(to)),
        },
        (Stroke::Drag(_), _) | (_, None) => {}
        (Stroke::Release, Some(Drag::Making(at))) if tool == LABEL => {
            let text = editor.notices.translations.get("new-label");
            chosen.put(new(Shape::Label { at: at.into(), text }), &mut editor);
            (chosen.drag, chosen.is_new) = (None, true);
        }
        (Stroke::Release, _) => (chosen.drag, chosen.branch) = (None, None),
        (Stroke::Cancel, _) => {
            chosen.branch.inspect(|&branch| _ = editor.apply(Command::Retract(branch)));
            chosen.forget();
        }
    }
}

fn press(
    cell: Cell,
    tool: Tool,
    chosen: &mut Chosen,
    editor: &mut Editor,
    view: &View,
    painted: &Painted,
) {
    let pointer = view.screen_from_point(cell.into());
    let slack = SLACK.max(0.75 * view.zoom() as f32);
    let near = painted.0.iter().rev().map(|(index, figure)| (*index, figure.distance(pointer)));
    let hit = near.filter(|near| near.1 <= slack).min_by(|a, b| a.1.total_cmp(&b.1));
    let annotations = &editor.details().markup.annotations;
    // An arrow may start at a label, so a tool takes only what it could have made.
    let original = (hit.and_then(|(index, _)| annotations.get(index)).cloned())
        .filter(|it| tool == LABEL || it.text().is_none());
    let had_one = chosen.index.is_some();
    if original.as_ref() != chosen.of(annotations) {
        chosen.let_go(editor);
    }
    chosen.branch = None;
    let Some(original) = original else {
        // A click beside a label that is being typed only ends that.
        chosen.drag = (tool != LABEL || !had_one).then_some(Drag::Making(cell));
        return;
    };
    let is_near = |point: Pos2| original.text().is_none() && point.distance(pointer) <= 1.5 * slack;
    let point =
        original.points_at(editor.generation()).position(|it| is_near(view.screen_from_point(it)));
    chosen.index = editor.details().markup.annotations.iter().position(|it| *it == original);
    chosen.drag = Some(Drag::Moving { from: cell, original: Box::new(original), point });
}

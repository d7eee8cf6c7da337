//! The name of the object under the pointer.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Stroke, StrokeKind};
use vivarium_engine::{Cell, Rect};
use vivarium_runtime::{Revision, Task};

use super::naming;
use super::sighting::{INSPECT, Sighting, slack};
use super::why::Why;
use crate::game::core::{Awake, GameSystems, Gui, Interface, Tools, View, Workspace};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hovered>()
        .add_systems(Update, look.in_set(GameSystems::Overlay))
        .add_systems(Interface, show);
}

const BETWEEN_SEARCHES: Duration = Duration::from_millis(80);
/// Further out, an object is a dot among dots.
const FURTHEST_ZOOM: f64 = 0.5;

#[derive(Resource, Default)]
struct Hovered {
    found: Option<(Sighting, Rect)>,
    search: Option<Task<Option<Sighting>>>,
    /// The cell and the board of the last search.
    question: Option<(Cell, Revision)>,
    asked_at: Duration,
}

fn look(
    mut hovered: ResMut<Hovered>,
    workspace: Res<Workspace>,
    mut awake: ResMut<Awake>,
    (tools, why): (Res<Tools>, Res<Why>),
    (gui, view): (Res<Gui>, Res<View>),
    time: Res<Time<Real>>,
) {
    let busy = tools.temporary.is_some() || gui.context.input(|input| input.pointer.any_down());
    // A name would cover a label that is being typed.
    let is_typing = gui.context.text_edit_focused();
    let unasked = tools.chosen != INSPECT && (why.on || is_typing || workspace.in_challenge());
    let Some(point) = gui.hover.filter(|_| !busy && !unasked && view.zoom() >= FURTHEST_ZOOM)
    else {
        return *hovered = default();
    };
    let (cell, now) = (view.cell_from_screen(point), time.elapsed());
    let question = Some((cell, workspace.revision()));
    let mut sighting = hovered.found.take().map(|(sighting, _)| sighting);
    if hovered.search.is_none() && hovered.question != question {
        match (hovered.asked_at + BETWEEN_SEARCHES).checked_sub(now) {
            Some(wait) if hovered.question.is_some() => awake.after(wait),
            _ => {
                let search = Sighting::search(&workspace, &view, cell);
                sighting = sighting.filter(|_| search.is_some());
                *hovered = Hovered { found: None, search, question, asked_at: now };
            }
        }
    }
    if let Some(answer) = Task::take_result(&mut hovered.search) {
        sighting = answer;
        awake.for_a_frame();
    }
    hovered.found = sighting.and_then(|sighting| {
        let (_, bounds) = sighting.trace(&workspace)?;
        bounds.grown(slack(&view)).contains(cell).then_some((sighting, bounds))
    });
}

fn show(hovered: Res<Hovered>, view: Res<View>, gui: Res<Gui>, widgets: Widgets) {
    let Some((sighting, bounds)) = &hovered.found else { return };
    let outline = view.screen_from_rect(*bounds).expand(4.0);
    let stroke = Stroke::new(1.0, widgets.theme.faint_text);
    gui.board_painter().rect_stroke(outline, 6, stroke, StrokeKind::Outside);
    let title = naming::title(&widgets, &sighting.identity, &sighting.rule);
    widgets.caption(&gui, &view, outline, title);
}

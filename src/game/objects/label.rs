//! The name of the object under the pointer.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Stroke, StrokeKind};

use super::naming;
use super::sighting::{Sighting, slack};
use super::why::Why;
use crate::game::camera::View;
use crate::game::platform::Task;
use crate::game::stepping::FrameBudget;
use crate::game::tools::{Stamp, Tool, Tools};
use crate::game::ui::{Gui, Interface, Kit};
use crate::game::{Awake, GameSystems, Life};
use crate::life::{Cell, Rect};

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
    question: Option<(Cell, (u64, u64))>,
    asked_at: Duration,
}

fn look(
    mut hovered: ResMut<Hovered>,
    mut life: ResMut<Life>,
    mut awake: ResMut<Awake>,
    (tools, stamp, why): (Res<Tools>, Res<Stamp>, Res<Why>),
    (gui, view): (Res<Gui>, Res<View>),
    (budget, time): (Res<FrameBudget>, Res<Time<Real>>),
) {
    let busy = stamp.is_floating() || gui.context.input(|input| input.pointer.any_down());
    let unasked = tools.tool != Tool::Inspect && (why.on || life.is_guarded());
    let Some(point) = gui.hover.filter(|_| !busy && !unasked && view.zoom() >= FURTHEST_ZOOM)
    else {
        return *hovered = default();
    };
    let (cell, now) = (view.cell_from_screen(point), time.elapsed());
    let question = Some((cell, life.revision()));
    let mut sighting = hovered.found.take().map(|(sighting, _)| sighting);
    if hovered.search.is_none() && hovered.question != question {
        match (hovered.asked_at + BETWEEN_SEARCHES).checked_sub(now) {
            Some(wait) if hovered.question.is_some() => awake.after(wait),
            _ => {
                let search = Sighting::search(&mut life, &view, cell);
                sighting = sighting.filter(|_| search.is_some());
                *hovered = Hovered { found: None, search, question, asked_at: now };
            }
        }
    }
    if let Some(answer) = budget.poll(&mut hovered.search) {
        sighting = answer;
        awake.for_a_frame();
    }
    hovered.found = sighting.and_then(|sighting| {
        let (_, bounds) = sighting.trace(&mut life)?;
        bounds.grown(slack(&view)).contains(cell).then_some((sighting, bounds))
    });
}

fn show(hovered: Res<Hovered>, view: Res<View>, gui: Res<Gui>, kit: Kit) {
    let Some((sighting, bounds)) = &hovered.found else { return };
    let outline = view.screen_from_rect(*bounds).expand(4.0);
    let stroke = Stroke::new(1.0, kit.theme.faint_text);
    gui.board_painter().rect_stroke(outline, 6, stroke, StrokeKind::Outside);
    let title = naming::title(&kit.words, &sighting.identity, &sighting.rule);
    kit.caption(&gui, &view, outline, title);
}

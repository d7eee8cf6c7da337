//! The tool that measures from one cell to another.

use bevy::prelude::*;
use bevy_egui::egui::{self, Shape};
use vivarium_engine::Cell;

use crate::game::core::{
    Action, AddEscape, Gui, Interface, InterfaceSystems, Replaced, Stroke, Tool, ToolKind,
    ToolStroke, Tools, UseTool, View,
};
use crate::game::shell::{AddPart, Slot};
use crate::game::widgets::Widgets;

pub const RULER: Tool = Tool { id: "ruler", kind: ToolKind::Places };

pub(super) fn plugin(app: &mut App) {
    let is_waiting = |world: &World| {
        world.resource::<Tools>().active() == RULER && world.resource::<Measured>().0.is_none()
    };
    app.init_resource::<Measured>()
        .add_observer(measure)
        .add_observer(|_: On<UseTool>, mut measured: ResMut<Measured>| measured.0 = None)
        .add_observer(|_: On<Replaced>, mut measured: ResMut<Measured>| measured.0 = None)
        .on_escape(
            |world| world.resource::<Measured>().0.is_some(),
            Action::change(|measured: &mut Measured| measured.0 = None),
        )
        .add_part(
            Slot::Notice("ruler", is_waiting),
            |InMut(ui): InMut<egui::Ui>, widgets: Widgets| {
                ui.add(egui::Label::new(widgets.text("ruler-hint")).wrap());
            },
        )
        .add_systems(Interface, draw.in_set(InterfaceSystems::Marks));
}

#[derive(Resource, Default)]
struct Measured(Option<(Cell, Cell)>);

fn measure(stroke: On<ToolStroke>, mut measured: ResMut<Measured>) {
    match (&*stroke, &mut measured.0) {
        (ToolStroke(RULER, Stroke::Press(cell)), line) => *line = Some((*cell, *cell)),
        (ToolStroke(RULER, Stroke::Drag(cell)), Some((_, end))) => *end = *cell,
        (ToolStroke(RULER, Stroke::Cancel), line) => *line = None,
        _ => {}
    }
}

fn draw(measured: Res<Measured>, view: Res<View>, gui: Res<Gui>, widgets: Widgets) {
    let Some((from, to)) = measured.0 else { return };
    let (painter, colour, translations) =
        (gui.board_painter(), widgets.theme.born, &widgets.translations);
    let [start, corner, end] =
        [from, Cell::new(to.x, from.y), to].map(|it| view.screen_from_point(it.into()));
    painter.add(Shape::line(vec![start, corner, end], (1.0, colour.gamma_multiply(0.3))));
    painter.line_segment([start, end], (2.0, colour));
    painter.extend([start, end].map(|point| Shape::circle_filled(point, 4.0, colour)));

    let (across, down) = (to.x.abs_diff(from.x), to.y.abs_diff(from.y));
    let signed = |length, is_back| {
        format!("{}{}", if is_back { "−" } else { "" }, translations.number(length))
    };
    let mut text =
        format!("dx {}   dy {}\n", signed(across, to.x < from.x), signed(down, to.y < from.y));
    // A glider goes one cell along a diagonal in 4 generations, which is two along x and y together.
    let time = translations.number(2 * (u128::from(across) + u128::from(down)));
    let (id, lanes) =
        (if across == down { "ruler-glider" } else { "ruler-glider-aside" }, across.abs_diff(down));
    text += &translations.with(id, &[("count", &time), ("lanes", &translations.number(lanes))]);
    let line = egui::Rect::from_two_pos(start, end).expand(6.0);
    if line.intersects(view.free) {
        widgets.caption(&gui, &view, line.intersect(view.free), text);
    }
}

//! Picking a cube, and going to its cell and generation.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Shape, pos2};

use super::stacked::{Stacked, ToggleStack};
use crate::game::core::{Confirm, Gui, Interface, InterfaceSystems, Look, Theme, Transport, View};

pub(super) fn plugin(app: &mut App) {
    let systems = (click, mark).chain().run_if(resource_exists::<Stacked>);
    app.add_observer(confirm).add_systems(Interface, systems.in_set(InterfaceSystems::Cards));
}

/// A click this many points from a cube still picks it.
const SLACK: f32 = 12.0;

fn pick(stacked: &mut Stacked, view: &View, point: Pos2, slack: f32) {
    stacked.picked = stacked.projected(view, 1.0).and_then(|(stack, projection)| {
        let (cube, index) = projection.pick(stack, point.into(), slack)?;
        Some((stack.cell(cube), stack.layers()[index].generation))
    });
}

fn click(mut stacked: ResMut<Stacked>, gui: Res<Gui>, view: Res<View>) {
    let pointer =
        gui.context.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.primary_clicked()));
    let is_free = gui.context.interaction_snapshot(|it| it.clicked.is_none());
    if let Some(point) = pointer.filter(|&point| is_free && gui.is_board(point)) {
        pick(&mut stacked, &view, point, SLACK);
    } else if stacked.picked_cube().is_none() {
        stacked.picked = None;
    }
}

/// Enter picks the cube that is nearest to the middle, and then goes there.
fn confirm(
    _: On<Confirm>,
    stacked: Option<ResMut<Stacked>>,
    view: Res<View>,
    mut commands: Commands,
) {
    let Some(mut stacked) = stacked else { return };
    let Some((cell, generation)) = stacked.picked else {
        let middle = stacked.room(&view).center();
        return pick(&mut stacked, &view, middle, f32::INFINITY);
    };
    commands.trigger(ToggleStack);
    commands.trigger(Transport::GoTo(generation));
    commands.trigger(Look::CentreOn(cell));
}

/// Outlines the newest layer, and rings the cube that was picked.
fn mark(stacked: Res<Stacked>, gui: Res<Gui>, view: Res<View>, theme: Res<Theme>) {
    let Some((stack, projection)) = stacked.projected(&view, 1.0) else { return };
    let on_screen = |[x, y, _]: [f32; 3]| pos2(x, y);
    let [right, bottom] = stack.size().map(|count| count as f32 - 0.5);
    let top = stack.layers().len() as f32 - 0.5;
    let corners = [[-0.5, -0.5], [right, -0.5], [right, bottom], [-0.5, bottom]];
    let corners = corners.map(|[x, y]| on_screen(projection.place([x, y, top])));
    let painter = gui.caption_painter();
    painter.add(Shape::closed_line(corners.into(), (1.0, theme.faint_text.gamma_multiply(0.45))));
    if let Some((cube, index)) = stacked.picked_cube() {
        let middle = on_screen(projection.place_cube(cube, index));
        for pen in [(4.0, theme.board), (2.0, theme.text)] {
            painter.circle_stroke(middle, projection.side + 4.0, pen);
        }
    }
}

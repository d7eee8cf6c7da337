//! What would move the board turns and zooms the stack.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Vec2, vec2};
use vivarium_picture::Orbit;

use super::stacked::Stacked;
use crate::game::core::{Look, View};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(steer);
}

const DEGREES_A_POINT: f32 = 0.4;
const POINTS_A_KEY: f32 = 25.0;

fn steer(look: On<Look>, stacked: Option<ResMut<Stacked>>, view: Res<View>) {
    let Some(mut stacked) = stacked else { return };
    let (orbit, middle) = (stacked.orbit, stacked.room(&view).center());
    let side = stacked.projected(&view, 1.0).map_or(1.0, |(_, projection)| projection.side);
    let turned = |by: Vec2| Orbit {
        turn: orbit.turn - by.x * DEGREES_A_POINT,
        tilt: orbit.tilt + by.y * DEGREES_A_POINT,
        ..orbit
    };
    // What was under the anchor stays under it as it moves.
    let zoomed = |anchor: Pos2, by: Vec2, factor: f64| {
        let zoom = Orbit { zoom: orbit.zoom * factor as f32, ..orbit }.clamped().zoom;
        let moved = ((anchor - middle) * orbit.zoom / zoom - (anchor - by - middle)) / side;
        Orbit { zoom, shift: (Vec2::from(orbit.shift) + moved).into(), ..orbit }
    };
    stacked.orbit = match *look {
        Look::Grab { by, zoom: 1.0, .. } => turned(by),
        Look::Grab { anchor, by, zoom } => zoomed(anchor, by, zoom),
        Look::Pan(x, y) => turned(vec2(x.into(), y.into()) * POINTS_A_KEY),
        Look::ZoomAt(anchor, factor) => zoomed(anchor, Vec2::ZERO, factor),
        Look::ZoomIn => zoomed(middle, Vec2::ZERO, 1.5),
        Look::ZoomOut => zoomed(middle, Vec2::ZERO, 1.0 / 1.5),
        Look::Fit | Look::At(_) => Orbit { turn: orbit.turn, tilt: orbit.tilt, ..default() },
        _ => orbit,
    }
    .clamped();
}

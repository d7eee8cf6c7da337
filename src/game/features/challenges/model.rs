//! A picture of the pattern that a challenge calls for, so that nobody has to know it by heart.

use bevy_egui::egui::{Sense, Ui, Vec2};
use vivarium_analysis::StateCell;
use vivarium_engine::Transform;
use vivarium_library::challenge::Challenge;
use vivarium_library::find_built_in;

use crate::game::widgets::Widgets;

/// The ids of challenges, and the stems of their patterns.
const MODELS: [(&str, &str); 5] = [
    ("glider", "glider"),
    ("bullseye", "glider"),
    ("eater", "eater-1"),
    ("fish", "lightweight-spaceship"),
    ("thousand", "r-pentomino"),
];

/// It is mirrored, which leaves the player something to work out.
pub(super) fn show(ui: &mut Ui, widgets: &Widgets, challenge: &Challenge) {
    let stem = MODELS.iter().find(|(id, _)| *id == challenge.id);
    let scene = stem.and_then(|(_, stem)| find_built_in(stem));
    let Some(cells) = scene.and_then(|it| it.pattern.transformed(Transform::FlipX).ok()) else {
        return;
    };
    let (frame, _) = ui.allocate_exact_size(Vec2::splat(68.0), Sense::hover());
    widgets.sketch(ui.painter(), frame, &challenge.rule, &Vec::from_iter(StateCell::all(&cells)));
}

//! Confetti from the cells that earned it.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, vec2};
use vivarium_engine::{Cell, Pattern, Rect};
use vivarium_viewer::View;

use super::gui::Gui;
use super::idle::Awake;
use super::schedule::{Interface, InterfaceSystems};
use super::settings::Settings;
use super::theme::Theme;
use super::workspace::Replaced;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastWin>()
        .add_observer(note_win)
        .add_observer(|_: On<Replaced>, mut last_win: ResMut<LastWin>| last_win.0 = None)
        .add_systems(Interface, throw_confetti.in_set(InterfaceSystems::Cards));
}

const SECONDS: f32 = 1.8;
const PIECES: usize = 96;

/// The player has won or reached a milestone, with these cells.
#[derive(Event)]
pub struct Celebrate(pub Pattern);

/// The player has found something, which earns less than that.
#[derive(Event)]
pub struct Discovered;

#[derive(Resource, Default)]
struct LastWin(Option<(Duration, Vec<Cell>)>);

fn note_win(
    win: On<Celebrate>,
    mut last_win: ResMut<LastWin>,
    (settings, time): (Res<Settings>, Res<Time<Real>>),
) {
    let cells = win.0.cells().take(PIECES).collect();
    last_win.0 = (!settings.reduced_motion).then(|| (time.elapsed(), cells));
}

fn throw_confetti(
    last_win: Res<LastWin>,
    view: Res<View>,
    theme: Res<Theme>,
    gui: Res<Gui>,
    time: Res<Time<Real>>,
    mut awake: ResMut<Awake>,
) {
    let Some((since, cells)) = &last_win.0 else { return };
    let seconds = (time.elapsed() - *since).as_secs_f32();
    if seconds >= SECONDS {
        return;
    }
    let (painter, mut random) = (gui.board_painter(), fastrand::Rng::with_seed(1970));
    let fade = (2.0 * (SECONDS - seconds)).min(1.0);
    let colours = [theme.cell, theme.born, theme.died, theme.old].into_iter().cycle();
    for (colour, &cell) in colours.zip(cells.iter().cycle()).take(PIECES) {
        let launch = egui::Vec2::angled(random.f32() * std::f32::consts::TAU)
            * (40.0 + 220.0 * random.f32());
        let place = view.screen_from_rect(Rect::new(cell, cell)).center()
            + launch * (1.0 - (-3.0 * seconds).exp())
            + vec2(0.0, 130.0) * seconds * seconds;
        let flutter = (seconds * (4.0 + 8.0 * random.f32())).cos().abs();
        painter.rect_filled(
            egui::Rect::from_center_size(place, vec2(9.0, 2.0 + 7.0 * flutter)),
            2,
            colour.gamma_multiply(fade),
        );
    }
    awake.for_a_frame();
}

//! Moving the camera: pan, zoom, fit and follow, all smooth unless motion is reduced.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Vec2};
use vivarium_engine::{Camera, Cell, Rect};

use crate::game::core::{Awake, Follow, Following, Look, Settings, View, Workspace};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Motion>().add_observer(steer);
}

/// A small pattern is not fitted closer than this, so that it has room to grow.
const CLOSEST_FIT: f64 = 24.0;
const CLOSEST_SELECTION: f64 = 48.0;
/// At this zoom, small objects can be told apart.
pub(super) const LEGIBLE: f64 = 4.0;
const PAN_POINTS: f32 = 60.0;
/// A jump is made again in the next frames, since a sheet that closes with it takes one to go.
const JUMP_FRAMES: u8 = 3;

/// Movement still to come.
#[derive(Resource, Default)]
pub(super) struct Motion {
    pan: Vec2,
    /// The anchor, and the logarithm of the factor.
    zoom: (Pos2, f64),
    /// An area to fit, and the closest zoom. The goal is worked out each frame, as panels may open
    /// on the way.
    fit: Option<(Rect, f64)>,
    jumps_left: u8,
    /// A view to keep to, however the room for it changes, until the player looks elsewhere.
    frame: Option<Camera>,
}

impl Motion {
    pub fn glide_to(&mut self, area: Rect, closest: f64) {
        *self = Self { fit: Some((area, closest)), ..default() };
    }

    pub fn jump_to(&mut self, area: Rect, closest: f64) {
        *self = Self { fit: Some((area, closest)), jumps_left: JUMP_FRAMES, ..default() };
    }

    pub fn is_jumping(&self) -> bool {
        self.jumps_left > 0
    }
}

fn steer(
    look: On<Look>,
    mut following: ResMut<Following>,
    mut view: ResMut<View>,
    mut motion: ResMut<Motion>,
    workspace: Res<Workspace>,
) {
    if matches!(
        *look,
        Look::Pan(..)
            | Look::Grab { .. }
            | Look::Fit
            | Look::FitTo(_)
            | Look::CentreOn(_)
            | Look::At(_)
            | Look::Frame(_)
            | Look::Stop
    ) {
        following.0 = None;
    }
    motion.frame = None;
    let mut zoom_at = |anchor, factor: f64| {
        motion.zoom = (anchor, motion.zoom.1 + factor.ln());
        (motion.fit, motion.jumps_left) = (None, 0);
        following.0.take_if(|follow| *follow == Follow::Pattern);
    };
    match *look {
        Look::ZoomIn => zoom_at(view.free.center(), 2.0),
        Look::ZoomOut => zoom_at(view.free.center(), 0.5),
        Look::ZoomAt(anchor, factor) => zoom_at(anchor, factor),
        Look::Pan(x, y) => {
            *motion = Motion {
                pan: motion.pan - PAN_POINTS * Vec2::new(x.into(), y.into()),
                ..default()
            };
        }
        Look::Grab { anchor, by, zoom } => {
            *motion = default();
            view.drag(by);
            view.zoom_at(anchor, zoom);
        }
        Look::Fit => motion.glide_to(annotated_subject(&workspace), CLOSEST_FIT),
        Look::FitTo(area) => motion.glide_to(area, CLOSEST_SELECTION),
        Look::CentreOn(cell) => motion.jump_to(Rect::new(cell, cell), view.zoom()),
        Look::Reveal(area) => {
            let closest = view.zoom().max(LEGIBLE);
            let is_tiny = view.fitted(area, closest).zoom() > 2.0 * view.zoom();
            if is_tiny || !view.shows(area) {
                following.0 = None;
                motion.glide_to(area, closest);
            }
        }
        Look::At(None) => motion.jump_to(annotated_subject(&workspace), CLOSEST_FIT),
        Look::At(Some(camera)) => {
            *motion = Motion { jumps_left: 1, ..default() };
            view.look_at(camera);
        }
        Look::Frame(camera) => {
            // The first view of a board that has just been opened is no glide.
            let jumps_left = if motion.is_jumping() { JUMP_FRAMES } else { 0 };
            *motion = Motion { frame: Some(camera), jumps_left, ..default() };
        }
        Look::Unframe => {}
        Look::ToggleFollow => following.0 = following.0.xor(Some(Follow::Pattern)),
        Look::Follow(area) => following.0 = Some(Follow::Area(area)),
        Look::Stop => *motion = default(),
    }
}

/// What "fit" shows: a small bounded grid, or else the live cells, or else the origin.
fn subject(workspace: &Workspace) -> Rect {
    let grid = workspace.rule().grid().area();
    let cells = workspace.bounds();
    match cells {
        _ if grid.width().max(grid.height()) <= 1024 => grid,
        Some(bounds) => bounds,
        None => Rect::new(Cell::default(), Cell::default()).grown(18),
    }
}

/// The same, with the annotations that are on show.
fn annotated_subject(workspace: &Workspace) -> Rect {
    let (cells, now) = (subject(workspace), workspace.generation());
    let shown = workspace.details().markup.annotations.iter().filter(|it| it.is_on_at(now));
    shown.filter_map(|it| it.bounds_at(now)).map(|area| area.grown(2)).fold(cells, Rect::union)
}

pub(super) fn glide(
    mut view: ResMut<View>,
    mut motion: ResMut<Motion>,
    workspace: Res<Workspace>,
    mut awake: ResMut<Awake>,
    following: Res<Following>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    if !view.is_laid_out {
        return awake.for_a_frame();
    }
    // After an idle spell the first frame is long, and must not use up the whole glide.
    let seconds = if awake.was_idle() { 1.0 / 60.0 } else { time.delta_secs_f64() };
    let at_once = motion.is_jumping() || settings.reduced_motion;
    motion.jumps_left = motion.jumps_left.saturating_sub(1);
    let share = if at_once { 1.0 } else { 1.0 - (-16.0 * seconds).exp() };

    let pan = motion.pan * if motion.pan.length() < 0.5 { 1.0 } else { share as f32 };
    let zoom = motion.zoom.1 * if motion.zoom.1.abs() < 0.002 { 1.0 } else { share };
    view.drag(pan);
    view.zoom_at(motion.zoom.0, zoom.exp());
    motion.pan -= pan;
    motion.zoom.1 -= zoom;

    let goal = match (motion.fit, following.0) {
        (Some((area, closest)), _) => Some(view.fitted(area, closest)),
        (None, Some(Follow::Pattern)) => Some(view.fitted(subject(&workspace), view.zoom())),
        (None, Some(Follow::Area(area))) => Some(view.fitted(area, view.zoom())),
        (None, None) => motion.frame.map(|camera| view.framed(camera)),
    };
    let arrived = goal.is_none_or(|goal| {
        // Something that has outrun a following camera is caught at once.
        let lost = motion.fit.is_none()
            && following.0.is_some()
            && view.visible().intersection(goal.visible()).is_none();
        view.approach(&goal, if lost { 1.0 } else { share })
    });
    let arrived = arrived && !motion.is_jumping();
    if arrived {
        motion.fit = None;
    }
    if !arrived || motion.pan != Vec2::ZERO || motion.zoom.1 != 0.0 {
        awake.for_a_frame();
    }
}

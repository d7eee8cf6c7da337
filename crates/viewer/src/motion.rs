//! Moving the camera: pan, zoom, fit and follow, all smooth unless motion is reduced.

use emath::{Pos2, Vec2};
use vivarium_engine::timeline::Timeline;
use vivarium_engine::{Camera, Cell, Rect};

use crate::look::{Follow, Following, Look};
use crate::view::View;

/// A small pattern is not fitted closer than this, so that it has room to grow.
const CLOSEST_FIT: f64 = 24.0;
const CLOSEST_SELECTION: f64 = 48.0;
/// At this zoom, small objects can be told apart.
pub const LEGIBLE: f64 = 4.0;
const PAN_POINTS: f32 = 60.0;
/// A jump is made again in the next frames, since a sheet that closes with it takes one to go.
const JUMP_FRAMES: u8 = 3;
/// A stored view does not say how large its window was. These are a usual one and a large one.
const USUAL_WINDOW: Vec2 = Vec2::new(1280.0, 720.0);
const LARGE_WINDOW: Vec2 = Vec2::new(2560.0, 1440.0);

/// Movement still to come.
#[derive(Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::prelude::Resource))]
pub struct Motion {
    pan: Vec2,
    /// The anchor, and the logarithm of the factor.
    zoom: (Pos2, f64),
    /// An area to fit, and the closest zoom. The goal is worked out each frame, as panels may open
    /// on the way.
    fit: Option<(Rect, f64)>,
    jumps_left: u8,
    /// A view to keep to, however the room for it changes, until the player looks elsewhere.
    frame: Option<Camera>,
    /// The view to glide back to, if there is no other goal.
    back: Option<View>,
}

impl Motion {
    pub fn glide_to(&mut self, area: Rect, closest: f64) {
        *self = Self { fit: Some((area, closest)), ..Self::default() };
    }

    pub fn jump_to(&mut self, area: Rect, closest: f64) {
        *self = Self { fit: Some((area, closest)), jumps_left: JUMP_FRAMES, ..Self::default() };
    }

    /// Shows `camera`, moved by `offset` points, and glides from there to the view as it was.
    pub fn glide_from(&mut self, (camera, offset): (Camera, [f32; 2]), view: &mut View) {
        (self.back, self.jumps_left) = (Some(view.clone()), 0);
        view.look_at(camera);
        view.drag(offset.into());
    }

    /// Adapts a view that was stored on another screen to this one.
    pub fn adapt(&mut self, view: &View, timeline: &Timeline) {
        if let Some(area) = meant_to_show(view, timeline).filter(|&it| !view.shows(it)) {
            self.jump_to(area, view.zoom());
        }
    }

    pub fn is_jumping(&self) -> bool {
        self.jumps_left > 0
    }

    pub fn steer(
        &mut self,
        look: Look,
        view: &mut View,
        following: &mut Following,
        timeline: &Timeline,
    ) {
        if matches!(
            look,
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
        (self.frame, self.back) = (None, None);
        let mut zoom_at = |anchor, factor: f64| {
            self.zoom = (anchor, self.zoom.1 + factor.ln());
            (self.fit, self.jumps_left) = (None, 0);
            following.0.take_if(|follow| *follow == Follow::Pattern);
        };
        match look {
            Look::ZoomIn => zoom_at(view.free.center(), 2.0),
            Look::ZoomOut => zoom_at(view.free.center(), 0.5),
            Look::ZoomAt(anchor, factor) => zoom_at(anchor, factor),
            Look::Pan(x, y) => {
                *self = Self {
                    pan: self.pan - PAN_POINTS * Vec2::new(x.into(), y.into()),
                    ..Self::default()
                };
            }
            Look::Grab { anchor, by, zoom } => {
                *self = Self::default();
                view.drag(by);
                view.zoom_at(anchor, zoom);
            }
            Look::Fit => self.glide_to(annotated_subject(timeline), CLOSEST_FIT),
            Look::FitTo(area) => self.glide_to(area, CLOSEST_SELECTION),
            Look::CentreOn(cell) => self.jump_to(Rect::new(cell, cell), view.zoom()),
            Look::Reveal(area) => {
                let closest = view.zoom().max(LEGIBLE);
                let is_tiny = view.fitted(area, closest).zoom() > 2.0 * view.zoom();
                if is_tiny || !view.shows(area) {
                    following.0 = None;
                    self.glide_to(area, closest);
                }
            }
            Look::At(None) => self.jump_to(annotated_subject(timeline), CLOSEST_FIT),
            Look::At(Some(camera)) => {
                *self = Self { jumps_left: 1, ..Self::default() };
                view.look_at(camera);
            }
            Look::Frame(camera) => {
                // The first view of a board that has just been opened is no glide.
                let jumps_left = if self.is_jumping() { JUMP_FRAMES } else { 0 };
                *self = Self { frame: Some(camera), jumps_left, ..Self::default() };
            }
            Look::Unframe => {}
            Look::ToggleFollow => following.0 = following.0.xor(Some(Follow::Pattern)),
            Look::Follow(area) => following.0 = Some(Follow::Area(area)),
            Look::Stop => *self = Self::default(),
        }
    }

    /// Moves the view on by so many `seconds`, and says whether there is more to come.
    pub fn glide(
        &mut self,
        view: &mut View,
        following: &Following,
        timeline: &Timeline,
        seconds: f64,
        reduced_motion: bool,
    ) -> bool {
        let at_once = self.is_jumping() || reduced_motion;
        self.jumps_left = self.jumps_left.saturating_sub(1);
        let share = if at_once { 1.0 } else { 1.0 - (-16.0 * seconds).exp() };

        let pan = self.pan * if self.pan.length() < 0.5 { 1.0 } else { share as f32 };
        let zoom = self.zoom.1 * if self.zoom.1.abs() < 0.002 { 1.0 } else { share };
        view.drag(pan);
        view.zoom_at(self.zoom.0, zoom.exp());
        self.pan -= pan;
        self.zoom.1 -= zoom;

        let goal = match (self.fit, following.0) {
            (Some((area, closest)), _) => Some(view.fitted(area, closest)),
            (None, Some(Follow::Pattern)) => Some(view.fitted(subject(timeline), view.zoom())),
            (None, Some(Follow::Area(area))) => Some(view.fitted(area, view.zoom())),
            (None, None) => self.frame.map(|camera| view.framed(camera)).or(self.back.clone()),
        };
        let arrived = goal.is_none_or(|goal| {
            // Something that has outrun a following camera is caught at once.
            let lost = self.fit.is_none()
                && following.0.is_some()
                && view.visible().intersection(goal.visible()).is_none();
            view.approach(&goal, if lost { 1.0 } else { share })
        });
        let arrived = arrived && !self.is_jumping();
        if arrived {
            (self.fit, self.back) = (None, None);
        }
        !arrived || self.pan != Vec2::ZERO || self.zoom.1 != 0.0
    }
}

/// What "fit" shows: a small bounded grid, or else the live cells, or else the origin.
fn subject(timeline: &Timeline) -> Rect {
    let grid = timeline.simulation().rule().grid().area();
    let cells = timeline.simulation().bounds();
    match cells {
        _ if grid.width().max(grid.height()) <= 1024 => grid,
        Some(bounds) => bounds,
        None => Rect::new(Cell::default(), Cell::default()).grown(18),
    }
}

/// The same, with the annotations that are on show.
fn annotated_subject(timeline: &Timeline) -> Rect {
    let (cells, now) = (subject(timeline), timeline.generation());
    let shown = timeline.details().markup.annotations.iter().filter(|it| it.is_on_at(now));
    shown.filter_map(|it| it.bounds_at(now)).map(|area| area.grown(2)).fold(cells, Rect::union)
}

/// The cells that a stored view was probably meant to show. A window of the usual size shows a
/// close-up of a large pattern well enough as it is.
fn meant_to_show(view: &View, timeline: &Timeline) -> Option<Rect> {
    let seen_in =
        |size| view.cells_under(emath::Rect::from_center_size(view.window.center(), size));
    let bounds = timeline.simulation().bounds()?;
    if seen_in(LARGE_WINDOW).intersection(bounds) == Some(bounds) {
        return Some(bounds);
    }
    let is_small = (view.window.size() / USUAL_WINDOW).min_elem() < 0.7;
    is_small.then(|| timeline.pattern().cropped(seen_in(USUAL_WINDOW)).bounds())?
}

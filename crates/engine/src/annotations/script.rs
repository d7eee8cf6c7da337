//! How a scene plays by itself: what is left of a LifeViewer script beside annotations and a tour.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::point::Velocity;
use super::values::{Colour, MAX_STOPS, is_default, is_short};
use crate::paste::Paste;
use crate::{Camera, paste};

/// How a scene plays by itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Script {
    /// The scene's view and speed are the script's. They are written back as commands, and the view
    /// is centred among the panels, as a stop's is.
    #[serde(skip_serializing_if = "is_default")]
    pub has_view: bool,
    /// Whether the board plays once it is open.
    #[serde(skip_serializing_if = "is_default")]
    pub autostart: bool,
    /// The generation to go to first.
    #[serde(skip_serializing_if = "is_default")]
    pub start_from: Option<u128>,
    /// Play pauses at this generation.
    #[serde(skip_serializing_if = "is_default")]
    pub stop_at: Option<u128>,
    /// Play starts again on reaching this generation.
    #[serde(skip_serializing_if = "is_default")]
    pub loop_at: Option<u128>,
    /// Whether the camera keeps the whole pattern in view.
    #[serde(skip_serializing_if = "is_default")]
    pub autofit: bool,
    /// How the top-left and the bottom-right corners of the view move.
    #[serde(skip_serializing_if = "is_default")]
    pub track: Option<[Velocity; 2]>,
    /// In order of generation.
    #[serde(skip_serializing_if = "is_default")]
    pub waypoints: Vec<Waypoint>,
    /// The colours that it asks for, by state.
    #[serde(skip_serializing_if = "is_default")]
    pub colours: BTreeMap<u8, Colour>,
    /// Cells that arrive while the board runs.
    #[serde(skip_serializing_if = "is_default")]
    pub pastes: Vec<Paste>,
    /// Commands that Vivarium does not follow, kept for export.
    #[serde(skip_serializing_if = "is_default")]
    pub ignored: Vec<String>,
}

impl Script {
    /// Whether it stops, loops or moves the camera while the board plays.
    pub fn directs_play(&self) -> bool {
        (self.stop_at.or(self.loop_at).is_some() || self.track.is_some())
            || !self.waypoints.is_empty()
    }

    /// How the middle of a tracking camera moves.
    pub fn drift(&self) -> Velocity {
        let [first, last] = self.track.unwrap_or_default();
        (first.0.midpoint(last.0), first.1.midpoint(last.1))
    }

    /// Whether its numbers make sense, and it is within the limits.
    pub fn is_usable(&self) -> bool {
        let is_usable = |waypoint: &Waypoint| {
            (0.0..=f64::MAX).contains(&waypoint.pause)
                && waypoint.view.iter().all(Camera::is_usable)
                && waypoint.speed.is_none_or(|speed| speed > 0.0)
                && waypoint.caption.as_deref().is_none_or(is_short)
        };
        self.waypoints.len() <= MAX_STOPS
            && self.waypoints.iter().all(is_usable)
            && self.waypoints.is_sorted_by_key(|waypoint| waypoint.generation)
            && self.track.iter().flatten().all(|(dx, dy)| dx.is_finite() && dy.is_finite())
            && paste::are_within_limits(&self.pastes)
    }
}

/// A place on the camera's way. What it does not state stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Waypoint {
    /// When the camera arrives.
    pub generation: u128,
    /// The seconds that it takes to get here while the board stands still.
    #[serde(skip_serializing_if = "is_default")]
    pub pause: f64,
    /// Where the camera looks.
    #[serde(skip_serializing_if = "is_default")]
    pub view: Option<Camera>,
    /// Generations a second on the way here.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<f64>,
    /// What is said on the way here. An empty one ends the one before.
    #[serde(skip_serializing_if = "is_default")]
    pub caption: Option<String>,
    /// Commands for it that Vivarium does not follow.
    #[serde(skip_serializing_if = "is_default")]
    pub ignored: Vec<String>,
}

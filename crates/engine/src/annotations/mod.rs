//! A scene's annotations, tour, bookmarks and script.
//!
//! Places are on the board and generations are the board's own, wherever the scene came from.

mod annotation;
mod layout;
mod point;
mod script;
mod values;

pub use annotation::{Annotation, Shape};
pub use layout::{Label, lay_out_labels};
pub use point::{Point, Velocity};
pub use script::{Script, Waypoint};
use serde::{Deserialize, Serialize};
pub use values::{Colour, MAX_ANNOTATIONS, MAX_CORNERS, MAX_STOPS, MAX_TEXT};
use values::{is_default, is_short};

use super::Camera;
use super::parts::Parts;

/// What the player lays over a scene's cells, and undo covers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Markup {
    /// Labels, arrows, boxes and lines.
    pub annotations: Vec<Annotation>,
    /// The stops, in order.
    pub tour: Vec<Stop>,
    /// Named views.
    pub bookmarks: Vec<Bookmark>,
    /// The circuit parts that its cells make up.
    pub parts: Parts,
}

/// A view with a name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bookmark {
    /// Any text.
    pub name: String,
    /// As for a stop of a tour.
    pub view: Camera,
}

/// One stop of a tour.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stop {
    /// Where to look; `None` fits the pattern. The zoom is for a window with room to spare.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<Camera>,
    /// `None` stays at the generation on show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generation: Option<u128>,
    /// What is said at this stop.
    pub caption: String,
    /// Whether the board plays on from here.
    #[serde(skip_serializing_if = "is_default")]
    pub plays: bool,
    /// LifeViewer's commands for this stop that Vivarium does not follow.
    #[serde(skip_serializing_if = "is_default")]
    pub ignored: Vec<String>,
}

impl Markup {
    /// Whether it has nothing to show. Bookmarks are only for finding places.
    pub fn is_empty(&self) -> bool {
        self.annotations.is_empty() && self.tour.is_empty()
    }

    /// Whether its numbers make sense, and it is within the limits.
    pub fn is_usable(&self) -> bool {
        let is_usable =
            |stop: &Stop| stop.view.iter().all(Camera::is_usable) && is_short(&stop.caption);
        (self.annotations.len() <= MAX_ANNOTATIONS && self.tour.len() <= MAX_STOPS)
            && self.annotations.iter().all(Annotation::is_usable)
            && self.tour.iter().all(is_usable)
            && (self.bookmarks.len() <= MAX_STOPS && self.parts.is_usable())
            && self.bookmarks.iter().all(|it| it.view.is_usable() && is_short(&it.name))
    }
}
